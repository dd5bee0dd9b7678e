use glam::DVec3;

use crate::harness::*;

impl Game {
    /// The drawn body's vertices at the end of `script`, relative to the feet: the head's, or the others.
    fn posed(&mut self, script: &str, head: bool) -> Vec<DVec3> {
        let frame = self.end(script);
        let body = self.0.draw_lists(&frame).remove(0).body.unwrap();
        let parts = self.0.avatar().parts.iter().filter(|part| part.is_head == head);
        let vertices = parts.flat_map(|part| part.shape.vertices.iter().zip(&part.skin));
        let posed =
            vertices.map(|(vertex, skin)| skin.blend(&body.joints).transform_point3(vertex.position).as_dvec3());
        posed.map(|point| body.world_from_model.transform_point3(point) - frame.feet).collect()
    }
}

fn farthest_apart(a: &[DVec3], b: &[DVec3]) -> f64 {
    extremes(a.iter().zip(b).map(|(a, b)| a.distance(*b))).1
}

#[test]
fn the_body_idles_walks_runs_crouches_jumps_and_falls_each_in_its_own_way() {
    let scripts = [
        "wait 1",
        "wait 1.5",
        "move 0 1; wait 1",
        "key Shift down; move 0 1; wait 1",
        "key Ctrl down; wait 1",
        "key Space tap; wait 0.2",
        "teleport 0 50 0; wait 1",
    ];
    let poses = scripts.map(|script| floor().start().posed(&format!("distance 4; {script}"), false));
    for (index, pose) in poses.iter().enumerate() {
        assert!(poses[..index].iter().all(|other| farthest_apart(pose, other) > 0.08), "{}", scripts[index]);
    }
}

#[test]
fn on_the_ground_the_soles_are_on_the_floor_and_the_head_is_at_the_eye() {
    for (setup, eye) in [("", 1.6), ("key Ctrl down", 0.8), ("set client.player.eyeHeight 3.2", 3.2)] {
        let mut game = floor().start();
        close(
            extremes(game.posed(&format!("distance 9; {setup}; wait 1"), false).iter().map(|point| point.y)).0,
            0.0,
            0.02,
        );
        let (chin, ears) = extremes(game.posed("step 0", true).iter().map(|point| point.y));
        assert!(chin < eye && eye < ears && ears < 1.4 * eye, "{setup}: {chin} to {ears}");
    }
}

#[test]
fn one_motion_blends_into_the_next() {
    let mut game = floor().start();
    let mut last = game.posed("distance 4; wait 1", false);
    for change in ["move 0 0.4", "move 0 0; key Ctrl down", "key Ctrl up", "key Space tap", "", ""] {
        game.run(change);
        for _ in 0..100 {
            let pose = game.posed("step 0.004", false);
            assert!(farthest_apart(&pose, &last) < 0.12, "after {change}: {}", farthest_apart(&pose, &last));
            last = pose;
        }
    }
}

#[test]
fn in_first_person_the_body_is_set_back_and_headless_and_the_rest_fades_in() {
    let drawn = |script: &str| {
        let mut game = floor().start();
        let frame = game.end(&format!("{script}; wait 0.1"));
        let body = game.0.draw_lists(&frame).remove(0).body.unwrap();
        (body.opacity, (body.head_opacity * 100.0).round(), (body.world_from_model.translation.z * 10.0).round())
    };
    assert_eq!(
        [drawn("distance 0"), drawn("distance 0.475"), drawn("distance 1")],
        [(1.0, 0.0, 2.0), (1.0, 50.0, 0.0), (1.0, 100.0, 0.0)]
    );
    let off = "set client.camera.firstPersonBody off";
    assert_eq!([drawn(off).0, drawn(&format!("{off}; distance 1")).0], [0.0, 1.0]);
}

