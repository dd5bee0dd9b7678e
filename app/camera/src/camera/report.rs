//! The end of a frame: how the body is to be drawn, and the [`View`] that says it all.

use glam::DVec3;

use super::Camera;
use crate::cutaway::Cutaway;
use crate::facing::Turn;
use crate::guard::Guarded;
use crate::input::Input;
use crate::mode::Mode;
use crate::pose::Shot;
use crate::reveal::{body_opacity, share_seen_from_below};
use crate::view::{Clearance, View};
use crate::world::World;

impl Camera {
    pub(super) fn report(
        &mut self,
        shot: &Shot,
        guarded: &Guarded,
        input: &Input,
        world: &impl World,
        dt: f64,
    ) -> View {
        let settings = &self.settings;
        let mode = self.transition.shown;
        let pose = guarded.pose;
        // On the aim's line the distance is known exactly, so first person is exactly 0.
        let is_on_aim_line = shot.is_on_aim_line && self.transition.is_following && pose.lens == shot.pose.lens;
        let from_eye = if is_on_aim_line { pose.distance } else { pose.lens.distance(DVec3::from(input.eye)) };

        let turn = Turn::of(mode, &self.zoom.stepped, self.blend.is_running(), settings);
        let facing = self.facing.update(turn, self.aiming.aim(false).yaw, input, settings, dt);
        // The free camera is not about the body, so nothing opens to show it.
        let distance_to_reveal = if mode == Mode::Free { 0.0 } else { from_eye };
        self.reveal.update(input, guarded.lens, distance_to_reveal, world, settings, dt);

        let view = View {
            mode,
            lens: guarded.lens.to_array(),
            yaw: pose.yaw,
            pitch: pose.pitch,
            fov: pose.fov,
            near: guarded.near,
            pivot: shot.pivot.to_array(),
            target: shot.target,
            settled: shot.settled,
            distance: if mode == Mode::Free { from_eye } else { pose.distance },
            from_eye,
            pitch_limit: shot.pitch_limit.max(pose.pitch),
            clearance: guarded.clearance,
            facing,
            crosshair: mode == Mode::Player && from_eye == 0.0,
            body_opacity: body_opacity(from_eye, &settings.body_fade)
                * share_seen_from_below(pose.pitch, from_eye, shot.opacity_looking_up),
            cutaway: Cutaway::new(self.reveal.cutaway, input, guarded.lens, pose.fov, world, &settings.cutaway),
            outline_strength: self.reveal.outline,
            barrier_charge: self.zoom.stepped.barrier_charge(&settings.zoom).filter(|_| mode == Mode::Player),
            speed_factor: self.free.speed_factor(),
            cues: shot.cues,
        };
        let clearance = if guarded.clearance == Clearance::Disabled { Clearance::Disabled } else { shot.clearance };
        self.last_shot = Some(Shot { pose, clearance, ..*shot });
        *self.last_view.insert(view)
    }
}
