//! Bind group 2: the sun, its shadow map and the sky.

use boomcam_scene::SunSettings;
use bytemuck::Zeroable;
use glam::{DMat4, DVec3, Vec4};
use half::f16;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::atmosphere::{Daylight, TABLE_SIZE};
use crate::cascades::Cascade;
use crate::{Gpu, kit, uniforms};

pub(crate) struct Lights {
    buffer: wgpu::Buffer,
    sky_table: wgpu::TextureView,
    linear_sampler: wgpu::Sampler,
    shadow_sampler: wgpu::Sampler,
    /// Worked out again only when the sun moves.
    daylight: Option<(SunSettings, Daylight)>,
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
        sun: SunSettings,
        cascades: &[Cascade],
        shadow_map: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        self.daylight.take_if(|(known, _)| *known != sun);
        let (_, daylight) = self.daylight.get_or_insert_with(|| {
            let daylight = Daylight::new(sun.direction().as_vec3());
            upload_sky(gpu, self.sky_table.texture(), &daylight);
            (sun, daylight)
        });
        let mut lights = uniforms::Lights {
            cascade_ends: Vec4::MAX,
            ambient: daylight.ambient.map(|light| light.extend(0.0)),
            sun_direction: sun.direction().as_vec3(),
            shadow_reach: cascades.last().map_or(0.0, |last| last.end as f32),
            sun_irradiance: daylight.sun_irradiance,
            shadow_resolution: shadow_map.texture().width() as f32,
            ..Zeroable::zeroed()
        };
        let texture_from_clip =
            DMat4::from_translation(DVec3::new(0.5, 0.5, 0.0)) * DMat4::from_scale(DVec3::new(0.5, -0.5, 1.0));
        for (index, cascade) in cascades.iter().enumerate() {
            lights.cascade_from_world[index] = (texture_from_clip * cascade.clip_from_world).as_mat4();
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

fn upload_sky(gpu: &Gpu, table: &wgpu::Texture, daylight: &Daylight) {
    let texels: Vec<[f16; 4]> =
        daylight.sky.iter().map(|light| light.extend(1.0).to_array().map(f16::from_f32)).collect();
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(table.width() * size_of::<[f16; 4]>() as u32),
        ..Default::default()
    };
    gpu.queue.write_texture(table.as_image_copy(), bytemuck::cast_slice(&texels), layout, table.size());
}
