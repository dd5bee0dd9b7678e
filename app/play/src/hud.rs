//! What the HUD shows, and for how long. The viewer paints it.

use boomcam_camera::declare::settings;
use boomcam_camera::{Direction, Mode, View};

const FLASH_SECONDS: f64 = 0.35;
const HINT_SECONDS: f64 = 1.5;
const HINT_FADE_SECONDS: f64 = 0.3;

settings! {
    HudSettings {
        /// Shows the HUD.
        enabled: bool = true;
        /// The size of the HUD and the panel, on top of the display's own scale. Raising it makes them larger.
        scale: f64 = 1.0, 0.5..=4.0 "";
        /// Shows the card of controls when the viewer starts.
        controls_card: bool = true;
        /// Shows your speed while you move.
        speedometer: bool = true;
        /// Names a zone for a moment as you enter it.
        zone_names: bool = true;
        zoom_track: TrackSettings;
        zoom_label: LabelSettings;
    }

    TrackSettings {
        /// Shows a track at the right edge while you zoom.
        enabled: bool = true;
        /// How long the track stays after a zoom. Raising it keeps the track in sight for longer.
        hold_seconds: f64 = 0.23, 0.0..=60.0 "s";
        /// How long it then takes to fade. Raising it makes the fade slower.
        fade_seconds: f64 = 0.34, 0.0..=60.0 "s";
        /// The track's width. Raising it makes the track bolder.
        width: f64 = 4.0, 1.0..=64.0 "px";
        /// From the track to the right edge. Raising it moves the track to the left.
        margin: f64 = 28.0, 0.0..=1000.0 "px";
        /// The track's height, as a share of the screen's. Raising it makes the track taller.
        height_fraction: f64 = 0.5, 0.05..=1.0 "";
        /// Added to a distance before its logarithm is taken. Raising it gives the far detents more of the track.
        log_offset: f64 = 1.0, 0.01..=1000.0 "m";
        /// How long the barrier's bar pulses after a crossing. Raising it makes the pulse slower.
        cross_pulse_seconds: f64 = 0.4, 0.0..=10.0 "s";
        /// How blue the track is beyond the barrier. Raising it makes it bluer.
        far_tint: f64 = 0.3, 0.0..=1.0 "";
    }
}

impl TrackSettings {
    /// How far up the track a distance lies, from 0 to 1.
    pub fn height_of(&self, distance: f64, far_end: f64) -> f64 {
        ((distance / self.log_offset).ln_1p() / (far_end / self.log_offset).ln_1p()).min(1.0)
    }
}

settings! {
    LabelSettings {
        /// Names the view for a moment when the zoom crosses the barrier.
        enabled: bool = true;
        /// How long the label takes to appear. Raising it makes the label come more gently.
        fade_in_seconds: f64 = 0.15, 0.0..=60.0 "s";
        /// How long it stays. Raising it gives more time to read it.
        hold_seconds: f64 = 0.8, 0.0..=60.0 "s";
        /// How long it takes to go. Raising it makes the label linger.
        fade_out_seconds: f64 = 0.45, 0.0..=60.0 "s";
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub opacity: f64,
    /// The end that refused a step, and how bright its flash still is.
    pub flash: Option<(Direction, f64)>,
    /// How far the barrier's pulse has run, from 0 to 1.
    pub pulse: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub text: &'static str,
    pub opacity: f64,
}

/// Seconds since each thing that the HUD marks.
#[derive(Debug, Default)]
pub(crate) struct HudTimers {
    target: f64,
    zoomed: Option<f64>,
    refused: Option<(Direction, f64)>,
    crossed: Option<(Direction, f64)>,
    hint: Option<(String, f64)>,
}

impl HudTimers {
    /// Starts afresh at `target`, which is not a zoom to show.
    pub fn at(target: f64) -> Self {
        Self { target, ..Self::default() }
    }

    pub fn update(&mut self, view: &View, dt: f64) {
        self.hint = self.hint.take().map(|(text, age)| (text, age + dt)).filter(|&(_, age)| age < HINT_SECONDS);
        if view.mode != Mode::Player {
            (self.zoomed, self.refused, self.crossed) = (None, None, None);
            return;
        }
        let restart = |timer: Option<(Direction, f64)>, now: Option<Direction>| {
            now.map(|direction| (direction, 0.0)).or(timer.map(|(direction, age)| (direction, age + dt)))
        };
        self.refused = restart(self.refused, view.cues.refused);
        self.crossed = restart(self.crossed, view.cues.crossed);
        let zoomed = view.target != self.target || view.cues.steps + view.cues.held > 0 || view.cues.refused.is_some();
        self.zoomed = if zoomed { Some(0.0) } else { self.zoomed.map(|age| age + dt) };
        self.target = view.target;
    }

    /// Shows a line for a moment.
    pub fn say(&mut self, text: String) {
        self.hint = Some((text, 0.0));
    }

    pub fn hint(&self) -> Option<(String, f64)> {
        self.hint.clone().map(|(text, age)| (text, elapsed(HINT_SECONDS - age, HINT_FADE_SECONDS)))
    }

    pub fn track(&self, settings: &TrackSettings) -> Option<Track> {
        let opacity = 1.0 - elapsed(self.zoomed? - settings.hold_seconds, settings.fade_seconds);
        let flash = self
            .refused
            .map(|(end, age)| (end, 1.0 - elapsed(age, FLASH_SECONDS)))
            .filter(|&(_, brightness)| brightness > 0.0);
        let pulse = self
            .crossed
            .filter(|&(_, age)| age < settings.cross_pulse_seconds)
            .map(|(_, age)| age / settings.cross_pulse_seconds);
        (settings.enabled && opacity > 0.0).then_some(Track { opacity, flash, pulse })
    }

    pub fn label(&self, settings: &LabelSettings) -> Option<Label> {
        let (direction, age) = self.crossed.filter(|_| settings.enabled)?;
        let going = elapsed(age - settings.fade_in_seconds - settings.hold_seconds, settings.fade_out_seconds);
        let text = match direction {
            Direction::Out => "Isometric view",
            Direction::In => "Third person",
        };
        (going < 1.0).then_some(Label { text, opacity: elapsed(age, settings.fade_in_seconds) - going })
    }
}

/// The share of `span` that `age` has used, from 0 to 1.
fn elapsed(age: f64, span: f64) -> f64 {
    (age / span.max(1e-9)).clamp(0.0, 1.0)
}
