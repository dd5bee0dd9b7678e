//! The camera: a pipeline of stages, each in a module of its own, which run in a fixed order every frame.
//!
//! The *pivot* is the point on the body that the camera must see. The *boom* is the line from the pivot to where the
//! camera would stand with no walls. The camera's position is its *lens*.
//!
//! | Stage | Decides |
//! |---|---|
//! | [`space`](crate::space) | The coordinates that the rest work in, which follow any platform and up |
//! | [`shots`](crate::shots) | Which shot is in force, and how much of each shows |
//! | [`zoom`](crate::zoom) | How far back the player asks to be |
//! | [`tuning`](crate::tuning) | What the mode, the shots and the sights want, as numbers for the stages after it |
//! | [`subject`](crate::subject) | Where the pivot is |
//! | [`lock`](crate::lock) | How to keep a target in the picture too |
//! | [`aim`](crate::aim) | Which way the player asks to look |
//! | [`composer`](crate::composer) | The boom, after lag and offsets. New ways to frame the body go here |
//! | [`detour`](crate::detour) | How far the rig lifts, ducks or slides to get round a wall |
//! | [`arm`](crate::arm) | How much of the boom the walls leave |
//! | [`fov`](crate::fov) | The field of view |
//! | [`blend`](crate::blend) | What is left of the last mode's view |
//! | [`guard`](crate::guard) | That the result is out of walls |
//! | [`mount`](crate::shots::mount) | The share of any fixed shot or rail |
//! | [`shake`](crate::shake) | What is added to that, as far as the guard allows |
//! | [`reveal`](crate::reveal), [`facing`](crate::facing) | How the body is drawn |
//!
//! The [`free`](crate::free) camera has no pivot or boom, so it stands in for the stages up to the field of view.

mod action;
mod controls;
mod report;
#[cfg(feature = "serde")]
mod saved;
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
use crate::lock::Lock;
use crate::mode::Mode;
use crate::pose::Placement;
use crate::reveal::Reveal;
use crate::settings::Settings;
use crate::shake::Shake;
use crate::shots::ShotStack;
use crate::shots::mount::{Mounts, Situation};
use crate::sights::Sights;
use crate::space::Space;
use crate::subject;
use crate::tuning::{Overlays, TuningQuery, TuningResolver};
use crate::view::View;
use crate::world::World;
use crate::zoom::Zoom;
use transition::Transition;

/// The camera. It starts in first person, looking along -Z. Any number of them can share a world.
///
/// A clone is a snapshot to roll back to. With the `serde` feature its whole state can be written and read too.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    #[cfg(feature = "serde")]
    version: saved::FormatVersion,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::valid_settings"))]
    settings: Settings,
    space: Space,
    transition: Transition,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::valid_shots"))]
    shots: ShotStack,
    sights: Sights,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "saved::valid_zoom"))]
    zoom: Zoom,
    tuning_resolver: TuningResolver,
    lock: Lock,
    aiming: Aiming,
    composer: Composer,
    detour: Detour,
    arm: Arm,
    fov: FieldOfView,
    free: FreeCamera,
    blend: Blend,
    guard: Guard,
    mounts: Mounts,
    shake: Shake,
    reveal: Reveal,
    facing: BodyFacing,
    move_yaw: MoveYaw,
    /// The last update's placement, with its pose as the guard left it. `None` on a fresh start.
    last_placement: Option<Placement>,
    last_view: Option<View>,
}

