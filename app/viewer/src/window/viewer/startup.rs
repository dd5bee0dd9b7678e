//! The viewer until its first level has loaded.

use std::path::PathBuf;

use anyhow::{Error, Result};
use boomcam_play::script::Script;
use boomcam_play::settings::{Change, Preset};
use boomcam_play::{Body, MapSource, Play, Settings};

use super::levels::OpenLevel;
use super::running::Running;
use super::shell::Shell;
use crate::ui::{Request, Tone};
use crate::window::loader::{Load, LoadRequest};
use crate::window::recorder::Recorder;
use crate::window::session::Session;

/// What the command line and the settings file asked for.
pub struct Launch {
    pub map: MapSource,
    pub body: Body,
    /// The file's settings, and then the command line's.
    pub chosen: Vec<Change>,
    pub names_a_preset: bool,
    pub script: Script,
    pub record: Option<PathBuf>,
    pub trace: Option<PathBuf>,
}

pub struct Startup {
    launch: Launch,
    settings: Settings,
    load: Load,
}

impl Startup {
    pub fn begin(launch: Launch, shell: &mut Shell) -> Result<Self> {
        let gpu = shell.display.screen.gpu.clone();
        if gpu.is_software() {
            shell.store.set_beneath("low".parse::<Preset>().map_err(Error::msg)?.changes());
            if !launch.names_a_preset {
                shell.store.lower(&launch.chosen);
                let message = "there is no GPU, so the picture starts in the low preset; any --preset overrules that";
                shell.notify(message, Tone::Warning);
            }
        }
        let mut settings = Settings::default();
        settings.apply(&launch.chosen);
        settings.apply(shell.store.lowered());
        shell.interface.card_open = settings.hud.controls_card;
        // These have been printed already, when the avatar was read.
        for warning in &launch.body.warnings {
            shell.interface.notify(warning, Tone::Warning);
        }
        let source = shell.store.notes(&launch.map).correct(launch.map.clone());
        let request = LoadRequest::Enter { source, body: launch.body.clone() };
        Ok(Self { load: Load::start(request, gpu, settings.render.clone()), launch, settings })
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
        Ok(Running::new(session, launch.map, level, loaded.stage))
    }
}
