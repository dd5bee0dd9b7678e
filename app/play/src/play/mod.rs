//! The state of play. Its parts own their state, and this module only passes data between them.

mod actions;
mod commands;
mod frame_loop;
mod opening;

use std::sync::Arc;
use std::time::Duration;

use boomcam_camera::{Camera, Input, View};
use boomcam_physics::CameraWorld;
use boomcam_scene::{Avatar, DrawList, Zone};
pub use commands::Reply;
use glam::DVec3;

use crate::animation::LevelRules;
use crate::director::Director;
use crate::input::{Action, Controls, Keymap};
use crate::movers::Surroundings;
use crate::presenter::Presenter;
use crate::script::{Composition, VERSION, Waypoint};
use crate::simulation::Simulation;
use crate::tuner::{self, Playhead, Reading, TapeDeck};
use crate::{Body, Frame, Level, Settings, ZoneEntry};

pub struct Play {
    settings: Settings,
    controls: Controls,
    simulation: Simulation,
    director: Director,
    presenter: Presenter,
    tape: TapeDeck,
    /// The version of the script language that is being played.
    version: u32,
    paused: bool,
    /// Seconds since the start, pauses included.
    time: f64,
}

impl Play {
    /// Standing at the level's spawn, in first person, at 1280x720.
    pub fn new(level: Arc<Level>, settings: Settings) -> Self {
        Self::of_version(VERSION, level, settings)
    }

    fn of_version(version: u32, level: Arc<Level>, settings: Settings) -> Self {
        let mut play = Self {
            version,
            controls: Controls::default(),
            simulation: Simulation::new(level, level_rules(version, &settings), &settings.player),
            director: Director::new(),
            presenter: Presenter::new(),
            tape: TapeDeck::default(),
            paused: false,
            time: 0.0,
            settings,
        };
        play.change_settings(&[]);
        play.respawn();
        play.follow_director();
        play
    }

    /// Changes level, and goes to its spawn. The zoom and the settings stay, and so does a mode that can walk.
    pub fn enter(&mut self, level: Arc<Level>) {
        self.simulation = Simulation::new(level, self.simulation.rules(), &self.settings.player);
        self.tape = self.tape.emptied();
        self.director.leave_level();
        self.respawn();
        self.follow_director();
    }

    /// Changes the level round the player, who stays unless that has left no room or no floor.
    pub fn refresh(&mut self, level: Arc<Level>) {
        self.tape.stop_replay();
        self.director.cut_to_other_scene();
        let has_floor = self.simulation.replace_level(level.clone(), self.director.facing(), &self.settings.player);
        if !has_floor {
            self.enter(level);
        }
        self.follow_director();
    }

    pub fn wear(&mut self, body: Body) {
        self.presenter.wear(body);
    }

    /// What to draw for the frame just run: one list, or two to go side by side.
    pub fn draw_lists(&self, frame: &Frame) -> Vec<DrawList> {
        let mut lists = self.lists_of_cameras(frame);
        if let Some(sketch) = &frame.sketch {
            tuner::step_outside(&mut lists[0], frame, sketch.aspect, &self.settings.tuner);
        }
        lists
    }

    /// What the camera itself sees, while the picture shows it from outside.
    pub fn inset(&self, frame: &Frame) -> Option<DrawList> {
        let is_wanted = frame.sketch.is_some() && self.settings.tuner.inset > 0.0;
        is_wanted.then(|| self.lists_of_cameras(frame).swap_remove(0))
    }

