//! The renderer's two sets of capabilities, each forced on whatever adapter there is.

use image::{Rgba, RgbaImage};

use crate::program::*;
use crate::sets::*;

/// Mesa's anisotropic sampler, which the GPU's set uses, can stall on a slanting face.
const NO_ANISOTROPY: &str = "set client.render.anisotropy 1";

fn render_with(caps: &str, script: &str) -> Workplace {
    let place = Workplace::new();
    let chequer =
        RgbaImage::from_fn(64, 64, |x, y| Rgba([if (x / 8 + y / 8) % 2 == 0 { 220 } else { 40 }, 90, 90, 255]));
    let set = Set::hiding(2.0, 3.0).texture(&chequer).wall([0.0, 2.0, -3.0], [8.0, 4.0], textured(matt([1.0; 4])));
    place.write("set.gltf", set.gltf());
    place.script(&format!("size 320 180; set client.render.shadows.resolution 1024; {NO_ANISOTROPY}; {script}"));
    let output = place.command(&["render", "script.txt", "--out", "out"]).env("BOOMCAM_CAPS", caps).output().unwrap();
    assert!(output.status.success(), "{caps}: {}", String::from_utf8_lossy(&output.stderr));
    place
}

#[test]
fn both_sets_draw_the_same_picture() {
    // The yard has enough triangles for the occlusion culler, and the set has the cutaway and the outline.
    let script = format!(
        "distance 6; look 20 -10; move 1 0; wait 0.1; shot yard; \
         {STAGED}; wait 0.5; shot hidden; set client.render.view motion; step 0.02; shot motion"
    );
    let [software, gpu] = ["software", "gpu"].map(|caps| render_with(caps, &script));
    for name in ["yard", "hidden", "motion"] {
        let picture = gpu.shot(name);
        assert!(count(&picture, |pixel| pixel != picture[(0, 0)].0) > 1000, "{name} is blank");
        let differing = differences(&software.shot(name), &picture, 12).len();
        assert!(differing < picture.pixels().len() / 200, "{name}: {differing}");
    }
}

#[test]
fn a_gpus_set_makes_fewer_and_larger_draws() {
    let [software, gpu] = ["software", "gpu"].map(|caps| {
        let arguments = ["bench", "--size", "64x36", "--frames", "4", "--json", "--set", "client.render.anisotropy=1"];
        let place = Workplace::new();
        let output = place.command(&arguments).env("BOOMCAM_CAPS", caps).output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
    });
    assert!(number(&gpu["draws"]) < number(&software["draws"]), "{gpu} against {software}");
    assert!(number(&gpu["triangles"]) > number(&software["triangles"]), "{gpu} against {software}");
}

#[test]
fn an_unknown_set_is_an_error_that_names_the_two() {
    let place = Workplace::new();
    let output = place.command(&["bench", "builtin:flat"]).env("BOOMCAM_CAPS", "fast").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("BOOMCAM_CAPS is `fast`") && message.contains("`gpu` or `software`"), "{message}");
}

#[test]
fn a_texture_that_stays_compressed_looks_like_the_decoded_one() {
    let Some(corpus) = crate::corpus::corpus("a_texture_that_stays_compressed_looks_like_the_decoded_one") else {
        return;
    };
    let lamp = corpus.join("gltf-conformance/AnisotropyBarnLamp/glTF-KTX2-Basisu/AnisotropyBarnLamp.gltf");
    let script = format!(
        "map {}; set client.hud.enabled off; set client.render.view albedo; view 0 0 0.5 0 0; step 0; shot lamp",
        lamp.display()
    );
    let [decoded, compressed] = ["software", "gpu"].map(|caps| render_with(caps, &script).shot("lamp"));
    assert!(count(&compressed, |[red, _, blue]| red > blue.saturating_add(20)) > 500, "the copper must show");
    let differing = differences(&decoded, &compressed, 16).len();
    assert!(differing < 200, "{differing}");
}
