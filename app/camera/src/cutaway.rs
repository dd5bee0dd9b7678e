//! The cutaway: a soft hole through whatever hides the body.
//!
//! The body is taken as a capsule from the feet to the eye. A point of a surface is cut if all of these hold:
//!
//! 1. The ray from the camera through the point passes within the hole's radius of the capsule's axis. The cut fades
//!    out over the outer part of that radius.
//! 2. The point is nearer the camera than the axis is, by a margin, so that nothing behind the body is cut.
//! 3. The plane of its face separates the camera from the body. This spares a corridor's walls and a low ceiling.
//! 4. It is above the floor line. That line is just over the feet, and climbs with any stairs or slope that rise
//!    without a break from under them, so that the ground underfoot stays.
//!
//! [`Cutaway::progress`] states the cut, and `cutaway.wgsl` is the same for a shader.

use glam::{DQuat, DVec3, Vec3Swizzles};

use crate::ease::ramp;
use crate::input::Input;
use crate::settings;
use crate::space::upright;
use crate::world::{Queries, World};

/// The ground is felt out in steps of this many metres, for as long as each rises no more than a stair does.
const GROUND_STEP: f64 = 0.3;
const GROUND_RISE: f64 = 0.45;
/// How many steps toward the lens, and to each side.
const STEPS_BEHIND: u32 = 10;
const STEPS_BESIDE: u32 = 3;

/// The footprint on screen of a capsule round the body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Cutaway {
    /// How open the hole is, from 0 to 1.
    pub strength: f64,
    /// The foot of the capsule's axis.
    pub lower: [f64; 3],
    /// The top of the capsule's axis.
    pub upper: [f64; 3],
    /// The hole's radius at the capsule, soft edge included.
    pub radius: f64,
    /// The share of the radius that the soft edge takes.
    pub softness: f64,
    /// Only what is this much nearer the lens than the axis is cut.
    pub depth_margin: f64,
    /// The unit vector along which heights are measured. X and Z below are those that the shortest turn from Y to it gives.
    pub up: [f64; 3],
    /// Nothing at or under this height is cut.
    pub floor: f64,
    /// On stairs and slopes that line climbs with the ground, toward the lens and to either side. Each of the three is
    /// the climb in a metre along X, the same along Z, and the most that it climbs.
    pub floor_ramps: [[f64; 3]; 3],
}

impl Cutaway {
    /// WGSL that declares the struct `Cutaway` and `fn cutaway_progress(cut, position, normal) -> f32`, the same cut as
    /// [`progress`](Self::progress) for a position relative to the lens. Discard where it exceeds a dither's value.
    pub const WGSL: &str = include_str!("cutaway.wgsl");

    /// The contents of a uniform buffer that holds that struct.
    pub fn uniform(&self, lens: [f64; 3]) -> [[f32; 4]; 6] {
        let from_lens = |at: [f64; 3], last: f64| (DVec3::from(at) - DVec3::from(lens)).extend(last).to_array();
        // The ramps' spare floats hold the vector part of the turn from Y to up, so zeros there mean that Y is up.
        let turn = upright(self.up.into()).xyz();
        let [behind, left, right] = [0, 1, 2].map(|row| DVec3::from(self.floor_ramps[row]).extend(turn[row]).into());
        let rest = [self.floor_from(lens), self.softness, self.depth_margin, 0.0];
        [from_lens(self.lower, self.radius), from_lens(self.upper, self.strength), behind, left, right, rest]
            .map(|row| row.map(|number| number as f32))
    }

