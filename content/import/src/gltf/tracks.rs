//! Reads an animation's channels.

use boomcam_scene::{Interpolation, Property, Track};
use glam::DVec4;
use gltf::json::animation::{self, Animation};
use gltf::json::validation::Checked;

use super::accessor::Elements;
use super::document::Document;
use crate::error::{Fault, Result, fail};

/// Channels can share their data, so a small file could otherwise ask for any amount of memory.
const MOST_VALUES: usize = 20_000_000;

/// Each track of the nodes that are `wanted`, with its node's number. Morph weights are left out. `values_read` counts
/// toward a limit for the whole file.
pub(super) fn read(
    document: &Document<'_>,
    clip: &Animation,
    wanted: impl Fn(usize) -> bool,
    values_read: &mut usize,
) -> Result<Vec<(usize, Track)>> {
    let mut tracks = Vec::new();
    for channel in clip.channels.iter().filter(|channel| wanted(channel.target.node.value())) {
        let sampler =
            clip.samplers.get(channel.sampler.value()).ok_or_else(|| Fault::new("a channel has no sampler"))?;
        let property = match channel.target.path {
            Checked::Valid(animation::Property::Translation) => Property::Translation,
            Checked::Valid(animation::Property::Rotation) => Property::Rotation,
            Checked::Valid(animation::Property::Scale) => Property::Scale,
            _ => continue,
        };
        let (interpolation, values_a_key) = match sampler.interpolation {
            Checked::Valid(animation::Interpolation::Step) => (Interpolation::Step, 1),
            Checked::Valid(animation::Interpolation::Linear) => (Interpolation::Linear, 1),
            Checked::Valid(animation::Interpolation::CubicSpline) => (Interpolation::CubicSpline, 3),
            Checked::Invalid => continue,
        };
        let keys = Elements::open(document, sampler.input, 1)?;
        let values = Elements::open(document, sampler.output, 3)?;
        let needed = keys.count * values_a_key;
        if keys.count == 0 || values.count < needed || !keys.is_stored() {
            fail!("a channel has {} values for {} keys", values.count, keys.count);
        }
        *values_read += needed;
        if *values_read > MOST_VALUES {
            fail!("the animations are over the limit of 20 million values");
        }
        let times = (0..keys.count).map(|key| keys.get::<1>(key)[0]).collect();
        let values = (0..needed).map(|index| DVec4::from(values.get::<4>(index))).collect();
        tracks.push((channel.target.node.value(), Track { property, interpolation, times, values }));
    }
    Ok(tracks)
}
