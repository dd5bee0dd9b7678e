//! A Bevy game with the camera. Name a glTF level, and where to stand in it: `third_person level.glb 0 0 0`.
//!
//! W A S D walk, the mouse looks while its right button is held, and the wheel zooms.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use boomcam_bevy::camera::{World, widen};
use boomcam_bevy::{BoomcamPlugin, LevelMeshes, ThirdPersonCamera};

const WALKING_SPEED: f32 = 4.0;
/// The player is a ball of this radius, which floats at this height so that it clears steps.
const RADIUS: f64 = 0.3;
const WAIST: f32 = 0.9;

fn main() {
    App::new()
        .add_plugins(
            DefaultPlugins
                .set(AssetPlugin { unapproved_path_mode: bevy::asset::UnapprovedPathMode::Allow, ..default() }),
        )
        .add_plugins(BoomcamPlugin::default())
        .insert_resource(GlobalAmbientLight { brightness: 500.0, ..default() })
        .add_systems(Startup, start)
        .add_systems(Update, walk)
        .run();
}

fn start(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let mut arguments = std::env::args().skip(1);
    let level = std::fs::canonicalize(arguments.next().ok_or("name a glTF level")?)?;
    let mut feet = Vec3::ZERO;
    for (axis, word) in arguments.take(3).enumerate() {
        feet[axis] = word.parse()?;
    }
    commands.spawn(WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(level))));
    let sun = DirectionalLight { shadow_maps_enabled: true, illuminance: 4000.0, ..default() };
    commands.spawn((sun, Transform::default().looking_to(Vec3::new(0.5, -1.0, -0.3), Vec3::Y)));

    let capsule = assets.add(Mesh::from(Capsule3d::new(0.3, 1.2)).translated_by(Vec3::Y * 0.9));
    let orange = assets.add(StandardMaterial::from(Color::srgb(0.9, 0.5, 0.1)));
    let player = commands.spawn((Mesh3d(capsule), MeshMaterial3d(orange), Transform::from_translation(feet))).id();
    commands.spawn((Camera3d::default(), Tonemapping::AcesFitted, ThirdPersonCamera::following(player)));
    Ok(())
}

/// A real game would leave this to its character controller.
fn walk(
    camera: Single<&ThirdPersonCamera>,
    mut places: Query<&mut Transform>,
    level: Res<LevelMeshes>,
    time: Res<Time>,
) {
    let Ok(mut feet) = places.get_mut(camera.body) else { return };
    let step = camera.move_direction() * WALKING_SPEED * time.delta_secs().min(0.07);
    // An axis at a time, so that the player slides along a wall.
    for axis in [Vec3::X, Vec3::Z] {
        let waist = feet.translation + step * axis + Vec3::Y * WAIST;
        let drop = level.sweep(widen(waist), widen(Vec3::NEG_Y), 20.0, 0.0);
        if let Some(drop) = drop.filter(|_| level.room(widen(waist), 1.0) > RADIUS) {
            feet.translation = waist - Vec3::Y * drop as f32;
        }
    }
}
