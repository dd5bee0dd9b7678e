//! The passes. Each has a WGSL file of the same name, owns its targets and its parameters, and returns its output.
//!
//! `hdr` is the picture's light before exposure. Its alpha is the *scene alpha*: 0 on the player's body and 1 elsewhere.

mod ambient;
mod ambient_occlusion;
mod bloom;
mod contact_shadow;
mod cutaway_mask;
mod debug_view;
mod gbuffer;
mod ghost;
mod lamp_shadows;
mod lighting;
mod motion_blur;
mod motion_vectors;
mod outline;
mod shadows;
mod silhouette;
mod skinning;
mod taa;
mod tone_map;
mod transparent;
mod underwater;
mod upscale;

use std::collections::BTreeSet;

pub(crate) use ambient::{AmbientLayers, AmbientPass};
pub(crate) use ambient_occlusion::AmbientOcclusionPass;
pub(crate) use bloom::BloomPass;
pub(crate) use contact_shadow::ContactShadowPass;
pub(crate) use debug_view::{DebugSources, DebugViewPass};
pub(crate) use gbuffer::GBufferPass;
pub(crate) use ghost::GhostPass;
pub(crate) use lamp_shadows::{LampShadowPass, LampShadows};
pub(crate) use lighting::LightingPass;
pub(crate) use motion_blur::MotionBlurPass;
pub(crate) use motion_vectors::MotionVectorPass;
pub(crate) use outline::OutlinePass;
pub(crate) use shadows::{ShadowPass, Shadows};
pub(crate) use silhouette::SilhouettePass;
pub(crate) use skinning::{PosedBody, SkinningPass};
pub(crate) use taa::TaaPass;
pub(crate) use tone_map::ToneMapPass;
pub(crate) use transparent::TransparentPass;
pub(crate) use underwater::UnderwaterPass;
pub(crate) use upscale::UpscalePass;

use boomcam_scene::Scene;

use crate::Gpu;
use crate::stage::ShaderKey;

/// The pipelines that depend on a scene's materials and its light. The stage owns them, so that they are built while it loads.
pub(crate) struct MaterialPipelines {
    pub shadows: shadows::Pipelines,
    gbuffer: gbuffer::Pipelines,
    ambient: Vec<ambient::Pipelines>,
    lighting: lighting::Pipelines,
    transparent: transparent::Pipelines,
}

impl MaterialPipelines {
    pub fn new(gpu: &Gpu, keys: &BTreeSet<ShaderKey>, scene: &Scene) -> Self {
        let is_baked = scene.baked_light.is_some();
        let (blended, opaque): (Vec<ShaderKey>, Vec<ShaderKey>) = keys.iter().partition(|key| key.blended);
        Self {
            shadows: shadows::pipelines(gpu, &opaque),
            gbuffer: gbuffer::pipelines(gpu, &opaque),
            ambient: if is_baked {
                Vec::new()
            } else {
                ambient::pipelines(gpu, !blended.is_empty(), !scene.lamps.is_empty())
            },
            lighting: lighting::pipelines(gpu, is_baked),
            transparent: transparent::pipelines(gpu, &blended, is_baked),
        }
    }
}
