//! What both wall rules do, how `reactive` moves, and the guard.

use boomcam_camera::Clearance;

use crate::harness::*;

/// Clear at 6 m, then turned in one frame to have a wall 3 m behind.
fn swung_into_wall(setup: &str) -> Game {
    let mut game = floor().wall_behind(3.0).start();
    game.run(&format!("{REACTIVE}; {setup}; look 180 0; distance 6; wait 1; look 0 0"));
    game
}

#[test]
fn the_camera_rests_a_radius_clear_of_a_wall() {
    for rule in RULES {
        let view = floor().wall_behind(3.0).under(rule).end("distance 6; wait 1").view;
        close(view.distance, 2.3, 1e-6);
        assert_eq!((view.clearance, view.settled), (Clearance::Retracted, 6.0));
        close(
            floor().wall_behind(3.0).under(rule).end("set collision.radius 0.25; distance 6; wait 1").view.distance,
            2.75,
            1e-6,
        );
        assert_eq!(floor().wall_behind(7.0).under(rule).end("distance 6; wait 1").view.clearance, Clearance::Clear);
    }
}

#[test]
fn in_a_tight_place_reactives_radius_is_half_the_room_at_the_eye() {
    close(floor().wall_behind(1.0).under(REACTIVE).end("distance 6; wait 1").view.distance, 0.5, 1e-6);
}

#[test]
fn the_ball_meets_what_the_ray_misses() {
    for (rule, radius, gap) in [(REACTIVE, 0.7_f64, 0.6_f64), (ANTICIPATE, 0.4, 0.3)] {
        let beside_the_line = floor().block([gap, 0.0, 4.0], [2.0, 4.0, 5.0]);
        close(
            beside_the_line.under(rule).end("distance 6; wait 1").view.distance,
            4.0 - (radius.powi(2) - gap.powi(2)).sqrt(),
            1e-5,
        );
    }
}

#[test]
fn the_ball_starts_start_back_behind_the_eye_and_the_ray_still_meets_a_nearer_wall() {
    for (rule, before_near_wall) in [(REACTIVE, 1.3), (ANTICIPATE, 1.66)] {
        let start_back = "set collision.startBack 4; distance 6; wait 1";
        close(floor().block([0.3, 0.0, 2.0], [2.0, 4.0, 2.1]).under(rule).end(start_back).view.distance, 6.0, 1e-9);
        close(floor().wall_behind(2.0).under(rule).end(start_back).view.distance, before_near_wall, 1e-6);
    }
}

#[test]
fn a_wall_pulls_in_to_within_the_slack_at_once_and_closes_the_rest_at_its_rate() {
    let custom = "set collision.pullInSlackMeters 0.2; set collision.pullInRate 5";
    for (setup, slack, rate) in [("", 0.4, 30.0), (custom, 0.2, 5.0)] {
        for (index, frame) in swung_into_wall(setup).run("wait 0.2").iter().enumerate() {
            close(frame.view.distance, 2.3 + slack * left(rate, index as f64 * DT), 1e-5);
        }
    }
}

#[test]
fn a_wall_holds_the_camera_after_it_has_gone_and_then_releases_at_its_rate() {
    let custom = "set collision.releaseHoldSeconds 0.31; set zoom.releaseRate 4";
    for (setup, held_frames, rate) in [("", 7, 20.0), (custom, 18, 4.0)] {
        let frames = swung_into_wall(setup).run("wait 1; look 180 0; wait 0.5");
        for (index, frame) in frames[60..].iter().enumerate() {
            close(
                frame.view.distance,
                6.0 - 3.7 * left(rate, (index + 1).saturating_sub(held_frames) as f64 * DT),
                1e-5,
            );
        }
    }
}

#[test]
fn a_hit_that_flickers_off_for_a_frame_does_not_let_the_camera_go() {
    let frames = swung_into_wall("")
        .run(&format!("wait 1; {}", format!("look 180 0; step {DT}; look 0 0; step {DT};").repeat(20)));
    frames[60..].iter().for_each(|frame| close(frame.view.distance, 2.3, 1e-6));
}

#[test]
fn past_max_distance_the_camera_passes_through_walls() {
    for rule in RULES {
        let at = |script: &str| floor().wall_behind(3.0).under(rule).end(&format!("{script}; wait 1")).view;
        assert_eq!((at("distance 25").distance, at("distance 25").clearance), (25.0, Clearance::Disabled));
        close(at("distance 20").distance, 2.3, 1e-6);
        assert_eq!(at("set collision.maxDistance 5; distance 6").distance, 6.0);
    }
}

