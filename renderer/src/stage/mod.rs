//! A scene and a body on the GPU, with every pipeline that their materials need, so that none is built mid-play.

mod body;
mod geometry;
mod materials;
mod textures;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

use body::Body;
use boomcam_scene::{Avatar, Bounds, Lamp, Mesh, Model, RenderSettings, Scene};
use geometry::PageWriter;
pub(crate) use geometry::{Chunk, Page};
use glam::{DVec3, Vec3};
pub(crate) use materials::Variant;
use materials::{GpuMaterial, Samplers};

use crate::Gpu;
use crate::passes::{Blended, Casters, GBuffer};

pub struct Stage {
    /// No two stages have the same.
    pub(crate) serial: u64,
    pub(crate) pages: Vec<Page>,
    pub(crate) materials: Vec<GpuMaterial>,
    /// The static world, by origin.
    pub(crate) statics: Vec<(DVec3, Vec<Chunk>)>,
    pub(crate) models: Vec<Vec<Chunk>>,
    /// The triangles that are large enough to hide things, each about its chunk's origin.
    pub(crate) walls: Vec<[Vec3; 3]>,
    pub(crate) body: Body,
    pub(crate) bounds: Bounds,
    pub(crate) lamps: Vec<Lamp>,
    pub(crate) sun: Option<DVec3>,
    pub(crate) casters: Casters,
    pub(crate) gbuffer: GBuffer,
    pub(crate) blended: Blended,
    samplers: Samplers,
}

impl Stage {
    /// Slow for a large scene, and safe to call off the main thread.
    pub fn new(gpu: &Gpu, scene: &Scene, avatar: &Avatar, settings: &RenderSettings) -> Self {
        let mut samplers = Samplers::new(settings.anisotropy);
        let mut materials = materials::upload(gpu, &scene.materials, &scene.images, &mut samplers);
        materials.extend(materials::upload(gpu, &avatar.materials, &avatar.images, &mut samplers));
        let variants: BTreeSet<Variant> = materials.iter().map(|material| material.variant).collect();

        let mut pages = PageWriter::new(gpu);
        let statics = chunk_static_world(scene, &mut pages);
        let chunk_model =
            |model: &Model| model.meshes.iter().flat_map(|mesh| pages.add(&[mesh], mesh.material)).collect();
        let models = scene.models.iter().map(chunk_model).collect();
        let (pages, walls) = pages.finish();
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        Self {
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            models,
            body: Body::new(gpu, avatar, scene.materials.len()),
            pages,
            walls,
            bounds: scene.bounds(),
            lamps: scene.lamps.clone(),
            sun: scene.sun,
            casters: Casters::new(gpu, &variants),
            gbuffer: GBuffer::new(gpu, &variants),
            blended: Blended::new(gpu, &variants, scene.baked_light.is_some()),
            statics,
            materials,
            samplers,
        }
    }

    /// Takes up the settings that belong to materials. It costs nothing if they have not changed.
    pub fn apply(&mut self, gpu: &Gpu, settings: &RenderSettings) {
        if settings.anisotropy != self.samplers.anisotropy {
            self.samplers = Samplers::new(settings.anisotropy);
            self.materials.iter_mut().for_each(|material| self.samplers.rebind(gpu, material));
        }
    }
}

fn chunk_static_world(scene: &Scene, pages: &mut PageWriter<'_>) -> Vec<(DVec3, Vec<Chunk>)> {
    /// A material, whether it casts a shadow, and for a blended mesh, which is sorted by itself, its number.
    type Batches<'a> = BTreeMap<(usize, bool, Option<usize>), Vec<&'a Mesh>>;
    let mut by_origin: BTreeMap<[u64; 3], Batches<'_>> = BTreeMap::new();
    for (number, mesh) in scene.meshes.iter().enumerate().filter(|(_, mesh)| mesh.roles.drawn) {
        let alone = scene.materials[mesh.material].alpha.is_blended().then_some(number);
        let batches = by_origin.entry(mesh.origin.to_array().map(f64::to_bits)).or_default();
        batches.entry((mesh.material, mesh.roles.casts_shadow, alone)).or_default().push(mesh);
    }
    let chunk = |(origin, batches): ([u64; 3], Batches<'_>)| {
        let chunks = batches.into_iter().flat_map(|((material, ..), meshes)| pages.add(&meshes, material));
        (DVec3::from(origin.map(f64::from_bits)), chunks.collect())
    };
    by_origin.into_iter().map(chunk).collect()
}
