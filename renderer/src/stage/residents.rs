//! The batches that never move. Their instance data is written to the GPU once, and a frame only picks among them.
//!
//! The copies of a mesh have neighbouring slots in the buffer, with those that are near in the world near in the order. So
//! the ones in view mostly form a few *runs* of slots, and each run is one instanced draw.

use std::ops::Range;

use boomcam_scene::Bounds;

use super::Batch;
use super::box_tree::BoxTree;
use super::geometry::{Cluster, Geometry};
use super::halving::split;
use crate::draws::{Draw, DrawKind};
use crate::frame::Frame;
use crate::instance_data::InstanceData;
use crate::{Gpu, kit};

pub(crate) struct Resident {
    pub batch: Batch,
    pub kind: DrawKind,
    /// If it is part of a node, which can be hidden, that node's index among the draw list's props.
    pub owner: Option<usize>,
}

impl Resident {
    /// What the residents that can share a draw have in common. Where two surfaces coincide, the later in this order shows.
    fn family(&self) -> impl Ord + use<> {
        (self.kind.depth_layer(), self.owner, self.batch.material, self.batch.casts_shadow, self.batch.mesh)
    }
}

/// One cluster of one resident.
struct Piece {
    /// In the world.
    bounds: Bounds,
    slot: u32,
    cluster: u32,
    /// The pieces that are the same cluster of one family's residents share this number, and stand together in the list.
    group: u32,
    /// The most that the resident's transform enlarges anything along one of its axes.
    scale: f32,
}

/// Pieces of one group that are drawn together, along with any whose slots lie between theirs.
struct Run<'a> {
    first: &'a Piece,
    slots: Range<u32>,
    /// The finest level of detail that any of them needs.
    level: usize,
    /// What they would draw one by one.
    needed_triangles: usize,
    bounds: Bounds,
}

pub(crate) struct Residents {
    /// By slot.
    pub all: Vec<Resident>,
    /// Holds [`InstanceData`], by slot.
    pub instances: wgpu::Buffer,
    pieces: Vec<Piece>,
    tree: BoxTree,
}

impl Residents {
    pub fn new(gpu: &Gpu, geometry: &Geometry, mut all: Vec<Resident>) -> Self {
        all.sort_by_key(Resident::family);
        let mut pieces = Vec::new();
        let mut first_slot = 0;
        for family in all.chunk_by_mut(|a, b| a.family() == b.family()) {
            split(family, 1, |resident| resident.batch.transform.translation);
            for (cluster, Cluster { bounds, .. }) in (0..).zip(&geometry.meshes[family[0].batch.mesh]) {
                let group = pieces.len() as u32;
                for (slot, Resident { batch, .. }) in (first_slot..).zip(&*family) {
                    let lengths = [0, 1, 2].map(|axis| batch.transform.matrix3.col(axis).length() as f32);
                    let scale = lengths.into_iter().fold(0.0, f32::max);
                    pieces.push(Piece { bounds: bounds.transformed(batch.transform), slot, cluster, group, scale });
                }
            }
            first_slot += family.len() as u32;
        }
        let data =
            |Resident { batch, kind, .. }: &Resident| InstanceData::new(batch.transform, *kind, batch.first_light);
        let instances: Vec<InstanceData> = all.iter().map(data).collect();
        Self {
            instances: kit::buffer(gpu, "resident instances", wgpu::BufferUsages::VERTEX, &instances),
            tree: BoxTree::new(pieces.iter().map(|piece| piece.bounds)),
            pieces,
            all,
        }
    }

    /// The draws of what is shown in the boxes that pass `may_see`. `tolerance` gives the metres by which a level of detail
    /// may stray in a box.
    pub fn draws(
        &self,
        frame: &Frame<'_>,
        may_see: impl Fn(Bounds) -> bool,
        tolerance: impl Fn(Bounds) -> f64,
    ) -> Vec<Draw> {
        let mut draws = Vec::new();
        for run in self.runs(frame, &may_see, tolerance) {
            let Resident { batch, kind, .. } = &self.all[run.first.slot as usize];
            let chunks = &self.cluster_of(frame, run.first).levels[run.level].chunks;
            let has_own_boxes = run.slots.len() == 1 && chunks.len() > 1;
            for chunk in chunks {
                let bounds = if has_own_boxes { chunk.bounds.transformed(batch.transform) } else { run.bounds };
                if !has_own_boxes || may_see(bounds) {
                    let draw = Draw::new(frame, chunk.clone(), batch.material, run.slots.clone(), bounds, *kind);
                    draws.push(Draw { casts_shadow: batch.casts_shadow, is_resident: true, ..draw });
                }
            }
        }
        draws
    }

    fn runs(
        &self,
        frame: &Frame<'_>,
        may_see: impl Fn(Bounds) -> bool,
        tolerance: impl Fn(Bounds) -> f64,
    ) -> Vec<Run<'_>> {
        let mut runs: Vec<Run<'_>> = Vec::new();
        for piece in self.tree.find(may_see).into_iter().map(|index| &self.pieces[index as usize]) {
            let Resident { batch, owner, .. } = &self.all[piece.slot as usize];
            if owner.is_some_and(|owner| frame.list.props.get(owner).is_none_or(|node| !node.is_shown)) {
                continue;
            }
            let levels = &self.cluster_of(frame, piece).levels;
            let most_error = tolerance(piece.bounds) as f32 / piece.scale;
            // Even a level with no error can differ in its shading, so a tolerance of 0 asks for the full surface.
            let level = levels.iter().rposition(|level| level.error < most_error).unwrap_or(0);
            let slots = piece.slot..piece.slot + 1;
            let alone =
                Run { first: piece, slots, level, needed_triangles: levels[level].triangles, bounds: piece.bounds };

            // Blended surfaces are sorted one by one.
            let most_waste =
                frame.gpu.caps.triangles_per_draw.filter(|_| !frame.stage.materials[batch.material].key.blended);
            let last = runs.last().filter(|last| last.first.group == piece.group);
            let joined = last.map(|last| last.joined(&alone)).filter(|run| {
                let drawn = run.slots.len() * levels[run.level].triangles;
                most_waste.is_some_and(|most| drawn - run.needed_triangles <= most)
            });
            if joined.is_some() {
                runs.pop();
            }
            runs.push(joined.unwrap_or(alone));
        }
        runs
    }

    fn cluster_of<'a>(&self, frame: &Frame<'a>, piece: &Piece) -> &'a Cluster {
        &frame.stage.geometry.meshes[self.all[piece.slot as usize].batch.mesh][piece.cluster as usize]
    }
}

impl Run<'_> {
    fn joined(&self, later: &Self) -> Self {
        Self {
            first: self.first,
            slots: self.slots.start..later.slots.end,
            level: self.level.min(later.level),
            needed_triangles: self.needed_triangles + later.needed_triangles,
            bounds: self.bounds.union(later.bounds),
        }
    }
}
