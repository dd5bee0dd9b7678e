//! What holds under random shots, targets, zones, platforms and impulses. Each case is seeded.

use boomcam_camera::{
    Camera, Clearance, ExpectedMove, Impulse, Input, Mode, Platform, Settings, Shot, ShotId, Target, View, World, Zone,
};
use fastrand::Rng;
use glam::{DAffine3, DQuat, DVec3};

use crate::harness::*;
use crate::platforms::{Placed, placed};

/// A game that asks for anything at any time, in a hall with pillars and a partition, which drives and turns.
#[derive(Clone)]
pub struct Chaos {
    random: Rng,
    hall: Boxes,
    pose: DAffine3,
    /// In the hall's own coordinates.
    input: Input,
    shots: [Option<ShotId>; 4],
}

impl Chaos {
    pub fn new(seed: u64) -> (Self, Camera) {
        let mut random = Rng::with_seed(seed);
        let mut hall =
            Boxes::default().hollow([-8.0, 0.0, -8.0], [8.0, 4.5, 8.0]).block([-8.0, 0.0, 3.0], [2.0, 4.5, 3.2]);
        for _ in 0..5 {
            let corner = point(&mut random).with_y(0.0);
            hall = hall.block(corner.into(), (corner + DVec3::new(0.8, between(&mut random, 1.0, 4.5), 0.8)).into());
        }
        let up = if seed.is_multiple_of(3) { (point(&mut random) - DVec3::Y).normalize() } else { DVec3::Y };
        let pose = DAffine3::from_quat(DQuat::from_rotation_arc(DVec3::Y, up));
        let mut settings = Settings::default();
        let rule = [["anticipate", "on"], ["reactive", "off"]][usize::from(seed % 4 == 1)];
        settings.set("collision.policy", rule[0]).unwrap();
        settings.set("rig.anticipate", rule[1]).unwrap();
        for key in ["screenX", "screenY", "deadZoneX", "lookAheadSeconds"] {
            settings.set(&format!("rig.framing.{key}"), ["0", "0.4"][random.usize(..2)]).unwrap();
        }

        let mut chaos =
            Self { random, hall, pose, input: Input::standing([7.5, 0.0, 7.5], EYE_HEIGHT), shots: [None; 4] };
        let mut camera = Camera::new(settings).unwrap();
        let zones = [(); 3].map(|()| Zone::between(chaos.world_point(), chaos.world_point(), chaos.shot()));
        camera.set_zones(&zones).unwrap();
        camera.set_distance(5.0).unwrap();
        (chaos, camera)
    }

    pub fn frame(&mut self, camera: &mut Camera) -> View {
        let dt = [0.0, 1.0 / 240.0, DT, DT, DT, 1.0 / 30.0, 0.2][self.random.usize(..7)];
        self.ask(camera);
        let stride = DVec3::from(self.input.velocity) * dt;
        if self.hall.sweep(self.input.eye, stride.normalize_or(DVec3::X).into(), stride.length(), 0.3).is_none() {
            self.input.feet = (DVec3::from(self.input.feet) + stride).into();
            self.input.eye = (DVec3::from(self.input.eye) + stride).into();
        }
        let drive = DAffine3::from_rotation_translation(DQuat::from_rotation_y(0.1 * dt), DVec3::X * 0.3 * dt);
        self.pose *= drive;

        let mut input = placed(self.input, self.pose);
        let rotation = DQuat::from_mat3(&self.pose.matrix3);
        input.platform = Some(Platform::new(1, self.pose.translation.into(), rotation.to_array()));
        camera.move_yaw([0.0, 1.0], input.look_rate[0] * dt);
        camera.update(&input, &self.world(), dt).unwrap()
    }

