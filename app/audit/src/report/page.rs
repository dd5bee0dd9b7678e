//! The report's page. It needs no other file, and maud escapes all that comes from the level.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::files::{MARKERS, script_name};
use super::map::{NOT_WALKED, color, storeys};
use super::{Pictures, Summary};
use crate::places::{in_blender, point};
use crate::{Audit, Comparison, Findings, MOST_PLACES, Place, SHADES, Score};

pub(super) fn page(audit: &Audit, findings: &Findings, summary: &Summary, pictures: &[Pictures]) -> Markup {
    let title = format!("Camera audit of {}", audit.level.source.short_name());
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                p.verdict { (summary.verdict().join(" ")) }
                p.note { "Run with the policy " (audit.policies[0].name()) ", " (summary.conditions()) "." }
                @if let Some(baseline) = &summary.baseline { (comparison(baseline, &summary.places)) }
                h2 { "Where it goes wrong" }
                p {
                    span.key { i style={ "background:" (NOT_WALKED) } {} "not walked" } " "
                    @for (rgb, meaning) in SHADES { span.key { i style={ "background:" (color(rgb)) } {} (meaning) } " " }
                }
                p.note {
                    "The colour is where the player stood, and a number is on what the camera hit. White lines are walls, and dark ones are drops. "
                    "+X is to the right, and -Z (Blender's +Y) is at the top. A storey is the floor that lies over the one before, at any height."
                }
                div.grid { (storeys(audit, findings)) }
                (places(audit, summary, pictures))
                h2 { "Scores" }
                (scores(summary))
            }
        }
    }
}

fn comparison(baseline: &Comparison, ranked: &[Place]) -> Markup {
    html! {
        h2 { "Against the baseline" }
        @for (name, places) in [("New", &baseline.new), ("Fixed", &baseline.fixed), ("Unchanged", &baseline.unchanged)] {
            details open[name != "Unchanged" && !places.is_empty()] {
                summary { (name) ": " (places.len()) }
                ul { @for place in places {
                    @let rank = ranked.iter().take(MOST_PLACES).position(|own| own == place);
                    li { @if let Some(rank) = rank { a href={ "#place-" (rank + 1) } { "No. " (rank + 1) } " " } (place) }
                } }
            }
        }
    }
}

fn places(audit: &Audit, summary: &Summary, pictures: &[Pictures]) -> Markup {
    html! {
        @if !summary.places.is_empty() {
            h2 { "The worst places" }
            p.note {
                "A pass is a short, calm walk past a place, and each had about forty from all sides. Trouble is the sum over ten passes of what a player sees go wrong: "
                "a 1 m jump is about 1, and so is a second with the body faded. "
                "Add " code { "--apply" } " to the audit's command to write the fixes to the level's side file, or " code { "--dismiss N" } " to accept a place as it is. "
                "To find them in Blender, import " code { (MARKERS) } " from this folder."
            }
            div.grid {
                @for (rank, place) in summary.places.iter().enumerate().take(MOST_PLACES) {
                    (card(rank, place, audit, summary, pictures.get(rank)))
                }
            }
        }
        @if !summary.dismissed.is_empty() {
            details {
                summary { "Dismissed: " (summary.dismissed.len()) }
                ul { @for place in &summary.dismissed { li { (place) } } }
            }
        }
    }
}

fn card(rank: usize, place: &Place, audit: &Audit, summary: &Summary, pictures: Option<&Pictures>) -> Markup {
    let is_new = summary.baseline.as_ref().is_some_and(|baseline| baseline.new.contains(place));
    let picture = |jpeg: &[u8], caption: &str| {
        html! { figure { img src={ "data:image/jpeg;base64," (BASE64_STANDARD.encode(jpeg)) } alt=(caption); figcaption { (caption) } } }
    };
    html! {
        article id={ "place-" (rank + 1) } {
            h3 { (rank + 1) ". " (place.headline()) @if is_new { " " span.worse { "(new)" } } }
            @if let Some(pictures) = pictures {
                div.pictures { (picture(&pictures.from_camera, "From the camera")) (picture(&pictures.from_outside, "From outside: the boom, and a ring on the culprit")) }
            }
            dl {
                dt { "Trouble" }
                dd { (format!("{:.1}", place.trouble)) @if let Some(diagnosis) = &place.diagnosis { (format!("; {:.0}% of passes go wrong", 100.0 * diagnosis.rate)) } }
                dt { "Node" } dd { (place.node) }
                @if let Some(diagnosis) = place.diagnosis.as_ref().filter(|diagnosis| !diagnosis.material.is_empty()) {
                    dt { "Material" } dd { (diagnosis.material) }
                }
                dt { "Hit at" } dd { (point(place.hit().into())) span.note { " (in Blender " (point(in_blender(place.hit().into()))) ")" } }
                dt { "Feet at" } dd { (point(place.position)) }
                @if let Some(fix) = &place.fix { dt { "Fix" } dd.better { (fix) "." } }
                dt { "Replay" } dd { code { "boomcam --script " (script_name(rank)) } }
            }
            (plot(place, audit, summary))
        }
    }
}

/// The camera's distance through the worst pass, and what a bare ray would allow.
fn plot(place: &Place, audit: &Audit, summary: &Summary) -> Markup {
    let course = audit.course();
    let frames = course.verdicts(&summary.plans[place.walk]).unwrap_or_default();
    let curves: Vec<[f64; 2]> = frames.iter().map(|frame| [frame.sample.distance, frame.allowed]).collect();
    let top = curves.iter().flatten().fold(1.0, |top: f64, &metres| top.max(metres));
    let seconds = curves.len() as f64 * course.dt();
    let x = |time: f64| 36.0 + 360.0 * time / seconds;
    let points = |curve: usize| {
        let point = |(frame, pair): (usize, &[f64; 2])| {
            format!("{:.1},{:.1} ", x((frame + 1) as f64 * course.dt()), 56.0 - 48.0 * pair[curve] / top)
        };
        curves.iter().enumerate().map(point).collect::<String>()
    };
    html! {
        svg.plot viewBox="0 0 400 72" role="img" {
            text x="0" y="12" { (format!("{top:.1} m")) }
            text x="0" y="58" { "0 m" }
            text x="36" y="70" { tspan.distance { "The camera's distance" } ", and the room that it had" }
            text x="396" y="70" text-anchor="end" { (format!("{seconds:.1} s")) }
            polyline.allowed points=(points(1)) {}
            line x1=(x(place.seconds)) x2=(x(place.seconds)) y1="2" y2="58" {}
            polyline.distance points=(points(0)) {}
        }
    }
}

fn scores(summary: &Summary) -> Markup {
    let earlier = summary.baseline.as_ref().map_or(&[][..], |baseline| &baseline.scores);
    html! {
        p.note {
            "Each column is a kind of player, over walks of 5 s: swing walks and swings the view, play moves and flicks at random, "
            "natural moves as people do, and recorded is your own input."
            @if !earlier.is_empty() { " The coloured numbers are changes since the baseline." }
        }
        div.scroll { table {
            tr { th { "Score" } @for row in &summary.scores { th { (row.workload.name()) br; span.note { (row.policy) br; (row.walks) " walks" } } } }
            @for score in Score::ALL {
                tr {
                    td { b { (score.name) } " (" (score.unit) ")" br; span.note { (score.meaning) } }
                    @for row in &summary.scores {
                        td {
                            (score.text(row))
                            @if let Some((change, is_better)) = score.change(row, earlier) { br; span.better[is_better].worse[!is_better] { (change) } }
                        }
                    }
                }
            }
        } }
    }
}
