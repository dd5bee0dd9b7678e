//! Casts the boom where it is expected to be at several moments ahead, and makes a deadline of each wall found.

use glam::{DVec2, DVec3};

use super::deadline::Deadline;
use super::motion::Motion;
use super::poles::Poles;
use super::stand_off;
use crate::aim::{STEEPEST_DEGREES, forward};
use crate::arm::{ArmTuning, Boom, BoomQuery};
use crate::ease::ramp;
use crate::world::{Queries, World};

/// How many moments are tried. They crowd toward the present by this power, since near deadlines must be exact.
const MOMENTS: usize = 10;
const CROWDING: f64 = 2.25;
/// What the game says will happen is tried at this many moments, evenly spread over this many seconds.
const KNOWN_MOMENTS: usize = 12;
const KNOWN_SECONDS: f64 = 0.6;
/// A steady walk is forecast farther ahead, by this share of the look-ahead.
const STEADY_STRETCH: f64 = 0.6;
/// *Feelers* cast the boom from this many metres farther along the walk, and this many degrees to either side. They
/// never pull the camera in. They keep it from going out into a gap that it would soon have to leave.
const STRIDES: [f64; 2] = [0.6, 1.2];
const SIDE_FEELER_DEGREES: f64 = 24.0;
/// Slower than this, in metres a second, is not a walk.
const WALKING_SPEED: f64 = 0.3;
/// After this long at rest there is nothing to forecast.
const AT_REST_SECONDS: f64 = 0.15;
/// How far short of a wall the camera is put, and how far short of one the body stops, in metres.
const MARGIN: f64 = 0.26;
const BODY_RADIUS: f64 = 0.3;
/// Nearer than this many metres the body begins to fill the screen, so no feeler holds the camera there. The way in
/// from there is short, and is left until it takes this speed, in metres a second.
const CLOSE_UP: f64 = 1.2;
const CLOSE_UP_SPEED: f64 = 8.0;

pub(super) struct Forecast {
    /// One for each moment at which a wall is expected.
    pub deadlines: [Option<Deadline>; MOMENTS + KNOWN_MOMENTS],
    /// The longest arm that meets every deadline, and the longest that the feelers allow.
    pub longest: f64,
    pub longest_felt: f64,
    /// Whether a moving obstacle is in the way, now or soon.
    pub has_obstacle: bool,
}

impl Forecast {
    pub fn new(motion: &Motion, query: &BoomQuery, tuning: &ArmTuning, feels_sides: bool, world: &impl World) -> Self {
        let whole = query.boom.length;
        let mut forecast = Self {
            deadlines: [None; MOMENTS + KNOWN_MOMENTS],
            longest: whole,
            longest_felt: whole,
            has_obstacle: false,
        };
        if whole <= 0.0 {
            return forecast;
        }
        let steadiness = motion.steadiness();
        let horizon = tuning.look_ahead_seconds * (1.0 + STEADY_STRETCH * steadiness);
        let caster = Caster::new(motion, horizon, query, tuning, world);
        forecast.add_known(&caster, motion, world);
        if motion.seconds_still >= AT_REST_SECONDS {
            return forecast;
        }
        let trailing = &query.trailing;

        let mut moment_before = 0.0;
        for (index, deadline) in forecast.deadlines[..MOMENTS].iter_mut().enumerate() {
            let moment = horizon * ((index + 1) as f64 / MOMENTS as f64).powf(CROWDING);
            let by_walls = caster.length(&caster.boom_after(motion, moment), world);
            let length = by_walls.max(CLOSE_UP.min(CLOSE_UP_SPEED * moment));
            *deadline = (length < whole).then(|| Deadline::new(length, moment_before, moment, steadiness));
            forecast.longest = forecast.longest.min(length);
            moment_before = moment;
        }

        let mut feel = |stride: f64, yaw: f64| {
            let by_walls =
                caster.length(&caster.boom(caster.travel(stride, 0.0), trailing.focus, DVec2::X * yaw), world);
            forecast.longest_felt = forecast.longest_felt.min(by_walls.max(CLOSE_UP));
        };
        if motion.coming_velocity.length() > WALKING_SPEED {
            for stride in STRIDES {
                feel(stride, 0.0);
            }
        }
        if feels_sides {
            feel(0.0, -SIDE_FEELER_DEGREES);
            feel(0.0, SIDE_FEELER_DEGREES);
        }
        forecast
    }

