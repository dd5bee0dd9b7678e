//! The level, as the game's callbacks or as triangles that the library holds.

use std::ffi::c_void;
use std::sync::Arc;

use boomcam_camera::{MeshWorld, World};

use crate::boundary::{BoomcamStatus, Failure, Growable, array, present, read};
use crate::camera::{BoomcamCamera, with_state};
use crate::space::{BoomcamVector, Space};

/// How far a ball can travel along a unit vector before it touches either side of a surface, or -1 if it can travel the whole
/// length. The ball starts clear. A radius of 0 is a ray.
pub type BoomcamSweep = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        from: *const BoomcamVector,
        direction: *const BoomcamVector,
        length: f64,
        radius: f64,
    ) -> f64,
>;

/// The distance from a point to the nearest surface, or the limit if none is that near.
pub type BoomcamRoom = Option<unsafe extern "C" fn(user: *mut c_void, at: *const BoomcamVector, limit: f64) -> f64>;

/// What stops the camera. Leave out the player, debris and triggers. The callbacks run on the caller's thread, during
/// boomcam_update and boomcam_next_target, and must not throw.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamWorld {
    pub size: u32,
    /// Handed to each callback.
    pub user: *mut c_void,
    pub sweep: BoomcamSweep,
    pub room: BoomcamRoom,
    /// May be null. It passes through what the body can be seen through, such as glass and foliage.
    pub sweep_opaque: BoomcamSweep,
    /// May be null. It also stops at what can be aimed at, such as enemies. Its radius is always 0.
    pub sweep_aim: BoomcamSweep,
}

// SAFETY: It is only numbers and pointers that may be null.
unsafe impl Growable for BoomcamWorld {
    const NAME: &str = "BoomcamWorld";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, sweep_aim) + size_of::<BoomcamSweep>();
}

struct Callbacks {
    table: BoomcamWorld,
    space: Space,
}

impl Callbacks {
    fn call(&self, sweep: BoomcamSweep, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let Self { table, space } = self;
        let from = space.point_out(from);
        let direction = space.direction_out(direction);
        let [length, radius] = [length, radius].map(|metres| space.length_out(metres));
        // SAFETY: The caller of `boomcam_set_world` gave this function for this use.
        let travel = unsafe { sweep.or(table.sweep)?(table.user, &from, &direction, length, radius) };
        (travel >= 0.0).then(|| space.length_in(travel))
    }
}

impl World for Callbacks {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        self.call(self.table.sweep, from, direction, length, radius)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        let Self { table, space } = self;
        let Some(room) = table.room else { return limit };
        let limit_in_units = space.length_out(limit);
        // SAFETY: The caller of `boomcam_set_world` gave this function for this use.
        let units = unsafe { room(table.user, &space.point_out(at), limit_in_units) };
        // The limit must come back exactly, whatever the change of units rounds it to.
        if units < limit_in_units { space.length_in(units) } else { limit }
    }

    fn sweep_opaque(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        self.call(self.table.sweep_opaque, from, direction, length, radius)
    }

    fn aim_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> Option<f64> {
        self.call(self.table.sweep_aim, from, direction, length, 0.0)
    }
}

/// Makes the camera ask these callbacks about the level. The table is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_set_world(
    camera: Option<&BoomcamCamera>,
    world: *const BoomcamWorld,
) -> BoomcamStatus {
    with_state(camera, |state| {
        // SAFETY: The caller's pointer is null or valid.
        let table = unsafe { read(world) }?;
        present("the world's sweep", table.sweep)?;
        present("the world's room", table.room)?;
        #[expect(clippy::arc_with_non_send_sync, reason = "copies of a camera may be dropped on different threads")]
        let callbacks = Arc::new(Callbacks { table, space: state.space });
        state.world = callbacks;
        Ok(())
    })
}

/// Makes these triangles the level, in place of any callbacks. They are copied. `positions` has three numbers for each
/// vertex, and `indices` three for each triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_set_mesh(
    camera: Option<&BoomcamCamera>,
    positions: *const f32,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
) -> BoomcamStatus {
    with_state(camera, |state| {
        // SAFETY: The caller's array is as long as its count.
        let positions = unsafe { array("positions", positions.cast::<[f32; 3]>(), vertex_count) }?;
        // SAFETY: So is this one.
        let triangles = unsafe { array("indices", indices.cast::<[u32; 3]>(), triangle_count) }?;
        if let Some(index) = triangles.as_flattened().iter().find(|&&index| index as usize >= vertex_count) {
            return Err(Failure::out_of_range(format!("an index is {index}, but there are {vertex_count} vertices")));
        }
        let corner = |index: u32| {
            let [x, y, z] = positions[index as usize].map(f64::from);
            state.space.point_in(BoomcamVector { x, y, z })
        };
        state.world = Arc::new(MeshWorld::new(triangles.iter().map(|corners| corners.map(corner)))?);
        Ok(())
    })
}
