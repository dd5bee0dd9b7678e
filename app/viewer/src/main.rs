//! The `boomcam` program: the viewer, and the commands that need no window.

mod cli;
mod commands;
mod editor;
mod hud;
mod interrupt;
mod media;
mod painter;
mod pane;
mod picture;
mod setup;
mod soundtrack;
mod suites;
mod timings;
mod ui;
mod video;
mod window;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use cli::{Cli, Subcommand};

/// The exit status of an audit that passed a limit.
const LIMIT_PASSED: u8 = 3;

fn main() -> ExitCode {
    let cli = Cli::from_arguments();
    let outcome = match cli.command {
        None => window::run(cli.viewer),
        Some(Subcommand::Trace(args)) => commands::trace(&args),
        Some(Subcommand::Render(args)) => commands::render(&args),
        Some(Subcommand::Audit(args)) => match commands::audit(&args) {
            Ok(false) => return ExitCode::from(LIMIT_PASSED),
            outcome => outcome.map(drop),
        },
        Some(Subcommand::Bench(args)) => commands::bench(&args),
        Some(Subcommand::Info(args)) => commands::info(&args),
        Some(Subcommand::Settings(args)) => commands::settings(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            log(format_args!(
                "error: {}",
                format!("{error:#}").lines().map(str::trim).collect::<Vec<&str>>().join(" ")
            ));
            ExitCode::FAILURE
        }
    }
}

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn log(message: impl Display) {
    drop(writeln!(io::stderr(), "{message}"));
}

fn warn(message: impl Display) {
    log(format_args!("warning: {message}"));
}
