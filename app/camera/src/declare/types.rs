//! The Rust types that a setting can have, and the walks over a struct of them.

use super::{Kind, Setting, Value, camel_case};
use crate::error::Error;

/// What a declaration says about one field of a settings struct.
#[derive(Debug)]
pub struct Field {
    /// As in Rust, such as `ease_rate`.
    pub name: &'static str,
    /// With its struct, such as `Zoom::ease_rate`.
    pub rust_path: &'static str,
    /// The lines of its doc comment.
    pub help: &'static [&'static str],
    /// The least and the greatest number allowed.
    pub range: Option<[f64; 2]>,
    pub unit: &'static str,
}

impl Field {
    fn limits(&self) -> [f64; 2] {
        self.range.unwrap_or([f64::MIN, f64::MAX])
    }
}

/// Either one setting, which has a kind and a value, or a group, which has fields.
pub trait Declared {
    fn kind(&self, _field: &Field) -> Option<Kind> {
        None
    }

    fn value(&self) -> Option<Value> {
        None
    }

    /// The first number in it that is outside `range`.
    fn number_outside(&self, _range: [f64; 2]) -> Option<f64> {
        None
    }

    fn visit_fields(&self, _visitor: &mut dyn FnMut(&Field, &dyn Declared)) {}

    /// Takes one of `values` for each setting in it, in the order of declaration.
    fn assign(&mut self, values: &mut dyn Iterator<Item = Value>);
}

/// Every setting in `T`, in the order of declaration. Each key is `prefix` and then the dotted path to the field.
pub fn catalog<T: Declared + Default>(prefix: &str) -> Vec<Setting> {
    let mut settings = Vec::new();
    describe(&T::default(), prefix, &mut settings);
    settings
}

fn describe(group: &dyn Declared, prefix: &str, settings: &mut Vec<Setting>) {
    group.visit_fields(&mut |field, declared| {
        let key = format!("{prefix}{}", camel_case(field.name));
        let Some((kind, default)) = declared.kind(field).zip(declared.value()) else {
            return describe(declared, &format!("{key}."), settings);
        };
        let help_lines: Vec<&str> = field.help.iter().map(|line| line.trim()).collect();
        settings.push(Setting {
            key,
            kind,
            default,
            unit: field.unit.into(),
            help: help_lines.join(" "),
            index: settings.len(),
            rust_path: field.rust_path,
        });
    });
}

/// The value of every setting in `group`, in the order of its [`catalog`].
pub fn values(group: &dyn Declared) -> Vec<Value> {
    let mut all = Vec::from_iter(group.value());
    group.visit_fields(&mut |_, declared| all.extend(values(declared)));
    all
}

/// Changes some settings in `group`. The settings come from its [`catalog`], and the values from [`Setting::parse`].
pub fn set_values<'a>(group: &mut dyn Declared, changes: impl IntoIterator<Item = (&'a Setting, Value)>) {
    let mut all = values(group);
    for (setting, value) in changes {
        all[setting.index] = value;
    }
    group.assign(&mut all.into_iter());
}

/// Refuses the first number in `group` that is outside its range. It allocates nothing.
pub(crate) fn check_ranges(group: &dyn Declared) -> Result<(), Error> {
    let mut result = Ok(());
    group.visit_fields(&mut |field, declared| {
        let [min, max] = field.limits();
        if result.is_ok() {
            result = match declared.number_outside([min, max]) {
                Some(value) => Err(Error::OutOfRange { name: field.rust_path, value, min, max }),
                None => check_ranges(declared),
            };
        }
    });
    result
}

/// Makes a type usable as a setting, from its kind and its conversions to and from a [`Value`].
macro_rules! setting_type {
    (
        $rust_type:ty,
        kind: |$min:pat_param, $max:pat_param| $kind:expr,
        to_value: |$own:ident| $value:expr,
        from_value: $pattern:pat => $converted:expr,
        $(numbers: |$holder:ident| $numbers:expr,)?
    ) => {
        impl Declared for $rust_type {
            fn kind(&self, field: &Field) -> Option<Kind> {
                let [$min, $max] = field.limits();
                Some($kind)
            }

            fn value(&self) -> Option<Value> {
                let $own = self;
                Some($value)
            }

            $(fn number_outside(&self, [min, max]: [f64; 2]) -> Option<f64> {
                let $holder = self;
                $numbers.into_iter().find(|number| !(min..=max).contains(number))
            })?

            fn assign(&mut self, values: &mut dyn Iterator<Item = Value>) {
                if let Some($pattern) = values.next() {
                    *self = $converted;
                }
            }
        }
    };
}

setting_type! {
    bool,
    kind: |_, _| Kind::Switch,
    to_value: |on| Value::Switch(*on),
    from_value: Value::Switch(on) => on,
}

setting_type! {
    f64,
    kind: |min, max| Kind::Number { min, max, whole: false },
    to_value: |number| Value::Number(*number),
    from_value: Value::Number(number) => number,
    numbers: |number| [*number],
}

setting_type! {
    u32,
    kind: |min, max| Kind::Number { min, max, whole: true },
    to_value: |number| Value::Whole((*number).into()),
    from_value: Value::Whole(number) => number as u32,
    numbers: |number| [f64::from(*number)],
}

setting_type! {
    u16,
    kind: |min, max| Kind::Number { min, max, whole: true },
    to_value: |number| Value::Whole((*number).into()),
    from_value: Value::Whole(number) => number as u16,
    numbers: |number| [f64::from(*number)],
}

setting_type! {
    String,
    kind: |_, _| Kind::Text,
    to_value: |text| Value::Text(text.clone()),
    from_value: Value::Text(text) => text,
}

setting_type! {
    [u8; 4],
    kind: |_, _| Kind::Color,
    to_value: |channels| Value::Color(*channels),
    from_value: Value::Color(channels) => channels,
}

setting_type! {
    Vec<f64>,
    kind: |min, max| Kind::Numbers { min, max, count: None },
    to_value: |numbers| Value::Numbers(numbers.clone()),
    from_value: Value::Numbers(numbers) => numbers,
    numbers: |list| list.iter().copied(),
}

setting_type! {
    [f64; 2],
    kind: |min, max| Kind::Numbers { min, max, count: Some(2) },
    to_value: |vector| Value::Numbers(vector.to_vec()),
    from_value: Value::Numbers(numbers) => numbers.try_into().unwrap_or_default(),
    numbers: |vector| *vector,
}

setting_type! {
    [f64; 3],
    kind: |min, max| Kind::Numbers { min, max, count: Some(3) },
    to_value: |vector| Value::Numbers(vector.to_vec()),
    from_value: Value::Numbers(numbers) => numbers.try_into().unwrap_or_default(),
    numbers: |vector| *vector,
}
