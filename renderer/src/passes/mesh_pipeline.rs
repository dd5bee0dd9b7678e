//! What the pipelines of the passes that draw meshes have in common.

use boomcam_scene::Vertex;

use crate::batch::Instance;
use crate::lights::Handled;
use crate::{Gpu, kit, targets};

pub(super) struct MeshPipeline<'a> {
    pub shader: &'static str,
    pub vertex: &'static str,
    /// The entry point, and the material features that it is specialised for, if it reads a material.
    pub fragment: Option<(&'static str, Option<u32>)>,
    pub targets: &'a [Option<wgpu::ColorTargetState>],
    pub double_sided: bool,
    pub writes_depth: bool,
    pub depth_bias: wgpu::DepthBiasState,
    /// What it handles of the lights, if it is lit.
    pub lights: Option<Handled>,
    /// A third vertex buffer holds where each vertex was a frame ago.
    pub has_previous_positions: bool,
}

impl MeshPipeline<'_> {
    /// Single-sided and unlit, writing only depth.
    pub fn of(shader: &'static str) -> Self {
        let depth_bias = wgpu::DepthBiasState::default();
        Self {
            shader,
            vertex: "vertex",
            fragment: None,
            targets: &[],
            double_sided: false,
            writes_depth: true,
            depth_bias,
            lights: None,
            has_previous_positions: false,
        }
    }

    pub fn build(&self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let module = gpu.shader(self.shader);
        let groups = [&gpu.frame_layout, &gpu.material_layout, &gpu.lights_layout];
        let features = self.fragment.and_then(|(_, features)| features).map(|features| ("0", f64::from(features)));
        let constants: Vec<(&str, f64)> = features.into_iter().chain(self.lights.map(Handled::constant)).collect();
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 10 => Float32x2, 3 => Unorm16x4],
        };
        let instances = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32, 8 => Float32],
        };
        let previous_positions = wgpu::VertexBufferLayout {
            array_stride: size_of::<glam::Vec3>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![9 => Float32x3],
        };
        let buffers = [vertices, instances, previous_positions].map(Some);
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.shader),
            layout: Some(&kit::pipeline_layout(gpu, &groups[..if self.lights.is_some() { 3 } else { 2 }])),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: &buffers[..if self.has_previous_positions { 3 } else { 2 }],
            },
            fragment: self.fragment.map(|(entry_point, _)| wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() },
                targets: self.targets,
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: (!self.double_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: targets::DEPTH,
                depth_write_enabled: Some(self.writes_depth),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: self.depth_bias,
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
