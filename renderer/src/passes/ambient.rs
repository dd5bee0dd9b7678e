//! The ambient light: the probes' indirect light, the far lamps and the fill.
//!
//! That light changes slowly from place to place and is costly to read, so it is read once for each block of pixels, into
//! a *layer*. A texel keeps the light by direction, so each pixel still applies its own normal. A pixel blends the four
//! texels round it that lie at its own depth. Blended surfaces have a second layer, which holds the nearest of them.

use boomcam_light::SPACINGS;
use boomcam_scene::DebugView;
use wgpu::{TextureUsages, TextureView};

use super::gbuffer::GBuffer;
use super::transparent;
use crate::Gpu;
use crate::draws::Draws;
use crate::encoder::{Color, Depth};
use crate::exposure::Exposure;
use crate::far_lamps::FarLampTables;
use crate::frame::Frame;
use crate::kit::{Slot, Target, UniformBuffer};
use crate::lamps::Lamps;
use crate::mesh_pipeline::MeshPipeline;
use crate::pipeline::Pipeline;
use crate::screen_pipeline::{ScreenPipeline, ScreenPipelineDescriptor};
use crate::sky::Sky;
use crate::uniforms::{AmbientUniform, ProbesUniform};

const LABEL: &str = "ambient";
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
/// A block's side is chosen to leave at least this many rows of them, and is from 2 to 4 pixels.
const LEAST_ROWS: u32 = 120;
/// The fill is set as it shows on screen, so it shrinks as the exposure rises. Past this factor it stops shrinking, so
/// that a room with no other light gets brighter as the view adapts.
const MOST_FILL_EXPOSURE: f32 = 4.0;
/// The id of the override `FAR_LAMPS` in `ambient.wgsl`.
const FAR_LAMPS: &str = "3";

/// Each texel is as `local_light.wgsl` stores it. A layer is `None` if nothing needs it.
pub(crate) struct AmbientLayers {
    pub opaque: Option<TextureView>,
    pub blended: Option<TextureView>,
    pub texels_per_pixel: f32,
}

pub(crate) struct AmbientPass {
    probes_uniform: UniformBuffer<ProbesUniform>,
    uniform: UniformBuffer<AmbientUniform>,
    far_lamps: FarLampTables,
    opaque: Target,
    blended: Target,
}

impl AmbientPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            probes_uniform: UniformBuffer::new(gpu),
            uniform: UniformBuffer::new(gpu),
            far_lamps: FarLampTables::new(),
            opaque: Target::new("ambient light", FORMAT).with_usage(TextureUsages::COPY_SRC),
            blended: Target::new("ambient light of blended surfaces", FORMAT).with_usage(TextureUsages::COPY_DST),
        }
    }

    pub fn draw(
        &mut self,
        frame: &Frame<'_>,
        draws: &Draws,
        gbuffer: &GBuffer,
        sky: &Sky,
        lamps: &Lamps,
        exposure: Exposure,
    ) -> AmbientLayers {
        let block = (frame.screen.size.y / LEAST_ROWS).clamp(2, 4);
        let mut layers = AmbientLayers { opaque: None, blended: None, texels_per_pixel: 1.0 / block as f32 };
        let blended = transparent::farthest_first(frame, draws, |draw| draw.key.is_lit());
        let has_far_lamps = !lamps.far.is_empty();
        let awaits_first_probe = frame.stage.light.is_arriving && frame.stage.light.probe_store.is_none();
        let is_needed = frame.settings.indirect.enabled && !awaits_first_probe
            || has_far_lamps
            || frame.settings.view == DebugView::Indirect;
        if frame.stage.is_baked || !is_needed && blended.is_empty() {
            return layers;
        }
        let inputs = self.bind(frame, sky, lamps, block, exposure);
        let pipelines = &frame.stage.pipelines.ambient[usize::from(has_far_lamps)];
        let size = frame.screen.size.map(|side| side.div_ceil(block));
        let opaque = layers.opaque.insert(self.opaque.view(frame.gpu, size));
        {
            let mut pass = frame.begin_pass(LABEL, &[Color::Overwrite(opaque)], Depth::None);
            pass.set_bind_group(2, &inputs, &[]);
            pipelines.opaque.record(frame, &mut pass, &[&gbuffer.depth, &gbuffer.surface]);
        }
        if let Some(pipeline) = pipelines.blended.as_ref().filter(|_| !blended.is_empty()) {
            // A blended surface that is too thin to cover a texel takes the light of what is behind it.
            let layer = layers.blended.insert(self.blended.view(frame.gpu, size));
            frame.encoder.copy(opaque, layer);
            let mut pass = frame.begin_pass(LABEL, &[Color::Load(layer)], Depth::None);
            let covered = frame.screen.size.as_vec2() / block as f32;
            pass.set_viewport(0.0, 0.0, covered.x, covered.y, 0.0, 1.0);
            pass.set_bind_group(2, &inputs, &[]);
            draws.record(frame, &mut pass, blended, |_| pipeline);
        }
        layers
    }

    fn bind(&mut self, frame: &Frame<'_>, sky: &Sky, lamps: &Lamps, block: u32, exposure: Exposure) -> wgpu::BindGroup {
        let gpu = frame.gpu;
        let light = &frame.stage.light;
        let settings = &frame.settings.indirect;
        let store = light.probe_store.as_ref().filter(|_| settings.enabled);
        let cells = light.traced.focus_in_cells();
        let probes = ProbesUniform {
            open_sky: sky.open_light(),
            grids: std::array::from_fn(|grid| cells[grid].extend(SPACINGS[grid].recip())),
            focus: (light.traced.focus() - frame.screen.lens).as_vec3(),
            are_used: store.is_some().into(),
        };
        self.probes_uniform.write(gpu, probes);
        let fill = settings.fill as f32 / exposure.adapted.min(MOST_FILL_EXPOSURE);
        self.uniform.write(gpu, AmbientUniform { block: block as f32, fill });
        let [lamp_table, tile_lists] = self.far_lamps.write(frame, &lamps.far);
        let store = store.unwrap_or(&gpu.blank_integers);
        frame.bind(
            &gpu.ambient_layout,
            &[
                &self.probes_uniform,
                store,
                &lamp_table,
                &tile_lists,
                &light.lamp_maps,
                &gpu.shadow_sampler,
                &self.uniform,
            ],
        )
    }
}

pub(super) struct Pipelines {
    opaque: ScreenPipeline,
    blended: Option<Pipeline>,
}

/// The pipelines without far lamps and then, if the level has lamps, those with them.
pub(super) fn pipelines(gpu: &Gpu, has_blended: bool, has_lamps: bool) -> Vec<Pipelines> {
    let build = |has_far_lamps: bool| {
        let constants = &[(FAR_LAMPS, f64::from(has_far_lamps))];
        let opaque = ScreenPipelineDescriptor {
            fragment_entry: Some("opaque"),
            constants,
            light_layout: Some(&gpu.ambient_layout),
            target: Some(FORMAT.into()),
            ..ScreenPipelineDescriptor::new("ambient", &[Slot::Texels, Slot::Integers])
        };
        let blended = MeshPipeline {
            fragment_entry: Some("blended"),
            constants,
            pass_layouts: &[&gpu.ambient_layout],
            targets: &[Some(FORMAT.into())],
            depth: None,
            double_sided: true,
            ..MeshPipeline::new("ambient")
        };
        Pipelines { opaque: opaque.build(gpu), blended: has_blended.then(|| blended.build(gpu)) }
    };
    std::iter::once(false).chain(has_lamps.then_some(true)).map(build).collect()
}
