//! Runs the program in a folder of its own.

use std::path::PathBuf;
use std::process::{Command, Output};

use glam::DVec3;
use image::RgbImage;
use serde_json::Value;

const PLAIN: &str = "set client.render.taa.enabled off; set client.render.motionBlur.enabled off";

pub struct Workplace(tempfile::TempDir);

impl Workplace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// With no display, no sound card and no settings of the user's.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boomcam"));
        command.args(arguments).current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_RUNTIME_DIR", self.0.path());
        // Only Linux heeds `XDG_CONFIG_HOME`. There the variable is removed, so that the usual folder is what is tested.
        if cfg!(target_os = "linux") {
            command.env_remove("BOOMCAM_CONFIG");
        } else {
            command.env("BOOMCAM_CONFIG", self.path("config/boomcam"));
        }
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf")).env("HOME", self.0.path());
        // Shaders are slow to build, so every test shares the driver's cache of them.
        command.env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    #[track_caller]
    pub fn stdout(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// A semicolon ends a line too.
    pub fn script(&self, text: &str) -> &Self {
        self.write("script.txt", text.replace(';', "\n"))
    }

    pub fn trace(&self, script: &str) -> Vec<Value> {
        json_lines(&self.script(script).stdout(&["trace", "script.txt"]))
    }

    /// Renders at 320x180, with no resolve and no blur, unless the script says otherwise.
    #[track_caller]
    pub fn render(&self, script: &str) -> &Self {
        self.script(&format!("size 320 180; set client.render.shadows.resolution 1024; {PLAIN}; {script}"));
        self.stdout(&["render", "script.txt", "--out", "out"]);
        self
    }

    pub fn shot(&self, name: &str) -> RgbImage {
        let image = image::open(self.path(&format!("out/{name}.png"))).unwrap();
        assert!(image.to_rgba8().pixels().all(|pixel| pixel[3] == 255));
        image.into_rgb8()
    }
}

/// A line that is still being written is left out.
pub fn json_lines(text: &str) -> Vec<Value> {
    text.split_inclusive('\n')
        .filter(|line| line.ends_with('\n'))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

pub fn point(value: &Value) -> DVec3 {
    DVec3::from([0, 1, 2].map(|axis| number(&value[axis])))
}

/// The mean colour, from 0 to 255, of the box with this left, top, width and height.
pub fn mean(image: &RgbImage, [left, top, width, height]: [u32; 4]) -> DVec3 {
    let pixels = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    pixels.map(|(x, y)| DVec3::from(image[(x, y)].0.map(f64::from))).sum::<DVec3>() / f64::from(width * height)
}

pub fn brightness(image: &RgbImage, region: [u32; 4]) -> f64 {
    mean(image, region).element_sum() / 3.0
}

pub fn count(image: &RgbImage, wanted: impl Fn([u8; 3]) -> bool) -> usize {
    image.pixels().filter(|pixel| wanted(pixel.0)).count()
}

/// The pixels at which two pictures differ by more than `tolerance` in some channel.
pub fn differences(a: &RgbImage, b: &RgbImage, tolerance: u8) -> Vec<(u32, u32)> {
    let differs =
        |&(x, y): &(u32, u32)| (0..3).any(|channel| a[(x, y)][channel].abs_diff(b[(x, y)][channel]) > tolerance);
    a.enumerate_pixels().map(|(x, y, _)| (x, y)).filter(differs).collect()
}
