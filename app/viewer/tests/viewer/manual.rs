//! The manual's commands, scripts and settings files run, and its links and keys lead somewhere.

use std::path::{Path, PathBuf};

use boomcam_camera::declare::Value;
use boomcam_play::settings::catalog;

use crate::program::*;
use crate::sets::*;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    docs.chain([root.join("README.md")]).map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn blocks(language: &str) -> Vec<String> {
    let fenced =
        |(_, text): (PathBuf, String)| text.split("```").skip(1).step_by(2).map(String::from).collect::<Vec<_>>();
    let blocks = pages().into_iter().flat_map(fenced);
    let blocks: Vec<_> =
        blocks.filter_map(|block| Some(block.strip_prefix(language)?.trim_start().to_owned())).collect();
    assert!(!blocks.is_empty(), "the manual has no {language}");
    blocks
}

#[test]
fn each_script_renders_and_each_settings_file_is_read_without_a_warning() {
    let place = Workplace::new();
    for script in blocks("text") {
        place.write("script.txt", script).stdout(&[
            "render",
            "script.txt",
            "--out",
            "out",
            "--size",
            "64x36",
            "--preset",
            "low",
        ]);
    }
    for file in blocks("toml").into_iter().filter(|file| file.contains("client")) {
        let output = place.write("settings.toml", file).run(&["settings", "--settings", "settings.toml"]);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn each_command_line_runs() {
    let place = Workplace::new();
    place.write("level.glb", Set::new().wall([0.0, 2.0, -3.0], [9.0, 4.0], matt([0.5; 4])).gltf());
    place.write("hands.csv", crate::audit::table_of_input());
    let blocks = blocks("sh");
    for line in blocks.iter().flat_map(|block| block.lines()).filter_map(|line| line.strip_prefix("boomcam ")) {
        let mut words: Vec<_> = line.split_whitespace().take_while(|word| *word != "#").collect();
        words.extend(match words[0] {
            "audit" => &["--walks", "3"][..],
            "bench" => &["--size", "64x36", "--frames", "4"],
            "render" => &["--size", "32x18", "--set", "client.render.shadows.enabled=off"],
            _ => &[],
        });
        let output = place.run(&words);
        // 3 is an audit's verdict.
        assert!(matches!(output.status.code(), Some(0 | 3)), "{line}: {output:?}");
    }
}

#[test]
fn each_link_has_its_page_and_heading() {
    let anchor = |heading: &str| {
        heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-").replace([',', '\'', '`'], "")
    };
    for (path, text) in pages() {
        for link in
            text.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let target = std::fs::read(target).unwrap_or_else(|_| panic!("{path:?}: {link}"));
            let has_heading =
                String::from_utf8_lossy(&target).lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            assert!(heading.is_empty() || has_heading, "{path:?}: {link}");
        }
    }
}

/// Whether code in the prose is meant as a settings key, or the start of one. The manual often leaves out its first parts.
fn is_meant_as_key(code: &str) -> bool {
    const FILE_ENDINGS: [&str; 11] = ["bak", "glb", "gltf", "html", "json", "png", "rs", "toml", "txt", "wav", "wgsl"];
    let Some((_, last)) = code.rsplit_once('.') else { return false };
    let is_dotted_name = code.starts_with(char::is_lowercase) && code.chars().all(|c| c.is_alphanumeric() || c == '.');
    let is_shader_uniform = code.starts_with("frame.");
    is_dotted_name && !is_shader_uniform && !FILE_ENDINGS.contains(&last)
}

#[test]
fn each_key_in_the_prose_is_a_setting() {
    for (path, text) in pages() {
        let prose = text.split("```").step_by(2).collect::<String>();
        let codes = prose.split('`').skip(1).step_by(2).filter_map(|code| code.split([' ', '=']).next());
        for key in codes.filter(|code| is_meant_as_key(code)) {
            let whole_parts = format!(".{}.", key.trim_end_matches('.'));
            let is_known = catalog().iter().any(|setting| format!(".{}.", setting.key).contains(&whole_parts));
            assert!(is_known, "{path:?}: {key}");
        }
    }
}

#[test]
fn the_guide_to_tuning_gives_the_true_defaults() {
    let (_, text) = pages().into_iter().find(|(path, _)| path.ends_with("tuning.md")).unwrap();
    let pieces: Vec<_> = text.split('`').collect();
    let mut checked = 0;
    for pair in pieces[1..].chunks_exact(2) {
        let (key, after) = (pair[0], pair[1]);
        let Some(figure) = after.strip_prefix(" (").and_then(|rest| rest.split([' ', ')', '°']).next()) else {
            continue;
        };
        let setting =
            catalog().iter().find(|setting| format!(".{}", setting.key).ends_with(&format!(".{key}"))).unwrap();
        // Of a colour, the guide gives the last number.
        let default = match setting.default {
            Value::Color([.., alpha]) => f64::from(alpha),
            ref other => other.numbers()[0],
        };
        assert_eq!(default, figure.parse::<f64>().unwrap(), "{key}");
        checked += 1;
    }
    assert!(checked > 10);
}
