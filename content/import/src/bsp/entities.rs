//! A map's entity list: its spawns, and what each brush model is.

use std::collections::{HashMap, HashSet};

use boomcam_scene::Place;
use glam::{DAffine3, DQuat, DVec3};

use super::table::c_string;
use super::tokens::{Token, tokens};

/// The best first. Any other `info_player_…` follows them.
const SPAWNS: [&str; 3] = ["info_player_deathmatch", "info_player_teamspawn", "info_player_start"];
const DOORS: [&str; 3] = ["func_door", "func_door_rotating", "func_breakable"];
/// Other classes are volumes or effects, and stop nothing.
const SOLIDS: [&str; 18] = [
    "func_bobbing",
    "func_brush",
    "func_button",
    "func_conveyor",
    "func_detail",
    "func_lod",
    "func_movelinear",
    "func_pendulum",
    "func_physbox",
    "func_physbox_multiplayer",
    "func_plat",
    "func_rot_button",
    "func_rotating",
    "func_static",
    "func_tracktrain",
    "func_train",
    "func_wall",
    "func_wall_toggle",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Solid,
    Scenery,
    /// It slides this way, in the map's axes.
    Door(DVec3),
}

/// The world, or a brush entity.
pub(super) struct Part {
    pub name: String,
    pub model: i32,
    pub map_from_model: DAffine3,
    pub kind: Kind,
    pub is_drawn: bool,
    pub lift: Option<Lift>,
}

/// How a brush entity that can be ridden moves, in the map's axes and units.
pub(super) struct Lift {
    pub way: DVec3,
    /// With none, it moves by its own size, less its lip.
    pub distance: Option<f64>,
    pub lip: f64,
    pub speed: f64,
    /// A platform is built raised, so that it is lit there, and starts lowered.
    pub is_built_at_far_end: bool,
}

pub(super) struct Entity(HashMap<String, String>);

