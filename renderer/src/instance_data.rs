//! What the vertex stage reads for each placed batch.
//!
//! A place in the world is a whole number of *cells* and the metres left over. The shader subtracts the lens's cells as
//! integers, so an instance keeps its precision however far out it stands, and need not be written again when the lens moves.

use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat4, DVec3, IVec3, Vec4};

use crate::draws::DrawKind;

/// `CELL_METRES` in `mesh.wgsl`.
const CELL_METRES: f64 = 16.0;
/// `BODY_BIAS` in `dither.wgsl`.
const BODY_BIAS: f32 = 2.0;
/// `BACKDROP_SCALE` in `frame.wgsl`.
const BACKDROP_SCALE: f32 = 1.0 / 67_108_864.0;

/// It is `Instance` in `mesh.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct InstanceData {
    /// The rows of the transform to positions relative to the cell.
    cell_from_model: [Vec4; 3],
    /// The rows of the transform to how far a vertex must move to be where it was a frame ago.
    motion_from_model: [Vec4; 3],
    cell: IVec3,
    first_light: u32,
    glow: f32,
    /// How much has dissolved, plus a bias that marks the player's body. See `dither.wgsl`.
    dither_lane: f32,
    /// Scales depth, to put the backdrop and the sky behind the world.
    depth_scale: f32,
    padding: f32,
}

impl InstanceData {
    /// Something that is still and whole.
    pub fn new(world_from_model: DAffine3, kind: DrawKind, first_light: u32) -> Self {
        let (cell, translation) = cell_and_remainder(world_from_model.translation);
        Self {
            cell_from_model: rows(DAffine3 { translation, ..world_from_model }.into()),
            cell,
            first_light,
            glow: 1.0,
            dither_lane: if kind == DrawKind::Body { BODY_BIAS } else { 0.0 },
            depth_scale: [1.0, BACKDROP_SCALE, 0.0][usize::from(kind.depth_layer())],
            ..Self::zeroed()
        }
    }

    pub fn with_motion_and_glow(self, motion_from_model: DMat4, glow: f32) -> Self {
        Self { motion_from_model: rows(motion_from_model), glow, ..self }
    }

    pub fn dissolved(self, share: f32) -> Self {
        Self { dither_lane: self.dither_lane + share, ..self }
    }
}

pub(crate) fn cell_and_remainder(place: DVec3) -> (IVec3, DVec3) {
    let cell = (place / CELL_METRES).round();
    (cell.as_ivec3(), place - cell * CELL_METRES)
}

pub(crate) fn rows(matrix: DMat4) -> [Vec4; 3] {
    [0, 1, 2].map(|row| matrix.row(row).as_vec4())
}
