//! wgpu's boilerplate, once.

use bytemuck::Pod;
use wgpu::util::DeviceExt;

use crate::Gpu;
use crate::encoder::Encoder;

/// What a binding holds. Bindings are numbered in the order that they are listed.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Uniform,
    /// A texture that is not filtered. Depth binds this way too.
    Texels,
    Words,
    TexelArray,
    Filtered,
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
            Slot::Words => texture(Sample::Uint, Dimension::D2),
            Slot::TexelArray => texture(Sample::Float { filterable: false }, Dimension::D2Array),
            Slot::Filtered => texture(Sample::Float { filterable: true }, Dimension::D2),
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

pub(crate) fn bind<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<wgpu::BindGroupEntry<'_>> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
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
    let (contents, usage) = (bytemuck::cast_slice(contents), usage | wgpu::BufferUsages::COPY_DST);
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some(label), contents, usage })
}

/// A texture of one level, to be drawn into or written, and read.
pub(crate) fn texture(
    gpu: &Gpu,
    label: &str,
    [width, height, layers]: [u32; 3],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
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

pub(crate) fn target(
    gpu: &Gpu,
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    texture(gpu, label, [width, height, 1], format, wgpu::TextureUsages::RENDER_ATTACHMENT)
        .create_view(&Default::default())
}

/// Bilinear, and clamped at the edges.
pub(crate) fn linear_sampler(gpu: &Gpu, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
    let linear = wgpu::FilterMode::Linear;
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        compare,
        lod_max_clamp: 0.0,
        ..Default::default()
    })
}

pub(crate) type ColorTarget<'a> = (&'a wgpu::TextureView, wgpu::LoadOp<wgpu::Color>);

/// Depth is reversed, so 0 is as far as can be.
pub(crate) const CLEAR_DEPTH: wgpu::LoadOp<f32> = wgpu::LoadOp::Clear(0.0);
pub(crate) const CLEAR_BLACK: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

pub(crate) fn begin_pass<'a>(
    encoder: &'a mut Encoder<'_>,
    label: &'static str,
    colors: &[ColorTarget<'_>],
    depth: Option<(&wgpu::TextureView, wgpu::LoadOp<f32>)>,
) -> wgpu::RenderPass<'a> {
    begin_pass_over(encoder, label, colors, depth.map(|(view, load)| (view, Some(load))))
}

/// A depth with no load is only tested against, and so may be read as a texture too.
pub(crate) fn begin_pass_over<'a>(
    encoder: &'a mut Encoder<'_>,
    label: &'static str,
    colors: &[ColorTarget<'_>],
    depth: Option<(&wgpu::TextureView, Option<wgpu::LoadOp<f32>>)>,
) -> wgpu::RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    let color_attachments: Vec<Option<wgpu::RenderPassColorAttachment<'_>>> = colors
        .iter()
        .map(|&(view, load)| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store },
            })
        })
        .collect();
    encoder.commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        timestamp_writes: encoder.timer.as_mut().and_then(|timer| timer.stamps(label)),
        label: Some(label),
        color_attachments: &color_attachments,
        depth_stencil_attachment: depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: load.map(|load| wgpu::Operations { load, store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
