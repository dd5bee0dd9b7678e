//! A camera's life, its update and its controls.

use std::sync::{Arc, Mutex, TryLockError};

use boomcam_camera::{Camera, OpenSpace, ShotId, World, Zone};
use glam::{DQuat, DVec3};

use crate::boundary::{BoomcamStatus, Failure, Result, fill, guarded, present, read};
use crate::input::BoomcamInput;
use crate::space::{BoomcamOptions, BoomcamVector, Space};
use crate::view::{BoomcamView, mode_numbered};

/// A camera, with its settings and its level. Any thread may use it, one at a time.
pub struct BoomcamCamera {
    state: Mutex<State>,
}

#[derive(Clone)]
pub(crate) struct State {
    pub camera: Camera,
    pub space: Space,
    pub world: Arc<dyn World>,
    pub zones: Vec<Zone>,
    /// The shots that are pushed, with the numbers that C knows them by.
    pub shots: Vec<(u64, ShotId)>,
    pub shots_ever_pushed: u64,
}

impl State {
    fn into_handle(self) -> *mut BoomcamCamera {
        Box::into_raw(Box::new(BoomcamCamera { state: Mutex::new(self) }))
    }
}

/// Runs one call's work on a camera. The lock turns a call from one of the world's callbacks into an error.
pub(crate) fn with_state(camera: Option<&BoomcamCamera>, work: impl FnOnce(&mut State) -> Result<()>) -> BoomcamStatus {
    guarded(|| match present("camera", camera)?.state.try_lock() {
        Ok(mut state) => work(&mut state),
        Err(TryLockError::WouldBlock) => Err(Failure::new(BoomcamStatus::Busy, "the camera is in another call")),
        Err(TryLockError::Poisoned(_)) => Err(Failure::new(BoomcamStatus::Internal, "the camera has failed before")),
    })
}

/// Runs a control that cannot fail.
fn control(camera: Option<&BoomcamCamera>, work: impl FnOnce(&mut Camera)) -> BoomcamStatus {
    with_state(camera, |state| {
        work(&mut state.camera);
        Ok(())
    })
}

/// Makes a camera in first person, with the default settings and an empty level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_create(
    options: *const BoomcamOptions,
    camera: Option<&mut *mut BoomcamCamera>,
) -> BoomcamStatus {
    guarded(|| {
        let camera = present("camera", camera)?;
        // SAFETY: The caller's pointer is null or valid.
        let space = Space::new(unsafe { read(options) }?)?;
        let state = State {
            camera: Camera::default(),
            space,
            world: Arc::new(OpenSpace),
            zones: Vec::new(),
            shots: Vec::new(),
            shots_ever_pushed: 0,
        };
        *camera = state.into_handle();
        Ok(())
    })
}

/// Makes another camera in the same state, to roll back to or for a second player. The two share one level.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_clone(
    camera: Option<&BoomcamCamera>,
    copy: Option<&mut *mut BoomcamCamera>,
) -> BoomcamStatus {
    with_state(camera, |state| {
        let copy = present("copy", copy)?;
        *copy = state.clone().into_handle();
        Ok(())
    })
}

/// Frees a camera that is in no other call. A null one is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_destroy(camera: *mut BoomcamCamera) {
    if !camera.is_null() {
        // SAFETY: It came from `State::into_handle`, and the caller is done with it.
        drop(unsafe { Box::from_raw(camera) });
    }
}

/// Runs one drawn frame of `dt` seconds, once the player has moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_update(
    camera: Option<&BoomcamCamera>,
    input: *const BoomcamInput,
    dt: f64,
    view: *mut BoomcamView,
) -> BoomcamStatus {
    with_state(camera, |State { camera, space, world, .. }| {
        // SAFETY: The caller's pointer is null or valid.
        let input = unsafe { read(input) }?.to_library(space);
        let update = || Ok(BoomcamView::new(&camera.update(&input, &world.as_ref(), dt)?, space));
        // SAFETY: So is this one.
        unsafe { fill(view, update) }
    })
}

/// Turns the movement stick into a direction in the world, of the stick's length. Call it once a frame, before the player
/// moves. `look` is the degrees to the left that this frame's input will turn the view.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_move_direction(
    camera: Option<&BoomcamCamera>,
    right: f64,
    forward: f64,
    look: f64,
    direction: Option<&mut BoomcamVector>,
) -> BoomcamStatus {
    with_state(camera, |State { camera, space, .. }| {
        let direction = present("direction", direction)?;
        if !DVec3::new(right, forward, look).is_finite() {
            return Err(Failure::out_of_range("the stick and the look must be finite"));
        }
        let yaw = camera.move_yaw([right, forward], look);
        let along = |yaw: f64| match camera.view() {
            Some(view) => DVec3::from(view.direction_of(yaw)),
            None => DQuat::from_rotation_y(yaw.to_radians()) * DVec3::NEG_Z,
        };
        *direction = space.direction_out(along(yaw) * forward + along(yaw - 90.0) * right);
        Ok(())
    })
}

/// Blends to a BoomcamMode.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_set_mode(camera: Option<&BoomcamCamera>, mode: u32) -> BoomcamStatus {
    with_state(camera, |state| mode_numbered(mode).map(|mode| state.camera.set_mode(mode)))
}

/// Sets how far back the camera stands, at once. 0 is first person.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_set_distance(camera: Option<&BoomcamCamera>, distance: f64) -> BoomcamStatus {
    with_state(camera, |state| Ok(state.camera.set_distance(state.space.length_in(distance))?))
}

/// Points the camera. A game with an aim of its own calls this every frame.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_set_aim(camera: Option<&BoomcamCamera>, yaw: f64, pitch: f64) -> BoomcamStatus {
    with_state(camera, |state| Ok(state.camera.set_aim(yaw, pitch)?))
}

/// Drops all lag, blending and shake. Call it after a teleport.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_snap(camera: Option<&BoomcamCamera>) -> BoomcamStatus {
    control(camera, Camera::snap)
}

/// Swings the camera round behind the body.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_recentre(camera: Option<&BoomcamCamera>) -> BoomcamStatus {
    control(camera, Camera::recentre)
}

/// Moves the camera to the other shoulder.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_swap_shoulder(camera: Option<&BoomcamCamera>) -> BoomcamStatus {
    control(camera, Camera::swap_shoulder)
}
