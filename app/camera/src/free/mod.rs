//! The free camera. It flies in fixed steps, so its path is the same at any frame rate, and is drawn between them.

mod ground;

use glam::DVec3;

use crate::aim::{Aim, STEEPEST_DEGREES, forward};
use crate::arm::Sight;
use crate::ease::CLOCK_ROUNDING;
use crate::input::Input;
use crate::lag::Lag;
use crate::pose::{Placement, Pose};
use crate::settings::{self, Settings};
use crate::view::{Clearance, Cues};
use crate::world::World;

const STEP_SECONDS: f64 = 1.0 / 60.0;
const MOST_STEPS_A_FRAME: u32 = 5;
/// What one notch of the wheel multiplies the speed by, and the most notches either way.
const NOTCH_FACTOR: f64 = 1.25;
const MOST_NOTCHES: f64 = 20.0;
/// In metres a second. Speed grows with height and height with speed, so without this a climb would overflow.
const TOP_SPEED: f64 = 20_000.0;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Motion {
    /// The ends of the latest step, which runs up to a step ahead of the frame.
    from: DVec3,
    to: DVec3,
    seconds_ahead: f64,
    /// The smoothed stick, in world axes.
    thrust: DVec3,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FreeCamera {
    motion: Option<Motion>,
    notches: f64,
}

impl FreeCamera {
    pub fn is_placed(&self) -> bool {
        self.motion.is_some()
    }

    /// At rest there, or with `None` wherever the view turns out to be.
    pub fn place(&mut self, lens: Option<DVec3>) {
        self.motion = lens.map(|lens| Motion { from: lens, to: lens, seconds_ahead: 0.0, thrust: DVec3::ZERO });
    }

    pub fn speed_factor(&self) -> f64 {
        NOTCH_FACTOR.powf(self.notches)
    }

    pub fn update(
        &mut self,
        aim: &mut Aim,
        input: &Input,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) -> Placement {
        let free = &settings.free;
        self.notches = (self.notches + input.notches(&settings.zoom)).clamp(-MOST_NOTCHES, MOST_NOTCHES);

        let speed = free.speed * self.speed_factor();
        let pivot = DVec3::from(input.eye);
        let lens = self.motion.as_mut().map_or(pivot, |motion| motion.fly(aim, input, speed, world, free, dt));
        aim.steer(input, free.look_smoothing, dt);
        aim.clamp_pitch(-STEEPEST_DEGREES, STEEPEST_DEGREES);
        Placement {
            pose: Pose { lens, yaw: aim.yaw, pitch: aim.pitch, distance: 0.0, fov: settings.fixed_or(settings.fov) },
            pivot,
            clearance: Clearance::Disabled,
            walls_count: false,
            sight: Sight::default(),
            is_on_aim_line: false,
            opacity_looking_up: 1.0,
            has_crosshair: false,
            target: 0.0,
            settled: 0.0,
            pitch_limit: STEEPEST_DEGREES,
            cues: Cues::default(),
        }
    }
}

impl Motion {
    fn fly(
        &mut self,
        aim: &Aim,
        input: &Input,
        speed: f64,
        world: &impl World,
        free: &settings::Free,
        dt: f64,
    ) -> DVec3 {
        self.seconds_ahead -= dt;
        for _ in 0..MOST_STEPS_A_FRAME {
            if self.seconds_ahead > -CLOCK_ROUNDING {
                break;
            }
            // The aim turns through the frame, so each step takes it at its own middle.
            let mut aim = aim.clone();
            aim.steer(input, free.look_smoothing, dt + self.seconds_ahead + STEP_SECONDS / 2.0);
            self.step(thrust(aim.yaw, aim.pitch, input, free), speed, world, free);
            self.seconds_ahead += STEP_SECONDS;
        }
        // Time that a long frame cannot catch up is dropped.
        if self.seconds_ahead < CLOCK_ROUNDING {
            self.seconds_ahead = 0.0;
        }
        self.to + (self.from - self.to) * (self.seconds_ahead / STEP_SECONDS)
    }

    fn step(&mut self, thrust: DVec3, speed: f64, world: &impl World, free: &settings::Free) {
        let smoothing = Lag::half_life(free.move_smoothing * std::f64::consts::LN_2);
        self.thrust = thrust + smoothing.trail(self.thrust - thrust, DVec3::ZERO, STEP_SECONDS);
        let height = ground::height(self.to, world);
        let travel = self.thrust * (speed * (1.0 + free.speed_growth * height)).min(TOP_SPEED) * STEP_SECONDS;
        self.from = self.to;
        self.to = if free.through_ground {
            self.from + travel
        } else {
            ground::fly(self.from, travel, height, free.clearance, world)
        };
    }
}

fn thrust(yaw: f64, pitch: f64, input: &Input, free: &settings::Free) -> DVec3 {
    let [right, up, ahead] = input.fly;
    let pitch = if free.along_view { pitch.clamp(-STEEPEST_DEGREES, STEEPEST_DEGREES) } else { 0.0 };
    (forward(yaw - 90.0, 0.0) * right + DVec3::Y * up + forward(yaw, pitch) * ahead).clamp_length_max(1.0)
}
