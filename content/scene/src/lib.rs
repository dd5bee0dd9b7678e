//! Plain types that the importers make and the renderer and physics read.
//!
//! Positions are f64 in the map's own coordinates. A mesh's vertices are f32 about its f64 origin.

mod avatar;
mod bounds;
mod color;
mod draw_list;
mod light;
mod material;
mod mesh;
mod prop;
mod render_settings;
mod scene;

pub use avatar::{Animation, Avatar, BodyPart, Cycle, Joint, JointPose, Layer, Motion, Skin, place_joints};
pub use bounds::Bounds;
pub use color::{linear_from_srgb, srgb_from_linear};
pub use draw_list::{BodyDraw, Cutaway, DrawList, Moment, PropDraw, Rings, Viewpoint};
pub use light::{BakedLight, Lamp, point_in_triangle};
pub use material::{Alpha, Image, LIGHTMAP_RANGE, Lighting, Material, Sampling, Texture, Wrap};
pub use mesh::{Mesh, Model, Roles, ShapeId, Vertex};
pub use prop::{Behaviour, Prop};
pub use render_settings::{DebugView, RenderSettings, ShadowSettings, SunSettings};
pub use scene::{Landmark, Place, Scene};
