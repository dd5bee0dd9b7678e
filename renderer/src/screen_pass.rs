//! What the passes that visit each pixel have in common.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{ColorTarget, Slot, begin_pass, bind, layout, pipeline_layout};

/// A shader that runs once for each pixel of one target.
pub(crate) struct ScreenPass {
    name: &'static str,
    inputs: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

/// The bind groups of one frame that every screen pass has.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a> {
    pub gpu: &'a Gpu,
    pub frame: &'a wgpu::BindGroup,
    pub lights: &'a wgpu::BindGroup,
}

impl ScreenPass {
    pub fn new(gpu: &Gpu, name: &'static str, inputs: &[Slot], target: impl Into<wgpu::ColorTargetState>) -> Self {
        Self::step(gpu, name, "fragment", inputs, target)
    }

    /// One of a shader's several fragment entry points.
    pub fn step(
        gpu: &Gpu,
        name: &'static str,
        entry: &str,
        inputs: &[Slot],
        target: impl Into<wgpu::ColorTargetState>,
    ) -> Self {
        Self::specialised(gpu, name, entry, inputs, Some(target.into()), &[], None)
    }

    /// With values for its overrides, and only for the pixels whose depth the far plane passes `test` against. With no
    /// target it writes depth.
    pub fn specialised(
        gpu: &Gpu,
        name: &'static str,
        entry: &str,
        inputs: &[Slot],
        target: Option<wgpu::ColorTargetState>,
        constants: &[(&str, f64)],
        test: Option<wgpu::CompareFunction>,
    ) -> Self {
        let (module, inputs) = (gpu.shader(name), layout(&gpu.device, name, inputs));
        let targets = Vec::from_iter(target.map(Some));
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            layout: Some(&pipeline_layout(gpu, &[&gpu.frame_layout, &inputs, &gpu.lights_layout])),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                targets: &targets,
            }),
            ..screen_pipeline(gpu, name, test.map(|test| (test, targets.is_empty())))
        });
        Self { name, inputs, pipeline }
    }

    pub fn run(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        inputs: &[&wgpu::TextureView],
        target: ColorTarget<'_>,
    ) {
        self.record(&mut begin_pass(encoder, self.name, &[target], None), shared, inputs);
    }

    pub fn record(&self, pass: &mut wgpu::RenderPass<'_>, shared: Shared<'_>, inputs: &[&wgpu::TextureView]) {
        let inputs = bind(shared.gpu, &self.inputs, inputs.iter().map(|view| wgpu::BindingResource::TextureView(view)));
        pass.set_pipeline(&self.pipeline);
        for (index, group) in (0..).zip([shared.frame, &inputs, shared.lights]) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.draw(0..3, 0..1);
    }
}

/// The screen's triangle, with no fragment stage yet. `depth` is its test, and whether it writes.
pub(crate) fn screen_pipeline<'a>(
    gpu: &'a Gpu,
    label: &'a str,
    depth: Option<(wgpu::CompareFunction, bool)>,
) -> wgpu::RenderPipelineDescriptor<'a> {
    wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: None,
        vertex: wgpu::VertexState {
            module: gpu.shader("screen_triangle"),
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: None,
        primitive: Default::default(),
        depth_stencil: depth.map(|(test, writes)| wgpu::DepthStencilState {
            format: crate::targets::DEPTH,
            depth_write_enabled: Some(writes),
            depth_compare: Some(test),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    }
}
