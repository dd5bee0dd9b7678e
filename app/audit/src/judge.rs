//! Says whether a lens keeps the promise. It asks parry's own distance and ray queries, of a mesh of its own, and so
//! shares no code with the sweeps that the camera uses.

use boomcam_scene::{Instance, Scene};
use glam::{DVec3, Vec3};
use rapier3d::parry::query::{PointQueryWithLocation, Ray, RayCast};
use rapier3d::parry::shape::TriMesh;

/// The lens may see, in place of the pivot, a point this many metres to either side of it, or below it.
const SIDEWAYS: f64 = 0.25;
const DOWN: f64 = 0.4;
/// An eye that is this near a surface, in metres, leaves no camera any room.
const WEDGED: f64 = 0.005;

/// The terms on which a lens is judged.
#[derive(Clone, Copy, Debug)]
pub struct Promise {
    /// Of the ball that holds the near plane's corners.
    pub radius: f64,
    /// Whether the lens may see the body through glass and foliage.
    pub sees_through: bool,
}

pub struct Judge {
    origin: DVec3,
    mesh: Option<TriMesh>,
    /// For each triangle, its index among the scene's instances.
    owners: Vec<u32>,
    /// The same without what can be seen through, if the level has any of that.
    opaque_mesh: Option<Option<TriMesh>>,
}

impl Judge {
    pub fn new(scene: &Scene) -> Self {
        let origin = scene.bounds().local_origin();
        let is_see_through = scene.see_through_test();
        let (mesh, owners) = mesh_of(scene, origin, |_| true);
        let has_see_through = owners.iter().any(|&owner| is_see_through(&scene.instances[owner as usize]));
        let opaque_mesh = has_see_through.then(|| mesh_of(scene, origin, |instance| !is_see_through(instance)).0);
        Self { origin, mesh, owners, opaque_mesh }
    }

    /// How far into or behind a surface the ball round the lens is, if it breaks the promise.
    pub fn breach(&self, lens: DVec3, pivot: DVec3, yaw: f64, promise: Promise) -> Option<f64> {
        let walls = self.opaque_mesh.as_ref().filter(|_| promise.sees_through).unwrap_or(&self.mesh);
        let right = DVec3::new(yaw.to_radians().cos(), 0.0, -yaw.to_radians().sin()) * SIDEWAYS;
        let parts = [DVec3::ZERO, right, -right, DVec3::NEG_Y * DOWN];
        if parts.iter().all(|&part| self.ray_in(walls, pivot + part, lens).is_some()) {
            return Some(promise.radius + lens.distance(pivot) - self.ray_in(walls, pivot, lens).unwrap_or(0.0));
        }
        let (distance, _) = self.nearest(lens, promise.radius)?;
        Some(promise.radius - distance).filter(|&depth| depth > 0.0)
    }

    /// Whether the eye is in a surface, so that no camera could keep the promise.
    pub fn is_wedged(&self, eye: DVec3) -> bool {
        self.nearest(eye, WEDGED).is_some()
    }

    pub fn is_blocked(&self, from: DVec3, to: DVec3) -> bool {
        self.ray(from, to).is_some()
    }

    /// How far it is to the first surface between two points.
    pub fn ray(&self, from: DVec3, to: DVec3) -> Option<f64> {
        self.ray_in(&self.mesh, from, to)
    }

    fn ray_in(&self, mesh: &Option<TriMesh>, from: DVec3, to: DVec3) -> Option<f64> {
        let (way, length) = (to - from).normalize_and_length();
        let ray = Ray::new((from - self.origin).as_vec3(), way.as_vec3());
        mesh.as_ref().filter(|_| length > 0.0)?.cast_local_ray(&ray, length as f32, false).map(f64::from)
    }

    /// The distance to the nearest surface within `limit`, and its index among the scene's instances.
    pub fn nearest(&self, at: DVec3, limit: f64) -> Option<(f64, usize)> {
        let at = (at - self.origin).as_vec3();
        let (nearest, (triangle, _)) =
            self.mesh.as_ref()?.project_local_point_and_get_location_with_max_dist(at, false, limit as f32)?;
        Some((nearest.point.distance(at).into(), self.owners[triangle as usize] as usize))
    }
}

/// The `wanted` instances that stop the camera, and for each triangle the index of its instance.
fn mesh_of(scene: &Scene, origin: DVec3, wanted: impl Fn(&Instance) -> bool) -> (Option<TriMesh>, Vec<u32>) {
    let mut vertices: Vec<Vec3> = Vec::new();
    let mut triangles: Vec<[u32; 3]> = Vec::new();
    let mut owners = Vec::new();
    for (owner, instance) in (0..).zip(&scene.instances) {
        if instance.roles.stops_camera && wanted(instance) {
            let first = vertices.len() as u32;
            let shape = &scene.shapes[instance.shape];
            vertices.extend(shape.vertices.iter().map(|vertex| (instance.position(vertex) - origin).as_vec3()));
            triangles.extend(instance.indices(&scene.shapes).map(|triangle| triangle.map(|corner| first + corner)));
            owners.resize(triangles.len(), owner);
        }
    }
    (TriMesh::new(vertices, triangles).ok(), owners)
}
