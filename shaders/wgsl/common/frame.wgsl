// One view of one frame. "World" positions are relative to the lens.
#import cutaway::Cutaway

struct Frame {
    // Neither of these is jittered.
    clip_from_world: mat4x4f,
    previous_clip_from_world: mat4x4f,
    cutaway: Cutaway,
    // The rays to the middles of the right and top edges are `forward + right` and `forward + up`.
    right: vec3f,
    near: f32,
    up: vec3f,
    seconds: f32,
    forward: vec3f,
    haze_per_metre: f32,
    pivot: vec3f,
    headlamp: f32,
    // The lens's place within a repeat of the grid.
    grid_origin: vec3f,
    // The most taps of anisotropic filtering, where a shader does that itself.
    anisotropy_taps: f32,
    // The lens's cell in the world, and its place in that cell.
    lens_cell: vec4i,
    lens_in_cell: vec4f,
    // The picture's size in pixels, and its reciprocal.
    size: vec2f,
    pixel: vec2f,
    // How far this frame's samples are shifted, in pixels.
    jitter: vec2f,
    // Added to the dither's noise, so that the anti-aliasing averages it away.
    noise_shift: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var point_sampler: sampler;
@group(0) @binding(2) var linear_sampler: sampler;

// The ray through a place on screen, one metre deep.
fn ray_through(pixel: vec2f) -> vec3f {
    let across = 2.0 * pixel * frame.pixel - 1.0;
    return frame.forward + across.x * frame.right - across.y * frame.up;
}

// The backdrop's depth is scaled by this, which puts it behind the farthest that a level may reach.
const BACKDROP_SCALE: f32 = 1.0 / 67108864.0;
const BEYOND_ANY_LEVEL: f32 = 1e7;

// Depth is reversed and infinite, so the sky, at 0, comes out as very far. The backdrop comes out where it truly is.
fn metres_deep(depth: f32) -> f32 {
    let metres = frame.near / max(depth, 1e-12 * BACKDROP_SCALE);
    return select(metres, metres * BACKDROP_SCALE, metres > BEYOND_ANY_LEVEL);
}

// A point behind the lens comes out far off screen.
fn pixel_of(clip: vec4f) -> vec2f {
    return (clip.xy / max(clip.w, 1e-4) * vec2f(0.5, -0.5) + 0.5) * frame.size;
}

// Returns `value`. Pass through it any uniform that decides a branch or a loop, with something that varies by pixel as
// `varying_value`. `Caps::disguises_uniform_branches` says why.
fn as_varying(value: f32, varying_value: f32) -> f32 {
#ifdef DISGUISES_UNIFORM_BRANCHES
    return select(value, 0.0, varying_value == -3e38);
#else
    return value;
#endif
}
