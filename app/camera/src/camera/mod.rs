//! The camera: a pipeline of stages, each in a module of its own, which run in a fixed order every frame.
//!
//! The *pivot* is the point on the body that the camera must see. The *boom* is the line from the pivot to where the
//! camera would stand with no walls. The camera's position is its *lens*.
//!
//! | Stage | Decides |
//! |---|---|
//! | [`zoom`](crate::zoom) | How far back the player asks to be |
//! | [`tuning`](crate::tuning) | What the mode wants, as numbers for the stages after it |
//! | [`subject`](crate::subject) | Where the pivot is |
//! | [`aim`](crate::aim) | Which way the player asks to look |
//! | [`composer`](crate::composer) | The boom, after lag and offsets. New ways to frame the body go here |
//! | [`detour`](crate::detour) | How far the rig lifts, ducks or slides to get round a wall |
//! | [`arm`](crate::arm) | How much of the boom the walls leave |
//! | [`fov`](crate::fov) | The field of view |
//! | [`blend`](crate::blend), [`shake`](crate::shake) | What is added to that shot |
//! | [`guard`](crate::guard) | That the result is out of walls |
//! | [`reveal`](crate::reveal), [`facing`](crate::facing) | How the body is drawn |
//!
//! The [`free`](crate::free) camera has no pivot or boom, so it stands in for the stages up to the field of view.

mod controls;
mod report;
mod transition;

use crate::aim::{Aiming, MoveYaw};
use crate::arm::{Arm, BoomQuery, NearPlane};
use crate::blend::Blend;
use crate::composer::Composer;
use crate::detour::Detour;
use crate::error::Error;
use crate::facing::BodyFacing;
use crate::fov::FieldOfView;
use crate::free::FreeCamera;
use crate::guard::{Guard, Proposal};
use crate::input::Input;
use crate::mode::Mode;
use crate::pose::Shot;
use crate::reveal::Reveal;
use crate::settings::Settings;
use crate::shake::Shake;
use crate::subject;
use crate::tuning::TuningResolver;
use crate::view::View;
use crate::world::World;
use crate::zoom::Zoom;
use transition::Transition;

/// The camera. It starts in first person, looking along -Z. Any number of them can share a world.
#[derive(Clone, Debug)]
pub struct Camera {
    settings: Settings,
    transition: Transition,
    zoom: Zoom,
    tuning_resolver: TuningResolver,
    aiming: Aiming,
    composer: Composer,
    detour: Detour,
    arm: Arm,
    fov: FieldOfView,
    free: FreeCamera,
    blend: Blend,
    shake: Shake,
    guard: Guard,
    reveal: Reveal,
    facing: BodyFacing,
    move_yaw: MoveYaw,
    /// The last update's shot, with its pose as shown but unshaken. `None` on a fresh start.
    last_shot: Option<Shot>,
    last_view: Option<View>,
}

impl Default for Camera {
    fn default() -> Self {
        let settings = Settings::default();
        Self {
            zoom: Zoom::new(&settings),
            settings,
            transition: Transition::default(),
            tuning_resolver: TuningResolver::default(),
            aiming: Aiming::default(),
            composer: Composer::default(),
            detour: Detour::default(),
            arm: Arm::default(),
            fov: FieldOfView::default(),
            free: FreeCamera::default(),
            blend: Blend::default(),
            shake: Shake::default(),
            guard: Guard::default(),
            reveal: Reveal::default(),
            facing: BodyFacing::default(),
            move_yaw: MoveYaw::default(),
            last_shot: None,
            last_view: None,
        }
    }
}

impl Camera {
    /// Runs one drawn frame of `dt` seconds. A step of 0 moves no timer, but still keeps the lens out of walls.
    ///
    /// Fails, and changes nothing, if `dt` is negative, the aspect is not positive, or any number is not finite or is
    /// beyond all reason.
    pub fn update(&mut self, input: &Input, world: &impl World, dt: f64) -> Result<View, Error> {
        input.check(dt)?;
        let mode = self.begin_transition(input, world, dt);
        let proposal = self.propose(mode, input, world, dt);
        let shake = self.shake.update(input, &self.settings, dt);
        let guarded = self.guard.enforce(&proposal, shake, world, &self.settings, dt);
        Ok(self.report(&proposal.shot, &guarded, input, world, dt))
    }

    /// The mode's shot, blended from the last mode's. A camera that has let go of the body keeps the shot that it had.
    fn propose(&mut self, mode: Mode, input: &Input, world: &impl World, dt: f64) -> Proposal {
        let aspect = input.aspect;
        if let Some(shot) = self.frozen_shot() {
            return Proposal { shot, pose: shot.pose, aspect, is_blending: self.blend.is_running(), is_frozen: true };
        }
        let shot = self.shoot(mode, input, world, dt);
        let pose = self.blend.apply(shot.pose, dt);
        Proposal { shot, pose, aspect, is_blending: self.blend.is_running(), is_frozen: false }
    }

    /// Runs the stages that place the camera for `mode`.
    fn shoot(&mut self, mode: Mode, input: &Input, world: &impl World, dt: f64) -> Shot {
        let settings = &self.settings;
        if mode == Mode::Free {
            return self.free.update(self.aiming.aim_mut(mode.holds_body()), input, world, settings, dt);
        }
        let zoomed = self.zoom.update(mode, input, settings, dt);
        let tuning = self.tuning_resolver.update(mode, &self.zoom, &zoomed, input, settings, dt);
        let pivot = subject::pivot(input, &tuning, world);
        let aimed = self.aiming.update(input, &tuning, &self.zoom.stepped, world, settings, dt);
        let composed = self.composer.update(&pivot, &aimed, input, &tuning, world, dt);
        let composed = self.detour.update(composed, &pivot, &aimed, input, &tuning, world, dt);
        let near = NearPlane::new(settings.near, self.fov.widest(input, &tuning, settings), input.aspect);
        let query = BoomQuery::new(&composed, &pivot, &aimed, near.with_sight(tuning.sight, composed.yaw), input);
        let extension = self.arm.update(&query, &tuning.arm, world, dt);
        let fov = self.fov.update(extension.length, input, &tuning, settings, dt);
        Shot::new(&zoomed, &tuning, &aimed, &composed, extension, fov)
    }

    /// Makes the stages of [`Self::shoot`] forget the past, so that their next shot is as on a fresh start.
    fn reset_stages(&mut self) {
        self.zoom.reset();
        self.tuning_resolver.reset();
        self.aiming.reset();
        self.composer.reset();
        self.detour = Detour::default();
        self.arm.reset();
        self.fov = FieldOfView::default();
    }
}
