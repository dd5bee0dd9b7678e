//! Places the mounted shots, and blends them with the orbit.
//!
//! A mounted camera keeps only the first half of the promise: its near plane touches nothing, but it stays where it was
//! put when something hides the body. A blend to or from one swings round the body, as a blend between modes does. If a
//! surface lies across that path, the camera cuts instead. The whole path is tried when the blend starts, so that the
//! cut comes at once and not half way. Each frame's step is tried too, since both ends may move.

use glam::DVec3;

use super::stack::Layer;
use super::{Mount, ShotStack};
use crate::aim::{Aim, angles_of};
use crate::arm::NearPlane;
use crate::ease::wrap_degrees;
use crate::guard::Guarded;
use crate::lag::Lag;
use crate::pose::{CHANNELS, Pose, YAW_CHANNEL};
use crate::settings::Settings;
use crate::space::Space;
use crate::view::Clearance;
use crate::world::{Queries, World};

/// In how many straight steps a blend's path is tried.
const PATH_STEPS: u32 = 16;
/// The point of a rail that is nearest the body can jump, so the camera trails it with this half-life, in seconds.
const RAIL_HALF_LIFE: f64 = 0.15;
/// A camera that was put in a surface is moved out of it by this many metres.
const NUDGE: f64 = 0.05;

/// What a layer remembers from one frame to the next. Each is `None` in its first frame.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct MountMemory {
    /// Its yaw less the orbit's. It is not wrapped, so a blend keeps going the way round that it chose.
    turn: Option<f64>,
    rail_metres: Option<f64>,
    /// The point that it looks at.
    focus: Option<DVec3>,
}

/// What a mounted shot is placed by.
pub(crate) struct Situation<'a> {
    pub pivot: DVec3,
    pub aspect: f64,
    pub space: &'a Space,
    pub settings: &'a Settings,
}

/// The view once the mounted shots have had their share.
pub(crate) struct Mounted {
    pub guarded: Guarded,
    /// From 0, for the orbit alone, to 1.
    pub share: f64,
    pub is_cut: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mounts {
    /// The last frame's pose. `None` on a fresh start.
    last_pose: Option<Pose>,
    /// Its yaw less the orbit's, not wrapped.
    last_turn: f64,
    /// The local yaw of the shot in force, if that is mounted.
    winner_yaw: Option<f64>,
}

impl Mounts {
    pub fn last_pose(&self) -> Option<Pose> {
        self.last_pose
    }

    pub fn winner_yaw(&self) -> Option<f64> {
        self.winner_yaw
    }

    pub fn apply(
        &mut self,
        orbit: Guarded,
        shots: &mut ShotStack,
        situation: &Situation<'_>,
        world: &impl World,
        dt: f64,
    ) -> Mounted {
        let mut is_cut = shots.has_changed() && !shots.is_blending();
        let mut mixture = self.mix(&orbit.pose, shots, situation, dt);
        if shots.is_blending() && mixture.has_mount && self.is_blocked(&mixture, shots.has_changed(), world) {
            shots.finish_blend();
            mixture = self.mix(&orbit.pose, shots, situation, 0.0);
            is_cut = true;
        }
        let on_mount = (mixture.share > 0.0).then(|| keep_near_plane_clear(mixture.pose, situation, world)).flatten();
        self.last_pose = Some(on_mount.as_ref().unwrap_or(&orbit).pose);
        self.last_turn = mixture.turn;
        self.winner_yaw = shots.is_mounted().then_some(mixture.winner.yaw);
        match on_mount {
            Some(guarded) => Mounted { guarded, share: mixture.share, is_cut },
            None => Mounted { guarded: orbit, share: 0.0, is_cut },
        }
    }

