//! Source and Quake 3 maps, and their games' files.

use boomcam_import::Options;
use boomcam_scene::{Alpha, Behaviour, Instance, Lighting, Material, Scene, Shape};
use glam::{DVec3, Vec3};
use image::ImageFormat;

use crate::compiled::*;
use crate::fixture::*;

fn floor(scene: &Scene) -> (&Shape, &Material) {
    let instance = scene.instances.iter().find(|instance| instance.roles.drawn).unwrap();
    (&scene.shapes[instance.shape], &scene.materials[instance.material])
}

fn floors_first_texel(scene: &Scene) -> Option<[u8; 4]> {
    floor(scene).1.base_color_texture.map(|texture| scene.images[texture.image].pixels[0])
}

fn with_pakfile(files: &[(&str, &[u8])]) -> Scene {
    load(SourceMap { pakfile: zip(files), ..SourceMap::default() }.bytes()).unwrap()
}

#[test]
fn both_kinds_come_out_in_metres_with_y_up_facing_the_right_way_and_unmirrored() {
    for (bytes, unit, spawn_height) in [(quake_map(), 1.0 / 32.0, 0.0), (SourceMap::default().bytes(), 0.0254, 24.0)] {
        let scene = load(bytes).unwrap();
        let (spawn, extent) = (scene.spawn.unwrap(), scene.extent.unwrap());
        assert!(
            spawn.feet.abs_diff_eq(DVec3::new(32.0, spawn_height, -64.0) * unit, 1e-9) && spawn.yaw_degrees == 90.0
        );
        assert!(extent.min.abs_diff_eq(DVec3::new(0.0, -16.0, -256.0) * unit, 1e-9), "{extent:?}");
        assert!(
            scene
                .instances
                .iter()
                .filter(|instance| instance.roles.drawn)
                .flat_map(|instance| faces(&scene, instance))
                .all(|face| face.y > 0.0)
        );
        assert_eq!(scene.step_height, Some(18.0 * unit));
    }
}

#[test]
fn the_player_meets_brushes_the_camera_meets_faces_and_the_sky_and_neither_sky_nor_tools_are_drawn() {
    for (bytes, drawn) in [(quake_map(), 2 + 12), (SourceMap::default().bytes(), 32)] {
        let scene = load(bytes).unwrap();
        let count = |wanted: fn(&Instance) -> bool| {
            scene
                .instances
                .iter()
                .filter(|instance| wanted(instance))
                .map(|instance| scene.shapes[instance.shape].triangles.len())
                .sum::<usize>()
        };
        assert_eq!(count(|instance| instance.roles.drawn), drawn);
        assert_eq!(count(|instance| instance.roles.stops_camera), drawn + 2);
        assert_eq!(count(|instance| instance.roles.stops_player && !instance.roles.drawn), 12);
        assert_eq!(count(|instance| instance.roles.casts_shadow && !instance.roles.drawn), 0);
    }
}

#[test]
fn patches_and_displacements_take_their_shape_and_stop_the_player() {
    for (bytes, unit) in [(quake_map(), 1.0 / 32.0), (SourceMap::default().bytes(), 0.0254)] {
        let scene = load(bytes).unwrap();
        let solid = scene.instances.iter().filter(|instance| instance.roles.drawn && instance.roles.stops_player);
        assert!(
            (solid.map(|instance| instance.bounds(&scene.shapes).max.y).fold(0.0, f64::max) - 32.0 * unit).abs() < 1e-6
        );
    }
}

#[test]
fn a_door_slides_out_of_the_way_of_a_player_who_comes_near() {
    for bytes in [quake_map(), SourceMap::default().bytes()] {
        let scene = load(bytes).unwrap();
        let [door, trigger] = &scene.props[..] else { panic!("{:?}", scene.props) };
        let Behaviour::Door { channel, travel } = door.behaviour else { panic!() };
        assert!(travel.abs_diff_eq(DVec3::Y * door.bounds.size().y, 1e-6), "{travel}");
        assert!(trigger.behaviour == Behaviour::Trigger { channel } && trigger.bounds.contains(door.bounds.min - 2.0));
    }
}

#[test]
fn lightmaps_light_the_map_and_the_body_without_the_games_content() {
    for (bytes, light) in [(quake_map(), 1.07), (SourceMap::default().bytes(), 0.56)] {
        let scene = load(bytes).unwrap();
        let material = floor(&scene).1;
        assert!(material.grid && material.lighting == Lighting::Baked && material.lightmap.is_some());
        let at_spawn = scene.baked_light.as_ref().unwrap().at(DVec3::new(1.0, 1.0, -1.0)).0.iter().sum::<Vec3>() / 6.0;
        assert!((at_spawn.x - light).abs() < 0.02, "{at_spawn}");
        assert_eq!(scene.warnings.iter().filter(|warning| warning.contains("could not be read")).count(), 1);
    }
}

