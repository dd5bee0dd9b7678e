//! What only a game that embeds the library can do to it.

use boomcam_camera::wire::{self, RemoteFacing};
use boomcam_camera::{Camera, Clearance, Error, Input, Mode, OpenSpace, Settings, World};

const DT: f64 = 1.0 / 60.0;

/// An endless wall at this z.
struct Wall(f64);

impl World for Wall {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let gap = self.0 - from[2];
        Some((gap - radius.copysign(gap)) / direction[2]).filter(|travel| (0.0..=length).contains(travel))
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        (self.0 - at[2]).abs().min(limit)
    }
}

const MODES: [Mode; 5] = [Mode::Player, Mode::Rig, Mode::Shoulder, Mode::Photo, Mode::Free];

fn rig(settings: Settings) -> Camera {
    let mut camera = Camera::new(settings).unwrap();
    camera.set_mode(Mode::Rig);
    camera
}

fn standing() -> Input {
    Input::standing([0.0; 3], 1.6)
}

fn at_four_metres(settings: Settings) -> Camera {
    let mut camera = Camera::new(settings).unwrap();
    camera.set_distance(4.0).unwrap();
    camera
}

#[test]
fn rates_of_zero_and_odd_time_steps_stay_finite() {
    let mut settings = Settings::default();
    (settings.zoom.ease_rate, settings.zoom.release_rate, settings.collision.pull_in_rate, settings.far_look.seconds) =
        (0.0, 0.0, 0.0, 0.0);
    (settings.zoom.barrier_pause, settings.cutaway.fade_seconds, settings.occlusion_outline.fade_in_seconds) =
        (0.0, 0.0, 0.0);
    (settings.rig.position_half_life, settings.rig.rotation_half_life, settings.blend_seconds) = (0.0, 1e-300, 0.0);
    let cameras = [at_four_metres(settings), at_four_metres(Settings::default())];
    for (mut camera, mode) in cameras.iter().flat_map(|camera| MODES.map(|mode| (camera.clone(), mode))) {
        camera.set_mode(mode);
        let mut input = standing();
        (input.zoom_notches, input.look) = (-7.0, [13.0, -2.0]);
        for dt in [0.0, 1e-9, 10.0, 0.0, DT, 1e9] {
            let text = format!("{:?}", camera.update(&input, &Wall(3.0), dt).unwrap());
            assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
        }
    }
}

#[test]
fn a_bad_number_is_refused_and_leaves_the_camera_as_it_was() {
    let mut camera = at_four_metres(Settings::default());
    let before = format!("{camera:?}");
    let (mut zooming, mut lost) = (standing(), standing());
    (zooming.zoom_notches, lost.eye[1], lost.zoom_notches) = (1.0, f64::NAN, 1.0);
    let mut settings = Settings::default();
    (settings.fov, settings.pitch.air.ease_rate) = (90.0, f64::INFINITY);

    assert!([f64::NAN, f64::INFINITY, -0.1].into_iter().all(|dt| camera.update(&zooming, &OpenSpace, dt).is_err()));
    assert!(
        camera.update(&lost, &OpenSpace, DT).is_err()
            && camera.set_distance(f64::NAN).is_err()
            && camera.set_aim(0.0, f64::NAN).is_err()
    );
    assert_eq!(camera.set_settings(settings).unwrap_err().to_string(), "Air::ease_rate is inf, but must be 0 to 1000");
    assert_eq!(format!("{camera:?}"), before);
}

#[test]
fn a_step_of_zero_still_keeps_the_lens_out_of_a_wall() {
    let mut camera = at_four_metres(Settings::default());
    camera.update(&standing(), &OpenSpace, DT).unwrap();
    assert!(camera.update(&standing(), &Wall(2.0), 0.0).unwrap().distance < 2.0 - 0.077);
}

#[test]
fn an_embedded_eye_holds_the_last_good_pose_and_recovers() {
    let mut camera = at_four_metres(Settings::default());
    assert_eq!(camera.update(&standing(), &Wall(0.0), DT).unwrap().clearance, Clearance::NoClearance);
    let good = camera.update(&standing(), &Wall(-1.0), DT).unwrap();
    let held = camera.update(&Input::standing([0.0, 0.0, -1.0], 1.6), &Wall(-1.0), DT).unwrap();
    assert_eq!((held.clearance, held.lens), (Clearance::AnchorOverlapped, good.lens));
    assert_eq!(camera.update(&standing(), &Wall(-1.0), DT).unwrap().clearance, Clearance::Clear);
}

