//! The fox's joints. In the bind pose none is turned, and the limbs hang straight down.

use boomcam_scene::{Joint, JointPose};
use glam::{Affine3A, Vec3, vec3};

pub(super) const HIPS: usize = 0;
pub(super) const SPINE: usize = 1;
pub(super) const CHEST: usize = 2;
pub(super) const HEAD: usize = 3;
pub(super) const TAIL: [usize; 4] = [4, 5, 6, 7];

/// The joints of one side.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// -1 on the left and 1 on the right.
    pub sign: f32,
    pub ear: usize,
    pub shoulder: usize,
    pub elbow: usize,
    pub hip: usize,
    pub knee: usize,
    pub ankle: usize,
}

const fn side(sign: f32, first: usize) -> Side {
    Side { sign, ear: first, shoulder: first + 1, elbow: first + 2, hip: first + 3, knee: first + 4, ankle: first + 5 }
}

pub(super) const SIDES: [Side; 2] = [side(-1.0, 8), side(1.0, 14)];
pub(super) const HIP_HEIGHT: f32 = 0.88;
pub(super) const ANKLE_HEIGHT: f32 = 0.1;
/// The thigh's length, and the shin's.
pub(super) const LEG_BONE: f32 = (HIP_HEIGHT - ANKLE_HEIGHT) / 2.0;
pub(super) const LEG_X: f32 = 0.095;

/// Each joint's parent and its place in the bind pose.
fn bind_pose() -> Vec<(Option<usize>, Vec3)> {
    let middle = [
        (None, vec3(0.0, HIP_HEIGHT, 0.0)),
        (Some(HIPS), vec3(0.0, 1.03, 0.0)),
        (Some(SPINE), vec3(0.0, 1.22, 0.0)),
        (Some(CHEST), vec3(0.0, 1.44, 0.0)),
        (Some(HIPS), vec3(0.0, 0.92, 0.1)),
        (Some(TAIL[0]), vec3(0.0, 0.845, 0.22)),
        (Some(TAIL[1]), vec3(0.0, 0.835, 0.36)),
        (Some(TAIL[2]), vec3(0.0, 0.915, 0.47)),
    ];
    let sides = SIDES.into_iter().flat_map(|side| {
        let joints = [
            (HEAD, 0.09, 1.7),
            (CHEST, 0.19, 1.33),
            (side.shoulder, 0.215, 1.09),
            (HIPS, LEG_X, HIP_HEIGHT),
            (side.hip, LEG_X, HIP_HEIGHT - LEG_BONE),
            (side.knee, LEG_X, ANKLE_HEIGHT),
        ];
        joints.map(|(parent, x, y)| (Some(parent), vec3(side.sign * x, y, 0.0)))
    });
    middle.into_iter().chain(sides).collect()
}

pub(super) fn joints() -> Vec<Joint> {
    bind_pose()
        .into_iter()
        .map(|(parent, at)| Joint { parent, joint_from_bind: Affine3A::from_translation(-at) })
        .collect()
}

pub(super) fn rest_pose() -> Vec<JointPose> {
    let bind = bind_pose();
    let pose = |&(parent, at): &(Option<usize>, Vec3)| JointPose {
        translation: at - parent.map_or(Vec3::ZERO, |parent| bind[parent].1),
        ..JointPose::IDENTITY
    };
    bind.iter().map(pose).collect()
}

pub(super) fn bones() -> Vec<(&'static str, usize)> {
    let [left, right] = SIDES;
    vec![
        ("hips", HIPS),
        ("spine", SPINE),
        ("chest", CHEST),
        ("head", HEAD),
        ("leftUpperArm", left.shoulder),
        ("leftLowerArm", left.elbow),
        ("leftUpperLeg", left.hip),
        ("leftLowerLeg", left.knee),
        ("leftFoot", left.ankle),
        ("rightUpperArm", right.shoulder),
        ("rightLowerArm", right.elbow),
        ("rightUpperLeg", right.hip),
        ("rightLowerLeg", right.knee),
        ("rightFoot", right.ankle),
    ]
}
