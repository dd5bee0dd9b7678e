//! The running viewer: events become commands, the play runs a frame, and the frame is drawn.

mod auditing;
mod capture;
mod loading;
mod requests;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use boomcam_audio::Speakers;
use boomcam_play::output::free_path;
use boomcam_play::script::{Beat, Command};
use boomcam_play::settings::{Change, PRESETS, Preset};
use boomcam_play::{MapNotes, MapSource, Play};
use boomcam_renderer::{FrameStats, Stage};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use self::auditing::Auditing;
use self::capture::Export;
use super::devices::Devices;
use super::loader::{Loading, Order};
use super::screen::Screen;
use super::session::{Launch, Session};
use super::store::Store;
use super::watcher::Watcher;
use crate::painter::Painter;
use crate::picture::{Picture, Still};
use crate::soundtrack;
use crate::timings::{Series, milliseconds};
use crate::ui::{AuditStatus, Interface, Status, Tone};

/// A longer gap between frames is a hitch, not play.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// How often a window that cannot be seen, or has only a progress bar to show, looks again.
const IDLE_INTERVAL: Duration = Duration::from_millis(50);

/// How long a paused window goes on drawing after anything has happened.
const WAKEFUL: Duration = Duration::from_secs(1);

/// The panel's timings are over this many frames.
const TIMED_FRAMES: usize = 300;

pub struct Viewer {
    /// Until the first level is in.
    launch: Option<Launch>,
    session: Option<Session>,
    stage: Option<Stage>,
    still: Option<Still>,
    loading: Option<Loading>,
    watcher: Option<Watcher>,
    store: Store,
    /// What a software adapter has lowered, and the user has not chosen since.
    lowered: Vec<Change>,
    /// Of the present level.
    notes: MapNotes,
    notes_on_trial: Option<MapNotes>,
    last_recording: Option<PathBuf>,
    clip_folder: PathBuf,
    export: Option<Export>,
    auditing: Auditing,
    speakers: Speakers,
    interface: Interface,
    devices: Devices,
    picture: Picture,
    painter: Painter,
    screen: Screen,
    adapter: String,
    stats: FrameStats,
    timings: Series,
    load_seconds: f64,
    last_frame: Instant,
    /// When there was last input or news.
    stirred: Instant,
    /// Smoothed, to be read.
    frame_seconds: f64,
    done: bool,
}

