//! Small helpers that carry wgpu's boilerplate.

use std::marker::PhantomData;

use bytemuck::Pod;
use glam::UVec2;
use wgpu::util::DeviceExt;

use crate::Gpu;

/// The format of every depth target. Depth is reversed: 1 is the near plane, and 0 is as far as can be.
pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// The format of light before it is exposed and tone-mapped.
pub(crate) const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// What a binding holds. Bindings are numbered in the order that they are listed.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Uniform,
    /// A texture that is not filtered. Depth binds this way too.
    Texels,
    /// A texture of unsigned integers.
    Integers,
    TexelArray,
    Filtered,
    Depth,
    DepthArray,
    Sampler,
    PointSampler,
    ComparisonSampler,
}

pub(crate) fn layout(device: &wgpu::Device, label: &str, slots: &[Slot]) -> wgpu::BindGroupLayout {
    use wgpu::{BindingType, TextureSampleType as Sample, TextureViewDimension as Dimension};
    let texture = |sample_type: Sample, view_dimension: Dimension| BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let entry = |(binding, slot): (u32, &Slot)| {
        let ty = match slot {
            Slot::Uniform => BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            Slot::Texels => texture(Sample::Float { filterable: false }, Dimension::D2),
            Slot::Integers => texture(Sample::Uint, Dimension::D2),
            Slot::TexelArray => texture(Sample::Float { filterable: false }, Dimension::D2Array),
            Slot::Filtered => texture(Sample::Float { filterable: true }, Dimension::D2),
            Slot::Depth => texture(Sample::Depth, Dimension::D2),
            Slot::DepthArray => texture(Sample::Depth, Dimension::D2Array),
            Slot::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Slot::PointSampler => BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering),
            Slot::ComparisonSampler => BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        };
        wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::VERTEX_FRAGMENT, ty, count: None }
    };
    let entries: Vec<wgpu::BindGroupLayoutEntry> = (0..).zip(slots).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

/// What a bind group can hold.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Handle {
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
    Buffer(wgpu::Buffer),
}

/// Something that can fill a [`Slot`].
pub(crate) trait Resource {
    fn handle(&self) -> Handle;
}

impl Resource for wgpu::TextureView {
    fn handle(&self) -> Handle {
        Handle::Texture(self.clone())
    }
}

impl Resource for wgpu::Sampler {
    fn handle(&self) -> Handle {
        Handle::Sampler(self.clone())
    }
}

impl Resource for wgpu::Buffer {
    fn handle(&self) -> Handle {
        Handle::Buffer(self.clone())
    }
}

impl<T> Resource for UniformBuffer<T> {
    fn handle(&self) -> Handle {
        self.buffer.handle()
    }
}

/// Makes a bind group. A pass asks [`Frame::bind`](crate::frame::Frame::bind) instead, which keeps them.
pub(crate) fn bind(gpu: &Gpu, layout: &wgpu::BindGroupLayout, resources: &[&dyn Resource]) -> wgpu::BindGroup {
    gpu.count_resource();
    let handles: Vec<Handle> = resources.iter().map(|resource| resource.handle()).collect();
    let mut entries = Vec::new();
    for (binding, handle) in (0..).zip(&handles) {
        let resource = match handle {
            Handle::Texture(view) => wgpu::BindingResource::TextureView(view),
            Handle::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
            Handle::Buffer(buffer) => buffer.as_entire_binding(),
        };
        entries.push(wgpu::BindGroupEntry { binding, resource });
    }
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub(crate) fn pipeline_layout(gpu: &Gpu, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
    let groups: Vec<Option<&wgpu::BindGroupLayout>> = groups.iter().copied().map(Some).collect();
    gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups,
        immediate_size: 0,
    })
}

pub(crate) fn buffer<T: Pod>(gpu: &Gpu, label: &str, usage: wgpu::BufferUsages, contents: &[T]) -> wgpu::Buffer {
    gpu.count_resource();
    let contents = bytemuck::cast_slice(contents);
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some(label), contents, usage })
}

/// A texture of one level, to be drawn into or written, and read.
pub(crate) fn texture(
    device: &wgpu::Device,
    label: &str,
    [width, height, layers]: [u32; 3],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

/// Writes rows of `size.x` texels into a texture, from `corner`. One texel is as many of `T` as that takes.
pub(crate) fn write_texels<T: Pod>(gpu: &Gpu, view: &wgpu::TextureView, corner: UVec2, size: UVec2, texels: &[T]) {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    let bytes_per_row = Some(size_of_val(texels) as u32 / size.y);
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
        bytemuck::cast_slice(texels),
        wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
    );
}

/// A texture that is written from the CPU. It starts as zeros.
pub(crate) fn table(device: &wgpu::Device, label: &str, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
    texture(device, label, [size.x, size.y, 1], format, wgpu::TextureUsages::COPY_DST).create_view(&Default::default())
}

/// A buffer that holds one `T` for a shader to read.
pub(crate) struct UniformBuffer<T> {
    buffer: wgpu::Buffer,
    contents: PhantomData<T>,
}

impl<T: Pod> UniformBuffer<T> {
    pub fn new(gpu: &Gpu) -> Self {
        Self::holding(gpu, T::zeroed())
    }

    pub fn holding(gpu: &Gpu, value: T) -> Self {
        let buffer = buffer(gpu, std::any::type_name::<T>(), wgpu::BufferUsages::UNIFORM, &[value]);
        Self { buffer, contents: PhantomData }
    }

    /// Writes happen before any of a frame's passes run, so every pass sees the frame's last value.
    pub fn write(&self, gpu: &Gpu, value: T) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&value));
    }
}

/// A buffer that is written in every frame. It is made again only when it is too small.
pub(crate) struct GrowingBuffer {
    label: &'static str,
    buffer: wgpu::Buffer,
}

impl GrowingBuffer {
    pub fn new(gpu: &Gpu, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self { label, buffer: buffer(gpu, label, usage, &[0_u32]) }
    }

    pub fn write<T: Pod>(&mut self, gpu: &Gpu, contents: &[T]) -> wgpu::Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(contents);
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer = buffer(gpu, self.label, self.buffer.usage(), &vec![0_u8; 2 * bytes.len()]);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
        self.buffer.clone()
    }
}

/// A texture that a pass draws into. It is made when it is first used, and again when its size changes.
pub(crate) struct Target {
    label: &'static str,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
    view: Option<wgpu::TextureView>,
}

impl Target {
    pub fn new(label: &'static str, format: wgpu::TextureFormat) -> Self {
        Self { label, format, usage: wgpu::TextureUsages::RENDER_ATTACHMENT, view: None }
    }

    pub fn with_usage(self, usage: wgpu::TextureUsages) -> Self {
        Self { usage: self.usage | usage, ..self }
    }

    pub fn view(&mut self, gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
        self.view.take_if(|view| view_size(view) != size);
        let make = || {
            texture(&gpu.device, self.label, [size.x, size.y, 1], self.format, self.usage)
                .create_view(&Default::default())
        };
        self.view.get_or_insert_with(make).clone()
    }
}

pub(crate) fn view_size(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

/// Bilinear, and clamped at the edges.
pub(crate) fn linear_sampler(device: &wgpu::Device, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
    let linear = wgpu::FilterMode::Linear;
    device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        compare,
        lod_max_clamp: 0.0,
        ..Default::default()
    })
}

pub(crate) fn depth_state(compare: wgpu::CompareFunction, writes: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}
