//! Named sets of changes. All but `default` leave the other settings as they are, so they combine.

use std::str::FromStr;

use super::{Change, catalog};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preset {
    pub name: &'static str,
    pub help: &'static str,
    values: &'static [(&'static str, &'static str)],
}

pub const PRESETS: [Preset; 5] = [
    Preset { name: "default", help: "Puts every setting back to its default.", values: &[] },
    Preset {
        name: "reference",
        help: "The plain wall rule: pull in when a wall arrives.",
        values: &[("client.camera.collision.policy", "reactive")],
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
            ("client.render.ambientOcclusion.enabled", "true"),
            ("client.render.taa.enabled", "true"),
        ],
    },
];

impl Preset {
    pub fn changes(&self) -> Vec<Change> {
        if self.values.is_empty() {
            return catalog().iter().map(Change::reset).collect();
        }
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
