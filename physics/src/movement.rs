//! How a capsule gets from one place to the next: along walls, up slopes and steps, and down to the ground.

use glam::{DQuat, DVec3};

use crate::PlayerSettings;
use crate::capsule::{Capsule, Hit};
use crate::debris::BoxId;
use crate::obstacles::Obstacles;

/// From the eye to the top of the head, in metres.
pub(crate) const HEAD_ROOM: f64 = 0.2;
const MOST_SLIDES: u32 = 6;
/// The heights at which a step is tried.
const LIFTS: u32 = 12;
const MOST_PUSHES: u32 = 12;
/// A step of exactly the allowed height is climbed, whatever its file's rounding.
const STEP_TOLERANCE: f64 = 0.002;
/// A ledge must hold a ball of this radius to be stood on. A skirting board does not.
const FOOTHOLD: f64 = 0.08;
/// A contact whose normal points down by this much is with an overhang.
const OVERHANG: f64 = 0.05;

/// What the feet rest on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    /// Of the point touched, which on a step's edge is above the feet.
    height: f64,
    /// The walkable face's normal, or straight up on an edge of a steep one.
    normal: DVec3,
}

impl Ground {
    pub fn level_at(feet: DVec3) -> Self {
        Self { height: feet.y, normal: DVec3::Y }
    }

    /// The same ground, lifted and turned with what it is part of.
    pub fn moved(self, rise: f64, turn: DQuat) -> Self {
        Self { height: self.height + rise, normal: turn * self.normal }
    }

    /// The height gained by going `level` along this slope.
    pub fn rise(&self, level: DVec3) -> f64 {
        rise_along(self.normal, level)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub feet: DVec3,
    pub ground: Option<Ground>,
    /// The level velocity that walls have left.
    pub velocity: DVec3,
    /// A box that was in the way, and the way to push it.
    pub pushed: Option<(BoxId, DVec3)>,
    /// The level normal of the last wall met.
    wall: Option<DVec3>,
    /// Whether the body has met anything but an overhang that is too high to step on.
    has_met_possible_step: bool,
}

pub(crate) struct Mover<'a> {
    pub obstacles: Obstacles<'a>,
    pub settings: &'a PlayerSettings,
    pub eye_height: f64,
}

