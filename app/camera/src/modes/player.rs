//! The `player` mode: the lens stands on the aim's line, as far back as the zoom and the walls say.

use glam::DVec3;

use crate::aim::{self, Aim};
use crate::field::{FieldCurve, SpeedField, zoomed_fov};
use crate::input::Input;
use crate::pitch::PitchLimit;
use crate::pose::{Pose, Shot};
use crate::settings::{Policy, Settings};
use crate::visibility::body_opacity;
use crate::walls::{Boom, Exemption, NearPlane, Walls};
use crate::world::World;
use crate::zoom::{Ladder, Zoom};

#[derive(Clone, Debug)]
pub(crate) struct PlayerCamera {
    pub zoom: Zoom,
    curve: FieldCurve,
    pitch_limit: PitchLimit,
    walls: Walls,
    speed_field: SpeedField,
}

impl PlayerCamera {
    pub fn new(settings: &Settings) -> Self {
        let curve = FieldCurve::parse(&settings.zoom_fov.keys);
        Self {
            zoom: Zoom::new(Ladder::new(&settings.zoom, curve.plateau_end())),
            curve,
            pitch_limit: PitchLimit::default(),
            walls: Walls::default(),
            speed_field: SpeedField::default(),
        }
    }

    pub fn retune(&mut self, settings: &Settings) {
        self.curve = FieldCurve::parse(&settings.zoom_fov.keys);
        self.zoom.set_ladder(Ladder::new(&settings.zoom, self.curve.plateau_end()));
    }

    pub fn jump_to(&mut self, distance: f64) {
        self.zoom.jump_to(distance);
        self.walls.forget();
    }

    pub fn forget(&mut self) {
        self.jump_to(self.zoom.target());
        self.pitch_limit = PitchLimit::default();
        self.speed_field = SpeedField::default();
    }

    pub fn update(&mut self, aim: &mut Aim, input: &Input, world: &impl World, settings: &Settings, dt: f64) -> Shot {
        let cues = self.zoom.update(input, &settings.zoom, dt);
        let far_look = &settings.far_look;
        let smoothing = if far_look.smoothing && self.zoom.is_in_far_zone() { far_look.seconds } else { 0.0 };
        aim.steer(input, smoothing, dt);
        let pitch_limit = self.pitch_limit.update(input, aim.yaw, &self.zoom, world, settings, dt);
        aim.limit_pitch(pitch_limit);

        let zoomed_fov = zoomed_fov(&self.curve, self.zoom.settled() / self.zoom.ladder().far_end(), settings);
        // The speed field depends on where the lens ends up, so the walls allow for all that it could add.
        let widest_fov = zoomed_fov.max(settings.fov) + self.speed_field.most(input.sprint, &settings.speed_fov);
        let peeks = settings.collision.policy == Policy::Anticipate;
        let near = NearPlane::new(settings.near, settings.fixed_or(widest_fov), input.aspect)
            .peeking(peeks.then_some(aim.yaw));
        let boom =
            Boom { eye: DVec3::from(input.eye), back: -aim::forward(aim.yaw, aim.pitch), length: self.zoom.nudged() };
        if input.headset {
            self.walls.forget();
        }
        let exemption = self.exemption(input, settings);
        let (distance, clearance) = match exemption {
            Some(why) => self.walls.ignore(&boom, why, settings, dt),
            None => self.walls.avoid(&boom, near, pitch_limit, world, settings, dt),
        };

        let opacity = body_opacity(distance, &settings.body_fade);
        let speed_fov = self.speed_field.update(input.sprint, opacity, &settings.speed_fov, dt);
        let fov = if input.headset { settings.fov } else { settings.fixed_or(zoomed_fov + speed_fov) };
        Shot {
            pose: Pose { lens: boom.at(distance), yaw: aim.yaw, pitch: aim.pitch, distance, fov },
            pivot: boom.eye,
            clearance,
            peeks,
            walls_count: exemption.is_none(),
            target: self.zoom.target(),
            settled: self.zoom.settled(),
            pitch_limit,
            cues,
        }
    }

    fn exemption(&self, input: &Input, settings: &Settings) -> Option<Exemption> {
        if input.noclip && settings.noclip.free {
            Some(Exemption::Noclip)
        } else {
            (self.zoom.settled() > settings.collision.max_distance).then_some(Exemption::Distance)
        }
    }
}
