//! What exporters and download sites really produce.

use std::io::Cursor;

use boomcam_scene::{Alpha, Image, Scene};
use glam::{DVec3, Vec2};
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::compiled::{floats, quake_map, zip};
use crate::fixture::*;

const SQUARE: &str =
    "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nvt 0 0\nvt 0 1\nvt 1 1\nvt 1 0\nf 1/1 2/2 3/3 4/4\n";

fn encoded(format: ImageFormat, texel: impl Fn(u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(32, 32, |x, _| Rgba(texel(x))).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(texel: impl Fn(u32) -> [u8; 4]) -> Vec<u8> {
    encoded(ImageFormat::Png, texel)
}

fn obj_with(statements: &str, image: Vec<u8>) -> Scene {
    Folder::new()
        .with("a.obj", SQUARE)
        .with("a.mtl", format!("newmtl m\n{statements}"))
        .with("t.png", image)
        .load("a.obj")
        .unwrap()
}

/// The fixture's triangle with this material, whose texture 0 is `image`.
fn gltf_with(material: Value, image: Vec<u8>) -> Scene {
    let mut level =
        document(json!({"materials": [material], "textures": [{"source": 0}], "images": [{"uri": "t.png"}]}));
    level["meshes"][0]["primitives"][0]["material"] = json!(0);
    Folder::new().with("a.glb", glb(&level)).with("t.png", image).load("a.glb").unwrap()
}

fn base_image(scene: &Scene) -> &Image {
    let drawn = scene.instances.iter().find(|instance| instance.roles.drawn).unwrap();
    &scene.images[scene.materials[drawn.material].base_color_texture.unwrap().image]
}

/// Adds an accessor over bytes that follow the fixture's.
fn add_accessor(level: &mut Value, bytes: &mut Vec<u8>, kind: &str, count: usize, numbers: &[f32]) -> usize {
    let accessors = level["accessors"].as_array_mut().unwrap();
    accessors
        .push(json!({"bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "count": count, "type": kind}));
    let index = accessors.len() - 1;
    bytes.extend(floats(numbers));
    level["bufferViews"][0]["byteLength"] = json!(bytes.len());
    index
}

#[test]
fn a_material_marked_as_blended_is_what_its_alpha_says() {
    let mode = |factor: f64, alpha: fn(u32) -> u8| {
        let pbr = json!({"baseColorFactor": [1, 1, 1, factor], "baseColorTexture": {"index": 0}});
        gltf_with(json!({"alphaMode": "BLEND", "pbrMetallicRoughness": pbr}), png(|x| [9, 9, 9, alpha(x)])).materials[0]
            .alpha
    };
    assert_eq!(mode(1.0, |_| 255), Alpha::Opaque);
    assert_eq!(
        mode(1.0, |x| [0, 0, 128, 255][(x / 15 + x / 16 + x / 17).min(3) as usize]),
        Alpha::Mask { cutoff: 0.5 }
    );
    assert_eq!(mode(1.0, |x| 8 * x as u8), Alpha::Blend);
    assert_eq!(mode(0.5, |_| 255), Alpha::Blend);
}

#[test]
fn a_transmission_texture_says_where_glass_is_clear() {
    let transmission = json!({"transmissionFactor": 1, "transmissionTexture": {"index": 0}});
    let scene = gltf_with(
        json!({"extensions": {"KHR_materials_transmission": transmission}}),
        png(|x| [if x < 16 { 0 } else { 255 }, 0, 0, 255]),
    );
    assert_eq!([0, 31].map(|x| base_image(&scene).pixels[x]), [[255; 4], [255, 255, 255, 64]]);
    assert_eq!((scene.materials[0].alpha, scene.materials[0].base_color.w), (Alpha::Blend, 1.0));
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut level = document(json!({
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "skin": 0, "translation": [0, 50, 0]}, {"translation": [30, 0, 0], "scale": [2, 2, 2]}],
    }));
    let mut bytes = buffer();
    let joints = add_accessor(&mut level, &mut bytes, "VEC4", 3, &[0.0; 12]);
    let weights = add_accessor(&mut level, &mut bytes, "VEC4", 3, &[1.0, 0.0, 0.0, 0.0].repeat(3));
    let bind = add_accessor(
        &mut level,
        &mut bytes,
        "MAT4",
        1,
        &glam::Mat4::from_translation(glam::Vec3::NEG_X).to_cols_array(),
    );
    level["skins"] = json!([{"joints": [1], "inverseBindMatrices": bind}]);
    level["meshes"][0]["primitives"][0]["attributes"] =
        json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    let bounds = load(glb_over(&level, &bytes)).unwrap().bounds();
    assert_eq!((bounds.min, bounds.max), (DVec3::new(28.0, 0.0, 0.0), DVec3::new(36.0, 0.0, 8.0)));
}

#[test]
fn a_morphed_mesh_takes_its_nodes_weights_or_else_its_own() {
    let mut level =
        document(json!({"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0}, {"mesh": 0, "weights": [0.25]}]}));
    let mut bytes = buffer();
    let lift = add_accessor(&mut level, &mut bytes, "VEC3", 3, &[0.0, 8.0, 0.0].repeat(3));
    level["meshes"][0]["weights"] = json!([1]);
    level["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": lift}]);
    let scene = load(glb_over(&level, &bytes)).unwrap();
    assert_eq!([0, 1].map(|index| scene.instances[index].bounds(&scene.shapes).min.y), [8.0, 2.0]);
}

#[test]
fn a_hidden_node_hides_all_under_it() {
    let hidden = json!({"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}});
    let level = document(json!({"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0}, hidden, {"mesh": 0}]}));
    assert_eq!(load(glb(&level)).unwrap().instances.len(), 1);
}

#[test]
fn a_required_extension_that_only_refines_a_material_is_a_warning() {
    let scene = load(glb(&document(json!({"extensionsRequired": ["KHR_materials_specular"]})))).unwrap();
    assert_eq!(scene.warnings, ["its materials are drawn without the extension KHR_materials_specular"]);
}

#[test]
fn one_lamp_never_changes_another() {
    let first_lamp = |generator: &str, intensities: [f64; 2]| {
        let node = |light: usize| json!({"extensions": {"KHR_lights_punctual": {"light": light}}});
        let level = document(json!({
            "asset": {"version": "2.0", "generator": generator},
            "scenes": [{"nodes": [0, 1, 2]}],
            "nodes": [{"mesh": 0}, node(0), node(1)],
            "extensions": {"KHR_lights_punctual": {"lights": intensities.map(|intensity| json!({"type": "point", "intensity": intensity}))}},
        }));
        load(glb(&level)).unwrap().lamps[0].intensity.x
    };
    assert_eq!([first_lamp("", [150.0, 1.0]), first_lamp("", [150.0, 201.0])], [150.0; 2]);
    assert_eq!(first_lamp("Khronos glTF Blender I/O", [68.3, 1.0]), 68.3 / 683.0);
}

#[test]
fn an_image_is_decoded_once_and_too_many_pixels_are_refused_before_any_are() {
    let with_images = |images: Vec<Vec<u8>>| {
        let count = images.len();
        let each = |make: &dyn Fn(usize) -> Value| (0..count).map(make).collect::<Value>();
        let level = document(json!({
            "meshes": [{"primitives": each(&|index| json!({"attributes": {"POSITION": 0}, "material": index}))}],
            "materials": each(&|index| json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": index}}})),
            "textures": each(&|index| json!({"source": index})),
            "images": each(&|index| json!({"uri": format!("{index}.tga")})),
        }));
        let folder = Folder::new().with("a.glb", glb(&level));
        images
            .into_iter()
            .enumerate()
            .fold(folder, |folder, (index, bytes)| folder.with(&format!("{index}.tga"), bytes))
            .load("a.glb")
    };
    assert_eq!(with_images(vec![picture(ImageFormat::Tga, [4, 4]); 24]).unwrap().images.len(), 1);
    let huge = |index: u8| {
        let mut header = picture(ImageFormat::Tga, [4, 4]);
        header[12..16].copy_from_slice(&[0, 64, 0, 64]);
        header.push(index);
        header
    };
    let message = with_images((0..5).map(huge).collect()).map(drop).unwrap_err();
    assert!(message.ends_with("its textures have 1280 megapixels, which is over the limit of 1024"), "{message}");
}

#[test]
fn a_zip_inside_a_download_opens_with_the_textures_beside_it() {
    let inner = zip(&[("a.obj", SQUARE.as_bytes()), ("a.mtl", b"newmtl m\nmap_Kd stone.png")]);
    let download = zip(&[("source/model.zip", &inner), ("textures/stone.png", &png(|_| [1, 2, 3, 255]))]);
    let scene = Folder::new().with("download.zip", download).load("download.zip").unwrap();
    assert_eq!((base_image(&scene).pixels[0], scene.warnings.len()), ([1, 2, 3, 255], 0));
}

#[test]
fn a_zip_opens_as_it_was_downloaded() {
    let texture = png(|_| [1, 2, 3, 255]);
    let mut level = document(json!({
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "../Textures/Stone%201.png"}],
    }));
    level["meshes"][0]["primitives"][0]["material"] = json!(0);
    level["buffers"][0]["uri"] = json!("scene.bin");
    let archive = zip(&[
        ("__MACOSX/model/gltf/._scene.gltf", b"junk"),
        ("model/gltf/scene.gltf", level.to_string().as_bytes()),
        ("model/gltf/scene.bin", &buffer()),
        ("model/obj/a.obj", SQUARE.as_bytes()),
        ("model/obj/a.mtl", b"newmtl m\nmap_Kd C:\\art\\stone 1.png"),
        ("model/textures/stone 1.png", &texture),
    ]);
    let folder = Folder::new().with("download.zip", archive);
    for (path, format) in [("download.zip", "gltf"), ("download.zip/model/obj/a.obj", "obj")] {
        let scene = folder.load(path).unwrap();
        assert_eq!((scene.format, base_image(&scene).pixels[0], scene.warnings.len()), (format, [1, 2, 3, 255], 0));
        assert_eq!(scene.files, [folder.path("download.zip")]);
    }
}

#[test]
fn a_bump_map_is_read_whether_it_holds_normals_or_heights() {
    let normal = |image: Vec<u8>| {
        let scene = obj_with("map_Bump -bm 0.5 t.png", image);
        assert_eq!(scene.materials[0].normal_scale, 0.5);
        scene.images[scene.materials[0].normal_texture.unwrap().image].pixels[8]
    };
    assert_eq!(normal(png(|_| [200, 128, 230, 255])), [200, 128, 230, 255]);
    // Ground that rises to the right faces left.
    let [red, green, blue, _] = normal(png(|x| [8 * x as u8; 4]));
    assert!(red < 128 && green == 128 && blue > 250, "{red}, {green}, {blue}");
}

#[test]
fn an_opacity_map_cuts_holes_and_d_overrules_tr() {
    let scene = obj_with("Kd 1 0 0\nmap_d t.png", png(|x| if x < 16 { [0, 0, 0, 255] } else { [255; 4] }));
    assert_eq!((scene.materials[0].alpha, scene.materials[0].base_color.y), (Alpha::Mask { cutoff: 0.5 }, 0.0));
    assert_eq!([0, 31].map(|x| base_image(&scene).pixels[x][3]), [0, 255]);
    for statements in ["d 0.3\nTr 0", "Tr 0\nd 0.3", "Tr 0.7"] {
        assert!((obj_with(statements, Vec::new()).materials[0].base_color.w - 0.3).abs() < 1e-6, "{statements}");
    }
}

#[test]
fn a_maps_scale_and_offset_move_the_texture_coordinates() {
    let scene = obj_with("map_Kd -s 4 2 1 -o 0.5 0.25 0 t.png", png(|_| [255; 4]));
    // The file's (0, 0) and (1, 1) become (0.5, 0.25) and (4.5, 2.25), and V is then counted from the top.
    assert_eq!([0, 2].map(|corner| scene.shapes[0].vertices[corner].uv), [Vec2::new(0.5, 0.75), Vec2::new(4.5, -1.25)]);
}

#[test]
fn a_few_bad_faces_are_dropped_and_counted() {
    let scene = load("v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3\nf 1 2\nf 3 2 1\nf 1 2 9\nf 1 3 2\n").unwrap();
    assert_eq!(scene.drawn_triangles(), 3);
    assert_eq!(
        scene.warnings,
        ["faces dropped for being malformed: 2; the first is at line 5: a face needs 3 corners, but this has 2"]
    );
}

#[test]
fn a_sky_box_casts_no_shadow_and_a_room_still_does() {
    let casts_shadow = |name: &str, size: f64| {
        let ground = "o ground\nv -20 0 -20\nv -20 0 20\nv 20 0 0\nf 1 2 3";
        let shell = format!(
            "o {name}\nv -{size} -5 -{size}\nv {size} -5 -{size}\nv 0 -5 {size}\nv 0 {size} 0\nf 4 5 7\nf 5 6 7\nf 6 4 7\n"
        );
        let scene = load(format!("{ground}\n{shell}")).unwrap();
        assert!(scene.instances.iter().any(|instance| instance.name == "ground" && instance.roles.casts_shadow));
        scene.instances.iter().any(|instance| instance.name == name && instance.roles.casts_shadow)
    };
    assert_eq!(
        [casts_shadow("SkyBox", 25.0), casts_shadow("Cube", 200.0), casts_shadow("hall", 25.0)],
        [false, false, true]
    );
}

#[test]
fn a_sky_may_be_in_pieces_or_named_only_by_its_material_and_is_not_part_of_the_levels_size() {
    let load_with = |statements: [&str; 3]| {
        let ground = "v -20 0 -20\nv -20 0 20\nv 20 0 0\nf 1 2 3\n";
        let corners = "v -200 -5 -200\nv 200 -5 -200\nv 0 -5 200\nv 0 250 0\n";
        let faces =
            ["4 5 7", "5 6 7", "6 4 7"].iter().zip(statements).map(|(face, before)| format!("{before}\nf {face}\n"));
        load(format!("{ground}{corners}{}", faces.collect::<String>())).unwrap()
    };
    let shadowless = |scene: &Scene| scene.instances.iter().filter(|instance| !instance.roles.casts_shadow).count();
    let pieces = load_with(["o skybox_0", "o NightSky", "o sky.001"]);
    assert_eq!((shadowless(&pieces), pieces.warnings.len()), (3, 0));
    assert_eq!(shadowless(&load_with(["usemtl sky", "", ""])), 1);
    assert_eq!(shadowless(&load_with(["o whisky_bar", "o Husky", "o skyscraper"])), 0);
}

#[test]
fn a_level_of_an_unlikely_size_is_told_a_scale_to_try() {
    let warning = |width: f64, height: f64| {
        load(format!("v 0 0 0\nv 0 {height} {width}\nv {width} 0 0\nf 1 2 3\n")).unwrap().warnings.concat()
    };
    assert!(warning(2.4, 0.8).contains("try --scale 10;") && warning(545.0, 370.0).contains("try --scale 0.0254;"));
    assert_eq!([warning(545.0, 60.0), warning(4.0, 2.5)], ["", ""]);
}

#[test]
fn a_quake_shader_can_show_its_clear_texels_or_its_back() {
    let floor_with = |script: &str| {
        let folder =
            Folder::new().with("maps/a.bsp", quake_map()).with("a.tga", encoded(ImageFormat::Tga, |_| [9, 9, 9, 200]));
        folder.with("scripts/a.shader", format!("textures/base/floor {{ {script} }}")).load("maps/a.bsp").unwrap()
    };
    let alphas = ["GE128", "LT128"]
        .map(|test| base_image(&floor_with(&format!("{{ map a \n alphaFunc {test} }}"))).pixels[0][3]);
    assert_eq!(alphas, [200, 55]);
    let faces_up =
        |scene: Scene| faces(&scene, scene.instances.iter().find(|instance| instance.roles.drawn).unwrap())[0].y > 0.0;
    assert!(faces_up(floor_with("{ map a }")) && !faces_up(floor_with("cull back \n { map a }")));
}

#[test]
fn each_of_many_textures_is_found_though_named_in_the_wrong_case() {
    const COUNT: usize = 5000;
    let image = picture(image::ImageFormat::Tga, [1, 1]);
    let folder = (0..COUNT).fold(Folder::new(), |folder, number| folder.with(&format!("Maps/T{number}.TGA"), &image));
    let materials: String = (0..COUNT).map(|number| format!("newmtl m{number}\nmap_Kd maps/t{number}.tga\n")).collect();
    let faces: String = (0..COUNT).map(|number| format!("usemtl m{number}\nf 1/1 2/1 3/1\n")).collect();
    let level = format!("mtllib a.mtl\nv 0 0 0\nv 0 0 9\nv 9 0 0\nvt 0 0\n{faces}");
    let scene = folder.with("a.mtl", materials).with("a.obj", level).load("a.obj").unwrap();
    assert_eq!(scene.materials.iter().filter(|material| material.base_color_texture.is_some()).count(), COUNT);
}
