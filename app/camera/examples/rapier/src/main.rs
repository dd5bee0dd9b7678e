//! The camera on a plain rapier world. A query filter says what stops it.
//!
//! Rapier's shape cast is iterative and in f32. That is fine on colliders a few metres across, but on a 100 m triangle
//! it errs by centimetres, and the camera shivers: split such triangles, or test them exactly.

use boomcam_camera::{Camera, Error, Input, Mode, View, World};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::*;

const WALLS: Group = Group::GROUP_1;
const FOLIAGE: Group = Group::GROUP_2;

struct Obstacles<'a>(QueryPipeline<'a>);

fn vector(array: [f64; 3]) -> Vector {
    Vector::from(array.map(|number| number as f32))
}

impl World for Obstacles<'_> {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let (from, direction, length) = (vector(from), vector(direction), length as f32);
        let travel = if radius > 0.0 {
            let (ball, options) = (Ball::new(radius as f32), ShapeCastOptions::with_max_time_of_impact(length));
            self.0.cast_shape(&Pose::from_translation(from), direction, &ball, options)?.1.time_of_impact
        } else {
            self.0.cast_ray(&Ray::new(from, direction), length, true)?.1
        };
        Some(travel.into())
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        let nearest = self.0.project_point(vector(at), limit as f32, true);
        nearest.map_or(limit, |(_, projection)| projection.point.distance(vector(at)).into())
    }
}

/// The player at the origin. Behind it stand a trigger, a hedge and a wall, whose faces are at z = 1, 2 and 4.
fn level() -> (PhysicsWorld, RigidBodyHandle) {
    let mut world = PhysicsWorld::new();
    let slab = |z: f32, group: Group| {
        ColliderBuilder::cuboid(2.0, 2.0, 0.1)
            .translation(Vector::new(0.0, 2.0, z + 0.1))
            .collision_groups(InteractionGroups::all().with_memberships(group))
    };
    for collider in [slab(1.0, WALLS).sensor(true), slab(2.0, FOLIAGE), slab(4.0, WALLS)] {
        world.insert_collider(collider, None);
    }
    let player = world.insert_body(RigidBodyBuilder::kinematic_position_based().translation(Vector::Y * 0.9));
    world.insert_collider(ColliderBuilder::capsule_y(0.6, 0.3), Some(player));
    // Queries find nothing until the world has been stepped, or this has run.
    world.detect_collisions(&(), &());
    (world, player)
}

fn view(world: &PhysicsWorld, mask: Group, ignored: Option<RigidBodyHandle>) -> Result<View, Error> {
    let filter = QueryFilter::new().exclude_sensors().groups(InteractionGroups::all().with_filter(mask));
    let obstacles =
        Obstacles(world.query_pipeline().with_filter(QueryFilter { exclude_rigid_body: ignored, ..filter }));
    let mut camera = Camera::default();
    camera.set_mode(Mode::Rig);
    camera.update(&Input::standing([0.0; 3], 1.6), &obstacles, 1.0 / 60.0)
}

fn main() -> Result<(), Error> {
    let (world, player) = level();
    for (name, mask) in [("walls", WALLS), ("walls and foliage", WALLS | FOLIAGE)] {
        println!("Stopped by {name}, the lens stands {:.2} m back.", view(&world, mask, Some(player))?.distance);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use boomcam_camera::Clearance;

    use super::*;

    #[test]
    fn the_mask_picks_the_obstacles_and_a_sensor_is_never_one() {
        let (world, player) = level();
        // The foliage is 2 m off, where the stand-off has begun to shrink.
        for (mask, expected) in [(WALLS, 3.7465), (WALLS | FOLIAGE, 1.809), (Group::NONE, 6.0)] {
            let distance = view(&world, mask, Some(player)).unwrap().distance;
            assert!((distance - expected).abs() < 0.005, "{distance}");
        }
        main().unwrap();
    }

    #[test]
    fn the_players_own_body_is_in_the_way_unless_it_is_ignored() {
        let (world, player) = level();
        let clearances = [None, Some(player)].map(|ignored| view(&world, WALLS, ignored).unwrap().clearance);
        assert_eq!(clearances, [Clearance::NoClearance, Clearance::Retracted]);
    }
}
