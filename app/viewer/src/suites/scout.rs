//! Finds places on a level for the suites' scenes: it floods the floor from the spawn, and scores each place and way
//! of looking with rays. On a level that lacks what a scene wants, the best that it has is used.

use std::collections::{HashSet, VecDeque};

use boomcam_camera::World;
use boomcam_play::Level;
use boomcam_scene::Place;
use glam::{DQuat, DVec3};
use rayon::prelude::*;

/// The camera's distance in the scenes that need walls, and its pitch in those that hide the body.
pub(super) const BOOM: i32 = 4;
pub(super) const HIDING_PITCH: i32 = -10;
const MOST_PLACES: usize = 3000;
const GRID: f64 = 0.9;
const YAWS: u32 = 16;
const EYE: f64 = 1.6;

pub(super) struct Scout<'a> {
    level: &'a Level,
    /// Nearest the spawn first.
    floor: Vec<DVec3>,
}

/// A place and a way of looking. Its coordinates are right, up and back from the feet.
struct Stand<'a> {
    level: &'a Level,
    feet: DVec3,
    rotation: DQuat,
}

impl Stand<'_> {
    fn world(&self, at: [f64; 3]) -> DVec3 {
        self.feet + self.rotation * DVec3::from(at)
    }

    /// How far a ray gets from `from` toward `to`, if it is stopped.
    fn stop(&self, from: [f64; 3], to: [f64; 3]) -> Option<f64> {
        let (direction, length) = (self.world(to) - self.world(from)).normalize_and_length();
        self.level.world.reach(self.world(from), direction, length)
    }

    /// 1 if a ball of `radius` can go the whole way, and less the sooner it is stopped.
    fn clear(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> f64 {
        let (direction, length) = (self.world(to) - self.world(from)).normalize_and_length();
        self.level
            .world
            .sweep(self.world(from).into(), direction.into(), length, radius)
            .map_or(1.0, |travel| travel / length)
    }

    /// How well the player can walk to `[x, z]`.
    fn path(&self, x: f64, z: f64) -> f64 {
        let has_floor = self.stop([x, 0.6, z], [x, -0.6, z]).is_some();
        self.clear([0.0, 0.7, 0.0], [x, 0.7, z], 0.35) * if has_floor { 1.0 } else { 0.5 }
    }

    /// How well a camera sees the whole body, when that stands at `[x, y]`.
    fn boom(&self, x: f64, y: f64) -> f64 {
        let lens = [x, y + EYE + 0.6, f64::from(BOOM) + 0.5];
        self.clear([x, y + EYE, 0.0], lens, 0.45).min(self.clear([x, y + 0.5, 0.0], lens, 0.2))
    }

    fn share_stopped(&self, rays: impl ExactSizeIterator<Item = ([f64; 3], [f64; 3])>) -> f64 {
        let count = rays.len() as f64;
        rays.filter(|&(from, to)| self.stop(from, to).is_some()).count() as f64 / count
    }
}

