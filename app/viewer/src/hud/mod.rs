//! Paints the HUD, in logical pixels. What it shows is decided in `boomcam_play::hud`.

mod canvas;
mod sketch;
mod track;

use boomcam_camera::{Mode, Target};
use boomcam_play::collision_view::SurfaceClass;
use boomcam_play::input::{Action, Keymap};
use boomcam_scene::DebugView;
pub use canvas::Canvas;
use egui::emath::GuiRounding;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use glam::Vec3Swizzles;

use crate::picture::FrameSnapshot;

pub const AMBER: egui::Color32 = egui::Color32::from_rgb(255, 176, 32);
pub const ZONE: Color32 = Color32::from_rgb(255, 235, 90);

const SCRIM: Color32 = Color32::from_black_alpha(140);
/// Behind white marks, so that they show against a white wall.
const SHADE: Color32 = Color32::from_black_alpha(120);
/// Slower than this, in metres a second, the speedometer is hidden.
const STILL_SPEED: f64 = 0.05;

pub fn paint(painter: &Painter, screen: Rect, snapshot: &FrameSnapshot) {
    let frame = &snapshot.frame;
    let canvas = Canvas::new(painter, screen, &snapshot.lists[0].viewpoint);
    let view = snapshot.settings.render.view;
    let mut key = Vec::new();
    if view == DebugView::Collision {
        for zone in snapshot.zones.iter() {
            canvas.zone(zone, 1.5, ZONE);
        }
        let color = |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue);
        let classes = SurfaceClass::ALL.map(|class| (class.description(), color(class.color())));
        key.extend(classes.into_iter().chain([("Zone", ZONE)]).filter(|_| frame.shows_hud));
    }
    if let Some(point) = snapshot.culprit {
        // A small picture has room for the boom, but not for all of the camera's queries.
        let lens = frame.view.lens.into();
        canvas.line(frame.view.pivot.into(), lens, 2.5, AMBER);
        canvas.ball(lens, 0.12, AMBER);
        canvas.ring(point);
    } else if let Some(drawn) = &frame.sketch {
        sketch::paint(&canvas, drawn, &frame.view);
        key.extend(sketch::KEY);
    }
    legend(painter, screen, &key);
    // Any other debug view is data, and is left unmarked.
    if frame.shows_hud && matches!(view, DebugView::Final | DebugView::Collision) {
        if frame.view.crosshair && frame.sketch.is_none() {
            crosshair(painter, screen.center());
        }
        if let Some(target) = frame.target.filter(|_| frame.view.mode != Mode::Free) {
            lock_marker(&canvas, &target);
        }
        if let Some(track) = frame.track {
            track::paint(painter, screen, track, snapshot);
        }
        if let Some(label) = frame.label {
            caption(painter, screen.lerp_inside(vec2(0.5, 0.22)), label.text, 24.0, label.opacity as f32);
        }
        if let Some((text, opacity)) = &frame.hint {
            // In a small picture it must still clear the speedometer.
            let height = (0.15 * screen.height()).max(62.0);
            caption(painter, screen.center_bottom() - vec2(0.0, height), text, 16.0, *opacity as f32);
        }
        if let Some(prop) = frame.offered {
            let key = Keymap::new(&snapshot.settings.input.bindings).label(Action::Use);
            caption(
                painter,
                screen.lerp_inside(vec2(0.5, 0.64)),
                &format!("{key}: {}", snapshot.level.scene.props[prop].name),
                16.0,
                1.0,
            );
        }
        let speed = if frame.grounded { frame.velocity.xz().length() } else { frame.velocity.length() };
        if snapshot.settings.hud.speedometer && speed > STILL_SPEED {
            caption(painter, pos2(screen.center().x, screen.bottom() - 30.0), &format!("{speed:.1} m/s"), 15.0, 0.9);
        }
    }
    // A pause is how one studies these two views, so they are not dimmed.
    if frame.paused && frame.sketch.is_none() && view != DebugView::Collision {
        painter.rect_filled(painter.ctx().content_rect(), 0, SCRIM);
    }
}

fn crosshair(painter: &Painter, centre: Pos2) {
    let centre = centre.round_to_pixels(painter.pixels_per_point());
    let arms = [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y]
        .map(|way| Rect::from_center_size(centre + way * 7.0, Vec2::splat(2.0) + way.abs() * 4.0));
    for mark in arms.into_iter().chain([Rect::from_center_size(centre, Vec2::splat(2.0))]) {
        fill(painter, mark.expand(1.0), SHADE);
        fill(painter, mark, Color32::WHITE);
    }
}

/// Four corners round the target. They stay a readable size however near or far it is.
fn lock_marker(canvas: &Canvas<'_>, target: &Target) {
    const ARM_PIXELS: f32 = 8.0;
    let painter = &canvas.painter;
    let Some((centre, pixels_a_metre)) = canvas.project(target.centre.into()) else { return };
    let reach = (target.radius as f32 * pixels_a_metre).clamp(14.0, 44.0);
    for corner in [vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)] {
        let tip = centre + corner * reach;
        let points = vec![tip - vec2(corner.x * ARM_PIXELS, 0.0), tip, tip - vec2(0.0, corner.y * ARM_PIXELS)];
        painter.line(points.clone(), Stroke::new(4.5, SHADE));
        painter.line(points, Stroke::new(2.0, AMBER));
    }
}

/// Says what each colour means, in the top right corner.
fn legend(painter: &Painter, screen: Rect, key: &[(&str, Color32)]) {
    const ROW_HEIGHT: f32 = 16.0;
    let lay_out =
        |&(text, _): &(&str, Color32)| painter.layout_no_wrap(text.into(), FontId::proportional(12.0), Color32::WHITE);
    let Some(width) = key.iter().map(|row| lay_out(row).size().x).reduce(f32::max) else { return };
    let size = vec2(width + 34.0, 12.0 + ROW_HEIGHT * key.len() as f32);
    let plate = Align2::RIGHT_TOP.anchor_size(screen.right_top() + vec2(-14.0, 14.0), size);
    painter.rect_filled(plate, 6, Color32::from_black_alpha(190));
    for (index, row) in key.iter().enumerate() {
        let corner = plate.min + vec2(9.0, 7.0 + ROW_HEIGHT * index as f32);
        painter.rect_filled(Rect::from_min_size(corner + vec2(0.0, 2.0), Vec2::splat(10.0)), 2, row.1);
        painter.galley(corner + vec2(16.0, 0.0), lay_out(row), Color32::WHITE);
    }
}

pub fn frame_inset(painter: &Painter, inset: Rect) {
    painter.rect_stroke(inset, 0, Stroke::new(1.5, Color32::WHITE), StrokeKind::Outside);
    caption(painter, inset.center_top() - vec2(0.0, 14.0), "What the camera sees", 12.0, 1.0);
}

/// Text on a dark plate. Returns where the plate is.
pub fn caption(painter: &Painter, centre: Pos2, text: &str, size: f32, opacity: f32) -> Rect {
    let mut painter = painter.clone();
    painter.set_opacity(opacity);
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(size), Color32::WHITE);
    let place = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
    let plate = place.expand2(vec2(0.7, 0.3) * size);
    painter.rect_filled(plate, 0.4 * size, SHADE);
    painter.galley(place.min, galley, Color32::WHITE);
    plate
}

/// A rectangle on whole physical pixels, with hard edges.
fn fill(painter: &Painter, rect: Rect, color: Color32) {
    let scale = painter.pixels_per_point();
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(
        Rect::from_min_size(rect.min.round_to_pixels(scale), rect.size().round_to_pixels(scale)),
        color,
    );
    painter.add(mesh);
}
