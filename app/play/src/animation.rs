//! A level's animations: how far they have played, and what follows from that for the player, the camera and the picture.

use boomcam_camera::declare::settings;
use boomcam_camera::{Platform, Target};
use boomcam_physics::{MovingObstacles, STEP_SECONDS, SeenNodes, StaticWorld, yaw_of};
use boomcam_scene::{AnimationTime, MovingNode, PropDraw, Rides};
use glam::DAffine3;

use crate::Level;

settings! {
    WorldSettings {
        /// Plays the level's animations. Turned off, they stop where they are, and a level that is entered stays at rest.
        animations: bool = true;
        /// Lets the zones in the level and its side file change the camera. Those from the `zone` command always do.
        zones: bool = true;
    }
}

/// What play may do with a level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LevelRules {
    pub plays_animations: bool,
    /// A script of version 1 sees the level as it was then: at rest, and without what has been added since.
    pub is_version_1: bool,
}

/// Counts the steps that the animations have played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AnimationClock {
    rules: LevelRules,
    steps: u64,
    /// Whether the latest step moved them.
    has_just_stepped: bool,
    rides: Rides,
}

impl AnimationClock {
    pub fn new(rules: LevelRules) -> Self {
        Self { rules, ..Self::default() }
    }

    pub fn rules(&self) -> LevelRules {
        self.rules
    }

    pub fn set_rules(&mut self, rules: LevelRules) {
        *self = if rules.is_version_1 { Self::new(rules) } else { Self { rules, ..*self } };
    }

    /// Puts every lift back at its start.
    pub fn end_rides(&mut self) {
        self.rides = Rides::default();
    }

    /// `stands_on` is the node under the player's feet.
    pub fn step(&mut self, level: &Level, stands_on: Option<usize>) {
        self.has_just_stepped = self.is_playing();
        if self.has_just_stepped {
            self.rides.update(&level.scene.nodes, stands_on, self.steps as f64 * STEP_SECONDS);
        }
        self.steps += u64::from(self.has_just_stepped);
    }

    /// The state `blend` of the way through the latest step.
    pub fn state(&self, blend: f64, level: &Level, carrier: Option<usize>) -> AnimationState {
        let steps = self.steps as f64 - if self.has_just_stepped { 1.0 - blend } else { 0.0 };
        let has_begun = (self.is_playing() || self.steps > 0) && level.has_animations();
        AnimationState {
            seconds: has_begun.then_some(steps * STEP_SECONDS),
            rides: self.rides,
            is_playing: self.is_playing(),
            is_version_1: self.rules.is_version_1,
            carrier,
        }
    }

    fn is_playing(&self) -> bool {
        self.rules.plays_animations && !self.rules.is_version_1
    }
}

/// The animations at one moment. It is all that a replay needs to put the moving nodes back where they were.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnimationState {
    /// How long they have played. `None` while every node is at rest.
    pub seconds: Option<f64>,
    rides: Rides,
    is_playing: bool,
    is_version_1: bool,
    /// The node that carries the player.
    carrier: Option<usize>,
}

impl AnimationState {
    fn time(&self) -> Option<AnimationTime> {
        self.seconds.map(|seconds| AnimationTime { seconds, rides: self.rides })
    }

    /// Whether what has been added since version 1 of the script language is left out.
    pub(crate) fn hides_additions(&self) -> bool {
        self.is_version_1
    }

    /// All of the level that is not moving.
    pub(crate) fn statics<'a>(&self, level: &'a Level) -> &'a StaticWorld {
        match self.seconds {
            Some(_) => level.fixed_world(),
            None if self.is_version_1 => level.version_1_world(),
            None => &level.world,
        }
    }

    /// What the player can be standing on, unless a moving node carries them.
    pub(crate) fn fixed_ground<'a>(&self, level: &'a Level) -> Option<&'a StaticWorld> {
        self.carrier.is_none().then(|| self.statics(level))
    }

    pub(crate) fn obstacles(&self, level: &Level) -> Option<MovingObstacles> {
        self.time().map(|time| level.moving_world().obstacles_at(time))
    }

    pub(crate) fn seen_nodes<'a>(&self, level: &'a Level) -> Option<SeenNodes<'a>> {
        self.time().map(|time| level.moving_world().seen_at(time, self.is_playing, self.carrier))
    }

    /// The transform from a node's rest to where it is.
    pub(crate) fn motion(&self, level: &Level, node: Option<usize>) -> DAffine3 {
        let motion = |(node, time): (usize, AnimationTime)| MovingNode::motion(&level.scene.nodes, node, time);
        node.zip(self.time()).map_or(DAffine3::IDENTITY, motion)
    }

    /// The transform that takes a node from where it is in `earlier` to where it is now.
    pub(crate) fn motion_since(&self, earlier: &Self, level: &Level, node: Option<usize>) -> DAffine3 {
        let motion = self.motion(level, node) * earlier.motion(level, node).inverse();
        if self.seconds != earlier.seconds && motion.is_finite() { motion } else { DAffine3::IDENTITY }
    }

    /// What the camera is told of the player's carrier.
    pub(crate) fn platform(&self, level: &Level) -> Option<Platform> {
        let node = self.carrier?;
        let motion = self.motion(level, Some(node));
        let position = motion.transform_point3(level.scene.nodes[node].origin());
        let rotation = motion.to_scale_rotation_translation().1;
        let rotation = if rotation.is_finite() { rotation.normalize() } else { yaw_of(motion) };
        Some(Platform::new(node as u64, position.into(), rotation.to_array()))
    }

    /// Where the level's targets are.
    pub(crate) fn targets(&self, level: &Level) -> Vec<Target> {
        let placed = |target: &boomcam_scene::Target| {
            let motion = self.motion(level, target.node);
            Target::new(motion.transform_point3(target.centre).into(), target.radius)
        };
        level.scene.targets.iter().filter(|_| !self.is_version_1).map(placed).collect()
    }

    /// One draw for each of the scene's nodes, in order.
    pub(crate) fn draws(&self, level: &Level) -> impl Iterator<Item = PropDraw> {
        level.scene.nodes.iter().enumerate().map(|(index, node)| PropDraw {
            world_from_model: self.motion(level, Some(index)),
            glow: 1.0,
            is_shown: !(node.is_addition && self.is_version_1),
        })
    }
}
