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
