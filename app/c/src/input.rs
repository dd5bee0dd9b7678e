//! What the game tells the camera each frame.

use boomcam_camera::{ExpectedMove, Input, Platform, Target};

use crate::boundary::{BoomcamStatus, Failure, Growable, fill};
use crate::camera::{BoomcamCamera, with_state};
use crate::space::{BoomcamOptional, BoomcamQuaternion, BoomcamVector, Space};

/// A ball round something to lock on to.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamTarget {
    pub centre: BoomcamVector,
    pub radius: f64,
}

impl BoomcamTarget {
    pub(crate) fn to_library(self, space: &Space) -> Target {
        Target::new(space.point_in(self.centre), space.length_in(self.radius))
    }
}

/// One frame's input. Start from boomcam_input_standing, and set the fields that your game has.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamInput {
    pub size: u32,
    /// Whether the player stands on something.
    pub grounded: u32,
    /// The player's feet and eye, as drawn this frame. The camera pivots round the eye.
    pub feet: BoomcamVector,
    pub eye: BoomcamVector,
    /// The eye's height above the feet when standing.
    pub standing_eye_height: f64,
    /// In units a second. On a platform, leave out the platform's own.
    pub velocity: BoomcamVector,
    /// Which way is up. The view follows it at once.
    pub up: BoomcamVector,
    /// 0 at walking speed or slower, and 1 at sprinting speed.
    pub sprint: f64,
    /// The body's yaw, if the game steers it rather than the view.
    pub heading: BoomcamOptional,
    /// This frame's turn from a mouse: left, then up.
    pub look: [f64; 2],
    /// A steady turn from a stick, in degrees a second: left, then up.
    pub look_rate: [f64; 2],
    /// The free camera's stick, from -1 to 1: right, up and forward.
    pub fly: [f64; 3],
    /// This frame's wheel notches and trackpad pixels. Positive zooms in.
    pub zoom_notches: f64,
    pub zoom_pixels: f64,
    /// The viewport's width over its height.
    pub aspect: f64,
    /// Switches between first person and the last distance used.
    pub cycle_view: u32,
    /// Whether the player is flying through walls.
    pub noclip: u32,
    /// Whether the player is aiming down the sights.
    pub aiming: u32,
    /// Whether to lock on to `target`.
    pub has_target: u32,
    pub target: BoomcamTarget,
    /// Any number that names what carries the player, or 0 if nothing does. The camera moves and turns with it.
    pub platform: u64,
    pub platform_position: BoomcamVector,
    pub platform_rotation: BoomcamQuaternion,
    /// What is left of a move that the body will make, such as a dodge. It starts after the delay. With 0 seconds there is none.
    pub expected_offset: BoomcamVector,
    pub expected_delay: f64,
    pub expected_seconds: f64,
}

// SAFETY: It is only numbers.
unsafe impl Growable for BoomcamInput {
    const NAME: &str = "BoomcamInput";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, expected_seconds) + size_of::<f64>();
}

impl BoomcamInput {
    pub(crate) fn to_library(self, space: &Space) -> Input {
        let mut input = Input::standing(space.point_in(self.feet), space.length_in(self.standing_eye_height));
        input.grounded = self.grounded != 0;
        input.eye = space.point_in(self.eye);
        input.velocity = space.point_in(self.velocity);
        input.up = space.direction_in(self.up);
        input.sprint = self.sprint;
        input.heading = self.heading.get();
        input.look = self.look;
        input.look_rate = self.look_rate;
        input.fly = self.fly;
        input.zoom_notches = self.zoom_notches;
        input.zoom_pixels = self.zoom_pixels;
        input.aspect = self.aspect;
        input.cycle_view = self.cycle_view != 0;
        input.noclip = self.noclip != 0;
        input.aiming = self.aiming != 0;
        input.target = (self.has_target != 0).then(|| self.target.to_library(space));
        if self.platform != 0 {
            let position = space.point_in(self.platform_position);
            input.platform = Some(Platform::new(self.platform, position, space.rotation_in(self.platform_rotation)));
        }
        if self.expected_seconds != 0.0 {
            let offset = space.point_in(self.expected_offset);
            input.expected_move = Some(ExpectedMove::new(offset, self.expected_delay, self.expected_seconds));
        }
        input
    }
}

/// Fills `input` with a player at rest on the ground, seen in a 16:9 viewport.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_input_standing(
    camera: Option<&BoomcamCamera>,
    feet: BoomcamVector,
    eye_height: f64,
    input: *mut BoomcamInput,
) -> BoomcamStatus {
    with_state(camera, |state| {
        if ![feet.x, feet.y, feet.z, eye_height].into_iter().all(f64::is_finite) {
            return Err(Failure::out_of_range("feet and eye_height must be finite"));
        }
        let up = state.space.direction_out([0.0, 1.0, 0.0]);
        let standing = BoomcamInput {
            grounded: 1,
            feet,
            eye: BoomcamVector { x: feet.x, y: feet.y + up.y * eye_height, z: feet.z + up.z * eye_height },
            standing_eye_height: eye_height,
            up,
            aspect: 16.0 / 9.0,
            platform_rotation: BoomcamQuaternion { w: 1.0, ..BoomcamQuaternion::default() },
            ..BoomcamInput::default()
        };
        // SAFETY: The caller's pointer is null or valid.
        unsafe { fill(input, || Ok(standing)) }
    })
}
