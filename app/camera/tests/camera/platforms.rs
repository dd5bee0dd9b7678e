//! Platforms, warps, and worlds with another up.

use boomcam_camera::{Camera, Input, Mode, Platform, Target, View, World};
use glam::{DAffine3, DQuat, DVec3};

use crate::harness::*;

/// A world of boxes, moved and turned as one.
pub struct Placed<'a> {
    pub boxes: &'a Boxes,
    pub world_from_boxes: DAffine3,
}

impl World for Placed<'_> {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let inverse = self.world_from_boxes.inverse();
        let direction = inverse.transform_vector3(direction.into());
        self.boxes.sweep(inverse.transform_point3(from.into()).into(), direction.into(), length, radius)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.boxes.room(self.world_from_boxes.inverse().transform_point3(at.into()).into(), limit)
    }
}

/// The same input, for a body that has been moved and turned with its world.
pub fn placed(mut input: Input, by: DAffine3) -> Input {
    input.feet = by.transform_point3(input.feet.into()).into();
    input.eye = by.transform_point3(input.eye.into()).into();
    input.velocity = by.transform_vector3(input.velocity.into()).into();
    input.up = by.transform_vector3(input.up.into()).into();
    input.target =
        input.target.map(|target| Target::new(by.transform_point3(target.centre.into()).into(), target.radius));
    input
}

/// Five seconds of walking, looking and locking on in a carriage, which `pose_at` places in each frame. The views are
/// given with those poses.
fn ride(
    mode: Mode,
    pose_at: impl Fn(f64) -> DAffine3,
    tell: impl Fn(&mut Camera, &mut Input, f64),
) -> Vec<(View, DAffine3)> {
    let carriage = Boxes::default().hollow([-2.5, 0.0, -9.0], [2.5, 3.5, 9.0]).block([1.0, 0.0, 3.0], [2.5, 0.3, 6.0]);
    let mut camera = Camera::default();
    camera.set_mode(mode);
    camera.set_distance(6.0).unwrap();
    let view_at = |frame: i32| {
        let seconds = f64::from(frame) * DT;
        let mut input = Input::standing([seconds.sin(), 0.0, -seconds], EYE_HEIGHT);
        input.velocity = [seconds.cos(), 0.0, -1.0];
        input.look_rate = [40.0 * (2.0 * seconds).cos(), -4.0];
        input.target = (seconds > 4.0).then(|| Target::new([1.0, 1.0, -8.0], 0.5));
        let pose = pose_at(seconds);
        let mut input = placed(input, pose);
        tell(&mut camera, &mut input, seconds);
        (camera.update(&input, &Placed { boxes: &carriage, world_from_boxes: pose }, DT).unwrap(), pose)
    };
    (0..300).map(view_at).collect()
}

#[track_caller]
fn assert_same_as_still(pose_at: impl Fn(f64) -> DAffine3, tell: impl Fn(&mut Camera, &mut Input, f64)) {
    for mode in [Mode::Player, Mode::Rig, Mode::Shoulder] {
        let still = ride(mode, |_| DAffine3::IDENTITY, |_, _, _| {});
        for ((view, pose), (expected, _)) in ride(mode, &pose_at, &tell).into_iter().zip(still) {
            near(view.lens.into(), pose.transform_point3(expected.lens.into()).into(), 1e-4);
            near(view.aim_point.into(), pose.transform_point3(expected.aim_point.into()).into(), 1e-3);
            let rotation = DQuat::from_mat3(&pose.matrix3) * DQuat::from_array(expected.rotation());
            assert!(rotation.angle_between(DQuat::from_array(view.rotation())) < 1e-4);
            let facing = pose.transform_vector3(expected.direction_of(expected.facing).into());
            near(view.direction_of(view.facing).into(), facing.into(), 1e-4);

            for offset in [DVec3::new(0.1, -1.2, 1.0), DVec3::new(0.1, -0.2, 0.8), DVec3::new(0.0, -1.45, 0.2)] {
                let point = DVec3::from(expected.pivot) + offset;
                let normal = pose.transform_vector3(DVec3::Z).into();
                let cut = view.cutaway.progress(view.lens, pose.transform_point3(point).into(), normal);
                close(cut, expected.cutaway.progress(expected.lens, point.into(), DVec3::Z.into()), 1e-3);
            }
        }
    }
}

