//! One frame's draws: every chunk, with the instance that places it relative to the lens.

use boomcam_scene::{BodyDraw, Bounds, Cutaway, DrawList};
use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat4, DVec3};

use crate::frustum::Frustum;
use crate::stage::{Chunk, Page, Variant};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    World,
    /// The thing to use.
    Highlighted,
    /// The player's own body.
    Body,
}

pub(crate) struct Draw {
    pub chunk: Chunk,
    pub variant: Variant,
    pub bounds: Bounds,
    pub role: Role,
    /// In the view's frustum.
    pub in_view: bool,
    /// How much of it has dissolved, from 0 to 1.
    pub dissolve: f32,
    /// Whether it needs a pipeline that can discard.
    pub discards: bool,
    instance: u32,
}

impl Draw {
    pub fn shows(&self) -> bool {
        self.in_view && self.dissolve < 1.0
    }
}

/// A thing that can move: its box, and its transform if that is all that can change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mover {
    pub bounds: Bounds,
    pub rigid: Option<DAffine3>,
}

pub(crate) struct Batch<'a> {
    pub stage: &'a Stage,
    pub lens: DVec3,
    /// Nearest first.
    pub draws: Vec<Draw>,
    /// The props, then the bodies.
    pub movers: Vec<Mover>,
    instances: wgpu::Buffer,
    /// The posed bodies, numbered after the stage's own pages.
    posed: Vec<Page>,
}

struct Builder<'a> {
    stage: &'a Stage,
    list: &'a DrawList,
    frustum: &'a Frustum,
    draws: Vec<Draw>,
    movers: Vec<Mover>,
    instances: Vec<Instance>,
    posed: Vec<Page>,
}

impl Builder<'_> {
    fn add(&mut self, chunks: &[Chunk], world_from_model: DAffine3, role: Role, glow: f32, dissolve: f32) {
        let lens = self.list.viewpoint.lens;
        for chunk in chunks {
            let (variant, bounds) =
                (self.stage.materials[chunk.material].variant, transformed(chunk.bounds, world_from_model));
            let discards =
                variant.masked || dissolve > 0.0 || role != Role::Body && may_cut(&self.list.cutaway, lens, bounds);
            let (in_view, instance) = (self.frustum.may_see(bounds), self.instances.len() as u32);
            self.draws.push(Draw {
                chunk: chunk.clone(),
                variant,
                bounds,
                role,
                in_view,
                dissolve,
                discards,
                instance,
            });
        }
        let relative = DMat4::from(DAffine3::from_translation(-lens) * world_from_model).as_mat4();
        let dither_lane = dissolve + if role == Role::Body { BODY_BIAS } else { 0.0 };
        self.instances.push(Instance { rows: [0, 1, 2].map(|row| relative.row(row).to_array()), glow, dither_lane });
    }

    fn add_body(&mut self, gpu: &Gpu, body: &BodyDraw, role: Role) {
        let (page, bounds) = self.stage.body.pose(gpu, body);
        for (chunk, is_head) in &self.stage.body.parts {
            let chunk = Chunk { page: self.stage.pages.len() + self.posed.len(), bounds, ..chunk.clone() };
            self.add(
                &[chunk],
                body.world_from_model,
                role,
                1.0,
                1.0 - if *is_head { body.head_opacity } else { body.opacity },
            );
        }
        self.posed.push(page);
        self.movers.push(Mover { bounds: transformed(bounds, body.world_from_model), rigid: None });
    }
}

impl<'a> Batch<'a> {
    pub fn new(gpu: &Gpu, stage: &'a Stage, list: &DrawList, frustum: &Frustum) -> Self {
        let mut builder = Builder {
            stage,
            list,
            frustum,
            draws: Vec::new(),
            movers: Vec::new(),
            instances: Vec::new(),
            posed: Vec::new(),
        };
        for (origin, chunks) in &stage.statics {
            builder.add(chunks, DAffine3::from_translation(*origin), Role::World, 1.0, 0.0);
        }
        for (index, prop) in list.props.iter().enumerate() {
            let role = if list.rings.highlighted == Some(index) { Role::Highlighted } else { Role::World };
            let first = builder.draws.len();
            builder.add(&stage.models[prop.model], prop.world_from_model, role, prop.glow, 0.0);
            let bounds = builder.draws[first..].iter().map(|draw| draw.bounds).fold(Bounds::EMPTY, Bounds::union);
            builder.movers.push(Mover { bounds, rigid: Some(prop.world_from_model) });
        }
        list.others.iter().for_each(|other| builder.add_body(gpu, other, Role::World));
        list.body.iter().for_each(|body| builder.add_body(gpu, body, Role::Body));

        let (Builder { mut draws, movers, instances, posed, .. }, lens) = (builder, list.viewpoint.lens);
        draws.sort_by_cached_key(|draw| lens.clamp(draw.bounds.min, draw.bounds.max).distance_squared(lens).to_bits());
        Self {
            stage,
            lens,
            draws,
            movers,
            instances: kit::buffer(gpu, "instances", wgpu::BufferUsages::VERTEX, &instances),
            posed,
        }
    }

    /// The draws in view that have this role.
    pub fn playing(&self, role: Role) -> impl Iterator<Item = &Draw> {
        self.draws.iter().filter(move |draw| draw.in_view && draw.role == role)
    }

    /// Records each draw with its pipeline, setting only the state that changes.
    pub fn record<'d>(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        draws: impl Iterator<Item = (&'d Draw, &'d wgpu::RenderPipeline)>,
    ) -> FrameStats {
        let mut stats = FrameStats::default();
        let mut last: Option<(&Chunk, &wgpu::RenderPipeline)> = None;
        for (Draw { chunk, instance, .. }, pipeline) in draws {
            if last.is_none_or(|(_, last)| last != pipeline) {
                pass.set_pipeline(pipeline);
            }
            if last.is_none_or(|(last, _)| last.material != chunk.material) {
                pass.set_bind_group(1, &self.stage.materials[chunk.material].group, &[]);
            }
            if last.is_none_or(|(last, _)| last.page != chunk.page) {
                let pages = &self.stage.pages;
                let page = pages.get(chunk.page).unwrap_or_else(|| &self.posed[chunk.page - pages.len()]);
                pass.set_vertex_buffer(0, page.vertices.slice(..));
                pass.set_vertex_buffer(1, self.instances.slice(..));
                pass.set_index_buffer(page.indices.slice(..), page.index_format);
            }
            pass.draw_indexed(chunk.indices.clone(), chunk.base_vertex, *instance..instance + 1);
            stats += FrameStats { draws: 1, triangles: chunk.indices.len() / 3, ..FrameStats::default() };
            last = Some((chunk, pipeline));
        }
        stats
    }
}

fn transformed(bounds: Bounds, transform: DAffine3) -> Bounds {
    let half_size: DVec3 = transform.matrix3.abs() * (bounds.size() / 2.0);
    Bounds::around(transform.transform_point3(bounds.centre()), half_size)
}

/// Whether any of `bounds` is above the floor line and near the line from the lens to the capsule.
fn may_cut(cut: &Cutaway, lens: DVec3, bounds: Bounds) -> bool {
    let (direction, length) = (cut.lower.midpoint(cut.upper) - lens).normalize_and_length();
    let reach = cut.radius + cut.lower.distance(cut.upper) / 2.0;
    cut.strength > 0.0 && bounds.max.y > cut.floor && bounds.grown(reach).entry(lens, direction, length).is_some()
}
