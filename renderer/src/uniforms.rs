//! The structs that the shaders read. `NameUniform` is `Name` in the WGSL, which describes the members. A test holds
//! each to its WGSL twin, member by member.

use bytemuck::{Pod, Zeroable};
use glam::{IVec4, Mat4, Vec2, Vec3, Vec4};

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
    CutawayUniform {
        lower: Vec3,
        radius: f32,
        upper: Vec3,
        strength: f32,
        floor_ramps: [Vec4; 3],
        floor: f32,
        softness: f32,
        depth_margin: f32,
        padding: f32,
    }

    FrameUniform {
        clip_from_world: Mat4,
        previous_clip_from_world: Mat4,
        cutaway: CutawayUniform,
        right: Vec3,
        near: f32,
        up: Vec3,
        seconds: f32,
        forward: Vec3,
        haze_per_metre: f32,
        pivot: Vec3,
        headlamp: f32,
        grid_origin: Vec3,
        anisotropy_taps: f32,
        lens_cell: IVec4,
        lens_in_cell: Vec4,
        size: Vec2,
        pixel: Vec2,
        jitter: Vec2,
        noise_shift: f32,
        padding: f32,
    }

    LampUniform {
        position: Vec3,
        range: f32,
        intensity: Vec3,
        cone_offset: f32,
        cone_axis: Vec3,
        map: f32,
    }

    LightsUniform {
        sun_from_world: Mat4,
        cascade_lens_x: Vec4,
        cascade_lens_y: Vec4,
        cascade_lens_depth: Vec4,
        cascade_ends: Vec4,
        cascade_texels: Vec4,
        open_sky: [Vec4; 6],
        sun_direction: Vec3,
        shadow_reach: f32,
        sun_irradiance: Vec3,
        shadow_texel: f32,
        lamps: [LampUniform; 4],
        lamp_count: u32,
        layer_scale: f32,
        unlit_scale: f32,
        padding: f32,
    }

    ProbesUniform {
        open_sky: [Vec4; 6],
        grids: [Vec4; 5],
        focus: Vec3,
        are_used: f32,
    }

    AmbientUniform {
        block: f32,
        fill: f32,
    }

    ContactShadowUniform {
        bodies: [Vec4; 3],
        lit_share: f32,
        padding: Vec3,
    }

    UnderwaterUniform {
        color: Vec3,
        height: f32,
        glow: Vec3,
        padding: f32,
    }

    BloomUniform {
        exposure: f32,
    }

    MaterialUniform {
        base_color: Vec4,
        emissive: Vec3,
        alpha_cutoff: f32,
        metallic: f32,
        roughness: f32,
        normal_scale: f32,
        occlusion_strength: f32,
    }

    AmbientOcclusionUniform {
        radius: f32,
        strength: f32,
    }

    TaaUniform {
        weight: f32,
        body_is_fading: f32,
    }

    MotionBlurUniform {
        real_clip_from_world: Mat4,
        boomless_clip_from_world: Mat4,
        scale: f32,
        tile: f32,
        least_alpha: f32,
        padding: f32,
    }

    ToneMapUniform {
        exposure: f32,
        bloom_strength: f32,
    }

    OutlineUniform {
        color: Vec4,
        width: f32,
        edge_width: f32,
        padding: Vec2,
    }

    DebugViewUniform {
        view: u32,
        scale: f32,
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

    /// Checks a struct and those within it, and notes their names.
    fn check(module: &naga::Module, kind: naga::Handle<naga::Type>, seen: &mut BTreeSet<&str>) {
        if let naga::TypeInner::Array { base, .. } = module.types[kind].inner {
            return check(module, base, seen);
        }
        let naga::TypeInner::Struct { members, span } = &module.types[kind].inner else { return };
        // naga_oil adds a suffix to an imported name.
        let name = module.types[kind].name.as_deref().unwrap().split("X_naga_oil").next().unwrap();
        let rust = super::LAYOUTS.iter().find(|layout| layout.name == format!("{name}Uniform")).expect("a Rust twin");
        let wgsl: Vec<_> =
            members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        // WGSL pads a struct's end by itself.
        let unpadded: Vec<_> = rust.members.iter().copied().filter(|&(name, _)| name != "padding").collect();
        assert_eq!((wgsl, *span as usize), (unpadded, rust.size), "{name}");
        seen.insert(rust.name);
        members.iter().for_each(|member| check(module, member.ty, seen));
    }

    #[test]
    fn the_librarys_uniform_is_laid_out_as_the_cutaway() {
        let mut camera = boomcam_camera::Camera::default();
        let standing = boomcam_camera::Input::standing([0.0; 3], 1.6);
        let mut cut = camera.update(&standing, &boomcam_camera::OpenSpace, 0.0).unwrap().cutaway;
        (cut.lower, cut.radius, cut.upper, cut.strength) = ([1.0, 2.0, 3.0], 4.0, [5.0, 6.0, 7.0], 8.0);
        (cut.floor_ramps, cut.floor, cut.softness, cut.depth_margin) =
            ([[9.0; 3], [10.0; 3], [11.0; 3]], 12.0, 13.0, 14.0);
        let read: super::CutawayUniform = bytemuck::cast(cut.uniform([0.0, 1.0, 0.0]));
        assert_eq!((read.lower.y, read.radius, read.upper.z, read.strength), (1.0, 4.0, 7.0, 8.0));
        assert_eq!((read.floor_ramps[2].z, read.floor, read.softness, read.depth_margin), (11.0, 11.0, 13.0, 14.0));
    }

    #[test]
    fn every_uniform_has_the_layout_of_its_rust_struct() {
        let mut seen = BTreeSet::new();
        for (_, module) in boomcam_shaders::compose(&crate::Caps::SOFTWARE.shader_defines()).unwrap() {
            let uniforms =
                module.global_variables.iter().filter(|(_, global)| global.space == naga::AddressSpace::Uniform);
            uniforms.for_each(|(_, global)| check(&module, global.ty, &mut seen));
        }
        assert_eq!(seen.len(), super::LAYOUTS.len());
    }
}
