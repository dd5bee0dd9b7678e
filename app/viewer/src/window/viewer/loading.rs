//! Changes of level and of avatar.

use std::path::PathBuf;

use anyhow::Result;
use boomcam_play::script::Command;
use boomcam_play::{MapNotes, MapSource};

use super::Viewer;
use crate::ui::Tone;
use crate::window::loader::{Loaded, Loading, Order};
use crate::window::session::Session;
use crate::window::watcher::Watcher;

impl Viewer {
    /// Loads a level that the user chose, as it was last put right.
    pub(super) fn open_level(&mut self, map: MapSource) {
        let games = self.session.iter().flat_map(|session| session.first_map.games.clone()).collect();
        let map = self.store.notes(&map).correct(map).or_as(&MapSource { games, ..MapSource::new("") });
        self.load(map);
    }

    pub(super) fn load(&mut self, map: MapSource) {
        self.order(|session| Order::Enter(map, session.play.body().clone()));
    }

    pub(super) fn reload(&mut self) {
        self.order(|session| Order::Reload(session.play.level().clone(), session.play.body().clone()));
    }

    pub(super) fn wear(&mut self, path: PathBuf) {
        self.order(|session| Order::Wear(session.play.level().clone(), path));
    }

    /// Remembers the notes. Those that change how the level is read are kept only if it loads with them.
    pub(super) fn note(&mut self, notes: MapNotes) {
        let Some(old) = self.session.as_ref().map(|session| session.play.level().source.clone()) else { return };
        if (notes.scale, notes.z_up, notes.spawn) == (self.notes.scale, self.notes.z_up, self.notes.spawn) {
            self.store.save_notes(&notes, &old);
            self.notes = notes;
        } else {
            self.load(notes.correct(MapSource { scale: None, z_up: None, spawn: None, ..old }));
            self.notes_on_trial = Some(notes);
        }
    }

    pub(super) fn reload_if_saved(&mut self) {
        let is_free = self.loading.is_none() && self.session.as_ref().is_some_and(|session| session.playback.is_none());
        if is_free && self.watcher.as_mut().is_some_and(Watcher::has_changed) {
            self.reload();
        }
    }

    pub(super) fn finish_loading(&mut self) -> Result<()> {
        let Some(loading) = self.loading.take_if(|loading| loading.is_finished()) else { return Ok(()) };
        let (name, order, started) = (loading.name.clone(), loading.order.clone(), loading.started);
        let notes = self.notes_on_trial.take();
        let Loaded { level, body, stage } = match (loading.finish(), &mut self.session) {
            (Ok(loaded), _) => loaded,
            // The first level was named on the command line, and there is no other to stay in.
            (Err(error), None) => return Err(error),
            (Err(error), Some(session)) => {
                let message =
                    session.stop_script()?.map_or(error.to_string(), |playback| playback.error(&error).to_string());
                self.notify(&message, Tone::Error);
                return Ok(());
            }
        };
        let warnings = if matches!(order, Order::Wear(..)) { &body.warnings } else { &level.scene.warnings };
        warnings.iter().for_each(|warning| self.notify(&format!("{name}: {warning}"), Tone::Warning));
        if !matches!(order, Order::Wear(..)) {
            self.load_seconds = started.elapsed().unwrap_or_default().as_secs_f64();
            self.timings = Default::default();
            self.screen.window.set_title(&format!("{name} - boomcam"));
            notes.iter().for_each(|notes| self.store.save_notes(notes, &level.source));
            self.notes = self.store.notes(&level.source).in_units_of(&level.source);
            self.watcher = Some(Watcher::new(level.scene.files.clone(), started));
        }
        if matches!(order, Order::Enter(..)) {
            self.auditing = Default::default();
        }
        (self.stage, self.still) = (Some(stage), None);
        let Some(session) = &mut self.session else {
            self.session = self.launch.take().map(|launch| Session::start(launch, level)).transpose()?;
            return Ok(());
        };
        match order {
            Order::Enter(..) => {
                session.record(&Command::Map(level.source.absolute())).map(|()| session.play.enter(level))
            }
            Order::Wear(..) => session.record(&Command::Avatar(body.path.clone())).map(|()| session.play.wear(body)),
            Order::Reload(..) => {
                session.record(&Command::Reload)?;
                session.play.refresh(level);
                self.notify(&format!("Reloaded {name}"), Tone::Plain);
                Ok(())
            }
        }
    }

    /// A load that is under way gives way to this one.
    fn order(&mut self, order: impl FnOnce(&Session) -> Order) {
        self.notes_on_trial = None;
        if let Some(session) = &self.session {
            self.loading =
                Some(Loading::start(order(session), self.screen.gpu.clone(), session.play.settings().render.clone()));
        }
    }
}
