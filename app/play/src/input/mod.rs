//! Keys, what they are bound to, and the input gathered for the next frame.

mod action;
mod controls;
mod key;
mod keymap;

pub use action::{Action, Bindings};
use boomcam_camera::declare::settings;
pub(crate) use controls::Controls;
pub use key::Key;
pub(crate) use keymap::check_binding;
pub use keymap::{Keymap, ZoomBinding};

settings! {
    InputSettings {
        mouse: MouseSettings;
        keys: KeySettings;
        gamepad: GamepadSettings;
        touch: TouchSettings;
        bindings: Bindings;
    }

    MouseSettings {
        /// Look sensitivity: how far one raw count of the mouse turns the view. Raising it turns faster.
        degrees_per_count: f64 = 0.1, 0.0..=10.0 "°";
        /// Moving the mouse right turns left.
        invert_x: bool = false;
        /// Moving the mouse forward looks down.
        invert_y: bool = false;
    }

    KeySettings {
        /// How fast the keys that orbit turn the view. Raising it turns faster.
        orbit_speed: f64 = 110.0, 0.0..=1000.0 "°/s";
        /// How fast left and right turn a steered body. Raising it makes tighter turns.
        steer_speed: f64 = 140.0, 0.0..=1000.0 "°/s";
    }

    GamepadSettings {
        /// The circle at a stick's centre in which it does nothing, as a share of its reach. Raising it stops a worn
        /// stick from drifting.
        dead_zone: f64 = 0.15, 0.0..=0.9 "";
        /// How fast the right stick turns the view at its fullest. Raising it turns faster.
        look_speed: f64 = 2.5, 0.0..=30.0 "rad/s";
        /// Pushing the right stick right turns left.
        invert_x: bool = false;
        /// Pushing the right stick forward looks down.
        invert_y: bool = false;
    }

    TouchSettings {
        /// How far a drag of one logical pixel turns the view. Raising it turns faster.
        degrees_per_pixel: f64 = 0.25, 0.0..=10.0 "°";
        /// How far the left thumb goes from where it landed for full speed. Raising it gives finer control of speed.
        stick_radius: f64 = 60.0, 10.0..=400.0 "px";
    }
}
