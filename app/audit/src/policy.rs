//! The wall rules that can be scored.

use std::str::FromStr;

use boomcam_camera::{Mode, settings};
use boomcam_play::Settings;

use crate::peers::Peer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Own(settings::Policy),
    Peer(Peer),
}

impl Policy {
    pub const ALL: [(&str, Self); 6] = [
        ("anticipate", Self::Own(settings::Policy::Anticipate)),
        ("reactive", Self::Own(settings::Policy::Reactive)),
        ("spring-arm", Self::Peer(Peer::SpringArm)),
        ("damped-sweep", Self::Peer(Peer::DampedSweep)),
        ("deoccluder", Self::Peer(Peer::Deoccluder)),
        ("feelers", Self::Peer(Peer::Feelers)),
    ];

    /// The one that these settings give this mode. The rig's own rule goes by the name of `reactive`.
    pub(crate) fn in_force(settings: &Settings, mode: Mode) -> Self {
        Self::Own(match mode {
            Mode::Player => settings.camera.collision.policy,
            _ if settings.camera.rig.anticipate => settings::Policy::Anticipate,
            _ => settings::Policy::Reactive,
        })
    }

    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, known)| *known == self).map_or("", |(name, _)| name)
    }
}

impl FromStr for Policy {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found
            .map(|&(_, policy)| policy)
            .ok_or_else(|| format!("the policies are {}", Self::ALL.map(|(name, _)| name).join(", ")))
    }
}
