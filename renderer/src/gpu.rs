//! The device, and what every stage and view on it shares.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crate::kit::{self, Slot};

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your GPU's Vulkan driver; on Debian and Ubuntu, `apt install libvulkan1 mesa-vulkan-drivers` also gives one \
     that needs no GPU"
} else {
    "Update your GPU's driver"
};

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no graphics adapter was found. {DRIVER_ADVICE}")]
    NoAdapter,
    #[error("the graphics adapter could not be opened: {0}")]
    Device(#[from] wgpu::RequestDeviceError),
    #[error("a shader is invalid: {0}")]
    Shader(String),
    #[error("the graphics device failed: {0}")]
    Failed(String),
}

pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(crate) frame_layout: wgpu::BindGroupLayout,
    pub(crate) material_layout: wgpu::BindGroupLayout,
    pub(crate) lights_layout: wgpu::BindGroupLayout,
    pub(crate) point_sampler: wgpu::Sampler,
    shaders: HashMap<&'static str, wgpu::ShaderModule>,
    first_failure: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn headless() -> Result<Self, GpuError> {
        Self::new(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, GpuError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| GpuError::NoAdapter)?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;

        // wgpu's default is to panic.
        let first_failure = Arc::<OnceLock<String>>::default();
        let (on_error, on_loss) = (first_failure.clone(), first_failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| drop(on_loss.set(format!("it was lost. {message}"))));

        let compile = |(name, module): (&'static str, wgpu::naga::Module)| {
            let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
            (name, device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source }))
        };
        let texture_slots = [[Slot::Filtered, Slot::Sampler]; 6];
        let light_slots = [Slot::Uniform, Slot::DepthArray, Slot::ComparisonSampler, Slot::Filtered, Slot::Sampler];
        Ok(Self {
            shaders: boomcam_shaders::compose().map_err(GpuError::Shader)?.into_iter().map(compile).collect(),
            frame_layout: kit::layout(&device, "frame", &[Slot::Uniform, Slot::PointSampler]),
            point_sampler: device.create_sampler(&wgpu::SamplerDescriptor { lod_max_clamp: 0.0, ..Default::default() }),
            material_layout: kit::layout(
                &device,
                "material",
                &[&[Slot::Uniform], texture_slots.as_flattened()].concat(),
            ),
            lights_layout: kit::layout(&device, "lights", &light_slots),
            first_failure,
            adapter,
            device,
            queue,
        })
    }

    /// Fails if anything asked of the device so far has failed.
    pub fn check(&self) -> Result<(), GpuError> {
        self.first_failure.get().map_or(Ok(()), |failure| Err(GpuError::Failed(failure.clone())))
    }

    /// Mesa's software sampler walks a pixel's whole footprint, which on a face seen edge-on can take it many minutes.
    /// So on a software adapter the shader takes a few taps itself.
    pub(crate) fn filters_anisotropically(&self) -> bool {
        !self.is_software()
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Waits for all that has been submitted.
    pub fn finish(&self) -> Result<(), GpuError> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| GpuError::Failed(error.to_string()))?;
        self.check()
    }

    /// Frees the copies of what has been uploaded so far, which are otherwise all kept until the first frame.
    pub(crate) fn flush_uploads(&self) {
        let submission_index = Some(self.queue.submit([]));
        drop(self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None }));
    }

    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(crate) fn shader(&self, name: &str) -> &wgpu::ShaderModule {
        &self.shaders[name]
    }
}
