//! The shoulder's offset. It shrinks beside a wall, and may change sides while the wall lasts.

use glam::{DVec3, FloatExt};

use crate::arm::Ball;
use crate::ease::fade;
use crate::tuning::Tuning;
use crate::world::World;

/// The shoulder stops this many times as far from a wall as the camera must, so that the boom runs clear along it.
const MARGIN: f64 = 1.1;
/// At how many places along the boom the offset is tried.
const STATIONS: u8 = 4;
/// A side is blocked with under the first share of its offset, and free with over the second.
const BLOCKED_SHARE: f64 = 0.35;
const FREE_SHARE: f64 = 0.9;
/// How long a side must be blocked before the camera leaves it, so that a door's frame does not count.
const SECONDS_BEFORE_LEAVING: f64 = 0.5;
/// How long the camera's own side must be free before it goes back.
const SECONDS_BEFORE_RETURNING: f64 = 0.7;
/// How long the camera stays on a side that the player has just chosen.
const SECONDS_AFTER_CHOICE: f64 = 3.0;
pub(super) const CROSSING_SECONDS: f64 = 0.5;

pub(super) struct Offset {
    /// To the right.
    pub metres: f64,
    /// Whether a wall has taken some of it.
    pub is_cut: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shoulder {
    /// The last frame's offset. `None` on a fresh start.
    metres: Option<f64>,
    /// The offset that the last frame asked for, if no wall took any of it.
    uncut: Option<f64>,
    is_on_other_side: bool,
    /// How far it has crossed to that side, from 0 to 1.
    crossed: f64,
    /// How long there has been a reason to change sides. It starts below 0 after the player has chosen one.
    seconds_with_reason: f64,
}

impl Shoulder {
    /// `centred` is the boom without the offset.
    pub fn update(
        &mut self,
        pivot: &Ball,
        right: DVec3,
        centred: DVec3,
        tuning: &Tuning,
        world: &impl World,
        dt: f64,
    ) -> Offset {
        let share_of = |metres: f64| clear_share(pivot, right * metres, centred, world);
        let own_share = share_of(tuning.shoulder);
        self.choose_side(own_share, || share_of(-tuning.shoulder), tuning, dt);
        self.crossed = fade(self.crossed, self.is_on_other_side, CROSSING_SECONDS, dt);

        let side = 1.0 - 2.0 * FloatExt::smoothstep(self.crossed, 0.0, 1.0);
        let wanted = tuning.shoulder * side;
        let with_room = wanted * if self.crossed == 0.0 { own_share } else { share_of(wanted) };
        // Only what a wall does is trailed. In the open, the offset that is asked for is followed exactly.
        let uncut = (with_room == wanted).then_some(tuning.shoulder);
        let asked_change = std::mem::replace(&mut self.uncut, uncut).zip(uncut).map_or(0.0, |(last, now)| now - last);
        let trail = |last: f64| tuning.offset_lag.toward(last + asked_change * side, with_room, dt);
        let metres = self.metres.map_or(with_room, trail);
        self.metres = Some(metres);
        Offset { metres, is_cut: with_room != wanted }
    }

    /// Returns false if the camera is there already.
    pub fn return_to_own_side(&mut self) -> bool {
        self.seconds_with_reason = -SECONDS_AFTER_CHOICE;
        std::mem::take(&mut self.is_on_other_side)
    }

    fn choose_side(&mut self, own_share: f64, other_share: impl Fn() -> f64, tuning: &Tuning, dt: f64) {
        if !tuning.swaps_shoulder {
            self.is_on_other_side = false;
            return;
        }
        let (has_reason, seconds_needed) = if self.is_on_other_side {
            (own_share > FREE_SHARE, SECONDS_BEFORE_RETURNING)
        } else {
            (own_share < BLOCKED_SHARE && other_share() > FREE_SHARE, SECONDS_BEFORE_LEAVING)
        };
        let longer = self.seconds_with_reason + dt;
        self.seconds_with_reason = if has_reason { longer } else { longer.min(0.0) };
        if self.seconds_with_reason >= seconds_needed {
            self.is_on_other_side = !self.is_on_other_side;
            self.seconds_with_reason = 0.0;
        }
    }
}

/// How much of `offset` has room all along the `centred` boom. A wall that the body has already passed still counts,
/// since the camera has not passed it yet.
fn clear_share(pivot: &Ball, offset: DVec3, centred: DVec3, world: &impl World) -> f64 {
    if offset == DVec3::ZERO {
        return 1.0;
    }
    let clear_boom = centred * pivot.clear_share(centred, world);
    let mut share = pivot.widened(MARGIN).clear_share(offset, world);
    for station in 1..=STATIONS {
        let along = f64::from(station) / f64::from(STATIONS);
        let ball = pivot.moved_by(clear_boom * along, world);
        share = share.min(ball.widened(MARGIN).clear_share(offset, world));
    }
    share
}
