//! The plugin in an app with no window and no renderer.

use std::time::Duration;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetApp, AssetPlugin, Assets};
use bevy_camera::Projection;
use bevy_ecs::prelude::*;
use bevy_input::InputPlugin;
use bevy_input::mouse::MouseMotion;
use bevy_input::prelude::*;
use bevy_math::prelude::*;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use boomcam_bevy::camera::{Mode, Shot};
use boomcam_bevy::*;

struct Game {
    app: App,
    body: Entity,
    camera: Entity,
}

impl Game {
    fn new() -> Self {
        Self::with(BoomcamPlugin::default())
    }

    /// The camera looks level along -Z, at a body whose own mesh is round its eye.
    fn with(plugin: BoomcamPlugin<impl Obstacles>) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, InputPlugin, AssetPlugin::default()));
        app.init_asset::<Mesh>().add_plugins(plugin.without_reveal());
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
        let body = app.world_mut().spawn(Transform::default()).id();
        let mut follower = ThirdPersonCamera::following(body);
        follower.camera.set_aim(0.0, 0.0).unwrap();
        let camera = app.world_mut().spawn(follower).id();
        let mut game = Self { app, body, camera };
        game.add_block(Vec3::ONE, Vec3::Y * 1.6, ChildOf(body));
        game
    }

    fn add_block(&mut self, size: Vec3, at: Vec3, more: impl Bundle) -> Entity {
        let mesh = self.app.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::from_size(size));
        self.app.world_mut().spawn((Mesh3d(mesh), Transform::from_translation(at), more)).id()
    }

    /// Its near face is at `z`.
    fn add_wall(&mut self, z: f32, more: impl Bundle) -> Entity {
        self.add_block(Vec3::new(20.0, 20.0, 1.0), Vec3::Z * (z + 0.5), more)
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    fn follower(&mut self) -> Mut<'_, ThirdPersonCamera> {
        self.app.world_mut().get_mut(self.camera).unwrap()
    }

    /// Where the camera is after that time.
    fn after(&mut self, seconds: f32) -> Vec3 {
        for _ in 0..(seconds * 50.0).round() as u32 {
            self.app.update();
        }
        self.app.world().get::<GlobalTransform>(self.camera).unwrap().translation()
    }

    fn fov(&self) -> f32 {
        let Some(Projection::Perspective(perspective)) = self.app.world().get(self.camera) else { panic!() };
        perspective.fov.to_degrees()
    }
}

#[test]
fn the_camera_follows_the_body_in_the_same_frame_and_its_own_mesh_is_no_wall() {
    let mut game = Game::new();
    assert_eq!(game.after(1.0), Vec3::new(0.0, 1.6, 6.0));
    game.entity(game.body).insert(Transform::from_xyz(0.25, 0.0, 0.0));
    assert_eq!(game.after(0.02), Vec3::new(0.25, 1.6, 6.0));
    game.entity(game.body).despawn();
    assert_eq!(game.after(0.1), Vec3::new(0.25, 1.6, 6.0));
}

#[test]
fn a_mesh_stops_the_camera_wherever_it_moves_until_it_is_ignored_or_gone() {
    let mut game = Game::new();
    let wall = game.add_wall(3.0, ());
    assert!((2.25..2.35).contains(&game.after(1.0).z));
    game.entity(wall).insert(Transform::from_xyz(0.0, 0.0, 2.5));
    assert!((1.2..2.0).contains(&game.after(1.0).z));
    game.entity(wall).insert(CameraIgnored);
    assert!(game.after(4.0).z > 5.9);
    game.entity(wall).remove::<CameraIgnored>();
    assert!(game.after(1.0).z < 2.0);
    game.entity(wall).despawn();
    assert!(game.after(4.0).z > 5.9);
}

#[test]
fn a_mesh_with_no_indices_stops_the_camera() {
    let mut game = Game::new();
    let mesh = Mesh::from(Cuboid::new(20.0, 20.0, 1.0)).with_duplicated_vertices();
    let mesh = game.app.world_mut().resource_mut::<Assets<Mesh>>().add(mesh);
    game.app.world_mut().spawn((Mesh3d(mesh), Transform::from_xyz(0.0, 0.0, 3.5)));
    assert!((2.25..2.35).contains(&game.after(1.0).z));
}

#[test]
fn a_small_mesh_that_comes_late_to_a_large_level_stops_the_camera() {
    let mut game = Game::new();
    for index in 0..30 {
        game.add_wall(20.0 + index as f32, ());
    }
    assert!(game.after(1.0).z > 5.9);
    game.add_wall(3.0, ());
    assert!((2.25..2.35).contains(&game.after(1.0).z));
}