impl Mover<'_> {
    pub fn capsule(&self, feet: DVec3) -> Capsule {
        let radius = self.settings.radius;
        Capsule {
            base: feet + DVec3::Y * radius,
            length: (self.eye_height + HEAD_ROOM - 2.0 * radius).max(0.0),
            radius,
        }
    }

    pub fn headroom(&self, feet: DVec3, most: f64) -> f64 {
        self.obstacles.travel(self.capsule(feet), DVec3::Y, most)
    }

    /// A place near `feet` where the capsule overlaps nothing, if pushing it out finds one.
    pub fn push_out(&self, mut feet: DVec3) -> Option<DVec3> {
        for _ in 0..MOST_PUSHES {
            let Some(contact) = self.obstacles.deepest_overlap(self.capsule(feet)) else {
                return Some(feet);
            };
            // Straight up out of a floor, so that standing on a slope does not creep down it.
            let way =
                if self.settings.is_walkable(contact.normal) { DVec3::Y / contact.normal.y } else { contact.normal };
            feet -= way * contact.gap;
        }
        None
    }

    /// Walks for `dt`, taking a step up if that gets farther than going round.
    pub fn walk(&self, feet: DVec3, ground: Ground, velocity: DVec3, dt: f64) -> Move {
        let step = self.settings.step_height + STEP_TOLERANCE;
        let slope_allowance = velocity.length() * dt * self.settings.max_slope_degrees.to_radians().tan();
        let mut low = self.slide(feet, velocity, dt);
        if let Some((settled, below)) = self.settle(low.feet, step + slope_allowance)
            && below.height >= ground.height - step + ground.rise(velocity * dt).min(0.0).min(below.rise(velocity * dt))
        {
            (low.feet, low.ground) = (settled, Some(below));
        }
        // A step up would only press the head harder against a sloping roof.
        let Some(wall) = low.wall.filter(|_| low.has_met_possible_step) else { return low };
        // The full lift may put the head against a lintel that a smaller one passes under. A tall wall gets no retries.
        let over_step = Capsule::ball(low.feet.with_y(ground.height + step + FOOTHOLD), FOOTHOLD / 2.0);
        let is_low = self.obstacles.sweep(over_step, -wall, self.settings.radius).is_none();
        let full = self.headroom(feet, (ground.height + step - feet.y).max(0.0));
        let lifts = if is_low { LIFTS } else { 1 };
        let gets_past = |ahead: DVec3, behind: DVec3| (ahead - behind).dot(velocity) > 1e-6;
        let mut best = low;
        for less in 0..lifts {
            // No lift can do better than the whole stride.
            if !gets_past(feet + velocity * dt, best.feet) {
                break;
            }
            let lift = full * f64::from(LIFTS - less) / f64::from(LIFTS);
            let high = self.slide(feet + DVec3::Y * lift, velocity, dt);
            if gets_past(high.feet, best.feet)
                && let Some((settled, above)) = self.settle(high.feet, high.feet.y - feet.y + step)
                && above.height <= ground.height + step
            {
                best = Move { feet: settled, ground: Some(above), ..high };
            }
        }
        best
    }

    /// Moves level for `dt`: up walkable slopes at the same level speed, and along anything steeper.
    pub fn slide(&self, feet: DVec3, velocity: DVec3, dt: f64) -> Move {
        let mut result = Move { feet, ground: None, velocity, pushed: None, wall: None, has_met_possible_step: false };
        let (mut seconds_left, mut slope) = (dt, DVec3::Y);
        for _ in 0..MOST_SLIDES {
            let level = result.velocity * seconds_left;
            let (direction, length) = level.with_y(rise_along(slope, level).max(0.0)).normalize_and_length();
            if length < 1e-9 {
                return result;
            }
            let Some((hit, moving_box)) = self.obstacles.sweep(self.capsule(result.feet), direction, length) else {
                result.feet += direction * length;
                return result;
            };
            result.feet += direction * hit.distance;
            seconds_left *= 1.0 - hit.distance / length;
            if self.settings.is_walkable(hit.normal) && hit.point.y - result.feet.y <= self.highest_unaided(&hit) {
                slope = hit.normal;
                continue;
            }
            let wall = hit.normal.with_y(0.0).normalize_or(-direction.with_y(0.0).normalize_or_zero());
            result.wall = Some(wall);
            // To a short body, the lip of a step is an overhang too.
            let is_within_step = hit.point.y - result.feet.y <= self.settings.step_height + STEP_TOLERANCE;
            result.has_met_possible_step |= hit.normal.y > -OVERHANG || is_within_step;
            result.pushed = moving_box.map(|id| (id, -wall)).or(result.pushed);
            let into_wall = result.velocity.dot(wall);
            if into_wall >= -1e-9 {
                // The slope, not the walk, leads into this overhang.
                slope = DVec3::Y;
            }
            result.velocity -= wall * into_wall.min(0.0);
            if result.velocity.dot(velocity) <= 1e-12 {
                break;
            }
        }
        Move { velocity: DVec3::ZERO, ..result }
    }

    /// The rounded foot rides over a low edge as if it were a slope, but no higher than a step.
    fn highest_unaided(&self, hit: &Hit) -> f64 {
        let on_face = hit.triangle.scaled_normal().normalize().dot(hit.normal).abs() > 0.999;
        if on_face { f64::INFINITY } else { self.settings.step_height.max(0.02) }
    }

    /// Falls by `drop`, sliding off what cannot be stood on.
    pub fn fall(&self, from: DVec3, drop: f64) -> (DVec3, Option<Ground>) {
        let (mut feet, mut rest) = (from, DVec3::NEG_Y * drop);
        let mut last_normal: Option<DVec3> = None;
        for _ in 0..MOST_SLIDES {
            let (direction, length) = rest.normalize_and_length();
            if length < 1e-9 || rest.y >= 0.0 {
                break;
            }
            let Some((hit, _)) = self.obstacles.sweep(self.capsule(feet), direction, length) else {
                // A crease that is nearly level holds the body as a floor would.
                let held =
                    last_normal.is_some() && -direction.y < self.settings.max_slope_degrees.to_radians().sin() - 0.01;
                return if held { (feet, Some(Ground::level_at(feet))) } else { (feet + rest, None) };
            };
            feet += direction * hit.distance;
            if let Some(ground) = self.support(&hit) {
                return (feet, Some(ground));
            }
            rest = (direction * (length - hit.distance)).reject_from_normalized(hit.normal);
            if let Some(crease) =
                last_normal.filter(|last| rest.dot(*last) < 0.0).and_then(|last| last.cross(hit.normal).try_normalize())
            {
                rest = rest.project_onto_normalized(crease);
            }
            last_normal = Some(hit.normal);
        }
        // Wedged between steep faces, the player counts as standing, and so can jump out.
        (feet, (from.y - feet.y < drop / 2.0).then(|| Ground::level_at(feet)))
    }

    /// Lowers the feet on to ground within `most`, if there is some.
    pub fn settle(&self, feet: DVec3, most: f64) -> Option<(DVec3, Ground)> {
        let (hit, _) = self.obstacles.sweep(self.capsule(feet), DVec3::NEG_Y, most)?;
        Some((feet - DVec3::Y * hit.distance, self.support(&hit)?))
    }

    fn support(&self, hit: &Hit) -> Option<Ground> {
        let face = hit.triangle.scaled_normal().normalize();
        let face = face * face.y.signum();
        let ground =
            Ground { height: hit.point.y, normal: if self.settings.is_walkable(face) { face } else { DVec3::Y } };
        (self.settings.is_walkable(hit.normal) || hit.normal.y > 0.0 && self.is_foothold(hit.point)).then_some(ground)
    }

    /// The foot's side touches both a step's edge and a steep slope. A small ball dropped there rests only on the step.
    fn is_foothold(&self, point: DVec3) -> bool {
        let ball = Capsule::ball(point + DVec3::Y * 2.0 * FOOTHOLD, FOOTHOLD);
        let rests = |(hit, _): (Hit, _)| self.settings.is_walkable(hit.normal);
        self.obstacles.deepest_overlap(ball).is_none()
            && self.obstacles.sweep(ball, DVec3::NEG_Y, 2.0 * FOOTHOLD).is_some_and(rests)
    }
}

fn rise_along(normal: DVec3, level: DVec3) -> f64 {
    -(normal.x * level.x + normal.z * level.z) / normal.y
}
