// The temporal resolve (Karis, "High Quality Temporal Supersampling", 2014). It turns jitter into anti-aliasing and
// dither into a fade, and accumulates the scene alpha into the body's coverage.
#import frame::{frame, metres_deep, pixel_of, ray_through}
#import lights::linear_sampler
#import screen::load

@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var depth_target: texture_2d<f32>;
@group(1) @binding(2) var silhouette: texture_2d<f32>;
@group(1) @binding(3) var history: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = vec2i(pixel.xy);
    let current = textureLoad(light, texel, 0);
    if frame.resolve_weight >= 1.0 {
        return current;
    }
    var least = to_luma_chroma(current);
    var most = least;
    var body_texel = texel;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let tap = to_luma_chroma(load(light, texel + vec2i(x, y)));
            body_texel = select(body_texel, texel + vec2i(x, y), tap.a < least.a);
            least = min(least, tap);
            most = max(most, tap);
        }
    }
    let was = previous_place(pixel.xy, body_texel, least.a < 0.5);
    if any(was < vec2f(0.0)) || any(was > frame.size) {
        return current;
    }
    let old = sample_history(was);
    // Where the body has just left, or just arrived, the history is of something else.
    let changed = saturate(16.0 * max(least.a - old.a, old.a - most.a));
    // Each resampling softens the history, and a limb's shading changes as it swings, so a moving body keeps less.
    let swinging = min(0.15 * distance(was, pixel.xy), 0.3) * (1.0 - current.a);
    let weight = max(max(frame.resolve_weight, swinging), changed);
    let kept = max(from_luma_chroma(clamp(to_luma_chroma(old), least, most)), vec4f(0.0));
    // Weighted against brightness, so that one glint does not flicker.
    let shares = vec2f(weight, 1.0 - weight) / (1.0 + vec2f(current.g, kept.g));
    return vec4f((current.rgb * shares.x + kept.rgb * shares.y) / (shares.x + shares.y), mix(kept.a, current.a, weight));
}

// YCoCg. A box in it is tight on hue, so the history cannot keep a colour that none of the neighbours has.
fn to_luma_chroma(color: vec4f) -> vec4f {
    return vec4f(color.r + 2.0 * color.g + color.b, 2.0 * (color.r - color.b), 2.0 * color.g - color.r - color.b, color.a);
}

fn from_luma_chroma(color: vec4f) -> vec4f {
    return vec4f(0.25 * vec3f(color.x + color.y - color.z, color.x + color.z, color.x - color.y - color.z), color.a);
}

// By the body's true motion if it is near, or else by that of the nearest surface round about, taken as static.
fn previous_place(pixel: vec2f, body_texel: vec2i, body_is_near: bool) -> vec2f {
    let texel = vec2i(pixel);
    if body_is_near {
        // The silhouette is not jittered, so it may end a pixel short of the body.
        let own = load(silhouette, texel);
        let body = select(load(silhouette, 2 * body_texel - texel), load(silhouette, body_texel), load(silhouette, body_texel).b > 0.0);
        if own.b > 0.0 || body.b > 0.0 {
            return pixel + select(body.xy, own.xy, own.b > 0.0);
        }
    }
    let across = max(load(depth_target, texel + vec2i(-1, -1)).r, load(depth_target, texel + vec2i(1, 1)).r);
    let nearest = max(across, max(load(depth_target, texel + vec2i(1, -1)).r, load(depth_target, texel + vec2i(-1, 1)).r));
    let position = ray_through(pixel) * metres_deep(max(nearest, textureLoad(depth_target, texel, 0).r));
    return pixel_of(frame.previous_clip_from_world * vec4f(position, 1.0));
}

// Catmull-Rom in five bilinear taps, since a bilinear history goes soft as it moves.
fn sample_history(at: vec2f) -> vec4f {
    let centre = floor(at - 0.5) + 0.5;
    let t = at - centre;
    let before = t * (t * (1.0 - 0.5 * t) - 0.5);
    let after = t * t * (0.5 * t - 0.5);
    let middle = 1.0 - before - after;
    let between = centre + t * (0.5 + t * (2.0 - 1.5 * t)) / middle;
    let sum = tap(between) * middle.x * middle.y
        + tap(vec2f(centre.x - 1.0, between.y)) * before.x * middle.y
        + tap(vec2f(centre.x + 2.0, between.y)) * after.x * middle.y
        + tap(vec2f(between.x, centre.y - 1.0)) * before.y * middle.x
        + tap(vec2f(between.x, centre.y + 2.0)) * after.y * middle.x;
    return sum / (middle.x + middle.y - middle.x * middle.y);
}

fn tap(at: vec2f) -> vec4f {
    return textureSampleLevel(history, linear_sampler, at * frame.pixel, 0.0);
}
