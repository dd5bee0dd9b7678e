//! The viewer: events become commands, the play runs a frame, and the frame is drawn.
//!
//! A [`Shell`] holds all that lasts as long as the window. The [`Phase`] holds all that depends on a level.

mod adaptive;
mod assists;
mod auditing;
mod capture;
mod display;
mod editing;
mod governor;
mod levels;
mod pacer;
mod requests;
mod rest;
mod routing;
mod running;
mod shell;
mod startup;

use anyhow::Result;
use boomcam_play::script::Command;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use self::pacer::Pace;
use self::running::Running;
use self::shell::Shell;
pub use self::startup::Launch;
use self::startup::Startup;
use super::screen::Screen;
use super::store::Store;

pub struct Viewer {
    phase: Phase,
    shell: Shell,
}

enum Phase {
    /// The first level is loading, so there is no play yet.
    Starting(Box<Startup>),
    Running(Box<Running>),
    /// The event loop is about to end.
    Closed,
}

impl Viewer {
    pub fn open(event_loop: &ActiveEventLoop, launch: Launch, mut store: Store) -> Result<Self> {
        let screen = Screen::open(event_loop)?;
        // The level starts to load first, so that it is read while the shell builds its pipelines.
        let startup = Startup::begin(launch, &screen.gpu, &mut store)?;
        let mut shell = Shell::new(screen, store)?;
        startup.greet(&mut shell.interface);
        Ok(Self { phase: Phase::Starting(Box::new(startup)), shell })
    }

    pub fn is_done(&self) -> bool {
        match &self.phase {
            Phase::Starting(_) => false,
            Phase::Running(running) => running.has_quit,
            Phase::Closed => true,
        }
    }

    pub fn close(mut self) {
        self.shell.store.save();
        self.shell.report_store_problems();
    }

    /// Asks for a frame if one is due, and says when to ask again.
    pub fn schedule(&mut self) -> Result<ControlFlow> {
        self.shell.store.save_if_due();
        self.shell.report_store_problems();
        let pace = self.pace();
        if self.shell.pacer.is_due(pace) {
            match pace {
                Pace::Idle => self.tick()?,
                Pace::Loading | Pace::Playing { .. } => {
                    self.shell.pacer.note_redraw_asked_for();
                    self.shell.display.screen.window.request_redraw();
                }
            }
        }
        Ok(ControlFlow::WaitUntil(self.shell.pacer.next_frame(pace)))
    }

    pub fn mouse_motion(&mut self, motion: (f64, f64)) -> Result<()> {
        let command = self.shell.devices.mouse_motion(motion);
        self.take_device_commands(command)
    }

    pub fn window_event(&mut self, event: &WindowEvent) -> Result<()> {
        let shell = &mut self.shell;
        if *event != WindowEvent::RedrawRequested {
            shell.pacer.note_activity();
        }
        let screen = &mut shell.display.screen;
        match event {
            WindowEvent::RedrawRequested => self.redraw()?,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.phase = Phase::Closed,
            WindowEvent::Resized(size) => screen.inner_size = *size,
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => screen.display_scale = *scale_factor as f32,
            WindowEvent::Occluded(occluded) => screen.occluded = *occluded,
            WindowEvent::DroppedFile(path) => {
                if let Phase::Running(running) = &mut self.phase {
                    running.open_dropped_file(path, shell)?;
                }
            }
            _ => {
                let commands = shell.devices.window_event(screen, event, &mut shell.interface);
                self.take_device_commands(commands)?;
            }
        }
        if !self.is_done() {
            let is_steering = matches!(&self.phase, Phase::Running(running) if running.is_steered_by_user());
            let frees_pointer = !is_steering || self.shell.interface.needs_pointer();
            self.shell.devices.update_capture(&self.shell.display.screen, frees_pointer);
        }
        Ok(())
    }

    fn pace(&self) -> Pace {
        if !self.shell.display.screen.is_visible() || self.shell.pacer.is_redraw_withheld() {
            return Pace::Idle;
        }
        let may_idle = self.shell.pacer.is_left_alone() && self.shell.display.is_settled();
        match &self.phase {
            Phase::Starting(_) | Phase::Closed => Pace::Loading,
            Phase::Running(running) if may_idle && running.is_at_rest() => Pace::Idle,
            Phase::Running(running) => Pace::Playing { frame_cap: running.play().settings().window.frame_cap },
        }
    }

    /// The texture is acquired first, since that is the longest wait, and the sticks are read after it.
    fn redraw(&mut self) -> Result<()> {
        self.shell.pacer.note_redraw();
        let target = self.shell.display.screen.acquire();
        if target.is_some() && matches!(&self.phase, Phase::Running(running) if !running.play().is_paused()) {
            self.shell.display.note_time("frame", self.shell.pacer.since_last_frame());
        }
        self.tick()?;
        if let Some((texture, output)) = target.filter(|_| !self.is_done()) {
            let requests = match &mut self.phase {
                Phase::Starting(startup) => startup.draw(&mut self.shell, &output),
                Phase::Running(running) => running.draw(&mut self.shell, &output),
                Phase::Closed => Vec::new(),
            };
            self.shell.display.screen.present(texture);
            if let Phase::Running(running) = &mut self.phase {
                for request in requests {
                    running.fulfil(request, &mut self.shell)?;
                }
            }
        }
        Ok(self.shell.display.screen.gpu.check()?)
    }

    /// All of a frame but its drawing.
    fn tick(&mut self) -> Result<()> {
        let seconds = self.shell.pacer.start_frame();
        self.phase = match std::mem::replace(&mut self.phase, Phase::Closed) {
            Phase::Starting(startup) if startup.is_loaded() => {
                Phase::Running(Box::new(startup.finish(&mut self.shell)?))
            }
            unchanged => unchanged,
        };
        match &mut self.phase {
            Phase::Running(running) => running.tick(seconds, &mut self.shell),
            Phase::Starting(_) | Phase::Closed => {
                // Presses from before there was a play must not reach it later.
                self.shell.devices.poll_gamepads();
                Ok(())
            }
        }
    }

    fn take_device_commands(&mut self, commands: impl IntoIterator<Item = Command>) -> Result<()> {
        if let Phase::Running(running) = &mut self.phase {
            for command in commands {
                running.take_user_command(&command, &mut self.shell)?;
            }
        }
        Ok(())
    }
}
