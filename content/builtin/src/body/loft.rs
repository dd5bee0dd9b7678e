//! Builds skinned, closed tubes through rings of any size and colour.

use std::f32::consts::{PI, TAU};

use boomcam_scene::{BodyPart, Shape, Skin, Vertex};
use glam::{Vec2, Vec3};

use crate::rgb;

const SIDES: u32 = 14;

#[derive(Clone, Copy)]
pub(super) struct Ring {
    centre: Vec3,
    /// Across X, and across the other way.
    radii: Vec2,
    color: u32,
    joints: [usize; 2],
}

/// A ring that one joint moves.
pub(super) fn ring(centre: [f32; 3], radii: [f32; 2], color: u32, joint: usize) -> Ring {
    Ring { centre: centre.into(), radii: radii.into(), color, joints: [joint; 2] }
}

impl Ring {
    /// Moved by this joint too, in equal parts, so that it bends smoothly between the two.
    pub fn and(self, joint: usize) -> Self {
        Self { joints: [self.joints[0], joint], ..self }
    }
}

pub(super) struct Loft(BodyPart);

impl Loft {
    pub fn new(is_head: bool) -> Self {
        Self(BodyPart { shape: Shape::default(), material: 0, skin: Vec::new(), is_head })
    }

    /// The path must not run along X. Its ends are closed.
    pub fn tube(&mut self, rings: &[Ring]) {
        let BodyPart { shape: Shape { vertices, triangles }, skin, .. } = &mut self.0;
        let last = rings.len() - 1;
        let mut previous: Option<(u32, u32)> = None;
        let caps = [0, last].map(|end| (end, true));
        for (index, is_cap) in [caps[0]].into_iter().chain((0..=last).map(|index| (index, false))).chain([caps[1]]) {
            let Ring { centre, radii, color, joints } = rings[index];
            let along = (rings[(index + 1).min(last)].centre - rings[index.saturating_sub(1)].centre).normalize();
            let across = Vec3::X.reject_from_normalized(along).normalize();
            let (first, count) = (vertices.len() as u32, if is_cap { 1 } else { SIDES });
            for side in 0..count {
                let offset =
                    Vec2::from_angle(TAU * side as f32 / SIDES as f32) * if is_cap { Vec2::ZERO } else { radii };
                let position = centre + across * offset.x + along.cross(across) * offset.y;
                vertices.push(Vertex::new(position, Vec3::ZERO, Vec2::ZERO, rgb(color).extend(1.0)));
                skin.push(Skin([(joints[0] as u16, 0.5), (joints[1] as u16, 0.5), (0, 0.0), (0, 0.0)]));
            }
            if let Some((below, below_count)) = previous.replace((first, count)) {
                for side in 0..SIDES {
                    let [a, b] = [side, side + 1].map(|side| below + side % below_count);
                    let [d, c] = [side, side + 1].map(|side| first + side % count);
                    triangles.extend((a != b).then_some([a, b, c]).into_iter().chain((c != d).then_some([a, c, d])));
                }
            }
        }
    }

    pub fn ball(&mut self, centre: [f32; 3], [x, y, z]: [f32; 3], color: u32, joint: usize) {
        let slice = |step: u32| {
            let (sin, cos) = (PI * (step as f32 + 0.3) / 8.6).sin_cos();
            ring([centre[0], centre[1] - y * cos, centre[2]], [x * sin, z * sin], color, joint)
        };
        self.tube(&(0..=8).map(slice).collect::<Vec<Ring>>());
    }

    /// Shades it smooth.
    pub fn finish(mut self) -> BodyPart {
        let Shape { vertices, triangles } = &mut self.0.shape;
        for corners in triangles.iter() {
            let [a, b, c] = corners.map(|corner| vertices[corner as usize].position);
            corners.iter().for_each(|&corner| vertices[corner as usize].normal += (b - a).cross(c - a));
        }
        vertices.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize_or(Vec3::Y));
        self.0
    }
}
