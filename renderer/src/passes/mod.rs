//! The passes. Each has a WGSL file of the same name, and the G-buffer has `hole` too.

mod blended;
mod debug_view;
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
pub(crate) use gbuffer::GBuffer;
pub(crate) use lighting::Lighting;
pub(crate) use motion_blur::MotionBlur;
pub(crate) use occlusion::Occlusion;
pub(crate) use outline::{Outline, WIDEST_RING};
pub(crate) use resolve::Resolve;
pub(crate) use shadows::{Casters, ShadowMap};
pub(crate) use silhouette::Silhouette;
pub(crate) use tone_map::ToneMap;
pub(crate) use upscale::Upscale;
