//! The fifth stage: where the camera would stand if no wall were behind it.
//!
//! The camera looks at a focus that trails the pivot, along a view that trails the aim. It stands back from the focus
//! by the distance, and to its right by the shoulder's offset. The result is the boom: the straight line from the pivot
//! to that place.
//!
//! Anything else that frames the body belongs here, such as a dead zone or a look ahead. Give it a setting, map that
//! onto the [`Tuning`], and move the focus. The arm and the guard then keep the result out of walls.

use glam::{DVec2, DVec3};

use crate::aim::{Aimed, forward, right};
use crate::arm::{Ball, Boom};
use crate::ease::wrap_degrees;
use crate::tuning::Tuning;
use crate::world::World;

/// The shoulder stops this many times as far from a wall as the camera must, so that the boom runs clear along it.
const SHOULDER_MARGIN: f64 = 1.1;
/// At how many places along the boom the shoulder's offset is tried.
const SHOULDER_STATIONS: u8 = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Composition {
    pub boom: Boom,
    pub yaw: f64,
    pub pitch: f64,
    /// How far the camera stands back from the focus.
    pub distance: f64,
    /// Whether a wall has taken some of the shoulder's offset.
    pub is_shoulder_cut: bool,
}

/// All that lags, as the last frame left it.
#[derive(Clone, Debug)]
struct Lagged {
    pivot: DVec3,
    /// From the pivot to the focus.
    focus: DVec3,
    /// Yaw and pitch.
    view: DVec2,
    distance: f64,
    /// `None` until the room for it is first known.
    shoulder: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Composer {
    /// `None` on a fresh start, when the camera goes straight to its place.
    lagged: Option<Lagged>,
}

impl Composer {
    pub fn reset(&mut self) {
        self.lagged = None;
    }

    pub fn skip_to_distance(&mut self, distance: f64) {
        if let Some(lagged) = &mut self.lagged {
            lagged.distance = distance;
        }
    }

    pub fn update(&mut self, pivot: &Ball, aimed: &Aimed, tuning: &Tuning, world: &impl World, dt: f64) -> Composition {
        let aim_at_start = aimed.angles - aimed.steady_turn;
        let lagged = self.lagged.get_or_insert(Lagged {
            pivot: pivot.centre,
            focus: DVec3::ZERO,
            view: aim_at_start,
            distance: tuning.distance,
            shoulder: None,
        });

        lagged.focus = tuning.focus_lag.trail(lagged.focus, pivot.centre - lagged.pivot, dt);
        lagged.pivot = pivot.centre;
        let gap = lagged.view - aim_at_start;
        let gap = tuning.view_lag.trail(DVec3::new(wrap_degrees(gap.x), gap.y, 0.0), aimed.steady_turn.extend(0.0), dt);
        let yaw = wrap_degrees(aimed.angles.x + gap.x);
        let pitch = aimed.angles.y + gap.y;
        lagged.view = DVec2::new(yaw, pitch);
        lagged.distance = tuning.offset_lag.toward(lagged.distance, tuning.distance, dt);

        let back = -forward(yaw, pitch);
        let centred = lagged.focus + back * lagged.distance;
        let shoulder_room = tuning.shoulder * shoulder_share(pivot, right(yaw) * tuning.shoulder, centred, world);
        let shoulder = lagged.shoulder.map_or(shoulder_room, |last| tuning.offset_lag.toward(last, shoulder_room, dt));
        lagged.shoulder = Some(shoulder);

        // A boom along the view keeps its direction exactly, even in first person, where it has no length.
        let boom = if lagged.focus == DVec3::ZERO && shoulder == 0.0 {
            Boom { pivot: pivot.centre, back, length: lagged.distance }
        } else {
            Boom::along(pivot.centre, centred + right(yaw) * shoulder)
        };
        Composition { boom, yaw, pitch, distance: lagged.distance, is_shoulder_cut: shoulder_room != tuning.shoulder }
    }
}

/// How much of the shoulder's `offset` has room all along the `centred` boom. A wall that the body has already passed
/// still counts, since the camera has not passed it yet.
fn shoulder_share(pivot: &Ball, offset: DVec3, centred: DVec3, world: &impl World) -> f64 {
    if offset == DVec3::ZERO {
        return 1.0;
    }
    let clear_boom = centred * pivot.clear_share(centred, world);
    let mut share = pivot.widened(SHOULDER_MARGIN).clear_share(offset, world);
    for station in 1..=SHOULDER_STATIONS {
        let along = f64::from(station) / f64::from(SHOULDER_STATIONS);
        let ball = pivot.moved_by(clear_boom * along, world);
        share = share.min(ball.widened(SHOULDER_MARGIN).clear_share(offset, world));
    }
    share
}
