//! Fits the shadow cascades to where the view meets the scene.
//!
//! Each cascade holds a slice of the view in a sphere, whose size does not change as the view turns. Sizes are
//! quantised and centres snapped to blocks of texels, so that shadows do not shimmer as the camera moves or zooms, and
//! a cascade can be kept from frame to frame.
//!
//! A cascade's depth covers only its own sphere, so 16 bits are enough in a level of any size. A caster that is nearer to
//! the sun is clamped to the nearest depth, and so still casts its shadow. A receiver has no such help: whatever is in view
//! must lie in the sphere of the cascade that shades it.

use boomcam_scene::{Bounds, ShadowSettings, Viewpoint};
use glam::{DMat4, DVec3};

use crate::frustum::Frustum;

pub(crate) const CASCADES: usize = 4;
/// Where each cascade ends, as a share of the shadows' reach beyond the pivot.
const SPLITS: [f64; CASCADES] = [0.05, 0.14, 0.38, 1.0];
const SIZES_PER_DOUBLING: f64 = 3.0;
/// A centre moves across the sun's view in steps of this share of the cascade's side.
const STEP: f64 = 1.0 / 8.0;
/// A cascade is this many of its sides deep. One side holds the sphere, and the rest lets the centre move in long steps.
const DEPTH_IN_SIDES: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cascade {
    /// From positions relative to the lens. Depth is reversed: 1 is toward the sun.
    pub clip_from_world: DMat4,
    /// The view depth at which it ends.
    pub end: f64,
    pub texel_metres: f64,
    pub volume: CascadeVolume,
}

/// The box of the world that a cascade covers, wherever the lens is. While this stays the same, the cascade is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CascadeVolume {
    to_sun: DVec3,
    /// Across the sun's view, up it and toward the sun, in metres.
    centre: [f64; 3],
    radius: f64,
}

/// The cascades that the view needs, nearest first. There are none if shadows are off or no scene is in view.
pub(crate) fn fit(
    viewpoint: &Viewpoint,
    aspect: f64,
    frustum: &Frustum,
    scene: Bounds,
    to_sun: DVec3,
    settings: &ShadowSettings,
) -> Vec<Cascade> {
    let forward = viewpoint.forward();
    let Some((nearest, farthest)) = frustum.depth_range(scene, forward).filter(|_| settings.enabled) else {
        return Vec::new();
    };
    let pivot_depth = viewpoint.pivot.distance(viewpoint.lens);
    let reach = settings.distance + pivot_depth;
    // The half-diagonal of the view, one metre deep.
    let spread = (viewpoint.fov_degrees / 2.0).to_radians().tan() * aspect.hypot(1.0);
    let mut ends = SPLITS.map(|split| pivot_depth + reach * split);
    // A narrow view from far off is a long, thin beam. Whatever stands in it well before the pivot gets a cascade of its
    // own, so that the one round the pivot stays fine. Two of those beyond the pivot are joined to make room.
    let foreground_end = pivot_depth - settings.distance - 2.0 * spread * pivot_depth;
    if nearest < foreground_end {
        ends = [foreground_end, ends[0], ends[2], ends[3]];
    }
    let (across, up) = to_sun.any_orthonormal_pair();

    let mut cascades = Vec::new();
    let mut start = nearest;
    for end in ends {
        if end <= start || start > farthest {
            continue;
        }
        let centre_depth = (start.midpoint(end) * (1.0 + spread * spread)).min(end);
        // The margin holds the snap, the filter and a receiver's lift off its surface.
        let needed =
            (end - centre_depth).hypot(end * spread) * (1.0 + 12.0 / f64::from(settings.resolution)) / (1.0 - STEP);
        let radius = ((needed.log2() * SIZES_PER_DOUBLING).ceil() / SIZES_PER_DOUBLING).exp2();
        let texel_metres = 2.0 * radius / f64::from(settings.resolution);
        let step = (f64::from(settings.resolution) * STEP).floor() * texel_metres;
        let depth_metres = DEPTH_IN_SIDES * 2.0 * radius;
        let depth_step = depth_metres - 2.0 * radius;
        let snap = |axis: DVec3, step: f64| ((viewpoint.lens + forward * centre_depth).dot(axis) / step).round() * step;
        let x = snap(across, step);
        let y = snap(up, step);
        let z = snap(to_sun, depth_step);
        let row = |axis: DVec3, zero: f64, unit: f64| axis.extend(viewpoint.lens.dot(axis) - zero) / unit;
        let rows = [
            row(across, x, radius),
            row(up, y, radius),
            row(to_sun, z - depth_metres / 2.0, depth_metres),
            glam::DVec4::W,
        ];
        let clip_from_world = DMat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose();
        let volume = CascadeVolume { to_sun, centre: [x, y, z], radius };
        cascades.push(Cascade { clip_from_world, end, texel_metres, volume });
        start = end;
    }
    cascades
}

