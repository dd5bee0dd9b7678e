//! A scene and a body on the GPU, with every pipeline that their materials need, so that none is built mid-play.

mod batches;
mod body;
mod box_tree;
mod geometry;
mod halving;
mod light;
mod materials;
mod residents;
mod simplify;
mod textures;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use batches::Batch;
use batches::Batcher;
use body::SkinnedBody;
use boomcam_light::Request;
use boomcam_scene::{Avatar, Bounds, DrawList, RenderSettings, Scene};
use geometry::Geometry;
pub(crate) use geometry::{Chunk, Page};
use glam::DVec3;
pub use light::LightPace;
use light::StageLight;
pub(crate) use materials::ShaderKey;
use materials::{GpuMaterial, Samplers};
use residents::{Resident, Residents};

use crate::Gpu;
use crate::draws::DrawKind;
use crate::passes::MaterialPipelines;

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

/// What is drawn for one of the draw list's props.
pub(crate) enum PropMeshes {
    Moving(Vec<Batch>),
    /// It is a node that never moves, so its batches are among the residents. This is the box round them.
    Resident(Bounds),
}

pub struct Stage {
    /// A number that no other stage has, by which a view notices a change of stage.
    pub(crate) serial: u64,
    pub(crate) geometry: Geometry,
    /// The scene's, then the avatar's.
    pub(crate) materials: Vec<GpuMaterial>,
    pub(crate) residents: Residents,
    /// The scene's props, then its nodes.
    pub(crate) props: Vec<PropMeshes>,
    pub(crate) sky: Vec<Batch>,
    pub(crate) body: SkinnedBody,
    pub(crate) bounds: Bounds,
    /// Whether the level keeps its own light, in place of the sun and sky.
    pub(crate) is_baked: bool,
    pub(crate) light: StageLight,
    pub(crate) sun: Option<DVec3>,
    pub(crate) pipelines: MaterialPipelines,
    samplers: Samplers,
}

/// A scene's triangles on the GPU, and what draws them.
struct Meshes {
    geometry: Geometry,
    residents: Vec<Resident>,
    props: Vec<PropMeshes>,
    sky: Vec<Batch>,
}

impl Meshes {
    fn of(gpu: &Gpu, scene: &Scene) -> Self {
        let mut batcher = Batcher::new(gpu, scene);
        let mut residents = Vec::new();
        let mut settle = |batches: Vec<Batch>, kind: DrawKind, owner: Option<usize>| {
            residents.extend(batches.into_iter().map(|batch| Resident { batch, kind, owner }));
        };
        settle(batcher.add(scene.instances.iter().filter(|instance| instance.node.is_none())), DrawKind::World, None);
        settle(batcher.add(&scene.backdrop), DrawKind::Backdrop, None);
        let mut props: Vec<PropMeshes> =
            scene.props.iter().map(|prop| PropMeshes::Moving(batcher.add(&prop.instances))).collect();
        for (node, instances) in scene.nodes.iter().zip(scene.instances_by_node()) {
            let batches = batcher.add(instances.iter().copied());
            if node.tracks.is_empty() && node.parent.is_none() {
                settle(batches, DrawKind::World, Some(props.len()));
                props.push(PropMeshes::Resident(scene.bounds_of(instances)));
            } else {
                props.push(PropMeshes::Moving(batches));
            }
        }
        let sky = batcher.add(&scene.sky);
        Self { geometry: batcher.finish(), residents, props, sky }
    }
}

impl Stage {
    /// Slow for a large scene, and safe to call off the main thread.
    pub fn new(gpu: &Gpu, scene: &Arc<Scene>, avatar: &Avatar, settings: &RenderSettings) -> Self {
        let mut samplers = Samplers::new(settings.anisotropy);
        let mut materials =
            materials::upload(gpu, &scene.materials, &scene.images, &scene.compressed_images, &mut samplers);
        materials.extend(materials::upload(
            gpu,
            &avatar.materials,
            &avatar.images,
            &avatar.compressed_images,
            &mut samplers,
        ));
        let keys: BTreeSet<ShaderKey> = materials.iter().map(|material| material.key).collect();

        let (Meshes { geometry, residents, props, sky }, pipelines) =
            rayon::join(|| Meshes::of(gpu, scene), || MaterialPipelines::new(gpu, &keys, scene));
        let bounds = scene.bounds();
        Self {
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            residents: Residents::new(gpu, &geometry, residents),
            props,
            sky,
            body: SkinnedBody::new(gpu, avatar, scene.materials.len()),
            geometry,
            bounds,
            light: StageLight::new(gpu, scene.clone(), bounds),
            sun: scene.sun,
            pipelines,
            is_baked: scene.baked_light.is_some(),
            materials,
            samplers,
        }
    }

    /// Brings the indirect light and the lamps up to date for a frame. A stage that is never updated has neither.
    pub fn update_light(&mut self, gpu: &Gpu, list: &DrawList, settings: &RenderSettings, pace: LightPace) {
        let has_lamps = settings.lamps.enabled && !self.light.traced.lamps().is_empty();
        let is_wanted = settings.indirect.enabled || settings.auto_exposure.enabled || has_lamps;
        self.light.is_arriving = false;
        if is_wanted && !self.is_baked && settings.view.shows_light() {
            let request = Request {
                focus: list.viewpoint.pivot,
                to_sun: settings.sun.direction_on(self.sun).as_vec3(),
                has_probes: settings.indirect.enabled,
                has_lamps,
            };
            self.light.update(gpu, request, pace);
        }
    }

    /// Whether light is still being traced or fading in, so that the picture would change if it were drawn again.
    pub fn is_light_arriving(&self) -> bool {
        self.light.is_arriving
    }

    /// Takes up the settings that belong to materials. It costs nothing if they have not changed.
    pub fn apply(&mut self, gpu: &Gpu, settings: &RenderSettings) {
        if settings.anisotropy != self.samplers.anisotropy {
            self.samplers = Samplers::new(settings.anisotropy);
            for material in &mut self.materials {
                self.samplers.rebind(gpu, material);
            }
        }
    }
}
