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
    /// It was added to a built-in level after version 1 of the script language, whose scripts do not see it.
    pub is_addition: bool,
}

impl MovingNode {
    /// Where its zero is at rest.
    pub fn origin(&self) -> DVec3 {
        self.world_from_parent.transform_point3(self.rest.translation)
    }

    /// The motion of `nodes[index]`, `seconds` after the animations began.
    pub fn motion(nodes: &[Self], index: usize, seconds: f64) -> DAffine3 {
        let node = &nodes[index];
        let inherited = node.parent.map_or(DAffine3::IDENTITY, |parent| Self::motion(nodes, parent, seconds));
        if node.tracks.is_empty() {
            return inherited;
        }
        let in_clip = if node.loop_seconds > 0.0 { seconds % node.loop_seconds } else { 0.0 };
        let pose = node.tracks.iter().fold(node.rest, |pose, track| pose.with(track, in_clip));
        inherited
            * node.world_from_parent
            * pose.transform()
            * (node.world_from_parent * node.rest.transform()).inverse()
    }
}
