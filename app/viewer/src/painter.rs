//! Paints an egui context's output on to a texture. It needs no window.

use boomcam_renderer::Gpu;

pub struct Painter {
    pub context: egui::Context,
    renderer: egui_wgpu::Renderer,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self { context: egui::Context::default(), renderer: egui_wgpu::Renderer::new(&gpu.device, format, options) }
    }

    /// Lets egui paint with a texture, until it is disowned.
    pub fn adopt(&mut self, gpu: &Gpu, texture: &wgpu::TextureView) -> egui::TextureId {
        self.renderer.register_native_texture(&gpu.device, texture, wgpu::FilterMode::Nearest)
    }

    pub fn disown(&mut self, id: egui::TextureId) {
        self.renderer.free_texture(&id);
    }

    /// Paints over what `target` holds, and returns what egui asks of the platform.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        mut output: egui::FullOutput,
        target: &wgpu::TextureView,
    ) -> egui::PlatformOutput {
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        let meshes = self.context.tessellate(output.shapes, output.pixels_per_point);
        if !meshes.is_empty() {
            let size_in_pixels = [target.texture().width(), target.texture().height()];
            self.draw(
                gpu,
                &meshes,
                &egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point },
                target,
            );
        }
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
        output.platform_output
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        meshes: &[egui::ClippedPrimitive],
        screen: &egui_wgpu::ScreenDescriptor,
        view: &wgpu::TextureView,
    ) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, meshes, screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("egui"),
            color_attachments,
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), meshes, screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
