//! Finds the wall behind the lens, looking past slim poles. A [`World`] tells only of distances, so a pole is
//! recognised by rays that go round it.

use std::cell::Cell;

use glam::DVec3;

use super::Outlook;
use crate::walls::reactive::stop_of_ball;
use crate::walls::{Boom, PEEK_SIDEWAYS};
use crate::world::{Probe, World};

/// More than this many in a row are a thicket, and count as a wall.
const MOST_POLES: usize = 3;
/// A pole must be this far in front of the lens, in metres.
const LENS_ROOM: f64 = 0.5;

pub(super) struct Poles {
    width: f64,
    /// Where the lens would stand behind them.
    lens: f64,
    has_passed: Cell<bool>,
}

impl Poles {
    /// Where `reactive` would rest if the poles were not there, and what tells poles for a lens that stands there.
    pub fn survey(outlook: &Outlook, width: f64, world: &impl World) -> (f64, Self) {
        let at = |lens: f64| Self { width, lens, has_passed: Cell::new(false) };
        let whole = at(outlook.boom.length);
        let rest = whole.rest(outlook, world);
        // A wall may bring the lens too near a pole that it could have stayed behind.
        let rest = if whole.has_passed.get() && rest < whole.lens { at(rest).rest(outlook, world) } else { rest };
        (rest, whole)
    }

    fn rest(&self, outlook: &Outlook, world: &impl World) -> f64 {
        let &Outlook { ref boom, radius, mut start_back, .. } = outlook;
        let mut by_ball = boom.length;
        for passed in 0..=MOST_POLES {
            let Some(stop) = stop_of_ball(boom, start_back, radius, world) else { break };
            let centre = boom.at(stop);
            if passed == MOST_POLES || radius == 0.0 || !self.is_passed(boom, || touch(centre, radius, world), world) {
                by_ball = stop;
                break;
            }
            // The ball starts again where it is clear of the pole.
            let clear = (1..=8).map(|part| stop + (2.0 * radius + self.width) * f64::from(part) / 7.0);
            start_back =
                clear.into_iter().find(|&at| world.room_at(boom.at(at), 2.0 * radius) > radius).unwrap_or(boom.length);
        }
        by_ball.min(self.ray(boom, radius, world))
    }

    /// The boom's length by a ray that stops `margin` short of a wall.
    pub fn ray(&self, boom: &Boom, margin: f64, world: &impl World) -> f64 {
        let mut start = 0.0;
        for passed in 0.. {
            let Some(travel) = world.cast(boom.at(start), boom.back, boom.length + margin - start, 0.0) else { break };
            if passed == MOST_POLES || !self.is_passed(boom, || boom.at(start + travel), world) {
                return (start + travel - margin).max(0.0);
            }
            start += travel + 1.5 * self.width;
        }
        boom.length
    }

    /// Whether `touched` lies on a pole that the lens can stay behind.
    fn is_passed(&self, boom: &Boom, touched: impl FnOnce() -> DVec3, world: &impl World) -> bool {
        if self.width == 0.0 {
            return false;
        }
        let touched = touched();
        let depth = (touched - boom.eye).dot(boom.back);
        // Nearer the lens, a pole hides more of what the promise says it must see.
        let widest = self.width.min(1.9 * PEEK_SIDEWAYS * (1.0 - depth / self.lens));
        let is_passed = self.lens - depth > LENS_ROOM && is_pole(touched, boom.back, widest, world);
        self.has_passed.set(self.has_passed.get() || is_passed);
        is_passed
    }
}

/// Where a ball touches: down the slope of the room round its centre.
fn touch(centre: DVec3, radius: f64, world: &impl World) -> DVec3 {
    const NUDGE: f64 = 1e-3;
    let slope = DVec3::AXES.map(|axis| world.room_at(centre + axis * NUDGE, radius + 2.0 * NUDGE) - radius);
    centre - DVec3::from(slope).normalize_or_zero() * radius
}

/// Whether a level loop fits round what is at `on`, and that is under `widest` across as seen along `back`.
fn is_pole(on: DVec3, back: DVec3, widest: f64, world: &impl World) -> bool {
    let (away, half) = (back.with_y(0.0).normalize_or(DVec3::Z), 1.5 * widest);
    let (side, depth) = (away.cross(DVec3::Y) * half, away * half);
    let corners = [on - depth - side, on + depth - side, on + depth + side, on - depth + side];
    if !(0..4).all(|corner| world.sees(corners[corner], corners[(corner + 1) % 4])) {
        return false;
    }
    let width = |share: f64| {
        let gap = |side: DVec3| world.cast(on + away * share * widest + side, -side / half, 2.0 * half, 0.0);
        Some(2.0 * half - gap(side)? - gap(-side)?)
    };
    [-0.3, -0.02, 0.02, 0.3, 0.5].into_iter().filter_map(width).reduce(f64::max).is_some_and(|width| width < widest)
}
