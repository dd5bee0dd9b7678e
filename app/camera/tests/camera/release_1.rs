//! Uses every public item of the first release, as a game would.
//!
//! Never edit this file. It stands for the games that were written against that release, so if it stops compiling or
//! passing, the library has broken them. A later release gets a file of its own.

use std::fmt::Debug;

use boomcam_camera::settings::{
    self, AimLag, Air, BodyFade, Collision, Facing, FarLook, FocusLag, Free, LagKind, Noclip, OcclusionOutline,
    OverShoulder, Pitch, Policy, Rig, RigMode, SpeedFov, ThirdPerson, Zoom, ZoomFov,
};
use boomcam_camera::wire::{self, RemoteFacing};
use boomcam_camera::{
    Camera, Clearance, Cues, Cutaway, Direction, Error, Input, Mode, OpenSpace, Reach, Settings, View, World,
};

const DT: f64 = 1.0 / 60.0;

/// An endless wall at z = 3. It has only the two methods that a world must have.
struct Wall;

impl World for Wall {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        Some((3.0 - radius - from[2]) / direction[2]).filter(|travel| (0.0..=length).contains(travel))
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        (3.0 - at[2]).abs().min(limit)
    }
}

/// Reeds all round, in water whose surface is at y = 5. It has the provided methods too.
struct Marsh;

impl World for Marsh {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        OpenSpace.sweep(from, direction, length, radius)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        OpenSpace.room(at, limit)
    }

    fn is_screened(&self, _from: [f64; 3], _direction: [f64; 3], _length: f64) -> bool {
        true
    }

    fn water_level(&self, _at: [f64; 3]) -> Option<f64> {
        Some(5.0)
    }
}

fn standing() -> Input {
    Input::standing([0.0; 3], 1.6)
}

fn after_two_seconds(camera: &mut Camera, world: &impl World) -> View {
    (0..120).map(|_| camera.update(&standing(), world, DT).unwrap()).last().unwrap()
}

#[test]
fn the_types_have_their_traits() {
    fn is_shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn is_plain<T: Copy + Debug + Send + Sync + 'static>() {}
    fn has_default<T: Default>() {}
    fn compares<T: PartialEq>() {}
    fn is_word<T: Copy + Debug + Eq + Send + Sync + 'static>() {}

    is_shared::<(Camera, Settings, Reach, Error)>();
    is_plain::<(Input, View, Cutaway, OpenSpace, RemoteFacing)>();
    has_default::<(Camera, Cues, Mode, OpenSpace, RemoteFacing, Policy, Facing, RigMode, LagKind)>();
    compares::<(Input, View, Cutaway, Error)>();
    is_word::<(Mode, Clearance, Cues, Direction, Policy, Facing, RigMode, LagKind)>();

    let error: Box<dyn std::error::Error + Send + Sync> = Camera::default().set_distance(-1.0).unwrap_err().into();
    assert!(error.to_string().contains("distance"));
}

/// Reads and writes each field at its type.
macro_rules! uses_fields {
    ($group:ty { $($field:ident: $kind:ty),* }) => {
        let original = <$group>::default();
        let mut copy = original.clone();
        $(
            let value: &$kind = &original.$field;
            copy.$field.clone_from(value);
        )*
        assert_eq!(copy, original);
        #[cfg(feature = "serde")]
        assert_eq!(serde_json::from_value::<$group>(serde_json::to_value(&copy).unwrap()).unwrap(), original);
        #[cfg(feature = "schemars")]
        assert!(schemars::schema_for!($group).get("properties").is_some());
    };
}

