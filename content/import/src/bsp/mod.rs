//! Compiled maps: Source's VBSP and Quake 3's IBSP. No maintained crate reads their lightmaps, so the readers are ours.
//!
//! The player collides with brushes, as in the games. The camera collides with what is seen, and with the sky.

mod assembly;
mod atlas;
mod brush;
mod entities;
pub(crate) mod quake;
pub(crate) mod source;
pub(crate) mod table;
mod tokens;
