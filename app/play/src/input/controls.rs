//! The keys held, the sticks, and the input that waits for the next frame.

use glam::DVec2;

use super::{Action, Key, KeySettings, Keymap, MouseSettings, ZoomBinding};

/// A held zoom action repeats after the first of these many seconds, and then at the second.
const REPEAT_DELAY: f64 = 0.35;
const REPEAT_INTERVAL: f64 = 0.1;

/// Input that happens once, gathered since the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Impulses {
    /// Degrees left and up.
    pub look: DVec2,
    pub zoom_notches: f64,
    pub zoom_pixels: f64,
    pub cycle_view: bool,
    pub jump: bool,
    pub dash: bool,
    pub use_pressed: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub keymap: Keymap,
    pub zoom_binding: ZoomBinding,
    /// Right and forward.
    pub stick: DVec2,
    /// Degrees a second, left and up.
    pub turn_rate: DVec2,
    pub impulses: Impulses,
    held: Vec<Key>,
    /// Held for the next frame only.
    tapped: Vec<Key>,
    seconds_zooming: f64,
}

impl Controls {
    /// Returns the actions that the key starts, unless it was already down or is bound to the zoom.
    pub fn press(&mut self, key: Key, tap: bool) -> Vec<Action> {
        if self.held.contains(&key) {
            return Vec::new();
        }
        if tap { &mut self.tapped } else { &mut self.held }.push(key);
        match self.zoom_binding {
            ZoomBinding::Keys { step_in, .. } if key == step_in => self.impulses.zoom_notches += 1.0,
            ZoomBinding::Keys { step_out, .. } if key == step_out => self.impulses.zoom_notches -= 1.0,
            _ => return self.keymap.actions(key).collect(),
        }
        Vec::new()
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.keys_down().any(|key| self.keymap.does(key, action) && !self.zooms(key))
    }

    /// The keys down that do nothing but steer.
    pub fn steering_keys(&self) -> impl Iterator<Item = Key> {
        self.held.iter().copied().filter(|&key| self.keymap.actions(key).all(Action::is_held) && !self.zooms(key))
    }

    /// Input that arrives during a pause is dropped. A zoom key that is held repeats.
    pub fn begin_frame(&mut self, is_paused: bool, dt: f64) {
        if is_paused {
            self.end_frame();
        }
        self.repeat_zoom(dt);
    }

    /// Drops the look input that is waiting, because a command has just said where to look.
    pub fn discard_look(&mut self) {
        self.impulses.look = DVec2::ZERO;
    }

    fn repeat_zoom(&mut self, dt: f64) {
        let way = self.axis(Action::ZoomIn, Action::ZoomOut);
        let repeats = |seconds: f64| ((seconds - REPEAT_DELAY) / REPEAT_INTERVAL).ceil().max(0.0);
        // The time is signed, so that a change of way starts it again.
        let before = (way * self.seconds_zooming).max(0.0);
        self.seconds_zooming = way * (before + dt);
        self.impulses.zoom_notches += way * (repeats(before + dt) - repeats(before));
    }

    fn zooms(&self, key: Key) -> bool {
        matches!(self.zoom_binding, ZoomBinding::Keys { step_in, step_out } if key == step_in || key == step_out)
    }

    /// Alt with the wheel is reserved.
    pub fn scroll(&mut self, notches: f64, pixels: f64) {
        if self.zoom_binding == ZoomBinding::Wheel && !self.keys_down().any(|key| key.name() == "Alt") {
            self.impulses.zoom_notches += notches;
            self.impulses.zoom_pixels += pixels;
        }
    }

    /// Right and down are positive counts.
    pub fn move_mouse(&mut self, counts: DVec2, settings: &MouseSettings) {
        let sign = |inverted: bool| if inverted { 1.0 } else { -1.0 };
        self.impulses.look +=
            counts * DVec2::new(sign(settings.invert_x), sign(settings.invert_y)) * settings.degrees_per_count;
    }

    /// -1, 0 or 1. Two keys held against each other cancel.
    pub fn axis(&self, positive: Action, negative: Action) -> f64 {
        f64::from(self.is_held(positive)) - f64::from(self.is_held(negative))
    }

    /// Degrees a second, left and up: the stick's, and those of the keys that orbit.
    pub fn look_rate(&self, settings: &KeySettings) -> DVec2 {
        let keys =
            DVec2::new(self.axis(Action::OrbitLeft, Action::OrbitRight), self.axis(Action::OrbitUp, Action::OrbitDown));
        self.turn_rate + keys * settings.orbit_speed
    }

    /// Right and forward, at most 1 long.
    pub fn movement(&self) -> DVec2 {
        let keys = DVec2::new(self.axis(Action::Right, Action::Left), self.axis(Action::Forward, Action::Back));
        (self.stick + keys).clamp_length_max(1.0)
    }

    pub fn end_frame(&mut self) {
        self.impulses = Impulses::default();
        self.tapped.clear();
    }

    pub fn keys_down(&self) -> impl Iterator<Item = Key> {
        self.held.iter().chain(&self.tapped).copied()
    }
}
