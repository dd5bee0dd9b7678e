//! Each score's name, unit and meaning.

use super::Scores;

/// One of the numbers in a row of [`Scores`].
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub name: &'static str,
    pub unit: &'static str,
    pub meaning: &'static str,
    /// As many as mean something.
    decimals: usize,
    value: fn(&Scores) -> f64,
}

impl Score {
    pub const ALL: [Self; 17] = [
        Self {
            name: "dropped",
            unit: "walks",
            meaning: "Walks that fell or wedged, and were drawn again.",
            decimals: 0,
            value: |row| row.dropped as f64,
        },
        Self {
            name: "jitter",
            unit: "m/frame²",
            meaning: "How unevenly the camera's distance changes.",
            decimals: 4,
            value: |row| row.jitter,
        },
        Self {
            name: "reversals",
            unit: "a walk",
            meaning: "Steps of over 2 cm that undo the one before.",
            decimals: 2,
            value: |row| row.reversals,
        },
        Self {
            name: "pops",
            unit: "a walk",
            meaning: "Jumps of over 0.5 m in one frame.",
            decimals: 3,
            value: |row| row.pops,
        },
        Self {
            name: "smallPops",
            unit: "a walk",
            meaning: "Jumps of over 0.25 m in one frame.",
            decimals: 3,
            value: |row| row.small_pops,
        },
        Self {
            name: "breaches",
            unit: "frames",
            meaning: "The camera is in a wall, or behind one.",
            decimals: 0,
            value: |row| row.breaches as f64,
        },
        Self {
            name: "deepest",
            unit: "m",
            meaning: "The worst of those breaches.",
            decimals: 3,
            value: |row| row.deepest,
        },
        Self {
            name: "kept",
            unit: "share",
            meaning: "How much the camera keeps of the distance that the walls allow. Here alone, more is better.",
            decimals: 3,
            value: |row| row.kept,
        },
        Self {
            name: "hidden",
            unit: "share of frames",
            meaning: "Something that is drawn hides the head or the chest.",
            decimals: 3,
            value: |row| row.hidden,
        },
        Self {
            name: "squeezed",
            unit: "share of frames",
            meaning: "The camera is within 1 m.",
            decimals: 3,
            value: |row| row.squeezed,
        },
        Self {
            name: "faded",
            unit: "share of frames",
            meaning: "The body is under half opacity.",
            decimals: 3,
            value: |row| row.faded,
        },
        Self {
            name: "offScreen",
            unit: "share of frames",
            meaning: "The head is outside a 16:9 view.",
            decimals: 4,
            value: |row| row.off_screen,
        },
        Self {
            name: "travel",
            unit: "m a minute",
            meaning: "How far the camera moves in and out.",
            decimals: 1,
            value: |row| row.travel,
        },
        Self {
            name: "swings",
            unit: "a minute",
            meaning: "The camera turns back after moving over 0.5 m in or out.",
            decimals: 1,
            value: |row| row.swings,
        },
        Self {
            name: "falseAlarms",
            unit: "a minute",
            meaning: "The camera comes in for a wall that never arrives.",
            decimals: 2,
            value: |row| row.false_alarms,
        },
        Self {
            name: "lensJitter",
            unit: "m/frame²",
            meaning: "As jitter, but sideways and upward moves count too.",
            decimals: 4,
            value: |row| row.lens_jitter,
        },
        Self {
            name: "unaskedTurn",
            unit: "°/s",
            meaning: "How fast walls turn the view, at the 99th percentile.",
            decimals: 1,
            value: |row| row.unasked_turn,
        },
    ];

    pub fn of(&self, row: &Scores) -> f64 {
        (self.value)(row)
    }

    /// The change from the same row of an earlier audit, as text, and whether it is for the better. `None` if it is too
    /// small to show.
    pub fn change(&self, row: &Scores, earlier: &[Scores]) -> Option<(String, bool)> {
        let before = earlier.iter().find(|old| old.workload == row.workload && old.policy == row.policy)?;
        let change = self.of(row) - self.of(before);
        let is_better = (change > 0.0) == (self.name == "kept");
        (self.text(row) != self.text(before)).then(|| (format!("{change:+.*}", self.decimals), is_better))
    }

    pub fn text(&self, row: &Scores) -> String {
        format!("{:.*}", self.decimals, self.of(row))
    }
}
