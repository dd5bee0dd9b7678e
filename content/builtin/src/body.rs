//! A plain stand-in for the player's body.

use boomcam_scene::{Avatar, Material, Model};
use glam::{Vec3, vec3};

use crate::rgb;
use crate::shapes::{Paint, Shapes};

pub fn body() -> Avatar {
    let paint = Paint::of(0);
    let mut shapes = Shapes::named("body");
    let coat = [(0.0, 0.0), (0.2, 0.0), (0.27, 0.3), (0.28, 0.9), (0.25, 1.25), (0.15, 1.38), (0.0, 1.42)];
    shapes.lathe(paint.tinted(rgb(0xe2642a)), Vec3::ZERO, &coat, 20);
    shapes.ellipsoid(paint.tinted(rgb(0xf1e3cf)), vec3(0.0, 1.58, 0.0), Vec3::splat(0.19), 20);
    shapes.ellipsoid(paint.tinted(rgb(0x1d2a38)), vec3(0.0, 1.6, -0.1), vec3(0.15, 0.07, 0.11), 16);
    shapes.block(paint.tinted(rgb(0x27566b)), vec3(-0.17, 0.8, 0.2), vec3(0.17, 1.22, 0.38));
    let materials = vec![Material { roughness: 0.6, ..Material::plain(Vec3::ONE) }];
    Avatar { model: Model { meshes: shapes.finish() }, materials, images: Vec::new(), eye_height: 1.6 }
}
