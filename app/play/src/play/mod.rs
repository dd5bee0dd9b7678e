//! The state of play, and the frame function.

mod cameras;
mod commands;
mod opening;
mod tuning;

use std::sync::Arc;
use std::time::{Duration, Instant};

use boomcam_camera::{Camera, Input, Mode, View};
use boomcam_physics::{Character, Intent};
use boomcam_scene::{Avatar, DrawList};
pub use cameras::SecondRigSettings;
pub use commands::Reply;
use glam::{DQuat, DVec2, DVec3, Vec3};

use crate::course::Course;
use crate::echo::Echo;
use crate::hud::HudTimers;
use crate::input::{Action, Controls, Keymap};
use crate::player::{Player, StepClock};
use crate::props::Props;
use crate::sounds::Foley;
use crate::staging::Staging;
use crate::tuner::{self, Replay, Tape, Witness};
use crate::walker::Walker;
use crate::{Body, Event, Frame, Level, Settings};

/// A fall this far below the level, in metres, returns the player to the spawn.
const FALL_LIMIT: f64 = 40.0;

/// Baked levels have dark textures under bright light, in which a body would burn out.
const BRIGHTEST_BODY: Vec3 = Vec3::splat(1.3);

pub struct Play {
    settings: Settings,
    level: Arc<Level>,
    body: Body,
    size: [u32; 2],
    controls: Controls,
    course: Course,
    clock: StepClock,
    player: Player,
    /// How far through its latest step the player is drawn. It stays while the body is held.
    player_blend: f64,
    facing: f64,
    props: Props,
    camera: Camera,
    /// What leaving photo mode or flight goes back to, and what leaving the shoulder does.
    walking_mode: Mode,
    centred_mode: Mode,
    shoulder_swapped: bool,
    let_go: bool,
    walker: Option<Walker>,
    watches_walker: bool,
    /// The player's aim, kept while the camera watches the pawn.
    own_aim: [f64; 2],
    second_camera: Option<Camera>,
    foley: Foley,
    echo: Echo,
    staging: Staging,
    hud: HudTimers,
    tape: Tape,
    replay: Option<Replay>,
    is_outside: bool,
    /// A jump that waits for the player's next step.
    jump: bool,
    noclip: bool,
    headset: bool,
    paused: bool,
    hud_hidden: bool,
    body_hidden: bool,
    time: f64,
    /// What the camera's last update took. Nothing in play depends on it.
    pub camera_time: Duration,
}