#[test]
#[rustfmt::skip]
fn the_settings_have_their_fields() {
    uses_fields!(Settings { fov: f64, fixed_fov: f64, near: f64, first_person_body: bool, blend_seconds: f64,
        shake_scale: f64, zoom: Zoom, body_fade: BodyFade, collision: Collision, pitch: Pitch, noclip: Noclip,
        zoom_fov: ZoomFov, speed_fov: SpeedFov, far_look: FarLook, third_person: ThirdPerson, cutaway: settings::Cutaway,
        occlusion_outline: OcclusionOutline, rig: Rig, over_shoulder: OverShoulder, free: Free });
    uses_fields!(Zoom { binding: String, invert: bool, detents: String, ease_rate: f64, first_person_snap: f64,
        release_rate: f64, barrier: bool, barrier_pause: f64, barrier_nudge: f64, barrier_nudge_rate: f64,
        max_steps_per_burst: u32, burst_gap: f64 });
    uses_fields!(BodyFade { near: f64, far: f64 });
    uses_fields!(Collision { policy: Policy, start_back: f64, radius: f64, max_distance: f64, pull_in_slack_meters:
        f64, pull_in_rate: f64, release_hold_seconds: f64, look_ahead_seconds: f64, return_rate: f64, pole_width: f64
        });
    uses_fields!(Pitch { unlock_meters: f64, lock_meters: f64, up_limit_degrees: f64, far_start_meters: f64,
        far_limit_degrees: f64, air: Air });
    uses_fields!(Air { enabled: bool, margin_meters: f64, min_height_meters: f64, ease_rate: f64, close_rate: f64 });
    uses_fields!(Noclip { free: bool, exit_rate: f64 });
    uses_fields!(ZoomFov { enabled: bool, keys: String });
    uses_fields!(SpeedFov { enabled: bool, degrees: f64, ease_rate: f64 });
    uses_fields!(FarLook { smoothing: bool, seconds: f64 });
    uses_fields!(ThirdPerson { facing: Facing, facing_turn_rate: f64, facing_min_speed: f64, facing_send_degrees: f64
        });
    uses_fields!(settings::Cutaway { enabled: bool, body_radius: f64, size: f64, softness: f64, depth_margin: f64, min_radius:
        f64, floor_height: f64, fade_seconds: f64 });
    uses_fields!(OcclusionOutline { enabled: bool, color: [u8; 4], width: f64, fade_in_seconds: f64, fade_out_seconds:
        f64, max_distance: f64 });
    uses_fields!(Rig { mode: RigMode, distance: f64, target_height: f64, shoulder: f64, minimum_pitch: f64,
        maximum_pitch: f64, position_half_life: f64, rotation_half_life: f64, clearance_radius: f64, obstacles: bool,
        anticipate: bool, blend_seconds: f64, recentre_delay: f64, recentre_rate: f64, focus_lag: FocusLag, aim_lag:
        AimLag });
    uses_fields!(FocusLag { kind: LagKind, rate: f64, max_speed: f64 });
    uses_fields!(AimLag { kind: LagKind, rate: f64, max_speed: f64 });
    uses_fields!(OverShoulder { radius: f64, up: f64, right: f64, coupled: bool });
    uses_fields!(Free { speed: f64, speed_growth: f64, clearance: f64, through_ground: bool, along_view: bool,
        move_smoothing: f64, look_smoothing: f64 });
    uses_fields!(Reach { reach: f64, lead_seconds: f64 });
}

#[test]
fn a_camera_keeps_the_choices_in_its_settings() {
    let kinds = [LagKind::HalfLife, LagKind::Percentage, LagKind::SpeedLimit, LagKind::SpeedLimitSlowDown];
    for (index, kind) in kinds.into_iter().enumerate() {
        let mut settings = Settings::default();
        settings.rig.aim_lag.kind = kind;
        settings.rig.mode = [RigMode::Follow, RigMode::Orbit][index % 2];
        settings.collision.policy = [Policy::Anticipate, Policy::Reactive][index % 2];
        settings.third_person.facing = [Facing::Movement, Facing::Camera][index % 2];
        let mut camera: Camera = Camera::new(settings.clone()).unwrap();
        assert_eq!(camera.settings(), &settings);
        assert_eq!(camera.set_settings(Settings::default()), Ok(()));
        assert_eq!(camera.settings(), &Settings::default());
    }
}

