//! The description of one setting, and the parser of its values.

use super::{Value, list_entries, parse_switch};

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Switch,
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    /// A vector, which has a `count`, or a list of any length. The range applies to each number.
    Numbers {
        min: f64,
        max: f64,
        count: Option<usize>,
    },
    Choice(Vec<String>),
    Text,
    /// Red, green, blue and alpha, from 0 to 255.
    Color,
}

#[derive(Debug, PartialEq)]
pub struct Setting {
    pub key: String,
    pub kind: Kind,
    pub default: Value,
    pub unit: String,
    pub help: String,
    /// Its place in its catalog.
    pub index: usize,
    /// Its struct and field, such as `Zoom::ease_rate`.
    pub rust_path: &'static str,
}

/// Why a text is no value of a setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    WrongKind,
    OutOfRange { number: f64, min: f64, max: f64 },
}

impl Setting {
    /// Reads `text` as this setting's kind of value.
    pub fn parse(&self, text: &str) -> Result<Value, Refusal> {
        let value = self.kind.parse(text.trim()).ok_or(Refusal::WrongKind)?;
        let (Kind::Number { min, max, .. } | Kind::Numbers { min, max, .. }) = self.kind else {
            return Ok(value);
        };
        match value.numbers().into_iter().find(|number| !(min..=max).contains(number)) {
            Some(number) => Err(Refusal::OutOfRange { number, min, max }),
            None => Ok(value),
        }
    }

    /// The values that it takes, in words.
    pub fn allowed(&self) -> String {
        let range = |min: f64, max: f64| format!("from {min} to {max} {}", self.unit).trim_end().to_owned();
        match &self.kind {
            Kind::Switch => "true or false".into(),
            &Kind::Number { min, max, whole: true } => format!("a whole number {}", range(min, max)),
            &Kind::Number { min, max, whole: false } => format!("a number {}", range(min, max)),
            &Kind::Numbers { min, max, count: Some(count) } => format!("{count} numbers, each {}", range(min, max)),
            &Kind::Numbers { min, max, count: None } => format!("a list of numbers, each {}", range(min, max)),
            Kind::Choice(choices) => format!("one of {}", choices.join(", ")),
            Kind::Text => "text".into(),
            Kind::Color => "red, green, blue and alpha, each from 0 to 255".into(),
        }
    }

    /// What to say after the key when `text` has been refused.
    pub fn complaint(&self, text: &str) -> String {
        format!("must be {}, not \"{}\"", self.allowed(), text.trim())
    }

    pub fn summary(&self) -> String {
        format!("Takes {}. The default is {}.", self.allowed(), self.default)
    }
}

impl Kind {
    fn parse(&self, text: &str) -> Option<Value> {
        match self {
            Self::Switch => parse_switch(text).map(Value::Switch),
            Self::Number { whole: false, .. } => text.parse().ok().map(Value::Number),
            Self::Number { whole: true, .. } => {
                let number: f64 = text.parse().ok()?;
                (number.fract() == 0.0).then_some(Value::Whole(number as i64))
            }
            Self::Numbers { count, .. } => {
                let numbers: Vec<f64> = list_entries(text).map(|entry| entry.parse().ok()).collect::<Option<_>>()?;
                count.is_none_or(|count| numbers.len() == count).then_some(Value::Numbers(numbers))
            }
            Self::Choice(choices) => {
                choices.iter().find(|choice| choice.eq_ignore_ascii_case(text)).cloned().map(Value::Text)
            }
            // A script holds a value on one line, so no value may have a line break in it.
            Self::Text => Some(Value::Text(text.replace(char::is_control, " "))),
            Self::Color => parse_color(text).map(Value::Color),
        }
    }
}

/// Reads `255, 255, 255, 64` or `#ffffff40`. With no alpha the colour is opaque.
fn parse_color(text: &str) -> Option<[u8; 4]> {
    let channels: Option<Vec<u8>> = match text.strip_prefix('#') {
        Some(hex) => (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect(),
        None => list_entries(text).map(|entry| entry.parse().ok()).collect(),
    };
    match *channels?.as_slice() {
        [red, green, blue] => Some([red, green, blue, u8::MAX]),
        [red, green, blue, alpha] => Some([red, green, blue, alpha]),
        _ => None,
    }
}
