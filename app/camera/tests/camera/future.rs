//! Moving obstacles, and moves that the game knows the body will make.

use boomcam_camera::{Camera, ExpectedMove, Input, Mode, World};
use glam::DVec3;

use crate::harness::*;

/// A door 1.5 m behind the body, which slides across the boom from the left after a second.
struct Door {
    seconds: f64,
    speed: f64,
    is_foreseen: bool,
}

impl Door {
    fn after(&self, seconds: f64) -> Boxes {
        let edge = ((self.seconds + seconds - 1.0) * self.speed).clamp(0.0, 4.0) - 2.0;
        Boxes::default().block([edge - 4.0, 0.0, 1.5], [edge, 5.0, 1.7])
    }
}

impl World for Door {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        self.after(0.0).sweep(from, direction, length, radius)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.after(0.0).room(at, limit)
    }

    fn future_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64, seconds: f64) -> Option<f64> {
        self.after(seconds).sweep(from, direction, length, 0.0).filter(|_| self.is_foreseen)
    }
}

fn at_six_metres(mode: Mode) -> Camera {
    let mut camera = Camera::default();
    camera.set_mode(mode);
    camera.set_distance(6.0).unwrap();
    camera.set_aim(0.0, -10.0).unwrap();
    camera
}

fn sharpest_step(distances: &[f64]) -> f64 {
    extremes(distances.windows(2).map(|pair| (pair[0] - pair[1]).abs())).1
}

#[test]
fn a_closing_door_gives_no_pop() {
    for mode in [Mode::Player, Mode::Rig] {
        for speed in [1.0, 4.0, 20.0] {
            let distances = |is_foreseen: bool| -> Vec<f64> {
                let mut camera = at_six_metres(mode);
                let door = |frame: i32| Door { seconds: f64::from(frame) * DT, speed, is_foreseen };
                let input = Input::standing([0.0; 3], EYE_HEIGHT);
                (0..300).map(|frame| camera.update(&input, &door(frame), DT).unwrap().distance).collect()
            };
            let foreseen = distances(true);
            assert!(sharpest_step(&foreseen) < 0.3, "{mode:?} at {speed} m/s: {foreseen:.2?}");
            assert!(foreseen[20] == 6.0 && foreseen[299] < 2.5, "{mode:?} at {speed} m/s: {foreseen:.2?}");
            assert!(speed < 20.0 || sharpest_step(&distances(false)) > 1.0);
        }
    }
}

#[test]
fn a_dash_that_the_game_tells_of_gives_no_pop() {
    let corner = floor().block([1.0, 0.0, 1.5], [9.0, 5.0, 9.0]);
    for mode in [Mode::Player, Mode::Rig] {
        let distances = |is_told: bool| -> Vec<f64> {
            let mut camera = at_six_metres(mode);
            let distance_at = |frame: i32| {
                // It winds up from 1 s, and goes 4 m from 1.25 s to 1.5 s.
                let seconds = f64::from(frame) * DT;
                let done = ((seconds - 1.25) / 0.25).clamp(0.0, 1.0);
                let mut input = Input::standing((DVec3::X * 4.0 * done).into(), EYE_HEIGHT);
                input.velocity[0] = if done > 0.0 && done < 1.0 { 16.0 } else { 0.0 };
                let rest =
                    ExpectedMove::new([4.0 * (1.0 - done), 0.0, 0.0], (1.25 - seconds).max(0.0), 0.25 * (1.0 - done));
                input.expected_move = (is_told && (1.0..1.5).contains(&seconds)).then_some(rest);
                camera.update(&input, &corner, DT).unwrap().distance
            };
            (0..180).map(distance_at).collect()
        };
        assert!(sharpest_step(&distances(true)) < 0.45, "{mode:?}: {:.2?}", distances(true));
        assert!(sharpest_step(&distances(false)) > 0.6, "{mode:?}: {:.2?}", distances(false));
    }
}
