//! What an entity is to the camera, by where it hangs in the hierarchy.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::ThirdPersonCamera;

/// This entity and its descendants never stop the camera, and keep their materials. Put it on enemies and debris.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CameraIgnored;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Level,
    /// Part of this body, which a camera follows.
    Body(Entity),
    Ignored,
}

#[derive(SystemParam)]
pub(crate) struct Roles<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    ignored: Query<'w, 's, (), With<CameraIgnored>>,
    cameras: Query<'w, 's, &'static ThirdPersonCamera>,
}

impl Roles<'_, '_> {
    /// The nearest ancestor that has a role decides. What a camera carries, such as a weapon, is ignored.
    pub fn of(&self, entity: Entity) -> Role {
        for ancestor in [entity].into_iter().chain(self.parents.iter_ancestors(entity)) {
            if self.cameras.iter().any(|camera| camera.body == ancestor) {
                return Role::Body(ancestor);
            }
            if self.ignored.contains(ancestor) || self.cameras.contains(ancestor) {
                return Role::Ignored;
            }
        }
        Role::Level
    }
}
