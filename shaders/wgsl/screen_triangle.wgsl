// One triangle that covers the screen, as far away as can be.

struct Corner {
    @builtin(position) clip: vec4f,
    // From 0 at the top left to 1 at the bottom right.
    @location(0) across: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let across = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4f(across * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), across);
}
