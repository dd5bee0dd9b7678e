//! The compound's ground, outer wall, pool and planting.

use glam::{Vec2, Vec3, vec2, vec3};

use super::land::{LAWN, cypress, olive};
use super::masonry::{Arch, Wall, pyramid};
use super::{COMPOUND_MAX, COMPOUND_MIN, Palette};
use crate::rgb;
use crate::solids::Solids;

pub(super) const GATE: Arch = Arch { centre: 0.0, width: 3.6, sill: 0.0, spring: 2.4 };
const POOL_MIN: Vec2 = vec2(-4.0, -12.0);
const POOL_MAX: Vec2 = vec2(4.0, 0.0);

/// Paving and lawns in a grid, with a gap for the pool.
pub(super) fn ground(solids: &mut Solids, palette: &Palette) {
    const PLAN: [&str; 8] = [
        "....###....", // The far side, behind the hall.
        "..#######..",
        "###########",
        "##..###..##",
        "##..# #..##",
        "###########",
        "##..###..##",
        "...######..",
    ];
    let xs = [COMPOUND_MIN.x, -20.0, -14.0, -11.0, -7.0, POOL_MIN.x, POOL_MAX.x, 7.0, 11.0, 14.0, 20.0, COMPOUND_MAX.x];
    let zs = [COMPOUND_MIN.y, -37.0, -22.0, -17.0, POOL_MIN.y, POOL_MAX.y, 10.0, 19.0, COMPOUND_MAX.y];
    for (row, z) in PLAN.iter().zip(zs.windows(2)) {
        for (cell, x) in row.chars().zip(xs.windows(2)).filter(|(cell, _)| *cell != ' ') {
            let paint = if cell == '#' { palette.paving } else { palette.grass.tinted(rgb(LAWN)) };
            solids.floor(paint, vec2(x[0], z[0]), vec2(x[1], z[1]), 0.0);
        }
    }
}

/// The south gate has a portcullis; the west one is always open.
pub(super) fn outer_wall(solids: &mut Solids, palette: &Palette) {
    let (centre, reach, height) = (COMPOUND_MIN.midpoint(COMPOUND_MAX), (COMPOUND_MAX.x - COMPOUND_MIN.x) / 2.0, 3.0);
    let plaster = palette.plaster.tinted(rgb(0xf2e6d0));
    for (yaw, gate) in [(0.0, Some(0.0)), (90.0, None), (180.0, None), (270.0, Some(12.0))] {
        solids.placed(vec3(centre.x, 0.0, centre.y), yaw, |solids| {
            solids.placed(Vec3::Z * reach, 0.0, |solids| {
                let spans = gate.map_or(vec![(-reach, reach)], |at: f32| vec![(-reach, at - 3.0), (at + 3.0, reach)]);
                for (from, to) in spans {
                    Wall { span: from..to, height, thickness: 0.8, arches: &[] }.build(solids, plaster, palette);
                    solids.placed(Vec3::Y * height, 90.0, |solids| {
                        solids.prism(palette.roof, &[vec2(-0.6, 0.0), vec2(0.6, 0.0), vec2(0.0, 0.4)], from, to);
                    });
                }
                if let Some(at) = gate {
                    let gatehouse = Wall {
                        span: at - 3.0..at + 3.0,
                        height: 5.4,
                        thickness: 1.4,
                        arches: &[Arch { centre: at, ..GATE }],
                    };
                    gatehouse.build(solids, palette.stone, palette);
                    solids.block(palette.trim, vec3(at - 3.2, 5.4, -0.9), vec3(at + 3.2, 5.7, 0.9));
                }
                solids.post(palette.stone, Vec3::X * reach, 2.6, 4.6);
                pyramid(solids, palette, vec3(reach, 4.6, 0.0), 3.4, 1.3);
            });
        });
    }
}

/// Shallow enough to wade, with steps all round.
pub(super) fn pool(solids: &mut Solids, palette: &Palette) {
    let (centre, half, bottom) = (POOL_MIN.midpoint(POOL_MAX), (POOL_MAX - POOL_MIN) / 2.0, -0.9);
    solids.floor(palette.mosaic, POOL_MIN, POOL_MAX, bottom);
    solids.floor(palette.water, POOL_MIN, POOL_MAX, -0.08);
    let rings =
        [(palette.trim, -0.4, 0.1, 0.14), (palette.mosaic, 0.1, 0.55, -0.25), (palette.mosaic, 0.55, 1.0, -0.58)];
    for (yaw, half) in [(0.0, half), (90.0, vec2(half.y, half.x)), (180.0, half), (270.0, vec2(half.y, half.x))] {
        solids.placed(vec3(centre.x, 0.0, centre.y), yaw, |solids| {
            for (paint, outer, inner, top) in rings {
                solids.block(
                    paint,
                    vec3(-half.x + outer, bottom, half.y - inner),
                    vec3(half.x - inner, top, half.y - outer),
                );
            }
        });
    }
    let basin = [
        (0.6, 0.0),
        (0.5, 0.9),
        (0.22, 1.2),
        (0.22, 1.6),
        (0.9, 1.95),
        (1.15, 2.2),
        (1.0, 2.2),
        (0.2, 2.05),
        (0.12, 2.7),
        (0.0, 2.75),
    ];
    solids.lathe(palette.trim, vec3(centre.x, bottom, centre.y), &basin, 20);
    solids.ellipsoid(palette.iron, vec3(centre.x, bottom + 2.95, centre.y), Vec3::splat(0.25), 14);
}

pub(super) fn garden(solids: &mut Solids, palette: &Palette) {
    for x in [-10.0, 10.0] {
        for z in [-15.0, -9.0, -3.0] {
            cypress(solids, palette, vec3(x, 0.0, z), 6.0 - z / 12.0, 12);
        }
    }
    for (x, z, height) in
        [(-22.0, -29.0, 7.0), (-16.0, -35.0, 5.5), (-27.0, -35.0, 6.0), (-20.0, 21.0, 5.0), (28.0, 21.0, 5.5)]
    {
        olive(solids, palette, vec3(x, 0.0, z), height, 12);
    }
    let pot = [(0.0, 0.0), (0.26, 0.0), (0.42, 0.45), (0.36, 0.72), (0.42, 0.8), (0.0, 0.76)];
    for (x, z) in
        [(-6.3, -20.8), (-2.1, -20.8), (2.1, -20.8), (6.3, -20.8), (-5.6, 1.6), (5.6, 1.6), (-5.6, -13.6), (5.6, -13.6)]
    {
        solids.lathe(palette.plaster.tinted(rgb(0xc4714a)), vec3(x, 0.0, z), &pot, 14);
        solids.ellipsoid(palette.foliage.tinted(rgb(0x5b8538)), vec3(x, 1.1, z), vec3(0.48, 0.44, 0.48), 12);
    }
}
