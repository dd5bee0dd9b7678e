//! One frame's draws, and how a mesh pass records some of them.
//!
//! A [`Draw`] is one chunk of a mesh, and the instances that place it in the world. `Visibility::cull` picks them for each frame.

use std::ops::Range;

use boomcam_scene::Bounds;
use glam::DAffine3;

use crate::frame::Frame;
use crate::passes::PosedBody;
use crate::pipeline::Pipeline;
use crate::stage::{Chunk, ShaderKey};

/// What a draw is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DrawKind {
    /// The static world, props, and bodies other than the player's.
    World,
    /// The prop that the player could use.
    Highlighted,
    /// The player's own body.
    Body,
    /// The level's far scenery.
    Backdrop,
    /// The level's own sky.
    Sky,
}

impl DrawKind {
    /// Whatever has a higher number is drawn behind, however near it is.
    pub fn depth_layer(self) -> u8 {
        match self {
            Self::World | Self::Highlighted | Self::Body => 0,
            Self::Backdrop => 1,
            Self::Sky => 2,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Draw {
    pub chunk: Chunk,
    /// An index into the stage's materials.
    pub material: usize,
    pub key: ShaderKey,
    /// Slots among the stage's residents if it `is_resident`, and otherwise in the frame's instance buffer.
    pub instances: Range<u32>,
    pub is_resident: bool,
    /// In the world.
    pub bounds: Bounds,
    pub kind: DrawKind,
    pub casts_shadow: bool,
    /// In the view's frustum, and not known to be hidden.
    pub in_view: bool,
    /// How much of it has dissolved, from 0 to 1.
    pub dissolve: f32,
    /// Whether any pixel of it may dissolve, by that amount or by the cutaway.
    pub may_dissolve: bool,
    /// Whether it is part of a prop that has moved far enough since the last frame to show on screen.
    pub has_motion: bool,
}

impl Draw {
    /// One that is in view, whole and still, casts a shadow, and is not resident.
    pub fn new(
        frame: &Frame<'_>,
        chunk: Chunk,
        material: usize,
        instances: Range<u32>,
        bounds: Bounds,
        kind: DrawKind,
    ) -> Self {
        Self {
            chunk,
            material,
            key: frame.stage.materials[material].key,
            instances,
            is_resident: false,
            bounds,
            kind,
            casts_shadow: true,
            in_view: true,
            dissolve: 0.0,
            may_dissolve: false,
            has_motion: false,
        }
    }

    pub fn triangles(&self) -> usize {
        self.chunk.indices.len() / 3 * self.instances.len()
    }

    pub fn is_visible(&self) -> bool {
        self.in_view && self.dissolve < 1.0
    }
}

/// A prop or a body, as the shadow map needs it to tell what has moved.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mover {
    pub bounds: Bounds,
    /// `None` for a body, whose shape changes even while it stands in place.
    pub rigid_transform: Option<DAffine3>,
}

pub(crate) struct Draws {
    /// Those in view, in the order to draw them, and then the props and bodies that are not, for their shadows.
    pub all: Vec<Draw>,
    /// The props, then the bodies.
    pub movers: Vec<Mover>,
    /// The box round the cutaway's capsule. It is empty with no cutaway.
    pub cutaway_bounds: Bounds,
    /// The instance data of all that is not resident.
    pub instances: wgpu::Buffer,
    /// Their pages are numbered after the stage's own. The player's body comes last.
    pub bodies: Vec<PosedBody>,
}

impl Draws {
    /// The draws in view that are of this kind.
    pub fn of(&self, kind: DrawKind) -> impl Iterator<Item = &Draw> {
        self.all.iter().filter(move |draw| draw.in_view && draw.kind == kind)
    }

    pub fn visible(&self) -> impl Iterator<Item = &Draw> {
        self.all.iter().filter(|draw| draw.is_visible())
    }

    /// Records each of `draws` with the pipeline that `pipeline_for` gives it, setting only the state that changes.
    pub fn record<'a, 'p>(
        &self,
        frame: &Frame<'_>,
        pass: &mut wgpu::RenderPass<'_>,
        draws: impl IntoIterator<Item = &'a Draw>,
        pipeline_for: impl Fn(&Draw) -> &'p Pipeline,
    ) {
        let mut bound_pipeline = None;
        let mut bound_material = None;
        let mut bound_page = None;
        let mut bound_instances = None;
        for draw in draws {
            let chunk = &draw.chunk;
            let pipeline = pipeline_for(draw).compiled();
            if bound_pipeline.replace(pipeline) != Some(pipeline) {
                pass.set_pipeline(pipeline);
            }
            if bound_material.replace(draw.material) != Some(draw.material) {
                pass.set_bind_group(1, &frame.stage.materials[draw.material].group, &[]);
            }
            if bound_page.replace(chunk.page) != Some(chunk.page) {
                let pages = &frame.stage.geometry.pages;
                let page = pages.get(chunk.page).unwrap_or_else(|| &self.bodies[chunk.page - pages.len()].page);
                pass.set_vertex_buffer(0, page.vertices.slice(..));
                pass.set_index_buffer(page.indices.slice(..), page.index_format);
            }
            if bound_instances.replace(draw.is_resident) != Some(draw.is_resident) {
                let instances = if draw.is_resident { &frame.stage.residents.instances } else { &self.instances };
                pass.set_vertex_buffer(1, instances.slice(..));
            }
            pass.draw_indexed(chunk.indices.clone(), chunk.base_vertex, draw.instances.clone());
            frame.encoder.count_draw(draw.triangles());
        }
    }
}

/// The box round some draws.
pub(crate) fn bounds_of<'a>(draws: impl IntoIterator<Item = &'a Draw>) -> Bounds {
    draws.into_iter().map(|draw| draw.bounds).fold(Bounds::EMPTY, Bounds::union)
}
