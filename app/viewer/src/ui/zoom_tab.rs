//! Graphical editors of the zoom's steps and of its field-of-view curve, on one scale of distance.

use boomcam_camera::Mode;
use boomcam_camera::declare::ZoomPlan;
use boomcam_play::Settings;
use egui::{Align2, Color32, FontId, Pos2, Rect, Response, Sense, Stroke, Ui, pos2, remap_clamp, vec2};

use super::request::{Asks, Status, setting};
use super::widgets::{ACCENT, GRID_LINE, WELL, heading, note};
use super::{Tone, setting_row};

const STEPS_KEY: &str = "zoom.detents";
const CURVE_KEY: &str = "zoomFov.keys";
/// A last step that shows less of the world than this, in metres from top to bottom, is a telescope.
const LEAST_SHOWN_HEIGHT: f64 = 4.0;
/// A point of the curve that is dragged to within this many points of a neighbour's height takes that height, since the
/// barrier needs a stretch that is exactly flat.
const SNAP: f32 = 5.0;
const CURVE: Color32 = Color32::from_rgb(110, 170, 230);
/// The room at the left for the degrees, and underneath for the distances.
const GUTTER: f32 = 34.0;
const FOOTER: f32 = 18.0;

#[derive(Default)]
pub(super) struct ZoomTab {
    /// The distance at the graphs' right edge. It stays as it is through a drag, or a handle would run from the pointer.
    scale_end: f64,
}

impl ZoomTab {
    pub fn show(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        let settings = status.play.settings();
        let plan = ZoomPlan::of(&settings.camera);
        if ui.ctx().dragged_id().is_none() {
            self.scale_end = 1.8 * plan.far_end();
        }
        let here = Some(status.frame.view.settled).filter(|_| status.frame.view.mode == Mode::Player);
        if here.is_none() {
            note(ui, "Only the Player camera zooms by steps. The other modes ignore this page.");
        }
        warn_of_telescope(ui, &plan, settings, asks);
        heading(ui, "Steps of the wheel");
        let steps = self.graph(ui, 58.0, &plan, here);
        if let Some(steps) = edit_steps(ui, &steps, &plan) {
            asks.set(setting(STEPS_KEY), steps.iter().map(f64::to_string).collect::<Vec<String>>().join(", "));
        }
        heading(ui, "Field of view at each distance");
        let curve = self.graph(ui, 170.0, &plan, here);
        if let Some(keys) = edit_curve(ui, &curve, &plan) {
            asks.set(
                setting(CURVE_KEY),
                keys.iter().map(|[x, y]| format!("{x}:{y}")).collect::<Vec<String>>().join(", "),
            );
        }
        note(ui, "Drag a handle to move it. Double-click to add one, and right-click one to remove it.");
        note(ui, "The wheel pauses at the barrier, which stands where the curve's last flat stretch ends.");
        ui.add_space(4.0);
        let keys =
            ["fov", "zoomFov.enabled", "zoom.easeRate", "zoom.barrier", "zoom.barrierPause", "zoom.barrierNudge"];
        setting_row::show_keys(ui, &keys, settings, asks);
    }

