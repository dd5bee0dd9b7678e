//! The `anticipate` rule with a real player in the yard. The rule itself is tested in the library.

use crate::harness::*;

#[test]
fn it_is_still_a_second_after_the_player_the_view_and_the_zoom_are() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut game = Game::in_yard();
    // The camera also makes way for the cart, which would never be still.
    game.run("set client.world.animations off");
    for landmark in game.0.level().scene.landmarks.clone().iter().cycle().take(150) {
        let (feet, mut draw) = (landmark.place.feet, |most: f64| between(&mut random, -most, most));
        let play = format!(
            "distance {}; move {} {}; turn {} {}; wait 0.6",
            10.5 + draw(9.0),
            draw(1.0),
            draw(1.0),
            draw(300.0),
            draw(40.0)
        );
        let frames =
            game.run(&format!("teleport {} {} {}; {play}; move 0 0; turn 0 0; wait 3", feet.x, feet.y, feet.z));
        let stopped = frames
            .windows(2)
            .rposition(|pair| pair[0].eye.distance(pair[1].eye) > 1e-4 || pair[0].view.yaw != pair[1].view.yaw);
        assert!(
            sharpest_step(&frames[(stopped.unwrap() + 61).min(frames.len() - 2)..]) < 1e-3,
            "{}: {play}",
            landmark.name
        );
    }
}