#[test]
fn a_lock_turns_the_view_to_the_centre_of_its_target() {
    let mut game = Game::new();
    let enemy = game.app.world_mut().spawn(Transform::from_xyz(0.0, 0.0, -10.0)).id();
    let mut target = LockTarget::new(enemy, 1.0);
    target.centre = Vec3::new(10.0, 1.0, 10.0);
    game.follower().target = Some(target);
    let camera = game.after(3.0);
    assert!(camera.x < -4.0, "{camera}");
}

#[test]
fn the_default_controls_look_and_steer_until_they_are_turned_off() {
    for (controls, expected) in [(DefaultControls::default(), Vec3::NEG_X), (DefaultControls::OFF, Vec3::ZERO)] {
        let mut game = Game::new();
        game.entity(game.camera).insert(controls);
        game.after(0.1);
        game.app.world_mut().resource_mut::<ButtonInput<MouseButton>>().press(MouseButton::Right);
        game.app.world_mut().write_message(MouseMotion { delta: Vec2::NEG_X * 900.0 });
        game.after(0.1);
        game.app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::KeyW);
        game.after(0.1);
        assert!(game.follower().move_direction().abs_diff_eq(expected, 1e-4));
    }
}

#[test]
fn a_games_own_controls_count_once() {
    let mut game = Game::new();
    game.entity(game.camera).get_mut::<CameraControls>().unwrap().zoom_notches = -1.0;
    assert!((game.after(3.0).z - 8.0).abs() < 1e-3);
}

#[test]
fn a_shot_lasts_as_long_as_its_component_and_follows_edits() {
    let mut game = Game::new();
    let shot = game.app.world_mut().spawn(CameraShot::new(Shot::tracking([5.0, 3.0, 0.0]))).id();
    assert_eq!(game.after(1.0), Vec3::new(5.0, 3.0, 0.0));
    game.entity(shot).insert(CameraShot::new(Shot::tracking([7.0, 3.0, 0.0])));
    assert_eq!(game.after(0.02), Vec3::new(7.0, 3.0, 0.0));
    game.entity(shot).despawn();
    assert_eq!(game.after(1.0).x, 0.0);
}

#[test]
fn a_zone_is_placed_and_scaled_by_its_transform() {
    let mut game = Game::new();
    let mut shot = Shot::orbit();
    shot.max_distance = Some(2.0);
    let away = Transform::from_xyz(3.0, 0.0, 0.0);
    let zone = game.app.world_mut().spawn((CameraZone::new(Vec3::ONE, shot), away)).id();
    assert!(game.after(2.0).z > 5.9);
    game.entity(zone).insert(away.with_scale(Vec3::splat(4.0)));
    assert!(game.after(2.0).z < 2.01);
    game.entity(zone).despawn();
    assert!(game.after(3.0).z > 5.9);
}

#[test]
fn a_platform_carries_the_rig_without_lag() {
    let mut game = Game::new();
    let train = game.app.world_mut().spawn(Transform::default()).id();
    let mut state = BodyState::default();
    state.platform = Some(train);
    game.entity(game.body).insert((ChildOf(train), state));
    game.follower().camera.set_mode(Mode::Rig);
    let start = game.after(2.0);
    for step in 1..=20 {
        game.entity(train).insert(Transform::from_xyz(step as f32, 0.0, 0.0));
        assert!(game.after(0.02).abs_diff_eq(start + Vec3::X * step as f32, 1e-3));
    }
}

#[test]
fn the_settings_follow_their_file_and_outlast_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let mut game = Game::new();
    game.follower().camera.set_distance(0.0).unwrap();
    game.entity(game.camera).insert(SettingsFile::new(&path));
    game.after(0.1);
    for (value, expected) in [("75", 75.0), ("\"wide\"", 75.0), ("50.0", 50.0)] {
        std::fs::write(&path, format!("version = 1\n[client.camera]\nfov = {value}\n")).unwrap();
        game.after(2.0);
        assert!((game.fov() - expected).abs() < 0.01, "{value}: {}", game.fov());
    }
}

#[cfg(feature = "avian")]
#[test]
fn avians_colliders_stop_the_camera_but_not_sensors_nor_the_bodys_own() {
    use avian3d::prelude::*;

    let mut game = Game::with(BoomcamPlugin::default().with_obstacles::<AvianColliders>());
    game.app.add_plugins(PhysicsPlugins::default());
    game.app.finish();
    let slab = || (RigidBody::Static, Collider::cuboid(20.0, 20.0, 1.0));
    game.entity(game.body).insert((RigidBody::Kinematic, Collider::sphere(1.7)));
    game.add_wall(1.0, (slab(), Sensor));
    game.add_wall(2.0, (slab(), CameraIgnored));
    game.add_wall(4.0, slab());
    let z = game.after(2.0).z;
    assert!((3.25..3.35).contains(&z), "{z}");
}