impl Viewer {
    pub fn open(event_loop: &ActiveEventLoop, mut launch: Launch, mut store: Store) -> Result<Self> {
        let screen = Screen::open(event_loop)?;
        let painter = Painter::new(&screen.gpu, screen.format());
        Interface::style(&painter.context);
        let mut interface = Interface::default();
        interface.card_open = launch.settings.hud.controls_card;
        let bank = soundtrack::load(|warning| {
            crate::warn(&warning);
            interface.notify(&warning, Tone::Warning);
        })?;
        if screen.gpu.is_software() {
            store.beneath = "low".parse::<Preset>().map_err(anyhow::Error::msg)?.changes();
        }
        let mut lowered = Vec::new();
        if let Some(asked) = launch.asked.take().filter(|_| screen.gpu.is_software()) {
            lowered = store.beneath.clone();
            requests::leave_out(&mut lowered, &asked);
            launch.settings.apply(&lowered);
            let message = "there is no GPU, so the picture starts in the low preset; any --preset overrules that";
            crate::warn(message);
            interface.notify(message, Tone::Warning);
        }
        let map = store.notes(&launch.map).correct(launch.map.clone());
        launch.body.warnings.iter().for_each(|warning| interface.notify(warning, Tone::Warning));
        Ok(Self {
            watcher: None,
            loading: Some(Loading::start(
                Order::Enter(map, launch.body.clone()),
                screen.gpu.clone(),
                launch.settings.render.clone(),
            )),
            launch: Some(launch),
            session: None,
            stage: None,
            still: None,
            store,
            lowered,
            notes: MapNotes::default(),
            notes_on_trial: None,
            last_recording: None,
            clip_folder: PathBuf::new(),
            export: None,
            auditing: Auditing::default(),
            speakers: Speakers::start(bank, crate::warn),
            interface,
            devices: Devices::new(painter.context.clone(), &screen.window, screen.gpu.longest_side()),
            picture: Picture::new(&screen.gpu, screen.format()),
            painter,
            adapter: screen.gpu.adapter.get_info().name,
            screen,
            stats: FrameStats::default(),
            timings: Series::default(),
            load_seconds: 0.0,
            last_frame: Instant::now(),
            stirred: Instant::now(),
            frame_seconds: 0.0,
            done: false,
        })
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    pub fn close(mut self) {
        self.store.save();
        self.report_store();
    }

    /// Asks for a frame if one is due. A window that is hidden, or paused and left alone, plays on slowly and draws nothing.
    pub fn schedule(&mut self) -> Result<ControlFlow> {
        self.store.save_if_due();
        self.report_store();
        let play = self.session.as_ref().map(|session| &session.play);
        let is_busy = self.loading.is_some() || matches!(self.auditing.status(), AuditStatus::Running(_));
        let is_idle = !self.screen.is_visible()
            || play.is_some_and(Play::is_paused) && !is_busy && self.stirred.elapsed() > WAKEFUL;
        let interval = match play.map(|play| play.settings().window.frame_cap).filter(|_| !is_idle) {
            Some(0) => Duration::ZERO,
            Some(cap) => Duration::from_secs(1) / cap,
            None => IDLE_INTERVAL,
        };
        if self.last_frame.elapsed() >= interval {
            if is_idle { self.tick()? } else { self.screen.window.request_redraw() }
        }
        Ok(ControlFlow::WaitUntil((self.last_frame + interval).max(Instant::now() + Duration::from_millis(1))))
    }

    pub fn mouse_motion(&mut self, motion: (f64, f64)) -> Result<()> {
        self.devices.mouse_motion(motion).map_or(Ok(()), |command| self.device_command(&command))
    }

    pub fn window_event(&mut self, event: &WindowEvent) -> Result<()> {
        if *event != WindowEvent::RedrawRequested {
            self.stirred = Instant::now();
        }
        match event {
            WindowEvent::RedrawRequested => self.redraw()?,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.done = true,
            WindowEvent::Resized(size) => self.screen.inner_size = *size,
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => self.screen.display_scale = *scale_factor as f32,
            WindowEvent::Occluded(occluded) => self.screen.occluded = *occluded,
            WindowEvent::DroppedFile(path) if path.extension().is_some_and(|own| own.eq_ignore_ascii_case("vrm")) => {
                self.wear(path.clone())
            }
            WindowEvent::DroppedFile(path) => self.open_level(MapSource::new(path)),
            _ => {
                for command in self.devices.window_event(&self.screen, event, &mut self.interface) {
                    self.device_command(&command)?;
                }
            }
        }
        if self.done {
            return Ok(());
        }
        let playing =
            self.session.as_ref().is_some_and(|session| !session.play.is_paused() && session.playback.is_none());
        self.devices.update_capture(&self.screen.window, !playing || self.interface.needs_pointer());
        Ok(())
    }

    /// The texture comes first, since waiting for it is the longest wait, and the sticks are read after that.
    fn redraw(&mut self) -> Result<()> {
        let target = self.screen.acquire();
        if self.session.as_ref().is_some_and(|session| !session.play.is_paused()) && target.is_some() {
            self.timings.add("frame", milliseconds(self.last_frame.elapsed()));
        }
        self.tick()?;
        if let Some((texture, output)) = target.filter(|_| !self.done) {
            self.draw(texture, &output)?;
        }
        Ok(self.screen.gpu.check()?)
    }

    fn tick(&mut self) -> Result<()> {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        self.frame_seconds += (seconds - self.frame_seconds) * (4.0 * seconds).min(1.0);
        self.finish_loading()?;
        self.reload_if_saved();
        self.finish_export();
        self.finish_audit();
        self.devices.poll_gamepads().iter().try_for_each(|command| self.device_command(command))?;
        self.play(seconds.min(LONGEST_FRAME_SECONDS))
    }

    /// Runs the script's frames that are due or, with no script, one frame of `seconds`.
    fn play(&mut self, seconds: f64) -> Result<()> {
        if let Some(session) = &mut self.session {
            session.allow(seconds);
        }
        while self.loading.is_none() && !self.done {
            let Some(beat) = self.session.as_mut().and_then(Session::next_beat) else { break };
            self.beat(beat)?;
        }
        let size = self.screen.size();
        let Some(session) = self.session.as_mut().filter(|session| session.playback.is_none() && !self.done) else {
            return Ok(());
        };
        if size != session.play.size() && !size.contains(&0) {
            session.apply(&Command::Size(size))?;
        }
        self.run_frame(seconds)
    }

    fn beat(&mut self, beat: Beat) -> Result<()> {
        match beat {
            // Recordings and an audit's scripts start so, and would crawl at full quality.
            Beat::Apply(command) if command == Command::Preset(PRESETS[0]) => {
                let lowered = self.lowered.clone().into_iter().map(Command::Set);
                [command].into_iter().chain(lowered).try_for_each(|command| self.apply(&command))?
            }
            Beat::Apply(command) => self.apply(&command)?,
            Beat::Load(map) => self.load(self.session.iter().fold(map, |map, session| map.or_as(&session.first_map))),
            Beat::Reload => self.reload(),
            Beat::Wear(path) => self.wear(path),
            Beat::Frame { seconds, clip } => {
                self.run_frame(seconds)?;
                if let Some((name, number)) = clip {
                    if number == 0 {
                        self.clip_folder = free_path("clips".as_ref(), &name, "");
                    }
                    self.photograph(Some(self.clip_folder.join(format!("{number:04}.png"))));
                }
            }
            Beat::Shot(name) => {
                if self.still.is_none() {
                    self.run_frame(0.0)?;
                }
                self.photograph(Some(free_path("".as_ref(), &name, ".png")));
            }
            Beat::Quit => self.done = true,
        }
        Ok(())
    }

    fn run_frame(&mut self, seconds: f64) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let frame = session.frame(seconds)?;
        if let Some(remark) = &frame.remark {
            crate::log(remark);
            self.interface.print(remark);
        }
        let (notes, wind) = soundtrack::part(&frame, session.play.settings());
        notes.into_iter().for_each(|note| self.speakers.play(note));
        self.speakers.set_ambience(wind);
        self.screen.vsync = session.play.settings().window.vsync;
        self.devices.configure(&session.play.settings().input);
        self.still = Some(Still::of(&session.play, frame));
        if let Some(error) = session.lost_take.take() {
            self.report(Err(error.context("the recording has stopped")));
        }
        Ok(())
    }