#[test]
fn every_input_goes_in_and_every_part_of_the_view_comes_out() {
    let mut input = standing();
    input.feet = [1.0, 0.0, 0.0];
    input.eye = [1.0, 1.6, 0.0];
    input.standing_eye_height = 1.6;
    input.velocity = [0.0; 3];
    input.sprint = 0.0;
    input.grounded = true;
    input.noclip = false;
    input.headset = false;
    input.heading = Some(30.0);
    input.look = [10.0, -5.0];
    input.look_rate = [2.0, 0.0];
    input.fly = [0.0; 3];
    input.zoom_notches = -3.0;
    input.zoom_pixels = -40.0;
    input.cycle_view = false;
    input.aspect = 2.0;
    let view: View = Camera::default().update(&input, &OpenSpace, 5.0).unwrap();

    assert_eq!((view.mode, view.clearance, view.crosshair), (Mode::Player, Clearance::Clear, false));
    assert_eq!([view.yaw, view.pitch, view.pitch_limit, view.facing], [20.0, -5.0, 0.0, 30.0]);
    assert_eq!([view.target, view.settled, view.distance, view.from_eye], [2.5; 4]);
    assert_eq!([view.near, view.body_opacity, view.outline_strength, view.speed_factor], [0.05, 1.0, 0.0, 1.0]);
    assert_eq!((view.pivot, view.barrier_charge), (input.eye, None::<f64>));
    assert!(view.fov > 51.0 && view.fov < 60.0);
    let forward: [f64; 3] = view.forward();
    assert!((0..3).all(|axis| (view.lens[axis] + 2.5 * forward[axis] - input.eye[axis]).abs() < 1e-9));

    let Cues { steps, held, refused, crossed, .. } = view.cues;
    assert_eq!((steps, held, refused, crossed), (4_u32, 0_u32, None::<Direction>, None::<Direction>));
    input.zoom_notches = 9.0;
    let refused = Camera::default().update(&input, &OpenSpace, DT).unwrap().cues.refused.unwrap();
    let is_inward = match refused {
        Direction::In => true,
        Direction::Out => false,
    };
    assert!(is_inward);
}

#[test]
fn the_controls_work() {
    let mut camera = Camera::default();
    let detents: &[f64] = camera.detents();
    assert_eq!((detents[1], camera.barrier()), (1.0, Some(208.0)));
    assert_eq!(camera.set_aim(40.0, -10.0), Ok(()));
    assert_eq!(camera.set_distance(4.0), Ok(()));
    assert_eq!((camera.aim(), camera.distance()), ([40.0, -10.0], 4.0));

    for mode in [Mode::Rig, Mode::Shoulder, Mode::Photo, Mode::Free, Mode::Player] {
        camera.set_mode(mode);
        assert_eq!((camera.mode(), after_two_seconds(&mut camera, &OpenSpace).mode), (mode, mode));
        assert_eq!(mode.holds_body(), matches!(mode, Mode::Photo | Mode::Free));
    }

    let at_rest = after_two_seconds(&mut camera, &OpenSpace).lens;
    let moved = Input::standing([9.0, 0.0, 0.0], 1.6);
    camera.set_following(false);
    assert_eq!(camera.update(&moved, &OpenSpace, DT).unwrap().lens, at_rest);
    camera.retarget();
    assert!(camera.update(&moved, &OpenSpace, 5.0).unwrap().lens[0] > at_rest[0] + 8.9);

    camera.snap();
    assert_eq!(camera.shake(0.3, 1.0, 7_u64), Ok(()));
    assert_ne!(camera.update(&standing(), &OpenSpace, DT).unwrap().lens, at_rest);
    camera.snap();
    assert_eq!(camera.update(&standing(), &OpenSpace, DT).unwrap().lens, at_rest);

    assert_eq!(camera.fly_to([1.0, 2.0, 3.0], 10.0, -20.0, 0.0), Ok(()));
    assert_eq!(camera.update(&standing(), &OpenSpace, DT).unwrap().lens, [1.0, 2.0, 3.0]);
}

#[test]
fn a_world_is_asked_directly_by_reference_and_as_a_trait_object() {
    let mut camera = Camera::default();
    camera.set_distance(6.0).unwrap();
    let object: &dyn World = &Wall;
    for view in [after_two_seconds(&mut camera, &Wall), after_two_seconds(&mut camera, &object)] {
        assert!(view.clearance == Clearance::Retracted && (2.0..3.0).contains(&view.distance));
    }
    assert_eq!(after_two_seconds(&mut camera, &&Marsh).outline_strength, 1.0);

    camera.fly_to([0.0, 1.0, 0.0], 0.0, 0.0, 0.0).unwrap();
    let afloat = after_two_seconds(&mut camera, &&Marsh);
    assert!(afloat.clearance == Clearance::Disabled && afloat.lens[1] > 5.0);

    let embedded = Input::standing([0.0, 0.0, 3.0], 1.6);
    let mut camera = Camera::default();
    assert_eq!(camera.update(&embedded, &Wall, DT).unwrap().clearance, Clearance::NoClearance);
    after_two_seconds(&mut camera, &Wall);
    assert_eq!(camera.update(&embedded, &Wall, DT).unwrap().clearance, Clearance::AnchorOverlapped);
}

