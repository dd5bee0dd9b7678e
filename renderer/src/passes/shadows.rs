//! The sun's cascaded shadow map: one layer of depth for each cascade that `cascades::fit` chooses.
//!
//! A cascade is kept from frame to frame while it covers the same box of the world. Only the rectangle round whatever
//! has moved is then erased and drawn again. Nothing that dissolves on screen dissolves here, so the cutaway and the
//! body's fade never change a shadow.

use std::collections::HashMap;

use boomcam_scene::Bounds;
use bytemuck::Zeroable;
use glam::UVec2;

use crate::cascades::{self, CASCADES, Cascade};
use crate::draws::{Draws, Mover, bounds_of};
use crate::encoder::Depth;
use crate::frame::{Frame, FrameBindings};
use crate::mesh_pipeline::{MeshPipeline, nearest_wins};
use crate::region::{Region, Screen};
use crate::screen_pipeline::{ScreenPipeline, ScreenPipelineDescriptor};
use crate::stage::ShaderKey;
use crate::uniforms::FrameUniform;
use crate::{Gpu, kit};

pub(crate) struct Shadows {
    /// An array of depth textures, with a layer for each cascade.
    pub map: wgpu::TextureView,
    pub cascades: Vec<Cascade>,
}

pub(crate) struct ShadowPass {
    map: ShadowMap,
    /// A clear ignores the scissor, so part of a layer is erased by drawing the far plane over it.
    eraser: ScreenPipeline,
}

struct ShadowMap {
    view: wgpu::TextureView,
    layers: [Layer; CASCADES],
    contents: Option<Contents>,
}

struct Layer {
    view: wgpu::TextureView,
    /// Holds the sun's projection in place of the camera's.
    bindings: FrameBindings,
}

/// What the last frame left in the map.
#[derive(Default)]
struct Contents {
    stage_serial: u64,
    cascades: Vec<Cascade>,
    movers: Vec<Mover>,
}

impl ShadowPass {
    pub fn new(gpu: &Gpu) -> Self {
        let eraser = ScreenPipelineDescriptor {
            fragment_entry: None,
            depth: Some(kit::depth_state(wgpu::CompareFunction::Always, true)),
            ..ScreenPipelineDescriptor::new("shadows", &[])
        };
        Self { map: ShadowMap::new(gpu, 1), eraser: eraser.build(gpu) }
    }

    pub fn draw(&mut self, frame: &Frame<'_>, draws: &Draws) -> Shadows {
        let settings = &frame.settings.shadows;
        let resolution = if settings.enabled { settings.resolution } else { 1 };
        if resolution != self.map.view.texture().width() {
            self.map = ShadowMap::new(frame.gpu, resolution);
        }
        let cascades = fit_cascades(frame, draws);
        let stage_serial = frame.stage.serial;
        let new = Contents { stage_serial, cascades: cascades.clone(), movers: draws.movers.clone() };
        let is_same_scene = |old: &Contents| old.stage_serial == stage_serial && old.movers.len() == draws.movers.len();
        let old = self.map.contents.replace(new).filter(is_same_scene).unwrap_or_default();
        let moved = moved_bounds(&old.movers, &draws.movers);
        for (index, cascade) in cascades.iter().enumerate() {
            let is_kept = old.cascades.get(index).is_some_and(|old| old.volume == cascade.volume);
            self.draw_cascade(frame, draws, cascade, &self.map.layers[index], is_kept.then_some(&moved));
        }
        Shadows { map: self.map.view.clone(), cascades }
    }

