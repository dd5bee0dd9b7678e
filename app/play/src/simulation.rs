//! The level and all that moves in it: the player, the props, the animations and the walking pawn. It runs in fixed steps, and knows
//! nothing of the camera.

use std::sync::Arc;

use boomcam_camera::{Input, Reach, View};
use boomcam_physics::{Intent, Mover, PlayerSettings, StaticWorld, yaw_of};
use boomcam_scene::PropDraw;
use glam::{DAffine3, DVec3, EulerRot, Vec3Swizzles};

use crate::animation::{AnimationClock, AnimationState, LevelRules};
use crate::dash::Dash;
use crate::player::{Player, StepClock};
use crate::props::Props;
use crate::walker::Walker;
use crate::{Event, Frame, Level, Pawn, movers};

/// A body that is this many metres below the level has fallen out of it.
const FALL_LIMIT: f64 = 40.0;

pub(crate) struct Simulation {
    level: Arc<Level>,
    clock: StepClock,
    animation_clock: AnimationClock,
    player: Player,
    /// How far through its latest step the player is drawn, from 0 to 1. It stays as it is while the body is held.
    player_blend: f64,
    /// A jump was pressed in a frame that had no step, and waits for the next step.
    has_queued_jump: bool,
    dash: Option<Dash>,
    noclip: bool,
    props: Props,
    walker: Option<Walker>,
}

