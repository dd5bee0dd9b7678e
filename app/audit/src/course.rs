//! A level and all that its walks share. It plays a walk, and judges each frame.

use std::sync::Arc;

use boomcam_camera::{Mode, settings};
use boomcam_play::script::Statement;
use boomcam_play::{Level, Settings, ZoneEntry};
use glam::DVec3;

use crate::judge::{Judge, Promise};
use crate::policy::Policy;
use crate::scores::{self, ASPECT, Verdict};
use crate::trouble::{self, Incident};
use crate::walk::{self, Plan, Rules, Sample};
use crate::workload::Clip;

/// A pass begins with a camera that has just been put there and has seen nothing coming, as no player's has.
const SETTLING_SECONDS: f64 = 0.3;
const REACTIVE: Policy = Policy::Own(settings::Policy::Reactive);

#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub level: &'a Arc<Level>,
    pub judge: &'a Judge,
    pub settings: &'a Settings,
    pub rules: Rules,
    /// The one that places are found for.
    pub policy: Policy,
    pub clips: &'a [Clip],
    /// Those besides the level's own.
    pub zones: &'a [ZoneEntry],
    /// Some scores need a second camera, which a walk that only finds places can do without.
    pub is_scored: bool,
}

impl Course<'_> {
    pub fn dt(&self) -> f64 {
        f64::from(self.rules.fps).recip()
    }

    /// A pass's incidents, or `None` if it is dropped.
    pub fn incidents(&self, plan: &Plan) -> Option<Vec<Incident>> {
        let mut incidents = trouble::incidents(&self.verdicts(plan)?, self);
        incidents.retain(|incident| incident.seconds > SETTLING_SECONDS);
        Some(incidents)
    }

    pub fn verdicts(&self, plan: &Plan) -> Option<Vec<Verdict>> {
        self.judged_walks(plan, &[self.policy])?.pop()
    }

    /// The commands of a walk.
    pub fn commands(&self, plan: &Plan) -> Vec<Statement> {
        let mut commands = Vec::new();
        walk::run(self, self.settings_for(self.policy), plan, |command| commands.push(command));
        commands
    }

    pub fn settings_for(&self, policy: Policy) -> Settings {
        let mut settings = self.settings.clone();
        // The judge and the peers know the level only at rest.
        settings.world.animations = false;
        if let Policy::Own(own) = policy {
            match self.rules.mode {
                Mode::Player => settings.camera.collision.policy = own,
                _ => settings.camera.rig.anticipate = own == settings::Policy::Anticipate,
            }
        }
        settings
    }

    /// The walk under each policy, or `None` if it is dropped. The player's own part is the same under all.
    pub fn judged_walks(&self, plan: &Plan, policies: &[Policy]) -> Option<Vec<Vec<Verdict>>> {
        let play = |policy: Policy| walk::run(self, self.settings_for(policy), plan, drop);
        // The peers follow a camera whose view no wall turns, and turns are scored against it. In `player` mode every
        // rule is such a one, but in the rig only `reactive` is.
        let can_stand_in =
            |policy: &Policy| matches!(policy, Policy::Own(_)) && (self.rules.mode == Mode::Player || !self.is_scored);
        let unturned_policy = policies.iter().copied().find(can_stand_in).unwrap_or(REACTIVE);
        let unturned = play(unturned_policy)?;
        if unturned.iter().any(|sample| self.judge.is_wedged(sample.eye)) {
            return None;
        }
        let judged = |&policy: &Policy| {
            let samples: Vec<Sample> = match policy {
                Policy::Peer(peer) => {
                    peer.follow(&unturned, &self.settings.camera.body_fade, &self.level.world, self.dt())
                }
                _ if policy == unturned_policy => unturned.clone(),
                _ => play(policy)?,
            };
            Some(scores::judge(&samples, &unturned, self.judge, self.promise(policy)))
        };
        policies.iter().map(judged).collect()
    }

    fn promise(&self, policy: Policy) -> Promise {
        let camera = &self.settings.camera;
        let half_height = (if camera.fixed_fov > 0.0 { camera.fixed_fov } else { camera.fov } / 2.0).to_radians().tan();
        Promise {
            radius: camera.near * DVec3::new(half_height * ASPECT, half_height, 1.0).length(),
            sees_through: camera.collision.see_through && policy != REACTIVE,
        }
    }
}
