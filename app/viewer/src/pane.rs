//! A texture that is drawn into, and then laid down by a painter as one part of a larger picture.

use boomcam_renderer::Gpu;
use egui::{Color32, Rect, TextureId, pos2};

use crate::painter::Painter;

pub struct Pane {
    pub target: wgpu::TextureView,
    /// What the painter calls the target.
    pub id: TextureId,
}

impl Pane {
    /// Keeps the pane in `slot` if it has this size, and otherwise replaces it. With no size the slot is emptied.
    pub fn fit<'a>(
        slot: &'a mut Option<Self>,
        size: Option<[u32; 2]>,
        format: wgpu::TextureFormat,
        gpu: &Gpu,
        painter: &mut Painter,
    ) -> Option<&'a Self> {
        let size = size.map(|size| size.map(|side| side.clamp(1, gpu.longest_side())));
        if let Some(old) = slot.take_if(|pane| Some(pane.size()) != size) {
            painter.disown(old.id);
        }
        let [width, height] = size?;
        Some(slot.get_or_insert_with(|| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("pane"),
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                    | wgpu::TextureUsages::TEXTURE_BINDING
                    | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            });
            let target = texture.create_view(&Default::default());
            Self { id: painter.adopt(gpu, &target), target }
        }))
    }

    /// Fills `output` with `color`, and copies the pane there with its top left at `corner`. On a software adapter that
    /// takes a fraction of the time of painting both. Returns false, and does nothing, if `output` takes no such copy.
    pub fn copy_over(&self, gpu: &Gpu, color: Color32, corner: [u32; 2], output: &wgpu::TextureView) -> bool {
        let texture = output.texture();
        let [x, y] = corner;
        let [width, height] = self.size();
        let fits = x + width <= texture.width() && y + height <= texture.height();
        if !fits || !texture.usage().contains(wgpu::TextureUsages::COPY_DST) {
            return false;
        }
        let [r, g, b, a] = color.to_normalized_gamma_f32().map(f64::from);
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view: output, depth_slice: None, resolve_target: None, ops })];
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        drop(encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() }));
        let source = self.target.texture();
        let destination =
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() };
        encoder.copy_texture_to_texture(source.as_image_copy(), destination, source.size());
        gpu.queue.submit([encoder.finish()]);
        true
    }

    fn size(&self) -> [u32; 2] {
        [self.target.texture().width(), self.target.texture().height()]
    }
}

pub fn paint(painter: &egui::Painter, pane: TextureId, place: Rect) {
    painter.image(pane, place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
}
