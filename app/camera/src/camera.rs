//! The camera's state machine: one frame, step by step.

use glam::{DVec2, DVec3};

use crate::aim::{self, Aim};
use crate::cutaway::Cutaway;
use crate::error::{Error, HUGE, check, check_finite};
use crate::facing::turn_body;
use crate::field::{FieldCurve, SpeedField, zoomed_fov};
use crate::input::Input;
use crate::pitch::PitchLimit;
use crate::settings::{Settings, declare::Checked};
use crate::view::View;
use crate::visibility::{Reveal, body_opacity};
use crate::walls::{Boom, Exemption, NearPlane, Placement, Walls};
use crate::world::World;
use crate::zoom::{FARTHEST, Ladder, Zoom};

/// The camera. It starts in first person, looking along -Z.
#[derive(Clone, Debug)]
pub struct Camera {
    settings: Settings,
    curve: FieldCurve,
    zoom: Zoom,
    aim: Aim,
    pitch_limit: PitchLimit,
    walls: Walls,
    speed_field: SpeedField,
    reveal: Reveal,
    /// `None` on a fresh start, when the body faces the aim.
    facing: Option<f64>,
}

impl Default for Camera {
    fn default() -> Self {
        let settings = Settings::default();
        let curve = FieldCurve::parse(&settings.zoom_fov.keys);
        Self {
            zoom: Zoom::new(Ladder::new(&settings.zoom, curve.plateau_end())),
            settings,
            curve,
            aim: Aim::default(),
            pitch_limit: PitchLimit::default(),
            walls: Walls::default(),
            speed_field: SpeedField::default(),
            reveal: Reveal::default(),
            facing: None,
        }
    }
}

impl Camera {
    /// A camera with these settings. Fails if one is out of range.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let mut camera = Self::default();
        camera.set_settings(settings)?;
        Ok(camera)
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings without moving the camera. Fails if one is out of range.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        self.curve = FieldCurve::parse(&settings.zoom_fov.keys);
        self.zoom.set_ladder(Ladder::new(&settings.zoom, self.curve.plateau_end()));
        self.settings = settings;
        Ok(())
    }

    /// The distances that the zoom steps along, ascending from 0. The barrier is one of them.
    pub fn detents(&self) -> &[f64] {
        self.zoom.ladder().detents()
    }

    /// The distance at which scrolling pauses before the far zone, if there is one.
    pub fn barrier(&self) -> Option<f64> {
        self.zoom.ladder().barrier()
    }

    /// The aim's yaw and pitch.
    pub fn aim(&self) -> [f64; 2] {
        [self.aim.yaw, self.aim.pitch]
    }

    /// Points the camera. The next update holds the pitch to its limit.
    pub fn set_aim(&mut self, yaw: f64, pitch: f64) -> Result<(), Error> {
        check_finite("aim", &[yaw, pitch])?;
        self.aim = Aim::new(yaw, pitch);
        Ok(())
    }

    /// Sets the zoom at once, on a detent or not.
    pub fn set_distance(&mut self, metres: f64) -> Result<(), Error> {
        check("distance", metres, 0.0, FARTHEST)?;
        self.zoom.jump_to(metres);
        self.walls.forget();
        Ok(())
    }

    /// Drops all lag and all memory of walls, keeping the aim and the zoom's target. Call it after a teleport.
    pub fn snap(&mut self) {
        self.zoom.jump_to(self.zoom.target());
        self.aim = Aim::new(self.aim.yaw, self.aim.pitch);
        self.walls.forget();
        self.pitch_limit = PitchLimit::default();
        self.speed_field = SpeedField::default();
        self.reveal = Reveal::default();
        self.facing = None;
    }

    /// Runs one drawn frame of `dt` seconds. A step of 0 moves no timer, but still keeps the lens out of walls.
    ///
    /// Fails, and changes nothing, if `dt` is negative or any number is not finite.
    pub fn update(&mut self, input: &Input, world: &impl World, dt: f64) -> Result<View, Error> {
        check("dt", dt, 0.0, HUGE)?;
        input.check()?;

        let cues = self.zoom.update(input, &self.settings.zoom, dt);
        let pitch_limit = self.steer(input, world, dt);
        let zoomed_fov = zoomed_fov(&self.curve, self.zoom.settled() / self.zoom.ladder().far_end(), &self.settings);
        let placement = self.place_lens(input, zoomed_fov, world, dt);

        let settings = &self.settings;
        let body_opacity = body_opacity(placement.distance, &settings.body_fade);
        let speed_fov = self.speed_field.update(input.sprint, body_opacity, &settings.speed_fov, dt);
        let fov = if input.headset { settings.fov } else { zoomed_fov + speed_fov };
        self.reveal.update(input, placement.lens, placement.distance, world, settings, dt);
        let facing = self.facing.unwrap_or(self.aim.yaw);
        let facing = turn_body(facing, self.aim.yaw, &self.zoom, input, &settings.third_person, dt);
        self.facing = Some(facing);

        Ok(View {
            lens: placement.lens.to_array(),
            yaw: self.aim.yaw,
            pitch: self.aim.pitch,
            fov,
            near: placement.near,
            target: self.zoom.target(),
            settled: self.zoom.settled(),
            distance: placement.distance,
            pitch_limit,
            clearance: placement.clearance,
            facing,
            crosshair: placement.distance == 0.0,
            body_opacity,
            cutaway: Cutaway::new(self.reveal.cutaway, input, placement.lens, fov, world, &settings.cutaway),
            outline_strength: self.reveal.outline,
            barrier_charge: self.zoom.barrier_charge(&settings.zoom),
            cues,
        })
    }

    /// Turns the aim, and returns the pitch limit that it was held to.
    fn steer(&mut self, input: &Input, world: &impl World, dt: f64) -> f64 {
        let far_look = &self.settings.far_look;
        let smoothing = if far_look.smoothing && self.zoom.is_in_far_zone() { far_look.seconds } else { 0.0 };
        self.aim.turn(DVec2::from(input.look), smoothing, dt);
        let limit = self.pitch_limit.update(input, self.aim.yaw, &self.zoom, world, &self.settings, dt);
        self.aim.limit_pitch(limit);
        limit
    }

    fn place_lens(&mut self, input: &Input, zoomed_fov: f64, world: &impl World, dt: f64) -> Placement {
        let settings = &self.settings;
        let back = -aim::forward(self.aim.yaw, self.aim.pitch);
        let boom = Boom { eye: DVec3::from(input.eye), back, length: self.zoom.nudged() };
        // The speed field depends on where the lens ends up, so the guard allows for all that it could add.
        let widest_fov = zoomed_fov.max(settings.fov) + self.speed_field.most(input.sprint, &settings.speed_fov);
        let near = NearPlane::new(settings.near, widest_fov, input.aspect);

        if input.headset {
            self.walls.forget();
        }
        if input.noclip && settings.noclip.free {
            self.walls.ignore(&boom, near, Exemption::Noclip, settings, dt)
        } else if self.zoom.settled() > settings.collision.max_distance {
            self.walls.ignore(&boom, near, Exemption::Distance, settings, dt)
        } else {
            self.walls.avoid(&boom, near, world, settings, dt)
        }
    }
}
