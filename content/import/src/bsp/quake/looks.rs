//! What each of a map's textures looks like and stops, from its flags, its shader and its images.

use std::collections::HashMap;

use boomcam_scene::{Alpha, Lighting, Material, Roles, Texture, Wrap};
use glam::{DVec2, Vec3, Vec4};

use super::shaders::{self, Blend, Block, Shader};
use super::sky;
use crate::bsp::assembly::{Assembly, EFFECT, Look, SKY};
use crate::bsp::table::{Table, c_string};
use crate::error::Result;
use crate::game::GameFiles;

pub(super) const SOLID_CONTENTS: u32 = 1;
pub(super) const PLAYER_CLIP_CONTENTS: u32 = 0x1_0000;
const LAVA_CONTENTS: u32 = 8;
const WATER_CONTENTS: u32 = 16 | 32;
const FOG_CONTENTS: u32 = 64;
const SKY_FLAG: u32 = 4;
/// No-draw, hint and skip.
const UNDRAWN_FLAGS: u32 = 0x80 | 0x100 | 0x200;
const NO_LIGHTMAP_FLAG: u32 = 0x400;
/// How far a decal stands off its wall, in the map's units.
const DECAL_LIFT: f64 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Finish {
    /// `None` if it is not drawn.
    pub look: Option<usize>,
    pub roles: Roles,
    /// Whether a patch of it stops the player.
    pub is_obstacle: bool,
    pub takes_light: bool,
    pub is_lit_by_vertex: bool,
    /// Whether only the backs of its faces are drawn.
    pub shows_back: bool,
    pub lift: f64,
    pub uv_scale: DVec2,
}

pub(super) struct Looks<'a, 'b> {
    game: &'a GameFiles<'b>,
    shaders: HashMap<String, Shader>,
    known: HashMap<i32, Finish>,
}

impl<'a, 'b> Looks<'a, 'b> {
    pub fn new(game: &'a GameFiles<'b>) -> Self {
        let mut shaders = HashMap::new();
        for bytes in game.list("scripts", ".shader").iter().filter_map(|name| game.read(name)?.ok()) {
            shaders::parse_into(&mut shaders, &crate::decode_text(&bytes));
        }
        Self { game, shaders, known: HashMap::new() }
    }

    pub fn get(&mut self, textures: &Table<'_>, index: i32, assembly: &mut Assembly) -> Result<Finish> {
        if let Some(&known) = self.known.get(&index) {
            return Ok(known);
        }
        let texture = textures.get(index)?;
        let (name, flags) = (c_string(&texture.0[..64]).to_lowercase().replace('\\', "/"), texture.u32(64));
        let shader = self.shaders.get(without_extension(&name));
        let says = |word: &str| shader.is_some_and(|shader| shader.general.says("surfaceparm", word));
        let contents = texture.u32(68) & if says("nonsolid") { !SOLID_CONTENTS } else { u32::MAX };
        let is_sky = flags & SKY_FLAG != 0 || says("sky");
        // The game shows each sky through its own faces. Here there is one, all round.
        if let Some(shader) = shader.filter(|_| is_sky && assembly.scene.sky.is_empty()) {
            sky::add(&name, shader, assembly, |image, assembly| self.texture(image, assembly))?;
        }
        let is_drawn = !is_sky && flags & UNDRAWN_FLAGS == 0 && !says("nodraw");
        let material = is_drawn.then(|| self.material(&name, shader, flags, contents, assembly)).flatten();
        let takes_light =
            material.as_ref().is_some_and(|material| material.lighting == Lighting::Lit && !material.water);
        let finish = Finish {
            roles: match &material {
                None if is_sky => SKY,
                None => Roles { stops_camera: false, ..SKY },
                Some(_) if contents & SOLID_CONTENTS != 0 => Roles::SOLID,
                Some(material) if material.alpha == Alpha::Add || material.water => EFFECT,
                Some(_) => Roles::SCENERY,
            },
            look: material.map(|material| assembly.add_look(Look { name: name.clone(), material })),
            is_obstacle: contents & (SOLID_CONTENTS | PLAYER_CLIP_CONTENTS) != 0,
            takes_light,
            shows_back: shader.is_some_and(|shader| {
                ["back", "backside", "backsided"].iter().any(|word| shader.general.says("cull", word))
            }),
            uv_scale: shader.and_then(|shader| base_stage(&name, shader)).map_or(DVec2::ONE, Block::uv_scale),
            is_lit_by_vertex: shader.is_none_or(|shader| {
                shader.stages.iter().any(|stage| stage.says("rgbgen", "vertex") || stage.says("rgbgen", "exactvertex"))
            }),
            lift: if shader.is_some_and(|shader| shader.general.get("polygonoffset").is_some()) {
                DECAL_LIFT
            } else {
                0.0
            },
        };
        if shader.and_then(|shader| shader.stages.first()).is_some_and(|stage| stage.says("alphafunc", "lt128")) {
            assembly.inverted_looks.extend(finish.look);
        }
        self.known.insert(index, finish);
        Ok(finish)
    }

