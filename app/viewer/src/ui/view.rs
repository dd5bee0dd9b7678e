//! The view itself: its picture, what a click or a drag in it does, and what the interface draws over it.

use boomcam_camera::Mode;
use boomcam_play::collision_view::{self, Picked, SurfaceClass};
use boomcam_play::input::Action;
use boomcam_play::script::{Command, glide_path};
use boomcam_scene::DebugView;
use egui::{Align2, Color32, Pos2, Rect, Response, Sense, Ui, vec2};
use glam::{DVec2, DVec3};

use super::inspector::{Inspector, Tab};
use super::request::{Asks, Request, Status, ViewPicture};
use super::widgets::{ACCENT, floating};
use super::zone_gizmo::ZoneGizmo;
use super::{audit_overlay, toolbar};
use crate::hud::{Canvas, caption};
use crate::pane;

const MODE_NAME_SECONDS: f64 = 2.5;
const MODE_NAME_FADE_SECONDS: f64 = 0.4;
const ORBIT_DEGREES_PER_POINT: f64 = 0.4;

#[derive(Default)]
pub(super) struct View {
    /// The surface that was last clicked.
    pub picked: Option<Picked>,
    gizmo: ZoneGizmo,
    /// The camera's mode, and when it was entered on egui's clock.
    mode: Option<(Mode, f64)>,
}

impl View {
    /// `inspector` is `None` while the panel is closed.
    pub fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        status: Status<'_>,
        inspector: Option<&mut Inspector>,
        asks: &mut Asks,
    ) {
        if let ViewPicture::Texture(picture) = status.picture {
            pane::paint(ui.painter(), picture, rect);
        }
        self.name_mode(ui, rect, status);
        let Some(inspector) = inspector else {
            self.picked = None;
            return;
        };
        // A second rig takes the right half.
        let rect = if status.frame.second_view.is_some() { rect.with_max_x(rect.center().x) } else { rect };
        let canvas = Canvas::new(ui.painter(), rect, &status.list.viewpoint);
        // The margin leaves the edges of the inspector and the timeline to be dragged.
        let response = ui.interact(rect.shrink(4.0), egui::Id::unique("view"), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Canvas, true, "The view"));
        if inspector.tab == Tab::Capture && !status.has_script {
            draw_flight(&canvas, status);
        }
        if inspector.zones.is_drawing {
            caption(
                &canvas.painter,
                rect.center_top() + vec2(0.0, 90.0),
                "Drag across the floor. Esc cancels.",
                16.0,
                1.0,
            );
        }
        let is_taken = match inspector.tab {
            Tab::Zones => self.gizmo.show(ui, &canvas, &response, &mut inspector.zones, status, asks),
            Tab::Audit => audit_overlay::show(&canvas, &response, inspector.audit.shows_heat, status, asks),
            _ => false,
        };
        if !is_taken {
            self.take_pointer(&canvas, &response, status, asks);
        }
        self.picked.take_if(|picked| show_picked(ui, &canvas, picked));
    }

    fn take_pointer(&mut self, canvas: &Canvas<'_>, response: &Response, status: Status<'_>, asks: &mut Asks) {
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.picked = pick_at(canvas, at, status);
        }
        let drag = DVec2::new(response.drag_delta().x.into(), response.drag_delta().y.into());
        if drag == DVec2::ZERO || !response.dragged_by(egui::PointerButton::Primary) {
            return;
        }
        if status.frame.sketch.is_some() {
            asks.requests.push(Request::OrbitOutside(-drag * ORBIT_DEGREES_PER_POINT));
        } else {
            asks.command(Command::Drag(drag));
        }
    }

    fn name_mode(&mut self, ui: &Ui, rect: Rect, status: Status<'_>) {
        let now = ui.input(|input| input.time);
        let mode = status.play.camera().mode();
        let (shown, since) = self.mode.get_or_insert((mode, f64::NEG_INFINITY));
        if std::mem::replace(shown, mode) != mode {
            *since = now;
        }
        let opacity = ((*since + MODE_NAME_SECONDS - now) / MODE_NAME_FADE_SECONDS).min(1.0) as f32;
        if opacity <= 0.0 || !status.play.settings().hud.enabled {
            return;
        }
        let (name, purpose, _) = toolbar::describe(mode);
        let walk =
            [Action::Forward, Action::Left, Action::Back, Action::Right].map(|action| status.key(action)).join(" ");
        let hint = match mode {
            Mode::Free => {
                format!("{walk} flies, {} rises, {} sinks", status.key(Action::Jump), status.key(Action::Sprint))
            }
            Mode::Photo => format!("{walk} pans, {} takes the picture", status.key(Action::Photograph)),
            _ => purpose.into(),
        };
        let painter = ui.painter_at(rect);
        let centre = rect.lerp_inside(vec2(0.5, 0.7));
        caption(&painter, centre, &format!("{name} mode"), 22.0, opacity);
        caption(&painter, centre + vec2(0.0, 34.0), &hint, 14.0, opacity);
    }
}

