//! The viewer until its first level has loaded.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Error, Result};
use boomcam_play::script::Script;
use boomcam_play::settings::{Change, Preset};
use boomcam_play::{Body, MapSource, Play, Settings};
use boomcam_renderer::Gpu;

use super::assists::Opening;
use super::levels::OpenLevel;
use super::running::Running;
use super::shell::Shell;
use crate::ui::{Card, Interface, Request, Tone};
use crate::window::loader::{Load, LoadRequest};
use crate::window::recorder::Recorder;
use crate::window::session::Session;
use crate::window::store::Store;

/// What the command line and the settings file asked for.
pub struct Launch {
    pub map: MapSource,
    pub body: Body,
    /// The file's settings, and then the command line's.
    pub chosen: Vec<Change>,
    pub names_a_preset: bool,
    /// It is empty unless one was named.
    pub script: Script,
    pub has_script: bool,
    pub record: Option<PathBuf>,
    pub trace: Option<PathBuf>,
}

pub struct Startup {
    launch: Launch,
    settings: Settings,
    load: Load,
}

impl Startup {
    pub fn begin(launch: Launch, gpu: &Arc<Gpu>, store: &mut Store) -> Result<Self> {
        if gpu.caps.prefers_low_preset {
            store.set_beneath("low".parse::<Preset>().map_err(Error::msg)?.changes());
            if !launch.names_a_preset {
                store.lower(&launch.chosen);
                let message =
                    "there is no GPU, so the picture is coarse while the view moves; any --preset overrules that";
                store.report(message, Tone::Warning);
            }
        }
        let mut settings = Settings::default();
        settings.apply(&launch.chosen);
        settings.apply(store.lowered());
        let source = store.notes(&launch.map).correct(launch.map.clone());
        let request = LoadRequest::Enter { source, body: launch.body.clone() };
        Ok(Self { load: Load::start(request, gpu.clone(), settings.render.clone()), launch, settings })
    }

    /// Opens the card of controls, and shows the avatar's warnings, which have been printed already.
    pub fn greet(&self, interface: &mut Interface) {
        interface.card = if self.settings.hud.controls_card { Card::Short } else { Card::Hidden };
        for warning in &self.launch.body.warnings {
            interface.notify(warning, Tone::Warning);
        }
    }

    pub fn is_loaded(&self) -> bool {
        self.load.is_finished()
    }

    pub fn draw(&self, shell: &mut Shell, output: &wgpu::TextureView) -> Vec<Request> {
        shell.draw_interface(output, |interface, ui, _| interface.show(ui, None, Some(self.load.progress())))
    }

    /// A failure ends the viewer, since there is no other level to stay in.
    pub fn finish(self, shell: &mut Shell) -> Result<Running> {
        let Self { launch, settings, load } = self;
        let loaded = load.finish()?;
        let level = OpenLevel::announce(&loaded, shell);
        let mut play = Play::new(loaded.level, settings);
        if launch.body.path != play.body().path {
            play.wear(launch.body);
        }
        let recorder = Recorder::open(launch.record.as_deref(), launch.trace.as_deref())?;
        let session = Session::start(play, launch.script, recorder)?;
        let mut running = Running::new(session, launch.map, level, loaded.stage);
        running.enter_editor(shell)?;
        if !launch.has_script {
            running.opening = Opening::new(running.play().settings());
        }
        Ok(running)
    }
}