#[test]
fn lzma_lumps_and_either_order_of_header_read_alike() {
    let plain = load(SourceMap::default().bytes()).unwrap();
    for (lzma, version_first) in [(true, false), (false, true)] {
        let scene = load(SourceMap { lzma, version_first, ..SourceMap::default() }.bytes()).unwrap();
        assert_eq!(floor(&scene).0.vertices, floor(&plain).0.vertices);
    }
}

#[test]
fn another_version_is_refused_by_its_number() {
    for (mut bytes, version) in [(SourceMap::default().bytes(), 25), (quake_map(), 38)] {
        bytes[4] = version;
        assert_refused(bytes, &format!("version {version}"));
    }
}

#[test]
fn vtf_textures_of_each_kind_decode_from_the_pakfile() {
    let red_block = [0, 0xF8, 0, 0, 0, 0, 0, 0];
    for (minor, format, smaller, pixels, texel) in [
        (2, 13, 16, red_block.to_vec(), [255, 0, 0, 255]),
        (4, 15, 32, [[128, 0, 0, 0, 0, 0, 0, 0], red_block].concat(), [255, 0, 0, 128]),
        (2, 3, 15, [1, 2, 3].repeat(16), [3, 2, 1, 255]),
        (5, 12, 20, [1, 2, 3, 4].repeat(16), [3, 2, 1, 4]),
        (1, 5, 5, vec![40; 16], [40, 40, 40, 255]),
    ] {
        let texture = vtf(minor, format, smaller, &pixels);
        let scene =
            with_pakfile(&[("materials/base/floor.vmt", VMT.as_bytes()), ("Materials/Base/Tiles.vtf", &texture)]);
        assert_eq!((floors_first_texel(&scene), floor(&scene).1.alpha), (Some(texel), Alpha::Mask { cutoff: 0.5 }));
    }
}

#[test]
fn a_vtf_in_blocks_keeps_them_with_the_largest_level_first() {
    let blocks = |texture: Vec<u8>| {
        let files = [("materials/base/floor.vmt", VMT.as_bytes()), ("materials/base/tiles.vtf", &texture)];
        with_pakfile(&files).compressed_images.into_values().next().map(|image| (image.format, image.levels))
    };
    let red_block = vec![0, 0xF8, 0, 0, 0, 0, 0, 0];
    let levels = vec![red_block.clone(), vec![7; 8], vec![7; 8]];
    assert_eq!(blocks(vtf(2, 13, 16, &red_block)), Some((boomcam_scene::BlockFormat::Bc1, levels)));
    assert_eq!(blocks(vtf(1, 5, 5, &[40; 16])), None);
}

#[test]
fn a_patch_material_takes_the_one_that_it_includes_and_a_ring_of_them_ends() {
    let patch =
        |include: &str| format!("patch {{ include \"materials/{include}.vmt\" replace {{ $alphatest 0 $nocull 1 }} }}");
    let texture = vtf(2, 5, 5, &[40; 16]);
    let load = |include: &str| {
        with_pakfile(&[
            ("materials/base/floor.vmt", patch(include).as_bytes()),
            ("materials/real.vmt", VMT.as_bytes()),
            ("materials/base/tiles.vtf", &texture),
        ])
    };
    let scene = load("real");
    assert!(
        floors_first_texel(&scene).is_some() && floor(&scene).1.double_sided && floor(&scene).1.alpha == Alpha::Opaque
    );
    assert!(floor(&load("base/floor")).1.grid);
}

#[test]
fn a_games_files_are_found_in_folders_and_vpks_by_a_flag_or_round_the_map() {
    let (map, texture) = (SourceMap::default().bytes(), vtf(2, 5, 5, &[40; 16]));
    let (directory, part) = vpk(&[("materials/base/tiles.vtf", &texture)]);
    let folder = Folder::new().with("game/mod/Materials/BASE/floor.vmt", VMT).with("game/hl2/pak_dir.vpk", directory);
    let folder = folder.with("game/hl2/pak_000.vpk", part).with("game/mod/maps/a.bsp", &map).with("away/a.bsp", &map);
    let given =
        |game: &str| folder.load_as("away/a.bsp", Options { games: vec![folder.path(game)], ..Options::default() });
    assert_eq!(floors_first_texel(&folder.load("game/mod/maps/a.bsp").unwrap()), Some([40, 40, 40, 255]));
    assert_eq!(floors_first_texel(&folder.load("away/a.bsp").unwrap()), None);
    assert_eq!(floors_first_texel(&given("game").unwrap()), Some([40, 40, 40, 255]));
    assert!(given("gone").unwrap_err().contains("gone: no such folder"));
}

