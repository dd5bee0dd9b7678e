//! Occlusion culling on the CPU. It keeps one bit for each pixel, which is set where one of the level's large faces
//! covers that pixel. A box whose pixels are all covered need not be drawn.
//!
//! Boxes are asked about nearest first, and a face counts only once it is wholly nearer than the box. So no depth is kept.
//! Faces are filled by their edge functions in homogeneous coordinates (Olano and Greer, 1997), which needs no clipping.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use boomcam_scene::Bounds;
use glam::{DMat4, DVec2, DVec3};

use crate::region::Screen;

/// A smaller face is not worth filling.
const LEAST_PIXELS: f64 = 100.0;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WaitingFace {
    /// The bits of its farthest depth, which sort as a positive float does.
    depth_bits: u64,
    /// An index into the culler's faces.
    face: usize,
}

pub(crate) struct OcclusionCuller {
    screen: Screen,
    near: f64,
    /// To x and y in pixels, each times the depth, and the depth.
    pixel_from_world: DMat4,
    /// The faces that have not been filled yet, nearest first.
    waiting: BinaryHeap<Reverse<WaitingFace>>,
    faces: Vec<[DVec3; 3]>,
    words_per_row: usize,
    bits: Vec<u64>,
}

impl OcclusionCuller {
    /// `jitter` is how far the picture is shifted, in pixels.
    pub fn new(screen: Screen, near: f64, jitter: DVec2) -> Self {
        let half = screen.size.as_dvec2() / 2.0;
        let [x, y, w] = [0, 1, 3].map(|row| screen.clip_from_world.row(row));
        let [x, y] = [x * half.x + w * (half.x + jitter.x), -y * half.y + w * (half.y + jitter.y)];
        let words_per_row = screen.size.x.div_ceil(u64::BITS) as usize;
        Self {
            screen,
            near,
            pixel_from_world: DMat4::from_cols(x, y, w, glam::DVec4::W).transpose(),
            waiting: BinaryHeap::new(),
            faces: Vec::new(),
            words_per_row,
            bits: vec![0; words_per_row * screen.size.y as usize],
        }
    }

    /// The least depth in a box.
    pub fn depth(&self, bounds: Bounds) -> f64 {
        let forward = self.pixel_from_world.row(2).truncate();
        forward.dot(bounds.centre() - self.screen.lens) - forward.abs().dot(bounds.size() / 2.0)
    }

    /// Adds an opaque face, whose front winds counter-clockwise.
    pub fn add(&mut self, face: [DVec3; 3], double_sided: bool) {
        let [a, b, c] = face.map(|corner| self.pixel_from_world.transform_point3(corner - self.screen.lens));
        // Rows run downward, so a front's volume is negative.
        let volume = a.dot(b.cross(c));
        let farthest = a.z.max(b.z).max(c.z);
        let is_small = volume.abs() <= 2.0 * LEAST_PIXELS * (a.z * b.z * c.z).max(0.0);
        if farthest > self.near && !is_small && (double_sided || volume < 0.0) {
            self.waiting.push(Reverse(WaitingFace { depth_bits: farthest.to_bits(), face: self.faces.len() }));
            self.faces.push(if volume < 0.0 { [a, c, b] } else { [a, b, c] });
        }
    }

    /// Whether the faces hide all of a box. No box may be nearer, by [`Self::depth`], than the one before.
    pub fn hides(&mut self, bounds: Bounds) -> bool {
        let depth = self.depth(bounds);
        // The margin leaves a decal on a wall to the depth test.
        while let Some(&Reverse(WaitingFace { face, .. })) =
            self.waiting.peek().filter(|Reverse(next)| f64::from_bits(next.depth_bits) < 0.999 * depth)
        {
            self.waiting.pop();
            self.fill(self.faces[face]);
        }
        let region = self.screen.region(bounds, 1.0);
        (region.from.y..region.to.y).all(|row| {
            let row = &self.bits[row as usize * self.words_per_row..];
            words(region.from.x..region.to.x).all(|(word, mask)| row[word] & mask == mask)
        })
    }

