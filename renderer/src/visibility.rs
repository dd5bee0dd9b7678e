//! Finds what is in view in one frame, and places the props, the bodies and the sky.
//!
//! Boxes are tested against the view's frustum and then, where [`Caps`](crate::Caps) asks for it, by the
//! [`OcclusionCuller`]. What is left is sorted to suit the adapter.

use boomcam_scene::{BodyDraw, Bounds, CutawayDraw};
use glam::{DAffine3, DMat4, DVec3};

use crate::Gpu;
use crate::draws::{Draw, DrawKind, Draws, Mover, bounds_of};
use crate::frame::Frame;
use crate::frustum::Frustum;
use crate::instance_data::InstanceData;
use crate::kit::GrowingBuffer;
use crate::occlusion_culler::OcclusionCuller;
use crate::passes::PosedBody;
use crate::stage::{Batch, PropMeshes};

/// A prop that moves fewer pixels than this in a frame is taken to be still, as a crate is while it settles.
const LEAST_MOTION_PIXELS: f64 = 0.05;

pub(crate) struct Visibility {
    instances: GrowingBuffer,
}

impl Visibility {
    pub fn new(gpu: &Gpu) -> Self {
        Self { instances: GrowingBuffer::new(gpu, "instances", wgpu::BufferUsages::VERTEX) }
    }

    pub fn cull(&mut self, frame: &Frame<'_>, bodies: Vec<PosedBody>) -> Draws {
        let mut builder = Builder::new(frame);
        builder.add_residents();
        builder.add_props();
        builder.add_sky();
        builder.add_bodies();
        let Builder { mut draws, movers, instances, .. } = builder;

        let cutaway = &frame.list.cutaway;
        for draw in draws.iter_mut().filter(|draw| matches!(draw.kind, DrawKind::World | DrawKind::Highlighted)) {
            draw.may_dissolve |= draw.in_view && may_cut(cutaway, frame.screen.lens, draw.bounds);
        }
        let triangles: usize = draws.iter().filter(|draw| draw.in_view).map(Draw::triangles).sum();
        if frame.gpu.caps.occlusion_culling_from.is_some_and(|least| triangles > least) {
            cull_occluded(frame, &mut draws);
            draws.retain(|draw| draw.in_view || !draw.is_resident);
        }
        sort(frame, &mut draws);

        let capsule = Bounds::of([cutaway.lower, cutaway.upper]).grown(cutaway.radius);
        Draws {
            all: draws,
            movers,
            cutaway_bounds: if cutaway.strength > 0.0 { capsule } else { Bounds::EMPTY },
            instances: self.instances.write(frame.gpu, &instances),
            bodies,
        }
    }
}

/// Nearest first, so that the depth test rejects hidden pixels early. On an adapter that pays more for changes of state,
/// that order holds only among the draws of one material.
fn sort(frame: &Frame<'_>, draws: &mut [Draw]) {
    let lens = frame.screen.lens;
    draws.sort_by_cached_key(|draw| {
        let state = frame.gpu.caps.sorts_by_state.then_some((draw.key, draw.may_dissolve, draw.material));
        // The bits of a positive float sort as the float does.
        let nearness = lens.clamp(draw.bounds.min, draw.bounds.max).distance_squared(lens).to_bits();
        // The sky's layers keep their order.
        (!draw.in_view, draw.kind.depth_layer(), (draw.kind != DrawKind::Sky).then_some((state, nearness)))
    });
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
}

struct Builder<'a, 'frame> {
    frame: &'a Frame<'frame>,
    frustum: Frustum,
    draws: Vec<Draw>,
    movers: Vec<Mover>,
    instances: Vec<InstanceData>,
}

impl<'a, 'frame> Builder<'a, 'frame> {
    fn new(frame: &'a Frame<'frame>) -> Self {
        let frustum = frame.screen.frustum(frame.screen.whole());
        Self { frame, frustum, draws: Vec::new(), movers: Vec::new(), instances: Vec::new() }
    }

    /// Each is drawn at the coarsest level of detail that strays by less than a pixel.
    fn add_residents(&mut self) {
        let frame = self.frame;
        let forward = frame.list.viewpoint.forward();
        let pixel = 2.0 * frame.half_height() / f64::from(frame.screen.size.y);
        let depth =
            |bounds: Bounds| forward.dot(bounds.centre() - frame.screen.lens) - forward.abs().dot(bounds.size() / 2.0);
        self.draws =
            frame.stage.residents.draws(frame, |bounds| self.frustum.may_see(bounds), |bounds| pixel * depth(bounds));
    }

