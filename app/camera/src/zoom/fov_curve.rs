//! How the field of view narrows as the zoom goes out.

use super::ParsedList;
use crate::declare::list_entries;
use crate::settings::ZoomFov;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Key {
    pub fraction: f64,
    pub multiplier: f64,
}

/// A multiplier of the field of view over the distance as a fraction of the ladder's end. It is a monotone cubic Hermite
/// spline (Fritsch and Butland's tangents), so a plateau is exactly flat and nothing overshoots a key.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct FovCurve {
    pub keys: Vec<Key>,
}

impl FovCurve {
    /// Reads `fraction:multiplier` pairs. Unusable ones are dropped, and with none left the curve is the default.
    pub fn parse(text: &str) -> Self {
        let keys = parse_keys(text).usable;
        if keys.is_empty() { Self::parse(&ZoomFov::default().keys) } else { Self { keys } }
    }

    /// The last key that still holds a plateau, if the curve goes on beyond it.
    pub fn plateau_end(&self) -> Option<f64> {
        let ends_plateau =
            |keys: &&[Key]| keys[0].multiplier == keys[1].multiplier && keys[2].multiplier != keys[1].multiplier;
        self.keys.windows(3).rfind(ends_plateau).map(|keys| keys[1].fraction)
    }

    /// Normalised, so that first person has exactly the configured field of view.
    pub fn multiplier(&self, fraction: f64) -> f64 {
        self.sample(fraction) / self.keys[0].multiplier
    }

    fn sample(&self, fraction: f64) -> f64 {
        let next = self.keys.partition_point(|key| key.fraction < fraction);
        if next == 0 || next == self.keys.len() {
            return self.keys[next.saturating_sub(1)].multiplier;
        }
        let a = self.keys[next - 1];
        let b = self.keys[next];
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
        let before = slope(a, b);
        let after = slope(b, c);
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    }
}

/// The pairs have commas or spaces between them. Between commas, a pair may also have spaces round its colon.
pub(super) fn parse_keys(text: &str) -> ParsedList<'_, Key> {
    let mut list: ParsedList<'_, Key> = ParsedList { usable: Vec::new(), dropped: Vec::new() };
    for between_commas in text.split(',') {
        let is_one_pair = parse_key(between_commas).is_some();
        let entries = if is_one_pair { vec![between_commas.trim()] } else { list_entries(between_commas).collect() };
        for entry in entries {
            let ascends = |key: &Key| list.usable.last().is_none_or(|last| key.fraction > last.fraction + 1e-9);
            match parse_key(entry).filter(ascends) {
                Some(key) => list.usable.push(key),
                None => list.dropped.push(entry),
            }
        }
    }
    list
}

fn parse_key(entry: &str) -> Option<Key> {
    let (fraction, multiplier) = entry.split_once(':')?;
    let key = Key { fraction: fraction.trim().parse().ok()?, multiplier: multiplier.trim().parse().ok()? };
    ((0.0..=1.0).contains(&key.fraction) && (1e-3..=1e3).contains(&key.multiplier)).then_some(key)
}
