//! `boomcam settings`.

use std::io::Write;

use anyhow::Result;
use boomcam_play::settings::{Kind, Setting, Value, catalog, show};
use serde_json::json;

use crate::cli::SettingsListArgs;
use crate::setup;

pub fn settings(args: &SettingsListArgs) -> Result<()> {
    let rows = catalog().iter().zip(setup::settings(&args.settings)?.values());
    let mut out = std::io::stdout().lock();
    if args.json {
        return Ok(writeln!(
            out,
            "{:#}",
            rows.map(|(setting, value)| describe(setting, value)).collect::<serde_json::Value>()
        )?);
    }
    for (setting, value) in rows {
        writeln!(out, "{} = {}\n    {}\n    {}", setting.key, show(&value), setting.help, setting.summary())?;
    }
    Ok(())
}

fn describe(setting: &Setting, value: Value) -> serde_json::Value {
    let (min, max) = match setting.kind {
        Kind::Number { min, max, .. } | Kind::Numbers { min, max, .. } => (Some(min), Some(max)),
        _ => (None, None),
    };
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
