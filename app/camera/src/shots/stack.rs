//! Picks the shot in force, and weighs it against those that are still fading out.
//!
//! Each shot that shows is a *layer* with a weight, and the mode's own view is one too. When the winner changes, every
//! weight sets out afresh for 1 or for 0, and all arrive together. So they always sum to 1, and going straight from
//! one shot to another shows nothing of the mode's view on the way.

use glam::DVec3;

use super::mount::MountMemory;
use super::{Shot, Zone};
use crate::error::{Error, check};
use crate::input::Input;
use crate::tween::Weight;

const MOST_PUSHED: usize = 8;
const MOST_LAYERS: usize = 8;
/// The body must go this many metres outside the zone in force to leave it, so that standing on its edge is calm.
const LEAVING_MARGIN: f64 = 0.2;

/// Names a shot that has been pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ShotId(u64);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Source {
    Mode,
    /// An index into the zones.
    Zone(usize),
    Pushed(ShotId),
    /// A zone that has since been changed or removed.
    Replaced,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Candidate {
    source: Source,
    shot: Shot,
}

impl Candidate {
    const MODE: Self = Self { source: Source::Mode, shot: Shot::orbit() };

    /// The higher wins: first by priority, and then by how late it was pushed.
    fn rank(&self) -> (f64, u64) {
        match self.source {
            Source::Mode => (f64::NEG_INFINITY, 0),
            Source::Zone(_) | Source::Replaced => (self.shot.priority, 0),
            Source::Pushed(ShotId(number)) => (self.shot.priority, number),
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Layer {
    source: Source,
    pub shot: Shot,
    pub weight: Weight,
    pub memory: MountMemory,
}

impl Layer {
    fn new(Candidate { source, shot }: Candidate, weight: Weight) -> Self {
        Self { source, shot, weight, memory: MountMemory::default() }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ShotStack {
    pushed: [Option<Candidate>; MOST_PUSHED],
    pushes: u64,
    zones: Vec<Zone>,
    /// The zone in force, though a pushed shot may outrank it.
    zone: Option<usize>,
    /// The first is the winner. All are `None` on a fresh start, when the winner is there at once.
    layers: [Option<Layer>; MOST_LAYERS],
    /// Whether the winner changed in the last update.
    has_changed: bool,
}

impl ShotStack {
    pub fn push(&mut self, shot: Shot) -> Result<ShotId, Error> {
        shot.check()?;
        let free_slot = self.pushed.iter().position(Option::is_none).unwrap_or(MOST_PUSHED);
        check("the count of shots", (free_slot + 1) as f64, 0.0, MOST_PUSHED as f64)?;
        self.pushes = self.pushes.wrapping_add(1);
        let id = ShotId(self.pushes);
        self.pushed[free_slot] = Some(Candidate { source: Source::Pushed(id), shot });
        Ok(id)
    }

    pub fn edit(&mut self, id: ShotId, shot: Shot) -> Result<(), Error> {
        shot.check()?;
        let slot = self.slot_of(id).ok_or(Error::NoSuchShot)?;
        *slot = Some(Candidate { source: Source::Pushed(id), shot });
        Ok(())
    }

    pub fn pop(&mut self, id: ShotId) -> Option<Shot> {
        self.slot_of(id)?.take().map(|popped| popped.shot)
    }

    pub fn set_zones(&mut self, zones: &[Zone]) -> Result<(), Error> {
        zones.iter().try_for_each(Zone::check)?;
        for layer in self.layers.iter_mut().flatten() {
            if matches!(layer.source, Source::Zone(index) if zones.get(index).is_none_or(|new| new.shot != layer.shot))
            {
                layer.source = Source::Replaced;
            }
        }
        zones.clone_into(&mut self.zones);
        self.zone = self.zone.filter(|&index| index < zones.len());
        Ok(())
    }

    /// Checks a stack that was read from a saved state.
    #[cfg(feature = "serde")]
    pub fn check(&self) -> Result<(), Error> {
        self.zones.iter().try_for_each(Zone::check)?;
        self.pushed.iter().flatten().try_for_each(|pushed| pushed.shot.check())?;
        self.layers.iter().flatten().try_for_each(|layer| layer.shot.check())
    }

    /// Drops every blend and the memory of the zone.
    pub fn reset(&mut self) {
        self.layers = Default::default();
        self.zone = None;
    }

    /// Leaves only the mode's own view, for a mode that has no shots. The winner blends in again afterwards.
    pub fn suspend(&mut self) {
        self.reset();
        self.layers[0] = Some(Layer::new(Candidate::MODE, Weight::at(true)));
        self.has_changed = false;
    }

    /// Runs a frame in which nothing changes, for a camera that has let go of the body.
    pub fn hold(&mut self) {
        self.has_changed = false;
    }

    /// `input` is in the game's coordinates, as the zones are.
    pub fn update(&mut self, input: &Input, dt: f64) {
        self.zone = self.find_zone(input.feet.into(), input.eye.into());
        let zone = self.zone.map(|index| Candidate { source: Source::Zone(index), shot: self.zones[index].shot });
        let mut winner = Candidate::MODE;
        for candidate in self.pushed.iter().flatten().chain(&zone) {
            if candidate.rank() > winner.rank() {
                winner = *candidate;
            }
            // A shot that is edited is followed, even while it fades out.
            for layer in self.layers.iter_mut().flatten().filter(|layer| layer.source == candidate.source) {
                layer.shot = candidate.shot;
            }
        }

        let last = self.layers[0].get_or_insert(Layer::new(winner, Weight::at(true)));
        let last = Candidate { source: last.source, shot: last.shot };
        self.has_changed = last.source != winner.source;
        if self.has_changed {
            let higher = if last.rank() > winner.rank() { last } else { winner };
            self.blend_to(winner, higher.shot.blend_seconds);
        }
        for layer in self.layers.iter_mut().flatten() {
            layer.weight.advance(dt);
        }
        if !self.is_blending() {
            self.finish_blend();
        }
    }

    /// Cuts to the winner.
    pub fn finish_blend(&mut self) {
        self.layers[1..].fill(None);
        if let Some(winner) = &mut self.layers[0] {
            winner.weight = Weight::at(true);
        }
    }

    pub fn zone(&self) -> Option<usize> {
        self.zone
    }

    pub fn winner(&self) -> &Shot {
        self.layers[0].as_ref().map_or(&Candidate::MODE.shot, |layer| &layer.shot)
    }

    /// Whether the shot in force is fixed, tracking or on a rail.
    pub fn is_mounted(&self) -> bool {
        self.winner().mount.is_some()
    }

    /// The longest distance that the wheel may ask for. `None` if the shot in force would show no zoom at all.
    pub fn zoom_limit(&self) -> Option<f64> {
        let winner = self.winner();
        (winner.mount.is_none() && winner.distance.is_none()).then(|| winner.max_distance.unwrap_or(f64::INFINITY))
    }

    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    pub fn is_blending(&self) -> bool {
        self.layers[0].as_ref().is_some_and(|winner| winner.weight.is_moving())
    }

    /// The mean over the orbits of a number, weighted by how much each shows. Those with no value of their own count as
    /// `own`, and if none has one the result is exactly that.
    pub fn mix(&self, own: f64, value_of: impl Fn(&Shot) -> Option<f64>) -> f64 {
        let mut total_weight = 0.0;
        let mut total_change = 0.0;
        for layer in self.layers.iter().flatten() {
            // As a filter, this test is compiled to run on empty slots too, which alarms a C user's valgrind.
            let weight = layer.weight.value() * f64::from(layer.shot.mount.is_none());
            total_weight += weight;
            total_change += weight * value_of(&layer.shot).map_or(0.0, |value| value - own);
        }
        if total_weight > 0.0 { own + total_change / total_weight } else { own }
    }

    /// The winner comes first.
    pub(super) fn layers_mut(&mut self) -> impl Iterator<Item = &mut Layer> {
        self.layers.iter_mut().flatten()
    }

    fn slot_of(&mut self, id: ShotId) -> Option<&mut Option<Candidate>> {
        self.pushed.iter_mut().find(|slot| slot.as_ref().is_some_and(|pushed| pushed.source == Source::Pushed(id)))
    }

    /// The highest priority wins. Among equals the smallest does, since that is the exception to the others.
    fn find_zone(&self, feet: DVec3, eye: DVec3) -> Option<usize> {
        let margin = |index: usize| if self.zone == Some(index) { LEAVING_MARGIN } else { 0.0 };
        let holding = self.zones.iter().enumerate().filter(|(index, zone)| zone.holds(feet, eye, margin(*index)));
        let best = holding.max_by(|(_, a), (_, b)| {
            a.shot.priority.total_cmp(&b.shot.priority).then(b.volume().total_cmp(&a.volume()))
        });
        best.map(|(index, _)| index)
    }

    fn blend_to(&mut self, winner: Candidate, seconds: f64) {
        let known = self.layers.iter().position(|slot| slot.as_ref().is_some_and(|old| old.source == winner.source));
        let index = known.unwrap_or_else(|| {
            // With no slot free, the faintest layer is dropped.
            let weight = |index: &usize| self.layers[*index].as_ref().map_or(-1.0, |layer| layer.weight.value());
            let index = (0..MOST_LAYERS).min_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap_or_default();
            self.layers[index] = Some(Layer::new(winner, Weight::at(false)));
            index
        });
        self.layers.swap(0, index);
        for layer in self.layers.iter_mut().flatten() {
            layer.weight.restart(layer.source == winner.source, seconds);
        }
    }
}
