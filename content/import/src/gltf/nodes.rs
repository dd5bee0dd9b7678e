//! Walks the node tree of the scene to be shown.

use std::collections::HashSet;

use boomcam_scene::{NodePose, Roles};
use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use gltf::json::{Index, Node};
use serde::Deserialize;
use serde_json::Value;

use super::accessor::Elements;
use super::document::{Document, typed};
use crate::error::{Result, fail};
use crate::limits::DEEPEST_NESTING;
use crate::marks;

pub(super) struct Placed<'a> {
    pub number: usize,
    pub node: &'a Node,
    pub json: &'a Value,
    pub name: String,
    /// An index into the list that it is in.
    pub parent: Option<usize>,
    pub parent_from_node: DAffine3,
    /// The same in parts. A matrix that shears has no exact ones.
    pub pose: NodePose,
    pub world_from_node: DAffine3,
    pub roles: Roles,
    /// False if `KHR_node_visibility` hides it or a node above it.
    pub is_visible: bool,
}

/// Each node comes after its parent.
pub(super) fn lay_out<'a>(document: &'a Document<'a>, world_from_file: DAffine3) -> Result<Vec<Placed<'a>>> {
    let mut walk = Walk { document, world_from_file, placed: Vec::new() };
    roots(document)?.into_iter().try_for_each(|node| walk.visit(node, None, 0))?;
    Ok(walk.placed)
}

/// The copies of a node's mesh: one, unless it is instanced.
pub(super) struct Copies<'a>([Option<Elements<'a>>; 3]);

impl<'a> Copies<'a> {
    pub fn of(document: &'a Document<'a>, placed: &Placed<'_>) -> Result<Self> {
        let attributes = &placed.json["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        let open = |name: &str, components: usize| {
            let elements =
                attributes.get(name).map(|index| Elements::open(document, typed(index)?, components)).transpose()?;
            if elements.as_ref().is_some_and(|elements| !elements.is_stored()) {
                fail!("its instances have no data");
            }
            Ok(elements)
        };
        Ok(Self([open("SCALE", 3)?, open("ROTATION", 4)?, open("TRANSLATION", 3)?]))
    }

    pub fn count(&self) -> usize {
        self.0.iter().flatten().map(|elements| elements.count).min().unwrap_or(1)
    }

    pub fn node_from_copy(&self, copy: usize) -> DAffine3 {
        let [scale, rotation, translation] = self.0.each_ref().map(Option::as_ref);
        let (scale, translation) = (scale.map(|all| all.get(copy)), translation.map(|all| all.get(copy)));
        Transform { matrix: None, translation, rotation: rotation.map(|all| all.get(copy)), scale }.parent_from_node()
    }
}

/// The default scene's nodes; else those of the first scene that has any; else every node with no parent.
fn roots(document: &Document<'_>) -> Result<Vec<Index<Node>>> {
    let root = &document.root;
    let default = root.scene.map(|scene| document.get(scene)).transpose()?;
    refuse_cycles(&root.nodes)?;
    if let Some(scene) = default.into_iter().chain(&root.scenes).find(|scene| !scene.nodes.is_empty()) {
        return Ok(scene.nodes.clone());
    }
    let children: HashSet<usize> =
        root.nodes.iter().flat_map(|node| node.children.iter().flatten()).map(Index::value).collect();
    Ok((0..root.nodes.len()).filter(|node| !children.contains(node)).map(|node| Index::new(node as u32)).collect())
}

/// A ring of nodes has no root, so the walk would never come to it.
fn refuse_cycles(nodes: &[Node]) -> Result<()> {
    let children =
        |node: usize| nodes[node].children.iter().flatten().map(Index::value).filter(|&child| child < nodes.len());
    let mut parents = vec![0_usize; nodes.len()];
    (0..nodes.len()).flat_map(children).for_each(|child| parents[child] += 1);
    let mut free: Vec<usize> = (0..nodes.len()).filter(|&node| parents[node] == 0).collect();
    while let Some(node) = free.pop() {
        for child in children(node) {
            parents[child] -= 1;
            free.extend((parents[child] == 0).then_some(child));
        }
    }
    match parents.iter().position(|&left| left > 0) {
        Some(node) => fail!("nodes[{node}] is its own ancestor, or lies under a cycle of nodes"),
        None => Ok(()),
    }
}

struct Walk<'a> {
    document: &'a Document<'a>,
    world_from_file: DAffine3,
    placed: Vec<Placed<'a>>,
}

impl Walk<'_> {
    fn visit(&mut self, index: Index<Node>, parent: Option<usize>, depth: usize) -> Result<()> {
        let (document, number) = (self.document, index.value());
        let (node, json) = (document.get(index)?, &document.json["nodes"][number]);
        if depth >= DEEPEST_NESTING {
            fail!("nodes[{number}] is over the limit of {DEEPEST_NESTING} nested nodes");
        } else if self.placed.len() > 100_000 + 10 * document.root.nodes.len() {
            // glTF's nodes form a tree, yet some exporters give a node several parents. That is allowed within reason.
            fail!("its nodes do not form a tree: nodes[{number}] is one of very many with several parents");
        }

        let name = node.name.clone().unwrap_or_else(|| format!("nodes[{number}]"));
        let transform = typed::<Transform>(json).map_err(|fault| fault.within(&name))?;
        let parent_from_node = transform.parent_from_node();
        let pose = transform.pose();
        let above = parent.map(|parent| &self.placed[parent]);
        let world_from_node = above.map_or(self.world_from_file, |above| above.world_from_node) * parent_from_node;
        let roles = marks::roles(&name, &json["extras"], above.map_or(Roles::SOLID, |above| above.roles));
        let is_visible =
            above.is_none_or(|above| above.is_visible) && json["extensions"]["KHR_node_visibility"]["visible"] != false;
        let own = self.placed.len();
        self.placed.push(Placed {
            number,
            node,
            json,
            name,
            parent,
            parent_from_node,
            pose,
            world_from_node,
            roles,
            is_visible,
        });
        node.children.iter().flatten().try_for_each(|&child| self.visit(child, Some(own), depth + 1))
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
        self.matrix
            .map_or_else(|| self.pose().transform(), |matrix| DAffine3::from_mat4(DMat4::from_cols_array(&matrix)))
    }

    fn pose(&self) -> NodePose {
        if self.matrix.is_some() {
            let (scale, rotation, translation) = self.parent_from_node().to_scale_rotation_translation();
            return NodePose { scale, rotation, translation };
        }
        let rotation = self.rotation.and_then(|rotation| DVec4::from(rotation).try_normalize());
        NodePose {
            scale: self.scale.map_or(DVec3::ONE, DVec3::from),
            rotation: rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
            translation: self.translation.map_or(DVec3::ZERO, DVec3::from),
        }
    }
}
