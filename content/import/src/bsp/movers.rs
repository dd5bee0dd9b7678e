//! Makes doors and lifts of the instances that have just been added.

use boomcam_scene::{Behaviour, Bounds, Interpolation, MovingNode, NodePose, Prop, Property, Track};
use glam::{DAffine3, DVec3, DVec4};

use super::assembly::{Assembly, STEP_UNITS};
use super::entities::Lift;

/// A door opens for a player this many metres off.
const DOOR_REACH: f64 = 3.5;
/// How long a lift gives the player to get both feet on it.
const BOARDING_SECONDS: f64 = 0.4;
/// How long a lift waits at its far end once the player is off it.
const WAITING_SECONDS: f64 = 1.5;

impl Assembly {
    /// Makes the instances from `first` on into a door that opens as the player nears. `way` is in the map's axes. What
    /// lies flat is no door, and stays as it is.
    pub fn hang_door(&mut self, first: usize, name: &str, way: DVec3, is_addition: bool) {
        let bounds = self.bounds_from(first);
        if bounds.is_empty() || lies_flat(bounds) {
            return;
        }
        let way = self.world_from_map.transform_vector3(way).normalize_or(DVec3::Y);
        let mut instances = self.collector.instances.split_off(first);
        instances.retain(|instance| instance.roles.drawn);
        for instance in &mut instances {
            instance.transform.translation -= bounds.centre();
            instance.node = None;
        }
        let channel = self.scene.props.len();
        // One that slid through its own thickness would still be in the way.
        let span = way.abs().dot(bounds.size());
        let is_edgewise = span > 1.5 * bounds.size().min_element();
        let travel = if is_edgewise { way * span } else { DVec3::NEG_Y * bounds.size().y };
        let door =
            Prop { name: name.into(), instances, bounds, behaviour: Behaviour::Door { channel, travel }, is_addition };
        let trigger = Prop {
            name: name.into(),
            instances: Vec::new(),
            bounds: bounds.grown(DOOR_REACH),
            behaviour: Behaviour::Trigger { channel },
            is_addition,
        };
        self.scene.props.extend([door, trigger]);
    }

    /// Makes the instances from `first` on into a node that moves when it is stood on.
    pub fn install_lift(&mut self, first: usize, name: &str, lift: &Lift) {
        let bounds = self.bounds_from(first);
        // Any other mover that stands upright is a door or a shutter.
        if bounds.is_empty() || !lift.is_built_at_far_end && !lies_flat(bounds) {
            return;
        }
        let (way, metres_per_unit) = self.world_from_map.transform_vector3(lift.way).normalize_and_length();
        let units = lift.distance.unwrap_or(way.abs().dot(bounds.size()) / metres_per_unit - lift.lip);
        if !(STEP_UNITS..65_536.0).contains(&units) {
            return;
        }
        let travel = way * units * metres_per_unit;
        let start = if lift.is_built_at_far_end { -travel } else { DVec3::ZERO };
        let moving_seconds = (units / lift.speed).clamp(1.0, 30.0);
        let half_way = BOARDING_SECONDS + moving_seconds + WAITING_SECONDS;
        let loop_seconds = 2.0 * half_way;
        let keys = [
            (BOARDING_SECONDS, start),
            (half_way - WAITING_SECONDS, start + travel),
            (half_way + WAITING_SECONDS, start + travel),
            (loop_seconds - BOARDING_SECONDS, start),
        ];
        // Flat tangents make it start and stop gently, which spares the camera a jolt.
        let track = Track {
            property: Property::Translation,
            interpolation: Interpolation::CubicSpline,
            times: keys.map(|(seconds, _)| seconds).into(),
            values: keys.iter().flat_map(|(_, place)| [DVec4::ZERO, place.extend(0.0), DVec4::ZERO]).collect(),
        };
        for instance in &mut self.collector.instances[first..] {
            instance.node = Some(self.scene.nodes.len());
        }
        self.scene.nodes.push(MovingNode {
            name: name.into(),
            parent: None,
            world_from_parent: DAffine3::from_translation(bounds.centre()),
            rest: NodePose::IDENTITY,
            clip: name.into(),
            loop_seconds,
            tracks: vec![track],
            is_lift: true,
            is_addition: false,
        });
    }

    fn bounds_from(&self, first: usize) -> Bounds {
        let instances = self.collector.instances[first..].iter();
        instances.map(|instance| instance.bounds(&self.collector.shapes)).fold(Bounds::EMPTY, Bounds::union)
    }
}

fn lies_flat(bounds: Bounds) -> bool {
    bounds.size().y <= bounds.size().x.min(bounds.size().z)
}