#[test]
fn the_cutaway_can_be_drawn() {
    let mut camera = Camera::default();
    camera.set_distance(4.0).unwrap();
    let view = after_two_seconds(&mut camera, &OpenSpace);
    let Cutaway { strength, lower, upper, radius, softness, depth_margin, floor, floor_ramps, .. } = view.cutaway;
    assert_eq!([strength, softness, depth_margin, floor], [1.0, 0.5, 0.3, 0.15]);
    assert_eq!((lower, upper, floor_ramps), ([0.0; 3], [0.0, 1.6, 0.0], [[0.0; 3]; 3]));
    assert_eq!(view.cutaway.progress(view.lens, [0.0, 1.6, 2.0], [0.0, 0.0, 1.0]), 1.0);

    let uniform: [[f32; 4]; 6] = view.cutaway.uniform(view.lens);
    assert_eq!(uniform[0], [0.0, -1.6, -4.0, radius as f32]);
    let shader: &'static str = Cutaway::WGSL;
    assert!(shader.contains("fn cutaway_progress(cut: Cutaway, position: vec3f, normal: vec3f) -> f32"));
}

#[test]
fn reach_and_the_wire_work() {
    assert!(Reach::default().includes(&standing(), [0.0, 1.6, -2.0]));
    assert!(!Reach::default().includes(&standing(), [0.0, 1.6, -3.0]));

    let settings = ThirdPerson::default();
    let tail: [u8; 2] = wire::input_tail(90.0, 0.0, &settings).unwrap();
    assert_eq!(wire::read_input_tail(&tail), Ok(Some(90.0)));
    let mut snapshot: Vec<u8> = Vec::new();
    assert_eq!(wire::write_snapshot_tail(&[(7_u32, 90.0)], &mut snapshot), Ok(()));
    assert!(wire::read_snapshot_tail(&snapshot).unwrap().eq([(7, 90.0)]));
    assert_eq!(RemoteFacing::default().update(0.0, Some(90.0), &settings, DT), Ok(90.0));
}

#[test]
fn errors_can_be_taken_apart() {
    let Err(Error::OutOfRange { name, value, min, max, .. }) = Camera::default().set_distance(-1.0) else { panic!() };
    let name: &'static str = name;
    assert_eq!((name, value, min, max), ("distance", -1.0, 0.0, 100_000.0));
    let Err(Error::TailLength { found, expected, .. }) = wire::read_input_tail(&[0]) else { panic!() };
    assert_eq!((found, expected), (1_usize, 2_usize));
}

#[cfg(feature = "toml")]
#[test]
fn a_settings_file_is_read() {
    let text = "version = 1\n[camera]\nfov = 1\n[client.hud]\nscale = 2\n[client.camera.rig]\nshoulder = 0.8";
    assert_eq!(Settings::from_toml(text).unwrap().rig.shoulder, 0.8);
    assert!(matches!(Settings::from_toml("client.camera.fov = 900"), Err(Error::OutOfRange { value: 900.0, .. })));
    let Err(Error::Unreadable { cause, .. }) = Settings::from_toml("client.camera.fov = true") else { panic!() };
    let cause: String = cause;
    assert!(cause.contains("client.camera.fov"));
}

#[cfg(feature = "schemars")]
#[test]
fn serde_and_the_schema_use_the_viewers_names() {
    assert_eq!(serde_json::to_value(Clearance::AnchorOverlapped).unwrap(), "anchor-overlapped");
    assert_eq!(serde_json::to_value(LagKind::SpeedLimit).unwrap(), "speedLimit");
    let settings: Settings = serde_json::from_str(r#"{"zoom": {"easeRate": 3}, "rig": {"mode": "Orbit"}}"#).unwrap();
    assert_eq!((settings.zoom.ease_rate, settings.rig.mode), (3.0, RigMode::Orbit));

    let schema = schemars::schema_for!(Zoom);
    let rate = &schema.as_value()["properties"]["easeRate"];
    assert!(rate["default"] == 10.0 && rate["maximum"] == 1000.0 && rate["unit"] == "1/s");
    assert!(rate["description"].is_string());
}
