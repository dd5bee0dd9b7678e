// The view from inside water. `underwater.rs` gives the method.
#import frame::metres_deep
#import screen::{Pixel, load}
#import water::transmittance

// The share of the view that a metre of water hides with its own glow.
const MURK: f32 = 0.07;
// Even what touches the lens is tinted as by this many metres.
const LEAST_METRES: f32 = 0.8;

struct Underwater {
    color: vec3f,
    // From the lens up to the surface.
    height: f32,
    glow: vec3f,
}

@group(1) @binding(0) var<uniform> underwater: Underwater;
@group(1) @binding(1) var light: texture_2d<f32>;
@group(1) @binding(2) var depth_target: texture_2d<f32>;

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let seen = load(light, pixel.at.xy);
    let to_surface = select(1e6, underwater.height / max(pixel.ray.y, 1e-6), pixel.ray.y > 0.0);
    let metres = min(metres_deep(load(depth_target, pixel.at.xy).r), to_surface) * length(pixel.ray) + LEAST_METRES;
    // Light is lost at half the rate that it is from above, where it crosses the water twice.
    let through = seen.rgb * transmittance(underwater.color, 0.5 * metres);
    return vec4f(mix(underwater.glow, through, exp(-MURK * metres)), seen.a);
}
