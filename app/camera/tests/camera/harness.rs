//! The least game that can drive a camera, and a way to play short scripts in it.
//!
//! The body has no physics. It goes where the stick points at a steady speed, through any wall, and hangs in the air
//! wherever it is put. The commands are a few of the viewer's, and `set` takes the library's own keys.

use boomcam_camera::{Camera, Input, Mode, Settings, Target, View, World};
use glam::{DQuat, DVec2, DVec3};

pub use crate::boxes::{Boxes, floor, side_wall};

pub const DT: f64 = 1.0 / 60.0;
pub const EYE_HEIGHT: f64 = 1.6;
const DEGREES_PER_MOUSE_COUNT: f64 = 0.1;

/// Commands that give every mode one wall rule.
pub const ANTICIPATE: &str = "set collision.policy anticipate; set rig.anticipate on";
pub const REACTIVE: &str = "set collision.policy reactive; set rig.anticipate off";
pub const RULES: [&str; 2] = [ANTICIPATE, REACTIVE];

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Seconds since the start, at the frame's end.
    pub time: f64,
    pub feet: DVec3,
    pub eye: DVec3,
    pub view: View,
}

pub struct Game {
    pub camera: Camera,
    pub world: Boxes,
    /// Gathers the input for the next frame.
    pub input: Input,
    stick: DVec2,
    speed: f64,
    fps: f64,
    time: f64,
}

impl Boxes {
    /// A game at the origin, with the default settings.
    pub fn start(self) -> Game {
        let input = Input::standing([0.0; 3], EYE_HEIGHT);
        Game { camera: Camera::default(), world: self, input, stick: DVec2::ZERO, speed: 4.0, fps: 60.0, time: 0.0 }
    }

    /// The same, under one of the [`RULES`].
    pub fn under(self, rule: &str) -> Game {
        let mut game = self.start();
        game.run(rule);
        game
    }

    pub fn run(self, script: &str) -> Vec<Frame> {
        self.start().run(script)
    }

    pub fn end(self, script: &str) -> Frame {
        self.start().end(script)
    }
}

impl Game {
    /// Runs commands that have semicolons or line breaks between them.
    pub fn run(&mut self, script: &str) -> Vec<Frame> {
        let mut frames = Vec::new();
        for line in script.split([';', '\n']) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let numbers: Vec<f64> = words.iter().filter_map(|word| word.parse().ok()).collect();
            match (words.as_slice(), numbers.as_slice()) {
                ([], _) => {}
                (["step", _], &[seconds]) => frames.push(self.frame(seconds)),
                (["wait", _], &[seconds]) => {
                    for _ in 0..(seconds * self.fps).round() as u32 {
                        frames.push(self.frame(self.fps.recip()));
                    }
                }
                (["set", key, value @ ..], _) => self.set(key, &value.join(" ")),
                (["mode", name], _) => self.camera.set_mode(mode_named(name)),
                (["noclip", switch], _) => self.input.noclip = *switch == "on",
                (["aim", switch], _) => self.input.aiming = *switch == "on",
                (["lock", "off"], _) => self.input.target = None,
                ([command, ..], numbers) => self.apply(command, numbers),
            }
        }
        frames
    }

    pub fn end(&mut self, script: &str) -> Frame {
        self.run(script).pop().expect("the script runs a frame")
    }

    fn set(&mut self, key: &str, value: &str) {
        let mut settings: Settings = self.camera.settings().clone();
        settings.set(key, value).unwrap();
        self.camera.set_settings(settings).unwrap();
    }

    fn apply(&mut self, command: &str, numbers: &[f64]) {
        match (command, numbers) {
            ("fps", &[fps]) => self.fps = fps,
            ("size", &[width, height]) => self.input.aspect = width / height,
            ("speed", &[metres_a_second]) => self.speed = metres_a_second,
            ("move", &[right, forward]) => self.stick = DVec2::new(right, forward).clamp_length_max(1.0),
            ("look", &[yaw, pitch]) => self.camera.set_aim(yaw, pitch).unwrap(),
            ("turn", &[yaw, pitch]) => self.input.look_rate = [yaw, pitch],
            ("mouse", &[right, down]) => self.input.look = (DVec2::new(right, down) * -DEGREES_PER_MOUSE_COUNT).into(),
            ("wheel", &[notches]) => self.input.zoom_notches += notches,
            ("wheel-pixels", &[pixels]) => self.input.zoom_pixels += pixels,
            ("cycle-view", []) => self.input.cycle_view = true,
            ("swap-shoulder", []) => self.camera.swap_shoulder(),
            ("distance", &[metres]) => self.camera.set_distance(metres).unwrap(),
            ("shake", &[strength, seconds]) => self.camera.shake(strength, seconds, 0).unwrap(),
            ("shake", &[strength, seconds, seed]) => self.camera.shake(strength, seconds, seed as u64).unwrap(),
            ("lock", &[x, y, z, radius]) => self.input.target = Some(Target::new([x, y, z], radius)),
            ("recentre", []) => self.camera.recentre(),
            ("teleport", &[x, y, z]) => {
                self.input.feet = [x, y, z];
                self.camera.snap();
            }
            _ => panic!("{command} {numbers:?} is no command"),
        }
    }

    pub fn frame(&mut self, dt: f64) -> Frame {
        let yaw = self.camera.move_yaw(self.stick.into(), self.input.look[0] + self.input.look_rate[0] * dt);
        let speed = if self.camera.mode().holds_body() { 0.0 } else { self.speed };
        let velocity = DQuat::from_rotation_y(yaw.to_radians()) * DVec3::new(self.stick.x, 0.0, -self.stick.y) * speed;
        let feet = DVec3::from(self.input.feet) + velocity * dt;
        let eye = feet + DVec3::Y * EYE_HEIGHT;
        self.input.feet = feet.into();
        self.input.eye = eye.into();
        self.input.velocity = velocity.into();
        self.input.grounded = !self.input.noclip && self.world.room(feet.into(), 1.0) < 0.01;

        let view = self.camera.update(&self.input, &self.world, dt).unwrap();
        self.input.look = [0.0; 2];
        self.input.zoom_notches = 0.0;
        self.input.zoom_pixels = 0.0;
        self.input.cycle_view = false;
        self.time += dt;
        Frame { time: self.time, feet, eye, view }
    }
}