#[test]
fn a_maps_names_cannot_leave_the_games_folder() {
    let folder = Folder::new()
        .with("game/maps/a.bsp", SourceMap::default().bytes())
        .with("private.vtf", vtf(2, 5, 5, &[40; 16]));
    let folder = folder.with("game/materials/base/floor.vmt", "a { $basetexture ../../private }");
    assert_eq!(floors_first_texel(&folder.load("game/maps/a.bsp").unwrap()), None);
}

#[test]
fn a_pk3_gives_its_map_its_textures_and_its_shaders() {
    let (map, jpeg, tga) = (quake_map(), picture(ImageFormat::Jpeg, [8, 8]), picture(ImageFormat::Tga, [4, 4]));
    let own = zip(&[
        ("maps/a.bsp", b"IBSP"),
        ("maps/arena.bsp", &map),
        ("scripts/a.shader", SHADERS.as_bytes()),
        ("textures/base/floor.jpg", &jpeg),
    ]);
    let folder = Folder::new().with("arena.pk3", own).with("pak0.pk3", zip(&[("textures/base/bars.tga", &tga)]));
    let scene = folder.load("arena.pk3").unwrap();
    let gate = &scene.materials[scene.props[0].instances[0].material];
    assert!(floors_first_texel(&scene).is_some() && gate.double_sided && gate.alpha == Alpha::Mask { cutoff: 0.5 });
    assert_eq!(scene.images[gate.base_color_texture.unwrap().image].width, 4);
    assert!(scene.warnings[0].contains("maps/a.bsp, maps/arena.bsp"), "{:?}", scene.warnings);
    assert!(folder.load("arena.pk3/a").unwrap_err().contains("maps/a.bsp: the file is cut off"));
    assert!(folder.load("pak0.pk3").unwrap_err().contains("no .bsp"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2, "nothing is unpacked");
}

#[test]
fn a_shader_can_make_a_surface_sky_glowing_or_not_solid() {
    let floor_with = |script: &str| {
        let folder = Folder::new().with("maps/a.bsp", quake_map()).with("a.tga", picture(ImageFormat::Tga, [4, 4]));
        let scene =
            folder.with("scripts/a.shader", format!("textures/base/floor {{ {script} }}")).load("maps/a.bsp").unwrap();
        let drawn = scene.instances.iter().find(|instance| instance.roles.drawn);
        drawn.map(|instance| (scene.materials[instance.material].alpha, instance.roles.stops_camera))
    };
    assert_eq!(floor_with("surfaceparm sky"), None);
    assert_eq!(floor_with("surfaceparm nonsolid { map a.jpg \n blendFunc GL_ONE GL_ONE }"), Some((Alpha::Add, false)));
    assert_eq!(floor_with("surfaceparm nonsolid { map a \n blendfunc blend }"), Some((Alpha::Blend, false)));
    assert_eq!(floor_with("{ map $lightmap } { map a \n blendfunc filter }"), Some((Alpha::Opaque, true)));
}

#[test]
fn a_solid_face_stays_solid_however_its_shader_draws_it() {
    for script in ["{ map $lightmap }", "{ map a \n tcGen environment \n blendfunc add }"] {
        let folder = Folder::new().with("maps/a.bsp", quake_map()).with("a.tga", picture(ImageFormat::Tga, [4, 4]));
        let scene =
            folder.with("scripts/a.shader", format!("textures/base/floor {{ {script} }}")).load("maps/a.bsp").unwrap();
        assert_eq!(
            scene.instances.iter().find(|instance| instance.roles.drawn).unwrap().roles,
            boomcam_scene::Roles::SOLID
        );
    }
}

#[test]
fn a_material_is_read_as_a_pc_would_from_wherever_gameinfo_says() {
    let vmt =
        "a { a_DX9 { $basetexture pc } $basetexture xbox [$X360] \n $basetexturetransform \"center .5 .5 scale 2 2\" }";
    let info = "GameInfo { FileSystem { SearchPaths {\n game+mod |gameinfo_path|.\n game |all_source_engine_paths|Shared/pak.vpk\n } } }";
    let folder = Folder::new().with("mod/maps/a.bsp", SourceMap::default().bytes()).with("mod/gameinfo.txt", info);
    let folder =
        folder.with("shared/materials/base/floor.vmt", vmt).with("shared/materials/pc.vtf", vtf(2, 5, 5, &[40; 16]));
    let scene = folder.load("mod/maps/a.bsp").unwrap();
    assert!(floors_first_texel(&scene).is_some());
    assert_eq!(floor(&scene).0.vertices.iter().map(|vertex| vertex.uv.x).fold(0.0, f32::max), 8.0);
}
