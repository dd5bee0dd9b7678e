//! Where a camera that is locked on would rest.
//!
//! The yaw looks a little to one side of the target, so that the body does not hide it. The pitch is the setting's. If
//! both subjects do not fit then, the camera pulls back. It pitches only once it may go no farther.

use glam::{DVec2, DVec3, FloatExt};

use super::Target;
use super::fit::{Fit, Subject, in_view};
use crate::aim::{STEEPEST_DEGREES, angles_of, angles_through};
use crate::ease::{least_between, ramp, wrap_degrees};
use crate::input::Input;
use crate::settings::LockOn;
use crate::tuning::Tuning;

/// The balls round the feet and the head, as shares of the eye's height.
const FEET_RADIUS: f64 = 0.12;
const HEAD_RADIUS: f64 = 0.2;
/// The camera never stands farther than this off the line from the target through the body, in degrees.
const WIDEST_SIDE_ANGLE: f64 = 35.0;
/// A target has no bearing within the first of these many metres from the body, and its whole one from the second.
const OVERHEAD: f64 = 0.1;
const BESIDE: f64 = 1.0;
/// While the yaw is on its way, the camera makes room for the target being up to this many metres off its place.
const MOST_SLIP: f64 = 3.0;
/// The share of a target's height above or below the body that the pitch follows, so that it looks down a cliff.
const ELEVATION_SHARE: f64 = 0.5;
/// While the body stands, the camera stays this many metres above its feet, or the ground would cut the boom short.
const LEAST_HEIGHT: f64 = 0.8;
/// In metres of distance a degree. It is tiny, and only picks the least change among the pitches that fit.
const PITCH_COST: f64 = 1e-3;

pub(super) struct Goal {
    /// From the present aim, as a yaw and a pitch.
    pub turn: DVec2,
    /// How far left of the target the aim rests, in degrees.
    pub side_angle: f64,
    /// What to add to the tuning's shoulder, rise and distance.
    pub framing: DVec3,
}

impl Goal {
    pub fn new(target: &Target, pivot: DVec3, aim: DVec2, input: &Input, tuning: &Tuning, settings: &LockOn) -> Self {
        let to_target = DVec3::from(target.centre) - pivot;
        let range = to_target.with_y(0.0).length();
        let height = input.standing_eye_height.abs();
        let subjects = [
            Subject { centre: DVec3::from(input.feet) - pivot, radius: FEET_RADIUS * height },
            Subject { centre: DVec3::from(input.eye) - pivot, radius: HEAD_RADIUS * height },
            Subject { centre: to_target, radius: target.radius },
        ];
        let tangents = DVec2::new(input.aspect, 1.0) * (tuning.fov / 2.0).to_radians().tan() * settings.fill;
        let farthest = settings.max_distance.min(tuning.longest_distance).max(tuning.distance);

        let side_angle = side_angle(range, tuning, settings);
        let yaw_turn = wrap_degrees(angles_of(to_target).x + side_angle - aim.x) * ramp(range, OVERHEAD, BESIDE);
        let yaw = aim.x + yaw_turn;
        // From above the ground, a steeper view than this would leave the body below the picture.
        let steepest = if input.grounded { tangents.y.atan().to_degrees() } else { STEEPEST_DEGREES };
        let pitch = choose_pitch(&subjects, yaw, tangents, farthest, tuning, settings).min(steepest);

        let slip = if range > MOST_SLIP { (MOST_SLIP / range).asin().to_degrees() } else { 180.0 };
        let framed_aim = DVec2::new(yaw - yaw_turn.clamp(-slip, slip), pitch);
        let both = Fit::new(&subjects, framed_aim, tangents);
        let distance = both.least_distance().min(farthest).max(tuning.distance);
        let own_offset = DVec2::new(tuning.shoulder, tuning.rise);
        let seen = in_view(to_target, DVec2::new(yaw, pitch));
        // The middle of the screen is then half way between the two. A shoulder view keeps its own place.
        let half_way = seen.truncate() * distance / (2.0 * (distance + seen.z).max(distance).max(1.0));
        let wanted = own_offset + if tuning.has_crosshair { DVec2::ZERO } else { half_way };
        // If both cannot be shown, it is the body that stays.
        let body = Fit::new(&subjects[..2], framed_aim, tangents);
        let mut offset = body.nearest_offset(both.nearest_offset(wanted, distance), distance);
        if input.grounded && pitch > 0.0 {
            let (sin, cos) = pitch.to_radians().sin_cos();
            offset.y = offset.y.max((subjects[0].centre.y + LEAST_HEIGHT + distance * sin) / cos);
        }
        let framing = (offset - own_offset).extend(distance - tuning.distance);

        // Down the sights, the crosshair goes on the target.
        let on_target = angles_through(to_target, own_offset).unwrap_or(aim);
        let to_crosshair = DVec2::new(wrap_degrees(on_target.x - aim.x), on_target.y - aim.y);
        Self {
            turn: DVec2::new(yaw_turn, pitch - aim.y).lerp(to_crosshair, tuning.sights),
            side_angle: side_angle.lerp(0.0, tuning.sights),
            framing: framing * (1.0 - tuning.sights),
        }
    }
}

/// In the triangle of the camera, the body and the target, the angle at the camera is to be `separation`.
fn side_angle(range: f64, tuning: &Tuning, settings: &LockOn) -> f64 {
    let separation = settings.separation.to_radians();
    let at_target = (tuning.distance * separation.sin() / range.max(OVERHEAD)).min(1.0).asin();
    let off_line = (separation + at_target).min(WIDEST_SIDE_ANGLE.to_radians());
    // A shoulder's offset gives some of that already, but the aim never goes past the target.
    let by_shoulder = tuning.shoulder.abs().atan2(tuning.distance);
    let past_target = tuning.shoulder.abs().atan2(range);
    let side = if tuning.shoulder == 0.0 { tuning.side } else { tuning.shoulder.signum() };
    side * (off_line - by_shoulder).max(-past_target).to_degrees()
}

fn choose_pitch(
    subjects: &[Subject; 3],
    yaw: f64,
    tangents: DVec2,
    farthest: f64,
    tuning: &Tuning,
    settings: &LockOn,
) -> f64 {
    let [feet, head, target] = subjects;
    let range = target.centre.with_y(0.0).length();
    let above = (target.centre.y - target.radius - head.centre.y).max(0.0);
    let below = (target.centre.y + target.radius - feet.centre.y).min(0.0);
    let elevation = (above + below).atan2(range + tuning.distance).to_degrees();
    let preferred = settings.pitch + ELEVATION_SHARE * elevation;

    let needed = |pitch: f64| Fit::new(subjects, DVec2::new(yaw, pitch), tangents).least_distance();
    if needed(preferred) <= farthest {
        return preferred;
    }
    let toward_target = target.centre.y.atan2(range.max(tuning.distance)).to_degrees();
    let cost = |pitch: f64| needed(pitch).max(farthest) + PITCH_COST * (pitch - preferred).abs();
    least_between(preferred.min(toward_target), preferred.max(toward_target), cost)
}