    /// With `patches`, only the shadows of those boxes are drawn again.
    fn draw_cascade(
        &self,
        frame: &Frame<'_>,
        draws: &Draws,
        cascade: &Cascade,
        layer: &Layer,
        patches: Option<&[Bounds]>,
    ) {
        let size = UVec2::splat(self.map.view.texture().width());
        let screen = Screen { clip_from_world: cascade.clip_from_world, lens: frame.screen.lens, size };
        let regions: Vec<Region> = match patches {
            Some(patches) => {
                patches.iter().map(|&patch| screen.region(patch, 1.0)).filter(|region| !region.is_empty()).collect()
            }
            None => vec![screen.whole()],
        };
        if regions.is_empty() {
            return;
        }
        let clip_from_world = cascade.clip_from_world.as_mat4();
        let sun_view = FrameUniform { clip_from_world, anisotropy_taps: 1.0, ..Zeroable::zeroed() };
        layer.bindings.uniform.write(frame.gpu, sun_view);

        let depth = if patches.is_some() { Depth::Load(&layer.view) } else { Depth::Clear(&layer.view) };
        let mut pass = frame.begin_pass("shadows", &[], depth);
        pass.set_bind_group(0, &layer.bindings.group, &[]);
        for region in regions {
            if patches.is_some() {
                region.scissor(&mut pass);
                self.eraser.record(frame, &mut pass, &[]);
            }
            let frustum = screen.frustum(region);
            let casters =
                draws.all.iter().filter(|draw| draw.casts_shadow && !draw.key.blended && frustum.may_see(draw.bounds));
            draws.record(frame, &mut pass, casters, |draw| &frame.stage.pipelines.shadows[&draw.key]);
        }
    }
}

impl ShadowMap {
    fn new(gpu: &Gpu, resolution: u32) -> Self {
        let size = [resolution, resolution, CASCADES as u32];
        let texture = kit::texture(&gpu.device, "shadow map", size, kit::DEPTH, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let layer = |index: usize| {
            let descriptor = wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: index as u32,
                array_layer_count: Some(1),
                ..Default::default()
            };
            Layer { view: texture.create_view(&descriptor), bindings: FrameBindings::new(gpu) }
        };
        Self { view: texture.create_view(&Default::default()), layers: std::array::from_fn(layer), contents: None }
    }
}

fn fit_cascades(frame: &Frame<'_>, draws: &Draws) -> Vec<Cascade> {
    // A baked level has no sun.
    if frame.list.baked_light.is_some() {
        return Vec::new();
    }
    let screen = frame.screen;
    let aspect = f64::from(screen.size.x) / f64::from(screen.size.y);
    let frustum = screen.frustum(screen.whole());
    let scene = frame.stage.bounds.union(bounds_of(&draws.all));
    cascades::fit(&frame.list.viewpoint, aspect, &frustum, scene, frame.to_sun(), &frame.settings.shadows)
}

/// A few boxes round everything that has moved, both where it was and where it is. Things that are far apart get a box
/// each, since one round them all would draw everything between them again.
fn moved_bounds(before: &[Mover], now: &[Mover]) -> Vec<Bounds> {
    const MOST_PATCHES: usize = 6;
    const NEAR_METRES: f64 = 4.0;
    let moved = before.iter().zip(now).filter(|(before, now)| now.rigid_transform.is_none() || before != now);
    let mut patches: Vec<Bounds> = Vec::new();
    for bounds in moved.map(|(before, now)| before.bounds.union(now.bounds)).filter(|bounds| !bounds.is_empty()) {
        let is_full = patches.len() == MOST_PATCHES;
        let distance = |patch: &Bounds| patch.centre().distance(bounds.centre());
        match patches.iter_mut().min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(nearest) if is_full || nearest.grown(NEAR_METRES).overlaps(bounds) => *nearest = nearest.union(bounds),
            _ => patches.push(bounds),
        }
    }
    patches
}

pub(super) type Pipelines = HashMap<ShaderKey, wgpu::RenderPipeline>;

/// Only a masked material reads its textures here, so all the others share one pipeline.
pub(super) fn pipelines(gpu: &Gpu, opaque: &[ShaderKey]) -> Pipelines {
    let base = || MeshPipeline {
        depth: Some(wgpu::DepthStencilState {
            bias: wgpu::DepthBiasState { slope_scale: -1.0, ..Default::default() },
            ..nearest_wins(true)
        }),
        // A one-sided wall or roof must keep the sun out too.
        double_sided: true,
        ..MeshPipeline::new("shadows")
    };
    let solid = MeshPipeline { vertex_entry: "position_only", ..base() }.build(gpu);
    let masked = |key: ShaderKey| {
        MeshPipeline { fragment_entry: Some("masked"), constants: &[key.constant()], ..base() }.build(gpu)
    };
    opaque.iter().map(|&key| (key, if key.masked { masked(key) } else { solid.clone() })).collect()
}
