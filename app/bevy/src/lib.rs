//! The boomcam third-person camera, as a Bevy plugin.
//!
//! Add [`BoomcamPlugin`], and give your `Camera3d` a [`ThirdPersonCamera`] that follows the player. Every mesh of the
//! level then stops the camera, the mouse and the wheel work it, and the player's body stays visible.
#![warn(missing_docs)]

#[cfg(feature = "avian")]
mod avian;
mod controls;
mod follow;
mod hierarchy;
mod meshes;
#[cfg(feature = "render")]
mod reveal;
mod settings_file;
mod shots;

use std::marker::PhantomData;

#[cfg(feature = "avian")]
pub use avian::AvianColliders;
use bevy_app::{App, Plugin, PostUpdate, PreUpdate};
use bevy_camera::CameraUpdateSystems;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemParam, SystemParamItem};
use bevy_input::InputSystems;
use bevy_transform::TransformSystems;
/// The library that makes every decision, for its settings, shots and modes.
pub use boomcam_camera as camera;
pub use controls::{CameraControls, DefaultControls};
pub use follow::{BodyState, LockTarget, ThirdPersonCamera};
pub use hierarchy::CameraIgnored;
pub use meshes::LevelMeshes;
#[cfg(feature = "render")]
pub use reveal::{OriginalMaterial, Reveal, RevealMaterial};
pub use settings_file::SettingsFile;
pub use shots::{CameraShot, CameraZone};

/// What stops the camera. Implement it to ask a physics engine of your own.
pub trait Obstacles: 'static {
    /// What it reads from the app.
    type Param: SystemParam;

    /// Adds any systems and resources that it needs.
    fn build(_app: &mut App) {}

    /// The level, as the camera that follows `body` should see it.
    fn world(param: &SystemParamItem<Self::Param>, body: Entity) -> impl camera::World;
}

/// Runs every [`ThirdPersonCamera`]. By default the level's meshes stop the camera.
pub struct BoomcamPlugin<O: Obstacles = LevelMeshes> {
    obstacles: PhantomData<fn() -> O>,
    reveals_body: bool,
}

impl Default for BoomcamPlugin {
    fn default() -> Self {
        Self { obstacles: PhantomData, reveals_body: true }
    }
}

impl<O: Obstacles> BoomcamPlugin<O> {
    /// Lets something else stop the camera, such as `AvianColliders`.
    pub fn with_obstacles<Other: Obstacles>(self) -> BoomcamPlugin<Other> {
        BoomcamPlugin { obstacles: PhantomData, reveals_body: self.reveals_body }
    }

    /// Leaves every material alone, so that nothing fades the body or cuts a hole in what hides it.
    pub fn without_reveal(self) -> Self {
        Self { reveals_body: false, ..self }
    }
}

/// Where the plugin's work stands in a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoomcamSystems {
    /// In `PreUpdate`. Put systems that write [`CameraControls`] here.
    Input,
    /// In `PostUpdate`, before transforms are propagated. It places the cameras, so move the player before it.
    Follow,
}

impl<O: Obstacles> Plugin for BoomcamPlugin<O> {
    fn build(&self, app: &mut App) {
        app.configure_sets(PreUpdate, BoomcamSystems::Input.after(InputSystems));
        app.add_systems(PreUpdate, controls::read_devices.in_set(BoomcamSystems::Input));
        app.add_systems(PreUpdate, follow::steer.after(BoomcamSystems::Input));
        app.configure_sets(
            PostUpdate,
            BoomcamSystems::Follow.before(TransformSystems::Propagate).before(CameraUpdateSystems),
        );
        let follow = (settings_file::reload, shots::push_shots, shots::set_zones, follow::follow::<O>);
        app.add_systems(PostUpdate, follow.chain().in_set(BoomcamSystems::Follow));
        O::build(app);
        #[cfg(feature = "render")]
        if self.reveals_body {
            reveal::build(app);
        }
    }
}
