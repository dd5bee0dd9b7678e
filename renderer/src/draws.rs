//! One frame's draws, and how a mesh pass records some of them.
//!
//! A [`Draw`] is one chunk of one batch, placed in the world. `visibility::cull` makes them afresh for each frame.

use boomcam_scene::Bounds;
use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, Vec4};

use crate::frame::Frame;
use crate::stage::{Chunk, Page, ShaderKey};

/// What the vertex stage reads for each placed batch. It is `Instance` in `mesh.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct InstanceData {
    /// The rows of the transform to positions relative to the lens.
    pub world_from_model: [Vec4; 3],
    /// The rows of the transform to how far a vertex must move to be where it was a frame ago.
    pub motion_from_model: [Vec4; 3],
    pub glow: f32,
    /// How much has dissolved, plus a bias that marks the player's body. See `dither.wgsl`.
    pub dither_lane: f32,
    /// Scales depth, to put the backdrop and the sky behind the world.
    pub depth_scale: f32,
    /// Exact, since a lightmap has fewer texels than an f32 has whole numbers.
    pub first_light: f32,
}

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

pub(crate) struct Draw {
    pub chunk: Chunk,
    /// An index into the stage's materials.
    pub material: usize,
    pub key: ShaderKey,
    /// An index into the frame's instance buffer.
    pub instance: u32,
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
    /// If it is part of the static world, its index among the stage's static batches.
    pub static_batch: Option<usize>,
}

impl Draw {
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
    /// Those in view come first, nearest first. The rest may still cast shadows.
    pub all: Vec<Draw>,
    /// The props, then the bodies.
    pub movers: Vec<Mover>,
    /// The box round the cutaway's capsule. It is empty with no cutaway.
    pub cutaway_bounds: Bounds,
    /// Holds [`InstanceData`].
    pub instances: wgpu::Buffer,
    /// The posed bodies' pages, which are numbered after the stage's own.
    pub body_pages: Vec<Page>,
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
    pub fn record<'a>(
        &self,
        frame: &Frame<'_>,
        pass: &mut wgpu::RenderPass<'_>,
        draws: impl IntoIterator<Item = &'a Draw>,
        pipeline_for: impl Fn(&Draw) -> &'a wgpu::RenderPipeline,
    ) {
        let mut bound_pipeline = None;
        let mut bound_material = None;
        let mut bound_page = None;
        for draw in draws {
            let chunk = &draw.chunk;
            let pipeline = pipeline_for(draw);
            if bound_pipeline.replace(pipeline) != Some(pipeline) {
                pass.set_pipeline(pipeline);
            }
            if bound_material.replace(draw.material) != Some(draw.material) {
                pass.set_bind_group(1, &frame.stage.materials[draw.material].group, &[]);
            }
            if bound_page.replace(chunk.page) != Some(chunk.page) {
                let pages = &frame.stage.geometry.pages;
                let page = pages.get(chunk.page).unwrap_or_else(|| &self.body_pages[chunk.page - pages.len()]);
                pass.set_vertex_buffer(0, page.vertices.slice(..));
                pass.set_vertex_buffer(1, self.instances.slice(..));
                pass.set_index_buffer(page.indices.slice(..), page.index_format);
            }
            pass.draw_indexed(chunk.indices.clone(), chunk.base_vertex, draw.instance..draw.instance + 1);
            frame.encoder.count_draw(chunk.indices.len() / 3);
        }
    }
}

/// The box round some draws.
pub(crate) fn bounds_of<'a>(draws: impl IntoIterator<Item = &'a Draw>) -> Bounds {
    draws.into_iter().map(|draw| draw.bounds).fold(Bounds::EMPTY, Bounds::union)
}