    /// How much of a surface to dissolve at `point`, from 0 to 1. `normal` is its face's, and may point either way.
    pub fn progress(&self, lens: [f64; 3], point: [f64; 3], normal: [f64; 3]) -> f64 {
        let [point, lower, upper] = [point, self.lower, self.upper].map(|at| DVec3::from(at) - DVec3::from(lens));
        let ray = point.normalize_or_zero();
        let axis = upper - lower;
        let normal = DVec3::from(normal);
        // Seen along the ray, the nearest point of the axis.
        let lower_across = lower.reject_from_normalized(ray);
        let axis_across = axis.reject_from_normalized(ray);
        let along = (-lower_across.dot(axis_across) / axis_across.length_squared().max(1e-12)).clamp(0.0, 1.0);
        let nearest = lower + axis * along;

        let from_feet = upright(self.up.into()).inverse() * (point - lower);
        let climb = |[x, z, most]: [f64; 3]| from_feet.xz().dot([x, z].into()).min(most);
        let floor = self.floor_from(lens) + self.floor_ramps.map(climb).into_iter().fold(0.0, f64::max);
        let is_nearer = nearest.dot(ray) - point.length() >= self.depth_margin;
        // A wall beside the body, or a ceiling over it, has the lens and the body on the same side.
        let is_between = normal.dot(point) * normal.dot(nearest - point) > 0.0;
        if point.dot(self.up.into()) <= floor || !is_nearer || !is_between {
            return 0.0;
        }
        let outside =
            ramp((lower_across + axis_across * along).length(), self.radius * (1.0 - self.softness), self.radius);
        self.strength * (1.0 - glam::FloatExt::smoothstep(outside, 0.0, 1.0))
    }

    fn floor_from(&self, lens: [f64; 3]) -> f64 {
        self.floor - DVec3::from(lens).dot(self.up.into())
    }

    /// This cutaway, made in coordinates with Y up, once those are turned by `yaw`, tilted to `up` and put at `origin`.
    pub(crate) fn placed(self, origin: DVec3, up: DVec3, yaw: f64) -> Self {
        let turn = DQuat::from_rotation_y(yaw.to_radians());
        let point = |at: [f64; 3]| (origin + upright(up) * turn * DVec3::from(at)).to_array();
        let ramp = |[x, z, most]: [f64; 3]| (turn * DVec3::new(x, 0.0, z)).xz().extend(most).to_array();
        Self {
            lower: point(self.lower),
            upper: point(self.upper),
            up: up.to_array(),
            floor: self.floor + origin.dot(up),
            floor_ramps: self.floor_ramps.map(ramp),
            ..self
        }
    }

    pub(crate) fn new(
        strength: f64,
        input: &Input,
        lens: DVec3,
        fov: f64,
        world: &impl World,
        settings: &settings::Cutaway,
    ) -> Self {
        let feet = DVec3::from(input.feet);
        let eye = DVec3::from(input.eye);
        let screen_height = 2.0 * lens.distance(eye) * (fov / 2.0).to_radians().tan();
        let seen_from_below = !input.grounded && lens.y < feet.y;
        let behind = (lens - feet).with_y(0.0).normalize_or(DVec3::Z);
        let ways =
            [(behind, STEPS_BEHIND), (behind.cross(DVec3::Y), STEPS_BESIDE), (DVec3::Y.cross(behind), STEPS_BESIDE)];
        let feels_ground = strength > 0.0 && input.grounded;
        Self {
            strength,
            lower: input.feet,
            upper: input.eye,
            radius: (settings.body_radius * settings.size * input.standing_eye_height)
                .max(settings.min_radius * screen_height),
            softness: settings.softness,
            depth_margin: settings.depth_margin,
            up: DVec3::Y.to_array(),
            floor: if seen_from_below { lens.y } else { feet.y + settings.floor_height },
            floor_ramps: ways
                .map(|(way, steps)| if feels_ground { rising_ground(feet, way, steps, world) } else { [0.0; 3] }),
        }
    }
}

/// The floor ramp that covers the unbroken ground along `way`.
fn rising_ground(feet: DVec3, way: DVec3, steps: u32, world: &impl World) -> [f64; 3] {
    let mut slope: f64 = 0.0;
    let mut rise: f64 = 0.0;
    let mut above = feet + DVec3::Y * GROUND_RISE;
    for step in 1..=steps {
        let next = above + way * GROUND_STEP;
        let Some(drop) = world.cast(next, DVec3::NEG_Y, 2.0 * GROUND_RISE, 0.0).filter(|_| world.sees(above, next))
        else {
            break;
        };
        let height = next.y - drop - feet.y;
        // The ground may have reached this height anywhere since the last step.
        slope = slope.max(height / (GROUND_STEP * (f64::from(step) - 0.5)));
        rise = rise.max(height);
        above = next.with_y(feet.y + height + GROUND_RISE);
    }
    [way.x * slope, way.z * slope, rise]
}
