//! The zoom track: first person at the bottom, the far end at the top, on a log scale.

use boomcam_camera::Direction;
use boomcam_play::hud::Track;
use egui::{Color32, Painter, Rect, lerp, pos2, vec2};

use super::AMBER;
use super::{SHADE, fill};
use crate::picture::FrameSnapshot;

const EMPTY: Color32 = Color32::from_rgb(84, 88, 96);
const FILLED: Color32 = Color32::from_rgb(232, 232, 232);
const BLUE: Color32 = Color32::from_rgb(20, 130, 255);
const UNCHARGED: Color32 = Color32::from_rgb(112, 72, 16);
const REFUSED: Color32 = Color32::from_rgb(255, 84, 64);

pub(super) fn paint(painter: &Painter, screen: Rect, track: Track, snapshot: &FrameSnapshot) {
    let settings = &snapshot.settings.hud.zoom_track;
    let view = &snapshot.frame.view;
    let mut painter = painter.clone();
    painter.set_opacity(track.opacity as f32);
    let painter = &painter;

    let size = vec2(settings.width as f32, (screen.height() * settings.height_fraction as f32).round());
    let rail = Rect::from_min_size(
        pos2(screen.right() - settings.margin as f32 - size.x, (screen.center().y - size.y / 2.0).round()),
        size,
    );
    let far_end = snapshot.detents.last().copied().unwrap_or(1.0);
    let level = |distance: f64| lerp(rail.bottom()..=rail.top(), settings.height_of(distance, far_end) as f32).round();
    // A mark across the rail, which overhangs it on both sides.
    let across = |distance: f64, overhang: f32, height: f32| {
        Rect::from_min_size(
            pos2(rail.left() - overhang, level(distance) - (height / 2.0).floor()),
            vec2(size.x + 2.0 * overhang, height),
        )
    };

    painter.rect_filled(rail.expand2(vec2(8.0, 9.0)), 6, SHADE);
    fill(painter, rail, EMPTY);
    fill(painter, rail.with_min_y(level(view.target)), FILLED);
    if let Some(barrier) = snapshot.barrier {
        fill(
            painter,
            rail.with_max_y(level(barrier)).expand2(vec2(5.0, 0.0)),
            BLUE.gamma_multiply(settings.far_tint as f32),
        );
    }
    for &detent in snapshot.detents.iter().filter(|&&detent| Some(detent) != snapshot.barrier) {
        fill(painter, across(detent, 3.0, 1.0), FILLED);
    }
    if let Some((end, brightness)) = track.flash {
        let flash = across(if end == Direction::Out { far_end } else { 0.0 }, 11.0, 16.0);
        painter.rect_filled(flash, 5, REFUSED.gamma_multiply(brightness as f32));
    }
    // On the barrier the handle frames the bar, and leaves its charge in sight.
    let handle =
        if view.barrier_charge.is_some() { across(view.target, 12.0, 10.0) } else { across(view.target, 6.0, 6.0) };
    fill(painter, handle.expand(1.0), SHADE);
    fill(painter, handle, Color32::WHITE);
    if let Some(barrier) = snapshot.barrier {
        let height = if view.barrier_charge.is_some() { 6.0 } else { 4.0 };
        barrier_bar(painter, across(barrier, 10.0, height), view.barrier_charge, track.pulse);
    }
}

fn barrier_bar(painter: &Painter, bar: Rect, charge: Option<f64>, pulse: Option<f64>) {
    if let Some(pulse) = pulse.map(|pulse| pulse as f32) {
        painter.rect_filled(bar.expand2(vec2(14.0, 9.0) * pulse.sqrt()), 4, AMBER.gamma_multiply(0.7 * (1.0 - pulse)));
    }
    fill(painter, bar, UNCHARGED);
    fill(painter, bar.with_max_x(lerp(bar.x_range(), charge.unwrap_or(1.0) as f32)), AMBER);
}
