//! What a level tells the camera: its zones, and what can be locked on to.

use glam::{DAffine3, DVec3};

use crate::Bounds;

/// A box in which the camera behaves differently.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub name: String,
    /// It takes the cube from -1 to 1 to the box.
    pub world_from_box: DAffine3,
    pub keys: ZoneKeys,
}

impl Zone {
    /// A zone that fills `bounds` once they are transformed.
    pub fn filling(name: &str, bounds: Bounds, world_from_bounds: DAffine3, keys: ZoneKeys) -> Self {
        let bounds_from_box = DAffine3::from_translation(bounds.centre()) * DAffine3::from_scale(bounds.size() / 2.0);
        Self { name: name.into(), world_from_box: world_from_bounds * bounds_from_box, keys }
    }

    /// In the order of [`Bounds::corners`].
    pub fn corners(&self) -> [DVec3; 8] {
        Bounds::around(DVec3::ZERO, DVec3::ONE).corners().map(|corner| self.world_from_box.transform_point3(corner))
    }
}

/// What a zone asks for. Lengths are in metres, and angles in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ZoneKeys {
    /// The longest boom.
    pub distance: Option<f64>,
    pub fov: Option<f64>,
    pub pitch: Option<f64>,
    pub yaw: Option<f64>,
    pub priority: Option<f64>,
    /// In seconds.
    pub blend: Option<f64>,
    /// A fixed shot: its position, its yaw and its pitch.
    pub camera: Option<[f64; 5]>,
    /// Whether that turns to follow the body.
    pub track: Option<bool>,
}

impl ZoneKeys {
    pub const NAMES: [&str; 8] = ["distance", "fov", "pitch", "yaw", "priority", "blend", "camera", "track"];

    /// Reads one key. A level's marks, the `zone` command and the side file all come through here.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let number = |text: &str, min: f64, max: f64| {
            let number = text.trim().parse::<f64>().ok().filter(|number| (min..=max).contains(number));
            number.ok_or_else(|| format!("{key} must be a number from {min} to {max}, not \"{}\"", text.trim()))
        };
        match key.to_lowercase().as_str() {
            "distance" => self.distance = Some(number(text, 0.0, 100_000.0)?),
            "fov" => self.fov = Some(number(text, 1.0, 140.0)?),
            "pitch" => self.pitch = Some(number(text, -90.0, 90.0)?),
            "yaw" => self.yaw = Some(number(text, -1e6, 1e6)?),
            "priority" => self.priority = Some(number(text, -1e6, 1e6)?),
            "blend" => self.blend = Some(number(text, 0.0, 600.0)?),
            "camera" => {
                let numbers = text.split(',').map(|part| number(part, -1e7, 1e7)).collect::<Result<Vec<f64>, _>>()?;
                self.camera = Some(numbers.try_into().map_err(|_| "camera takes five numbers: X,Y,Z,YAW,PITCH")?);
            }
            "track" => {
                let switch = boomcam_camera::declare::parse_switch(text.trim());
                let switch = switch.or_else(|| text.parse::<f64>().ok().map(|number| number != 0.0));
                self.track = Some(switch.ok_or_else(|| format!("track must be 1 or 0, not \"{text}\""))?);
            }
            _ => return Err(format!("a zone has no key \"{key}\"; its keys are {}", Self::NAMES.join(", "))),
        }
        Ok(())
    }

    /// These keys, and those of `beneath` where these say nothing.
    pub fn over(self, beneath: Self) -> Self {
        Self {
            distance: self.distance.or(beneath.distance),
            fov: self.fov.or(beneath.fov),
            pitch: self.pitch.or(beneath.pitch),
            yaw: self.yaw.or(beneath.yaw),
            priority: self.priority.or(beneath.priority),
            blend: self.blend.or(beneath.blend),
            camera: self.camera.or(beneath.camera),
            track: self.track.or(beneath.track),
        }
    }

    /// The keys that are set, each as `KEY=VALUE`.
    pub fn pairs(&self) -> Vec<String> {
        let numbers = [self.distance, self.fov, self.pitch, self.yaw, self.priority, self.blend];
        let camera = self.camera.map(|numbers| numbers.map(|number| number.to_string()).join(","));
        let others = [camera, self.track.map(|track| u8::from(track).to_string())];
        let values = numbers.into_iter().map(|number| number.map(|number| number.to_string())).chain(others);
        Self::NAMES.iter().zip(values).filter_map(|(key, value)| Some(format!("{key}={}", value?))).collect()
    }
}

/// Something to lock on to.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub name: String,
    /// Of the ball round it, at rest.
    pub centre: DVec3,
    pub radius: f64,
    /// The moving node that carries it.
    pub node: Option<usize>,
}
