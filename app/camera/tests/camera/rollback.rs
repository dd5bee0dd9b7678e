//! Saving and restoring a camera.

use boomcam_camera::Camera;

use crate::action_properties::Chaos;
use crate::harness::*;

#[test]
fn a_restored_camera_replays_bit_for_bit_from_text_or_from_bytes() {
    for seed in 0..12 {
        let (mut chaos, mut camera) = Chaos::new(seed);
        for frames in [0, 1, 200, 333] {
            for _ in 0..frames {
                chaos.frame(&mut camera);
            }
            let from_text: Camera = serde_json::from_str(&serde_json::to_string(&camera).unwrap()).unwrap();
            let from_bytes: Camera = postcard::from_bytes(&postcard::to_allocvec(&camera).unwrap()).unwrap();
            let replay = |mut camera: Camera| {
                let mut chaos = chaos.clone();
                format!("{:?}", [(); 100].map(|()| chaos.frame(&mut camera)))
            };
            let expected = replay(camera.clone());
            assert!(replay(from_text) == expected && replay(from_bytes) == expected, "seed {seed}");
        }
    }
}

#[test]
fn a_damaged_or_newer_state_is_refused() {
    let saved = serde_json::to_value(Camera::default()).unwrap();
    for (path, value, cause) in [
        ("/version", serde_json::json!(2), "reads camera version 1, not 2"),
        ("/settings/fov", serde_json::json!(0), "fov is 0"),
        ("/zoom/stepped/ladder/detents", serde_json::json!([]), "the zoom's lists"),
    ] {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(path).unwrap() = value;
        assert!(serde_json::from_value::<Camera>(damaged).unwrap_err().to_string().contains(cause), "{path}");
    }
}

/// The sample is never made again. It is a rig with a shot of 3 m, half way through its blend.
#[test]
fn a_state_of_version_1_still_opens() {
    let mut game = floor().start();
    game.camera = serde_json::from_str(include_str!("../stored/camera-1.json")).unwrap();
    assert!((3.5..5.5).contains(&game.frame(0.0).view.distance));
    close(game.end("wait 0.5").view.distance, 3.0, 1e-6);
}
