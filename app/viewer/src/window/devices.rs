//! Sorts the window's events: each goes to the interface, or becomes a command.

use boomcam_play::input::{Action, Key};
use boomcam_play::script::{Command, KeyMotion};
use glam::DVec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::Window;

use super::pointer::Pointer;
use crate::ui::Interface;

pub struct Devices {
    pub egui: egui_winit::State,
    pointer: Pointer,
    /// The keys that the play has been told are down. Both Shift keys are one key to it.
    held: Vec<(KeyCode, Key)>,
    right_button: bool,
    shift_down: bool,
    focused: bool,
    /// The focus came back by a click on the title bar, say, so the pointer stays free until the player acts.
    awaiting_player: bool,
}

impl Devices {
    pub fn new(context: egui::Context, window: &Window, longest_texture_side: u32) -> Self {
        let scale = Some(window.scale_factor() as f32);
        Self {
            egui: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                window,
                scale,
                None,
                Some(longest_texture_side as usize),
            ),
            pointer: Pointer::default(),
            held: Vec::new(),
            right_button: false,
            shift_down: false,
            focused: window.has_focus(),
            awaiting_player: false,
        }
    }

    pub fn is_pointer_captured(&self) -> bool {
        self.pointer.is_captured()
    }

    /// egui drops typing that arrives in the frame of the click that gives a field the focus, so that waits a frame.
    pub fn take_egui_input(&mut self, window: &Window) -> egui::RawInput {
        let mut input = self.egui.take_egui_input(window);
        let click = input.events.iter().position(|event| matches!(event, egui::Event::PointerButton { .. }));
        let is_typing = |event: &egui::Event| matches!(event, egui::Event::Key { .. } | egui::Event::Text(_));
        if let Some(typing) = click.and_then(|click| Some(click + input.events[click..].iter().position(is_typing)?)) {
            self.egui.egui_input_mut().events = input.events.split_off(typing);
        }
        input
    }

    pub fn mouse_motion(&mut self, motion: (f64, f64)) -> Option<Command> {
        self.pointer.admits(motion).then(|| Command::Mouse(DVec2::from(motion)))
    }

    /// Captures or frees the pointer. With `pointer_needed`, only the right button captures it.
    pub fn update_capture(&mut self, window: &Window, pointer_needed: bool) {
        let wanted = self.focused && !self.awaiting_player && (!pointer_needed || self.right_button);
        self.pointer.capture(window, wanted);
    }

    pub fn window_event(&mut self, window: &Window, event: &WindowEvent, interface: &mut Interface) -> Vec<Command> {
        let captured = self.pointer.is_captured();
        let context = self.egui.egui_ctx();
        let at = self.pointer.position.map(|at| egui::pos2(at.x as f32, at.y as f32) / context.pixels_per_point());
        let over_world = captured || !at.is_some_and(|at| interface.covers(context, at));
        let mut commands = Vec::new();
        let mut for_egui = true;
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                for_egui = self.key(event, *is_synthetic, interface, &mut commands)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.shift_down = modifiers.state().shift_key(),
            WindowEvent::Focused(focused) => {
                (self.focused, self.right_button) = (*focused, false);
                if !focused {
                    self.awaiting_player = true;
                    commands.extend(self.held.drain(..).map(|(_, key)| Command::Key(key, KeyMotion::Up)));
                } else if self.pointer.position.is_some() {
                    self.awaiting_player = false;
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                for_egui = !captured;
                self.pointer.position = self.pointer.position.filter(|_| captured).or(Some(*position));
            }
            WindowEvent::CursorLeft { .. } if !captured => self.pointer.position = None,
            WindowEvent::MouseInput { state, button, .. } => {
                for_egui = !(captured && state.is_pressed());
                self.awaiting_player &= !state.is_pressed();
                if *button == MouseButton::Right {
                    self.right_button = state.is_pressed() && over_world;
                }
            }
            WindowEvent::MouseWheel { delta, .. } if over_world => {
                for_egui = false;
                commands.push(self.scroll(*delta, window.scale_factor()));
            }
            _ => {}
        }
        if for_egui {
            // The window redraws all the time, so egui's wishes on that do not matter.
            let _response = self.egui.on_window_event(window, event);
        }
        commands
    }

    /// Returns whether egui should see the key. It sees only typing, or Space and Tab would work its buttons in play.
    fn key(
        &mut self,
        event: &KeyEvent,
        synthetic: bool,
        interface: &mut Interface,
        commands: &mut Vec<Command>,
    ) -> bool {
        // On a slow adapter, typing can start before egui has seen the click that gives a field the focus.
        let is_click = |event: &egui::Event| {
            matches!(event, egui::Event::PointerButton { button: egui::PointerButton::Primary, pressed: true, .. })
        };
        let click_pending = self.egui.egui_input().events.iter().any(is_click);
        let typing = interface.needs_pointer()
            && (self.egui.egui_ctx().text_edit_focused() || click_pending || interface.awaits_typing());
        let PhysicalKey::Code(code) = event.physical_key else { return typing };
        let Ok(key) = format!("{code:?}").parse::<Key>() else { return typing };
        if !event.state.is_pressed() {
            let was_held = self.held.contains(&(code, key));
            self.held.retain(|&(held, _)| held != code);
            if was_held && self.held.iter().all(|&(_, other)| other != key) {
                commands.push(Command::Key(key, KeyMotion::Up));
            }
            return true;
        }
        let action = Action::of(key);
        // In any other field, and with Shift, the console's key types a character.
        let closes_console =
            action == Some(Action::Console) && interface.console_open && !self.shift_down && !interface.is_picking();
        if (typing || interface.is_picking())
            && !closes_console
            && !matches!(action, Some(Action::Panel | Action::Pause))
        {
            return true;
        }
        // A key that was already down when the focus arrived, such as Alt+Tab's, was not meant for us.
        if event.repeat || synthetic || action == Some(Action::Pause) && interface.dismiss() {
            return false;
        }
        if typing && action == Some(Action::Pause) {
            return true;
        }
        self.awaiting_player = false;
        self.held.push((code, key));
        commands.push(Command::Key(key, KeyMotion::Down));
        false
    }

    fn scroll(&self, delta: MouseScrollDelta, display_scale: f64) -> Command {
        // macOS turns the wheel sideways while Shift is held, and sprinting must not stop the zoom.
        let shifted = cfg!(target_os = "macos") && self.shift_down;
        let along = |x: f64, y: f64| if shifted && y == 0.0 { x } else { y };
        match delta {
            MouseScrollDelta::LineDelta(x, y) => Command::Wheel(along(x.into(), y.into())),
            MouseScrollDelta::PixelDelta(pixels) => Command::WheelPixels(along(pixels.x, pixels.y) / display_scale),
        }
    }
}