    /// Paints an empty graph, with its distances, the barrier, and where the camera is.
    fn graph(&self, ui: &mut Ui, height: f32, plan: &ZoomPlan, here: Option<f64>) -> Graph {
        let (rect, background) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        let plot = Rect::from_min_max(rect.min + vec2(GUTTER, 16.0), rect.max - vec2(8.0, FOOTER));
        let graph = Graph { plot, background, scale_end: self.scale_end };
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 4, WELL);
        for metres in [0.0, 2.0, 6.0, 20.0, 60.0, 200.0, 600.0, 5000.0]
            .into_iter()
            .filter(|&metres| metres < 0.85 * self.scale_end)
        {
            painter.vline(graph.x(metres), plot.y_range(), Stroke::new(1.0, GRID_LINE));
            label(
                ui,
                pos2(graph.x(metres), plot.bottom() + 3.0),
                Align2::CENTER_TOP,
                format!("{metres} m"),
                Color32::GRAY,
            );
        }
        if let Some(metres) = here.filter(|&metres| metres < self.scale_end) {
            painter.vline(graph.x(metres), plot.y_range(), Stroke::new(3.0, Color32::from_white_alpha(40)));
            label(ui, pos2(graph.x(metres) + 4.0, plot.bottom()), Align2::LEFT_BOTTOM, "now".into(), Color32::GRAY);
        }
        if let Some(barrier) = plan.barrier {
            let x = graph.x(barrier);
            painter.vline(x, rect.top() + 2.0..=plot.bottom(), Stroke::new(2.0, ACCENT));
            let (anchor, gap) = if x > plot.center().x { (Align2::RIGHT_TOP, -5.0) } else { (Align2::LEFT_TOP, 5.0) };
            label(ui, pos2(x + gap, rect.top() + 1.0), anchor, format!("Barrier, {} m", rounded(barrier)), ACCENT);
        }
        graph
    }
}

/// Distance runs across it on a log scale.
struct Graph {
    plot: Rect,
    background: Response,
    scale_end: f64,
}

impl Graph {
    fn x(&self, metres: f64) -> f32 {
        egui::lerp(self.plot.x_range(), (metres.ln_1p() / self.scale_end.ln_1p()) as f32)
    }

    fn metres_at(&self, at: Pos2) -> f64 {
        (f64::from(remap_clamp(at.x, self.plot.x_range(), 0.0..=1.0)) * self.scale_end.ln_1p()).exp_m1()
    }

    fn double_click(&self) -> Option<Pos2> {
        self.background.interact_pointer_pos().filter(|_| self.background.double_clicked())
    }
}

/// Returns the new steps, if the user has changed them. The first is always 0.
fn edit_steps(ui: &Ui, graph: &Graph, plan: &ZoomPlan) -> Option<Vec<f64>> {
    let mut steps = plan.steps.clone();
    for (index, &metres) in plan.steps.iter().enumerate().skip(1) {
        let rect = Rect::from_center_size(pos2(graph.x(metres), graph.plot.center().y), vec2(5.0, 18.0));
        let handle = handle(ui, rect, &format!("Step {index}"), format!("{metres} m"), Color32::from_gray(200));
        if let Some(at) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let moved = rounded(graph.metres_at(at));
            let stays_in_order =
                moved > plan.steps[index - 1] && plan.steps.get(index + 1).is_none_or(|&next| moved < next);
            steps[index] = if stays_in_order { moved } else { metres };
        } else if handle.secondary_clicked() && steps.len() > 2 {
            steps.remove(index);
        }
    }
    if let Some(metres) = graph.double_click().map(|at| rounded(graph.metres_at(at))).filter(|new| !steps.contains(new))
    {
        steps.insert(steps.partition_point(|&step| step < metres), metres);
    }
    (steps != plan.steps).then_some(steps)
}

