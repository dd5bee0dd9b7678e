//! The tree that divides a VBSP into leaves. It alone says which model a brush belongs to, and which area a point is in.

use std::collections::BTreeSet;

use boomcam_scene::Bounds;
use glam::DVec3;

use crate::bsp::table::{Record, Table};
use crate::error::{Result, fail};

const SOLID_CONTENTS: u32 = 1;
/// Compilers make trees a few dozen deep. A search gives up here, so that a damaged one cannot make it slow.
const DEEPEST: usize = 512;

#[derive(Debug)]
struct Node {
    normal: DVec3,
    distance: f64,
    /// In front of the plane, then behind it. A leaf's number is stored with its bits inverted.
    children: [i32; 2],
}

#[derive(Debug)]
pub(super) struct Leaf {
    pub is_solid: bool,
    /// The leaves that are sealed off together share an area.
    pub area: u16,
    pub bounds: Bounds,
}

#[derive(Debug)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
}

impl Tree {
    pub fn new(nodes: &Table<'_>, leaves: &Table<'_>, planes: &Table<'_>) -> Result<Self> {
        let node = |node: Record<'_>| {
            let plane = planes.get(node.i32(0))?;
            Ok(Node { normal: plane.vector(0), distance: plane.float(12), children: [node.i32(4), node.i32(8)] })
        };
        let leaf = |leaf: Record<'_>| {
            let corner = |at: usize| DVec3::from([at, at + 2, at + 4].map(|at| f64::from(leaf.i16(at))));
            Leaf {
                is_solid: leaf.u32(0) & SOLID_CONTENTS != 0,
                area: leaf.u16(6) & 0x1FF,
                bounds: Bounds::of([corner(8), corner(14)]),
            }
        };
        Ok(Self { nodes: nodes.all().map(node).collect::<Result<_>>()?, leaves: leaves.all().map(leaf).collect() })
    }

    /// The number of the leaf that holds `point`, or `None` inside a wall.
    pub fn open_leaf_at(&self, point: DVec3) -> Option<usize> {
        let mut number = 0;
        for _ in 0..DEEPEST {
            let node = self.nodes.get(number as usize)?;
            number = node.children[usize::from(node.normal.dot(point) < node.distance)];
            if number < 0 {
                return Some(!number as usize).filter(|&leaf| self.leaves.get(leaf).is_some_and(|leaf| !leaf.is_solid));
            }
        }
        None
    }

    pub fn area_at(&self, point: DVec3) -> Option<u16> {
        self.open_leaf_at(point).map(|leaf| self.leaves[leaf].area)
    }
}

pub(super) fn brushes_under(
    root: i32,
    nodes: &Table<'_>,
    leaves: &Table<'_>,
    leaf_brushes: &Table<'_>,
) -> Result<BTreeSet<u16>> {
    let mut brushes = BTreeSet::new();
    let mut waiting = vec![root];
    let mut seen = BTreeSet::new();
    while let Some(number) = waiting.pop() {
        if number < 0 {
            let leaf = leaves.get(!number)?;
            brushes.extend(leaf_brushes.range(leaf.u16(24), leaf.u16(26))?.all().map(|brush| brush.u16(0)));
        } else if seen.insert(number) {
            waiting.extend(nodes.range(number, 1)?.all().flat_map(|node| [node.i32(4), node.i32(8)]));
        } else {
            fail!("node {number} is its own ancestor, or has two parents");
        }
    }
    Ok(brushes)
}
