//! One frame's draws: every chunk, with the instance that places it relative to the lens.

use boomcam_scene::{Bounds, DrawList};
use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat4, DVec3};

use crate::stage::{Chunk, Variant};
use crate::{FrameStats, Gpu, Stage, kit};

/// `BODY_BIAS` in `dither.wgsl`.
const BODY_BIAS: f32 = 2.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    rows: [[f32; 4]; 3],
    glow: f32,
    /// How much has dissolved, plus [`BODY_BIAS`] on the body.
    dither_lane: f32,
}

pub(crate) struct Draw<'a> {
    pub chunk: &'a Chunk,
    pub variant: Variant,
    pub bounds: Bounds,
    /// How much of it has dissolved, from 0 to 1.
    pub dissolve: f32,
    instance: u32,
}

pub(crate) struct Batch<'a> {
    stage: &'a Stage,
    instances: wgpu::Buffer,
    /// Nearest first.
    pub draws: Vec<Draw<'a>>,
}

impl<'a> Batch<'a> {
    pub fn new(gpu: &Gpu, stage: &'a Stage, list: &DrawList) -> Self {
        let lens = list.viewpoint.lens;
        let mut instances: Vec<Instance> = Vec::new();
        let mut draws: Vec<Draw<'a>> = Vec::new();
        let mut add = |chunks: &'a [Chunk], world_from_model: DAffine3, glow: f32, dissolve: f32, bias: f32| {
            draws.extend(chunks.iter().map(|chunk| Draw {
                chunk,
                variant: stage.materials[chunk.material].variant,
                bounds: transformed(chunk.bounds, world_from_model),
                dissolve,
                instance: instances.len() as u32,
            }));
            let relative = DMat4::from(DAffine3::from_translation(-lens) * world_from_model).as_mat4();
            instances.push(Instance {
                rows: [0, 1, 2].map(|row| relative.row(row).to_array()),
                glow,
                dither_lane: dissolve + bias,
            });
        };
        for (origin, chunks) in &stage.statics {
            add(chunks, DAffine3::from_translation(*origin), 1.0, 0.0, 0.0);
        }
        for prop in &list.props {
            add(&stage.models[prop.model], prop.world_from_model, prop.glow, 0.0, 0.0);
        }
        for other in &list.others {
            add(&stage.body, other.world_from_model, 1.0, 1.0 - other.opacity, 0.0);
        }
        if let Some(body) = &list.body {
            add(&stage.body, body.world_from_model, 1.0, 1.0 - body.opacity, BODY_BIAS);
        }
        draws.sort_by_cached_key(|draw| lens.clamp(draw.bounds.min, draw.bounds.max).distance_squared(lens).to_bits());
        Self { stage, instances: kit::buffer(gpu, "instances", wgpu::BufferUsages::VERTEX, &instances), draws }
    }

    /// Records each draw with its pipeline, setting only the state that changes.
    pub fn record<'d>(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        draws: impl Iterator<Item = (&'d Draw<'d>, &'d wgpu::RenderPipeline)>,
    ) -> FrameStats {
        let mut stats = FrameStats::default();
        let mut last: Option<(&Chunk, &wgpu::RenderPipeline)> = None;
        for (&Draw { chunk, instance, .. }, pipeline) in draws {
            if last.is_none_or(|(_, last)| last != pipeline) {
                pass.set_pipeline(pipeline);
            }
            if last.is_none_or(|(last, _)| last.material != chunk.material) {
                pass.set_bind_group(1, &self.stage.materials[chunk.material].group, &[]);
            }
            if last.is_none_or(|(last, _)| last.page != chunk.page) {
                let page = &self.stage.pages[chunk.page];
                pass.set_vertex_buffer(0, page.vertices.slice(..));
                pass.set_vertex_buffer(1, self.instances.slice(..));
                pass.set_index_buffer(page.indices.slice(..), wgpu::IndexFormat::Uint16);
            }
            pass.draw_indexed(chunk.indices.clone(), chunk.base_vertex, instance..instance + 1);
            stats += FrameStats { draws: 1, triangles: chunk.indices.len() / 3 };
            last = Some((chunk, pipeline));
        }
        stats
    }
}

fn transformed(bounds: Bounds, transform: DAffine3) -> Bounds {
    let half_size: DVec3 = transform.matrix3.abs() * (bounds.size() / 2.0);
    Bounds::around(transform.transform_point3(bounds.centre()), half_size)
}
