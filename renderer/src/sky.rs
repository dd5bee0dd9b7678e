//! The daylight under this frame's sun, and the sky as a texture.

use std::sync::Arc;

use boomcam_light::{Daylight, SKY_TABLE_SIZE};
use glam::{UVec2, Vec4};
use half::f16;

use crate::frame::Frame;
use crate::{Gpu, kit};

pub(crate) struct Sky {
    pub daylight: Arc<Daylight>,
    /// It holds [`Daylight::sky`].
    pub table: wgpu::TextureView,
}

impl Sky {
    /// The light under an open sky, as the shaders take it.
    pub fn open_light(&self) -> [Vec4; 6] {
        self.daylight.ambient.0.map(|face| face.extend(0.0))
    }
}

/// The daylight is slow to work out, so it is kept until the sun moves.
pub(crate) struct SkyCache {
    daylight: Option<Arc<Daylight>>,
    table: wgpu::TextureView,
}

impl SkyCache {
    pub fn new(gpu: &Gpu) -> Self {
        Self { daylight: None, table: kit::table(&gpu.device, "sky", SKY_TABLE_SIZE.into(), kit::HDR) }
    }

    pub fn get(&mut self, frame: &Frame<'_>) -> Sky {
        let to_sun = frame.to_sun().as_vec3();
        self.daylight.take_if(|daylight| daylight.to_sun != to_sun);
        let daylight = self.daylight.get_or_insert_with(|| {
            let daylight = Daylight::new(to_sun);
            let texels: Vec<[f16; 4]> =
                daylight.sky.iter().map(|light| light.extend(1.0).to_array().map(f16::from_f32)).collect();
            kit::write_texels(frame.gpu, &self.table, UVec2::ZERO, SKY_TABLE_SIZE.into(), &texels);
            Arc::new(daylight)
        });
        Sky { daylight: daylight.clone(), table: self.table.clone() }
    }
}
