//! The camera behind a C interface. `include/boomcam.h` is generated from this crate.
//!
//! # Safety
//!
//! Every function asks the same of its caller: a pointer is null, or is valid for its type for the length of the call. A
//! struct is as long as its `size` says, an array as long as its count, and text ends with a zero.

mod action;
mod boundary;
mod camera;
mod input;
mod settings;
mod space;
mod view;
mod world;
