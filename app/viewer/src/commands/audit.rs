//! `boomcam audit`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use boomcam_audit::{
    Audit, Cause, Findings, Near, Place, Policy, Progress, Remedy, Rules, Scope, Score, Scores, Summary, Workload,
    prepare_report_folder, read_input, write_report,
};
use boomcam_camera::Mode;
use boomcam_play::settings::Change;
use boomcam_play::side_file::{self, Mark};
use boomcam_play::{MapSource, Settings};
use indicatif::{ProgressBar, ProgressStyle};

use super::audit_table::table;
use super::place_pictures;
use crate::cli::{AuditArgs, Metric};
use crate::setup;

struct Bar(ProgressBar);

impl Progress for Bar {
    fn begin(&self, stage: &str, steps: usize) {
        self.0.set_message(stage.to_owned());
        self.0.set_length(steps as u64);
        self.0.reset();
    }

    fn step(&self) {
        self.0.inc(1);
    }
}

/// Returns whether every limit was kept.
pub fn audit(args: &AuditArgs) -> Result<bool> {
    let earlier = args.baseline.as_deref().map(Summary::load).transpose()?;
    let map = args.level.as_ref().or(args.map.as_ref()).context("no level is named")?;
    let in_map = || map.display().to_string();
    let mut source = args.units.source(map);
    if let Some(earlier) = &earlier {
        source = source.or_as(&MapSource { scale: earlier.scale, z_up: earlier.z_up, ..MapSource::new(map) });
    }
    let side_file = side_file_to_write(args, &source)?;
    if let Some(out) = &args.out {
        prepare_report_folder(out)?;
    }

    let audit = prepare(args, source, earlier.as_ref())?;
    let scope = scope(args, earlier.as_ref());
    let bar = Bar(ProgressBar::new(0).with_style(ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")?));
    let mut findings = audit.run(&scope, earlier.as_ref(), &bar).with_context(in_map)?;
    if let Some(path) = side_file {
        bar.0.suspend(|| write_side_file(args, &mut findings, path))?;
    }
    let summary = Summary::new(&audit, &findings, &scope);
    let pictures = (args.out.is_some() && !args.quick).then(|| place_pictures(&audit, &summary, &bar));
    bar.0.finish_and_clear();
    let pictures =
        pictures.transpose().inspect_err(|error| crate::warn(format_args!("the report has no pictures: {error:#}")));
    let pictures = pictures.ok().flatten().unwrap_or_default();
    if let Some(earlier) = &earlier {
        check_baseline(earlier, &summary).with_context(in_map)?;
    }
    if let Some(out) = &args.out {
        crate::log(format_args!("Wrote {}", write_report(out, &audit, &findings, &summary, &pictures)?.display()));
    }

    let failures: Vec<String> =
        args.fail_on.iter().flat_map(|&(metric, limit)| failures(&summary, metric, limit)).collect();
    let text = if args.json { serde_json::to_string(&summary.without_walks())? } else { table(&summary) };
    // A closed pipe must not hide a limit that was passed.
    drop(writeln!(std::io::stdout(), "{text}"));
    failures.iter().for_each(crate::log);
    Ok(failures.is_empty())
}

/// The audit that the flags ask for. What they leave unsaid is as in the baseline.
fn prepare(args: &AuditArgs, source: MapSource, earlier: Option<&Summary>) -> Result<Audit> {
    let settings = settings(args, earlier)?;
    let before = earlier.map(Summary::rules);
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
        ..rules
    };
    let near = match args.near.as_deref() {
        Some(&[x, y, z, radius]) => Some(Near { centre: [x, y, z], radius }),
        _ => earlier.and_then(|earlier| earlier.near),
    };
    ensure!(near.is_none_or(|near| near.radius > 0.0), "--near: the radius must be over 0");
    let mut policies = args.policy.clone();
    if let Some(first) = earlier.and_then(|earlier| earlier.scores.first()).filter(|_| policies.is_empty()) {
        policies.extend(first.policy.parse::<Policy>().ok());
    }
    let reach = settings.camera.collision.max_distance;
    if mode == Mode::Player && rules.distance > reach {
        crate::warn(format_args!(
            "walls do not count past client.camera.collision.maxDistance, {reach} m, so expect breaches"
        ));
    }

    let name = source.path.display().to_string();
    let mut audit = Audit::new(setup::level(source)?, settings, rules, policies, near)
        .map_err(|error| match earlier.filter(|earlier| earlier.near.is_some() && args.near.is_none()) {
            Some(_) => anyhow!("every walk of the baseline has lost its floor; make a new baseline"),
            None => error.into(),
        })
        .context(name)?;
    for dismissal in &audit.dismissed {
        if let Some(cause) = dismissal.cause.as_ref().filter(|cause| Cause::named(cause).is_none()) {
            let causes = Cause::ALL.map(Cause::name).join(", ");
            crate::warn(format_args!("the side file dismisses the cause {cause:?}, which is none of {causes}"));
        }
    }
    audit.clips = earlier.map(|earlier| earlier.clips.clone()).unwrap_or_default();
    for path in &args.input {
        let clips = read_input(path, &audit.level)?;
        audit.clips.extend(clips);
    }
    Ok(audit)
}

/// A version 1 baseline's settings are not reused, since commands that were written for it do not expect that.
fn settings(args: &AuditArgs, earlier: Option<&Summary>) -> Result<Settings> {
    let flags = &args.settings;
    let are_given = flags.settings.is_some() || !flags.preset.is_empty() || !flags.set.is_empty();
    let Some(earlier) = earlier.filter(|earlier| earlier.version > 1 && !are_given) else {
        return setup::settings(flags);
    };
    let mut settings = Settings::default();
    for pair in &earlier.settings {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        settings.apply(&[Change::parse(key, value).context("the baseline's settings")?]);
    }
    Ok(settings)
}

fn scope(args: &AuditArgs, earlier: Option<&Summary>) -> Scope {
    let mut workloads: Vec<Workload> = args.workload.map_or(Workload::DEFAULT.into(), |only| vec![only]);
    if !args.input.is_empty() && !workloads.contains(&Workload::Recorded) {
        workloads.push(Workload::Recorded);
    }
    let proposes = args.propose || args.apply || args.out.is_some() && !args.quick;
    match earlier {
        Some(earlier) => Scope { proposes, ..earlier.scope() },
        None => Scope { workloads, walks: args.walks as usize, seed: args.seed, proposes },
    }
}

/// Warns of what makes the comparison less than fair, and fails if it would mean nothing.
fn check_baseline(earlier: &Summary, now: &Summary) -> Result<()> {
    let all = earlier.scored_plans().count();
    let lost = all - now.scored_plans().count();
    if lost > 0 {
        let loss = format!("{lost} of the baseline's {all} walks now end in a fall, or with the body wedged");
        ensure!(2 * lost <= all, "{loss}; the level has changed too much, so make a new baseline");
        crate::warn(format_args!("{loss}, so a place that only they met counts as fixed"));
    }
    // The first release's reports have no `travel`.
    if earlier.scores.iter().any(|row| row.jitter > 0.0 && row.travel == 0.0) {
        crate::warn("the baseline was made by an earlier camera, so its places may differ; make a new one");
    }
    if MapSource::new(&earlier.map).short_name() != MapSource::new(&now.map).short_name() {
        crate::warn(format_args!("the baseline is an audit of {}", earlier.map));
    }
    if earlier.conditions() != now.conditions() {
        crate::warn(format_args!("the baseline was run with {}", earlier.conditions()));
    }
    Ok(())
}

/// `None` if no flag writes to it.
fn side_file_to_write(args: &AuditArgs, source: &MapSource) -> Result<Option<PathBuf>> {
    if !args.apply && args.dismiss.is_empty() {
        return Ok(None);
    }
    let path = side_file::path_beside(source);
    path.map(Some).context("a built-in level has no side file for --apply or --dismiss; use the panel's Audit page")
}

/// What it dismisses is set aside in the findings too.
fn write_side_file(args: &AuditArgs, findings: &mut Findings, path: PathBuf) -> Result<()> {
    let count = findings.places.len();
    let place_of = |&rank: &u32| {
        let place = findings.places.get(rank as usize - 1).cloned();
        place.with_context(|| format!("--dismiss {rank}: there is no such place; the audit found {count}"))
    };
    for place in args.dismiss.iter().map(place_of).collect::<Result<Vec<Place>>>()? {
        side_file::save_mark(&path, &Mark::Dismissed(place.dismissal()), true)?;
        crate::log(format_args!("Dismissed in {}: {place}", path.display()));
        findings.dismiss(&place);
    }
    if !args.apply {
        return Ok(());
    }
    let remedies: Vec<&Remedy> = findings.places.iter().filter_map(|place| Some(&place.fix.as_ref()?.remedy)).collect();
    for remedy in &remedies {
        match remedy.mark() {
            Some(mark) => side_file::save_mark(&path, &mark, true)?,
            None => side_file::save(&path, remedy.zone().as_slice(), false)?,
        }
    }
    match remedies.len() {
        0 => crate::log("There is no fix to write"),
        1 => crate::log(format_args!("Wrote 1 fix to {}", path.display())),
        count => crate::log(format_args!("Wrote {count} fixes to {}", path.display())),
    }
    Ok(())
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
