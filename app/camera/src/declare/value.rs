//! A setting's value, apart from its Rust type, and the small pieces of syntax that values share.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Value {
    Switch(bool),
    Whole(i64),
    Number(f64),
    /// Free text, or one of a choice of words.
    Text(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// A vector or a list.
    Numbers(Vec<f64>),
}

impl Value {
    /// The numbers in it, to which a range applies.
    pub fn numbers(&self) -> Vec<f64> {
        match self {
            Self::Whole(number) => vec![*number as f64],
            Self::Number(number) => vec![*number],
            Self::Numbers(numbers) => numbers.clone(),
            Self::Switch(_) | Self::Text(_) | Self::Color(_) => Vec::new(),
        }
    }
}

/// As a person would type it. [`Setting::parse`](super::Setting::parse) reads it back.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Color(channels) => f.write_str(&with_commas(channels)),
            Self::Numbers(numbers) => f.write_str(&with_commas(numbers)),
        }
    }
}

fn with_commas(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<String>>().join(", ")
}

pub fn parse_switch(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "true" | "on" | "1" => Some(true),
        "false" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// The entries of a list, which may have commas, semicolons or spaces between them and brackets round them.
pub fn list_entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || ",;[]".contains(letter)).filter(|entry| !entry.is_empty())
}

/// A Rust name as keys and words spell it: `ease_rate` is `easeRate`, and `HalfLife` is `halfLife`.
pub fn camel_case(rust_name: &str) -> String {
    let mut name = String::new();
    for word in rust_name.trim_start_matches("r#").split('_') {
        let (initial, rest) = word.split_at(1);
        name += &if name.is_empty() { initial.to_lowercase() } else { initial.to_uppercase() };
        name += rest;
    }
    name
}