    fn draw(&mut self, texture: wgpu::SurfaceTexture, output: &wgpu::TextureView) -> Result<()> {
        let (gpu, window) = (&self.screen.gpu, &self.screen.window);
        let input = self.devices.take_egui_input(window);
        if let (Some(stage), Some(still)) = (&mut self.stage, &self.still) {
            self.stats = self.picture.draw(gpu, stage, still, self.screen.display_scale, output);
            // Not in the middle of a drag, when the scale's own slider would move under the pointer.
            if !self.painter.context.egui_is_using_pointer() {
                let unreported = self.screen.display_scale / window.scale_factor() as f32;
                self.painter.context.set_zoom_factor(still.settings.hud.scale as f32 * unreported);
            }
        }

        let camera = self.session.as_ref().map(|session| ("camera", milliseconds(session.play.camera_time)));
        let passes = self.picture.pass_times(gpu, self.interface.panel_open).iter().copied();
        let times = camera.into_iter().chain([("encoding", milliseconds(self.stats.encoding))]).chain(passes);
        times.for_each(|(name, time)| self.timings.add(name, time));
        self.timings.keep_last(TIMED_FRAMES);
        let status = self.session.as_ref().zip(self.still.as_ref()).map(|(session, still)| Status {
            play: &session.play,
            frame: &still.frame,
            stats: self.stats,
            timings: &self.timings,
            load_seconds: self.load_seconds,
            frame_seconds: self.frame_seconds,
            adapter: &self.adapter,
            notes: &self.notes,
            is_recording: session.is_recording(),
            has_recording: self.last_recording.is_some(),
            exporting: self.export.as_ref().map(|export| export.name.as_str()),
            audit: self.auditing.status(),
            touch: self.devices.touch_overlay(),
        });
        let loading = self.loading.as_ref().map(|loading| (loading.name.as_str(), loading.progress()));
        let mut requests = Vec::new();
        let painted =
            self.painter.context.run_ui(input, |ui| requests.extend(self.interface.show(ui, status, loading)));
        let platform = self.painter.paint(gpu, painted, output);
        if !self.devices.is_pointer_captured() {
            self.devices.egui.handle_platform_output(window, platform);
        }
        self.screen.present(texture);
        requests.into_iter().try_for_each(|request| self.fulfil(request))
    }

    fn report_store(&mut self) {
        for (problem, tone) in std::mem::take(&mut self.store.problems) {
            self.notify(&problem, tone);
        }
    }

    fn report(&mut self, outcome: Result<String>) {
        match outcome {
            Ok(message) => self.notify(&message, Tone::Plain),
            Err(error) => self.notify(&format!("{error:#}"), Tone::Error),
        }
    }

    fn notify(&mut self, message: &str, tone: Tone) {
        match tone {
            Tone::Plain => crate::log(message),
            Tone::Warning => crate::warn(message),
            Tone::Error => crate::log(format_args!("error: {message}")),
        }
        self.interface.notify(message, tone);
        self.stirred = Instant::now();
    }
}
