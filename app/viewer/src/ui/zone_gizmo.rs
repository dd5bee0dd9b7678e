//! Zones in the view: their boxes, the drag that draws one, and the handles that move and resize the selected one.

use boomcam_play::ZoneEntry;
use boomcam_scene::Bounds;
use egui::{Color32, CursorIcon, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2};
use glam::DVec3;

use super::request::{Asks, Status};
use super::view::{pick_along, pick_at};
use super::zones_tab::{self, LEAST_SIZE, NEW_HEIGHT, ZonesTab, snapped};
use crate::hud::{Canvas, ZONE};

/// A drag toward the horizon reaches no farther than this many times the distance at which it began.
const FARTHEST_DRAG: f64 = 8.0;
const AXES: [(&str, Color32); 3] = [
    ("X", Color32::from_rgb(245, 90, 90)),
    ("Y", Color32::from_rgb(110, 220, 110)),
    ("Z", Color32::from_rgb(100, 160, 255)),
];

#[derive(Default)]
pub(super) struct ZoneGizmo {
    /// The two corners on the floor, while a zone is being drawn.
    drawn: Option<[DVec3; 2]>,
    /// The box when a handle was taken hold of, and where the pointer was.
    grabbed: Option<(Bounds, Pos2)>,
}

impl ZoneGizmo {
    /// `view` is the view's own response. Returns whether the gizmo has used its click or its drag.
    pub fn show(
        &mut self,
        ui: &Ui,
        canvas: &Canvas<'_>,
        view: &Response,
        tab: &mut ZonesTab,
        status: Status<'_>,
        asks: &mut Asks,
    ) -> bool {
        let mut has_selected = false;
        for zone in zones_tab::zones(status) {
            let is_selected = Some(&zone.name) == tab.selected.as_ref();
            let name = canvas.zone(
                &zone,
                if is_selected { 2.5 } else { 1.0 },
                if is_selected { Color32::WHITE } else { ZONE },
            );
            if view.clicked() && name.zip(view.interact_pointer_pos()).is_some_and(|(name, at)| name.contains(at)) {
                tab.selected = Some(zone.name);
                has_selected = true;
            }
        }
        if tab.is_drawing {
            self.draw_new(ui, canvas, view, tab, status, asks);
            return true;
        }
        self.drawn = None;
        if let Some(entry) = tab.selected.as_ref().map(|name| status.editor.zones.entry(name))
            && let Some(bounds) = entry.bounds.and_then(|bounds| self.handles(ui, canvas, view.rect, bounds))
        {
            zones_tab::change(ZoneEntry { bounds: Some(bounds), ..entry }, asks);
        }
        has_selected
    }

    fn draw_new(
        &mut self,
        ui: &Ui,
        canvas: &Canvas<'_>,
        view: &Response,
        tab: &mut ZonesTab,
        status: Status<'_>,
        asks: &mut Asks,
    ) {
        view.clone().on_hover_and_drag_cursor(CursorIcon::Crosshair);
        if view.drag_started() || view.clicked() {
            let origin = ui.input(|input| input.pointer.press_origin()).or(view.interact_pointer_pos());
            self.drawn = origin.and_then(|origin| floor_at(canvas, origin, status)).map(|point| [point; 2]);
            if self.drawn.is_none() {
                asks.problem = Some("Start the zone on the floor. There is nothing under the pointer.".into());
            }
        }
        let Some([start, end]) = &mut self.drawn else { return };
        if let Some(point) = view.interact_pointer_pos().and_then(|at| on_level_of(*start, canvas, at)) {
            *end = point;
        }
        let bounds = Bounds::of([*start, *end + DVec3::Y * NEW_HEIGHT]);
        canvas.edges(bounds.corners(), 2.5, Color32::WHITE);
        canvas.label(*end, &format!("{:.1} x {:.1} m", bounds.size().x, bounds.size().z));
        // Seen from above, a roof is easily taken for the floor.
        let rise = start.y - status.frame.feet.y;
        if rise > NEW_HEIGHT && (view.clicked() || view.drag_stopped()) {
            asks.problem = Some(format!("That zone is {rise:.0} m above the player. If it is on a roof, undo it."));
        }
        if view.clicked() || view.drag_stopped() {
            // A click has no size of its own.
            let margin = if view.clicked() { DVec3::new(1.0, 0.0, 1.0) } else { DVec3::ZERO };
            tab.add(Bounds { min: bounds.min - margin, max: bounds.max + margin }, status, asks);
            self.drawn = None;
        }
    }

