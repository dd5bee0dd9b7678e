//! A world of axis-aligned boxes, with exact answers.

use boomcam_camera::World;
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
struct Block {
    min: DVec3,
    max: DVec3,
}

impl Block {
    /// From the nearest point of the block to `at`. It is zero inside.
    fn offset(&self, at: DVec3) -> DVec3 {
        at - at.clamp(self.min, self.max)
    }

    fn distance_to_surface(&self, at: DVec3) -> f64 {
        let depth = (at - self.min).min(self.max - at).min_element();
        if depth > 0.0 { depth } else { self.offset(at).length() }
    }

    /// The slab test. A ray that starts inside meets the face by which it leaves.
    fn ray(&self, from: DVec3, direction: DVec3) -> Option<f64> {
        let to_min = (self.min - from) / direction;
        let to_max = (self.max - from) / direction;
        let enters = to_min.min(to_max).max_element();
        let leaves = to_min.max(to_max).min_element();
        [enters, leaves].into_iter().find(|&travel| enters <= leaves && travel >= 0.0)
    }

    /// Between the points where the centre crosses the planes of the faces, the squared distance is a quadratic.
    fn sweep(&self, from: DVec3, direction: DVec3, length: f64, radius: f64) -> Option<f64> {
        let mut ends = [length; 8];
        ends[0] = 0.0;
        let crossings = [self.min, self.max].map(|corner| ((corner - from) / direction).to_array());
        for (end, &crossing) in ends[1..].iter_mut().zip(crossings.as_flattened()) {
            if crossing > 0.0 && crossing < length {
                *end = crossing;
            }
        }
        ends.sort_unstable_by(f64::total_cmp);
        ends.windows(2).find_map(|stretch| {
            let outside = self.offset(from + direction * stretch[0].midpoint(stretch[1])).cmpne(DVec3::ZERO);
            let motion = DVec3::select(outside, direction, DVec3::ZERO);
            let start = self.offset(from + direction * stretch[0]);
            let approach = -start.dot(motion);
            let discriminant = approach.powi(2) - motion.length_squared() * (start.length_squared() - radius.powi(2));
            let travel = stretch[0] + ((approach - discriminant.sqrt()) / motion.length_squared()).max(0.0);
            (approach > 0.0 && discriminant >= 0.0 && travel <= stretch[1]).then_some(travel)
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Boxes {
    blocks: Vec<Block>,
}

/// A floor at y = 0 to build on.
pub fn floor() -> Boxes {
    Boxes::default().block([-500.0, -1.0, -500.0], [500.0, 0.0, 500.0])
}

/// A wall that runs along the boom, 2 cm from the body's right side.
pub fn side_wall() -> Boxes {
    floor().block([0.32, 0.0, -5.0], [0.52, 3.0, 5.0])
}

impl Boxes {
    pub fn block(mut self, min: [f64; 3], max: [f64; 3]) -> Self {
        self.blocks.push(Block { min: min.into(), max: max.into() });
        self
    }

    /// Six slabs round a hollow.
    pub fn hollow(mut self, min: [f64; 3], max: [f64; 3]) -> Self {
        let outer_min = min.map(|along| along - 0.2);
        let outer_max = max.map(|along| along + 0.2);
        for axis in 0..3 {
            let mut low_slab_max = outer_max;
            low_slab_max[axis] = min[axis];
            let mut high_slab_min = outer_min;
            high_slab_min[axis] = max[axis];
            self = self.block(outer_min, low_slab_max).block(high_slab_min, outer_max);
        }
        self
    }

    /// A wall across the boom, its face `z` behind the origin.
    pub fn wall_behind(self, z: f64) -> Self {
        self.block([-5.0, 0.0, z], [5.0, 4.0, z + 0.1])
    }
}

impl World for Boxes {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let travel = |block: &Block| {
            if radius > 0.0 {
                block.sweep(from.into(), direction.into(), length, radius)
            } else {
                block.ray(from.into(), direction.into()).filter(|&travel| travel <= length)
            }
        };
        self.blocks.iter().filter_map(travel).reduce(f64::min)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.blocks.iter().map(|block| block.distance_to_surface(at.into())).fold(limit, f64::min)
    }
}

#[test]
fn a_sweep_stops_where_the_room_first_equals_the_radius() {
    let world = Boxes::default().block([-1.0, -0.5, -0.2], [1.0, 0.5, 0.2]);
    let mut random = fastrand::Rng::with_seed(1);
    let mut hits = 0;
    for _ in 0..500 {
        let mut point = || DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0;
        let from = 4.0 * point().normalize();
        let direction = (point() - from).normalize();
        let room_after = |travel: f64| world.room((from + direction * travel).into(), 9.0);
        let travel = world.sweep(from.into(), direction.into(), 8.0, 0.3);
        assert!((0..100).all(|step| room_after(travel.unwrap_or(8.0) * f64::from(step) / 100.0) > 0.3));
        if let Some(travel) = travel {
            assert!((room_after(travel) - 0.3).abs() < 1e-9);
            hits += 1;
        }
    }
    assert!((100..490).contains(&hits), "{hits}");
}
