//! The fox's animations. Each is a function from the phase of its loop to a stance, and the legs are solved to the feet.

use std::f32::consts::{PI, TAU};

use boomcam_scene::{Animation, Cycle, JointPose, Motion};
use glam::{Quat, Vec2, vec2, vec3};

use super::skeleton::{ANKLE_HEIGHT, CHEST, HEAD, HIP_HEIGHT, HIPS, LEG_BONE, SIDES, SPINE, TAIL, rest_pose};

const FRAMES: u32 = 32;

/// Angles are in degrees, and pairs are left, then right.
#[derive(Clone, Copy, Default)]
struct Stance {
    /// How far behind the feet's zero, and how high.
    hips: Vec2,
    lean: f32,
    twist: f32,
    glance: f32,
    feet: [Foot; 2],
    /// Forward from hanging, then the elbow's bend, then out from the side.
    arms: [[f32; 3]; 2],
    tail_lift: f32,
    /// The wag's size, and its phase in radians.
    wag: (f32, f32),
    ears_back: f32,
}

#[derive(Clone, Copy, Default)]
struct Foot {
    behind: f32,
    lift: f32,
    toe_down: f32,
}

const fn foot(behind: f32, lift: f32, toe_down: f32) -> Foot {
    Foot { behind, lift, toe_down }
}

struct Gait {
    stride: f32,
    /// The share of a loop for which a foot is down.
    contact: f32,
    hips: Vec2,
    /// A run sinks over the planted foot, and a walk, which has this negative, vaults over it.
    bounce: f32,
    foot_lift: f32,
    lean: f32,
    arm_swing: f32,
    elbow: f32,
}

const WALK: Gait = Gait {
    stride: 2.2,
    contact: 0.33,
    hips: vec2(0.03, 0.835),
    bounce: -0.022,
    foot_lift: 0.22,
    lean: 8.0,
    arm_swing: 34.0,
    elbow: 62.0,
};
const RUN: Gait = Gait {
    stride: 3.2,
    contact: 0.26,
    hips: vec2(0.07, 0.85),
    bounce: 0.022,
    foot_lift: 0.33,
    lean: 20.0,
    arm_swing: 55.0,
    elbow: 88.0,
};
const SNEAK: Gait = Gait {
    stride: 1.0,
    contact: 0.5,
    hips: vec2(0.27, 0.32),
    bounce: 0.008,
    foot_lift: 0.06,
    lean: 62.0,
    arm_swing: 14.0,
    elbow: 75.0,
};

pub(super) fn animation(motion: Motion) -> Animation {
    let stride = |gait: &Gait| Cycle::Stride(gait.stride.into());
    let (cycle, stance): (Cycle, fn(f32) -> Stance) = match motion {
        Motion::Idle => (Cycle::Seconds(4.0), idle),
        Motion::Walk => (stride(&WALK), |phase| striding(&WALK, phase)),
        Motion::Run => (stride(&RUN), |phase| striding(&RUN, phase)),
        Motion::Crouch => (Cycle::Seconds(3.0), crouch),
        Motion::CrouchWalk => {
            (stride(&SNEAK), |phase| Stance { tail_lift: -45.0, ears_back: 50.0, ..striding(&SNEAK, phase) })
        }
        Motion::Jump => (Cycle::Seconds(1.0), jump),
        Motion::Fall => (Cycle::Seconds(0.9), fall),
    };
    Animation { cycle, frames: (0..FRAMES).map(|frame| pose(stance(frame as f32 / FRAMES as f32))).collect() }
}

fn idle(phase: f32) -> Stance {
    let breath = (2.0 * TAU * phase).sin();
    Stance {
        hips: vec2(0.0, HIP_HEIGHT - 0.01 + 0.004 * breath),
        lean: 1.0 - 0.8 * breath,
        glance: 7.0 * (TAU * phase).sin(),
        feet: [foot(-0.03, 0.0, 0.0), foot(0.04, 0.0, 0.0)],
        arms: [[-2.0, 14.0 + 2.0 * breath, 4.0]; 2],
        wag: (11.0, 2.0 * TAU * phase),
        ears_back: 16.0 * (TAU * phase).sin().min(0.0).powi(12),
        ..Stance::default()
    }
}

fn crouch(phase: f32) -> Stance {
    Stance {
        hips: SNEAK.hips.with_y(0.3 + 0.004 * (TAU * phase).sin()),
        lean: SNEAK.lean,
        feet: [foot(-0.02, 0.0, 0.0), foot(0.17, 0.0, 0.0)],
        arms: [[20.0, 70.0, 10.0]; 2],
        tail_lift: -45.0,
        wag: (8.0, TAU * phase),
        ears_back: 50.0,
        ..Stance::default()
    }
}

