//! The `reactive` rule, which answers a wall once it has arrived.
//!
//! A ball swept along the boom finds the wall. The arm cuts to within a slack of it and eases the rest of the way. The
//! nearest wall of the last moments holds it there, and then it eases back out. With no slack and no hold, as in the
//! rig, this is a plain damped spring arm.

use super::recent_walls::RecentWalls;
use super::{ArmTuning, BoomQuery, LastFrame, Rule};
use crate::ease::ease;
use crate::world::{Queries, World};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Reactive {
    recent_walls: RecentWalls,
}

impl Reactive {
    pub fn reset(&mut self) {
        self.recent_walls.clear();
    }

    pub fn next_length(
        &mut self,
        last: Option<LastFrame>,
        query: &BoomQuery,
        tuning: &ArmTuning,
        world: &impl World,
        dt: f64,
    ) -> f64 {
        let whole = query.boom.length;
        let wall = self.recent_walls.nearest(find_wall(query, tuning, world), tuning.hold_seconds, dt);
        let allowed = wall.map_or(whole, |wall| wall.min(whole));
        let Some(last) = last else {
            return allowed;
        };
        let next = if last.length > allowed && allowed < whole {
            // The slack shrinks with the stand-off, or it would reach into the wall.
            let stand_off = tuning.stand_off.metres;
            let slack = if stand_off > 0.0 { tuning.pull_in_slack * (query.radius / stand_off) } else { 0.0 };
            ease(last.length, allowed, tuning.pull_in_rate, dt).min(allowed + slack)
        } else if last.shortfall > 0.0 {
            ease(last.length, allowed, tuning.release_rate, dt)
        } else {
            // No wall is involved, so the arm follows the zoom exactly.
            allowed
        };
        next.min(whole)
    }
}

/// The length at which the arm would come to rest.
pub(super) fn resting_length(query: &BoomQuery, tuning: &ArmTuning, world: &impl World) -> f64 {
    find_wall(query, tuning, world).map_or(query.boom.length, |wall| wall.min(query.boom.length))
}

/// How far along the boom the camera can stand and keep its stand-off, if there is a wall.
fn find_wall(query: &BoomQuery, tuning: &ArmTuning, world: &impl World) -> Option<f64> {
    if tuning.rule == Rule::PromiseOnly {
        return None;
    }
    let &BoomQuery { boom, radius, .. } = query;
    let by_ball = boom.ball_stop(tuning.start_back, radius, world);
    // The ray meets a wall that stands between the pivot and the ball's start.
    let by_ray = world.cast(boom.pivot, boom.back, boom.length + radius, 0.0).map(|travel| (travel - radius).max(0.0));
    by_ball.into_iter().chain(by_ray).reduce(f64::min)
}
