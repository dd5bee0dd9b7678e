//! Avian's colliders, as what stops the camera.

use avian3d::prelude::{Collider, Sensor, ShapeCastConfig, SpatialQuery, SpatialQueryFilter};
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemParam, SystemParamItem};
use bevy_math::{Dir3, Quat, Vec3};
use boomcam_camera::narrow;

use crate::{CameraIgnored, Obstacles};

/// Every collider stops the camera, except sensors, the followed body's, and whatever is [`CameraIgnored`]. It needs the
/// `avian` feature.
///
/// Avian's shape cast is iterative and in `f32`. On a triangle 100 m across it errs by centimetres, and the camera shivers.
pub struct AvianColliders;

#[derive(SystemParam)]
pub struct Physics<'w, 's> {
    colliders: SpatialQuery<'w, 's>,
    sensors: Query<'w, 's, (), With<Sensor>>,
    ignored: Query<'w, 's, (), With<CameraIgnored>>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Obstacles for AvianColliders {
    type Param = Physics<'static, 'static>;

    fn world(physics: &SystemParamItem<Self::Param>, body: Entity) -> impl boomcam_camera::World {
        Surroundings { physics, body }
    }
}

struct Surroundings<'a, 'w, 's> {
    physics: &'a Physics<'w, 's>,
    body: Entity,
}

impl Surroundings<'_, '_, '_> {
    fn stops_camera(&self, collider: Entity) -> bool {
        let Physics { sensors, ignored, parents, .. } = self.physics;
        let mut lineage = [collider].into_iter().chain(parents.iter_ancestors(collider));
        !sensors.contains(collider) && !lineage.any(|entity| entity == self.body || ignored.contains(entity))
    }
}

impl boomcam_camera::World for Surroundings<'_, '_, '_> {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let colliders = &self.physics.colliders;
        let from: Vec3 = narrow(from);
        let direction = Dir3::new(narrow(direction)).ok()?;
        let all = &SpatialQueryFilter::DEFAULT;
        let counts = &|collider: Entity| self.stops_camera(collider);
        let travel = if radius > 0.0 {
            let ball = Collider::sphere(radius as f32);
            let config = ShapeCastConfig::from_max_distance(length as f32);
            colliders.cast_shape_predicate(&ball, from, Quat::IDENTITY, direction, &config, all, counts)?.distance
        } else {
            colliders.cast_ray_predicate(from, direction, length as f32, true, all, counts)?.distance
        };
        Some(travel.into())
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        let at: Vec3 = narrow(at);
        let counts = &|collider: Entity| self.stops_camera(collider);
        let nearest = self.physics.colliders.project_point_predicate(at, true, &SpatialQueryFilter::DEFAULT, counts);
        nearest.map_or(limit, |nearest| limit.min(nearest.point.distance(at).into()))
    }
}