/// The surface that shows at a place in the view.
pub(super) fn pick_at(canvas: &Canvas<'_>, at: Pos2, status: Status<'_>) -> Option<Picked> {
    pick_along(canvas.eye.lens, canvas.direction_through(at), status)
}

pub(super) fn pick_along(from: DVec3, direction: DVec3, status: Status<'_>) -> Option<Picked> {
    let is_collision_view = status.play.settings().render.view == DebugView::Collision;
    let scene = &status.play.level().scene;
    collision_view::pick(scene, status.list, from, direction, is_collision_view)
}

/// Returns whether the user has closed it.
fn show_picked(ui: &Ui, canvas: &Canvas<'_>, picked: &Picked) -> bool {
    canvas.edges(picked.bounds.corners(), 1.0, ACCENT);
    canvas.ball(picked.point, 0.0, Color32::WHITE);
    let mut is_closed = false;
    floating(ui, "picked", Align2::LEFT_BOTTOM, |ui| {
        ui.set_max_width(260.0);
        ui.horizontal(|ui| {
            is_closed = ui.small_button("Close").clicked();
            let name = if picked.name.is_empty() { "A node with no name" } else { &picked.name };
            ui.add(egui::Label::new(egui::RichText::new(name).strong()).truncate().selectable(true));
        });
        let [red, green, blue] = picked.class.color();
        if picked.class != SurfaceClass::Solid {
            ui.colored_label(Color32::from_rgb(red, green, blue), picked.class.description());
        }
        let roles = picked.roles;
        egui::Grid::new("roles").min_row_height(14.0).show(ui, |ui| {
            for (role, plays_it) in [
                ("Stops the camera", roles.stops_camera),
                ("Stops the player", roles.stops_player),
                ("Drawn", roles.drawn),
                ("Casts a shadow", roles.casts_shadow),
            ] {
                ui.weak(role);
                ui.label(if plays_it { "yes" } else { "no" });
                ui.end_row();
            }
            ui.weak("Clicked at");
            ui.label(format!("{:.2}, {:.2}, {:.2}", picked.point.x, picked.point.y, picked.point.z));
        });
    });
    is_closed
}

fn draw_flight(canvas: &Canvas<'_>, status: Status<'_>) {
    let flight = status.notes.flight(status.play.settings().capture.glide_seconds);
    canvas.path(&glide_path(&flight), 2.0, ACCENT);
    for (index, viewpoint) in status.notes.viewpoints.iter().enumerate() {
        let lens = viewpoint.lens.into();
        // From inside its marker there would be nothing else to see.
        if canvas.eye.lens.distance(lens) > 1.0 {
            canvas.ball(lens, 0.15, Color32::WHITE);
            canvas.label(lens, &format!("{}. {}", index + 1, viewpoint.name));
        }
    }
}
