//! The camera's modes. A mode only says what it wants, as a [`Tuning`](crate::tuning::Tuning).

/// What kind of camera it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// Whether it reads the `rig` settings.
    pub(crate) fn uses_rig(self) -> bool {
        matches!(self, Self::Rig | Self::Shoulder | Self::Photo)
    }

    /// Whether going to `other` only changes the rig's numbers, so that the rig can blend them and keep its lag.
    pub(crate) fn continues_as(self, other: Self) -> bool {
        let is_walking_rig = |mode: Self| mode.uses_rig() && !mode.holds_body();
        self == other || is_walking_rig(self) && is_walking_rig(other)
    }
}
