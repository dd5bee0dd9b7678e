//! The field of view: a curve over the zoom, and a widening with speed.

use crate::ease::ease;
use crate::settings::{Settings, SpeedFov, ZoomFov};

const NARROWEST_DEGREES: f64 = 0.1;
/// Leaves room under 180 degrees for the speed widening.
const WIDEST_DEGREES: f64 = 140.0;

#[derive(Clone, Copy, Debug)]
struct Key {
    fraction: f64,
    multiplier: f64,
}

/// A multiplier of the field over the distance as a fraction of the ladder's end. It is a monotone cubic Hermite
/// spline (Fritsch and Butland's tangents), so a plateau is exactly flat and nothing overshoots a key.
#[derive(Clone, Debug)]
pub(crate) struct FieldCurve {
    keys: Vec<Key>,
}

impl FieldCurve {
    /// Reads `fraction:multiplier` pairs. Unusable ones are dropped, and with none left the curve is the default.
    pub fn parse(text: &str) -> Self {
        let mut keys: Vec<Key> = Vec::new();
        for key in text.split(',').filter_map(parse_key) {
            if keys.last().is_none_or(|last| key.fraction > last.fraction + 1e-9) {
                keys.push(key);
            }
        }
        if keys.is_empty() { Self::parse(&ZoomFov::default().keys) } else { Self { keys } }
    }

    /// The last key that still holds a plateau, if the curve goes on beyond it.
    pub fn plateau_end(&self) -> Option<f64> {
        let ends_plateau =
            |keys: &&[Key]| keys[0].multiplier == keys[1].multiplier && keys[2].multiplier != keys[1].multiplier;
        self.keys.windows(3).rfind(ends_plateau).map(|keys| keys[1].fraction)
    }

    /// Normalised, so that first person has exactly the configured field.
    pub fn multiplier(&self, fraction: f64) -> f64 {
        self.sample(fraction) / self.keys[0].multiplier
    }

    fn sample(&self, fraction: f64) -> f64 {
        let next = self.keys.partition_point(|key| key.fraction < fraction);
        if next == 0 || next == self.keys.len() {
            return self.keys[next.saturating_sub(1)].multiplier;
        }
        let (a, b) = (self.keys[next - 1], self.keys[next]);
        let span = b.fraction - a.fraction;
        let t = (fraction - a.fraction) / span;
        let bend = t * (1.0 - t) * ((1.0 - t) * self.tangent(next - 1) - t * self.tangent(next));
        a.multiplier + (b.multiplier - a.multiplier) * t * t * (3.0 - 2.0 * t) + bend * span
    }

    fn tangent(&self, index: usize) -> f64 {
        let Some([a, b, c]) = index.checked_sub(1).and_then(|first| self.keys.get(first..first + 3)) else {
            return 0.0;
        };
        let slope = |from: &Key, to: &Key| (to.multiplier - from.multiplier) / (to.fraction - from.fraction);
        let (before, after) = (slope(a, b), slope(b, c));
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    }
}

fn parse_key(entry: &str) -> Option<Key> {
    let (fraction, multiplier) = entry.split_once(':')?;
    let key = Key { fraction: fraction.trim().parse().ok()?, multiplier: multiplier.trim().parse().ok()? };
    ((0.0..=1.0).contains(&key.fraction) && (1e-3..=1e3).contains(&key.multiplier)).then_some(key)
}

/// The eased share of the speed widening.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpeedField {
    share: f64,
}

impl SpeedField {
    /// The most degrees that the next update can add.
    pub fn most(&self, sprint: f64, settings: &SpeedFov) -> f64 {
        settings.degrees * self.share.max(sprint.min(1.0))
    }

    /// The degrees to add. They leave as the body appears.
    pub fn update(&mut self, sprint: f64, body_opacity: f64, settings: &SpeedFov, dt: f64) -> f64 {
        self.share = ease(self.share, sprint.clamp(0.0, 1.0), settings.ease_rate, dt);
        if settings.enabled { settings.degrees * self.share * (1.0 - body_opacity) } else { 0.0 }
    }
}

pub(crate) fn zoomed_fov(curve: &FieldCurve, fraction: f64, settings: &Settings) -> f64 {
    let multiplier = if settings.zoom_fov.enabled { curve.multiplier(fraction) } else { 1.0 };
    (settings.fov * multiplier).clamp(NARROWEST_DEGREES, WIDEST_DEGREES)
}
