//! Copies of one mesh, under any transform, look just as the same triangles do when they are baked flat.

use base64::prelude::*;
use boomcam_play::{Level, MapSource};
use glam::{DAffine3, DMat4, DQuat, DVec3};
use serde_json::{Value, json};

use crate::program::*;
use crate::sets::*;

/// Each corner is a position and a normal.
type Triangles = Vec<[[DVec3; 2]; 3]>;

/// A smooth ball with a bulge toward +X, so that a mirror shows. It has enough triangles to be shared, and it is off
/// its own zero, so that a box which ignored the transform would be in the wrong place.
fn lopsided_ball() -> Triangles {
    let corner = |ring: u32, side: u32| {
        let (ring_sin, ring_cos) = (std::f64::consts::PI * (f64::from(ring) + 0.1) / 16.2).sin_cos();
        let (side_sin, side_cos) = (std::f64::consts::TAU * f64::from(side) / 24.0).sin_cos();
        let normal = DVec3::new(ring_sin * side_sin, -ring_cos, ring_sin * side_cos);
        [DVec3::X + 0.5 * normal.with_x(normal.x + normal.x.max(0.0)), normal]
    };
    let cells = (0..16).flat_map(|ring| (0..24).map(move |side| (ring, side)));
    let quad = |(ring, side): (u32, u32)| {
        [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, across)| corner(ring + up, side + across))
    };
    cells.map(quad).flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

fn baked(triangles: &Triangles, transform: DAffine3) -> Triangles {
    let normals = transform.matrix3.inverse().transpose();
    let place = |[position, normal]: [DVec3; 2]| [transform.transform_point3(position), (normals * normal).normalize()];
    let wind = |[a, b, c]: [[DVec3; 2]; 3]| if transform.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
    triangles.iter().map(|corners| wind(corners.map(place))).collect()
}

/// Adds a red mesh to a set's document, and a node for each transform.
fn add_mesh(document: &mut Value, triangles: &Triangles, transforms: &[DAffine3]) {
    let mut push = |list: &str, item: Value| {
        let list = document[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    };
    let numbers = triangles.as_flattened().as_flattened().iter().flat_map(|vector| vector.as_vec3().to_array());
    let bytes: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&bytes));
    let buffer = push("buffers", json!({"byteLength": bytes.len(), "uri": uri}));
    let view = push("bufferViews", json!({"buffer": buffer, "byteLength": bytes.len(), "byteStride": 24}));
    let [positions, normals] = [0, 12].map(|offset| {
        let count = 3 * triangles.len();
        push(
            "accessors",
            json!({"bufferView": view, "byteOffset": offset, "componentType": 5126, "count": count, "type": "VEC3"}),
        )
    });
    let material = push("materials", matt([0.6, 0.05, 0.05, 1.0]));
    let attributes = json!({"POSITION": positions, "NORMAL": normals});
    let mesh = push("meshes", json!({"primitives": [{"attributes": attributes, "material": material}]}));
    for &transform in transforms {
        push("nodes", json!({"mesh": mesh, "matrix": DMat4::from(transform).to_cols_array()}));
    }
}

/// A level with copies of a mesh, and the same level with each copy baked into a mesh of its own.
fn shared_and_baked(triangles: &Triangles, transforms: &[DAffine3]) -> [Workplace; 2] {
    let mut shared: Value = serde_json::from_str(&Set::new().gltf()).unwrap();
    let mut flat = shared.clone();
    add_mesh(&mut shared, triangles, transforms);
    for &transform in transforms {
        add_mesh(&mut flat, &baked(triangles, transform), &[DAffine3::IDENTITY]);
    }
    let places = [shared, flat].map(|document| {
        let place = Workplace::new();
        place.write("set.gltf", document.to_string());
        place
    });
    // If the importer baked the copies too, the two levels would agree whatever the renderer did with instances.
    let shapes =
        |place: &Workplace| Level::load(MapSource::new(place.path("set.gltf")), &|_| {}).unwrap().scene.shapes.len();
    assert_eq!(shapes(&places[1]) - shapes(&places[0]), transforms.len() - 1);
    places
}

fn transform(scale: [f64; 3], rotation: DQuat, at: [f64; 3]) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(scale.into(), rotation, at.into())
}

fn is_red([red, green, _]: [u8; 3]) -> bool {
    red > green.saturating_add(40)
}

#[test]
fn moved_rotated_scaled_mirrored_and_sheared_copies_are_lit_shadowed_and_culled_as_baked_ones_are() {
    let turn = |x: f64, y: f64, z: f64| DQuat::from_scaled_axis(DVec3::new(x, y, z));
    let transforms = [
        transform([1.0; 3], DQuat::IDENTITY, [-5.0, 0.6, -2.0]),
        transform([1.0; 3], turn(0.3, 2.0, 0.9), [-1.5, 1.0, -1.0]),
        transform([0.5, 3.0, 1.5], turn(0.0, 0.5, 0.4), [0.5, 1.8, -4.0]),
        transform([-1.0, 0.6, 2.0], turn(0.2, 0.3, 0.0), [3.5, 1.0, -1.0]),
        DAffine3::from_scale(DVec3::new(1.0, 0.4, 1.0)) * transform([1.5; 3], turn(0.0, 0.0, 0.8), [-4.5, 7.0, -3.0]),
        // Its zero is far outside the view, and only its mirror and scale bring it in.
        transform([-20.0, 2.0, 2.0], DQuat::IDENTITY, [45.0, 5.0, -9.0]),
        // It is above the view, and only its shadow shows.
        transform([-3.0, 0.5, 3.0], turn(0.0, 1.0, 0.0), [9.0, 8.0, 1.0]),
    ];
    let shots = "step 0; shot final; set client.render.view normal; step 0; shot normal; \
        set client.render.view final; set client.render.shadows.enabled off; step 0; shot unshadowed";
    let [shared, flat] = shared_and_baked(&lopsided_ball(), &transforms);
    for place in [&shared, &flat] {
        place.render(&format!("{STAGED}; look 0 -12; {shots}"));
    }
    assert!(count(&shared.shot("final"), is_red) > 10_000);
    assert!(differences(&shared.shot("final"), &shared.shot("unshadowed"), 12).len() > 2000);
    for name in ["final", "normal"] {
        let differing = differences(&shared.shot(name), &flat.shot(name), 4).len();
        assert!(differing < 50, "{name}: {differing}");
    }
}

