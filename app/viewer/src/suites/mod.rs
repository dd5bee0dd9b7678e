//! The standard photographs and clips. Each suite is a script, so it goes through the same frame as any other.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Suite {
    /// The zoom track and the barrier, at 1x and 2x
    Ui,
}

impl Suite {
    pub fn script(self) -> String {
        match self {
            Self::Ui => ui(),
        }
    }
}

fn ui() -> String {
    let at = |scale: u32, tag: &str| {
        let shots = include_str!("ui.txt").replace("SCALE", &scale.to_string()).replace("TAG", tag);
        format!("size {} {}\n{shots}", 960 * scale, 540 * scale)
    };
    at(1, "") + &at(2, "_2x")
}
