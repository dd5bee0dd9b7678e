//! What the passes that visit each pixel have in common. Their vertex stage is `screen_pipeline.wgsl`: one triangle
//! that covers the target, at the far plane.
//!
//! Bind group 0 is the frame, group 1 the pass's inputs, and group 2, if it has one, its light.

use crate::Gpu;
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{self, Resource, Slot};
use crate::pipeline::{Entry, Pipeline, PipelineDescriptor};

pub(crate) struct ScreenPipelineDescriptor<'a> {
    pub shader: &'static str,
    /// With none, the triangle itself is drawn into the depth.
    pub fragment_entry: Option<&'static str>,
    /// The values of the fragment stage's overrides.
    pub constants: &'a [(&'static str, f64)],
    pub inputs: &'a [Slot],
    pub light_layout: Option<&'a wgpu::BindGroupLayout>,
    pub target: Option<wgpu::ColorTargetState>,
    pub depth: Option<wgpu::DepthStencilState>,
}

impl<'a> ScreenPipelineDescriptor<'a> {
    /// The shader's entry point `fragment`, with no target yet.
    pub fn new(shader: &'static str, inputs: &'a [Slot]) -> Self {
        Self {
            shader,
            fragment_entry: Some("fragment"),
            constants: &[],
            inputs,
            light_layout: None,
            target: None,
            depth: None,
        }
    }

    pub fn build(self, gpu: &Gpu) -> ScreenPipeline {
        let inputs = kit::layout(&gpu.device, self.shader, self.inputs);
        let mut groups = vec![&gpu.frame_layout, &inputs];
        groups.extend(self.light_layout);
        let entry =
            |name: &'static str| Entry { shader: self.shader, name: Some(name), constants: self.constants.to_vec() };
        let descriptor = PipelineDescriptor {
            label: self.shader,
            layout: kit::pipeline_layout(gpu, &groups),
            vertex: Entry { shader: "screen_pipeline", name: None, constants: Vec::new() },
            buffers: Vec::new(),
            fragment: self.fragment_entry.map(entry),
            targets: Vec::from_iter(self.target.map(Some)),
            primitive: Default::default(),
            depth: self.depth,
        };
        ScreenPipeline { inputs, pipeline: Pipeline::new(gpu, descriptor) }
    }
}

pub(crate) struct ScreenPipeline {
    inputs: wgpu::BindGroupLayout,
    pipeline: Pipeline,
}

impl ScreenPipeline {
    /// The usual kind: one of a shader's entry points, drawing into one colour target.
    pub fn new(
        gpu: &Gpu,
        shader: &'static str,
        entry: &'static str,
        inputs: &[Slot],
        target: impl Into<wgpu::ColorTargetState>,
    ) -> Self {
        let base = ScreenPipelineDescriptor::new(shader, inputs);
        ScreenPipelineDescriptor { fragment_entry: Some(entry), target: Some(target.into()), ..base }.build(gpu)
    }

    /// See [`Pipeline::compile_now`].
    pub fn compile_now(self) -> Self {
        Self { pipeline: self.pipeline.compile_now(), ..self }
    }

    /// Fills all of `target`, in a render pass of its own.
    pub fn fill(&self, frame: &Frame<'_>, label: &'static str, inputs: &[&dyn Resource], target: &wgpu::TextureView) {
        let mut pass = frame.begin_pass(label, &[Color::Overwrite(target)], Depth::None);
        self.record(frame, &mut pass, inputs);
    }

    pub fn record(&self, frame: &Frame<'_>, pass: &mut wgpu::RenderPass<'_>, inputs: &[&dyn Resource]) {
        pass.set_pipeline(self.pipeline.compiled());
        pass.set_bind_group(1, &frame.bind(&self.inputs, inputs), &[]);
        pass.draw(0..3, 0..1);
    }
}
