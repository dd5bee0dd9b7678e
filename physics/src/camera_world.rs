//! The level as the camera meets it: the static world, and the things that move in it.

use boomcam_camera::World;
use boomcam_scene::Bounds;
use glam::{DAffine3, DVec3};

use crate::capsule::Capsule;
use crate::static_world::sweep_ball;
use crate::triangle::{Triangle, triangles_of_box};
use crate::{SeenNodes, StaticWorld};

/// What a moving thing is to the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoverKind {
    /// It stops the camera as a wall does.
    Door,
    /// The near plane keeps off it, but the camera may see the body through it.
    Grille,
    /// The camera passes through it, though it can hide the body.
    Loose,
}

/// A moving box, where it is drawn in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub kind: MoverKind,
    /// A rotation, and the box's centre.
    pub world_from_box: DAffine3,
    pub half_size: DVec3,
    /// How far a door that is shutting has yet to go.
    pub shutting: DVec3,
}

impl Mover {
    fn local_bounds(&self) -> Bounds {
        Bounds::around(DVec3::ZERO, self.half_size)
    }

    fn triangles(&self) -> impl Iterator<Item = Triangle> {
        triangles_of_box(self.local_bounds().corners().map(|corner| self.world_from_box.transform_point3(corner)))
    }

    /// A ball also stops at the place that a door is shutting toward, so the camera comes through in good time. A ray
    /// does not, since the line of sight is still clear.
    fn sweep(&self, from: DVec3, direction: DVec3, length: f64, radius: f64) -> Option<f64> {
        let from_shut = from - self.shutting;
        let foresees = radius > 0.0 && self.shutting != DVec3::ZERO && self.distance(from_shut) > radius;
        let once_shut = foresees.then(|| self.sweep_in_place(from_shut, direction, length, radius)).flatten();
        once_shut.into_iter().chain(self.sweep_in_place(from, direction, length, radius)).reduce(f64::min)
    }

    fn sweep_in_place(&self, from: DVec3, direction: DVec3, length: f64, radius: f64) -> Option<f64> {
        self.local_bounds().transformed(self.world_from_box).grown(radius).entry(from, direction, length)?;
        let travel = |triangle: Triangle| {
            if radius > 0.0 {
                Capsule::ball(from, radius).sweep(&triangle, direction, length).map(|hit| hit.distance)
            } else {
                triangle.ray(from, direction).filter(|&distance| distance <= length)
            }
        };
        self.triangles().filter_map(travel).reduce(f64::min)
    }

    /// It is 0 inside the box, so that the camera never comes to rest there.
    pub fn distance(&self, at: DVec3) -> f64 {
        let local = self.world_from_box.matrix3.transpose() * (at - self.world_from_box.translation);
        (local.abs() - self.half_size).max(DVec3::ZERO).length()
    }
}

#[derive(Clone, Copy)]
pub struct CameraWorld<'a> {
    pub statics: &'a StaticWorld,
    /// `None` while `statics` has them at rest.
    pub nodes: Option<&'a SeenNodes<'a>>,
    pub movers: &'a [Mover],
    /// Without this, doors and grilles are as loose things.
    pub doors_stop_camera: bool,
}

impl CameraWorld<'_> {
    fn solid_movers(&self) -> impl Iterator<Item = &Mover> {
        self.movers.iter().filter(|mover| self.doors_stop_camera && mover.kind != MoverKind::Loose)
    }

    /// How far a ray goes before it meets any mover or any scenery. A pawn that it starts in does not count.
    fn ray_to_scenery(&self, from: DVec3, direction: DVec3, length: f64) -> Option<f64> {
        let movers = self.movers.iter().filter(|mover| mover.distance(from) > 0.0);
        let on_movers = movers.filter_map(|mover| mover.sweep(from, direction, length, 0.0));
        let scenery = [&self.statics.scenery].into_iter().chain(self.nodes.map(|nodes| &nodes.scenery));
        on_movers
            .chain(scenery.filter_map(|surfaces| sweep_ball(surfaces, from, direction, length, 0.0)))
            .reduce(f64::min)
    }
}

impl World for CameraWorld<'_> {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let hits = self.solid_movers().filter_map(|mover| mover.sweep(from.into(), direction.into(), length, radius));
        let on_node =
            self.nodes.and_then(|nodes| sweep_ball(&nodes.for_camera, from.into(), direction.into(), length, radius));
        hits.chain(on_node).chain(self.statics.sweep(from, direction, length, radius)).reduce(f64::min)
    }

    fn sweep_opaque(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let doors = self.solid_movers().filter(|mover| mover.kind == MoverKind::Door);
        let hits = doors.filter_map(|mover| mover.sweep(from.into(), direction.into(), length, radius));
        let on_node =
            self.nodes.and_then(|nodes| sweep_ball(&nodes.opaque, from.into(), direction.into(), length, radius));
        hits.chain(on_node).chain(self.statics.sweep_opaque(from, direction, length, radius)).reduce(f64::min)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        let to_statics = self.statics.room(at, limit);
        let to_meshes = self.nodes.map_or(to_statics, |nodes| nodes.for_camera.room(at.into(), to_statics));
        self.solid_movers().map(|mover| mover.distance(at.into())).fold(to_meshes, f64::min)
    }

    fn is_screened(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> bool {
        self.ray_to_scenery(from.into(), direction.into(), length).is_some()
    }

    fn water_level(&self, at: [f64; 3]) -> Option<f64> {
        self.statics.water_level(at)
    }

    fn aim_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> Option<f64> {
        let to_wall = self.sweep(from, direction, length, 0.0);
        self.ray_to_scenery(from.into(), direction.into(), to_wall.unwrap_or(length)).or(to_wall)
    }

    fn future_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64, seconds: f64) -> Option<f64> {
        self.nodes?.future_ray(from.into(), direction.into(), length, seconds)
    }
}
