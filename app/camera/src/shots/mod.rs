//! Shots: views that a game or a zone asks for, in place of the mode's own.
//!
//! The [`stack`] picks the shot in force and weighs it against those that are fading out. An *orbit* shot only changes
//! the numbers of the [`Tuning`](crate::tuning::Tuning), so every later stage and the whole promise still apply. A
//! *mounted* shot is a fixed pose, a tracking pose or a [`rail`]. It has no boom, so [`mount`] places it after the guard.

pub(crate) mod mount;
mod rail;
mod stack;
mod zone;

use glam::DVec3;
use rail::Rail;
pub use stack::ShotId;
pub(crate) use stack::ShotStack;
pub use zone::Zone;

use crate::error::{Error, HUGE, check, check_finite};
use crate::zoom::FARTHEST;

/// A view that a game asks for. Start from [`orbit`](Self::orbit), [`fixed`](Self::fixed),
/// [`tracking`](Self::tracking) or [`rail`](Self::rail), and set the fields that you need. A field that is `None` keeps
/// the mode's own value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Shot {
    /// Only the shot with the highest priority is in force. Among equals the last one pushed wins, and zones lose.
    pub priority: f64,
    /// How long the shot takes to come in and to go out. Between two shots, the higher one's time is used.
    pub blend_seconds: f64,
    /// The vertical field of view.
    pub fov: Option<f64>,
    /// An orbit's distance.
    pub distance: Option<f64>,
    /// The longest that an orbit's boom may be. The player can still zoom in from there.
    pub max_distance: Option<f64>,
    /// The height above the feet that an orbit looks at.
    pub height: Option<f64>,
    /// How far to the right an orbit stands.
    pub shoulder: Option<f64>,
    /// The time in which an orbit, or a rail that follows the body, closes half its gap to the body. 0 is no lag.
    pub position_half_life: Option<f64>,
    /// The time in which the view closes half its gap to the aim or, when tracking, to the body. 0 is no lag.
    pub rotation_half_life: Option<f64>,
    /// The yaw that an orbit eases the aim to, unless the player is looking.
    pub yaw: Option<f64>,
    /// The pitch that an orbit eases the aim to, unless the player is looking.
    pub pitch: Option<f64>,
    /// How far along a rail the camera is, from 0 to 1. With `None` it is at the point nearest the body.
    pub progress: Option<f64>,
    /// `None` for an orbit.
    mount: Option<Mount>,
}

/// Where a shot that does not orbit stands, in the game's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(clippy::large_enum_variant, reason = "a boxed rail would allocate")]
enum Mount {
    Fixed { lens: DVec3, yaw: f64, pitch: f64 },
    Tracking { lens: DVec3 },
    Rail(Rail),
}

impl Shot {
    /// Goes round the body as the mode does, with priority 0 and a blend of 0.6 s.
    pub const fn orbit() -> Self {
        Self {
            priority: 0.0,
            blend_seconds: 0.6,
            fov: None,
            distance: None,
            max_distance: None,
            height: None,
            shoulder: None,
            position_half_life: None,
            rotation_half_life: None,
            yaw: None,
            pitch: None,
            progress: None,
            mount: None,
        }
    }

    /// Stands at `lens` and looks one way.
    pub fn fixed(lens: [f64; 3], yaw: f64, pitch: f64) -> Self {
        Self { mount: Some(Mount::Fixed { lens: lens.into(), yaw, pitch }), ..Self::orbit() }
    }

    /// Stands at `lens` and turns to follow the body.
    pub fn tracking(lens: [f64; 3]) -> Self {
        Self { mount: Some(Mount::Tracking { lens: lens.into() }), ..Self::orbit() }
    }

    /// Slides along a smooth curve through `points`, and turns to follow the body. Fails unless there are 2 to 16.
    pub fn rail(points: &[[f64; 3]]) -> Result<Self, Error> {
        Ok(Self { mount: Some(Mount::Rail(Rail::new(points)?)), ..Self::orbit() })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let optional_numbers = [
            ("fov", self.fov, 1.0, 140.0),
            ("distance", self.distance, 0.0, FARTHEST),
            ("max_distance", self.max_distance, 0.0, FARTHEST),
            ("height", self.height, -100.0, 100.0),
            ("shoulder", self.shoulder, -100.0, 100.0),
            ("position_half_life", self.position_half_life, 0.0, 60.0),
            ("rotation_half_life", self.rotation_half_life, 0.0, 60.0),
            ("yaw", self.yaw, -HUGE, HUGE),
            ("pitch", self.pitch, -90.0, 90.0),
            ("progress", self.progress, 0.0, 1.0),
        ];
        for (name, number, min, max) in optional_numbers {
            number.map_or(Ok(()), |number| check(name, number, min, max))?;
        }
        check_finite("priority", &[self.priority])?;
        check("blend_seconds", self.blend_seconds, 0.0, HUGE)?;
        match &self.mount {
            None => Ok(()),
            Some(Mount::Fixed { lens, yaw, pitch }) => check_finite("pose", &[lens.x, lens.y, lens.z, *yaw, *pitch]),
            Some(Mount::Tracking { lens }) => check_finite("lens", &lens.to_array()),
            Some(Mount::Rail(rail)) => rail.check(),
        }
    }
}
