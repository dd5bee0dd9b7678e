//! The heat map: the level from above, floor by floor.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use boomcam_physics::floors_at;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use maud::{Markup, html};
use rayon::prelude::*;

use super::files::DETAILED;
use crate::audit::CELL_HEIGHT;
use crate::{Audit, Findings};

/// Each shade's colour and meaning. From the fourth on, each starts at four times the trouble a second of the last.
pub(super) const SHADES: [(&str, &str); 7] = [
    ("#33363f", "cannot be reached"),
    ("#6c7280", "not walked"),
    ("#3f8f86", "calm"),
    ("#b9c65a", "restless"),
    ("#f2b134", "poor"),
    ("#ee6c30", "bad"),
    ("#d81e3f", "worst"),
];
const RESTLESS: f64 = 0.05;
/// A floor's least height in metres, and the most floors.
const STOREY: f64 = 3.0;
const MOST_FLOORS: f64 = 10.0;

pub(super) fn floors(audit: &Audit, findings: &Findings) -> Markup {
    let ground = &audit.ground;
    let [low, high] = [ground.region.min, ground.region.max].map(|corner| audit.cell(corner).xz());
    let columns: Vec<IVec2> = (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z))).collect();
    let heights = |column: &IVec2| {
        floors_at(&audit.level.world, column.as_dvec2() * ground.spacing + 1e-4, &audit.settings.player)
    };
    let drawn: Vec<Vec<f64>> = columns.par_iter().map(heights).collect();

    html! {
        @for heights in storeys(&ground.places) {
            @let shades = shade(audit, findings, columns.iter().copied().zip(&drawn), &heights);
            figure {
                figcaption { "Floors from " (format!("{:.1} to {:.1} m", heights.start, heights.end)) }
                @let size = high - low + 1;
                svg viewBox=(format!("{} {} {} {}", low.x, low.y, size.x, size.y)) role="img" {
                    @for (shade, (color, _)) in SHADES.iter().enumerate() {
                        path fill=(color) shape-rendering="crispEdges" d=(runs(&shades, shade)) {}
                    }
                    @let radius = f64::from(size.max_element()) / 50.0;
                    @for (rank, place) in findings.places.iter().enumerate().take(DETAILED).rev() {
                        @if heights.contains(&floor_under(audit, place.position.into())) {
                            @let DVec2 { x, y } = DVec3::from(place.position).xz() / ground.spacing + 0.5;
                            a href={ "#place-" (rank + 1) } {
                                circle cx=(x) cy=(y) r=(radius) {}
                                text x=(x) y=(y) font-size=(1.2 * radius) { (rank + 1) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A place in the middle of a jump belongs to the floor that it was made from.
fn floor_under(audit: &Audit, feet: DVec3) -> f64 {
    let nearest =
        audit.ground.places.iter().min_by(|a, b| a.distance_squared(feet).total_cmp(&b.distance_squared(feet)));
    nearest.map_or(feet.y, |place| place.y)
}

/// Bands of height that hold the places, from the lowest.
fn storeys(places: &[DVec3]) -> Vec<Range<f64>> {
    let mut heights: Vec<f64> = places.iter().map(|place| place.y).collect();
    heights.sort_by(f64::total_cmp);
    let storey = ((heights[heights.len() - 1] - heights[0]) / MOST_FLOORS).max(STOREY);
    let mut bands: Vec<Range<f64>> = Vec::new();
    for height in heights {
        if bands.last().is_none_or(|band| height >= band.end) {
            let start = bands.last().map_or(f64::MIN, |band| band.end).max(height - 0.5);
            bands.push(start..start + storey);
        }
    }
    bands
}

/// By row, then by column.
type Shades = BTreeMap<(i32, i32), usize>;

fn shade<'a>(
    audit: &Audit,
    findings: &Findings,
    drawn: impl Iterator<Item = (IVec2, &'a Vec<f64>)>,
    heights: &Range<f64>,
) -> Shades {
    let key = |column: IVec2| (column.y, column.x);
    let floors = drawn.filter(|(_, floors)| floors.iter().any(|floor| heights.contains(floor)));
    let mut shades: Shades = floors.map(|(column, _)| (key(column), 0)).collect();
    shades.extend(
        audit
            .ground
            .places
            .iter()
            .filter(|place| heights.contains(&place.y))
            .map(|&place| (key(audit.cell(place).xz()), 1)),
    );
    // Each visit warms the cells round it too, or the map would be threads.
    let mut sums: HashMap<(i32, i32), DVec2> = HashMap::new();
    let is_here = |level: i32| {
        (heights.start - CELL_HEIGHT / 2.0..heights.end + CELL_HEIGHT / 2.0).contains(&(f64::from(level) * CELL_HEIGHT))
    };
    for (cell, &heat) in findings.heat.iter().filter(|(cell, _)| is_here(cell.y)) {
        (0..9).for_each(|at| {
            *sums.entry(key(cell.xz() + IVec2::new(at % 3 - 1, at / 3 - 1))).or_default() += DVec2::from(heat)
        });
    }
    for (key, sum) in sums {
        let level = (sum.x / sum.y / RESTLESS).log(4.0).floor() + 3.0;
        shades.entry(key).and_modify(|shade| *shade = if *shade > 0 { level.clamp(2.0, 6.0) as usize } else { 0 });
    }
    shades
}

/// The cells of one shade as an SVG path, a run of a row at a time.
fn runs(shades: &Shades, wanted: usize) -> String {
    let cells: Vec<(i32, i32)> = shades.iter().filter(|(_, shade)| **shade == wanted).map(|(&cell, _)| cell).collect();
    cells
        .chunk_by(|a, b| (a.0, a.1 + 1) == *b)
        .fold(String::new(), |path, run| path + &format!("M{} {}h{2}v1h-{2}z", run[0].1, run[0].0, run.len()))
}
