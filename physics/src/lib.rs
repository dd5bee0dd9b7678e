//! The static world, the character's movement and loose debris, on rapier's colliders and BVH.
//!
//! The last test, against one triangle, is exact and in f64. Rapier's own shape cast is iterative and in f32: on a
//! 100 m triangle it errs by centimetres, which shakes a camera and snags a walk.

mod camera_world;
mod capsule;
mod carrying;
mod character;
mod debris;
#[cfg(test)]
mod dense_mesh_tests;
mod movement;
mod moving_world;
mod obstacles;
mod part;
mod reach;
mod settings;
mod spawn;
mod stairs;
mod static_world;
mod surfaces;
mod triangle;

pub use camera_world::{CameraWorld, Mover, MoverKind};
pub use carrying::yaw_of;
pub use character::{Character, Intent};
pub use debris::{BoxId, Debris};
pub use moving_world::{MovingObstacles, MovingWorld, SeenNodes};
pub use reach::{LONGEST_FALL, floors_at, reachable};
pub use settings::PlayerSettings;
pub use spawn::{SpawnSearch, find_spawn, ground_spawn, room_behind};
pub use static_world::StaticWorld;
pub use triangle::Triangle;

/// The length of one step of the player and the debris.
pub const STEP_SECONDS: f64 = 1.0 / 60.0;