fn striding(gait: &Gait, phase: f32) -> Stance {
    let reach = gait.stride * gait.contact / 2.0;
    let step = |phase: f32| {
        if phase < gait.contact {
            // On the ground, it goes back exactly as fast as the body goes on.
            return foot(gait.hips.x / 2.0 + gait.stride * phase - reach, 0.0, 0.0);
        }
        let swung = (phase - gait.contact) / (1.0 - gait.contact);
        let arc = (PI * swung.powf(0.75)).sin();
        foot(
            gait.hips.x / 2.0 + reach * (PI * swung).cos(),
            gait.foot_lift * arc,
            150.0 * gait.foot_lift * arc * (1.0 - swung),
        )
    };
    let (swing, bounce) = ((TAU * (phase + 0.08)).cos(), -(2.0 * TAU * (phase - gait.contact / 2.0)).cos());
    Stance {
        hips: gait.hips + Vec2::Y * gait.bounce * bounce,
        lean: gait.lean,
        twist: 0.25 * gait.arm_swing * swing,
        glance: 0.0,
        feet: [step(phase), step((phase + 0.5).fract())],
        arms: [-swing, swing].map(|swing| [gait.arm_swing * swing - 8.0, gait.elbow + 12.0 * swing, 7.0]),
        tail_lift: 6.0 - gait.lean - 120.0 * gait.bounce * bounce,
        wag: (9.0, TAU * phase),
        ears_back: gait.lean + 150.0 * gait.bounce * bounce,
    }
}

fn jump(phase: f32) -> Stance {
    Stance {
        hips: vec2(0.02, HIP_HEIGHT),
        lean: 6.0,
        feet: [foot(-0.16, 0.33, 25.0), foot(0.22, 0.1, 45.0)],
        arms: [[-35.0, 45.0, 20.0], [60.0, 70.0, 16.0]],
        tail_lift: -32.0,
        wag: (4.0, TAU * phase),
        ears_back: 32.0,
        ..Stance::default()
    }
}

fn fall(phase: f32) -> Stance {
    let flail = (TAU * phase).sin();
    Stance {
        hips: vec2(0.0, HIP_HEIGHT),
        lean: 4.0,
        feet: [foot(-0.08 + 0.06 * flail, 0.14, 25.0), foot(0.08 - 0.06 * flail, 0.07, 30.0)],
        arms: [[10.0 + 10.0 * flail, 35.0, 55.0], [10.0 - 10.0 * flail, 35.0, 55.0]],
        tail_lift: 35.0,
        wag: (8.0, TAU * phase),
        ears_back: -10.0,
        ..Stance::default()
    }
}

fn pose(stance: Stance) -> Vec<JointPose> {
    // A positive pitch swings what hangs down forward, and what stands up back.
    let pitch = |degrees: f32| Quat::from_rotation_x(degrees.to_radians());
    let yaw = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
    let mut joints = rest_pose();
    joints[HIPS].translation = vec3(0.0, stance.hips.y, stance.hips.x);
    let mut turn = |joint: usize, rotation: Quat| joints[joint].rotation = rotation;

    let hip_pitch = -0.7 * stance.lean;
    turn(HIPS, pitch(hip_pitch));
    turn(SPINE, pitch(-0.3 * stance.lean) * yaw(stance.twist / 2.0));
    turn(CHEST, yaw(stance.twist / 2.0));
    turn(HEAD, yaw(stance.glance - stance.twist) * pitch(0.85 * stance.lean));
    for (link, joint) in TAIL.into_iter().enumerate() {
        let lift = stance.tail_lift * if link == 0 { 0.7 } else { 0.1 };
        turn(joint, pitch(-lift) * yaw(stance.wag.0 * (stance.wag.1 - 0.8 * link as f32).sin()));
    }
    for ((side, foot), [swing, elbow, spread]) in SIDES.into_iter().zip(stance.feet).zip(stance.arms) {
        turn(side.ear, pitch(stance.ears_back));
        turn(side.shoulder, pitch(swing + stance.lean) * Quat::from_rotation_z(side.sign * spread.to_radians()));
        turn(side.elbow, pitch(elbow));

        let to_hip = stance.hips - vec2(foot.behind, ANKLE_HEIGHT + foot.lift);
        let (aim, bend) =
            (to_hip.x.atan2(to_hip.y).to_degrees(), (to_hip.length() / (2.0 * LEG_BONE)).min(1.0).acos().to_degrees());
        turn(side.hip, pitch(aim + bend - hip_pitch));
        turn(side.knee, pitch(-2.0 * bend));
        turn(side.ankle, pitch(bend - aim - foot.toe_down));
    }
    joints
}
