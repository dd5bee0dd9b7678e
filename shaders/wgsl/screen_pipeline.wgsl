// One triangle that covers the screen, as far away as can be.
#import frame::{frame, ray_through}
#import screen::Pixel

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Pixel {
    let across = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
    let ray = ray_through(across * frame.size);
    let clip = vec4f(across * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    let before = frame.previous_clip_from_world;
    return Pixel(clip, across, ray, ray_through(across * frame.size - frame.jitter), before * vec4f(ray, 0.0), before[3]);
}
