//! Splits things in space, at the median of their longest extent.

use boomcam_scene::Bounds;
use glam::DVec3;

/// The two halves of `items`, of which there must be at least one.
pub(super) fn halve<T>(items: &mut [T], centre: impl Fn(&T) -> DVec3) -> [&mut [T]; 2] {
    let axis = Bounds::of(items.iter().map(&centre)).size().max_position();
    let middle = items.len() / 2;
    items.select_nth_unstable_by(middle, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
    items.split_at_mut(middle).into()
}

/// Halves `items` until each part has at most `most`. Parts that are near in the order are near in space.
pub(super) fn split<T>(items: &mut [T], most: usize, centre: impl Fn(&T) -> DVec3) -> Vec<&mut [T]> {
    let mut parts = Vec::new();
    let mut waiting = vec![items];
    while let Some(part) = waiting.pop() {
        if part.len() > most {
            waiting.extend(halve(part, &centre).into_iter().rev());
        } else if !part.is_empty() {
            parts.push(part);
        }
    }
    parts
}
