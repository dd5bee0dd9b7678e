//! Curved surfaces: grids of biquadratic Bézier patches.

use glam::{DVec2, DVec3};

use crate::error::{Result, fail};

/// Every curved span gets the same number of steps, so that neighbouring patches meet without a crack.
const STEPS: usize = 6;
/// A span whose middle is within this many units of its chord's is straight.
const STRAIGHT: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub position: DVec3,
    pub normal: DVec3,
    pub uv: DVec2,
    pub lightmap: DVec2,
    pub light: DVec3,
}

impl Corner {
    fn lerp(self, to: Self, share: f64) -> Self {
        Self {
            position: self.position.lerp(to.position, share),
            normal: self.normal.lerp(to.normal, share),
            uv: self.uv.lerp(to.uv, share),
            lightmap: self.lightmap.lerp(to.lightmap, share),
            light: self.light.lerp(to.light, share),
        }
    }
}

pub(super) fn most_triangles(width: usize, height: usize) -> usize {
    ((width / 2) * (height / 2)).saturating_mul(2 * STEPS * STEPS)
}

pub(super) fn tessellate(controls: &[Corner], width: i32, height: i32) -> Result<(Vec<Corner>, Vec<[u32; 3]>)> {
    let fits = i64::from(width) * i64::from(height) == controls.len() as i64;
    if !fits || width.min(height) < 3 || width % 2 == 0 || height % 2 == 0 {
        fail!("a patch of {width} x {height} has {} control points", controls.len());
    }
    let rows: Vec<Vec<Corner>> = controls.chunks(width as usize).map(<[Corner]>::to_vec).collect();
    let rows = refine_and_transpose(&refine_and_transpose(&rows));
    let (width, height) = (rows[0].len() as u32, rows.len() as u32);
    let cells = (0..height - 1).flat_map(|row| (0..width - 1).map(move |column| row * width + column));
    let triangles = cells.flat_map(|at| [[at, at + 1, at + width], [at + 1, at + width + 1, at + width]]);
    Ok((rows.concat(), triangles.collect()))
}

/// Follows each row's curve, and returns the columns.
fn refine_and_transpose(rows: &[Vec<Corner>]) -> Vec<Vec<Corner>> {
    let mut columns = vec![rows.iter().map(|row| row[0]).collect()];
    for start in (0..rows[0].len() - 2).step_by(2) {
        let spans = || rows.iter().map(|row| [row[start], row[start + 1], row[start + 2]]);
        let is_curved = spans().any(|[a, b, c]| a.position.midpoint(c.position).distance(b.position) > STRAIGHT);
        let steps = if is_curved { STEPS } else { 1 };
        for t in (1..=steps).map(|step| step as f64 / steps as f64) {
            columns.push(spans().map(|[a, b, c]| a.lerp(b, t).lerp(b.lerp(c, t), t)).collect());
        }
    }
    columns
}
