//! Reads and shows a setting's value.

use serde_json::Value;

use super::{Kind, Setting};
use crate::input::check_binding;
use crate::script::parse_switch;

/// The value as a person would type it.
pub fn show(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(show).collect::<Vec<String>>().join(", "),
        Value::Number(number) => number.as_f64().map_or_else(|| number.to_string(), |number| number.to_string()),
        other => other.to_string(),
    }
}

/// `value` in the setting's own type, or what is wrong with it. Text is read as whatever the setting needs.
pub(super) fn check(setting: &Setting, value: &Value) -> Result<Value, String> {
    let text = show(value);
    let text = text.trim();
    let checked = match &setting.kind {
        Kind::Switch => parse_switch(text).map(Value::from),
        &Kind::Number { min, max, whole } => {
            let number = text
                .parse::<f64>()
                .ok()
                .filter(|number| (min..=max).contains(number) && !(whole && number.fract() != 0.0));
            number.map(|number| if whole { Value::from(number as i64) } else { Value::from(number) })
        }
        Kind::Choice(choices) => {
            choices.iter().find(|choice| choice.eq_ignore_ascii_case(text)).cloned().map(Value::from)
        }
        Kind::Color => parse_color(text).map(Value::from),
        Kind::Text => {
            check_binding(setting, text)?;
            // A script holds a value on one line.
            Some(Value::from(text.replace(char::is_control, " ")))
        }
    };
    checked.ok_or_else(|| format!("must be {}, not \"{text}\"", setting.allowed()))
}

/// `255, 255, 255, 64` or `#ffffff40`. With no alpha it is opaque.
fn parse_color(text: &str) -> Option<Vec<u8>> {
    let mut channels: Vec<u8> = match text.strip_prefix('#') {
        Some(hex) => (0..hex.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok())
            .collect::<Option<_>>()?,
        None => text
            .split([',', ' ', '[', ']'])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect::<Option<_>>()?,
    };
    channels.extend((channels.len() == 3).then_some(u8::MAX));
    (channels.len() == 4).then_some(channels)
}
