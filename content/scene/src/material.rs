//! What a surface looks like, in glTF's metallic-roughness terms.

use std::collections::HashMap;
use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec3, Vec4};

use crate::linear_from_srgb;

/// The light that a lightmap's white stands for.
pub const LIGHTMAP_RANGE: f32 = 4.0;

/// The three directions of Source's bumped lightmaps, along a texture's U, its V and the surface's normal.
pub const BUMP_BASIS: [Vec3; 3] = [
    Vec3::new(0.816_497, 0.0, 0.577_35),
    Vec3::new(-0.408_248, FRAC_1_SQRT_2, 0.577_35),
    Vec3::new(-0.408_248, -FRAC_1_SQRT_2, 0.577_35),
];

/// Eight-bit RGBA pixels, top row first. The slot that uses an image decides whether it is sRGB.
#[derive(Clone, Debug)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

/// The ways of packing 4 x 4 pixels into a block that desktop GPUs read as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockFormat {
    Bc1,
    Bc2,
    Bc3,
    Bc7,
}

/// The blocks of an [`Image`] whose file was compressed for a GPU.
#[derive(Clone, Debug)]
pub struct CompressedImage {
    pub format: BlockFormat,
    /// The mipmaps that the file has, the largest first.
    pub levels: Vec<Vec<u8>>,
}

/// By the index of the image that each is another form of.
pub type CompressedImages = HashMap<usize, CompressedImage>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    pub wrap: [Wrap; 2],
    /// Magnifies to hard-edged texels, as pixel art wants.
    pub nearest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texture {
    /// An index into the scene's images.
    pub image: usize,
    pub sampling: Sampling,
    pub uses_second_uv: bool,
}

impl Texture {
    pub fn repeating(image: usize) -> Self {
        Self { image, sampling: Sampling::default(), uses_second_uv: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Opaque,
    Mask {
        cutoff: f32,
    },
    Blend,
    /// Its light is added to what is behind it.
    Add,
}

impl Alpha {
    pub fn is_blended(self) -> bool {
        matches!(self, Self::Blend | Self::Add)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    /// By the sun, the sky and lamps.
    Lit,
    /// By its lightmap, or else by its vertices' colours alone.
    Baked,
    /// By one texel of its lightmap for each vertex, so that instances can share a shape and differ in their light. A vertex's
    /// second U numbers its texel, counted row by row from the instance's first.
    BakedByVertex,
    Unlit,
}

/// Colours are linear.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// What the level's file calls it, for reports. It may be empty.
    pub name: String,
    pub base_color: Vec4,
    pub base_color_texture: Option<Texture>,
    /// The base colour fades into this as the vertices' alpha falls, as a terrain's grass does into its rock.
    pub second_color_texture: Option<Texture>,
    pub metallic: f32,
    pub roughness: f32,
    /// Roughness in green, metalness in blue.
    pub metallic_roughness_texture: Option<Texture>,
    pub normal_texture: Option<Texture>,
    pub normal_scale: f32,
    /// Occlusion in red.
    pub occlusion_texture: Option<Texture>,
    pub occlusion_strength: f32,
    pub emissive: Vec3,
    pub emissive_texture: Option<Texture>,
    pub alpha: Alpha,
    pub double_sided: bool,
    pub lighting: Lighting,
    /// Read at the second UV. With a normal texture, its lower half tells where the light in its upper half comes from: each
    /// channel is how much brighter a surface is if it leans along one of [`BUMP_BASIS`].
    pub lightmap: Option<Texture>,
    /// Draws a metre grid over the base colour, so that a surface with no texture still shows its shape and size.
    pub grid: bool,
    /// Its normal map ripples, and it mirrors more at a slant.
    pub water: bool,
}

impl Material {
    /// A matt, opaque surface of one colour.
    pub fn plain(color: Vec3) -> Self {
        Self {
            name: String::new(),
            base_color: color.extend(1.0),
            base_color_texture: None,
            second_color_texture: None,
            metallic: 0.0,
            roughness: 0.85,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            lighting: Lighting::Lit,
            lightmap: None,
            grid: false,
            water: false,
        }
    }

    /// What a surface gets when its file gives it no material.
    pub fn grid() -> Self {
        Self { grid: true, ..Self::plain(Vec3::new(0.58, 0.56, 0.51)) }
    }

    /// Whether enough shows through it for a body behind it to be seen. Its alpha mode alone does not tell, since
    /// exporters often mark a solid material as blended or cut out.
    pub fn is_see_through(&self, images: &[Image]) -> bool {
        const MOST_OPAQUE_GLASS: f32 = 0.5;
        const DENSEST_CUT_OUT: f32 = 0.8;
        /// A prime, so that the samples do not line up with a fence's pattern.
        const SAMPLES: usize = 4093;

        let pixels = self.base_color_texture.map_or(&[[u8::MAX; 4]][..], |texture| &images[texture.image].pixels);
        let mean = |opacity: &dyn Fn(f32) -> f32| {
            let alpha =
                |sample: usize| f32::from(pixels[sample * pixels.len() / SAMPLES][3]) / 255.0 * self.base_color.w;
            (0..SAMPLES).map(|sample| opacity(alpha(sample))).sum::<f32>() / SAMPLES as f32
        };
        match self.alpha {
            Alpha::Opaque => false,
            Alpha::Add => true,
            Alpha::Blend => mean(&|alpha| alpha) < MOST_OPAQUE_GLASS,
            Alpha::Mask { cutoff } => mean(&|alpha| f32::from(alpha >= cutoff)) < DENSEST_CUT_OUT,
        }
    }

    /// The base colour, averaged over a sample of its texture.
    pub fn mean_color(&self, images: &[Image]) -> Vec3 {
        /// A prime, so that the samples do not line up with a pattern.
        const SAMPLES: usize = 61;
        let pixels = self.base_color_texture.map_or(&[[u8::MAX; 4]][..], |texture| &images[texture.image].pixels);
        let sample = |index: usize| Vec3::from_slice(&pixels[index * pixels.len() / SAMPLES].map(f32::from)) / 255.0;
        let sum: Vec3 = (0..SAMPLES).map(|index| sample(index).map(linear_from_srgb)).sum();
        self.base_color.truncate() * sum / SAMPLES as f32
    }

    /// Base colour, metallic-roughness, normal, occlusion, emissive, the lightmap and the second colour, in that order.
    pub fn textures(&self) -> [Option<Texture>; 7] {
        [
            self.base_color_texture,
            self.metallic_roughness_texture,
            self.normal_texture,
            self.occlusion_texture,
            self.emissive_texture,
            self.lightmap,
            self.second_color_texture,
        ]
    }

    /// The same, to change.
    pub fn textures_mut(&mut self) -> [&mut Option<Texture>; 7] {
        [
            &mut self.base_color_texture,
            &mut self.metallic_roughness_texture,
            &mut self.normal_texture,
            &mut self.occlusion_texture,
            &mut self.emissive_texture,
            &mut self.lightmap,
            &mut self.second_color_texture,
        ]
    }
}
