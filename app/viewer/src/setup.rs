//! Turns the command line's flags into settings, a script and a level.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result};
use boomcam_play::script::{HostCommand, Script};
use boomcam_play::settings::{self, Change, Preset};
use boomcam_play::{Body, Level, MapSource, Settings};

use crate::cli::{SettingsArgs, StartArgs};

pub const DEFAULT_MAP: &str = "builtin:yard";

/// The defaults, then the file if one is named, then the overrides.
pub fn settings(args: &SettingsArgs) -> Result<Settings> {
    let mut settings = Settings::default();
    if let Some(path) = &args.settings {
        let loaded = settings::load_ours(path);
        if let Some(error) = loaded.errors.into_iter().next() {
            return Err(error.into());
        }
        for warning in &loaded.warnings {
            crate::warn(warning);
        }
        settings.apply(&loaded.changes);
    }
    settings.apply(&overrides(args)?);
    Ok(settings)
}

/// The presets, then each `--set`.
pub fn overrides(args: &SettingsArgs) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for name in &args.preset {
        changes.extend(name.parse::<Preset>().map_err(Error::msg).context("--preset")?.changes());
    }
    for (key, value) in &args.set {
        changes.push(Change::parse(&settings::whole_key(key), value).context("--set")?);
    }
    Ok(changes)
}

/// `-` is standard input.
pub fn script(path: &Path) -> Result<Script> {
    let (name, bytes) = if path == Path::new("-") {
        let mut bytes = Vec::new();
        ("standard input".into(), std::io::stdin().read_to_end(&mut bytes).map(|_| bytes))
    } else {
        (path.display().to_string(), std::fs::read(path))
    };
    let bytes = bytes.with_context(|| name.clone())?;
    let script = Script::parse(&boomcam_import::decode_text(&bytes), &name, path.parent().unwrap_or(Path::new("")))?;
    if let Some(error) = &script.cut_short {
        crate::warn(format_args!("{error}; the recording was cut off there"));
    }
    Ok(script)
}

/// Lets the flags win over the script of an audit's place.
pub fn overrule(script: Script, args: &StartArgs) -> Result<Script> {
    let mut changes =
        args.settings.settings.as_deref().map(|path| settings::load_ours(path).changes).unwrap_or_default();
    changes.extend(overrides(&args.settings)?);
    Ok(script.overruled(&changes, |command| match command {
        HostCommand::Map(_) => args.map.is_some(),
        HostCommand::Avatar(_) => args.avatar.is_some(),
        _ => false,
    }))
}

/// With no map named it is the yard, unless the script would replace that at once.
pub fn first_map(args: &StartArgs, script: &Script) -> MapSource {
    let default = if script.brings_its_own_map() { "builtin:flat" } else { DEFAULT_MAP };
    args.units.source(args.map.as_deref().unwrap_or(Path::new(default)))
}

/// Loads a level, and prints its warnings.
pub fn level(source: MapSource) -> Result<Arc<Level>> {
    let level = Level::load(source, &|_| {})?;
    for warning in &level.scene.warnings {
        crate::warn(format_args!("{}: {warning}", level.source.path.display()));
    }
    Ok(Arc::new(level))
}

/// Loads an avatar, and prints its warnings.
pub fn body(path: Option<&Path>) -> Result<Body> {
    let path = path.unwrap_or(Path::new(Body::BUILTIN));
    let body = Body::load(path)?;
    for warning in &body.warnings {
        crate::warn(format_args!("{}: {warning}", path.display()));
    }
    Ok(body)
}

/// Where the user's settings and sounds are kept. `BOOMCAM_CONFIG` names another folder, on any system.
pub fn config_folder() -> Option<PathBuf> {
    let named = std::env::var_os("BOOMCAM_CONFIG").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    named.or_else(|| directories::ProjectDirs::from("", "", "boomcam").map(|folders| folders.config_dir().into()))
}

/// The characters that a file's name cannot hold on one system or another.
pub fn is_barred_from_file_names(letter: char) -> bool {
    letter.is_control() || r#"/\:*?"<>|"#.contains(letter)
}

/// Whether `name` names a file that is in its folder and not hidden, on every system.
pub fn is_plain_file_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(is_barred_from_file_names)
}
