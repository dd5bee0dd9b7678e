//! What every pass is given: the frame's inputs, the frame before it, the camera, and the encoder to record into.
//!
//! On the GPU, "world" positions are relative to the lens, so that they keep their precision in f32.

use boomcam_scene::{CutawayDraw, DrawList, RenderSettings, Viewpoint};
use bytemuck::Zeroable;
use glam::{DMat4, DVec3, UVec2, Vec2, Vec3};

use crate::bind_groups::BindGroups;
use crate::encoder::{Color, Depth, Encoder};
use crate::instance_data::cell_and_remainder;
use crate::kit::{self, Resource, UniformBuffer};
use crate::region::Screen;
use crate::timer::PassTimer;
use crate::uniforms::{CutawayUniform, FrameUniform};
use crate::{FrameStats, Gpu, Stage};

/// The grid of `material.wgsl` repeats in this many metres, and its water in this many seconds.
const GRID_PERIOD: f64 = 10.0;
const WATER_PERIOD: f64 = 100.0;
/// A headlamp of intensity 1, in the units of the sun's irradiance times square metres.
const HEADLAMP: f64 = 40.0;
/// The most taps that a shader takes where it filters a slanting texture itself.
const MOST_SHADER_TAPS: u16 = 4;
const JITTER_PHASES: u64 = 16;

/// A [`FrameUniform`] and the shared samplers, as bind group 0.
pub(crate) struct FrameBindings {
    pub uniform: UniformBuffer<FrameUniform>,
    pub group: wgpu::BindGroup,
}

impl FrameBindings {
    pub fn new(gpu: &Gpu) -> Self {
        let uniform = UniformBuffer::new(gpu);
        let group = kit::bind(gpu, &gpu.frame_layout, &[&uniform, &gpu.point_sampler, &gpu.linear_sampler]);
        Self { uniform, group }
    }
}

/// What a view keeps from one frame to the next, apart from what its passes keep.
pub(crate) struct FrameState {
    bindings: FrameBindings,
    bind_groups: BindGroups,
    pub previous: Option<PreviousFrame>,
    pub timer: Option<PassTimer>,
}

pub(crate) struct PreviousFrame {
    stage_serial: u64,
    list: DrawList,
    settings: RenderSettings,
    size: UVec2,
    /// How many frames the anti-aliasing had blended by its end.
    history_frames: u32,
}

pub(crate) struct Frame<'a> {
    pub gpu: &'a Gpu,
    pub stage: &'a Stage,
    pub list: &'a DrawList,
    pub settings: &'a RenderSettings,
    /// The camera, and the size at which the world is drawn.
    pub screen: Screen,
    /// The pixels of that size in one interface pixel.
    pub interface_scale: f32,
    pub encoder: Encoder<'a>,
    bindings: &'a FrameBindings,
    bind_groups: &'a BindGroups,
    /// `None` after a cut or a change of size.
    previous: &'a mut Option<PreviousFrame>,
}

impl FrameState {
    pub fn new(gpu: &Gpu) -> Self {
        Self { bindings: FrameBindings::new(gpu), bind_groups: BindGroups::default(), previous: None, timer: None }
    }

    pub fn begin<'a>(
        &'a mut self,
        gpu: &'a Gpu,
        stage: &'a Stage,
        list: &'a DrawList,
        settings: &'a RenderSettings,
        interface_scale: f32,
        output: &wgpu::TextureView,
    ) -> Frame<'a> {
        let size = (kit::view_size(output).as_dvec2() * settings.scale).ceil().as_uvec2();
        let lens = list.viewpoint.lens;
        self.previous.take_if(|previous| previous.list.moment.take != list.moment.take || previous.size != size);
        if self.previous.as_ref().is_none_or(|last| last.stage_serial != stage.serial || last.settings != *settings) {
            self.bind_groups.clear();
        }
        let frame = Frame {
            gpu,
            stage,
            list,
            settings,
            screen: Screen { clip_from_world: clip_from_world(&list.viewpoint, lens, size), lens, size },
            interface_scale: interface_scale * settings.scale as f32,
            encoder: Encoder::new(gpu, self.timer.as_mut()),
            bindings: &self.bindings,
            bind_groups: &self.bind_groups,
            previous: &mut self.previous,
        };
        frame.bindings.uniform.write(gpu, frame.uniform());
        frame
    }
}