impl Play {
    /// Standing at the level's spawn, in first person, at 1280x720.
    pub fn new(level: Arc<Level>, settings: Settings) -> Self {
        let props = Props::new(&[], &level.world);
        let mut play = Self {
            player: Player::new(Character::new(level.spawn.feet, &level.world, &props.debris, &settings.player)),
            props,
            settings,
            level: level.clone(),
            body: Body::builtin(),
            size: [1280, 720],
            controls: Controls::default(),
            course: Course::default(),
            clock: StepClock::default(),
            player_blend: 1.0,
            facing: 0.0,
            camera: Camera::default(),
            walking_mode: Mode::Player,
            centred_mode: Mode::Player,
            shoulder_swapped: false,
            let_go: false,
            walker: None,
            watches_walker: false,
            own_aim: [0.0; 2],
            second_camera: None,
            foley: Foley::default(),
            echo: Echo::default(),
            staging: Staging::default(),
            hud: HudTimers::default(),
            tape: Tape::default(),
            replay: None,
            is_outside: false,
            jump: false,
            noclip: false,
            headset: false,
            paused: false,
            hud_hidden: false,
            body_hidden: false,
            time: 0.0,
            camera_time: Duration::ZERO,
        };
        play.change(&[]);
        play.enter(level);
        play
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn avatar(&self) -> &Arc<Avatar> {
        &self.body.avatar
    }

    pub fn body(&self) -> &Body {
        &self.body
    }

    pub fn wear(&mut self, body: Body) {
        self.body = body;
        self.staging.restart();
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn keymap(&self) -> &Keymap {
        &self.controls.keymap
    }

    pub fn has_let_go(&self) -> bool {
        self.let_go
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_noclip(&self) -> bool {
        self.noclip
    }

    /// Changes level, and goes to its spawn. The zoom and the settings stay, and so does a mode that can walk.
    pub fn enter(&mut self, level: Arc<Level>) {
        self.props = Props::new(&level.scene.props, &level.world);
        self.noclip = !level.has_floor;
        (self.level, self.tape) = (level, Tape::default());
        self.set_mode(self.walking_mode);
        self.respawn();
    }

    /// Changes the level round the player, who stays unless that has left no room or no floor.
    pub fn refresh(&mut self, level: Arc<Level>) {
        let (feet, world) = (self.player.character.feet(), &level.world);
        self.props = Props::new(&level.scene.props, world);
        let freed = Character::new(feet, world, &self.props.debris, &self.settings.player);
        let has_floor = world.reach(freed.feet() + DVec3::Y, DVec3::NEG_Y, f64::MAX).is_some();
        (self.level, self.walker, self.replay) = (level, None, None);
        self.keep_walker();
        self.staging.cut();
        if !self.noclip && !has_floor {
            self.enter(self.level.clone());
        } else if !self.noclip && freed.feet() != feet {
            self.player = Player::new(freed);
        }
    }

    /// Runs one frame of `seconds`: the player in fixed steps, then the camera once, then what follows from it.
    pub fn frame(&mut self, seconds: f64) -> Result<Frame, boomcam_camera::Error> {
        self.time += seconds;
        let dt = if self.paused { 0.0 } else { seconds };
        if let Some(frame) = self.replay_frame(dt) {
            return Ok(frame);
        }
        if self.paused {
            self.controls.end_frame();
        }
        self.controls.repeat_zoom(dt);
        self.step_world(dt);

        let (input, witness) = (self.camera_input(), Witness::new(&self.level.world, self.is_outside));
        let before = (!self.paused).then(|| (self.tape.begin(&self.camera), input));
        let started = Instant::now();
        let view = self.camera.update(&input, &witness, dt);
        self.camera_time = started.elapsed();
        let sketch = self.sketch(witness.probes);
        let use_pressed = self.controls.impulses.use_pressed;
        self.controls.end_frame();
        let view = view?;
        if view.mode == Mode::Free && (input.zoom_notches != 0.0 || input.zoom_pixels != 0.0) {
            self.hud.say(format!("Speed × {:.2}", view.speed_factor));
        }
        if input.heading.is_none() {
            self.facing = view.facing;
        }
        let (input, second_view) = (self.player_input(), self.second_view(dt)?);

        self.hud.update(&view, dt);
        let (events, sounds) = self.foley.update(&view, &self.settings.audio, dt).into_iter().unzip();
        let hud = &self.settings.hud;
        let mut frame = Frame {
            time: self.time,
            view,
            feet: input.feet.into(),
            eye: input.eye.into(),
            velocity: input.velocity.into(),
            grounded: input.grounded,
            facing: self.facing,
            held: self.is_body_held(),
            echo: None,
            walker: self.drawn_walker(),
            watches_walker: self.watches_walker && !self.headset,
            second_view,
            shows_body: !self.body_hidden,
            paused: self.paused,
            offered: None,
            shows_hud: hud.enabled && !self.hud_hidden && view.mode != Mode::Photo,
            track: self.hud.track(&hud.zoom_track).filter(|_| !self.headset),
            label: self.hud.label(&hud.zoom_label).filter(|_| !self.headset),
            hint: self.hud.hint(),
            wind: self.foley.wind,
            sounds,
            events,
            sketch: None,
            remark: None,
        };
        frame.events.extend(view.cues.refused.map(|_| Event::Refused));
        frame.echo = self.echo.update(frame.player(), &view, &self.settings, dt)?;
        if !frame.held {
            self.interact(&input, &view, use_pressed, &mut frame);
        }
        self.staging.update(&frame, &self.level.world, &self.body.avatar, &self.settings, dt);
        if let Some((before, input)) = before {
            self.tape.end(before, &self.camera, input, &frame, dt);
        }
        Ok(Frame { sketch, ..frame })
    }

    /// What to draw for the frame just run: one list, or two to go side by side.
    pub fn draw_lists(&self, frame: &Frame) -> Vec<DrawList> {
        let mut lists =
            self.staging.draw_lists(frame, &self.props.draws(self.clock.blend()), self.avatar(), &self.settings);
        for list in &mut lists {
            let feet = list.body.as_ref().map_or(frame.feet, |body| body.world_from_model.translation);
            list.baked_light = self.level.scene.baked_light.as_ref().map(|light| {
                let light = light.at(feet).min(BRIGHTEST_BODY);
                // The floor has one lamp's colour, and the body also gets what bounces off the walls.
                light.lerp(Vec3::splat(light.element_sum() / 3.0), 0.4)
            });
        }
        if frame.sketch.is_some() {
            tuner::step_outside(&mut lists[0], &frame.view, frame.feet, &self.settings.tuner);
        }
        lists
    }

    fn step_world(&mut self, dt: f64) {
        let (is_held, player) = (self.is_body_held(), self.level.fit(&self.settings.player));
        // A photograph's world holds still.
        let dt = if is_held && self.camera.mode() == Mode::Photo { 0.0 } else { dt };
        self.jump |= self.controls.impulses.jump && !is_held;
        let intent = self.intent(dt);
        for _ in 0..self.clock.advance(dt) {
            if !is_held {
                let intent = Intent { jump: std::mem::take(&mut self.jump), ..intent };
                self.player.begin_step().step(&intent, &self.level.world, &mut self.props.debris, &player);
            }
            if let Some(walker) = &mut self.walker {
                walker.step(&self.level.world, &mut self.props.debris, &player);
            }
            self.props.step(self.player.character.bounds(&self.settings.player));
            self.player_blend = if is_held { self.player_blend } else { 0.0 };
        }
        if !is_held {
            // After a hold the clock is somewhere else in its step, and the body must not go back.
            self.player_blend = self.player_blend.max(self.clock.blend());
        }
        let lowest = self.level.world.bounds().min.y - FALL_LIMIT;
        if self.walker.take_if(|walker| walker.height() < lowest).is_some() {
            self.keep_walker();
        }
        if !self.noclip && self.player.character.feet().y < lowest {
            self.noclip = !self.level.has_floor;
            self.respawn();
        }
    }

    /// Movement is relative to the view as this frame's look will leave it. Flight follows its pitch too.
    fn intent(&mut self, dt: f64) -> Intent {
        let controls = &self.controls;
        let (aim, turned) = (DVec2::from(self.camera.aim()), controls.impulses.look + controls.turn_rate * dt);
        let swings = self.camera.mode() == Mode::Rig && !self.watches_walker;
        let aim = (aim + turned).with_x(self.course.yaw(aim.x, turned.x, controls.movement(), swings));
        let (pitch, lift) = if self.noclip {
            (aim.y.clamp(-90.0, 90.0), controls.axis(Action::Jump, Action::Crouch))
        } else {
            (0.0, 0.0)
        };
        let rotation = DQuat::from_rotation_y(aim.x.to_radians()) * DQuat::from_rotation_x(pitch.to_radians());
        let movement = controls.movement();
        Intent {
            direction: (rotation * DVec3::new(movement.x, 0.0, -movement.y) + DVec3::Y * lift).clamp_length_max(1.0),
            jump: false,
            sprint: controls.is_held(Action::Sprint),
            crouch: controls.is_held(Action::Crouch),
            noclip: self.noclip,
        }
    }

    /// One target serves both the offer and the press, so they cannot disagree.
    fn interact(&mut self, input: &Input, view: &View, pressed: bool, frame: &mut Frame) {
        let aimed = self.props.aimed_at(frame.eye, view.forward().into(), &self.level.world);
        frame.offered =
            aimed.filter(|aimed| self.settings.interact.includes(input, aimed.point.into())).map(|aimed| aimed.prop);
        if !pressed {
            return;
        }
        if let Some(prop) = frame.offered {
            self.props.press(prop);
            frame.events.push(Event::Use);
            return;
        }
        let target = aimed.map_or("no target".into(), |aimed| {
            let name = &self.level.scene.props[aimed.prop].name;
            format!("target {name} at {:.2}, distance {:.2} m", aimed.point, aimed.point.distance(frame.eye))
        });
        frame.events.push(Event::UseRefused);
        frame.remark = Some(format!("use refused: eye {:.2}, {target}", frame.eye));
    }
}
