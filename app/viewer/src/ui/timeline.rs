//! The timeline: the camera's distance over time with its pops marked, and the controls of a replay.

use boomcam_play::input::Action;
use boomcam_play::script::{Command, TimelineCommand};
use boomcam_play::tuner::{POP_METRES, Playhead, Reading};
use egui::{
    Align2, Button, Color32, FontId, Painter, Pos2, Rangef, Rect, Sense, Stroke, Ui, pos2, remap, remap_clamp, vec2,
};

use super::Tone;
use super::icons::{self, Icon};
use super::request::{Asks, Status};
use super::widgets::{ACCENT, GRID_LINE, WELL, name_control};

const SPEEDS: [(f64, &str); 5] =
    [(0.1, "1/10 speed"), (0.25, "1/4 speed"), (0.5, "1/2 speed"), (1.0, "Full speed"), (2.0, "Double speed")];
const RULER_HEIGHT: f32 = 17.0;
/// The room at the left for the distances.
const GUTTER: f32 = 42.0;
const UNBLOCKED: Color32 = Color32::from_rgb(110, 170, 230);
const AS_PLAYED: Color32 = Color32::from_gray(125);
const LOOP: Color32 = Color32::from_rgba_premultiplied(20, 50, 30, 50);

pub(super) struct Timeline {
    pub is_open: bool,
    /// The speed at which a replay plays, when it is not held.
    pub speed: f64,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { is_open: true, speed: 1.0 }
    }
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        let readings = status.play.readings();
        let playhead = status.play.playhead();
        let mut command = None;
        let tallest = (0.5 * ui.available_height()).max(84.0);
        egui::Panel::bottom("timeline").resizable(true).default_size(132.0).size_range(84.0..=tallest).show(ui, |ui| {
            ui.add_space(3.0);
            command = ui.horizontal_wrapped(|ui| self.controls(ui, status, &readings, playhead)).inner;
            let (rect, _) = ui.allocate_exact_size(ui.available_size().max(vec2(GUTTER + 1.0, 30.0)), Sense::hover());
            ui.painter().rect_filled(rect, 4, WELL);
            if let Some(graph) = Graph::new(rect, &readings) {
                graph.paint(&ui.painter_at(rect), playhead);
                command = graph.take_drags(ui).or(command);
            }
        });
        if let Some(command) = command {
            asks.command(Command::Timeline(command));
        }
    }

    fn controls(
        &mut self,
        ui: &mut Ui,
        status: Status<'_>,
        readings: &[Reading],
        playhead: Option<Playhead>,
    ) -> Option<TimelineCommand> {
        let mut command = None;
        let live = ui.add(Button::new("Live").selected(playhead.is_none()));
        if live
            .on_hover_text(format!("Ends the replay, and goes back to play ({})", status.key(Action::Replay)))
            .clicked()
        {
            command = Some(TimelineCommand::Live);
        }
        let is_playing = playhead.is_some_and(|playhead| playhead.speed > 0.0);
        let play = if is_playing { (Icon::Hold, "Hold this frame", 0.0) } else { (Icon::Play, "Replay", self.speed) };
        for (icon, name, action, its_command) in [
            (Icon::StepBack, "Back a frame", Action::OrbitLeft, TimelineCommand::Step(-1)),
            (play.0, play.1, Action::Jump, TimelineCommand::Play(play.2)),
            (Icon::StepOn, "On a frame", Action::OrbitRight, TimelineCommand::Step(1)),
        ] {
            let button = icons::button(ui, icon, name, !readings.is_empty());
            if button.on_hover_text(format!("{} during a replay", status.key(action))).clicked() {
                command = Some(its_command);
            }
        }
        let chosen = SPEEDS.iter().find(|(speed, _)| *speed == self.speed).map_or("", |(_, name)| name);
        let speeds = egui::ComboBox::from_id_salt("speed").width(100.0).selected_text(chosen).show_ui(ui, |ui| {
            for (speed, name) in SPEEDS {
                if ui.selectable_value(&mut self.speed, speed, name).changed() && is_playing {
                    command = Some(TimelineCommand::Play(speed));
                }
            }
        });
        name_control(&speeds.response, "Replay speed");
        ui.separator();
        command = pop_buttons(ui, readings, playhead).or(command);
        ui.separator();
        match playhead {
            Some(playhead) => describe_frame(ui, playhead, readings),
            None => drop(ui.weak("Click to go back in time. Drag the ruler to loop.")),
        }
        if playhead.is_some_and(|playhead| playhead.range.is_some()) && ui.button("Clear the loop").clicked() {
            command = Some(TimelineCommand::Loop(None));
        }
        command
    }
}

