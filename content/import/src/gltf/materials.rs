//! The materials that the shown scene uses, and the images that they need.

use std::borrow::Cow;
use std::collections::HashMap;

use boomcam_scene::{Alpha, Lighting, Material, Sampling, Scene, Texture, Wrap};
use glam::{DAffine2, DVec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde_json::Value;

use super::document::{Document, file_name, typed};
use crate::error::{Fault, Result};
use crate::images::alpha::{self, Opacity};
use crate::images::{self, Encoded};

/// The share of its opacity that a surface loses if it transmits all light. The rest keeps glass visible.
const CLEAREST_GLASS: f32 = 0.75;

/// Which of a primitive's UV sets a texture reads, and how that is transformed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mapping {
    pub set: u32,
    pub transform: DAffine2,
}

impl Mapping {
    fn of(info: &Value) -> Self {
        let transform = &info["extensions"]["KHR_texture_transform"];
        let pair =
            |key: &str, default: f64| DVec2::from([0, 1].map(|axis| transform[key][axis].as_f64().unwrap_or(default)));
        // The rotation is counter-clockwise as an image is seen, and V points down.
        let angle = -transform["rotation"].as_f64().unwrap_or(0.0);
        Self {
            set: transform["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0) as u32,
            transform: DAffine2::from_scale_angle_translation(pair("scale", 1.0), angle, pair("offset", 0.0)),
        }
    }
}

#[derive(Default)]
pub(super) struct Materials {
    materials: Vec<Material>,
    known: HashMap<Option<usize>, (usize, Vec<Mapping>)>,
    images: Vec<Index<json::Image>>,
    /// Each image's place in that list, by its index in the file.
    image_places: HashMap<usize, usize>,
    /// The materials that have a transmission texture.
    transmissions: Vec<(usize, Texture, Opacity)>,
    /// Textures left out because a vertex carries two pairs of coordinates, and they need a third.
    differently_mapped: usize,
}

impl Materials {
    /// The scene's index of a file's material, and the one or two mappings that its textures share.
    pub fn get(
        &mut self,
        document: &Document<'_>,
        index: Option<Index<json::Material>>,
    ) -> Result<(usize, &[Mapping])> {
        let key = index.map(|index| index.value());
        if !self.known.contains_key(&key) {
            let (material, mappings) = match index {
                Some(index) => self.convert(document, index)?,
                None => (Material::grid(), Vec::new()),
            };
            self.known.insert(key, (self.materials.len(), mappings));
            self.materials.push(material);
        }
        Ok((self.known[&key].0, &self.known[&key].1))
    }

    /// Gives the scene the materials and their images.
    pub fn finish(self, document: &Document<'_>, scene: &mut Scene) -> Result<()> {
        scene.materials = self.materials;
        if self.differently_mapped > 0 {
            let count = self.differently_mapped;
            scene
                .warnings
                .push(format!("textures left out for needing a third set of coordinates in one material: {count}"));
        }
        // A file that several images name is read once.
        let mut sources = Vec::new();
        let mut by_uri: HashMap<&str, usize> = HashMap::new();
        let mut source_of_image = Vec::new();
        for image in self.images {
            let uri = document
                .get(image)
                .ok()
                .filter(|image| image.buffer_view.is_none())
                .and_then(|image| image.uri.as_deref());
            let source = uri.map_or(sources.len(), |uri| *by_uri.entry(uri).or_insert(sources.len()));
            if source == sources.len() {
                sources.push(encoded(document, image));
            }
            source_of_image.push(source);
        }
        for texture in scene.materials.iter_mut().flat_map(Material::textures_mut).flatten() {
            texture.image = source_of_image[texture.image];
        }
        let decoded = images::decode_into(scene, sources, document.source.progress)?;
        let found = |(material, texture, opacity): (usize, Texture, Opacity)| {
            Some((material, Texture { image: decoded[source_of_image[texture.image]]?, ..texture }, opacity))
        };
        alpha::merge(scene, self.transmissions.into_iter().filter_map(found))
    }

