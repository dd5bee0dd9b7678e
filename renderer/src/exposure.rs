//! Exposure that adapts to the light in view.
//!
//! A grid of rays from the lens measures the light that *falls on* the fixed level, as an incident light meter does. So
//! a black wall stays black and a white one white, and neither the cutaway nor the body can change the exposure. Daylight
//! needs no correction. Outside that range most of the difference is made up, but not all, so that a room still looks
//! darker than the yard. Colours count in one way only: a view that would be mostly near white is darkened, to keep its shapes.

use std::ops::RangeInclusive;

use boomcam_light::Reading;
use glam::{DVec2, DVec3, UVec2};

use crate::frame::Frame;
use crate::lamps;

const RAYS: UVec2 = UVec2::new(13, 9);
/// The luminances of a white surface that need no correction. In full sun it is near 1.
const DAYLIGHT: RangeInclusive<f32> = 0.42..=1.6;
/// The share of the stops beyond that range that are made up.
const CORRECTED_SHARE: f32 = 0.85;
/// The greatest mean luminance that the surfaces in view may have once they are exposed.
const BRIGHTEST_VIEW: f32 = 0.52;
const MOST_DARKENING_STOPS: f32 = 4.0;
/// The sky counts as a surface with this luminance, albedo and weight.
const SKY_LUMINANCE: f32 = 0.7;
const SKY_ALBEDO: f32 = 0.7;
const SKY_WEIGHT: f32 = 0.5;
/// The exposure never lags more than this above what the view needs, or a camera that passes through a roof would white out.
const MOST_GLARE_STOPS: f32 = 0.5;
/// While a level's first light fades in, the exposure keeps up with it, so that the picture does not dip and recover.
const FIRST_HALF_LIFE: f64 = 0.1;
/// A held frame still adapts as if this many seconds passed, since its light may still be arriving.
const HELD_SECONDS: f64 = 1.0 / 30.0;

#[derive(Clone, Copy)]
pub(crate) struct Exposure {
    /// The factor on the light from adaptation alone.
    pub adapted: f32,
    /// The same with `client.render.exposure`.
    pub total: f32,
}

#[derive(Default)]
pub(crate) struct Adaptation {
    stops: f32,
}

impl Adaptation {
    pub fn update(&mut self, frame: &Frame<'_>) -> Exposure {
        let settings = &frame.settings.auto_exposure;
        let adapts = settings.enabled && !frame.stage.is_baked;
        let metered = if adapts { meter(frame) } else { None };
        let wanted = metered.map_or(0.0, stops_for).clamp(-MOST_DARKENING_STOPS, settings.most_stops as f32);
        let passed = frame.list.moment.seconds - frame.previous_list().moment.seconds;
        let seconds = if passed > 0.0 { passed } else { HELD_SECONDS };
        let half_life =
            if frame.stage.light.has_settled { settings.half_life } else { settings.half_life.min(FIRST_HALF_LIFE) };
        let kept = if frame.continues_last() { (-seconds / half_life).exp2() as f32 } else { 0.0 };
        self.stops = wanted + ((self.stops - wanted) * kept).min(MOST_GLARE_STOPS);
        Exposure { adapted: self.stops.exp2(), total: (self.stops + frame.settings.exposure as f32).exp2() }
    }
}

/// Mean luminances in view.
struct Metered {
    /// As if every surface were white.
    incident: f32,
    /// Of the lit surfaces as they are. Unlit surfaces count as black.
    reflected: f32,
}

fn stops_for(Metered { incident, reflected }: Metered) -> f32 {
    let incident = incident.max(1e-6);
    let stops = CORRECTED_SHARE * (incident.clamp(*DAYLIGHT.start(), *DAYLIGHT.end()) / incident).log2();
    stops.min((BRIGHTEST_VIEW / reflected).log2())
}

/// The means are weighted toward the middle. Each is a mean of square roots, which lies between a plain
/// mean, that one sunlit patch would rule, and a mean of logarithms, that one black corner would.
fn meter(frame: &Frame<'_>) -> Option<Metered> {
    let viewpoint = &frame.list.viewpoint;
    let size = frame.screen.size.as_dvec2();
    let half_view = DVec2::new(size.x / size.y, 1.0) * frame.half_height();
    let mut incident = 0.0;
    let mut reflected = 0.0;
    let mut total = 0.0;
    for index in 0..RAYS.element_product() {
        let row = index / RAYS.x;
        // Each row and column is shifted, so that an upright or level edge crosses the rays one at a time.
        let shift = DVec2::new(f64::from(row), f64::from(index % RAYS.x)) * 0.618;
        let cell = UVec2::new(index % RAYS.x, row).as_dvec2() + shift.fract();
        let across = 2.0 * cell / RAYS.as_dvec2() - 1.0;
        let direction = viewpoint.rotation() * DVec3::from((across * half_view, -1.0)).normalize();
        let glow = |lamp: &_| lamps::glow(lamp, frame.list) * f32::from(frame.settings.lamps.enabled);
        let (luminance, albedo, weight) =
            match frame.stage.light.traced.read(viewpoint.lens, direction.as_vec3(), glow)? {
                Reading::Sky => (SKY_LUMINANCE, SKY_ALBEDO, SKY_WEIGHT),
                // It shows as it was painted, so it pulls toward no correction.
                Reading::Unlit => (*DAYLIGHT.start(), 0.0, 1.0),
                Reading::Lit { luminance, albedo, point, normal } => {
                    (luminance + frame.headlamp_luminance(point, normal), albedo, 1.0)
                }
            };
        let weight = weight * (-1.2 * across.length_squared()).exp() as f32;
        incident += luminance.sqrt() * weight;
        reflected += (luminance * albedo).sqrt() * weight;
        total += weight;
    }
    Some(Metered { incident: (incident / total).powi(2), reflected: (reflected / total).powi(2) })
}
