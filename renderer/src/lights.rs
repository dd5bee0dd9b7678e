//! Bind group 2: the sun, its shadow map, the sky and the lamps.

use boomcam_scene::{Cone, DrawList, Lamp, Viewpoint};
use bytemuck::Zeroable;
use glam::{DMat4, DVec3, Vec3, Vec4};
use half::f16;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::atmosphere::{Daylight, TABLE_SIZE};
use crate::cascades::Cascade;
use crate::{Gpu, kit, uniforms};

/// What a pipeline is built to handle. With no sun, the light is baked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Handled {
    pub sun: bool,
    pub lamps: bool,
    pub occlusion: bool,
}

impl Handled {
    pub fn every() -> [Self; 8] {
        std::array::from_fn(|bits| Self { sun: bits & 1 != 0, lamps: bits & 2 != 0, occlusion: bits & 4 != 0 })
    }

    /// The override `LIGHTS` of `lights.wgsl`.
    pub fn constant(self) -> (&'static str, f64) {
        ("1", f64::from(u8::from(self.sun) | u8::from(self.lamps) << 1 | u8::from(self.occlusion) << 2))
    }
}

pub(crate) struct Lights {
    buffer: wgpu::Buffer,
    sky_table: wgpu::TextureView,
    linear_sampler: wgpu::Sampler,
    shadow_sampler: wgpu::Sampler,
    /// Worked out again only when the sun moves.
    daylight: Option<(DVec3, Daylight)>,
}

impl Lights {
    pub fn new(gpu: &Gpu) -> Self {
        let [width, height] = TABLE_SIZE;
        let sky_table = kit::texture(
            gpu,
            "sky",
            [width, height, 1],
            wgpu::TextureFormat::Rgba16Float,
            wgpu::TextureUsages::COPY_DST,
        );
        Self {
            buffer: kit::buffer(gpu, "lights", wgpu::BufferUsages::UNIFORM, &[uniforms::Lights::zeroed()]),
            sky_table: sky_table.create_view(&Default::default()),
            linear_sampler: kit::linear_sampler(gpu, None),
            shadow_sampler: kit::linear_sampler(gpu, Some(wgpu::CompareFunction::GreaterEqual)),
            daylight: None,
        }
    }

    pub fn bind(
        &mut self,
        gpu: &Gpu,
        list: &DrawList,
        lamps: &[Lamp],
        sun: DVec3,
        cascades: &[Cascade],
        shadow_map: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        self.daylight.take_if(|(known, _)| *known != sun);
        let (_, daylight) = self.daylight.get_or_insert_with(|| {
            let daylight = Daylight::new(sun.as_vec3());
            upload_sky(gpu, self.sky_table.texture(), &daylight);
            (sun, daylight)
        });
        let side = f64::from(shadow_map.texture().width());
        let mut lights = uniforms::Lights {
            cascade_ends: Vec4::MAX,
            ambient: daylight.ambient.map(|light| light.extend(0.0)),
            sun_direction: sun.as_vec3(),
            shadow_reach: cascades.last().map_or(0.0, |last| last.end as f32),
            sun_irradiance: daylight.sun_irradiance,
            shadow_texel: side.recip() as f32,
            baked: list.baked_light.unwrap_or_default(),
            ..Zeroable::zeroed()
        };
        choose_lamps(lamps, &list.viewpoint, &mut lights);
        for (index, cascade) in cascades.iter().enumerate() {
            // Cascades differ only in their width and their centre.
            let (clip, half_width) = (cascade.clip_from_world, cascade.texel_metres * side / 2.0);
            let centred = DMat4::from_translation(-clip.w_axis.truncate().with_z(0.0)) * clip;
            lights.sun_from_world = (DMat4::from_scale(DVec3::new(half_width, -half_width, 1.0)) * centred).as_mat4();
            lights.cascade_lens_x[index] = ((1.0 + clip.w_axis.x) * side / 2.0) as f32;
            lights.cascade_lens_y[index] = ((1.0 - clip.w_axis.y) * side / 2.0) as f32;
            lights.cascade_ends[index] = cascade.end as f32;
            lights.cascade_texels[index] = cascade.texel_metres as f32;
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&lights));
        let (shadow_sampler, linear_sampler) = (Sampler(&self.shadow_sampler), Sampler(&self.linear_sampler));
        let resources = [
            self.buffer.as_entire_binding(),
            TextureView(shadow_map),
            shadow_sampler,
            TextureView(&self.sky_table),
            linear_sampler,
        ];
        kit::bind(gpu, &gpu.lights_layout, resources)
    }
}

/// Those that light the pivot most. One that is about to give way to another fades, so that none pops.
fn choose_lamps(lamps: &[Lamp], viewpoint: &Viewpoint, lights: &mut uniforms::Lights) {
    let weight =
        |lamp: &Lamp| lamp.intensity.max_element() / (lamp.position.distance_squared(viewpoint.pivot) as f32 + 4.0);
    let mut ranked: Vec<(f32, &Lamp)> = lamps.iter().map(|lamp| (weight(lamp), lamp)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let left_out = ranked.get(lights.lamps.len()).map_or(0.0, |next| next.0);
    for (slot, (weight, lamp)) in lights.lamps.iter_mut().zip(ranked) {
        let Cone { direction: way, inner_cosine: inner, outer_cosine: outer } =
            lamp.cone.unwrap_or(Cone { direction: Vec3::ZERO, inner_cosine: 0.0, outer_cosine: -1.0 });
        let sharpness = (inner - outer).max(1e-3).recip();
        *slot = uniforms::Lamp {
            position: (lamp.position - viewpoint.lens).as_vec3(),
            range: lamp.range,
            intensity: lamp.intensity * (2.0 - 2.0 * left_out / weight.max(f32::MIN_POSITIVE)).min(1.0),
            cone_offset: -outer * sharpness,
            way: way * sharpness,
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
