//! Draws the flight of `boomcam bench` with Bevy's deferred renderer, and prints the same figures as JSON.
//!
//! `peer LEVEL FLIGHT.json OUT`. `tools/compare` runs it.

mod flight;
mod stage;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use bevy::post_process::auto_exposure::AutoExposurePlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use flight::Flight;
use stage::Stage;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [level, flight, out] = arguments.as_slice() else { bail!("usage: peer LEVEL FLIGHT.json OUT") };
    let flight: Flight = serde_json::from_slice(&std::fs::read(flight)?).with_context(|| flight.clone())?;
    let level = std::fs::canonicalize(level).with_context(|| level.clone())?;

    let started = Instant::now();
    let mut app = headless(level.parent().context("the level has no folder")?);
    let stage = Stage::load(&mut app, level.file_name().context("the level has no name")?.as_ref(), &flight)?;
    let (mut first_frame, mut times, mut legs) = (None, Vec::new(), Vec::new());
    for leg in &flight.legs {
        let counted_from = times.len();
        for (number, frame) in leg.frames.iter().enumerate() {
            let frame_started = Instant::now();
            stage.show(app.world_mut(), frame, &flight);
            draw(&mut app)?;
            first_frame.get_or_insert_with(|| milliseconds(started));
            times.extend((number >= flight.warm_up).then(|| milliseconds(frame_started)));
        }
        legs.push(serde_json::json!({ "distance": leg.distance, "frameMs": percentile(&times[counted_from..], 0.5) }));
        let picture = Path::new(out).join(format!("{}m.png", leg.distance));
        app.world_mut().spawn(Screenshot::image(stage.target.clone())).observe(save_to_disk(picture));
        // It is drawn in one frame, read back in the next and saved in a third.
        (0..3).try_for_each(|_| draw(&mut app))?;
    }
    let report = serde_json::json!({
        "adapter": app.world().resource::<RenderAdapterInfo>().name,
        "firstFrameMs": first_frame,
        "frameMs": percentile(&times, 0.5),
        "p99": { "frameMs": percentile(&times, 0.99) },
        "legs": legs,
    });
    println!("{report}");
    Ok(())
}

fn headless(assets: &Path) -> App {
    let plugins = DefaultPlugins
        .set(AssetPlugin { file_path: assets.display().to_string(), ..default() })
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        // Otherwise the first frames are empty, and quick.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        // As in `boomcam bench`, a frame is finished before the next begins.
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, AutoExposurePlugin));
    app.finish();
    app.cleanup();
    app
}

fn draw(app: &mut App) -> Result<()> {
    app.update();
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
    Ok(())
}

fn milliseconds(since: Instant) -> f64 {
    1000.0 * since.elapsed().as_secs_f64()
}

fn percentile(values: &[f64], share: f64) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get((share * sorted.len() as f64) as usize).copied()
}
