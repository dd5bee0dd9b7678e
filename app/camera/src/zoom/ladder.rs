//! The detents that the zoom steps along.

use super::ParsedList;
use crate::declare::list_entries;
use crate::settings;
use crate::view::Direction;

/// The longest distance that the zoom takes, in metres.
pub(crate) const FARTHEST: f64 = 100_000.0;
/// Distances closer than this are one detent.
const SAME: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ladder {
    /// Ascending from 0, with the barrier among them.
    detents: Vec<f64>,
    /// Where the far zone begins, whether or not a barrier stands there.
    far_zone: Option<f64>,
    has_barrier: bool,
}

impl Ladder {
    /// `plateau_end` is where the field of view starts to close, as a fraction of the far end.
    pub fn new(settings: &settings::Zoom, plateau_end: Option<f64>) -> Self {
        let mut detents = parse_detents(&settings.detents).usable;
        if detents.len() == 1 {
            detents = parse_detents(&settings::Zoom::default().detents).usable;
        }
        let far_end = detents[detents.len() - 1];
        let far_zone = plateau_end
            .map(|fraction| fraction * far_end)
            .filter(|&start| start > SAME && start < far_end - SAME)
            .map(|start| detents.iter().copied().find(|detent| (detent - start).abs() <= SAME).unwrap_or(start));
        if let Some(barrier) = far_zone.filter(|start| settings.barrier && !detents.contains(start)) {
            detents.insert(detents.partition_point(|&detent| detent < barrier), barrier);
        }
        Self { detents, far_zone, has_barrier: settings.barrier }
    }

    pub fn detents(&self) -> &[f64] {
        &self.detents
    }

    pub fn far_end(&self) -> f64 {
        self.detents[self.detents.len() - 1]
    }

    pub fn barrier(&self) -> Option<f64> {
        self.far_zone.filter(|_| self.has_barrier)
    }

    /// Which side of the far zone's edge `distance` lies on. `None` on the edge itself, or with no far zone.
    pub fn side(&self, distance: f64) -> Option<Direction> {
        let beyond = distance - self.far_zone?;
        (beyond.abs() > SAME).then_some(if beyond > 0.0 { Direction::Out } else { Direction::In })
    }

    /// The next detent from `distance`, which need not be on one.
    pub fn next(&self, distance: f64, direction: Direction) -> Option<f64> {
        let mut detents = self.detents.iter().copied();
        match direction {
            Direction::Out => detents.find(|&detent| detent > distance + SAME),
            Direction::In => detents.rfind(|&detent| detent < distance - SAME),
        }
    }
}

/// The usable detents always start with 0.
pub(super) fn parse_detents(text: &str) -> ParsedList<'_, f64> {
    let mut list = ParsedList { usable: vec![0.0], dropped: Vec::new() };
    for entry in list_entries(text) {
        let last = list.usable[list.usable.len() - 1];
        match entry.parse::<f64>() {
            Ok(distance) if distance > last + SAME && distance <= FARTHEST => list.usable.push(distance),
            Ok(distance) if distance == 0.0 && last == 0.0 => {}
            _ => list.dropped.push(entry),
        }
    }
    list
}
