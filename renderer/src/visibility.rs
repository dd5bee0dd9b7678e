//! Places the static world, the props and the bodies for one frame, and finds which chunks are in view.
//!
//! Each chunk's box is tested against the view's frustum and then, where [`Caps`](crate::Caps) asks for it, by the
//! [`OcclusionCuller`]. What is left is sorted nearest first, so that the depth test rejects hidden pixels early.

use boomcam_scene::{BodyDraw, Bounds, CutawayDraw};
use glam::{DAffine3, DMat4, DVec3, Vec4};

use crate::draws::{Draw, DrawKind, Draws, InstanceData, Mover, bounds_of};
use crate::frame::Frame;
use crate::frustum::Frustum;
use crate::kit;
use crate::occlusion_culler::OcclusionCuller;
use crate::stage::{Batch, Page};

/// `BODY_BIAS` in `dither.wgsl`.
const BODY_BIAS: f32 = 2.0;
/// `BACKDROP_SCALE` in `frame.wgsl`.
const BACKDROP_SCALE: f32 = 1.0 / 67_108_864.0;
/// A prop that moves fewer pixels than this in a frame is taken to be still, as a crate is while it settles.
const LEAST_MOTION_PIXELS: f64 = 0.05;

pub(crate) fn cull(frame: &Frame<'_>) -> Draws {
    let mut builder = Builder::new(frame);
    builder.add_static_world();
    builder.add_props();
    builder.add_backdrop_and_sky();
    for other in &frame.list.others {
        builder.add_body(other, DrawKind::World);
    }
    if let Some(body) = &frame.list.body {
        builder.add_body(body, DrawKind::Body);
    }

    let Builder { mut draws, movers, instances, body_pages, .. } = builder;
    let triangles: usize = draws.iter().filter(|draw| draw.in_view).map(|draw| draw.chunk.indices.len() / 3).sum();
    if frame.gpu.caps.occlusion_culling_from.is_some_and(|least| triangles > least) {
        cull_occluded(frame, &mut draws);
    }
    let lens = frame.screen.lens;
    // The bits of a positive float sort as the float does.
    let nearness = |bounds: Bounds| lens.clamp(bounds.min, bounds.max).distance_squared(lens).to_bits();
    draws.sort_by_cached_key(|draw| match draw.kind {
        _ if !draw.in_view => (u8::MAX, 0),
        // The sky's layers keep their order.
        DrawKind::Sky => (draw.kind.depth_layer(), 0),
        _ => (draw.kind.depth_layer(), nearness(draw.bounds)),
    });

    let cutaway = &frame.list.cutaway;
    let capsule = Bounds::of([cutaway.lower, cutaway.upper]).grown(cutaway.radius);
    Draws {
        all: draws,
        movers,
        cutaway_bounds: if cutaway.strength > 0.0 { capsule } else { Bounds::EMPTY },
        instances: kit::buffer(frame.gpu, "instances", wgpu::BufferUsages::VERTEX, &instances),
        body_pages,
    }
}

/// Where a batch is in this frame, and how it shows.
#[derive(Clone, Copy)]
struct Placement {
    /// Applied after the batch's own transform.
    transform: DAffine3,
    /// The same a frame ago, for a prop that has moved.
    previous_transform: Option<DAffine3>,
    kind: DrawKind,
    glow: f32,
    dissolve: f32,
    static_batch: Option<usize>,
}

impl Placement {
    const STILL: Self = Self {
        transform: DAffine3::IDENTITY,
        previous_transform: None,
        kind: DrawKind::World,
        glow: 1.0,
        dissolve: 0.0,
        static_batch: None,
    };
}

struct Builder<'a, 'frame> {
    frame: &'a Frame<'frame>,
    frustum: Frustum,
    draws: Vec<Draw>,
    movers: Vec<Mover>,
    instances: Vec<InstanceData>,
    body_pages: Vec<Page>,
}

impl<'a, 'frame> Builder<'a, 'frame> {
    fn new(frame: &'a Frame<'frame>) -> Self {
        Self {
            frame,
            frustum: frame.screen.frustum(frame.screen.whole()),
            draws: Vec::new(),
            movers: Vec::new(),
            instances: Vec::new(),
            body_pages: Vec::new(),
        }
    }

    fn add_static_world(&mut self) {
        for (index, batch) in self.frame.stage.statics.iter().enumerate() {
            self.add(batch, Placement { static_batch: Some(index), ..Placement::STILL });
        }
    }

    fn add_backdrop_and_sky(&mut self) {
        let stage = self.frame.stage;
        for batch in &stage.backdrop {
            self.add(batch, Placement { kind: DrawKind::Backdrop, ..Placement::STILL });
        }
        let transform = DAffine3::from_translation(self.frame.screen.lens);
        for batch in &stage.sky {
            self.add(batch, Placement { transform, kind: DrawKind::Sky, ..Placement::STILL });
        }
    }

    fn add_props(&mut self) {
        let frame = self.frame;
        for (index, (prop, batches)) in frame.list.props.iter().zip(&frame.stage.props).enumerate() {
            let transform = prop.world_from_model;
            let previous = frame.previous_list().props.get(index).filter(|_| frame.has_same_stage());
            let is_highlighted = frame.list.rings.highlighted == Some(index);
            let placement = Placement {
                transform,
                previous_transform: previous.map(|prop| prop.world_from_model).filter(|&before| before != transform),
                kind: if is_highlighted { DrawKind::Highlighted } else { DrawKind::World },
                glow: prop.glow,
                ..Placement::STILL
            };
            let first = self.draws.len();
            for batch in batches.iter().filter(|_| prop.is_shown) {
                self.add(batch, placement);
            }
            self.movers.push(Mover { bounds: bounds_of(&self.draws[first..]), rigid_transform: Some(transform) });
        }
    }

