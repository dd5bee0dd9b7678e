//! The state of play, and the frame function.

mod commands;

use std::sync::Arc;

use boomcam_camera::{Camera, Input, View};
use boomcam_physics::{Character, Intent};
use boomcam_scene::{Avatar, DrawList};
pub use commands::Reply;
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use crate::echo::Echo;
use crate::hud::HudTimers;
use crate::input::{Action, Controls};
use crate::player::{Player, StepClock};
use crate::props::Props;
use crate::sounds::Foley;
use crate::staging::Staging;
use crate::{Event, Frame, Level, Settings};

/// A fall this far below the level, in metres, returns the player to the spawn.
const FALL_LIMIT: f64 = 40.0;

pub struct Play {
    settings: Settings,
    level: Arc<Level>,
    avatar: Arc<Avatar>,
    size: [u32; 2],
    controls: Controls,
    clock: StepClock,
    player: Player,
    props: Props,
    camera: Camera,
    foley: Foley,
    echo: Echo,
    staging: Staging,
    hud: HudTimers,
    /// A jump that waits for the player's next step.
    jump: bool,
    noclip: bool,
    headset: bool,
    paused: bool,
    hud_hidden: bool,
    time: f64,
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
            avatar: Arc::new(boomcam_builtin::body()),
            size: [1280, 720],
            controls: Controls::default(),
            clock: StepClock::default(),
            camera: Camera::default(),
            foley: Foley::default(),
            echo: Echo::default(),
            staging: Staging::default(),
            hud: HudTimers::default(),
            jump: false,
            noclip: false,
            headset: false,
            paused: false,
            hud_hidden: false,
            time: 0.0,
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
        &self.avatar
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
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

    /// Changes level, and goes to its spawn. The zoom and the settings stay.
    pub fn enter(&mut self, level: Arc<Level>) {
        self.props = Props::new(&level.scene.props, &level.world);
        self.noclip = !level.has_floor;
        self.level = level;
        self.respawn();
    }

    /// Runs one frame of `seconds`: the player in fixed steps, then the camera once, then what follows from it.
    pub fn frame(&mut self, seconds: f64) -> Result<Frame, boomcam_camera::Error> {
        self.time += seconds;
        let dt = if self.paused { 0.0 } else { seconds };
        if self.paused {
            self.controls.end_frame();
        }
        self.controls.impulses.look += self.controls.turn_rate * dt;
        self.step_world(dt);

        let input = self.camera_input();
        let view = self.camera.update(&input, &self.level.world, dt);
        let use_pressed = self.controls.impulses.use_pressed;
        self.controls.end_frame();
        let view = view?;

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
            echo: None,
            paused: self.paused,
            offered: None,
            shows_hud: hud.enabled && !self.hud_hidden,
            track: self.hud.track(&hud.zoom_track).filter(|_| !self.headset),
            label: self.hud.label(&hud.zoom_label).filter(|_| !self.headset),
            wind: self.foley.wind,
            sounds,
            events,
            remark: None,
        };
        frame.events.extend(view.cues.refused.map(|_| Event::Refused));
        frame.echo = self.echo.update(frame.player(), &view, &self.settings, dt)?;
        self.interact(&input, &view, use_pressed, &mut frame);
        self.staging.update(&frame, &self.avatar, &self.settings, dt);
        Ok(frame)
    }

    /// What to draw for the frame just run.
    pub fn draw_list(&self, frame: &Frame) -> DrawList {
        self.staging.draw_list(frame, self.props.draws(self.clock.blend()), &self.avatar, &self.settings)
    }

    fn step_world(&mut self, dt: f64) {
        self.jump |= self.controls.impulses.jump;
        for _ in 0..self.clock.advance(dt) {
            let intent = Intent { jump: std::mem::take(&mut self.jump), ..self.intent() };
            let character = self.player.begin_step();
            character.step(&intent, &self.level.world, &mut self.props.debris, &self.settings.player);
            self.props.step(character.bounds(&self.settings.player));
        }
        if !self.noclip && self.player.character.feet().y < self.level.world.bounds().min.y - FALL_LIMIT {
            self.noclip = !self.level.has_floor;
            self.respawn();
        }
    }

    /// Movement is relative to the view as this frame's look will leave it. Flight follows its pitch too.
    fn intent(&self) -> Intent {
        let controls = &self.controls;
        let aim = DVec2::from(self.camera.aim()) + controls.impulses.look;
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

    fn camera_input(&self) -> Input {
        let (character, player, impulses) = (&self.player.character, &self.settings.player, &self.controls.impulses);
        let (feet, eye_height) = self.player.drawn(self.clock.blend());
        let mut input = Input::standing(feet.into(), eye_height);
        input.standing_eye_height = player.eye_height;
        input.velocity = character.velocity().into();
        // Float dust in a walk's speed must not widen the field.
        let over_walking = character.velocity().xz().length() - player.walk_speed;
        input.sprint = if over_walking > 1e-6 {
            (over_walking / (player.sprint_speed - player.walk_speed).max(0.1)).min(1.0)
        } else {
            0.0
        };
        input.grounded = character.is_grounded();
        input.noclip = self.noclip;
        input.headset = self.headset;
        input.look = impulses.look.into();
        input.zoom_notches = impulses.zoom_notches;
        input.zoom_pixels = impulses.zoom_pixels;
        input.cycle_view = impulses.cycle_view;
        input.aspect = f64::from(self.size[0]) / f64::from(self.size[1]);
        input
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
