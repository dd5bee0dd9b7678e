//! The structs that the shaders read. A test holds each to its WGSL twin, member by member.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

macro_rules! uniforms {
    ($($name:ident { $($field:ident: $kind:ty,)* })*) => {
        $(
            #[repr(C)]
            #[derive(Clone, Copy, Debug, Pod, Zeroable)]
            pub(crate) struct $name {
                $(pub $field: $kind,)*
            }
        )*

        #[cfg(test)]
        const LAYOUTS: &[tests::Layout] = &[$(tests::Layout {
            name: stringify!($name),
            size: size_of::<$name>(),
            members: &[$((stringify!($field), std::mem::offset_of!($name, $field)),)*],
        },)*];
    };
}

uniforms! {
    Frame {
        clip_from_world: Mat4,
        right: Vec3,
        near: f32,
        up: Vec3,
        exposure: f32,
        forward: Vec3,
        haze_per_metre: f32,
        pivot: Vec3,
        headlamp: f32,
        grid_origin: Vec3,
        debug_view: u32,
        size: Vec2,
        pixel: Vec2,
    }

    Lights {
        cascade_from_world: [Mat4; 4],
        cascade_ends: Vec4,
        cascade_texels: Vec4,
        ambient: [Vec4; 6],
        sun_direction: Vec3,
        shadow_reach: f32,
        sun_irradiance: Vec3,
        shadow_resolution: f32,
    }

    Material {
        base_color: Vec4,
        emissive: Vec3,
        alpha_cutoff: f32,
        metallic: f32,
        roughness: f32,
        normal_scale: f32,
        occlusion_strength: f32,
    }
}

/// A [`Frame`] on the GPU, as bind group 0.
pub(crate) struct FrameBlock {
    buffer: wgpu::Buffer,
    pub group: wgpu::BindGroup,
}

impl FrameBlock {
    pub fn new(gpu: &crate::Gpu) -> Self {
        let buffer = crate::kit::buffer(gpu, "frame", wgpu::BufferUsages::UNIFORM, &[Frame::zeroed()]);
        Self { group: crate::kit::bind(gpu, &gpu.frame_layout, [buffer.as_entire_binding()]), buffer }
    }

    pub fn write(&self, gpu: &crate::Gpu, frame: &Frame) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(frame));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    pub struct Layout {
        pub name: &'static str,
        pub size: usize,
        pub members: &'static [(&'static str, usize)],
    }

    #[test]
    fn every_uniform_has_the_layout_of_its_rust_struct() {
        let mut seen = BTreeSet::new();
        for (shader, module) in boomcam_shaders::compose().unwrap() {
            for (_, global) in
                module.global_variables.iter().filter(|(_, global)| global.space == naga::AddressSpace::Uniform)
            {
                let kind = &module.types[global.ty];
                // naga_oil adds a suffix to an imported name.
                let name = kind.name.as_deref().unwrap().split("X_naga_oil").next().unwrap();
                let naga::TypeInner::Struct { members, span } = &kind.inner else { panic!("{name} is not a struct") };
                let rust = super::LAYOUTS.iter().find(|layout| layout.name == name).expect("a Rust twin");
                let wgsl: Vec<_> =
                    members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
                assert_eq!((wgsl.as_slice(), *span as usize), (rust.members, rust.size), "{name} in {shader}");
                seen.insert(rust.name);
            }
        }
        assert_eq!(seen.len(), super::LAYOUTS.len());
    }
}
