//! The nodes of a level that an animation moves.
//!
//! A moving node's instances are stored with the others, where the file has them at rest. So whatever does not play
//! animations sees the whole level. The node gives the *motion*: the transform from that rest to where it is at a time.

use glam::{DAffine3, DQuat, DVec3, DVec4};

/// How a track goes from one key to the next. These are glTF's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

/// One property of one node, over time.
#[derive(Clone, Debug)]
pub struct Track {
    pub property: Property,
    pub interpolation: Interpolation,
    /// In seconds, ascending. There is at least one.
    pub times: Vec<f64>,
    /// One for each time. A cubic spline has three: a tangent in, the value and a tangent out.
    pub values: Vec<DVec4>,
}

impl Track {
    /// It holds its first value before the first key, and its last after the last. A rotation may need normalising.
    pub fn at(&self, seconds: f64) -> DVec4 {
        let next = self.times.partition_point(|&key| key <= seconds).min(self.times.len() - 1);
        let last = next.saturating_sub(1);
        let span = self.times[next] - self.times[last];
        let t = if span > 0.0 { ((seconds - self.times[last]) / span).clamp(0.0, 1.0) } else { 0.0 };
        let values = &self.values;
        match self.interpolation {
            Interpolation::Step => values[if t < 1.0 { last } else { next }],
            Interpolation::Linear if self.property == Property::Rotation => {
                rotation(values[last]).slerp(rotation(values[next]), t).into()
            }
            Interpolation::Linear => values[last].lerp(values[next], t),
            Interpolation::CubicSpline => {
                let bend = (values[3 * last + 2] * (1.0 - t) - values[3 * next] * t) * t * (1.0 - t) * span;
                values[3 * last + 1].lerp(values[3 * next + 1], t * t * (3.0 - 2.0 * t)) + bend
            }
        }
    }
}

fn rotation(value: DVec4) -> DQuat {
    DQuat::from_vec4(value.normalize_or(DVec4::W))
}

/// A node's transform, in the parts that tracks replace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodePose {
    pub scale: DVec3,
    pub rotation: DQuat,
    pub translation: DVec3,
}

impl NodePose {
    pub const IDENTITY: Self = Self { scale: DVec3::ONE, rotation: DQuat::IDENTITY, translation: DVec3::ZERO };

    pub fn transform(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    pub fn with(mut self, track: &Track, seconds: f64) -> Self {
        let value = track.at(seconds);
        match track.property {
            Property::Translation => self.translation = value.truncate(),
            Property::Rotation => self.rotation = rotation(value),
            Property::Scale => self.scale = value.truncate(),
        }
        self
    }
}

#[derive(Clone, Debug)]
pub struct MovingNode {
    pub name: String,
    /// The nearest moving node above it, which comes before it in the scene's list.
    pub parent: Option<usize>,
    /// From its own parent's coordinates to the world's, with every node at rest.
    pub world_from_parent: DAffine3,
    /// Its transform must have an inverse.
    pub rest: NodePose,
    /// The name of the clip that the tracks are from, and the seconds after which that starts again.
    pub clip: String,
    pub loop_seconds: f64,
    /// With none, the node only groups some instances.
    pub tracks: Vec<Track>,
    /// Its clip does not loop. It plays once when the player stands on the node, and waits half way until they step off.
    pub is_lift: bool,
    /// Version 1 of the script language had no such node, and its scripts do not see it.
    pub is_addition: bool,
}

impl MovingNode {
    /// Where its zero is at rest.
    pub fn origin(&self) -> DVec3 {
        self.world_from_parent.transform_point3(self.rest.translation)
    }

    /// The motion of `nodes[index]` at that time.
    pub fn motion(nodes: &[Self], index: usize, time: impl Into<AnimationTime>) -> DAffine3 {
        let time: AnimationTime = time.into();
        let node = &nodes[index];
        let inherited = node.parent.map_or(DAffine3::IDENTITY, |parent| Self::motion(nodes, parent, time));
        if node.tracks.is_empty() {
            return inherited;
        }
        let in_clip = if node.is_lift {
            time.rides.start_of(index).map_or(0.0, |start| time.seconds - start)
        } else if node.loop_seconds > 0.0 {
            time.seconds % node.loop_seconds
        } else {
            0.0
        };
        let pose = node.tracks.iter().fold(node.rest, |pose, track| pose.with(track, in_clip));
        inherited
            * node.world_from_parent
            * pose.transform()
            * (node.world_from_parent * node.rest.transform()).inverse()
    }
}

/// How far a level's animations have played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnimationTime {
    pub seconds: f64,
    pub rides: Rides,
}

impl From<f64> for AnimationTime {
    fn from(seconds: f64) -> Self {
        Self { seconds, rides: Rides::default() }
    }
}

/// The lifts that are under way. There is room for only a few, so that every frame of a replay can keep a copy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rides([Option<Ride>; 4]);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ride {
    node: usize,
    /// When its clip began, put off by however long it has waited since.
    start: f64,
}

impl Rides {
    /// Ends the rides that are over, and starts or holds that of the node which the player `stands_on`.
    pub fn update(&mut self, nodes: &[MovingNode], stands_on: Option<usize>, seconds: f64) {
        for slot in &mut self.0 {
            slot.take_if(|ride| seconds - ride.start >= nodes[ride.node].loop_seconds);
        }
        let Some(node) = stands_on.filter(|&node| nodes[node].is_lift) else { return };
        if let Some(ride) = self.0.iter_mut().flatten().find(|ride| ride.node == node) {
            let half_way = nodes[node].loop_seconds / 2.0;
            let place = |seconds: f64| nodes[node].tracks[0].at(seconds);
            // One that has set off back is not turned round.
            if seconds - ride.start > half_way && place(seconds - ride.start).abs_diff_eq(place(half_way), 1e-9) {
                ride.start = seconds - half_way;
            }
        } else if let Some(slot) = self.0.iter_mut().find(|slot| slot.is_none()) {
            *slot = Some(Ride { node, start: seconds });
        }
    }

    fn start_of(&self, node: usize) -> Option<f64> {
        self.0.iter().flatten().find(|ride| ride.node == node).map(|ride| ride.start)
    }
}
