//! What one frame shows, beyond the static world.

use glam::{Affine3A, DAffine3, DQuat, DVec3, EulerRot, Vec3, Vec4};

use crate::AmbientCube;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub lens: DVec3,
    pub yaw_degrees: f64,
    pub pitch_degrees: f64,
    pub roll_degrees: f64,
    /// Vertical.
    pub fov_degrees: f64,
    pub near: f64,
    /// What the view is about. Haze, shadows and the headlamp follow it rather than the lens.
    pub pivot: DVec3,
}

impl Viewpoint {
    /// Takes -Z to the way the view looks.
    pub fn rotation(&self) -> DQuat {
        let [yaw, pitch, roll] = [self.yaw_degrees, self.pitch_degrees, self.roll_degrees].map(f64::to_radians);
        DQuat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }

    pub fn forward(&self) -> DVec3 {
        self.rotation() * DVec3::NEG_Z
    }
}

/// Where a prop's or a moving node's instances are in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PropDraw {
    pub world_from_model: DAffine3,
    /// Scales the emitted light.
    pub glow: f32,
    pub is_shown: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BodyDraw {
    pub world_from_model: DAffine3,
    /// How tall it is to the eye, in metres.
    pub eye_height: f64,
    /// Each joint's transform from the avatar's bind pose.
    pub joints: Vec<Affine3A>,
    /// The share of its pixels that are drawn, below the neck and above. Its shadow is always whole.
    pub opacity: f32,
    pub head_opacity: f32,
}

/// Where a frame stands in time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// Changes at each cut. No history and no blur cross from one take to the next.
    pub take: u64,
    /// Counts the take's frames.
    pub frame: u64,
    pub seconds: f64,
}

/// The hole through whatever hides the body. `boomcam_camera::Cutaway` describes each field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CutawayDraw {
    pub strength: f64,
    pub lower: DVec3,
    pub upper: DVec3,
    pub radius: f64,
    pub softness: f64,
    pub depth_margin: f64,
    pub floor: f64,
    pub floor_ramps: [DVec3; 3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rings {
    /// The sRGB colour and the opacity of the ring round the body's hidden parts.
    pub hidden_body: Vec4,
    /// The prop to ring, as an index into the list's props.
    pub highlighted: Option<usize>,
    /// In interface pixels.
    pub width: f32,
    /// The width of a dark edge outside the body's ring, in interface pixels.
    pub edge_width: f32,
}

/// A body of water, seen from inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterDraw {
    /// The height of its surface.
    pub level: f64,
    pub color: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DrawList {
    pub moment: Moment,
    pub viewpoint: Viewpoint,
    /// One for each of the scene's props, and then one for each of its nodes, in the same order.
    pub props: Vec<PropDraw>,
    /// The player's own body, which is never cut and never blurred.
    pub body: Option<BodyDraw>,
    /// These are always opaque.
    pub others: Vec<BodyDraw>,
    /// On a baked level, the light that lit surfaces get in place of the sun and sky.
    pub baked_light: Option<AmbientCube>,
    /// The water that the lens is in, if any.
    pub water: Option<WaterDraw>,
    pub cutaway: CutawayDraw,
    pub rings: Rings,
}
