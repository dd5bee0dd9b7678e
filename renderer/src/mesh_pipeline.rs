//! What the pipelines of the passes that draw meshes have in common. Their vertex stage is in `mesh.wgsl`.
//!
//! Bind group 0 is the frame, group 1 the material, and any others the pass's own.

use boomcam_scene::Vertex;
use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::instance_data::InstanceData;
use crate::pipeline::{Entry, Pipeline, PipelineDescriptor};
use crate::{Gpu, kit};

const VERTICES: VertexBufferLayout<'_> = VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x2, 4 => Unorm16x4, 14 => Snorm8x4],
};
const INSTANCES: VertexBufferLayout<'_> = VertexBufferLayout {
    array_stride: size_of::<InstanceData>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &vertex_attr_array![
        5 => Float32x4, 6 => Float32x4, 7 => Float32x4,
        8 => Float32x4, 9 => Float32x4, 10 => Float32x4,
        11 => Sint32x4, 12 => Float32x2, 15 => Float32,
    ],
};
const PREVIOUS_POSITIONS: VertexBufferLayout<'_> = VertexBufferLayout {
    array_stride: size_of::<glam::Vec3>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![13 => Float32x3],
};

pub(crate) struct MeshPipeline<'a> {
    pub shader: &'static str,
    pub vertex_entry: &'static str,
    pub fragment_entry: Option<&'static str>,
    /// The values of the shader's overrides.
    pub constants: &'a [(&'static str, f64)],
    pub pass_layouts: &'a [&'a wgpu::BindGroupLayout],
    pub targets: &'a [Option<wgpu::ColorTargetState>],
    pub depth: Option<wgpu::DepthStencilState>,
    pub double_sided: bool,
    /// Whether what lies outside the range of depths is drawn at its ends, rather than cut off.
    pub clamps_depth: bool,
    /// Whether a third vertex buffer holds where each vertex was a frame ago.
    pub has_previous_positions: bool,
}

/// The usual depth test, which keeps the nearest surface.
pub(crate) fn nearest_wins(writes_depth: bool) -> wgpu::DepthStencilState {
    kit::depth_state(wgpu::CompareFunction::GreaterEqual, writes_depth)
}

impl MeshPipeline<'_> {
    /// A pipeline that draws front faces and writes only depth.
    pub fn new(shader: &'static str) -> Self {
        Self {
            shader,
            vertex_entry: "vertex",
            fragment_entry: None,
            constants: &[],
            pass_layouts: &[],
            targets: &[],
            depth: Some(nearest_wins(true)),
            double_sided: false,
            clamps_depth: false,
            has_previous_positions: false,
        }
    }

    pub fn build(self, gpu: &Gpu) -> Pipeline {
        let mut groups = vec![&gpu.frame_layout, &gpu.material_layout];
        groups.extend(self.pass_layouts);
        let mut buffers = vec![Some(VERTICES), Some(INSTANCES)];
        if self.has_previous_positions {
            buffers.push(Some(PREVIOUS_POSITIONS));
        }
        let entry =
            |name: &'static str| Entry { shader: self.shader, name: Some(name), constants: self.constants.to_vec() };
        let descriptor = PipelineDescriptor {
            label: self.shader,
            layout: kit::pipeline_layout(gpu, &groups),
            vertex: entry(self.vertex_entry),
            buffers,
            fragment: self.fragment_entry.map(entry),
            targets: self.targets.to_vec(),
            primitive: wgpu::PrimitiveState {
                cull_mode: (!self.double_sided).then_some(wgpu::Face::Back),
                unclipped_depth: self.clamps_depth,
                ..Default::default()
            },
            depth: self.depth,
        };
        Pipeline::new(gpu, descriptor)
    }
}
