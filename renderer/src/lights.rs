//! Bind group 2 of the passes that light surfaces: the sun and the near lamps with their shadows, the sky, and the ambient
//! pass's output.

use bytemuck::Zeroable;
use glam::{DMat4, DVec3, Vec4};

use crate::Gpu;
use crate::exposure::Exposure;
use crate::frame::Frame;
use crate::kit::UniformBuffer;
use crate::lamps::Lamps;
use crate::passes::{AmbientLayers, LampShadows, Shadows};
use crate::region::Region;
use crate::sky::Sky;
use crate::uniforms::LightsUniform;

/// The kinds of light that a pipeline is specialised for. With no sun, the light is baked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LightingKey {
    pub sun: bool,
    /// The near lamps and the headlamp.
    pub lamps: bool,
    pub ambient_occlusion: bool,
    /// Without it, the ambient light is that of an open sky.
    pub ambient_layer: bool,
}

impl LightingKey {
    /// Those that a level can need. Baked light has no use for the ambient pass.
    pub fn all(is_baked: bool) -> Vec<Self> {
        let key = |bits: u8| Self {
            sun: !is_baked,
            lamps: bits & 1 != 0,
            ambient_occlusion: bits & 2 != 0,
            ambient_layer: bits & 4 != 0,
        };
        (0..if is_baked { 4 } else { 8 }).map(key).collect()
    }

    /// The value of the override `LIGHTS` in `lights.wgsl`, by its id.
    pub fn constant(self) -> (&'static str, f64) {
        let bits = [self.sun, self.lamps, self.ambient_occlusion, self.ambient_layer];
        ("1", bits.into_iter().enumerate().map(|(bit, is_set)| f64::from(u8::from(is_set) << bit)).sum())
    }
}

/// What the passes before the lighting have found.
pub(crate) struct LightSources<'a> {
    pub sky: &'a Sky,
    pub shadows: &'a Shadows,
    pub lamps: &'a Lamps,
    pub lamp_shadows: &'a LampShadows,
    pub ambient: &'a AmbientLayers,
    pub exposure: Exposure,
}

pub(crate) struct BoundLights {
    pub for_opaque: wgpu::BindGroup,
    pub for_blended: wgpu::BindGroup,
    /// Whether opaque surfaces need the ambient pass's layer.
    pub has_ambient_layer: bool,
    /// The pixels that the near lamps or the headlamp can reach.
    pub lamp_region: Region,
}

pub(crate) struct Lights {
    uniform: UniformBuffer<LightsUniform>,
}

impl Lights {
    pub fn new(gpu: &Gpu) -> Self {
        Self { uniform: UniformBuffer::new(gpu) }
    }

    pub fn bind(&self, frame: &Frame<'_>, sources: LightSources<'_>) -> BoundLights {
        let LightSources { sky, shadows, lamps, lamp_shadows, ambient, exposure } = sources;
        let gpu = frame.gpu;
        let mut lights = LightsUniform {
            open_sky: frame
                .list
                .baked_light
                .map_or_else(|| sky.open_light(), |cube| cube.0.map(|side| side.extend(0.0))),
            sun_direction: sky.daylight.to_sun,
            sun_irradiance: sky.daylight.sun_irradiance,
            layer_scale: ambient.texels_per_pixel,
            unlit_scale: exposure.adapted.recip(),
            ..Zeroable::zeroed()
        };
        set_cascades(&mut lights, shadows);
        let mut lamp_region =
            if frame.settings.headlamp.enabled { frame.screen.whole() } else { frame.screen.nothing() };
        for (shining, &map) in
            lamps.near.iter().zip(&lamp_shadows.cubes).filter(|(shining, _)| !shining.region.is_empty())
        {
            lights.lamps[lights.lamp_count as usize] = shining.uniform(frame.screen.lens, map);
            lights.lamp_count += 1;
            lamp_region = lamp_region.union(shining.region);
        }
        self.uniform.write(gpu, lights);
        let bind = |layer: Option<&wgpu::TextureView>| {
            let layer = layer.unwrap_or(&gpu.blank_integers);
            frame.bind(
                &gpu.lights_layout,
                &[&self.uniform, &shadows.map, &gpu.shadow_sampler, &sky.table, &lamp_shadows.map, layer],
            )
        };
        BoundLights {
            for_opaque: bind(ambient.opaque.as_ref()),
            for_blended: bind(ambient.blended.as_ref()),
            has_ambient_layer: ambient.opaque.is_some(),
            lamp_region,
        }
    }
}

fn set_cascades(lights: &mut LightsUniform, shadows: &Shadows) {
    let side = f64::from(shadows.map.texture().width());
    lights.shadow_texel = side.recip() as f32;
    lights.shadow_reach = shadows.cascades.last().map_or(0.0, |last| last.end as f32);
    lights.cascade_ends = Vec4::MAX;
    for (index, cascade) in shadows.cascades.iter().enumerate() {
        // Cascades differ only in their size and their centre, so one matrix serves them all.
        let clip = cascade.clip_from_world;
        let half_width = cascade.texel_metres * side / 2.0;
        let centred = DMat4::from_translation(-clip.w_axis.truncate()) * clip;
        // A cascade's depth is in proportion to its width, so the shader divides all three axes by the texel's width.
        let scale = DVec3::new(half_width, -half_width, cascade.texel_metres);
        lights.sun_from_world = (DMat4::from_scale(scale) * centred).as_mat4();
        lights.cascade_lens_depth[index] = clip.w_axis.z as f32;
        lights.cascade_lens_x[index] = ((1.0 + clip.w_axis.x) * side / 2.0) as f32;
        lights.cascade_lens_y[index] = ((1.0 - clip.w_axis.y) * side / 2.0) as f32;
        lights.cascade_ends[index] = cascade.end as f32;
        lights.cascade_texels[index] = cascade.texel_metres as f32;
    }
}
