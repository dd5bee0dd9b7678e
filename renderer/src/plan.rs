//! What one frame will do, worked out from its draw list, its settings and the frame before: the frame block, and
//! which passes have any work.

use boomcam_scene::{BodyDraw, DebugView, DrawList, RenderSettings, Viewpoint};
use glam::{DMat4, DVec2, DVec3, UVec2, Vec2};

use crate::passes::WIDEST_RING;
use crate::region::Screen;
use crate::targets;
use crate::uniforms::{Cutaway, Frame};

/// The grid of `material.wgsl` repeats in this many metres, and its water in this many seconds.
const GRID_PERIOD: f64 = 10.0;
const WATER_PERIOD: f64 = 100.0;
/// A headlamp of intensity 1, in the units of the sun's irradiance times square metres.
const HEADLAMP: f64 = 40.0;
/// The share of the resolve that a frame gets once the history is full.
const LEAST_RESOLVE_WEIGHT: f32 = 0.09;
const MOST_SHADER_TAPS: u16 = 4;
const JITTER_PHASES: u64 = 16;
/// Far out, ambient occlusion widens to this share of the screen's height at the pivot.
const LEAST_OCCLUSION_SHARE: f64 = 0.012;

/// The frame that a view drew last.
pub(crate) struct Past {
    list: DrawList,
    settings: RenderSettings,
    /// How many frames the history holds.
    resolved: u32,
}

pub(crate) struct Plan<'a> {
    pub list: &'a DrawList,
    settings: &'a RenderSettings,
    /// The frame before if it belongs to the same take, or else this one.
    previous: &'a DrawList,
    resolved: u32,
    pub screen: Screen,
    pub ring_width: f32,
}

impl<'a> Plan<'a> {
    pub fn new(
        list: &'a DrawList,
        settings: &'a RenderSettings,
        past: Option<&'a Past>,
        size: [u32; 2],
        interface_scale: f32,
    ) -> Self {
        let past = past.filter(|past| past.list.moment.take == list.moment.take);
        let viewpoint = &list.viewpoint;
        Self {
            list,
            settings,
            previous: past.map_or(list, |past| &past.list),
            resolved: past.filter(|past| past.settings == *settings).map_or(0, |past| past.resolved),
            screen: Screen {
                clip_from_world: clip_from_world(viewpoint, viewpoint.lens, size),
                lens: viewpoint.lens,
                size: size.into(),
            },
            ring_width: (list.rings.width * interface_scale).min(WIDEST_RING),
        }
    }

    pub fn to_past(&self) -> Past {
        Past {
            list: self.list.clone(),
            settings: self.settings.clone(),
            resolved: if self.resolves() { self.resolved.saturating_add(1) } else { 0 },
        }
    }

    /// A debug view of an earlier target is left unjittered, so that it holds still.
    pub fn resolves(&self) -> bool {
        self.settings.taa.enabled && self.settings.view.follows_resolve()
    }

    pub fn blurs(&self) -> bool {
        let place = |viewpoint: &Viewpoint| (viewpoint.lens, viewpoint.yaw_degrees, viewpoint.pitch_degrees);
        let moved = self.blur_scale() > 0.0 && place(&self.previous.viewpoint) != place(&self.list.viewpoint);
        self.settings.view == DebugView::Motion || moved && self.settings.view == DebugView::Final
    }

    pub fn occludes(&self) -> bool {
        self.settings.ambient_occlusion.enabled
    }

    pub fn rings_body(&self) -> bool {
        self.list.rings.hidden_body.w > 0.0
    }

    pub fn needs_uncut_depth(&self) -> bool {
        self.occludes() || self.rings_body() || self.settings.view == DebugView::UncutDepth
    }

    pub fn needs_silhouette(&self) -> bool {
        self.resolves() && self.list.body.as_ref().is_some_and(|body| body.opacity > 0.0)
            || self.rings_body()
            || self.list.rings.highlighted.is_some()
            || self.settings.view == DebugView::BodySilhouette
    }

    pub fn previous_body(&self) -> Option<&BodyDraw> {
        self.previous.body.as_ref().or(self.list.body.as_ref())
    }

    fn accumulates(&self) -> bool {
        self.resolves() && self.resolved > 0
    }

    /// How far this frame's samples are shifted, in pixels.
    pub fn jitter(&self) -> Vec2 {
        let phase = self.list.moment.frame % JITTER_PHASES + 1;
        if self.accumulates() { Vec2::new(halton(phase, 2), halton(phase, 3)) - 0.5 } else { Vec2::ZERO }
    }

