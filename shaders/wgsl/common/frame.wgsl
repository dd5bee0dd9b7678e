// One view of one frame. "World" positions are relative to the lens, which the CPU subtracts in f64.

struct Frame {
    clip_from_world: mat4x4f,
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
}

@group(0) @binding(0) var<uniform> frame: Frame;

// The ray through a pixel, one metre deep.
fn ray_through(pixel: vec2f) -> vec3f {
    let across = 2.0 * pixel * frame.pixel - 1.0;
    return frame.forward + across.x * frame.right - across.y * frame.up;
}

// Depth is reversed and infinite, so the sky, at 0, comes out as very far.
fn metres_deep(depth: f32) -> f32 {
    return frame.near / max(depth, 1e-12);
}
