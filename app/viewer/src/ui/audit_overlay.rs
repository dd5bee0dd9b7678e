//! An audit in the view: its heat on the floor, a pin on each place, and a ring on the culprit of the one that is shown.

use boomcam_audit::{MOST_PLACES, Place, SHADES, Summary};
use egui::{Align2, Color32, FontId, Response, Stroke, vec2};
use glam::DVec3;

use super::audit_tab::is_dismissed;
use super::request::{Asks, Request, Status};
use super::widgets::ACCENT;
use crate::hud::Canvas;

/// Each dot takes a ray, so only this many of the nearest are drawn.
const MOST_DOTS: usize = 1500;
const DOT_METRES: f32 = 0.12;
const PIN_RADIUS: f32 = 11.0;
const PIN_HEIGHT: f32 = 34.0;
/// The box round a node says nothing if it is over this many metres across.
const LARGEST_BOX: f64 = 15.0;

/// `view` is the view's own response. Returns whether a pin has taken its click.
pub(super) fn show(
    canvas: &Canvas<'_>,
    view: &Response,
    shows_heat: bool,
    status: Status<'_>,
    asks: &mut Asks,
) -> bool {
    let Some(summary) = status.audit.summary else { return false };
    if shows_heat {
        draw_heat(canvas, summary, status);
    }
    let mut clicked = None;
    for (rank, place) in summary.places.iter().enumerate().take(MOST_PLACES).rev() {
        let is_shown = status.audit.shown == Some(rank);
        if is_shown {
            draw_culprit(canvas, place);
        }
        let Some((tip, _)) = canvas.project(place.hit()).filter(|_| !is_dismissed(place, status)) else { continue };
        let head = tip - vec2(0.0, PIN_HEIGHT);
        let opacity = if is_shown || is_in_sight(canvas, place.hit(), status) { 1.0 } else { 0.35 };
        let fill = if is_shown { ACCENT } else { Color32::WHITE }.gamma_multiply(opacity);
        let ink = Color32::BLACK.gamma_multiply(opacity);
        canvas.painter.line_segment([tip, head + vec2(0.0, PIN_RADIUS)], Stroke::new(2.0, fill));
        canvas.painter.circle(head, PIN_RADIUS, fill, Stroke::new(1.5, ink));
        canvas.painter.text(head, Align2::CENTER_CENTER, rank + 1, FontId::proportional(13.0), ink);
        if view.clicked() && view.interact_pointer_pos().is_some_and(|at| at.distance(head) < PIN_RADIUS + 3.0) {
            clicked = Some(rank);
        }
    }
    asks.requests.extend(clicked.map(Request::ShowPlace));
    clicked.is_some()
}

/// From above, the cutaway shows what a ray would not, and a plan of the whole level is what is wanted.
fn is_in_sight(canvas: &Canvas<'_>, point: DVec3, status: Status<'_>) -> bool {
    let (way, length) = (point - canvas.eye.lens).normalize_and_length();
    let is_from_above = canvas.eye.lens.distance(status.frame.eye) > 25.0;
    is_from_above || status.play.level().world.reach(canvas.eye.lens, way, (length - 0.3).max(0.0)).is_none()
}

fn draw_heat(canvas: &Canvas<'_>, summary: &Summary, status: Status<'_>) {
    let mut spots: Vec<(DVec3, usize)> = summary.heat.iter().map(|&(feet, shade)| (feet.into(), shade)).collect();
    spots.sort_by(|a, b| a.0.distance_squared(status.frame.feet).total_cmp(&b.0.distance_squared(status.frame.feet)));
    for (feet, shade) in spots.into_iter().take(MOST_DOTS).rev() {
        let at = feet + DVec3::Y * 0.05;
        let Some((centre, pixels_a_metre)) = canvas.project(at) else { continue };
        if canvas.painter.clip_rect().contains(centre) && is_in_sight(canvas, at, status) {
            let ([red, green, blue], _) = SHADES[shade.min(SHADES.len() - 1)];
            let radius = (DOT_METRES * pixels_a_metre).clamp(1.5, 9.0);
            canvas.painter.circle_filled(centre, radius, Color32::from_rgba_unmultiplied(red, green, blue, 200));
        }
    }
}

fn draw_culprit(canvas: &Canvas<'_>, place: &Place) {
    canvas.ring(place.hit());
    let size = place.diagnosis.as_ref().map(|diagnosis| diagnosis.node_bounds.map(DVec3::from));
    if let Some(corners) = size.filter(|[min, max]| (max - min).max_element() < LARGEST_BOX) {
        canvas.edges(boomcam_scene::Bounds::of(corners).corners(), 2.0, ACCENT);
    }
}
