//! MTL material libraries.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use boomcam_scene::{Alpha, Image, Material, Texture};
use glam::{DVec3, Vec3};

use super::material_names::MaterialNames;
use super::statements::{Statement, statements};
use crate::error::{Result, fail};
use crate::images::Encoded;
use crate::{Finder, Source, files};

#[derive(Clone)]
struct Entry {
    material: Material,
    /// Base colour, normal and emissive: each one's name as written, and its path.
    maps: [Option<(String, PathBuf)>; 3],
}

#[derive(Default)]
pub(super) struct Library {
    entries: HashMap<String, Entry>,
    images: Vec<(String, PathBuf)>,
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
                    Entry { material, maps: Default::default() },
                );
            } else if let Some(entry) = name.as_ref().and_then(|name| self.entries.get_mut(name))
                && let Err(fault) = entry.apply(&statement, folder, &source.finder)
            {
                warnings.push(format!("{}: line {}: {fault}", path.display(), statement.line));
            }
        }
        Ok(warnings)
    }

    /// The named material. Its textures index [`Self::into_images`].
    pub fn material(&mut self, name: &str) -> Option<Material> {
        let Entry { mut material, maps } = self.entries.get(name)?.clone();
        [material.base_color_texture, material.normal_texture, material.emissive_texture] = maps.map(|map| {
            let map = map?;
            let known = self.images.iter().position(|(_, path)| *path == map.1);
            Some(Texture::repeating(known.unwrap_or_else(|| {
                self.images.push(map);
                self.images.len() - 1
            })))
        });
        // Exporters write whatever colour they like beside a texture, black included; viewers show the texture alone.
        if material.base_color_texture.is_some() {
            material.base_color = Vec3::ONE.extend(material.base_color.w);
        }
        if material.emissive_texture.is_some() && material.emissive == Vec3::ZERO {
            material.emissive = Vec3::ONE;
        }
        Some(material)
    }

    pub fn into_images(self, source: &Source<'_>) -> Vec<Encoded<'static>> {
        self.images
            .into_iter()
            .map(|(name, path)| Encoded { name, bytes: source.read(&path).map(Cow::Owned) })
            .collect()
    }
}

impl Entry {
    fn apply(&mut self, statement: &Statement<'_>, folder: &Path, finder: &Finder) -> Result<()> {
        let material = &mut self.material;
        let map = || {
            let name = without_options(statement.rest()).trim_matches('"');
            Some((name.to_owned(), finder.locate(folder, name))).filter(|_| !name.is_empty())
        };
        match statement.keyword().to_lowercase().as_str() {
            "kd" => material.base_color = color(statement)?.min(Vec3::ONE).extend(material.base_color.w),
            "ke" => material.emissive = color(statement)?,
            "d" => set_opacity(material, number(statement)?),
            // Some exporters write "Tr 1" for opaque, and an invisible material is never what is meant.
            "tr" if number(statement)? < 1.0 => set_opacity(material, 1.0 - number(statement)?),
            // The roughness whose GGX highlight is as wide as this Blinn-Phong exponent's.
            "ns" => material.roughness = (2.0 / (number(statement)? + 2.0)).powf(0.25).max(0.4),
            "pr" => material.roughness = number(statement)?.min(1.0),
            "pm" => material.metallic = number(statement)?.min(1.0),
            "map_kd" => self.maps[0] = map(),
            "norm" => self.maps[1] = map(),
            "map_ke" => self.maps[2] = map(),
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
pub(super) fn mask_if_cut_out(material: &mut Material, images: &[Image]) {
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

/// Skips options such as `-s 2 2 1` or `-clamp on`, which come before a map's file name.
fn without_options(mut rest: &str) -> &str {
    fn split(text: &str) -> Option<(&str, &str)> {
        text.split_once(char::is_whitespace).map(|(word, tail)| (word, tail.trim_start()))
    }
    while let Some((option, tail)) = split(rest).filter(|(word, _)| word.starts_with('-')) {
        let most_arguments = match option {
            "-o" | "-s" | "-t" => 3,
            "-mm" => 2,
            _ => 1,
        };
        rest = tail;
        for argument in 0..most_arguments {
            match split(rest) {
                Some((word, tail)) if argument == 0 || word.parse::<f64>().is_ok() => rest = tail,
                _ => break,
            }
        }
    }
    rest
}
