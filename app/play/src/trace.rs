//! A frame as one line of a trace. Users' scripts depend on these names.

use std::fmt;

use boomcam_camera::{Clearance, Mode};
use serde::Serialize;

use crate::output::FileKind;
use crate::{Event, Frame, decode_text};

/// A file of [`TraceLine`]s.
pub const TRACE: FileKind = FileKind {
    description: "a trace",
    recognises: |head| {
        let text = decode_text(head);
        text.starts_with(r#"{"t":"#) && text.contains(r#","lens":["#)
    },
};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TraceLine<'a> {
    t: f64,
    mode: &'static str,
    feet: [f64; 3],
    eye: [f64; 3],
    lens: [f64; 3],
    yaw: f64,
    pitch: f64,
    facing: f64,
    target: f64,
    settled: f64,
    distance: f64,
    fov: f64,
    near: f64,
    pitch_limit: f64,
    clearance: Clearance,
    grounded: bool,
    crosshair: bool,
    body: f64,
    cutaway: f64,
    outline: f64,
    wind: f64,
    events: &'a [Event],
    roll: f64,
    move_yaw: f64,
    aim_point: [f64; 3],
    zone: Option<&'a str>,
    locked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    echo: Option<EchoFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    second: Option<SecondFields>,
}

#[derive(Debug, Serialize)]
struct SecondFields {
    feet: [f64; 3],
    lens: [f64; 3],
    yaw: f64,
    pitch: f64,
    clearance: Clearance,
}

#[derive(Debug, Serialize)]
struct EchoFields {
    feet: [f64; 3],
    facing: f64,
}

impl<'a> TraceLine<'a> {
    pub fn new(frame: &'a Frame) -> Self {
        let view = &frame.view;
        Self {
            t: tidy(frame.time),
            mode: match view.mode {
                Mode::Rig | Mode::Shoulder => "rig",
                Mode::Photo => "photo",
                Mode::Free => "free",
                _ => "player",
            },
            feet: frame.feet.to_array().map(tidy),
            eye: view.pivot.map(tidy),
            lens: view.lens.map(tidy),
            yaw: tidy(view.yaw),
            pitch: tidy(view.pitch),
            facing: tidy(frame.facing),
            target: tidy(view.target),
            settled: tidy(view.settled),
            distance: tidy(view.distance),
            fov: tidy(view.fov),
            near: tidy(view.near),
            pitch_limit: tidy(view.pitch_limit),
            clearance: view.clearance,
            grounded: frame.grounded,
            crosshair: view.crosshair,
            body: tidy(view.body_opacity),
            cutaway: tidy(view.cutaway.strength),
            outline: tidy(view.outline_strength),
            wind: tidy(frame.wind),
            events: &frame.events,
            roll: tidy(view.roll),
            move_yaw: tidy(frame.move_yaw),
            aim_point: view.aim_point.map(tidy),
            zone: frame.zone.as_deref(),
            locked: view.locked,
            echo: frame.echo.map(|echo| EchoFields { feet: echo.feet.to_array().map(tidy), facing: tidy(echo.facing) }),
            second: frame.walker.zip(frame.second_view).map(|(pawn, view)| SecondFields {
                feet: pawn.feet.to_array().map(tidy),
                lens: view.lens.map(tidy),
                yaw: tidy(view.yaw),
                pitch: tidy(view.pitch),
                clearance: view.clearance,
            }),
        }
    }

    pub fn write(&self, mut out: impl std::io::Write) -> std::io::Result<()> {
        writeln!(out, "{self}")
    }
}

/// The line's JSON, without a line break.
impl fmt::Display for TraceLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// Rounds to nine places, which drops float dust such as 1e-17, and makes -0 plain 0.
fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}
