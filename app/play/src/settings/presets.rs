//! Named sets of changes. All but `default` leave the other settings as they are, so they combine.
//!
//! The camera feels are alternatives, so each of those also puts back whatever only the others change.

use std::str::FromStr;

use boomcam_camera::Mode;

use super::{Change, catalog};
use crate::script::MODES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preset {
    pub name: &'static str,
    pub help: &'static str,
    values: &'static [(&'static str, &'static str)],
}

pub const PRESETS: [Preset; 8] = [
    Preset { name: "default", help: "Puts every setting back to its default.", values: &[] },
    Preset {
        name: "reference",
        help: "The plain wall rule, which pulls in when a wall arrives, in a level with no zones or animations.",
        values: &[
            ("client.camera.collision.policy", "reactive"),
            ("client.world.zones", "false"),
            ("client.world.animations", "false"),
            ("client.editor.outline.edge", "false"),
            ("client.start.thirdPerson", "false"),
            ("client.render.smoothFade", "false"),
        ],
    },
    Preset {
        name: "comfort",
        help: "Against motion sickness: nothing moves or changes the view unless you do.",
        values: &[
            ("client.camera.speedFov.enabled", "false"),
            ("client.render.motionBlur.enabled", "false"),
            ("client.camera.zoom.barrierNudge", "0"),
            ("client.camera.farLook.smoothing", "false"),
            ("client.camera.shakeScale", "0"),
            ("client.camera.rig.mode", "orbit"),
            ("client.camera.rig.detours.enabled", "off"),
            ("client.camera.shots.turnAim", "off"),
            // Landing would otherwise turn the view back down.
            ("client.camera.pitch.air.enabled", "false"),
        ],
    },
    Preset {
        name: "low",
        help: "A cheaper picture, for a weak GPU or none.",
        values: &[
            ("client.render.scale", "0.35"),
            ("client.render.shadows.resolution", "1024"),
            ("client.render.shadows.distance", "60"),
            ("client.render.anisotropy", "1"),
            ("client.render.lamps.shadows", "1"),
            ("client.render.ambientOcclusion.enabled", "false"),
            ("client.render.taa.enabled", "false"),
            ("client.render.motionBlur.enabled", "false"),
        ],
    },
    Preset {
        name: "high",
        help: "A finer picture, for a strong GPU.",
        values: &[
            ("client.render.scale", "1"),
            ("client.render.shadows.resolution", "4096"),
            ("client.render.shadows.distance", "250"),
            ("client.render.anisotropy", "16"),
            ("client.render.lamps.shadows", "4"),
            ("client.render.ambientOcclusion.enabled", "true"),
            ("client.render.taa.enabled", "true"),
        ],
    },
    Preset {
        name: "action",
        help: "A close rig for fights, which leads the body a little. The right trigger locks on.",
        values: &[
            ("client.start.mode", "rig"),
            ("client.camera.rig.distance", "4.2"),
            ("client.camera.rig.targetHeight", "1.45"),
            ("client.camera.rig.positionHalfLife", "0.08"),
            ("client.camera.rig.rotationHalfLife", "0.04"),
            ("client.camera.rig.framing.screenY", "-0.06"),
            ("client.camera.rig.framing.deadZoneX", "0.05"),
            ("client.camera.rig.framing.deadZoneY", "0.05"),
            ("client.camera.rig.framing.lookAheadSeconds", "0.32"),
            ("client.camera.rig.framing.verticalLag", "2"),
            ("client.camera.rig.framing.distanceLookingDown", "1.4"),
            ("client.camera.rig.framing.distanceLookingUp", "0.55"),
            ("client.input.bindings.lock", "Tab, MouseMiddle, PadRightTrigger"),
        ],
    },
    Preset {
        name: "shooter",
        help: "A tight shoulder view for aiming. The right trigger raises the sights.",
        values: &[
            ("client.start.mode", "shoulder"),
            ("client.camera.overShoulder.radius", "2.3"),
            ("client.camera.overShoulder.right", "0.6"),
            ("client.camera.overShoulder.up", "1.65"),
            ("client.camera.rig.positionHalfLife", "0.04"),
            ("client.camera.rig.blendSeconds", "0.3"),
            ("client.camera.aiming.distance", "1.5"),
            ("client.camera.aiming.seconds", "0.18"),
            ("client.camera.aiming.swapTurnsWalk", "true"),
        ],
    },
    Preset {
        name: "platformer",
        help: "A wide rig that ignores jumps and shows the way ahead. The right trigger recentres.",
        values: &[
            ("client.start.mode", "rig"),
            ("client.camera.rig.distance", "7"),
            ("client.camera.rig.targetHeight", "1.2"),
            ("client.camera.rig.positionHalfLife", "0.14"),
            ("client.camera.rig.rotationHalfLife", "0.08"),
            ("client.camera.rig.framing.screenY", "-0.15"),
            ("client.camera.rig.framing.deadZoneX", "0.1"),
            ("client.camera.rig.framing.lookAheadSeconds", "0.7"),
            ("client.camera.rig.framing.verticalLag", "1.5"),
            ("client.camera.rig.framing.ignoreJumps", "true"),
            ("client.camera.rig.framing.distanceLookingDown", "1.35"),
            ("client.camera.rig.framing.distanceLookingUp", "0.5"),
            ("client.input.bindings.recentre", "Z, PadRightTrigger"),
        ],
    },
];

const FEELS: [&str; 3] = ["action", "shooter", "platformer"];

impl Preset {
    pub fn changes(&self) -> Vec<Change> {
        if self.values.is_empty() {
            return catalog().iter().map(Change::reset).collect();
        }
        let mut changes = self.own_changes();
        for other in PRESETS.iter().filter(|other| self.is_feel() && other.is_feel()).flat_map(Self::own_changes) {
            if changes.iter().all(|change| change.setting.key != other.setting.key) {
                changes.push(Change::reset(other.setting));
            }
        }
        changes
    }

    /// Whether it is one of the ready camera feels.
    pub fn is_feel(&self) -> bool {
        FEELS.contains(&self.name)
    }

    /// The mode that choosing it enters, even if its settings are in force already.
    pub fn mode(&self) -> Option<Mode> {
        let (_, wanted) = self.values.iter().find(|(key, _)| *key == "client.start.mode")?;
        MODES.iter().find(|(name, _)| name == wanted).map(|&(_, mode)| mode)
    }

    fn own_changes(&self) -> Vec<Change> {
        self.values.iter().map(|(key, text)| Change::parse(key, text).expect("presets hold valid settings")).collect()
    }
}

impl FromStr for Preset {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = || PRESETS.map(|preset| preset.name).join(", ");
        PRESETS
            .into_iter()
            .find(|preset| preset.name == name)
            .ok_or_else(|| format!("there is no preset \"{name}\"; there are {}", names()))
    }
}
