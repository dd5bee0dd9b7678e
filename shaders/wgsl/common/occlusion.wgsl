// What the pass that makes ambient occlusion shares with the pass that applies it.

struct AmbientOcclusion {
    // How far one surface shades another, in metres.
    radius: f32,
    strength: f32,
}

// Two texels whose depths differ by this much, in metres, lie on different surfaces.
fn surface_tolerance(occlusion: AmbientOcclusion, depth_past_pivot: f32) -> f32 {
    return occlusion.radius + 0.02 * abs(depth_past_pivot);
}
