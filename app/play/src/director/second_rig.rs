//! A second camera, which follows the walking pawn in the other half of the window.

use boomcam_camera::declare::settings;
use boomcam_camera::{Camera, Error, Mode, View, World};

use crate::{Pawn, walker};

const START_PITCH: f64 = -15.0;

settings! {
    SecondRigSettings {
        /// Splits the window, and shows a second rig that follows a second character.
        enabled: bool = false;
    }
}

pub(super) struct SecondRig {
    camera: Camera,
}

impl SecondRig {
    pub fn new() -> Self {
        let mut camera = Camera::default();
        camera.set_mode(Mode::Rig);
        camera.set_aim(0.0, START_PITCH).expect("the aim is finite");
        Self { camera }
    }

    pub fn copy_setup(&mut self, main: &Camera) {
        super::copy_setup(&mut self.camera, main);
    }

    pub fn update(&mut self, pawn: &Pawn, aspect: f64, world: &impl World, dt: f64) -> Result<View, Error> {
        let mut input = walker::following(pawn);
        input.aspect = aspect;
        self.camera.update(&input, world, dt)
    }
}
