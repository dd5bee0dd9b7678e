//! The level and all that moves in it: the player, the props and the walking pawn. It runs in fixed steps, and knows
//! nothing of the camera.

use std::sync::Arc;

use boomcam_camera::{Input, Reach};
use boomcam_physics::{Character, Intent, Mover, PlayerSettings, StaticWorld};
use boomcam_scene::PropDraw;
use glam::{DVec3, Vec3Swizzles};

use crate::player::{Player, StepClock};
use crate::props::Props;
use crate::walker::Walker;
use crate::{Event, Frame, Level, Pawn, movers};

/// A body that is this many metres below the level has fallen out of it.
const FALL_LIMIT: f64 = 40.0;

pub(crate) struct Simulation {
    level: Arc<Level>,
    clock: StepClock,
    player: Player,
    /// How far through its latest step the player is drawn, from 0 to 1. It stays as it is while the body is held.
    player_blend: f64,
    /// A jump was pressed in a frame that had no step, and waits for the next step.
    has_queued_jump: bool,
    noclip: bool,
    props: Props,
    walker: Option<Walker>,
}

impl Simulation {
    /// The player stands at the level's spawn, or flies there if the level has no floor.
    pub fn new(level: Arc<Level>, settings: &PlayerSettings) -> Self {
        let props = Props::new(&level.scene, &level.world);
        Self {
            clock: StepClock::default(),
            player: Player::new(Character::new(level.spawn.feet, &level.world, &props.debris, settings)),
            player_blend: 1.0,
            has_queued_jump: false,
            noclip: !level.has_floor,
            props,
            walker: None,
            level,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn world(&self) -> &StaticWorld {
        &self.level.world
    }

    pub fn is_noclip(&self) -> bool {
        self.noclip
    }

    pub fn set_noclip(&mut self, noclip: bool) {
        self.noclip = noclip;
    }

    /// Where the player's latest step ended, which may be ahead of where it is drawn.
    pub fn feet(&self) -> DVec3 {
        self.player.character.feet()
    }

    /// Puts the player there at rest, and removes the walking pawn.
    pub fn teleport(&mut self, feet: DVec3, settings: &PlayerSettings) {
        self.player = Player::new(self.character_at(feet, settings));
        self.player_blend = 1.0;
        self.has_queued_jump = false;
        self.clock = StepClock::default();
        self.walker = None;
    }

    /// Puts the player on the floor under `point`. Returns false if there is none.
    pub fn drop_player_below(&mut self, point: DVec3, settings: &PlayerSettings) -> bool {
        let depth = (point.y - self.world().bounds().min.y).max(0.0) + 1.0;
        let Some(height) = self.world().reach(point, DVec3::NEG_Y, depth) else { return false };
        self.player = Player::new(self.character_at(point - DVec3::Y * height, settings));
        true
    }

    /// Changes the level round the player, who is pushed out of anything new. A walking pawn starts again, toward
    /// `facing`. Returns false if the player is left with no floor.
    pub fn replace_level(&mut self, level: Arc<Level>, facing: f64, settings: &PlayerSettings) -> bool {
        self.props = Props::new(&level.scene, &level.world);
        self.level = level;
        let had_walker = self.walker.take().is_some();
        self.keep_walker(had_walker, facing, settings);
        if self.noclip {
            return true;
        }
        let freed = self.character_at(self.feet(), settings);
        let has_floor = self.world().reach(freed.feet() + DVec3::Y, DVec3::NEG_Y, f64::MAX).is_some();
        if freed.feet() != self.feet() {
            self.player = Player::new(freed);
        }
        has_floor
    }

    /// Adds or removes the walking pawn. A new one starts beside the player, toward `facing`.
    pub fn keep_walker(&mut self, is_wanted: bool, facing: f64, settings: &PlayerSettings) {
        if !is_wanted {
            self.walker = None;
        } else if self.walker.is_none() {
            self.walker = Some(Walker::new(&self.player.character, facing, self.world(), &self.props.debris, settings));
        }
    }

    /// Runs the steps that `dt` owes. With no `intent` the body is held, in mid-stride if need be, while the rest goes
    /// on. A walking pawn that falls out of the level is removed.
    pub fn advance(&mut self, intent: Option<Intent>, settings: &PlayerSettings, dt: f64) {
        let fitted = self.level.fit(settings);
        let world = &self.level.world;
        self.has_queued_jump |= intent.is_some_and(|intent| intent.jump);
        for _ in 0..self.clock.advance(dt) {
            if let Some(intent) = intent {
                let intent = Intent { jump: std::mem::take(&mut self.has_queued_jump), ..intent };
                self.player.begin_step().step(&intent, world, &mut self.props.debris, &fitted);
                self.player_blend = 0.0;
            }
            if let Some(walker) = &mut self.walker {
                walker.step(world, &mut self.props.debris, &fitted);
            }
            self.props.step(self.player.character.bounds(settings));
        }
        if intent.is_some() {
            // After a hold the clock is somewhere else in its step, and the body must not go back.
            self.player_blend = self.player_blend.max(self.clock.blend());
        }
        let fall_height = self.fall_height();
        self.walker.take_if(|walker| walker.height() < fall_height);
    }

    pub fn has_player_fallen(&self) -> bool {
        !self.noclip && self.feet().y < self.fall_height()
    }

    /// What a camera is told of the player, as it is drawn.
    pub fn player_input(&self, is_held: bool, settings: &PlayerSettings) -> Input {
        let character = &self.player.character;
        let (feet, eye_height) = self.player.drawn(self.player_blend);
        let velocity = if is_held { DVec3::ZERO } else { character.velocity() };
        let mut input = Input::standing(feet.into(), eye_height);
        input.standing_eye_height = settings.eye_height;
        input.velocity = velocity.into();
        // Rounding in a walk's speed must not widen the field of view.
        let over_walking = velocity.xz().length() - settings.walk_speed;
        if over_walking > 1e-6 {
            input.sprint = (over_walking / (settings.sprint_speed - settings.walk_speed).max(0.1)).min(1.0);
        }
        input.grounded = character.is_grounded();
        input.noclip = self.noclip;
        input
    }

    pub fn drawn_walker(&self) -> Option<Pawn> {
        self.walker.as_ref().map(|walker| walker.drawn(self.clock.blend()))
    }

    /// The doors, the crates and both bodies, where they are drawn.
    pub fn movers(&self) -> Vec<Mover> {
        let mut all = self.props.movers(self.clock.blend());
        let (feet, eye_height) = self.player.drawn(self.player_blend);
        movers::loosen_doors_at(feet + DVec3::Y * eye_height, &mut all);
        if let Some(walker) = self.drawn_walker() {
            all.extend([movers::pawn(feet, eye_height), movers::pawn(walker.feet, walker.eye_height)]);
        }
        all
    }

    pub fn drawn_props(&self) -> Vec<PropDraw> {
        self.props.draws(self.clock.blend())
    }

    /// Offers the button under the aim in `frame`, and works it if use `is_pressed`. One target serves both the offer
    /// and the press, so they cannot disagree.
    pub fn interact(&mut self, frame: &mut Frame, player: &Input, is_pressed: bool, reach: &Reach) {
        if frame.held {
            return;
        }
        let aimed = self.props.aimed_at(frame.eye, frame.view.forward().into(), self.world());
        frame.offered = aimed.filter(|aimed| reach.includes(player, aimed.point.into())).map(|aimed| aimed.prop);
        if !is_pressed {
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

    fn character_at(&self, feet: DVec3, settings: &PlayerSettings) -> Character {
        Character::new(feet, self.world(), &self.props.debris, settings)
    }

    fn fall_height(&self) -> f64 {
        self.world().bounds().min.y - FALL_LIMIT
    }
}
