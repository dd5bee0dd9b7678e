//! A cube of six shadow layers for each near lamp. A lamp keeps its cube for as long as it stays near, so its layers are
//! only patched, as [`ShadowMap`] describes. They are drawn with `shadows.wgsl`.

use glam::{DMat4, DVec3, DVec4};

use crate::Gpu;
use crate::draws::Draws;
use crate::frame::Frame;
use crate::lamps::Lamps;
use crate::shadow_map::{LayerView, ShadowKind, ShadowMap};

/// The most that `client.render.lamps.shadows` allows.
const CUBES: usize = 4;
const RESOLUTION: u32 = 512;
/// The near plane, in metres.
const NEAR: f64 = 0.03;

pub(crate) struct LampShadows {
    pub map: wgpu::TextureView,
    /// Each near lamp's cube, in their order.
    pub cubes: Vec<usize>,
}

pub(crate) struct LampShadowPass {
    map: ShadowMap,
    /// The lamp that each cube holds, as an index into the stage's.
    owners: [Option<usize>; CUBES],
}

impl LampShadowPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { map: ShadowMap::new(gpu, ShadowKind::Lamp, 6 * CUBES), owners: [None; CUBES] }
    }

    pub fn draw(&mut self, frame: &Frame<'_>, draws: &Draws, lamps: &Lamps) -> LampShadows {
        let has_lamps = !frame.stage.light.traced.lamps().is_empty();
        let moved = self.map.begin(frame, draws, if has_lamps { RESOLUTION } else { 1 });
        for owner in &mut self.owners {
            owner.take_if(|owner| moved.is_none() || lamps.near.iter().all(|shining| shining.index != *owner));
        }
        let mut cubes = Vec::new();
        for shining in &lamps.near {
            let kept = self.owners.iter().position(|&owner| owner == Some(shining.index));
            let Some(cube) = kept.or_else(|| self.owners.iter().position(Option::is_none)) else { break };
            self.owners[cube] = Some(shining.index);
            cubes.push(cube);
            let lamp_from_world = DMat4::from_translation(frame.screen.lens - shining.lamp.position);
            for face in 0..6 {
                let view = LayerView {
                    layer: 6 * cube + face,
                    clip_from_world: clip_from_lamp(face) * lamp_from_world,
                    lamp: Some(shining.lamp),
                    tolerance: 0.0,
                };
                self.map.draw(frame, draws, view, moved.as_deref().filter(|_| kept.is_some()));
            }
        }
        LampShadows { map: self.map.view.clone(), cubes }
    }
}

/// A square view of 90° along +X, -X, +Y, -Y, +Z or -Z, with depth reversed.
fn clip_from_lamp(face: usize) -> DMat4 {
    let axis = |step: usize| DVec3::AXES[(face / 2 + step) % 3].extend(0.0);
    let sign = if face.is_multiple_of(2) { 1.0 } else { -1.0 };
    DMat4::from_cols(-sign * axis(1), axis(2), DVec4::W * NEAR, sign * axis(0)).transpose()
}
