//! What the camera gives back each frame.

use boomcam_camera::{Clearance, Mode, View};
use glam::{DQuat, DVec3};

use crate::boundary::{BoomcamStatus, Failure, Growable, Result, choice, present};
use crate::camera::{BoomcamCamera, with_state};
use crate::space::{BoomcamVector, Space};

#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BoomcamMode {
    /// One number, from first person to near-isometric.
    Player = 0,
    /// Follows or orbits the body, with lag.
    Rig = 1,
    /// Over the shoulder.
    Shoulder = 2,
    /// Orbits a body that the game holds still.
    Photo = 3,
    /// Flies, while the game holds the body still.
    Free = 4,
}

const MODES: [(BoomcamMode, Mode); 5] = [
    (BoomcamMode::Player, Mode::Player),
    (BoomcamMode::Rig, Mode::Rig),
    (BoomcamMode::Shoulder, Mode::Shoulder),
    (BoomcamMode::Photo, Mode::Photo),
    (BoomcamMode::Free, Mode::Free),
];

pub(crate) fn mode_numbered(number: u32) -> Result<Mode> {
    choice("mode", number, &MODES).map(|(_, mode)| mode)
}

/// What is promised about the camera and the walls.
#[repr(u32)]
pub enum BoomcamClearance {
    /// Walls do not count at present.
    Disabled = 0,
    /// The camera is clear, at its full distance.
    Clear = 1,
    /// The camera is clear, but a wall has brought it in.
    Retracted = 2,
    /// The body is in a wall, so the camera holds its last good place.
    AnchorOverlapped = 3,
    /// That place is in a wall too.
    NoClearance = 4,
}

/// Where the camera stands, and all that follows from it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamView {
    pub size: u32,
    /// A BoomcamMode.
    pub mode: u32,
    pub position: BoomcamVector,
    /// Unit vectors along the view, and toward the top and the right of the screen. Build your rotation from them.
    pub forward: BoomcamVector,
    pub up: BoomcamVector,
    pub right: BoomcamVector,
    pub yaw: f64,
    pub pitch: f64,
    /// The vertical field of view.
    pub fov: f64,
    /// The near plane's distance. It shrinks in tight places, so use it every frame.
    pub near_plane: f64,
    /// The point on the body that the camera keeps in sight.
    pub pivot: BoomcamVector,
    /// How far back the camera stands, and how far back the player has asked it to.
    pub distance: f64,
    pub target_distance: f64,
    /// The unit vector along which to face the body.
    pub facing: BoomcamVector,
    /// The first surface under the middle of the screen and beyond the body.
    pub aim_point: BoomcamVector,
    /// How much of the body to draw, from 0 to 1.
    pub body_opacity: f64,
    /// How open the hole through whatever hides the body is, from 0 to 1. boomcam_cutaway_at gives its shape.
    pub cutaway_strength: f64,
    /// That hole's radius round the line from the feet to the eye.
    pub cutaway_radius: f64,
    /// The strength of a ring round the body's hidden parts, from 0 to 1.
    pub outline_strength: f64,
    /// A BoomcamClearance.
    pub clearance: u32,
    /// Whether to draw a crosshair.
    pub crosshair: u32,
    /// Whether the camera is locked on. It is off once the target has been out of sight for too long.
    pub locked: u32,
    /// Whether the view has just cut. Drop any history that motion blur or anti-aliasing keeps.
    pub cut: u32,
    /// The index of the zone that the body is in, or -1.
    pub zone: i32,
    /// How many steps the zoom took this frame, for a sound.
    pub zoom_steps: u32,
}

// SAFETY: It is only numbers.
unsafe impl Growable for BoomcamView {
    const NAME: &str = "BoomcamView";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, zoom_steps) + size_of::<u32>();
}

impl BoomcamView {
    pub(crate) fn new(view: &View, space: &Space) -> Self {
        let rotation = DQuat::from_array(view.rotation());
        let clearance = match view.clearance {
            Clearance::Clear => BoomcamClearance::Clear,
            Clearance::Retracted => BoomcamClearance::Retracted,
            Clearance::AnchorOverlapped => BoomcamClearance::AnchorOverlapped,
            Clearance::NoClearance => BoomcamClearance::NoClearance,
            _ => BoomcamClearance::Disabled,
        };
        Self {
            size: size_of::<Self>() as u32,
            mode: MODES.iter().find(|(_, mode)| *mode == view.mode).map_or(0, |&(number, _)| number as u32),
            position: space.point_out(view.lens),
            forward: space.direction_out(view.forward()),
            up: space.direction_out(rotation * DVec3::Y),
            right: space.direction_out(rotation * DVec3::X),
            yaw: view.yaw,
            pitch: view.pitch,
            fov: view.fov,
            near_plane: space.length_out(view.near),
            pivot: space.point_out(view.pivot),
            distance: space.length_out(view.distance),
            target_distance: space.length_out(view.target),
            facing: space.direction_out(view.direction_of(view.facing)),
            aim_point: space.point_out(view.aim_point),
            body_opacity: view.body_opacity,
            cutaway_strength: view.cutaway.strength,
            cutaway_radius: space.length_out(view.cutaway.radius),
            outline_strength: view.outline_strength,
            clearance: clearance as u32,
            crosshair: view.crosshair.into(),
            locked: view.locked.into(),
            cut: view.cut.into(),
            zone: view.zone.map_or(-1, |index| index as i32),
            zoom_steps: view.cues.steps,
        }
    }
}

/// How much of a surface at `point` the last view's cutaway dissolves, from 0 to 1. `normal` is its face's.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_cutaway_at(
    camera: Option<&BoomcamCamera>,
    point: BoomcamVector,
    normal: BoomcamVector,
    dissolved: Option<&mut f64>,
) -> BoomcamStatus {
    with_state(camera, |state| {
        let point = state.space.point_in(point);
        let normal = state.space.direction_in(normal);
        if !point.iter().chain(&normal).all(|number| number.is_finite()) {
            return Err(Failure::out_of_range("the point and the normal must be finite"));
        }
        let progress = |view: View| view.cutaway.progress(view.lens, point, normal);
        *present("dissolved", dissolved)? = state.camera.view().map_or(0.0, progress);
        Ok(())
    })
}
