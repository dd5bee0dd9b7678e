//! A frame as the player sees it: the world, then the HUD and the pause scrim. The window and `render` both use it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use boomcam_play::collision_view::colored_by_class;
use boomcam_play::{Frame, Level, Play, Settings};
use boomcam_renderer::{FrameStats, Gpu, LightPace, Offscreen, Stage, View};
use boomcam_scene::{Avatar, DebugView, DrawList, Image, RenderSettings, Zone};
use egui::emath::GuiRounding;
use egui::{Align2, Color32, Pos2, Rect, TextureId, Vec2, vec2};
use glam::DVec3;

use crate::hud;
use crate::painter::Painter;
use crate::pane::{self, Pane};

/// The most pixels that a photograph is enlarged to. Its targets take about 70 bytes for each.
const MOST_PIXELS: u64 = 40_000_000;
/// The collision view has no shade, so that no class looks like a darker one.
const COLLISION_FILL: f64 = 0.45;
/// From the inset to the picture's corner, in points.
const INSET_MARGIN: f32 = 14.0;

/// All that it takes to draw one frame, whatever happens to the play afterwards.
#[derive(Clone)]
pub struct FrameSnapshot {
    pub frame: Frame,
    /// One, or two to go side by side.
    pub lists: Vec<DrawList>,
    /// What the camera sees, while the picture shows it from outside.
    pub inset: Option<DrawList>,
    pub zones: Arc<[Zone]>,
    pub level: Arc<Level>,
    pub avatar: Arc<Avatar>,
    pub settings: Settings,
    pub size: [u32; 2],
    pub detents: Vec<f64>,
    pub barrier: Option<f64>,
    /// A point that an audit blames. It is ringed, in place of the outside view's usual lines.
    pub culprit: Option<DVec3>,
}

impl FrameSnapshot {
    pub fn of(play: &Play, frame: Frame) -> Self {
        Self {
            lists: play.draw_lists(&frame),
            inset: play.inset(&frame),
            zones: play.zones().clone(),
            frame,
            level: play.level().clone(),
            avatar: play.avatar().clone(),
            settings: play.settings().clone(),
            size: play.size(),
            detents: play.camera().detents().into(),
            barrier: play.camera().barrier(),
            culprit: None,
        }
    }
}

pub struct Picture {
    format: wgpu::TextureFormat,
    light_pace: LightPace,
    view: View,
    /// The left half and the right half of a split picture, and the inset. A single view that is kept takes the first.
    parts: [Part; 3],
    collision: Option<CollisionStage>,
    hud: Painter,
}

/// Where the views of a picture are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Views {
    /// A single view goes straight into the output, which is quickest.
    Direct,
    /// Every view goes into a texture that is kept.
    Kept,
    /// No view is drawn. The textures that were kept are shown again, under a new HUD.
    Repeated,
}

/// A view that takes only some of the picture, or one that is kept. It holds nothing while it is not shown.
#[derive(Default)]
struct Part {
    view: Option<View>,
    pane: Option<Pane>,
}

/// The level as the collision view colours it. It is built when that view is first asked for.
struct CollisionStage {
    level: Arc<Level>,
    avatar: Arc<Avatar>,
    stage: Stage,
}

impl CollisionStage {
    fn of<'a>(kept: &'a mut Option<Self>, gpu: &Gpu, snapshot: &FrameSnapshot) -> Option<&'a Stage> {
        let FrameSnapshot { level, avatar, settings, .. } = snapshot;
        kept.take_if(|old| !Arc::ptr_eq(&old.level, level) || !Arc::ptr_eq(&old.avatar, avatar));
        let build = || {
            let stage = Stage::new(gpu, &Arc::new(colored_by_class(&level.scene)), avatar, &settings.render);
            Self { level: level.clone(), avatar: avatar.clone(), stage }
        };
        (settings.render.view == DebugView::Collision).then(|| &kept.get_or_insert_with(build).stage)
    }
}

