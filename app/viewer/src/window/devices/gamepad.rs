//! Turns the events of the gamepad that was last used into commands.

use std::collections::HashMap;

use boomcam_play::input::{GamepadSettings, Key};
use boomcam_play::script::{Command, KeyMotion};
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use glam::DVec2;

const BUTTONS: [(Button, &str); 16] = [
    (Button::South, "PadSouth"),
    (Button::East, "PadEast"),
    (Button::West, "PadWest"),
    (Button::North, "PadNorth"),
    (Button::DPadUp, "PadUp"),
    (Button::DPadDown, "PadDown"),
    (Button::DPadLeft, "PadLeft"),
    (Button::DPadRight, "PadRight"),
    (Button::Select, "PadSelect"),
    (Button::Start, "PadStart"),
    (Button::LeftTrigger, "PadLeftBumper"),
    (Button::RightTrigger, "PadRightBumper"),
    (Button::LeftTrigger2, "PadLeftTrigger"),
    (Button::RightTrigger2, "PadRightTrigger"),
    (Button::LeftThumb, "PadLeftStick"),
    (Button::RightThumb, "PadRightStick"),
];

/// A stick that is pushed this far is in use, and not merely drifting.
const DELIBERATE_PUSH: f32 = 0.5;

pub struct Gamepads {
    /// `None` where the system has no way to read them.
    source: Option<Gilrs>,
    state: State,
}

impl Gamepads {
    pub fn open() -> Self {
        // Its own dead zone would come before ours, and could not be set.
        let source = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().ok();
        Self { source, state: State::default() }
    }

    pub fn poll(&mut self, focused: bool, settings: &GamepadSettings) -> Vec<Command> {
        let mut events = Vec::new();
        while let Some(source) = &mut self.source
            && let Some(event) = source.next_event().filter_ev(&axis_dpad_to_button, source)
        {
            source.update(&event);
            events.push((event.id.into(), event.event));
        }
        self.state.take(&events, focused, settings)
    }
}

#[derive(Default)]
struct State {
    /// The one that is read. It is never just the first to connect, since on Linux a keyboard can pose as a gamepad.
    in_use: Option<usize>,
    sticks: HashMap<usize, [DVec2; 2]>,
    /// What the play has been told.
    held: Vec<Key>,
    told: [DVec2; 2],
}

impl State {
    fn take(&mut self, events: &[(usize, EventType)], focused: bool, settings: &GamepadSettings) -> Vec<Command> {
        let mut commands = Vec::new();
        for &(pad, event) in events {
            match event {
                EventType::Disconnected => {
                    self.sticks.remove(&pad);
                    self.hand_over(self.in_use.filter(|&other| other != pad), &mut commands);
                }
                EventType::ButtonPressed(button, _) if focused && key(button).is_some() => {
                    self.hand_over(Some(pad), &mut commands);
                    self.held.extend(key(button));
                    commands.extend(key(button).map(|key| Command::Key(key, KeyMotion::Down)));
                }
                EventType::ButtonReleased(button, _) if self.in_use == Some(pad) => {
                    self.release(|held| Some(held) == key(button), &mut commands);
                }
                EventType::AxisChanged(axis, value, _) if value.is_finite() => {
                    let [left, right] = self.sticks.entry(pad).or_default();
                    match axis {
                        Axis::LeftStickX => left.x = value.into(),
                        Axis::LeftStickY => left.y = value.into(),
                        Axis::RightStickX => right.x = value.into(),
                        Axis::RightStickY => right.y = value.into(),
                        _ => continue,
                    }
                    if self.in_use.is_none() || value.abs() >= DELIBERATE_PUSH {
                        self.hand_over(Some(pad), &mut commands);
                    }
                }
                _ => {}
            }
        }
        self.release(|_| !focused, &mut commands);

        let sticks = self.in_use.and_then(|pad| self.sticks.get(&pad)).copied().unwrap_or_default();
        let [movement, look] =
            sticks.map(|stick| if focused { past_dead_zone(stick, settings.dead_zone) } else { DVec2::ZERO });
        let sign = |inverted: bool| if inverted { -1.0 } else { 1.0 };
        let turn =
            look * DVec2::new(-sign(settings.invert_x), sign(settings.invert_y)) * settings.look_speed.to_degrees();
        let [moved, turned] = std::mem::replace(&mut self.told, [movement, turn]);
        commands.extend((moved != movement).then_some(Command::Move(movement)));
        commands.extend((turned != turn).then_some(Command::Turn(turn)));
        commands
    }

    fn hand_over(&mut self, pad: Option<usize>, commands: &mut Vec<Command>) {
        if std::mem::replace(&mut self.in_use, pad) != pad {
            self.release(|_| true, commands);
        }
    }

    fn release(&mut self, which: impl Fn(Key) -> bool, commands: &mut Vec<Command>) {
        commands.extend(self.held.extract_if(.., |key| which(*key)).map(|key| Command::Key(key, KeyMotion::Up)));
    }
}

fn key(button: Button) -> Option<Key> {
    BUTTONS.iter().find(|(known, _)| *known == button).and_then(|(_, name)| name.parse().ok())
}

