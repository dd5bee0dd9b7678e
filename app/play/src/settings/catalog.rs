//! The list of settings, read off the typed structs' schema.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::{SettingError, Settings};
use crate::suggest;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Switch,
    Number {
        min: f64,
        max: f64,
        whole: bool,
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
    /// Its place in the serialised [`Settings`].
    pub(super) pointer: String,
}

impl Setting {
    /// The values that it takes, in words.
    pub fn allowed(&self) -> String {
        match &self.kind {
            Kind::Switch => "true or false".into(),
            Kind::Number { min, max, whole } => {
                format!("a {}number from {min} to {max} {}", if *whole { "whole " } else { "" }, self.unit)
                    .trim_end()
                    .into()
            }
            Kind::Choice(choices) => format!("one of {}", choices.join(", ")),
            Kind::Text => "text".into(),
            Kind::Color => "red, green, blue and alpha, each from 0 to 255".into(),
        }
    }

    pub fn summary(&self) -> String {
        format!("Takes {}. The default is {}.", self.allowed(), super::show(&self.default))
    }
}

/// Every setting, in the order of declaration.
pub fn catalog() -> &'static [Setting] {
    static CATALOG: LazyLock<Vec<Setting>> = LazyLock::new(|| {
        let generator = SchemaSettings::default().with(|schema| schema.inline_subschemas = true).into_generator();
        let mut settings = Vec::new();
        collect(
            generator.into_root_schema_for::<Settings>().as_value(),
            &Settings::default().tree(),
            "",
            &mut settings,
        );
        settings
    });
    &CATALOG
}

pub fn find(key: &str) -> Result<&'static Setting, SettingError> {
    catalog().iter().find(|setting| setting.key == key).ok_or_else(|| {
        let (nearest, edits) =
            suggest::nearest(key, catalog().iter().map(|setting| setting.key.as_str())).unwrap_or_default();
        SettingError::Unknown { key: key.into(), nearest, edits }
    })
}

fn collect(schema: &Value, default: &Value, pointer: &str, settings: &mut Vec<Setting>) {
    if let Some(fields) = default.as_object() {
        for (name, default) in fields {
            collect(&schema["properties"][name], default, &format!("{pointer}/{name}"), settings);
        }
        return;
    }
    let text =
        |field: &str| schema[field].as_str().unwrap_or_default().split_whitespace().collect::<Vec<&str>>().join(" ");
    settings.push(Setting {
        key: format!("client{}", pointer.replace('/', ".")),
        kind: kind(schema, default),
        default: default.clone(),
        unit: text("unit"),
        help: text("description"),
        pointer: pointer.into(),
    });
}

fn kind(schema: &Value, default: &Value) -> Kind {
    let bound = |field: &str| schema[field].as_f64().unwrap_or(f64::NAN);
    match default {
        Value::Bool(_) => Kind::Switch,
        Value::Number(number) => Kind::Number { min: bound("minimum"), max: bound("maximum"), whole: !number.is_f64() },
        Value::Array(_) => Kind::Color,
        _ if choices(schema).is_empty() => Kind::Text,
        _ => Kind::Choice(choices(schema)),
    }
}

/// schemars lists an enum's undocumented words together, and each documented one apart.
fn choices(schema: &Value) -> Vec<String> {
    let list = |field: &str| schema[field].as_array().into_iter().flatten();
    let own = list("enum").chain(schema.get("const")).filter_map(Value::as_str).map(String::from);
    own.chain(list("oneOf").flat_map(choices)).collect()
}
