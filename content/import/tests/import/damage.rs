use serde_json::json;

use crate::compiled::*;
use crate::fixture::*;

#[test]
fn a_missing_empty_or_foreign_file_gets_one_line_with_its_path_and_the_cause() {
    assert!(Folder::new().load("gone.glb").unwrap_err().ends_with("gone.glb: no such file"));
    assert!(Folder::new().with("maps/a", "").load("maps").unwrap_err().contains("a folder"));
    assert_refused("", "empty");
    assert_refused("Dear reader,\nhello.", "not a glTF, GLB, OBJ, Source or Quake 3 level");
    assert_refused(picture(image::ImageFormat::Png, [8, 8]), "not a glTF, GLB, OBJ, Source or Quake 3 level");
    assert_refused("{\"name\": \"package\"}", "not glTF");
    assert_refused("BLENDER-v402", "glTF 2.0");
    assert_refused("Kaydara FBX Binary", "glTF 2.0");
    assert!(Folder::new().with("a.blend", [0x28, 0xB5, 0x2F, 0xFD]).load("a.blend").unwrap_err().contains("glTF 2.0"));
}

#[test]
fn a_gltf_cut_off_anywhere_says_so() {
    let document = document(json!({}));
    for whole in [glb(&document), document.to_string().into_bytes()] {
        (4..whole.len()).step_by(7).for_each(|length| assert_refused(&whole[..length], "cut off"));
    }
}

#[test]
fn seeded_truncations_and_mutations_of_each_format_are_refused_or_sound_in_bounded_memory() {
    let mut random = fastrand::Rng::with_seed(5);
    for sample in crate::samples::samples() {
        sample.load_with(&sample.bytes).unwrap();
        // A lightmap is most of a map, and any bytes are a good one.
        let span = sample.bytes.len().min(4000);
        let mut refused = 0;
        for round in 0..400 {
            let (mut bytes, at) = (sample.bytes.clone(), random.usize(..span - 4));
            match round % 4 {
                0 => bytes.truncate(at),
                1 => bytes[at] = random.u8(b'0'..=b'9'),
                2 => bytes[at] = random.u8(..),
                _ => bytes[at / 4 * 4..][..4]
                    .copy_from_slice(&random.choice([i32::MAX, i32::MIN, -1, 1 << 24]).unwrap().to_le_bytes()),
            }
            let memory = allocation_counter::measure(|| refused += usize::from(sample.load_with(&bytes).is_err()));
            assert!(memory.bytes_max < 64 << 20, "{} in round {round}: {} bytes", sample.kind, memory.bytes_max);
        }
        // A level loads whatever is wrong with its materials or its models.
        let is_level = !["mtl", "shader", "vmt", "vtf", "vpk", "mdl", "vvd", "vtx", "vhv"].contains(&sample.kind);
        assert!(
            if is_level { (50..400).contains(&refused) } else { refused < 20 },
            "{}: {refused} refused",
            sample.kind
        );
    }
}

#[test]
fn each_limit_is_refused_by_name_before_the_memory_is_taken() {
    let huge = Folder::new().with("huge.glb", "glTF");
    std::fs::File::options().write(true).open(huge.path("huge.glb")).unwrap().set_len((2 << 30) + 1).unwrap();
    let mut zipped = zip(&[("maps/a.bsp", &quake_map())]);
    let entry = zipped.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zipped[entry + 24..][..4].copy_from_slice(&0xF000_0000_u32.to_le_bytes());
    let mut packed = SourceMap { lzma: true, ..SourceMap::default() }.bytes();
    packed[1036 + 4..][..4].copy_from_slice(&u32::MAX.to_le_bytes());
    let instanced = document(json!({
        "nodes": vec![json!({"mesh": 0}); 1001],
        "scenes": [{"nodes": (0..1001).collect::<Vec<u32>>()}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "count": 60_000, "type": "VEC3"}],
    }));
    let memory = allocation_counter::measure(|| {
        assert!(huge.load("huge.glb").unwrap_err().contains("2 GiB"));
        assert_refused(&zipped, "2 GiB");
        assert_refused(&packed, "2 GiB");
        assert_refused(glb(&instanced), "20 million triangles");
    });
    assert!(memory.bytes_max < 8 << 20, "{}", memory.bytes_max);
}
