//! Buttons, triggers, doors, lamps and crates at work.

use boomcam_physics::{BoxId, Debris, Mover, MoverKind, STEP_SECONDS, StaticWorld};
use boomcam_scene::{Behaviour, Bounds, Prop, PropDraw};
use glam::{DAffine3, DVec3};

use crate::{AnimationState, Level, movers};

const DOOR_SECONDS: f64 = 1.5;
const GLOW_SECONDS: f64 = 0.3;
/// A trigger that is off still glows this much, so that it can be found.
const IDLE_TRIGGER_GLOW: f64 = 0.08;
/// A button farther off than this, in metres, is not what the player is aiming at.
const SIGHT: f64 = 100.0;
/// A player who cannot aim may face a button this many degrees off.
const AHEAD_DEGREES: f64 = 60.0;

struct Working {
    prop: Prop,
    is_present: bool,
    body: Option<BoxId>,
    to_camera: Option<MoverKind>,
    /// How far it has followed its channel, from 0 to 1.
    progress: f64,
}

pub(crate) struct Props {
    pub debris: Debris,
    props: Vec<Working>,
    channels_on: Vec<usize>,
}

/// The button under the aim.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aimed {
    pub prop: usize,
    pub point: DVec3,
}

impl Props {
    pub fn new(level: &Level, animation: &AnimationState) -> Self {
        let scene = &level.scene;
        let mut debris = Debris::new(animation.statics(level));
        debris.nodes = animation.obstacles(level);
        let start = |prop: &Prop| {
            let is_present = !(prop.is_addition && animation.hides_additions());
            let body = match prop.behaviour {
                _ if !is_present => None,
                Behaviour::Crate => Some(debris.add_crate(prop.bounds)),
                Behaviour::Door { .. } => Some(debris.add_door(prop.bounds)),
                _ => None,
            };
            Working { prop: prop.clone(), is_present, body, to_camera: movers::kind_of(prop, scene), progress: 0.0 }
        };
        Self { props: scene.props.iter().map(start).collect(), debris, channels_on: Vec::new() }
    }

    /// `player` is the box that the player's body fills.
    pub fn step(&mut self, player: Bounds) {
        for Working { prop, body, progress, .. } in &mut self.props {
            let (channel, seconds) = match prop.behaviour {
                Behaviour::Crate => continue,
                Behaviour::Door { channel, .. } => (channel, DOOR_SECONDS),
                Behaviour::Button { channel } | Behaviour::Lamp { channel } | Behaviour::Trigger { channel } => {
                    (channel, GLOW_SECONDS)
                }
            };
            if matches!(prop.behaviour, Behaviour::Trigger { .. }) {
                switch(&mut self.channels_on, channel, prop.bounds.contains(player.centre()));
            }
            let way = if self.channels_on.contains(&channel) { 1.0 } else { -1.0 };
            let next = (*progress + way * STEP_SECONDS / seconds).clamp(0.0, 1.0);
            if let (Behaviour::Door { travel, .. }, Some(body)) = (prop.behaviour, *body) {
                let place =
                    |progress: f64| Bounds::around(prop.bounds.centre() + travel * progress, prop.bounds.size() / 2.0);
                // A door waits for a player who is in its way.
                if next == *progress || place(next).overlaps(player) && !place(*progress).overlaps(player) {
                    continue;
                }
                self.debris.move_door(body, place(next).centre());
            }
            *progress = next;
        }
        self.debris.step();
    }

    /// The way from `eye` to the nearest button that is roughly along the level unit vector `facing`.
    pub fn way_to_button_ahead(&self, eye: DVec3, facing: DVec3) -> Option<DVec3> {
        let buttons = self.props.iter().filter(|working| matches!(working.prop.behaviour, Behaviour::Button { .. }));
        let offsets = buttons.map(|working| working.prop.bounds.centre() - eye);
        let ahead = offsets.filter(|offset| offset.with_y(0.0).angle_between(facing).to_degrees() < AHEAD_DEGREES);
        ahead.min_by(|a, b| a.length().total_cmp(&b.length()))?.try_normalize()
    }

    /// The first button along the ray from `start`, unless something solid hides it from there or from `eye`.
    pub fn aimed_at(&self, start: DVec3, aim: DVec3, eye: DVec3, world: &StaticWorld) -> Option<Aimed> {
        let buttons = self
            .props
            .iter()
            .enumerate()
            .filter(|(_, working)| matches!(working.prop.behaviour, Behaviour::Button { .. }));
        let met = buttons.filter_map(|(index, working)| Some((index, working.prop.bounds.entry(start, aim, SIGHT)?)));
        let (prop, distance) = met.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let point = start + aim * distance;
        let is_seen_from = |from: DVec3| {
            let (way, length) = (point - from).normalize_and_length();
            world.reach(from, way, length).or_else(|| self.debris.reach(from, way, length)).is_none()
        };
        (is_seen_from(start) && is_seen_from(eye)).then_some(Aimed { prop, point })
    }

    pub fn press(&mut self, prop: usize) {
        if let Behaviour::Button { channel } = self.props[prop].prop.behaviour {
            let on = !self.channels_on.contains(&channel);
            switch(&mut self.channels_on, channel, on);
        }
    }

    /// The doors and crates, where they are drawn.
    pub fn movers(&self, blend: f64) -> Vec<Mover> {
        let mover = |working: &Working| {
            let shutting = match working.prop.behaviour {
                Behaviour::Door { channel, travel } if !self.channels_on.contains(&channel) => {
                    -travel * working.progress
                }
                _ => DVec3::ZERO,
            };
            Some(Mover {
                shutting,
                kind: working.to_camera?,
                world_from_box: self.debris.drawn_pose(working.body?, blend),
                half_size: working.prop.bounds.size() / 2.0,
            })
        };
        self.props.iter().filter_map(mover).collect()
    }

    /// One draw for each of the scene's props, in order.
    pub fn draws(&self, blend: f64) -> Vec<PropDraw> {
        let draw = |Working { prop, is_present, body, progress, .. }: &Working| {
            let at_rest = DAffine3::from_translation(prop.bounds.centre());
            let glow = if matches!(prop.behaviour, Behaviour::Trigger { .. }) {
                progress.max(IDLE_TRIGGER_GLOW)
            } else {
                *progress
            };
            PropDraw {
                world_from_model: body.map_or(at_rest, |body| self.debris.drawn_pose(body, blend)),
                glow: glow as f32,
                is_shown: *is_present,
            }
        };
        self.props.iter().map(draw).collect()
    }
}

fn switch(channels_on: &mut Vec<usize>, channel: usize, on: bool) {
    channels_on.retain(|&other| other != channel);
    channels_on.extend(on.then_some(channel));
}
