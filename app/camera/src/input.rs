//! What a game tells the camera each frame.

use glam::DVec3;

use crate::error::{Error, HUGE, check, check_finite};
use crate::lock::Target;
use crate::settings;
use crate::space::Platform;

pub(crate) const PIXELS_PER_NOTCH: f64 = 40.0;

/// One frame's input. Start from [`Input::standing`] and set the fields that your game has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The player's feet, as drawn this frame.
    pub feet: [f64; 3],
    /// The player's eye, as drawn this frame. The camera pivots round it.
    pub eye: [f64; 3],
    /// The eye's height above the feet when standing. It sizes the cutaway, since a crouch makes a body no narrower.
    pub standing_eye_height: f64,
    /// The player's velocity, in metres a second. On a [`platform`](Self::platform), leave out the platform's own.
    pub velocity: [f64; 3],
    /// 0 at walking speed or slower, 1 at sprinting speed. It widens the field of view in first person.
    pub sprint: f64,
    /// Whether the player stands on something.
    pub grounded: bool,
    /// Whether the player is flying through walls.
    pub noclip: bool,
    /// Whether a headset is live, which holds the camera in first person.
    pub headset: bool,
    /// The body's yaw, if the game steers it rather than the view. The rig's `follow` then turns with it.
    pub heading: Option<f64>,
    /// This frame's turn in degrees, from a mouse or a drag: left, then up.
    pub look: [f64; 2],
    /// A steady turn in degrees a second, from a stick: left, then up.
    pub look_rate: [f64; 2],
    /// The free camera's stick, from -1 to 1: right, up and forward.
    pub fly: [f64; 3],
    /// Wheel notches or key presses this frame. Positive steps in, or speeds the free camera up. Fractions add up.
    pub zoom_notches: f64,
    /// Trackpad pixels this frame. Positive steps in.
    pub zoom_pixels: f64,
    /// Switches between first person and the last distance used.
    pub cycle_view: bool,
    /// The viewport's width over its height.
    pub aspect: f64,
    /// What to lock on to. While it is locked on, the camera ignores look input, and `player` mode shows the rig.
    pub target: Option<Target>,
    /// Whether the player is aiming down the sights.
    pub aiming: bool,
    /// What carries the player. Keep giving it while the player jumps above it.
    pub platform: Option<Platform>,
    /// Which way is up. The view follows it at once, so ease a sudden change of gravity yourself. Every yaw and pitch is
    /// then measured in the axes that the shortest turn from Y to this gives.
    pub up: [f64; 3],
    /// A move that the game knows the body will make, such as a dodge. The camera then makes way for walls in good time.
    pub expected_move: Option<ExpectedMove>,
}

/// What is left of a move that the body will make, along a straight line and at a steady speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExpectedMove {
    /// From where the body is now to where it will stop, unless a wall stops it first.
    pub offset: [f64; 3],
    /// The seconds until it sets out. It is 0 once it has.
    pub delay: f64,
    /// The seconds that it then takes.
    pub seconds: f64,
}

impl ExpectedMove {
    /// A move by `offset`, which starts after `delay` and takes `seconds`.
    pub fn new(offset: [f64; 3], delay: f64, seconds: f64) -> Self {
        Self { offset, delay, seconds }
    }

    fn check(&self) -> Result<(), Error> {
        check_finite("the expected move", &self.offset)?;
        check("the expected move's delay", self.delay, 0.0, HUGE)?;
        check("the expected move's seconds", self.seconds, 0.0, HUGE)
    }
}

impl Input {
    /// A player at rest on the ground, seen in a 16:9 viewport.
    pub fn standing(feet: [f64; 3], eye_height: f64) -> Self {
        Self {
            feet,
            eye: [feet[0], feet[1] + eye_height, feet[2]],
            standing_eye_height: eye_height,
            velocity: [0.0; 3],
            sprint: 0.0,
            grounded: true,
            noclip: false,
            headset: false,
            heading: None,
            look: [0.0; 2],
            look_rate: [0.0; 2],
            fly: [0.0; 3],
            zoom_notches: 0.0,
            zoom_pixels: 0.0,
            cycle_view: false,
            aspect: 16.0 / 9.0,
            target: None,
            aiming: false,
            platform: None,
            up: [0.0, 1.0, 0.0],
            expected_move: None,
        }
    }

    /// The same body, with nobody at the controls.
    pub(crate) fn at_rest(&self) -> Self {
        Self { look: [0.0; 2], look_rate: [0.0; 2], zoom_notches: 0.0, zoom_pixels: 0.0, cycle_view: false, ..*self }
    }

    pub(crate) fn has_look(&self) -> bool {
        self.look != [0.0; 2] || self.look_rate != [0.0; 2]
    }

    pub(crate) fn with_look_scaled(&self, scale: f64) -> Self {
        let scaled = |angles: [f64; 2]| angles.map(|angle| angle * scale);
        Self { look: scaled(self.look), look_rate: scaled(self.look_rate), ..*self }
    }

    pub(crate) fn notches(&self, settings: &settings::Zoom) -> f64 {
        (self.zoom_notches + self.zoom_pixels / PIXELS_PER_NOTCH) * if settings.invert { -1.0 } else { 1.0 }
    }

    pub(crate) fn check(&self, dt: f64) -> Result<(), Error> {
        check("dt", dt, 0.0, HUGE)?;
        check_finite("feet", &self.feet)?;
        check_finite("eye", &self.eye)?;
        check_finite("standing_eye_height", &[self.standing_eye_height])?;
        check_finite("velocity", &self.velocity)?;
        check_finite("sprint", &[self.sprint])?;
        check_finite("heading", self.heading.as_slice())?;
        check_finite("look", &self.look)?;
        check_finite("look_rate", &self.look_rate)?;
        check_finite("fly", &self.fly)?;
        check_finite("zoom_notches", &[self.zoom_notches])?;
        check_finite("zoom_pixels", &[self.zoom_pixels])?;
        self.target.iter().try_for_each(Target::check)?;
        self.platform.iter().try_for_each(Platform::check)?;
        self.expected_move.iter().try_for_each(ExpectedMove::check)?;
        check("the length of up", DVec3::from(self.up).length(), 1e-6, HUGE)?;
        check("aspect", self.aspect, 1e-6, 1e6)
    }
}
