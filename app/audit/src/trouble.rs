//! Trouble: one number for all that a player sees go wrong, and the surface that is to blame for it.
//!
//! A jump of one metre is about one point. The other weights put a second of each lasting fault on that scale.

use glam::DVec3;

use crate::cause::{self, Cause};
use crate::course::Course;
use crate::judge::Judge;
use crate::mesh::Hit;
use crate::peers::{back, rotation};
use crate::scores::{ASPECT, Verdict};
use crate::walk::Sample;

/// The boom may change by this many metres a second, and bend by this many a frame at 60 fps, at no cost.
const CALM_SPEED: f64 = 3.0;
const CALM_BEND: f64 = 0.02;
/// The points for a metre beyond those. A cut has one fast step and two bends, and so costs about its length.
const PER_METRE_IN: f64 = 0.5;
const PER_METRE_OUT: f64 = 0.2;
const PER_METRE_OF_BEND: f64 = 0.25;
/// The boom pumps if it turns back after a move of this many metres, which took no more than these seconds.
const PUMP_METRES: f64 = 0.5;
const PUMP_SECONDS: f64 = 1.0;
const PER_METRE_OF_PUMP: f64 = 0.2;
const PER_SECOND_SQUEEZED: f64 = 0.5;
const PER_SECOND_FADED: f64 = 1.0;
const PER_SECOND_HIDDEN: f64 = 2.5;
const PER_SECOND_BLOCKED: f64 = 1.5;
const PER_SECOND_OF_BREACH: f64 = 30.0;

/// Trouble is summed over stretches this long, and a stretch with less than this is no incident.
const STRETCH_SECONDS: f64 = 0.25;
const LEAST_TROUBLE: f64 = 0.03;
/// A camera moves before its wall arrives and after it has gone, by up to this many seconds.
const REACTION_SECONDS: f64 = 0.6;
/// The boom has crossed an edge if a bare ray's length changes by this many metres in a frame.
const EDGE_METRES: f64 = 0.5;
/// The boom is moving while it changes by over this many metres a second.
const MOVING_SPEED: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symptom {
    Jump,
    Pumping,
    Squeezed,
    Hidden,
    Blocked,
    Breach,
}

impl Symptom {
    const ALL: [Self; 6] = [Self::Jump, Self::Pumping, Self::Squeezed, Self::Hidden, Self::Blocked, Self::Breach];
}

/// A frame's trouble of each [`Symptom`].
type Troubles = [f64; Symptom::ALL.len()];

