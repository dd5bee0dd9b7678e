//! The country round the compound: meadows out to a ring of hills, and trees.

use std::f32::consts::TAU;

use boomcam_scene::Vertex;
use glam::{FloatExt, IVec2, Vec2, Vec3, vec2, vec3};

use super::{COMPOUND_MAX, COMPOUND_MIN, Palette};
use crate::noise::fractal;
use crate::rgb;
use crate::solids::Solids;

pub(super) const LAWN: u32 = 0x7f9c48;
/// The noise repeats after this, in metres, which is wider than the land.
const PERIOD: f32 = 16_000.0;
const TREES: usize = 520;

fn noise(at: Vec2, feature_metres: f32, octaves: u32, seed: u32) -> f32 {
    fractal(at / PERIOD, IVec2::splat((PERIOD / feature_metres) as i32), octaves, seed)
}

/// Level round the compound. The hills stand beyond the reach of the zoom, so that they never swallow the camera.
fn height(at: Vec2) -> f32 {
    let swell = 9.0 * noise(at, 220.0, 2, 1) * f32::smoothstep(at.length(), 75.0, 260.0);
    let hills = (150.0 + 330.0 * noise(at, 1100.0, 3, 5)).max(0.0) * f32::smoothstep(at.length(), 750.0, 2600.0);
    swell + hills
}

fn color(at: Vec2) -> Vec3 {
    let meadow = rgb(0x6f9444).lerp(rgb(0xb9b060), f32::smoothstep(noise(at, 90.0, 3, 9), -0.15, 0.35));
    let wooded = meadow.lerp(rgb(0x456b3a), f32::smoothstep(noise(at, 300.0, 3, 13), 0.0, 0.3));
    rgb(LAWN).lerp(wooded, f32::smoothstep(at.length(), 40.0, 85.0))
}

/// Grid lines 8 m apart across the compound, and ever wider outside it.
fn grid_lines(min: f32, max: f32) -> Vec<f32> {
    let outside: Vec<f32> = (1..=40).map(|line| 70.0 * (1.115_f32.powi(line) - 1.0)).collect();
    let inside = (0..=((max - min) / 8.0) as u32).map(|line| min + 8.0 * line as f32);
    outside.iter().rev().map(|away| min - away).chain(inside).chain(outside.iter().map(|away| max + away)).collect()
}

pub(super) fn terrain(solids: &mut Solids, palette: &Palette) {
    let (xs, zs) = (grid_lines(COMPOUND_MIN.x, COMPOUND_MAX.x), grid_lines(COMPOUND_MIN.y, COMPOUND_MAX.y));
    let points: Vec<Vec2> = zs.iter().flat_map(|&z| xs.iter().map(move |&x| vec2(x, z))).collect();
    let vertex = |&at: &Vec2| {
        let step = 2.0 + at.length() / 20.0;
        let fall = |way: Vec2| height(at - way * step) - height(at + way * step);
        let normal = vec3(fall(Vec2::X), 2.0 * step, fall(Vec2::Y)).normalize();
        Vertex::new(vec3(at.x, height(at), at.y), normal, at / palette.grass.tile_metres, color(at).extend(1.0))
    };
    let row = xs.len() as u32;
    let in_compound = |at: Vec2| (at.cmpge(COMPOUND_MIN) & at.cmplt(COMPOUND_MAX)).all();
    let cells =
        (0..points.len() as u32 - row).filter(|&cell| cell % row < row - 1 && !in_compound(points[cell as usize]));
    let triangles = cells.flat_map(|cell| [[cell, cell + row, cell + 1], [cell + 1, cell + row, cell + row + 1]]);
    solids.triangles(palette.grass, points.iter().map(vertex), triangles);

    solids.block(palette.paving, vec3(-2.0, -0.1, COMPOUND_MAX.y), vec3(2.0, 0.04, 70.0));
}

pub(super) fn trees(solids: &mut Solids, palette: &Palette) {
    for z in (0..6).map(|index| 31.0 + 7.5 * index as f32) {
        for x in [-4.5, 4.5] {
            cypress(solids, palette, vec3(x, 0.0, z), 7.5, 10);
        }
    }
    let mut random = fastrand::Rng::with_seed(7);
    let mut planted = 0;
    while planted < TREES {
        let at = Vec2::from_angle(TAU * random.f32()) * (54.0 + 650.0 * random.f32().powi(2));
        let on_road = at.x.abs() < 9.0 && (0.0..90.0).contains(&at.y);
        if on_road || noise(at, 120.0, 2, 17) < 0.25 * random.f32() {
            continue;
        }
        let (base, size) = (vec3(at.x, height(at) - 0.4, at.y), 6.0 + 5.0 * random.f32());
        let sides = if at.length() < 110.0 { 8 } else { 5 };
        if random.f32() < 0.35 {
            cypress(solids, palette, base, size * 1.2, sides)
        } else {
            olive(solids, palette, base, size, sides)
        }
        planted += 1;
    }
}

fn leaf_color(base: Vec3, dark: u32, light: u32) -> Vec3 {
    rgb(dark).lerp(rgb(light), 0.5 + noise(vec2(base.x, base.z), 4.0, 1, 23))
}

fn trunk(solids: &mut Solids, palette: &Palette, base: Vec3, radius: f32, height: f32, sides: u32) {
    solids.lathe(
        palette.wood.tinted(Vec3::splat(0.5)),
        base,
        &[(radius, 0.0), (0.65 * radius, height)],
        sides.min(8) - 1,
    );
}

pub(super) fn cypress(solids: &mut Solids, palette: &Palette, base: Vec3, height: f32, sides: u32) {
    trunk(solids, palette, base, 0.025 * height, 0.2 * height, sides);
    let crown = [(0.0, 0.12), (0.1, 0.2), (0.115, 0.4), (0.07, 0.72), (0.0, 1.0)]
        .map(|(radius, y)| (radius * height, y * height));
    solids.lathe(palette.foliage.tinted(leaf_color(base, 0x355c30, 0x4f7738)), base, &crown, sides);
}

pub(super) fn olive(solids: &mut Solids, palette: &Palette, base: Vec3, height: f32, sides: u32) {
    trunk(solids, palette, base, 0.04 * height, 0.55 * height, sides);
    let leaves = palette.foliage.tinted(leaf_color(base, 0x4c7434, 0x86a04c));
    solids.ellipsoid(leaves, base + Vec3::Y * 0.72 * height, vec3(0.36, 0.28, 0.36) * height, sides);
    // Distant trees are a few pixels wide, and make do with one lobe.
    for lobe in 0..if sides > 5 { 3 } else { 0 } {
        let way = Vec2::from_angle(base.x + TAU * lobe as f32 / 3.0) * 0.26;
        solids.ellipsoid(leaves, base + vec3(way.x, 0.58, way.y) * height, vec3(0.24, 0.19, 0.24) * height, sides);
    }
}
