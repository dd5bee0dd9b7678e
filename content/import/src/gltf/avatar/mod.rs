//! A glTF or VRM file as the player's body.

mod bones;
mod clips;
mod motions;
mod retarget;
mod skeleton;

use std::collections::HashMap;

use boomcam_scene::{Alpha, Avatar, BodyPart, Bounds, Layer, Motion, Scene, Shape, Skin, Vertex};
use glam::{DVec3, Vec3};
use gltf::json::mesh::Semantic;
use skeleton::{ROOT, Skeleton};

use super::document::Document;
use super::materials::Materials;
use super::primitive::Geometry;
use super::{level, nodes};
use crate::error::{Fault, Result, fail};
use crate::surface::Surface;

/// Where the eye is taken to be if no bone says: this far up the head, or else up the whole body.
const EYE_IN_HEAD: f64 = 0.55;
const EYE_IN_BODY: f64 = 0.93;

pub(crate) fn read_avatar(document: &Document<'_>, stand_in: &Avatar) -> Result<Avatar> {
    let layout = nodes::lay_out(document, Default::default())?;
    level::check_triangles(document, &layout)?;
    let (mut skeleton, mut materials, mut parts) =
        (Skeleton::new(document, &layout)?, Materials::default(), Vec::new());
    let mut bound: HashMap<usize, Vec<usize>> = HashMap::new();
    for (at, placed) in layout.iter().enumerate().filter(|(_, placed)| placed.roles.drawn && placed.is_visible) {
        let Some(mesh) = placed.node.mesh else { continue };
        let mut add = || {
            if let Some(skin) = placed.node.skin.filter(|skin| !bound.contains_key(&skin.value())) {
                bound.insert(skin.value(), skeleton.bind(document, document.get(skin)?)?);
            }
            let joints = placed.node.skin.map_or(&[][..], |skin| &bound[&skin.value()]);
            for primitive in &document.get(mesh)?.primitives {
                let (geometry, (material, mappings)) =
                    (Geometry::open(document, primitive)?, materials.get(document, primitive.material)?);
                let surface = geometry.surface(mappings)?;
                let skins = skins(&geometry, surface.positions.len(), joints, at + 1)?;
                parts.extend(split_at_neck(&surface, &skins, material, &skeleton));
            }
            Ok(())
        };
        add().map_err(|fault: Fault| fault.within(&placed.name))?;
    }
    let Some(largest) = parts.iter().max_by_key(|part| part.skin.len()) else { fail!("the file holds no triangles") };
    let trunk = skeleton.bone("hips").unwrap_or(largest.skin[0].0[0].0.into());

    skeleton.face_the_toes(&parts);
    turn_mirrored_parts_out(&mut parts, &skeleton);

    let mut looks = Scene::default();
    materials.finish(document, &mut looks)?;
    looks.warnings.into_iter().for_each(|warning| document.source.warn(warning));
    for material in &mut looks.materials {
        // The fade, the outline and the blur know the body by its pixels in the G-buffer.
        material.alpha = if material.alpha.is_blended() { Alpha::Mask { cutoff: 0.3 } } else { material.alpha };
        material.grid = false;
    }
    let mut avatar = Avatar {
        parts,
        materials: looks.materials,
        images: looks.images,
        compressed_images: looks.compressed_images,
        animations: motions::gather(document, &skeleton, trunk, stand_in)?,
        head_joint: skeleton.bone("head").unwrap_or(ROOT),
        joints: skeleton.joints,
        bones: skeleton.bones,
        eye_height: 0.0,
    };
    stand_up(&mut avatar)?;
    Ok(avatar)
}

/// A joint that mirrors its vertices would show the insides of their triangles.
fn turn_mirrored_parts_out(parts: &mut [BodyPart], skeleton: &Skeleton) {
    let pose = skeleton.rest_pose();
    for part in parts {
        for triangle in &mut part.shape.triangles {
            if part.skin[triangle[0] as usize].blend(&pose).matrix3.determinant() < 0.0 {
                triangle.swap(1, 2);
            }
        }
    }
}

/// A vertex with no weights goes with its own node.
fn skins(geometry: &Geometry<'_>, count: usize, joints: &[usize], own: usize) -> Result<Vec<Skin>> {
    let numbers = geometry.read(Semantic::Joints(0), 4, |numbers| numbers.map(|number| number as usize))?;
    let weights = geometry.read(Semantic::Weights(0), 4, |weights| weights.map(|weight| weight as f32))?;
    let skin = |vertex: usize| {
        let pairs = std::array::from_fn(|slot| {
            let joint = numbers.get(vertex).and_then(|numbers| joints.get(numbers[slot]));
            joint.zip(weights.get(vertex)).map_or((0, 0.0), |(&joint, weights)| (joint as u16, weights[slot].max(0.0)))
        });
        let total: f32 = pairs.iter().map(|pair| pair.1).sum();
        Skin(if total.is_normal() {
            pairs.map(|(joint, weight)| (joint, weight / total))
        } else {
            [(own as u16, 0.25); 4]
        })
    };
    Ok((0..count).map(skin).collect())
}

