//! A level's indirect light and its lamps' shadows, traced on the CPU with no baking step. It knows nothing of the GPU.
//!
//! A *probe* holds the light that arrives at one point from the sky and from other surfaces. [`LevelLight`] keeps grids
//! of them round a focus, and a [`LampMap`] for each lamp. The renderer copies both to the GPU as they change.
//!
//! Light is in the renderer's units, in which white ground under the default sun has a radiance near 1.

mod atmosphere;
mod bvh;
mod cube;
mod emitters;
mod field;
mod finish;
mod geometry;
mod grid;
mod lamps;
mod level_light;
mod memo;
mod site;
#[cfg(test)]
mod tests;
mod tracer;
mod workers;

pub use atmosphere::{Daylight, SKY_TABLE_SIZE};
pub use cube::AmbientCube;
pub use grid::{PROBES_IN_A_BRICK, SLOTS, SPACINGS};
pub use lamps::{HOUSING_RADIUS, LampMap};
pub use level_light::{ArrivedMap, LevelLight, Pace, Reading, Request};
pub use tracer::{Brick, Probe};
