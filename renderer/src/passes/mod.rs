//! The passes. Each has a WGSL file of the same name, but for the shadows, which are drawn with `depth`.

mod blended;
mod debug_view;
mod depth;
mod gbuffer;
mod lighting;
mod mesh_pipeline;
mod motion_blur;
mod occlusion;
mod outline;
mod resolve;
mod shadows;
mod silhouette;
mod tone_map;
mod upscale;

pub(crate) use blended::Blended;
pub(crate) use debug_view::DebugViewer;
pub(crate) use depth::DepthOnly;
pub(crate) use gbuffer::GBuffer;
pub(crate) use lighting::Lighting;
pub(crate) use motion_blur::MotionBlur;
pub(crate) use occlusion::Occlusion;
pub(crate) use outline::{Outline, WIDEST_RING, ring_region};
pub(crate) use resolve::Resolve;
pub(crate) use shadows::ShadowMap;
pub(crate) use silhouette::Silhouette;
pub(crate) use tone_map::ToneMap;
pub(crate) use upscale::Upscale;
