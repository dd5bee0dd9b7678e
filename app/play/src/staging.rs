//! Turns a frame into what the renderer draws.

use boomcam_camera::{Mode, View, World};
use boomcam_scene::{Avatar, BodyDraw, CutawayDraw, DrawList, Moment, PropDraw, Rings, Viewpoint, WaterDraw};
use glam::{DVec3, Vec4};

use crate::animator::Animator;
use crate::{Frame, Level, Pawn, Settings};

/// The ring round a thing to use, in interface pixels, unless the body's ring sets the width.
const HIGHLIGHT_WIDTH: f64 = 3.0;

/// How fast the picture's attention goes between the body and what a free camera looks at, per second.
const ATTENTION_RATE: f64 = 6.0;

#[derive(Default)]
pub(crate) struct Staging {
    moment: Moment,
    player: Animator,
    echo: Animator,
    walker: Animator,
    /// How far the picture is about what lies ahead rather than the body, from 0 to 1. `None` after a cut.
    flying: Option<f64>,
    /// From the lens to the nearest surface, which is how far ahead that is taken to be.
    altitude: f64,
}

impl Staging {
    /// The next frame has nothing to do with the last, so nothing of that may blur or ghost into it.
    pub fn cut(&mut self) {
        self.moment = Moment { take: self.moment.take + 1, frame: 0, ..self.moment };
        self.flying = None;
    }

    /// A cut, with all animation started afresh.
    pub fn restart(&mut self) {
        *self = Self { moment: Moment { take: self.moment.take + 1, ..Moment::default() }, ..Self::default() };
    }

    pub fn update(&mut self, frame: &Frame, world: &impl World, avatar: &Avatar, settings: &Settings, dt: f64) {
        self.moment.frame += 1;
        self.moment.seconds += dt;
        self.player.update(&frame.player(), avatar, &settings.player, if frame.held { 0.0 } else { dt });
        if let Some(walker) = &frame.walker {
            self.walker.update(walker, avatar, &settings.player, if frame.view.mode == Mode::Photo { 0.0 } else { dt });
        }
        let wanted = f64::from(frame.view.mode == Mode::Free);
        let gap = self.flying.map_or(0.0, |flying| (flying - wanted) * (-ATTENTION_RATE * dt).exp());
        let flying = *self.flying.insert(if gap.abs() < 1e-6 { wanted } else { wanted + gap });
        self.altitude = if flying > 0.0 { world.room(frame.view.lens, 1e6) } else { 0.0 };
        if let Some(echo) = &frame.echo {
            self.echo.update(echo, avatar, &settings.player, dt);
        }
    }

    pub fn draw_lists(
        &self,
        frame: &Frame,
        props: &[PropDraw],
        level: &Level,
        avatar: &Avatar,
        settings: &Settings,
    ) -> Vec<DrawList> {
        let mut main = self.draw_list(frame, &frame.view, frame.watches_walker, level, avatar, settings);
        let ahead = main.viewpoint.lens + main.viewpoint.forward() * self.altitude;
        main.viewpoint.pivot = main.viewpoint.pivot.lerp(ahead, self.flying.unwrap_or(0.0));
        main.rings.highlighted = frame.offered.filter(|_| settings.editor.outline.enabled);
        let second = frame.second_view.map(|view| self.draw_list(frame, &view, true, level, avatar, settings));
        [main].into_iter().chain(second).map(|list| DrawList { props: props.into(), ..list }).collect()
    }

    fn draw_list(
        &self,
        frame: &Frame,
        view: &View,
        of_walker: bool,
        level: &Level,
        avatar: &Avatar,
        settings: &Settings,
    ) -> DrawList {
        let cut = &view.cutaway;
        let whole = view.body_opacity as f32;
        // The body is back in its place before the head appears, or the lens would be inside that.
        let set_back = 1.0 - (view.from_eye / settings.camera.body_fade.near.max(0.01)).min(1.0);
        // The headless body stays for as long as the lens is close enough to fade the rest. Farther out, a fade has another
        // cause, such as a view from below, and takes the whole body.
        let is_close = (3.0 - 2.0 * view.from_eye / settings.camera.body_fade.far.max(0.01)).clamp(0.0, 1.0);
        let headless = if settings.camera.first_person_body { is_close } else { 0.0 };
        let player = frame.shows_body.then(|| (&self.player, frame.player()));
        let walker = frame.walker.map(|pawn| (&self.walker, pawn));
        let (subject, other) = if of_walker { (walker, player) } else { (player, walker) };
        let ground = frame.animation.fixed_ground(level);
        let draw = |(animator, pawn): (&Animator, Pawn), set_back: f64| {
            animator.draw(&pawn, avatar, settings, set_back, ground)
        };
        let body = subject.map(|subject| draw(subject, set_back));
        let others = other.into_iter().chain(frame.echo.map(|pawn| (&self.echo, pawn)));
        let outline = &settings.camera.occlusion_outline;
        DrawList {
            moment: self.moment,
            viewpoint: Viewpoint {
                lens: view.lens.into(),
                yaw_degrees: view.yaw,
                pitch_degrees: view.pitch,
                roll_degrees: view.roll,
                fov_degrees: view.fov,
                near: view.near,
                pivot: DVec3::from(view.pivot),
            },
            props: Vec::new(),
            baked_light: None,
            water: water_round(view.lens.into(), level),
            body: body.map(|body| BodyDraw { opacity: whole.max(headless as f32), head_opacity: whole, ..body }),
            others: others.map(|other| draw(other, 0.0)).collect(),
            cutaway: CutawayDraw {
                strength: cut.strength,
                lower: cut.lower.into(),
                upper: cut.upper.into(),
                radius: cut.radius,
                softness: cut.softness,
                depth_margin: cut.depth_margin,
                floor: cut.floor,
                floor_ramps: cut.floor_ramps.map(Into::into),
            },
            rings: Rings {
                hidden_body: Vec4::from(outline.color.map(f32::from)) / 255.0
                    * Vec4::ONE.with_w(view.outline_strength as f32),
                highlighted: None,
                width: if view.outline_strength > 0.0 { outline.width } else { HIGHLIGHT_WIDTH } as f32,
                edge_width: f32::from(settings.editor.outline.edge),
            },
        }
    }
}

/// The water that a point is in, if any.
fn water_round(point: DVec3, level: &Level) -> Option<WaterDraw> {
    let surface = point.with_y(level.world.water_level(point.into()).filter(|&height| height > point.y)?);
    let scene = &level.scene;
    let mut waters = scene.instances.iter().filter(|instance| scene.materials[instance.material].water);
    let water = waters.find(|instance| instance.bounds(&scene.shapes).grown(0.01).contains(surface))?;
    Some(WaterDraw { level: surface.y, color: scene.materials[water.material].mean_color(&scene.images) })
}
