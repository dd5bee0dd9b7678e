//! Blends the avatar's animations to suit how a pawn moves.

use boomcam_physics::PlayerSettings;
use boomcam_scene::{Avatar, BodyDraw, Cycle, Layer, Motion};
use glam::{DAffine3, DQuat, DVec3, Vec3, Vec3Swizzles};

use crate::Pawn;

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
    }

    /// `set_back` runs from 0 in third person to 1 in first. The body is whole until its opacities are changed.
    pub fn draw(&self, pawn: &Pawn, avatar: &Avatar, player: &PlayerSettings, set_back: f64) -> BodyDraw {
        let weights = self.weights.unwrap_or_else(|| wanted_weights(pawn, player));
        let layer = |motion: Motion| {
            let phase = match avatar.animation(motion).cycle {
                Cycle::Seconds(seconds) => self.seconds / seconds,
                Cycle::Stride(_) => self.strides,
            };
            Layer { motion, phase, weight: weights[motion as usize] as f32 }
        };
        let joints = avatar.pose(&Motion::ALL.map(layer));
        let head = avatar.head_joint;
        let neck = (joints[head] * avatar.joints[head].joint_from_bind.inverse()).transform_point3(Vec3::ZERO);
        let shift = DVec3::Z * set_back * (SET_BACK * avatar.eye_height - f64::from(neck.z));
        let placed = DAffine3::from_scale_rotation_translation(
            DVec3::splat(player.eye_height / avatar.eye_height),
            rotation(pawn),
            pawn.feet,
        );
        BodyDraw {
            world_from_model: placed * DAffine3::from_translation(shift),
            joints,
            opacity: 1.0,
            head_opacity: 1.0,
        }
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