impl Picture {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, light_pace: LightPace) -> Self {
        let hud = Painter::new(gpu, format);
        Self { format, light_pace, view: View::new(gpu, format), parts: Default::default(), collision: None, hud }
    }

    /// `display_scale` is the display's physical pixels to a logical one.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        stage: &mut Stage,
        snapshot: &FrameSnapshot,
        display_scale: f32,
        views: Views,
        output: &wgpu::TextureView,
    ) -> FrameStats {
        let pixels_per_point = display_scale * snapshot.settings.hud.scale as f32;
        let pixels = vec2(output.texture().width() as f32, output.texture().height() as f32);
        let screen = Rect::from_min_size(Pos2::ZERO, pixels / pixels_per_point);
        let parts = lay_out(snapshot, views, screen, pixels_per_point);

        stage.apply(gpu, &snapshot.settings.render);
        stage.update_light(gpu, &snapshot.lists[0], &snapshot.settings.render, self.light_pace);
        let collision_stage = CollisionStage::of(&mut self.collision, gpu, snapshot);
        let mut settings = snapshot.settings.render.clone();
        if collision_stage.is_some() {
            // Each class must keep its colour, indoors as well.
            settings = RenderSettings { view: DebugView::Final, exposure: 0.0, sun: Default::default(), ..settings };
            settings.shadows.enabled = false;
            // This stage's light is never traced, so the fill is all that this adds.
            settings.indirect.enabled = true;
            settings.indirect.fill = COLLISION_FILL;
        }
        let render = |view: &mut View, list: &DrawList, target: &wgpu::TextureView| match collision_stage {
            Some(stage) => {
                let list = DrawList { baked_light: None, ..list.clone() };
                view.render(gpu, stage, &list, &settings, pixels_per_point, target)
            }
            None => view.render(gpu, stage, list, &settings, pixels_per_point, target),
        };
        let mut stats = FrameStats::default();
        match &snapshot.lists[..] {
            [only] if views == Views::Direct => stats += render(&mut self.view, only, output),
            _ => self.view.forget(),
        }
        let mut panes = Vec::new();
        for (part, wanted) in self.parts.iter_mut().zip(parts) {
            let size = wanted.map(|(_, place)| (place.size() * pixels_per_point).round());
            let size = size.map(|size| [size.x as u32, size.y as u32]);
            match wanted.zip(Pane::fit(&mut part.pane, size, self.format, gpu, &mut self.hud)) {
                Some(((list, place), pane)) => {
                    if views != Views::Repeated {
                        stats +=
                            render(part.view.get_or_insert_with(|| View::new(gpu, self.format)), list, &pane.target);
                    }
                    panes.push((pane.id, place));
                }
                None => part.view = None,
            }
        }

        let mut input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(pixels_per_point);
        let painted = self.hud.context.run_ui(input, |ui| paint_over(ui.painter(), screen, &panes, snapshot));
        self.hud.paint(gpu, painted, output);
        stats
    }

    /// See [`View::pass_times`]. With `wanted` off it stops timing.
    pub fn pass_times(&mut self, gpu: &Gpu, wanted: bool) -> &[(&'static str, f64)] {
        if !wanted {
            self.view.stop_timing();
            return &[];
        }
        self.view.pass_times(gpu)
    }

    /// The next frame starts with no history.
    pub fn forget(&mut self) {
        self.view.forget();
        for view in self.parts.iter_mut().filter_map(|part| part.view.as_mut()) {
            view.forget();
        }
    }

    /// Draws off screen at the snapshot's own size. The picture must have been made for [`Offscreen::FORMAT`].
    pub fn draw_offscreen(
        &mut self,
        gpu: &Gpu,
        stage: &mut Stage,
        snapshot: &FrameSnapshot,
        display_scale: f32,
    ) -> Result<Offscreen> {
        let [width, height] = snapshot.size;
        let most = gpu.longest_side();
        ensure!(
            width.max(height) <= most,
            "{width} x {height} px is more than this graphics adapter's {most} px a side"
        );
        let target = Offscreen::new(gpu, snapshot.size);
        self.draw(gpu, stage, snapshot, display_scale, Views::Direct, &target.view);
        Ok(target)
    }
}

/// What each of a picture's parts shows, and where.
fn lay_out(
    snapshot: &FrameSnapshot,
    views: Views,
    screen: Rect,
    pixels_per_point: f32,
) -> [Option<(&DrawList, Rect)>; 3] {
    let mut parts = [None; 3];
    let mut main = screen;
    if let [first, second] = &snapshot.lists[..] {
        let middle = ((screen.width() * pixels_per_point).round() / 2.0).floor() / pixels_per_point;
        let (left, right) = screen.split_left_right_at_x(middle);
        parts = [Some((first, left)), Some((second, right)), None];
        main = left;
    } else if views != Views::Direct {
        parts[0] = Some((&snapshot.lists[0], screen));
    }
    let size = main.size() * snapshot.settings.tuner.inset as f32;
    let place = Align2::RIGHT_BOTTOM.anchor_size(main.right_bottom() - Vec2::splat(INSET_MARGIN), size);
    parts[2] = snapshot.inset.as_ref().map(|inset| (inset, place.round_to_pixels(pixels_per_point)));
    parts
}

/// Lays down the halves of a split picture, then the HUD, and then the inset.
fn paint_over(painter: &egui::Painter, screen: Rect, panes: &[(TextureId, Rect)], snapshot: &FrameSnapshot) {
    let (halves, inset) = panes.split_at(panes.len() - usize::from(snapshot.inset.is_some()));
    for &(id, place) in halves {
        pane::paint(painter, id, place);
    }
    let main = halves.first().map_or(screen, |&(_, left)| left);
    if halves.len() == 2 {
        painter.vline(main.right(), screen.y_range(), (2.0, Color32::BLACK));
    }
    hud::paint(painter, main, snapshot);
    for &(id, place) in inset {
        pane::paint(painter, id, place);
        hud::frame_inset(painter, place);
    }
}

/// A photograph of one frame, held still for as long as the anti-aliasing takes to settle. It is enlarged by
/// its `capture.scale`, or by as much of that as the adapter can hold.
pub fn photograph(gpu: &Gpu, stage: &mut Stage, snapshot: &FrameSnapshot, display_scale: f32) -> Result<Image> {
    let mut picture = Picture::new(gpu, Offscreen::FORMAT, LightPace::Complete);
    let mut held = snapshot.clone();
    let fits = |scale: &u32| {
        let [width, height] = snapshot.size.map(|side| side * scale);
        width.max(height) <= gpu.longest_side() && u64::from(width) * u64::from(height) <= MOST_PIXELS
    };
    let scale = (1..=snapshot.settings.capture.scale).rfind(fits).unwrap_or(1);
    if scale < snapshot.settings.capture.scale {
        crate::warn(format_args!("a photograph of this window can be {scale} times its size at most"));
    }
    let display_scale = display_scale * scale as f32;
    held.settings.render.scale = 1.0;
    held.frame.paused = false;
    held.size = snapshot.size.map(|side| side * scale);
    for _ in 0..snapshot.settings.render.frames_of_history() {
        picture.draw_offscreen(gpu, stage, &held, display_scale)?;
        for list in held.lists.iter_mut().chain(&mut held.inset) {
            list.moment.frame += 1;
        }
    }
    Ok(picture.draw_offscreen(gpu, stage, &held, display_scale)?.read(gpu)?)
}
