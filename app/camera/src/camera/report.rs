//! The end of a frame: how the body is to be drawn, what is aimed at, and the [`View`] that says it all.

use glam::{DVec3, FloatExt};

use super::Camera;
use crate::aim::STEEPEST_DEGREES;
use crate::cutaway::Cutaway;
use crate::ease::wrap_degrees;
use crate::error::HUGE;
use crate::facing::{Seen, Turn};
use crate::guard::Shaken;
use crate::input::Input;
use crate::mode::Mode;
use crate::pose::{Placement, Pose};
use crate::reveal::{body_opacity, share_seen_from_below};
use crate::shots::mount::Mounted;
use crate::view::View;
use crate::world::{Queries, World};

/// How far from the lens the aim point is looked for, in metres.
const AIM_RANGE: f64 = 200.0;

impl Camera {
    /// The view is in local coordinates.
    pub(super) fn report(
        &mut self,
        placement: &Placement,
        mounted: &Mounted,
        shaken: &Shaken,
        input: &Input,
        world: &impl World,
        dt: f64,
    ) -> View {
        let mode = self.transition.shown;
        let pose = mounted.guarded.pose;
        // On the aim's line the distance is known exactly, so first person is exactly 0.
        let is_on_aim_line =
            placement.is_on_aim_line && self.transition.is_following && pose.lens == placement.pose.lens;
        let from_eye = if is_on_aim_line { pose.distance } else { pose.lens.distance(DVec3::from(input.eye)) };
        let distance = if mode == Mode::Free {
            from_eye
        } else {
            pose.distance.lerp(pose.lens.distance(placement.pivot), mounted.share)
        };
        let facing = self.face_body(placement, input, dt);
        let (aim_point, has_hit) = aim_point(&pose, (mode != Mode::Free).then_some(placement.pivot), world);
        // The sky has no parallax.
        self.composer.see_aim_point(if has_hit { (aim_point - placement.pivot).dot(pose.forward()) } else { HUGE });

        let settings = &self.settings;
        // The free camera is not about the body, so nothing opens to show it.
        let distance_to_reveal = if mode == Mode::Free { 0.0 } else { from_eye };
        self.reveal.update(input, shaken.lens, distance_to_reveal, world, settings, dt);
        // A lock-on looks to one side of its target unless the sights are up, so a crosshair would mislead.
        let looks_aside = self.lock.is_steering() && !self.sights.is_in_use();
        let looks_past_body =
            placement.has_crosshair && !looks_aside && mounted.share == 0.0 && self.transition.is_following;
        let pitch = (pose.pitch + shaken.angles.y).clamp(-STEEPEST_DEGREES, STEEPEST_DEGREES);
        View {
            mode,
            lens: shaken.lens.to_array(),
            yaw: wrap_degrees(pose.yaw + shaken.angles.x),
            pitch,
            roll: shaken.angles.z,
            up: DVec3::Y.to_array(),
            fov: pose.fov,
            near: mounted.guarded.near.distance,
            pivot: placement.pivot.to_array(),
            target: placement.target,
            settled: placement.settled.lerp(distance, mounted.share),
            distance,
            from_eye,
            pitch_limit: placement.pitch_limit.max(pitch),
            clearance: shaken.clearance,
            facing,
            crosshair: mode == Mode::Player && from_eye == 0.0 || looks_past_body,
            aim_point: aim_point.to_array(),
            locked: self.lock.is_locked(),
            zone: self.shots.zone(),
            mounted: mounted.share.min(1.0),
            cut: mounted.is_cut,
            body_opacity: body_opacity(from_eye, &settings.body_fade)
                * share_seen_from_below(pose.pitch, from_eye, placement.opacity_looking_up),
            cutaway: Cutaway::new(self.reveal.cutaway, input, shaken.lens, pose.fov, world, &settings.cutaway),
            outline_strength: self.reveal.outline,
            barrier_charge: self.zoom.stepped.barrier_charge(&settings.zoom).filter(|_| mode == Mode::Player),
            speed_factor: self.free.speed_factor(),
            cues: placement.cues,
        }
    }

    fn face_body(&mut self, placement: &Placement, input: &Input, dt: f64) -> f64 {
        let shot_distance = self.shots.winner().distance;
        let seen = Seen {
            mode: self.transition.shown,
            settled: placement.settled,
            is_heading_for_first_person: shot_distance.unwrap_or(self.zoom.stepped.target()) == 0.0,
            is_blending: self.blend.is_running() || self.shots.is_blending(),
            is_mounted: self.shots.is_mounted(),
            is_sighting: self.sights.is_in_use(),
            target_bearing: self.lock.bearing(input),
        };
        let aim_yaw = wrap_degrees(self.aiming.aim(false).yaw + self.composer.convergence_yaw());
        self.facing.update(Turn::of(&seen, &self.settings), aim_yaw, input, &self.settings, dt)
    }
}

/// Also returns whether it is on a surface. The ray starts level with `pivot`, since what lies between the camera and the body is not being aimed at.
fn aim_point(pose: &Pose, pivot: Option<DVec3>, world: &impl World) -> (DVec3, bool) {
    let ahead = pose.forward();
    let start = pivot.map_or(0.0, |pivot| (pivot - pose.lens).dot(ahead).max(0.0));
    // From the far end of the zoom, the range would not even reach the body.
    let length = (AIM_RANGE - start).max(AIM_RANGE / 2.0);
    let hit = world.cast_aim(pose.lens + ahead * start, ahead, length);
    (pose.lens + ahead * (start + hit.unwrap_or(length)), hit.is_some())
}
