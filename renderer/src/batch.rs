//! One frame's draws: every chunk, with the instance that places it relative to the lens.

use boomcam_scene::{BodyDraw, Bounds, CutawayDraw, DrawList};
use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat4, DVec3};

use crate::cover::Cover;
use crate::frustum::Frustum;
use crate::plan::Plan;
use crate::region::Screen;
use crate::stage::{self, Chunk, Page, Variant};
use crate::{FrameStats, Gpu, Stage, kit};

/// `BODY_BIAS` in `dither.wgsl`.
const BODY_BIAS: f32 = 2.0;
/// With fewer triangles in view than this, in software and on a GPU, drawing them is quicker than finding the hidden ones.
const WORTH_CULLING: [usize; 2] = [20_000, 500_000];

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
    pub material: usize,
    pub casts_shadow: bool,
    pub variant: Variant,
    pub bounds: Bounds,
    pub role: Role,
    /// In the view's frustum, and not known to be hidden.
    pub in_view: bool,
    /// How much of it has dissolved, from 0 to 1.
    pub dissolve: f32,
    /// Whether any of it may dissolve, by that or by the cutaway.
    pub dissolves: bool,
    /// Its transform, if it is part of the static world.
    fixed: Option<DAffine3>,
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
    pub screen: Screen,
    /// Round the cutaway's capsule. Empty with no cutaway.
    pub hole: Bounds,
    /// Those in view come first, nearest first.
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
    fn add(&mut self, batch: &stage::Batch, world_from_batch: DAffine3, role: Role, glow: f32, dissolve: f32) {
        let lens = self.list.viewpoint.lens;
        let world_from_model = world_from_batch * batch.transform;
        for chunk in batch.chunks.iter() {
            let (variant, bounds) =
                (self.stage.materials[batch.material].variant, chunk.bounds.transformed(world_from_model));
            let (in_view, instance) = (self.frustum.may_see(bounds), self.instances.len() as u32);
            self.draws.push(Draw {
                chunk: chunk.clone(),
                material: batch.material,
                casts_shadow: batch.casts_shadow,
                variant,
                bounds,
                role,
                in_view,
                dissolve,
                dissolves: dissolve > 0.0 || in_view && role != Role::Body && may_cut(&self.list.cutaway, lens, bounds),
                fixed: None,
                instance,
            });
        }
        let relative = DMat4::from(DAffine3::from_translation(-lens) * world_from_model).as_mat4();
        let dither_lane = dissolve + if role == Role::Body { BODY_BIAS } else { 0.0 };
        self.instances.push(Instance { rows: [0, 1, 2].map(|row| relative.row(row).to_array()), glow, dither_lane });
    }

    fn add_body(&mut self, gpu: &Gpu, body: &BodyDraw, role: Role) {
        let posed = self.stage.body.pose(gpu, body, self.stage.geometry.pages.len() + self.posed.len());
        let mut bounds = Bounds::EMPTY;
        for part in posed.parts {
            bounds = bounds.union(part.chunk.bounds);
            let opacity = if part.is_head { body.head_opacity } else { body.opacity };
            let batch = stage::Batch {
                chunks: [part.chunk].into(),
                transform: DAffine3::IDENTITY,
                material: part.material,
                casts_shadow: true,
            };
            self.add(&batch, body.world_from_model, role, 1.0, 1.0 - opacity);
        }
        self.posed.push(posed.page);
        self.movers.push(Mover { bounds: bounds.transformed(body.world_from_model), rigid: None });
    }
}