/// One bad moment of one walk.
#[derive(Clone, Debug)]
pub(crate) struct Incident {
    pub seconds: f64,
    pub feet: DVec3,
    pub trouble: f64,
    pub headline: String,
    /// `None` if a plain wall, floor or ceiling is to blame, or nothing is.
    pub culprit: Option<Culprit>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Culprit {
    pub hit: Hit,
    pub cause: Cause,
}

pub(crate) fn incidents(walk: &[Verdict], course: &Course<'_>) -> Vec<Incident> {
    let dt = course.dt();
    let troubles = troubles(walk, course.judge, dt);
    let length = ((STRETCH_SECONDS / dt) as usize).max(1);
    let incident = |(stretch, frames): (usize, &[Troubles])| {
        let sum_of = |symptom: Symptom| frames.iter().map(|frame| frame[symptom as usize]).sum::<f64>();
        let trouble = Some(Symptom::ALL.map(sum_of).iter().sum()).filter(|&trouble| trouble >= LEAST_TROUBLE)?;
        let symptom = Symptom::ALL.into_iter().max_by(|&a, &b| sum_of(a).total_cmp(&sum_of(b)))?;
        let of_frame = |at: &usize| frames[*at][symptom as usize];
        let at = stretch * length + (0..frames.len()).max_by(|a, b| of_frame(a).total_cmp(&of_frame(b)))?;
        let blamed = blame(walk, at, symptom, course.judge, dt);
        let culprit = blamed.and_then(|(hit, sample)| Some(Culprit { hit, cause: cause::of(&hit, sample, course)? }));
        let headline = headline(walk, &troubles, at, symptom, dt);
        Some(Incident { seconds: (at + 1) as f64 * dt, feet: walk[at].sample.feet, trouble, headline, culprit })
    };
    troubles.chunks(length).enumerate().filter_map(incident).collect()
}

fn troubles(walk: &[Verdict], judge: &Judge, dt: f64) -> Vec<Troubles> {
    let of_frame = |at: usize| {
        let frame = &walk[at];
        let step = forced_step(walk, at);
        let bend = if at < 2 { 0.0 } else { step - forced_step(walk, at - 1) };
        let per_metre = if step < 0.0 { PER_METRE_IN } else { PER_METRE_OUT };
        let jump = per_metre * (step.abs() - CALM_SPEED * dt).max(0.0)
            + PER_METRE_OF_BEND * (bend.abs() - CALM_BEND * (60.0 * dt).powi(2)).max(0.0);
        // A short boom that the player or a zone has asked for is no fault.
        let is_forced_in = frame.sample.distance < frame.sample.length - 0.1;
        let closeness =
            PER_SECOND_SQUEEZED * f64::from(frame.is_squeezed()) + PER_SECOND_FADED * f64::from(frame.is_faded());
        [
            jump,
            0.0,
            dt * closeness * f64::from(is_forced_in),
            dt * PER_SECOND_HIDDEN * f64::from(frame.is_hidden),
            dt * PER_SECOND_BLOCKED * f64::from(is_view_blocked(&frame.sample, judge)),
            dt * PER_SECOND_OF_BREACH * f64::from(frame.breach.is_some()),
        ]
    };
    let mut troubles: Vec<Troubles> = (0..walk.len()).map(of_frame).collect();
    for pair in moves(walk, dt).windows(2) {
        let metres = pair[0].metres.abs().min(pair[1].metres.abs());
        let is_reversal = pair[0].metres * pair[1].metres < 0.0 && metres > PUMP_METRES;
        if is_reversal && (pair[1].first - pair[0].first) as f64 * dt < PUMP_SECONDS {
            troubles[pair[1].first][Symptom::Pumping as usize] = PER_METRE_OF_PUMP * metres;
        }
    }
    troubles
}

/// The distance's change in a frame, less what a zone or the zoom has asked for.
fn forced_step(walk: &[Verdict], at: usize) -> f64 {
    let step = walk[at].step;
    let asked = walk[at].sample.length - walk[at.saturating_sub(1)].sample.length;
    step - asked.clamp(step.min(0.0), step.max(0.0))
}

/// A run of frames in which the boom keeps moving one way.
struct Move {
    first: usize,
    last: usize,
    /// Negative if it comes in.
    metres: f64,
}

fn moves(walk: &[Verdict], dt: f64) -> Vec<Move> {
    let mut moves: Vec<Move> = Vec::new();
    for at in 0..walk.len() {
        let step = forced_step(walk, at);
        match moves.last_mut() {
            _ if step.abs() < MOVING_SPEED * dt => {}
            Some(run) if run.last + 1 == at && run.metres * step > 0.0 => {
                run.last = at;
                run.metres += step;
            }
            _ => moves.push(Move { first: at, last: at, metres: step }),
        }
    }
    moves
}

/// Whether most of the middle of the picture shows something that is less than halfway to the body.
fn is_view_blocked(sample: &Sample, judge: &Judge) -> bool {
    const POINTS: [[f64; 2]; 4] = [[-0.4, 0.3], [0.4, 0.3], [-0.4, -0.1], [0.4, -0.1]];
    let half_height = (sample.fov / 2.0).to_radians().tan();
    let depth = sample.lens.distance(sample.eye) / 2.0;
    let turn = rotation(sample.yaw, sample.pitch);
    let is_clear = |[x, y]: &&[f64; 2]| {
        let way = turn * DVec3::new(x * half_height * ASPECT, y * half_height, -1.0);
        judge.drawn.is_clear(sample.lens, sample.lens + way * depth)
    };
    POINTS.iter().filter(is_clear).nth(1).is_none()
}

/// The surface that caused a frame's trouble, and the frame in which it did.
fn blame<'a>(walk: &'a [Verdict], at: usize, symptom: Symptom, judge: &Judge, dt: f64) -> Option<(Hit, &'a Sample)> {
    let now = &walk[at].sample;
    let frame = match symptom {
        Symptom::Hidden => {
            let hit = now.head_and_chest().into_iter().find_map(|part| judge.drawn.hit(part, now.lens))?;
            return Some((hit, now));
        }
        Symptom::Blocked => return Some((judge.drawn.nearest(now.lens, now.distance)?, now)),
        Symptom::Squeezed | Symptom::Breach => &walk[at],
        Symptom::Jump | Symptom::Pumping => {
            let reaction = ((REACTION_SECONDS / dt) as usize).max(1);
            frame_at_edge(&walk[at.saturating_sub(reaction)..(at + reaction).min(walk.len())])?
        }
    };
    let sample = &frame.sample;
    let along_boom = |metres: f64| sample.pivot + back(sample.yaw, sample.pitch) * metres;
    // With nothing on the boom itself, the camera has shied from something beside it.
    let beside_boom = || {
        let points =
            (0..=4).map(|quarter| sample.distance + (sample.length - sample.distance) * f64::from(quarter) / 4.0);
        points
            .filter_map(|metres| judge.walls.nearest(along_boom(metres), 1.0))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    };
    Some((judge.walls.hit(sample.pivot, along_boom(sample.length)).or_else(beside_boom)?, sample))
}

