//! The player's body: skinned shapes, a skeleton and its animations.

use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::{CompressedImages, Image, Material, Shape};

/// It stands on its zero and faces -Z.
#[derive(Clone, Debug)]
pub struct Avatar {
    pub parts: Vec<BodyPart>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub compressed_images: CompressedImages,
    /// Each comes after its parent.
    pub joints: Vec<Joint>,
    pub head_joint: usize,
    /// The joints that are a humanoid's bones, by their names in VRM.
    pub bones: Vec<(&'static str, usize)>,
    /// In the order of [`Motion::ALL`].
    pub animations: [Animation; Motion::ALL.len()],
    /// The eye's height in the model's own units.
    pub eye_height: f64,
}

#[derive(Clone, Debug)]
pub struct BodyPart {
    pub shape: Shape,
    /// An index into the avatar's materials.
    pub material: usize,
    /// One for each vertex.
    pub skin: Vec<Skin>,
    /// Left out in first person.
    pub is_head: bool,
}

/// The joints that move a vertex, and their weights, which sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skin(pub [(u16, f32); 4]);

impl Skin {
    pub fn blend(&self, posed_from_bind: &[Affine3A]) -> Affine3A {
        let add = |sum: Affine3A, &(joint, weight): &(u16, f32)| {
            let Affine3A { matrix3, translation } = posed_from_bind[usize::from(joint)];
            Affine3A { matrix3: sum.matrix3 + matrix3 * weight, translation: sum.translation + translation * weight }
        };
        self.0.iter().filter(|(_, weight)| *weight > 0.0).fold(Affine3A::ZERO, add)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub parent: Option<usize>,
    pub joint_from_bind: Affine3A,
}

/// A joint's place in its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointPose {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl JointPose {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };
}

/// Each joint's transform to the model's own space.
pub fn place_joints(joints: &[Joint], poses: impl IntoIterator<Item = JointPose>) -> Vec<Affine3A> {
    let mut placed: Vec<Affine3A> = Vec::with_capacity(joints.len());
    for (joint, pose) in joints.iter().zip(poses) {
        let local = Affine3A::from_scale_rotation_translation(pose.scale, pose.rotation, pose.translation);
        placed.push(joint.parent.map_or(local, |parent| placed[parent] * local));
    }
    placed
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Idle,
    Walk,
    Run,
    Crouch,
    CrouchWalk,
    Jump,
    Fall,
}

impl Motion {
    pub const ALL: [Self; 7] =
        [Self::Idle, Self::Walk, Self::Run, Self::Crouch, Self::CrouchWalk, Self::Jump, Self::Fall];
}

/// What one loop of an animation takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cycle {
    Seconds(f64),
    /// The ground covered, in the model's units. A gait is driven by distance, so that the feet do not slide.
    Stride(f64),
}

#[derive(Clone, Debug)]
pub struct Animation {
    pub cycle: Cycle,
    /// Evenly spaced round the loop, each with a pose for every joint.
    pub frames: Vec<Vec<JointPose>>,
}

/// An animation's part in a pose.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub motion: Motion,
    /// How many loops have run.
    pub phase: f64,
    pub weight: f32,
}

impl Avatar {
    pub fn animation(&self, motion: Motion) -> &Animation {
        &self.animations[motion as usize]
    }

    /// Each joint's transform from the bind pose to the blend of `layers`, whose weights sum to 1.
    pub fn pose(&self, layers: &[Layer]) -> Vec<Affine3A> {
        let mut sums = vec![(Vec3::ZERO, Vec4::ZERO, Vec3::ZERO); self.joints.len()];
        for layer in layers.iter().filter(|layer| layer.weight > 0.0) {
            let frames = &self.animation(layer.motion).frames;
            let at = layer.phase.rem_euclid(1.0) * frames.len() as f64;
            for (frame, share) in [(at as usize, 1.0 - at.fract()), (at as usize + 1, at.fract())] {
                let weight = layer.weight * share as f32;
                for ((translation, rotation, scale), pose) in sums.iter_mut().zip(&frames[frame % frames.len()]) {
                    // A quaternion and its negative are one rotation, so each is added on the side of the sum.
                    let turn = Vec4::from(pose.rotation);
                    *rotation += turn * weight.copysign(rotation.dot(turn));
                    *translation += pose.translation * weight;
                    *scale += pose.scale * weight;
                }
            }
        }
        let pose = |(translation, rotation, scale): (Vec3, Vec4, Vec3)| JointPose {
            translation,
            rotation: Quat::from_vec4(rotation.normalize_or(Vec4::W)),
            scale,
        };
        let posed = place_joints(&self.joints, sums.into_iter().map(pose));
        posed.iter().zip(&self.joints).map(|(&posed, joint)| posed * joint.joint_from_bind).collect()
    }
}
