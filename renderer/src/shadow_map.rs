//! An array of depth layers that are kept from frame to frame. The sun's cascades and the lamps' cubes both use it.
//!
//! While a layer covers the same part of the world, only the rectangle round whatever has moved is erased and drawn again.
//! Nothing that dissolves on screen dissolves here, so the cutaway and the body's fade never change a shadow.

use boomcam_scene::{Bounds, Lamp};
use glam::{DMat4, UVec2};

use crate::draws::{Draw, Draws, Mover};
use crate::encoder::Depth;
use crate::frame::{Frame, FrameBindings};
use crate::region::{Region, Screen};
use crate::screen_pipeline::{ScreenPipeline, ScreenPipelineDescriptor};
use crate::uniforms::FrameUniform;
use crate::{Gpu, kit};

/// The kind of light that a map is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ShadowKind {
    Sun,
    Lamp,
}

impl ShadowKind {
    /// The name of its render passes.
    fn label(self) -> &'static str {
        match self {
            Self::Sun => "shadows",
            Self::Lamp => "lamp_shadows",
        }
    }

    /// A cascade's depth is linear and short. A lamp's is in perspective, which needs more bits.
    pub fn format(self) -> wgpu::TextureFormat {
        match self {
            Self::Sun => wgpu::TextureFormat::Depth16Unorm,
            Self::Lamp => kit::DEPTH,
        }
    }
}

pub(crate) struct ShadowMap {
    pub view: wgpu::TextureView,
    kind: ShadowKind,
    layers: Vec<Layer>,
    /// A clear ignores the scissor, so part of a layer is erased by drawing the far plane over it.
    eraser: ScreenPipeline,
    /// The stage that the last frame showed, and where its movers were.
    last_seen: Option<(u64, Vec<Mover>)>,
}

struct Layer {
    view: wgpu::TextureView,
    /// Holds the light's projection in place of the camera's.
    bindings: FrameBindings,
}

/// How a light sees the world in one layer.
pub(crate) struct LayerView {
    pub layer: usize,
    /// From positions relative to the lens.
    pub clip_from_world: DMat4,
    /// `None` for the sun.
    pub lamp: Option<Lamp>,
    /// The metres by which a level of detail may stray.
    pub tolerance: f64,
}

impl ShadowMap {
    pub fn new(gpu: &Gpu, kind: ShadowKind, layers: usize) -> Self {
        let eraser = ScreenPipelineDescriptor {
            fragment_entry: None,
            depth: Some(wgpu::DepthStencilState {
                format: kind.format(),
                ..kit::depth_state(wgpu::CompareFunction::Always, true)
            }),
            ..ScreenPipelineDescriptor::new("shadows", &[])
        };
        let (view, layers) = allocate(gpu, kind, 1, layers);
        Self { view, kind, layers, eraser: eraser.build(gpu), last_seen: None }
    }

    /// Starts a frame. It returns a few boxes round all that has moved since the last, or `None` if no layer can be kept.
    pub fn begin(&mut self, frame: &Frame<'_>, draws: &Draws, resolution: u32) -> Option<Vec<Bounds>> {
        if resolution != self.view.texture().width() {
            (self.view, self.layers) = allocate(frame.gpu, self.kind, resolution, self.layers.len());
            self.last_seen = None;
        }
        let (stage_serial, movers) = self.last_seen.replace((frame.stage.serial, draws.movers.clone()))?;
        let is_same_scene = stage_serial == frame.stage.serial && movers.len() == draws.movers.len();
        is_same_scene.then(|| moved_bounds(&movers, &draws.movers))
    }

