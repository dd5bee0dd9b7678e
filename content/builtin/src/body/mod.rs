//! The built-in body: a fox in a jacket, whose tail and ears stick out where a camera's effects must not harm them.

mod figure;
mod loft;
mod motions;
mod skeleton;

use boomcam_scene::{Avatar, Material, Motion};
use glam::Vec3;

pub fn body() -> Avatar {
    Avatar {
        compressed_images: Default::default(),
        parts: vec![figure::trunk_and_limbs(), figure::head()],
        materials: vec![Material { roughness: 0.75, ..Material::plain(Vec3::ONE) }],
        images: Vec::new(),
        joints: skeleton::joints(),
        head_joint: skeleton::HEAD,
        bones: skeleton::bones(),
        animations: Motion::ALL.map(motions::animation),
        eye_height: 1.6,
    }
}
