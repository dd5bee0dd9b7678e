//! All that moves and stops the player: loose crates, which rapier simulates; doors, which are moved for it; and a
//! level's moving nodes, which crates do not meet.

use boomcam_scene::Bounds;
use glam::{DAffine3, DQuat, DVec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use crate::surfaces::Surfaces;
use crate::triangle::{Triangle, triangles_of_box};
use crate::{MovingObstacles, STEP_SECONDS, StaticWorld};

/// The fastest that a crate is pushed, and how much of that one step can give it, in metres a second.
const PUSH_SPEED: f64 = 2.2;
const PUSH_PER_STEP: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxId(usize);

#[derive(Clone, Copy)]
struct Pose {
    centre: DVec3,
    rotation: DQuat,
}

pub(crate) struct MovingBox {
    pub id: BoxId,
    body: RigidBodyHandle,
    half_size: DVec3,
    previous: Pose,
    current: Pose,
}

impl MovingBox {
    /// Holds the box however it is turned.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.current.centre, DVec3::splat(self.half_size.length()))
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        let Pose { centre, rotation } = self.current;
        triangles_of_box(Bounds::around(DVec3::ZERO, self.half_size).corners().map(|corner| centre + rotation * corner))
    }
}

pub struct Debris {
    world: PhysicsWorld,
    origin: DVec3,
    /// The static world, until the first box needs it as colliders. Most levels have no box.
    waiting_statics: Option<Surfaces>,
    pub(crate) boxes: Vec<MovingBox>,
    /// Where they are in this step. `None` while the static world has them at rest.
    pub nodes: Option<MovingObstacles>,
}

impl Debris {
    pub fn new(statics: &StaticWorld) -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = STEP_SECONDS as f32;
        let origin = statics.bounds().local_origin();
        Self { world, origin, waiting_statics: Some(statics.for_player.clone()), boxes: Vec::new(), nodes: None }
    }

    pub fn add_crate(&mut self, bounds: Bounds) -> BoxId {
        self.add(RigidBodyBuilder::dynamic().angular_damping(0.5).ccd_enabled(true), bounds)
    }

    pub fn add_door(&mut self, bounds: Bounds) -> BoxId {
        self.add(RigidBodyBuilder::kinematic_position_based(), bounds)
    }

    fn add(&mut self, body: RigidBodyBuilder, bounds: Bounds) -> BoxId {
        if let Some(statics) = self.waiting_statics.take() {
            for collider in statics.parts.iter().filter_map(|part| part.collider(self.origin)) {
                self.world.insert_collider(collider, None);
            }
        }
        let id = BoxId(self.boxes.len());
        let half_size = bounds.size() / 2.0;
        let collider =
            ColliderBuilder::cuboid(half_size.x as f32, half_size.y as f32, half_size.z as f32).friction(0.6);
        let (body, _) = self.world.insert(body.translation((bounds.centre() - self.origin).as_vec3()), collider);
        let pose = Pose { centre: bounds.centre(), rotation: DQuat::IDENTITY };
        self.boxes.push(MovingBox { id, body, half_size, previous: pose, current: pose });
        id
    }

    /// The door arrives in the next step.
    pub fn move_door(&mut self, id: BoxId, centre: DVec3) {
        self.world.bodies[self.boxes[id.0].body].set_next_kinematic_translation((centre - self.origin).as_vec3());
    }

    /// Shoves a crate along the level unit `direction`, no faster than its pusher's `speed`.
    pub(crate) fn push(&mut self, id: BoxId, direction: DVec3, speed: f64) {
        let body = &mut self.world.bodies[self.boxes[id.0].body];
        let gain = (speed.min(PUSH_SPEED) - body.linvel().as_dvec3().dot(direction)).min(PUSH_PER_STEP);
        if body.is_dynamic() && gain > 0.0 {
            body.apply_impulse((direction * gain).as_vec3() * body.mass(), true);
        }
    }

    pub fn step(&mut self) {
        if self.boxes.is_empty() {
            return;
        }
        self.world.step();
        for moving in &mut self.boxes {
            let body = &self.world.bodies[moving.body];
            let centre = self.origin + body.translation().as_dvec3();
            moving.previous = moving.current;
            moving.current = Pose { centre, rotation: body.rotation().as_dquat().normalize() };
        }
    }

    /// Where to draw a box, `blend` of the way through the last step.
    pub fn drawn_pose(&self, id: BoxId, blend: f64) -> DAffine3 {
        let MovingBox { previous, current, .. } = self.boxes[id.0];
        let rotation = previous.rotation.lerp(current.rotation, blend);
        DAffine3::from_rotation_translation(rotation, previous.centre.lerp(current.centre, blend))
    }

    /// How far a ray goes before it meets a box or a moving node.
    pub fn reach(&self, from: DVec3, direction: DVec3, length: f64) -> Option<f64> {
        let near = self.boxes.iter().filter(|moving| moving.bounds().entry(from, direction, length).is_some());
        let hits = near.flat_map(MovingBox::triangles).filter_map(|triangle| triangle.ray(from, direction));
        let on_node = self.nodes.as_ref().and_then(|nodes| nodes.reach(from, direction, length));
        hits.filter(|&distance| distance <= length).chain(on_node).reduce(f64::min)
    }
}
