//! Valve's material files.

use std::collections::HashMap;

use glam::Vec3;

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

    /// Keeps the material's own values and a patch's. Its other blocks are proxies, and fallbacks for old hardware.
    fn parse(text: &str) -> Self {
        let mut vmt = Self { shader: String::new(), values: HashMap::new() };
        let (mut blocks, mut key): (Vec<String>, Option<String>) = (Vec::new(), None);
        for token in tokens(text) {
            match token {
                Token::Open => {
                    blocks.push(key.take().unwrap_or_default());
                    if blocks.len() == 1 {
                        vmt.shader.clone_from(&blocks[0]);
                    }
                }
                Token::Close => (_, key) = (blocks.pop(), None),
                // A condition on the platform, such as `[$X360]`.
                Token::Word(word) if word.starts_with("[$") || word.starts_with("[!$") => {}
                Token::Word(word) => match key.take() {
                    None => key = Some(word.to_lowercase()),
                    Some(key) if blocks.iter().skip(1).take(2).all(|block| block == "replace" || block == "insert") => {
                        vmt.values.insert(key, word.to_lowercase());
                    }
                    Some(_) => {}
                },
                Token::LineEnd => {}
            }
        }
        vmt
    }
}