/// From the last pop, the next is the first again.
fn pop_buttons(ui: &mut Ui, readings: &[Reading], playhead: Option<Playhead>) -> Option<TimelineCommand> {
    let pops: Vec<usize> = (0..readings.len()).filter(|&frame| readings[frame].pop.is_some()).collect();
    let here = playhead.map_or(readings.len(), |playhead| playhead.frame);
    let previous = pops.iter().rfind(|&&frame| frame < here).or(pops.last());
    let next = pops.iter().find(|&&frame| frame > here).or(pops.first());
    let meaning = format!("A pop is a frame in which a wall makes the camera jump by over {POP_METRES} m.");
    let count = match pops.len() {
        0 => ui.weak("No pops"),
        1 => ui.colored_label(Tone::Error.color(), "1 pop"),
        count => ui.colored_label(Tone::Error.color(), format!("{count} pops")),
    };
    count.on_hover_text(&meaning);
    let mut command = None;
    for (label, frame) in [("Previous pop", previous), ("Next pop", next)] {
        if ui.add_enabled(frame.is_some(), Button::new(label)).on_disabled_hover_text(&meaning).clicked() {
            command = frame.map(|&frame| TimelineCommand::Seek(readings[frame].seconds));
        }
    }
    command
}

fn describe_frame(ui: &mut Ui, playhead: Playhead, readings: &[Reading]) {
    let Some(reading) = readings.get(playhead.frame) else { return };
    ui.label(format!("{:.2} s, frame {}", reading.seconds, playhead.frame + 1));
    if let Some(metres) = reading.pop.filter(|_| playhead.speed == 0.0) {
        let way = if metres < 0.0 { "in" } else { "out" };
        ui.colored_label(Tone::Error.color(), format!("Pops {way} by {:.2} m", metres.abs()));
    }
}

/// The distance is on a log scale, so that a zoom to 650 m does not flatten what happened at 6 m.
struct Graph<'a> {
    readings: &'a [Reading],
    ruler: Rect,
    plot: Rect,
    seconds: Rangef,
    farthest: f64,
}

impl<'a> Graph<'a> {
    fn new(rect: Rect, readings: &'a [Reading]) -> Option<Self> {
        let start = readings.first()?.seconds as f32;
        let end = (readings.last()?.seconds as f32).max(start + 0.5);
        let distances = readings.iter().flat_map(|reading| [reading.settled, reading.distance]);
        let inner = Rect::from_min_max(rect.min + vec2(GUTTER, 0.0), rect.max - vec2(8.0, 8.0));
        let (ruler, plot) = inner.split_top_bottom_at_y(rect.top() + RULER_HEIGHT);
        Some(Self { readings, ruler, plot, seconds: Rangef::new(start, end), farthest: distances.fold(6.0, f64::max) })
    }

    fn x(&self, seconds: f64) -> f32 {
        remap(seconds as f32, self.seconds, self.plot.x_range())
    }

    fn y(&self, metres: f64) -> f32 {
        egui::lerp(self.plot.bottom()..=self.plot.top() + 24.0, (metres.ln_1p() / self.farthest.ln_1p()) as f32)
    }

