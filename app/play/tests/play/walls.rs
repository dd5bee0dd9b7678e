//! The promise among a level's real triangles. The wall rules themselves are tested in the library.

use crate::harness::*;

#[test]
fn both_sides_of_a_surface_count() {
    let mut corners = [[-5.0, 0.0, 3.0], [5.0, 0.0, 3.0], [5.0, 4.0, 3.0], [-5.0, 4.0, 3.0]];
    for _ in 0..2 {
        for rule in RULES {
            close(floor().quad(corners).end(&format!("{rule} distance 6; wait 1")).view.distance, 2.3, 1e-6);
        }
        corners.reverse();
    }
}

#[test]
fn the_promise_holds_through_random_play_in_the_yard() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut game = Game::in_yard();
    let level = game.0.level().clone();
    for (landmark, rule) in level.scene.landmarks.iter().flat_map(|landmark| RULES.map(|rule| (landmark, rule))) {
        game.run(&format!(
            "{rule} teleport {} {} {}",
            landmark.place.feet.x, landmark.place.feet.y, landmark.place.feet.z
        ));
        for _ in 0..12 {
            let mut draw = |most: f64| most * (2.0 * random.f64() - 1.0);
            let script = format!(
                "distance {}; move {} 1; turn {} {}; key Space tap; wait 0.4",
                8.0 + draw(8.0),
                draw(1.0),
                draw(400.0),
                draw(100.0)
            );
            for frame in game.run(&script) {
                assert!(keeps_promise(&frame, &game.0), "{} {rule}: {frame:?}", landmark.name);
            }
        }
    }
}

#[test]
fn the_editors_switch_turns_the_outline_off_too() {
    let outline = |setup: &str| {
        let script = format!("{setup}; set client.camera.collision.maxDistance 0; distance 4; wait 0.5");
        floor().wall_behind(2.0).end(&script).view.outline_strength
    };
    assert_eq!([outline(""), outline("set client.editor.outline.enabled off")], [1.0, 0.0]);
}
