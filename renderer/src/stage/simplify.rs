//! Levels of detail: coarser sets of triangles over the same vertices, for when a surface is too far off to show the rest.

use boomcam_scene::{Bounds, Vertex};
use meshopt::{SimplifyOptions, VertexDataAdapter};
use rustc_hash::FxHashMap;

/// Fewer triangles than this cost less than their draw does.
const LEAST_TRIANGLES: usize = 128;
/// Each level aims at a quarter of the triangles of the one before, and is kept if it has at most this share.
const MOST_KEPT_SHARE: f32 = 0.6;
/// A level may drop small loose parts, but must keep this share of the area. Otherwise a wall of separate bricks would vanish.
const LEAST_AREA_SHARE: f32 = 0.75;
/// No level strays by more than this share of the longest side of the box round the triangles.
const MOST_ERROR_SHARE: f32 = 0.1;
/// How much a change of the normal, the UV and the colour counts, against one of position.
const ATTRIBUTE_WEIGHTS: [f32; 8] = [0.5, 0.5, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0];

pub(super) struct Simplified {
    pub indices: Vec<u32>,
    /// About how far it strays from the full surface, in the vertices' units.
    pub error: f32,
}

/// The coarser levels of some triangles, the finest first. Their open edges stay as they are, so that no crack shows
/// between neighbours that are drawn at different levels.
pub(super) fn coarser_levels(vertices: &[Vertex], indices: &[u32]) -> Vec<Simplified> {
    let mut levels: Vec<Simplified> = Vec::new();
    let Ok(positions) = VertexDataAdapter::new(bytemuck::cast_slice(vertices), size_of::<Vertex>(), 0) else {
        return levels;
    };
    let attributes: Vec<[f32; 8]> = vertices.iter().map(attributes_of).collect();
    let side = Bounds::of(vertices.iter().map(|vertex| vertex.position.as_dvec3())).size().max_element() as f32;
    let indices = &welded(vertices, indices)[..];
    let least_area = LEAST_AREA_SHARE * area(vertices, indices);
    loop {
        let (finer, finer_error) = levels.last().map_or((indices, 0.0), |last| (&last.indices[..], last.error));
        if finer.len() < 3 * LEAST_TRIANGLES {
            return levels;
        }
        let mut error = 0.0;
        let coarser = meshopt::simplify_with_attributes_and_locks(
            finer,
            &positions,
            attributes.as_flattened(),
            &ATTRIBUTE_WEIGHTS,
            size_of_val(&ATTRIBUTE_WEIGHTS),
            &vec![false; vertices.len()],
            finer.len() / 12 * 3,
            MOST_ERROR_SHARE * side,
            SimplifyOptions::LockBorder
                | SimplifyOptions::Sparse
                | SimplifyOptions::ErrorAbsolute
                | SimplifyOptions::Prune,
            Some(&mut error),
        );
        if coarser.len() as f32 > MOST_KEPT_SHARE * finer.len() as f32 || area(vertices, &coarser) < least_area {
            return levels;
        }
        levels.push(Simplified { indices: coarser, error: error.max(finer_error) });
    }
}

/// The same triangles, with equal vertices shared. Some exporters give each triangle its own, and the simplifier would take
/// every edge for a seam.
fn welded(vertices: &[Vertex], indices: &[u32]) -> Vec<u32> {
    let mut first_with: FxHashMap<&[u8], u32> = FxHashMap::default();
    let first = |(index, vertex)| *first_with.entry(bytemuck::bytes_of::<Vertex>(vertex)).or_insert(index);
    let firsts: Vec<u32> = (0..).zip(vertices).map(first).collect();
    indices.iter().map(|&index| firsts[index as usize]).collect()
}

fn attributes_of(vertex: &Vertex) -> [f32; 8] {
    let Vertex { normal, uv, color, .. } = vertex;
    let [red, green, blue, _] = color.map(|channel| f32::from(channel) / f32::from(u16::MAX));
    [normal.x, normal.y, normal.z, uv.x, uv.y, red, green, blue]
}

fn area(vertices: &[Vertex], indices: &[u32]) -> f32 {
    let triangles =
        indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(|at| vertices[at as usize].position));
    triangles.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3, Vec4};

    use super::*;

    /// A square of 40 by 40 cells, each a metre wide. With `gap`, no cell touches another.
    fn tiles(gap: f32, height: impl Fn(Vec2) -> f32) -> (Vec<Vertex>, Vec<u32>) {
        let mut vertices: Vec<Vertex> = Vec::new();
        let mut indices = Vec::new();
        for cell in (0..1600).map(|cell| Vec2::new((cell % 40) as f32, (cell / 40) as f32)) {
            for corner in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::X] {
                let at = cell + corner * (1.0 - gap);
                let vertex = Vertex::new(Vec3::new(at.x, height(at), at.y), Vec3::Y, at, Vec4::ONE);
                let known = vertices.iter().rposition(|other| *other == vertex);
                indices.push(known.unwrap_or(vertices.len()) as u32);
                vertices.extend(known.is_none().then_some(vertex));
            }
        }
        (vertices, indices)
    }

    #[test]
    fn a_hill_gets_coarser_levels_that_keep_its_rim_and_say_how_far_they_stray() {
        let (vertices, indices) = tiles(0.0, |at| 2.0 * (at.x / 6.0).sin() * (at.y / 6.0).sin());
        let levels = coarser_levels(&vertices, &indices);
        assert!(levels.len() >= 2 && levels[0].indices.len() <= indices.len() / 4);
        assert!(levels[0].error > 0.001 && levels[0].error < 0.1 && levels[1].error > levels[0].error);
        let is_on_rim = |at: &u32| [0.0, 40.0].contains(&vertices[*at as usize].position.x);
        for level in levels {
            assert!(indices.iter().filter(|at| is_on_rim(at)).all(|at| level.indices.contains(at)));
        }
    }

    #[test]
    fn a_floor_of_separate_tiles_loses_none() {
        let (vertices, indices) = tiles(0.1, |_| 0.0);
        assert!(coarser_levels(&vertices, &indices).is_empty());
    }
}