impl<'a> Batch<'a> {
    pub fn new(gpu: &Gpu, stage: &'a Stage, plan: &Plan<'_>) -> Self {
        let (list, screen) = (plan.list, plan.screen);
        let frustum = &screen.frustum(screen.whole());
        let mut builder = Builder {
            stage,
            list,
            frustum,
            draws: Vec::new(),
            movers: Vec::new(),
            instances: Vec::new(),
            posed: Vec::new(),
        };
        for batch in &stage.statics {
            let first = builder.draws.len();
            builder.add(batch, DAffine3::IDENTITY, Role::World, 1.0, 0.0);
            builder.draws[first..].iter_mut().for_each(|draw| draw.fixed = Some(batch.transform));
        }
        for (index, (prop, batches)) in list.props.iter().zip(&stage.props).enumerate() {
            let role = if list.rings.highlighted == Some(index) { Role::Highlighted } else { Role::World };
            let first = builder.draws.len();
            for batch in batches {
                builder.add(batch, prop.world_from_model, role, prop.glow, 0.0);
            }
            let bounds = builder.draws[first..].iter().map(|draw| draw.bounds).fold(Bounds::EMPTY, Bounds::union);
            builder.movers.push(Mover { bounds, rigid: Some(prop.world_from_model) });
        }
        list.others.iter().for_each(|other| builder.add_body(gpu, other, Role::World));
        list.body.iter().for_each(|body| builder.add_body(gpu, body, Role::Body));

        let (Builder { mut draws, movers, instances, posed, .. }, lens) = (builder, list.viewpoint.lens);
        let triangles: usize = draws.iter().filter(|draw| draw.in_view).map(|draw| draw.chunk.indices.len() / 3).sum();
        if triangles > WORTH_CULLING[usize::from(!gpu.is_software())] {
            cull_hidden(&mut draws, stage, plan);
        }
        draws.sort_by_cached_key(|draw| match draw.in_view {
            true => lens.clamp(draw.bounds.min, draw.bounds.max).distance_squared(lens).to_bits(),
            false => u64::MAX,
        });
        let cut = &list.cutaway;
        Self {
            stage,
            screen,
            hole: if cut.strength > 0.0 { Bounds::of([cut.lower, cut.upper]).grown(cut.radius) } else { Bounds::EMPTY },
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
        let mut last: Option<(&Draw, &wgpu::RenderPipeline)> = None;
        for (draw @ Draw { chunk, instance, material, .. }, pipeline) in draws {
            if last.is_none_or(|(_, last)| last != pipeline) {
                pass.set_pipeline(pipeline);
            }
            if last.is_none_or(|(last, _)| last.material != *material) {
                pass.set_bind_group(1, &self.stage.materials[*material].group, &[]);
            }
            if last.is_none_or(|(last, _)| last.chunk.page != chunk.page) {
                let pages = &self.stage.geometry.pages;
                let page = pages.get(chunk.page).unwrap_or_else(|| &self.posed[chunk.page - pages.len()]);
                pass.set_vertex_buffer(0, page.vertices.slice(..));
                pass.set_vertex_buffer(1, self.instances.slice(..));
                pass.set_index_buffer(page.indices.slice(..), page.index_format);
            }
            pass.draw_indexed(chunk.indices.clone(), chunk.base_vertex, *instance..instance + 1);
            stats += FrameStats { draws: 1, triangles: chunk.indices.len() / 3, ..FrameStats::default() };
            last = Some((draw, pipeline));
        }
        stats
    }
}

/// Takes out of view the world's draws that lie behind its walls. A wall that the cutaway may open hides nothing.
fn cull_hidden(draws: &mut [Draw], stage: &Stage, plan: &Plan<'_>) {
    let mut cover = Cover::new(plan.screen, plan.list.viewpoint.near, plan.jitter().as_dvec2());
    let in_view = draws.iter_mut().filter(|draw| draw.in_view && draw.role == Role::World);
    let mut by_depth: Vec<(f64, &mut Draw)> = in_view.map(|draw| (cover.depth(draw.bounds), draw)).collect();
    by_depth.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    for (_, draw) in by_depth {
        draw.in_view = !cover.hides(draw.bounds);
        let is_solid = draw.in_view && !draw.variant.masked && !draw.variant.blended;
        let Some(transform) = draw.fixed.filter(|_| is_solid) else { continue };
        for wall in &stage.geometry.occluders[draw.chunk.occluders.clone()] {
            let wall = wall.map(|corner| transform.transform_point3(corner.as_dvec3()));
            if !(draw.dissolves && may_cut(&plan.list.cutaway, plan.screen.lens, Bounds::of(wall))) {
                cover.add(wall, draw.variant.double_sided);
            }
        }
    }
}

/// Whether any of `bounds` is above the floor line and near the line from the lens to the capsule.
fn may_cut(cut: &CutawayDraw, lens: DVec3, bounds: Bounds) -> bool {
    let (direction, length) = (cut.lower.midpoint(cut.upper) - lens).normalize_and_length();
    let reach = cut.radius + cut.lower.distance(cut.upper) / 2.0;
    cut.strength > 0.0 && bounds.max.y > cut.floor && bounds.grown(reach).entry(lens, direction, length).is_some()
}
