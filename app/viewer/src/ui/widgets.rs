//! The look of the interface, and the pieces that all its pages are built from.

use egui::{Align, Align2, Button, Color32, CornerRadius, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

pub const ACCENT: Color32 = crate::hud::AMBER;
pub const PANEL_COLOR: Color32 = Color32::from_rgb(28, 30, 36);
/// Behind graphs, bars and the help strip.
pub const WELL: Color32 = Color32::from_rgb(16, 17, 21);
pub const GRID_LINE: Color32 = Color32::from_rgb(52, 55, 63);
pub const ROW_HEIGHT: f32 = 18.0;
/// The share of a row that its label takes.
const LABEL_SHARE: f32 = 0.45;

pub fn style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL_COLOR;
        visuals.window_fill = visuals.panel_fill;
        visuals.extreme_bg_color = WELL;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(220);
        visuals.widgets.noninteractive.bg_stroke.color = GRID_LINE;
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(58, 62, 72);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(50, 53, 62);
        visuals.widgets.hovered.weak_bg_fill = Color32::from_rgb(68, 72, 84);
        visuals.weak_text_color = Some(Color32::from_gray(155));
        visuals.selection.bg_fill = Color32::from_rgb(150, 98, 14);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
        style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(12.0));
        style.spacing.button_padding = vec2(7.0, 0.0);
        style.spacing.item_spacing = vec2(6.0, 2.0);
        style.spacing.slider_rail_height = 4.0;
        // A floating scroll bar would cover the ends of the rows.
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        // Animation would only make a slow adapter feel slower.
        style.animation_time = 0.0;
    });
}

/// A small box over the view.
pub fn floating(ui: &Ui, id: &str, anchor: Align2, contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(egui::Id::unique(id))
        .anchor(anchor, anchor.to_sign() * -14.0)
        .constrain_to(ui.available_rect_before_wrap());
    let fill = PANEL_COLOR.gamma_multiply(0.92);
    area.show(ui.ctx(), |ui| egui::Frame::new().fill(fill).corner_radius(8).inner_margin(12).show(ui, contents));
}

/// One of a row of joined buttons.
pub struct Segment<T> {
    pub value: T,
    pub label: &'static str,
    pub hint: String,
}

/// A switch with one button for each choice. Returns the choice that was clicked, if it is a new one.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, segments: &[Segment<T>], chosen: T, width: f32) -> Option<T> {
    const GAP: f32 = 1.0;
    const HEIGHT: f32 = ROW_HEIGHT + 2.0;
    let (whole, _) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
    let text_widths: Vec<f32> = segments.iter().map(|segment| text_width(ui, segment.label)).collect();
    let padding = (width + GAP - text_widths.iter().sum::<f32>()) / segments.len() as f32;
    let mut corner = whole.min;
    let mut clicked = None;
    for (index, segment) in segments.iter().enumerate() {
        let rect = Rect::from_min_size(corner, vec2((text_widths[index] + padding - GAP).max(0.0), HEIGHT));
        corner.x = rect.right() + GAP;
        let left = if index == 0 { 4 } else { 0 };
        let right = if index + 1 == segments.len() { 4 } else { 0 };
        let corners = CornerRadius { nw: left, sw: left, ne: right, se: right };
        let button = Button::new(segment.label).selected(segment.value == chosen).corner_radius(corners).truncate();
        let mut cell = ui.new_child(UiBuilder::new().id_salt(segment.label).max_rect(rect));
        cell.spacing_mut().button_padding.x = 0.0;
        if cell.add_sized(rect.size(), button).on_hover_text(&segment.hint).clicked() {
            clicked = Some(segment.value);
        }
    }
    clicked.filter(|&value| value != chosen)
}

/// A label, and beside it whatever `control` adds. `control` is given the label's id, to be named by.
pub fn row<R>(ui: &mut Ui, label: impl Into<RichText>, control: impl FnOnce(&mut Ui, egui::Id) -> R) -> R {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let (left, right) = rect.split_left_right_at_fraction(LABEL_SHARE);
    let mut cell =
        |rect: Rect| ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    let label = cell(left.with_max_x(left.right() - 4.0)).add(egui::Label::new(label.into()).truncate());
    control(&mut cell(right), label.id)
}

/// A row that only shows a value.
pub fn fact(ui: &mut Ui, label: &str, value: impl Into<RichText>) {
    row(ui, RichText::new(label).weak(), |ui, _| ui.add(egui::Label::new(value.into()).truncate()));
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(text).color(ACCENT));
}

/// A few quiet words of explanation.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

/// Splits the width into `N` equal cells, in each of which a button fills the cell.
pub fn cells<const N: usize, R>(ui: &mut Ui, contents: impl FnOnce(&mut [Ui; N]) -> R) -> R {
    let mut row = cell_row(ui, N);
    contents(row.first_chunk_mut().expect("the row has N cells"))
}

fn cell_row(ui: &mut Ui, count: usize) -> Vec<Ui> {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT + 3.0), Sense::hover());
    let gap = 4.0;
    let step = (rect.width() + gap) / count as f32;
    let cell = |index: usize| {
        let cell = Rect::from_min_size(rect.min + vec2(step * index as f32, 1.0), vec2(step - gap, ROW_HEIGHT + 1.0));
        let layout = Layout::centered_and_justified(egui::Direction::TopDown);
        let mut cell = ui.new_child(UiBuilder::new().max_rect(cell).layout(layout));
        cell.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        cell
    };
    (0..count).map(cell).collect()
}

/// A button for each name, in as many even columns as fit. Returns the index of the one that was clicked.
pub fn button_grid(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    let widest = names.iter().map(|name| text_width(ui, name)).fold(0.0, f32::max);
    let columns = if 3.0 * (widest + 20.0) < ui.available_width() { 3 } else { 2 };
    let mut clicked = None;
    for (line, names) in names.chunks(columns).enumerate() {
        for (column, (mut cell, name)) in cell_row(ui, columns).into_iter().zip(names).enumerate() {
            if cell.button(*name).clicked() {
                clicked = Some(columns * line + column);
            }
        }
    }
    clicked
}

fn text_width(ui: &Ui, text: &str) -> f32 {
    ui.painter().layout_no_wrap(text.into(), egui::TextStyle::Button.resolve(ui.style()), Color32::WHITE).size().x
}

/// A field whose text counts only when the edit ends, since half of a list or a name means something else.
pub fn text_field(ui: &mut Ui, id: egui::Id, value: &str, width: f32, label: egui::Id) -> Option<String> {
    let mut draft: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| value.into());
    let field = egui::TextEdit::singleline(&mut draft).id(id).margin(vec2(4.0, 0.0)).align(Align2::LEFT_CENTER);
    let response = ui.add_sized([width, ROW_HEIGHT], field).labelled_by(label);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    (response.lost_focus() && value != draft).then_some(draft)
}

/// A unit as it follows a number.
pub fn unit_suffix(unit: &str) -> String {
    match unit {
        "" | "°" | "°/s" => unit.into(),
        _ => format!(" {}", unit.strip_prefix('1').unwrap_or(unit)),
    }
}

/// Gives a control with no label beside it a name for screen readers.
pub fn name_control(response: &egui::Response, name: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
}
