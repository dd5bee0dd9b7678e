//! Some of a level's triangles, with parry's own queries of them.

use boomcam_scene::{Instance, Scene};
use glam::{DVec3, Vec3};
use rapier3d::parry::query::{PointQueryWithLocation, Ray, RayCast};
use rapier3d::parry::shape::TriMesh;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub distance: f64,
    pub point: DVec3,
    /// The surface's, on the side that the query came from.
    pub normal: DVec3,
    /// An index into the scene's instances.
    pub instance: usize,
}

pub(crate) struct Mesh {
    origin: DVec3,
    triangles: Option<TriMesh>,
    /// For each triangle, its index among the scene's instances.
    owners: Vec<u32>,
}

impl Mesh {
    pub fn new(scene: &Scene, wanted: impl Fn(&Instance) -> bool) -> Self {
        let origin = scene.bounds().local_origin();
        let mut vertices: Vec<Vec3> = Vec::new();
        let mut triangles: Vec<[u32; 3]> = Vec::new();
        let mut owners = Vec::new();
        for (owner, instance) in (0..).zip(&scene.instances).filter(|(_, instance)| wanted(instance)) {
            let first = vertices.len() as u32;
            let shape = &scene.shapes[instance.shape];
            vertices.extend(shape.vertices.iter().map(|vertex| (instance.position(vertex) - origin).as_vec3()));
            triangles.extend(instance.indices(&scene.shapes).map(|triangle| triangle.map(|corner| first + corner)));
            owners.resize(triangles.len(), owner);
        }
        Self { origin, triangles: TriMesh::new(vertices, triangles).ok(), owners }
    }

    /// How far it is to the first surface between two points.
    pub fn ray(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let (way, length) = (to - from).normalize_and_length();
        let ray = Ray::new((from - self.origin).as_vec3(), way.as_vec3());
        self.triangles.as_ref().filter(|_| length > 0.0)?.cast_local_ray(&ray, length as f32, false).map(f64::from)
    }

    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.ray(from, to).is_none()
    }

    /// The first surface between two points.
    pub fn hit(&self, from: DVec3, to: DVec3) -> Option<Hit> {
        let (way, length) = (to - from).normalize_and_length();
        let ray = Ray::new((from - self.origin).as_vec3(), way.as_vec3());
        let triangles = self.triangles.as_ref().filter(|_| length > 0.0)?;
        let hit = triangles.cast_local_ray_and_get_normal(&ray, length as f32, false)?;

        let distance = f64::from(hit.time_of_impact);
        Some(self.hit_on(triangles, hit.subshape as usize, from, from + way * distance))
    }

    /// The nearest surface within `limit`.
    pub fn nearest(&self, at: DVec3, limit: f64) -> Option<Hit> {
        let local = (at - self.origin).as_vec3();
        let triangles = self.triangles.as_ref()?;
        let (nearest, (triangle, _)) =
            triangles.project_local_point_and_get_location_with_max_dist(local, false, limit as f32)?;
        let hit = self.hit_on(triangles, triangle as usize, at, self.origin + nearest.point.as_dvec3());
        Some(Hit { distance: nearest.point.distance(local).into(), ..hit })
    }

    fn hit_on(&self, triangles: &TriMesh, triangle: usize, from: DVec3, point: DVec3) -> Hit {
        let normal = triangles.triangle(triangle as u32).scaled_normal().as_dvec3().normalize_or(DVec3::Y);
        Hit {
            distance: from.distance(point),
            point,
            normal: if normal.dot(from - point) < 0.0 { -normal } else { normal },
            instance: self.owners[triangle] as usize,
        }
    }
}
