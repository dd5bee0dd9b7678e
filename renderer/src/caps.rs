//! Every choice that differs between a GPU and a software adapter.
//!
//! The software set works round the faults and costs of Mesa's lavapipe. It is chosen once, when the device is opened,
//! and no other code asks what kind of adapter it has. Both sets draw the same picture, apart from texture filtering.
//!
//! Two loops, in `material.wgsl` and `motion_blur.wgsl`, test their condition last for Mesa's sake. That is the same work
//! on any adapter, so it needs no switch.

use crate::GpuError;

/// Set to `gpu` or `software`, it forces that set on any adapter.
const VARIABLE: &str = "BOOMCAM_CAPS";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    /// Shaders make a branch on a uniform seem to vary by pixel. Otherwise Mesa 22 can compile the shader again for
    /// every draw, and never free it.
    pub disguises_uniform_branches: bool,
    /// Shaders filter slanting textures with a few taps of their own. Mesa's anisotropic sampler walks a pixel's whole
    /// footprint, which on a face seen edge-on can take it many minutes.
    pub filters_in_shader: bool,
    /// Shaders read a single texel through a sampler, which Mesa does much faster than a load.
    pub samples_instead_of_loading: bool,
    /// A pass that writes every pixel of a target does not clear it first. In software a clear is one more write of
    /// the whole target, whereas on a tiled GPU it saves reading the target in.
    pub skips_needless_clears: bool,
    /// The most triangles in a chunk. Software pays for each triangle, so it gains by culling finely. A GPU pays for
    /// each draw.
    pub chunk_triangles: usize,
    /// About how many triangles cost as much as a draw does. Copies of a mesh share a draw, even if that wastes this many
    /// on copies that are out of view. With `None`, each copy has a draw of its own.
    pub triangles_per_draw: Option<usize>,
    /// Draws are grouped by pipeline and material. Software would rather have them all nearest first.
    pub sorts_by_state: bool,
    /// Textures that came in blocks stay so, if the adapter can read them. Software would decode a block at every sample.
    pub keeps_textures_compressed: bool,
    /// With two, the CPU prepares a frame while the GPU draws the last. In software they are the same cores, and a
    /// frame that waited would only show older input.
    pub frames_in_flight: u32,
    /// With more triangles than this in view, the CPU's occlusion culler looks for hidden ones. `None` turns it off.
    pub occlusion_culling_from: Option<usize>,
    /// A pipeline is compiled when it is first drawn with. Software generates its machine code at that moment anyway, and
    /// most pipelines are never drawn with. On a GPU that would be a hitch in play.
    pub defers_pipelines: bool,
    /// A window should start with the low picture preset, or it would be too slow to play.
    pub prefers_low_preset: bool,
}

impl Caps {
    pub const GPU: Self = Self {
        disguises_uniform_branches: false,
        filters_in_shader: false,
        samples_instead_of_loading: false,
        skips_needless_clears: false,
        chunk_triangles: 8192,
        triangles_per_draw: Some(32_768),
        sorts_by_state: true,
        keeps_textures_compressed: true,
        frames_in_flight: 2,
        occlusion_culling_from: None,
        defers_pipelines: false,
        prefers_low_preset: false,
    };

    pub const SOFTWARE: Self = Self {
        disguises_uniform_branches: true,
        filters_in_shader: true,
        samples_instead_of_loading: true,
        skips_needless_clears: true,
        chunk_triangles: 512,
        triangles_per_draw: None,
        sorts_by_state: false,
        keeps_textures_compressed: false,
        frames_in_flight: 1,
        occlusion_culling_from: Some(20_000),
        defers_pipelines: true,
        prefers_low_preset: true,
    };

    /// The set that the environment asks for, or else the one that suits the adapter.
    pub(crate) fn choose(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        let forced = std::env::var_os(VARIABLE).unwrap_or_default();
        Self::named_or_suited(&forced.to_string_lossy(), adapter.get_info().device_type)
    }

    fn named_or_suited(name: &str, device_type: wgpu::DeviceType) -> Result<Self, GpuError> {
        match name {
            "gpu" => Ok(Self::GPU),
            "software" => Ok(Self::SOFTWARE),
            "" if device_type == wgpu::DeviceType::Cpu => Ok(Self::SOFTWARE),
            "" => Ok(Self::GPU),
            other => Err(GpuError::UnknownCaps { variable: VARIABLE, value: other.into() }),
        }
    }

    /// The names that the WGSL tests with `#ifdef`.
    pub(crate) fn shader_defines(&self) -> Vec<&'static str> {
        let defines = [
            self.disguises_uniform_branches.then_some("DISGUISES_UNIFORM_BRANCHES"),
            self.filters_in_shader.then_some("FILTERS_IN_SHADER"),
            self.samples_instead_of_loading.then_some("SAMPLES_INSTEAD_OF_LOADING"),
        ];
        defines.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other, VirtualGpu};

    use super::*;

    #[test]
    fn only_a_software_adapter_gets_the_workarounds_unless_they_are_forced() {
        let choose = |name, device_type| Caps::named_or_suited(name, device_type).unwrap();
        for device_type in [DiscreteGpu, IntegratedGpu, VirtualGpu, Other] {
            assert_eq!(choose("", device_type), Caps::GPU);
            assert_eq!(choose("software", device_type), Caps::SOFTWARE);
        }
        assert_eq!(choose("", Cpu), Caps::SOFTWARE);
        assert_eq!(choose("gpu", Cpu), Caps::GPU);
    }

    #[test]
    fn each_workaround_in_the_shaders_is_built_only_when_it_is_defined() {
        let expressions = |defines: &[&str]| -> usize {
            let modules = boomcam_shaders::compose(defines).unwrap();
            let functions = modules.iter().flat_map(|(_, module)| module.functions.iter());
            functions.map(|(_, function)| function.expressions.len()).sum()
        };
        let plain = expressions(&Caps::GPU.shader_defines());
        for define in Caps::SOFTWARE.shader_defines() {
            assert_ne!(expressions(&[define]), plain, "{define}");
        }
    }
}
