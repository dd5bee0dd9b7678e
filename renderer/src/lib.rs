//! A deferred renderer. It draws a scene from a viewpoint into the caller's texture, and knows nothing of zoom.
//!
//! A [`Stage`] is a scene on the GPU, which any number of views can share. A [`View`] owns the passes, each pass owns
//! its targets, and [`View::render`] lists them in order. [`Caps`] holds what differs on a software adapter.

mod bind_groups;
mod caps;
mod cascades;
mod draws;
mod encoder;
mod exposure;
mod far_lamps;
mod frame;
mod frustum;
mod gpu;
mod instance_data;
mod kit;
mod lamps;
mod lights;
mod mesh_pipeline;
mod occlusion_culler;
mod offscreen;
mod passes;
mod pipeline;
mod region;
mod screen_pipeline;
mod shadow_map;
mod sky;
mod stage;
mod timer;
mod uniforms;
mod view;
mod visibility;

pub use caps::Caps;
pub use encoder::FrameStats;
pub use gpu::{Gpu, GpuError};
pub use offscreen::Offscreen;
pub use stage::{LightPace, Stage};
pub use view::View;
