//! Finds somewhere to start in a level that names no spawn.
//!
//! Points are spread over the level's floors, and each one with room to stand is scored for being what a designer
//! would pick: on a broad floor, with space round it and things to see, inside the level rather than on its roof.

use std::f64::consts::TAU;

use boomcam_scene::{Bounds, Place, point_in_triangle};
use glam::{DVec3, Vec3Swizzles};

use crate::capsule::Capsule;
use crate::movement::Mover;
use crate::obstacles::Obstacles;
use crate::triangle::Triangle;
use crate::{PlayerSettings, StaticWorld};

const CANDIDATES: usize = 600;
const DIRECTIONS: usize = 16;
const BOOM_METRES: f64 = 6.0;
const SIGHT_METRES: f64 = 60.0;
/// A larger triangle counts as this many square metres, so that an empty plain does not outvote a town.
const LARGEST_AREA: f64 = 20.0;
const LEVEL_ENOUGH: f64 = 0.9;

/// The radius of the ball that stands for a camera with its usual distance from walls.
const CAMERA_RADIUS: f64 = 0.7;
/// How many rays, each way, look for ground between the floors that were sampled by area.
const GROUND_RAYS: u32 = 16;
/// Ground that is this many metres lower than a place, and near it, makes the place a roof.
const STOREY: f64 = 2.2;

/// Which release's search to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpawnSearch {
    /// It can miss a street of a few large triangles, and it does not know a roof by the ground below.
    Version1,
    Latest,
}

/// How far back a camera can stand from a player at `place`, up to `most` metres.
pub fn room_behind(place: Place, most: f64, world: &StaticWorld, settings: &PlayerSettings) -> f64 {
    let (sin, cos) = place.yaw_degrees.to_radians().sin_cos();
    let camera = Capsule::ball(place.feet + DVec3::Y * settings.eye_height, 0.2);
    world.for_camera.sweep(camera, DVec3::new(sin, 0.0, cos), most).map_or(most, |hit| hit.distance)
}

/// A level's own spawn, put on the floor under it.
pub fn ground_spawn(spawn: Place, world: &StaticWorld, settings: &PlayerSettings) -> Place {
    let obstacles = Obstacles::fixed(world);
    let mover = Mover { obstacles, settings, eye_height: settings.eye_height };
    let freed = mover.push_out(spawn.feet).unwrap_or(spawn.feet);
    Place {
        feet: mover.settle(freed, (freed.y - world.bounds().min.y).max(0.0) + 1.0).map_or(freed, |(feet, _)| feet),
        ..spawn
    }
}

/// `None` if there is nowhere to stand.
pub fn find_spawn(world: &StaticWorld, settings: &PlayerSettings, search: SpawnSearch) -> Option<Place> {
    let obstacles = Obstacles::fixed(world);
    let mover = Mover { obstacles, settings, eye_height: settings.eye_height };
    let mut points = floor_points(world);
    let centre = median(&points)?;
    let deviation = median(&points.iter().map(|point| (*point - centre).abs()).collect::<Vec<DVec3>>())?;
    let spread = deviation.xz().length() + 1.0;
    // A bare floor has few triangles, and its middle is the natural place.
    let middle = world.bounds().centre();
    points.insert(0, middle.with_y(centre.y));

    if search == SpawnSearch::Latest {
        // Ground at the height of the other points has been sampled with them.
        let ground = ground_points(Bounds::around(centre, 1.5 * deviation + 5.0), world);
        points.extend(ground.into_iter().filter(|point| point.y < centre.y - STOREY));
    }

    let candidate = |(number, point): (usize, DVec3)| {
        let (feet, _) = mover.settle(point + DVec3::Y * 0.1, 0.2)?;
        if obstacles.deepest_overlap(mover.capsule(feet)).is_some() {
            return None;
        }
        let survey = Survey::take(feet, world, settings);
        let off_centre = (feet - centre).xz().length() / spread;
        let height = (feet.y - centre.y).max(0.0);
        let roof = if search == SpawnSearch::Latest && survey.under_open_sky { roof_share(feet, world) } else { 0.0 };
        let penalty = 0.5 * off_centre.min(4.0) + 0.1 * height.min(10.0) + 8.0 * roof;
        Some(Candidate { number, feet, survey, penalty })
    };
    let mut candidates: Vec<Candidate> = points.into_iter().enumerate().filter_map(candidate).collect();

    // Sweeping a camera through a dense mesh is slow. It can only lower a score, so it stops once no other can win.
    candidates.sort_by(|a, b| b.score().total_cmp(&a.score()));
    let mut best: Option<Candidate> = None;
    for mut next in candidates {
        if best.as_ref().is_some_and(|best| best.score() > next.score()) {
            break;
        }
        next.survey.sweep_booms(next.feet, world, settings);
        let beats =
            |best: &Candidate| next.score().total_cmp(&best.score()).then(best.number.cmp(&next.number)).is_gt();
        if best.as_ref().is_none_or(beats) {
            best = Some(next);
        }
    }
    best.map(|best| Place { feet: best.feet, yaw_degrees: best.survey.best_yaw() })
}

