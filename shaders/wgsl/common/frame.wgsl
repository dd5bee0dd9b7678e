// One view of one frame. "World" positions are relative to the lens, which the CPU subtracts in f64.
#import cutaway::Cutaway

struct Frame {
    // None of these is jittered.
    clip_from_world: mat4x4f,
    previous_clip_from_world: mat4x4f,
    // The previous camera with this frame's field: as it really stood, and with the boom's change taken out.
    blur_clip_from_world: array<mat4x4f, 2>,
    cutaway: Cutaway,
    ring_color: vec4f,
    // The rays to the middles of the right and top edges are `forward + right` and `forward + up`.
    right: vec3f,
    near: f32,
    up: vec3f,
    exposure: f32,
    forward: vec3f,
    haze_per_metre: f32,
    pivot: vec3f,
    headlamp: f32,
    // The lens's place within a repeat of the grid.
    grid_origin: vec3f,
    debug_view: u32,
    size: vec2f,
    pixel: vec2f,
    // How far this frame's samples are shifted, in pixels.
    jitter: vec2f,
    noise_shift: f32,
    seconds: f32,
    // The share of the resolve that this frame gets. 1 drops the history.
    resolve_weight: f32,
    occlusion_radius: f32,
    occlusion_strength: f32,
    ring_width: f32,
    // Turns a frame's motion into half the blur's length.
    blur_scale: f32,
    // A tile's side in pixels, which is also the blur's longest reach.
    blur_tile: f32,
    // The least scene alpha that the blur takes a pixel to have: 0, or 1 to let the body smear.
    blur_alpha_floor: f32,
    body_is_fading: f32,
    // The most taps of anisotropic filtering, where a shader does that itself.
    anisotropy_taps: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var point_sampler: sampler;

// The ray through a place on screen, one metre deep.
fn ray_through(pixel: vec2f) -> vec3f {
    let across = 2.0 * pixel * frame.pixel - 1.0;
    return frame.forward + across.x * frame.right - across.y * frame.up;
}

// Depth is reversed and infinite, so the sky, at 0, comes out as very far.
fn metres_deep(depth: f32) -> f32 {
    return frame.near / max(depth, 1e-12);
}

// A point behind the lens comes out far off screen.
fn pixel_of(clip: vec4f) -> vec2f {
    return (clip.xy / max(clip.w, 1e-4) * vec2f(0.5, -0.5) + 0.5) * frame.size;
}

// `value`, made to seem to depend on something that varies. Where a branch or a loop depends on uniforms alone, Mesa 22's
// software driver can build the shader anew for every draw, and never free it.
fn as_varying(value: f32, other: f32) -> f32 {
    return select(value, 0.0, other == -3e38);
}