fn mode_named(name: &str) -> Mode {
    let modes = [Mode::Player, Mode::Rig, Mode::Shoulder, Mode::Photo, Mode::Free];
    modes.into_iter().find(|mode| format!("{mode:?}").eq_ignore_ascii_case(name)).expect("a mode has that name")
}

/// The least and the greatest.
pub fn extremes(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let values: Vec<f64> = values.into_iter().collect();
    let least = values.iter().copied().reduce(f64::min).expect("there is a value");
    (least, values.into_iter().fold(least, f64::max))
}

#[track_caller]
pub fn close(actual: f64, expected: f64, tolerance: f64) {
    let error = (actual - expected).abs();
    assert!(error <= tolerance, "{actual} is {error} from {expected}");
}

#[track_caller]
pub fn near(actual: DVec3, expected: [f64; 3], tolerance: f64) {
    let error = actual.distance(expected.into());
    assert!(error <= tolerance, "{actual} is {error} from {expected:?}");
}

/// The share of a gap that is left after easing at `rate` for `seconds`.
pub fn left(rate: f64, seconds: f64) -> f64 {
    (-rate * seconds).exp()
}

pub fn lens(frame: &Frame) -> DVec3 {
    frame.view.lens.into()
}

/// The camera's longest move from one frame to the next.
pub fn longest_stride(frames: &[Frame]) -> f64 {
    extremes(frames.windows(2).map(|pair| lens(&pair[0]).distance(lens(&pair[1])))).1
}

/// The view's fastest turn from one frame to the next, in degrees a second.
pub fn fastest_turn(frames: &[Frame]) -> f64 {
    let rotation = |frame: &Frame| DQuat::from_array(frame.view.rotation());
    let rate = |pair: &[Frame]| rotation(&pair[0]).angle_between(rotation(&pair[1])) / (pair[1].time - pair[0].time);
    extremes(frames.windows(2).map(rate)).1.to_degrees()
}

/// Where a point is in a 16:9 view. The edges are at -1 and 1, and a point behind the camera is infinitely far out.
pub fn on_screen(view: &View, point: DVec3) -> DVec2 {
    let local = DQuat::from_array(view.rotation()).inverse() * (point - DVec3::from(view.lens));
    let half_height = (-local.z).max(0.0) * (view.fov / 2.0).to_radians().tan();
    DVec2::new(local.x / (half_height * 16.0 / 9.0), local.y / half_height)
}

/// The angle from the middle of the view to a point, in degrees.
pub fn off_centre(view: &View, point: DVec3) -> f64 {
    (point - DVec3::from(view.lens)).angle_between(view.forward().into()).to_degrees()
}

pub fn between(random: &mut fastrand::Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * random.f64()
}

pub fn near_corners(frame: &Frame, aspect: f64) -> [DVec3; 4] {
    let view = &frame.view;
    let half_height = (view.fov / 2.0).to_radians().tan();
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, y)| {
        let corner = DVec3::new(x * half_height * aspect, y * half_height, -1.0) * view.near;
        lens(frame) + DQuat::from_array(view.rotation()) * corner
    })
}
