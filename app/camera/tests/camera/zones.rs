//! Zones, and how they and recentring turn the aim.

use boomcam_camera::{Shot, Zone};
use glam::DVec3;

use crate::harness::*;

/// From z = -2 to -30, across the way ahead.
fn ahead(change: impl Fn(&mut Shot)) -> Zone {
    let mut shot = Shot::orbit();
    change(&mut shot);
    Zone::between([-30.0, 0.0, -2.0], [30.0, 3.0, -30.0], shot)
}

fn among(zones: &[Zone], setup: &str) -> Game {
    let mut game = floor().start();
    game.camera.set_zones(zones).unwrap();
    game.run(&format!("{setup}; look 0 -10; wait 0.5"));
    game
}

#[test]
fn a_zone_limits_the_boom_and_the_players_own_zoom_comes_back() {
    for (setup, own) in [("distance 8", 8.0), ("distance 105", 105.0), ("mode rig", 6.0), ("distance 1.5", 1.5)] {
        let mut game = among(&[ahead(|shot| shot.max_distance = Some(2.0))], setup);
        let inside = game.end("move 0 1; wait 1.5; move 0 0; wait 1").view;
        assert_eq!((inside.zone, inside.target), (Some(0), own));
        close(inside.distance, own.min(2.0), 1e-6);
        let outside = game.end("move 0 -1; wait 1.5; move 0 0; wait 1").view;
        assert_eq!((outside.zone, outside.distance), (None, own));
    }
}

#[test]
fn crossing_a_boundary_back_and_forth_never_pops() {
    let zone = ahead(|shot| {
        shot.max_distance = Some(2.0);
        shot.fov = Some(80.0);
        shot.pitch = Some(-40.0);
    });
    for setup in ["distance 6", "mode rig"] {
        for seconds in [0.1, 0.2, 0.3, 0.5, 0.9] {
            let mut game = among(&[zone], setup);
            game.run(&format!("move 0 1; wait {}", 0.475 - seconds / 2.0));
            let frames = game.run(&format!("move 0 1; wait {seconds}; move 0 -1; wait {seconds};").repeat(6));
            assert!(frames.windows(2).filter(|pair| pair[0].view.zone != pair[1].view.zone).count() >= 10);
            for three in frames.windows(3) {
                let [a, b, c] = [0, 1, 2].map(|index| three[index].view);
                assert!((c.distance - b.distance).abs() < 0.25 && (c.fov - b.fov).abs() < 1.5);
                assert!((a.distance - 2.0 * b.distance + c.distance).abs() < 0.06, "its speed does not jump either");
                assert!((a.pitch - 2.0 * b.pitch + c.pitch).abs() < 0.4);
            }
        }
    }
}

#[test]
fn the_highest_priority_wins_and_then_the_smallest() {
    let zone = |half: f64, priority: f64| {
        let mut shot = Shot::orbit();
        shot.priority = priority;
        Zone::between([-half; 3], [half; 3], shot)
    };
    assert_eq!(among(&[zone(2.0, 0.0), zone(9.0, 1.0), zone(1.0, 0.0)], "").frame(DT).view.zone, Some(1));
    assert_eq!(among(&[zone(2.0, 0.0), zone(1.0, 0.0), zone(9.0, 0.0)], "").frame(DT).view.zone, Some(1));
}

#[test]
fn a_zone_may_be_turned_or_flat_but_one_under_the_floor_does_not_count() {
    let holds = |zone: Zone| among(&[zone], "").frame(DT).view.zone.is_some();
    let diagonal =
        |z: f64| Zone::oriented([3.0, 1.0, z], [[4.0, 0.0, 4.0], [0.0, 1.0, 0.0], [0.5, 0.0, -0.5]], Shot::orbit());
    assert!(holds(diagonal(3.0)) && !holds(diagonal(-3.0)));
    assert!(holds(Zone::between([-1.0, 0.0, -1.0], [1.0, 0.0, 1.0], Shot::orbit())));
    assert!(!holds(Zone::between([-1.0, -3.0, -1.0], [1.0, 0.0, 1.0], Shot::orbit())));
}

#[test]
fn the_aim_eases_to_a_zones_angles_unless_the_player_is_looking() {
    let zone = ahead(|shot| {
        shot.yaw = Some(60.0);
        shot.pitch = Some(-35.0);
    });
    let mut game = among(&[zone], "distance 6");
    let turned = game.end("move 0 1; wait 1.2; move 0 0").view;
    assert_eq!([turned.yaw.round(), turned.pitch.round()], [60.0, -35.0]);
    close(game.end("turn 20 0; wait 2; turn 0 0; wait 0.9").view.yaw, 100.0, 1e-6);
    close(game.end("wait 1").view.yaw, 60.0, 1e-6);

    let comfort = "set rig.mode orbit; set shakeScale 0; set pitch.air.enabled off; distance 6";
    assert_eq!(among(&[zone], comfort).end("move 0 1; wait 2").view.yaw, 0.0);
}

#[test]
fn a_held_stick_keeps_its_course_through_a_change_of_shot_and_a_new_one_follows_the_view() {
    let turning = ahead(|shot| shot.yaw = Some(90.0));
    let fixed = ahead(|shot| *shot = Shot::fixed([6.0, 3.0, -8.0], 90.0, -15.0));
    for zone in [turning, fixed] {
        for setup in ["distance 6", "mode rig", "mode shoulder"] {
            let mut game = among(&[zone], setup);
            let inside = game.end("move 0 1; wait 2");
            near(inside.feet, [0.0, 0.0, -8.0], 1e-6);
            close(inside.view.yaw, 90.0, 0.1);
            near(game.end("move 0 0; wait 0.1; move 0 1; wait 1").feet, [-4.0, 0.0, -8.0], 1e-6);
            // It leaves the zone on the way.
            near(game.end("move -1 0; wait 3").feet, [-4.0, 0.0, 4.0], 1e-6);
        }
    }
}

#[test]
fn changing_a_zones_shot_blends() {
    let mut game = among(&[ahead(|shot| shot.distance = Some(2.0))], "distance 6; teleport 0 0 -5");
    game.camera.set_zones(&[ahead(|shot| shot.distance = Some(4.0))]).unwrap();
    let frames = game.run("wait 0.6");
    assert!(frames[0].view.distance < 2.05 && longest_stride(&frames) < 0.1);
    close(frames[35].view.distance, 4.0, 1e-6);
}

#[test]
fn recentring_swings_behind_the_body_and_keeps_the_walk() {
    for setup in ["distance 6", "mode rig"] {
        let frames = among(&[], setup).run("move 1 0; wait 2");
        let mut game = among(&[], setup);
        game.run("move 1 0; wait 1; recentre");
        let recentred = game.end("wait 1");
        close(recentred.view.yaw, -90.0, 0.5);
        assert!(recentred.feet.distance(frames[119].feet) < 1e-9 && recentred.feet.dot(DVec3::X) > 7.9);
    }
}