#[test]
fn a_carriage_that_speeds_or_turns_gives_the_view_of_a_still_one() {
    for (speed, turn_rate) in [(30.0, 0.0), (-30.0, 0.0), (0.0, 0.8), (30.0, -0.5)] {
        let rotation_at = |seconds: f64| DQuat::from_rotation_y(turn_rate * seconds);
        let position_at = |seconds: f64| DVec3::new(0.0, seconds, speed * seconds);
        assert_same_as_still(
            |seconds| DAffine3::from_rotation_translation(rotation_at(seconds), position_at(seconds)),
            |_, input, seconds| {
                input.platform = Some(Platform::new(7, position_at(seconds).into(), rotation_at(seconds).to_array()));
            },
        );
    }
}

#[test]
fn a_warp_does_not_move_the_camera_against_the_body() {
    let rotation = DQuat::from_rotation_y(2.0);
    let portal = DAffine3::from_rotation_translation(rotation, DVec3::new(900.0, -40.0, 7000.0));
    assert_same_as_still(
        |seconds| if seconds > 2.0 - 1e-9 { portal } else { DAffine3::IDENTITY },
        |camera, input, seconds| {
            if (seconds - 2.0).abs() < 1e-9 {
                let from = portal.inverse().transform_point3(input.feet.into());
                camera.warp(from.into(), input.feet, rotation.to_array()).unwrap();
            }
        },
    );
}

#[test]
fn a_world_turned_on_its_side_gives_the_same_view_turned() {
    for up in [DVec3::X, DVec3::Z, DVec3::NEG_Y, DVec3::new(0.6, -0.48, 0.64)] {
        assert_same_as_still(|_| DAffine3::from_quat(DQuat::from_rotation_arc(DVec3::Y, up)), |_, _, _| {});
    }
}

#[test]
fn the_view_is_carried_smoothly_all_the_way_round_a_planet() {
    let mut camera = Camera::default();
    camera.set_mode(Mode::Rig);
    for frame in 0..=360 {
        let turn = DQuat::from_rotation_x(-f64::from(frame).to_radians());
        let input = placed(Input::standing([0.0, 20.0, 0.0], EYE_HEIGHT), DAffine3::from_quat(turn));
        let view = camera.update(&input, &boomcam_camera::OpenSpace, DT).unwrap();
        assert!(turn.angle_between(DQuat::from_array(view.rotation())) < 1e-5, "{frame}");
    }
}

#[test]
fn the_aim_turns_with_a_platform_and_the_view_stays_level_when_it_tilts() {
    let mut game = floor().start();
    game.run("mode rig; look 10 -20");
    for rotation in [DQuat::IDENTITY, DQuat::from_rotation_y(90_f64.to_radians())] {
        game.input.platform = Some(Platform::new(1, [0.0; 3], rotation.to_array()));
        game.frame(DT);
    }
    close(game.camera.aim()[0], 100.0, 1e-9);
    close(game.camera.move_yaw([0.0, 1.0], 0.0), 100.0, 1e-9);

    let tilted = DQuat::from_rotation_z(0.4) * DQuat::from_rotation_y(90_f64.to_radians());
    game.input.platform = Some(Platform::new(1, [0.0; 3], tilted.to_array()));
    let view = game.frame(DT).view;
    assert_eq!([view.yaw.round(), view.pitch.round(), view.roll], [100.0, -20.0, 0.0]);

    // Another platform, wherever it is, moves nothing as the body steps on to it.
    game.input.platform = Some(Platform::new(2, [50.0; 3], DQuat::IDENTITY.to_array()));
    near(lens(&game.frame(DT)), view.lens, 1e-9);
    close(game.end("look 30 0; wait 3").view.yaw, 30.0, 1e-6);
}
