use boomcam_camera::World;
use boomcam_physics::{Character, Debris, Intent, PlayerSettings, StaticWorld, find_spawn, floors_at};
use boomcam_scene::{Bounds, Instance, Material, Roles, Scene, Shape, Vertex};
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, Vec2, Vec3, Vec4};

fn shape(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Shape {
    let vertex = |corner: DVec3| Vertex::new(corner.as_vec3(), Vec3::Y, Vec2::ZERO, Vec4::ONE);
    let vertices: Vec<Vertex> = triangles.into_iter().flatten().map(vertex).collect();
    let triangles = (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    Shape { vertices, triangles }
}

fn instance(shape: usize, transform: DAffine3) -> Instance {
    Instance { name: String::new(), shape, transform, material: 0, roles: Roles::SOLID, node: None, first_light: 0 }
}

fn world_of(shapes: Vec<Shape>, instances: Vec<Instance>) -> StaticWorld {
    StaticWorld::new(&Scene { shapes, instances, materials: vec![Material::grid()], ..Scene::default() })
}

fn world(triangles: &[([DVec3; 3], Roles)]) -> StaticWorld {
    let shapes = triangles.iter().map(|&(corners, _)| shape([corners])).collect();
    let place = |index: usize| Instance { roles: triangles[index].1, ..instance(index, DAffine3::IDENTITY) };
    world_of(shapes, (0..triangles.len()).map(place).collect())
}

/// A world of instances of one shape, and the same world with each transform baked into a shape of its own.
fn shared_and_baked(triangles: &[[DVec3; 3]], transforms: &[DAffine3]) -> [StaticWorld; 2] {
    let bake = |transform: &DAffine3| {
        let placed = triangles.iter().map(|corners| corners.map(|corner| transform.matrix3 * corner));
        shape(placed.map(|[a, b, c]| if transform.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] }))
    };
    let moved = |index: usize| instance(index, DAffine3::from_translation(transforms[index].translation));
    let copies = transforms.iter().map(|&transform| instance(0, transform)).collect();
    [
        world_of(vec![shape(triangles.iter().copied())], copies),
        world_of(transforms.iter().map(bake).collect(), (0..transforms.len()).map(moved).collect()),
    ]
}

/// A cube of side 1 about zero.
fn cube() -> Vec<[DVec3; 3]> {
    let corners = Bounds::around(DVec3::ZERO, DVec3::splat(0.5)).corners();
    let halves = Bounds::FACES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    halves.map(|half| half.map(|corner| corners[corner])).collect()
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
        let travel = world(&[([a, b, c], Roles::SOLID)]).sweep(from.into(), direction.into(), 100.0, 0.7).unwrap();
        assert!((travel - expected).abs() < 1e-5, "{travel} against {expected}");
    }
}

#[test]
fn a_ball_meets_an_edge_and_a_corner_and_misses_by_a_hair() {
    let world = world(&[(level_triangle(1.0, 0.0), Roles::SOLID)]);
    let drop = |x: f64, z: f64| world.sweep([x, 2.0, z], [0.0, -1.0, 0.0], 9.0, 0.5);
    assert!((drop(0.0, -1.3).unwrap() - 1.6).abs() < 1e-6);
    assert!((drop(0.0, 1.4).unwrap() - 1.7).abs() < 1e-6);
    assert_eq!(drop(0.0, -1.500_01), None);
    assert!((world.room([0.0, 0.4, 1.3], 9.0) - 0.5).abs() < 1e-12);
    assert_eq!(world.room([0.0, 5.0, 0.0], 2.0), 2.0);
}

#[test]
fn the_camera_and_the_player_each_meet_only_their_own_surfaces() {
    let for_player = (level_triangle(5.0, -1.0), Roles { stops_camera: false, ..Roles::SOLID });
    let for_camera = (level_triangle(5.0, 2.0), Roles { stops_player: false, ..Roles::SOLID });
    let world = world(&[for_player, for_camera]);
    assert_eq!([1.0, -1.0].map(|way| world.sweep([0.0; 3], [0.0, way, 0.0], 9.0, 0.0)), [Some(2.0), None]);
    assert_eq!([DVec3::Y, DVec3::NEG_Y].map(|way| world.reach(DVec3::ZERO, way, 9.0)), [None, Some(1.0)]);
}

#[test]
fn moved_rotated_scaled_mirrored_and_sheared_copies_are_met_just_as_baked_ones_are() {
    let mut random = fastrand::Rng::with_seed(2);
    // On a grid that f32 holds exactly.
    let mut point = |size: f64| DVec3::from([(); 3].map(|()| ((random.f64() - 0.5) * size * 64.0).round() / 64.0));
    let triangles = [(); 40].map(|()| {
        let centre = point(6.0);
        [(); 3].map(|()| centre + point(2.5))
    });
    let far = DVec3::new(900_096.0, 0.0, -4096.0);
    let scale = |x: f64, y: f64, z: f64| DMat3::from_diagonal(DVec3::new(x, y, z));
    let sheared = scale(0.4, 1.0, 2.5) * DMat3::from_rotation_y(0.7);
    let scales = [scale(1.0, 1.0, 1.0), scale(0.3, 0.3, 0.3), scale(0.2, 1.0, 3.0), scale(-1.5, 1.0, 0.5), sheared];
    for (is_rotated, scale) in [(false, DMat3::IDENTITY)].into_iter().chain(scales.map(|scale| (true, scale))) {
        let transforms = [(); 12].map(|()| {
            let rotation = if is_rotated { DQuat::from_scaled_axis(point(6.0)) } else { DQuat::IDENTITY };
            DAffine3::from_mat3_translation(DMat3::from_quat(rotation) * scale, far + point(16.0))
        });
        let worlds = shared_and_baked(&triangles, &transforms);
        // Baking rounds the corners to f32, unless they stay on the grid.
        let tolerance = if is_rotated { 1e-5 } else { 1e-6 };
        let mut hits = 0;
        for index in 0..900 {
            let from = transforms[index % 12].transform_point3(point(9.0));
            let direction = point(2.0).normalize();
            let [room, baked_room] = worlds.each_ref().map(|world| world.room(from.into(), 4.0));
            assert!((room - baked_room).abs() < tolerance, "{scale}: {room} against {baked_room}");
            let radius = ((index / 12 % 3) as f64 * 0.2).min(room / 2.0);
            let [travel, baked] =
                worlds.each_ref().map(|world| world.sweep(from.into(), direction.into(), 20.0, radius));
            let error = (travel.unwrap_or(-1.0) - baked.unwrap_or(-1.0)).abs();
            assert!(error < 10.0 * tolerance, "{scale}: {travel:?} against {baked:?}");
            hits += usize::from(travel.is_some());
        }
        assert!((100..800).contains(&hits), "{scale}: {hits}");
    }
}

