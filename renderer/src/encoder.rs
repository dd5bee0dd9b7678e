//! Records one frame's commands, and counts and times them.

use std::cell::{Cell, RefCell};
use std::ops::AddAssign;

use wgpu::{LoadOp, TextureView};

use crate::timer::PassTimer;
use crate::{Caps, Gpu};

/// The mesh work of a frame, over all its passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    pub draws: usize,
    pub triangles: usize,
}

impl AddAssign for FrameStats {
    fn add_assign(&mut self, other: Self) {
        self.draws += other.draws;
        self.triangles += other.triangles;
    }
}

/// How a render pass uses a colour target.
#[derive(Clone, Copy)]
pub(crate) enum Color<'a> {
    Clear(&'a TextureView, wgpu::Color),
    /// Writes every pixel, so what was there does not matter.
    Overwrite(&'a TextureView),
    /// Draws over what is there.
    Load(&'a TextureView),
}

/// How a render pass uses a depth target.
#[derive(Clone, Copy)]
pub(crate) enum Depth<'a> {
    None,
    /// Starts from 0, which is as far as can be.
    Clear(&'a TextureView),
    Load(&'a TextureView),
}

/// Its methods take `&self`, so that every pass can share the frame that holds it.
pub(crate) struct Encoder<'a> {
    commands: RefCell<wgpu::CommandEncoder>,
    timer: RefCell<Option<&'a mut PassTimer>>,
    stats: Cell<FrameStats>,
    caps: Caps,
}

impl<'a> Encoder<'a> {
    /// A timer that still waits for an earlier frame's times does not time this one.
    pub fn new(gpu: &Gpu, timer: Option<&'a mut PassTimer>) -> Self {
        Self {
            caps: gpu.caps,
            timer: RefCell::new(timer.and_then(|timer| timer.collect(gpu).then_some(timer))),
            commands: RefCell::new(gpu.device.create_command_encoder(&Default::default())),
            stats: Cell::default(),
        }
    }

    /// The pass must be dropped before the next one begins. `label` is its key in `boomcam bench`'s `passMs`, so a
    /// released label must not change.
    pub fn begin_pass(&self, label: &'static str, colors: &[Color<'_>], depth: Depth<'_>) -> wgpu::RenderPass<'static> {
        let color_attachments: Vec<_> = colors.iter().map(|color| Some(color.attachment(&self.caps))).collect();
        let mut timer = self.timer.borrow_mut();
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &color_attachments,
            depth_stencil_attachment: depth.attachment(),
            timestamp_writes: timer.as_mut().and_then(|timer| timer.stamps(label)),
            ..Default::default()
        };
        self.commands.borrow_mut().begin_render_pass(&descriptor).forget_lifetime()
    }

    /// The pass must be dropped before the next one begins. It is not timed.
    pub fn begin_compute_pass(&self, label: &'static str) -> wgpu::ComputePass<'static> {
        let descriptor = wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes: None };
        self.commands.borrow_mut().begin_compute_pass(&descriptor).forget_lifetime()
    }

    pub fn copy(&self, from: &TextureView, to: &TextureView) {
        let [from, to] = [from, to].map(TextureView::texture);
        self.commands.borrow_mut().copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
    }

    pub fn count_draw(&self, triangles: usize) {
        self.stats.update(|stats| FrameStats { draws: stats.draws + 1, triangles: stats.triangles + triangles });
    }

    pub fn submit(self, gpu: &Gpu) -> FrameStats {
        gpu.queue.submit([self.commands.into_inner().finish()]);
        if let Some(timer) = self.timer.into_inner() {
            timer.await_frame(gpu);
        }
        self.stats.get()
    }
}

impl<'a> Color<'a> {
    fn attachment(self, caps: &Caps) -> wgpu::RenderPassColorAttachment<'a> {
        let (view, load) = match self {
            Self::Clear(view, color) => (view, LoadOp::Clear(color)),
            Self::Overwrite(view) if caps.skips_needless_clears => (view, LoadOp::Load),
            Self::Overwrite(view) => (view, LoadOp::Clear(wgpu::Color::BLACK)),
            Self::Load(view) => (view, LoadOp::Load),
        };
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: stored(load) }
    }
}

impl<'a> Depth<'a> {
    fn attachment(self) -> Option<wgpu::RenderPassDepthStencilAttachment<'a>> {
        let (view, load) = match self {
            Self::None => return None,
            Self::Clear(view) => (view, LoadOp::Clear(0.0)),
            Self::Load(view) => (view, LoadOp::Load),
        };
        Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(stored(load)), stencil_ops: None })
    }
}

fn stored<T>(load: LoadOp<T>) -> wgpu::Operations<T> {
    wgpu::Operations { load, store: wgpu::StoreOp::Store }
}
