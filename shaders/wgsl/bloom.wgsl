// The glow round bright things. `bloom.rs` gives the method.
#import frame::linear_sampler
#import screen::Pixel

// The most that one tap gives, so that the sun's disc or a glint does not flood the picture or flicker.
const BRIGHTEST: f32 = 6.0;
// Each level keeps this share of its own glow, and takes the rest from the wider one below it.
const KEPT: f32 = 0.4;

struct Bloom {
    exposure: f32,
}

@group(1) @binding(0) var<uniform> bloom: Bloom;
@group(1) @binding(1) var source: texture_2d<f32>;

@fragment
fn extract(pixel: Pixel) -> @location(0) vec4f {
    let taps = four_taps(pixel.across, 1.0);
    return vec4f(0.25 * (excess(taps[0]) + excess(taps[1]) + excess(taps[2]) + excess(taps[3])), 1.0);
}

// The exposed light above white, eased in. The scene alpha keeps the body's light out.
fn excess(tap: vec4f) -> vec3f {
    let exposed = tap.rgb * bloom.exposure;
    let peak = max(max(exposed.r, exposed.g), max(exposed.b, 1.0));
    let over = peak - 1.0;
    return exposed * (tap.a * min(over * over / (over + 0.5), BRIGHTEST) / peak);
}

@fragment
fn shrink(pixel: Pixel) -> @location(0) vec4f {
    return four_taps(pixel.across, 1.0) * vec4f(0.25);
}

// Its alpha blends it over the larger level.
@fragment
fn grow(pixel: Pixel) -> @location(0) vec4f {
    return vec4f((four_taps(pixel.across, 0.6) * vec4f(0.25)).rgb, 1.0 - KEPT);
}

fn four_taps(across: vec2f, texels: f32) -> mat4x4f {
    let step = texels / vec2f(textureDimensions(source));
    return mat4x4f(
        textureSampleLevel(source, linear_sampler, across - step, 0.0),
        textureSampleLevel(source, linear_sampler, across + step, 0.0),
        textureSampleLevel(source, linear_sampler, across + vec2f(step.x, -step.y), 0.0),
        textureSampleLevel(source, linear_sampler, across + vec2f(-step.x, step.y), 0.0),
    );
}