/// Returns the curve's new points, if the user has changed them. The first is what the others are relative to.
fn edit_curve(ui: &Ui, graph: &Graph, plan: &ZoomPlan) -> Option<Vec<[f64; 2]>> {
    let plot = graph.plot;
    let top = (1.25 * plan.fov_at(0.0)) as f32;
    let y = |fov: f64| remap_clamp(fov as f32, 0.0..=top, plot.bottom()..=plot.top());
    let place = |metres: f64| pos2(graph.x(metres), y(plan.fov_at(metres)));
    for degrees in (0..top as u32).step_by(if top > 100.0 { 40 } else { 20 }) {
        ui.painter().hline(plot.x_range(), y(degrees.into()), Stroke::new(1.0, GRID_LINE));
        label(
            ui,
            pos2(plot.left() - 8.0, y(degrees.into())),
            Align2::RIGHT_CENTER,
            format!("{degrees}°"),
            Color32::GRAY,
        );
    }
    let samples = (0..=160).map(|sample| (f64::from(sample) / 160.0 * plan.far_end().ln_1p()).exp_m1());
    ui.painter().line(samples.map(place).collect(), Stroke::new(2.0, CURVE));

    let key_at = |at: Pos2| {
        let fov = f64::from(remap_clamp(at.y, plot.bottom()..=plot.top(), 0.0..=top)).max(0.5);
        let mut heights =
            plan.keys.iter().map(|&[fraction, multiplier]| (place(fraction * plan.far_end()).y, multiplier));
        let snapped = heights.find(|(height, _)| (height - at.y).abs() < SNAP).map(|(_, multiplier)| multiplier);
        [rounded(graph.metres_at(at) / plan.far_end()).min(1.0), snapped.unwrap_or(rounded(plan.multiplier_for(fov)))]
    };
    let mut keys = plan.keys.clone();
    for (index, &[fraction, _]) in plan.keys.iter().enumerate().skip(1) {
        let metres = fraction * plan.far_end();
        let hint = format!("{:.1}° at {} m", plan.fov_at(metres), rounded(metres));
        let handle =
            handle(ui, Rect::from_center_size(place(metres), vec2(9.0, 9.0)), &format!("Point {index}"), hint, CURVE);
        if let Some(at) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let [moved, multiplier] = key_at(at);
            let stays_in_order =
                moved > plan.keys[index - 1][0] && plan.keys.get(index + 1).is_none_or(|next| moved < next[0]);
            keys[index] = [if stays_in_order { moved } else { fraction }, multiplier];
        } else if handle.secondary_clicked() {
            keys.remove(index);
        }
    }
    let is_new = |new: &[f64; 2]| new[0] > keys[0][0] && keys.iter().all(|key| key[0] != new[0]);
    if let Some(new) = graph.double_click().map(key_at).filter(is_new) {
        keys.insert(keys.partition_point(|key| key[0] < new[0]), new);
    }
    (keys != plan.keys).then_some(keys)
}

/// The curve is stretched over the steps, so a short list of them reaches its narrow end while the camera is still near.
fn warn_of_telescope(ui: &mut Ui, plan: &ZoomPlan, settings: &Settings, asks: &mut Asks) {
    let shown_height = |fov: f64| 2.0 * plan.far_end() * (fov / 2.0).to_radians().tan();
    let fov = plan.fov_at(plan.far_end());
    let is_telescope = shown_height(fov) < LEAST_SHOWN_HEIGHT && fov < plan.fov_at(0.0) / 2.0;
    // While a handle is dragged, the graphs must not jump to make room.
    let was_shown = ui.data(|data| data.get_temp(egui::Id::unique("telescope"))).unwrap_or(false);
    let is_shown =
        if ui.ctx().dragged_id().is_some() { was_shown } else { is_telescope && settings.camera.zoom_fov.enabled };
    ui.data_mut(|data| data.insert_temp(egui::Id::unique("telescope"), is_shown));
    if !is_shown {
        return;
    }
    let text = format!(
        "The last step is very narrow: {fov:.1}°, which shows only {:.1} m from top to bottom.",
        shown_height(fov)
    );
    ui.colored_label(Tone::Error.color(), text);
    if ui.button("Flatten the curve").clicked() {
        asks.set(setting(CURVE_KEY), "0:1, 1:0.85");
    }
}

fn handle(ui: &Ui, rect: Rect, name: &str, hint: String, color: Color32) -> Response {
    let response = ui.interact(rect.expand(2.0), egui::Id::unique(name), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Slider, true, name));
    let is_active = response.hovered() || response.dragged();
    ui.painter().rect_filled(rect, 2, if is_active { Color32::WHITE } else { color });
    if response.dragged() {
        label(ui, rect.left_top() - vec2(2.0, 0.0), Align2::RIGHT_BOTTOM, hint.clone(), Color32::WHITE);
    }
    response.on_hover_text(hint)
}

fn label(ui: &Ui, at: Pos2, anchor: Align2, text: String, color: Color32) {
    ui.painter().text(at, anchor, text, FontId::proportional(11.0), color);
}

/// To three significant digits, so that the settings file stays readable.
fn rounded(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}
