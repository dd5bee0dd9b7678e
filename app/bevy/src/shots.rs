//! Shots and zones, as components.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use boomcam_camera::{Shot, ShotId, Zone, widen};

use crate::ThirdPersonCamera;

/// Asks every camera for a shot, for as long as the component is on any entity. Change it to animate the shot.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CameraShot {
    /// What it asks for.
    pub shot: Shot,
}

impl CameraShot {
    /// Asks for this shot.
    pub fn new(shot: Shot) -> Self {
        Self { shot }
    }
}

/// A box that asks for a shot while the body is in it. It moves, turns and scales with its entity.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct CameraZone {
    /// Half the box's size along each of the entity's axes.
    pub half_size: Vec3,
    /// What it asks for.
    pub shot: Shot,
}

impl CameraZone {
    /// A box that reaches `half_size` to each side of its entity.
    pub fn new(half_size: Vec3, shot: Shot) -> Self {
        Self { half_size, shot }
    }
}

/// The entities whose shots a camera has been offered. The id is `None` if it refused the shot.
#[derive(Component, Default)]
pub(crate) struct PushedShots(Vec<(Entity, Option<ShotId>)>);

pub(crate) fn push_shots(
    mut cameras: Query<(&mut ThirdPersonCamera, &mut PushedShots)>,
    shots: Query<(Entity, Ref<CameraShot>)>,
) {
    for (mut follower, mut pushed) in &mut cameras {
        let camera = &mut follower.camera;
        for id in pushed.0.extract_if(.., |(entity, _)| !shots.contains(*entity)).filter_map(|(_, id)| id) {
            camera.pop_shot(id);
        }
        for (entity, shot) in &shots {
            let known = pushed.0.iter().position(|&(other, _)| other == entity);
            if known.is_some() && !shot.is_changed() {
                continue;
            }
            let old_id = known.and_then(|index| pushed.0.remove(index).1);
            let outcome = match old_id {
                Some(id) => camera.edit_shot(id, shot.shot).map(|()| id),
                None => camera.push_shot(shot.shot),
            };
            let id = outcome.inspect_err(|error| log::warn!("the shot on {entity} was refused: {error}")).ok();
            pushed.0.push((entity, id.or(old_id)));
        }
    }
}

pub(crate) fn set_zones(
    mut cameras: Query<&mut ThirdPersonCamera>,
    entities: Query<(Entity, &CameraZone)>,
    transforms: bevy_transform::helper::TransformHelper,
    mut had_zones: Local<bool>,
) {
    // A game that has no such components may set its zones through the library.
    if !std::mem::replace(&mut *had_zones, !entities.is_empty()) && entities.is_empty() {
        return;
    }
    let place = |(entity, zone): (Entity, &CameraZone)| {
        let world_from_zone = transforms.compute_global_transform(entity).ok()?.affine();
        let half_edges = Vec3::AXES.map(|axis| widen(world_from_zone.transform_vector3(axis * zone.half_size)));
        Some(Zone::oriented(widen(Vec3::from(world_from_zone.translation)), half_edges, zone.shot))
    };
    // The camera knows a zone by its index, so their order must hold from frame to frame.
    let zones: Vec<Zone> = entities.iter().sort::<Entity>().filter_map(place).collect();
    for mut follower in &mut cameras {
        if let Err(error) = follower.camera.set_zones(&zones) {
            log::warn!("the camera's zones were refused: {error}");
        }
    }
}
