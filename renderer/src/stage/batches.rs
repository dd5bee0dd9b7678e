//! Turns the scene's instances into batches: meshes that are each drawn with one transform and one material.
//!
//! A shape is written to the GPU once, however many instances it has, and once more if any of them is mirrored.
//! Small shapes that have one instance each are merged with their neighbours, to save draws.

use std::collections::{BTreeMap, HashMap};

use boomcam_scene::{Alpha, Instance, Lighting, Scene, Shape};
use glam::DAffine3;

use super::geometry::{Geometry, GeometryWriter, MeshOptions};
use crate::Gpu;

/// A level with fewer triangles than this is not slowed by them, so its load is not delayed for levels of detail.
const LEAST_TRIANGLES_TO_SIMPLIFY: usize = 100_000;

pub(crate) struct Batch {
    /// An index into the stage's meshes.
    pub mesh: usize,
    /// From the mesh's coordinates to the world's or, in a prop, to the prop's.
    pub transform: DAffine3,
    /// An index into the stage's materials.
    pub material: usize,
    pub casts_shadow: bool,
    /// As [`Instance::first_light`].
    pub first_light: u32,
}

/// What the instances that are merged into one batch have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MergeKey {
    origin_bits: [u64; 3],
    material: usize,
    casts_shadow: bool,
    first_light: u32,
}

pub(super) struct Batcher<'a> {
    scene: &'a Scene,
    chunk_triangles: usize,
    writer: GeometryWriter<'a>,
    is_worth_simplifying: bool,
    /// The mesh of each shape that has been written by itself.
    written: HashMap<(usize, MeshOptions), usize>,
}

impl<'a> Batcher<'a> {
    pub fn new(gpu: &'a Gpu, scene: &'a Scene) -> Self {
        Self {
            scene,
            chunk_triangles: gpu.caps.chunk_triangles,
            writer: GeometryWriter::new(gpu),
            is_worth_simplifying: scene.drawn_triangles() >= LEAST_TRIANGLES_TO_SIMPLIFY,
            written: HashMap::new(),
        }
    }

    /// The batches of those of `instances` that are drawn.
    pub fn add(&mut self, instances: impl IntoIterator<Item = &'a Instance> + Clone) -> Vec<Batch> {
        let drawn = || instances.clone().into_iter().filter(|instance| instance.roles.drawn);
        let mut uses: HashMap<usize, usize> = HashMap::new();
        for instance in drawn() {
            *uses.entry(instance.shape).or_default() += 1;
        }
        let mut batches = Vec::new();
        let mut to_merge: BTreeMap<MergeKey, Vec<&Instance>> = BTreeMap::new();
        for instance in drawn() {
            if uses[&instance.shape] == 1 && self.is_worth_merging(instance) {
                let key = MergeKey {
                    origin_bits: instance.transform.translation.to_array().map(f64::to_bits),
                    material: instance.material,
                    casts_shadow: instance.roles.casts_shadow,
                    first_light: instance.first_light,
                };
                to_merge.entry(key).or_default().push(instance);
            } else {
                batches.push(self.single(instance));
            }
        }
        batches.extend(to_merge.values().map(|instances| self.merged(instances)));
        // Where two surfaces coincide the later draw shows, and this keeps that from depending on their sizes.
        batches.sort_by_key(|batch| (batch.material, batch.casts_shadow));
        batches
    }

    pub fn finish(self) -> Geometry {
        self.writer.finish()
    }

    /// Merging a large shape would only widen its chunks' boxes, and a blended one must be sorted by itself.
    fn is_worth_merging(&self, instance: &Instance) -> bool {
        instance.is_translation()
            && self.scene.shapes[instance.shape].triangles.len() < self.chunk_triangles
            && !self.is_blended(instance)
    }

    fn single(&mut self, instance: &Instance) -> Batch {
        let options = self.options(instance);
        let shape = &self.scene.shapes[instance.shape];
        let scale = instance.transform.matrix3.determinant().abs().cbrt() as f32;
        let mesh = self.written.entry((instance.shape, options));
        batch(instance, *mesh.or_insert_with(|| self.writer.add(&[shape], options, scale)))
    }

    fn merged(&mut self, instances: &[&Instance]) -> Batch {
        if let [only] = instances {
            return self.single(only);
        }
        let shapes: Vec<&Shape> = instances.iter().map(|instance| &self.scene.shapes[instance.shape]).collect();
        batch(instances[0], self.writer.add(&shapes, self.options(instances[0]), 1.0))
    }

    fn options(&self, instance: &Instance) -> MeshOptions {
        let material = &self.scene.materials[instance.material];
        // The simplifier sees neither the holes in a surface nor its second UVs, which baked light depends on.
        let is_plain = material.alpha == Alpha::Opaque
            && !matches!(material.lighting, Lighting::Baked | Lighting::BakedByVertex)
            && material.textures().iter().flatten().all(|texture| !texture.uses_second_uv);
        MeshOptions {
            is_blended: self.is_blended(instance),
            is_mirrored: instance.is_mirrored(),
            has_coarser_levels: self.is_worth_simplifying && is_plain,
        }
    }

    fn is_blended(&self, instance: &Instance) -> bool {
        self.scene.materials[instance.material].alpha.is_blended()
    }
}

fn batch(instance: &Instance, mesh: usize) -> Batch {
    Batch {
        mesh,
        transform: instance.transform,
        material: instance.material,
        casts_shadow: instance.roles.casts_shadow,
        first_light: instance.first_light,
    }
}
