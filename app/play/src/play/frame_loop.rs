//! One frame. Data goes one way: the controls, the simulation, the camera, and then what is shown and heard.

use boomcam_camera::{Error, Input, View};
use glam::{DQuat, DVec3};

use super::{Play, surroundings};
use crate::Frame;
use crate::director::Cut;
use crate::input::Action;
use crate::tuner::QueryRecorder;

impl Play {
    /// Runs one frame of `seconds`.
    pub fn frame(&mut self, seconds: f64) -> Result<Frame, Error> {
        self.time += seconds;
        let dt = if self.paused { 0.0 } else { seconds };
        // The bodies of a replay move at its speed.
        let speed = self.playhead().map_or(1.0, |playhead| playhead.speed);
        let frame = self.replayed_frame(dt).map_or_else(|| self.live_frame(dt), Ok);
        // Input that the camera has refused is dropped too, or it would fail every later frame.
        self.controls.end_frame();
        let frame = frame?;
        self.presenter.animate(&frame, self.simulation.world(), &self.settings, dt * speed);
        Ok(frame)
    }

    fn live_frame(&mut self, dt: f64) -> Result<Frame, Error> {
        self.controls.begin_frame(self.paused, dt);
        self.simulate(dt);

        let player = self.player_input();
        let input = self.camera_input();
        let surroundings = surroundings(&self.simulation);
        let changes =
            self.tape.changes_since_last_frame(&self.director, &surroundings.movers, self.simulation.drawn_props());
        let world = surroundings.world_of(self.director.camera());
        let queries = QueryRecorder::new(self.presenter.is_outside());
        let view = self.director.update(&input, &queries.watch(world), dt)?;
        let second_view = self.director.update_second_rig(self.simulation.drawn_walker(), &world, dt)?;
        let sketch = self.tape.sketch(queries, self.director.aspect());

        let mut frame = self.bare_frame(&player, &input, view, second_view);
        self.presenter.follow_cut(self.director.take_cut());
        self.presenter.add_hud(&mut frame, &input, &self.settings, dt);
        self.presenter.add_sounds(&mut frame, &self.settings, dt);
        self.presenter.add_bodies(&mut frame, &self.settings, dt)?;
        self.simulation.interact(&mut frame, &player, self.controls.impulses.use_pressed, &self.settings.interact);
        self.tape.record(changes, &self.director, input, &frame, dt);
        Ok(Frame { sketch, ..frame })
    }

    /// `None` unless the tape is being replayed. The simulation and the live camera stand still meanwhile.
    fn replayed_frame(&mut self, dt: f64) -> Option<Frame> {
        let queries = QueryRecorder::new(self.presenter.is_outside());
        let before = self.playhead()?;
        let frame = self.tape.advance_replay(self.simulation.level(), &queries, dt)?;
        let has_looped = self.playhead()?.frame < before.frame;
        if has_looped || frame.view.cut {
            self.presenter.follow_cut(Some(Cut::View));
        }
        let hint = format!("Replaying; {} ends it", self.keymap().label(Action::Replay));
        let sketch = self.tape.sketch(queries, self.director.aspect());
        let zone = self.director.zone_name(frame.view.zone);
        Some(Frame { zone, time: self.time, paused: self.paused, hint: Some((hint, 1.0)), sketch, ..frame })
    }

    /// Moves the bodies and the props. A player who falls out of the level returns to the spawn.
    fn simulate(&mut self, dt: f64) {
        let dt = if self.director.holds_world() { 0.0 } else { dt };
        let intent = self.director.intent(&self.controls, self.simulation.is_noclip(), &self.settings.input.keys, dt);
        if let Some(intent) = intent.filter(|_| self.controls.impulses.dash) {
            let ahead = DQuat::from_rotation_y(self.director.facing().to_radians()) * DVec3::NEG_Z;
            self.simulation.dash(intent.direction.with_y(0.0).normalize_or(ahead), &self.settings.player);
        }
        let carried_turn = self.simulation.advance(intent, &self.settings.player, dt);
        self.director.carry_turn(carried_turn);
        if self.simulation.has_player_fallen() {
            self.simulation.set_noclip(!self.level().has_floor);
            self.respawn();
        }
        self.follow_director();
    }

    /// A frame with the bodies and the views, to which the presenter has yet to add.
    fn bare_frame(&self, player: &Input, input: &Input, view: View, second_view: Option<View>) -> Frame {
        Frame {
            time: self.time,
            paused: self.paused,
            view,
            second_view,
            feet: player.feet.into(),
            eye: player.eye.into(),
            velocity: player.velocity.into(),
            grounded: player.grounded,
            facing: self.director.facing(),
            move_yaw: self.director.move_yaw(),
            zone: self.director.zone_name(view.zone),
            target: input.target.filter(|_| view.locked),
            animation: self.simulation.animation(),
            held: self.director.holds_body(),
            walker: self.simulation.drawn_walker(),
            watches_walker: self.director.shows_walker(),
            echo: None,
            shows_body: true,
            offered: None,
            shows_hud: false,
            track: None,
            label: None,
            hint: None,
            wind: 0.0,
            sounds: Vec::new(),
            events: Vec::new(),
            sketch: None,
            remark: None,
        }
    }
}
