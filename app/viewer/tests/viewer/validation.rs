//! The renderer under Khronos's validation layer for Vulkan, with its checks of synchronisation on.

use crate::program::*;

#[test]
fn the_validation_layer_finds_no_error_in_either_set_of_capabilities() {
    for caps in ["software", "gpu"] {
        let place = Workplace::new();
        place.script(
            "size 160 90; set client.render.shadows.resolution 512; set client.render.anisotropy 1
            distance 6; move 0 1; turn 90 0; step 0.02; shot a; step 0.02; shot b",
        );
        place.write(
            "vk_layer_settings.txt",
            "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG
            khronos_validation.log_filename = validation.log
            khronos_validation.report_flags = error,info
            khronos_validation.enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT\n",
        );
        let mut render = place.command(&["render", "script.txt", "--out", "out"]);
        render.env("BOOMCAM_CAPS", caps).env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
        // A debug build names WGSL as the source of its SPIR-V, which Debian 12's layer is too old to know.
        render.env("WGPU_DEBUG", "0");
        assert!(render.output().unwrap().status.success());
        let log = place.read("validation.log");
        assert!(log.contains("ENABLE_SYNCHRONIZATION_VALIDATION"), "tools/test installs the layer: {log}");
        // Newer layers object to a decoration that naga writes (wgpu's issue 7696).
        let is_error = |line: &&str| line.contains("Validation Error") && !line.contains("StandaloneSpirv-None-10684");
        assert_eq!(log.lines().find(is_error), None, "{caps}");
    }
}
