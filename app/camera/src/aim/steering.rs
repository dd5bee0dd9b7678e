//! Eases the aim to the yaw and pitch that a shot asks for, or round behind the body. The player's own look always wins.

use glam::DVec2;

use crate::ease::{LANDED, wrap_degrees};
use crate::settings;
use crate::tween::Tween;

/// A turn that is given up half way loses its speed at this rate, in 1/s.
const COASTING_RATE: f64 = 12.0;
/// After a look, the way back takes at least this many seconds, even under a shot that cuts.
const LEAST_RETURN_SECONDS: f64 = 0.5;

/// What the shot in force asks of the aim.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AimGoal {
    pub yaw: Option<f64>,
    pub pitch: Option<f64>,
    pub seconds: f64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Steering {
    yaw: Axis,
    pitch: Axis,
    /// The yaw behind the body, while the aim is on its way there.
    recentring: Option<f64>,
    /// How long a shot must yet wait after the player's last look.
    seconds_to_wait: f64,
    has_waited: bool,
}

impl Steering {
    /// Sets out afresh from wherever the aim is in the next frame.
    pub fn restart(&mut self) {
        self.yaw.tween = None;
        self.pitch.tween = None;
        self.has_waited = false;
    }

    pub fn recentre(&mut self, yaw: f64) {
        self.recentring = Some(yaw);
        self.yaw.tween = None;
    }

    pub fn holds_yaw(&self) -> bool {
        self.yaw.tween.is_some()
    }

    /// The turn to make in this frame, as a yaw and a pitch.
    pub fn update(
        &mut self,
        aim: DVec2,
        goal: AimGoal,
        has_looked: bool,
        settings: &settings::Shots,
        dt: f64,
    ) -> DVec2 {
        if has_looked {
            *self = Self { seconds_to_wait: settings.look_pause, has_waited: true, ..Self::default() };
            return DVec2::ZERO;
        }
        self.seconds_to_wait = (self.seconds_to_wait - dt).max(0.0);
        let goal = if self.seconds_to_wait > 0.0 { AimGoal::default() } else { goal };
        let seconds = if self.has_waited { goal.seconds.max(LEAST_RETURN_SECONDS) } else { goal.seconds };

        let yaw_seconds = if self.recentring.is_some() { settings.recentre_seconds } else { seconds };
        let yaw_turn = self.yaw.turn(aim.x, self.recentring.or(goal.yaw), yaw_seconds, dt);
        if self.recentring.is_some() && self.yaw.tween.is_none_or(|tween| !tween.is_running()) {
            self.recentring = None;
            self.yaw = Axis::default();
        }
        DVec2::new(yaw_turn, self.pitch.turn(aim.y, goal.pitch, seconds, dt))
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Axis {
    /// The gap from the goal to the angle. `None` while there is no goal.
    tween: Option<Tween>,
    /// In degrees a second.
    speed: f64,
}

impl Axis {
    fn turn(&mut self, angle: f64, goal: Option<f64>, seconds: f64, dt: f64) -> f64 {
        let Some(goal) = goal else {
            self.tween = None;
            let next_speed = self.speed * (-COASTING_RATE * dt).exp();
            let turn = (self.speed - next_speed) / COASTING_RATE;
            self.speed = if next_speed.abs() < LANDED { 0.0 } else { next_speed };
            return turn;
        };
        let tween = self.tween.get_or_insert(Tween::new(wrap_degrees(angle - goal), self.speed, seconds));
        tween.advance(dt);
        self.speed = tween.speed();
        wrap_degrees(goal + tween.gap() - angle)
    }
}