struct Candidate {
    /// The lowest wins a tie.
    number: usize,
    feet: DVec3,
    survey: Survey,
    penalty: f64,
}

impl Candidate {
    fn score(&self) -> f64 {
        self.survey.score() - self.penalty
    }
}

/// What is seen from above, over `region`. A town's ground is often two triangles, which sampling by area hardly counts.
fn ground_points(region: Bounds, world: &StaticWorld) -> Vec<DVec3> {
    let bounds = world.bounds().grown(1.0);
    let point = |number: u32| {
        // The rows are staggered, so that they cannot all fall on a row of houses.
        let across = (f64::from(number) * 0.618_033_988_75).fract();
        let along = (f64::from(number) + 0.5) / f64::from(GROUND_RAYS.pow(2));
        let above = (region.min + region.size() * DVec3::new(across, 0.0, along)).with_y(bounds.max.y);
        let hit = world.for_player.ray(above, DVec3::NEG_Y, bounds.size().y)?;
        (hit.normal.y > LEVEL_ENOUGH).then_some(hit.point)
    };
    (0..GROUND_RAYS.pow(2)).filter_map(point).collect()
}

/// The share of the directions from a place in which open ground lies a storey below it, beyond the first half. A terrace
/// or a hillside has lower ground on one side, but a roof has it all round.
fn roof_share(feet: DVec3, world: &StaticWorld) -> f64 {
    let bounds = world.bounds().grown(1.0);
    let has_lower_ground = |&index: &usize| {
        [4.0, 7.0, 10.0, 14.0, 19.0, 25.0, 32.0].into_iter().any(|metres| {
            let above = (feet + direction(index) * metres).with_y(bounds.max.y);
            world.for_player.ray(above, DVec3::NEG_Y, bounds.size().y).is_some_and(|hit| hit.point.y < feet.y - STOREY)
        })
    };
    let share = (0..DIRECTIONS).step_by(2).filter(has_lower_ground).count() as f64 / (DIRECTIONS / 2) as f64;
    (2.0 * share - 1.0).max(0.0)
}

/// Index 0 is yaw 0.
fn direction(index: usize) -> DVec3 {
    let (sin, cos) = (TAU * index as f64 / DIRECTIONS as f64).sin_cos();
    DVec3::new(-sin, 0.0, -cos)
}

/// Evenly spread by area over the level faces. Faces that look down count a little, for meshes wound inside out.
fn floor_points(world: &StaticWorld) -> Vec<DVec3> {
    let weight = |triangle: &Triangle| {
        let (normal, twice_area) = triangle.scaled_normal().normalize_and_length();
        let share = if normal.y.abs() < LEVEL_ENOUGH {
            0.0
        } else if normal.y > 0.0 {
            1.0
        } else {
            0.1
        };
        share * (twice_area / 2.0).min(LARGEST_AREA)
    };
    let spacing = world.for_player.triangles().map(|triangle| weight(&triangle)).sum::<f64>() / CANDIDATES as f64;
    let mut points: Vec<DVec3> = Vec::new();
    let mut covered = 0.0;
    for triangle in world.for_player.triangles() {
        covered += weight(&triangle);
        while (points.len() as f64 + 0.5) * spacing < covered {
            let [_, u, v] = point_in_triangle(points.len() as u32).map(f64::from);
            let [a, b, c] = triangle.0;
            points.push(a + (b - a) * u + (c - a) * v);
        }
    }
    points
}

fn median(points: &[DVec3]) -> Option<DVec3> {
    let on_axis = |axis: usize| {
        let mut values: Vec<f64> = points.iter().map(|point| point[axis]).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied()
    };
    Some(DVec3::new(on_axis(0)?, on_axis(1)?, on_axis(2)?))
}