impl Entity {
    pub fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    pub fn class(&self) -> &str {
        self.text("classname")
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.text(key).trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn is_drawn(&self) -> bool {
        !matches!((self.vector("rendermode").x, self.text("renderamt")), (10.0, _) | (1.0.., "0"))
    }

    /// `way` is the direction that its keys give it.
    fn lift(&self, way: DVec3) -> Option<Lift> {
        let positive = |key: &str| self.number(key).filter(|&number| number > 0.0);
        let (way, distance, is_built_at_far_end) = match self.class() {
            "func_plat" => (DVec3::Z, positive("height"), true),
            "func_movelinear" => (way, positive("movedistance"), false),
            // One that slides sideways is a hatch, and would drop whoever stood on it.
            "func_door" if way.z.abs() > 0.9 => (way, None, false),
            _ => return None,
        };
        let lip = self.number("lip").unwrap_or(8.0);
        Some(Lift { way, distance, lip, speed: positive("speed").unwrap_or(150.0), is_built_at_far_end })
    }

    pub fn vector(&self, key: &str) -> DVec3 {
        let mut numbers = self.text(key).split_whitespace().map(|word| word.parse().unwrap_or(0.0));
        Some(DVec3::from([(); 3].map(|()| numbers.next().unwrap_or(0.0)))).filter(|v| v.is_finite()).unwrap_or_default()
    }

    /// Pitch, yaw and roll. A lone `angle` is a yaw, except that -1 is up and -2 is down.
    pub fn angles(&self) -> DVec3 {
        match self.vector("angle").x {
            0.0 => self.vector("angles"),
            -1.0 => DVec3::X * -90.0,
            -2.0 => DVec3::X * 90.0,
            yaw => DVec3::Y * yaw,
        }
    }
}

pub(super) fn rotation(angles: DVec3) -> DQuat {
    let DVec3 { x: pitch, y: yaw, z: roll } = angles.map(f64::to_radians);
    DQuat::from_rotation_z(yaw) * DQuat::from_rotation_y(pitch) * DQuat::from_rotation_x(roll)
}

pub(super) fn parse(lump: &[u8]) -> Vec<Entity> {
    let (mut entities, mut key): (Vec<Entity>, Option<String>) = (Vec::new(), None);
    for token in tokens(&c_string(lump)) {
        match (token, entities.last_mut()) {
            (Token::Open, _) => {
                key = None;
                entities.push(Entity(HashMap::new()));
            }
            (Token::Word(word), Some(entity)) => match key.take() {
                Some(key) if key == "classname" => drop(entity.0.insert(key, word.to_lowercase())),
                Some(key) => drop(entity.0.insert(key, word.into())),
                None => key = Some(word.to_lowercase()),
            },
            _ => {}
        }
    }
    entities
}

/// The best first. `origin_height` is how far an entity's origin is above its feet, in the map's units.
pub(super) fn spawns(entities: &[Entity], origin_height: f64, world_from_map: DAffine3) -> Vec<Place> {
    let rank = |entity: &Entity| {
        let class = entity.text("classname");
        let is_other = class.starts_with("info_player_") && class != "info_player_intermission"
            || class.starts_with("team_ctf_") && (class.ends_with("spawn") || class.ends_with("player"))
            || class == "info_survivor_position";
        SPAWNS.iter().position(|&known| known == class).or(is_other.then_some(SPAWNS.len()))
    };
    let mut found: Vec<&Entity> = entities.iter().filter(|entity| rank(entity).is_some()).collect();
    found.sort_by_key(|entity| rank(entity));
    let place = |entity: &Entity| Place {
        feet: world_from_map.transform_point3(entity.vector("origin") - DVec3::Z * origin_height),
        // A map's yaw is from +X, and ours is from its +Y.
        yaw_degrees: (entity.angles().y + 90.0).rem_euclid(360.0) - 180.0,
    };
    found.into_iter().map(place).collect()
}

/// In Source an entity's angles turn its model; in Quake 3 they are the way it moves.
pub(super) fn parts(entities: &[Entity], angles_turn: bool) -> Vec<Part> {
    let mut seen = HashSet::from([0]);
    // Such a window's brush is a black sheet that shows only from afar.
    let windows = entities.iter().filter(|entity| entity.text("classname") == "func_areaportalwindow");
    let sheets: HashSet<&str> = windows.map(|window| window.text("target")).filter(|name| !name.is_empty()).collect();
    let part = |entity: &Entity| {
        let model: i32 = entity.text("model").strip_prefix('*')?.parse().ok()?;
        let class = entity.text("classname");
        let starts_off = entity.text("startdisabled") == "1"
            || class == "func_wall_toggle" && entity.vector("spawnflags").x % 2.0 == 1.0;
        if class.starts_with("trigger_")
            || starts_off
            || sheets.contains(entity.text("targetname"))
            || !seen.insert(model)
        {
            return None;
        }
        let (turn, travel) = if angles_turn {
            (entity.vector("angles"), entity.vector("movedir"))
        } else {
            (DVec3::ZERO, entity.angles())
        };
        let kind = match class {
            "func_door" => Kind::Door(rotation(travel) * DVec3::X),
            _ if DOORS.contains(&class) => Kind::Door(DVec3::Z),
            _ if SOLIDS.contains(&class) && entity.text("solidity") != "1" => Kind::Solid,
            _ => Kind::Scenery,
        };
        Some(Part {
            name: format!("{class} *{model}"),
            model,
            map_from_model: DAffine3::from_rotation_translation(rotation(turn), entity.vector("origin")),
            kind,
            is_drawn: entity.is_drawn() && !class.starts_with("func_areaportal"),
            lift: entity.lift(rotation(travel) * DVec3::X).filter(|_| kind != Kind::Scenery),
        })
    };
    let world = Part {
        name: "world".into(),
        model: 0,
        map_from_model: DAffine3::IDENTITY,
        kind: Kind::Solid,
        is_drawn: true,
        lift: None,
    };
    [world].into_iter().chain(entities.iter().filter_map(part)).collect()
}
