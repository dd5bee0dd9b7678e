//! Shader scripts, as far as a still picture needs them.

use std::collections::HashMap;

use glam::{DVec2, Vec3};

use crate::bsp::tokens::{Token, tokens};

/// A block's lines, each as its words in lower case.
#[derive(Default)]
pub(super) struct Block(Vec<Vec<String>>);

impl Block {
    /// The words after the first line that starts with `keyword`.
    pub fn get(&self, keyword: &str) -> Option<Vec<&str>> {
        self.0.iter().find(|line| line[0] == keyword).map(|line| line[1..].iter().map(String::as_str).collect())
    }

    pub fn says(&self, keyword: &str, word: &str) -> bool {
        self.0.iter().any(|line| line[0] == keyword && line.get(1).is_some_and(|first| first == word))
    }

    /// A stage's image, unless that is the lightmap or a reflection.
    pub fn image(&self) -> Option<&str> {
        self.any_image().filter(|image| !image.starts_with(['$', '*']) && self.get("detail").is_none())
    }

    pub fn any_image(&self) -> Option<&str> {
        let named = |keyword: &str, index: usize| self.get(keyword)?.get(index).copied();
        named("map", 0).or(named("clampmap", 0)).or(named("animmap", 1))
    }

    /// The colour in `rgbGen const ( 1 0.5 0 )`, as linear light.
    pub fn constant_color(&self) -> Option<Vec3> {
        let words = self.get("rgbgen").filter(|words| words.first() == Some(&"const"))?;
        let mut numbers = words.iter().filter_map(|word| word.trim_matches(['(', ')']).parse::<f32>().ok());
        let color =
            Some(Vec3::new(numbers.next()?, numbers.next()?, numbers.next()?)).filter(|color| color.is_finite())?;
        Some(color.clamp(Vec3::ZERO, Vec3::ONE).map(boomcam_scene::linear_from_srgb))
    }

    pub fn uv_scale(&self) -> DVec2 {
        let scale = |line: &Vec<String>| match &line[..] {
            [keyword, kind, u, v, ..] if keyword == "tcmod" && kind == "scale" => {
                Some(DVec2::new(u.parse().ok()?, v.parse().ok()?))
            }
            _ => None,
        };
        self.0.iter().filter_map(scale).product()
    }

    pub fn blend(&self) -> Blend {
        match self.get("blendfunc").unwrap_or_default()[..] {
            [] | ["gl_one", "gl_zero", ..] => Blend::Replace,
            ["add", ..] | ["gl_one" | "gl_src_alpha" | "gl_src_color", "gl_one" | "gl_one_minus_src_color", ..] => {
                Blend::Add
            }
            ["blend", ..] | [_, "gl_one_minus_src_alpha" | "gl_src_alpha", ..] => Blend::Alpha,
            _ => Blend::Multiply,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blend {
    Replace,
    Add,
    Alpha,
    Multiply,
}

#[derive(Default)]
pub(super) struct Shader {
    pub general: Block,
    pub stages: Vec<Block>,
}

/// A name that is already known keeps its shader.
pub(super) fn parse_into(shaders: &mut HashMap<String, Shader>, text: &str) {
    let (mut name, mut shader, mut line, mut depth) = (String::new(), Shader::default(), Vec::new(), 0_usize);
    for token in tokens(text) {
        if let Token::Word(word) = token {
            let word = word.to_lowercase().replace('\\', "/");
            if depth == 0 {
                name = word
            } else {
                line.push(word)
            }
            continue;
        }
        let block = shader.stages.last_mut().filter(|_| depth > 1).unwrap_or(&mut shader.general);
        block.0.extend((!line.is_empty()).then(|| std::mem::take(&mut line)));
        match token {
            Token::Open => {
                shader.stages.extend((depth == 1).then(Block::default));
                depth += 1;
            }
            Token::Close if depth > 1 => depth -= 1,
            Token::Close => {
                shaders.entry(std::mem::take(&mut name)).or_insert(std::mem::take(&mut shader));
                depth = 0;
            }
            _ => {}
        }
    }
}
