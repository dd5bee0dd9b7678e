//! Pitch limits, and noclip.

use boomcam_camera::Clearance;

use crate::harness::*;

fn limit(setup: &str, distance: f64) -> f64 {
    let view = floor().end(&format!("{setup}; distance {distance}; look 0 90; step {DT}")).view;
    assert_eq!(view.pitch, view.pitch_limit);
    view.pitch_limit
}

/// The limit in the air once it has eased, with the feet still at `height`.
fn air_limit(level: Boxes, setup: &str, height: f64) -> f64 {
    level.end(&format!("{setup}; distance 6; teleport 0 {height} 0; step 30")).view.pitch_limit
}

#[test]
fn the_limit_slides_from_free_to_level_as_the_camera_leaves() {
    for (distance, degrees) in [(0.0, 89.0), (0.2, 89.0), (0.6, 44.5), (1.0, 0.0), (300.0, 0.0)] {
        close(limit("", distance), degrees, 1e-9);
    }
    let custom = "set pitch.unlockMeters 1; set pitch.lockMeters 3; set pitch.upLimitDegrees 29";
    close(limit(custom, 2.0), 59.0, 1e-9);
}

#[test]
fn far_out_the_limit_slides_on_so_that_the_camera_looks_down() {
    close(limit("", 475.0), -5.0, 1e-9);
    close(limit("", 650.0), -10.0, 1e-9);
    close(limit("set pitch.farStartMeters 50; set pitch.farLimitDegrees -40", 350.0), -20.0, 1e-9);
}

#[test]
fn looking_down_is_never_limited() {
    for distance in [0, 6, 650] {
        assert_eq!(floor().end(&format!("distance {distance}; look 0 -90; step {DT}")).view.pitch, -89.0);
    }
}

#[test]
fn in_the_air_the_limit_opens_as_far_as_the_sweep_keeps_its_margin_from_the_ground() {
    let allowed = |height: f64, keep: f64, boom: f64| ((height + 1.6 - keep) / boom).asin().to_degrees();
    assert_eq!(air_limit(floor(), "", 30.0), 89.0);
    close(air_limit(floor(), "", 3.0), allowed(3.0, 0.7 + 0.3, 6.0), 0.2);
    close(air_limit(floor(), "set pitch.air.marginMeters 1.3", 3.0), allowed(3.0, 2.0, 6.0), 0.2);
    close(air_limit(floor(), "set collision.startBack 2", 3.0), allowed(3.0, 1.0, 8.0), 0.2);
}

#[test]
fn a_pitch_that_the_air_limit_allows_is_one_that_walls_leave_alone() {
    let view = floor().end("distance 6; teleport 0 3 0; step 30; look 0 89; wait 0.3").view;
    assert!(view.pitch > 30.0 && view.distance == 6.0, "{view:?}");
}

#[test]
fn the_first_pitch_with_no_line_of_sight_ends_the_range() {
    // Its far top edge is 45° under the eye, and there is room again beneath it.
    let beam = floor().block([-5.0, 29.0, 1.0], [5.0, 29.6, 2.0]);
    close(air_limit(beam, "", 30.0), 45.0, 0.2);
}

#[test]
fn noclip_frees_the_pitch_and_lets_the_camera_through_walls() {
    let view = floor().wall_behind(3.0).end("distance 6; noclip on; look 0 80; wait 0.5").view;
    assert_eq!((view.pitch, view.pitch_limit, view.distance, view.clearance), (80.0, 89.0, 6.0, Clearance::Disabled));
    assert_eq!((view.body_opacity, view.cutaway.strength, view.outline_strength), (1.0, 1.0, 1.0));
}

#[test]
fn after_noclip_the_limit_and_the_wall_ease_back_at_the_exit_rate() {
    for (setup, rate) in [("", 6.0), ("set noclip.exitRate 2", 2.0)] {
        let frames =
            floor().wall_behind(3.0).run(&format!("{setup}; distance 6; noclip on; wait 1; noclip off; wait 1.2"));
        close(frames[74].view.pitch_limit, 89.0 * left(rate, 0.25), 1e-6);
        close(frames[74].view.distance, 2.3 + 3.7 * left(rate, 0.25), 1e-5);
        assert!(frames[119..].iter().all(|frame| frame.view.clearance == Clearance::Retracted));
    }
}

#[test]
fn with_the_free_camera_off_noclip_is_an_ordinary_airborne_player() {
    let view = floor().wall_behind(3.0).end("set noclip.free off; distance 6; noclip on; look 0 80; wait 1").view;
    assert!(view.pitch == 0.0 && (view.distance - 2.3).abs() < 1e-6);
}
