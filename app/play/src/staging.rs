//! Turns a frame into what the renderer draws.

use boomcam_scene::{Avatar, BodyDraw, Cutaway, DrawList, Moment, PropDraw, Rings, Viewpoint};
use glam::Vec4;

use crate::animator::Animator;
use crate::{Frame, Settings};

/// The ring round a thing to use, in interface pixels, unless the body's ring sets the width.
const HIGHLIGHT_WIDTH: f64 = 3.0;

#[derive(Default)]
pub(crate) struct Staging {
    moment: Moment,
    player: Animator,
    echo: Animator,
}

impl Staging {
    /// The next frame has nothing to do with the last, so nothing of that may blur or ghost into it.
    pub fn cut(&mut self) {
        self.moment = Moment { take: self.moment.take + 1, frame: 0, ..self.moment };
    }

    /// A cut, with all animation started afresh.
    pub fn restart(&mut self) {
        *self = Self { moment: Moment { take: self.moment.take + 1, ..Moment::default() }, ..Self::default() };
    }

    pub fn update(&mut self, frame: &Frame, avatar: &Avatar, settings: &Settings, dt: f64) {
        self.moment.frame += 1;
        self.moment.seconds += dt;
        self.player.update(&frame.player(), avatar, &settings.player, dt);
        if let Some(echo) = &frame.echo {
            self.echo.update(echo, avatar, &settings.player, dt);
        }
    }

    pub fn draw_list(&self, frame: &Frame, props: Vec<PropDraw>, avatar: &Avatar, settings: &Settings) -> DrawList {
        let (view, cut) = (&frame.view, &frame.view.cutaway);
        let whole = view.body_opacity as f32;
        // The body is back in its place before the head appears, or the lens would be inside that.
        let set_back = 1.0 - (view.distance / settings.camera.body_fade.near.max(0.01)).min(1.0);
        let body = self.player.draw(&frame.player(), avatar, &settings.player, set_back);
        let echo = frame.echo.map(|echo| self.echo.draw(&echo, avatar, &settings.player, 0.0));
        let outline = &settings.camera.occlusion_outline;
        DrawList {
            moment: self.moment,
            viewpoint: Viewpoint {
                lens: view.lens.into(),
                yaw_degrees: view.yaw,
                pitch_degrees: view.pitch,
                fov_degrees: view.fov,
                near: view.near,
                pivot: frame.eye,
            },
            props,
            // The headless body stays, and the rest fades in.
            body: Some(BodyDraw {
                opacity: if settings.camera.first_person_body { 1.0 } else { whole },
                head_opacity: whole,
                ..body
            }),
            others: echo.into_iter().collect(),
            cutaway: Cutaway {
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
                highlighted: frame.offered.filter(|_| settings.editor.outline.enabled),
                width: if view.outline_strength > 0.0 { outline.width } else { HIGHLIGHT_WIDTH } as f32,
            },
        }
    }
}
