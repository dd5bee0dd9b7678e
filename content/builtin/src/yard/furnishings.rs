//! What shows off the light in the hall: rugs that the sun falls on, hangings, and lanterns that always glow. None of it
//! stops the player or the camera, so scripts that walk there are not changed by it.

use boomcam_scene::Roles;
use glam::{Vec3, vec2, vec3};

use super::Palette;
use super::buildings::HALL_CENTRE;
use crate::rgb;
use crate::solids::Solids;

/// From the hall's centre to the inner faces of its walls.
const HALF_WIDTH: f32 = 9.7;
const HALF_DEPTH: f32 = 6.7;

pub(super) fn hall(solids: &mut Solids, palette: &Palette) {
    solids.placed(HALL_CENTRE, 0.0, |solids| {
        rug(solids, palette, vec3(-1.9, 0.0, 1.4), vec3(1.9, 0.0, 6.5), 0xb3261e);
        rug(solids, palette, vec3(6.9, 0.0, -5.4), vec3(9.3, 0.0, 5.4), 0x1f5fa8);
        for (x, color) in [(-4.0, 0x1f5fa8), (0.0, 0xb3261e), (4.0, 0x1f5fa8)] {
            let at = vec3(x, 0.0, 0.02 - HALF_DEPTH);
            solids.block(palette.cloth.tinted(rgb(color)), at + vec3(-0.7, 1.6, 0.0), at + vec3(0.7, 4.8, 0.02));
            solids.block(palette.cloth.tinted(rgb(0xe0b040)), at + vec3(-0.7, 1.9, 0.02), at + vec3(0.7, 2.05, 0.03));
        }
        for (x, z) in [(-1.0, -2.0), (-1.0, 2.0), (1.0, -2.0), (1.0, 2.0)] {
            lantern(solids, palette, vec3(x * (HALF_WIDTH - 0.14), 2.9, z));
        }
        for x in [-8.2, 8.2] {
            lantern(solids, palette, vec3(x, 2.9, 0.14 - HALF_DEPTH));
        }
    });
}

fn rug(solids: &mut Solids, palette: &Palette, min: Vec3, max: Vec3, color: u32) {
    for (inset, height, color) in [(0.0, 0.004, 0xd8b060), (0.14, 0.008, color)] {
        let paint = palette.plaster.tiled(1.0).tinted(rgb(color)).playing(Roles::SCENERY);
        solids.floor(paint, vec2(min.x, min.z) + inset, vec2(max.x, max.z) - inset, height);
    }
}

fn lantern(solids: &mut Solids, palette: &Palette, base: Vec3) {
    let iron = palette.iron.playing(Roles::SCENERY);
    solids.post(iron, base - Vec3::Y * 0.05, 0.28, 0.05);
    solids.post(palette.lantern.playing(Roles::SCENERY), base, 0.22, 0.36);
    solids.post(iron, base + Vec3::Y * 0.36, 0.28, 0.05);
}
