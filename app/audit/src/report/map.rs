//! The heat map: the level from above, storey by storey, with its walls.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use maud::{Markup, html};

use crate::heat::SHADES;
use crate::{Audit, Findings, MOST_PLACES};

pub(super) const NOT_WALKED: &str = "#4a505c";
const MOST_STOREYS: usize = 6;
/// A storey with fewer standing places than this is left out, unless it has a numbered place.
const LEAST_PLACES: usize = 40;
/// Walls are drawn where they are this many metres over the floor.
const WAIST: f64 = 1.1;
/// The floor goes on to a neighbour that is no more than this many metres higher or lower, for each metre between them.
const STEEPEST: f64 = 1.3;

/// The height of the floor in each column, by its row and then its place in the row.
type Storey = BTreeMap<(i32, i32), f64>;

pub(super) fn color([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn storeys(audit: &Audit, findings: &Findings) -> Markup {
    let plan = Plan::new(audit);
    let mut pins = vec![Vec::new(); plan.storeys.len()];
    for (rank, place) in findings.places.iter().enumerate().take(MOST_PLACES).rev() {
        pins[plan.storey_at(place.hit().with_y(place.position[1]))].push((rank + 1, place.hit().xz()));
    }
    let is_shown = |index: &usize| {
        *index == 0 || !pins[*index].is_empty() || *index < MOST_STOREYS && plan.storeys[*index].len() >= LEAST_PLACES
    };
    let shown: Vec<usize> = (0..plan.storeys.len()).filter(is_shown).collect();
    html! {
        @for &index in &shown {
            figure {
                @let heights = || plan.storeys[index].values().copied();
                figcaption {
                    @if shown.len() > 1 { "Storey " (index + 1) ", with floors" } @else { "Floors" }
                    (format!(" from {:.0} to {:.0} m", heights().fold(f64::MAX, f64::min).round() + 0.0, heights().fold(f64::MIN, f64::max).round() + 0.0))
                }
                (plan.draw(index, findings, &pins[index]))
            }
        }
    }
}

struct Plan<'a> {
    audit: &'a Audit,
    spacing: f64,
    /// The first is the lowest floor of every column, however far it climbs, and each other lies over the one before.
    storeys: Vec<Storey>,
}

impl<'a> Plan<'a> {
    fn new(audit: &'a Audit) -> Self {
        let spacing = audit.ground.spacing;
        let mut places = audit.ground.places.clone();
        places.sort_by(|a, b| a.y.total_cmp(&b.y));
        let mut storeys: Vec<Storey> = Vec::new();
        for place in places {
            let IVec2 { x, y: row } = (place.xz() / spacing).round().as_ivec2();
            let has_room = |storey: &Storey| storey.get(&(row, x)).is_none_or(|floor| place.y - floor < 1.0);
            let index = storeys.iter().position(has_room).unwrap_or(storeys.len());
            storeys.resize_with(storeys.len().max(index + 1), Storey::new);
            storeys[index].insert((row, x), place.y);
        }
        let mut plan = Self { audit, spacing, storeys };
        plan.storeys = plan.storeys.iter().map(|storey| plan.with_gaps_closed(storey)).collect();
        plan
    }

    fn feet(&self, (&(row, x), &height): (&(i32, i32), &f64)) -> DVec3 {
        DVec3::new(f64::from(x) * self.spacing, height, f64::from(row) * self.spacing)
    }

    /// A body cannot stand on the very edge of a step, which leaves stripes across stairs. This fills them in.
    fn with_gaps_closed(&self, storey: &Storey) -> Storey {
        let mut closed = storey.clone();
        for floor @ (&(row, x), &height) in storey {
            for (rows, columns) in [(0, 1), (1, 0)] {
                let Some(beyond) = storey.get_key_value(&(row + 2 * rows, x + 2 * columns)) else { continue };
                let [from, to] = [floor, beyond].map(|floor| self.feet(floor) + DVec3::Y * WAIST);
                if (beyond.1 - height).abs() <= 2.0 * STEEPEST * self.spacing
                    && self.audit.judge.walls.is_clear(from, to)
                {
                    closed.entry((row + rows, x + columns)).or_insert(height.midpoint(*beyond.1));
                }
            }
        }
        closed
    }

    fn storey_at(&self, at: DVec3) -> usize {
        let distance = |index: &usize| {
            self.storeys[*index].iter().map(|floor| self.feet(floor).distance(at)).fold(f64::MAX, f64::min)
        };
        (0..self.storeys.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }

    /// The drawing's unit is the metre.
    fn draw(&self, index: usize, findings: &Findings, pins: &[(usize, DVec2)]) -> Markup {
        let storey = &self.storeys[index];
        let corners = || {
            let hits = findings.places.iter().take(MOST_PLACES).map(|place| place.hit().xz());
            self.storeys[0].iter().map(|floor| self.feet(floor).xz()).chain(hits)
        };
        let low = corners().fold(DVec2::MAX, DVec2::min);
        let span = (corners().fold(DVec2::MIN, DVec2::max) - low).max(DVec2::splat(4.0));
        let unit = span.max_element() / 50.0;
        let corner = low - 2.0 * unit;
        let size = span + DVec2::new(4.0, 7.0) * unit;
        let shades: Vec<_> = storey.iter().map(|floor| (*floor.0, findings.heat.shade(self.feet(floor)))).collect();
        let area =
            |wanted: Option<usize>| runs(shades.iter().filter(|(_, shade)| *shade == wanted).map(|(cell, _)| *cell));
        let bar =
            [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0].into_iter().rfind(|&metres| metres <= span.x / 4.0);
        let bar = bar.unwrap_or(1.0);
        let bar_start = DVec2::new(low.x, corner.y + size.y - 1.5 * unit);
        html! {
            svg.map viewBox=(format!("{:.2} {:.2} {:.2} {:.2}", corner.x, corner.y, size.x, size.y)) role="img" {
                g transform=(format!("scale({}) translate(-0.5 -0.5)", self.spacing)) shape-rendering="crispEdges" {
                    @if index > 0 { path.below d=(runs(self.storeys[0].keys().copied())) {} }
                    path fill=(NOT_WALKED) d=(area(None)) {}
                    @for (shade, (rgb, _)) in SHADES.iter().enumerate() { path fill=(color(*rgb)) d=(area(Some(shade))) {} }
                }
                @let [walls, steps] = self.edges(storey);
                path.steps d=(steps) {}
                path.walls d=(walls) {}
                path.scale d=(format!("M{:.2} {:.2}h{bar}", bar_start.x, bar_start.y)) {}
                text.scale x=(bar_start.x + bar + unit) y=(bar_start.y) font-size=(1.5 * unit) { (bar) " m" }
                @for (rank, at) in pins {
                    a href={ "#place-" (rank) } {
                        circle cx=(at.x) cy=(at.y) r=(1.15 * unit) stroke-width=(0.15 * unit) {}
                        text.pin x=(at.x) y=(at.y) font-size=(1.35 * unit) { (rank) }
                    }
                }
            }
        }
    }

    /// SVG paths of the walls that a ray from the floor meets, and of the drops between one floor and the next.
    fn edges(&self, storey: &Storey) -> [String; 2] {
        let mut paths = [String::new(), String::new()];
        let mut stroke = |path: usize, middle: DVec3, normal: DVec3| {
            let along = normal.xz().normalize_or(DVec2::X).perp() * self.spacing;
            let start = middle.xz() - along / 2.0;
            paths[path] += &format!("M{:.2} {:.2}l{:.2} {:.2}", start.x, start.y, along.x, along.y);
        };
        for floor @ (&(row, x), &height) in storey {
            for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                let next = storey.get(&(row + step.y, x + step.x));
                if next.is_some_and(|next| (next - height).abs() <= STEEPEST * self.spacing) {
                    continue;
                }
                let way = DVec3::new(step.x.into(), 0.0, step.y.into());
                let waist = self.feet(floor) + DVec3::Y * WAIST;
                match self.audit.judge.walls.hit(waist, waist + way * (1.5 * self.spacing + 0.5)) {
                    Some(hit) => stroke(0, hit.point, hit.normal),
                    None if next.is_some_and(|&next| next < height) => stroke(1, waist + way * self.spacing / 2.0, way),
                    None => {}
                }
            }
        }
        paths
    }
}

/// Cells, in order, as an SVG path: a run of a row at a time.
fn runs(cells: impl Iterator<Item = (i32, i32)>) -> String {
    let cells: Vec<(i32, i32)> = cells.collect();
    cells
        .chunk_by(|a, b| (a.0, a.1 + 1) == *b)
        .fold(String::new(), |path, run| path + &format!("M{} {}h{2}v1h-{2}z", run[0].1, run[0].0, run.len()))
}
