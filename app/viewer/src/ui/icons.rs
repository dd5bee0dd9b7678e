//! Buttons that show a small drawing. egui's font has none of these signs.

use std::f32::consts::PI;

use egui::{Button, Color32, Painter, Pos2, Response, Shape, Stroke, Ui, Vec2, vec2};

use super::widgets::ROW_HEIGHT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Icon {
    StepBack,
    Play,
    Hold,
    StepOn,
    Up,
    Remove,
    Reset,
}

/// `name` is for its tooltip and for screen readers.
pub(super) fn button(ui: &mut Ui, icon: Icon, name: &str, is_enabled: bool) -> Response {
    let is_bare = icon == Icon::Reset;
    let size = vec2(if is_bare { 16.0 } else { 26.0 }, ROW_HEIGHT);
    let response = ui.add_enabled(is_enabled, Button::new(()).min_size(size).frame(!is_bare));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, is_enabled, name));
    let color = if is_enabled { ui.style().interact(&response).text_color() } else { Color32::from_gray(100) };
    paint(ui.painter(), icon, response.rect.center(), color);
    response.on_hover_text(name).on_disabled_hover_text(name)
}

fn paint(painter: &Painter, icon: Icon, centre: Pos2, color: Color32) {
    let arrow = |at: Pos2, way: Vec2| {
        let corners = vec![at + way, at - way * 0.7 + way.rot90(), at - way * 0.7 - way.rot90()];
        painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
    };
    let line = |from: Vec2, to: Vec2| _ = painter.line_segment([centre + from, centre + to], Stroke::new(1.8, color));
    let bar = |x: f32| line(vec2(x, -4.5), vec2(x, 4.5));
    match icon {
        Icon::Play => arrow(centre, vec2(5.0, 0.0)),
        Icon::Up => arrow(centre, vec2(0.0, -4.5)),
        Icon::Hold => {
            bar(-2.5);
            bar(2.5);
        }
        Icon::StepBack | Icon::StepOn => {
            let way = if icon == Icon::StepOn { 1.0 } else { -1.0 };
            arrow(centre - vec2(way, 0.0), vec2(4.0 * way, 0.0));
            bar(4.5 * way);
        }
        Icon::Remove => {
            line(vec2(-3.5, -3.5), vec2(3.5, 3.5));
            line(vec2(-3.5, 3.5), vec2(3.5, -3.5));
        }
        Icon::Reset => {
            let arc = (0..=12).map(|step| centre + Vec2::angled(PI * (step as f32 / 8.0 - 0.6)) * 4.3);
            painter.line(arc.collect(), Stroke::new(1.4, color));
            arrow(centre + vec2(-2.0, -4.2), vec2(-3.0, 0.6));
        }
    }
}
