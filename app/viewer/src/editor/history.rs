//! The steps that can be undone and redone. A step holds only what it changed, so that undoing it leaves alone whatever
//! else has changed since, such as a side file that was edited by hand.

use boomcam_camera::Mode;
use boomcam_play::script::Composition;
use boomcam_play::settings::Change;
use boomcam_play::side_file::Mark;
use boomcam_play::{MapNotes, ZoneEntry};

use super::Comparison;

const MOST_STEPS: usize = 500;

/// A new value for one thing.
#[derive(Clone, Debug, PartialEq)]
pub enum Alteration {
    Setting(Change),
    Mode(Mode),
    Zone(ZoneEntry),
    /// A mark of the side file, and whether it is there.
    Mark(Mark, bool),
    Notes(MapNotes),
    Composition(Composition),
    Comparison(Box<Comparison>),
}

impl Alteration {
    pub fn of_settings(changes: Vec<Change>) -> Vec<Self> {
        changes.into_iter().map(Self::Setting).collect()
    }

    fn alters_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Setting(a), Self::Setting(b)) => a.setting().index == b.setting().index,
            (Self::Zone(a), Self::Zone(b)) => a.name == b.name,
            (Self::Mark(a, _), Self::Mark(b, _)) => a == b,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

struct Step {
    label: String,
    forward: Vec<Alteration>,
    back: Vec<Alteration>,
}

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    is_dragging: bool,
    /// The present drag has made the latest step, so the rest of the drag joins that.
    is_step_open: bool,
}

impl History {
    pub fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    pub(super) fn set_dragging(&mut self, is_dragging: bool) {
        self.is_dragging = is_dragging;
        self.is_step_open = false;
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.done.last().map(|step| step.label.as_str())
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(|step| step.label.as_str())
    }

    /// `back` has the opposite of each of `forward`. With none it is no step.
    pub(super) fn add(&mut self, label: String, forward: Vec<Alteration>, back: Vec<Alteration>) {
        if forward.is_empty() {
            return;
        }
        self.undone.clear();
        let open_step = self.done.last_mut().filter(|step| self.is_step_open && step.label == label);
        let Some(step) = open_step else {
            self.done.push(Step { label, forward, back });
            self.done.drain(..self.done.len().saturating_sub(MOST_STEPS));
            self.is_step_open = self.is_dragging;
            return;
        };
        for (alteration, opposite) in forward.into_iter().zip(back) {
            match step.forward.iter_mut().find(|earlier| earlier.alters_same_as(&alteration)) {
                Some(earlier) => *earlier = alteration,
                None => {
                    step.forward.push(alteration);
                    step.back.push(opposite);
                }
            }
        }
    }

    /// The latest step's label, and what takes it back.
    pub(super) fn undo(&mut self) -> Option<(String, Vec<Alteration>)> {
        let step = self.undone.push_mut(self.done.pop()?);
        self.is_step_open = false;
        Some((step.label.clone(), step.back.clone()))
    }

    pub(super) fn redo(&mut self) -> Option<(String, Vec<Alteration>)> {
        let step = self.done.push_mut(self.undone.pop()?);
        Some((step.label.clone(), step.forward.clone()))
    }

    /// Drops the steps that changed a level's zones or notes.
    pub(super) fn forget_level(&mut self) {
        let is_of_level =
            |step: &Step| matches!(step.forward[0], Alteration::Zone(_) | Alteration::Mark(..) | Alteration::Notes(_));
        self.done.retain(|step| !is_of_level(step));
        self.undone.retain(|step| !is_of_level(step));
    }
}