#[test]
fn crossing_max_distance_eases_both_ways_and_the_promise_is_back_within_a_second() {
    for rule in RULES {
        let mut game = floor().wall_behind(3.0).under(rule);
        let frames = game.run("distance 16; wait 0.5; wheel -1; wait 2; wheel 1; wait 2");
        assert!(frames.windows(2).all(|pair| (pair[0].view.distance - pair[1].view.distance).abs() < 2.5));
        let counting = frames.iter().rposition(|frame| frame.view.settled > 20.0).unwrap();
        assert!(
            frames[counting + 60..]
                .iter()
                .all(|frame| frame.view.clearance == Clearance::Retracted && frame.view.distance < 2.4)
        );
    }
}

#[test]
fn a_wall_never_moves_the_field_of_view_or_the_aim() {
    for rule in RULES {
        let [open, walled] = [floor(), floor().wall_behind(0.5)]
            .map(|level| level.under(rule).end("distance 10; look 0 30; wait 1").view);
        assert!(walled.distance < 0.5);
        assert_eq!((walled.fov, walled.pitch, walled.pitch_limit), (open.fov, open.pitch, open.pitch_limit));
    }
}

#[test]
fn a_probe_that_would_start_overlapped_still_sees_the_wall() {
    for rule in RULES {
        assert_eq!(side_wall().under(rule).end("distance 4; wait 1").view.distance, 4.0);
        assert!(
            side_wall()
                .under(rule)
                .run("distance 4; turn 45 0; wait 8")
                .iter()
                .all(|frame| frame.view.lens[0] < 0.32 - 0.077)
        );
    }
}

#[test]
fn the_screens_corners_stay_out_of_walls_at_a_wide_field() {
    for rule in RULES {
        for setup in ["distance 0", "distance 4", "set near 0.3"] {
            let frames =
                side_wall().under(rule).run(&format!("set fov 100; size 3200 900; {setup}; turn 45 0; wait 8"));
            assert!(
                frames.iter().flat_map(|frame| near_corners(frame, 32.0 / 9.0)).all(|corner| corner.x < 0.32),
                "{setup}"
            );
        }
    }
}

#[test]
fn the_near_plane_shrinks_only_where_the_eye_lacks_room() {
    for rule in RULES {
        assert_eq!(floor().under(rule).end("set near 0.3; wait 0.1").view.near, 0.3);
        assert!(side_wall().under(rule).end("set near 0.3; wait 0.1").view.near < 0.21);
    }
}

#[test]
fn nothing_outside_a_sealed_cell_shows_and_the_body_fades() {
    for rule in RULES {
        let mut game = Boxes::default().hollow([-0.5, 0.0, -0.5], [0.5, 2.0, 0.5]).under(rule);
        for pitch in (-89..=0).step_by(8) {
            for frame in game.run(&format!("distance 4; look 0 {pitch}; turn 360 0; wait 1")) {
                assert!(
                    near_corners(&frame, 16.0 / 9.0)
                        .iter()
                        .all(|corner| corner.x.abs() < 0.5 && corner.z.abs() < 0.5 && corner.y < 2.0)
                );
                assert!(frame.view.body_opacity < 1.0);
            }
        }
    }
}

#[test]
fn the_lens_stays_clear_while_the_length_animates() {
    for rule in RULES {
        let frames =
            floor().wall_behind(3.0).under(rule).run("distance 1; wait 0.2; wheel -9; wait 1; wheel 9; wait 1");
        assert!(frames.iter().all(|frame| frame.view.lens[2] < 3.0 - 0.077));
    }
}

#[test]
fn the_guard_holds_when_the_slack_is_more_than_the_radius() {
    let frames = swung_into_wall("set collision.pullInSlackMeters 5").run("wait 0.5");
    assert!(frames.iter().all(|frame| frame.view.lens[2] < 3.0 - 0.077));
}

#[test]
fn the_frame_after_a_teleport_equals_a_fresh_start() {
    for rule in RULES {
        let arrive = format!("teleport 200 0 0; step {DT}");
        let held_in =
            floor().wall_behind(1.0).under(rule).end(&format!("distance 4; move 1 0; wait 0.5; move 0 0; {arrive}"));
        let fresh = floor().wall_behind(1.0).under(rule).end(&format!("distance 4; {arrive}"));
        assert_eq!((held_in.view, held_in.feet, held_in.view.distance), (fresh.view, fresh.feet, 4.0));
    }
}
