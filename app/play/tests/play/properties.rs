//! What holds under any input, settings and time steps. Each case is seeded, and a failure prints its script.

use std::sync::Arc;

use boomcam_play::settings::{Kind, catalog};
use fastrand::Rng;

use crate::harness::*;

fn time_step(random: &mut Rng) -> f64 {
    [0.0, 1e-9, 1.0 / 240.0, DT, DT, 1.0 / 30.0, 0.2 * random.f64(), 10.0][random.usize(..8)]
}

fn random_settings(random: &mut Rng, allowed: impl Fn(&str) -> bool) -> String {
    let mut script = String::new();
    for setting in catalog().iter().filter(|setting| allowed(&setting.key)) {
        let value = match &setting.kind {
            _ if random.u8(..4) > 0 => continue,
            Kind::Switch => random.bool().to_string(),
            &Kind::Number { min, max, whole } => {
                let value = [min, max, min + (max - min) * random.f64().powi(4)][random.usize(..3)];
                if whole { value.round() } else { value }.to_string()
            }
            Kind::Choice(choices) => random.choice(choices).unwrap().clone(),
            Kind::Text if setting.key.ends_with("detents") => {
                random.choice(["3", "0.01, 0.02, 90000", "2, 20, 200"]).unwrap().into()
            }
            Kind::Text if setting.key.ends_with("keys") => {
                random.choice(["0.5:2", "0:1, 0.1:900, 1:0.001", "0:1, 0.2:1, 1:3"]).unwrap().into()
            }
            Kind::Text | Kind::Color | Kind::Numbers { .. } => continue,
        };
        script += &format!("set {} {value};", setting.key);
    }
    script
}

fn random_play(random: &mut Rng, frames: usize) -> String {
    let mut frame = || {
        let input = match random.u8(..16) {
            0..3 => format!("wheel {}", between(random, -9.0, 7.0)),
            3 => format!("wheel-pixels {}", between(random, -200.0, 200.0)),
            4..8 => format!("mouse {} {}", between(random, -900.0, 900.0), between(random, -900.0, 600.0)),
            8 | 9 => format!("move {} {}", between(random, -1.0, 1.0), between(random, -1.0, 1.0)),
            10 => format!("key {} tap", random.choice(["F5", "Space", "V", "E"]).unwrap()),
            11 => {
                format!("key {} {}", random.choice(["Shift", "Ctrl"]).unwrap(), random.choice(["down", "up"]).unwrap())
            }
            12 => format!(
                "teleport {} {} {}",
                between(random, -3.0, 3.0),
                between(random, -1.0, 6.0),
                between(random, -3.0, 3.0)
            ),
            _ => String::new(),
        };
        format!("{input}; step {};", time_step(random))
    };
    (0..frames).map(|_| frame()).collect()
}

fn cluttered() -> Build {
    floor().wall_behind(2.0).ramp(30.0).block([1.0, 1.3, -2.0], [3.0, 1.6, 2.0])
}

#[test]
fn everything_stays_finite_and_the_pitch_within_its_limit() {
    for (seed, rule) in (0..60).flat_map(|seed| RULES.map(|rule| (seed, rule))) {
        let random = &mut Rng::with_seed(seed);
        let script = random_settings(random, |_| true) + rule + &random_play(random, 150);
        for frame in cluttered().run(&script) {
            let (view, text) = (frame.view, format!("{frame:?}"));
            assert!(!text.contains("NaN") && !text.contains("inf"), "{text}\n{script}");
            assert!(
                (-89.0..=view.pitch_limit.max(-89.0)).contains(&view.pitch) && view.pitch_limit <= 89.0,
                "{text}\n{script}"
            );
            assert!(view.fov > 0.0 && view.fov < 180.0 && view.near > 0.0 && view.distance >= 0.0, "{text}\n{script}");
        }
    }
}

