//! Writes a report's files, without harm to anything else in its folder.

use std::path::{Path, PathBuf};

use boomcam_play::output::FileKind;
use boomcam_play::script::{HostCommand, Statement, first_line_after_opening};
use boomcam_play::{FileError, decode_text};

use super::{SUMMARY, Summary, markers, page};
use crate::{Audit, Findings, MOST_PLACES, Plan};

const PAGE: &str = "index.html";
pub(super) const MARKERS: &str = "markers.gltf";

/// A place's worst moment, as JPEG files.
pub struct Pictures {
    pub from_camera: Vec<u8>,
    pub from_outside: Vec<u8>,
}

const MARKERS_FILE: FileKind =
    FileKind { description: "an audit's markers", recognises: |head| decode_text(head).contains(markers::GENERATOR) };

const PAGE_FILE: FileKind = FileKind {
    description: "an audit's page",
    recognises: |head| decode_text(head).contains("<title>Camera audit of "),
};

/// It is recognised by its keys alone, because a baseline that is kept in a repository may have been reformatted.
const SUMMARY_FILE: FileKind = FileKind {
    description: "an audit's report",
    recognises: |head| {
        let text = decode_text(head);
        let has_key = |key: &&str| text.contains(&format!("\"{key}\""));
        text.trim_start().starts_with('{') && ["map", "seed", "scores", "places", "smallPops"].iter().all(has_key)
    },
};

/// A walk starts with `restart`, which tells its script from a recording of the user's.
const SCRIPT_FILE: FileKind = FileKind {
    description: "an audit's script",
    recognises: |head| first_line_after_opening(head).is_some_and(|line| line == "restart"),
};

/// Makes the folder, and fails if the report could not be written there. It saves running an audit for nothing.
pub fn prepare_report_folder(folder: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
    PAGE_FILE.check(&folder.join(PAGE))?;
    MARKERS_FILE.check(&folder.join(MARKERS))?;
    SUMMARY_FILE.check(&folder.join(SUMMARY))
}

/// `pictures` are of the first places, and may be none. Returns the page's path. If any file cannot be written, an earlier report in the folder stays whole.
pub fn write_report(
    folder: &Path,
    audit: &Audit,
    findings: &Findings,
    summary: &Summary,
    pictures: &[Pictures],
) -> Result<PathBuf, FileError> {
    prepare_report_folder(folder)?;
    let worst_places = findings.places.iter().take(MOST_PLACES);
    let scripts: Vec<String> = worst_places.map(|place| script(audit, &findings.plans[place.walk], folder)).collect();
    let json = serde_json::to_string(summary).map_err(|error| FileError::new(folder, error))?;
    let html = page::page(audit, findings, summary, pictures).into_string();

    let mut drafts =
        vec![SUMMARY_FILE.draft_of(&folder.join(SUMMARY), json)?, PAGE_FILE.draft_of(&folder.join(PAGE), html)?];
    drafts.push(MARKERS_FILE.draft_of(&folder.join(MARKERS), markers::gltf(&summary.places, &audit.level.source))?);
    for (rank, script) in scripts.iter().enumerate() {
        drafts.push(SCRIPT_FILE.draft_of(&folder.join(script_name(rank)), script)?);
    }
    for draft in drafts {
        draft.commit()?;
    }
    // An earlier report's scripts would be taken for this one's.
    for rank in scripts.len()..MOST_PLACES {
        SCRIPT_FILE.remove(&folder.join(script_name(rank)))?;
    }
    Ok(folder.join(PAGE))
}

pub(super) fn script_name(rank: usize) -> String {
    format!("place-{:02}.txt", rank + 1)
}

/// The text of a script in `folder` that replays a walk.
fn script(audit: &Audit, plan: &Plan, folder: &Path) -> String {
    let mut text = String::new();
    for mut statement in audit.script(plan) {
        if let Statement::Host(HostCommand::Map(map)) = &mut statement
            && let Some(path) = relative_path(folder, &map.path)
        {
            map.path = path;
        }
        text += &format!("{statement}\n");
    }
    text
}

/// The way from `folder` to `file` if both lie under the working folder, so that a report made in CI replays in any
/// checkout.
fn relative_path(folder: &Path, file: &Path) -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let depth = folder.canonicalize().ok()?.strip_prefix(here.canonicalize().ok()?).ok()?.iter().count();
    Some(std::iter::repeat_n("..", depth).collect::<PathBuf>().join(file.strip_prefix(here).ok()?))
}