/// What a standing player has all round. Index 0 is yaw 0.
struct Survey {
    /// How far the eye sees, if anything stops it.
    sight: [Option<f64>; DIRECTIONS],
    /// How far the floor goes on, clear and at about this height.
    floor: [f64; DIRECTIONS],
    /// How far a camera could stand off, as a share of its usual distance. It is an upper bound until the booms are swept.
    boom: [f64; DIRECTIONS],
    /// Sights that end on the back of a face, as they do from inside a solid or outside a sealed level.
    backs_seen: usize,
    under_open_sky: bool,
}

impl Survey {
    const FLOOR_METRES: f64 = 6.0;

    fn take(feet: DVec3, world: &StaticWorld, settings: &PlayerSettings) -> Self {
        let surfaces = &world.for_player;
        let under_open_sky = surfaces.ray(feet + DVec3::Y * settings.eye_height, DVec3::Y, SIGHT_METRES).is_none();
        let mut survey = Self {
            sight: [None; DIRECTIONS],
            floor: [0.0; DIRECTIONS],
            boom: [0.0; DIRECTIONS],
            backs_seen: 0,
            under_open_sky,
        };
        let knee = feet + DVec3::Y * (settings.step_height + 0.05);
        for index in 0..DIRECTIONS {
            let direction = direction(index);
            let seen = surfaces.ray(feet + DVec3::Y * settings.eye_height, direction, SIGHT_METRES);
            survey.boom[index] = seen.map_or(1.0, |hit| ((hit.distance - CAMERA_RADIUS) / BOOM_METRES).clamp(0.0, 1.0));
            survey.sight[index] = seen.map(|hit| hit.distance);
            survey.backs_seen += usize::from(seen.is_some_and(|hit| hit.triangle.scaled_normal().dot(direction) > 0.0));

            let clear =
                surfaces.ray(knee, direction, Self::FLOOR_METRES).map_or(Self::FLOOR_METRES, |hit| hit.distance);
            let clear = clear.min(survey.sight[index].unwrap_or(f64::INFINITY));
            let has_floor =
                |&metres: &f64| metres <= clear && surfaces.ray(knee + direction * metres, DVec3::NEG_Y, 1.2).is_some();
            survey.floor[index] =
                [0.75, 1.5, 2.5, 4.0, Self::FLOOR_METRES].into_iter().take_while(has_floor).last().unwrap_or(0.0);
        }
        survey
    }

    fn sweep_booms(&mut self, feet: DVec3, world: &StaticWorld, settings: &PlayerSettings) {
        let camera = Capsule::ball(feet + DVec3::Y * settings.eye_height, CAMERA_RADIUS);
        for (index, boom) in self.boom.iter_mut().enumerate() {
            let hit = world.for_player.sweep(camera, direction(index), BOOM_METRES);
            *boom = hit.map_or(1.0, |hit| hit.distance / BOOM_METRES);
        }
    }

    fn score(&self) -> f64 {
        let share = |count: usize| count as f64 / DIRECTIONS as f64;
        let elbow_room = self.floor.into_iter().fold(2.5, f64::min) / 2.5;
        let breadth = self.floor.iter().sum::<f64>() / (Self::FLOOR_METRES * DIRECTIONS as f64);
        let enclosure = share(self.sight.iter().flatten().count());
        // A courtyard beats a hall, but a bare roof earns nothing for its sky.
        let daylight = if self.under_open_sky { enclosure } else { 0.0 };
        let outlook =
            self.sight.iter().flatten().map(|metres| metres.min(15.0)).sum::<f64>() / (15.0 * DIRECTIONS as f64);
        let camera_room = self.boom.iter().sum::<f64>() / DIRECTIONS as f64;
        1.5 * elbow_room + 3.0 * breadth + camera_room + 2.5 * enclosure + 2.0 * outlook + daylight
            - 6.0 * share(self.backs_seen)
    }

    /// Toward a long view of something, with floor ahead and room for the camera behind.
    fn best_yaw(&self) -> f64 {
        let view = |index: usize| self.sight[index % DIRECTIONS].map_or(6.0, |metres| metres.min(25.0));
        let appeal = |index: usize| {
            let behind = self.boom[(index + DIRECTIONS / 2) % DIRECTIONS];
            view(index)
                + 0.5 * (view(index + 1) + view(index + DIRECTIONS - 1))
                + 2.0 * self.floor[index]
                + 40.0 * behind
        };
        let best = (1..DIRECTIONS).fold(0, |best, index| if appeal(index) > appeal(best) { index } else { best });
        let yaw = 360.0 * best as f64 / DIRECTIONS as f64;
        if yaw > 180.0 { yaw - 360.0 } else { yaw }
    }
}
