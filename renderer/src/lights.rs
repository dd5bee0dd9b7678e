//! Bind group 2 of the passes that light surfaces: the sun, its shadow map, the sky and the lamps.

use boomcam_scene::{Cone, Lamp, Viewpoint};
use bytemuck::Zeroable;
use glam::{DMat4, DVec3, Vec3, Vec4};
use half::f16;

use crate::Gpu;
use crate::atmosphere::{Daylight, TABLE_SIZE};
use crate::frame::Frame;
use crate::kit::{self, UniformBuffer};
use crate::passes::Shadows;
use crate::uniforms::{LampUniform, LightsUniform};

/// A cone that gives full light in every direction, which makes a point light of a spot.
const NO_CONE: Cone = Cone { direction: Vec3::ZERO, inner_cosine: 0.0, outer_cosine: -1.0 };

/// The kinds of light that a pipeline is specialised for. With no sun, the light is baked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LightingKey {
    pub sun: bool,
    pub lamps: bool,
    pub ambient_occlusion: bool,
}

impl LightingKey {
    pub fn all() -> [Self; 8] {
        std::array::from_fn(|bits| Self { sun: bits & 1 != 0, lamps: bits & 2 != 0, ambient_occlusion: bits & 4 != 0 })
    }

    /// The value of the override `LIGHTS` in `lights.wgsl`, by its id.
    pub fn constant(self) -> (&'static str, f64) {
        ("1", f64::from(u8::from(self.sun) | u8::from(self.lamps) << 1 | u8::from(self.ambient_occlusion) << 2))
    }
}

pub(crate) struct Lights {
    uniform: UniformBuffer<LightsUniform>,
    sky_table: wgpu::TextureView,
    shadow_sampler: wgpu::Sampler,
    /// It is slow to work out, so it is kept until the sun moves.
    daylight: Option<Daylight>,
}

impl Lights {
    pub fn new(gpu: &Gpu) -> Self {
        let [width, height] = TABLE_SIZE;
        let sky_table = kit::texture(&gpu.device, "sky", [width, height, 1], kit::HDR, wgpu::TextureUsages::COPY_DST);
        Self {
            uniform: UniformBuffer::new(gpu),
            sky_table: sky_table.create_view(&Default::default()),
            shadow_sampler: kit::linear_sampler(&gpu.device, Some(wgpu::CompareFunction::GreaterEqual)),
            daylight: None,
        }
    }

    pub fn bind(&mut self, frame: &Frame<'_>, shadows: &Shadows) -> wgpu::BindGroup {
        let gpu = frame.gpu;
        let to_sun = frame.to_sun().as_vec3();
        self.daylight.take_if(|daylight| daylight.to_sun != to_sun);
        let daylight = self.daylight.get_or_insert_with(|| {
            let daylight = Daylight::new(to_sun);
            upload_sky(gpu, self.sky_table.texture(), &daylight);
            daylight
        });
        let mut lights = LightsUniform {
            ambient: daylight.ambient.map(|light| light.extend(0.0)),
            sun_direction: to_sun,
            sun_irradiance: daylight.sun_irradiance,
            baked: frame.list.baked_light.unwrap_or_default(),
            ..Zeroable::zeroed()
        };
        set_cascades(&mut lights, shadows);
        set_lamps(&mut lights, &frame.stage.lamps, &frame.list.viewpoint);
        self.uniform.write(gpu, lights);
        kit::bind(gpu, &gpu.lights_layout, &[&self.uniform, &shadows.map, &self.shadow_sampler, &self.sky_table])
    }
}

fn set_cascades(lights: &mut LightsUniform, shadows: &Shadows) {
    let side = f64::from(shadows.map.texture().width());
    lights.shadow_texel = side.recip() as f32;
    lights.shadow_reach = shadows.cascades.last().map_or(0.0, |last| last.end as f32);
    lights.cascade_ends = Vec4::MAX;
    for (index, cascade) in shadows.cascades.iter().enumerate() {
        // Cascades differ only in their width and their centre, so one matrix serves them all.
        let clip = cascade.clip_from_world;
        let half_width = cascade.texel_metres * side / 2.0;
        let centred = DMat4::from_translation(-clip.w_axis.truncate().with_z(0.0)) * clip;
        lights.sun_from_world = (DMat4::from_scale(DVec3::new(half_width, -half_width, 1.0)) * centred).as_mat4();
        lights.cascade_lens_x[index] = ((1.0 + clip.w_axis.x) * side / 2.0) as f32;
        lights.cascade_lens_y[index] = ((1.0 - clip.w_axis.y) * side / 2.0) as f32;
        lights.cascade_ends[index] = cascade.end as f32;
        lights.cascade_texels[index] = cascade.texel_metres as f32;
    }
}

/// Takes the lamps that contribute most at the pivot. One that is about to give way to another fades, so none pops.
fn set_lamps(lights: &mut LightsUniform, lamps: &[Lamp], viewpoint: &Viewpoint) {
    let weight =
        |lamp: &Lamp| lamp.intensity.max_element() / (lamp.position.distance_squared(viewpoint.pivot) as f32 + 4.0);
    let mut ranked: Vec<&Lamp> = lamps.iter().collect();
    ranked.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let best_left_out = ranked.get(lights.lamps.len()).map_or(0.0, |next| weight(next));
    for (slot, lamp) in lights.lamps.iter_mut().zip(ranked) {
        let cone = lamp.cone.unwrap_or(NO_CONE);
        let sharpness = (cone.inner_cosine - cone.outer_cosine).max(1e-3).recip();
        let fade = (2.0 - 2.0 * best_left_out / weight(lamp).max(f32::MIN_POSITIVE)).min(1.0);
        *slot = LampUniform {
            position: (lamp.position - viewpoint.lens).as_vec3(),
            range: lamp.range,
            intensity: lamp.intensity * fade,
            cone_offset: -cone.outer_cosine * sharpness,
            direction: cone.direction * sharpness,
            padding: 0.0,
        };
        lights.lamp_count += 1;
    }
}

fn upload_sky(gpu: &Gpu, table: &wgpu::Texture, daylight: &Daylight) {
    let texels: Vec<[f16; 4]> =
        daylight.sky.iter().map(|light| light.extend(1.0).to_array().map(f16::from_f32)).collect();
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(table.width() * size_of::<[f16; 4]>() as u32),
        ..Default::default()
    };
    gpu.queue.write_texture(table.as_image_copy(), bytemuck::cast_slice(&texels), layout, table.size());
}
