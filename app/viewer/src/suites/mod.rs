//! The standard photographs and clips. Each suite is a script, so it goes through the same frame as any other.

mod report;
mod scout;
mod shoot;

use anyhow::Result;
use boomcam_play::Play;
use boomcam_play::script::Script;
use clap::ValueEnum;
pub use report::Report;
use scout::Scout;
use shoot::Shoot;

/// A blur that is right in motion is hard to see in a still.
const LONG_SHUTTER: &str = "set client.render.motionBlur.shutterSeconds 0.035";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Suite {
    /// Motion blur, the view from under a body in the air, and the camera among walls
    ThirdPerson,
    /// The body from 0 to 650 m, and the cutaway off and on
    FirstPerson,
    /// The zoom track and the barrier, at 1x and 2x
    Ui,
}

impl Suite {
    /// A script for the level and the settings that `play` has. `size` is that of its photographs.
    pub fn script(self, play: &Play, size: Option<[u32; 2]>) -> Result<Script> {
        let mut shoot =
            Shoot::new(play.settings(), size.unwrap_or(if self == Self::Ui { [960, 540] } else { [1280, 720] }));
        match self {
            Self::ThirdPerson => third_person(&mut shoot, &Scout::new(play.level()))?,
            Self::FirstPerson => first_person(&mut shoot, &Scout::new(play.level()))?,
            Self::Ui => ui(&mut shoot)?,
        }
        Ok(shoot.finish())
    }
}

fn ui(shoot: &mut Shoot) -> Result<()> {
    let [width, height] = shoot.size;
    // The HUD is the subject, and the world behind it need not be resolved.
    shoot.add("set client.render.taa.enabled off; set client.render.motionBlur.enabled off")?;
    for (scale, tag) in [(1, ""), (2, "_2x")] {
        shoot.add(&format!("size {} {}", width * scale, height * scale))?;
        shoot.add(&include_str!("ui.txt").replace("SCALE", &scale.to_string()).replace("TAG", tag))?;
    }
    Ok(())
}

fn first_person(shoot: &mut Shoot, scout: &Scout<'_>) -> Result<()> {
    let open = scout.open_ground();
    for (metres, pitch) in [(0, 0), (6, -12), (25, -35), (40, -35), (275, -35), (650, -35)] {
        shoot.scene(open, metres, pitch, &format!("wait 0.6; shot thirdPerson_{metres:03}m"))?;
    }
    shoot.scene(open, 6, -12, "wait 0.5; key Space tap; wait 0.25; shot thirdPerson_006m_jump")?;
    shoot.scene(open, 0, -75, "wait 0.6; shot firstPerson_lookingDown")?;
    for (name, place) in [("Full", scout.hidden(1.0)), ("Half", scout.hidden(0.5))] {
        for switch in ["off", "on"] {
            let setup =
                format!("set client.camera.collision.maxDistance 0; set client.camera.cutaway.enabled {switch}");
            shoot.scene(
                place,
                scout::BOOM,
                scout::HIDING_PITCH,
                &format!("{setup}; wait 0.8; shot cutaway{name}_{switch}"),
            )?;
        }
    }
    Ok(())
}

fn third_person(shoot: &mut Shoot, scout: &Scout<'_>) -> Result<()> {
    let (beside, (tall_wall, drop)) = (scout.beside_wall(), scout.tall_wall());
    let fall = format!("teleport {} {} {}", tall_wall.feet.x, tall_wall.feet.y + drop, tall_wall.feet.z);
    let moving = [
        ("strafe", scout.facing_wall(), "key Shift down; move 1 0".to_owned()),
        ("fall", tall_wall, fall),
        ("flight", scout.open_ground(), "noclip on; key Space down; wait 0.15; key Space up; move 0 1".into()),
        ("wallBeside", beside, "key Shift down; move 0 1".into()),
    ];
    for (name, place, start) in moving {
        for (tag, switch) in [("noBlur", "off"), ("blur", "on")] {
            shoot.scene(
                place,
                scout::BOOM,
                -8,
                &format!("{LONG_SHUTTER}; set client.render.motionBlur.enabled {switch}; {start}; wait 0.5; shot {name}_{tag}"),
            )?;
        }
        shoot.scene(place, scout::BOOM, -8, &start)?;
        shoot.clip(name, 1.0)?;
    }

    // `reactive` with its sweep starting 2 m back and nothing to calm it, against the settings as they are.
    let uncalmed = ["policy reactive", "startBack 2", "pullInSlackMeters 0", "releaseHoldSeconds 0"];
    let uncalmed = &*uncalmed.map(|change| format!("set client.camera.collision.{change}")).join("; ");
    let paths = [
        ("pathAlongWall", beside, uncalmed, "move 0 0.5", [50, 0]),
        ("pathPastCorners", scout.among_corners(), uncalmed, "move 0 1", [50, 0]),
        ("pathNoclip", scout.facing_wall(), "set client.camera.noclip.free off", "noclip on; move 0 0.6", [0, 70]),
    ];
    for (name, place, before, start, [yaw_rate, pitch_rate]) in paths {
        for (run, setup) in [("before", before), ("after", "")] {
            shoot.scene(place, 6, -10, &format!("{setup}; wait 0.3; {start}"))?;
            shoot.swinging_clip(&format!("{name}/{run}"), 2.0, [yaw_rate, pitch_rate])?;
        }
    }

    shoot.add("map builtin:flat")?;
    let hang = "set client.player.gravity 0.1";
    for (name, setup, height) in [
        ("airHighUnder", hang, 12.0),
        ("airNearGround", hang, 3.0),
        ("airJustOff", hang, 0.8),
        ("airHeldOnFloor", "", 0.0),
    ] {
        shoot.scene(
            Default::default(),
            6,
            0,
            &format!("{setup}; teleport 0 {height} 0; turn 0 200; wait 1.5; turn 0 0; wait 0.4; shot {name}"),
        )?;
    }
    shoot.scene(Default::default(), 6, 0, "teleport 0 25 0; turn 0 200; wait 0.9")?;
    shoot.clip("airLanding", 1.5)
}