    /// Adds the deadlines of moving obstacles, and of the walls along a move that the game has told of.
    fn add_known(&mut self, caster: &Caster<'_>, motion: &Motion, world: &impl World) {
        let spacing = KNOWN_SECONDS / KNOWN_MOMENTS as f64;
        for (index, deadline) in self.deadlines[MOMENTS..].iter_mut().enumerate() {
            let moment = spacing * (index + 1) as f64;
            let boom = caster.boom_after(motion, moment);
            let obstacle = world.cast_future(boom.pivot, boom.back, boom.length + MARGIN, moment);
            self.has_obstacle |= obstacle.is_some();
            let by_obstacles = obstacle.map_or(boom.length, |room| room - stand_off::behind(MARGIN, room));
            let by_walls = if caster.query.expected_move.is_some() { caster.length(&boom, world) } else { boom.length };
            let length = by_obstacles.min(by_walls).max(CLOSE_UP.min(CLOSE_UP_SPEED * (moment - spacing)));
            *deadline = (length < boom.length).then(|| Deadline::certain(length, moment - spacing));
            self.longest = self.longest.min(length);
        }
    }
}

/// Casts the boom from places that the pivot may reach.
struct Caster<'a> {
    query: &'a BoomQuery,
    poles: Poles,
    /// The boom is the focus's lag, and then a part that turns with the view. These are that part's yaw, pitch and length.
    angles: DVec2,
    distance: f64,
    heading: DVec3,
    /// The body will stop at a wall, a ceiling or the floor, so the pivot is carried no farther than these.
    farthest_walk: f64,
    highest_rise: f64,
    deepest_fall: f64,
    /// As much of the expected move as there is room for.
    expected_offset: DVec3,
}

impl<'a> Caster<'a> {
    fn new(motion: &Motion, horizon: f64, query: &'a BoomQuery, tuning: &ArmTuning, world: &impl World) -> Self {
        let boom = &query.boom;
        let room_along = |from: DVec3, direction: DVec3, travel: f64, body: f64| {
            let length = if travel > 1e-3 { travel + body } else { 0.0 };
            world.cast(from, direction, length, 0.0).map_or(travel, |wall| (wall - body).max(0.0))
        };
        let (back, distance) = (boom.back * boom.length - query.trailing.focus).normalize_and_length();
        let heading = DVec3::new(motion.coming_velocity.x, 0.0, motion.coming_velocity.y).normalize_or(DVec3::NEG_Z);
        let walk = motion.walked_after(horizon);
        let rise = motion.risen_after(horizon);
        let farthest_walk = room_along(boom.pivot, heading, walk.max(STRIDES[1]), BODY_RADIUS);
        // A body that has walked off a ledge is still above it, so the floor is looked for where the walk ends.
        let landing = boom.pivot + heading * walk.min(farthest_walk);
        let expected = query.expected_move.map_or(DVec3::ZERO, |expected| expected.offset.into());
        let (expected_way, expected_length) = expected.normalize_and_length();
        Self {
            query,
            expected_offset: expected_way * room_along(boom.pivot, expected_way, expected_length, BODY_RADIUS),
            poles: Poles::new(query, tuning),
            angles: DVec2::new(back.x.atan2(back.z), -back.y.clamp(-1.0, 1.0).asin()).map(f64::to_degrees),
            distance,
            heading,
            farthest_walk,
            highest_rise: room_along(boom.pivot, DVec3::Y, rise.max(0.0), BODY_RADIUS),
            deepest_fall: room_along(landing, DVec3::NEG_Y, (-rise).max(0.0), query.pivot_height.max(0.0)),
        }
    }

    /// How far the pivot gets if it tries to walk and to rise by so many metres.
    fn travel(&self, walked: f64, risen: f64) -> DVec3 {
        self.heading * walked.min(self.farthest_walk) + DVec3::Y * risen.clamp(-self.deepest_fall, self.highest_rise)
    }

    /// Where the boom is expected to be after `seconds`.
    fn boom_after(&self, motion: &Motion, seconds: f64) -> Boom {
        let trailing = &self.query.trailing;
        let travel = match self.query.expected_move {
            Some(expected) => {
                let share = ramp(seconds, expected.delay, expected.delay + expected.seconds);
                self.expected_offset.clamp_length_max(DVec3::from(expected.offset).length() * share)
            }
            None => self.travel(motion.walked_after(seconds), motion.risen_after(seconds)),
        };
        let focus = trailing.focus_lag.trail(trailing.focus, travel, seconds);
        self.boom(travel, focus, motion.turned_after(trailing, seconds))
    }

    /// The boom after that travel, with that lag of the focus, and turned by so much.
    fn boom(&self, travel: DVec3, focus: DVec3, turned: DVec2) -> Boom {
        let boom = self.query.boom;
        let angles = self.angles + turned;
        let pitch = angles.y.min(self.query.highest_pitch.max(self.angles.y)).max(-STEEPEST_DEGREES);
        let back = (focus - forward(angles.x, pitch) * self.distance).normalize_or(boom.back);
        Boom { pivot: boom.pivot + travel, back, ..boom }
    }

    /// What the walls would leave of `boom`.
    fn length(&self, boom: &Boom, world: &impl World) -> f64 {
        self.poles.length_by_ray(boom, MARGIN, world)
    }
}
