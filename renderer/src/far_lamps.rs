//! The far lamps as the ambient pass reads them: a table of lamps, and a list for each tile of the screen.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::frame::Frame;
use crate::kit::{self, Target};
use crate::lamps::Shining;
use crate::uniforms::LampUniform;

const TILES: UVec2 = UVec2::new(16, 9);
/// A [`LampUniform`] is this many texels of four floats.
const TEXELS_IN_A_LAMP: u32 = 3;

pub(crate) struct FarLampTables {
    lamps: Target,
    tile_lists: Target,
}

impl FarLampTables {
    pub fn new() -> Self {
        Self {
            lamps: Target::new("far lamps", TextureFormat::Rgba32Float).with_usage(TextureUsages::COPY_DST),
            tile_lists: Target::new("lamps by tile", TextureFormat::R16Uint).with_usage(TextureUsages::COPY_DST),
        }
    }

    /// Returns the table and the lists, which are blank if there are no lamps.
    pub fn write(&mut self, frame: &Frame<'_>, far: &[Shining]) -> [TextureView; 2] {
        let gpu = frame.gpu;
        if far.is_empty() {
            return [gpu.blank.clone(), gpu.blank_integers.clone()];
        }
        let most = frame.stage.light.traced.lamps().len() as u32;
        let table = self.lamps.view(gpu, UVec2::new(TEXELS_IN_A_LAMP, most));
        let rows: Vec<LampUniform> =
            far.iter().map(|shining| shining.uniform(frame.screen.lens, shining.index)).collect();
        kit::write_texels(gpu, &table, UVec2::ZERO, UVec2::new(TEXELS_IN_A_LAMP, rows.len() as u32), &rows);

        let width = far.len() + 1;
        let mut entries = vec![0_u16; width * TILES.element_product() as usize];
        for (row, shining) in far.iter().enumerate() {
            let [first, last] = [shining.region.from, shining.region.to].map(|pixel| pixel * TILES / frame.screen.size);
            let last = last.min(TILES - 1);
            for tile in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| y * TILES.x + x)) {
                let list = &mut entries[tile as usize * width..][..width];
                list[0] += 1;
                list[usize::from(list[0])] = row as u16;
            }
        }
        let lists = self.tile_lists.view(gpu, UVec2::new(most + 1, TILES.element_product()));
        kit::write_texels(gpu, &lists, UVec2::ZERO, UVec2::new(width as u32, TILES.element_product()), &entries);
        [table, lists]
    }
}
