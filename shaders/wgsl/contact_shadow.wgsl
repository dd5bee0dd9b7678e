// A soft shadow under each body. The output multiplies the light. `contact_shadow.rs` gives the method.
#import frame::metres_deep
#import packing::from_words
#import screen::{Pixel, load}

// In eye heights. `contact_shadow.rs` has the same, to bound the pixels.
const RADIUS: f32 = 0.4;
const DEEPEST: f32 = 1.4;
const HIGHEST: f32 = 0.3;

struct ContactShadow {
    // Each body's feet, and the reciprocal of its eye height. That is 0 where there is no body.
    bodies: array<vec4f, 3>,
    // How dark it is on a lit surface. Baked and unlit ones get it in full.
    lit_share: f32,
}

@group(1) @binding(0) var<uniform> shadow: ContactShadow;
@group(1) @binding(1) var depth_target: texture_2d<f32>;
@group(1) @binding(2) var surface_target: texture_2d<u32>;

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let position = pixel.jittered_ray * metres_deep(load(depth_target, pixel.at.xy).r);
    let surface = from_words(textureLoad(surface_target, vec2i(pixel.at.xy), 0).xy);
    let strength = 0.62 * smoothstep(0.1, 0.7, surface.normal.y) * select(1.0, shadow.lit_share, surface.lit > 0.5);
    let shade = max(max(under(shadow.bodies[0], position), under(shadow.bodies[1], position)), under(shadow.bodies[2], position));
    return vec4f(vec3f(1.0 - strength * shade), 1.0);
}

// It is darkest at the feet, and fades as the body rises off the floor.
fn under(body: vec4f, position: vec3f) -> f32 {
    let offset = (position - body.xyz) * body.w;
    let across = saturate(1.0 - dot(offset.xz, offset.xz) / (RADIUS * RADIUS));
    let upright = saturate(1.0 + offset.y / DEEPEST) * (1.0 - smoothstep(0.0, HIGHEST, offset.y));
    return across * across * upright * f32(body.w > 0.0);
}
