//! Pieces that several of the yard's buildings share. Each runs along X.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Vec3, vec2, vec3};

use super::Palette;
use crate::solids::{Paint, Solids};

pub(super) const RISER: f32 = 0.18;
pub(super) const TREAD: f32 = 0.3;

/// A round-headed opening in a wall.
#[derive(Clone, Copy)]
pub(super) struct Arch {
    pub centre: f32,
    pub width: f32,
    pub sill: f32,
    /// The height at which the curve begins.
    pub spring: f32,
}

pub(super) struct Wall<'a> {
    pub span: Range<f32>,
    pub height: f32,
    pub thickness: f32,
    /// From left to right.
    pub arches: &'a [Arch],
}

impl Wall<'_> {
    /// Builds it centred on z = 0, with a stone footing and a ring of stone round each arch.
    pub fn build(&self, solids: &mut Solids, paint: Paint, palette: &Palette) {
        let half = self.thickness / 2.0;
        let solid = |solids: &mut Solids, span: Range<f32>, height: f32| {
            let footing = height.min(0.8);
            solids.block(palette.stone, vec3(span.start, 0.0, -half - 0.04), vec3(span.end, footing, half + 0.04));
            if height > footing {
                solids.block(paint, vec3(span.start, footing, -half), vec3(span.end, height, half));
            }
        };
        let mut left = self.span.start;
        for arch in self.arches {
            let opening = arch.centre - arch.width / 2.0..arch.centre + arch.width / 2.0;
            solid(solids, left..opening.start, self.height);
            left = opening.end;
            if arch.sill > 0.0 {
                solid(solids, opening, arch.sill);
            }
            self.arch_head(solids, arch, paint, palette.trim);
        }
        solid(solids, left..self.span.end, self.height);
    }

    fn arch_head(&self, solids: &mut Solids, arch: &Arch, paint: Paint, ring: Paint) {
        const STONES: u32 = 11;
        let (half, radius) = (self.thickness / 2.0, arch.width / 2.0);
        let on_curve = |stone: u32, radius: f32| {
            let (sin, cos) = (PI * stone as f32 / STONES as f32).sin_cos();
            vec2(arch.centre - radius * cos, arch.spring + radius * sin)
        };
        for stone in 0..STONES {
            let (a, b) = (on_curve(stone, radius), on_curve(stone + 1, radius));
            solids.prism(paint, &[a, b, b.with_y(self.height), a.with_y(self.height)], -half, half);
            let (inner, outer) = (radius - 0.03, radius + 0.28);
            let voussoir = [
                on_curve(stone, inner),
                on_curve(stone + 1, inner),
                on_curve(stone + 1, outer),
                on_curve(stone, outer),
            ];
            let shade = Vec3::splat(if stone % 2 == 0 { 0.95 } else { 0.78 });
            solids.prism(ring.tinted(shade), &voussoir, -half - 0.05, half + 0.05);
        }
    }
}

/// Steps that climb from the zero toward +X, each `depth` thick or down to the ground, across `width` on Z.
pub(super) fn flight(solids: &mut Solids, paint: Paint, steps: u32, width: Range<f32>, depth: f32) {
    for step in 0..steps {
        let (x, top) = (step as f32 * TREAD, (step + 1) as f32 * RISER);
        solids.block(paint, vec3(x, (top - depth).max(0.0), width.start), vec3(x + TREAD, top, width.end));
    }
}

pub(super) fn column(solids: &mut Solids, palette: &Palette, base: Vec3, height: f32) {
    solids.post(palette.trim, base, 0.72, 0.22);
    let top = height - 0.18;
    let shaft =
        [(0.33, 0.22), (0.33, 0.3), (0.26, 0.38), (0.26, 0.5), (0.21, top - 0.35), (0.21, top - 0.2), (0.32, top)];
    solids.lathe(palette.trim, base, &shaft, 14);
    solids.post(palette.trim, base + Vec3::Y * top, 0.68, 0.18);
}

/// A four-sided roof over the square of `width` centred on `base`.
pub(super) fn pyramid(solids: &mut Solids, palette: &Palette, base: Vec3, width: f32, height: f32) {
    let half = width / 2.0;
    solids.post(palette.wood, base, width, 0.12);
    for yaw in [0.0, 90.0, 180.0, 270.0] {
        solids.placed(base + Vec3::Y * 0.12, yaw, |solids| {
            solids.polygon(palette.roof, &[vec3(-half, 0.0, half), vec3(half, 0.0, half), Vec3::Y * height]);
        });
    }
}
