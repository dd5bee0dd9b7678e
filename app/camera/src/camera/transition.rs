//! The start of a frame: takes up the shots, the target, the sights, and any change of mode or of body.

use glam::{DVec3, FloatExt};

use super::Camera;
use crate::blend::Blend;
use crate::input::Input;
use crate::mode::Mode;
use crate::pose::{Placement, Pose};
use crate::view::{Clearance, Cues};
use crate::world::World;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Transition {
    /// The mode that the game asked for last.
    pub asked: Mode,
    /// The mode of the last update.
    pub shown: Mode,
    /// Whether the last update had a headset, which overrules the mode asked for.
    pub has_headset: bool,
    /// False once the camera has let go of the body.
    pub is_following: bool,
    /// The length in seconds of a blend that the next update starts.
    pub blend_due: Option<f64>,
}

impl Default for Transition {
    fn default() -> Self {
        Self { asked: Mode::Player, shown: Mode::Player, has_headset: false, is_following: true, blend_due: None }
    }
}

impl Transition {
    /// Whether look input turns an aim of the camera's own, rather than the player's.
    pub fn is_spectating(&self) -> bool {
        self.asked.holds_body() && !self.has_headset
    }
}

impl Camera {
    /// `game_input` is in the game's coordinates, and `input` is the same in the local ones.
    pub(super) fn take_up_requests(&mut self, game_input: &Input, input: &Input, world: &impl World, dt: f64) {
        let lens = self.mounts.last_pose().map(|pose| pose.lens);
        self.lock.observe(input, lens, world, &self.settings.lock_on, dt);
        if input.headset || self.transition.asked.holds_body() {
            self.lock.suspend();
            self.shots.suspend();
            self.sights.suspend();
        } else if self.transition.is_following {
            self.shots.update(game_input, dt);
            self.sights.update(input.aiming && !self.shots.is_mounted(), &self.settings.aiming, dt);
        } else {
            self.shots.hold();
        }
        if self.shots.has_changed() {
            self.aiming.restart_steering();
        }
        if self.shots.is_mounted() {
            self.move_yaw.keep_course();
        }
    }

    /// What look input is multiplied by. It does nothing while a target or a mounted shot decides the view.
    pub(super) fn look_scale(&self) -> f64 {
        if self.transition.is_spectating() {
            1.0
        } else if self.lock.is_steering() || self.shots.is_mounted() {
            0.0
        } else {
            1.0.lerp(self.settings.aiming.look_scale, self.sights.share())
        }
    }

    /// Returns the mode of this frame.
    pub(super) fn begin_transition(&mut self, input: &Input, world: &impl World, dt: f64) -> Mode {
        let old = self.transition.shown;
        let new = match self.transition.asked {
            _ if input.headset => Mode::Player,
            Mode::Player if self.lock.is_steering() => Mode::Rig,
            asked => asked,
        };
        self.transition.shown = new;
        self.transition.has_headset = input.headset;

        if new == Mode::Free && !self.free.is_placed() {
            let before = if old == Mode::Free { Mode::Player } else { old };
            let start = self.last_placement.unwrap_or_else(|| self.place(before, &input.at_rest(), world, 0.0));
            self.free.place(Some(start.pose.lens));
        }
        let mut blend_seconds = self.transition.blend_due.take();
        if !old.continues_as(new) {
            self.reset_stages();
            blend_seconds.get_or_insert(self.settings.blend_seconds);
        }

        if input.headset {
            // In a headset, any move that the wearer did not make is sickening.
            self.blend = Blend::default();
            self.arm.reset();
        } else if let (Some(seconds), Some(last)) = (blend_seconds, self.last_placement) {
            let to = self.place(new, &input.at_rest(), world, 0.0);
            let from = blend_origin(last.pose, old, new, to.pivot, DVec3::from(input.velocity) * dt);
            let keeps_pace = old != Mode::Free && new != Mode::Free;
            self.blend.start(from, to.pose, seconds, keeps_pace);
        }
        new
    }

    /// The placement that a camera keeps once it has let go of the body. `None` while it follows.
    pub(super) fn frozen_placement(&self) -> Option<Placement> {
        let transition = &self.transition;
        if transition.is_following || transition.shown == Mode::Free || transition.has_headset {
            return None;
        }
        let last = self.last_placement?;
        // A camera that is on its way back in through walls finishes that before it lets go.
        let is_reentering = last.walls_count && last.clearance == Clearance::Disabled;
        (!is_reentering).then_some(Placement { cues: Cues::default(), ..last })
    }
}

/// The pose that a blend starts from. `travel` is how far the body goes in this frame.
fn blend_origin(last: Pose, old: Mode, new: Mode, pivot: DVec3, travel: DVec3) -> Pose {
    if new == Mode::Free {
        Pose { distance: 0.0, ..last }
    } else if old == Mode::Free {
        last.swinging_near(pivot)
    } else if old.holds_body() || new.holds_body() {
        last
    } else {
        // The old view would have gone on with the body through this frame.
        Pose { lens: last.lens + travel, ..last }
    }
}
