//! The viewer once it has a level: its parts, and the order in which they run in a frame.

use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use boomcam_play::script::{Command, Instruction};
use boomcam_play::settings::PRESETS;
use boomcam_play::{MapSource, Play, Settings};
use boomcam_renderer::Stage;

use super::adaptive::Circumstances;
use super::assists::{Opening, Panning};
use super::auditing::Auditing;
use super::capture::Capture;
use super::levels::{OpenLevel, PendingLoad};
use super::requests::Origin;
use super::shell::Shell;
use crate::editor::Editor;
use crate::picture::FrameSnapshot;
use crate::setup;
use crate::ui::{Request, Status, ViewPicture};
use crate::window::session::{ScriptPace, Session};

/// A rushed script runs for this long between two pictures, so that the window still answers.
const RUSH_SLICE: Duration = Duration::from_millis(100);

pub struct Running {
    pub session: Session,
    /// The map of the command line, whose scale, up axis and game folders hold for a script's maps too.
    pub first_map: MapSource,
    pub level: OpenLevel,
    pub pending_load: Option<PendingLoad>,
    pub scenery: Scenery,
    pub capture: Capture,
    pub auditing: Auditing,
    pub editor: Editor,
    pub opening: Opening,
    panning: Panning,
    /// The user's settings, while a script is being rushed into the timeline.
    pub settings_before_rush: Option<Settings>,
    pub has_quit: bool,
}

/// The level and the body on the GPU, and the latest frame that was played with them. They are replaced together,
/// since a frame cannot be drawn with another level's stage.
pub struct Scenery {
    pub stage: Stage,
    /// `None` until the first frame.
    pub snapshot: Option<FrameSnapshot>,
}

impl Scenery {
    pub fn new(stage: Stage) -> Self {
        Self { stage, snapshot: None }
    }
}

impl Running {
    pub fn new(session: Session, first_map: MapSource, level: OpenLevel, stage: Stage) -> Self {
        Self {
            editor: Editor::new(setup::config_folder(), session.play().settings()),
            opening: Opening::default(),
            panning: Panning::default(),
            settings_before_rush: None,
            session,
            first_map,
            level,
            pending_load: None,
            scenery: Scenery::new(stage),
            capture: Capture::default(),
            auditing: Auditing::default(),
            has_quit: false,
        }
    }

    pub fn play(&self) -> &Play {
        self.session.play()
    }

    /// Whether the mouse turns a view: the camera's, or during a script the outside one.
    pub fn is_steered_by_user(&self) -> bool {
        let is_outside = self.scenery.snapshot.as_ref().is_some_and(|snapshot| snapshot.frame.sketch.is_some());
        !self.play().is_paused() && (!self.session.has_script() || is_outside)
    }

    /// Whether the picture would stay the same without input.
    pub fn is_at_rest(&self) -> bool {
        let is_working =
            self.pending_load.is_some() || self.auditing.is_running() || self.scenery.stage.is_light_arriving();
        self.play().is_paused() && !is_working
    }

    /// Collects the work of other threads, and then plays for `seconds`.
    pub fn tick(&mut self, seconds: f64, shell: &mut Shell) -> Result<()> {
        self.finish_load(shell)?;
        self.reload_if_saved(shell);
        if let Some(outcome) = self.capture.finished_export() {
            shell.report(outcome);
        }
        if let Some(outcome) = self.auditing.collect() {
            shell.report(outcome);
        }
        for command in shell.devices.poll_gamepads() {
            self.take_user_command(&command, shell)?;
        }
        self.play_script(seconds, shell)?;
        self.finish_rush(shell)?;
        if !self.session.has_script() {
            self.assist(seconds, shell)?;
        }
        if matches!(self.session.script_pace(), None | Some(ScriptPace::Held)) && !self.has_quit {
            self.run_frame(seconds, shell)?;
        }
        Ok(())
    }

