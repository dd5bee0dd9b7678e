//! The obstacles that test a player and a camera.

use glam::{Vec3, vec2, vec3};

use super::Palette;
use super::masonry::{RISER, TREAD, flight};
use crate::rgb;
use crate::solids::Solids;

pub(super) const BANNER_COLORS: [u32; 3] = [0xc8402e, 0xf0b93a, 0x2a7f9e];

/// A raised terrace, with stairs and a ramp that climb to it side by side.
pub(super) fn terrace(solids: &mut Solids, palette: &Palette) {
    let steps = 12;
    let (height, front) = (steps as f32 * RISER, -4.0);
    solids.block(palette.stone, vec3(15.0, 0.0, -18.0), vec3(30.0, height - 0.15, front));
    solids.block(palette.paving, vec3(14.9, height - 0.15, -18.1), vec3(30.1, height, front));
    solids.placed(vec3(18.5, 0.0, front + steps as f32 * TREAD), 90.0, |solids| {
        flight(solids, palette.trim, steps, -2.0..2.0, height)
    });
    solids.placed(vec3(26.5, 0.0, front + 8.0), 90.0, |solids| {
        solids.prism(palette.paving, &[vec2(0.0, 0.0), vec2(8.0, 0.0), vec2(8.0, height)], -2.0, 2.0);
    });
    solids.placed(vec3(15.2, height, front - 0.3), 90.0, |solids| {
        let baluster = [(0.07, 0.0), (0.11, 0.25), (0.05, 0.6), (0.07, 0.85)];
        (0..28).for_each(|index| solids.lathe(palette.trim, Vec3::X * (0.5 * index as f32), &baluster, 6));
        solids.block(palette.trim, vec3(-0.2, 0.85, -0.16), vec3(13.7, 1.0, 0.16));
    });
}

/// 1.2 m wide and 2.4 m high, with a corner in it.
pub(super) fn corridor(solids: &mut Solids, palette: &Palette) {
    let (plaster, height) = (palette.plaster.tinted(rgb(0xd98f6a)), 2.4);
    let walls = [
        (vec2(-27.4, -15.6), vec2(-27.0, 0.0)),
        (vec2(-25.8, -14.0), vec2(-25.4, 0.0)),
        (vec2(-27.0, -15.6), vec2(-21.5, -15.2)),
        (vec2(-25.4, -14.0), vec2(-21.5, -13.6)),
    ];
    for (min, max) in walls {
        solids.block(plaster, vec3(min.x, 0.0, min.y), vec3(max.x, height, max.y));
    }
    for (near, far) in [(0.2, -5.0), (-6.0, -11.0), (-12.0, -15.8)] {
        solids.block(palette.trim, vec3(-27.6, height, far), vec3(-25.2, height + 0.25, near));
    }
    solids.block(palette.trim, vec3(-25.2, height, -15.8), vec3(-21.3, height + 0.25, -13.4));
}

/// A deck with 1.2 m under it.
pub(super) fn crawlspace(solids: &mut Solids, palette: &Palette) {
    solids.block(palette.wood, vec3(-29.0, 1.2, 7.0), vec3(-23.0, 1.4, 14.0));
    for x in [-28.8, -23.6] {
        solids.block(palette.stone, vec3(x, 0.0, 7.2), vec3(x + 0.4, 1.2, 13.8));
    }
}

/// Each is 0.1 m wide.
pub(super) fn poles(solids: &mut Solids, palette: &Palette) {
    for index in 0..6 {
        let base = vec3(7.5 + 1.5 * index as f32, 0.0, 16.0);
        solids.lathe(palette.iron, base, &[(0.05, 0.0), (0.05, 4.9), (0.0, 5.0)], 8);
        let pennant = [vec3(0.04, 4.2, 0.0), vec3(1.1, 4.4, 0.3), vec3(0.04, 4.8, 0.0)].map(|corner| base + corner);
        solids.polygon(palette.cloth.tinted(rgb(BANNER_COLORS[index % 3])), &pennant);
    }
}

/// Waist high.
pub(super) fn low_wall(solids: &mut Solids, palette: &Palette) {
    solids.block(palette.stone, vec3(-13.0, 0.0, 13.8), vec3(-5.0, 0.88, 14.2));
    solids.block(palette.trim, vec3(-13.06, 0.88, 13.74), vec3(-4.94, 1.0, 14.26));
}

/// A single face in a frame: from behind it cannot be seen, yet it stops both the player and the camera.
pub(super) fn one_sided_wall(solids: &mut Solids, palette: &Palette) {
    solids.placed(vec3(23.0, 0.0, 15.0), 0.0, |solids| {
        solids.polygon(
            palette.mosaic,
            &[vec3(-3.0, 0.0, 0.0), vec3(3.0, 0.0, 0.0), vec3(3.0, 3.0, 0.0), vec3(-3.0, 3.0, 0.0)],
        );
        for x in [-3.1, 3.1] {
            solids.post(palette.wood, Vec3::X * x, 0.2, 3.0);
        }
        solids.block(palette.wood, vec3(-3.4, 3.0, -0.14), vec3(3.4, 3.2, 0.14));
    });
}
