//! The state of play, the commands that change it, and the frame function.

use std::sync::Arc;

use boomcam_camera::{Camera, Input, View};
use boomcam_physics::{Character, Intent};
use boomcam_scene::{Avatar, DrawList, Place};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use crate::echo::Echo;
use crate::hud::HudTimers;
use crate::input::{Action, Controls};
use crate::player::{Player, StepClock};
use crate::props::Props;
use crate::script::{COMMANDS, Command, KeyMotion};
use crate::settings::{Change, show};
use crate::sounds::Foley;
use crate::staging::Staging;
use crate::{Event, Frame, Level, Settings};

/// A fall this far below the level, in metres, returns the player to the spawn.
const FALL_LIMIT: f64 = 40.0;
/// Setting the aim farther off than this is a cut, not a turn to be blurred.
const CUT_DEGREES: f64 = 10.0;

/// What a command leaves for the caller.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Text(String),
    /// A key was pressed whose action belongs to the window.
    Window(Action),
}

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

    /// The commands that let go of every key and stick.
    pub fn releases(&self) -> Vec<Command> {
        let keys = self.controls.keys_down().map(|key| Command::Key(key, KeyMotion::Up));
        keys.chain([Command::Move(DVec2::ZERO), Command::Turn(DVec2::ZERO)]).collect()
    }

    /// Changes level, and goes to its spawn. The zoom and the settings stay.
    pub fn enter(&mut self, level: Arc<Level>) {
        self.props = Props::new(&level.scene.props, &level.world);
        self.noclip = !level.has_floor;
        self.level = level;
        self.respawn();
    }

    /// Runs a command, which shows in the next frame. Those about time, maps and pictures are
    /// [`Playback`](crate::script::Playback)'s, and do nothing here.
    pub fn apply(&mut self, command: &Command) -> Option<Reply> {
        match command {
            Command::Set(change) => self.change(std::slice::from_ref(change)),
            Command::Preset(preset) => self.change(&preset.changes()),
            Command::Get(setting) => {
                return Some(Reply::Text(format!("{} = {}", setting.key, show(&self.settings.get(setting)))));
            }
            Command::Help => {
                let line = |(name, usage, help): (&str, &str, &str)| format!("{:<38}{help}", format!("{name} {usage}"));
                return Some(Reply::Text(COMMANDS.map(line).join("\n")));
            }
            Command::Size(size) => self.size = *size,
            Command::Teleport(feet) => self.teleport(*feet),
            Command::Look(aim) => self.look(*aim),
            Command::Turn(rate) => self.controls.turn_rate = *rate,
            Command::Mouse(counts) => self.controls.move_mouse(*counts, &self.settings.input.mouse),
            Command::Move(stick) => self.controls.stick = *stick,
            Command::Key(key, KeyMotion::Up) => self.controls.release(*key),
            Command::Key(key, motion) => {
                return self.controls.press(*key, *motion == KeyMotion::Tap).and_then(|action| self.act(action));
            }
            Command::Action(action) => return self.act(*action),
            Command::Wheel(notches) => self.controls.scroll(*notches, 0.0),
            Command::WheelPixels(pixels) => self.controls.scroll(0.0, *pixels),
            Command::Distance(metres) => {
                if self.camera.set_distance(*metres).is_ok() {
                    self.hud = HudTimers::at(*metres);
                    self.staging.cut();
                }
            }
            Command::Noclip(on) => self.noclip = *on,
            Command::Headset(on) => self.headset = *on,
            Command::PlayerMode => {}
            Command::Map(_)
            | Command::Fps(_)
            | Command::Wait(_)
            | Command::Step(_)
            | Command::Shot(_)
            | Command::Clip(..)
            | Command::Quit => {}
        }
        None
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

    fn act(&mut self, action: Action) -> Option<Reply> {
        let impulses = &mut self.controls.impulses;
        match action {
            Action::Panel | Action::Console | Action::Help | Action::Photograph => return Some(Reply::Window(action)),
            Action::Pause => self.paused = !self.paused,
            Action::HideHud => self.hud_hidden = !self.hud_hidden,
            _ if self.paused => {}
            Action::Jump => impulses.jump = true,
            Action::Use => impulses.use_pressed = true,
            Action::CycleView => impulses.cycle_view = !impulses.cycle_view,
            Action::Noclip => self.noclip = !self.noclip,
            Action::Respawn => self.respawn(),
            Action::Forward | Action::Back | Action::Left | Action::Right | Action::Sprint | Action::Crouch => {}
        }
        None
    }

    fn change(&mut self, changes: &[Change]) {
        self.settings.apply(changes);
        self.controls.zoom_binding = self.settings.camera.zoom.binding.parse().unwrap_or_default();
        let mut camera = self.settings.camera.clone();
        camera.occlusion_outline.enabled &= self.settings.editor.outline.enabled;
        self.camera.set_settings(camera).expect("changes are held to the camera's own ranges");
    }

    fn look(&mut self, aim: DVec2) {
        let before = DVec2::from(self.camera.aim());
        if self.camera.set_aim(aim.x, aim.y).is_ok() {
            self.controls.impulses.look = DVec2::ZERO;
            let turned = (DVec2::from(self.camera.aim()) - before).abs();
            if turned.x.min(360.0 - turned.x).max(turned.y) > CUT_DEGREES {
                self.staging.cut();
            }
        }
    }

    fn respawn(&mut self) {
        let Place { feet, yaw_degrees } = self.level.spawn;
        self.look(DVec2::new(yaw_degrees, 0.0));
        self.teleport(feet);
    }

    fn teleport(&mut self, feet: DVec3) {
        self.player = Player::new(Character::new(feet, &self.level.world, &self.props.debris, &self.settings.player));
        self.camera.snap();
        self.staging.restart();
        self.echo = Echo::default();
        (self.clock, self.jump, self.foley.wind) = (StepClock::default(), false, 0.0);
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