/// The frame on the tight side of the greatest edge that the boom crossed, or else the one with the least room.
fn frame_at_edge(frames: &[Verdict]) -> Option<&Verdict> {
    let change = |pair: &[Verdict]| (pair[0].allowed - pair[1].allowed).abs();
    let edge = frames.windows(2).max_by(|a, b| change(a).total_cmp(&change(b)));
    let candidates = edge.filter(|pair| change(pair) > EDGE_METRES).unwrap_or(frames);
    let room = |frame: &Verdict| (frame.allowed, frame.sample.distance);
    candidates.iter().min_by(|a, b| room(a).partial_cmp(&room(b)).unwrap_or(std::cmp::Ordering::Equal))
}

fn headline(walk: &[Verdict], troubles: &[Troubles], at: usize, symptom: Symptom, dt: f64) -> String {
    let frame = &walk[at];
    let has_symptom = |frame: &&Troubles| frame[symptom as usize] > 0.0;
    let frames = troubles[..at].iter().rev().take_while(has_symptom).count()
        + troubles[at..].iter().take_while(has_symptom).count();
    let seconds = (frames as f64 * dt).max(0.1);
    // The bend that ends a move comes one frame after it.
    let whole_move = moves(walk, dt).into_iter().filter(|run| run.first <= at && at <= run.last + 1);
    let metres = whole_move.map(|run| run.metres).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(frame.step);
    match symptom {
        Symptom::Jump => {
            let verb = if frame.step.abs().max(frame.bend.abs()) > 15.0 * dt { "jumps" } else { "rushes" };
            format!("The camera {verb} {} by {:.1} m", if metres < 0.0 { "in" } else { "out" }, metres.abs())
        }
        Symptom::Pumping => format!("The camera pumps in and out by {:.1} m", metres.abs()),
        Symptom::Squeezed if frame.is_faded() => format!("The body fades out for {seconds:.1} s"),
        Symptom::Squeezed => format!("The camera is squeezed to {:.1} m", frame.sample.distance),
        Symptom::Hidden => format!("The body is hidden for {seconds:.1} s"),
        Symptom::Blocked => format!("The view is blocked for {seconds:.1} s"),
        Symptom::Breach => format!("The camera goes {:.2} m into a wall", frame.breach.unwrap_or_default()),
    }
}
