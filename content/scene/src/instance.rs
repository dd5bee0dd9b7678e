//! One use of a shape: where it is, what it looks like and what it stops.

use glam::{DAffine3, DMat3, DVec3};

use crate::{Bounds, Shape, Vertex};

/// The parts that an instance plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roles {
    pub drawn: bool,
    pub casts_shadow: bool,
    pub stops_player: bool,
    pub stops_camera: bool,
}

impl Roles {
    pub const SOLID: Self = Self { drawn: true, casts_shadow: true, stops_player: true, stops_camera: true };
    /// Seen, and stops nothing.
    pub const SCENERY: Self = Self { stops_player: false, stops_camera: false, ..Self::SOLID };
    /// Stops the player and the camera, and is not seen.
    pub const COLLISION_ONLY: Self = Self { drawn: false, casts_shadow: false, ..Self::SOLID };
    /// It only marks a place.
    pub const NONE: Self = Self { stops_player: false, stops_camera: false, ..Self::COLLISION_ONLY };

    /// Whether it is a sky that a level brings as geometry: solid, but with no shadow.
    pub fn is_sky_box(self) -> bool {
        self == Self { casts_shadow: false, ..Self::SOLID }
    }

    /// Whether it can hide the body without stopping the camera.
    pub fn is_scenery(self) -> bool {
        self.drawn && self.casts_shadow && !self.stops_camera
    }
}

#[derive(Clone, Debug)]
pub struct Instance {
    /// The name of the node that it came from, for reports.
    pub name: String,
    /// An index into the scene's shapes. Instances with the same index share their geometry.
    pub shape: usize,
    /// From the shape's coordinates to the world's or, in a prop, to the prop's. It may rotate, scale, shear and mirror.
    pub transform: DAffine3,
    /// An index into the scene's materials.
    pub material: usize,
    pub roles: Roles,
    /// The index among the scene's nodes of the one that it belongs to. Its transform is then that of the node at rest.
    pub node: Option<usize>,
    /// Where its light starts in the lightmap, if its material is [lit by vertex](crate::Lighting::BakedByVertex).
    pub first_light: u32,
}

impl Instance {
    /// Whether the transform turns the shape inside out, so that each triangle must be wound the other way.
    pub fn is_mirrored(&self) -> bool {
        self.transform.matrix3.determinant() < 0.0
    }

    /// Whether the transform only moves the shape.
    pub fn is_translation(&self) -> bool {
        self.transform.matrix3 == DMat3::IDENTITY
    }

    /// Where the instance puts one of its shape's vertices.
    pub fn position(&self, vertex: &Vertex) -> DVec3 {
        self.transform.transform_point3(vertex.position.as_dvec3())
    }

    /// The vertex indices of each triangle, in the order that winds its front counter-clockwise once it is placed.
    /// `shapes` are the scene's, here and below.
    pub fn indices(&self, shapes: &[Shape]) -> impl Iterator<Item = [u32; 3]> {
        let is_mirrored = self.is_mirrored();
        shapes[self.shape].triangles.iter().map(move |&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] })
    }

    /// The placed corners of each triangle, in the order of [`Self::indices`].
    pub fn triangles(&self, shapes: &[Shape]) -> impl Iterator<Item = [DVec3; 3]> {
        let vertices = &shapes[self.shape].vertices;
        self.indices(shapes).map(|corners| corners.map(|corner| self.position(&vertices[corner as usize])))
    }

    /// The tightest box round the placed triangles.
    pub fn bounds(&self, shapes: &[Shape]) -> Bounds {
        let shape = &shapes[self.shape];
        let corners = shape.triangles.as_flattened().iter();
        Bounds::of(corners.map(|&corner| self.position(&shape.vertices[corner as usize])))
    }
}
