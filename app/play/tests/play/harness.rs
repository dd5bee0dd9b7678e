//! Small levels, and a way to play scripts on them.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use boomcam_camera::settings::Policy;
use boomcam_camera::{Mode, World};
use boomcam_play::script::{Instruction, Playback, Script};
use boomcam_play::{Event, Frame, Level, MapSource, Play, Settings};
use boomcam_scene::{
    Alpha, Behaviour, Bounds, Instance, Material, MovingNode, NodePose, Place, Prop, Roles, Scene, Shape, Track, Vertex,
};
use fastrand::Rng;
use glam::{DAffine3, DQuat, DVec2, DVec3, Vec2, Vec3, Vec4};

pub const DT: f64 = 1.0 / 60.0;

/// Commands that give every mode one wall rule. Tests that meet walls run under both.
pub const RULES: [&str; 2] = [
    "set client.camera.collision.policy anticipate; set client.camera.rig.anticipate on;",
    "set client.camera.collision.policy reactive; set client.camera.rig.anticipate off;",
];

#[derive(Clone, Default)]
pub struct Build(Scene);

/// A floor at y = 0 to build on.
pub fn floor() -> Build {
    Build::default().quad([[-500.0, 0.0, -500.0], [-500.0, 0.0, 500.0], [500.0, 0.0, 500.0], [500.0, 0.0, -500.0]])
}

impl Build {
    pub fn quad(mut self, corners: [[f64; 3]; 4]) -> Self {
        let corners = corners.map(DVec3::from);
        let origin = Bounds::of(corners).local_origin();
        let vertices =
            corners.map(|corner| Vertex::new((corner - origin).as_vec3(), Vec3::Y, Vec2::ZERO, Vec4::ONE)).into();
        self.0.shapes.push(Shape { vertices, triangles: vec![[0, 1, 2], [0, 2, 3]] });
        self.0.instances.push(Instance {
            name: String::new(),
            shape: self.0.shapes.len() - 1,
            transform: DAffine3::from_translation(origin),
            material: 0,
            roles: Roles::SOLID,
            node: None,
            first_light: 0,
        });
        self
    }

    pub fn block(self, min: [f64; 3], max: [f64; 3]) -> Self {
        let corners = Bounds { min: min.into(), max: max.into() }.corners();
        Bounds::FACES.into_iter().fold(self, |build, face| build.quad(face.map(|corner| corners[corner].into())))
    }

    /// Six slabs round a hollow.
    pub fn room(self, min: [f64; 3], max: [f64; 3]) -> Self {
        (0..6).fold(self, |build, side| {
            let (axis, mut low, mut high) = (side / 2, min.map(|v| v - 0.2), max.map(|v| v + 0.2));
            if side % 2 == 0 {
                high[axis] = min[axis]
            } else {
                low[axis] = max[axis]
            }
            build.block(low, high)
        })
    }

    /// A wall across the boom, its face `z` behind the origin.
    pub fn wall_behind(self, z: f64) -> Self {
        self.block([-5.0, 0.0, z], [5.0, 4.0, z + 0.1])
    }

    /// It starts 1 m ahead, and rises for 10 m of its length.
    pub fn ramp(self, degrees: f64) -> Self {
        let (y, z) = (10.0 * degrees.to_radians().sin(), -1.0 - 10.0 * degrees.to_radians().cos());
        self.quad([[-5.0, 0.0, -1.0], [5.0, 0.0, -1.0], [5.0, y, z], [-5.0, y, z]])
    }

    /// A quad with this much opacity.
    pub fn pane(self, corners: [[f64; 3]; 4], opacity: f32) -> Self {
        let mut build = self.quad(corners);
        let base_color = Vec3::ONE.extend(opacity);
        build.0.materials.push(Material { base_color, alpha: Alpha::Blend, ..Material::grid() });
        build.0.instances.last_mut().unwrap().material = build.0.materials.len();
        build
    }

    /// A box that moves.
    pub fn prop(self, min: [f64; 3], max: [f64; 3], behaviour: Behaviour) -> Self {
        let bounds = Bounds { min: min.into(), max: max.into() };
        let first = self.0.instances.len();
        let mut build = self.block((bounds.size() / -2.0).into(), (bounds.size() / 2.0).into());
        let instances = build.0.instances.split_off(first);
        build.0.props.push(Prop { name: String::new(), instances, bounds, behaviour, is_addition: false });
        build
    }

    /// Whatever `add` builds becomes one node, which `track` moves about the origin.
    pub fn moving(self, track: Track, add: impl Fn(Self) -> Self) -> Self {
        let first = self.0.instances.len();
        let mut build = add(self);
        for instance in &mut build.0.instances[first..] {
            instance.node = Some(build.0.nodes.len());
        }
        build.0.nodes.push(MovingNode {
            name: String::new(),
            parent: None,
            world_from_parent: DAffine3::IDENTITY,
            rest: NodePose::IDENTITY,
            clip: String::new(),
            loop_seconds: *track.times.last().unwrap(),
            tracks: vec![track],
            is_lift: false,
            is_addition: false,
        });
        build
    }

    /// A box that turns `channel` on while the player is in it.
    pub fn trigger(mut self, min: [f64; 3], max: [f64; 3], channel: usize) -> Self {
        let bounds = Bounds { min: min.into(), max: max.into() };
        let behaviour = Behaviour::Trigger { channel };
        self.0.props.push(Prop { name: String::new(), instances: Vec::new(), bounds, behaviour, is_addition: false });
        self
    }