impl<'a> Scout<'a> {
    pub fn new(level: &'a Level) -> Self {
        let (mut floor, mut frontier) = (Vec::new(), VecDeque::from([level.spawn.feet]));
        let mut seen: HashSet<glam::I64Vec3> = HashSet::new();
        while let Some(feet) = frontier.pop_front().filter(|_| floor.len() < MOST_PLACES) {
            floor.push(feet);
            for way in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
                let (waist, world) = (feet + DVec3::Y * 0.9, &level.world);
                let Some(drop) = world
                    .reach(waist + way * GRID, DVec3::NEG_Y, 1.8)
                    .filter(|_| world.reach(waist, way, GRID).is_none())
                else {
                    continue;
                };
                let next = waist + way * GRID - DVec3::Y * drop;
                let fits =
                    [0.7, 1.5].into_iter().all(|height| world.room((next + DVec3::Y * height).into(), 0.35) >= 0.35);
                if fits && seen.insert(((next - level.spawn.feet) / DVec3::new(GRID, 2.0, GRID)).round().as_i64vec3()) {
                    frontier.push_back(next);
                }
            }
        }
        Self { level, floor }
    }

    /// The spawn, unless a camera or a flight has no room there.
    pub fn open_ground(&self) -> Place {
        let spawn = self.level.spawn;
        let score = |stand: &Stand<'_>| {
            stand.clear([0.0, EYE, 0.0], [0.0, 3.0, 6.5], 0.5)
                + stand.clear([0.0, 2.8, 0.0], [0.0, 2.0, -7.0], 0.5)
                + stand.boom(0.0, 0.0)
        };
        if score(&self.stand(spawn)) >= 3.0 { spawn } else { self.best(score) }
    }

    /// With a wall ahead, and room to strafe right along it.
    pub fn facing_wall(&self) -> Place {
        self.best(|stand| {
            let wall = stand.share_stopped(
                (0..10)
                    .map(|ray| [f64::from(ray / 2) * 1.5, 0.8 + 1.6 * f64::from(ray % 2)])
                    .map(|[x, y]| ([x, y, 0.0], [x, y, -2.5])),
            );
            wall + stand.path(7.0, 0.0)
                + stand.boom(0.0, 0.0).min(stand.boom(3.3, 0.0))
                + stand.clear([3.3, EYE, 0.0], [3.3, EYE, -1.0], 0.1)
        })
    }

    /// With a wall close on the right, and room to run along it.
    pub fn beside_wall(&self) -> Place {
        self.best(|stand| {
            let rays = (0..12)
                .map(|ray| [0.8 + 1.4 * f64::from(ray % 2), 1.0 - f64::from(ray / 2) * 1.5])
                .map(|[y, z]| ([0.0, y, z], [1.5, y, z]));
            stand.share_stopped(rays) + stand.path(0.0, -7.0) + stand.boom(0.0, 0.0)
        })
    }

    /// Facing a tall wall, and the height to fall from.
    pub fn tall_wall(&self) -> (Place, f64) {
        const DROP: f64 = 7.0;
        let place = self.best(|stand| {
            let rays = (0..12)
                .map(|ray| [f64::from(ray % 3) - 1.0, 2.0 + 2.0 * f64::from(ray / 3)])
                .map(|[x, y]| ([x, y, 0.0], [x, y, -4.0]));
            stand.share_stopped(rays)
                + 2.0 * stand.clear([0.0, 1.0, 0.0], [0.0, DROP + 2.0, 0.0], 0.4)
                + stand.boom(0.0, DROP - 2.2)
        });
        (place, (DROP * self.stand(place).clear([0.0, EYE, 0.0], [0.0, DROP + EYE, 0.0], 0.3)).max(0.5))
    }

    /// Where a swinging camera meets and loses walls most often on a walk ahead.
    pub fn among_corners(&self) -> Place {
        self.best(|stand| {
            let stopped: Vec<bool> = (0..12)
                .map(|step| (-0.6 * f64::from(step), 2.5 * (std::f64::consts::TAU * f64::from(step) / 12.0).sin()))
                .map(|(z, x)| stand.stop([0.0, EYE, z], [x, EYE + 1.0, z + 5.5]).is_some())
                .collect();
            stopped.windows(2).filter(|pair| pair[0] != pair[1]).count().min(4) as f64 / 4.0
                + 2.0 * stand.path(0.0, -8.0)
        })
    }

    /// Where one wall hides this share of the body from a camera in the open. Half is best hidden from the waist down.
    pub fn hidden(&self, share: f64) -> Place {
        let (sin, cos) = f64::from(-HIDING_PITCH).to_radians().sin_cos();
        let lens = [0.0, EYE + f64::from(BOOM) * sin, f64::from(BOOM) * cos];
        self.best(|stand| {
            let row = |y: f64, half_width: f64| {
                stand.share_stopped([-half_width, 0.0, half_width].into_iter().map(|x| ([x, y, 0.0], lens)))
            };
            let [low, middle, high] = [0.25, 0.95, 1.6].map(|y| row(y, 0.25));
            let fit = if share < 1.0 {
                1.0 - ((low + middle + high) / 3.0 - 0.6).abs() + 0.3 * (low - high) + 0.3 * row(0.5, 1.2)
            } else {
                (low + middle + high + row(1.0, 1.2) + row(2.3, 1.2)) / 5.0
            };
            let from_lens = stand.stop(lens, [0.0, 0.7, 0.0]).map_or(0.0, |metres| (metres / 2.2).min(1.0));
            let on_floor = f64::from(stand.stop(lens, [lens[0], -0.5, lens[2]]).is_some());
            let sees_ahead = stand.clear([0.0, EYE, 0.0], [0.0, EYE, -3.0], 0.1)
                + stand.clear([0.0, 0.7, 0.0], [0.0, 0.7, 0.9], 0.1);
            3.0 * fit + from_lens + on_floor + 0.3 * sees_ahead + stand.level.world.room(stand.world(lens).into(), 1.0)
        })
    }

    fn stand(&self, Place { feet, yaw_degrees }: Place) -> Stand<'a> {
        Stand { level: self.level, feet, rotation: DQuat::from_rotation_y(yaw_degrees.to_radians()) }
    }

    /// Of equal scores, the one nearest the spawn.
    fn best(&self, score: impl Fn(&Stand<'_>) -> f64 + Sync) -> Place {
        let places = self.floor.iter().flat_map(|&feet| {
            (0..YAWS).map(move |yaw| Place { feet, yaw_degrees: f64::from(360 * yaw) / f64::from(YAWS) })
        });
        let scored: Vec<(f64, Place)> =
            places.collect::<Vec<Place>>().into_par_iter().map(|place| (score(&self.stand(place)), place)).collect();
        scored
            .into_iter()
            .reduce(|best, next| if next.0 > best.0 + 1e-6 { next } else { best })
            .map_or(self.level.spawn, |(_, place)| place)
    }
}
