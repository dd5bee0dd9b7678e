use boomcam_play::Event;
use boomcam_scene::{Behaviour, PropDraw};
use glam::DVec3;

use crate::harness::*;

impl Game {
    pub fn visit(name: &str) -> Self {
        let mut game = Self::in_yard();
        let place = game.0.level().scene.landmarks.iter().find(|landmark| landmark.name == name).unwrap().place;
        game.run(&format!("teleport {} {} {}; look {} 0", place.feet.x, place.feet.y, place.feet.z, place.yaw_degrees));
        game
    }

    fn props(&mut self, wanted: impl Fn(Behaviour) -> bool) -> Vec<PropDraw> {
        let frame = self.end("step 0");
        let draws = self.0.level().scene.props.iter().zip(self.0.draw_lists(&frame).remove(0).props);
        draws.filter(|(prop, _)| wanted(prop.behaviour)).map(|(_, draw)| draw).collect()
    }

    /// Steers toward each point in turn.
    fn follow(&mut self, route: &[(f64, f64)]) -> DVec3 {
        let mut feet = self.end("step 0").feet;
        for &(x, z) in route {
            for _ in 0..300 {
                if (x - feet.x).hypot(z - feet.z) < 0.15 {
                    break;
                }
                feet = self
                    .end(&format!("look {} 0; move 0 1; step {DT}", (feet.x - x).atan2(feet.z - z).to_degrees()))
                    .feet;
            }
        }
        self.end("move 0 0; wait 1").feet
    }
}

#[test]
fn every_landmark_can_be_stood_at() {
    for landmark in Game::in_yard().0.level().scene.landmarks.clone() {
        let frame = Game::visit(&landmark.name).end("wait 1");
        assert!(frame.grounded && frame.feet.distance(landmark.place.feet) < 0.05, "{}: {}", landmark.name, frame.feet);
        close(frame.eye.y - frame.feet.y, 1.6, 1e-9);
    }
}

#[test]
fn the_stairs_and_the_ramp_reach_the_terrace() {
    for name in ["Stairs", "Ramp"] {
        close(Game::visit(name).end("move 0 1; wait 4").feet.y, 2.16, 1e-3);
    }
}

#[test]
fn the_tower_can_be_climbed_and_jumped_from() {
    let mut game = Game::in_yard();
    game.run("teleport 20.1 0 -33.5");
    let corners =
        [(20.1, -27.1), (25.9, -27.1), (25.9, -32.9), (20.1, -32.9), (20.1, -27.1), (23.0, -27.1), (23.0, -24.2)];
    close(game.follow(&corners).y, 12.6, 1e-3);
    assert!(game.end("look 180 0; move 0 1; wait 2.5").feet.y < 2.2);
}

#[test]
fn the_corridor_the_pool_and_the_crawlspace_can_be_passed() {
    assert!(Game::visit("Tight corridor").follow(&[(-26.4, -14.6), (-20.5, -14.6)]).x > -21.0);
    let mut game = Game::visit("Pool");
    close(game.follow(&[(2.0, -3.0)]).y, -0.9, 1e-3);
    close(game.follow(&[(2.0, -14.0)]).y, 0.0, 1e-3);
    let mut game = Game::visit("Crawlspace");
    assert!(game.end("move 0 1; wait 2").feet.z > 14.0);
    assert!(game.end("key Ctrl down; wait 4.5").feet.z < 6.5);
}

#[test]
fn the_one_sided_wall_stops_the_player_from_both_sides() {
    close(Game::visit("One-sided wall").end("move 0 1; wait 2").feet.z, 15.3, 1e-3);
    close(Game::in_yard().end("teleport 23 0 12; move 0 -1; wait 2").feet.z, 14.7, 1e-3);
}

#[test]
fn a_button_opens_the_gate() {
    let walk_out = "teleport 0 0 20; look 180 0; move 0 1; wait 2";
    assert!(Game::in_yard().end(walk_out).feet.z < 24.0);
    let mut game = Game::visit("Buttons");
    assert_eq!(events(&game.run("key E tap; wait 2")), [Event::Use]);
    assert!(game.end(walk_out).feet.z > 26.0);
}

#[test]
fn the_trigger_lights_the_lamps_while_it_is_stood_in() {
    let glows = |game: &mut Game| {
        extremes(
            game.props(|behaviour| matches!(behaviour, Behaviour::Lamp { .. })).iter().map(|lamp| lamp.glow.into()),
        )
    };
    let mut game = Game::visit("Trigger");
    assert_eq!(glows(&mut game), (0.0, 0.0));
    game.follow(&[(0.0, -29.0)]);
    assert_eq!(glows(&mut game), (1.0, 1.0));
    game.follow(&[(0.0, -32.0)]);
    assert_eq!(glows(&mut game), (0.0, 0.0));
}

#[test]
fn a_crate_rests_until_pushed_and_never_stops_the_camera() {
    let lone_crate = |game: &mut Game| {
        game.props(|behaviour| behaviour == Behaviour::Crate).last().unwrap().world_from_model.translation
    };
    let mut game = Game::in_yard();
    game.run("wait 2");
    assert!(lone_crate(&mut game).abs_diff_eq(DVec3::new(8.0, 0.4, 4.4), 0.01));
    close(game.end("teleport 10.5 0 -1; distance 5; wait 1").view.distance, 5.0, 1e-9);
    game.run("teleport 8 0 6; move 0 1; wait 2");
    assert!(lone_crate(&mut game).z < 3.0);
}
