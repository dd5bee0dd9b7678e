use serde_json::json;

use crate::fixture::*;

#[test]
fn a_missing_empty_or_foreign_file_gets_one_line_with_its_path_and_the_cause() {
    assert!(Folder::new().load("gone.glb").unwrap_err().ends_with("gone.glb: no such file"));
    assert!(Folder::new().with("maps/a", "").load("maps").unwrap_err().contains("a folder"));
    assert_refused("", "empty");
    assert_refused("Dear reader,\nhello.", "not a glTF, GLB or OBJ file");
    assert_refused(picture(image::ImageFormat::Png, [8, 8]), "not a glTF, GLB or OBJ file");
    assert_refused("{\"name\": \"package\"}", "not glTF");
    assert_refused("BLENDER-v402", "glTF 2.0");
}

#[test]
fn a_gltf_cut_off_anywhere_says_so() {
    let document = document(json!({}));
    for whole in [glb(&document), document.to_string().into_bytes()] {
        (4..whole.len()).step_by(7).for_each(|length| assert_refused(&whole[..length], "cut off"));
    }
}

#[test]
fn seeded_mutations_are_refused_or_give_a_sound_scene() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut loaded, mut refused) = (0, 0);
    for whole in [glb(&document(json!({}))), crate::obj::SQUARE.into()] {
        for _ in 0..600 {
            let mut bytes = whole.clone();
            let at = random.usize(..bytes.len());
            bytes[at] = if random.bool() { random.u8(b'0'..=b'9') } else { random.u8(..) };
            let Ok(scene) = load(bytes) else {
                refused += 1;
                continue;
            };
            loaded += 1;
            assert!(
                scene.bounds().size().is_finite()
                    && scene.meshes.iter().all(|mesh| mesh.material < scene.materials.len())
            );
        }
    }
    assert!(loaded > 100 && refused > 100, "{loaded} loaded and {refused} refused");
}
