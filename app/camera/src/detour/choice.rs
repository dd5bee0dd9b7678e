//! Picks the least visible detour from a small grid of them.
//!
//! Each is given a cost, for what a player would notice:
//!
//! - The distance lost because the boom is still short, and the body filling the screen if it is very short. That is
//!   measured now, and where the body and the aim will be a moment on.
//! - The angle itself. Its cost grows ever faster, so a small lift is nearly free and a steep one needs a tight place.
//! - A change of mind, which costs most just after the last one, and any wall that the boom must cross on the way.
//!
//! With no detour and no wall the cost is 0, so the camera always comes back once there is room.

use glam::{DVec2, DVec3};

use super::{DetourLimits, turned};
use crate::arm::Boom;
use crate::composer::Composition;
use crate::input::Input;
use crate::world::{Queries, World};

/// The grid, as shares of the limits. The cheap ones come first, so that the dear ones need no sweep. A negative lift is
/// a duck.
const LIFTS: [f64; 8] = [0.0, 0.125, -0.5, 0.25, 0.4, -1.0, 0.65, 1.0];
const SLIDES: [f64; 5] = [0.0, 0.4, -0.4, 1.0, -1.0];

const AHEAD_SECONDS: f64 = 0.5;
/// How far short of a wall the body stops, in metres.
const BODY_RADIUS: f64 = 0.3;
/// The share of the cost that the moment ahead has, against the present.
const AHEAD_SHARE: f64 = 0.3;

/// The unit of cost is the growth of the body on screen, in 1/m. This is the cost of losing the whole distance.
const LOST_DISTANCE_COST: f64 = 0.15;
/// The body begins to fill the screen at this many metres.
const CROWDED: f64 = 1.9;
/// A boom shorter than this, in metres, is no worse.
const SHORTEST: f64 = 0.25;
/// What the angles of a lift or duck, and of a slide, are weighed by. A slide costs more, since it turns the view from the way ahead.
const LIFT_COST: f64 = 0.055;
const SLIDE_COST: f64 = 0.16;
/// The cost of any new detour, and the extra that dies away over these seconds after the last one was chosen.
const CHANGE_COST: f64 = 0.025;
const HASTY_CHANGE_COST: f64 = 0.4;
const HASTY_SECONDS: f64 = 0.6;
/// What is charged of the cost by which the half way point of a change is worse than both its ends.
const CROSSING_SHARE: f64 = 0.6;

pub(super) struct Situation<'a> {
    pub composed: &'a Composition,
    /// The arm's stand-off.
    pub radius: f64,
    pub aim: DVec2,
    pub input: &'a Input,
    pub limits: DetourLimits,
    /// The way that the player last looked, if the body has stood since. Otherwise it is zero.
    pub last_look: DVec2,
}

impl Situation<'_> {
    /// The detour to head for, as a yaw and a pitch. `present` is the last one chosen, `age` seconds ago.
    pub fn choose(&self, present: DVec2, age: f64, world: &impl World) -> DVec2 {
        let DetourLimits { lift, duck, slide, .. } = self.limits;
        if lift + duck + slide <= 0.0 {
            return DVec2::ZERO;
        }
        let present = present.clamp(DVec2::new(-slide, -lift), DVec2::new(slide, duck));
        let ahead = self.a_moment_on(world);
        let wall_cost = |detour: DVec2, budget: f64| {
            // A ray is cheaper than a ball, so the moment ahead goes first.
            let cost_ahead = AHEAD_SHARE * self.cost_of_walls(turned(ahead, detour).boom, 0.0, world);
            if cost_ahead >= budget {
                return cost_ahead;
            }
            cost_ahead
                + (1.0 - AHEAD_SHARE) * self.cost_of_walls(turned(*self.composed, detour).boom, self.radius, world)
        };
        let present_walls = wall_cost(present, f64::INFINITY);
        let hasty_cost = HASTY_CHANGE_COST * (-age / HASTY_SECONDS).exp();

        let mut best = present;
        let mut least = cost_of_angles(present) + present_walls;
        for (slide_share, lift_share) in SLIDES.into_iter().flat_map(|slide| LIFTS.map(|lift| (slide, lift))) {
            let detour = DVec2::new(slide * slide_share, -lift_share * if lift_share > 0.0 { lift } else { duck });
            if self.undoes_look(detour, present) {
                continue;
            }
            // Coming back toward the aim is never hasty, since the player is waiting to see the way ahead.
            let is_smaller = detour.abs().cmple(present.abs()).all() && (detour * present).min_element() >= 0.0;
            let change_cost = if is_smaller { 0.0 } else { hasty_cost };
            let change_cost = change_cost + if detour == DVec2::ZERO { 0.0 } else { CHANGE_COST };
            let fixed_cost = cost_of_angles(detour) + change_cost;
            if fixed_cost >= least {
                continue;
            }
            let walls = wall_cost(detour, least - fixed_cost);
            if fixed_cost + walls >= least {
                continue;
            }
            let crossing = wall_cost(present.midpoint(detour), f64::INFINITY) - walls.max(present_walls);
            let cost = fixed_cost + walls + CROSSING_SHARE * crossing.max(0.0);
            if cost < least {
                best = detour;
                least = cost;
            }
        }
        best
    }

    /// Whether `detour` would take back a look that the player has just made. One who has looked up wants neither more
    /// lift, nor a slide in its place.
    fn undoes_look(&self, detour: DVec2, present: DVec2) -> bool {
        let grows = detour.abs().cmpgt(present.abs()) | (detour * present).cmplt(DVec2::ZERO);
        let look = self.last_look;
        if look.y.abs() > look.x.abs() {
            grows.x || grows.y && detour.y * look.y < 0.0
        } else {
            grows.x && detour.x * look.x < 0.0
        }
    }

    /// The composition once the body has walked on, and the view has caught up with the aim.
    fn a_moment_on(&self, world: &impl World) -> Composition {
        let composed = self.composed;
        let pivot = composed.boom.pivot;
        let (heading, speed) = DVec3::from(self.input.velocity).with_y(0.0).normalize_and_length();
        let walk = speed * AHEAD_SECONDS;
        let walk = world
            .cast(pivot, heading, walk + BODY_RADIUS, 0.0)
            .map_or(walk, |wall| (wall - BODY_RADIUS).clamp(0.0, walk));
        let moved = Composition { boom: Boom { pivot: pivot + heading * walk, ..composed.boom }, ..*composed };
        turned(moved, self.aim - DVec2::new(composed.yaw, composed.pitch))
    }

    fn cost_of_walls(&self, boom: Boom, radius: f64, world: &impl World) -> f64 {
        let Some(room) = world.cast(boom.pivot, boom.back, boom.length, radius) else {
            return 0.0;
        };
        let growth = room.max(SHORTEST).recip() - boom.length.clamp(SHORTEST, CROWDED).recip();
        growth.max(0.0) + LOST_DISTANCE_COST * (1.0 - room / boom.length)
    }
}

fn cost_of_angles(detour: DVec2) -> f64 {
    let size = |degrees: f64| (degrees / 45.0).powi(2) + (degrees / 45.0).powi(4);
    SLIDE_COST * size(detour.x) + LIFT_COST * size(detour.y)
}
