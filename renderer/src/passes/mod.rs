//! The passes. Each has a WGSL file of the same name.

mod blended;
mod debug_view;
mod gbuffer;
mod lighting;
mod mesh_pipeline;
mod shadows;
mod tone_map;

pub(crate) use blended::Blended;
pub(crate) use debug_view::DebugViewer;
pub(crate) use gbuffer::GBuffer;
pub(crate) use lighting::Lighting;
pub(crate) use shadows::{ShadowCasters, ShadowMap};
pub(crate) use tone_map::ToneMap;
