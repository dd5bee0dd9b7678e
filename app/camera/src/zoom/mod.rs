//! The zoom: how far back the player asks the camera to stand.
//!
//! In `player` mode the wheel steps along a ladder of distances. In the rig's modes it multiplies the distance.

mod barrier;
mod fov_curve;
mod ladder;
mod plan;
mod scroll;
mod stepped;

use fov_curve::FovCurve;
pub(crate) use ladder::FARTHEST;
use ladder::Ladder;
pub use plan::ZoomPlan;
pub(crate) use stepped::SteppedZoom;

use crate::input::Input;
use crate::mode::Mode;
use crate::settings::Settings;
use crate::view::Cues;

/// What one notch of the wheel multiplies the rig's distance by.
const RIG_NOTCH_FACTOR: f64 = 1.2;
/// How near and how far the wheel can take the rig, in metres.
const RIG_NEAREST: f64 = 0.5;
const RIG_FARTHEST: f64 = 1000.0;

/// The distances that the wheel or the game has given the rig's modes, in place of those in the settings.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct RigDistances {
    rig: Option<f64>,
    shoulder: Option<f64>,
    photo: Option<f64>,
}

/// What the zoom asks for in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zoomed {
    /// The distance that it is heading for.
    pub target: f64,
    /// Whether the wheel has just changed the rig's distance.
    pub was_scrolled: bool,
    pub cues: Cues,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Zoom {
    pub stepped: SteppedZoom,
    curve: FovCurve,
    rig_distances: RigDistances,
}

impl Default for Zoom {
    fn default() -> Self {
        let settings = Settings::default();
        let curve = FovCurve::parse(&settings.zoom_fov.keys);
        let stepped = SteppedZoom::new(Ladder::new(&settings.zoom, curve.plateau_end()));
        Self { stepped, curve, rig_distances: RigDistances::default() }
    }
}

impl Zoom {
    /// Checks a zoom that was read from a saved state.
    #[cfg(feature = "serde")]
    pub fn check(&self) -> Result<(), crate::Error> {
        let shortest_list = self.stepped.ladder().detents().len().min(self.curve.keys.len());
        crate::error::check("the length of the zoom's lists", shortest_list as f64, 1.0, f64::MAX)
    }

    pub fn change_settings(&mut self, old: &Settings, new: &Settings) {
        self.curve = FovCurve::parse(&new.zoom_fov.keys);
        self.stepped.set_ladder(Ladder::new(&new.zoom, self.curve.plateau_end()));
        // A new distance in the settings replaces the wheel's.
        if old.rig.distance != new.rig.distance {
            self.rig_distances.rig = None;
            self.rig_distances.photo = None;
        }
        if old.over_shoulder.radius != new.over_shoulder.radius {
            self.rig_distances.shoulder = None;
        }
    }

    pub fn target(&self, mode: Mode, settings: &Settings) -> f64 {
        let rig = self.rig_distances.rig.unwrap_or(settings.rig.distance);
        match mode {
            Mode::Player | Mode::Free => self.stepped.target(),
            Mode::Rig => rig,
            Mode::Shoulder => self.rig_distances.shoulder.unwrap_or(settings.over_shoulder.radius),
            Mode::Photo => self.rig_distances.photo.unwrap_or(rig),
        }
    }

    pub fn jump_to(&mut self, mode: Mode, distance: f64) {
        match mode {
            Mode::Player | Mode::Free => self.stepped.jump_to(distance),
            Mode::Rig => self.rig_distances.rig = Some(distance),
            Mode::Shoulder => self.rig_distances.shoulder = Some(distance),
            Mode::Photo => self.rig_distances.photo = Some(distance),
        }
    }

    /// Ends any easing.
    pub fn reset(&mut self) {
        self.stepped.jump_to(self.stepped.target());
    }

    /// What the field of view is multiplied by at this distance in `player` mode.
    pub fn fov_multiplier(&self, distance: f64) -> f64 {
        self.curve.multiplier(distance / self.stepped.ladder().far_end())
    }

    /// The wheel works only up to a shot's `limit`, and not at all with `None`. Otherwise a scroll that showed nothing
    /// would surprise the player when the shot ended.
    pub fn update(&mut self, mode: Mode, input: &Input, limit: Option<f64>, settings: &Settings, dt: f64) -> Zoomed {
        let unscrolled = Input { zoom_notches: 0.0, zoom_pixels: 0.0, ..*input };
        let input = if limit.is_some() { input } else { &unscrolled };
        let limit = limit.unwrap_or(f64::INFINITY);
        if !mode.uses_rig() {
            let cues = self.stepped.update(input, limit, &settings.zoom, dt);
            return Zoomed { target: self.stepped.target(), was_scrolled: false, cues };
        }
        let notches = input.notches(&settings.zoom);
        let before = self.target(mode, settings).min(limit);
        let was_scrolled = notches > 0.0 || notches < 0.0 && before < limit;
        if was_scrolled {
            let scrolled = before.max(RIG_NEAREST / RIG_NOTCH_FACTOR) * RIG_NOTCH_FACTOR.powf(-notches);
            self.jump_to(mode, scrolled.clamp(before.min(RIG_NEAREST), before.max(RIG_FARTHEST)).min(limit));
        }
        Zoomed { target: self.target(mode, settings), was_scrolled, cues: Cues::default() }
    }
}

/// A list that a setting holds as text.
struct ParsedList<'a, T> {
    usable: Vec<T>,
    dropped: Vec<&'a str>,
}

/// Says what the camera will leave out if the setting `key` is given `text`, for the two lists that are held as text.
pub fn unusable_entries(key: &str, text: &str) -> Option<String> {
    let (is_empty, dropped, wanted) = match key {
        "zoom.detents" => {
            let list = ladder::parse_detents(text);
            (list.usable.len() == 1, list.dropped, "a number greater than the one before")
        }
        "zoomFov.keys" => {
            let list = fov_curve::parse_keys(text);
            (
                list.usable.is_empty(),
                list.dropped,
                "a pair such as 0.5:0.8, with a fraction greater than the one before",
            )
        }
        _ => return None,
    };
    if is_empty {
        return Some(format!("no entry is {wanted}, so the default is used"));
    }
    (!dropped.is_empty()).then(|| format!("left out {}, since each entry must be {wanted}", dropped.join(", ")))
}
