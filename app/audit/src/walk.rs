//! One walk, through the real frame function.

use boomcam_camera::settings::ComfortSwitch;
use boomcam_camera::{Camera, Input, Mode};
use boomcam_physics::LONGEST_FALL;
use boomcam_play::script::{Command, Statement, Timing};
use boomcam_play::{Frame, Play, Settings};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::course::Course;
use crate::workload::{Workload, driver};

pub(crate) const WALK_SECONDS: f64 = 5.0;
/// The chest's height, as a share of the eye's.
const CHEST: f64 = 0.75;

/// All that decides a walk, apart from the level, the [`Rules`] and any recorded input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub workload: Workload,
    pub feet: [f64; 3],
    pub yaw: f64,
    /// In the `recorded` workload, it is the clip's index, and in a pass it is the pass's number.
    pub seed: u32,
}

/// What every walk shares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub mode: Mode,
    pub distance: f64,
    pub pitch: f64,
    pub fps: u32,
    /// The metres between standing places, if they must be those of an earlier audit. Otherwise the level's size decides.
    pub spacing: Option<f64>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { mode: Mode::Player, distance: 6.0, pitch: -10.0, fps: 60, spacing: None }
    }
}

/// One frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub feet: DVec3,
    pub eye: DVec3,
    pub pivot: DVec3,
    pub lens: DVec3,
    /// The view's.
    pub yaw: f64,
    pub pitch: f64,
    pub fov: f64,
    /// The yaw and pitch that the player asks for.
    pub aim: DVec2,
    /// The boom's whole length, and what the walls have left of it.
    pub length: f64,
    pub distance: f64,
    /// Where along this view the camera would come to rest if the player stopped here. Only scored walks find it.
    pub resting: f64,
    pub body_opacity: f64,
    /// A zone's fixed shot has a part in the view, so the body may be hidden and there is no boom.
    pub is_mounted: bool,
}

impl Sample {
    pub fn head_and_chest(&self) -> [DVec3; 2] {
        [self.eye, self.feet.lerp(self.eye, CHEST)]
    }
}

pub(crate) fn opening(rules: Rules, feet: DVec3, yaw: f64) -> [Command; 5] {
    [
        Command::Noclip(false),
        Command::Mode(rules.mode),
        Command::Look(DVec2::new(yaw, rules.pitch)),
        Command::Distance(rules.distance),
        Command::Teleport(feet),
    ]
}

/// `None` if the body fell too far. `script` is given every command, so that the walk can be replayed.
pub(crate) fn run(
    course: &Course<'_>,
    settings: Settings,
    plan: &Plan,
    mut script: impl FnMut(Statement),
) -> Option<Vec<Sample>> {
    let Course { level, rules, clips, zones, .. } = *course;
    let mut play = Play::new(level.clone(), settings);
    let dt = f64::from(rules.fps).recip();
    let mut run_frame = |play: &mut Play, commands: Vec<Command>, dt: f64| {
        for command in commands {
            play.apply(&command);
            script(command.into());
        }
        script(Timing::Step(dt).into());
        play.frame(dt).ok()
    };

    let mut driver = driver(plan, clips, rules.pitch)?;
    let aim = driver.opening_aim().unwrap_or(DVec2::new(plan.yaw, rules.pitch));
    let rules = Rules { pitch: aim.y, ..rules };
    let zones = zones.iter().map(|zone| Command::Zone(Box::new(zone.clone())));
    let mut last = run_frame(&mut play, zones.chain(opening(rules, plan.feet.into(), aim.x)).collect(), 0.0)?;
    let mut resting_camera = if course.is_scored { Some(RestingCamera::new(play.camera())?) } else { None };
    // It is the plan's place at first, since a body with no floor has been respawned in the opening frame already.
    let mut last_feet = DVec3::from(plan.feet);
    let mut fall_start = last.feet.y;
    let mut samples = Vec::new();
    for number in 0..(plan.workload.seconds() / dt).round() as u32 {
        let commands = driver.drive(&play, &last, f64::from(number) * dt, dt);
        let frame = run_frame(&mut play, commands, dt)?;
        let was_respawned = last_feet.distance(frame.feet) > LONGEST_FALL;
        if was_respawned || fall_start - frame.feet.y > LONGEST_FALL {
            return None;
        }
        fall_start = if frame.grounded { frame.feet.y } else { fall_start.max(frame.feet.y) };
        let view = &frame.view;
        samples.push(Sample {
            feet: frame.feet,
            eye: frame.eye,
            pivot: view.pivot.into(),
            lens: view.lens.into(),
            yaw: view.yaw,
            pitch: view.pitch,
            fov: view.fov,
            aim: play.camera().aim().into(),
            length: view.settled,
            distance: view.distance,
            resting: match &mut resting_camera {
                Some(camera) if view.mounted == 0.0 => camera.distance(&frame, &play)?,
                _ => view.distance,
            },
            body_opacity: view.body_opacity,
            is_mounted: view.mounted > 0.0,
        });
        last_feet = frame.feet;
        last = frame;
    }
    Some(samples)
}

/// A second camera that starts afresh in every frame, and so goes straight to its resting place.
struct RestingCamera {
    camera: Camera,
}

impl RestingCamera {
    fn new(real: &Camera) -> Option<Self> {
        // It looks along the real camera's view, which has been lifted, slid and turned already.
        let mut settings = real.settings().clone();
        settings.rig.detours.enabled = ComfortSwitch::Off;
        settings.shots.turn_aim = ComfortSwitch::Off;
        let mut camera = real.clone();
        camera.set_settings(settings).ok()?;
        Some(Self { camera })
    }

    fn distance(&mut self, frame: &Frame, play: &Play) -> Option<f64> {
        let mut input = Input::standing(frame.feet.into(), frame.eye.y - frame.feet.y);
        input.standing_eye_height = play.settings().player.eye_height;
        self.camera.snap();
        self.camera.set_aim(frame.view.yaw, frame.view.pitch).ok()?;
        play.with_camera_world(|world| self.camera.update(&input, world, 0.0)).ok().map(|view| view.distance)
    }
}
