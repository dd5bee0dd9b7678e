//! What one frame shows, beyond the static world.

use glam::{DAffine3, DQuat, DVec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub lens: DVec3,
    pub yaw_degrees: f64,
    pub pitch_degrees: f64,
    /// Vertical.
    pub fov_degrees: f64,
    pub near: f64,
    /// What the view is about. Haze, shadows and the headlamp follow it rather than the lens.
    pub pivot: DVec3,
}

impl Viewpoint {
    /// Takes -Z to the way the view looks.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw_degrees.to_radians()) * DQuat::from_rotation_x(self.pitch_degrees.to_radians())
    }

    pub fn forward(&self) -> DVec3 {
        self.rotation() * DVec3::NEG_Z
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PropDraw {
    /// An index into the scene's models.
    pub model: usize,
    pub world_from_model: DAffine3,
    /// Scales the emitted light.
    pub glow: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyDraw {
    pub world_from_model: DAffine3,
    /// The share of its pixels that are drawn. Its shadow is always whole.
    pub opacity: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DrawList {
    pub viewpoint: Viewpoint,
    pub props: Vec<PropDraw>,
    /// The player's own body.
    pub body: Option<BodyDraw>,
    pub others: Vec<BodyDraw>,
}
