//! An avatar's joints. The first turns the whole model to face -Z and stands it on its zero. The file's nodes follow,
//! and then, since skins may bind one node differently, a joint under each node for each skin that uses it.

use std::collections::HashMap;

use boomcam_scene::{BodyPart, Joint, JointPose, place_joints};
use glam::{Affine3A, DMat4, Quat, Vec3, Vec4};
use gltf::json::Skin;

use super::bones;
use crate::error::{Fault, Result, fail};
use crate::gltf::document::Document;
use crate::gltf::nodes::Placed;
use crate::gltf::pose::bind_matrices;

pub(super) const ROOT: usize = 0;
const MOST_JOINTS: usize = 16_384;

pub(super) struct Skeleton {
    pub joints: Vec<Joint>,
    pub rest: Vec<JointPose>,
    pub bones: Vec<(&'static str, usize)>,
    of_node: HashMap<usize, usize>,
}

impl Skeleton {
    pub fn new(document: &Document<'_>, layout: &[Placed<'_>]) -> Result<Self> {
        let mut skeleton = Self {
            joints: vec![Joint { parent: None, joint_from_bind: Affine3A::IDENTITY }],
            rest: vec![JointPose::IDENTITY],
            bones: bones::find(document, layout).into_iter().map(|(bone, at)| (bone, at + 1)).collect(),
            of_node: HashMap::new(),
        };
        for placed in layout {
            let (scale, rotation, translation) = placed.parent_from_node.to_scale_rotation_translation();
            let rotation = Quat::from_vec4(Vec4::from(rotation.as_quat()).normalize_or(Vec4::W));
            let pose = JointPose { translation: translation.as_vec3(), rotation, scale: scale.as_vec3() };
            let joint = skeleton.add(placed.parent.map_or(ROOT, |parent| parent + 1), pose, Affine3A::IDENTITY)?;
            skeleton.of_node.entry(placed.number).or_insert(joint);
        }
        // glTF faces +Z and the first VRM faces -Z, but a left and a right limb settle it.
        let stated = if document.json["extensions"].get("VRM").is_some() { 0.0 } else { 2.0 };
        let placed = place_joints(&skeleton.joints, skeleton.rest.iter().copied());
        let across = |limb: &str| {
            let [left, right] = ["left", "right"].map(|side| skeleton.bone(&format!("{side}{limb}")));
            Vec3::from(placed[right?].translation - placed[left?].translation).with_y(0.0).try_normalize()
        };
        let right = ["UpperLeg", "UpperArm", "Foot"].into_iter().find_map(across);
        let quarter = std::f32::consts::FRAC_PI_2;
        let quarters = right.map_or(stated, |right| (right.z.atan2(right.x) / quarter).round());
        skeleton.rest[ROOT].rotation = Quat::from_rotation_y(quarters * quarter);
        Ok(skeleton)
    }

    /// Each joint's transform from the bind pose to the rest pose.
    pub fn rest_pose(&self) -> Vec<Affine3A> {
        let placed = place_joints(&self.joints, self.rest.iter().copied());
        placed.iter().zip(&self.joints).map(|(&placed, joint)| placed * joint.joint_from_bind).collect()
    }

    /// Some rigs name their limbs as a viewer sees them, left for right. Their feet then point backward, so such a model is
    /// turned round and its sides are renamed.
    pub fn face_the_toes(&mut self, parts: &[BodyPart]) {
        /// A foot's vertices lie clearly behind its ankle if their mean offset back is this share of their mean distance.
        const CLEARLY: f32 = 0.15;
        let Some(foot) = self.bone("leftFoot") else { return };
        let ankle = Vec3::from(place_joints(&self.joints, self.rest.iter().copied())[foot].translation);
        let is_of_foot: Vec<bool> = (0..self.joints.len()).map(|joint| self.is_under(joint, foot)).collect();
        let pose = self.rest_pose();
        let mut back = 0.0;
        let mut distance = 0.0;
        for (vertex, skin) in parts.iter().flat_map(|part| part.shape.vertices.iter().zip(&part.skin)) {
            if skin.0.iter().any(|&(joint, weight)| weight > 0.5 && is_of_foot[usize::from(joint)]) {
                let offset = (skin.blend(&pose).transform_point3(vertex.position) - ankle).with_y(0.0);
                back += offset.z;
                distance += offset.length();
            }
        }
        if back > CLEARLY * distance {
            self.rest[ROOT].rotation *= Quat::from_rotation_y(std::f32::consts::PI);
            for (bone, _) in &mut self.bones {
                *bone = bones::opposite(bone);
            }
        }
    }

    pub fn bone(&self, name: &str) -> Option<usize> {
        self.bones.iter().find(|(bone, _)| *bone == name).map(|&(_, joint)| joint)
    }

    pub fn of_node(&self, node: usize) -> Option<usize> {
        self.of_node.get(&node).copied()
    }

    pub fn is_under(&self, joint: usize, ancestor: usize) -> bool {
        std::iter::successors(Some(joint), |&joint| self.joints[joint].parent).any(|joint| joint == ancestor)
    }

    /// The joints that a skin's vertices name.
    pub fn bind(&mut self, document: &Document<'_>, skin: &Skin) -> Result<Vec<usize>> {
        let bind = |(node, matrix): (usize, DMat4)| {
            let parent = self
                .of_node(node)
                .ok_or_else(|| Fault::new(format_args!("its joint nodes[{node}] is not in the scene")))?;
            let matrix =
                Affine3A::from_cols_array_2d(&matrix.as_mat4().to_cols_array_2d().map(|[x, y, z, _]| [x, y, z]));
            self.add(parent, JointPose::IDENTITY, matrix)
        };
        skin.joints.iter().map(|node| node.value()).zip(bind_matrices(document, skin)?).map(bind).collect()
    }

    fn add(&mut self, parent: usize, pose: JointPose, joint_from_bind: Affine3A) -> Result<usize> {
        if self.joints.len() >= MOST_JOINTS {
            fail!("it is over the limit of {MOST_JOINTS} nodes and joints");
        }
        self.joints.push(Joint { parent: Some(parent), joint_from_bind });
        self.rest.push(pose);
        Ok(self.joints.len() - 1)
    }
}
