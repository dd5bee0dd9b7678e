// The temporal resolve (Karis, "High Quality Temporal Supersampling", 2014). It turns jitter into anti-aliasing and
// dither into a fade, and accumulates the scene alpha into the body's coverage.
#import cutaway::cutaway_progress
#import frame::{frame, metres_deep, pixel_of, ray_through}
#import lights::linear_sampler
#import screen::load

@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var depth_target: texture_2d<f32>;
@group(1) @binding(2) var silhouette: texture_2d<f32>;
@group(1) @binding(3) var history: texture_2d<f32>;

// The 3x3 pixels round one.
struct Neighbours {
    // In YCoCg, with the scene alpha.
    least: vec4f,
    most: vec4f,
    mean: vec3f,
    nearest_depth: f32,
    farthest_depth: f32,
    body_texel: vec2i,
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    var current = textureLoad(light, vec2i(pixel.xy), 0);
    if frame.resolve_weight >= 1.0 {
        return current;
    }
    let around = neighbours(vec2i(pixel.xy));
    let nearest = ray_through(pixel.xy) * metres_deep(around.nearest_depth);
    let world_was = pixel_of(frame.previous_clip_from_world * vec4f(nearest, 1.0));
    let body = body_motion(vec2i(pixel.xy), around.body_texel);
    var was = select(world_was, pixel.xy + body.xy, around.least.a < 0.5 && body.b > 0.0);
    // Each resampling softens the history, and a limb's shading changes as it swings, so a moving body keeps less.
    var weight = max(frame.resolve_weight, min(0.15 * length(body.xy), 0.3) * (1.0 - current.a));

    // The hole's edge mixes two surfaces and slides over both, so no one motion fits it. The noise is even over any 3x3
    // pixels, so their mean is the fade, and that keeps its place on screen.
    let is_dithered = metres_deep(around.farthest_depth) > 1.02 * metres_deep(around.nearest_depth) + 0.1;
    if is_dithered && around.least.a > 0.5 && cutaway_progress(frame.cutaway, nearest, frame.forward) > 0.0 {
        let sliding = saturate(2.0 * distance(world_was, pixel.xy) - 0.1);
        current = vec4f(mix(current.rgb, around.mean, sliding), current.a);
        was = mix(was, pixel.xy, sliding);
        weight = max(weight, 0.4 * sliding);
    }
    if any(was < vec2f(0.0)) || any(was > frame.size) {
        return current;
    }
    let old = sample_history(was);
    // A faint body is often missing from all nine pixels. While nothing moves, its history is good all the same.
    let trusted = frame.body_is_fading * body.b * saturate(1.0 - distance(world_was, pixel.xy) - length(body.xy) / 8.0);
    let kept = max(mix(from_luma_chroma(clamp(to_luma_chroma(old), around.least, around.most)), old, trusted), vec4f(0.0));
    // Where the body has just left, or just arrived, the history is of something else.
    weight = max(weight, saturate(16.0 * max(around.least.a - old.a, old.a - around.most.a)) * (1.0 - trusted));
    // Weighted against brightness, so that one glint does not flicker.
    let shares = vec2f(weight, 1.0 - weight) / (1.0 + vec2f(current.g, kept.g));
    return vec4f((current.rgb * shares.x + kept.rgb * shares.y) / (shares.x + shares.y), saturate(mix(kept.a, current.a, weight)));
}

fn neighbours(texel: vec2i) -> Neighbours {
    let own = to_luma_chroma(textureLoad(light, texel, 0));
    var around = Neighbours(own, own, vec3f(0.0), 0.0, 1.0, texel);
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let at = texel + vec2i(x, y);
            let color = load(light, at);
            let depth = load(depth_target, at).r;
            around.body_texel = select(around.body_texel, at, color.a < around.least.a);
            around.least = min(around.least, to_luma_chroma(color));
            around.most = max(around.most, to_luma_chroma(color));
            around.mean += color.rgb / 9.0;
            around.nearest_depth = max(around.nearest_depth, depth);
            around.farthest_depth = min(around.farthest_depth, depth);
        }
    }
    return around;
}

// YCoCg. A box in it is tight on hue, so the history cannot keep a colour that none of the neighbours has.
fn to_luma_chroma(color: vec4f) -> vec4f {
    return vec4f(color.r + 2.0 * color.g + color.b, 2.0 * (color.r - color.b), 2.0 * color.g - color.r - color.b, color.a);
}

fn from_luma_chroma(color: vec4f) -> vec4f {
    return vec4f(0.25 * vec3f(color.x + color.y - color.z, color.x + color.z, color.x - color.y - color.z), color.a);
}

// The silhouette here or, since it is not jittered and may end a pixel short, at or past the body's nearest pixel.
fn body_motion(texel: vec2i, body_texel: vec2i) -> vec3f {
    let own = load(silhouette, texel).rgb;
    let near = load(silhouette, body_texel).rgb;
    return select(select(load(silhouette, 2 * body_texel - texel).rgb, near, near.b > 0.0), own, own.b > 0.0);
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
