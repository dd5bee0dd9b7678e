//! What crosses between C and Rust: status codes, pointers, text, and structs that carry their size.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use boomcam_camera::Error;

/// How a call ended.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoomcamStatus {
    Ok = 0,
    NullPointer = 1,
    /// A struct's `size`, or a buffer, is too small.
    TooSmall = 2,
    /// A number is not finite, or is outside its range.
    OutOfRange = 3,
    /// A key, a value or a settings file could not be read.
    Unreadable = 4,
    NoSuchShot = 5,
    /// The camera is in another call, on another thread or further up this one's stack.
    Busy = 6,
    /// A fault in the library. Destroy the camera, and please report the message.
    Internal = 7,
}

#[derive(Debug)]
pub(crate) struct Failure {
    pub status: BoomcamStatus,
    pub message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(status: BoomcamStatus, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub fn out_of_range(message: impl Into<String>) -> Self {
        Self::new(BoomcamStatus::OutOfRange, message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::OutOfRange { .. } => BoomcamStatus::OutOfRange,
            Error::NoSuchShot => BoomcamStatus::NoSuchShot,
            _ => BoomcamStatus::Unreadable,
        };
        Self::new(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why the last call that failed on this thread did so. The text lasts until another fails there.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The header's version. It rises with each release that adds a call or a field.
pub const BOOMCAM_VERSION: u32 = 1;

/// The library's version. If it is less than BOOMCAM_VERSION, the library ignores the fields that it does not know.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_version() -> u32 {
    BOOMCAM_VERSION
}

/// Runs one call's work, and turns an error or a panic into a status.
pub(crate) fn guarded(work: impl FnOnce() -> Result<()>) -> BoomcamStatus {
    let failure = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return BoomcamStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Failure::new(BoomcamStatus::Internal, message.unwrap_or("a panic"))
        }
    };
    let message = CString::new(failure.message.replace('\0', " ")).unwrap_or_default();
    // It is gone if the thread is ending.
    _ = LAST_ERROR.try_with(|last| last.replace(message));
    failure.status
}

pub(crate) fn present<T>(name: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Failure::new(BoomcamStatus::NullPointer, format!("{name} is null")))
}

/// A struct of plain numbers and pointers, whose first field is a `u32` that holds its size in the caller's header.
///
/// # Safety
///
/// Any bytes must be a valid value of it.
pub(crate) unsafe trait Growable: Copy + Default {
    const NAME: &str;
    /// Where its last field ended when it was first released. It must never change, or older callers would be refused.
    const FIRST_SIZE: usize;
}

/// How many bytes of a struct both the caller and the library know of.
unsafe fn shared_size<T: Growable>(pointer: *const T) -> Result<usize> {
    // SAFETY: The caller's struct starts with its size.
    let size = *present(T::NAME, unsafe { pointer.cast::<u32>().as_ref() })? as usize;
    if size < T::FIRST_SIZE {
        let message = format!("{}'s size is {size}, but must be at least {}", T::NAME, T::FIRST_SIZE);
        return Err(Failure::new(BoomcamStatus::TooSmall, message));
    }
    Ok(size.min(size_of::<T>()))
}

/// Fields that the caller's header lacks have their defaults.
pub(crate) unsafe fn read<T: Growable>(pointer: *const T) -> Result<T> {
    let mut value = T::default();
    // SAFETY: Both structs have this many bytes, and any bytes are a valid `T`.
    unsafe { (&raw mut value).cast::<u8>().copy_from(pointer.cast(), shared_size(pointer)?) };
    Ok(value)
}

/// Fills the caller's struct with what `make` gives, and keeps its size. `make` does not run if the struct is unfit.
pub(crate) unsafe fn fill<T: Growable>(pointer: *mut T, make: impl FnOnce() -> Result<T>) -> Result<()> {
    const SKIPPED: usize = size_of::<u32>();
    // SAFETY: The caller's pointer is null or valid.
    let size = unsafe { shared_size(pointer) }?;
    let value = make()?;
    // SAFETY: Both structs have this many bytes.
    unsafe {
        pointer.cast::<u8>().add(SKIPPED).copy_from((&raw const value).cast::<u8>().add(SKIPPED), size - SKIPPED)
    };
    Ok(())
}

pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    // SAFETY: The caller's text ends with a zero.
    let text = present(name, (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }))?;
    text.to_str().map_err(|_| Failure::new(BoomcamStatus::Unreadable, format!("{name} is not UTF-8")))
}

/// An empty array may be null.
pub(crate) unsafe fn array<'a, T>(name: &str, pointer: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::out_of_range(format!("no memory could hold {count} {name}")));
    }
    // SAFETY: The caller's array is as long as its count.
    present(name, (!pointer.is_null()).then(|| unsafe { std::slice::from_raw_parts(pointer, count) }))
}

/// The value that one of the header's enums numbers so.
pub(crate) fn choice<T: Copy>(name: &str, number: u32, choices: &[T]) -> Result<T> {
    let refusal = || Failure::out_of_range(format!("{name} is {number}, but must be 0 to {}", choices.len() - 1));
    choices.get(number as usize).copied().ok_or_else(refusal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        assert_eq!(guarded(|| panic!("a fault")), BoomcamStatus::Internal);
        // SAFETY: The library's own text ends with a zero.
        assert_eq!(unsafe { text("it", boomcam_last_error()) }.unwrap(), "a fault");
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn the_sizes_of_the_first_release_are_accepted() {
        assert_eq!(crate::action::BoomcamShot::FIRST_SIZE, 224);
        assert_eq!(crate::action::BoomcamImpulse::FIRST_SIZE, 88);
        assert_eq!(crate::input::BoomcamInput::FIRST_SIZE, 368);
        assert_eq!(crate::space::BoomcamOptions::FIRST_SIZE, 16);
        assert_eq!(crate::view::BoomcamView::FIRST_SIZE, 280);
        assert_eq!(crate::world::BoomcamWorld::FIRST_SIZE, 48);
    }

    #[repr(C)]
    #[derive(Clone, Copy, Default)]
    struct Grown([u32; 3]);

    // SAFETY: It is only numbers.
    unsafe impl Growable for Grown {
        const NAME: &str = "Grown";
        const FIRST_SIZE: usize = 8;
    }

    #[test]
    fn older_and_newer_callers_have_only_the_fields_that_both_sides_know_read_and_written() {
        for (size, seen, left) in [(8, [8, 1, 0], [8, 7, 2, 3]), (16, [16, 1, 2], [16, 7, 7, 3])] {
            let mut callers: [u32; 4] = [size, 1, 2, 3];
            let pointer = callers.as_mut_ptr().cast::<Grown>();
            // SAFETY: The array is at least as long as its size says.
            unsafe {
                assert_eq!(read(pointer).unwrap().0, seen);
                fill(pointer, || Ok(Grown([7; 3]))).unwrap();
            }
            assert_eq!(callers, left);
        }
    }
}
