//! What only a game that embeds the library can do to it. The camera's rules are tested in `app/play`.

use boomcam_camera::wire::{self, RemoteFacing};
use boomcam_camera::{Camera, Clearance, Error, Input, OpenSpace, Settings, View, World};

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

fn standing() -> Input {
    Input::standing([0.0; 3], 1.6)
}

fn at_four_metres(settings: Settings) -> Camera {
    let mut camera = Camera::new(settings).unwrap();
    camera.set_distance(4.0).unwrap();
    camera
}

/// A view whose body faces `facing` while it aims along 0.
fn facing(facing: f64) -> View {
    let mut camera = at_four_metres(Settings::default());
    camera.set_aim(facing, 0.0).unwrap();
    camera.update(&standing(), &OpenSpace, DT).unwrap();
    camera.set_aim(0.0, 0.0).unwrap();
    camera.update(&standing(), &OpenSpace, DT).unwrap()
}

#[test]
fn rates_of_zero_and_odd_time_steps_stay_finite() {
    let mut settings = Settings::default();
    (settings.zoom.ease_rate, settings.zoom.release_rate, settings.collision.pull_in_rate, settings.far_look.seconds) =
        (0.0, 0.0, 0.0, 0.0);
    (settings.zoom.barrier_pause, settings.cutaway.fade_seconds, settings.occlusion_outline.fade_in_seconds) =
        (0.0, 0.0, 0.0);
    for mut camera in [at_four_metres(settings), at_four_metres(Settings::default())] {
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
        [2.9, -2.9, 90.0, -90.0].map(|degrees| wire::input_tail(&facing(degrees), &settings)),
        [None, None, Some([0, 0x40]), Some([0, 0xC0])]
    );
    assert_eq!(wire::read_input_tail(&[]), Ok(None));
    for degrees in [3.1, -179.99, 179.99] {
        let read = wire::read_input_tail(&wire::input_tail(&facing(degrees), &settings).unwrap()).unwrap().unwrap();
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
    assert_eq!(wire::read_input_tail(&[1]), Err(Error::TailLength { found: 1, expected: 2 }));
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
