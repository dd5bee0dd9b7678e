//! The user's changes to settings, zones and notes, and the history that undoes them. It needs no window.
//!
//! An [`Edit`] is what the user asked for. The editor turns it into [`Alteration`]s, notes their opposites in the
//! history, and returns the [`Effect`]s that its caller must carry out on the play.

mod feels;
mod history;
mod zone_store;

use std::path::PathBuf;

use boomcam_camera::Mode;
use boomcam_play::script::Composition;
use boomcam_play::settings::{Change, PRESETS, Preset};
use boomcam_play::side_file::Mark;
use boomcam_play::{Level, MapNotes, Play, Settings, ZoneEntry};
pub use feels::{Comparison, Feels, Side};
use history::{Alteration, History};
pub use zone_store::ZoneStore;

use crate::ui::Tone;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// The label completes "Undo …".
    Settings {
        label: String,
        changes: Vec<Change>,
    },
    Preset(Preset),
    /// Takes up the user's preset of this name.
    UsePreset(String),
    /// Saves the camera's settings as the user's preset of this name.
    SavePreset(String),
    /// Each entry takes the place of its namesake, which a blank one removes.
    Zones {
        label: String,
        entries: Vec<ZoneEntry>,
    },
    /// Writes zones and marks to the side file as one step. A mark goes with whether it is wanted.
    Remedies {
        label: String,
        zones: Vec<ZoneEntry>,
        marks: Vec<(Mark, bool)>,
    },
    Compose(Composition),
    Notes {
        label: String,
        notes: MapNotes,
    },
    /// Goes from set A to set B, or back.
    Flip,
    CopyToOtherSet,
    Undo,
    Redo,
    /// All that is changed from here to the drag's end is one step.
    BeginDrag,
    EndDrag,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    /// These must be applied, and saved.
    Settings(Vec<Change>),
    Mode(Mode),
    Notes(MapNotes),
    Composition(Composition),
    /// What stops the camera has changed, so the level must be read again.
    Reload,
    /// The editor has written this file itself, so the level need not be read again.
    Wrote(PathBuf),
    Notice(String, Tone),
}

/// The state that an edit starts from.
#[derive(Clone, Copy)]
pub struct Present<'a> {
    pub play: &'a Play,
    pub notes: &'a MapNotes,
    /// What the settings fall back to on this adapter, in place of their defaults.
    pub lowered: &'a [Change],
}

pub struct Editor {
    pub history: History,
    pub feels: Feels,
    pub zones: ZoneStore,
    effects: Vec<Effect>,
}

impl Editor {
    /// `config` is the user's config folder. Call [`Self::enter`] next.
    pub fn new(config: Option<PathBuf>, settings: &Settings) -> Self {
        let (feels, problems) = Feels::open(config.clone(), settings);
        let effects = problems.iter().map(|problem| Effect::Notice(problem.to_string(), Tone::Warning)).collect();
        Self { history: History::default(), feels, zones: ZoneStore::new(config), effects }
    }

    /// Takes up a level that has been loaded. Steps that changed another level can no longer be undone.
    pub fn enter(&mut self, level: &Level) -> Vec<Effect> {
        if !self.zones.is_for(&level.source) {
            self.history.forget_level();
        }
        if let Err(error) = self.zones.open(level) {
            self.effects.push(Effect::Notice(error.to_string(), Tone::Error));
        }
        std::mem::take(&mut self.effects)
    }

    pub fn edit(&mut self, edit: Edit, present: Present<'_>) -> Vec<Effect> {
        match edit {
            Edit::Settings { label, changes } => self.step(label, Alteration::of_settings(changes), present),
            Edit::Preset(preset) => self.use_built_in_preset(preset, present),
            Edit::UsePreset(name) => match self.feels.preset(&name) {
                Ok((changes, mode)) => {
                    let alterations = [Alteration::of_settings(changes), vec![Alteration::Mode(mode)]].concat();
                    self.step(format!("preset {name}"), alterations, present);
                }
                Err(error) => self.tell(error.to_string(), Tone::Error),
            },
            Edit::SavePreset(name) => {
                match self.feels.save_preset(&name, present.play.settings(), present.play.camera().mode()) {
                    Ok(path) => self.tell(format!("Saved {}", path.display()), Tone::Plain),
                    Err(error) => self.tell(format!("not saved: {error}"), Tone::Error),
                }
            }
            Edit::Zones { label, entries } => {
                self.step(label, entries.into_iter().map(Alteration::Zone).collect(), present)
            }
            Edit::Remedies { label, zones, marks } => {
                let marks = marks.into_iter().map(|(mark, is_wanted)| Alteration::Mark(mark, is_wanted));
                self.step(label, zones.into_iter().map(Alteration::Zone).chain(marks).collect(), present)
            }
            Edit::Compose(composition) => {
                self.step("the pan or roll".into(), vec![Alteration::Composition(composition)], present)
            }
            Edit::Notes { label, notes } => self.step(label, vec![Alteration::Notes(notes)], present),
            Edit::Flip => self.flip(present),
            Edit::CopyToOtherSet => {
                let side = self.feels.comparison.side;
                let copy =
                    Comparison { side, other: present.play.settings().clone(), other_mode: walking_mode(present.play) };
                self.step(
                    format!("copy to {}", side.other().name()),
                    vec![Alteration::Comparison(copy.into())],
                    present,
                );
            }
            Edit::Undo | Edit::Redo => self.travel(edit == Edit::Undo),
            Edit::BeginDrag => self.history.set_dragging(true),
            Edit::EndDrag => self.history.set_dragging(false),
        }
        if !self.history.is_dragging() {
            match self.zones.save() {
                Ok(written) => self.effects.extend(written.map(Effect::Wrote)),
                Err(error) => self.tell(format!("the zones are not saved: {error}"), Tone::Error),
            }
        }
        std::mem::take(&mut self.effects)
    }

