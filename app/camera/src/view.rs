//! What the camera gives back each frame.

use glam::{DQuat, EulerRot};

use crate::space::upright;
use crate::{Cutaway, Mode, aim};

/// Where the camera stands, and all that follows from it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    /// The view's roll, with the top of the screen going left. It is 0 except during an impulse.
    pub roll: f64,
    /// The unit vector that was up in the input.
    pub up: [f64; 3],
    /// The vertical field of view.
    pub fov: f64,
    /// The near plane's distance. It shrinks where the eye has no room for the configured one.
    pub near: f64,
    /// What the lens is kept in sight of: the eye, or the point that the rig looks at.
    pub pivot: [f64; 3],
    /// The distance that the zoom or the rig is heading for. It is 0 in flight.
    pub target: f64,
    /// That distance eased and changed by any shot, before walls.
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
    /// Whether to draw a crosshair: in first person, in the shoulder view and down the sights.
    pub crosshair: bool,
    /// The first surface under the screen's centre and beyond the body, or else a point 200 m from the lens. It ignores
    /// shake. Fire at it from the body, and check that line yourself, since the body may not see what the camera does.
    pub aim_point: [f64; 3],
    /// Whether the camera is locked on. It is false once the input's target has been out of sight for too long.
    pub locked: bool,
    /// The zone that the body is in, as an index into those that were set.
    pub zone: Option<usize>,
    /// How much of the view is a fixed shot's, a tracking shot's or a rail's, from 0 to 1. Above 0 the body may be hidden.
    pub mounted: f64,
    /// Whether a change of shot has just cut. Drop any history that motion blur or anti-aliasing keeps.
    pub cut: bool,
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
        (upright(self.up.into()) * aim::forward(self.yaw, self.pitch)).to_array()
    }

    /// The level unit vector along `yaw`. Where Y is not up, it turns a move's yaw or the facing into a direction.
    pub fn direction_of(&self, yaw: f64) -> [f64; 3] {
        (upright(self.up.into()) * aim::forward(yaw, 0.0)).to_array()
    }

    /// The camera's rotation, as a quaternion `[x, y, z, w]`. It turns -Z to [`forward`](Self::forward), and Y to the
    /// top of the screen.
    pub fn rotation(&self) -> [f64; 4] {
        let [yaw, pitch, roll] = [self.yaw, self.pitch, self.roll].map(f64::to_radians);
        (upright(self.up.into()) * DQuat::from_euler(EulerRot::YXZ, yaw, pitch, roll)).to_array()
    }
}

/// What is promised about the lens and the walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// Toward first person.
    In,
    /// Toward the far end.
    Out,
}
