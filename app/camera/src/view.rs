//! What the camera gives back each frame.

use glam::{DQuat, EulerRot};

use crate::{Cutaway, Mode, aim};

/// Where the camera stands, and all that follows from it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The mode that it is in, or blending to.
    pub mode: Mode,
    /// The camera's position.
    pub lens: [f64; 3],
    /// The view's yaw, in -180..=180.
    pub yaw: f64,
    /// The view's pitch.
    pub pitch: f64,
    /// The vertical field of view.
    pub fov: f64,
    /// The near plane's distance. It shrinks where the eye has no room for the configured one.
    pub near: f64,
    /// What the lens is kept in sight of: the eye, or the point that the rig looks at.
    pub pivot: [f64; 3],
    /// The distance that the zoom or the rig is heading for. It is 0 in flight.
    pub target: f64,
    /// That distance eased, before walls.
    pub settled: f64,
    /// How far the lens stands back, after walls and the barrier's nudge. In flight it is `from_eye`.
    pub distance: f64,
    /// The straight line from the eye to the unshaken lens. It drives the body's fade.
    pub from_eye: f64,
    /// The highest pitch allowed now.
    pub pitch_limit: f64,
    /// What is promised about the lens and the walls.
    pub clearance: Clearance,
    /// The yaw at which to draw the body, in -180..=180.
    pub facing: f64,
    /// Whether a crosshair would be true: only with the lens at the eye.
    pub crosshair: bool,
    /// How much of the whole body to draw, from 0 to 1.
    pub body_opacity: f64,
    /// The hole through whatever hides the body.
    pub cutaway: Cutaway,
    /// The strength of the ring round the body's hidden parts, from 0 to 1.
    pub outline_strength: f64,
    /// While the zoom stands on the barrier, how much of the pause has run. At 1 the next scroll leaves it.
    pub barrier_charge: Option<f64>,
    /// What the wheel has scaled the free camera's speed by.
    pub speed_factor: f64,
    /// What the zoom did this frame.
    pub cues: Cues,
}

impl View {
    /// The unit vector along which the camera looks.
    pub fn forward(&self) -> [f64; 3] {
        aim::forward(self.yaw, self.pitch).to_array()
    }

    /// The camera's rotation, as a quaternion `[x, y, z, w]`. It turns -Z to [`forward`](Self::forward), and Y to the
    /// top of the screen.
    pub fn rotation(&self) -> [f64; 4] {
        DQuat::from_euler(EulerRot::YXZ, self.yaw.to_radians(), self.pitch.to_radians(), 0.0).to_array()
    }
}

/// What is promised about the lens and the walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Clearance {
    /// Walls do not count at present, so nothing is promised.
    Disabled,
    /// The lens is clear, at the full distance.
    Clear,
    /// The lens is clear, but a wall has shortened the distance, the shoulder's offset or the shake.
    Retracted,
    /// The pivot is embedded in a surface, so the lens holds its last good place.
    AnchorOverlapped,
    /// The place that the lens holds is embedded too, or it has none.
    NoClearance,
}

/// One frame's zoom events, for sounds and a HUD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cues {
    /// Detents stepped.
    pub steps: u32,
    /// Steps that the barrier held back.
    pub held: u32,
    /// A step was refused at this end of the ladder.
    pub refused: Option<Direction>,
    /// The zoom passed the barrier, this way.
    pub crossed: Option<Direction>,
}

/// A way along the zoom ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Toward first person.
    In,
    /// Toward the far end.
    Out,
}