    fn convert(&mut self, document: &Document<'_>, index: Index<json::Material>) -> Result<(Material, Vec<Mapping>)> {
        let (source, json) = (document.get(index)?, &document.json["materials"][index.value()]);
        let (pbr, pbr_json) = (&source.pbr_metallic_roughness, &json["pbrMetallicRoughness"]);
        let unlit = json["extensions"].get("KHR_materials_unlit").is_some();
        let emissive_strength = json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64();

        let glossy = json["extensions"].get("KHR_materials_pbrSpecularGlossiness");

        let mut mappings: Vec<Mapping> = Vec::new();
        let mut texture = |info: &Value, needs_light: bool| -> Result<Option<Texture>> {
            let Some(index) = info["index"].as_u64().filter(|_| !(unlit && needs_light)) else {
                return Ok(None);
            };
            let mapping = Mapping::of(info);
            if mappings.len() < 2 && !mappings.contains(&mapping) {
                mappings.push(mapping);
            }
            let Some(slot) = mappings.iter().position(|&known| known == mapping) else {
                self.differently_mapped += 1;
                return Ok(None);
            };
            Ok(Some(Texture { uses_second_uv: slot == 1, ..self.texture(document, Index::new(index as u32))? }))
        };
        let mut material = Material {
            second_color_texture: None,
            name: json["name"].as_str().unwrap_or_default().into(),
            base_color: Vec4::from(pbr.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE),
            base_color_texture: texture(
                glossy.map_or(&pbr_json["baseColorTexture"], |glossy| &glossy["diffuseTexture"]),
                false,
            )?,
            emissive: Vec3::from(source.emissive_factor.0) * emissive_strength.unwrap_or(1.0) as f32,
            emissive_texture: texture(&json["emissiveTexture"], true)?,
            metallic: pbr.metallic_factor.0.clamp(0.0, 1.0),
            roughness: pbr.roughness_factor.0.clamp(0.0, 1.0),
            metallic_roughness_texture: texture(&pbr_json["metallicRoughnessTexture"], true)?,
            normal_texture: texture(&json["normalTexture"], true)?,
            normal_scale: source.normal_texture.as_ref().map_or(1.0, |normal| normal.scale),
            occlusion_texture: texture(&json["occlusionTexture"], true)?,
            occlusion_strength: source.occlusion_texture.as_ref().map_or(1.0, |occlusion| occlusion.strength.0),
            alpha: match source.alpha_mode {
                Checked::Valid(AlphaMode::Mask) => {
                    Alpha::Mask { cutoff: source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0) }
                }
                Checked::Valid(AlphaMode::Blend) => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            double_sided: source.double_sided,
            lighting: if unlit { Lighting::Unlit } else { Lighting::Lit },
            lightmap: None,
            grid: false,
            water: false,
        };
        if source.emissive_texture.is_some() && material.emissive_texture.is_none() {
            material.emissive = Vec3::ZERO;
        }
        if let Some(glossy) = glossy {
            material.base_color =
                typed(&glossy["diffuseFactor"]).map_or(Vec4::ONE, Vec4::from_array).clamp(Vec4::ZERO, Vec4::ONE);
            let glossiness = glossy["glossinessFactor"].as_f64().unwrap_or(1.0).clamp(0.0, 1.0) as f32;
            (material.metallic, material.roughness) = (0.0, (1.0 - glossiness).max(0.4));
        }
        let transmission = &json["extensions"]["KHR_materials_transmission"];
        if let Some(share) = transmission["transmissionFactor"].as_f64().filter(|&share| share > 0.0) {
            let clearness = CLEAREST_GLASS * share.min(1.0) as f32;
            material.alpha = Alpha::Blend;
            // It is merged into the base colour's texture, so it must be laid out as that is.
            let fits = |own: &Texture| {
                material.base_color_texture.is_none_or(|base| base.uses_second_uv == own.uses_second_uv)
            };
            match texture(&transmission["transmissionTexture"], false)?.filter(fits) {
                Some(own) => self.transmissions.push((
                    self.materials.len(),
                    own,
                    Opacity::Transmission((255.0 * clearness) as u8),
                )),
                None => material.base_color.w *= 1.0 - clearness,
            }
        }
        Ok((material, mappings))
    }

    fn texture(&mut self, document: &Document<'_>, index: Index<json::Texture>) -> Result<Texture> {
        let texture = document.get(index)?;
        let extensions = &document.json["textures"][index.value()]["extensions"];
        let newer =
            ["EXT_texture_webp", "KHR_texture_basisu"].iter().find_map(|name| extensions[name]["source"].as_u64());
        let source = newer.map_or(texture.source, |source| Index::new(source as u32));
        let image = *self.image_places.entry(source.value()).or_insert_with(|| {
            self.images.push(source);
            self.images.len() - 1
        });
        let sampler = texture.sampler.map(|sampler| document.get(sampler)).transpose()?;
        let wrap = |mode: Checked<WrappingMode>| match mode {
            Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        let sampling = sampler.map_or(Sampling::default(), |sampler| Sampling {
            wrap: [wrap(sampler.wrap_s), wrap(sampler.wrap_t)],
            nearest: sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)),
        });
        Ok(Texture { sampling, ..Texture::repeating(image) })
    }
}

fn encoded<'a>(document: &'a Document<'_>, index: Index<json::Image>) -> Encoded<'a> {
    let Ok(image) = document.get(index) else {
        return Encoded { name: "a texture".into(), bytes: Err(Fault::new("it names no image that the file has")) };
    };
    let name = image.uri.as_deref().and_then(file_name).unwrap_or_else(|| format!("images[{}]", index.value()));
    let bytes = match (image.buffer_view, &image.uri) {
        (Some(view), _) => document.view(view).map(|(bytes, _)| Cow::Borrowed(bytes)),
        (None, Some(uri)) => document.fetch(uri).map(Cow::Owned),
        (None, None) => Err(Fault::new("it has neither a uri nor a bufferView")),
    };
    Encoded { name, bytes }
}
