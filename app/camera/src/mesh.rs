//! A world made of triangles, which are found through a bounding volume hierarchy.

use std::ops::Range;

use glam::DVec3;

use crate::error::{Error, check_finite};
use crate::triangle::Triangle;
use crate::world::World;

const LEAF_TRIANGLES: usize = 4;
/// Keeps a box from rejecting, by rounding, a triangle that lies in its face. In metres.
const BOX_MARGIN: f64 = 1e-6;
/// A gap under this, in metres, is a touch.
const TOUCH: f64 = 1e-9;
/// A head-on sweep needs two iterations, and a graze about twenty.
const MOST_ITERATIONS: u32 = 40;

/// A [`World`] of triangles that stand still. Both sides of each stop the camera. It needs the `mesh` feature.
///
/// ```
/// use boomcam_camera::{Camera, Input, MeshWorld, Mode};
///
/// let wall = MeshWorld::new([[[-9.0, 0.0, 3.0], [9.0, 0.0, 3.0], [0.0, 9.0, 3.0]]])?;
/// let mut camera = Camera::default();
/// camera.set_mode(Mode::Rig);
/// assert!(camera.update(&Input::standing([0.0; 3], 1.6), &wall, 0.0)?.lens[2] < 3.0);
/// # Ok::<(), boomcam_camera::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MeshWorld {
    triangles: Vec<Triangle>,
    /// Each node comes after all that it holds, so the root is last.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    min: DVec3,
    max: DVec3,
    contents: Contents,
}

#[derive(Clone, Debug)]
enum Contents {
    Triangles(Range<usize>),
    Nodes([usize; 2]),
}

impl MeshWorld {
    /// Each triangle is its three corners, in the world. Those with no area are left out. Fails if a number is not finite.
    pub fn new(triangles: impl IntoIterator<Item = [[f64; 3]; 3]>) -> Result<Self, Error> {
        let mut world = Self::default();
        for corners in triangles {
            check_finite("a triangle's corner", corners.as_flattened())?;
            let triangle = Triangle(corners.map(DVec3::from));
            if triangle.scaled_normal().length_squared() > 1e-20 {
                world.triangles.push(triangle);
            }
        }
        if !world.triangles.is_empty() {
            world.add_node(0..world.triangles.len());
        }
        Ok(world)
    }

    /// Halves the triangles along the axis on which their middles are most spread, until few are left.
    fn add_node(&mut self, range: Range<usize>) -> usize {
        let triangles = &mut self.triangles[range.clone()];
        let [min, max] = extremes(triangles.iter().flat_map(|triangle| triangle.0));
        let contents = if triangles.len() <= LEAF_TRIANGLES {
            Contents::Triangles(range)
        } else {
            let middle = |&Triangle([a, b, c]): &Triangle| (a + b + c) / 3.0;
            let [lowest, highest] = extremes(triangles.iter().map(middle));
            let axis = (highest - lowest).max_position();
            let half = triangles.len() / 2;
            triangles.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
            let split = range.start + half;
            Contents::Nodes([range.start..split, split..range.end].map(|half| self.add_node(half)))
        };
        self.nodes.push(Node { min: min - BOX_MARGIN, max: max + BOX_MARGIN, contents });
        self.nodes.len() - 1
    }

    /// The least cost of any triangle under `node`, if that is at most `limit`. `least_in` gives a lower bound on the
    /// costs in a node's box. `cost_of` is also given the cost beyond which a triangle is of no use.
    fn least_cost(
        &self,
        node: &Node,
        limit: f64,
        least_in: &impl Fn(&Node) -> f64,
        cost_of: &impl Fn(&Triangle, f64) -> Option<f64>,
    ) -> Option<f64> {
        let mut best = None;
        match &node.contents {
            Contents::Triangles(range) => {
                for triangle in &self.triangles[range.clone()] {
                    let limit = best.unwrap_or(limit);
                    best = cost_of(triangle, limit).filter(|&cost| cost <= limit).or(best);
                }
            }
            Contents::Nodes(children) => {
                let [a, b] = children.map(|child| (least_in(&self.nodes[child]), &self.nodes[child]));
                for (least, child) in if a.0 <= b.0 { [a, b] } else { [b, a] } {
                    let limit = best.unwrap_or(limit);
                    if least <= limit {
                        best = self.least_cost(child, limit, least_in, cost_of).or(best);
                    }
                }
            }
        }
        best
    }
}