#[test]
fn the_input_tail_is_two_bytes_and_absent_within_three_degrees_of_the_aim() {
    let settings = Settings::default().third_person;
    assert_eq!(
        [2.9, -2.9, 90.0, -90.0].map(|degrees| wire::input_tail(degrees, 0.0, &settings)),
        [None, None, Some([0, 0x40]), Some([0, 0xC0])]
    );
    assert_eq!(wire::read_input_tail(&[]), Ok(None));
    for degrees in [3.1, -179.99, 179.99] {
        let read = wire::read_input_tail(&wire::input_tail(degrees, 0.0, &settings).unwrap()).unwrap().unwrap();
        assert!((read - degrees).abs() <= 180.0 / 65_536.0);
    }
}

#[test]
fn the_snapshot_tail_is_a_count_and_six_bytes_a_pawn_or_nothing() {
    let mut snapshot = Vec::new();
    wire::write_snapshot_tail(&[], &mut snapshot).unwrap();
    assert_eq!(wire::read_snapshot_tail(&snapshot).unwrap().count() + snapshot.len(), 0);
    let pawns = [(7, 90.0), (0x0102_0304, -45.0)];
    wire::write_snapshot_tail(&pawns, &mut snapshot).unwrap();
    assert_eq!(snapshot, [2, 7, 0, 0, 0, 0, 0x40, 4, 3, 2, 1, 0, 0xE0]);
    assert!(wire::read_snapshot_tail(&snapshot).unwrap().eq(pawns));
}

#[test]
fn a_short_or_oversized_tail_is_an_error() {
    assert!(matches!(wire::read_input_tail(&[1]), Err(Error::TailLength { found: 1, expected: 2, .. })));
    assert!(wire::read_input_tail(&[1; 3]).is_err());
    assert!([&[1; 6][..], &[1; 8], &[0; 2]].into_iter().all(|tail| wire::read_snapshot_tail(tail).is_err()));
    let mut snapshot = Vec::new();
    assert!(wire::write_snapshot_tail(&[(1, 0.0); 256], &mut snapshot).is_err() && snapshot.is_empty());
}

#[test]
fn a_remote_blends_the_short_way_and_then_follows_its_aim_without_lag() {
    let (settings, mut remote) = (Settings::default().third_person, RemoteFacing::default());
    assert_eq!(remote.update(0.0, Some(170.0), &settings, DT), Ok(170.0));
    assert!(
        (remote.update(0.0, Some(-170.0), &settings, 0.05).unwrap() - (190.0 - 20.0 * (-0.6_f64).exp())).abs() < 1e-9
    );
    assert_eq!([10.0, 50.0].map(|aim| remote.update(aim, None, &settings, aim)), [Ok(10.0), Ok(50.0)]);
}

#[test]
fn the_rig_refuses_bad_values_and_stays_as_it_was() {
    let mut camera = rig(Settings::default());
    let before = format!("{camera:?}");
    let mut crossed = Settings::default();
    (crossed.rig.minimum_pitch, crossed.rig.maximum_pitch) = (30.0, 20.0);
    assert!(camera.set_distance(-3.0).is_err() && camera.set_settings(crossed).is_err());
    assert!(
        [(-1.0, 1.0), (100_001.0, 1.0), (1.0, -1.0), (1.0, f64::NAN)]
            .iter()
            .all(|&(a, b)| camera.shake(a, b, 1).is_err())
    );
    assert!(camera.fly_to([f64::NAN; 3], 0.0, 0.0, 1.0).is_err());
    assert_eq!(format!("{camera:?}"), before);
}

#[test]
fn a_zero_step_moves_no_timer_but_still_retracts_the_rig_and_applies_a_zero_half_life() {
    // With no time to move in, `anticipate` only keeps the near plane out of the wall.
    for (anticipate, farthest) in [(false, 1.75), (true, 1.93)] {
        let mut settings = Settings::default();
        settings.rig.rotation_half_life = 0.0;
        settings.rig.anticipate = anticipate;
        let mut camera = rig(settings);
        camera.shake(0.2, 1.0, 1).unwrap();
        let shaken = camera.update(&standing(), &OpenSpace, DT).unwrap();
        assert_eq!(camera.update(&standing(), &OpenSpace, 0.0).unwrap(), shaken);
        assert!(camera.update(&standing(), &Wall(2.0), 0.0).unwrap().distance < farthest);
        camera.set_aim(90.0, 0.0).unwrap();
        assert_eq!(camera.update(&standing(), &OpenSpace, 0.0).unwrap().yaw, 90.0);
    }
}

