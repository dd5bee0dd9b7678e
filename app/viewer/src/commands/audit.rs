//! `boomcam audit`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use boomcam_audit::{
    Audit, Place, Plan, Policy, Rules, Score, Scores, Summary, Workload, prepare_report_folder, read_input,
    write_report,
};
use boomcam_camera::Mode;
use glam::DVec3;
use indicatif::ProgressBar;

use crate::cli::{AuditArgs, Metric};
use crate::setup;

/// How many places are printed.
const PRINTED: usize = 5;
/// The scores are printed as two tables, since one would be too wide for a terminal.
const SCORES_IN_FIRST_TABLE: usize = 10;

/// Returns whether every limit was kept.
pub fn audit(args: &AuditArgs) -> Result<bool> {
    let earlier = args.baseline.as_deref().map(Summary::load).transpose()?;
    let settings = setup::settings(&args.settings)?;
    let before = earlier.as_ref().map(Summary::rules);
    let mode = args.mode.or(before.map(|rules| rules.mode)).unwrap_or_default();
    let own_distance = match mode {
        Mode::Rig => settings.camera.rig.distance,
        Mode::Shoulder => settings.camera.over_shoulder.radius,
        _ => Rules::default().distance,
    };
    let rules = before.unwrap_or(Rules { distance: own_distance, ..Rules::default() });
    let rules = Rules {
        mode,
        distance: args.distance.unwrap_or(rules.distance),
        pitch: args.pitch.unwrap_or(rules.pitch),
        fps: args.fps.unwrap_or(rules.fps),
    };
    let near = args.near.as_deref().map(|numbers| (DVec3::from_slice(numbers), numbers[3]));
    ensure!(near.is_none_or(|(_, radius)| radius > 0.0), "--near: the radius must be over 0");
    let mut policies = args.policy.clone();
    if let Some(first) = earlier.as_ref().and_then(|earlier| earlier.scores.first()).filter(|_| policies.is_empty()) {
        policies.extend(first.policy.parse::<Policy>().ok());
    }
    let reach = settings.camera.collision.max_distance;
    if mode == Mode::Player && rules.distance > reach {
        crate::warn(format_args!(
            "walls do not count past client.camera.collision.maxDistance, {reach} m, so expect breaches"
        ));
    }
    if let Some(out) = &args.out {
        prepare_report_folder(out)?;
    }

    let map = args.level.as_ref().or(args.map.as_ref()).context("no level is named")?;
    let in_map = || map.display().to_string();
    let mut audit =
        Audit::new(setup::level(args.units.source(map))?, settings, rules, policies, near).with_context(in_map)?;
    audit.clips = earlier.as_ref().map(|earlier| earlier.clips.clone()).unwrap_or_default();
    for path in &args.input {
        let clips = read_input(path, &audit.level)?;
        audit.clips.extend(clips);
    }
    let mut workloads: Vec<Workload> = args.workload.map_or(Workload::DEFAULT.into(), |only| vec![only]);
    if !args.input.is_empty() && !workloads.contains(&Workload::Recorded) {
        workloads.push(Workload::Recorded);
    }
    let walks: Vec<Vec<Plan>> = match &earlier {
        Some(earlier) => earlier.plans.iter().map(|&plan| vec![plan]).collect(),
        None => audit.draw(&workloads, args.walks as usize, args.seed),
    };
    let bar = ProgressBar::new(walks.len() as u64);
    let findings = audit.run(&walks, &|| bar.inc(1)).with_context(in_map)?;
    bar.finish_and_clear();
    let (lost, all) = (walks.len() - findings.plans.len(), walks.len());
    if earlier.is_some() && lost > 0 {
        let loss = format!("{lost} of the baseline's {all} walks now end in a fall, or with the body wedged");
        ensure!(2 * lost <= all, "{}: {loss}; the level has changed too much, so make a new baseline", in_map());
        crate::warn(format_args!("{loss}, so a place that only they met counts as fixed"));
    }

    let summary =
        Summary::new(&audit, &findings, earlier.as_ref().map_or(args.seed, |earlier| earlier.seed), earlier.as_ref());
    // The first release's reports have no `travel`.
    let is_from_first_release =
        |earlier: &Summary| earlier.scores.iter().any(|row| row.jitter > 0.0 && row.travel == 0.0);
    if earlier.as_ref().is_some_and(is_from_first_release) {
        crate::warn(format_args!(
            "the baseline was made by an earlier camera, so its places may differ; make a new one"
        ));
    }
    if let Some(earlier) = earlier.filter(|earlier| earlier.conditions() != summary.conditions()) {
        crate::warn(format_args!("the baseline was run with {}", earlier.conditions()));
    }
    if let Some(out) = &args.out {
        crate::log(format_args!("Wrote {}", write_report(out, &audit, &findings, &summary)?.display()));
    }
    let failures: Vec<String> =
        args.fail_on.iter().flat_map(|&(metric, limit)| failures(&summary, metric, limit)).collect();
    let text = if args.json {
        serde_json::to_string(&Summary { plans: Vec::new(), clips: Vec::new(), ..summary })?
    } else {
        table(&summary)
    };
    // A closed pipe must not hide a limit that was passed.
    drop(writeln!(std::io::stdout(), "{text}"));
    failures.iter().for_each(crate::log);
    Ok(failures.is_empty())
}

fn failures(summary: &Summary, metric: Metric, limit: f64) -> Vec<String> {
    let Metric::Score(score) = metric else {
        let worst = summary.baseline.as_ref().and_then(|baseline| baseline.new.first());
        let failure = |place: &Place| format!("a new place has trouble over {limit}: {place}");
        return worst.filter(|place| place.trouble > limit).map(failure).into_iter().collect();
    };
    let failure = |scores: &Scores| {
        let name = Score::ALL[score].name;
        let value = Score::ALL[score].of(scores);
        let (is_passed, side) = if name == "kept" { (value < limit, "under") } else { (value > limit, "over") };
        let (policy, workload, value) = (&scores.policy, scores.workload.name(), (value * 1e6).round() / 1e6);
        is_passed.then(|| format!("{policy} in {workload}: {name} is {value}, which is {side} {limit}"))
    };
    summary.scores.iter().filter_map(failure).collect()
}

fn table(summary: &Summary) -> String {
    let mut lines = vec![format!("{}: {}", summary.map, summary.conditions())];
    let (first, second) = Score::ALL.split_at(SCORES_IN_FIRST_TABLE);
    lines.extend(score_table(&summary.scores, first));
    lines.extend(score_table(&summary.scores, second));
    let mut list = |heading: &str, places: &[Place]| {
        lines.push(format!("\n{heading}: {}", places.len()));
        lines.extend(places.iter().zip(1..=PRINTED).map(|(place, rank)| format!("  {rank}. {place}")));
        lines.extend((places.len() > PRINTED).then(|| format!("  and {} more", places.len() - PRINTED)));
    };
    match &summary.baseline {
        Some(baseline) => [("Fixed", &baseline.fixed), ("New", &baseline.new), ("Unchanged", &baseline.unchanged)]
            .into_iter()
            .for_each(|(name, places)| list(name, places)),
        None => list("Places with trouble", &summary.places),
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
