//! A private X server with the viewer on it, worked by real events from xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use serde_json::Value;

use crate::program::{Workplace, json_lines};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that ends with its owner.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

pub struct Desktop {
    viewer: Option<Owned>,
    pub window: String,
    display: String,
    compositor: Option<Owned>,
    _server: Owned,
    pub place: Workplace,
}

impl Desktop {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Owned(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("tools/test installs Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            viewer: None,
            window: String::new(),
            display: format!(":{number}"),
            compositor: None,
            _server: server,
            place: Workplace::new(),
        }
    }

    pub fn viewer(&self, arguments: &[&str]) -> Command {
        self.viewer_with_no_preset(&[arguments, &["--preset", "low"]].concat())
    }

    pub fn viewer_with_no_preset(&self, arguments: &[&str]) -> Command {
        let mut command = self.place.command(arguments);
        command.args(["--trace", "trace.jsonl"]).env("DISPLAY", &self.display);
        command.env("WINIT_X11_SCALE_FACTOR", "1").stderr(std::fs::File::create(self.place.path("log")).unwrap());
        command
    }

    /// Starts it, shrinks it to 800x450 and gives it the focus.
    pub fn launch(&mut self, mut viewer: Command) {
        self.place.write("trace.jsonl", "");
        self.viewer = Some(Owned(viewer.spawn().unwrap()));
        self.until("the first frame", |_| true);
        self.window = self.xdotool("search --name boomcam").trim().into();
        self.act(&format!("windowsize {0} 800 450 mousemove 600 200 windowfocus {0}", self.window));
    }

    /// Starts it under Wayland. The compositor fills the X screen, and passes xdotool's events on.
    pub fn launch_on_wayland(&mut self, mut viewer: Command) {
        let mut weston = Command::new("weston");
        weston.args(["--no-config", "--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so"]);
        weston.args(["--socket=wayland", "--width=800", "--height=450"]).stderr(Stdio::null());
        weston.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", self.place.path(""));
        self.compositor = Some(Owned(weston.spawn().expect("tools/test installs weston")));
        wait_for("the compositor", || self.place.path("wayland").exists().then_some(()));
        self.place.write("trace.jsonl", "");
        self.viewer = Some(Owned(viewer.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland").spawn().unwrap()));
        self.until("the first frame", |_| true);
        self.window = self.xdotool("search --class weston").trim().into();
        self.act(&format!("windowmove {0} 0 0 windowfocus {0}", self.window));
    }

    /// A program that fills the compositor's screen, and so hides the viewer.
    pub fn cover_on_wayland(&self) -> Owned {
        let mut cover = Command::new("weston-simple-shm");
        Owned(cover.env("XDG_RUNTIME_DIR", self.place.path("")).env("WAYLAND_DISPLAY", "wayland").spawn().unwrap())
    }

    pub fn drop_file(&self, name: &str) {
        crate::drag::drop_file(&self.display, self.window.parse().unwrap(), &self.place.path(name));
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        self.viewer = None;
    }

    pub fn is_running(&mut self) -> bool {
        self.viewer.as_mut().is_some_and(|viewer| viewer.0.try_wait().unwrap().is_none())
    }

    pub fn type_text(&self, text: &str) {
        // xdotool presses Return for a carriage return, and the Linefeed key for a line feed.
        self.tool("xdotool", &["type", &text.replace('\n', "\r")]);
    }

    pub fn use_layout(&self, layout: &str) {
        self.tool("setxkbmap", &[layout]);
    }

    pub fn xdotool(&self, line: &str) -> String {
        self.tool("xdotool", &line.split_whitespace().collect::<Vec<_>>()).iter().copied().map(char::from).collect()
    }

    /// Sends events, and returns a frame that has seen them and follows one that has been shown.
    pub fn act(&self, line: &str) -> Value {
        self.xdotool(line);
        self.settle()
    }

    pub fn type_line(&self, text: &str) -> Value {
        self.type_text(text);
        self.act("key Return")
    }

    pub fn settle(&self) -> Value {
        let sent_at = self.trace().len();
        wait_for("more frames", || self.trace().get(sent_at + 4).cloned())
    }

    pub fn trace(&self) -> Vec<Value> {
        json_lines(&self.place.read("trace.jsonl"))
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        wait_for(what, || self.trace().pop().filter(&holds))
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        wait_for("the viewer to end", || self.viewer.as_mut().unwrap().0.try_wait().unwrap())
    }

    /// An XWD file is a big-endian header, a colour map, and then here BGRX pixels.
    pub fn screenshot(&self) -> RgbImage {
        let bytes = self.tool("xwd", &["-root", "-silent"]);
        let field = |index: usize| u32::from_be_bytes(bytes.as_chunks().0[index]);
        let (start, bytes_per_pixel, bytes_per_row) = (field(0) + 12 * field(19), field(11) / 8, field(12));
        RgbImage::from_fn(field(4), field(5), |x, y| {
            let pixel = &bytes[(start + y * bytes_per_row + x * bytes_per_pixel) as usize..];
            image::Rgb([pixel[2], pixel[1], pixel[0]])
        })
    }

    fn tool(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output = Command::new(program)
            .args(arguments)
            .env("DISPLAY", &self.display)
            .output()
            .expect("tools/test installs it");
        assert!(output.status.success(), "{program} {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the viewer's log:\n{}\nits last frame: {:?}", self.place.read("log"), self.trace().last());
        }
    }
}
