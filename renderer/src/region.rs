//! How the world falls on a target's pixels, and the rectangles of them to which a pass can be held.

use boomcam_scene::Bounds;
use glam::{DMat4, DVec2, DVec3, UVec2, Vec4Swizzles};

use crate::frustum::Frustum;

/// Nearer than any near plane, in metres.
const NEAREST: f64 = 1e-5;

/// A projection on to a target of some size: the view's, or a shadow cascade's.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    /// From positions relative to the lens.
    pub clip_from_world: DMat4,
    pub lens: DVec3,
    pub size: UVec2,
}

/// A rectangle of pixels. It includes `from`, and ends just before `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Region {
    pub from: UVec2,
    pub to: UVec2,
    /// The target's size.
    within: UVec2,
}

impl Screen {
    pub fn whole(&self) -> Region {
        Region { from: UVec2::ZERO, to: self.size, within: self.size }
    }

    pub fn nothing(&self) -> Region {
        Region { to: UVec2::ZERO, ..self.whole() }
    }

    /// The pixels that `bounds` could touch, and `margin` more.
    pub fn region(&self, bounds: Bounds, margin: f64) -> Region {
        let size = self.size.as_dvec2();
        let mut least = DVec2::INFINITY;
        let mut most = DVec2::NEG_INFINITY;
        let corners = bounds.corners().map(|corner| self.clip_from_world * (corner - self.lens).extend(1.0));
        // What is in front of the lens is bounded by the corners there, and by where the edges come in.
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|axis| (corners[from], corners[from ^ axis])));
        for (from, to) in edges.filter(|(_, to)| to.w > NEAREST && !bounds.is_empty()) {
            let clip = if from.w < NEAREST { from.lerp(to, (NEAREST - from.w) / (to.w - from.w)) } else { from };
            for pixel in [clip, to].map(|clip| (clip.xy() / clip.w * DVec2::new(0.5, -0.5) + 0.5) * size) {
                least = least.min(pixel);
                most = most.max(pixel);
            }
        }
        let [from, to] =
            [least - margin, (most + margin).ceil()].map(|corner| corner.clamp(DVec2::ZERO, size).as_uvec2());
        Region { from: from.min(to), to, within: self.size }
    }

    /// What a region that is not empty sees, with a pixel to spare for jitter.
    pub fn frustum(&self, region: Region) -> Frustum {
        let size = self.size.as_dvec2();
        let from = (region.from.as_dvec2() - 1.0) / size;
        let to = (region.to.as_dvec2() + 1.0) / size;
        let centre = (from + to - 1.0) * DVec2::new(1.0, -1.0);
        let crop = DMat4::from_scale((to - from).recip().extend(1.0)) * DMat4::from_translation(-centre.extend(0.0));
        Frustum::new(crop * self.clip_from_world, self.lens)
    }
}

impl Region {
    pub fn is_empty(self) -> bool {
        self.from.cmpge(self.to).any()
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            other
        } else if other.is_empty() {
            self
        } else {
            Self { from: self.from.min(other.from), to: self.to.max(other.to), ..self }
        }
    }

    /// The rest of the target: above, below, left and right.
    pub fn surroundings(self) -> [Self; 4] {
        let Self { from, to, within } = self;
        [
            [0, 0, within.x, from.y],
            [0, to.y, within.x, within.y],
            [0, from.y, from.x, to.y],
            [to.x, from.y, within.x, to.y],
        ]
        .map(|[left, top, right, bottom]| Self {
            from: UVec2::new(left, top),
            to: UVec2::new(right, bottom),
            within,
        })
    }

    pub fn scissor(self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_scissor_rect(self.from.x, self.from.y, self.to.x - self.from.x, self.to.y - self.from.y);
    }
}
