use boomcam_scene::Alpha;
use glam::{DVec3, Vec2, Vec3, Vec4};
use image::ImageFormat;

use crate::fixture::*;

pub const SQUARE: &str = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nvt 0 0.25\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1 4/1/1\n";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 = [0xFEFF].into_iter().chain(SQUARE.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 8] = [
        SQUARE.replace('\n', "\r\n").into(),
        SQUARE.replace('\n', "\r").into(),
        format!("\u{feff}{SQUARE}").into(),
        SQUARE.replace(' ', " \t").replace('\n', " # note\n\n  ").into(),
        SQUARE.replace(" 3/1/1", " \\\n3/1/1").into(),
        SQUARE.replace("1/1/1 2/1/1 3/1/1 4/1/1", "-4/-1/-1 -3/-1/-1 -2/-1/-1 -1/-1/-1").into(),
        [b"o caf\xe9\n", SQUARE.as_bytes()].concat(),
        utf16,
    ];
    let plain = load(SQUARE).unwrap();
    assert_eq!((plain.format, first_faces(&plain)), ("obj", vec![DVec3::Y * 16.0; 2]));
    assert_eq!(plain.shapes[0].vertices[0].uv, Vec2::new(0.0, 0.75));
    for variant in variants {
        assert_eq!(
            load(&variant).unwrap().shapes[0].vertices,
            plain.shapes[0].vertices,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn a_concave_polygon_keeps_its_shape() {
    let scene = load("v 4 0 0\nv 0 0 0\nv 0 0 4\nv 2 0 4\nv 2 0 2\nv 4 0 2\nf 1 2 3 4 5 6").unwrap();
    let faces = first_faces(&scene);
    assert!(faces.iter().all(|face| face.y >= 0.0));
    assert_eq!(faces.iter().sum::<DVec3>(), DVec3::Y * 24.0);
}

#[test]
fn missing_normals_are_flat_unless_a_smoothing_group_joins_the_faces() {
    let ridge_normals = |smoothing: &str| {
        let scene = load(format!("v 0 1 0\nv 0 1 4\nv 1 0 0\nv -1 0 0\ns {smoothing}\nf 1 2 3\nf 2 1 4")).unwrap();
        scene.shapes[0]
            .vertices
            .iter()
            .filter(|vertex| vertex.position == Vec3::Y)
            .map(|vertex| vertex.normal.x.round())
            .collect::<Vec<_>>()
    };
    assert_eq!((ridge_normals("off"), ridge_normals("1")), (vec![1.0, -1.0], vec![0.0]));
}

#[test]
fn materials_and_textures_are_found_as_windows_would_find_them() {
    let obj = format!("mtllib My Level.MTL\nusemtl red glass\n{SQUARE}usemtl brick\nf 1 2 3");
    let mtl = "newmtl red glass\nKd 1 0 0\nd 0.5\nnewmtl brick\nKd 0 0 0\nmap_Kd -s 2 2 -clamp off C:\\art\\Textures\\Old Brick.PNG";
    let folder = Folder::new()
        .with("a.obj", obj)
        .with("my level.mtl", mtl)
        .with("textures/old brick.png", picture(ImageFormat::Png, [2, 2]));
    let scene = folder.load("a.obj").unwrap();
    let [brick, glass] = &scene.materials[..] else { panic!("two materials") };
    assert_eq!((glass.base_color, glass.alpha), (Vec4::new(1.0, 0.0, 0.0, 0.5), Alpha::Blend));
    assert_eq!((brick.base_color, scene.images.len(), scene.warnings), (Vec4::ONE, 1, vec![]));
}

#[test]
#[cfg(unix)]
fn a_network_path_is_looked_for_only_beside_the_level() {
    // On Unix `//tmp/x` is the local `/tmp/x`, so it shows whether the path was opened as written.
    let elsewhere = Folder::new().with("brick.png", picture(ImageFormat::Png, [2, 2]));
    let absolute = elsewhere.path("brick.png").display().to_string();
    let level = |reference: &str| {
        let obj = format!("mtllib a.mtl\nusemtl brick\n{SQUARE}");
        Folder::new().with("a.obj", obj).with("a.mtl", format!("newmtl brick\nmap_Kd {reference}"))
    };
    assert_eq!(level(&absolute).load("a.obj").unwrap().warnings, [""; 0]);
    for network in [format!("/{absolute}"), format!("/{absolute}").replace('/', "\\")] {
        let warnings = level(&network).load("a.obj").unwrap().warnings;
        assert!(warnings.concat().contains("no such file"), "{network}: {warnings:?}");
        let beside = level(&network).with("brick.png", picture(ImageFormat::Png, [2, 2]));
        assert_eq!(beside.load("a.obj").unwrap().warnings, [""; 0]);
    }
}

#[test]
fn a_missing_library_gives_the_grid_and_one_warning() {
    let scene = load(format!("mtllib gone.mtl\nusemtl a\n{SQUARE}")).unwrap();
    assert!(scene.materials[0].grid);
    assert_eq!(scene.warnings, ["the material library gone.mtl could not be read (no such file)"]);
}

#[test]
fn a_triangle_that_is_not_finite_is_dropped_and_counted() {
    let scene = load(format!("{SQUARE}v nan 0 0\nf 1 2 5")).unwrap();
    assert!(scene.drawn_triangles() == 2 && scene.warnings[0].ends_with(": 1"));
}

#[test]
fn a_bad_statement_gives_its_line() {
    for (statement, cause) in [
        ("f 1 2 9", "line 8: there is no vertex 9"),
        ("f 1 2 0", "line 8: there is no vertex 0"),
        ("f 1 2", "line 8: a face needs 3 corners"),
        ("v 1 2", "line 8: \"v\" needs 3 numbers"),
        ("v 1,5 2 3", "line 8: \"1,5\" is not a number"),
    ] {
        assert_refused(format!("{SQUARE}{statement}"), cause);
    }
}

#[test]
fn windows_nans_are_dropped_and_an_objects_mark_holds_for_its_groups() {
    let text =
        "o a-colonly\ng b\nv 0 0 0\nv 0 0 4\nv 4 0 0 # why\nv -1.#IND00 -nan(ind) 1.#QNAN0\nf 1 2 3#4\nf 1 2 4\n";
    let scene = load(text).unwrap();
    assert_eq!((scene.drawn_triangles(), scene.collision_triangles()), (0, 1));
}

/// The level's warnings, with one texture that is named by these bytes and with these files beside it.
fn warnings_for_texture(reference: &[u8], files: &[&str]) -> Vec<String> {
    let mut folder = Folder::new()
        .with("a.obj", format!("mtllib a.mtl\nusemtl brick\n{SQUARE}"))
        .with("a.mtl", [b"newmtl brick\nmap_Kd ", reference].concat());
    for name in files {
        folder = folder.with(name, picture(ImageFormat::Png, [2, 2]));
    }
    folder.load("a.obj").unwrap().warnings
}

#[test]
fn a_texture_is_found_whatever_became_of_the_accents_in_its_name() {
    let cases: [(&[u8], &str); 5] = [
        (b"D\xe9cor\\CAF\xc9.png", "d\u{e9}cor/caf\u{e9}.png"),
        (b"caf\xe9.png", "cafe\u{301}.png"),
        // A decoder takes these two Latin-1 letters for one unfinished character.
        (b"a\xe9\xb0.png", "a\u{e9}\u{b0}.png"),
        ("caf\u{e9}.png".as_bytes(), "CAFE\u{301}.png"),
        ("cafe\u{301}.png".as_bytes(), "caf\u{e9}.png"),
    ];
    for (reference, file) in cases {
        assert_eq!(warnings_for_texture(reference, &[file, "cafe.png"]), [""; 0], "{file}");
    }
}

#[test]
fn a_name_is_not_matched_to_a_file_that_may_be_another() {
    assert_eq!(warnings_for_texture("caf\u{e9}.png".as_bytes(), &["caf\u{e8}.png"]).len(), 1);
    assert_eq!(warnings_for_texture(b"caf\xe9.png", &["cafe.png"]).len(), 1);
    assert_eq!(warnings_for_texture(b"caf\xe9.png", &["caf\u{e8}.png", "caf\u{ea}.png"]).len(), 1);
}

#[test]
fn materials_stay_apart_when_their_names_do_not_decode() {
    let obj = [b"mtllib a.mtl\r\nusemtl \xe4\xf3\xe1\r\n", SQUARE.as_bytes(), b"usemtl \xec\xee\xf5 # \xe9\rf 1 2 3"]
        .concat();
    let mtl = b"newmtl \xe4\xf3\xe1\nKd 1 0 0\nnewmtl \xec\xee\xf5\nKd 0 1 0\n";
    let scene = Folder::new().with("a.obj", obj).with("a.mtl", mtl).load("a.obj").unwrap();
    let colours: Vec<Vec3> = scene.materials.iter().map(|material| material.base_color.truncate()).collect();
    assert_eq!(colours, [Vec3::X, Vec3::Y]);
}
