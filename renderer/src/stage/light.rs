//! A level's traced light on the GPU: the store of probes, and the lamps' maps of distances.

use std::sync::Arc;
use std::time::Instant;

use boomcam_light::{LampMap, LevelLight, PROBES_IN_A_BRICK, Pace, Probe, Request, SLOTS};
use boomcam_scene::{Bounds, Scene};
use glam::{UVec2, Vec3, Vec4};
use wgpu::{TextureFormat, TextureView};

use crate::{Gpu, kit};

const TEXELS_IN_A_PROBE: usize = 3;
const STORE_WIDTH: u32 = (TEXELS_IN_A_PROBE * PROBES_IN_A_BRICK) as u32;
/// After a hitch, light fades in by no more than this many seconds' worth.
const LONGEST_STEP: f32 = 0.25;

/// How a stage's light keeps up with the frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightPace {
    /// It is traced in the background and fades in, so no frame waits for it.
    Background,
    /// Each frame waits for all of it, so a script gives the same picture every time.
    Complete,
}

pub(crate) struct StageLight {
    pub traced: LevelLight,
    /// A row for each slot. It is made when the first brick arrives.
    pub probe_store: Option<TextureView>,
    /// The lamps' maps, in rows of squares.
    pub lamp_maps: TextureView,
    pub is_arriving: bool,
    /// Whether all of it has arrived at some time.
    pub has_settled: bool,
    last_update: Option<Instant>,
}

impl StageLight {
    pub fn new(gpu: &Gpu, scene: Arc<Scene>, bounds: Bounds) -> Self {
        let traced = LevelLight::new(scene, bounds);
        let maps_in_a_row = (traced.lamps().len() as f32).sqrt().ceil().max(1.0) as u32;
        let size = UVec2::splat(maps_in_a_row * LampMap::SIDE as u32);
        let lamp_maps = kit::table(&gpu.device, "lamp maps", size, TextureFormat::Depth16Unorm);
        Self { traced, probe_store: None, lamp_maps, is_arriving: false, has_settled: false, last_update: None }
    }

    pub fn update(&mut self, gpu: &Gpu, request: Request, pace: LightPace) {
        self.is_arriving = true;
        let pace = match (pace, self.last_update.replace(Instant::now())) {
            (LightPace::Complete, _) => Pace::Complete,
            // The first frame has every core to itself, so that it shows as soon as it can.
            (LightPace::Background, None) => return,
            (LightPace::Background, Some(last)) => {
                Pace::Background { seconds: last.elapsed().as_secs_f32().min(LONGEST_STEP) }
            }
        };
        self.traced.update(request, pace);
        self.is_arriving = !self.traced.is_settled();
        self.has_settled |= !self.is_arriving;
        self.upload_bricks(gpu);
        self.upload_lamp_maps(gpu);
    }

    fn upload_bricks(&mut self, gpu: &Gpu) {
        for (slot, brick) in self.traced.take_changed_bricks() {
            let size = UVec2::new(STORE_WIDTH, SLOTS as u32);
            let store = self
                .probe_store
                .get_or_insert_with(|| kit::table(&gpu.device, "probes", size, TextureFormat::Rgba32Uint));
            let row =
                brick.map_or([Default::default(); PROBES_IN_A_BRICK], |probes| probes.each_ref().map(probe_texels));
            kit::write_texels(gpu, store, UVec2::new(0, slot as u32), UVec2::new(STORE_WIDTH, 1), &row);
        }
    }

    /// A depth texture can only be written whole.
    fn upload_lamp_maps(&mut self, gpu: &Gpu) {
        if !self.traced.take_has_new_lamp_maps() {
            return;
        }
        let size = kit::view_size(&self.lamp_maps);
        let width = size.x as usize;
        let maps_in_a_row = width / LampMap::SIDE;
        let mut texels = vec![0_u16; width * width];
        for (index, arrived) in self.traced.lamp_maps().iter().enumerate() {
            let corner = (index / maps_in_a_row * width + index % maps_in_a_row) * LampMap::SIDE;
            let rows = arrived.iter().flat_map(|arrived| arrived.map.distances.chunks(LampMap::SIDE));
            for (y, row) in rows.enumerate() {
                texels[corner + y * width..][..LampMap::SIDE].copy_from_slice(row);
            }
        }
        kit::write_texels(gpu, &self.lamp_maps, UVec2::ZERO, size, &texels);
    }
}

/// A probe as `probes.wgsl` reads it:
///
/// 1. The faces that look along +X, +Y and +Z, and the brightest value of any face, as a float.
/// 2. The other three faces, and then bytes for the presence, the trust, the sky, and the share of planes that are strict.
/// 3. The planes, as signed bytes, with each one's offset halved.
///
/// A face is a colour in three bytes, and in a fourth the square root of its share of the brightest value.
fn probe_texels(probe: &Probe) -> [[u32; 4]; TEXELS_IN_A_PROBE] {
    let unsigned = |values: Vec4| u32::from_le_bytes((values * 255.0).round().to_array().map(|byte| byte as u8));
    let signed = |values: Vec4| u32::from_le_bytes((values * 127.0).round().to_array().map(|byte| byte as i8 as u8));
    let brightest = probe.light.0.into_iter().map(Vec3::max_element).fold(1e-9, f32::max);
    let face = |light: Vec3| {
        let root = ((light.max_element() / brightest).sqrt() * 255.0).ceil().max(1.0) / 255.0;
        unsigned((light / (root * root * brightest)).extend(root))
    };
    let [along_x, against_x, along_y, against_y, along_z, against_z] = probe.light.0.map(face);
    let facts = unsigned(Vec4::new(probe.presence, probe.trust, probe.sky, probe.strict_planes as f32 / 4.0));
    [
        [along_x, along_y, along_z, brightest.to_bits()],
        [against_x, against_y, against_z, facts],
        probe.planes.map(|plane| signed(plane.with_w(plane.w / 2.0))),
    ]
}
