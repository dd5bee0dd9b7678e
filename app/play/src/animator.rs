//! Blends the avatar's animations to suit how a pawn moves.

use boomcam_camera::declare::settings;
use boomcam_physics::{PlayerSettings, StaticWorld};
use boomcam_scene::{Avatar, BodyDraw, Cycle, Layer, Motion};
use glam::{DAffine3, DQuat, DVec3, Vec3Swizzles};

use crate::footing::{self, Footing, Stance};
use crate::{Pawn, Settings};

settings! {
    BodySettings {
        /// Bends the legs so that the feet meet stairs and slopes.
        place_feet: bool = true;
        /// The most that the body leans into a turn. Raising it makes the body lean further.
        lean: f64 = 12.0, 0.0..=30.0 "°";
    }
}

/// The sideways acceleration at which the body has three quarters of its full lean, in metres a second squared.
const LEANING_ACCELERATION: f64 = 9.0;
const LEAN_RATE: f64 = 7.0;

const BLEND_RATE: f64 = 14.0;
/// Speeds in eye heights a second, so that a giant and a mouse change gait alike.
const FULL_WALK: f64 = 1.25;
const RUN_FROM: f64 = 2.5;
const FULL_RUN: f64 = 4.4;
/// In first person the neck stands this many eye heights behind the lens, so that a look down shows the chest and feet.
const SET_BACK: f64 = 0.13;

type Weights = [f64; Motion::ALL.len()];

#[derive(Clone, Debug, Default)]
pub(crate) struct Animator {
    /// `None` on a fresh start, which takes up its motion at once.
    weights: Option<Weights>,
    seconds: f64,
    /// Shared by every gait, so that the feet keep step through a blend.
    strides: f64,
    /// The level velocity of the last frame.
    velocity: DVec3,
    /// The part of the acceleration that turns the body's path, smoothed.
    turning: DVec3,
    footing: Footing,
}

impl Animator {
    pub fn update(&mut self, pawn: &Pawn, avatar: &Avatar, player: &PlayerSettings, dt: f64) {
        let (wanted, kept) = (wanted_weights(pawn, player), (-BLEND_RATE * dt).exp());
        let weights: Weights =
            self.weights.map_or(wanted, |old| std::array::from_fn(|i| wanted[i] + (old[i] - wanted[i]) * kept));
        self.weights = Some(weights);
        self.seconds += dt;

        let stride_of = |motion: Motion| match avatar.animation(motion).cycle {
            Cycle::Stride(length) => length * weights[motion as usize],
            Cycle::Seconds(_) => 0.0,
        };
        // Half blended with standing, a gait takes steps half as long.
        let stride = Motion::ALL.map(stride_of).iter().sum::<f64>().max(avatar.eye_height / 3.0) * player.eye_height
            / avatar.eye_height;
        let level = pawn.velocity.with_y(0.0);
        let backing = level.normalize_or_zero().dot(rotation(pawn) * DVec3::Z) > 0.3;
        self.strides += if backing { -dt } else { dt } * level.length() / stride;

        if dt > 0.0 {
            let heading = (level + self.velocity).normalize_or_zero();
            let is_running = pawn.grounded && level.dot(self.velocity) > 0.0;
            let turning =
                if is_running { (level - self.velocity).reject_from_normalized(heading) / dt } else { DVec3::ZERO };
            self.turning = turning.lerp(self.turning, (-LEAN_RATE * dt).exp());
            self.velocity = level;
        }
    }

    /// `set_back` runs from 0 in third person to 1 in first. The body is whole until its opacities are changed.
    /// `ground` is what the pawn stands on, unless that is moving.
    pub fn draw(
        &self,
        pawn: &Pawn,
        avatar: &Avatar,
        settings: &Settings,
        set_back: f64,
        ground: Option<&StaticWorld>,
    ) -> BodyDraw {
        let player = &settings.player;
        let weights = self.weights.unwrap_or_else(|| wanted_weights(pawn, player));
        let layer = |motion: Motion| {
            let phase = match avatar.animation(motion).cycle {
                Cycle::Seconds(seconds) => self.seconds / seconds,
                Cycle::Stride(_) => self.strides,
            };
            Layer { motion, phase, weight: weights[motion as usize] as f32 }
        };
        let joints = avatar.pose(&Motion::ALL.map(layer));
        let neck = footing::position(&joints, avatar, avatar.head_joint);
        let shift = DVec3::Z * set_back * (SET_BACK * avatar.eye_height - f64::from(neck.z));
        let placed = DAffine3::from_scale_rotation_translation(
            DVec3::splat(player.eye_height / avatar.eye_height),
            rotation(pawn),
            pawn.feet,
        );
        let mut body = BodyDraw {
            world_from_model: placed * DAffine3::from_translation(shift),
            eye_height: player.eye_height,
            joints,
            opacity: 1.0,
            head_opacity: 1.0,
        };
        // In first person the neck must stay where the lens expects it.
        let freedom = 1.0 - set_back;
        let weight = |motion: Motion| weights[motion as usize];
        let stance = Stance {
            seconds: self.seconds,
            planted: if pawn.grounded { freedom * (1.0 - weight(Motion::Jump) - weight(Motion::Fall)) } else { 0.0 },
            moving: weight(Motion::Walk) + weight(Motion::Run) + weight(Motion::CrouchWalk),
            lean: self.lean(pawn, freedom * settings.body.lean).as_quat(),
        };
        footing::settle(&mut body, avatar, &stance, ground.filter(|_| settings.body.place_feet), &self.footing);
        body
    }

    /// Toward the inside of the turn, in the model's axes.
    fn lean(&self, pawn: &Pawn, most_degrees: f64) -> DQuat {
        let (inward, acceleration) = (rotation(pawn).inverse() * self.turning).normalize_and_length();
        let angle = most_degrees.to_radians() * (acceleration / LEANING_ACCELERATION).tanh();
        if angle < 1e-4 { DQuat::IDENTITY } else { DQuat::from_axis_angle(DVec3::Y.cross(inward), angle) }
    }
}

fn rotation(pawn: &Pawn) -> DQuat {
    DQuat::from_rotation_y(pawn.facing.to_radians())
}

fn wanted_weights(pawn: &Pawn, player: &PlayerSettings) -> Weights {
    let share = |value: f64, from: f64, to: f64| ((value - from) / (to - from)).clamp(0.0, 1.0);
    let speed = pawn.velocity.xz().length() / player.eye_height;
    // The crouch is made for an eye at half its height.
    let crouched = share(pawn.eye_height / player.eye_height, 1.0, 0.5);
    let (moving, running) = (share(speed, 0.0, FULL_WALK), share(speed, RUN_FROM, FULL_RUN));
    let (on_ground, rising) = (f64::from(pawn.grounded), share(pawn.velocity.y, -3.0, 1.0));
    let (upright, in_air) = ((1.0 - crouched) * on_ground, (1.0 - crouched) * (1.0 - on_ground));
    Motion::ALL.map(|motion| match motion {
        Motion::Idle => upright * (1.0 - moving),
        Motion::Walk => upright * moving * (1.0 - running),
        Motion::Run => upright * moving * running,
        Motion::Crouch => crouched * (1.0 - moving * on_ground),
        Motion::CrouchWalk => crouched * moving * on_ground,
        Motion::Jump => in_air * rising,
        Motion::Fall => in_air * (1.0 - rising),
    })
}
