//! The modes. Each turns a frame's input into a [`Shot`](crate::pose::Shot).

mod flight;
mod player;
mod rig;

pub(crate) use flight::Flight;
pub(crate) use player::PlayerCamera;
pub(crate) use rig::Rig;

/// What kind of camera it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One number, from first person to near-isometric.
    #[default]
    Player,
    /// Follows or orbits the body, with lag.
    Rig,
    /// The rig, blended to its over-the-shoulder options.
    Shoulder,
    /// Orbits a body that the game holds still.
    Photo,
    /// Flies from wherever the view was, while the game holds the body still.
    Free,
}

impl Mode {
    /// Whether the game should hold the body still. Such a mode has an aim of its own, and leaves the player's alone.
    pub fn holds_body(self) -> bool {
        matches!(self, Self::Photo | Self::Free)
    }

    pub(crate) fn is_rig(self) -> bool {
        matches!(self, Self::Rig | Self::Shoulder)
    }
}