    /// Returns what the user asked for in the interface.
    pub fn draw(&mut self, shell: &mut Shell, output: &wgpu::TextureView) -> Vec<Request> {
        let is_scripted = !matches!(self.session.script_pace(), None | Some(ScriptPace::Held));
        let circumstances =
            Circumstances { lowered: shell.store.lowered(), is_busy: is_scripted || shell.pacer.is_user_busy() };
        let picture = self.scenery.snapshot.as_ref().map_or(ViewPicture::Beneath, |snapshot| {
            shell.display.draw_world(
                &mut self.scenery.stage,
                snapshot,
                circumstances,
                shell.interface.view_place(),
                output,
            )
        });
        shell.display.note_time("camera", self.play().camera_time());
        shell.display.note_drawing_times(shell.interface.panel_open);

        let frame_seconds = shell.pacer.smoothed_frame_seconds();
        let touch = shell.devices.touch_overlay();
        let awaits_click = shell.devices.awaits_click();
        let takes_dropped_files = shell.display.screen.system.takes_dropped_files();
        let audit_progress = self.auditing.progress();
        let recent = shell.store.recent.clone();
        let progress = self.pending_load.as_ref().map(|pending| pending.load.progress());
        shell.draw_interface(output, |interface, ui, measurements| {
            let status = self.scenery.snapshot.as_ref().map(|snapshot| Status {
                play: self.play(),
                frame: &snapshot.frame,
                list: &snapshot.lists[0],
                picture,
                editor: &self.editor,
                recent: &recent,
                has_script: self.session.has_script(),
                stats: measurements.stats,
                timings: &measurements.timings,
                load_seconds: self.level.load_seconds,
                frame_seconds,
                adapter: &measurements.adapter,
                notes: &self.level.notes,
                is_recording: self.session.is_recording(),
                has_recording: self.capture.has_recording(),
                exporting: self.capture.exporting(),
                audit: self.auditing.status(audit_progress.as_ref()),
                touch,
                awaits_click,
                takes_dropped_files,
            });
            interface.show(ui, status, progress)
        })
    }

    pub fn run_frame(&mut self, seconds: f64, shell: &mut Shell) -> Result<()> {
        let frame = self.session.frame(seconds)?;
        if self.settings_before_rush.is_none() {
            shell.follow_frame(&frame, self.play().settings());
        }
        self.scenery.snapshot = Some(FrameSnapshot::of(self.play(), frame));
        if let Some(error) = self.session.take_recording_failure() {
            shell.report(Err(Error::new(error).context("the recording has stopped")));
        }
        Ok(())
    }

    /// Runs the part of the script that is due. A script waits while a level loads.
    fn play_script(&mut self, seconds: f64, shell: &mut Shell) -> Result<()> {
        self.session.allow_script(seconds);
        let started = Instant::now();
        let is_rushed = self.session.script_pace() == Some(ScriptPace::Rushed);
        while self.pending_load.is_none() && !self.has_quit && !(is_rushed && started.elapsed() > RUSH_SLICE) {
            match self.session.next_instruction() {
                None => break,
                Some(Instruction::Play(command)) => self.apply_from_script(&command, shell)?,
                Some(Instruction::Host(command)) => self.run_host_command(command, Origin::Script, shell)?,
                Some(Instruction::Frame { seconds, clip }) => {
                    self.run_frame(seconds, shell)?;
                    if let Some(clip) = clip.filter(|_| !is_rushed) {
                        let path = self.capture.clip_frame_path(&clip);
                        self.photograph(&path, |_, _| {}, shell);
                    }
                }
            }
        }
        Ok(())
    }

    fn apply_from_script(&mut self, command: &Command, shell: &mut Shell) -> Result<()> {
        self.apply(command, shell)?;
        // Recordings and an audit's scripts start with `preset default`, and would crawl on a software adapter.
        if *command == Command::Preset(PRESETS[0]) {
            for change in shell.store.lowered().to_vec() {
                self.apply(&Command::Set(change), shell)?;
            }
        }
        Ok(())
    }

    /// Gives the play the view's size, the edited zones, and whatever the window does on the user's behalf.
    fn assist(&mut self, seconds: f64, shell: &Shell) -> Result<()> {
        let play = self.session.play();
        let size = shell.interface.view_size().unwrap_or(shell.display.screen.size());
        let mut commands = self.editor.zones.commands(play);
        commands.extend((size != play.size() && !size.contains(&0)).then_some(Command::Size(size)));
        commands.extend(self.opening.command(play, seconds));
        commands.extend(self.panning.command(play, seconds));
        for command in &commands {
            self.session.apply(command)?;
        }
        Ok(())
    }
}