    fn fill(&mut self, corners @ [a, b, c]: [DVec3; 3]) {
        let edges = [b.cross(c), c.cross(a), a.cross(b)];
        let past_near = DVec3::Z * (a.dot(edges[0]) / self.near) - edges.iter().sum::<DVec3>();
        let size = self.screen.size.as_dvec2();
        let heights = DVec3::from(corners.map(|corner| corner.y / corner.z));
        let is_ahead = corners.iter().all(|corner| corner.z > self.near);
        let [top, bottom] =
            if is_ahead { [heights.min_element(), heights.max_element().ceil()] } else { [0.0, size.y] };
        for row in top as usize..bottom.min(size.y) as usize {
            let mut left = 0.0;
            let mut right = size.x;
            for edge in edges.iter().chain([&past_near]) {
                let at_zero = edge.y * (row as f64 + 0.5) + edge.z;
                match edge.x {
                    slope if slope > 0.0 => left = f64::max(left, -at_zero / slope),
                    slope if slope < 0.0 => right = f64::min(right, -at_zero / slope),
                    _ if at_zero < 0.0 => right = 0.0,
                    _ => {}
                }
            }
            let row = &mut self.bits[row * self.words_per_row..];
            for (word, mask) in words((left + 0.5) as u32..(right + 0.5) as u32) {
                row[word] |= mask;
            }
        }
    }
}

/// The words of a row that hold these columns, each with their bits in it.
fn words(columns: Range<u32>) -> impl Iterator<Item = (usize, u64)> {
    let words = if columns.is_empty() { 0..0 } else { columns.start / 64..columns.end.div_ceil(64) };
    words.map(move |word| {
        let skipped = columns.start.saturating_sub(64 * word);
        let spare = (64 * word + 64).saturating_sub(columns.end);
        (word as usize, u64::MAX << skipped & u64::MAX >> spare)
    })
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;

    const NEAR: f64 = 0.5;

    /// With a field of view of 90°, looking along -Z from the origin.
    fn culler() -> OcclusionCuller {
        let clip_from_world =
            glam::dcamera::rh::proj::directx::perspective_infinite_reverse(90_f64.to_radians(), 1.0, NEAR);
        OcclusionCuller::new(Screen { clip_from_world, lens: DVec3::ZERO, size: UVec2::splat(150) }, NEAR, DVec2::ZERO)
    }

    fn hides(walls: &[[f64; 3]], double_sided: bool) -> bool {
        let mut culler = culler();
        for &[left, right, z] in walls {
            let [a, b, c, d] =
                [[left, -9.0], [right, -9.0], [right, 9.0], [left, 9.0]].map(|[x, y]| DVec3::new(x, y, z));
            [[a, b, c], [a, c, d]].into_iter().for_each(|face| culler.add(face, double_sided));
        }
        culler.hides(Bounds::around(DVec3::NEG_Z * 20.0, DVec3::splat(3.0)))
    }

    #[test]
    fn walls_hide_a_box_unless_they_leave_a_slit_face_away_or_are_not_in_front() {
        assert!(hides(&[[-9.0, 0.3, -5.0], [0.3, 9.0, -5.0]], false));
        assert!(!hides(&[[-9.0, 0.3, -5.0], [0.4, 9.0, -5.0]], false));
        assert!(!hides(&[[9.0, -9.0, -5.0]], false) && hides(&[[9.0, -9.0, -5.0]], true));
        assert!([-18.0, -0.4, 5.0].iter().all(|&z| !hides(&[[-9.0, 9.0, z]], true)));
    }

    #[test]
    fn a_pixel_is_covered_just_where_its_ray_meets_a_face_past_the_near_plane() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..200 {
            let face @ [a, b, c] = [(); 3].map(|()| DVec3::from([(); 3].map(|()| random.f64() * 8.0 - 4.5)));
            let mut culler = culler();
            let normal = (b - a).cross(c - a);
            culler.add(face, true);
            let is_left_out = culler.faces.is_empty();
            culler.hides(Bounds::around(DVec3::NEG_Z * 20.0, DVec3::ONE));
            for (x, y) in (0..150).flat_map(|y| (0..150).map(move |x| (x, y))).filter(|_| !is_left_out) {
                let ray = DVec3::new((x as f64 + 0.5) / 75.0 - 1.0, 1.0 - (y as f64 + 0.5) / 75.0, -1.0);
                let depth = normal.dot(a) / normal.dot(ray);
                let is_inside = [(a, b), (b, c), (c, a)]
                    .iter()
                    .all(|&(from, to)| (to - from).cross(ray * depth - from).dot(normal) > 0.0);
                assert_eq!(culler.bits[3 * y + x / 64] >> (x % 64) & 1 == 1, is_inside && depth > NEAR, "{face:?}");
            }
        }
    }
}
