//! A zone: a box that asks for a shot while the body is in it.

use glam::{DMat3, DVec3};

use super::Shot;
use crate::error::{Error, check_finite};

/// A box is at least twice this thick, in metres, so that a flat one on a floor can be stood in.
const LEAST_HALF_SIZE: f64 = 0.05;
/// The body is taken to start this share of its height above the feet, so that it is not in a zone under the floor.
const SOLE_SHARE: f64 = 0.01;

/// A box that asks for a shot while any of the line from the feet to the eye is in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Zone {
    pub(super) shot: Shot,
    centre: DVec3,
    /// Unit vectors along its edges.
    axes: [DVec3; 3],
    half_size: DVec3,
}

impl Zone {
    /// A box along the world's axes, between two opposite corners.
    pub fn between(corner: [f64; 3], opposite: [f64; 3], shot: Shot) -> Self {
        let half_size = (DVec3::from(corner) - DVec3::from(opposite)) / 2.0;
        let centre = DVec3::from(opposite) + half_size;
        Self::oriented(centre.into(), DMat3::from_diagonal(half_size).to_cols_array_2d(), shot)
    }

    /// A box that may be turned or sheared. Each of `half_edges` runs from the centre to the middle of a face.
    pub fn oriented(centre: [f64; 3], half_edges: [[f64; 3]; 3], shot: Shot) -> Self {
        let edges = half_edges.map(DVec3::from);
        // An edge of no length is square to the other two.
        let axis = |index: usize| {
            let across = edges[(index + 1) % 3].cross(edges[(index + 2) % 3]);
            edges[index].normalize_or(across.normalize_or(DVec3::AXES[index]))
        };
        Self { shot, centre: centre.into(), axes: [0, 1, 2].map(axis), half_size: edges.map(DVec3::length).into() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_finite("a zone's centre", &self.centre.to_array())?;
        check_finite("a zone's size", &self.half_size.to_array())?;
        self.shot.check()
    }

    /// Whether the body meets the box once that is grown by `margin` metres. This is the slab test.
    pub(super) fn holds(&self, feet: DVec3, eye: DVec3, margin: f64) -> bool {
        let box_from_world = DMat3::from_cols(self.axes[0], self.axes[1], self.axes[2]).inverse();
        let start = box_from_world * (feet - self.centre);
        let rise = box_from_world * (eye - feet);
        let reach = self.half_size.max(DVec3::splat(LEAST_HALF_SIZE)) + margin;
        let mut enters = SOLE_SHARE;
        let mut leaves: f64 = 1.0;
        for axis in 0..3 {
            if rise[axis] != 0.0 {
                let low = (-reach[axis] - start[axis]) / rise[axis];
                let high = (reach[axis] - start[axis]) / rise[axis];
                enters = enters.max(low.min(high));
                leaves = leaves.min(low.max(high));
            } else if start[axis].abs() > reach[axis] {
                return false;
            }
        }
        start.is_finite() && enters <= leaves
    }

    pub(super) fn volume(&self) -> f64 {
        self.half_size.max(DVec3::splat(LEAST_HALF_SIZE)).element_product()
    }
}
