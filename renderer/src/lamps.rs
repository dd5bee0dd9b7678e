//! Which lamps shine in a frame, and how each is drawn.
//!
//! The few that give most light at the pivot are *near lamps*, which light every pixel and have shadow maps. The rest are
//! *far lamps*, which the ambient pass adds. A lamp that is about to change places with another is partly each, so none pops.

use boomcam_scene::{Bounds, DrawList, Lamp};
use glam::DVec3;

use crate::frame::Frame;
use crate::region::Region;
use crate::uniforms::LampUniform;

/// A near lamp starts to become a far one when the best far one has this share of its weight.
const HANDOVER_FROM: f32 = 0.75;

pub(crate) struct Shining {
    /// An index into the stage's lamps.
    pub index: usize,
    pub lamp: Lamp,
    /// The share of its light that is drawn this way.
    pub share: f32,
    /// The pixels that it can reach.
    pub region: Region,
}

#[derive(Default)]
pub(crate) struct Lamps {
    /// These may be out of view, since their shadow maps are kept up.
    pub near: Vec<Shining>,
    pub far: Vec<Shining>,
}

impl Shining {
    /// `map` says which shadow map is its own.
    pub fn uniform(&self, lens: DVec3, map: usize) -> LampUniform {
        let (cone_axis, cone_offset) = self.lamp.cone_terms();
        LampUniform {
            position: (self.lamp.position - lens).as_vec3(),
            range: self.lamp.range,
            intensity: self.lamp.intensity * self.share,
            cone_offset,
            cone_axis,
            map: map as f32,
        }
    }
}

/// How far a lamp is switched on, from 0 to 1.
pub(crate) fn glow(lamp: &Lamp, list: &DrawList) -> f32 {
    lamp.prop.map_or(1.0, |prop| list.props.get(prop).map_or(0.0, |prop| prop.glow))
}

pub(crate) fn choose(frame: &Frame<'_>) -> Lamps {
    let mut lamps = Lamps::default();
    if !frame.settings.lamps.enabled {
        return lamps;
    }
    let traced = &frame.stage.light.traced;
    let frustum = frame.screen.frustum(frame.screen.whole());
    let mut ranked: Vec<(f32, Shining)> = Vec::new();
    for (index, (&lamp, arrived)) in traced.lamps().iter().zip(traced.lamp_maps()).enumerate() {
        let Some(arrived) = arrived else { continue };
        let share = arrived.presence * glow(&lamp, frame.list);
        let reached = arrived.map.bounds;
        let region = if frustum.may_see(reached) { frame.screen.region(reached, 1.0) } else { frame.screen.nothing() };
        if share > 0.0 {
            // Lamps that tie would all be far ones, so each has a handicap of its own.
            let handicap = 1.0 - 0.4 * (index as f32 * 0.618_034).fract();
            let weight = share * handicap * weight(&lamp, reached, frame.list.viewpoint.pivot);
            ranked.push((weight, Shining { index, lamp, share, region }));
        }
    }
    ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let most_near = frame.settings.lamps.shadows as usize;
    let best_far = ranked.get(most_near).map_or(0.0, |(weight, _)| *weight);
    for (rank, (weight, shining)) in ranked.into_iter().enumerate() {
        let lead = (1.0 - best_far / weight.max(f32::MIN_POSITIVE)) / (1.0 - HANDOVER_FROM);
        let nearness = if rank < most_near { lead.clamp(0.0, 1.0) } else { 0.0 };
        if nearness > 0.0 {
            lamps.near.push(Shining { share: shining.share * nearness, ..shining });
        }
        if nearness < 1.0 && !shining.region.is_empty() {
            lamps.far.push(Shining { share: shining.share * (1.0 - nearness), ..shining });
        }
    }
    lamps
}

/// Roughly the light that a lamp gives at the pivot. One that does not reach that room counts as much farther off.
fn weight(lamp: &Lamp, reached: Bounds, pivot: DVec3) -> f32 {
    let outside = pivot.clamp(reached.min, reached.max).distance(pivot);
    let metres = (lamp.position.distance(pivot) + 4.0 * outside) as f32;
    lamp.intensity.max_element() / (metres * metres + 4.0)
}
