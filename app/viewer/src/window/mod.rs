//! The viewer's window and its event loop.

mod devices;
mod loader;
mod quirks;
mod recorder;
mod screen;
mod session;
mod store;
mod viewer;
mod watcher;

use anyhow::{Result, anyhow, ensure};
use boomcam_play::TRACE;
use boomcam_play::script::{RECORDING, Script};
use store::Store;
use viewer::{Launch, Viewer};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::cli::ViewerArgs;
use crate::setup;

pub fn run(mut args: ViewerArgs) -> Result<()> {
    args.start.map = args.level.take().or(args.start.map);
    check_outputs(&args)?;
    let script = args.script.as_deref().map_or_else(|| Ok(Script::default()), setup::script)?;
    let script = setup::overrule(script, &args.start)?;
    let map = setup::first_map(&args.start, &script);
    let (store, saved) = Store::open(args.start.settings.settings.clone());
    let chosen = [saved, setup::overrides(&args.start.settings)?].concat();

    let Ok(event_loop) = EventLoop::new() else {
        // A bad level is the fault to hear of first.
        setup::level(map)?;
        return Err(anyhow!("there is no display to open a window on; `boomcam render` and `boomcam trace` need none"));
    };
    let launch = Launch {
        body: setup::body(args.start.avatar.as_deref())?,
        map,
        chosen,
        names_a_preset: !args.start.settings.preset.is_empty(),
        has_script: args.script.is_some(),
        script,
        record: args.record,
        trace: args.trace,
    };
    let mut app = App { waiting: Some((launch, store)), viewer: None, outcome: Ok(()) };
    event_loop.run_app(&mut app)?;
    app.outcome
}

/// Both files are checked before either is emptied, and before a window opens.
fn check_outputs(args: &ViewerArgs) -> Result<()> {
    if let Some(path) = &args.record {
        RECORDING.check_stream(path)?;
    }
    if let Some(path) = &args.trace {
        TRACE.check_stream(path)?;
    }
    if let (Some(record), Some(trace)) = (&args.record, &args.trace) {
        let is_device = record.exists() && !record.is_file();
        let is_shared = std::path::absolute(record)? == std::path::absolute(trace)?;
        ensure!(is_device || !is_shared, "{}: --record and --trace need a file each", record.display());
    }
    Ok(())
}

struct App {
    /// Until the event loop lets a window be made.
    waiting: Option<(Launch, Store)>,
    viewer: Option<Viewer>,
    outcome: Result<()>,
}

impl App {
    fn with_viewer(&mut self, event_loop: &ActiveEventLoop, act: impl FnOnce(&mut Viewer) -> Result<()>) {
        let Some(viewer) = self.viewer.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.outcome = act(viewer);
        if self.outcome.is_err() || viewer.is_done() {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.waiting.take().map(|(launch, store)| Viewer::open(event_loop, launch, store)) {
            Some(Ok(viewer)) => self.viewer = Some(viewer),
            Some(Err(error)) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_viewer(event_loop, |viewer| viewer.window_event(&event));
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.with_viewer(event_loop, |viewer| viewer.mouse_motion(delta));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_viewer(event_loop, |viewer| viewer.schedule().map(|flow| event_loop.set_control_flow(flow)));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go while the display is still connected.
        if let Some(viewer) = self.viewer.take() {
            viewer.close();
        }
    }
}