    /// With `patches`, only the shadows of those boxes are drawn again.
    pub fn draw(&self, frame: &Frame<'_>, draws: &Draws, view: LayerView, patches: Option<&[Bounds]>) {
        let LayerView { layer, clip_from_world, lamp, tolerance } = view;
        let layer = &self.layers[layer];
        let lens = frame.screen.lens;
        let metres_to =
            |lamp: Lamp, bounds: Bounds| lamp.position.clamp(bounds.min, bounds.max).distance(lamp.position) as f32;
        let is_in_range = |bounds: Bounds| lamp.is_none_or(|lamp| metres_to(lamp, bounds) <= lamp.range);
        let screen = Screen { clip_from_world, lens, size: UVec2::splat(self.view.texture().width()) };
        let regions: Vec<Region> = match patches {
            Some(patches) => {
                let regions =
                    patches.iter().filter(|&&patch| is_in_range(patch)).map(|&patch| screen.region(patch, 1.0));
                regions.filter(|region| !region.is_empty()).collect()
            }
            None => vec![screen.whole()],
        };
        if regions.is_empty() {
            return;
        }
        let lights_view = FrameUniform {
            clip_from_world: clip_from_world.as_mat4(),
            pivot: lamp.map(|lamp| (lamp.position - lens).as_vec3()).unwrap_or_default(),
            anisotropy_taps: 1.0,
            ..frame.lens_uniform()
        };
        layer.bindings.uniform.write(frame.gpu, lights_view);

        let pipelines = &frame.stage.pipelines.shadows;
        let pipeline_for = |draw: &Draw| {
            let may_house_lamp = lamp.is_some_and(|lamp| metres_to(lamp, draw.bounds) < boomcam_light::HOUSING_RADIUS);
            if may_house_lamp && !draw.key.masked {
                &pipelines.housing
            } else {
                &pipelines.by_key[&(self.kind, draw.key)]
            }
        };
        let depth = if patches.is_some() { Depth::Load(&layer.view) } else { Depth::Clear(&layer.view) };
        let mut pass = frame.begin_pass(self.kind.label(), &[], depth);
        pass.set_bind_group(0, &layer.bindings.group, &[]);
        for region in regions {
            if patches.is_some() {
                region.scissor(&mut pass);
                self.eraser.record(frame, &mut pass, &[]);
            }
            let frustum = screen.frustum(region);
            let casters = casters(frame, draws, |bounds| is_in_range(bounds) && frustum.may_see(bounds), tolerance);
            draws.record(frame, &mut pass, &casters, pipeline_for);
        }
    }
}

/// The draws that cast a shadow from the boxes that pass `may_see`.
fn casters(frame: &Frame<'_>, draws: &Draws, may_see: impl Fn(Bounds) -> bool, tolerance: f64) -> Vec<Draw> {
    let mut casters = frame.stage.residents.draws(frame, &may_see, |_| tolerance);
    casters.extend(draws.all.iter().filter(|draw| !draw.is_resident && may_see(draw.bounds)).cloned());
    casters.retain(|draw| draw.casts_shadow && !draw.key.blended);
    // Only a masked surface reads its material here, so one binding serves all the others.
    for solid in casters.iter_mut().filter(|draw| !draw.key.masked) {
        solid.material = 0;
    }
    casters
}

fn allocate(gpu: &Gpu, kind: ShadowKind, resolution: u32, layers: usize) -> (wgpu::TextureView, Vec<Layer>) {
    let size = [resolution, resolution, layers as u32];
    let texture = kit::texture(&gpu.device, kind.label(), size, kind.format(), wgpu::TextureUsages::RENDER_ATTACHMENT);
    let layer = |index: usize| {
        let descriptor = wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: index as u32,
            array_layer_count: Some(1),
            ..Default::default()
        };
        Layer { view: texture.create_view(&descriptor), bindings: FrameBindings::new(gpu) }
    };
    (texture.create_view(&Default::default()), (0..layers).map(layer).collect())
}

/// A few boxes round everything that has moved, both where it was and where it is.
fn moved_bounds(before: &[Mover], now: &[Mover]) -> Vec<Bounds> {
    let moved = before.iter().zip(now).filter(|(before, now)| now.rigid_transform.is_none() || before != now);
    let mut patches: Vec<Bounds> = Vec::new();
    for bounds in moved.map(|(before, now)| before.bounds.union(now.bounds)).filter(|bounds| !bounds.is_empty()) {
        add_patch(&mut patches, bounds);
    }
    patches
}

/// Makes a short list of boxes cover `bounds` too. Things that are far apart get a box each, since one round them all
/// would draw everything between them again.
pub(crate) fn add_patch(patches: &mut Vec<Bounds>, bounds: Bounds) {
    const MOST_PATCHES: usize = 6;
    const NEAR_METRES: f64 = 4.0;
    let is_full = patches.len() == MOST_PATCHES;
    let distance = |patch: &Bounds| patch.centre().distance(bounds.centre());
    match patches.iter_mut().min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        Some(nearest) if is_full || nearest.grown(NEAR_METRES).overlaps(bounds) => *nearest = nearest.union(bounds),
        _ => patches.push(bounds),
    }
}