impl Frame<'_> {
    /// Begins a render pass, with the frame's bind group set. See [`Encoder::begin_pass`].
    pub fn begin_pass(&self, label: &'static str, colors: &[Color<'_>], depth: Depth<'_>) -> wgpu::RenderPass<'static> {
        let mut pass = self.encoder.begin_pass(label, colors, depth);
        pass.set_bind_group(0, &self.bindings.group, &[]);
        pass
    }

    /// A bind group of these resources. It is kept for later frames.
    pub fn bind(&self, layout: &wgpu::BindGroupLayout, resources: &[&dyn Resource]) -> wgpu::BindGroup {
        self.bind_groups.get(self.gpu, layout, resources)
    }

    /// Sends the frame to the GPU, and remembers it for the next.
    pub fn submit(self) -> FrameStats {
        let history_frames = if self.uses_taa() { self.history_frames().saturating_add(1) } else { 0 };
        *self.previous = Some(PreviousFrame {
            stage_serial: self.stage.serial,
            list: self.list.clone(),
            settings: self.settings.clone(),
            size: self.screen.size,
            history_frames,
        });
        self.encoder.submit(self.gpu)
    }

    /// The frame before, or this one again after a cut, so that nothing seems to have moved.
    pub fn previous_list(&self) -> &DrawList {
        self.previous.as_ref().map_or(self.list, |previous| &previous.list)
    }

    /// Whether the frame before showed the same stage, so that its props and its skeleton are these.
    pub fn has_same_stage(&self) -> bool {
        self.previous.as_ref().is_some_and(|previous| previous.stage_serial == self.stage.serial)
    }

    /// Whether the frame before was of the same take, with the same settings.
    pub fn continues_last(&self) -> bool {
        self.previous.as_ref().is_some_and(|previous| previous.settings == *self.settings)
    }

    /// Whether temporal anti-aliasing (TAA) runs. A debug view of an earlier target goes without, to hold still.
    pub fn uses_taa(&self) -> bool {
        self.settings.taa.enabled && self.settings.view.follows_taa()
    }

    /// How many earlier frames the TAA's history holds. A change of settings empties it.
    pub fn history_frames(&self) -> u32 {
        let previous = self.previous.as_ref().filter(|previous| previous.settings == *self.settings);
        previous.map_or(0, |previous| previous.history_frames)
    }

    /// How far this frame's samples are shifted, in pixels.
    pub fn jitter(&self) -> Vec2 {
        let phase = self.list.moment.frame % JITTER_PHASES + 1;
        if self.history_frames() > 0 { Vec2::new(halton(phase, 2), halton(phase, 3)) - 0.5 } else { Vec2::ZERO }
    }

    /// Half the view's height, one metre from the lens.
    pub fn half_height(&self) -> f64 {
        (self.list.viewpoint.fov_degrees / 2.0).to_radians().tan()
    }

    /// The direction toward the sun.
    pub fn to_sun(&self) -> DVec3 {
        self.settings.sun.direction_on(self.stage.sun)
    }

    /// About the luminance that the headlamp gives a white surface, as `headlamp` in `shading.wgsl` lights it.
    pub fn headlamp_luminance(&self, point: DVec3, normal: Vec3) -> f32 {
        let viewpoint = &self.list.viewpoint;
        let (from_lamp, metres) = (point - viewpoint.pivot).normalize_and_length();
        let cone = ((from_lamp.dot(viewpoint.forward()) - 0.6) / 0.35).clamp(0.0, 1.0);
        let irradiance = cone * (-from_lamp.dot(normal.as_dvec3())).max(0.0) / (metres * metres + 6.0);
        self.headlamp() * (irradiance / std::f64::consts::PI) as f32
    }

    fn headlamp(&self) -> f32 {
        let headlamp = &self.settings.headlamp;
        if headlamp.enabled { (HEADLAMP * headlamp.intensity) as f32 } else { 0.0 }
    }

    /// Takes positions relative to this frame's lens to the clip space of another camera.
    pub fn clip_from_world_of(&self, camera: &Viewpoint) -> DMat4 {
        clip_from_world(camera, self.screen.lens, self.screen.size)
    }

    /// A uniform that holds nothing but where the lens is.
    pub fn lens_uniform(&self) -> FrameUniform {
        let (cell, in_cell) = cell_and_remainder(self.screen.lens);
        FrameUniform { lens_cell: cell.extend(0), lens_in_cell: in_cell.as_vec3().extend(0.0), ..Zeroable::zeroed() }
    }

    fn uniform(&self) -> FrameUniform {
        let Self { list, settings, .. } = self;
        let viewpoint = &list.viewpoint;
        let size = self.screen.size.as_dvec2();
        let rotation = viewpoint.rotation();
        // Golden-ratio steps spread any run of frames evenly over the noise's range.
        let noise_shift = (list.moment.frame as f64 * 0.618_033_988_75).fract() as f32;
        FrameUniform {
            clip_from_world: self.screen.clip_from_world.as_mat4(),
            previous_clip_from_world: self.clip_from_world_of(&self.previous_list().viewpoint).as_mat4(),
            cutaway: cutaway_uniform(&list.cutaway, viewpoint.lens),
            right: (rotation * DVec3::X * self.half_height() * size.x / size.y).as_vec3(),
            near: viewpoint.near as f32,
            up: (rotation * DVec3::Y * self.half_height()).as_vec3(),
            seconds: (list.moment.seconds % WATER_PERIOD) as f32,
            forward: viewpoint.forward().as_vec3(),
            haze_per_metre: (settings.haze / 1000.0) as f32,
            pivot: (viewpoint.pivot - viewpoint.lens).as_vec3(),
            headlamp: self.headlamp(),
            grid_origin: viewpoint.lens.rem_euclid(DVec3::splat(GRID_PERIOD)).as_vec3(),
            anisotropy_taps: settings.anisotropy.min(MOST_SHADER_TAPS).into(),
            size: size.as_vec2(),
            pixel: size.recip().as_vec2(),
            jitter: self.jitter(),
            noise_shift: if self.history_frames() > 0 { noise_shift } else { 0.0 },
            ..self.lens_uniform()
        }
    }
}

