//! Lends one humanoid's animation to another. The lender's limbs hang straight down in its bind pose, unturned.

use boomcam_scene::{Animation, Avatar, Cycle, JointPose, Motion, place_joints};
use glam::{Affine3A, Quat, Vec3, Vec4};

use super::skeleton::Skeleton;

/// Each limb's bone, the bone at its end, and how far out it hangs, so that an arm clears the hip.
const LIMBS: [(&str, &str, f32); 4] = [
    ("UpperArm", "LowerArm", 0.15),
    ("LowerArm", "Hand", 0.1),
    ("UpperLeg", "LowerLeg", 0.0),
    ("LowerLeg", "Foot", 0.0),
];

/// `None` unless the skeleton is a humanoid's.
pub(super) fn borrow(lender: &Avatar, motion: Motion, skeleton: &Skeleton) -> Option<Animation> {
    let rest = place_joints(&skeleton.joints, skeleton.rest.iter().copied());
    let place = |joint: usize| Vec3::from(rest[joint].translation);
    let turn =
        |placed: &Affine3A| Quat::from_vec4(Vec4::from(placed.to_scale_rotation_translation().1).normalize_or(Vec4::W));
    // Each joint's turn when it is posed like the lender's bind pose.
    let mut hanging: Vec<Quat> = rest.iter().map(turn).collect();
    for ((limb, end, out), (side, sign)) in
        LIMBS.into_iter().flat_map(|limb| [(limb, ("left", -1.0)), (limb, ("right", 1.0))])
    {
        let (joint, end) = (skeleton.bone(&format!("{side}{limb}"))?, skeleton.bone(&format!("{side}{end}"))?);
        let way = (place(end) - place(joint)).try_normalize()?;
        hanging[joint] = Quat::from_rotation_arc(way, Vec3::new(sign * out, -1.0, 0.0).normalize()) * hanging[joint];
    }
    let mut lent: Vec<Option<usize>> = vec![None; rest.len()];
    lender
        .bones
        .iter()
        .filter_map(|&(bone, own)| Some((skeleton.bone(bone)?, own)))
        .for_each(|(joint, own)| lent[joint] = Some(own));

    let (hips, foot) = (skeleton.bone("hips")?, skeleton.bone("leftFoot")?);
    let bound = |joint: usize| Some(Vec3::from(lender.joints[lent[joint]?].joint_from_bind.inverse().translation));
    let (lenders_hips, size) = (bound(hips)?, (place(hips) - place(foot)).y / (bound(hips)? - bound(foot)?).y);
    let above_hips = rest[skeleton.joints[hips].parent?].inverse();
    let frame = |poses: &Vec<JointPose>| {
        let lenders = place_joints(&lender.joints, poses.iter().copied());
        let (mut poses, mut turns) = (skeleton.rest.clone(), Vec::<Quat>::new());
        for (joint, pose) in poses.iter_mut().enumerate() {
            let above = skeleton.joints[joint].parent.map_or(Quat::IDENTITY, |parent| turns[parent]);
            if let Some(lenders) = lent[joint].map(|own| lenders[own]) {
                pose.rotation = (above.inverse() * turn(&lenders) * hanging[joint]).normalize();
                if joint == hips {
                    pose.translation +=
                        above_hips.transform_vector3((Vec3::from(lenders.translation) - lenders_hips) * size);
                }
            }
            turns.push(above * pose.rotation);
        }
        poses
    };
    let animation = lender.animation(motion);
    (size > 0.0 && above_hips.is_finite()).then(|| Animation {
        cycle: match animation.cycle {
            Cycle::Stride(length) => Cycle::Stride(length * f64::from(size)),
            timed => timed,
        },
        frames: animation.frames.iter().map(frame).collect(),
    })
}
