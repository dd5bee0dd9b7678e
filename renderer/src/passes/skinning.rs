//! Poses each body's vertices in a compute pass, so that every mesh pass draws a body as it does any other mesh.
//!
//! It also works out where each vertex was a frame ago, which gives the silhouette the motion of the player's body.

use boomcam_scene::BodyDraw;
use glam::{DAffine3, Vec3, Vec4};
use wgpu::BufferUsages;

use crate::frame::Frame;
use crate::instance_data::rows;
use crate::stage::Page;
use crate::{Gpu, kit};

/// The `workgroup_size` in `skinning.wgsl`.
const WORKGROUP_VERTICES: usize = 64;

/// `Joint` in `skinning.wgsl`.
type JointRows = [[Vec4; 3]; 2];

#[derive(Clone)]
pub(crate) struct PosedBody {
    pub page: Page,
    /// Relative to this frame's lens.
    pub previous_positions: wgpu::Buffer,
    joints: wgpu::Buffer,
    group: wgpu::BindGroup,
}

pub(crate) struct SkinningPass {
    pipeline: wgpu::ComputePipeline,
    /// As many as any frame of this stage has needed.
    bodies: Vec<PosedBody>,
}

impl SkinningPass {
    pub fn new(gpu: &Gpu) -> Self {
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("skinning"),
            layout: None,
            module: gpu.shader("skinning"),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        Self { pipeline, bodies: Vec::new() }
    }

    /// Returns the other bodies, and then the player's.
    pub fn pose(&mut self, frame: &Frame<'_>) -> Vec<PosedBody> {
        if !frame.has_same_stage() {
            self.bodies.clear();
        }
        let previous = frame.previous_list().body.as_ref().filter(|_| frame.has_same_stage());
        let others = frame.list.others.iter().map(|other| (other, other));
        let poses: Vec<(&BodyDraw, &BodyDraw)> =
            others.chain(frame.list.body.iter().map(|own| (own, previous.unwrap_or(own)))).collect();
        if poses.is_empty() {
            return Vec::new();
        }
        let mut pass = frame.encoder.begin_compute_pass("skinning");
        pass.set_pipeline(&self.pipeline);
        for (index, &(now, before)) in poses.iter().enumerate() {
            let joints = joint_rows(frame, now, before);
            if index == self.bodies.len() {
                self.bodies.push(self.allocate(frame, &joints));
            }
            let body = &self.bodies[index];
            frame.gpu.queue.write_buffer(&body.joints, 0, bytemuck::cast_slice(&joints));
            pass.set_bind_group(0, &body.group, &[]);
            pass.dispatch_workgroups(frame.stage.body.vertices.len().div_ceil(WORKGROUP_VERTICES) as u32, 1, 1);
        }
        self.bodies[..poses.len()].to_vec()
    }

    fn allocate(&self, frame: &Frame<'_>, joints: &[JointRows]) -> PosedBody {
        let gpu = frame.gpu;
        let body = &frame.stage.body;
        let usage = BufferUsages::STORAGE | BufferUsages::VERTEX;
        // The shader leaves the UVs and the colours as they start.
        let vertices = kit::buffer(gpu, "posed body", usage, &body.vertices);
        let previous_positions = kit::buffer(gpu, "previous body", usage, &vec![Vec3::ZERO; body.vertices.len()]);
        let joints = kit::buffer(gpu, "joints", BufferUsages::STORAGE, joints);
        let layout = self.pipeline.get_bind_group_layout(0);
        PosedBody {
            group: kit::bind(gpu, &layout, &[&body.bind_pose, &body.skins, &joints, &vertices, &previous_positions]),
            page: Page { vertices, indices: body.indices.clone(), index_format: wgpu::IndexFormat::Uint32 },
            previous_positions,
            joints,
        }
    }
}

fn joint_rows(frame: &Frame<'_>, now: &BodyDraw, before: &BodyDraw) -> Vec<JointRows> {
    let lens_from_model = DAffine3::from_translation(-frame.screen.lens) * before.world_from_model;
    let pairs = now.joints.iter().zip(&before.joints);
    let transforms = pairs.map(|(now, before)| [now.as_daffine3(), lens_from_model * before.as_daffine3()]);
    transforms.map(|pair| pair.map(|transform| rows(transform.into()))).collect()
}
