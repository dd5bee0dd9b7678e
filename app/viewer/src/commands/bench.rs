//! `boomcam bench`.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use boomcam_play::output::FileKind;
use boomcam_play::script::{Command, KeyMotion};
use boomcam_play::{Play, TraceLine};
use boomcam_renderer::{Gpu, LightPace, Offscreen, Stage};
use glam::DVec2;
use serde_json::{Map, Value, json};

use crate::cli::BenchArgs;
use crate::media::save_png;
use crate::picture::{FrameSnapshot, Picture, Views};
use crate::setup;
use crate::timings::{Series, milliseconds, peak_megabytes, thread_time};

/// One part of the benchmark, with the camera at one distance.
struct Leg {
    /// In metres.
    distance: f64,
    /// In degrees.
    pitch: f64,
}

const LEGS: [Leg; 4] = [
    Leg { distance: 0.0, pitch: -5.0 },
    Leg { distance: 6.0, pitch: -10.0 },
    Leg { distance: 40.0, pitch: -35.0 },
    Leg { distance: 650.0, pitch: -35.0 },
];
/// In each leg the player sprints in a circle from the spawn, turning this many degrees a second, so that the shadow
/// cascades have to be redrawn.
const TURN: f64 = 120.0;
/// Frames before each leg that are played but not drawn, in which the player gets up to speed.
const RUN_UP: u32 = 30;
const DT: f64 = 1.0 / 60.0;
/// Frames at the start of each leg that are drawn but not counted.
const WARM_UP: u32 = 3;
/// The camera is timed over this many frames of each leg, with nothing drawn to evict its caches.
const CAMERA_FRAMES: u32 = 360;

