//! The surfaces of a level's moving nodes.
//!
//! Each node's triangles are merged once, where they are at rest, and keep their BVH. To pose them for a moment is only
//! to give each mesh a transform, and to build a small tree over those.

use std::sync::Arc;

use boomcam_scene::{AnimationTime, Bounds, Instance, MovingNode, Scene};
use glam::{DAffine3, DVec3};
use rapier3d::parry::shape::TriMesh;

use crate::part::{Part, Space};
use crate::surfaces::Surfaces;

/// No node is taken to move faster than this, in metres a second, when those that may cross a ray are picked out.
const TOP_SPEED: f64 = 60.0;

/// The triangles that one node has in one role.
struct NodeMesh {
    node: usize,
    /// Where the mesh's zero is at rest.
    origin: DVec3,
    bounds: Bounds,
    mesh: Arc<TriMesh>,
}

/// Each list is as in [`StaticWorld`](crate::StaticWorld).
pub struct MovingWorld {
    nodes: Vec<MovingNode>,
    origin: DVec3,
    for_player: Vec<NodeMesh>,
    for_camera: Vec<NodeMesh>,
    opaque: Vec<NodeMesh>,
    scenery: Vec<NodeMesh>,
}

impl MovingWorld {
    pub fn new(scene: &Scene) -> Self {
        let by_node = scene.instances_by_node();
        let meshes = |wanted: &dyn Fn(&Instance) -> bool| {
            let mesh_of = |(node, instances): (usize, &Vec<&Instance>)| {
                let instances: Vec<&Instance> =
                    instances.iter().copied().filter(|instance| scene.moves(instance) && wanted(instance)).collect();
                let bounds = scene.bounds_of(instances.iter().copied());
                let origin = bounds.local_origin();
                Some(NodeMesh { node, origin, bounds, mesh: crate::surfaces::merge(scene, &instances, origin)? })
            };
            by_node.iter().enumerate().filter_map(mesh_of).collect()
        };
        let is_see_through = scene.see_through_test();
        Self {
            nodes: scene.nodes.clone(),
            origin: scene.nodes.first().map_or(DVec3::ZERO, |node| Bounds::of([node.origin()]).local_origin()),
            for_player: meshes(&|instance| instance.roles.stops_player),
            for_camera: meshes(&|instance| instance.roles.stops_camera),
            opaque: meshes(&|instance| instance.roles.stops_camera && !is_see_through(instance)),
            scenery: meshes(&|instance| instance.roles.is_scenery()),
        }
    }

    /// The transform from a node's rest to where it is at that time.
    pub fn motion(&self, node: usize, time: AnimationTime) -> DAffine3 {
        MovingNode::motion(&self.nodes, node, time)
    }

    /// What stops the player at that time.
    pub fn obstacles_at(&self, time: AnimationTime) -> MovingObstacles {
        let (surfaces, nodes) = self.pose(&self.for_player, &self.motions(time));
        MovingObstacles { surfaces, nodes }
    }

    /// What the camera meets at that time. It foresees motion only if `is_playing`, and relative to the node that is
    /// the player's `carrier`.
    pub fn seen_at(&self, time: AnimationTime, is_playing: bool, carrier: Option<usize>) -> SeenNodes<'_> {
        let motions = self.motions(time);
        SeenNodes {
            world: self,
            time,
            is_playing,
            carrier: carrier.filter(|&node| node < self.nodes.len()),
            for_camera: self.pose(&self.for_camera, &motions).0,
            opaque: self.pose(&self.opaque, &motions).0,
            scenery: self.pose(&self.scenery, &motions).0,
            motions,
        }
    }

    fn motions(&self, time: AnimationTime) -> Vec<DAffine3> {
        (0..self.nodes.len()).map(|node| self.motion(node, time)).collect()
    }

    /// Also returns the node of each part.
    fn pose(&self, meshes: &[NodeMesh], motions: &[DAffine3]) -> (Surfaces, Vec<usize>) {
        let placed = meshes.iter().filter_map(|mesh| Some((mesh.placed(motions[mesh.node])?, mesh.node)));
        let (parts, nodes) = placed.unzip();
        (Surfaces::of_parts(parts, self.origin), nodes)
    }
}

impl NodeMesh {
    /// `None` while the node is scaled to nothing, or is beyond all reach.
    fn placed(&self, motion: DAffine3) -> Option<Part> {
        let transform = motion * DAffine3::from_translation(self.origin);
        let is_usable = transform.matrix3.determinant().abs() > 1e-12
            && self.bounds.transformed(motion).corners().iter().all(|corner| corner.length() < 1e9);
        is_usable.then(|| Part { mesh: self.mesh.clone(), space: Space::under(transform) })
    }
}

/// The moving nodes as the player meets them in one step.
#[derive(Clone)]
pub struct MovingObstacles {
    pub(crate) surfaces: Surfaces,
    /// The node of each of its parts.
    pub(crate) nodes: Vec<usize>,
}

impl MovingObstacles {
    /// How far a ray goes before it meets one.
    pub fn reach(&self, from: DVec3, direction: DVec3, length: f64) -> Option<f64> {
        self.surfaces.ray(from, direction, length).map(|hit| hit.distance)
    }
}

/// The moving nodes as the camera meets them in one frame.
pub struct SeenNodes<'a> {
    world: &'a MovingWorld,
    time: AnimationTime,
    is_playing: bool,
    carrier: Option<usize>,
    motions: Vec<DAffine3>,
    pub(crate) for_camera: Surfaces,
    pub(crate) opaque: Surfaces,
    pub(crate) scenery: Surfaces,
}

impl SeenNodes<'_> {
    /// As [`World::future_ray`](boomcam_camera::World::future_ray).
    pub(crate) fn future_ray(&self, from: DVec3, direction: DVec3, length: f64, seconds: f64) -> Option<f64> {
        if !self.is_playing {
            return None;
        }
        let then = AnimationTime { seconds: self.time.seconds + seconds, ..self.time };
        let motion_then = |node: usize| self.world.motion(node, then);
        let now_from_then =
            self.carrier.map_or(DAffine3::IDENTITY, |node| self.motions[node] * motion_then(node).inverse());
        let distance_to = |mesh: &NodeMesh| {
            let now = self.motions[mesh.node];
            mesh.bounds.transformed(now).grown(TOP_SPEED * seconds).entry(from, direction, length)?;
            let then = Some(now_from_then * motion_then(mesh.node)).filter(|then| !then.abs_diff_eq(now, 1e-6))?;
            mesh.bounds.transformed(then).grown(1e-3).entry(from, direction, length)?;
            let hit = Surfaces::of_parts(vec![mesh.placed(then)?], self.world.origin).ray(from, direction, length)?;
            Some(hit.distance)
        };
        self.world.opaque.iter().filter_map(distance_to).reduce(f64::min)
    }
}
