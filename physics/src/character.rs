//! The player's body: what it wants to do, turned into one fixed step of movement.

use boomcam_scene::Bounds;
use glam::{DAffine3, DVec3};

use crate::carrying::{self, yaw_of};
use crate::movement::{Ground, HEAD_ROOM, Mover};
use crate::obstacles::Obstacles;
use crate::stairs::StairLag;
use crate::{Debris, PlayerSettings, STEP_SECONDS, StaticWorld};

const TERMINAL_SPEED: f64 = 60.0;
/// How fast the eye goes down and up for a crouch, per second.
const CROUCH_RATE: f64 = 20.0;
/// A jump pressed this long before landing, or after leaving an edge, still happens.
const JUMP_GRACE_SECONDS: f64 = 0.1;
const SPRINT_FLIGHT_FACTOR: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// Which way to go, at most 1 long. Only flight uses its height.
    pub direction: DVec3,
    /// The jump key went down since the last step.
    pub jump: bool,
    pub sprint: bool,
    pub crouch: bool,
    pub noclip: bool,
    /// The level velocity of a dash, which overrules the direction.
    pub dash: Option<DVec3>,
}

#[derive(Clone, Debug)]
pub struct Character {
    feet: DVec3,
    velocity: DVec3,
    eye_height: f64,
    ground: Option<Ground>,
    crouching: bool,
    was_dashing: bool,
    stair_lag: StairLag,
    /// Seconds left in which a jump is wanted, and in which one is possible.
    jump_wanted: f64,
    jump_possible: f64,
}

impl Character {
    /// At rest at `feet`, or as near as there is room. It crouches where it cannot stand.
    pub fn new(feet: DVec3, world: &StaticWorld, debris: &Debris, settings: &PlayerSettings) -> Self {
        let mut character = Self {
            feet,
            velocity: DVec3::ZERO,
            eye_height: settings.eye_height,
            ground: None,
            crouching: false,
            was_dashing: false,
            stair_lag: StairLag::default(),
            jump_wanted: 0.0,
            jump_possible: 0.0,
        };
        let obstacles = Obstacles::all(world, debris);
        let crouched = Mover { obstacles, settings, eye_height: crouch_eye_height(settings) };
        let rise = settings.eye_height - crouched.eye_height;
        if obstacles.deepest_overlap(crouched.capsule(feet)).is_none() && crouched.headroom(feet, rise) < rise {
            (character.crouching, character.eye_height) = (true, crouched.eye_height);
        }
        if let Some((_, ground)) = character.mover(obstacles, settings).settle(feet, 0.01) {
            character.ground = Some(ground);
        }
        character
    }

    pub fn feet(&self) -> DVec3 {
        self.feet
    }

    /// The feet with stairs smoothed out. Slopes and jumps are not delayed.
    pub fn drawn_feet(&self) -> DVec3 {
        self.feet + DVec3::Y * self.stair_lag.offset
    }

    pub fn eye_height(&self) -> f64 {
        self.eye_height
    }

    /// The box that the body fills.
    pub fn bounds(&self, settings: &PlayerSettings) -> Bounds {
        let half_width = DVec3::new(settings.radius, 0.0, settings.radius);
        Bounds { min: self.feet - half_width, max: self.feet + half_width + DVec3::Y * (self.eye_height + HEAD_ROOM) }
    }

    pub fn velocity(&self) -> DVec3 {
        self.velocity
    }

    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// The moving node that carries it. In the air that is only ever one of the nodes that it is above, and only if it
    /// `was_carried`.
    pub fn carrier(
        &self,
        was_carried: bool,
        world: &StaticWorld,
        debris: &Debris,
        settings: &PlayerSettings,
    ) -> Option<usize> {
        let fixed = Obstacles::fixed(world);
        let body = self.mover(fixed, settings).capsule(self.feet);
        match debris.nodes.as_ref()? {
            nodes if self.is_grounded() => carrying::node_underfoot(body, fixed, nodes),
            nodes => carrying::node_below(body, fixed, nodes).filter(|_| was_carried),
        }
    }

