//! `boomcam settings`.

use std::io::Write;

use anyhow::Result;
use boomcam_play::settings::{Kind, Setting, catalog, show};
use serde_json::{Value, json};

use crate::cli::SettingsListArgs;
use crate::setup;

pub fn settings(args: &SettingsListArgs) -> Result<()> {
    let rows = catalog().iter().zip(setup::settings(&args.settings)?.values());
    let mut out = std::io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{:#}", rows.map(|(setting, value)| describe(setting, value)).collect::<Value>())?);
    }
    for (setting, value) in rows {
        writeln!(out, "{} = {}\n    {}\n    {}", setting.key, show(&value), setting.help, setting.summary())?;
    }
    Ok(())
}

fn describe(setting: &Setting, value: Value) -> Value {
    let (min, max) =
        if let Kind::Number { min, max, .. } = setting.kind { (Some(min), Some(max)) } else { (None, None) };
    json!({
        "key": setting.key,
        "default": setting.default,
        "value": value,
        "min": min,
        "max": max,
        "unit": setting.unit,
        "help": setting.help,
    })
}
