//! Other engines' wall rules, for comparison only. They are written from descriptions, named for what they do, and get
//! no guard and no handicap.

use boomcam_camera::World;
use boomcam_camera::settings::BodyFade;
use glam::{DQuat, DVec3};

use crate::walk::Sample;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    /// After Unreal's spring arm.
    SpringArm,
    /// After Cinemachine's third-person follow.
    DampedSweep,
    /// After Cinemachine's deoccluder.
    Deoccluder,
    /// After Lyra's camera.
    Feelers,
}

/// Each feeler's yaw and pitch from the boom.
const FEELERS: [(f64, f64); 6] = [(16.0, 0.0), (-16.0, 0.0), (32.0, 0.0), (-32.0, 0.0), (0.0, 20.0), (0.0, -20.0)];

impl Peer {
    /// The same walk, with this rule's lens.
    pub(crate) fn follow(self, walk: &[Sample], fade: &BodyFade, world: &impl World, dt: f64) -> Vec<Sample> {
        let mut last: Option<f64> = None;
        let step = |sample: &Sample| {
            if sample.is_mounted {
                last = None;
                return *sample;
            }
            let distance = *last.insert(self.next(last, sample, world, dt));
            let lens = sample.pivot + back(sample.yaw, sample.pitch) * distance;
            let faded_in = (lens.distance(sample.eye) - fade.near) / (fade.far - fade.near).max(1e-9);
            let resting = self.next(None, sample, world, dt);
            Sample { distance, lens, resting, body_opacity: faded_in.clamp(0.0, 1.0), ..*sample }
        };
        walk.iter().map(step).collect()
    }

    /// The next distance. With no `last` one, it is where the rule would come to rest.
    fn next(self, last: Option<f64>, sample: &Sample, world: &impl World, dt: f64) -> f64 {
        let sweep = |way: DVec3, start: f64, radius: f64| {
            let travel =
                world.sweep((sample.pivot + way * start).into(), way.into(), (sample.length - start).max(0.0), radius);
            travel.map(|travel| start + travel)
        };
        let stop = |start: f64, radius: f64| {
            sweep(back(sample.yaw, sample.pitch), start, radius).unwrap_or(sample.length).min(sample.length)
        };
        let ease = |to: f64, rate: f64| last.map_or(to, |last| to + (last - to) * (-rate * dt).exp());
        match self {
            Self::SpringArm => stop(0.0, 0.12),
            Self::DampedSweep => {
                let wall = stop(0.0, 0.2);
                ease(wall, 9.2).min(wall)
            }
            Self::Deoccluder => {
                let wall = stop(0.7, 0.4);
                ease(wall, if last > Some(wall) { 23.0 } else { 11.5 })
            }
            Self::Feelers => {
                let hard = stop(0.0, 0.14);
                let feel = |(yaw, pitch): (f64, f64)| sweep(back(sample.yaw + yaw, sample.pitch + pitch), 0.0, 0.0);
                let all =
                    FEELERS.into_iter().filter_map(feel).map(|reach| (reach - 0.02).max(0.0)).fold(hard, f64::min);
                match last.unwrap_or(all) {
                    last if last < all => last + (all - last) * (dt / 0.15).min(1.0),
                    last if last > hard => hard,
                    last => last + (all - last) * (dt / 0.1).min(1.0),
                }
            }
        }
    }
}

pub(crate) fn rotation(yaw: f64, pitch: f64) -> DQuat {
    DQuat::from_rotation_y(yaw.to_radians()) * DQuat::from_rotation_x(pitch.to_radians())
}

/// The turn from one yaw to another, the short way round.
pub(crate) fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

pub(crate) fn back(yaw: f64, pitch: f64) -> DVec3 {
    rotation(yaw, pitch) * DVec3::Z
}
