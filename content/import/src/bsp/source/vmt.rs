//! Valve's material files.

use std::collections::HashMap;

use glam::{DVec2, Vec3};

use crate::bsp::tokens::{Token, tokens};
use crate::game::GameFiles;

/// A patch may patch a patch, but not for ever.
const MOST_PATCHES: usize = 8;

/// All in lower case.
pub(super) struct Vmt {
    pub shader: String,
    values: HashMap<String, String>,
}

impl Vmt {
    pub fn load(name: &str, game: &GameFiles<'_>) -> Option<Self> {
        let read = |path: &str| Some(Self::parse(&crate::decode_text(&game.read(path)?.ok()?)));
        let mut vmt = read(&format!("materials/{}.vmt", name.trim_end_matches(".vmt")))?;
        for _ in 0..MOST_PATCHES {
            let Some(include) = vmt.values.remove("include").filter(|_| vmt.shader == "patch") else {
                return Some(vmt);
            };
            let mut base = read(&include)?;
            base.values.extend(vmt.values);
            vmt = base;
        }
        None
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        self.text(key)?.trim().parse().ok().filter(|number: &f32| number.is_finite())
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.number(key).is_some_and(|number| number != 0.0)
    }

    /// `[1 0.5 0]` or `{255 128 0}`, as linear light.
    pub fn color(&self, key: &str) -> Option<Vec3> {
        let text = self.text(key)?.trim();
        let mut numbers =
            text.trim_matches(['[', ']', '{', '}']).split_whitespace().map(|word| word.parse::<f32>().ok());
        let color = Vec3::new(numbers.next()??, numbers.next()??, numbers.next()??)
            / if text.starts_with('{') { 255.0 } else { 1.0 };
        color.is_finite().then(|| color.clamp(Vec3::ZERO, Vec3::ONE).map(boomcam_scene::linear_from_srgb))
    }

    /// The scale in `center .5 .5 scale 2 2 rotate 0 translate 0 0`.
    pub fn uv_scale(&self) -> Option<DVec2> {
        let mut numbers =
            self.text("$basetexturetransform")?.split_once("scale")?.1.split_whitespace().map(|word| word.parse().ok());
        Some(DVec2::new(numbers.next()??, numbers.next()??))
    }

    /// Keeps the material's own values, a patch's, and those for a PC with DirectX 9. Its other blocks are proxies, and
    /// fallbacks for other hardware.
    fn parse(text: &str) -> Self {
        let is_ours =
            |block: &String| ["replace", "insert", ">=dx90"].contains(&block.as_str()) || block.ends_with("_dx9");
        let mut vmt = Self { shader: String::new(), values: HashMap::new() };
        let (mut blocks, mut key): (Vec<String>, Option<String>) = (Vec::new(), None);
        let mut tokens = tokens(text).peekable();
        while let Some(token) = tokens.next() {
            let condition = tokens
                .next_if(|next| matches!(next, Token::Word(word) if word.starts_with("[$") || word.starts_with("[!$")));
            let holds = !matches!(condition, Some(Token::Word(word)) if word.to_lowercase().contains("win") == word.starts_with("[!"));
            match token {
                Token::Open => {
                    blocks.push(key.take().unwrap_or_default());
                    if blocks.len() == 1 {
                        vmt.shader.clone_from(&blocks[0]);
                    }
                }
                Token::Close => (_, key) = (blocks.pop(), None),
                Token::Word(word) => match key.take() {
                    None => key = Some(word.to_lowercase()),
                    Some(key) if holds && blocks.iter().skip(1).take(2).all(is_ours) => {
                        drop(vmt.values.insert(key, word.to_lowercase()))
                    }
                    Some(_) => {}
                },
                Token::LineEnd => {}
            }
        }
        vmt
    }
}
