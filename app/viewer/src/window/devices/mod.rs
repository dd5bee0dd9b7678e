//! Sorts the window's events: each goes to the interface, or becomes a command.

#[cfg(test)]
mod bench;
mod gamepad;
mod pointer;
mod touch;

use std::time::Instant;

use boomcam_play::input::{Action, InputSettings, Key, Keymap};
use boomcam_play::script::{Command, KeyMotion};
use glam::DVec2;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::Window;

use self::gamepad::Gamepads;
use self::pointer::Pointer;
use self::touch::Fingers;
use super::quirks::{BeforeCapture, WindowSystem};
use super::screen::Screen;
use crate::ui::{Interface, SHORTCUTS, TouchOverlay};

pub struct Devices {
    pub egui: egui_winit::State,
    system: WindowSystem,
    started: Instant,
    pointer: Pointer,
    gamepads: Gamepads,
    fingers: Fingers,
    settings: InputSettings,
    keymap: Keymap,
    /// The keys that the play has been told are down. Both Shift keys are one key to it.
    held: Vec<(KeyCode, Key)>,
    held_buttons: Vec<Key>,
    right_button: bool,
    shift_down: bool,
    /// Ctrl, or Command on macOS.
    command_down: bool,
    focused: bool,
    /// The focus came back by a click on the title bar, say, so the pointer stays free until the player acts.
    awaiting_player: bool,
    /// The play wants the pointer, and cannot have it until the player clicks in the window.
    awaits_click: bool,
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
            system: WindowSystem::of(window),
            started: Instant::now(),
            pointer: Pointer::default(),
            gamepads: Gamepads::open(),
            fingers: Fingers::default(),
            settings: InputSettings::default(),
            keymap: Keymap::default(),
            held: Vec::new(),
            held_buttons: Vec::new(),
            right_button: false,
            shift_down: false,
            command_down: false,
            focused: window.has_focus(),
            awaiting_player: false,
            awaits_click: false,
        }
    }

    pub fn configure(&mut self, settings: &InputSettings) {
        if *settings != self.settings {
            (self.settings, self.keymap) = (settings.clone(), Keymap::new(&settings.bindings));
        }
    }

    pub fn poll_gamepads(&mut self) -> Vec<Command> {
        self.gamepads.poll(self.focused, &self.settings.gamepad)
    }

    pub fn touch_overlay(&self) -> Option<TouchOverlay> {
        self.fingers.overlay(&self.settings.touch)
    }

    pub fn awaits_click(&self) -> bool {
        self.awaits_click
    }

    /// Passes on egui's wishes for the pointer's shape, the clipboard and the input method.
    pub fn follow_interface(&mut self, window: &Window, output: egui::PlatformOutput) {
        if !self.pointer.is_captured() {
            self.egui.handle_platform_output(window, output);
        } else if self.egui.allow_ime() {
            // egui would show the captured pointer again. But the input method must still go off, or W A S D compose text.
            self.egui.set_allow_ime(false);
            window.set_ime_allowed(false);
        }
    }

    /// It stands in for egui-winit's function of this name, which asks the window for its size. On X11 that panics if
    /// the window has been destroyed since the last event.
    pub fn take_egui_input(&mut self, screen: &Screen) -> egui::RawInput {
        let mut input = self.egui.egui_input_mut().take();
        let pixels = egui::Vec2::from(screen.size().map(|side| side as f32));
        let points = pixels / egui_winit::pixels_per_point(self.egui.egui_ctx(), &screen.window);
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        input.time = Some(self.started.elapsed().as_secs_f64());
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(screen.window.scale_factor() as f32);

        // egui drops typing that arrives in the frame of the click that gives a field the focus, so that waits a frame.
        let click = input.events.iter().position(|event| matches!(event, egui::Event::PointerButton { .. }));
        let is_typing = |event: &egui::Event| matches!(event, egui::Event::Key { .. } | egui::Event::Text(_));
        if let Some(typing) = click.and_then(|click| Some(click + input.events[click..].iter().position(is_typing)?)) {
            self.egui.egui_input_mut().events = input.events.split_off(typing);
        }
        input
    }

    pub fn mouse_motion(&mut self, motion: (f64, f64)) -> Option<Command> {
        self.pointer.counts(motion, self.system).map(Command::Mouse)
    }

    /// Captures or frees the pointer. With `pointer_needed`, only the right button captures it.
    pub fn update_capture(&mut self, screen: &Screen, pointer_needed: bool) {
        let is_wanted = !pointer_needed || self.right_button;
        let is_out_of_reach = self.system.before_capture(self.pointer.position.is_some()) == BeforeCapture::AwaitClick;
        self.awaits_click = is_wanted && (is_out_of_reach || self.awaits_click && self.awaiting_player);
        self.awaiting_player |= self.awaits_click;
        self.pointer.capture(screen, is_wanted && self.focused && !self.awaiting_player);
    }

    pub fn window_event(&mut self, screen: &Screen, event: &WindowEvent, interface: &mut Interface) -> Vec<Command> {
        let window = &screen.window;
        let captured = self.pointer.is_captured();
        let context = self.egui.egui_ctx();
        let covers = |at: PhysicalPosition<f64>| {
            interface.covers(context, egui::pos2(at.x as f32, at.y as f32) / context.pixels_per_point())
        };
        let over_world = captured || !self.pointer.position.is_some_and(covers);
        let mut commands = Vec::new();
        let mut for_egui = true;
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                for_egui = self.key(event, *is_synthetic, interface, &mut commands)
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                self.shift_down = state.shift_key();
                self.command_down =
                    if self.system == WindowSystem::MacOs { state.super_key() } else { state.control_key() };
            }
            WindowEvent::Focused(focused) => {
                (self.focused, self.right_button) = (*focused, false);
                if !focused {
                    self.awaiting_player = true;
                    let keys = self.held.drain(..).map(|(_, key)| key).chain(self.held_buttons.drain(..));
                    commands
                        .extend(keys.map(|key| Command::Key(key, KeyMotion::Up)).chain(self.fingers.lift(|_| true)));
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
                    // With the pointer free, this button takes it in order to look round, and is then no key.
                    self.right_button = state.is_pressed() && over_world;
                }
                if let Ok(key) = format!("Mouse{button:?}").parse::<Key>() {
                    // The left button works the interface, so it is the play's only while the pointer is.
                    let is_ours = captured || interface.is_listening() && (over_world || *button != MouseButton::Left);
                    commands.extend(self.mouse_button(key, state.is_pressed() && is_ours));
                }
            }
            WindowEvent::Touch(touch)
                if self.fingers.is_tracking(touch) || touch.phase == TouchPhase::Started && !covers(touch.location) =>
            {
                // A captured pointer would follow the finger, and turn the view a second time.
                for_egui = false;
                self.awaiting_player = true;
                let size = glam::UVec2::from(screen.size()).as_dvec2();
                let scale = f64::from(screen.display_scale);
                commands = self.fingers.take(touch, size / scale, scale, &self.settings.touch);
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

    fn mouse_button(&mut self, key: Key, is_down: bool) -> Option<Command> {
        let was_down = self.held_buttons.contains(&key);
        self.held_buttons.retain(|&held| held != key);
        self.held_buttons.extend(is_down.then_some(key));
        (is_down != was_down).then_some(Command::Key(key, if is_down { KeyMotion::Down } else { KeyMotion::Up }))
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
        // The Shift of Ctrl+Shift+Z must not sink a flying camera.
        let is_shift = matches!(code, KeyCode::ShiftLeft | KeyCode::ShiftRight);
        if interface.panel_open && (self.is_shortcut(event) || is_shift && self.command_down) {
            return true;
        }
        // A key that writes a character is typing, whatever it is bound to.
        let is_text = typing && event.text.as_ref().is_some_and(|text| !text.chars().all(char::is_control));
        let [console, panel, pause] =
            [Action::Console, Action::Panel, Action::Pause].map(|action| self.keymap.does(key, action));
        let is_escape = code == KeyCode::Escape;
        // In any other field, and with Shift, the console's key types a character.
        let closes_console = console && interface.console_open && !self.shift_down && !interface.has_dialog();
        if (typing || interface.has_dialog()) && !closes_console && (is_text || !(panel || pause || is_escape)) {
            return true;
        }
        // A key that was already down when the focus arrived, such as Alt+Tab's, was not meant for us.
        if event.repeat || synthetic || is_escape && interface.dismiss(self.egui.egui_ctx()) {
            return false;
        }
        if typing && is_escape {
            return true;
        }
        self.awaiting_player = false;
        self.held.push((code, key));
        commands.push(Command::Key(key, KeyMotion::Down));
        false
    }

    /// Shortcuts go by the letter and not by the key's place, as in other programs. Ctrl also crouches, so every other
    /// key stays the play's.
    fn is_shortcut(&self, event: &KeyEvent) -> bool {
        let letter = event.logical_key.to_text().and_then(egui::Key::from_name);
        // A layout with no Latin letters has its shortcuts in the places of a US one.
        let letter = letter.or_else(|| match event.physical_key {
            PhysicalKey::Code(code) => egui::Key::from_name(format!("{code:?}").strip_prefix("Key")?),
            PhysicalKey::Unidentified(_) => None,
        });
        self.command_down && SHORTCUTS.iter().any(|shortcut| Some(shortcut.logical_key) == letter)
    }

    fn scroll(&self, delta: MouseScrollDelta, display_scale: f64) -> Command {
        match delta {
            MouseScrollDelta::LineDelta(x, y) => {
                Command::Wheel(self.system.notches(DVec2::new(x.into(), y.into()), self.shift_down))
            }
            MouseScrollDelta::PixelDelta(pixels) => {
                let pixels = DVec2::new(pixels.x, pixels.y) / display_scale;
                Command::WheelPixels(self.system.scroll_along(pixels, self.shift_down))
            }
        }
    }
}
