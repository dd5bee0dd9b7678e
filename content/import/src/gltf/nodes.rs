//! Walks the node tree of the scene to be shown.

use std::collections::HashSet;

use boomcam_scene::{Bounds, Place, Roles};
use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use gltf::json::{Index, Mesh, Node};
use serde::Deserialize;

use super::document::{Document, typed};
use crate::error::{Result, fail};
use crate::limits::{self, DEEPEST_NESTING};
use crate::marks;

pub(super) struct Instance {
    pub name: String,
    pub mesh: Index<Mesh>,
    pub world_from_node: DAffine3,
    pub roles: Roles,
}

#[derive(Default)]
pub(super) struct Layout {
    pub instances: Vec<Instance>,
    pub spawn: Option<Place>,
}

pub(super) fn lay_out(document: &Document<'_>, world_from_file: DAffine3) -> Result<Layout> {
    let mut walk = Walk { document, layout: Layout::default(), path: Vec::new(), visits_left: 0 };
    // glTF's nodes form a tree, yet some exporters give a node several parents. That is allowed within reason.
    walk.visits_left = 100_000 + 10 * document.root.nodes.len();
    for node in roots(document)? {
        walk.visit(node, world_from_file, Roles::SOLID)?;
    }
    Ok(walk.layout)
}

/// The default scene's nodes; else those of the first scene that has any; else every node with no parent.
fn roots(document: &Document<'_>) -> Result<Vec<Index<Node>>> {
    let root = &document.root;
    let default = root.scene.map(|scene| document.get(scene)).transpose()?;
    if let Some(scene) = default.into_iter().chain(&root.scenes).find(|scene| !scene.nodes.is_empty()) {
        return Ok(scene.nodes.clone());
    }
    let children: HashSet<usize> =
        root.nodes.iter().flat_map(|node| node.children.iter().flatten()).map(Index::value).collect();
    Ok((0..root.nodes.len()).filter(|node| !children.contains(node)).map(|node| Index::new(node as u32)).collect())
}

struct Walk<'a, 'file> {
    document: &'a Document<'file>,
    layout: Layout,
    path: Vec<usize>,
    visits_left: usize,
}

impl Walk<'_, '_> {
    fn visit(&mut self, index: Index<Node>, world_from_parent: DAffine3, inherited: Roles) -> Result<()> {
        let (node, number) = (self.document.get(index)?, index.value());
        if self.path.contains(&number) {
            fail!("nodes[{number}] is its own ancestor");
        } else if self.path.len() >= DEEPEST_NESTING {
            fail!("nodes[{number}] is over the limit of {DEEPEST_NESTING} nested nodes");
        } else if self.visits_left == 0 {
            fail!("its nodes do not form a tree: nodes[{number}] is one of very many with several parents");
        }
        self.visits_left -= 1;

        let name = node.name.clone().unwrap_or_else(|| format!("nodes[{number}]"));
        let transform: Transform = typed(&self.document.json["nodes"][number]).map_err(|fault| fault.within(&name))?;
        let world_from_node = world_from_parent * transform.parent_from_node();
        let roles = marks::roles(&name, inherited);
        if marks::is_spawn(&name) && self.layout.spawn.is_none() && world_from_node.is_finite() {
            let (feet, forward) = (world_from_node.translation, world_from_node.transform_vector3(DVec3::NEG_Z));
            limits::check_reach(Bounds::of([feet])).map_err(|fault| fault.within("the spawn"))?;
            let level = forward.x.hypot(forward.z) > 1e-6 * forward.length();
            let yaw_degrees = if level { (-forward.x).atan2(-forward.z).to_degrees() } else { 0.0 };
            self.layout.spawn = Some(Place { feet, yaw_degrees });
        }
        if let Some(mesh) = node.mesh {
            self.layout.instances.push(Instance { name, mesh, world_from_node, roles });
        }
        self.path.push(number);
        for &child in node.children.iter().flatten() {
            self.visit(child, world_from_node, roles)?;
        }
        self.path.pop();
        Ok(())
    }
}

/// A node's transform in f64: a thousand kilometres out, f32 is off by centimetres.
#[derive(Deserialize)]
struct Transform {
    matrix: Option<[f64; 16]>,
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
}

impl Transform {
    fn parent_from_node(&self) -> DAffine3 {
        if let Some(matrix) = &self.matrix {
            return DAffine3::from_mat4(DMat4::from_cols_array(matrix));
        }
        let rotation = self.rotation.and_then(|rotation| DVec4::from(rotation).try_normalize());
        DAffine3::from_scale_rotation_translation(
            self.scale.map_or(DVec3::ONE, DVec3::from),
            rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
            self.translation.map_or(DVec3::ZERO, DVec3::from),
        )
    }
}
