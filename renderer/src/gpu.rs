//! The device, and what every stage and view on it shares.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use crate::Caps;
use crate::kit::{self, Slot};

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your GPU's Vulkan driver; on Debian and Ubuntu, `apt install libvulkan1 mesa-vulkan-drivers` also gives one \
     that needs no GPU"
} else {
    "Update your GPU's driver"
};

thread_local! {
    /// Where the device's errors go, on the threads of a [`Gpu::attempt`].
    static ATTEMPTS_FAILURE: OnceCell<Arc<OnceLock<String>>> = const { OnceCell::new() };
}

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no graphics adapter was found. {DRIVER_ADVICE}")]
    NoAdapter,
    #[error("the graphics adapter could not be opened: {0}")]
    Device(#[from] wgpu::RequestDeviceError),
    #[error("{variable} is `{value}`, but it must be `gpu` or `software`")]
    UnknownCaps { variable: &'static str, value: String },
    #[error("a shader is invalid: {0}")]
    Shader(String),
    #[error("the graphics device failed: {0}")]
    Failed(String),
    #[error("the graphics device could not hold it: {0}")]
    Refused(String),
}

pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub caps: Caps,
    pub(crate) frame_layout: wgpu::BindGroupLayout,
    pub(crate) material_layout: wgpu::BindGroupLayout,
    pub(crate) lights_layout: wgpu::BindGroupLayout,
    /// What the ambient pass reads: the probes and the far lamps.
    pub(crate) ambient_layout: wgpu::BindGroupLayout,
    /// The picture and the depth behind water.
    pub(crate) water_layout: wgpu::BindGroupLayout,
    pub(crate) shadow_sampler: wgpu::Sampler,
    pub(crate) point_sampler: wgpu::Sampler,
    pub(crate) linear_sampler: wgpu::Sampler,
    /// One texel of zeros, to bind in place of the output of a pass that had no work.
    pub(crate) blank: wgpu::TextureView,
    pub(crate) blank_integers: wgpu::TextureView,
    shaders: HashMap<&'static str, wgpu::ShaderModule>,
    first_failure: Arc<OnceLock<String>>,
    resources_made: AtomicUsize,
}

/// Opens the adapter that wgpu prefers or, if that fails, any other that opens. One GPU is often listed under both Direct3D
/// and Vulkan, and only one of those drivers may work.
fn open_device(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<(wgpu::Adapter, wgpu::Device, wgpu::Queue), GpuError> {
    let optional_features = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TEXTURE_COMPRESSION_BC;
    let open = |adapter: wgpu::Adapter| {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            required_features: wgpu::Features::DEPTH_CLIP_CONTROL | (adapter.features() & optional_features),
            ..Default::default()
        };
        pollster::block_on(adapter.request_device(&descriptor)).map(|(device, queue)| (adapter, device, queue))
    };
    let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let options = wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
    let preferred = pollster::block_on(instance.request_adapter(&options)).map_err(|_| GpuError::NoAdapter)?;
    open(preferred).or_else(|error| {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        adapters.sort_by_key(|adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu);
        adapters.into_iter().find_map(|adapter| open(adapter).ok()).ok_or(GpuError::Device(error))
    })
}

impl Gpu {
    pub fn headless() -> Result<Self, GpuError> {
        Self::new(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, GpuError> {
        let (adapter, device, queue) = open_device(instance, surface)?;
        let caps = Caps::choose(&adapter)?;

        // By default wgpu panics on an error. It is kept instead, for `check` to report.
        let first_failure = Arc::<OnceLock<String>>::default();
        let on_error = first_failure.clone();
        let on_loss = first_failure.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            ATTEMPTS_FAILURE.with(|attempts| drop(attempts.get().unwrap_or(&on_error).set(error.to_string())));
        }));
        device.set_device_lost_callback(move |_, message| drop(on_loss.set(format!("it was lost. {message}"))));

