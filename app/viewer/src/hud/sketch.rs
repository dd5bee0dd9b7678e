//! The camera as seen from outside: its frustum, its boom, its sweeps and their hits, and its trail.

use boomcam_camera::View;
use boomcam_play::tuner::Sketch;
use boomcam_scene::Viewpoint;
use egui::Color32;
use glam::DVec3;

use super::Canvas;

pub(super) const KEY: [(&str, Color32); 6] = [
    ("The camera's view", FRUSTUM),
    ("Boom", BOOM),
    ("A ball that it sweeps", BALL),
    ("A ray that it casts", RAY),
    ("A hit", HIT),
    ("Its last 3 s", TRAIL),
];
const FRUSTUM: Color32 = Color32::WHITE;
const BOOM: Color32 = super::AMBER;
const BALL: Color32 = Color32::from_rgb(90, 235, 140);
const RAY: Color32 = Color32::from_rgb(90, 200, 255);
const HIT: Color32 = Color32::from_rgb(255, 70, 70);
const TRAIL: Color32 = Color32::from_rgb(230, 130, 255);

pub(super) fn paint(canvas: &Canvas<'_>, sketch: &Sketch, view: &View) {
    let (lens, pivot) = (DVec3::from(view.lens), DVec3::from(view.pivot));
    canvas.path(&sketch.trail, 1.5, TRAIL);
    for probe in &sketch.probes {
        canvas.line(probe.from, probe.to, 1.0, if probe.radius > 0.0 { BALL } else { RAY });
        if probe.radius > 0.0 {
            canvas.ball(probe.to, probe.radius, BALL);
        }
    }
    sketch.probes.iter().filter(|probe| probe.is_hit).for_each(|probe| canvas.ball(probe.to, 0.0, HIT));
    canvas.line(pivot, lens, 3.0, BOOM);

    let rotation = Viewpoint { yaw_degrees: view.yaw, pitch_degrees: view.pitch, ..*canvas.eye }.rotation();
    let (half, depth) = ((view.fov / 2.0).to_radians().tan(), 0.15 * view.settled.max(4.0));
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| lens + rotation * DVec3::new(x * half * sketch.aspect, y * half, -1.0) * depth);
    for (index, &corner) in corners.iter().enumerate() {
        canvas.line(lens, corner, 1.5, FRUSTUM);
        canvas.line(corner, corners[(index + 1) % 4], 1.5, FRUSTUM);
    }
}
