use std::sync::Arc;

use boomcam_camera::World;
use boomcam_physics::{Debris, StaticWorld};
use boomcam_scene::{Bounds, Mesh, Roles, Scene, Vertex};
use glam::{DQuat, DVec3, Vec2, Vec3, Vec4};

fn mesh(corners: [DVec3; 3], roles: Roles) -> Mesh {
    let vertices = corners.map(|corner| Vertex::new(corner.as_vec3(), Vec3::Y, Vec2::ZERO, Vec4::ONE)).into();
    Mesh {
        name: String::new(),
        origin: DVec3::ZERO,
        vertices: Arc::new(vertices),
        triangles: vec![[0, 1, 2]].into(),
        material: 0,
        roles,
    }
}

fn world(meshes: Vec<Mesh>) -> StaticWorld {
    StaticWorld::new(&Scene { meshes, materials: vec![boomcam_scene::Material::grid()], ..Scene::default() })
}

fn level_triangle(size: f64, y: f64) -> [DVec3; 3] {
    [DVec3::new(-size, y, -size), DVec3::new(0.0, y, size), DVec3::new(size, y, -size)]
}

#[test]
fn a_ball_meets_a_kilometre_triangle_where_the_plane_says_even_at_a_graze() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let turn = DQuat::from_scaled_axis(DVec3::new(random.f64(), random.f64(), random.f64()) * 6.0);
        // On a grid that f32 holds exactly, so that the only error is the sweep's.
        let [a, b, c] = level_triangle(1000.0, 0.0).map(|corner| (turn * corner * 1024.0).round() / 1024.0);
        let normal = (b - a).cross(c - a).normalize();
        let (from, angle) = (turn * DVec3::Y, (0.5 + 89.0 * random.f64().powi(3)).to_radians());
        let direction = turn * DVec3::new(angle.cos(), -angle.sin(), 0.0);
        let expected = ((from - a).dot(normal) - 0.7) / -direction.dot(normal);
        let travel =
            world(vec![mesh([a, b, c], Roles::SOLID)]).sweep(from.into(), direction.into(), 100.0, 0.7).unwrap();
        assert!((travel - expected).abs() < 1e-5, "{travel} against {expected}");
    }
}

#[test]
fn a_ball_meets_an_edge_and_a_corner_and_misses_by_a_hair() {
    let world = world(vec![mesh(level_triangle(1.0, 0.0), Roles::SOLID)]);
    let drop = |x: f64, z: f64| world.sweep([x, 2.0, z], [0.0, -1.0, 0.0], 9.0, 0.5);
    assert!((drop(0.0, -1.3).unwrap() - 1.6).abs() < 1e-6);
    assert!((drop(0.0, 1.4).unwrap() - 1.7).abs() < 1e-6);
    assert_eq!(drop(0.0, -1.500_01), None);
    assert!((world.room([0.0, 0.4, 1.3], 9.0) - 0.5).abs() < 1e-12);
    assert_eq!(world.room([0.0, 5.0, 0.0], 2.0), 2.0);
}

#[test]
fn the_camera_and_the_player_each_meet_only_their_own_surfaces() {
    let for_player = mesh(level_triangle(5.0, -1.0), Roles { stops_camera: false, ..Roles::SOLID });
    let for_camera = mesh(level_triangle(5.0, 2.0), Roles { stops_player: false, ..Roles::SOLID });
    let world = world(vec![for_player, for_camera]);
    assert_eq!([1.0, -1.0].map(|way| world.sweep([0.0; 3], [0.0, way, 0.0], 9.0, 0.0)), [Some(2.0), None]);
    assert_eq!([DVec3::Y, DVec3::NEG_Y].map(|way| world.reach(DVec3::ZERO, way, 9.0)), [None, Some(1.0)]);
}

#[test]
fn copies_that_share_a_shape_are_met_just_as_separate_meshes_are() {
    let mut random = fastrand::Rng::with_seed(2);
    // On a grid that f32 holds exactly.
    let mut point = |size: f64| DVec3::from([(); 3].map(|()| ((random.f64() - 0.5) * size * 64.0).round() / 64.0));
    let shapes = [(); 3].map(|()| mesh([(); 3].map(|()| point(12.0)), Roles::SOLID));
    let far = DVec3::new(900_000.0, 0.0, -4096.0);
    let mut copies: Vec<Mesh> =
        (0..60).map(|index| Mesh { origin: far + point(30.0), ..shapes[index % 3].clone() }).collect();
    copies.push(Mesh { origin: far, ..mesh(level_triangle(40.0, -12.0), Roles::SOLID) });
    let apart = copies.iter().map(|copy| Mesh { vertices: Arc::new(copy.vertices.to_vec()), ..copy.clone() }).collect();
    let (worlds, mut hits) = ([world(copies), world(apart)], 0);
    for index in 0..900 {
        let (from, direction, radius) = (far + point(30.0), point(2.0).normalize(), f64::from(index % 3) * 0.2);
        let [shared, apart] = worlds.each_ref().map(|world| {
            let room = world.room(from.into(), 4.0);
            (room, world.sweep(from.into(), direction.into(), 20.0, radius.min(room / 2.0)))
        });
        assert!((shared.0 - apart.0).abs() < 1e-6 && shared.1.is_some() == apart.1.is_some(), "{shared:?} {apart:?}");
        assert!((shared.1.unwrap_or_default() - apart.1.unwrap_or_default()).abs() < 1e-5, "{shared:?} {apart:?}");
        hits += usize::from(shared.1.is_some());
    }
    assert!((200..800).contains(&hits), "{hits}");
}

#[test]
fn a_crate_rests_on_a_copy() {
    let floor = mesh(level_triangle(5.0, 0.0), Roles::SOLID);
    let at = DVec3::new(700.0, 3.0, 0.0);
    let mut debris = Debris::new(&world(vec![Mesh { origin: at, ..floor.clone() }, floor]));
    let id = debris.add_crate(Bounds::around(at + DVec3::Y, DVec3::splat(0.5)));
    (0..120).for_each(|_| debris.step());
    assert!(debris.drawn_pose(id, 1.0).translation.distance(at + DVec3::Y * 0.5) < 0.02);
}
