//! An audit's result, as it is printed in a terminal.

use boomcam_audit::{Place, Score, Scores, Summary};

/// How many places are printed.
const PRINTED: usize = 10;
/// The scores are printed as two tables, since one would be too wide for a terminal.
const SCORES_IN_FIRST_TABLE: usize = 10;

pub(super) fn table(summary: &Summary) -> String {
    let mut lines = vec![format!("{}: {}", summary.map, summary.conditions()), String::new()];
    lines.extend(summary.verdict());
    let (first, second) = Score::ALL.split_at(SCORES_IN_FIRST_TABLE);
    lines.extend(score_table(&summary.scores, first));
    lines.extend(score_table(&summary.scores, second));
    let mut list = |heading: &str, places: &[Place]| {
        lines.push(format!("\n{heading}: {}", places.len()));
        for (place, rank) in places.iter().zip(1..=PRINTED) {
            // The number is the one that `--dismiss` takes.
            let rank = summary.places.iter().position(|own| own == place).map_or(rank, |index| index + 1);
            lines.push(format!("  {rank}. {place}"));
            lines.extend(place.fix.as_ref().map(|fix| format!("     {fix}")));
        }
        lines.extend((places.len() > PRINTED).then(|| format!("  and {} more", places.len() - PRINTED)));
    };
    match &summary.baseline {
        Some(baseline) => [("Fixed", &baseline.fixed), ("New", &baseline.new), ("Unchanged", &baseline.unchanged)]
            .into_iter()
            .for_each(|(name, places)| list(name, places)),
        None => list("Places with trouble", &summary.places),
    }
    if !summary.dismissed.is_empty() {
        lines.push(format!("\nDismissed: {}", summary.dismissed.len()));
        lines.extend(summary.dismissed.iter().map(|place| format!("  {place}")));
    }
    lines.join("\n")
}

/// A blank line, a heading, and a line for each row.
fn score_table(rows: &[Scores], columns: &[Score]) -> Vec<String> {
    let line = |workload: &str, policy: &str, walks: &str, cell: &dyn Fn(&Score) -> String| {
        let padded = |score: &Score| format!("{:>1$}", cell(score), (score.name.len() + 1).max(10));
        format!("{workload:<9}{policy:<13}{walks:>10}{}", columns.iter().map(padded).collect::<String>())
    };
    let mut lines = vec![String::new(), line("workload", "policy", "walks", &|score| score.name.into())];
    for row in rows {
        lines.push(line(row.workload.name(), &row.policy, &row.walks.to_string(), &|score| score.text(row)));
    }
    lines
}
