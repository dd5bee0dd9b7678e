//! Tests that need a scene.

use std::sync::Arc;

use boomcam_scene::{Alpha, Bounds, Image, Instance, Material, Roles, Scene, Shape, Texture, Vertex};
use fastrand::Rng;
use glam::{DAffine3, DQuat, DVec3, Vec2, Vec3, Vec3A, Vec4};

use crate::bvh::Ray;
use crate::geometry::Geometry;
use crate::{LevelLight, Pace, Reading, Request};

fn shape(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Shape {
    let vertex = |corner: Vec3| Vertex::new(corner, Vec3::Y, Vec2::new(corner.x, corner.z), Vec4::ONE);
    let vertices: Vec<Vertex> = triangles.into_iter().flatten().map(vertex).collect();
    Shape {
        triangles: (0..vertices.len() as u32 / 3).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect(),
        vertices,
    }
}

fn copies(shape: Shape, material: Material, transforms: impl IntoIterator<Item = DAffine3>) -> Scene {
    let instance = |transform| Instance {
        name: String::new(),
        shape: 0,
        transform,
        material: 0,
        roles: Roles::SOLID,
        node: None,
        first_light: 0,
    };
    Scene {
        shapes: vec![shape],
        materials: vec![material],
        instances: transforms.into_iter().map(instance).collect(),
        ..Scene::default()
    }
}

/// A cube of 6 m round the origin, whose faces look inward.
fn room(material: Material) -> Scene {
    let corners = Bounds::around(DVec3::ZERO, DVec3::splat(3.0)).corners().map(|corner| corner.as_vec3());
    let triangles = Bounds::FACES.into_iter().flat_map(|[a, b, c, d]| [[c, b, a], [d, c, a]]);
    copies(shape(triangles.map(|triangle| triangle.map(|corner| corners[corner]))), material, [DAffine3::IDENTITY])
}

const REQUEST: Request = Request { focus: DVec3::ZERO, to_sun: Vec3::Y, has_probes: true, has_lamps: true };

fn level_light(scene: Scene) -> LevelLight {
    let bounds = scene.bounds();
    LevelLight::new(Arc::new(scene), bounds)
}

fn on_floor(light: &LevelLight) -> Option<f32> {
    match light.read(DVec3::ZERO, Vec3::NEG_Y, |_| 1.0)? {
        Reading::Lit { luminance, .. } => Some(luminance),
        other => panic!("{other:?}"),
    }
}

/// The distance to a triangle and whether its back is met, by solving for the point directly.
fn meet(ray: Ray, [a, b, c]: [DVec3; 3]) -> Option<(f64, bool)> {
    let direction = ray.direction.as_dvec3();
    let solved = glam::DMat3::from_cols(b - a, c - a, -direction).inverse() * (ray.from.as_dvec3() - a);
    (solved.min_element() > 0.0 && solved.x + solved.y < 1.0)
        .then(|| (solved.z, (b - a).cross(c - a).dot(direction) > 0.0))
}

#[test]
fn rays_find_what_a_test_of_every_triangle_finds_whether_or_not_copies_share_a_mesh() {
    let mut dice = Rng::with_seed(7);
    let mut point = || Vec3::new(dice.f32(), dice.f32(), dice.f32()) * 2.0 - 1.0;
    for (triangles, count) in [(1, 1), (300, 4), (2100, 100)] {
        let soup = shape((0..triangles).map(|_| [point(); 3].map(|centre| centre + point() * 0.3)).collect::<Vec<_>>());
        let placed: Vec<DAffine3> = (0..count)
            .map(|_| {
                let [scale, turn, at] = [point(), point(), point()].map(|vector| vector.as_dvec3());
                DAffine3::from_scale_rotation_translation(
                    scale + scale.signum(),
                    DQuat::from_scaled_axis(3.0 * turn),
                    4.0 * at,
                )
            })
            .collect();
        let scene = copies(soup, Material::grid(), placed);
        let geometry = Geometry::new(&scene, DVec3::ZERO, |_| false);
        let all: Vec<[DVec3; 3]> =
            scene.instances.iter().flat_map(|instance| instance.triangles(&scene.shapes)).collect();
        let mut hits = 0;
        for index in 0..60 {
            let from = Vec3A::from(point() * 8.0);
            let aim = (all[index % all.len()].iter().sum::<DVec3>() / 3.0).as_vec3a()
                + Vec3A::from(point()) * (index % 2) as f32;
            let ray = Ray { from, direction: (aim - from).normalize() };
            let expected = all.iter().filter_map(|&triangle| meet(ray, triangle)).min_by(|a, b| a.0.total_cmp(&b.0));
            let found = geometry.cast(ray, 100.0);
            assert_eq!((found.is_some(), geometry.is_blocked(ray, 100.0)), (expected.is_some(), expected.is_some()));
            if let Some((hit, (distance, is_back))) = found.zip(expected) {
                assert!((f64::from(hit.distance) - distance).abs() < 2e-3 && hit.is_back == is_back);
                hits += 1;
            }
        }
        assert!(hits >= 30);
    }
}

#[test]
fn a_cut_out_stops_its_own_share_of_rays() {
    let material = Material {
        alpha: Alpha::Mask { cutoff: 0.5 },
        base_color_texture: Some(Texture::repeating(0)),
        ..Material::grid()
    };
    let pixels = (0..64 * 64).map(|index| [255, 255, 255, if index % 64 < 16 { 255 } else { 0 }]).collect();
    let scene = Scene {
        images: vec![Image { width: 64, height: 64, pixels }],
        ..copies(room(Material::grid()).shapes.remove(0), material, [DAffine3::IDENTITY])
    };
    let geometry = Geometry::new(&scene, DVec3::ZERO, |_| false);
    let upward: Vec<Vec3A> = crate::cube::spiral(4000).into_iter().filter(|direction| direction.y > 0.75).collect();
    let stopped =
        upward.iter().filter(|&&direction| geometry.is_blocked(Ray { from: Vec3A::ZERO, direction }, 9.0)).count();
    assert!((0.15..0.35).contains(&(stopped as f32 / upward.len() as f32)), "{stopped} of {}", upward.len());
}

#[test]
fn a_closed_room_that_glows_evenly_has_the_light_that_its_bounces_sum_to() {
    // Walls that emit E and reflect a share A give E / (1 - A). This room is enlarged, so that rays find its glow.
    let mut scene = room(Material { emissive: Vec3::splat(0.2), ..Material::plain(Vec3::splat(0.5)) });
    scene.instances[0].transform = DAffine3::from_scale(DVec3::new(6.0, 1.0, 6.0));
    let mut light = level_light(scene);
    light.update(REQUEST, Pace::Complete);
    let luminance = on_floor(&light).unwrap();
    assert!((luminance / 0.4 - 1.0).abs() < 0.05, "{luminance}");
}

#[test]
fn light_from_the_background_fades_in_and_ends_as_if_it_had_been_waited_for() {
    let scene = room(Material { emissive: Vec3::splat(0.02), ..Material::plain(Vec3::splat(0.5)) });
    let mut waited = level_light(scene.clone());
    waited.update(REQUEST, Pace::Complete);
    assert!(waited.is_settled());

    let mut light = level_light(scene);
    assert_eq!(on_floor(&light), None);
    let mut seen = Vec::new();
    loop {
        light.update(REQUEST, Pace::Background { seconds: 0.02 });
        seen.extend(on_floor(&light));
        if light.is_settled() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    let last = on_floor(&light).unwrap();
    assert_eq!(Some(last), on_floor(&waited));
    assert!(
        seen[0] > 2.0 * last && seen.array_windows().all(|[before, after]| (before - after).abs() < 0.25 * seen[0]),
        "{seen:?}"
    );
}

#[test]
fn an_empty_level_and_a_focus_far_away_trace_nothing() {
    let mut light = level_light(Scene::default());
    for focus in [DVec3::ZERO, DVec3::splat(1e30), DVec3::splat(-1e12)] {
        light.update(Request { focus, ..REQUEST }, Pace::Complete);
        assert_eq!(light.take_changed_bricks().count(), 0);
        assert_eq!(light.read(focus, Vec3::X, |_| 1.0), Some(Reading::Sky));
    }
}