    pub fn frame(&self) -> Frame {
        let (settings, viewpoint, size) = (self.settings, &self.list.viewpoint, self.screen.size.as_dvec2());
        let (rotation, half_height) = (viewpoint.rotation(), (viewpoint.fov_degrees / 2.0).to_radians().tan());
        let (lens, pivot) = (viewpoint.lens, viewpoint.pivot - viewpoint.lens);
        let occlusion = &settings.ambient_occlusion;
        Frame {
            clip_from_world: self.screen.clip_from_world.as_mat4(),
            previous_clip_from_world: clip_from_world(&self.previous.viewpoint, lens, self.screen.size.into())
                .as_mat4(),
            blur_clip_from_world: self
                .blur_cameras()
                .map(|camera| clip_from_world(&camera, lens, self.screen.size.into()).as_mat4()),
            cutaway: self.cutaway(),
            ring_color: self.list.rings.hidden_body,
            right: (rotation * DVec3::X * half_height * size.x / size.y).as_vec3(),
            near: viewpoint.near as f32,
            up: (rotation * DVec3::Y * half_height).as_vec3(),
            exposure: settings.exposure.exp2() as f32,
            forward: viewpoint.forward().as_vec3(),
            haze_per_metre: (settings.haze / 1000.0) as f32,
            pivot: pivot.as_vec3(),
            headlamp: if settings.headlamp.enabled { (HEADLAMP * settings.headlamp.intensity) as f32 } else { 0.0 },
            grid_origin: lens.rem_euclid(DVec3::splat(GRID_PERIOD)).as_vec3(),
            debug_view: settings.view as u32,
            size: size.as_vec2(),
            pixel: size.recip().as_vec2(),
            jitter: self.jitter(),
            // Golden-ratio steps spread any run of frames evenly over the noise's range.
            noise_shift: if self.accumulates() {
                (self.list.moment.frame as f64 * 0.618_033_988_75).fract() as f32
            } else {
                0.0
            },
            seconds: (self.list.moment.seconds % WATER_PERIOD) as f32,
            resolve_weight: (1.0 / (self.resolved as f32 + 1.0)).max(LEAST_RESOLVE_WEIGHT),
            occlusion_radius: occlusion.radius.max(LEAST_OCCLUSION_SHARE * 2.0 * half_height * pivot.length()) as f32,
            occlusion_strength: if self.occludes() { occlusion.strength as f32 } else { 0.0 },
            ring_width: self.ring_width,
            blur_scale: self.blur_scale() as f32,
            anisotropy_taps: settings.anisotropy.min(MOST_SHADER_TAPS).into(),
            padding: glam::Vec3::ZERO,
            blur_tile: targets::blur_tile(self.screen.size.into()) as f32,
            blur_alpha_floor: f32::from(!settings.motion_blur.sharp_body),
            body_is_fading: f32::from(
                self.list.body.as_ref().is_some_and(|body| body.head_opacity > 0.0 && body.head_opacity < 1.0),
            ),
        }
    }

    /// The shutter is open for a fixed time, so the blur is the same at any frame rate.
    fn blur_scale(&self) -> f64 {
        let (blur, seconds) = (&self.settings.motion_blur, self.list.moment.seconds - self.previous.moment.seconds);
        if blur.enabled && seconds > 1e-5 { blur.shutter_seconds / seconds / 2.0 } else { 0.0 }
    }

    /// The previous camera as it stood, and as if only the pivot had moved and the view had turned.
    fn blur_cameras(&self) -> [Viewpoint; 2] {
        let now = &self.list.viewpoint;
        let real = Viewpoint { fov_degrees: now.fov_degrees, ..self.previous.viewpoint };
        let boomless = Viewpoint { lens: real.pivot + (now.lens - now.pivot), ..real };
        [real, if self.settings.motion_blur.ignore_boom { boomless } else { real }]
    }

    fn cutaway(&self) -> Cutaway {
        let (cut, lens) = (&self.list.cutaway, self.list.viewpoint.lens);
        Cutaway {
            lower: (cut.lower - lens).as_vec3(),
            radius: cut.radius as f32,
            upper: (cut.upper - lens).as_vec3(),
            strength: cut.strength as f32,
            floor: (cut.floor - lens.y) as f32,
            floor_ramps: cut.floor_ramps.map(|ramp| ramp.as_vec3().extend(0.0)),
            softness: cut.softness as f32,
            depth_margin: cut.depth_margin as f32,
            padding: 0.0,
        }
    }
}

/// From positions relative to `origin`, with depth reversed and no far plane.
fn clip_from_world(viewpoint: &Viewpoint, origin: DVec3, size: [u32; 2]) -> DMat4 {
    let DVec2 { x: width, y: height } = UVec2::from(size).as_dvec2();
    let clip_from_view = glam::dcamera::rh::proj::directx::perspective_infinite_reverse(
        viewpoint.fov_degrees.to_radians(),
        width / height,
        viewpoint.near,
    );
    clip_from_view * DMat4::from_quat(viewpoint.rotation().inverse()) * DMat4::from_translation(origin - viewpoint.lens)
}

fn halton(index: u64, base: u64) -> f32 {
    if index == 0 { 0.0 } else { ((index % base) as f32 + halton(index / base, base)) / base as f32 }
}
