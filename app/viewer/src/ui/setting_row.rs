//! One setting as one dense row: its name, the control for its kind, and a button that resets it.

use std::ops::RangeInclusive;

use boomcam_play::Settings;
use boomcam_play::script::Command;
use boomcam_play::settings::{Change, Kind, Setting, Value};
use egui::{Color32, RichText, Ui};

use super::icons::{self, Icon};
use super::labels;
use super::request::{Asks, setting};
use super::widgets::{ROW_HEIGHT, row, text_field, unit_suffix};

const RESET_WIDTH: f32 = 18.0;
const NUMBER_WIDTH: f32 = 66.0;
/// The name of a setting that is not at its default.
const CHANGED: Color32 = Color32::from_rgb(255, 214, 140);

/// A row for each key, which is written as in a script.
pub(super) fn show_keys(ui: &mut Ui, keys: &[&str], settings: &Settings, asks: &mut Asks) {
    let values = settings.values();
    for setting in keys.iter().map(|key| setting(key)) {
        show(ui, setting, &values[setting.index], settings, asks);
    }
}

pub(super) fn show(ui: &mut Ui, setting: &'static Setting, value: &Value, settings: &Settings, asks: &mut Asks) {
    let is_changed = *value != setting.default;
    let name = RichText::new(labels::name(setting));
    let name = if is_changed { name.color(CHANGED) } else { name };
    // An id of its own, so that a control keeps its drag or its text when the rows above it change.
    let mut scope = egui::UiBuilder::new().scope_id(egui::Id::unique(&setting.key));
    scope.disabled = !settings.reads(setting);
    let shown = ui.scope_builder(scope, |ui| {
        row(ui, name, |ui, label| {
            let whole = ui.max_rect();
            let width = (whole.width() - RESET_WIDTH - 2.0).max(NUMBER_WIDTH);
            if let Some(edited) = control(ui, setting, value, width, label) {
                asks.set(setting, edited);
            }
            if is_changed {
                let mut cell =
                    ui.new_child(egui::UiBuilder::new().max_rect(whole.with_min_x(whole.right() - RESET_WIDTH)));
                let reset = icons::button(&mut cell, Icon::Reset, "Reset", true);
                if reset.on_hover_text(format!("The default is {}.", setting.default)).clicked() {
                    asks.command(Command::Set(Change::reset(setting)));
                }
            }
        })
    });
    if ui.rect_contains_pointer(shown.response.rect.expand(1.0)) && ui.ctx().dragged_id().is_none() {
        asks.hovered = Some(setting);
    }
}

/// The value that the user has just given, if any, as text.
fn control(ui: &mut Ui, setting: &Setting, value: &Value, width: f32, label: egui::Id) -> Option<String> {
    match (&setting.kind, value) {
        (_, &Value::Switch(mut on)) => ui.checkbox(&mut on, "").labelled_by(label).changed().then(|| on.to_string()),
        (_, &Value::Color(mut channels)) => {
            let has_changed = ui.color_edit_button_srgba_unmultiplied(&mut channels).labelled_by(label).changed();
            has_changed.then(|| Value::Color(channels).to_string())
        }
        (&Kind::Number { min, max, whole }, _) => {
            ui.spacing_mut().slider_width = (width - NUMBER_WIDTH - ui.spacing().item_spacing.x).max(0.0);
            number(ui, setting, *value.numbers().first()?, min..=max, whole, label)
        }
        (Kind::Choice(choices), Value::Text(chosen)) => {
            let list = |ui: &mut Ui| {
                choices
                    .iter()
                    .filter(|&choice| ui.selectable_label(choice == chosen, labels::title(choice)).clicked())
                    .last()
            };
            let menu =
                egui::ComboBox::from_id_salt("choice").width(width).height(400.0).selected_text(labels::title(chosen));
            let menu = menu.show_ui(ui, list);
            menu.response.labelled_by(label);
            menu.inner?.cloned()
        }
        _ => text_field(ui, egui::Id::unique((&setting.key, "text")), &value.to_string(), width, label),
    }
}

fn number(
    ui: &mut Ui,
    setting: &Setting,
    old: f64,
    range: RangeInclusive<f64>,
    whole: bool,
    label: egui::Id,
) -> Option<String> {
    let positive_default = setting.default.numbers().pop().filter(|&default| default > 0.0);
    let typical = positive_default.unwrap_or(if setting.unit == "°" { 30.0 } else { 1.0 });
    // A range that dwarfs the default would leave no room to tune round it, so the slider has only part of that. The
    // field takes any value.
    let is_offset = *range.start() < 0.0 && setting.unit == "m";
    let reach = (typical * if is_offset { 3.0 } else { 20.0 }).max(old.abs());
    let is_dwarfed = *range.start() >= 0.0 && *range.end() > 6.0 * typical;
    let mut number = old;
    let slider = egui::Slider::new(
        &mut number,
        if whole { range.clone() } else { range.start().max(-reach)..=range.end().min(reach) },
    )
    .show_value(false)
    .clamping(egui::SliderClamping::Edits)
    .logarithmic(is_dwarfed);
    let slider = if whole { slider.integer() } else { slider.smallest_positive(typical / 20.0).max_decimals(3) };
    ui.add(slider).labelled_by(label);
    let field = egui::DragValue::new(&mut number)
        .suffix(unit_suffix(&setting.unit))
        .speed(if whole { (typical / 100.0).max(0.1) } else { typical / 100.0 })
        .custom_formatter(|number, _| ((number * 1000.0).round() / 1000.0).to_string())
        .max_decimals(if whole { 0 } else { 3 })
        .update_while_editing(false);
    ui.spacing_mut().button_padding.x = 1.0;
    if ui.add_sized([NUMBER_WIDTH, ROW_HEIGHT], field).labelled_by(label).dragged() {
        number = number.clamp(*range.start(), *range.end());
    }
    (number != old).then(|| number.to_string())
}

/// The slider and the field of a setting's row, for a number that is no setting.
pub(super) fn plain_number(ui: &mut Ui, number: &mut f64, range: RangeInclusive<f64>, suffix: &str, label: egui::Id) {
    let width = ui.available_width() - RESET_WIDTH - 2.0;
    ui.spacing_mut().slider_width = (width - NUMBER_WIDTH - ui.spacing().item_spacing.x).max(0.0);
    let speed = (range.end() - range.start()) / 1000.0;
    ui.add(egui::Slider::new(number, range.clone()).show_value(false).clamping(egui::SliderClamping::Edits))
        .labelled_by(label);
    let field = egui::DragValue::new(number).range(range).speed(speed).max_decimals(1).suffix(suffix);
    ui.add_sized([NUMBER_WIDTH, ROW_HEIGHT], field.update_while_editing(false)).labelled_by(label);
}