const PATH_FILE: FileKind = FileKind {
    description: "a benchmark's path",
    recognises: |head| head.starts_with(br#"{"size":["#) && String::from_utf8_lossy(head).contains(r#""warmUp":"#),
};

pub fn bench(args: &BenchArgs) -> Result<()> {
    let started = Instant::now();
    let map = args.level.as_deref().or(args.start.map.as_deref()).unwrap_or(setup::DEFAULT_MAP.as_ref());
    let settings = setup::settings(&args.start.settings)?;
    let load = || setup::level(args.start.units.source(map)).map(|level| (level, started.elapsed()));
    // The device and the picture are made ready while the level loads.
    let open = || Gpu::headless().map(|gpu| (Picture::new(&gpu, Offscreen::FORMAT, LightPace::Background), gpu));
    let (loaded, opened) = rayon::join(load, open);
    let (level, load_time) = loaded?;
    let (mut picture, gpu) = opened?;
    let mut play = Play::new(level, settings);
    play.wear(setup::body(args.start.avatar.as_deref())?);
    play.apply(&Command::Size(args.size));
    let mut stage = Stage::new(&gpu, &play.level().scene, play.avatar(), &play.settings().render);
    let target = Offscreen::new(&gpu, args.size);

    let mut all = Series::default();
    let mut passes = Series::default();
    let mut legs = Vec::new();
    let mut first_frame = None;
    let mut flown = Vec::new();
    for Leg { distance, pitch } in LEGS {
        let mut leg = Series::default();
        let mut trace = Vec::new();
        let mut note = |name: &'static str, value: f64| {
            all.add(name, value);
            leg.add(name, value);
        };
        start_leg(&mut play, distance, pitch)?;
        for number in 0..WARM_UP + args.frames.div_ceil(LEGS.len() as u32) {
            let frame_started = Instant::now();
            let work_before = thread_time();
            let frame = play.frame(DT)?;
            let snapshot = FrameSnapshot::of(&play, frame);
            let stats = picture.draw(&gpu, &mut stage, &snapshot, 1.0, Views::Direct, &target.view);
            let cpu_time = thread_time().saturating_sub(work_before);
            gpu.finish()?;
            first_frame.get_or_insert_with(|| started.elapsed());
            let frame_time = frame_started.elapsed();
            // The first call asks for this frame's times, and the second takes them up.
            picture.pass_times(&gpu, true);
            gpu.finish()?;
            let times = picture.pass_times(&gpu, true);
            // On a fast adapter, a leg would otherwise end before its light had arrived.
            if number == 0 {
                stage.update_light(&gpu, &snapshot.lists[0], &snapshot.settings.render, LightPace::Complete);
            }
            if args.out.is_some() {
                trace.push(json!(TraceLine::new(&snapshot.frame)));
            }
            if number >= WARM_UP {
                note("frameMs", milliseconds(frame_time));
                note("encodeMs", milliseconds(cpu_time));
                note("draws", stats.draws as f64);
                note("triangles", stats.triangles as f64);
                times.iter().for_each(|&(pass, time)| passes.add(pass, time));
            }
        }
        if let Some(out) = &args.out {
            save_png(&target.read(&gpu)?, &out.join(format!("{distance}m.png")))?;
        }
        flown.push(json!({ "distance": distance, "frames": trace }));
        start_leg(&mut play, distance, pitch)?;
        for _ in 0..CAMERA_FRAMES {
            play.frame(DT)?;
            note("cameraUs", 1000.0 * milliseconds(play.camera_time()));
        }
        legs.push(Value::Object(
            [("distance".into(), distance.into())].into_iter().chain(percentiles(&leg, 0.5)).collect(),
        ));
    }

    if let Some(path) = args.out.as_ref().map(|out| out.join("flight.json")) {
        PATH_FILE.write(&path, path_json(&play, flown).to_string())?;
    }

    let mut report = json!({
        "map": map.display().to_string(),
        "adapter": gpu.adapter.get_info().name,
        "size": args.size,
        "renderScale": play.settings().render.scale,
        "loadMs": milliseconds(load_time),
        "firstFrameMs": first_frame.map(milliseconds),
        "peakMemoryMb": peak_megabytes(),
        "p99": percentiles(&all, 0.99),
        "passMs": percentiles(&passes, 0.5),
        "passMsP99": percentiles(&passes, 0.99),
        "legs": legs,
    });
    percentiles(&all, 0.5).into_iter().for_each(|(name, median)| report[name] = median);
    let text = if args.json { report.to_string() } else { table(&report) };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// What another renderer needs to draw the same frames.
fn path_json(play: &Play, legs: Vec<Value>) -> Value {
    let render = &play.settings().render;
    json!({
        "size": play.size(),
        "warmUp": WARM_UP,
        "toSun": render.sun.direction_on(play.level().scene.sun).to_array(),
        "shadowDistance": render.shadows.distance,
        "shadowResolution": render.shadows.resolution,
        "shutter": render.motion_blur.shutter_seconds / DT,
        "legs": legs,
    })
}

fn start_leg(play: &mut Play, distance: f64, pitch: f64) -> Result<()> {
    let spawn = play.level().spawn;
    let commands = [
        Command::Look(DVec2::new(spawn.yaw_degrees, pitch)),
        Command::Distance(distance),
        Command::Teleport(spawn.feet),
        Command::Move(DVec2::Y),
        Command::Key("Shift".parse().map_err(anyhow::Error::msg)?, KeyMotion::Down),
        Command::Turn(DVec2::X * TURN),
    ];
    commands.iter().for_each(|command| drop(play.apply(command)));
    for _ in 0..RUN_UP {
        play.frame(DT)?;
    }
    Ok(())
}

fn percentiles(series: &Series, share: f64) -> Map<String, Value> {
    series.percentiles(share).map(|(name, value)| (name.into(), value.into())).collect()
}

fn table(report: &Value) -> String {
    let cell = |value: &Value| {
        value
            .as_f64()
            .map_or(format!("{:>10}", "-"), |number| format!("{number:>10.0$}", if number < 1000.0 { 1 } else { 0 }))
    };
    let text = |key: &str| report[key].as_str().unwrap_or_default();
    let mut lines =
        vec![format!("{} at {}x{}, on {}\n", text("map"), report["size"][0], report["size"][1], text("adapter"))];
    lines.extend(
        ["renderScale", "loadMs", "firstFrameMs", "peakMemoryMb"].map(|key| format!("{key:<14}{}", cell(&report[key]))),
    );
    lines.push(format!(
        "\n{:<14}{:>10}{:>10}{}",
        "",
        "median",
        "99%",
        LEGS.map(|leg| format!("{:>8} m", leg.distance)).concat()
    ));
    for (key, worst) in report["p99"].as_object().into_iter().flatten() {
        lines.push(format!(
            "{key:<14}{}{}{}",
            cell(&report[key]),
            cell(worst),
            (0..LEGS.len()).map(|leg| cell(&report["legs"][leg][key])).collect::<String>()
        ));
    }
    lines.push("\nGPU ms, in the frames that have the pass".into());
    for (pass, median) in report["passMs"].as_object().into_iter().flatten() {
        lines.push(format!("{pass:<14}{}{}", cell(median), cell(&report["passMsP99"][pass])));
    }
    lines.join("\n")
}
