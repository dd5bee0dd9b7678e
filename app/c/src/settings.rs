//! Settings, by key and from the viewer's file.

use std::ffi::c_char;

use boomcam_camera::Settings;

use crate::boundary::{BoomcamStatus, Failure, present, text};
use crate::camera::{BoomcamCamera, with_state};

/// Changes one setting, such as "rig.shoulder" to "0.8". The value is read as the viewer's console reads it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_set_setting(
    camera: Option<&BoomcamCamera>,
    key: *const c_char,
    value: *const c_char,
) -> BoomcamStatus {
    with_state(camera, |state| {
        let mut settings = state.camera.settings().clone();
        // SAFETY: The caller's texts are null or end with a zero.
        unsafe { settings.set(text("key", key)?, text("value", value)?) }?;
        Ok(state.camera.set_settings(settings)?)
    })
}

/// Writes a setting's value into a buffer of `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_get_setting(
    camera: Option<&BoomcamCamera>,
    key: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
) -> BoomcamStatus {
    with_state(camera, |state| {
        // SAFETY: The caller's text is null or ends with a zero.
        let key = unsafe { text("key", key) }?;
        let buffer = present("buffer", std::ptr::NonNull::new(buffer))?;
        let unknown = || Failure::new(BoomcamStatus::Unreadable, format!("there is no setting {key}"));
        let value = state.camera.settings().get(key).ok_or_else(unknown)? + "\0";
        if value.len() > capacity {
            return Err(Failure::new(
                BoomcamStatus::TooSmall,
                format!("{key} needs a buffer of {} bytes", value.len()),
            ));
        }
        // SAFETY: The caller's buffer has room for it.
        unsafe { buffer.as_ptr().copy_from(value.as_ptr().cast(), value.len()) };
        Ok(())
    })
}

/// Replaces all the settings with those of a file that the viewer saved. It takes the file's text, not its path, since
/// engines pack their files in ways of their own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_load_settings(camera: Option<&BoomcamCamera>, toml: *const c_char) -> BoomcamStatus {
    with_state(camera, |state| {
        // SAFETY: The caller's text is null or ends with a zero.
        let settings = Settings::from_toml(unsafe { text("toml", toml) }?)?;
        Ok(state.camera.set_settings(settings)?)
    })
}
