//! Draws lines and marks at places in the world, over a picture of it, and finds what a place on screen points at.

use boomcam_scene::{Viewpoint, Zone};
use egui::{Color32, Painter, Pos2, Rect, Stroke, vec2};
use glam::DVec3;

use super::{SHADE, caption};

pub struct Canvas<'a> {
    pub painter: Painter,
    screen: Rect,
    pub eye: &'a Viewpoint,
}

impl<'a> Canvas<'a> {
    pub fn new(painter: &Painter, screen: Rect, eye: &'a Viewpoint) -> Self {
        Self { painter: painter.with_clip_rect(screen), screen, eye }
    }

    /// The place on screen, and the points in a metre there. `None` behind the eye.
    pub fn project(&self, at: DVec3) -> Option<(Pos2, f32)> {
        let seen = self.in_view(at);
        let scale = self.focal_length() / -seen.z;
        let offset = vec2((seen.x * scale) as f32, (-seen.y * scale) as f32);
        (-seen.z > self.eye.near).then_some((self.screen.center() + offset, scale as f32))
    }

    /// The unit vector from the eye through a place on screen.
    pub fn direction_through(&self, place: Pos2) -> DVec3 {
        let offset = place - self.screen.center();
        self.eye.rotation() * DVec3::new(offset.x.into(), (-offset.y).into(), -self.focal_length()).normalize()
    }

    /// Any part that is behind the eye is left out.
    pub fn line(&self, from: DVec3, to: DVec3, width: f32, color: Color32) {
        let ahead = |point: DVec3| -self.in_view(point).z - 2.0 * self.eye.near;
        let clipped = |end: DVec3, other: DVec3| {
            if ahead(end) < 0.0 { end.lerp(other, ahead(end) / (ahead(end) - ahead(other))) } else { end }
        };
        if ahead(from).max(ahead(to)) > 0.0
            && let Some(((from, _), (to, _))) = self.project(clipped(from, to)).zip(self.project(clipped(to, from)))
        {
            self.painter.line_segment([from, to], Stroke::new(width + 1.5, SHADE));
            self.painter.line_segment([from, to], Stroke::new(width, color));
        }
    }

    /// Marks a point so that it shows against any wall.
    pub fn ring(&self, at: DVec3) {
        let Some((centre, _)) = self.project(at) else { return };
        for (width, color) in [(4.5, Color32::WHITE), (2.5, Color32::from_rgb(230, 30, 60))] {
            self.painter.circle_stroke(centre, 12.0, (width, color));
        }
    }

    pub fn path(&self, points: &[DVec3], width: f32, color: Color32) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], width, color);
        }
    }

    pub fn ball(&self, at: DVec3, radius: f64, color: Color32) {
        if let Some((centre, scale)) = self.project(at) {
            let radius = (scale * radius as f32).max(3.0);
            self.painter.circle(centre, radius, color.gamma_multiply(0.25), Stroke::new(1.5, color));
        }
    }

    /// The edges of a box whose corners are in the order of [`boomcam_scene::Bounds::corners`].
    pub fn edges(&self, corners: [DVec3; 8], width: f32, color: Color32) {
        for corner in 0..8 {
            for axis_bit in [1, 2, 4].into_iter().filter(|bit| corner & bit == 0) {
                self.line(corners[corner], corners[corner | axis_bit], width, color);
            }
        }
    }

    /// Returns where the text is, unless that is behind the eye.
    pub fn label(&self, at: DVec3, text: &str) -> Option<Rect> {
        let (place, _) = self.project(at)?;
        Some(caption(&self.painter, place - vec2(0.0, 20.0), text, 13.0, 1.0))
    }

    /// A zone's box, its name and any fixed camera. Returns where the name is.
    pub fn zone(&self, zone: &Zone, width: f32, color: Color32) -> Option<Rect> {
        self.edges(zone.corners(), width, color);
        if let Some([x, y, z, ..]) = zone.keys.camera {
            self.ball(DVec3::new(x, y, z), 0.15, color);
            self.line(DVec3::new(x, y, z), zone.world_from_box.translation, 1.0, color);
        }
        self.label(zone.world_from_box.transform_point3(DVec3::Y), &zone.name)
    }

    fn in_view(&self, point: DVec3) -> DVec3 {
        self.eye.rotation().inverse() * (point - self.eye.lens)
    }

    /// In points.
    fn focal_length(&self) -> f64 {
        f64::from(self.screen.height()) / 2.0 / (self.eye.fov_degrees / 2.0).to_radians().tan()
    }
}