    fn world(&self) -> Placed<'_> {
        Placed { boxes: &self.hall, world_from_boxes: self.pose }
    }

    fn world_point(&mut self) -> [f64; 3] {
        self.pose.transform_point3(point(&mut self.random)).into()
    }

    fn ask(&mut self, camera: &mut Camera) {
        let slot = self.random.usize(..4);
        match self.random.u8(..150) {
            0 | 1 if self.shots[slot].is_none() => self.shots[slot] = camera.push_shot(self.shot()).ok(),
            0..5 => drop(self.shots[slot].take().map(|id| camera.pop_shot(id))),
            5 => drop(self.shots[slot].map(|id| camera.edit_shot(id, self.shot()))),
            6 => self.input.target = Some(Target::new(point(&mut self.random).into(), 4.0 * self.random.f64())),
            7 | 8 => self.input.target = None,
            9 => self.input.aiming = !self.input.aiming,
            10 => camera.swap_shoulder(),
            11 => camera.recentre(),
            12 | 13 => camera.set_mode([Mode::Player, Mode::Rig, Mode::Shoulder, Mode::Photo][slot]),
            14..18 => {
                let mut impulse = Impulse::new(2.0 * self.random.f64(), 10.0, 1.0);
                impulse.direction = self.random.bool().then(|| self.world_point());
                camera.add_impulse(impulse).unwrap();
            }
            18..24 => self.input.velocity = point(&mut self.random).with_y(0.0).into(),
            24..28 => self.input.look_rate = (point(&mut self.random).truncate() * 30.0 * f64::from(slot == 0)).into(),
            28 => self.input.expected_move = Some(ExpectedMove::new(self.world_point(), 0.1, 0.2)),
            29..35 => self.input.expected_move = None,
            _ => {}
        }
    }

    fn shot(&mut self) -> Shot {
        let mut shot = match self.random.u8(..7) {
            0 => Shot::fixed(self.world_point(), 360.0 * self.random.f64(), -20.0),
            1 => Shot::tracking(self.world_point()),
            2 => Shot::rail(&[self.world_point(), self.world_point(), self.world_point()]).unwrap(),
            _ => Shot::orbit(),
        };
        shot.priority = f64::from(self.random.u8(..3));
        shot.blend_seconds = [0.0, 0.3, 1.0][self.random.usize(..3)];
        let mut maybe = |least: f64, most: f64| self.random.bool().then(|| between(&mut self.random, least, most));
        shot.fov = maybe(20.0, 120.0);
        shot.distance = maybe(0.0, 15.0);
        shot.height = maybe(0.5, 6.0);
        shot.shoulder = maybe(-3.0, 3.0);
        shot.position_half_life = maybe(0.0, 0.5);
        shot.yaw = maybe(-180.0, 180.0);
        shot.pitch = maybe(-89.0, 60.0);
        shot
    }
}

fn point(random: &mut Rng) -> DVec3 {
    DVec3::new(between(random, -7.0, 6.0), between(random, 0.2, 4.3), between(random, -7.0, 6.0))
}

#[test]
fn the_promise_holds() {
    let mut mounted_frames = 0;
    for seed in 0..60 {
        let (mut chaos, mut camera) = Chaos::new(seed);
        for frame in 0..900 {
            let view = chaos.frame(&mut camera);
            let world = chaos.world();
            let context = || format!("seed {seed}, frame {frame}: {view:?}");
            assert!(matches!(view.clearance, Clearance::Clear | Clearance::Retracted), "{}", context());
            let half_height = (view.fov / 2.0).to_radians().tan();
            let ball = view.near * DVec3::new(half_height * 16.0 / 9.0, half_height, 1.0).length();
            assert!(world.room(view.lens, 1.0) >= ball, "{}", context());
            if view.mounted > 0.0 {
                mounted_frames += 1;
                continue;
            }
            let sees = |offset: DVec3| {
                let (way, length) = (DVec3::from(view.pivot) + offset - DVec3::from(view.lens)).normalize_and_length();
                length == 0.0 || world.sweep(view.lens, way.into(), length, 0.0).is_none()
            };
            let right = DVec3::from(view.direction_of(view.yaw - 90.0)) * 0.25;
            assert!([DVec3::ZERO, right, -right, DVec3::from(view.up) * -0.4].into_iter().any(sees), "{}", context());
        }
    }
    assert!((5000..40_000).contains(&mounted_frames), "{mounted_frames}");
}

#[test]
fn none_of_it_allocates() {
    for seed in 0..4 {
        let (mut chaos, mut camera) = Chaos::new(seed);
        let allocations = allocation_counter::measure(|| {
            for _ in 0..2000 {
                chaos.frame(&mut camera);
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}