fn cutaway_uniform(cutaway: &CutawayDraw, lens: DVec3) -> CutawayUniform {
    CutawayUniform {
        lower: (cutaway.lower - lens).as_vec3(),
        radius: cutaway.radius as f32,
        upper: (cutaway.upper - lens).as_vec3(),
        strength: cutaway.strength as f32,
        floor: (cutaway.floor - lens.y) as f32,
        floor_ramps: cutaway.floor_ramps.map(|ramp| ramp.as_vec3().extend(0.0)),
        softness: cutaway.softness as f32,
        depth_margin: cutaway.depth_margin as f32,
        padding: 0.0,
    }
}

/// From positions relative to `origin`, with depth reversed and no far plane.
fn clip_from_world(viewpoint: &Viewpoint, origin: DVec3, size: UVec2) -> DMat4 {
    let clip_from_view = glam::dcamera::rh::proj::directx::perspective_infinite_reverse(
        viewpoint.fov_degrees.to_radians(),
        f64::from(size.x) / f64::from(size.y),
        viewpoint.near,
    );
    clip_from_view * DMat4::from_quat(viewpoint.rotation().inverse()) * DMat4::from_translation(origin - viewpoint.lens)
}

/// The Halton sequence, whose points spread evenly from 0 to 1.
fn halton(index: u64, base: u64) -> f32 {
    if index == 0 { 0.0 } else { ((index % base) as f32 + halton(index / base, base)) / base as f32 }
}