    /// Returns the new box, while a handle is being dragged.
    fn handles(&mut self, ui: &Ui, canvas: &Canvas<'_>, view: Rect, bounds: Bounds) -> Option<Bounds> {
        let mut moved = None;
        let mut handle = |name: &str, at: DVec3, radius: f32, color: Color32| {
            let (centre, _) = canvas.project(at)?;
            let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * radius + 8.0)).intersect(view);
            let response = ui.interact(rect, egui::Id::unique(name), Sense::drag()).on_hover_text(name);
            response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Slider, true, name));
            let fill = if response.hovered() || response.dragged() { ZONE } else { color };
            canvas.painter.circle(centre, radius, fill, Stroke::new(1.5, Color32::BLACK));
            if response.drag_started() {
                self.grabbed = ui.input(|input| input.pointer.press_origin()).map(|origin| (bounds, origin));
            }
            self.grabbed.zip(response.interact_pointer_pos()).filter(|_| response.dragged())
        };
        for (axis, (axis_name, color)) in AXES.into_iter().enumerate() {
            for is_max in [false, true] {
                let name = format!("Resize along {}{axis_name}", if is_max { '+' } else { '-' });
                if let Some(((old, from), to)) = handle(&name, face_centre(bounds, axis, is_max), 6.0, color) {
                    let metres = drag_along(canvas, face_centre(old, axis, is_max), DVec3::AXES[axis], to - from);
                    moved = Some(with_face_moved(old, axis, is_max, metres));
                }
            }
        }
        if let Some(((old, from), to)) = handle("Move the zone", bounds.centre(), 8.0, Color32::WHITE) {
            // The middle may be level with the eye, where a drag says nothing of depth. The floor under it is not.
            let floor = face_centre(old, 1, false);
            let dragged = canvas.project(floor).and_then(|(at, _)| on_level_of(floor, canvas, at + (to - from)));
            moved = dragged
                .map(|point| Bounds { min: snapped(old.min + point - floor), max: snapped(old.max + point - floor) });
        }
        moved.filter(|&moved| moved != bounds)
    }
}

/// The floor that shows at a place in the view or, if that is a wall, the floor at its foot.
fn floor_at(canvas: &Canvas<'_>, at: Pos2, status: Status<'_>) -> Option<DVec3> {
    let point = pick_at(canvas, at, status)?.point;
    let floor = pick_along(point - canvas.direction_through(at) * 0.02, DVec3::NEG_Y, status);
    Some(point.with_y(floor.map_or(point.y, |floor| floor.point.y)))
}

fn face_centre(bounds: Bounds, axis: usize, is_max: bool) -> DVec3 {
    let mut centre = bounds.centre();
    centre[axis] = if is_max { bounds.max[axis] } else { bounds.min[axis] };
    centre
}

fn with_face_moved(mut bounds: Bounds, axis: usize, is_max: bool, metres: f64) -> Bounds {
    if is_max {
        bounds.max[axis] = snapped(bounds.max + metres)[axis].max(snapped(bounds.min + LEAST_SIZE)[axis]);
    } else {
        bounds.min[axis] = snapped(bounds.min + metres)[axis].min(snapped(bounds.max - LEAST_SIZE)[axis]);
    }
    bounds
}

/// The metres that a drag on screen moves `point` along `axis`.
fn drag_along(canvas: &Canvas<'_>, point: DVec3, axis: DVec3, drag: Vec2) -> f64 {
    const STEP: f64 = 0.01;
    let Some(((from, scale), (to, _))) = canvas.project(point).zip(canvas.project(point + axis * STEP)) else {
        return 0.0;
    };
    let along = (to - from) / STEP as f32;
    // An axis that points at the eye has no length on screen, and the face would fly off. A drag up then pushes it away.
    if along.length() < 0.25 * scale {
        return f64::from(-drag.y / scale) * axis.dot(canvas.eye.forward()).signum() * 2.0;
    }
    f64::from(drag.dot(along) / along.length_sq())
}

/// Where the ray through a place on screen meets the level plane through `point`.
fn on_level_of(point: DVec3, canvas: &Canvas<'_>, at: Pos2) -> Option<DVec3> {
    let lens = canvas.eye.lens;
    let direction = canvas.direction_through(at);
    let distance = (point.y - lens.y) / direction.y;
    (0.0..FARTHEST_DRAG * lens.distance(point))
        .contains(&distance)
        .then(|| (lens + direction * distance).with_y(point.y))
}
