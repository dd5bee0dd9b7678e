//! A render pipeline that may be compiled only when it is first drawn with. [`Caps::defers_pipelines`] says when, and why.
//!
//! [`Caps::defers_pipelines`]: crate::Caps::defers_pipelines

use std::sync::{Arc, LazyLock};

use crate::Gpu;

type Compile = Box<dyn FnOnce() -> wgpu::RenderPipeline + Send>;

/// A clone shares the compiled pipeline.
#[derive(Clone)]
pub(crate) struct Pipeline(Arc<LazyLock<wgpu::RenderPipeline, Compile>>);

/// A shader's entry point.
pub(crate) struct Entry {
    pub shader: &'static str,
    /// It may be `None` if the shader has only one for that stage.
    pub name: Option<&'static str>,
    /// The values of the shader's overrides.
    pub constants: Vec<(&'static str, f64)>,
}

/// The parts of [`wgpu::RenderPipelineDescriptor`] that the passes use, as owned values.
pub(crate) struct PipelineDescriptor {
    pub label: &'static str,
    pub layout: wgpu::PipelineLayout,
    pub vertex: Entry,
    pub buffers: Vec<Option<wgpu::VertexBufferLayout<'static>>>,
    pub fragment: Option<Entry>,
    pub targets: Vec<Option<wgpu::ColorTargetState>>,
    pub primitive: wgpu::PrimitiveState,
    pub depth: Option<wgpu::DepthStencilState>,
}

impl Pipeline {
    pub fn new(gpu: &Gpu, descriptor: PipelineDescriptor) -> Self {
        let PipelineDescriptor { label, layout, vertex, buffers, fragment, targets, primitive, depth } = descriptor;
        let device = gpu.device.clone();
        let vertex_module = gpu.shader(vertex.shader).clone();
        let fragment = fragment.map(|entry| (gpu.shader(entry.shader).clone(), entry));
        let compile = move || {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(label),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &vertex_module,
                    entry_point: vertex.name,
                    compilation_options: vertex.options(),
                    buffers: &buffers,
                },
                fragment: fragment.as_ref().map(|(module, entry)| wgpu::FragmentState {
                    module,
                    entry_point: entry.name,
                    compilation_options: entry.options(),
                    targets: &targets,
                }),
                primitive,
                depth_stencil: depth,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let pipeline = Self(Arc::new(LazyLock::new(Box::new(compile))));
        if gpu.caps.defers_pipelines { pipeline } else { pipeline.compile_now() }
    }

    /// For a pipeline that nearly every first frame draws with. It is better compiled while the level loads.
    pub fn compile_now(self) -> Self {
        LazyLock::force(&self.0);
        self
    }

    pub fn compiled(&self) -> &wgpu::RenderPipeline {
        &self.0
    }
}

impl Entry {
    fn options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions { constants: &self.constants, ..Default::default() }
    }
}