#[test]
fn at_rest_the_camera_is_still_at_any_settings() {
    let cramped = cluttered().block([-0.9, 0.0, 1.0], [-0.8, 3.0, 1.1]).room([-3.5, 0.0, -3.5], [3.5, 3.2, 3.5]);
    let level = Arc::new(
        cramped.pane([[-3.0, 0.0, -1.5], [0.0, 0.0, -1.0], [0.0, 3.0, -1.0], [-3.0, 3.0, -1.5]], 0.2).level(None),
    );
    for seed in 0..240 {
        let random = &mut Rng::with_seed(seed);
        // A slow ease would still be on its way after the wait. So half the cases end it with a very long frame, and the
        // other half, which come to rest by themselves, keep the default rates.
        let skips_ahead = seed / 4 % 2 == 0;
        let skip = if skips_ahead { "wait 1; step 1000;" } else { "" };
        let is_slow =
            |key: &str| ["rate", "speed", "seconds", "halflife"].iter().any(|end| key.to_lowercase().ends_with(end));
        let settings =
            random_settings(random, |key| key.starts_with("client.camera") && (skips_ahead || !is_slow(key)));
        let mode = ["player", "rig", "shoulder", "photo"][seed as usize % 4];
        let mut draw = |least: f64, most: f64| between(random, least, most);
        let script = format!(
            "{settings} teleport {} 0 {}; mode {mode}; distance {}; look {} {}; move {} 1; turn {} 0; wait 0.5
            move 0 0; turn 0 0; {skip} fps {}; wait 8",
            draw(-3.0, 0.5),
            draw(-0.5, 1.6),
            draw(0.0, 12.0),
            draw(-180.0, 180.0),
            draw(-60.0, 30.0),
            draw(-1.0, 1.0),
            draw(-200.0, 200.0),
            draw(20.0, 70.0).round(),
        );
        let frames = Game::on(level.clone()).run(&script);
        let stride = longest_stride(&frames[frames.len() - 40..]);
        assert!(stride < 1e-3, "{seed}: {stride}\n{script}");
    }
}

#[test]
fn once_eased_the_pitch_is_within_the_grounded_limit() {
    for seed in 0..30 {
        let script = random_play(&mut Rng::with_seed(seed), 100) + "noclip off; move 0 0; turn 0 90; wait 8";
        let view = floor().end(&script).view;
        let expected = if view.target == 0.0 { 89.0 } else { -10.0 * ((view.target - 300.0) / 350.0).max(0.0) };
        assert!((view.pitch - expected).abs() < 1e-6, "{view:?}\n{script}");
    }
}

#[test]
fn no_flick_crosses_the_barrier() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (pause, inward) = (between(random, 0.05, 1.0), random.bool());
        let start = if inward { between(random, 209.0, 650.0) } else { between(random, 0.0, 207.0) };
        let mut script = format!("set client.camera.zoom.barrierPause {pause}; distance {start};");
        let frames = random.u32(1..20);
        for _ in 0..frames {
            let notches = between(random, 0.0, 30.0) * if inward { 1.0 } else { -1.0 };
            let input =
                if random.bool() { format!("wheel {notches}") } else { format!("wheel-pixels {}", 40.0 * notches) };
            script += &format!("{input}; step {};", random.f64() * pause / f64::from(frames));
        }
        let target = floor().end(&script).view.target;
        assert!(if inward { target >= 208.0 } else { target <= 208.0 }, "{target}\n{script}");
    }
}

#[test]
fn look_input_is_conserved() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let play = random_play(random, 150);
        // Either could put the player under the floor, and the respawn that follows sets the aim.
        let play: Vec<&str> =
            play.split(';').filter(|command| !command.contains("teleport") && !command.contains("key V")).collect();
        let counts: f64 = play
            .iter()
            .filter_map(|command| command.strip_prefix("mouse ")?.split(' ').next()?.parse::<f64>().ok())
            .sum();
        let script = format!(
            "{} distance 450; {}; step 1000",
            random_settings(random, |key| key.starts_with("client.camera")),
            play.join(";")
        );
        let turns = (floor().end(&script).view.yaw + 0.1 * counts) / 360.0;
        assert!((turns - turns.round()).abs() < 1e-8, "{turns}\n{script}");
    }
}

#[test]
fn at_rest_at_distance_zero_the_field_is_exactly_the_users() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let fov = between(random, 10.0, 140.0);
        let settings = random_settings(random, |key| {
            key.starts_with("client.camera") && !key.ends_with("speedFov.easeRate") && !key.ends_with("fixedFov")
        });
        let script = format!(
            "{settings} set client.camera.fov {fov}; {} move 0 0; distance 0; wait 1; step 1000",
            random_play(random, 60)
        );
        assert_eq!(floor().end(&script).view.fov, fov, "{script}");
    }
}
