//! Where the probes stand.
//!
//! There are several grids, from fine to coarse. Each is fixed to the level, and only a *window* of it round the focus
//! is held. A window is made of *bricks*, which are cubes of probes that are traced and stored together. A brick's *slot*
//! in the store is its coordinates modulo the window's size, so a window that moves replaces only the bricks that it
//! leaves. `probes.wgsl` repeats these constants.

use glam::{IVec3, Vec3A};

/// The metres between the probes of each grid.
pub const SPACINGS: [f32; 5] = [1.0, 2.0, 4.0, 12.0, 36.0];
pub(crate) const BRICK_SIDE: i32 = 4;
pub const PROBES_IN_A_BRICK: usize = BRICK_SIDE.pow(3) as usize;
const WINDOW_BRICKS: IVec3 = IVec3::new(10, 6, 10);
const SLOTS_IN_A_WINDOW: usize = (WINDOW_BRICKS.x * WINDOW_BRICKS.y * WINDOW_BRICKS.z) as usize;
pub const SLOTS: usize = SLOTS_IN_A_WINDOW * SPACINGS.len();
/// How many cells from the focus a window is sure to cover, wherever the focus is in its brick.
pub(crate) const REACH: Vec3A = Vec3A::new(17.0, 9.0, 17.0);
/// Levels put their floors and walls at round numbers, so the probes stand this share of a cell off them.
const PHASE: Vec3A = Vec3A::new(0.43, 0.41, 0.39);

/// One point of one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ProbeKey {
    pub grid: usize,
    pub cell: IVec3,
}

impl ProbeKey {
    pub fn spacing(self) -> f32 {
        SPACINGS[self.grid]
    }

    pub fn position(self) -> Vec3A {
        (self.cell.as_vec3a() + PHASE) * self.spacing()
    }

    /// Its brick, and its index among that brick's probes.
    pub fn in_brick(self) -> (BrickKey, usize) {
        let side = IVec3::splat(BRICK_SIDE);
        (BrickKey { grid: self.grid, at: self.cell.div_euclid(side) }, index_in(self.cell.rem_euclid(side), side))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BrickKey {
    pub grid: usize,
    /// In bricks.
    pub at: IVec3,
}

impl BrickKey {
    pub fn slot(self) -> usize {
        self.grid * SLOTS_IN_A_WINDOW + index_in(self.at.rem_euclid(WINDOW_BRICKS), WINDOW_BRICKS)
    }

    pub fn probe(self, index: usize) -> ProbeKey {
        ProbeKey { grid: self.grid, cell: self.at * BRICK_SIDE + cell_in(index, IVec3::splat(BRICK_SIDE)) }
    }

    pub fn centre(self) -> Vec3A {
        self.probe(0).position().midpoint(self.probe(PROBES_IN_A_BRICK - 1).position())
    }
}

/// A position in a grid's own units, in which the probes stand at whole numbers.
pub(crate) fn in_cells(position: Vec3A, grid: usize) -> Vec3A {
    position / SPACINGS[grid] - PHASE
}

/// The same for the focus, less as many whole windows as leave every cell within reach small and positive.
pub(crate) fn wrapped_focus(focus: Vec3A, grid: usize) -> Vec3A {
    let window = (WINDOW_BRICKS * BRICK_SIDE).as_vec3a();
    in_cells(focus, grid).rem_euclid(window) + window
}

/// The first brick of each grid's window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Windows([IVec3; SPACINGS.len()]);

impl Windows {
    pub fn round(focus: Vec3A) -> Self {
        /// No level has geometry so far out, and the cells' arithmetic cannot overflow within it.
        const FARTHEST: Vec3A = Vec3A::splat(1e8);
        let focus = focus.clamp(-FARTHEST, FARTHEST);
        let first = |grid: usize| (in_cells(focus, grid) / BRICK_SIDE as f32).round().as_ivec3() - WINDOW_BRICKS / 2;
        Self(std::array::from_fn(first))
    }

    pub fn bricks(self) -> impl Iterator<Item = BrickKey> {
        (0..SLOTS).map(move |index| {
            let grid = index / SLOTS_IN_A_WINDOW;
            BrickKey { grid, at: self.0[grid] + cell_in(index % SLOTS_IN_A_WINDOW, WINDOW_BRICKS) }
        })
    }
}

/// Cells are numbered along X, then Y, then Z.
fn index_in(cell: IVec3, size: IVec3) -> usize {
    (cell.x + size.x * (cell.y + size.y * cell.z)) as usize
}

pub(crate) fn cell_in(index: usize, size: IVec3) -> IVec3 {
    let index = index as i32;
    IVec3::new(index % size.x, index / size.x % size.y, index / (size.x * size.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_fills_every_slot_once_and_holds_every_probe_within_reach() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let focus = Vec3A::new(dice.f32(), dice.f32(), dice.f32()) * 600.0 - 300.0;
            let mut slots = vec![None; SLOTS];
            for brick in Windows::round(focus).bricks() {
                assert!(slots[brick.slot()].replace(brick).is_none());
            }
            for grid in 0..SPACINGS.len() {
                let middle = in_cells(focus, grid);
                for cell in [(middle - REACH).floor(), (middle + REACH).ceil()] {
                    let key = ProbeKey { grid, cell: cell.as_ivec3() };
                    let (brick, index) = key.in_brick();
                    assert_eq!((slots[brick.slot()], brick.probe(index)), (Some(brick), key));
                }
            }
        }
    }
}