    /// Lets the user undo what a script has done to the settings.
    pub fn note_script(&mut self, before: &Settings, after: &Settings) {
        let forward = Alteration::of_settings(after.changes_from(before));
        self.history.add("the script's settings".into(), forward, Alteration::of_settings(before.changes_from(after)));
    }

    fn use_built_in_preset(&mut self, preset: Preset, present: Present<'_>) {
        let mut changes = preset.changes();
        if preset == PRESETS[0] {
            // The full picture would crawl on a software adapter.
            changes.retain(|change| present.lowered.iter().all(|low| low.setting().key != change.setting().key));
            changes.extend_from_slice(present.lowered);
        }
        let mut alterations = Alteration::of_settings(changes);
        alterations.extend(preset.mode().map(Alteration::Mode));
        let label = if preset == PRESETS[0] { "the reset".into() } else { format!("preset {}", preset.name) };
        self.step(label, alterations, present);
    }

    fn flip(&mut self, present: Present<'_>) {
        let Comparison { side, other, other_mode } = self.feels.comparison.clone();
        let settings = present.play.settings();
        let changes = Comparison::changes_to(&other);
        let name = side.other().name();
        let mode = walking_mode(present.play);
        let is_same = changes == Comparison::changes_to(settings) && other_mode.is_none_or(|other| Some(other) == mode);
        let message = if is_same {
            format!("{name} is the same as {} so far. Change it, and then flip back.", side.name())
        } else {
            format!("{name}: {}", self.feels.name_of(&other))
        };
        let mut alterations = vec![Alteration::Comparison(
            Comparison { side: side.other(), other: settings.clone(), other_mode: mode }.into(),
        )];
        alterations.extend(Alteration::of_settings(changes));
        alterations
            .extend(other_mode.filter(|_| mode.is_some_and(|mode| Some(mode) != other_mode)).map(Alteration::Mode));
        self.step(format!("flip to {name}"), alterations, present);
        self.tell(message, Tone::Plain);
    }

    fn travel(&mut self, is_back: bool) {
        let step = if is_back { self.history.undo() } else { self.history.redo() };
        let Some((label, alterations)) = step else {
            return self.tell(format!("There is nothing to {}", if is_back { "undo" } else { "redo" }), Tone::Plain);
        };
        self.carry_out(alterations);
        self.tell(format!("{}: {label}", if is_back { "Undone" } else { "Redone" }), Tone::Plain);
    }

    /// Makes the alterations, as one step of the history.
    fn step(&mut self, label: String, alterations: Vec<Alteration>, present: Present<'_>) {
        let settings = present.play.settings().as_changes();
        let mut forward = Vec::new();
        let mut back = Vec::new();
        for alteration in &alterations {
            let opposite = match alteration {
                Alteration::Setting(change) => Alteration::Setting(settings[change.setting().index].clone()),
                Alteration::Mode(_) => Alteration::Mode(present.play.camera().mode()),
                Alteration::Zone(entry) => Alteration::Zone(self.zones.entry(&entry.name)),
                Alteration::Mark(mark, _) => Alteration::Mark(mark.clone(), self.zones.has(mark)),
                Alteration::Composition(_) => Alteration::Composition(present.play.composition()),
                Alteration::Notes(_) => Alteration::Notes(present.notes.clone()),
                Alteration::Comparison(_) => Alteration::Comparison(self.feels.comparison.clone().into()),
            };
            if opposite != *alteration {
                forward.push(alteration.clone());
                back.push(opposite);
            }
        }
        self.history.add(label, forward, back);
        // A value that is in force for this run only is saved once the user has chosen it too.
        self.carry_out(alterations);
    }

    /// The mode comes last, since a change of settings may change it as well.
    fn carry_out(&mut self, alterations: Vec<Alteration>) {
        let mut changes = Vec::new();
        let mut later = Vec::new();
        let mut needs_reload = false;
        for alteration in alterations {
            match alteration {
                Alteration::Setting(change) => changes.push(change),
                Alteration::Mode(mode) => later.push(Effect::Mode(mode)),
                Alteration::Notes(notes) => later.push(Effect::Notes(notes)),
                Alteration::Composition(composition) => later.push(Effect::Composition(composition)),
                Alteration::Zone(entry) => self.zones.put(entry),
                Alteration::Mark(mark, is_wanted) => match self.zones.put_mark(&mark, is_wanted) {
                    Ok(path) => {
                        later.push(Effect::Wrote(path));
                        needs_reload |= matches!(mark, Mark::Ignored(_));
                    }
                    Err(error) => self.tell(format!("not saved: {error}"), Tone::Error),
                },
                Alteration::Comparison(comparison) => {
                    if let Err(error) = self.feels.set_comparison(*comparison) {
                        self.tell(format!("the other set is not saved: {error}"), Tone::Error);
                    }
                }
            }
        }
        self.effects.extend((!changes.is_empty()).then_some(Effect::Settings(changes)));
        self.effects.extend(later);
        self.effects.extend(needs_reload.then_some(Effect::Reload));
    }

    fn tell(&mut self, message: String, tone: Tone) {
        self.effects.push(Effect::Notice(message, tone));
    }
}

/// `None` in photo mode and in flight, which no set of settings enters.
fn walking_mode(play: &Play) -> Option<Mode> {
    Some(play.camera().mode()).filter(|mode| !mode.holds_body())
}