impl World for MeshWorld {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let from = DVec3::from(from);
        let direction = DVec3::from(direction);
        let inverse = direction.recip().clamp(DVec3::splat(-1e30), DVec3::splat(1e30));
        // This is the slab test, against the box grown by the ball.
        let entry = |node: &Node| {
            let to_low_faces = (node.min - radius - from) * inverse;
            let to_high_faces = (node.max + radius - from) * inverse;
            let enter = to_low_faces.min(to_high_faces).max_element().max(0.0);
            if enter <= to_low_faces.max(to_high_faces).min_element() { enter } else { f64::INFINITY }
        };
        let travel = |triangle: &Triangle, length: f64| {
            if radius > 0.0 {
                sweep_ball(triangle, from, direction, length, radius)
            } else {
                triangle.ray(from, direction)
            }
        };
        self.least_cost(self.nodes.last()?, length, &entry, &travel)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        let at = DVec3::from(at);
        let to_box = |node: &Node| at.max(node.min).min(node.max).distance(at);
        let to_triangle = |triangle: &Triangle, _| Some(triangle.closest_point(at).distance(at));
        self.nodes.last().and_then(|root| self.least_cost(root, limit, &to_box, &to_triangle)).unwrap_or(limit)
    }
}

fn extremes(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[min, max], point| [min.min(point), max.max(point)])
}

/// The gap is a convex function of the travel, so Newton's method reaches its first zero and never passes it.
fn sweep_ball(triangle: &Triangle, from: DVec3, direction: DVec3, length: f64, radius: f64) -> Option<f64> {
    let mut travel = 0.0;
    for _ in 0..MOST_ITERATIONS {
        let centre = from + direction * travel;
        let (to_surface, distance) = (triangle.closest_point(centre) - centre).normalize_and_length();
        let closing_rate = direction.dot(to_surface);
        if closing_rate <= 1e-9 || travel > length {
            return None;
        }
        if distance - radius <= TOUCH {
            break;
        }
        travel += (distance - radius) / closing_rate;
    }
    Some(travel)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_stops_its_radius_from_a_face_an_edge_and_a_corner() {
        let world = MeshWorld::new([[[0.0, 0.0, 5.0], [400.0, 0.0, 5.0], [0.0, 400.0, 5.0]]]).unwrap();
        let travel =
            |x, y| world.sweep([x, y, 0.0], [0.0, 0.0, 1.0], 9.0, 0.5).map(|travel| (travel * 1e6).round() / 1e6);
        assert_eq!([travel(9.0, 9.0), travel(9.0, -0.3), travel(-0.24, -0.32)], [Some(4.5), Some(4.6), Some(4.7)]);
        assert_eq!([travel(9.0, -0.51), world.sweep([9.0, 9.0, 0.0], [0.0, 0.0, 1.0], 4.4, 0.5)], [None; 2]);
        assert_eq!([world.room([9.0, 9.0, 7.0], 3.0), world.room([9.0, 9.0, 7.0], 1.0)], [2.0, 1.0]);
    }

    #[test]
    fn the_tree_gives_what_testing_every_triangle_gives() {
        let mut random = fastrand::Rng::with_seed(21);
        let mut point = |span: f64| DVec3::from([(); 3].map(|()| span * (random.f64() - 0.5)));
        let mut triangles = Vec::new();
        for _ in 0..300 {
            let centre = point(20.0);
            triangles.push([(); 3].map(|()| (centre + point(4.0)).to_array()));
        }
        let world = MeshWorld::new(triangles.clone()).unwrap();
        let singles: Vec<MeshWorld> = triangles.into_iter().map(|corners| MeshWorld::new([corners]).unwrap()).collect();
        let mut hits = 0;
        for index in 0..200 {
            let from = point(20.0).to_array();
            let direction = if index % 5 == 0 { DVec3::NEG_Y } else { point(1.0).normalize() }.to_array();
            let room = singles.iter().map(|single| single.room(from, 3.0)).fold(3.0, f64::min);
            assert_eq!(world.room(from, 3.0), room);
            let radius = room.min(0.5) * f64::from(index % 2) * 0.9;
            let nearest =
                singles.iter().filter_map(|single| single.sweep(from, direction, 9.0, radius)).reduce(f64::min);
            assert_eq!(world.sweep(from, direction, 9.0, radius), nearest);
            hits += usize::from(nearest.is_some());
        }
        assert!((40..190).contains(&hits), "{hits}");
    }

    #[test]
    fn no_triangles_and_flat_ones_are_open_space_and_nan_is_refused() {
        let world = MeshWorld::new([[[0.0, 0.0, 1.0]; 3]]).unwrap();
        assert_eq!((world.sweep([0.0; 3], [0.0, 0.0, 1.0], 9.0, 0.5), world.room([0.0; 3], 2.0)), (None, 2.0));
        assert!(MeshWorld::new([[[f64::NAN; 3]; 3]]).is_err());
    }
}