/// A mirrored slab for a floor, a tilted one for a ramp, a low step and a turned wall, all from one cube.
fn course() -> [DAffine3; 4] {
    let block = |size: [f64; 3], rotation: DQuat, centre: [f64; 3]| {
        DAffine3::from_scale_rotation_translation(size.into(), rotation, centre.into())
    };
    [
        block([-40.0, 1.0, 40.0], DQuat::from_rotation_y(0.3), [0.0, -0.5, 0.0]),
        block([4.0, 0.2, 4.0], DQuat::from_rotation_x(0.3), [0.0, 0.3, -3.0]),
        block([4.0, 0.6, -1.0], DQuat::from_rotation_y(0.2), [0.0, 0.0, -8.0]),
        block([20.0, 6.0, 0.3], DQuat::from_rotation_y(0.5), [0.0, 3.0, -11.0]),
    ]
}

#[test]
fn a_player_walks_over_transformed_copies_as_over_baked_ones() {
    let settings = PlayerSettings::default();
    let [path, baked_path] = shared_and_baked(&cube(), &course()).map(|world| {
        let mut debris = Debris::new(&world);
        let mut player = Character::new(DVec3::ZERO, &world, &debris, &settings);
        let forward = Intent { direction: DVec3::NEG_Z, ..Intent::default() };
        [(); 220].map(|()| {
            player.step(&forward, &world, &mut debris, &settings);
            player.feet()
        })
    });
    assert!(path.iter().zip(baked_path).all(|(feet, baked)| feet.distance(baked) < 1e-3));
    assert!(path.iter().any(|feet| feet.y > 0.9), "the ramp is climbed");
    assert!(path[219].x.abs() > 1.0 && path[219].y.abs() < 0.01, "the wall turns the walk: {}", path[219]);
}

#[test]
fn the_top_of_a_mirrored_copy_is_a_floor_and_the_spawn_is_that_of_the_baked_level() {
    let settings = PlayerSettings::default();
    let [shared, baked] = shared_and_baked(&cube(), &course());
    let floors = floors_at(&shared, DVec2::new(9.0, 7.0), &settings);
    assert!(floors.len() == 1 && floors[0].abs() < 1e-9, "{floors:?}");
    let [spawn, baked_spawn] =
        [shared, baked].map(|world| find_spawn(&world, &settings, boomcam_physics::SpawnSearch::Latest).unwrap());
    assert!(spawn.feet.distance(baked_spawn.feet) < 1e-4, "{spawn:?} against {baked_spawn:?}");
}

#[test]
fn a_tiny_shared_mesh_that_is_scaled_up_is_solid() {
    let enlarged = |x: f64| DAffine3::from_translation(DVec3::X * x) * DAffine3::from_scale(DVec3::splat(1e6));
    for world in shared_and_baked(&[level_triangle(1e-6, 0.0)], &[enlarged(0.0), enlarged(9.0)]) {
        assert_eq!(world.sweep([9.0, 2.0, 0.0], [0.0, -1.0, 0.0], 5.0, 0.0).map(f64::round), Some(2.0));
    }
}

#[test]
fn a_crate_rests_on_a_moved_a_rotated_and_a_scaled_copy() {
    let at = DVec3::new(700.0, 3.0, 0.0);
    // The opposite turn would put the upright triangle at another height.
    let quarter_turn = DMat3::from_rotation_x(std::f64::consts::FRAC_PI_2);
    let upright = level_triangle(5.0, -1.0).map(|corner| quarter_turn.inverse() * corner);
    let level = level_triangle(5.0, 1.0);
    let stretched = DMat3::from_diagonal(DVec3::new(-1.0, 2.0, 3.0));
    for (floor, matrix, height) in
        [(level, DMat3::IDENTITY, 1.0), (upright, quarter_turn, -1.0), (level, stretched, 2.0)]
    {
        let [world, _] = shared_and_baked(&[floor], &[DAffine3::from_mat3_translation(matrix, at), DAffine3::IDENTITY]);
        let mut debris = Debris::new(&world);
        let id = debris.add_crate(Bounds::around(at + DVec3::Y * 3.0, DVec3::splat(0.5)));
        for _ in 0..180 {
            debris.step();
        }
        let rest = debris.drawn_pose(id, 1.0).translation;
        assert!(rest.distance(at + DVec3::Y * (height + 0.5)) < 0.02, "{matrix}: {rest}");
    }
}
