//! A texture to draw into with no window, and to read back.

use boomcam_scene::Image;

use crate::{Gpu, GpuError, kit};

pub struct Offscreen {
    pub view: wgpu::TextureView,
}

impl Offscreen {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Self {
            view: kit::texture(&gpu.device, "offscreen", [width, height, 1], Self::FORMAT, usage)
                .create_view(&Default::default()),
        }
    }

    /// Waits for all that has been drawn, and returns it.
    pub fn read(&self, gpu: &Gpu) -> Result<Image, GpuError> {
        gpu.check()?;
        let texture = self.view.texture();
        let wgpu::Extent3d { width, height, .. } = texture.size();
        let row_bytes = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);

        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.finish()?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| GpuError::Failed(error.to_string()))?;
        let rows = bytes.chunks(row_bytes as usize).map(|row| &row.as_chunks::<4>().0[..width as usize]);
        Ok(Image { width, height, pixels: rows.flatten().copied().collect() })
    }
}