    /// Moves it as a point of a node that has moved by `motion`, whatever is in the way.
    pub fn move_with(&mut self, motion: DAffine3) {
        self.shift(motion.transform_point3(self.feet) - self.feet, motion);
    }

    /// The same, but as far as the static world lets it. Returns how far it went.
    pub fn carry(&mut self, motion: DAffine3, world: &StaticWorld, settings: &PlayerSettings) -> DVec3 {
        let fixed = Obstacles::fixed(world);
        let body = self.mover(fixed, settings).capsule(self.feet);
        let travel = carrying::unblocked_travel(body, motion.transform_point3(self.feet) - self.feet, fixed);
        self.shift(travel, motion);
        travel
    }

    /// Gives it the speed of a carrier that it has left in mid-air.
    pub fn throw(&mut self, velocity: DVec3) {
        self.velocity += velocity;
    }

    fn shift(&mut self, travel: DVec3, motion: DAffine3) {
        self.feet += travel;
        self.velocity = yaw_of(motion) * self.velocity;
        self.ground = self.ground.map(|ground| ground.moved(travel.y, yaw_of(motion)));
    }

    pub fn step(&mut self, intent: &Intent, world: &StaticWorld, debris: &mut Debris, settings: &PlayerSettings) {
        if intent.noclip {
            return self.fly(intent, settings);
        }
        let obstacles = Obstacles::all(world, debris);
        self.crouch_or_stand(intent.crouch, obstacles, settings);
        let mover = self.mover(obstacles, settings);
        self.feet = mover.push_out(self.feet).unwrap_or(self.feet);
        self.jump(intent.jump, settings);

        let (start, old_ground) = (self.feet, self.ground);
        let level_velocity = intent.dash.unwrap_or_else(|| self.steer(intent, settings));
        self.was_dashing = intent.dash.is_some();
        let moved = match self.ground {
            Some(ground) => mover.walk(self.feet, ground, level_velocity, STEP_SECONDS),
            None => mover.slide(self.feet, level_velocity, STEP_SECONDS),
        };
        (self.feet, self.ground, self.velocity) = (moved.feet, moved.ground, moved.velocity.with_y(self.velocity.y));
        let stair_rise =
            old_ground.zip(self.ground).map_or(0.0, |(old, new)| unexplained_rise(self.feet - start, old, new));
        if self.ground.is_none() {
            self.rise_or_fall(&mover, settings);
        }
        self.smooth_stairs(stair_rise, &mover);

        if let Some((id, direction)) = moved.pushed {
            debris.push(id, direction, intent.direction.dot(direction) * self.speed(intent, settings));
        }
    }

    fn mover<'a>(&self, obstacles: Obstacles<'a>, settings: &'a PlayerSettings) -> Mover<'a> {
        Mover { obstacles, settings, eye_height: self.eye_height }
    }

    fn fly(&mut self, intent: &Intent, settings: &PlayerSettings) {
        let speed = settings.fly_speed * if intent.sprint { SPRINT_FLIGHT_FACTOR } else { 1.0 };
        self.velocity = accelerate(self.velocity, intent.direction * speed, speed, 1.0, settings);
        self.feet += self.velocity * STEP_SECONDS;
        (self.ground, self.crouching, self.jump_possible) = (None, false, 0.0);
        self.eye_height = ease_height(self.eye_height, settings.eye_height);
        self.stair_lag.step(0.0, f64::MIN, f64::MAX);
    }

    /// The capsule follows the eased eye, so the eye is never where the body could not be.
    fn crouch_or_stand(&mut self, crouch: bool, obstacles: Obstacles<'_>, settings: &PlayerSettings) {
        let to_stand = settings.eye_height - self.eye_height;
        let blocked = to_stand > 0.0 && self.mover(obstacles, settings).headroom(self.feet, to_stand) < to_stand - 1e-6;
        self.crouching = crouch || blocked;
        let wanted = if self.crouching { crouch_eye_height(settings) } else { settings.eye_height };
        self.eye_height = ease_height(self.eye_height, if blocked { wanted.min(self.eye_height) } else { wanted });
    }