    fn add_sky(&mut self) {
        let transform = DAffine3::from_translation(self.frame.screen.lens);
        for batch in &self.frame.stage.sky {
            self.add(batch, Placement { transform, previous_transform: None, kind: DrawKind::Sky, glow: 1.0 });
        }
    }

    fn add_props(&mut self) {
        let frame = self.frame;
        for (index, (prop, meshes)) in frame.list.props.iter().zip(&frame.stage.props).enumerate() {
            let transform = prop.world_from_model;
            let previous = frame.previous_list().props.get(index).filter(|_| frame.has_same_stage());
            let is_highlighted = frame.list.rings.highlighted == Some(index);
            let placement = Placement {
                transform,
                previous_transform: previous.map(|prop| prop.world_from_model).filter(|&before| before != transform),
                kind: if is_highlighted { DrawKind::Highlighted } else { DrawKind::World },
                glow: prop.glow,
            };
            let bounds = match meshes {
                _ if !prop.is_shown => Bounds::EMPTY,
                PropMeshes::Resident(bounds) => *bounds,
                PropMeshes::Moving(batches) => {
                    let first = self.draws.len();
                    batches.iter().for_each(|batch| self.add(batch, placement));
                    bounds_of(&self.draws[first..])
                }
            };
            self.movers.push(Mover { bounds, rigid_transform: Some(transform) });
        }
    }

    /// They come in the order in which they were posed.
    fn add_bodies(&mut self) {
        let Frame { list, stage, .. } = self.frame;
        let others = list.others.iter().map(|other| (other, DrawKind::World));
        let bodies = others.chain(list.body.iter().map(|own| (own, DrawKind::Body)));
        for (page, (body, kind)) in (stage.geometry.pages.len()..).zip(bodies) {
            self.add_body(body, kind, page);
        }
    }

    fn add_body(&mut self, body: &BodyDraw, kind: DrawKind, page: usize) {
        let first = self.draws.len();
        for part in &self.frame.stage.body.parts {
            let dissolve = 1.0 - if part.is_head { body.head_opacity } else { body.opacity };
            let chunk = part.chunk(page, &body.joints);
            let bounds = chunk.bounds.transformed(body.world_from_model);
            let slot = self.instances.len() as u32;
            self.instances.push(InstanceData::new(body.world_from_model, kind, 0).dissolved(dissolve));
            let draw = Draw::new(self.frame, chunk, part.material, slot..slot + 1, bounds, kind);
            self.draws.push(Draw {
                in_view: self.frustum.may_see(bounds),
                dissolve,
                may_dissolve: dissolve > 0.0,
                ..draw
            });
        }
        self.movers.push(Mover { bounds: bounds_of(&self.draws[first..]), rigid_transform: None });
    }

    /// What moves is always drawn in full detail.
    fn add(&mut self, batch: &Batch, placement: Placement) {
        let Placement { kind, glow, .. } = placement;
        let frame = self.frame;
        let world_from_model = placement.transform * batch.transform;
        let motion_from_model = placement
            .previous_transform
            .map(|previous| DMat4::from(previous * batch.transform) - DMat4::from(world_from_model));
        let slot = self.instances.len() as u32;
        for chunk in frame.stage.geometry.meshes[batch.mesh].iter().flat_map(|cluster| &cluster.levels[0].chunks) {
            let bounds = chunk.bounds.transformed(world_from_model);
            self.draws.push(Draw {
                casts_shadow: batch.casts_shadow,
                in_view: kind == DrawKind::Sky || self.frustum.may_see(bounds),
                has_motion: motion_from_model.is_some_and(|motion| shows_motion(frame, motion, chunk.bounds, bounds)),
                ..Draw::new(frame, chunk.clone(), batch.material, slot..slot + 1, bounds, kind)
            });
        }
        let instance = InstanceData::new(world_from_model, kind, batch.first_light);
        self.instances.push(instance.with_motion_and_glow(motion_from_model.unwrap_or(DMat4::ZERO), glow));
    }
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
        if !is_solid || !draw.is_resident {
            continue;
        }
        let transform = frame.stage.residents.all[draw.instances.start as usize].batch.transform;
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
