//! A map's sky, as meshes on a cube round the lens. Both games take their layout from Quake.

use glam::{DVec2, DVec3, Vec3};

use crate::surface::Surface;

/// One side of the cube, in a map's axes.
pub(super) struct Side {
    /// What the name of its image ends in.
    pub suffix: &'static str,
    outward: DVec3,
    image_right: DVec3,
}

/// The four upright sides, the top and the bottom.
pub(super) const SIDES: [Side; 6] = [
    Side { suffix: "rt", outward: DVec3::X, image_right: DVec3::NEG_Y },
    Side { suffix: "lf", outward: DVec3::NEG_X, image_right: DVec3::Y },
    Side { suffix: "bk", outward: DVec3::Y, image_right: DVec3::X },
    Side { suffix: "ft", outward: DVec3::NEG_Y, image_right: DVec3::NEG_X },
    Side { suffix: "up", outward: DVec3::Z, image_right: DVec3::NEG_Y },
    Side { suffix: "dn", outward: DVec3::NEG_Z, image_right: DVec3::NEG_Y },
];

/// Half the cube's width, in a map's units. The renderer draws a sky behind everything, so any size would do, and a small
/// one is out of reach of the haze.
const HALF_WIDTH: f64 = 1.0;

impl Side {
    /// Adds the side as `cells` by `cells` squares. `uv_of` takes a point's place in the side's own image, and its direction.
    pub fn add_to(&self, surface: &mut Surface, cells: u32, uv_of: impl Fn(DVec2, DVec3) -> DVec2) {
        let image_down = self.outward.cross(self.image_right);
        let first = surface.positions.len() as u32;
        let row = cells + 1;
        for index in 0..row * row {
            let in_image = DVec2::new((index % row).into(), (index / row).into()) / f64::from(cells);
            let from_middle = 2.0 * in_image - 1.0;
            let direction = self.outward + self.image_right * from_middle.x + image_down * from_middle.y;
            surface.positions.push(direction * HALF_WIDTH);
            surface.normals.push(-self.outward.as_vec3());
            surface.uvs.push(uv_of(in_image, direction.normalize()).as_vec2());
        }
        for corner in (0..row * cells).filter(|index| index % row != cells).map(|index| first + index) {
            surface
                .triangles
                .extend([[corner, corner + row, corner + 1], [corner + 1, corner + row, corner + row + 1]]);
        }
    }

    /// Stretches an upright side's lowest row of texels over its quarter of the cube's bottom.
    pub fn add_apron_to(&self, surface: &mut Surface, uv_scale: DVec2) {
        let edge = self.outward - DVec3::Z;
        let corners = [(edge - self.image_right, 0.0), (DVec3::NEG_Z, 0.5), (edge + self.image_right, 1.0)];
        surface.add_fan(corners.map(|(direction, _)| direction * HALF_WIDTH).into());
        surface.normals.extend([Vec3::Z; 3]);
        surface.uvs.extend(corners.map(|(_, across)| (DVec2::new(across, 1.0) * uv_scale).as_vec2()));
    }
}
