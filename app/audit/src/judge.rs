//! Says whether a lens keeps the promise. It asks parry's own distance and ray queries, of a mesh of its own, and so
//! shares no code with the sweeps that the camera uses.

use std::sync::Arc;

use boomcam_scene::{Instance, Scene};
use glam::DVec3;

use crate::mesh::Mesh;

/// The lens may see, in place of the pivot, a point this many metres to either side of it, or below it.
const SIDEWAYS: f64 = 0.25;
const DOWN: f64 = 0.4;
/// An eye that is this near a surface, in metres, leaves no camera any room.
const WEDGED: f64 = 0.005;

/// The terms on which a lens is judged.
#[derive(Clone, Copy, Debug)]
pub struct Promise {
    /// Of the ball that holds the near plane's corners.
    pub radius: f64,
    /// Whether the lens may see the body through glass and foliage.
    pub sees_through: bool,
}

pub struct Judge {
    /// What stops the camera.
    pub(crate) walls: Arc<Mesh>,
    /// The same without what can be seen through.
    opaque_walls: Arc<Mesh>,
    /// What is drawn and cannot be seen through, whether or not it stops the camera.
    pub(crate) drawn: Arc<Mesh>,
}

impl Judge {
    pub fn new(scene: &Scene) -> Self {
        let is_see_through = scene.see_through_test();
        let walls = Arc::new(Mesh::new(scene, |instance| instance.roles.stops_camera));
        let mesh_of = |wanted: &dyn Fn(&Instance) -> bool| {
            let is_same = scene.instances.iter().all(|instance| wanted(instance) == instance.roles.stops_camera);
            if is_same { walls.clone() } else { Arc::new(Mesh::new(scene, wanted)) }
        };
        let hides = |instance: &Instance| {
            instance.roles.drawn && !is_see_through(instance) && !scene.materials[instance.material].water
        };
        Self {
            opaque_walls: mesh_of(&|instance| instance.roles.stops_camera && !is_see_through(instance)),
            drawn: mesh_of(&hides),
            walls,
        }
    }

    /// How far into or behind a surface the ball round the lens is, if it breaks the promise.
    pub fn breach(&self, lens: DVec3, pivot: DVec3, yaw: f64, promise: Promise) -> Option<f64> {
        let walls = if promise.sees_through { &self.opaque_walls } else { &self.walls };
        let right = DVec3::new(yaw.to_radians().cos(), 0.0, -yaw.to_radians().sin()) * SIDEWAYS;
        let parts = [DVec3::ZERO, right, -right, DVec3::NEG_Y * DOWN];
        if parts.iter().all(|&part| !walls.is_clear(pivot + part, lens)) {
            return Some(promise.radius + lens.distance(pivot) - walls.ray(pivot, lens).unwrap_or(0.0));
        }
        let nearest = self.walls.nearest(lens, promise.radius)?;
        Some(promise.radius - nearest.distance).filter(|&depth| depth > 0.0)
    }

    /// Whether the eye is in a surface, so that no camera could keep the promise.
    pub fn is_wedged(&self, eye: DVec3) -> bool {
        self.walls.nearest(eye, WEDGED).is_some()
    }
}