impl Simulation {
    /// The player stands at the level's spawn, or flies there if the level has no floor.
    pub fn new(level: Arc<Level>, rules: LevelRules, settings: &PlayerSettings) -> Self {
        let animation_clock = AnimationClock::new(rules);
        let animation = animation_clock.state(1.0, &level, None);
        let props = Props::new(&level, &animation);
        Self {
            clock: StepClock::default(),
            animation_clock,
            dash: None,
            player: Player::new(level.spawn_for(rules).feet, animation.statics(&level), &props.debris, settings),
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

    /// All of the level that is not moving.
    pub fn world(&self) -> &StaticWorld {
        self.animation().statics(&self.level)
    }

    pub fn rules(&self) -> LevelRules {
        self.animation_clock.rules()
    }

    pub fn set_rules(&mut self, rules: LevelRules) {
        let is_other_level = rules.is_version_1 != self.rules().is_version_1;
        self.animation_clock.set_rules(rules);
        if is_other_level {
            self.props = Props::new(&self.level, &self.animation_at(1.0));
        }
        self.props.debris.nodes = self.animation_at(1.0).obstacles(&self.level);
    }

    /// The animations, as they are drawn.
    pub fn animation(&self) -> AnimationState {
        self.animation_at(self.clock.blend())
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
        self.player = self.player_at(feet, settings);
        self.dash = None;
        self.player_blend = 1.0;
        self.has_queued_jump = false;
        self.clock = StepClock::default();
        self.walker = None;
    }

    /// Puts the player on the floor under `point`. Returns false if there is none.
    pub fn drop_player_below(&mut self, point: DVec3, settings: &PlayerSettings) -> bool {
        let depth = (point.y - self.world().bounds().min.y).max(0.0) + 1.0;
        let Some(height) = self.height_over_floor(point, depth) else { return false };
        self.player = self.player_at(point - DVec3::Y * height, settings);
        true
    }

    /// Changes the level round the player, who is pushed out of anything new. A walking pawn starts again, toward
    /// `facing`. Returns false if the player is left with no floor.
    pub fn replace_level(&mut self, level: Arc<Level>, facing: f64, settings: &PlayerSettings) -> bool {
        self.level = level;
        // The new level's nodes have other numbers.
        self.player.leave_carrier();
        self.animation_clock.end_rides();
        self.props = Props::new(&self.level, &self.animation_at(1.0));
        let had_walker = self.walker.take().is_some();
        self.keep_walker(had_walker, facing, settings);
        if self.noclip {
            return true;
        }
        let freed = self.player_at(self.feet(), settings);
        let has_floor = self.height_over_floor(freed.character.feet() + DVec3::Y, f64::MAX).is_some();
        if freed.character.feet() != self.feet() {
            self.player = freed;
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

    /// Starts a dash along the level unit vector `direction`, unless one is under way.
    pub fn dash(&mut self, direction: DVec3, settings: &PlayerSettings) {
        if self.dash.is_none() && !self.noclip {
            self.dash = Some(Dash::new(direction, settings));
        }
    }

    /// Runs the steps that `dt` owes. With no `intent` the body is held, in mid-stride if need be, while the rest goes
    /// on. A walking pawn that falls out of the level is removed. Returns the degrees by which a carrier has turned the
    /// player.
    pub fn advance(&mut self, intent: Option<Intent>, settings: &PlayerSettings, dt: f64) -> f64 {
        let last_drawn = self.animation();
        self.has_queued_jump |= intent.is_some_and(|intent| intent.jump);
        for _ in 0..self.clock.advance(dt) {
            self.step(intent, &last_drawn, settings);
        }
        if intent.is_some() {
            // After a hold the clock is somewhere else in its step, and the body must not go back.
            self.player_blend = self.player_blend.max(self.clock.blend());
        }
        let fall_height = self.fall_height();
        self.walker.take_if(|walker| walker.height() < fall_height);
        let carried = self.animation().motion_since(&last_drawn, &self.level, self.player.carrier());
        yaw_of(carried).to_euler(EulerRot::YXZ).0.to_degrees()
    }

    /// The nodes move first and carry the bodies, which then make their own moves.
    fn step(&mut self, intent: Option<Intent>, last_drawn: &AnimationState, settings: &PlayerSettings) {
        let level = &*self.level;
        let fitted = level.fit(settings);
        let before = self.animation_at(1.0);
        self.animation_clock.step(level, self.player.carrier().filter(|_| self.player.character.is_grounded()));
        let after = self.animation_at(1.0);
        let world = after.statics(level);

        if intent.is_some() {
            self.player.begin_step();
        }
        self.player.find_carrier(world, &self.props.debris, &fitted);
        if self.noclip {
            self.player.leave_carrier();
            self.dash = None;
        }
        self.player.carry(after.motion_since(&before, level, self.player.carrier()), world, &fitted);
        if let Some(Walker { body, .. }) = &mut self.walker {
            body.begin_step();
            body.find_carrier(world, &self.props.debris, &fitted);
            body.carry(after.motion_since(&before, level, body.carrier()), world, &fitted);
        }
        self.props.debris.nodes = after.obstacles(level);

        if let Some(intent) = intent {
            // The direction was chosen by the last picture, and the carrier has turned since.
            let turn = yaw_of(after.motion_since(last_drawn, level, self.player.carrier()));
            let dash = self.dash.as_mut().and_then(Dash::step);
            self.dash.take_if(|_| dash.is_none());
            let jump = std::mem::take(&mut self.has_queued_jump);
            let intent = Intent { direction: turn * intent.direction, jump, dash, ..intent };
            self.player.character.step(&intent, world, &mut self.props.debris, &fitted);
            self.player_blend = 0.0;
        }
        if let Some(walker) = &mut self.walker {
            walker.step(world, &mut self.props.debris, &fitted);
        }
        self.props.step(self.player.character.bounds(settings));
    }

    pub fn has_player_fallen(&self) -> bool {
        !self.noclip && self.feet().y < self.fall_height()
    }

    /// What a camera is told of the player, as it is drawn.
    pub fn player_input(&self, is_held: bool, settings: &PlayerSettings) -> Input {
        let character = &self.player.character;
        let (feet, eye_height) = self.drawn_player();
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
        input.platform = self.animation().platform(&self.level);
        input.expected_move = self.dash.as_ref().filter(|_| !is_held).map(Dash::expected_move);
        input
    }

    pub fn drawn_walker(&self) -> Option<Pawn> {
        self.walker.as_ref().map(|walker| walker.drawn(self.clock.blend(), self.carrier_blend(&walker.body)))
    }

    /// The doors, the crates and both bodies, where they are drawn.
    pub fn movers(&self) -> Vec<Mover> {
        let mut all = self.props.movers(self.clock.blend());
        let (feet, eye_height) = self.drawn_player();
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
        let (start, direction) = self.use_ray(&frame.view, frame.eye);
        let aimed = self.props.aimed_at(start, direction, frame.eye, self.world());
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

    /// The start and the direction of the ray that picks what to use.
    fn use_ray(&self, view: &View, eye: DVec3) -> (DVec3, DVec3) {
        let lens = DVec3::from(view.lens);
        if view.mounted > 0.0 {
            let facing = view.direction_of(view.facing).into();
            (eye, self.props.way_to_button_ahead(eye, facing).unwrap_or(facing))
        } else if view.crosshair && !self.rules().is_version_1 {
            let direction = (DVec3::from(view.aim_point) - lens).normalize_or(view.forward().into());
            (lens + direction * (eye - lens).dot(direction), direction)
        } else {
            (eye, view.forward().into())
        }
    }

    fn player_at(&self, feet: DVec3, settings: &PlayerSettings) -> Player {
        Player::new(feet, self.world(), &self.props.debris, settings)
    }

    fn drawn_player(&self) -> (DVec3, f64) {
        self.player.drawn(self.player_blend, self.carrier_blend(&self.player))
    }

    /// The transform that takes a body's carrier from the latest step to where it is drawn.
    fn carrier_blend(&self, body: &Player) -> DAffine3 {
        self.animation().motion_since(&self.animation_at(1.0), &self.level, body.carrier())
    }

    fn animation_at(&self, blend: f64) -> AnimationState {
        self.animation_clock.state(blend, &self.level, self.player.carrier())
    }

    fn height_over_floor(&self, point: DVec3, depth: f64) -> Option<f64> {
        let over_node = self.props.debris.nodes.as_ref().and_then(|nodes| nodes.reach(point, DVec3::NEG_Y, depth));
        over_node.into_iter().chain(self.world().reach(point, DVec3::NEG_Y, depth)).reduce(f64::min)
    }

    fn fall_height(&self) -> f64 {
        self.world().bounds().min.y - FALL_LIMIT
    }
}
