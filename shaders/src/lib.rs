//! The WGSL, embedded, composed and validated.
//!
//! `wgsl/NAME.wgsl` is the shader of the renderer's pass of that name. `wgsl/common` holds what they import.
//! Bind group 0 is the frame, group 1 a pass's inputs or a material, and group 2 the lights or, in a pass that
//! draws meshes unlit, its inputs. Group 3 is the picture behind water.

use naga_oil::compose::{ComposableModuleDescriptor, Composer, NagaModuleDescriptor, ShaderDefValue};

macro_rules! embed {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../wgsl/", $folder, $name, ".wgsl")))),*]
    };
}

/// The camera library ships this one, for other renderers.
const CUTAWAY: (&str, &str) = ("cutaway", include_str!("../../app/camera/src/cutaway.wgsl"));
/// Each comes after those that it imports.
const COMMON: &[(&str, &str)] = embed!("common/":
    "frame", "dither", "color", "screen", "packing", "mesh", "material", "lamp", "local_light", "lights", "shading",
    "clouds", "occlusion", "probes", "far_lamps", "water",
);
const PASSES: &[(&str, &str)] = embed!("":
    "ambient",
    "ambient_occlusion",
    "bloom",
    "contact_shadow",
    "cutaway_mask",
    "debug_view",
    "gbuffer",
    "ghost",
    "lighting",
    "motion_blur",
    "motion_vectors",
    "outline",
    "screen_pipeline",
    "shadows",
    "silhouette",
    "skinning",
    "taa",
    "tone_map",
    "transparent",
    "underwater",
    "upscale",
);

/// Every pass's name and module, composed and validated by naga. `defines` are the names for which `#ifdef` holds.
/// An error is naga's report.
pub fn compose(defines: &[&str]) -> Result<Vec<(&'static str, naga::Module)>, String> {
    let mut composer = Composer::default();
    for &(name, source) in [&CUTAWAY].into_iter().chain(COMMON) {
        let descriptor =
            ComposableModuleDescriptor { source, file_path: name, as_name: Some(name.into()), ..Default::default() };
        if let Err(error) = composer.add_composable_module(descriptor) {
            return Err(error.emit_to_string(&composer));
        }
    }
    let mut compose_pass = |&(name, source): &(&'static str, &str)| {
        let shader_defs = defines.iter().map(|&define| (define.into(), ShaderDefValue::Bool(true))).collect();
        let descriptor = NagaModuleDescriptor { source, file_path: name, shader_defs, ..Default::default() };
        let module = composer.make_naga_module(descriptor);
        Ok((name, module.map_err(|error| error.emit_to_string(&composer))?))
    };
    PASSES.iter().map(&mut compose_pass).collect()
}

#[cfg(test)]
mod tests {
    use naga::back::pipeline_constants::process_overrides;
    use naga::back::{hlsl, msl};
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    #[test]
    fn every_shader_file_is_embedded_and_valid() {
        let files = |folder| {
            let entries = std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            entries.filter(|entry| entry.as_ref().unwrap().path().is_file()).count()
        };
        let modules = super::compose(&[]).unwrap_or_else(|report| panic!("{report}"));
        assert_eq!((modules.len(), super::COMMON.len()), (files("wgsl"), files("wgsl/common")));
        for (name, module) in modules {
            let verdict = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
            assert!(verdict.is_ok(), "{name}: {verdict:?}");
        }
    }

    #[test]
    fn every_entry_point_can_be_written_as_hlsl_and_as_metal() {
        for (name, module) in super::compose(&[]).unwrap() {
            let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
            let constants = module.overrides.iter().filter_map(|(_, constant)| Some((constant.id?.to_string(), 1.0)));
            let constants = constants.collect();
            for entry in &module.entry_points {
                let entry_point = Some((entry.stage, entry.name.as_str()));
                let (module, info) = process_overrides(&module, &info, entry_point, &constants).unwrap();
                let entry_point = Some((entry.stage, entry.name.clone()));

                let mut text = String::new();
                let options = hlsl::Options::default();
                let pipeline = hlsl::PipelineOptions { entry_point: entry_point.clone() };
                let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
                assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{name}: {}", entry.name);

                let options = msl::Options { lang_version: (2, 4), ..Default::default() };
                let pipeline = msl::PipelineOptions { entry_point, ..Default::default() };
                let (_, written) = msl::write_string(&module, &info, &options, &pipeline).unwrap();
                assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{name}: {}", entry.name);
            }
        }
    }
}