    pub fn level(mut self, spawn: Option<Place>) -> Level {
        self.0.materials.insert(0, Material::grid());
        let scene = Scene { spawn, ..self.0 };
        Level::from_scene(MapSource::new("test"), scene)
    }

    /// Starts at the origin, with the default settings.
    pub fn start(self) -> Game {
        Game::on(Arc::new(self.level(Some(Place::default()))))
    }

    pub fn run(self, script: &str) -> Vec<Frame> {
        self.start().run(script)
    }

    pub fn end(self, script: &str) -> Frame {
        self.start().end(script)
    }
}

pub struct Game(pub Play);

impl Game {
    pub fn on(level: Arc<Level>) -> Self {
        Self(Play::new(level, Settings::default()))
    }

    pub fn in_yard() -> Self {
        static YARD: LazyLock<Arc<Level>> =
            LazyLock::new(|| Arc::new(Level::load(MapSource::new("builtin:yard"), &|_| {}).unwrap()));
        Self::on(YARD.clone())
    }

    /// A semicolon ends a line too.
    pub fn run(&mut self, script: &str) -> Vec<Frame> {
        let script = Script::parse(&script.replace(';', "\n"), "test", Path::new("")).unwrap();
        let mut frames = Vec::new();
        let mut playback = Playback::new(script);
        while let Some(instruction) = playback.next_instruction(&self.0) {
            match instruction {
                Instruction::Play(command) => drop(self.0.apply(&command)),
                Instruction::Frame { seconds, .. } => frames.push(self.0.frame(seconds).unwrap()),
                other => panic!("{other:?} needs a viewer"),
            }
        }
        frames
    }

    pub fn end(&mut self, script: &str) -> Frame {
        self.run(script).pop().expect("the script runs a frame")
    }
}

pub fn events(frames: &[Frame]) -> Vec<Event> {
    frames.iter().flat_map(|frame| frame.events.clone()).collect()
}

/// The least and the greatest.
pub fn extremes(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values
        .into_iter()
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), value| (least.min(value), most.max(value)))
}

#[track_caller]
pub fn close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// The share of a gap that is left after easing at `rate` for `seconds`.
pub fn left(rate: f64, seconds: f64) -> f64 {
    (-rate * seconds).exp()
}

pub fn side_wall() -> Build {
    floor().block([0.32, 0.0, -5.0], [0.52, 3.0, 5.0])
}

pub fn near_corners(frame: &Frame, aspect: f64) -> [DVec3; 4] {
    let view = &frame.view;
    let rotation = DQuat::from_rotation_y(view.yaw.to_radians()) * DQuat::from_rotation_x(view.pitch.to_radians());
    let half = (view.fov / 2.0).to_radians().tan();
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
        .map(|(x, y)| DVec3::from(view.lens) + rotation * DVec3::new(x * half * aspect, y * half, -1.0) * view.near)
}

pub fn lens(frame: &Frame) -> DVec3 {
    frame.view.lens.into()
}

#[track_caller]
pub fn near(actual: DVec3, expected: [f64; 3], tolerance: f64) {
    assert!(actual.distance(expected.into()) <= tolerance, "{actual} is not within {tolerance} of {expected:?}");
}

/// The lens's longest move from one frame to the next.
pub fn longest_stride(frames: &[Frame]) -> f64 {
    extremes(frames.windows(2).map(|pair| lens(&pair[0]).distance(lens(&pair[1])))).1
}

/// Whether the ball round the near plane is clear, and the lens can see the pivot or, under `anticipate`, a point near it.
pub fn keeps_promise(frame: &Frame, play: &Play) -> bool {
    let (view, ball) = (&frame.view, near_corners(frame, 16.0 / 9.0)[0].distance(lens(frame)));
    let (world, right) = (&play.level().world, DQuat::from_rotation_y(view.yaw.to_radians()) * DVec3::X * 0.25);
    let sees = |offset: &DVec3| {
        let (way, length) = (DVec3::from(view.pivot) + offset - lens(frame)).normalize_and_length();
        world.sweep(view.lens, way.into(), length, 0.0).is_none()
    };
    let camera = &play.settings().camera;
    let peeks =
        if view.mode == Mode::Player { camera.collision.policy == Policy::Anticipate } else { camera.rig.anticipate };
    let points = if peeks { 4 } else { 1 };
    world.room(view.lens, 1.0) >= ball.min(1.0)
        && [DVec3::ZERO, right, -right, DVec3::NEG_Y * 0.4][..points].iter().any(sees)
}

pub fn distances(frames: &[Frame]) -> Vec<f64> {
    frames.iter().map(|frame| frame.view.distance).collect()
}

pub fn shortest(frames: &[Frame]) -> f64 {
    extremes(distances(frames)).0
}

/// The distance's greatest change from one frame to the next.
pub fn sharpest_step(frames: &[Frame]) -> f64 {
    extremes(distances(frames).windows(2).map(|pair| (pair[1] - pair[0]).abs())).1
}

/// Where a point is in a 16:9 view. The edges are at -1 and 1, and a point behind the camera is infinitely far out.
pub fn on_screen(frame: &Frame, point: DVec3) -> DVec2 {
    let local = DQuat::from_array(frame.view.rotation()).inverse() * (point - lens(frame));
    let half_height = (-local.z).max(0.0) * (frame.view.fov / 2.0).to_radians().tan();
    DVec2::new(local.x / (half_height * 16.0 / 9.0), local.y / half_height)
}

pub fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * random.f64()
}