#[test]
fn the_rig_reports_each_state_of_clearance() {
    let mut camera = rig(Settings::default());
    let mut update = |z: f64, wall: f64| camera.update(&Input::standing([0.0, 0.0, z], 1.6), &Wall(wall), DT).unwrap();
    assert_eq!(update(0.0, 9.0).clearance, Clearance::Clear);
    let good = update(0.0, 3.0);
    assert_eq!(good.clearance, Clearance::Retracted);
    let held = update(3.0, 3.0);
    assert_eq!((held.clearance, held.lens), (Clearance::AnchorOverlapped, good.lens));
    assert_eq!(update(good.lens[2], good.lens[2]).clearance, Clearance::NoClearance);
    let mut flying = standing();
    flying.noclip = true;
    assert_eq!(camera.update(&flying, &Wall(3.0), DT).unwrap().clearance, Clearance::Disabled);
}

#[test]
fn a_rig_that_has_let_go_still_keeps_its_shake_out_of_walls_and_reports_an_embedded_lens() {
    let mut camera = rig(Settings::default());
    let frozen = camera.update(&standing(), &Wall(3.0), DT).unwrap().lens[2];
    camera.set_following(false);
    camera.shake(2.0, 1.0, 1).unwrap();
    let shaken = [(); 30].map(|()| camera.update(&standing(), &Wall(3.0), DT).unwrap().lens[2]);
    assert!(shaken.iter().all(|&z| z < 3.0 - 0.077) && shaken.iter().any(|&z| z < frozen - 0.3));
    assert_eq!(camera.update(&standing(), &Wall(frozen), DT).unwrap().clearance, Clearance::NoClearance);
}

#[test]
fn follow_turns_with_a_body_that_the_game_steers() {
    let (mut camera, mut input) = (rig(Settings::default()), standing());
    for heading in [0.0, 40.0, 100.0] {
        input.heading = Some(heading);
        camera.update(&input, &OpenSpace, DT).unwrap();
        assert!((camera.update(&input, &OpenSpace, 10.0).unwrap().yaw - heading).abs() < 1e-6);
    }
}

#[test]
fn an_update_allocates_nothing() {
    for policy in [boomcam_camera::settings::Policy::Anticipate, boomcam_camera::settings::Policy::Reactive] {
        let (mut settings, mut input, mut random) = (Settings::default(), standing(), fastrand::Rng::with_seed(1));
        settings.collision.policy = policy;
        let mut camera = Camera::new(settings).unwrap().clone();
        let allocations = allocation_counter::measure(|| {
            for frame in 0..5000 {
                camera.set_mode(MODES[frame / 100 % 5]);
                (input.zoom_notches, input.look) = (random.f64() - 0.52, [random.f64() * 9.0, random.f64() - 0.5]);
                camera.shake(0.1, 1.0, 1).unwrap();
                camera.update(&input, &Wall(1.0 + 4.0 * random.f64()), DT * random.f64()).unwrap();
            }
        });
        assert_eq!(allocations.count_total, 0, "{policy:?}");
    }
}

#[test]
fn a_world_can_be_a_trait_object() {
    let boxed: Box<dyn World> = Box::new(Wall(2.0));
    let view = at_four_metres(Settings::default()).update(&standing(), &&*boxed, DT).unwrap();
    assert_eq!(view, at_four_metres(Settings::default()).update(&standing(), &Wall(2.0), DT).unwrap());
}

#[test]
fn the_library_depends_on_glam_alone() {
    let arguments = ["tree", "--package", "boomcam-camera", "--edges", "normal", "--prefix", "none", "--offline"];
    let tree = std::process::Command::new(env!("CARGO")).args(arguments).output().unwrap().stdout;
    let tree = String::from_utf8(tree).unwrap();
    let names: Vec<&str> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["boomcam-camera", "glam"]);
}

#[test]
fn the_view_can_be_read_without_an_update() {
    let mut camera = at_four_metres(Settings::default());
    assert_eq!(camera.view(), None);
    let view = camera.update(&standing(), &OpenSpace, DT).unwrap();
    camera.set_aim(90.0, -30.0).unwrap();
    let preview = camera.preview(&standing(), &OpenSpace).unwrap();
    assert_eq!((camera.view(), preview.yaw, preview.pitch), (Some(view), 90.0, -30.0));

    let rotation = glam::DQuat::from_array(preview.rotation());
    assert!((rotation * glam::DVec3::NEG_Z).abs_diff_eq(preview.forward().into(), 1e-12));
    assert!((rotation * glam::DVec3::X).abs_diff_eq(glam::DVec3::NEG_Z, 1e-12));
}
