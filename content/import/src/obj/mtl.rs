//! MTL material libraries.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use boomcam_scene::{Alpha, Image, Material, Sampling, Scene, Texture, Wrap};
use glam::{Affine2, DVec3, Vec3};

use super::material_names::MaterialNames;
use super::statements::{Statement, statements};
use super::texture_map::TextureMap;
use crate::error::{Result, fail};
use crate::images::alpha::{self, Opacity};
use crate::images::{self, Encoded, bump};
use crate::{Source, files};

#[derive(Clone)]
struct Entry {
    material: Material,
    /// Base colour, normal, emissive and opacity.
    maps: [Option<TextureMap>; 4],
    /// Whether it has a `d`, which overrules any `Tr`.
    has_dissolve: bool,
}

#[derive(Default)]
pub(super) struct Library {
    entries: HashMap<String, Entry>,
    images: Vec<(String, PathBuf)>,
    /// Each image's place in that list.
    image_places: HashMap<PathBuf, usize>,
    /// The opacity maps, by their materials' names.
    opacities: HashMap<String, Texture>,
}

impl Library {
    /// Reads one file. A statement that cannot be understood is skipped, and returned as a warning.
    pub fn read(&mut self, path: &Path, source: &Source<'_>) -> Result<Vec<String>> {
        let bytes = source.read(path)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut warnings = Vec::new();
        let mut name: Option<String> = None;
        let material_names = MaterialNames::new(&bytes);
        for statement in statements(&files::decode_text(&bytes)) {
            if statement.keyword() == "newmtl" {
                let material = Material { double_sided: true, ..Material::plain(Vec3::splat(0.8)) };
                self.entries.insert(
                    name.insert(material_names.of(&statement)).clone(),
                    Entry { material, maps: Default::default(), has_dissolve: false },
                );
            } else if let Some(entry) = name.as_ref().and_then(|name| self.entries.get_mut(name))
                && let Err(fault) = entry.apply(&statement, folder, source)
            {
                warnings.push(format!("{}: line {}: {fault}", path.display(), statement.line));
            }
        }
        Ok(warnings)
    }

    /// The named material. Its textures index a list that [`Self::finish`] reads.
    pub fn material(&mut self, name: &str) -> Option<Material> {
        let Entry { mut material, maps, .. } = self.entries.get(name)?.clone();
        material.normal_scale = maps[1].as_ref().map_or(1.0, |map| map.strength);
        let opacity;
        [material.base_color_texture, material.normal_texture, material.emissive_texture, opacity] = maps.map(|map| {
            let TextureMap { name, path, is_clamped, .. } = map?;
            let image = *self.image_places.entry(path.clone()).or_insert_with(|| {
                self.images.push((name, path));
                self.images.len() - 1
            });
            let wrap = [if is_clamped { Wrap::Clamp } else { Wrap::Repeat }; 2];
            Some(Texture { sampling: Sampling { wrap, nearest: false }, ..Texture::repeating(image) })
        });
        self.opacities.extend(opacity.map(|texture| (name.into(), texture)));
        // Exporters write whatever colour they like beside a texture, black included; viewers show the texture alone.
        if material.base_color_texture.is_some() {
            material.base_color = Vec3::ONE.extend(material.base_color.w);
        }
        if material.emissive_texture.is_some() && material.emissive == Vec3::ZERO {
            material.emissive = Vec3::ONE;
        }
        Some(material)
    }

    /// What a material does to its faces' texture coordinates. All its textures follow the first.
    pub fn uv_transform(&self, name: &str) -> Affine2 {
        let first = self.entries.get(name).and_then(|entry| entry.maps.iter().flatten().next());
        first.map_or(Affine2::IDENTITY, |map| map.transform)
    }

    /// Reads the images of the scene's materials, which [`Self::material`] gave.
    pub fn finish(self, scene: &mut Scene, source: &Source<'_>) -> Result<()> {
        let read = |(name, path): (String, PathBuf)| Encoded { name, bytes: source.read(&path).map(Cow::Owned) };
        let decoded = images::decode_into(scene, self.images.into_iter().map(read).collect(), source.progress)?;
        let mut opacities = Vec::new();
        let mut normal_maps: HashMap<usize, usize> = HashMap::new();
        for (index, material) in scene.materials.iter_mut().enumerate() {
            if let Some((&texture, image)) =
                self.opacities.get(&material.name).and_then(|texture| Some((texture, decoded[texture.image]?)))
            {
                opacities.push((index, Texture { image, ..texture }, Opacity::Mask));
                material.alpha = Alpha::Blend;
            }
            if let Some(texture) = &mut material.normal_texture {
                texture.image = *normal_maps.entry(texture.image).or_insert_with(|| {
                    let Some(normals) = bump::normals_from_heights(&scene.images[texture.image]) else {
                        return texture.image;
                    };
                    scene.images.push(normals);
                    scene.images.len() - 1
                });
            }
            mask_if_cut_out(material, &scene.images);
        }
        alpha::merge(scene, opacities)?;
        alpha::unblend_solids(scene);
        Ok(())
    }
}

impl Entry {
    fn apply(&mut self, statement: &Statement<'_>, folder: &Path, source: &Source<'_>) -> Result<()> {
        let material = &mut self.material;
        let map = || TextureMap::parse(statement.rest(), folder, source);
        match statement.keyword().to_lowercase().as_str() {
            "kd" => material.base_color = color(statement)?.min(Vec3::ONE).extend(material.base_color.w),
            "ke" => material.emissive = color(statement)?,
            "d" => {
                set_opacity(material, number(statement)?);
                self.has_dissolve = true;
            }
            // Some exporters write "Tr 1" for opaque, and an invisible material is never what is meant.
            "tr" if !self.has_dissolve && number(statement)? < 1.0 => set_opacity(material, 1.0 - number(statement)?),
            // The roughness whose GGX highlight is as wide as this Blinn-Phong exponent's.
            "ns" => material.roughness = (2.0 / (number(statement)? + 2.0)).powf(0.25).max(0.4),
            "pr" => material.roughness = number(statement)?.min(1.0),
            "pm" => material.metallic = number(statement)?.min(1.0),
            "map_kd" => self.maps[0] = map(),
            "norm" | "map_bump" | "bump" => self.maps[1] = map(),
            "map_ke" => self.maps[2] = map(),
            "map_d" => self.maps[3] = map(),
            _ => {}
        }
        Ok(())
    }
}

fn set_opacity(material: &mut Material, opacity: f32) {
    material.base_color.w = opacity.clamp(0.0, 1.0);
    material.alpha = if opacity < 1.0 { Alpha::Blend } else { Alpha::Opaque };
}

/// MTL has no word for a cut-out, so a colour texture with transparent texels makes one.
fn mask_if_cut_out(material: &mut Material, images: &[Image]) {
    let has_holes = |texture: Texture| images[texture.image].pixels.iter().any(|pixel| pixel[3] < 128);
    if material.alpha == Alpha::Opaque && material.base_color_texture.is_some_and(has_holes) {
        material.alpha = Alpha::Mask { cutoff: 0.5 };
    }
}

fn number(statement: &Statement<'_>) -> Result<f32> {
    Ok(color(statement)?.x)
}

/// One number is a grey.
fn color(statement: &Statement<'_>) -> Result<Vec3> {
    let (numbers, count) = statement.numbers(1)?;
    let color = if count == 3 { DVec3::from(numbers) } else { DVec3::splat(numbers[0]) }.as_vec3();
    if !color.is_finite() {
        fail!("\"{}\" is not finite", statement.rest());
    }
    Ok(color.max(Vec3::ZERO))
}