    /// A drag on the graph scrubs, and one on the ruler marks a range to loop.
    fn take_drags(&self, ui: &Ui) -> Option<TimelineCommand> {
        let seconds_at = |at: Pos2| f64::from(remap_clamp(at.x, self.plot.x_range(), self.seconds));
        let area = |rect: Rect, name: &str| {
            let response = ui.interact(rect, egui::Id::unique(name), Sense::click_and_drag());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Slider, true, name));
            response
        };
        let plot = area(self.plot.expand2(vec2(8.0, 0.0)), "Scrub");
        let ruler = area(self.ruler, "Loop range").on_hover_text_at_pointer("Drag along the ruler to loop a range.");
        if let Some(at) = plot.interact_pointer_pos() {
            return Some(TimelineCommand::Seek(seconds_at(at)));
        }
        let at = ruler.interact_pointer_pos()?;
        match ui.input(|input| input.pointer.press_origin()).filter(|_| ruler.dragged()) {
            Some(origin) => {
                let [a, b] = [origin, at].map(seconds_at);
                Some(TimelineCommand::Loop(Some([a.min(b), a.max(b)])))
            }
            None => ruler.clicked().then(|| TimelineCommand::Seek(seconds_at(at))),
        }
    }

    fn paint(&self, painter: &Painter, playhead: Option<Playhead>) {
        let whole = self.ruler.union(self.plot).y_range();
        painter.rect_filled(self.ruler, 0, Color32::from_rgb(38, 41, 49));
        self.paint_scales(painter);
        if let Some([start, end]) = playhead.and_then(|playhead| playhead.range) {
            let across = Rangef::new(self.x(start), self.x(end));
            painter.rect_filled(Rect::from_x_y_ranges(across, whole), 0, LOOP);
            painter.hline(across, self.ruler.bottom() - 1.0, Stroke::new(2.0, Color32::LIGHT_GREEN));
        }
        let mut key = vec![("Distance", ACCENT), ("With no walls", UNBLOCKED)];
        self.curve(painter, |reading| reading.settled, Stroke::new(1.0, UNBLOCKED));
        if self
            .readings
            .iter()
            .any(|reading| reading.replayed.is_some_and(|replayed| (replayed - reading.distance).abs() > 0.01))
        {
            self.curve(painter, |reading| reading.distance, Stroke::new(1.0, AS_PLAYED));
            key.push(("As it was played", AS_PLAYED));
        }
        self.curve(painter, |reading| reading.replayed.unwrap_or(reading.distance), Stroke::new(1.5, ACCENT));
        for reading in self.readings.iter().filter(|reading| reading.pop.is_some()) {
            let top = pos2(self.x(reading.seconds), self.plot.top());
            let color = Tone::Error.color();
            painter.vline(top.x, self.plot.y_range(), Stroke::new(1.0, color.gamma_multiply(0.5)));
            let corners = vec![top - vec2(5.0, 0.0), top + vec2(5.0, 0.0), top + vec2(0.0, 8.0)];
            painter.add(egui::Shape::convex_polygon(corners, color, Stroke::NONE));
        }
        let mut corner = self.plot.left_top() + vec2(6.0, 8.0);
        for (name, color) in key {
            let text = painter.layout_no_wrap(name.into(), FontId::proportional(11.0), color);
            let place = Rect::from_min_size(corner, text.size());
            painter.rect_filled(place.expand2(vec2(6.0, 0.0)), 0, WELL);
            painter.galley(corner, text, color);
            corner.x = place.right() + 12.0;
        }
        if let Some(playhead) = playhead {
            painter.vline(self.x(playhead.seconds), whole, Stroke::new(1.5, Color32::WHITE));
        }
    }

    fn paint_scales(&self, painter: &Painter) {
        let label = |at: Pos2, anchor: Align2, text: String| {
            painter.text(at, anchor, text, FontId::proportional(11.0), Color32::from_gray(155));
        };
        let mut last_y = f32::NEG_INFINITY;
        for metres in [self.farthest.floor(), 100.0, 20.0, 6.0, 3.0, 1.0, 0.0] {
            let y = self.y(metres);
            if metres <= self.farthest && y - last_y > 13.0 {
                painter.hline(self.plot.x_range(), y, Stroke::new(1.0, GRID_LINE));
                label(pos2(self.plot.left() - 5.0, y), Align2::RIGHT_CENTER, format!("{metres} m"));
                last_y = y;
            }
        }
        let is_roomy = |step: &f64| self.x(*step) - self.x(0.0) > 56.0;
        let step = [0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0].into_iter().find(is_roomy);
        let step = step.unwrap_or(f64::from(self.seconds.span()).ceil());
        let ticks = ((f64::from(self.seconds.min) / step).ceil() as u64..).map(|tick| tick as f64 * step);
        for seconds in ticks.take_while(|&seconds| self.x(seconds) < self.plot.right() - 28.0) {
            painter.vline(self.x(seconds), self.ruler.y_range(), Stroke::new(1.0, Color32::from_gray(90)));
            label(pos2(self.x(seconds) + 4.0, self.ruler.center().y), Align2::LEFT_CENTER, format!("{seconds} s"));
        }
    }

    /// Where many frames share a pixel, it keeps their least and their greatest, so that no spike is lost.
    fn curve(&self, painter: &Painter, metres: impl Fn(&Reading) -> f64, stroke: Stroke) {
        let frames_per_pixel = self.readings.len().div_ceil(self.plot.width().max(1.0) as usize);
        let mut points = Vec::new();
        for column in self.readings.chunks(frames_per_pixel) {
            let by_metres = |a: &&Reading, b: &&Reading| metres(a).total_cmp(&metres(b));
            let mut extremes: Vec<&Reading> = column.iter().min_by(by_metres).into_iter().collect();
            extremes.extend(column.iter().max_by(by_metres));
            extremes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            points.extend(extremes.into_iter().map(|reading| pos2(self.x(reading.seconds), self.y(metres(reading)))));
        }
        points.dedup();
        painter.line(points, stroke);
    }
}
