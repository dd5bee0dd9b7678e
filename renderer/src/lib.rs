//! A deferred renderer. It draws a scene from a viewpoint into the caller's texture, and knows nothing of zoom.
//!
//! A [`Stage`] is a scene on the GPU, which any number of views can share. A [`View`] owns its targets, and
//! [`View::render`] lists the passes.

mod atmosphere;
mod batch;
mod cascades;
mod cover;
mod encoder;
mod frustum;
mod gpu;
mod kit;
mod lights;
mod offscreen;
mod passes;
mod plan;
mod region;
mod screen_pass;
mod stage;
mod targets;
mod uniforms;
mod view;

pub use gpu::{Gpu, GpuError};
pub use offscreen::Offscreen;
pub use stage::Stage;
pub use view::{FrameStats, View};
