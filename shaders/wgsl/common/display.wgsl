// From light to the colours of a display.
#import dither::gradient_noise
#import frame::frame

// Colours under this pass unchanged, so that textures and unlit levels look as they were painted.
const KNEE: f32 = 0.6;
const DESATURATION: f32 = 0.15;

fn srgb_from_linear(color: vec3f) -> vec3f {
    return select(1.055 * pow(max(color, vec3f(0.0)), vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

// Exposed, tone-mapped by the shoulder of Khronos's PBR Neutral curve, and encoded.
fn for_display(light: vec3f, pixel: vec2f) -> vec4f {
    let color = light * frame.exposure;
    let peak = max(max(color.r, color.g), max(color.b, KNEE));
    let mapped = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    let compressed = mix(vec3f(mapped), color * (mapped / peak), 1.0 / (DESATURATION * (peak - mapped) + 1.0));
    // Under one level of noise, which hides the bands in a clear sky.
    return vec4f(srgb_from_linear(compressed) + (gradient_noise(pixel) - 0.5) / 256.0, 1.0);
}
