//! The report's page. It needs no other file, and maud escapes all that comes from the level.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Summary;
use super::files::script_name;
use super::map::{SHADES, floors};
use crate::places::point;
use crate::{Audit, Findings, Place, Score, Scores};

pub(super) fn page(audit: &Audit, findings: &Findings, summary: &Summary, scripts: &[String]) -> Markup {
    let (title, policy) = (format!("Camera audit of {}", audit.level.source.short_name()), audit.policies[0].name());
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
                p.note { (summary.conditions()) }
                (scores(&summary.scores))
                @if let Some(baseline) = &summary.baseline {
                    h2 { "Against the baseline" }
                    @for (name, places) in [("Fixed", &baseline.fixed), ("New", &baseline.new), ("Unchanged", &baseline.unchanged)] {
                        details open[name != "Unchanged"] {
                            summary { (name) ": " (places.len()) }
                            ul { @for place in places { li { (place) } } }
                        }
                    }
                }
                h2 { "Where " (policy) " has trouble" }
                p { @for (color, meaning) in SHADES { span.key { i style={ "background:" (color) } {} (meaning) } " " } }
                p.note { "Seen from above, with +X to the right and -Z (Blender's +Y) at the top." }
                div.grid { (floors(audit, findings)) }
                h2 { "The worst places" }
                p.note {
                    (scripts.len()) " of " (findings.places.len()) ". The camera's distance is amber, and what a bare ray would allow is grey. "
                    "To mend one, give the lens more room, round a corner off with a -colonly, or mark a small thing -camignore."
                }
                div.grid {
                    @for (rank, (place, script)) in findings.places.iter().zip(scripts).enumerate() {
                        (card(rank, place, &audit.curves(&findings.plans[place.walk]), audit.dt(), script))
                    }
                }
            }
        }
    }
}

fn scores(rows: &[Scores]) -> Markup {
    html! {
        table {
            tr { @for name in ["workload", "policy", "walks"].into_iter().chain(Score::ALL.map(|score| score.name)) { th { (name) } } }
            @for row in rows {
                tr { td { (row.workload.name()) } td { (row.policy) } td { (row.walks) } @for score in Score::ALL { td { (score.text(row)) } } }
            }
        }
        p.note {
            "Jitter is how unevenly the distance changes. Pops are jumps of over 0.5 m, and small pops of over 0.25 m, in each walk. "
            "Breaches are frames with the lens in or behind a wall. Kept is the share of the distance that the walls allow; the higher the better. "
            "Hidden, squeezed, faded and offScreen are shares of frames: the body behind a wall, the camera within 1 m, the body under half opacity, and the head out of view. "
            "Travel is the metres that the distance moves in a minute, swings are its changes of direction, and false alarms are its dips for walls that never came. "
            "Lens jitter also counts lifts and slides, and unasked turn is how fast they turn the view, in degrees a second."
        }
    }
}

fn card(rank: usize, place: &Place, curves: &[[f64; 2]], dt: f64, script: &str) -> Markup {
    let (top, seconds) =
        (curves.iter().flatten().fold(1.0, |top: f64, &metres| top.max(metres)), curves.len() as f64 * dt);
    let x = |time: f64| 36.0 + 360.0 * time / seconds;
    let points = |curve: usize| {
        let point = |(frame, pair): (usize, &[f64; 2])| {
            format!("{:.1},{:.1} ", x((frame + 1) as f64 * dt), 100.0 - 92.0 * pair[curve] / top)
        };
        curves.iter().enumerate().map(point).collect::<String>()
    };
    html! {
        article id={ "place-" (rank + 1) } {
            h3 { (rank + 1) ". " (place.what) }
            dl {
                dt { "Node" } dd { (place.node) }
                dt { "Feet" } dd { (point(place.position)) }
                dt { "In Blender" } dd { (point(place.blender)) }
                dt { "Trouble" } dd { (format!("{:.1}", place.trouble)) ", from " (place.incidents) " moments; the worst is at " (format!("{:.2} s", place.seconds)) }
            }
            svg viewBox="0 0 400 116" role="img" {
                text x="0" y="12" { (format!("{top:.1} m")) }
                text x="0" y="102" { "0 m" }
                text x="376" y="114" { (format!("{seconds:.0} s")) }
                polyline.allowed points=(points(1)) {}
                line x1=(x(place.seconds)) x2=(x(place.seconds)) y1="0" y2="104" {}
                polyline.distance points=(points(0)) {}
            }
            details {
                summary { "Replay it: " code { "boomcam --script " (script_name(rank)) } }
                textarea readonly { (script) }
            }
        }
    }
}