/// The zone is round, so no direction snaps to an axis, and what is left is stretched back to the full range.
pub(super) fn past_dead_zone(stick: DVec2, dead_zone: f64) -> DVec2 {
    let reach = (stick.length().min(1.0) - dead_zone).max(0.0) / (1.0 - dead_zone);
    (stick.normalize_or_zero() * reach).clamp(DVec2::NEG_ONE, DVec2::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::devices::bench::Bench;

    struct Couch {
        state: State,
        bench: Bench,
    }

    impl Couch {
        fn new() -> Self {
            let mut couch = Self { state: State::default(), bench: Bench::new() };
            couch.send(&[(7, EventType::Connected)], true);
            couch
        }

        fn send(&mut self, events: &[(usize, EventType)], focused: bool) -> &mut Bench {
            self.bench.apply(self.state.take(events, focused, &GamepadSettings::default()))
        }
    }

    fn axis(pad: usize, axis: Axis, value: f32) -> (usize, EventType) {
        (pad, EventType::AxisChanged(axis, value, Button::South.to_nec().unwrap()))
    }

    fn press(button: Button) -> (usize, EventType) {
        (7, EventType::ButtonPressed(button, button.to_nec().unwrap()))
    }

    fn release(button: Button) -> (usize, EventType) {
        (7, EventType::ButtonReleased(button, button.to_nec().unwrap()))
    }

    #[test]
    fn every_button_is_a_key() {
        assert!(BUTTONS.iter().all(|&(button, _)| key(button).is_some()));
    }

    #[test]
    fn the_right_stick_turns_at_two_and_a_half_radians_a_second() {
        let view = Couch::new().send(&[axis(7, Axis::RightStickX, 1.0)], true).play_for(1.0).view;
        assert!((view.yaw + 2.5_f64.to_degrees()).abs() < 1e-9, "{view:?}");
        assert!(Couch::new().send(&[axis(7, Axis::RightStickY, 1.0)], true).play_for(0.2).view.pitch > 28.0);
    }

    #[test]
    fn the_dead_zone_is_round_and_keeps_the_direction() {
        let walk = |x, y| {
            Couch::new()
                .send(&[axis(7, Axis::LeftStickX, x), axis(7, Axis::LeftStickY, y)], true)
                .play_for(1.0)
                .velocity
        };
        assert_eq!(walk(0.1, 0.1).length(), 0.0);
        assert!(walk(0.12, 0.12).length() > 0.0);
        let slanted = walk(0.1, 0.8);
        assert!((slanted.x / -slanted.z - 0.125).abs() < 1e-6 && (walk(1.0, 1.0).length() - 4.0).abs() < 1e-6);
    }

    #[test]
    fn the_d_pad_zooms_a_detent_a_press_and_repeats_while_held() {
        let mut couch = Couch::new();
        assert_eq!(
            couch.send(&[press(Button::DPadDown), release(Button::DPadDown)], true).play_for(1.0).view.target,
            1.0
        );
        assert_eq!(couch.send(&[press(Button::DPadDown)], true).play_for(0.3).view.target, 1.5);
        assert_eq!(couch.bench.play_for(0.3).view.target, 3.0);
        assert_eq!(
            couch.send(&[release(Button::DPadDown), press(Button::DPadUp)], true).play_for(0.1).view.target,
            2.5
        );
    }

    #[test]
    fn unplugging_lets_go_and_hands_over_to_the_next_gamepad() {
        let mut couch = Couch::new();
        let events = [
            (9, EventType::Connected),
            axis(7, Axis::LeftStickY, 1.0),
            axis(9, Axis::LeftStickX, 1.0),
            press(Button::East),
        ];
        let crouched = couch.send(&events, true).play_for(1.0);
        assert!(crouched.velocity.z < -1.0 && crouched.velocity.x == 0.0 && crouched.eye.y < 1.0);
        let unplugged = couch.send(&[(7, EventType::Disconnected)], true).play_for(1.0);
        assert!(unplugged.velocity.length() == 0.0 && unplugged.eye.y > 1.5);
        assert!(couch.send(&[axis(9, Axis::LeftStickX, 1.0)], true).play_for(1.0).velocity.x > 3.9);
    }

    #[test]
    fn the_gamepad_last_used_is_followed_and_a_drifting_one_is_not() {
        let mut couch = Couch::new();
        let second = [(9, EventType::Connected), axis(9, Axis::LeftStickX, 1.0), axis(7, Axis::LeftStickY, 0.3)];
        let velocity = couch.send(&second, true).play_for(1.0).velocity;
        assert!(velocity.x > 3.9 && velocity.z == 0.0, "{velocity}");
        let velocity = couch.send(&[press(Button::East)], true).play_for(1.0).velocity;
        assert!(velocity.x.abs() < 1e-6 && velocity.z < 0.0, "{velocity}");
    }

    #[test]
    fn without_the_focus_a_gamepad_does_nothing() {
        let mut couch = Couch::new();
        couch.send(&[axis(7, Axis::LeftStickY, 1.0), press(Button::East)], true).play_for(0.5);
        let away = couch.send(&[press(Button::DPadDown)], false).play_for(1.0);
        assert!(away.velocity.length() == 0.0 && away.eye.y > 1.5 && away.view.target == 0.0);
    }
}
