//! What the player sees and hears of a frame: the HUD, the sounds, the animated bodies and the draw lists. Nothing here
//! feeds back into the simulation or the camera.

use std::sync::Arc;

use boomcam_camera::{Error, Input, Mode};
use boomcam_physics::StaticWorld;
use boomcam_scene::{AmbientCube, DrawList, PropDraw};
use glam::{DVec3, Vec3};

use crate::director::Cut;
use crate::echo::Echo;
use crate::hud::HudTimers;
use crate::sounds::Foley;
use crate::staging::Staging;
use crate::{Body, Event, Frame, Level, Settings};

/// Baked levels have dark textures under bright light, in which a body would burn out. No side of it gets more than this.
const BRIGHTEST_BODY: f32 = 1.6;

pub(crate) struct Presenter {
    body: Body,
    staging: Staging,
    hud: HudTimers,
    /// The zone that the HUD last named.
    zone: Option<Arc<str>>,
    foley: Foley,
    echo: Echo,
    pub hides_hud: bool,
    pub hides_body: bool,
    /// The picture shows the camera from outside, with its boom and its sweeps.
    is_outside: bool,
}

impl Presenter {
    pub fn new() -> Self {
        Self {
            body: Body::builtin(),
            staging: Staging::default(),
            hud: HudTimers::default(),
            zone: None,
            foley: Foley::default(),
            echo: Echo::default(),
            hides_hud: false,
            hides_body: false,
            is_outside: false,
        }
    }

    /// A new presenter with the same body. The staging is kept too, because the renderer tells a cut by a number that
    /// must never repeat.
    pub fn restarted(&mut self) -> Self {
        Self { body: self.body.clone(), staging: std::mem::take(&mut self.staging), ..Self::new() }
    }

    pub fn body(&self) -> &Body {
        &self.body
    }

    pub fn wear(&mut self, body: Body) {
        self.body = body;
        self.staging.restart();
    }

    pub fn is_outside(&self) -> bool {
        self.is_outside
    }

    pub fn toggle_outside(&mut self) {
        self.is_outside = !self.is_outside;
        self.staging.cut();
    }

    /// Shows a line on the HUD for a moment.
    pub fn say(&mut self, text: &str) {
        self.hud.say(text.into());
    }

    /// The zoom was set at once, which the HUD must not show as a scroll.
    pub fn skip_zoom_to(&mut self, metres: f64) {
        self.hud = HudTimers::at(metres);
    }

    /// Forgets whatever must not carry over the director's cut.
    pub fn follow_cut(&mut self, cut: Option<Cut>) {
        match cut {
            None => {}
            Some(Cut::View) => self.staging.cut(),
            Some(Cut::Teleport) => {
                self.staging.restart();
                self.echo = Echo::default();
                self.foley.wind = 0.0;
            }
        }
    }

    pub fn add_hud(&mut self, frame: &mut Frame, input: &Input, settings: &Settings, dt: f64) {
        let view = &frame.view;
        if view.mode == Mode::Free && (input.zoom_notches != 0.0 || input.zoom_pixels != 0.0) {
            self.hud.say(format!("Speed × {:.2}", view.speed_factor));
        }
        if self.zone != frame.zone {
            self.zone = frame.zone.clone();
            if let Some(name) = self.zone.as_ref().filter(|_| settings.hud.zone_names) {
                self.hud.say(format!("Zone: {name}"));
            }
        }
        self.hud.update(view, dt);
        frame.shows_hud = settings.hud.enabled && !self.hides_hud && view.mode != Mode::Photo;
        frame.hint = self.hud.hint();
        if !input.headset {
            frame.track = self.hud.track(&settings.hud.zoom_track);
            frame.label = self.hud.label(&settings.hud.zoom_label);
        }
    }

    pub fn add_sounds(&mut self, frame: &mut Frame, settings: &Settings, dt: f64) {
        for (event, sound) in self.foley.update(&frame.view, &settings.audio, dt) {
            frame.events.push(event);
            frame.sounds.push(sound);
        }
        if frame.view.cues.refused.is_some() {
            frame.events.push(Event::Refused);
        }
        frame.wind = self.foley.wind;
    }

    pub fn add_bodies(&mut self, frame: &mut Frame, settings: &Settings, dt: f64) -> Result<(), Error> {
        frame.shows_body = !self.hides_body;
        frame.echo = self.echo.update(frame.player(), &frame.view, settings, dt)?;
        Ok(())
    }

    /// Poses the bodies for a frame, live or replayed.
    pub fn animate(&mut self, frame: &Frame, world: &StaticWorld, settings: &Settings, dt: f64) {
        self.staging.update(frame, world, &self.body.avatar, settings, dt);
    }

    pub fn draw_lists(&self, frame: &Frame, props: &[PropDraw], level: &Level, settings: &Settings) -> Vec<DrawList> {
        let mut lists = self.staging.draw_lists(frame, props, level, &self.body.avatar, settings);
        if let Some(baked_light) = &level.scene.baked_light {
            for list in &mut lists {
                let feet = list.body.as_ref().map_or(frame.feet, |body| body.world_from_model.translation);
                let eye_height = list.body.as_ref().map_or(frame.eye.y - frame.feet.y, |body| body.eye_height);
                let light = baked_light.at(feet + DVec3::Y * 0.6 * eye_height);
                let dimmed = |side: Vec3| side * (BRIGHTEST_BODY / side.max_element()).min(1.0);
                list.baked_light = Some(AmbientCube(light.0.map(dimmed)));
            }
        }
        lists
    }
}
