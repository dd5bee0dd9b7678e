//! Photographs the worst moment of each of an audit's places.

use anyhow::{Context, Result};
use boomcam_audit::{Audit, MOST_PLACES, Pictures, Place, Plan, Progress, Summary};
use boomcam_play::Play;
use boomcam_play::input::Action;
use boomcam_play::script::{Command, Statement, Timing};
use boomcam_play::settings::Change;
use boomcam_scene::Image;
use image::codecs::jpeg::JpegEncoder;

use super::studio::Studio;
use crate::picture::FrameSnapshot;

const SIZE: [u32; 2] = [512, 288];
const JPEG_QUALITY: u8 = 80;
/// The picture is taken this many seconds after the worst frame, when a jump has shown what it does to the view.
const DELAY: f64 = 0.05;
const SETTINGS: [(&str, &str); 4] = [
    ("client.hud.enabled", "off"),
    ("client.render.motionBlur.enabled", "off"),
    ("client.tuner.inset", "0"),
    ("client.tuner.distance", "1.1"),
];

/// It fails if there is no adapter.
pub fn place_pictures(audit: &Audit, summary: &Summary, progress: &dyn Progress) -> Result<Vec<Pictures>> {
    let places = &summary.places[..summary.places.len().min(MOST_PLACES)];
    if places.is_empty() {
        return Ok(Vec::new());
    }
    let mut studio = Studio::new()?;
    let mut play = audit.fresh_play();
    play.apply(&Command::Size(SIZE));
    for (key, value) in SETTINGS {
        play.apply(&Command::Set(Change::parse(key, value)?));
    }
    progress.begin("Taking pictures", places.len());
    let mut pictures = Vec::new();
    for place in places.iter().take_while(|_| !progress.is_cancelled()) {
        let plan = &summary.plans[place.walk];
        let mut take = || -> Result<Vec<u8>> {
            let image = photograph(&mut studio, &mut play, audit, plan, place)?;
            play.apply(&Command::Action(Action::StepOutside));
            jpeg(&image)
        };
        pictures.push(Pictures { from_camera: take()?, from_outside: take()? });
        progress.step();
    }
    Ok(pictures)
}

fn photograph(studio: &mut Studio, play: &mut Play, audit: &Audit, plan: &Plan, place: &Place) -> Result<Image> {
    let mut seconds = 0.0;
    for statement in audit.commands(plan) {
        match statement {
            _ if seconds >= place.seconds + DELAY => break,
            Statement::Play(command) => drop(play.apply(&command)),
            Statement::Timing(Timing::Step(dt)) => {
                seconds += dt;
                let frame = play.frame(dt)?;
                let culprit = frame.sketch.is_some().then(|| place.hit());
                studio.add(FrameSnapshot { culprit, ..FrameSnapshot::of(play, frame) });
            }
            _ => {}
        }
    }
    for release in play.releases() {
        play.apply(&release);
    }
    studio.latest()
}

fn jpeg(image: &Image) -> Result<Vec<u8>> {
    let pixels = image::RgbaImage::from_raw(image.width, image.height, image.pixels.concat()).context("no picture")?;
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&pixels)?;
    Ok(bytes)
}
