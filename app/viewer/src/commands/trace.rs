//! `boomcam trace`.

use std::io::{BufWriter, Write};

use anyhow::Result;
use boomcam_play::TraceLine;

use super::headless::{Headless, Product};
use crate::cli::PlayArgs;
use crate::setup;

pub fn trace(args: &PlayArgs) -> Result<()> {
    let mut headless = Headless::new(setup::script(&args.script)?, &args.start)?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    while let Some(product) = headless.advance()? {
        if let Product::Frame { frame, .. } = product {
            TraceLine::new(&frame).write(&mut out)?;
        }
    }
    Ok(out.flush()?)
}
