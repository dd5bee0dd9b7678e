//! What the window does for a person and never for a script: it eases out of first person at the start, and turns the
//! movement keys into a pan in photo mode. Both give ordinary commands, so a recording replays them.

use boomcam_camera::Mode;
use boomcam_play::input::Action;
use boomcam_play::script::{Command, Composition};
use boomcam_play::{Play, Settings};
use glam::{DVec2, DVec3};

/// The first frames are slow while pipelines are finished, so each counts for at most this many seconds.
const LONGEST_OPENING_FRAME: f64 = 0.1;
const FIRST_PERSON_SECONDS: f64 = 0.5;
/// The share of the camera's distance that a held key pans in a second.
const PAN_RATE: f64 = 0.35;
/// In degrees a second.
const ROLL_SPEED: f64 = 30.0;

#[derive(Default)]
pub struct Opening {
    /// `None` once the view has eased out, or if it never will.
    seconds_left: Option<f64>,
}

impl Opening {
    pub fn new(settings: &Settings) -> Self {
        Self { seconds_left: settings.start.third_person.then_some(FIRST_PERSON_SECONDS) }
    }

    /// A user who has zoomed or changed the mode by then is left alone.
    pub fn command(&mut self, play: &Play, seconds: f64) -> Option<Command> {
        *self.seconds_left.as_mut()? -= seconds.min(LONGEST_OPENING_FRAME);
        self.seconds_left.take_if(|left| *left <= 0.0 && !play.is_paused())?;
        let camera = play.camera();
        (camera.mode() == Mode::Player && camera.distance() == 0.0).then_some(Command::Action(Action::CycleView))
    }
}

#[derive(Default)]
pub struct Panning {
    /// The keys have been let go of since photo mode began. Until then they are left over from the walk.
    is_armed: bool,
}

impl Panning {
    pub fn command(&mut self, play: &Play, seconds: f64) -> Option<Command> {
        let keys = play.composing_keys();
        let is_composing = play.camera().mode() == Mode::Photo && !play.is_paused() && play.playhead().is_none();
        self.is_armed = is_composing && (self.is_armed || keys == DVec3::ZERO);
        if !self.is_armed || keys == DVec3::ZERO {
            return None;
        }
        let Composition { pan, roll } = play.composition();
        let pan = pan + keys.truncate() * PAN_RATE * play.camera().distance().max(1.0) * seconds;
        let farthest = DVec2::splat(Composition::FARTHEST_PAN);
        let roll = (roll + keys.z * ROLL_SPEED * seconds).clamp(-180.0, 180.0);
        Some(Command::Compose(Composition { pan: pan.clamp(-farthest, farthest), roll }))
    }
}
