//! The materials that the shown scene uses, and the images that they need.

use std::borrow::Cow;
use std::collections::HashMap;

use boomcam_scene::{Alpha, Material, Sampling, Scene, Texture, Wrap};
use glam::{DAffine2, DVec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde_json::Value;

use super::document::{Document, file_name};
use crate::error::{Fault, Result};
use crate::images::Encoded;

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
    known: HashMap<Option<usize>, (usize, Mapping)>,
    images: Vec<Index<json::Image>>,
    /// Textures left out because a vertex carries one pair of coordinates, and they need another.
    differently_mapped: usize,
}

impl Materials {
    /// The scene's index of a file's material, and the mapping that its textures share.
    pub fn get(&mut self, document: &Document<'_>, index: Option<Index<json::Material>>) -> Result<(usize, Mapping)> {
        let key = index.map(|index| index.value());
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let (material, mapping) = match index {
            Some(index) => self.convert(document, index)?,
            None => (Material::grid(), Mapping::default()),
        };
        self.known.insert(key, (self.materials.len(), mapping));
        self.materials.push(material);
        Ok((self.materials.len() - 1, mapping))
    }

    pub fn finish<'a>(self, document: &'a Document<'_>, scene: &mut Scene) -> Vec<Encoded<'a>> {
        scene.materials = self.materials;
        if self.differently_mapped > 0 {
            let count = self.differently_mapped;
            scene
                .warnings
                .push(format!("textures left out for using other coordinates than their material's first: {count}"));
        }
        self.images.into_iter().map(|image| encoded(document, image)).collect()
    }

    fn convert(&mut self, document: &Document<'_>, index: Index<json::Material>) -> Result<(Material, Mapping)> {
        let (source, json) = (document.get(index)?, &document.json["materials"][index.value()]);
        let (pbr, pbr_json) = (&source.pbr_metallic_roughness, &json["pbrMetallicRoughness"]);
        let unlit = json["extensions"].get("KHR_materials_unlit").is_some();
        let emissive_strength = json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64();

        let mut shared: Option<Mapping> = None;
        let mut texture = |info: &Value, needs_light: bool| -> Result<Option<Texture>> {
            let Some(index) = info["index"].as_u64().filter(|_| !(unlit && needs_light)) else {
                return Ok(None);
            };
            if *shared.get_or_insert(Mapping::of(info)) != Mapping::of(info) {
                self.differently_mapped += 1;
                return Ok(None);
            }
            self.texture(document, Index::new(index as u32)).map(Some)
        };
        let mut material = Material {
            base_color: Vec4::from(pbr.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE),
            base_color_texture: texture(&pbr_json["baseColorTexture"], false)?,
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
            unlit,
            grid: false,
            water: false,
        };
        if source.emissive_texture.is_some() && material.emissive_texture.is_none() {
            material.emissive = Vec3::ZERO;
        }
        Ok((material, shared.unwrap_or_default()))
    }

    fn texture(&mut self, document: &Document<'_>, index: Index<json::Texture>) -> Result<Texture> {
        let texture = document.get(index)?;
        let webp = document.json["textures"][index.value()]["extensions"]["EXT_texture_webp"]["source"].as_u64();
        let source = webp.map_or(texture.source, |source| Index::new(source as u32));
        let image = self.images.iter().position(|&known| known == source).unwrap_or_else(|| {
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
        Ok(Texture { image, sampling })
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
