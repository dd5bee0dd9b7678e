//! `boomcam-camera` drives a Bevy camera round a small level.
//!
//! W A S D walk, the mouse looks while its right button is held, and the wheel zooms.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use boomcam_camera::World as _;
use parry3d::math::{Pose, Vector};
use parry3d::query::{self, PointQuery, Ray, RayCast, ShapeCastOptions};
use parry3d::shape::{Ball, Cuboid as Block};

const EYE_HEIGHT: f32 = 1.6;
const BODY_RADIUS: f32 = 0.3;
const WALKING_SPEED: f32 = 4.0;
const DEGREES_PER_COUNT: f64 = 0.15;
const PIXELS_PER_NOTCH: f32 = 40.0;

#[derive(Component, Default)]
struct Boom(boomcam_camera::Camera);

/// Its transform is at its feet.
#[derive(Component)]
struct Player {
    skin: Handle<StandardMaterial>,
    velocity: Vec3,
}

/// A real game would ask its physics engine.
#[derive(Resource, Default)]
struct Walls(Vec<(Pose, Block)>);

fn vector(array: [f64; 3]) -> Vector {
    Vector::from(array.map(|number| number as f32))
}

impl boomcam_camera::World for Walls {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let (from, direction, length) = (vector(from), vector(direction), length as f32);
        let travel = |(pose, block): &(Pose, Block)| {
            if radius == 0.0 {
                return block.cast_ray(pose, &Ray::new(from, direction), length, true);
            }
            let (start, ball) = (Pose::from_translation(from), Ball::new(radius as f32));
            let options = ShapeCastOptions::with_max_time_of_impact(length);
            Some(query::cast_shapes(&start, direction, &ball, pose, Vector::ZERO, block, options).ok()??.time_of_impact)
        };
        self.0.iter().filter_map(travel).reduce(f32::min).map(f64::from)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.0.iter().map(|(pose, block)| block.distance_to_point(pose, vector(at), true).into()).fold(limit, f64::min)
    }
}

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, build)
        .add_systems(Update, (walk, follow).chain())
        .run();
}

fn build(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let ground = (Vec3::new(0.0, -0.5, 0.0), Vec3::new(40.0, 1.0, 40.0), Color::srgb(0.35, 0.45, 0.3));
    let wall = (Vec3::new(0.0, 2.0, 8.0), Vec3::new(16.0, 4.0, 0.5), Color::srgb(0.6, 0.35, 0.25));
    let column = |index: i32| {
        (Vec3::new(index as f32 * 3.0 - 7.5, 2.0, -5.0), Vec3::new(0.8, 4.0, 0.8), Color::srgb(0.75, 0.72, 0.65))
    };
    let mut walls = Walls::default();
    for (centre, size, color) in (0..6).map(column).chain([ground, wall]) {
        let looks = (Mesh3d(meshes.add(Cuboid::from_size(size))), MeshMaterial3d(materials.add(color)));
        commands.spawn((looks, Transform::from_translation(centre)));
        walls.0.push((Pose::from_translation(centre.to_array().into()), Block::new((size / 2.0).to_array().into())));
    }
    commands.insert_resource(walls);

    let skin = materials.add(StandardMaterial { alpha_mode: AlphaMode::Blend, ..Color::srgb(0.9, 0.5, 0.1).into() });
    let body = Mesh::from(Capsule3d::new(BODY_RADIUS, 1.8 - 2.0 * BODY_RADIUS)).translated_by(Vec3::Y * 0.9);
    commands.spawn((
        Player { skin: skin.clone(), velocity: Vec3::ZERO },
        Mesh3d(meshes.add(body)),
        MeshMaterial3d(skin),
    ));
    let sun = DirectionalLight { shadow_maps_enabled: true, illuminance: 4000.0, ..default() };
    commands.spawn((sun, Transform::default().looking_to(Vec3::new(0.5, -1.0, -0.3), Vec3::Y)));
    commands.insert_resource(GlobalAmbientLight { brightness: 500.0, ..default() });
    commands.spawn((Camera3d::default(), Tonemapping::AcesFitted, Boom::default()));
}

fn walk(
    player: Single<(&mut Player, &mut Transform)>,
    boom: Single<&Boom>,
    keys: Res<ButtonInput<KeyCode>>,
    walls: Res<Walls>,
    time: Res<Time>,
) {
    let axis = |more: KeyCode, less: KeyCode| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let stick = Vec3::new(axis(KeyCode::KeyD, KeyCode::KeyA), 0.0, axis(KeyCode::KeyS, KeyCode::KeyW));
    let [yaw, _] = boom.0.aim();
    let (mut player, mut feet) = player.into_inner();
    player.velocity = Quat::from_rotation_y(yaw.to_radians() as f32) * stick.normalize_or_zero() * WALKING_SPEED;
    // An axis at a time, so that it slides along a wall.
    for axis in [Vec3::X, Vec3::Z] {
        let next = feet.translation + player.velocity * axis * time.delta_secs();
        if walls.room((next + Vec3::Y).as_dvec3().to_array(), 1.0) > BODY_RADIUS.into() {
            feet.translation = next;
        } else {
            player.velocity *= 1.0 - axis;
        }
    }
}

fn follow(
    camera: Single<(&mut Boom, &mut Transform, &mut Projection), Without<Player>>,
    player: Single<(&Player, &Transform)>,
    (motion, scroll, buttons): (
        Res<AccumulatedMouseMotion>,
        Res<AccumulatedMouseScroll>,
        Res<ButtonInput<MouseButton>>,
    ),
    mut materials: ResMut<Assets<StandardMaterial>>,
    walls: Res<Walls>,
    time: Res<Time>,
) -> Result {
    let ((mut boom, mut place, mut projection), (player, feet)) = (camera.into_inner(), player.into_inner());
    let mut input = boomcam_camera::Input::standing(feet.translation.as_dvec3().to_array(), EYE_HEIGHT.into());
    // The camera looks ahead along it, to move before a wall arrives.
    input.velocity = player.velocity.as_dvec3().to_array();
    if let Projection::Perspective(lens) = &*projection {
        input.aspect = lens.aspect_ratio.into();
    }
    if buttons.pressed(MouseButton::Right) {
        input.look = (-motion.delta.as_dvec2() * DEGREES_PER_COUNT).to_array();
    }
    input.zoom_notches = match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y.into(),
        MouseScrollUnit::Pixel => (scroll.delta.y / PIXELS_PER_NOTCH).into(),
    };
    let view = boom.0.update(&input, &*walls, time.delta_secs_f64())?;

    // Bevy's axes are the library's.
    place.translation = Vec3::from(view.lens.map(|metres| metres as f32));
    place.rotation = Quat::from_euler(EulerRot::YXZ, view.yaw.to_radians() as f32, view.pitch.to_radians() as f32, 0.0);
    if let Projection::Perspective(lens) = &mut *projection {
        (lens.fov, lens.near, lens.far) = (view.fov.to_radians() as f32, view.near as f32, 2000.0);
    }
    if let Some(mut skin) = materials.get_mut(&player.skin) {
        skin.base_color.set_alpha(view.body_opacity as f32);
    }
    Ok(())
}
