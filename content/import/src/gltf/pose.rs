//! A level's skinned and morphed meshes, in their default pose. They do not move in play.

use std::collections::HashMap;

use glam::{DAffine3, DMat4, DVec3};
use gltf::json::mesh::Semantic;
use gltf::json::{Index, Node, Skin};
use serde_json::Value;

use super::accessor::Elements;
use super::document::{Document, MORPH_TARGETS};
use super::nodes::Placed;
use super::primitive::Geometry;
use crate::error::{Fault, Result, fail};
use crate::surface::Surface;

/// Each step of morphing costs as much as reading the mesh, so a file cannot ask for more than this many.
const MOST_TARGETS_IN_USE: usize = 64;

/// How one node shapes its mesh.
pub(super) struct Pose {
    weights: Vec<f64>,
    /// From the bind pose to the world, for each of the skin's joints. `None` if it has no skin.
    joints: Option<Vec<DAffine3>>,
}

/// Finds the poses of a layout's nodes.
pub(super) struct Poser<'a> {
    document: &'a Document<'a>,
    world_from_node: HashMap<usize, DAffine3>,
}

impl<'a> Poser<'a> {
    pub fn new(document: &'a Document<'a>, layout: &[Placed<'_>]) -> Self {
        Self {
            document,
            world_from_node: layout.iter().map(|placed| (placed.number, placed.world_from_node)).collect(),
        }
    }

    /// `None` if the node shows its mesh as it is stored.
    pub fn pose(&self, placed: &Placed<'_>, mesh: &Value) -> Result<Option<Pose>> {
        let weights = placed.json["weights"].as_array().or(mesh["weights"].as_array());
        let weights: Vec<f64> = weights.into_iter().flatten().map(|weight| weight.as_f64().unwrap_or(0.0)).collect();
        let joints = placed.node.skin.map(|skin| self.joints(skin)).transpose()?.flatten();
        Ok((joints.is_some() || weights.iter().any(|&weight| weight != 0.0)).then_some(Pose { weights, joints }))
    }

    /// `None` if a joint is not in the scene, which leaves the mesh where its node is.
    fn joints(&self, skin: Index<Skin>) -> Result<Option<Vec<DAffine3>>> {
        let skin = self.document.get(skin)?;
        let joint = |(node, joint_from_bind): (&Index<Node>, DMat4)| {
            Some(*self.world_from_node.get(&node.value())? * DAffine3::from_mat4(joint_from_bind))
        };
        Ok(skin.joints.iter().zip(bind_matrices(self.document, skin)?).map(joint).collect())
    }
}

/// From the bind pose to each of a skin's joints.
pub(super) fn bind_matrices(document: &Document<'_>, skin: &Skin) -> Result<Vec<DMat4>> {
    let Some(index) = skin.inverse_bind_matrices else { return Ok(vec![DMat4::IDENTITY; skin.joints.len()]) };
    let matrices = Elements::open(document, index, 16)?;
    if matrices.count < skin.joints.len() {
        fail!("its skin has fewer bind matrices than joints");
    }
    Ok((0..skin.joints.len()).map(|joint| DMat4::from_cols_array(&matrices.get(joint))).collect())
}

impl Pose {
    /// Shapes a primitive's surface. It returns whether that is then in the world's coordinates, rather than its node's.
    pub fn apply(&self, surface: &mut Surface, geometry: &Geometry<'_>, primitive: &Value) -> Result<bool> {
        let targets = primitive[MORPH_TARGETS].as_array().into_iter().flatten();
        for (target, &weight) in
            targets.zip(&self.weights).filter(|(_, weight)| **weight != 0.0).take(MOST_TARGETS_IN_USE)
        {
            let shifts = |name: &str| -> Result<Vec<DVec3>> {
                let Some(index) = target[name].as_u64() else { return Ok(Vec::new()) };
                geometry.read_vectors(Index::new(index as u32)).map_err(|fault: Fault| fault.within("a morph target"))
            };
            for (position, shift) in surface.positions.iter_mut().zip(shifts("POSITION")?) {
                *position += shift * weight;
            }
            for (normal, shift) in surface.normals.iter_mut().zip(shifts("NORMAL")?) {
                *normal += (shift * weight).as_vec3();
            }
        }
        let Some(joints) = &self.joints else { return Ok(false) };
        let numbers = geometry.read(Semantic::Joints(0), 4, |numbers| numbers.map(|number| number as usize))?;
        let weights = geometry.read(Semantic::Weights(0), 4, |weights| weights)?;
        if numbers.is_empty() || weights.is_empty() || joints.is_empty() {
            return Ok(false);
        }
        let blend = |(numbers, weights): ([usize; 4], [f64; 4])| {
            let pairs = numbers
                .into_iter()
                .zip(weights)
                .filter_map(|(joint, weight)| Some((joints.get(joint)?, weight.max(0.0))));
            let sum = pairs.fold(DMat4::ZERO, |sum, (&joint, weight)| sum + DMat4::from(joint) * weight);
            if sum.w_axis.w > 0.0 { DAffine3::from_mat4(sum / sum.w_axis.w) } else { joints[0] }
        };
        surface.deform(&Vec::from_iter(numbers.into_iter().zip(weights).map(blend)));
        Ok(true)
    }
}
