//! A scanned cave has thousands of triangles within a stride. These tests count how many of them a query looks at, and
//! check that the ones it skips make no difference.

use std::cell::Cell;

use boomcam_scene::{Instance, Material, Roles, Scene, Shape, Vertex};
use glam::{DAffine3, DVec3, Vec2, Vec3, Vec4};

use crate::capsule::Capsule;
use crate::{Character, Debris, Intent, PlayerSettings, StaticWorld, Triangle};

thread_local! {
    pub(crate) static TRIANGLES_READ: Cell<usize> = const { Cell::new(0) };
}

/// A rough sheet of 2 m by 3 m about the origin, with `cells` to a metre.
fn sheet(cells: u32, height_at_z: impl Fn(f32) -> f32) -> Shape {
    let mut random = fastrand::Rng::with_seed(3);
    let mut shape = Shape { vertices: Vec::new(), triangles: Vec::new() };
    let columns = 2 * cells + 1;
    for row in 0..=3 * cells {
        for column in 0..columns {
            let x = column as f32 / cells as f32 - 1.0;
            let z = row as f32 / cells as f32 - 1.5;
            let position = Vec3::new(x, height_at_z(z) + 0.002 * random.f32(), z);
            let corner = shape.vertices.len() as u32;
            shape.vertices.push(Vertex::new(position, Vec3::Y, Vec2::ZERO, Vec4::ONE));
            if row > 0 && column > 0 {
                shape.triangles.push([corner, corner - columns, corner - 1]);
                shape.triangles.push([corner - 1, corner - columns, corner - columns - 1]);
            }
        }
    }
    shape
}

/// A floor, under a roof that comes down to the player's head toward -Z.
fn cave(cells: u32) -> StaticWorld {
    let shapes = vec![sheet(cells, |_| 0.0), sheet(cells, |z| 2.0 + 0.4 * z)];
    let place = |shape| Instance {
        name: String::new(),
        shape,
        transform: DAffine3::IDENTITY,
        material: 0,
        roles: Roles::SOLID,
        node: None,
        first_light: 0,
    };
    let instances = vec![place(0), place(1)];
    StaticWorld::new(&Scene { shapes, instances, materials: vec![Material::grid()], ..Scene::default() })
}

fn offset(random: &mut fastrand::Rng, size: f64) -> DVec3 {
    (DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5) * size
}

#[test]
fn walking_on_centimetre_triangles_and_into_a_low_roof_reads_few_of_them() {
    let world = cave(100);
    let settings = PlayerSettings::default();
    let mut debris = Debris::new(&world);
    let mut player = Character::new(DVec3::new(0.0, 0.005, 1.2), &world, &debris, &settings);
    let forward = Intent { direction: DVec3::NEG_Z, ..Intent::default() };
    TRIANGLES_READ.set(0);
    for _ in 0..60 {
        player.step(&forward, &world, &mut debris, &settings);
    }
    let feet = player.feet();
    assert!((-0.6..-0.2).contains(&feet.z) && feet.y.abs() < 0.005, "the roof stops the walk: {feet}");
    let per_step = TRIANGLES_READ.get() / 60;
    assert!(per_step < 400, "{per_step} triangles a step");
}

#[test]
fn a_sweep_through_the_tree_ends_where_trying_every_triangle_does() {
    let surfaces = cave(20).for_player;
    let mut random = fastrand::Rng::with_seed(4);
    let mut hits = 0;
    for index in 0..200 {
        let base = DVec3::Y * 0.55 + offset(&mut random, 0.4);
        let capsule = Capsule { base, length: f64::from(index % 2) * 0.8, radius: 0.3 };
        let direction = offset(&mut random, 1.0).normalize();
        let distances = surfaces.triangles().filter_map(|triangle| capsule.sweep(&triangle, direction, 1.0));
        let expected = distances.map(|hit| hit.distance).reduce(f64::min);
        let found = surfaces.sweep(capsule, direction, 1.0).map(|hit| hit.distance);
        assert!((found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-6, "{found:?} against {expected:?}");
        hits += usize::from(found.is_some());
    }
    assert!((50..190).contains(&hits), "{hits}");
}

#[test]
fn a_triangle_that_is_ruled_out_is_clear_of_the_capsule_all_the_way() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut ruled_out = 0;
    for index in 0..3000 {
        let capsule = Capsule { base: DVec3::ZERO, length: f64::from(index % 2), radius: 0.3 };
        let centre = offset(&mut random, 1.6);
        let size = [0.02, 0.3, 4.0][index as usize % 3];
        let triangle = Triangle([(); 3].map(|()| centre + offset(&mut random, size)));
        let direction = offset(&mut random, 1.0).normalize();
        if capsule.surely_misses(&triangle, direction, 0.5) {
            ruled_out += 1;
            for step in 0..=50 {
                assert!(capsule.moved(direction * 0.01 * f64::from(step)).contact(&triangle).gap > 0.0, "{triangle:?}");
            }
        }
    }
    assert!((1500..2900).contains(&ruled_out), "{ruled_out}");
}