    fn jump(&mut self, pressed: bool, settings: &PlayerSettings) {
        self.jump_wanted = if pressed { JUMP_GRACE_SECONDS } else { self.jump_wanted - STEP_SECONDS };
        self.jump_possible = if self.ground.is_some() { JUMP_GRACE_SECONDS } else { self.jump_possible - STEP_SECONDS };
        if self.jump_wanted > 0.0 && self.jump_possible > 0.0 && settings.jump_height > 0.0 {
            self.velocity.y = (2.0 * settings.gravity * settings.jump_height).sqrt();
            (self.ground, self.jump_wanted, self.jump_possible) = (None, 0.0, 0.0);
        }
    }

    fn speed(&self, intent: &Intent, settings: &PlayerSettings) -> f64 {
        match (self.crouching, intent.sprint) {
            (true, _) => settings.crouch_speed,
            (false, true) => settings.sprint_speed,
            (false, false) => settings.walk_speed,
        }
    }

    fn steer(&self, intent: &Intent, settings: &PlayerSettings) -> DVec3 {
        let speed = self.speed(intent, settings);
        let control = if self.ground.is_some() { 1.0 } else { settings.air_control };
        // A dash ends where it said it would, rather than sliding on.
        let velocity = if self.was_dashing { DVec3::ZERO } else { self.velocity.with_y(0.0) };
        accelerate(velocity, intent.direction.with_y(0.0) * speed, speed, control, settings)
    }

    fn rise_or_fall(&mut self, mover: &Mover<'_>, settings: &PlayerSettings) {
        let next_speed = (self.velocity.y - settings.gravity * STEP_SECONDS).max(-TERMINAL_SPEED);
        // The mean speed makes the arc exact, so a jump reaches the height that was set.
        let rise = self.velocity.y.midpoint(next_speed) * STEP_SECONDS;
        self.velocity.y = next_speed;
        if rise > 0.0 {
            let room = mover.headroom(self.feet, rise);
            self.feet.y += room;
            if room < rise {
                self.velocity.y = 0.0;
            }
        } else {
            (self.feet, self.ground) = mover.fall(self.feet, -rise);
            if self.ground.is_some() {
                self.velocity.y = 0.0;
            }
        }
    }

    fn smooth_stairs(&mut self, rise: f64, mover: &Mover<'_>) {
        let most = self.eye_height / 2.0;
        // Going down, the drawn head lags above the real one, and must not enter a ceiling.
        let highest = if self.stair_lag.offset > rise { mover.headroom(self.feet, most) } else { most };
        self.stair_lag.step(rise, -most, highest);
    }
}

fn crouch_eye_height(settings: &PlayerSettings) -> f64 {
    settings.crouch_eye_height.min(settings.eye_height)
}

fn ease_height(height: f64, wanted: f64) -> f64 {
    let gap = (height - wanted) * (-CROUCH_RATE * STEP_SECONDS).exp();
    if gap.abs() < 0.001 { wanted } else { wanted + gap }
}

fn accelerate(velocity: DVec3, wanted: DVec3, top_speed: f64, control: f64, settings: &PlayerSettings) -> DVec3 {
    let full_change = top_speed.max(velocity.length());
    velocity.move_towards(wanted, full_change * control * STEP_SECONDS / settings.acceleration_seconds.max(1e-6))
}

/// The part of a move's rise that neither the slope it left nor the one it reached accounts for: a step.
fn unexplained_rise(moved: DVec3, from: Ground, to: Ground) -> f64 {
    let (a, b) = (from.rise(moved), to.rise(moved));
    moved.y - moved.y.clamp(a.min(b), a.max(b))
}