#[test]
fn a_mirrored_copy_hides_from_the_occlusion_culler_only_what_its_front_hides() {
    // One triangle over and over, which is enough to be shared and, in twenty copies, to set the culler to work.
    let corners = [[-1.0, 0.0], [1.0, 0.0], [0.0, 2.0]].map(|[x, y]| [DVec3::new(x, y, 0.0), DVec3::Z]);
    let small = (0..20).map(|index| transform([0.4; 3], DQuat::IDENTITY, [f64::from(index % 5) - 2.0, 1.0, -20.0]));
    let [facing, turned_away] = [1.0, -1.0].map(|depth| {
        let wall = transform([-9.0 * depth, 3.0, depth], DQuat::IDENTITY, [0.0, 0.0, -5.0]);
        let transforms: Vec<DAffine3> = [wall].into_iter().chain(small.clone()).collect();
        let [shared, flat] = shared_and_baked(&vec![corners; 1100], &transforms);
        let [picture, flat_picture] = [&shared, &flat]
            .map(|place| place.render("map set.gltf; set client.hud.enabled off; step 0; shot a").shot("a"));
        assert!(differences(&picture, &flat_picture, 4).len() < 50);
        count(&picture, is_red)
    });
    assert!(facing > 10_000 && (30..500).contains(&turned_away), "{facing} and {turned_away}");
}

/// A square field of balls, 3 m apart, each turned its own way.
fn field_of_balls(side: u32) -> Workplace {
    let place_ball = |index: u32| {
        let [x, z] = [index % side, index / side].map(|cell| 3.0 * (f64::from(cell) - f64::from(side) / 2.0));
        transform([1.0; 3], DQuat::from_rotation_y(f64::from(index)), [x, 0.6, z])
    };
    let mut document: Value = serde_json::from_str(&Set::new().gltf()).unwrap();
    add_mesh(&mut document, &lopsided_ball(), &Vec::from_iter((0..side * side).map(place_ball)));
    let place = Workplace::new();
    place.write("set.gltf", document.to_string());
    place
}

/// The benchmark's report on a level, with no traced light to wait for.
fn bench(place: &Workplace, caps: &str) -> Value {
    let mut command = place.command(&["bench", "set.gltf", "--size", "160x90", "--frames", "4", "--json"]);
    for setting in ["anisotropy=1", "indirect.enabled=off", "shadows.resolution=512"] {
        command.args(["--set", &format!("client.render.{setting}")]);
    }
    serde_json::from_slice(&command.env("BOOMCAM_CAPS", caps).output().unwrap().stdout).unwrap()
}

#[test]
fn on_a_gpu_thousands_of_copies_take_few_draws_and_far_ones_take_few_triangles() {
    let report = bench(&field_of_balls(50), "gpu");
    assert!(number(&report["p99"]["draws"]) < 150.0, "{report}");
    // From 650 m a ball is a few pixels wide. In full detail, that frame and its shadows have 640,000 triangles.
    let far = &report["legs"][3];
    assert!((50_000.0..320_000.0).contains(&number(&far["triangles"])), "{far}");
}

#[test]
fn far_copies_with_less_detail_cover_what_they_would_in_full() {
    // A large level has levels of detail, and a small one has none. The balls in view are the same in both.
    let [detailed, simplified] = [0, 200].map(|unseen: u32| {
        let row = (0..20).map(|index| [6.0 * (f64::from(index % 5) - 2.0), 3.0, -10.0 - 4.0 * f64::from(index)]);
        let places = row.chain((0..unseen).map(|index| [0.0, 3.0, 300.0 + f64::from(index)]));
        let transforms: Vec<DAffine3> = places.map(|at| transform([1.0; 3], DQuat::IDENTITY, at)).collect();
        let mut document: Value = serde_json::from_str(&Set::new().gltf()).unwrap();
        add_mesh(&mut document, &lopsided_ball(), &transforms);
        let place = Workplace::new();
        place.write("set.gltf", document.to_string());
        let unlit = "set client.render.indirect.enabled off; set client.render.shadows.enabled off";
        place.render(&format!("{STAGED}; {unlit}; step 0; shot a")).shot("a")
    });
    let [full, coarse] = [&detailed, &simplified].map(|picture| count(picture, is_red));
    assert!(full > 300 && coarse.abs_diff(full) < full / 8, "{coarse} against {full}");
    assert!(detailed != simplified, "no coarser level was drawn");
}
