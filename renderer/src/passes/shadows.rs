//! The sun's cascaded shadow map: one layer of depth for each cascade that `cascades::fit` chooses.
//!
//! A cascade is kept from frame to frame while it covers the same box of the world, as [`ShadowMap`] describes. Each
//! cascade shades only one slice of the view, so a patch whose shadow cannot fall in that slice waits until it can.

use std::collections::HashMap;

use boomcam_scene::{Bounds, DebugView};

use crate::Gpu;
use crate::cascades::{self, CASCADES, Cascade};
use crate::draws::Draws;
use crate::frame::Frame;
use crate::mesh_pipeline::{MeshPipeline, nearest_wins};
use crate::pipeline::Pipeline;
use crate::shadow_map::{LayerView, ShadowKind, ShadowMap, add_patch};
use crate::stage::ShaderKey;

pub(crate) struct Shadows {
    /// An array of depth textures, with a layer for each cascade.
    pub map: wgpu::TextureView,
    pub cascades: Vec<Cascade>,
}

pub(crate) struct ShadowPass {
    map: ShadowMap,
    /// What the last frame left in the map.
    cascades: Vec<Cascade>,
    /// For each cascade, the boxes in which something has moved since their shadows were last drawn.
    stale: [Vec<Bounds>; CASCADES],
}

impl ShadowPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { map: ShadowMap::new(gpu, ShadowKind::Sun, CASCADES), cascades: Vec::new(), stale: Default::default() }
    }

    pub fn draw(&mut self, frame: &Frame<'_>, draws: &Draws) -> Shadows {
        let settings = &frame.settings.shadows;
        let moved = self.map.begin(frame, draws, if settings.enabled { settings.resolution } else { 1 });
        let scene = draws.movers.iter().map(|mover| mover.bounds).fold(frame.stage.bounds, Bounds::union);
        let cascades = fit_cascades(frame, scene);
        for (layer, cascade) in cascades.iter().enumerate() {
            let is_kept = self.cascades.get(layer).is_some_and(|old| old.volume == cascade.volume);
            let view = LayerView {
                layer,
                clip_from_world: cascade.clip_from_world,
                lamp: None,
                tolerance: cascade.texel_metres,
            };
            let stale = &mut self.stale[layer];
            let Some(moved) = moved.as_ref().filter(|_| is_kept) else {
                stale.clear();
                self.map.draw(frame, draws, view, None);
                continue;
            };
            for &bounds in moved {
                add_patch(stale, bounds);
            }
            let start = layer.checked_sub(1).map_or(0.0, |nearer| cascades[nearer].end);
            let is_due = |patch: &mut Bounds| may_shade(frame, *patch, scene, start, cascade);
            let due: Vec<Bounds> = stale.extract_if(.., is_due).collect();
            self.map.draw(frame, draws, view, Some(&due));
        }
        self.cascades.clone_from(&cascades);
        Shadows { map: self.map.view.clone(), cascades }
    }
}

/// Whether the shadow of something in `caster` can fall in view, between the depth `start` and the cascade's end.
fn may_shade(frame: &Frame<'_>, caster: Bounds, scene: Bounds, start: f64, cascade: &Cascade) -> bool {
    /// Covers the filter's reach and a receiver's lift off its surface.
    const MARGIN_TEXELS: f64 = 6.0;
    if frame.settings.view == DebugView::ShadowMap {
        return true;
    }
    let caster = caster.grown(MARGIN_TEXELS * cascade.texel_metres);
    let to_sun = frame.to_sun();
    let metres_to_lowest_ground = (caster.max.y - scene.min.y) / to_sun.y.max(1e-9);
    // With the sun on the horizon, a shadow leaves the scene before it reaches the ground.
    let metres_across_scene = caster.size().length() + scene.size().length();
    let travel = -to_sun * metres_to_lowest_ground.min(metres_across_scene);
    let frustum = frame.screen.frustum(frame.screen.whole());
    frustum.may_see_swept(caster, travel, frame.list.viewpoint.forward(), start..cascade.end)
}

fn fit_cascades(frame: &Frame<'_>, scene: Bounds) -> Vec<Cascade> {
    // A baked level has no sun.
    if frame.stage.is_baked {
        return Vec::new();
    }
    let screen = frame.screen;
    let aspect = f64::from(screen.size.x) / f64::from(screen.size.y);
    let frustum = screen.frustum(screen.whole());
    cascades::fit(&frame.list.viewpoint, aspect, &frustum, scene, frame.to_sun(), &frame.settings.shadows)
}

pub(crate) struct Pipelines {
    pub by_key: HashMap<(ShadowKind, ShaderKey), Pipeline>,
    /// For solid surfaces that are close enough to a lamp to be its bulb.
    pub housing: Pipeline,
}

/// Only a masked material reads its textures here, so all the others share one pipeline.
pub(super) fn pipelines(gpu: &Gpu, opaque: &[ShaderKey]) -> Pipelines {
    let base = |kind: ShadowKind| MeshPipeline {
        depth: Some(wgpu::DepthStencilState {
            format: kind.format(),
            bias: wgpu::DepthBiasState { slope_scale: -1.0, ..Default::default() },
            ..nearest_wins(true)
        }),
        // A one-sided wall or roof must keep the sun out too.
        double_sided: true,
        clamps_depth: kind == ShadowKind::Sun,
        ..MeshPipeline::new("shadows")
    };
    let mut by_key = HashMap::new();
    for kind in [ShadowKind::Sun, ShadowKind::Lamp] {
        let solid = MeshPipeline { vertex_entry: "position_only", ..base(kind) }.build(gpu);
        let masked = |key: ShaderKey| {
            MeshPipeline { fragment_entry: Some("masked"), constants: &[key.constant()], ..base(kind) }.build(gpu)
        };
        by_key.extend(opaque.iter().map(|&key| ((kind, key), if key.masked { masked(key) } else { solid.clone() })));
    }
    let housing = MeshPipeline { fragment_entry: Some("housing"), ..base(ShadowKind::Lamp) }.build(gpu);
    Pipelines { by_key, housing }
}