    fn add_body(&mut self, body: &BodyDraw, kind: DrawKind) {
        let stage = self.frame.stage;
        let posed = stage.body.pose(self.frame.gpu, body, stage.geometry.pages.len() + self.body_pages.len());
        let first = self.draws.len();
        for part in posed.parts {
            let dissolve = 1.0 - if part.is_head { body.head_opacity } else { body.opacity };
            self.add(&part.batch, Placement { transform: body.world_from_model, kind, dissolve, ..Placement::STILL });
        }
        self.body_pages.push(posed.page);
        self.movers.push(Mover { bounds: bounds_of(&self.draws[first..]), rigid_transform: None });
    }

    fn add(&mut self, batch: &Batch, placement: Placement) {
        let Placement { kind, glow, dissolve, static_batch, .. } = placement;
        let frame = self.frame;
        let lens = frame.screen.lens;
        let world_from_model = placement.transform * batch.transform;
        let motion_from_model = placement
            .previous_transform
            .map(|previous| DMat4::from(previous * batch.transform) - DMat4::from(world_from_model));
        for chunk in batch.chunks.iter() {
            let bounds = chunk.bounds.transformed(world_from_model);
            let in_view = kind == DrawKind::Sky || self.frustum.may_see(bounds);
            let is_world = matches!(kind, DrawKind::World | DrawKind::Highlighted);
            let may_be_cut = in_view && is_world && may_cut(&frame.list.cutaway, lens, bounds);
            self.draws.push(Draw {
                chunk: chunk.clone(),
                material: batch.material,
                key: frame.stage.materials[batch.material].key,
                instance: self.instances.len() as u32,
                bounds,
                kind,
                casts_shadow: batch.casts_shadow,
                in_view,
                dissolve,
                may_dissolve: dissolve > 0.0 || may_be_cut,
                has_motion: motion_from_model.is_some_and(|motion| shows_motion(frame, motion, chunk.bounds, bounds)),
                static_batch,
            });
        }
        self.instances.push(InstanceData {
            world_from_model: rows(DMat4::from(DAffine3::from_translation(-lens) * world_from_model)),
            motion_from_model: rows(motion_from_model.unwrap_or(DMat4::ZERO)),
            glow,
            dither_lane: if kind == DrawKind::Body { dissolve + BODY_BIAS } else { dissolve },
            depth_scale: [1.0, BACKDROP_SCALE, 0.0][usize::from(kind.depth_layer())],
            first_light: batch.first_light as f32,
        });
    }
}

fn rows(matrix: DMat4) -> [Vec4; 3] {
    [0, 1, 2].map(|row| matrix.row(row).as_vec4())
}

/// Whether a chunk's motion could be seen. No point of a box moves farther than its corners do.
fn shows_motion(frame: &Frame<'_>, motion_from_model: DMat4, in_model: Bounds, in_world: Bounds) -> bool {
    let moves = in_model.corners().map(|corner| (motion_from_model * corner.extend(1.0)).length());
    let lens = frame.screen.lens;
    let distance = lens.clamp(in_world.min, in_world.max).distance(lens);
    let metres_per_pixel = 2.0 * frame.half_height() * distance / f64::from(frame.screen.size.y);
    moves.iter().any(|&metres| metres > LEAST_MOTION_PIXELS * metres_per_pixel)
}

/// Takes out of view the draws that lie behind the static world's large faces. A face that the cutaway may open
/// hides nothing.
fn cull_occluded(frame: &Frame<'_>, draws: &mut [Draw]) {
    let mut culler = OcclusionCuller::new(frame.screen, frame.list.viewpoint.near, frame.jitter().as_dvec2());
    let candidates = draws.iter_mut().filter(|draw| draw.in_view && draw.kind == DrawKind::World);
    let mut by_depth: Vec<(f64, &mut Draw)> = candidates.map(|draw| (culler.depth(draw.bounds), draw)).collect();
    by_depth.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
    for (_, draw) in by_depth {
        draw.in_view = !culler.hides(draw.bounds);
        let is_solid = draw.in_view && !draw.key.masked && !draw.key.blended;
        let Some(batch) = draw.static_batch.filter(|_| is_solid) else { continue };
        let transform = frame.stage.statics[batch].transform;
        for corners in &frame.stage.geometry.occluders[draw.chunk.occluders.clone()] {
            let face = corners.map(|corner| transform.transform_point3(corner.as_dvec3()));
            if !(draw.may_dissolve && may_cut(&frame.list.cutaway, frame.screen.lens, Bounds::of(face))) {
                culler.add(face, draw.key.double_sided);
            }
        }
    }
}

/// Whether any of `bounds` is above the cutaway's floor line and near the line from the lens to its capsule.
fn may_cut(cutaway: &CutawayDraw, lens: DVec3, bounds: Bounds) -> bool {
    if cutaway.strength <= 0.0 || bounds.max.y <= cutaway.floor {
        return false;
    }
    let (direction, length) = (cutaway.lower.midpoint(cutaway.upper) - lens).normalize_and_length();
    let reach = cutaway.radius + cutaway.lower.distance(cutaway.upper) / 2.0;
    bounds.grown(reach).entry(lens, direction, length).is_some()
}
