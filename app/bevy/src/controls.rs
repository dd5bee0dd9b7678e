//! The player's input, and the default way of reading it.

use bevy_ecs::prelude::*;
use bevy_input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy_input::prelude::*;
use bevy_math::Vec2;
use bevy_window::{CursorGrabMode, CursorOptions, Window};

/// What the player asks of a camera in this frame. It is cleared once the camera has been placed.
#[derive(Component, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CameraControls {
    /// The movement stick: right, then forward. It comes back as [`move_direction`](crate::ThirdPersonCamera::move_direction).
    pub movement: Vec2,
    /// This frame's turn from a mouse, in degrees: left, then up.
    pub look: Vec2,
    /// A steady turn from a stick, in degrees a second: left, then up.
    pub look_rate: Vec2,
    /// Wheel notches. Positive zooms in.
    pub zoom_notches: f32,
    /// A trackpad's logical pixels. Positive zooms in.
    pub zoom_pixels: f32,
    /// Switches between first person and the last distance used.
    pub cycle_view: bool,
    /// Aims down the sights.
    pub aiming: bool,
}

/// Fills this camera's [`CameraControls`] from the usual devices. Turn it off to write them yourself.
///
/// W A S D and the left stick move. The right stick looks, and so does the mouse while the cursor is grabbed or the right
/// button is held. The wheel and the d-pad zoom. F5 and the right stick's click switch to first person and back.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DefaultControls {
    /// Whether any device is read.
    pub enabled: bool,
    /// The degrees that one count of the mouse turns the view.
    pub mouse_sensitivity: f32,
    /// The degrees a second that a full push of the right stick turns it.
    pub stick_speed: f32,
}

impl DefaultControls {
    /// Reads no device.
    pub const OFF: Self = Self { enabled: false, mouse_sensitivity: 0.1, stick_speed: 143.0 };
}

impl Default for DefaultControls {
    fn default() -> Self {
        Self { enabled: true, ..Self::OFF }
    }
}

pub(crate) fn read_devices(
    mut cameras: Query<(&DefaultControls, &mut CameraControls)>,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    scroll: Res<AccumulatedMouseScroll>,
    windows: Query<(&Window, &CursorOptions)>,
    gamepads: Query<&Gamepad>,
) {
    let axis = |more: KeyCode, less: KeyCode| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let is_grabbed = windows.iter().any(|(_, cursor)| cursor.grab_mode != CursorGrabMode::None);
    // A trackpad reports physical pixels, and the zoom is tuned for logical ones.
    let scale_factor = windows.iter().next().map_or(1.0, |(window, _)| window.scale_factor());
    for (options, mut controls) in cameras.iter_mut().filter(|(options, _)| options.enabled) {
        controls.movement += Vec2::new(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyW, KeyCode::KeyS));
        controls.cycle_view |= keys.just_pressed(KeyCode::F5);
        if is_grabbed || buttons.pressed(MouseButton::Right) {
            controls.look -= motion.delta * options.mouse_sensitivity;
        }
        match scroll.unit {
            // macOS scales a notch by the wheel's speed, so that a slow one is 0.1.
            MouseScrollUnit::Line if cfg!(target_os = "macos") && scroll.delta.y != 0.0 => {
                controls.zoom_notches += scroll.delta.y.signum();
            }
            MouseScrollUnit::Line => controls.zoom_notches += scroll.delta.y,
            MouseScrollUnit::Pixel => controls.zoom_pixels += scroll.delta.y / scale_factor,
        }
        for gamepad in &gamepads {
            let pressed = |button: GamepadButton| f32::from(gamepad.just_pressed(button));
            controls.movement += gamepad.left_stick();
            controls.look_rate += gamepad.right_stick() * Vec2::new(-1.0, 1.0) * options.stick_speed;
            controls.zoom_notches += pressed(GamepadButton::DPadUp) - pressed(GamepadButton::DPadDown);
            controls.cycle_view |= gamepad.just_pressed(GamepadButton::RightThumb);
        }
    }
}
