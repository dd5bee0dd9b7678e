//! The window and its surface, through resizing, minimising and loss.

use std::sync::Arc;

use anyhow::{Context, Result};
use boomcam_renderer::Gpu;
use wgpu::CurrentSurfaceTexture;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::quirks::WindowSystem;

pub struct Screen {
    /// `None` once lost, until it has been made again.
    surface: Option<wgpu::Surface<'static>>,
    /// The size that the surface is set up for, and its vsync.
    configured: Option<([u32; 2], bool)>,
    surface_format: wgpu::TextureFormat,
    instance: wgpu::Instance,
    pub gpu: Arc<Gpu>,
    pub window: Arc<Window>,
    pub system: WindowSystem,
    /// As the last event gave it. Asking a window that has been destroyed makes winit panic.
    pub inner_size: PhysicalSize<u32>,
    /// As the last event gave it. On X11 the window goes on reporting its first scale.
    pub display_scale: f32,
    pub occluded: bool,
    pub vsync: bool,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes =
            Window::default_attributes().with_title("boomcam").with_inner_size(LogicalSize::new(1280, 720));
        let window = Arc::new(event_loop.create_window(attributes).context("the window could not be opened")?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        // With no driver there is no surface either, and the missing adapter is the useful thing to say.
        let surface = instance.create_surface(window.clone());
        let gpu = Arc::new(Gpu::new(&instance, surface.as_ref().ok())?);
        let surface = surface.context("the window cannot be drawn on")?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let eight_bit = formats.iter().copied().filter(|format| format.add_srgb_suffix().is_srgb());
        let surface_format = eight_bit
            .min_by_key(wgpu::TextureFormat::is_srgb)
            .or(formats.first().copied())
            .context("the window cannot be drawn on")?;
        Ok(Self {
            surface: Some(surface),
            configured: None,
            surface_format,
            instance,
            gpu,
            inner_size: window.inner_size(),
            display_scale: window.scale_factor() as f32,
            system: WindowSystem::of(&window),
            window,
            occluded: false,
            vsync: true,
        })
    }

    /// The format of the views that [`Self::acquire`] gives.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.surface_format.remove_srgb_suffix()
    }

    pub fn size(&self) -> [u32; 2] {
        <[u32; 2]>::from(self.inner_size).map(|side| side.min(self.gpu.longest_side()))
    }

    pub fn is_visible(&self) -> bool {
        !self.occluded && !self.size().contains(&0) && self.window.is_minimized() != Some(true)
    }

    /// The texture to draw this frame into, or `None` if the frame has to be skipped.
    pub fn acquire(&mut self) -> Option<(wgpu::SurfaceTexture, wgpu::TextureView)> {
        if !self.is_visible() {
            return None;
        }
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(self.window.clone()).ok();
        }
        // The window can change between any two of these calls. That is no failure of the device.
        let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let current = self.configure().map(wgpu::Surface::get_current_texture);
        drop(scope);
        let texture = match current? {
            CurrentSurfaceTexture::Success(texture) => texture,
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.configured = None;
                texture
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return None,
            CurrentSurfaceTexture::Outdated => {
                self.configured = None;
                return None;
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.surface = None;
                self.configured = None;
                return None;
            }
        };
        let view = texture
            .texture
            .create_view(&wgpu::TextureViewDescriptor { format: Some(self.format()), ..Default::default() });
        Some((texture, view))
    }

    pub fn present(&self, texture: wgpu::SurfaceTexture) {
        // On Wayland this makes the next frame wait for the compositor, whatever the present mode.
        if self.vsync {
            self.window.pre_present_notify();
        }
        self.gpu.queue.present(texture);
    }

    fn configure(&mut self) -> Option<&wgpu::Surface<'static>> {
        let surface = self.surface.as_ref()?;
        let size = self.size();
        if self.configured != Some((size, self.vsync)) {
            let config = wgpu::SurfaceConfiguration {
                format: self.surface_format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                    | surface.get_capabilities(&self.gpu.adapter).usages & wgpu::TextureUsages::COPY_DST,
                view_formats: if self.surface_format.is_srgb() { vec![self.format()] } else { Vec::new() },
                present_mode: if self.vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync },
                desired_maximum_frame_latency: self.gpu.caps.frames_in_flight,
                ..surface.get_default_config(&self.gpu.adapter, size[0], size[1])?
            };
            // It fails if a load submits work from its thread meanwhile. The next frame then tries again.
            let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(&self.gpu.device, &config);
            let has_failed = pollster::block_on(scope.pop()).is_some();
            self.configured = (!has_failed).then_some((size, self.vsync));
        }
        self.configured.map(|_| surface)
    }
}
