//! Says whether a lens keeps the promise. It asks parry's own distance and ray queries, of a mesh of its own, and so
//! shares no code with the sweeps that the camera uses.

use boomcam_scene::Scene;
use glam::{DVec3, Vec3};
use rapier3d::parry::query::{PointQueryWithLocation, Ray, RayCast};
use rapier3d::parry::shape::TriMesh;

const SIDEWAYS: f64 = 0.25;
const DOWN: f64 = 0.4;

pub struct Judge {
    origin: DVec3,
    mesh: Option<TriMesh>,
    /// For each triangle, its index among the scene's instances.
    owners: Vec<u32>,
}

impl Judge {
    pub fn new(scene: &Scene) -> Self {
        let origin = scene.bounds().local_origin();
        let (mut vertices, mut triangles, mut owners) = (Vec::<Vec3>::new(), Vec::<[u32; 3]>::new(), Vec::new());
        for (owner, instance) in (0..).zip(&scene.instances).filter(|(_, instance)| instance.roles.stops_camera) {
            let first = vertices.len() as u32;
            let shape = &scene.shapes[instance.shape];
            vertices.extend(shape.vertices.iter().map(|vertex| (instance.position(vertex) - origin).as_vec3()));
            triangles.extend(instance.indices(&scene.shapes).map(|triangle| triangle.map(|corner| first + corner)));
            owners.resize(triangles.len(), owner);
        }
        Self { origin, mesh: TriMesh::new(vertices, triangles).ok(), owners }
    }

    /// How far into or behind a surface the ball round the lens is, if it breaks the promise.
    pub fn breach(&self, lens: DVec3, pivot: DVec3, yaw: f64, radius: f64) -> Option<f64> {
        let right = DVec3::new(yaw.to_radians().cos(), 0.0, -yaw.to_radians().sin()) * SIDEWAYS;
        let is_walled_off =
            [DVec3::ZERO, right, -right, DVec3::NEG_Y * DOWN].iter().all(|&part| self.is_blocked(pivot + part, lens));
        if is_walled_off {
            return Some(radius + lens.distance(pivot) - self.ray(pivot, lens).unwrap_or(0.0));
        }
        self.nearest(lens, radius).map(|(distance, _)| radius - distance).filter(|&depth| depth > 0.0)
    }

    pub fn is_blocked(&self, from: DVec3, to: DVec3) -> bool {
        self.ray(from, to).is_some()
    }

    /// How far it is to the first surface between two points.
    pub fn ray(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let (way, length) = (to - from).normalize_and_length();
        let ray = Ray::new((from - self.origin).as_vec3(), way.as_vec3());
        self.mesh.as_ref().filter(|_| length > 0.0)?.cast_local_ray(&ray, length as f32, false).map(f64::from)
    }

    /// The distance to the nearest surface within `limit`, and its index among the scene's instances.
    pub fn nearest(&self, at: DVec3, limit: f64) -> Option<(f64, usize)> {
        let at = (at - self.origin).as_vec3();
        let (nearest, (triangle, _)) =
            self.mesh.as_ref()?.project_local_point_and_get_location_with_max_dist(at, false, limit as f32)?;
        Some((nearest.point.distance(at).into(), self.owners[triangle as usize] as usize))
    }
}