        let compile = |(name, module): (&'static str, wgpu::naga::Module)| {
            let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
            (name, device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source }))
        };
        let texture_slots = [[Slot::Filtered, Slot::Sampler]; 7];
        let light_slots = [
            Slot::Uniform,
            Slot::DepthArray,
            Slot::ComparisonSampler,
            Slot::Filtered,
            Slot::DepthArray,
            Slot::Integers,
        ];
        let ambient_slots = [
            Slot::Uniform,
            Slot::Integers,
            Slot::Texels,
            Slot::Integers,
            Slot::Depth,
            Slot::ComparisonSampler,
            Slot::Uniform,
        ];
        let modules = boomcam_shaders::compose(&caps.shader_defines()).map_err(GpuError::Shader)?;
        let blank = kit::texture(&device, "blank", [1, 1, 1], kit::HDR, wgpu::TextureUsages::empty());
        Ok(Self {
            shaders: modules.into_iter().map(compile).collect(),
            frame_layout: kit::layout(&device, "frame", &[Slot::Uniform, Slot::PointSampler, Slot::Sampler]),
            linear_sampler: kit::linear_sampler(&device, None),
            blank: blank.create_view(&Default::default()),
            point_sampler: device.create_sampler(&wgpu::SamplerDescriptor { lod_max_clamp: 0.0, ..Default::default() }),
            material_layout: kit::layout(
                &device,
                "material",
                &[&[Slot::Uniform], texture_slots.as_flattened()].concat(),
            ),
            lights_layout: kit::layout(&device, "lights", &light_slots),
            ambient_layout: kit::layout(&device, "ambient", &ambient_slots),
            water_layout: kit::layout(&device, "water", &[Slot::Filtered, Slot::Texels]),
            shadow_sampler: kit::linear_sampler(&device, Some(wgpu::CompareFunction::GreaterEqual)),
            blank_integers: kit::table(&device, "blank", glam::UVec2::ONE, wgpu::TextureFormat::Rgba32Uint),
            first_failure,
            resources_made: AtomicUsize::new(0),
            caps,
            adapter,
            device,
            queue,
        })
    }

    /// Fails if anything asked of the device so far has failed.
    pub fn check(&self) -> Result<(), GpuError> {
        self.first_failure.get().map_or(Ok(()), |failure| Err(GpuError::Failed(failure.clone())))
    }

    /// Runs work that may be too much for the device, such as loading a level. If it is, only that work fails.
    ///
    /// wgpu's error scopes each cover one thread, and the work may use rayon. So it gets a pool of threads to itself.
    pub fn attempt<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, GpuError> {
        let failure = Arc::<OnceLock<String>>::default();
        let pool = rayon::ThreadPoolBuilder::new().start_handler({
            let failure = failure.clone();
            move |_| ATTEMPTS_FAILURE.with(|own| drop(own.set(failure.clone())))
        });
        let pool = pool.build().map_err(|error| GpuError::Refused(error.to_string()))?;
        // wgpu's helpers panic when they go on to fill a buffer that could not be made.
        let outcome = catch_unwind(AssertUnwindSafe(|| pool.install(work)));
        match failure.get() {
            Some(failure) => Err(GpuError::Refused(failure.clone())),
            None => Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic))),
        }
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

    /// How many buffers and bind groups the renderer has made so far. A steady frame adds none.
    pub fn resources_made(&self) -> usize {
        self.resources_made.load(Ordering::Relaxed)
    }

    pub(crate) fn count_resource(&self) {
        self.resources_made.fetch_add(1, Ordering::Relaxed);
    }

    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(crate) fn shader(&self, name: &str) -> &wgpu::ShaderModule {
        &self.shaders[name]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_on_any_thread_of_an_attempt_fails_it_and_leaves_the_device_usable() {
        let gpu = Gpu::headless().unwrap();
        let make = |side: u32| kit::texture(&gpu.device, "test", [side, 1, 1], kit::HDR, wgpu::TextureUsages::empty());
        let too_large = gpu.longest_side() + 1;
        assert!(matches!(gpu.attempt(|| rayon::broadcast(|_| make(too_large))), Err(GpuError::Refused(_))));
        assert!(gpu.attempt(|| make(1)).is_ok() && gpu.finish().is_ok());
        make(too_large);
        assert!(gpu.check().is_err(), "outside an attempt, an error is still the device's failure");
    }
}
