//! The parts of the viewer that last as long as its window, whatever level is open.

use anyhow::Result;
use boomcam_audio::Speakers;
use boomcam_play::{Frame, Settings};

use super::display::{Display, Measurements};
use super::pacer::Pacer;
use crate::soundtrack;
use crate::ui::{Interface, Request, Tone};
use crate::window::devices::Devices;
use crate::window::screen::Screen;
use crate::window::store::Store;

pub struct Shell {
    pub store: Store,
    speakers: Speakers,
    pub interface: Interface,
    /// It is declared before the display because its clipboard must be dropped while the window still exists.
    pub devices: Devices,
    pub display: Display,
    pub pacer: Pacer,
}

impl Shell {
    pub fn new(screen: Screen, store: Store) -> Result<Self> {
        let display = Display::new(screen);
        crate::ui::style(&display.painter.context);
        let mut warnings = Vec::new();
        let sounds = soundtrack::load(|warning| warnings.push(warning))?;
        let screen = &display.screen;
        let mut shell = Self {
            store,
            speakers: Speakers::start(sounds, crate::warn),
            interface: Interface::default(),
            devices: Devices::new(display.painter.context.clone(), &screen.window, screen.gpu.longest_side()),
            display,
            pacer: Pacer::start(),
        };
        for warning in warnings {
            shell.notify(&warning, Tone::Warning);
        }
        Ok(shell)
    }

    /// Plays a frame's sounds, prints its remark, and brings the window and the devices in line with the settings.
    pub fn follow_frame(&mut self, frame: &Frame, settings: &Settings) {
        if let Some(remark) = &frame.remark {
            crate::log(remark);
            self.interface.print(remark);
        }
        let (notes, wind) = soundtrack::part(frame, settings);
        for note in notes {
            self.speakers.play(note);
        }
        self.speakers.set_ambience(wind);
        self.display.screen.vsync = settings.window.vsync;
        self.devices.configure(&settings.input);
    }

    /// Gives the devices' input to egui, lets `show` lay out the interface, and paints that over `output`.
    pub fn draw_interface(
        &mut self,
        output: &wgpu::TextureView,
        mut show: impl FnMut(&mut Interface, &mut egui::Ui, &Measurements) -> Vec<Request>,
    ) -> Vec<Request> {
        let Display { painter, screen, measurements, .. } = &mut self.display;
        let input = self.devices.take_egui_input(screen);
        let mut requests = Vec::new();
        let shapes = painter.context.run_ui(input, |ui| requests.extend(show(&mut self.interface, ui, measurements)));
        let platform_output = painter.paint(&screen.gpu, shapes, output);
        self.devices.follow_interface(&screen.window, platform_output);
        requests
    }

    /// Tells the user, in the window and on standard error.
    pub fn notify(&mut self, message: &str, tone: Tone) {
        match tone {
            Tone::Plain => crate::log(message),
            Tone::Warning => crate::warn(message),
            Tone::Error => crate::log(format_args!("error: {message}")),
        }
        self.interface.notify(message, tone);
        self.pacer.note_activity();
    }

    /// Tells the user how something that they asked for has ended.
    pub fn report(&mut self, outcome: Result<String>) {
        match outcome {
            Ok(message) => self.notify(&message, Tone::Plain),
            Err(error) => self.notify(&format!("{error:#}"), Tone::Error),
        }
    }

    pub fn report_store_problems(&mut self) {
        for problem in self.store.take_problems() {
            self.notify(&problem.message, problem.tone);
        }
    }
}
