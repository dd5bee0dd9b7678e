//! Compiled maps: Source's VBSP and Quake 3's IBSP. No maintained crate reads their lightmaps, so the readers are ours.
//!
//! The camera collides with solid faces and the sky. The player collides with those faces, so that the eye is never
//! inside one, and with brushes, as in the games.

mod assembly;
mod atlas;
mod brush;
mod entities;
mod lattice;
mod movers;
pub(crate) mod quake;
mod sky;
pub(crate) mod source;
pub(crate) mod table;
pub(crate) mod tokens;
