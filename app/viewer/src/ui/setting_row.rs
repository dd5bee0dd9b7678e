//! One setting: its name, the control for its kind, its reset button and its help.

use boomcam_play::script::Command;
use boomcam_play::settings::{Change, Kind, Setting, Value};
use egui::{Align, Layout, RichText, Ui};

use super::Asks;

pub(super) fn show(ui: &mut Ui, setting: &'static Setting, value: &Value, asks: &mut Asks) {
    let name = title(setting.key.rsplit('.').next().unwrap_or_default());
    // An id of its own, so that a control keeps its drag or its text when the rows above it change.
    ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique(&setting.key)), |ui| {
        ui.horizontal(|ui| {
            let changed = *value != setting.default;
            let label = if changed { RichText::new(name).strong() } else { RichText::new(name) };
            let label = ui.label(label).on_hover_text(format!("{}\n{}", setting.key, setting.summary()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(changed, egui::Button::new("Reset").small()).clicked() {
                    asks.command(Command::Set(Change::reset(setting)));
                }
                match control(ui, setting, value, label.id).map(|edited| Change::parse(&setting.key, &edited)) {
                    Some(Ok(change)) => asks.command(Command::Set(change)),
                    Some(Err(error)) => asks.problem = Some(error.to_string()),
                    None => {}
                }
            });
        });
        ui.label(RichText::new(setting.help.replace('`', "")).small().weak());
        ui.add_space(5.0);
    });
}

/// `easeRate` becomes `Ease rate`.
pub(super) fn title(name: &str) -> String {
    let spaced: String = name
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()))
        .collect();
    let word = |(index, word): (usize, &str)| match word {
        "fov" | "hud" | "taa" | "x" | "y" => word.to_uppercase(),
        _ if index == 0 => word[..1].to_uppercase() + &word[1..],
        _ => word.into(),
    };
    spaced.split_whitespace().enumerate().map(word).collect::<Vec<String>>().join(" ")
}

/// The value that the user has just given, if any, as text.
fn control(ui: &mut Ui, setting: &Setting, value: &Value, label: egui::Id) -> Option<String> {
    match (&setting.kind, value) {
        (_, &Value::Switch(mut on)) => ui.checkbox(&mut on, "").labelled_by(label).changed().then(|| on.to_string()),
        (_, &Value::Color(mut channels)) => {
            let has_changed = ui.color_edit_button_srgba_unmultiplied(&mut channels).labelled_by(label).changed();
            has_changed.then(|| Value::Color(channels).to_string())
        }
        (&Kind::Number { min, max, whole }, _) => {
            number(ui, setting, *value.numbers().first()?, min..=max, whole, label)
        }
        (Kind::Choice(choices), Value::Text(chosen)) => {
            let list = |ui: &mut Ui| {
                choices.iter().filter(|&choice| ui.selectable_label(choice == chosen, choice).clicked()).last()
            };
            let menu = egui::ComboBox::from_id_salt("choice").height(400.0).selected_text(chosen).show_ui(ui, list);
            menu.response.labelled_by(label);
            menu.inner?.cloned()
        }
        _ => text(ui, &value.to_string(), label),
    }
}

fn number(
    ui: &mut Ui,
    setting: &Setting,
    old: f64,
    range: std::ops::RangeInclusive<f64>,
    whole: bool,
    label: egui::Id,
) -> Option<String> {
    let typical = setting.default.numbers().pop().filter(|&default| default > 0.0).unwrap_or(1.0);
    // A range that dwarfs the default would leave no room to tune round it.
    let logarithmic = *range.start() >= 0.0 && *range.end() > 8.0 * typical;
    let mut number = old;
    let unit = if setting.unit.is_empty() || setting.unit == "°" {
        setting.unit.clone()
    } else {
        format!(" {}", setting.unit)
    };
    let field = egui::DragValue::new(&mut number)
        .suffix(unit)
        .speed(if whole { 0.1 } else { typical / 100.0 })
        .update_while_editing(false);
    let dragged =
        ui.add_sized([68.0, 18.0], field.max_decimals(if whole { 0 } else { 3 })).labelled_by(label).dragged();
    if dragged {
        number = number.clamp(*range.start(), *range.end());
    }
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).clamp(20.0, 110.0);
    let slider = egui::Slider::new(&mut number, range)
        .show_value(false)
        .clamping(egui::SliderClamping::Edits)
        .logarithmic(logarithmic);
    ui.add(if whole { slider.integer() } else { slider.smallest_positive(typical / 20.0).max_decimals(3) })
        .labelled_by(label);
    (number != old).then(|| number.to_string())
}

/// Applied when the edit ends, since half a ladder or half a key name means something else.
fn text(ui: &mut Ui, value: &str, label: egui::Id) -> Option<String> {
    let id = ui.scope_id().with("text");
    let mut draft: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| value.into());
    let response = ui
        .add(egui::TextEdit::singleline(&mut draft).id(id).desired_width(ui.available_width() - 12.0))
        .labelled_by(label);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    (response.lost_focus() && value != draft).then_some(draft)
}