#[cfg(test)]
mod tests {
    use boomcam_scene::SunSettings;

    use super::*;

    fn looking_at(pivot: DVec3, yaw_degrees: f64, pitch_degrees: f64, distance: f64, fov_degrees: f64) -> Viewpoint {
        let mut view =
            Viewpoint { lens: pivot, yaw_degrees, pitch_degrees, roll_degrees: 0.0, fov_degrees, near: 0.05, pivot };
        view.lens -= view.forward() * distance;
        view
    }

    fn fit_square_view(view: &Viewpoint, scene: Bounds, to_sun: DVec3) -> Vec<Cascade> {
        let fov = view.fov_degrees.to_radians();
        let projection = glam::dcamera::rh::proj::directx::perspective_infinite_reverse(fov, 1.0, 0.05);
        let frustum = Frustum::new(projection * DMat4::from_quat(view.rotation().inverse()), view.lens);
        fit(view, 1.0, &frustum, scene, to_sun, &ShadowSettings::default())
    }

    /// The first cascade's texel width, and where in its texel a fixed point of the world falls.
    fn sampling(pivot: DVec3, yaw_degrees: f64, distance: f64, fov_degrees: f64) -> (f64, glam::DVec2) {
        let view = looking_at(pivot, yaw_degrees, -30.0, distance, fov_degrees);
        let scene = Bounds::around(DVec3::ZERO, DVec3::new(900.0, 20.0, 900.0));
        let cascade = fit_square_view(&view, scene, SunSettings::default().direction())[0];
        let clip = cascade.clip_from_world.transform_point3(DVec3::new(1.234, 0.0, 5.678) - view.lens);
        (cascade.texel_metres, (clip.truncate() * 1024.0).fract_gl())
    }

    #[test]
    fn every_point_in_view_and_in_reach_is_inside_the_cascade_that_shades_it() {
        let scene = Bounds::around(DVec3::ZERO, DVec3::splat(2000.0));
        let mut random = fastrand::Rng::with_seed(1);
        let mut signed = || 2.0 * random.f64() - 1.0;
        for (distance, fov) in [(0.0, 70.0), (6.0, 51.0), (200.0, 8.0), (650.0, 2.4), (650.0, 70.0)] {
            for _ in 0..200 {
                let view = looking_at(DVec3::X * 100.0 * signed(), 180.0 * signed(), 80.0 * signed(), distance, fov);
                let to_sun = DVec3::new(signed(), signed().abs(), signed()).normalize();
                let cascades = fit_square_view(&view, scene, to_sun);
                let depth = signed().abs() * cascades.last().unwrap().end;
                let half_side = (fov / 2.0).to_radians().tan();
                let corner = DVec3::new(half_side * signed().signum(), half_side * signed().signum(), -1.0);
                let cascade = cascades.iter().find(|cascade| depth < cascade.end).unwrap();
                let clip = cascade.clip_from_world.transform_point3(view.rotation() * corner * depth);
                let is_inside = clip.truncate().abs().max_element() < 1.0 && (0.0..1.0).contains(&clip.z);
                assert!(is_inside, "{clip}, {depth} m deep, from {distance} m");
            }
        }
    }

    #[test]
    fn a_tall_foreground_leaves_the_shadows_round_the_pivot_fine() {
        let view = looking_at(DVec3::ZERO, 0.0, -14.0, 650.0, 2.4);
        let scene = Bounds::around(DVec3::ZERO, DVec3::splat(2000.0));
        let cascades = fit_square_view(&view, scene, SunSettings::default().direction());
        let at_pivot = cascades.iter().find(|cascade| cascade.end > 650.0).unwrap();
        assert!(at_pivot.texel_metres < 0.16, "{} m", at_pivot.texel_metres);
    }

    #[test]
    fn shadows_hold_still_as_the_camera_walks_turns_and_zooms() {
        for (distance, fov) in [(6.0, 51.0), (650.0, 2.4)] {
            let samples: Vec<_> = (0..200)
                .map(f64::from)
                .map(|k| sampling(DVec3::X * 0.013 * k, 0.7 * k, distance * (1.0 - 0.001 * k), fov))
                .collect();
            let resized = samples.windows(2).filter(|pair| pair[0].0 != pair[1].0).count();
            assert!(resized <= 2 && samples[0].0 < 0.08, "{resized} changes of size, from {} m", samples[0].0);
            assert!(samples.windows(2).all(|pair| pair[0].0 != pair[1].0 || pair[0].1.abs_diff_eq(pair[1].1, 1e-6)));
        }
    }
}