impl Camera {
    /// Runs one drawn frame of `dt` seconds. A step of 0 moves no timer, but still keeps the lens out of walls.
    ///
    /// Fails, and changes nothing, if `dt` is negative, the aspect is not positive, or any number is not finite or is
    /// beyond all reason.
    pub fn update(&mut self, input: &Input, world: &impl World, dt: f64) -> Result<View, Error> {
        input.check(dt)?;
        // It is taken before this frame changes it, so that the aim turns by just what `move_yaw` was told.
        let look_scale = if input.headset { 1.0 } else { self.look_scale() };
        let local_input = self.space.enter(input).with_look_scaled(look_scale);
        let world = &self.space.wrap(world);
        self.take_up_requests(input, &local_input, world, dt);
        let input = &local_input;

        let mode = self.begin_transition(input, world, dt);
        let proposal = self.propose(mode, input, world, dt);
        let orbit = self.guard.enforce(&proposal, world, &self.settings, dt);
        let pivot = proposal.placement.pivot;
        let situation = Situation { pivot, aspect: input.aspect, space: &self.space, settings: &self.settings };
        let mounted = self.mounts.apply(orbit, &mut self.shots, &situation, world, dt);
        let jolt = self.shake.update(input, mounted.guarded.pose.yaw, &self.space, &self.settings, dt);
        let shaken = mounted.guarded.shake(jolt, world);

        let view = self.report(&proposal.placement, &mounted, &shaken, input, world, dt);
        self.last_placement = Some(proposal.placement.as_guarded(&orbit));
        Ok(*self.last_view.insert(self.space.leave(view)))
    }

    /// The mode's placement, blended from the last mode's. A camera that has let go of the body keeps the one that it had.
    fn propose(&mut self, mode: Mode, input: &Input, world: &impl World, dt: f64) -> Proposal {
        let aspect = input.aspect;
        if let Some(placement) = self.frozen_placement() {
            let is_blending = self.blend.is_running();
            return Proposal { placement, pose: placement.pose, aspect, is_blending, is_frozen: true };
        }
        let placement = self.place(mode, input, world, dt);
        let pose = self.blend.apply(placement.pose, dt);
        Proposal { placement, pose, aspect, is_blending: self.blend.is_running(), is_frozen: false }
    }

    /// Runs the stages that place the camera for `mode`.
    fn place(&mut self, mode: Mode, input: &Input, world: &impl World, dt: f64) -> Placement {
        let settings = &self.settings;
        let aim = self.aiming.aim_mut(mode.holds_body());
        if mode == Mode::Free {
            return self.free.update(aim, input, world, settings, dt);
        }
        let zoomed = self.zoom.update(mode, input, self.shots.zoom_limit(), settings, dt);
        let overlays = Overlays { shots: &self.shots, space: &self.space, sights: &self.sights };
        let query = TuningQuery { mode, zoom: &self.zoom, zoomed: &zoomed, pitch: aim.pitch, overlays };
        let tuning = self.tuning_resolver.update(&query, input, settings, dt);
        let pivot = subject::pivot(input, &tuning, world);
        if self.lock.is_steering() || tuning.is_sighting || settings.aiming.swap_turns_walk {
            self.composer.hand_over(aim, self.lock.is_steering());
        }
        let tuning = self.lock.update(aim, pivot.centre, input, tuning, &settings.lock_on, dt);
        let aimed = self.aiming.update(input, &tuning, world, settings, dt);
        if aimed.was_steered {
            self.move_yaw.keep_course();
        }
        let composed = self.composer.update(&pivot, &aimed, input, &tuning, world, dt);
        let composed = self.detour.update(composed, &pivot, &aimed, input, &tuning, world, dt);
        let near = NearPlane::new(settings.near, self.fov.widest(input, &tuning, settings), input.aspect);
        let query = BoomQuery::new(&composed, &pivot, &aimed, near.with_sight(tuning.sight, composed.yaw), input);
        let extension = self.arm.update(&query, &tuning.arm, world, dt);
        let fov = self.fov.update(extension.length, input, &tuning, settings, dt);
        Placement::new(&zoomed, &tuning, &aimed, &composed, extension, fov)
    }

    /// Makes the stages of [`Self::place`] forget the past, so that their next placement is as on a fresh start.
    fn reset_stages(&mut self) {
        self.zoom.reset();
        self.tuning_resolver.reset();
        self.lock.reset_framing();
        self.aiming.reset();
        self.composer.reset();
        self.detour = Detour::default();
        self.arm.reset();
        self.fov = FieldOfView::default();
    }
}
