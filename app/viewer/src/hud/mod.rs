//! Paints the HUD, in logical pixels. What it shows is decided in `boomcam_play::hud`.

mod sketch;
mod track;

use boomcam_camera::{Mode, Target};
use boomcam_play::input::{Action, Keymap};
use boomcam_scene::{DebugView, Viewpoint};
use egui::emath::GuiRounding;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, pos2, vec2};
use glam::{DVec3, Vec3Swizzles};

use crate::picture::FrameSnapshot;

pub const AMBER: egui::Color32 = egui::Color32::from_rgb(255, 176, 32);

const SCRIM: Color32 = Color32::from_black_alpha(140);
/// Behind white marks, so that they show against a white wall.
const SHADE: Color32 = Color32::from_black_alpha(120);
/// Slower than this, in metres a second, the speedometer is hidden.
const STILL_SPEED: f64 = 0.05;

pub fn paint(painter: &Painter, screen: Rect, snapshot: &FrameSnapshot) {
    let frame = &snapshot.frame;
    frame
        .sketch
        .iter()
        .for_each(|drawn| sketch::paint(painter, screen, drawn, &frame.view, &snapshot.lists[0].viewpoint));
    // A debug view is data, and is left unmarked.
    if frame.shows_hud && snapshot.settings.render.view == DebugView::Final {
        if frame.view.crosshair && frame.sketch.is_none() {
            crosshair(painter, screen.center());
        }
        if let Some(target) = frame.target.filter(|_| frame.view.mode != Mode::Free) {
            lock_marker(painter, screen, &target, &snapshot.lists[0].viewpoint);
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
    if frame.paused {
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
fn lock_marker(painter: &Painter, screen: Rect, target: &Target, viewpoint: &Viewpoint) {
    const ARM_PIXELS: f32 = 8.0;
    let in_view = viewpoint.rotation().inverse() * (DVec3::from(target.centre) - viewpoint.lens);
    if in_view.z >= 0.0 {
        return;
    }
    let pixels_a_metre =
        f64::from(screen.height()) / (-2.0 * in_view.z * (viewpoint.fov_degrees / 2.0).to_radians().tan());
    let centre = screen.center() + vec2(in_view.x as f32, -in_view.y as f32) * pixels_a_metre as f32;
    let reach = ((target.radius * pixels_a_metre) as f32).clamp(14.0, 44.0);
    for corner in [vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)] {
        let tip = centre + corner * reach;
        let points = vec![tip - vec2(corner.x * ARM_PIXELS, 0.0), tip, tip - vec2(0.0, corner.y * ARM_PIXELS)];
        painter.line(points.clone(), Stroke::new(4.5, SHADE));
        painter.line(points, Stroke::new(2.0, AMBER));
    }
}

/// Text on a dark plate.
fn caption(painter: &Painter, centre: Pos2, text: &str, size: f32, opacity: f32) {
    let mut painter = painter.clone();
    painter.set_opacity(opacity);
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(size), Color32::WHITE);
    let place = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
    painter.rect_filled(place.expand2(vec2(0.7, 0.3) * size), 0.4 * size, SHADE);
    painter.galley(place.min, galley, Color32::WHITE);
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
