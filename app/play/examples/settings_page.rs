//! Prints the manual's list of settings: `cargo run -p boomcam-play --example settings_page > docs/all-settings.md`.

use boomcam_play::settings::{Setting, catalog, show};

const HEAD: &str = "\
<!-- Made by `cargo run -p boomcam-play --example settings_page > docs/all-settings.md`. -->
# Every setting

A key is its heading, a dot and its name. [Settings](settings.md) says how to change one.
";

fn group(setting: &Setting) -> &str {
    setting.key.rsplit_once('.').map_or("", |(group, _)| group)
}

fn page() -> String {
    let mut settings: Vec<&Setting> = catalog().iter().collect();
    settings.sort_by_key(|setting| group(setting));
    let mut page = String::from(HEAD);
    for settings in settings.chunk_by(|a, b| group(a) == group(b)) {
        page += &format!("\n## `{}`\n\n| Name | Default | Takes | Does |\n|---|---|---|---|\n", group(settings[0]));
        for setting in settings {
            let name = format!("`{}`", &setting.key[group(setting).len() + 1..]);
            let cells = [name, show(&setting.default), setting.allowed(), setting.help.clone()];
            page += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
        }
    }
    page
}

fn main() {
    print!("{}", page());
}

#[test]
fn the_manuals_page_is_up_to_date() {
    let kept = include_str!("../../../docs/all-settings.md");
    assert!(kept.lines().eq(page().lines()), "make docs/all-settings.md again, as its first line says");
}