/// The least height of each foot over the ground under it, left then right.
fn clearances(build: Build, script: &str) -> [f64; 2] {
    let mut game = build.start();
    let points = game.posed(script, false);
    let frame = game.end("step 0");
    let world = &game.0.level().world;
    let clearance = |point: &DVec3| world.reach(frame.feet + *point + DVec3::Y, DVec3::NEG_Y, 9.0).unwrap() - 1.0;
    let right = glam::DQuat::from_rotation_y(frame.facing.to_radians()) * DVec3::X;
    [-1.0, 1.0].map(|side| extremes(points.iter().filter(|point| point.dot(right) * side > 0.02).map(clearance)).0)
}

#[test]
fn both_feet_meet_a_slope_and_a_step() {
    let step = || floor().block([0.0, 0.0, -5.0], [5.0, 0.2, 5.0]);
    let cases = [
        (floor().ramp(25.0), "look 0 0; step 0; distance 4; teleport 0 3 -5"),
        (floor().ramp(25.0), "look 90 0; step 0; distance 4; teleport 0 3 -5"),
        (step(), "distance 4; teleport 0 0.5 0"),
    ];
    for (build, start) in cases {
        let placed = clearances(build.clone(), &format!("{start}; wait 1.5"));
        assert!(placed.iter().all(|metres| metres.abs() < 0.025), "{start}: {placed:?}");
        let unplaced = clearances(build, &format!("set client.body.placeFeet off; {start}; wait 1.5"));
        assert!(unplaced.iter().any(|metres| metres.abs() > 0.025), "{start}: {unplaced:?}");
    }
}

#[test]
fn a_foot_over_a_drop_does_not_reach_for_it() {
    let ledge = floor().block([0.0, 0.0, -5.0], [5.0, 2.0, 5.0]);
    let lowest =
        extremes(ledge.start().posed("distance 4; teleport 0.02 2 0; wait 1", false).iter().map(|point| point.y)).0;
    close(lowest, 0.0, 0.02);
}

#[test]
fn the_body_leans_into_a_turn_by_no_more_than_the_setting_and_not_in_first_person() {
    let lean = |script: &str| {
        let mut game = floor().start();
        let frame = game.end(&format!("{script}; move 0 1; wait 1.5"));
        let body = game.0.draw_lists(&frame).remove(0).body.unwrap();
        let hips_up = body.joints[0].transform_vector3(glam::Vec3::Y);
        f64::from(-hips_up.x).asin().to_degrees()
    };
    let straight = lean("distance 4");
    let [left, right] = [150, -150].map(|rate| lean(&format!("distance 4; turn {rate} 0")) - straight);
    assert!((6.0..12.5).contains(&left) && (6.0..12.5).contains(&-right), "{left} and {right}");
    close(lean("distance 4; set client.body.lean 0; turn 150 0"), straight, 0.5);
    close(lean("turn 150 0"), straight, 0.5);
}

#[test]
fn seen_from_close_below_the_whole_body_fades_as_one() {
    let mut game = floor().start();
    let frame = game.end("mode rig; look 0 60; wait 2");
    let body = game.0.draw_lists(&frame).remove(0).body.unwrap();
    assert!(body.opacity < 0.9 && body.opacity == body.head_opacity);
}

#[test]
fn the_hips_never_jump_as_a_foot_crosses_an_edge() {
    for height in [0.2, 0.3, 0.44] {
        let mut game = floor().block([-5.0, 0.0, -5.0], [0.0, height, 5.0]).start();
        game.run(&format!("distance 4; teleport -0.3 {height} 0; wait 0.5; move 0.1 0"));
        let mut hips = Vec::new();
        for _ in 0..50 {
            let frame = game.end("step 0.0167");
            hips.push(game.0.draw_lists(&frame).remove(0).body.unwrap().joints[0].translation.y);
        }
        assert!(hips.array_windows().all(|[before, after]| (after - before).abs() < 0.07), "{height}: {hips:?}");
    }
}
