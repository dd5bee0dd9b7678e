//! The camera as seen from outside: its frustum, its boom, its sweeps and their hits, and its trail.

use boomcam_camera::View;
use boomcam_play::tuner::Sketch;
use boomcam_scene::Viewpoint;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};
use glam::DVec3;

use super::SHADE;

const KEY: [(&str, Color32); 6] =
    [("frustum", FRUSTUM), ("boom", BOOM), ("ball", BALL), ("ray", RAY), ("hit", HIT), ("trail", TRAIL)];
const FRUSTUM: Color32 = Color32::WHITE;
const BOOM: Color32 = super::AMBER;
const BALL: Color32 = Color32::from_rgb(90, 235, 140);
const RAY: Color32 = Color32::from_rgb(90, 200, 255);
const HIT: Color32 = Color32::from_rgb(255, 70, 70);
const TRAIL: Color32 = Color32::from_rgb(230, 130, 255);

struct Canvas<'a> {
    painter: Painter,
    screen: Rect,
    eye: &'a Viewpoint,
}

impl Canvas<'_> {
    /// The place on screen, and the pixels in a metre there. `None` behind the eye.
    fn project(&self, at: DVec3) -> Option<(Pos2, f32)> {
        let seen = self.eye.rotation().inverse() * (at - self.eye.lens);
        let scale = f64::from(self.screen.height()) / 2.0 / (self.eye.fov_degrees / 2.0).to_radians().tan() / -seen.z;
        (-seen.z > self.eye.near)
            .then(|| (self.screen.center() + vec2((seen.x * scale) as f32, (-seen.y * scale) as f32), scale as f32))
    }

    fn line(&self, from: DVec3, to: DVec3, width: f32, color: Color32) {
        if let Some(((from, _), (to, _))) = self.project(from).zip(self.project(to)) {
            self.painter.line_segment([from, to], Stroke::new(width + 1.5, SHADE));
            self.painter.line_segment([from, to], Stroke::new(width, color));
        }
    }

    fn ball(&self, at: DVec3, radius: f64, color: Color32) {
        if let Some((centre, scale)) = self.project(at) {
            self.painter.circle(
                centre,
                (scale * radius as f32).max(3.0),
                color.gamma_multiply(0.25),
                Stroke::new(1.5, color),
            );
        }
    }
}

pub(super) fn paint(painter: &Painter, screen: Rect, sketch: &Sketch, view: &View, eye: &Viewpoint) {
    let canvas = Canvas { painter: painter.with_clip_rect(screen), screen, eye };
    let (lens, pivot) = (DVec3::from(view.lens), DVec3::from(view.pivot));
    sketch.trail.windows(2).for_each(|pair| canvas.line(pair[0], pair[1], 1.5, TRAIL));
    for probe in &sketch.probes {
        canvas.line(probe.from, probe.to, 1.0, if probe.radius > 0.0 { BALL } else { RAY });
        if probe.radius > 0.0 {
            canvas.ball(probe.to, probe.radius, BALL);
        }
    }
    sketch.probes.iter().filter(|probe| probe.is_hit).for_each(|probe| canvas.ball(probe.to, 0.0, HIT));
    canvas.line(pivot, lens, 3.0, BOOM);

    let rotation = Viewpoint { yaw_degrees: view.yaw, pitch_degrees: view.pitch, ..*eye }.rotation();
    let (half, depth) = ((view.fov / 2.0).to_radians().tan(), 0.15 * view.settled.max(4.0));
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| lens + rotation * DVec3::new(x * half * sketch.aspect, y * half, -1.0) * depth);
    for (index, &corner) in corners.iter().enumerate() {
        canvas.line(lens, corner, 1.5, FRUSTUM);
        canvas.line(corner, corners[(index + 1) % 4], 1.5, FRUSTUM);
    }

    let plate =
        Rect::from_min_size(screen.right_top() + vec2(-130.0, 14.0), vec2(72.0, 10.0 + 16.0 * KEY.len() as f32));
    painter.rect_filled(plate, 6, Color32::from_black_alpha(190));
    for (row, (name, color)) in KEY.into_iter().enumerate() {
        painter.text(
            plate.min + vec2(10.0, 5.0 + 16.0 * row as f32),
            Align2::LEFT_TOP,
            name,
            FontId::proportional(13.0),
            color,
        );
    }
}
