//! Plain types that the importers make and the renderer and physics read.
//!
//! A [`Scene`] is [`Shape`]s, which hold geometry, and [`Instance`]s, which each place one shape. Positions in the
//! world and transforms are f64. A shape's vertices are f32 and near its own zero, so they keep their precision
//! however far out an instance stands.

mod avatar;
mod bounds;
mod color;
mod draw_list;
mod instance;
mod light;
mod material;
mod moving_node;
mod prop;
mod render_settings;
mod scene;
mod shape;
mod zone;

pub use avatar::{Animation, Avatar, BodyPart, Cycle, Joint, JointPose, Layer, Motion, Skin, place_joints};
pub use bounds::Bounds;
pub use color::{linear_from_srgb, srgb_from_linear};
pub use draw_list::{BodyDraw, CutawayDraw, DrawList, Moment, PropDraw, Rings, Viewpoint, WaterDraw};
pub use instance::{Instance, Roles};
pub use light::{AmbientCube, BakedLight, Cone, Lamp, point_in_triangle};
pub use material::{
    Alpha, BUMP_BASIS, BlockFormat, CompressedImage, CompressedImages, Image, LIGHTMAP_RANGE, Lighting, Material,
    Sampling, Texture, Wrap,
};
pub use moving_node::{AnimationTime, Interpolation, MovingNode, NodePose, Property, Rides, Track};
pub use prop::{Behaviour, Prop};
pub use render_settings::{DebugView, RenderSettings, ShadowSettings, SunSettings};
pub use scene::{Landmark, Place, Scene};
pub use shape::{Shape, Vertex};
pub use zone::{Target, Zone, ZoneKeys};
