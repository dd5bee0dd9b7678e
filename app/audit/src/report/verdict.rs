//! An audit's result, in words.

use std::collections::BTreeMap;

use super::Summary;
use crate::Cause;

/// A place with this much trouble costs about a half-metre jump on every pass.
const SERIOUS: f64 = 5.0;

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

impl Summary {
    /// A few sentences, the most important first.
    pub fn verdict(&self) -> Vec<String> {
        let sentences = [self.against_baseline(), Some(self.overall()), self.worst(), self.breaches(), self.fixes()];
        sentences.into_iter().flatten().collect()
    }

    fn against_baseline(&self) -> Option<String> {
        let baseline = self.baseline.as_ref()?;
        let [new, fixed] = [&baseline.new, &baseline.fixed].map(|places| match places.len() {
            0 => "no place is".into(),
            count => counted(count, "place is", "places are"),
        });
        Some(format!("Since the baseline, {new} new and {fixed} fixed."))
    }

    fn overall(&self) -> String {
        let serious = self.places.iter().filter(|place| place.trouble >= SERIOUS).count();
        let mut by_cause: BTreeMap<Cause, f64> = BTreeMap::new();
        for (cause, place) in self.places.iter().filter_map(|place| Some((place.cause()?, place))) {
            *by_cause.entry(cause).or_default() += place.trouble;
        }
        let commonest = by_cause.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| self.places.len() > 2);
        let cause =
            commonest.map(|(cause, _)| format!(" The chief cause is \"{}\".", cause.name())).unwrap_or_default();
        match (serious, self.places.len() - serious) {
            (0, 0) if !self.dismissed.is_empty() => {
                "The only places that trouble the camera have been dismissed.".into()
            }
            (0, 0) => "No place that was walked troubles the camera more than a plain wall does.".into(),
            (0, mild) => format!(
                "The camera behaves well here, with mild trouble at {}.{cause}",
                counted(mild, "place", "places")
            ),
            (_, 0) => format!("Players will notice the camera at {}.{cause}", counted(serious, "place", "places")),
            (_, mild) => format!(
                "Players will notice the camera at {}, and it has milder trouble at {mild} more.{cause}",
                counted(serious, "place", "places")
            ),
        }
    }

    fn worst(&self) -> Option<String> {
        let place = self.places.first()?;
        let percent = 100.0 * place.diagnosis.as_ref()?.rate;
        Some(format!("At the worst, {percent:.0}% of passes go wrong, and {}.", place.what.to_lowercase()))
    }

    fn breaches(&self) -> Option<String> {
        let policy = &self.scores.first()?.policy;
        Some(match self.scores.iter().filter(|row| row.policy == *policy).map(|row| row.breaches).sum::<u64>() {
            0 => "The camera never entered a wall in the scored walks.".into(),
            frames => {
                format!("The camera was in or behind a wall for {}.", counted(frames as usize, "frame", "frames"))
            }
        })
    }

    fn fixes(&self) -> Option<String> {
        let count = self.places.iter().filter(|place| place.fix.is_some()).count();
        (count > 0).then(|| format!("{} a fix that has been tried.", counted(count, "place has", "places have")))
    }
}