    fn material(
        &self,
        name: &str,
        shader: Option<&Shader>,
        flags: u32,
        contents: u32,
        assembly: &mut Assembly,
    ) -> Option<Material> {
        let (image, base) = match shader {
            Some(shader) => match base_stage(name, shader) {
                Some(stage) => (stage.image()?, Some(stage)),
                // It shows only its light, unless it has no stage at all.
                None => return shader.stages.first().and_then(|_| stand_in(name, flags, contents)),
            },
            None => (name, None),
        };
        let Some(mut texture) = self.texture(image, assembly) else {
            return stand_in(name, flags, contents);
        };
        let mut material = Material { roughness: 1.0, ..Material::plain(Vec3::ONE) };
        if let Some((shader, base)) = shader.zip(base) {
            let first = &shader.stages[0];
            material.alpha = match first.blend() {
                _ if first.says("alphafunc", "gt0") => Alpha::Mask { cutoff: 0.5 / 255.0 },
                _ if first.get("alphafunc").is_some() => Alpha::Mask { cutoff: 0.5 },
                _ if shader.stages.iter().any(|stage| stage.blend() == Blend::Replace) => Alpha::Opaque,
                Blend::Add => Alpha::Add,
                Blend::Alpha => Alpha::Blend,
                // It only tints what is behind it.
                _ if contents & WATER_CONTENTS == 0 => return None,
                _ => Alpha::Blend,
            };
            if first.blend() == Blend::Multiply && material.alpha == Alpha::Blend {
                material.base_color = Vec4::ONE.with_w(0.5);
            }
            let is_glow = |stage: &&Block| {
                stage.blend() == Blend::Add
                    && stage.get("tcgen").is_none()
                    && stage.get("tcmod").is_none()
                    && stage.image() != base.image()
            };
            let glow =
                shader.stages.iter().filter(is_glow).find_map(Block::image).filter(|_| material.alpha == Alpha::Opaque);
            material.emissive_texture = glow.and_then(|image| self.texture(image, assembly));
            material.emissive = Vec3::splat(f32::from(material.emissive_texture.is_some()));
            material.double_sided =
                ["none", "disable", "twosided"].iter().any(|word| shader.general.says("cull", word));
            if base.get("clampmap").is_some() {
                texture.sampling.wrap = [Wrap::Clamp; 2];
            }
        }
        Some(Material { base_color_texture: Some(texture), water: contents & WATER_CONTENTS != 0, ..material })
    }

    /// The game tries each kind of file, whichever one a name ends in.
    fn texture(&self, image: &str, assembly: &mut Assembly) -> Option<Texture> {
        let stem = without_extension(image);
        let read = |name: String| self.game.read(&name).map(|bytes| (name, bytes));
        assembly.texture(stem, || {
            ["tga", "jpg", "png", "jpeg", "webp"].iter().find_map(|kind| read(format!("{stem}.{kind}")))
        })
    }
}

/// The stage that shows the surface itself, rather than a reflection or a glow.
fn base_stage<'a>(name: &str, shader: &'a Shader) -> Option<&'a Block> {
    let editors = shader.general.get("qer_editorimage").and_then(|words| words.first().copied()).map(without_extension);
    let rank = |stage: &&Block| {
        let image = stage.image().map(without_extension);
        (stage.get("tcgen").is_some(), image != Some(name), image != editors, stage.blend() == Blend::Add)
    };
    shader.stages.iter().filter(|stage| stage.image().is_some()).min_by_key(rank)
}

/// For a missing image. Smoke, flames and beams are better left out than drawn as solid sheets.
fn stand_in(name: &str, flags: u32, contents: u32) -> Option<Material> {
    if contents & LAVA_CONTENTS != 0 {
        return Some(Material {
            lighting: Lighting::Unlit,
            double_sided: true,
            ..Look::grid(Vec3::new(0.9, 0.16, 0.02))
        });
    } else if contents & WATER_CONTENTS != 0 {
        return Some(Look::water(Vec3::new(0.05, 0.16, 0.2)));
    } else if contents & FOG_CONTENTS != 0 || contents & SOLID_CONTENTS == 0 && flags & NO_LIGHTMAP_FLAG != 0 {
        return None;
    }
    // A shade for each name tells the surfaces apart. They are dark, as the game's are, since its light is bright.
    let hash = name.bytes().fold(7_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let [shade, warmth] = [hash % 16, hash / 16 % 16].map(|step| step as f32 / 15.0);
    Some(Look::grid((0.16 + 0.14 * shade) * Vec3::new(0.9 + 0.3 * warmth, 1.0, 1.1 - 0.35 * warmth)))
}

fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, kind)| !kind.contains('/')).map_or(name, |(stem, _)| stem)
}
