//! Gathers a level's shapes and instances.
//!
//! A large surface that the file places more than once becomes one shape, and each use of it an instance with the
//! file's transform. Any other surface gets a shape of its own with the transform baked into the vertices, which
//! lets the renderer and the colliders merge it with its neighbours.

use std::collections::HashMap;

use boomcam_scene::{Bounds, Instance, Roles, Scene, Shape};
use glam::{DAffine3, DVec3};

use crate::error::Result;
use crate::limits;
use crate::surface::{Dropped, Surface};

/// Each instance of a shared shape costs a draw, so the copies of a surface with fewer triangles are baked.
const LEAST_SHARED_TRIANGLES: usize = 512;

/// One use of a surface.
pub(crate) struct Placement<'a> {
    pub name: &'a str,
    pub world_from_surface: DAffine3,
    pub material: usize,
    pub roles: Roles,
    /// The moving node that carries it.
    pub node: Option<usize>,
}

/// Tells apart the surfaces of a file that can place one more than once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SurfaceId {
    pub mesh: usize,
    pub primitive: usize,
}

/// A shape that has been stored, and what was learned in baking it.
#[derive(Clone, Copy)]
struct StoredShape {
    index: usize,
    origin: DVec3,
    bounds: Bounds,
    dropped: Dropped,
}

#[derive(Default)]
pub(crate) struct InstanceCollector {
    pub shapes: Vec<Shape>,
    pub instances: Vec<Instance>,
    shared: HashMap<SurfaceId, StoredShape>,
    dropped: Dropped,
}

impl InstanceCollector {
    /// Adds a surface that the file places once.
    pub fn add(&mut self, surface: &Surface, placement: &Placement<'_>) -> Result<()> {
        let stored = store(&mut self.shapes, surface, placement.world_from_surface);
        self.place(stored, DAffine3::IDENTITY, placement)
    }

    /// Adds one use of a surface that the file places several times.
    pub fn add_copy(&mut self, id: SurfaceId, surface: &Surface, placement: &Placement<'_>) -> Result<()> {
        if surface.triangles.len() < LEAST_SHARED_TRIANGLES {
            return self.add(surface, placement);
        }
        self.add_shared(id, surface, placement)
    }

    /// The same, but it shares a surface however small that is.
    pub fn add_shared(&mut self, id: SurfaceId, surface: &Surface, placement: &Placement<'_>) -> Result<()> {
        if !is_well_conditioned(placement.world_from_surface) {
            return self.add(surface, placement);
        }
        let stored = *self.shared.entry(id).or_insert_with(|| store(&mut self.shapes, surface, DAffine3::IDENTITY));
        self.place(stored, placement.world_from_surface, placement)
    }

    /// `remaining` is the part of the placement's transform that was not baked into the shape.
    fn place(&mut self, stored: StoredShape, remaining: DAffine3, placement: &Placement<'_>) -> Result<()> {
        let &Placement { name, material, roles, node, .. } = placement;
        self.dropped.not_finite += stored.dropped.not_finite;
        if roles.drawn {
            self.dropped.flat += stored.dropped.flat;
        }
        if stored.bounds.is_empty() {
            return Ok(());
        }
        let bounds = Bounds::of(stored.bounds.corners().map(|corner| remaining.transform_point3(corner)));
        limits::check_reach(bounds).map_err(|fault| fault.within(format_args!("node \"{name}\"")))?;
        let transform = remaining * DAffine3::from_translation(stored.origin);
        self.instances.push(Instance {
            name: name.into(),
            shape: stored.index,
            transform,
            material,
            roles,
            node,
            first_light: 0,
        });
        Ok(())
    }

    pub fn finish(self, scene: &mut Scene) {
        scene.shapes = self.shapes;
        scene.instances = self.instances;
        scene.flat_triangles = self.dropped.flat;
        let Dropped { not_finite, flat } = self.dropped;
        for (count, cause) in [(not_finite, "a corner that is not a finite number"), (flat, "having no area")] {
            if count > 0 {
                scene.warnings.push(format!("triangles dropped for {cause}: {count}"));
            }
        }
    }
}

fn store(shapes: &mut Vec<Shape>, surface: &Surface, transform: DAffine3) -> StoredShape {
    let baked = surface.bake(transform);
    shapes.push(baked.shape);
    StoredShape { index: shapes.len() - 1, origin: baked.origin, bounds: baked.bounds, dropped: baked.dropped }
}

/// Whether a transform can be inverted, and its normals found, in f32. One that flattens a shape cannot.
fn is_well_conditioned(transform: DAffine3) -> bool {
    let scales = [0, 1, 2].map(|axis| transform.matrix3.col(axis).length());
    let volume_if_square: f64 = scales.iter().product();
    transform.is_finite()
        && scales.iter().all(|scale| (1e-6..=1e6).contains(scale))
        && transform.matrix3.determinant().abs() > 1e-3 * volume_if_square
}