    fn mix(&self, orbit: &Pose, shots: &mut ShotStack, situation: &Situation<'_>, dt: f64) -> Mixture {
        let mut mixture = Mixture { pose: *orbit, winner: *orbit, share: 0.0, turn: 0.0, has_mount: false };
        let is_blending = shots.is_blending();
        let orbit_channels = orbit.channels();
        let total_weight: f64 = shots.layers_mut().map(|layer| layer.weight.value()).sum();
        let mut channels = orbit_channels;
        for (index, layer) in shots.layers_mut().enumerate() {
            let Some(pose) = pose_of(layer, situation, dt) else { continue };
            let near_turn = if is_blending { layer.memory.turn.unwrap_or(self.last_turn) } else { 0.0 };
            let turn = near_turn + wrap_degrees(pose.yaw - orbit.yaw - near_turn);
            layer.memory.turn = Some(turn);

            let share = layer.weight.value() / total_weight.max(f64::MIN_POSITIVE);
            let mut own_channels = pose.channels();
            own_channels[YAW_CHANNEL] = orbit.yaw + turn;
            for channel in 0..CHANNELS {
                channels[channel] += share * (own_channels[channel] - orbit_channels[channel]);
            }
            mixture.share += share;
            mixture.turn += share * turn;
            mixture.has_mount = true;
            if index == 0 {
                mixture.winner = pose;
            }
        }
        mixture.pose = if is_blending { Pose::from_channels(channels, f64::INFINITY) } else { mixture.winner };
        mixture
    }

    fn is_blocked(&self, mixture: &Mixture, is_starting: bool, world: &impl World) -> bool {
        let Some(last) = self.last_pose else { return false };
        !world.sees(last.lens, mixture.pose.lens) || is_starting && !is_path_clear(mixture.pose, mixture.winner, world)
    }
}

struct Mixture {
    pose: Pose,
    /// Where the blend ends.
    winner: Pose,
    share: f64,
    turn: f64,
    has_mount: bool,
}

/// `None` for an orbit.
fn pose_of(layer: &mut Layer, situation: &Situation<'_>, dt: f64) -> Option<Pose> {
    let Layer { shot, memory, .. } = layer;
    let Situation { pivot, space, settings, .. } = *situation;
    let (lens, fixed_aim) = match shot.mount.as_ref()? {
        Mount::Fixed { lens, yaw, pitch } => (*lens, Some(Aim::new(space.local_yaw(*yaw), *pitch))),
        Mount::Tracking { lens } => (*lens, None),
        Mount::Rail(rail) => {
            let lag = Lag::half_life(shot.position_half_life.unwrap_or(RAIL_HALF_LIFE));
            let metres = shot.progress.map(|progress| progress * rail.length()).unwrap_or_else(|| {
                let nearest = rail.nearest(space.world_point(pivot));
                lag.toward(memory.rail_metres.unwrap_or(nearest), nearest, dt)
            });
            (rail.at(*memory.rail_metres.insert(metres)), None)
        }
    };
    let lens = space.local_point(lens);
    let aim = fixed_aim.unwrap_or_else(|| {
        let lag = Lag::half_life(shot.rotation_half_life.unwrap_or(0.0));
        let focus = pivot + lag.trail(memory.focus.unwrap_or(pivot) - pivot, DVec3::ZERO, dt);
        let angles = angles_of(*memory.focus.insert(focus) - lens);
        Aim::new(angles.x, angles.y)
    });
    let fov = settings.fixed_or(shot.fov.unwrap_or(settings.fov));
    Some(Pose { lens, yaw: aim.yaw, pitch: aim.pitch, distance: 0.0, fov }.swinging_near(pivot))
}

fn is_path_clear(from: Pose, to: Pose, world: &impl World) -> bool {
    let start = from.channels();
    let mut end = to.channels();
    end[YAW_CHANNEL] = from.yaw + wrap_degrees(to.yaw - from.yaw);
    let lens_after = |steps: u32| {
        let share = f64::from(steps) / f64::from(PATH_STEPS);
        let channels = std::array::from_fn(|channel| start[channel] + share * (end[channel] - start[channel]));
        Pose::from_channels(channels, f64::INFINITY).lens
    };
    (0..PATH_STEPS).all(|step| world.sees(lens_after(step), lens_after(step + 1)))
}

/// Shrinks the near plane to the room at `pose`. `None` if there is no room at all, there or a nudge toward the body.
fn keep_near_plane_clear(pose: Pose, situation: &Situation<'_>, world: &impl World) -> Option<Guarded> {
    let configured = NearPlane::new(situation.settings.near, pose.fov, situation.aspect);
    [pose.lens, pose.lens.move_towards(situation.pivot, NUDGE)].into_iter().find_map(|lens| {
        let near = configured.fit(lens, world)?;
        Some(Guarded { pose: Pose { lens, ..pose }, near, in_sight_of: lens, clearance: Clearance::Clear })
    })
}
