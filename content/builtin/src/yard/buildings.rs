//! The hall, the tower and the colonnade.

use glam::{Vec3, vec2, vec3};

use super::Palette;
use super::masonry::{Arch, RISER, TREAD, Wall, column, flight, pyramid};
use crate::rgb;
use crate::solids::Solids;

pub(super) const HALL_CENTRE: Vec3 = vec3(0.0, 0.0, -29.0);
pub(super) const HALL_EAVES: f32 = 5.6;
const TOWER_CENTRE: Vec3 = vec3(23.0, 0.0, -30.0);
const FLIGHTS: u32 = 5;
const STEPS_A_FLIGHT: u32 = 14;
pub(super) const TOWER_HEIGHT: f32 = (FLIGHTS * STEPS_A_FLIGHT) as f32 * RISER;

pub(super) fn hall(solids: &mut Solids, palette: &Palette) {
    let (half_width, half_depth) = (10.0, 7.0);
    let plaster = palette.plaster.tinted(rgb(0xf0cf9c));
    let door = |centre: f32| Arch { centre, width: 2.8, sill: 0.0, spring: 2.7 };
    let window = |centre: f32| Arch { centre, width: 1.4, sill: 1.5, spring: 3.3 };
    let front = [window(-7.8), door(-4.2), door(0.0), door(4.2), window(7.8)];
    let (back, side) = ([-6.0, -2.0, 2.0, 6.0].map(window), [-4.0, 0.0, 4.0].map(window));
    solids.placed(HALL_CENTRE, 0.0, |solids| {
        let walls: [(Vec3, f32, f32, &[Arch]); 4] = [
            (Vec3::Z * half_depth, 0.0, half_width + 0.3, &front),
            (Vec3::NEG_Z * half_depth, 0.0, half_width + 0.3, &back),
            (Vec3::X * half_width, 90.0, half_depth - 0.3, &side),
            (Vec3::NEG_X * half_width, 90.0, half_depth - 0.3, &side),
        ];
        for (at, yaw, reach, arches) in walls {
            let wall = Wall { span: -reach..reach, height: HALL_EAVES, thickness: 0.6, arches };
            solids.placed(at, yaw, |solids| wall.build(solids, plaster, palette));
        }
        for z in [-3.0, 3.0] {
            for x in [-6.3, -2.1, 2.1, 6.3] {
                column(solids, palette, vec3(x, 0.0, z), HALL_EAVES - 0.4);
            }
            solids.block(palette.wood, vec3(-9.7, HALL_EAVES - 0.4, z - 0.2), vec3(9.7, HALL_EAVES, z + 0.2));
        }
        solids.placed(Vec3::Y * HALL_EAVES, 0.0, |solids| {
            let (reach, ridge) = (half_width + 0.3, 3.6);
            let gable = [vec2(-reach, 0.0), vec2(reach, 0.0), vec2(0.0, ridge)];
            for z in [-half_depth, half_depth] {
                solids.prism(plaster, &gable, z - 0.3, z + 0.3);
                solids.block(palette.trim, vec3(-reach - 0.1, -0.2, z - 0.42), vec3(reach + 0.1, 0.05, z + 0.42));
            }
            let (eave, peak, length) = (vec2(reach + 1.0, -ridge / reach), vec2(0.0, ridge), half_depth + 1.1);
            for yaw in [0.0, 180.0] {
                solids.placed(Vec3::ZERO, yaw, |solids| {
                    for (paint, from, to) in [(palette.wood, 0.0, 0.18), (palette.roof, 0.18, 0.34)] {
                        let (from, to) = (vec2(0.0, from), vec2(0.0, to));
                        solids.prism(paint, &[peak + from, eave + from, eave + to, peak + to], -length, length);
                    }
                });
            }
        });
    });
}

/// A stair winds up the outside to a roofed platform, with a plank to jump from.
pub(super) fn tower(solids: &mut Solids, palette: &Palette) {
    let (half, walk) = (STEPS_A_FLIGHT as f32 * TREAD / 2.0, 1.6);
    let (outer, climb) = (half + walk, STEPS_A_FLIGHT as f32 * RISER);
    solids.post(palette.stone, TOWER_CENTRE, 2.0 * half, TOWER_HEIGHT);
    for index in 0..FLIGHTS {
        solids.placed(TOWER_CENTRE + Vec3::Y * climb * index as f32, 90.0 * index as f32 - 90.0, |solids| {
            solids.placed(Vec3::NEG_X * half, 0.0, |solids| {
                flight(solids, palette.wood, STEPS_A_FLIGHT, half..outer, 0.3)
            });
            solids.block(palette.wood, vec3(half, climb - 0.3, half), vec3(outer, climb, outer));
            let rail = |from: (f32, f32), to: (f32, f32)| {
                [vec2(from.0, from.1), vec2(to.0, to.1), vec2(to.0, to.1 + 0.08), vec2(from.0, from.1 + 0.08)]
            };
            solids.prism(palette.iron, &rail((-half, 1.0), (half, climb + 1.0)), outer - 0.08, outer);
            for yaw in [0.0, 90.0] {
                let span = if yaw == 0.0 { (half, outer) } else { (-outer, -half) };
                let landing_rail = rail((span.0, climb + 1.0), (span.1, climb + 1.0));
                solids.placed(Vec3::ZERO, yaw, |solids| solids.prism(palette.iron, &landing_rail, outer - 0.08, outer));
            }
            for (x, y) in [(-half, 0.0), (0.0, climb / 2.0), (half, climb), (outer - 0.04, climb)] {
                solids.post(palette.iron, vec3(x, y, outer - 0.04), 0.06, 1.02);
            }
        });
    }
    solids.placed(TOWER_CENTRE + Vec3::Y * TOWER_HEIGHT, 0.0, |solids| {
        // The last landing meets the platform only at a corner, so a gallery joins them.
        solids.block(palette.wood, vec3(-half, -0.3, half), vec3(half, 0.0, outer));
        solids.block(palette.wood, vec3(-0.5, -0.12, outer), vec3(0.5, 0.0, outer + 2.6));
        for (x, z) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
            solids.post(palette.trim, vec3(x, 0.0, z) * (half - 0.25), 0.4, 3.0);
        }
        pyramid(solids, palette, Vec3::Y * 3.0, 2.0 * half + 1.4, 2.0);
    });
}

/// Two rows of columns under open rafters.
pub(super) fn colonnade(solids: &mut Solids, palette: &Palette) {
    let (height, bays, spacing) = (3.6, 10, 2.4);
    let length = bays as f32 * spacing;
    solids.placed(vec3(-17.0, 0.0, 7.0), 90.0, |solids| {
        for z in [-1.8, 1.8] {
            (0..=bays).for_each(|bay| column(solids, palette, vec3(bay as f32 * spacing, 0.0, z), height));
            solids.block(palette.trim, vec3(-0.6, height, z - 0.24), vec3(length + 0.6, height + 0.36, z + 0.24));
        }
        for x in (0..=3 * bays).map(|rafter| rafter as f32 * spacing / 3.0) {
            solids.block(palette.wood, vec3(x - 0.07, height + 0.36, -2.7), vec3(x + 0.07, height + 0.58, 2.7));
        }
    });
}