/// With no head to tell apart, all of it is hidden in first person.
fn split_at_neck(surface: &Surface, skins: &[Skin], material: usize, skeleton: &Skeleton) -> Vec<BodyPart> {
    let head = skeleton.bone("head").unwrap_or(ROOT);
    let of_head = |skin: &Skin| {
        skin.0.iter().filter(|(joint, _)| skeleton.is_under((*joint).into(), head)).map(|pair| pair.1).sum::<f32>()
            > 0.3
    };
    let in_head: Vec<bool> = skins.iter().map(of_head).collect();
    let part = |is_head: bool| {
        let (mut vertices, mut skin, mut known) =
            (Vec::<Vertex>::new(), Vec::<Skin>::new(), HashMap::<u32, u32>::new());
        let mut keep = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| surface.positions[corner as usize]);
            triangle.map(|corner| {
                *known.entry(corner).or_insert_with(|| {
                    let (at, flat) = (corner as usize, (b - a).cross(c - a).as_vec3().normalize_or(Vec3::Y));
                    vertices.push(surface.vertex(
                        at,
                        surface.positions[at].as_vec3(),
                        surface.normals.get(at).map_or(flat, |normal| normal.normalize_or(flat)),
                    ));
                    skin.push(skins[at]);
                    vertices.len() as u32 - 1
                })
            })
        };
        let is_finite =
            |triangle: &&[u32; 3]| triangle.iter().all(|&corner| surface.positions[corner as usize].is_finite());
        let own = surface
            .triangles
            .iter()
            .filter(is_finite)
            .filter(|triangle| triangle.iter().any(|&corner| in_head[corner as usize]) == is_head);
        let triangles = own.map(&mut keep).collect();
        BodyPart { shape: Shape { vertices, triangles }, material, skin, is_head }
    };
    [false, true].into_iter().map(part).filter(|part| !part.skin.is_empty()).collect()
}

/// Puts the feet on the model's zero, and finds the eye, as it stands idle.
fn stand_up(avatar: &mut Avatar) -> Result<()> {
    let pose = avatar.pose(&[Layer { motion: Motion::Idle, phase: 0.0, weight: 1.0 }]);
    let bounds = |parts: &mut dyn Iterator<Item = &BodyPart>| {
        let vertices = parts.flat_map(|part| part.shape.vertices.iter().zip(&part.skin));
        Bounds::of(vertices.map(|(vertex, skin)| skin.blend(&pose).transform_point3(vertex.position).as_dvec3()))
    };
    let (body, head) = (bounds(&mut avatar.parts.iter()), bounds(&mut avatar.parts.iter().filter(|part| part.is_head)));
    let eye_bone = avatar
        .bones
        .iter()
        .find(|(bone, _)| *bone == "leftEye")
        .map(|&(_, joint)| f64::from(pose[joint].translation.y));
    let in_head = (avatar.head_joint != ROOT && !head.is_empty()).then(|| head.min.y + EYE_IN_HEAD * head.size().y);
    let is_plausible = |eye: &f64| (0.3..=1.0).contains(&((eye - body.min.y) / body.size().y));
    let eye = eye_bone.into_iter().chain(in_head).find(is_plausible);
    avatar.eye_height = eye.map_or(EYE_IN_BODY * body.size().y, |eye| eye - body.min.y);
    if !(1e-6..1e6).contains(&avatar.eye_height)
        || !body.size().is_finite()
        || body.size().max_element() > 100.0 * avatar.eye_height
    {
        fail!(
            "it measures {:.3} x {:.3} x {:.3}, which is too flat to stand up",
            body.size().x,
            body.size().y,
            body.size().z
        );
    }
    let is_over_zero = body.contains(DVec3::Y * body.centre().y);
    let feet = if is_over_zero { DVec3::ZERO } else { body.centre() }.with_y(body.min.y).as_vec3();
    for (motion, animation) in Motion::ALL.into_iter().zip(&mut avatar.animations) {
        animation
            .frames
            .iter_mut()
            .map(|poses| &mut poses[ROOT])
            .for_each(|root| root.translation -= feet * root.scale);
        motions::pace(motion, animation, avatar.eye_height);
    }
    Ok(())
}
