//! One `map_…` statement of a material library: its options and its file.

use std::path::{Path, PathBuf};

use glam::{Affine2, Vec2};

use crate::Source;

#[derive(Clone)]
pub(super) struct TextureMap {
    /// As it was written.
    pub name: String,
    pub path: PathBuf,
    /// From `-s` and `-o`, for coordinates whose V runs down the image.
    pub transform: Affine2,
    /// From `-bm`.
    pub strength: f32,
    pub is_clamped: bool,
}

impl TextureMap {
    /// `rest` is all after the keyword, with options such as `-s 2 2 1` before the file's name. `None` if it names no file.
    pub fn parse(mut rest: &str, folder: &Path, source: &Source<'_>) -> Option<Self> {
        fn split(text: &str) -> Option<(&str, &str)> {
            text.split_once(char::is_whitespace).map(|(word, tail)| (word, tail.trim_start()))
        }
        let mut scale = Vec2::ONE;
        let mut offset = Vec2::ZERO;
        let mut strength = 1.0;
        let mut is_clamped = false;
        while let Some((option, tail)) = split(rest).filter(|(word, _)| word.starts_with('-')) {
            let most_arguments = match option {
                "-o" | "-s" | "-t" => 3,
                "-mm" => 2,
                _ => 1,
            };
            rest = tail;
            let mut arguments: Vec<&str> = Vec::new();
            while let Some((word, tail)) = split(rest).filter(|_| arguments.len() < most_arguments) {
                if !arguments.is_empty() && word.parse::<f64>().is_err() {
                    break;
                }
                arguments.push(word);
                rest = tail;
            }
            let number = |index: usize, default: f32| {
                arguments
                    .get(index)
                    .and_then(|word| word.parse().ok())
                    .filter(|number: &f32| number.is_finite())
                    .unwrap_or(default)
            };
            match option {
                "-s" => scale = Vec2::new(number(0, 1.0), number(1, 1.0)),
                "-o" => offset = Vec2::new(number(0, 0.0), number(1, 0.0)),
                "-bm" => strength = number(0, 1.0),
                "-clamp" => is_clamped = arguments == ["on"],
                _ => {}
            }
        }
        let name = Some(rest.trim_matches('"')).filter(|name| !name.is_empty())?;
        // The file counts V from the image's bottom row.
        let transform =
            Affine2::from_scale_angle_translation(scale, 0.0, Vec2::new(offset.x, 1.0 - scale.y - offset.y));
        Some(Self { name: name.into(), path: source.locate(folder, name), transform, strength, is_clamped })
    }
}
