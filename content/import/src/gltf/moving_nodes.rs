//! Finds the nodes of a level that move. Each plays the first clip that moves it.

use std::collections::{BTreeMap, HashMap};

use boomcam_scene::{Interpolation, MovingNode, NodePose, Property, Track};
use glam::DAffine3;
use gltf::json::animation::Animation;

use super::document::Document;
use super::nodes::Placed;
use super::tracks;
use crate::error::{Result, fail};

/// No key may be larger than this, so that a moving node stays where the rest of a level may be.
const LARGEST_VALUE: f64 = 1e9;
/// Exporters write tracks that hold a node where it is, to within this.
const STILL: f64 = 1e-6;

pub(super) struct MovingNodes {
    pub nodes: Vec<MovingNode>,
    /// For each entry of the layout, the index among `nodes` of itself or of the nearest one above it.
    pub carriers: Vec<Option<usize>>,
}

/// What one clip does to one node.
#[derive(Clone)]
struct Part {
    clip: String,
    loop_seconds: f64,
    tracks: Vec<Track>,
}

/// A clip that cannot be read is left out with a warning, since the level is still whole without it.
pub(super) fn find(document: &Document<'_>, layout: &[Placed<'_>]) -> MovingNodes {
    let rests: HashMap<usize, NodePose> = layout.iter().map(|placed| (placed.number, placed.pose)).collect();
    let mut parts: HashMap<usize, Part> = HashMap::new();
    let mut values_read = 0;
    for (number, clip) in document.root.animations.iter().enumerate() {
        let name = clip.name.clone().unwrap_or_else(|| format!("animations[{number}]"));
        match read_clip(document, clip, &name, &rests, &mut values_read) {
            Ok(new_parts) => {
                for (node, part) in new_parts {
                    parts.entry(node).or_insert(part);
                }
            }
            Err(fault) => document.source.warn(format!("the animation \"{name}\" does not play: {fault}")),
        }
    }

    let mut found = MovingNodes { nodes: Vec::new(), carriers: Vec::new() };
    for placed in layout {
        let parent = placed.parent.and_then(|parent| found.carriers[parent]);
        let part = parts.get(&placed.number).filter(|_| has_inverse(placed, document));
        found.carriers.push(part.map(|_| found.nodes.len()).or(parent));
        if let Some(Part { clip, loop_seconds, tracks }) = part.cloned() {
            let world_from_file = document.source.options.world_from_file();
            found.nodes.push(MovingNode {
                name: placed.name.clone(),
                parent,
                world_from_parent: placed.parent.map_or(world_from_file, |parent| layout[parent].world_from_node),
                rest: placed.pose,
                clip,
                loop_seconds,
                tracks,
                is_lift: false,
                is_addition: false,
            });
        }
    }
    found
}

/// The nodes that `clip` moves, by number.
fn read_clip(
    document: &Document<'_>,
    clip: &Animation,
    name: &str,
    rests: &HashMap<usize, NodePose>,
    values_read: &mut usize,
) -> Result<BTreeMap<usize, Part>> {
    let tracks = tracks::read(document, clip, |node| rests.contains_key(&node), values_read)?;
    for (_, track) in &tracks {
        let is_in_range = |number: f64| number.abs() <= LARGEST_VALUE;
        let numbers = track.values.iter().flat_map(|value| value.to_array()).chain(track.times.iter().copied());
        if !numbers.into_iter().all(is_in_range) {
            fail!("a key is not a finite number, or is beyond all reason");
        } else if !track.times.is_sorted() {
            fail!("its keys are not in the order of their times");
        }
    }
    let loop_seconds = tracks.iter().filter_map(|(_, track)| track.times.last().copied()).fold(0.0, f64::max);
    let mut parts = BTreeMap::new();
    for (node, track) in tracks {
        let new_part = || Part { clip: name.into(), loop_seconds, tracks: Vec::new() };
        parts.entry(node).or_insert_with(new_part).tracks.push(track);
    }
    parts.retain(|_, part| part.tracks.iter().any(changes));
    Ok(parts)
}

fn changes(track: &Track) -> bool {
    let first = track.at(f64::MIN);
    let differs = |value: glam::DVec4| {
        let is_same_rotation = track.property == Property::Rotation && value.abs_diff_eq(-first, STILL);
        !value.abs_diff_eq(first, STILL) && !is_same_rotation
    };
    // A spline can leave a value and come back to it between two keys.
    let share = if track.interpolation == Interpolation::CubicSpline { 0.3 } else { 0.0 };
    let between_keys = track.times.windows(2).map(|pair| pair[0] + share * (pair[1] - pair[0]));
    between_keys.chain(track.times.last().copied()).any(|seconds| differs(track.at(seconds)))
}

/// A node's triangles are stored as they are at rest, so one that is flattened there cannot be brought back.
fn has_inverse(placed: &Placed<'_>, document: &Document<'_>) -> bool {
    let inverse: DAffine3 = placed.world_from_node.inverse();
    if !inverse.is_finite() {
        document.source.warn(format!("node \"{}\" has no size at rest, so it is not animated", placed.name));
    }
    inverse.is_finite()
}