    fn lists_of_cameras(&self, frame: &Frame) -> Vec<DrawList> {
        let mut props = self.tape.replayed_props().map_or_else(|| self.simulation.drawn_props(), Vec::from);
        props.extend(frame.animation.draws(self.level()));
        self.presenter.draw_lists(frame, &props, self.level(), &self.settings)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn level(&self) -> &Arc<Level> {
        self.simulation.level()
    }

    pub fn avatar(&self) -> &Arc<Avatar> {
        &self.body().avatar
    }

    pub fn body(&self) -> &Body {
        self.presenter.body()
    }

    pub fn camera(&self) -> &Camera {
        self.director.camera()
    }

    /// What the camera's last update took. Nothing in play depends on it.
    pub fn camera_time(&self) -> Duration {
        self.director.update_time()
    }

    pub fn keymap(&self) -> &Keymap {
        &self.controls.keymap
    }

    pub fn has_let_go(&self) -> bool {
        self.director.has_let_go()
    }

    pub fn is_steered(&self) -> bool {
        self.director.is_steered()
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn size(&self) -> [u32; 2] {
        self.director.size
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_noclip(&self) -> bool {
        self.simulation.is_noclip()
    }

    /// One for each frame of the timeline, oldest first.
    pub fn readings(&self) -> Vec<Reading> {
        self.tape.readings()
    }

    /// Where among the readings the replay is, if there is one.
    pub fn playhead(&self) -> Option<Playhead> {
        self.tape.playhead()
    }

    /// The zones that the camera has, the level's and those from commands.
    pub fn zones(&self) -> &Arc<[Zone]> {
        self.director.zones()
    }

    /// What the `zone` commands since the last `map` have said.
    pub fn added_zones(&self) -> &[ZoneEntry] {
        self.director.added_zones()
    }

    pub fn uses_side_zones(&self) -> bool {
        self.director.uses_side_zones()
    }

    pub fn composition(&self) -> Composition {
        self.director.composition()
    }

    /// What the movement and roll keys are asking for: right, forward and a roll to the left, each from -1 to 1.
    pub fn composing_keys(&self) -> DVec3 {
        self.controls.movement().extend(self.controls.axis(Action::RollLeft, Action::RollRight))
    }

    /// Where the view is, counting the commands given since the last frame.
    pub fn waypoint(&self) -> Waypoint {
        let waypoint = |view: View| Waypoint { lens: view.lens.into(), yaw: view.yaw, pitch: view.pitch };
        self.preview().map(waypoint).unwrap_or_default()
    }

    /// Where the free camera shows what the view does.
    pub fn viewpoint(&self) -> Waypoint {
        self.preview().map(|view| self.director.free_view_like(&view)).unwrap_or_default()
    }

    /// Calls `ask` with the level as the camera now meets it, doors included.
    pub fn with_camera_world<T>(&self, ask: impl FnOnce(&CameraWorld<'_>) -> T) -> T {
        ask(&surroundings(&self.simulation).world_of(self.camera()))
    }

    fn preview(&self) -> Option<View> {
        self.with_camera_world(|world| self.camera().preview(&self.camera_input(), world)).ok()
    }

    fn player_input(&self) -> Input {
        self.simulation.player_input(self.director.holds_body(), &self.settings.player)
    }

    fn camera_input(&self) -> Input {
        let targets = self.simulation.animation().targets(self.level());
        let walker = self.simulation.drawn_walker();
        self.director.input(self.player_input(), walker, &targets, &self.controls, &self.settings.input.keys)
    }

    /// Brings the parts that depend on the director in line with it. It runs after every command and every step, so
    /// none of those has to know what it may have changed.
    fn follow_director(&mut self) {
        self.simulation.keep_walker(self.director.wants_walker(), self.director.facing(), &self.settings.player);
        let uses_level_zones = self.settings.world.zones && self.version > 1;
        self.director.use_zones_of(uses_level_zones.then_some(self.simulation.level()));
        self.tape.follow_settings(&self.director, self.simulation.level());
        self.presenter.follow_cut(self.director.take_cut());
    }
}

fn level_rules(version: u32, settings: &Settings) -> LevelRules {
    LevelRules { plays_animations: settings.world.animations, is_version_1: version == 1 }
}

fn surroundings(simulation: &Simulation) -> Surroundings<'_> {
    Surroundings::new(simulation.level(), &simulation.animation(), simulation.movers())
}
