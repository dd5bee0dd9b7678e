//! The header, and C programs that are built against it and run under valgrind.
//!
//! `BOOMCAM_C` names another folder with `include` and `lib` in it, such as that of a release archive.

use std::path::Path;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_header_is_what_the_source_generates() {
    let config = cbindgen::Config::from_file(Path::new(CRATE).join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(Path::new(CRATE).join("src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    let path = Path::new(CRATE).join("include/boomcam.h");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let generated = String::from_utf8(generated).unwrap();
    assert!(std::fs::read_to_string(path).unwrap().lines().eq(generated.lines()), "run this with UPDATE_HEADER=1");
}

#[cfg(target_os = "linux")]
mod programs {
    use std::fs::File;
    use std::path::PathBuf;
    use std::process::Command;

    use boomcam_camera::{Camera, Clearance, Input, MeshWorld, Mode};
    use glam::{DMat3, DVec3};
    use tempfile::TempDir;

    use super::*;

    struct Program(TempDir);

    impl Program {
        fn build(source: &str, library: &str) -> Self {
            let [include, lib] = match std::env::var_os("BOOMCAM_C").map(PathBuf::from) {
                Some(folder) => [folder.join("include"), folder.join("lib")],
                None => [Path::new(CRATE).join("include"), std::env::current_exe().unwrap().parent().unwrap().into()],
            };
            let folder = tempfile::tempdir().unwrap();
            let mut gcc = Command::new("gcc");
            gcc.args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I"]).arg(include);
            gcc.arg(Path::new(CRATE).join(source)).arg(lib.join(library));
            gcc.arg(format!("-Wl,-rpath,{}", lib.display())).args(["-lm", "-o"]);
            assert!(gcc.arg(folder.path().join("program")).status().unwrap().success());
            Self(folder)
        }

        fn run(&self, input: &str) -> String {
            let path = self.0.path().join("input");
            std::fs::write(&path, input).unwrap();
            let mut valgrind = Command::new("valgrind");
            valgrind.args(["--quiet", "--error-exitcode=9", "--leak-check=full"]).arg(self.0.path().join("program"));
            let output = valgrind.stdin(File::open(path).unwrap()).output().expect("tools/test installs valgrind");
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::from_utf8(output.stdout).unwrap()
        }
    }

    #[test]
    fn every_call_does_its_job_and_bad_arguments_get_codes() {
        Program::build("tests/calls.c", "libboomcam_c.so").run("");
    }

    /// Slanted panels round a clearing. Their corners are whole metres, so any unit holds them exactly in an `f32`.
    fn panels() -> Vec<[DVec3; 3]> {
        let mut random = fastrand::Rng::with_seed(7);
        let panel = |index: i32| {
            let (sin, cos) = (f64::from(index) * 0.9).sin_cos();
            let corners = [[-1.0, -1.0], [1.5, -1.0], [0.0, 7.0]];
            corners.map(|[across, height]| {
                let out = 4.0 + 2.0 * random.f64();
                DVec3::new(out * sin + across * cos, height, out * cos - across * sin).round()
            })
        };
        (0..12).map(panel).collect()
    }

    fn words(vector: DVec3) -> String {
        format!("{} {} {}\n", vector.x, vector.y, vector.z)
    }

    #[test]
    fn a_trace_replays_within_a_micrometre_of_the_rust_library_in_every_engines_axes() {
        let program = Program::build("examples/replay.c", "libboomcam_c.a");
        let world = MeshWorld::new(panels().into_iter().map(|corners| corners.map(Into::into))).unwrap();
        // Each has its engine's right, up and forward, and its units in a metre.
        let engines = [
            ([DVec3::X, DVec3::Y, DVec3::NEG_Z], 1.0, Mode::Player),
            ([DVec3::X, DVec3::Y, DVec3::Z], 1.0, Mode::Rig),
            ([DVec3::X, DVec3::Z, DVec3::Y], 32.0, Mode::Shoulder),
            ([DVec3::Y, DVec3::Z, DVec3::X], 100.0, Mode::Rig),
        ];
        for (axes, ([right, up, forward], units, mode)) in engines.into_iter().enumerate() {
            let engine_from_library = DMat3::from_cols(right, up, -forward);
            let place = |point: DVec3| words(engine_from_library * point * units);
            let mut trace = format!("{axes} {} {} {} 12\n", 1.0 / units, mode as u32, 1.5 * units);
            trace.extend(panels().as_flattened().iter().copied().map(place));

            let mut camera = Camera::default();
            camera.set_mode(mode);
            let mut views = Vec::new();
            for frame in 0..240 {
                let (sin, cos) = (f64::from(frame) / 30.0).sin_cos();
                let mut input = Input::standing([2.0 * sin, 0.0, 2.0 * cos], 1.5);
                input.velocity = [4.0 * cos, 0.0, -4.0 * sin];
                input.look = [2.5 * cos + 0.5, 0.3 * sin];
                input.zoom_notches = if frame < 9 { -1.0 } else { 0.0 };
                views.push(camera.update(&input, &world, 1.0 / 60.0).unwrap());
                trace.extend([input.feet, input.velocity].map(|vector| place(vector.into())));
                trace += &format!("{} {} {} {}\n", input.look[0], input.look[1], input.zoom_notches, 1.0 / 60.0);
            }
            assert!(views.iter().any(|view| view.clearance == Clearance::Retracted), "walls must matter");

            let printed: Vec<f64> = program.run(&trace).split_whitespace().map(|word| word.parse().unwrap()).collect();
            assert_eq!(printed.len(), 6 * views.len());
            for (view, numbers) in views.iter().zip(printed.chunks(6)) {
                let [lens, along] =
                    [0, 3].map(|at| engine_from_library.transpose() * DVec3::from_slice(&numbers[at..]));
                assert!((lens / units).distance(view.lens.into()) < 1e-6, "{axes}: {lens} against {view:?}");
                assert!(along.distance(view.forward().into()) < 1e-6, "{axes}: {along} against {view:?}");
            }
        }
    }
}
