//! A pawn that strolls round the level, for a camera to follow. It turns from walls and from drops.

use boomcam_camera::Input;
use boomcam_physics::{Character, Debris, Intent, PlayerSettings, STEP_SECONDS, StaticWorld};
use glam::{DAffine3, DQuat, DVec3, FloatExt};

use crate::Pawn;
use crate::player::Player;

/// The share of the player's walking speed that it keeps.
const PACE: f64 = 0.5;
/// In degrees a second: its steady curve in the open, and its turn from a wall.
const STROLL_TURN: f64 = 14.0;
const AVOIDING_TURN: f64 = 150.0;
/// In eye heights.
const LOOK_AHEAD: f64 = 1.0;
const STEP_ASIDE: f64 = 1.2;

pub(crate) struct Walker {
    pub body: Player,
    /// Its yaw before and after the latest step.
    headings: [f64; 2],
    /// The way it is turning from a wall. It keeps to that, or a corner would trap it.
    avoiding: Option<f64>,
}

impl Walker {
    /// It starts beside `player` if there is room.
    pub fn new(player: &Character, yaw: f64, world: &StaticWorld, debris: &Debris, settings: &PlayerSettings) -> Self {
        let aside = [-60.0, 60.0, 0.0, 180.0].into_iter().find(|turn| is_open(player, yaw + turn, world));
        let feet = player.feet()
            + aside.map_or(DVec3::ZERO, |turn| way(yaw + turn) * STEP_ASIDE.min(LOOK_AHEAD * player.eye_height()));
        Self { body: Player::new(feet, world, debris, settings), headings: [yaw; 2], avoiding: None }
    }

    pub fn height(&self) -> f64 {
        self.body.character.feet().y
    }

    pub fn step(&mut self, world: &StaticWorld, debris: &mut Debris, settings: &PlayerSettings) {
        let (character, heading) = (&mut self.body.character, self.headings[1]);
        let is_held_up = character.velocity().length() < PACE * settings.walk_speed / 4.0 && self.avoiding.is_none();
        let is_clear = is_open(character, heading, world);
        let open_side = || if is_open(character, heading + 50.0, world) { 1.0 } else { -1.0 };
        self.avoiding = (!is_clear).then(|| self.avoiding.unwrap_or_else(open_side));
        let turn =
            self.avoiding.map_or(if is_held_up { AVOIDING_TURN } else { STROLL_TURN }, |side| side * AVOIDING_TURN);
        self.headings = [heading, heading + turn * STEP_SECONDS];
        let direction = way(self.headings[1]) * if is_clear { PACE } else { 0.0 };
        character.step(&Intent { direction, ..Intent::default() }, world, debris, settings);
    }

    pub fn drawn(&self, blend: f64, carrier_blend: DAffine3) -> Pawn {
        let ((feet, eye_height), character) = (self.body.drawn(blend, carrier_blend), &self.body.character);
        let facing = self.headings[0].lerp(self.headings[1], blend);
        Pawn { feet, eye_height, velocity: character.velocity(), grounded: character.is_grounded(), facing }
    }
}

/// What a camera is told of a pawn that steers itself.
pub(crate) fn following(pawn: &Pawn) -> Input {
    let mut input = Input::standing(pawn.feet.into(), pawn.eye_height);
    (input.velocity, input.grounded, input.heading) = (pawn.velocity.into(), pawn.grounded, Some(pawn.facing));
    input
}

fn way(yaw: f64) -> DVec3 {
    DQuat::from_rotation_y(yaw.to_radians()) * DVec3::NEG_Z
}

/// Whether there is floor, and no wall, a little way along `yaw`.
fn is_open(character: &Character, yaw: f64, world: &StaticWorld) -> bool {
    let (height, feet) = (character.eye_height(), character.feet());
    let (chest, ahead) = (feet + DVec3::Y * 0.75 * height, LOOK_AHEAD * height);
    [-20.0, 0.0, 20.0].into_iter().all(|turn| world.reach(chest, way(yaw + turn), ahead).is_none())
        && world.reach(chest + way(yaw) * ahead, DVec3::NEG_Y, 1.5 * height).is_some()
}
