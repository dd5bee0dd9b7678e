// Temporal anti-aliasing. `taa.rs` gives the method.
#import cutaway::cutaway_progress
#import frame::{as_varying, frame, linear_sampler, metres_deep, pixel_of}
#import screen::{Pixel, load}

// It is off for the pixels that no body, cutaway or moving prop can touch.
@id(2) override DYNAMIC: bool = true;

struct Taa {
    // The share of the result that this frame gets. 1 drops the history.
    weight: f32,
    // 1 while the body is partly dissolved, or else 0.
    body_is_fading: f32,
}

@group(1) @binding(0) var<uniform> taa: Taa;
@group(1) @binding(1) var light: texture_2d<f32>;
@group(1) @binding(2) var depth_target: texture_2d<f32>;
@group(1) @binding(3) var motion_vectors: texture_2d<f32>;
@group(1) @binding(4) var silhouette: texture_2d<f32>;
@group(1) @binding(5) var history: texture_2d<f32>;

// The 3x3 pixels round one.
struct Neighbours {
    // In YCoCg, with the scene alpha.
    least: vec4f,
    most: vec4f,
    mean: vec3f,
    nearest_depth: f32,
    // Where that depth is. It is tracked only if `DYNAMIC` is on.
    nearest_texel: vec2f,
    farthest_depth: f32,
    body_texel: vec2f,
    // The second differences across and down.
    bend_x: vec3f,
    bend_y: vec3f,
}

@fragment
fn fragment(here: Pixel) -> @location(0) vec4f {
    let pixel = here.at.xy;
    var current = load(light, pixel);
    let around = neighbours(pixel, current);
    let metres = metres_deep(around.nearest_depth);
    // The nearest neighbour decides the motion, so that an edge moves with the thing in front.
    var previous_clip = here.previous_lens + here.previous_ray * metres;
    var body = vec3f(0.0);
    if DYNAMIC {
        previous_clip += frame.previous_clip_from_world * vec4f(load(motion_vectors, around.nearest_texel).xyz, 0.0);
        body = body_motion(pixel, around.body_texel);
    }
    let world_was = pixel_of(previous_clip);
    var was = select(world_was, pixel + body.xy, around.least.a < 0.5 && body.b > 0.0);
    // Each resampling softens the history, and a limb's shading changes as it swings, so a moving body keeps less.
    var weight = max(taa.weight, min(0.15 * length(body.xy), 0.3) * (1.0 - current.a));

    // The cutaway's edge mixes two surfaces and slides over both, so no one motion fits it. The noise is even over any 3x3
    // pixels, so their mean is the fade, and that keeps its place on screen.
    let is_dithered = metres_deep(around.farthest_depth) > 1.02 * metres + 0.1;
    let is_cut = DYNAMIC && is_dithered && around.least.a > 0.5 && cutaway_progress(frame.cutaway, here.ray * metres, frame.forward) > 0.0;
    if is_cut {
        let sliding = saturate(2.0 * distance(world_was, pixel) - 0.1);
        current = vec4f(mix(current.rgb, around.mean, sliding), current.a);
        was = mix(was, pixel, sliding);
        weight = max(weight, 0.4 * sliding);
    }
    if as_varying(taa.weight, was.x) >= 1.0 || any(was < vec2f(0.0)) || any(was > frame.size) {
        return current;
    }
    // A bilinear history goes soft as it moves. A bicubic tap is a bilinear one less the picture's bend, and this frame's
    // bend will do, where it is not dither (Jimenez, "Filmic SMAA", 2016).
    let t = fract(was - 0.5);
    let softening = 0.5 * t * (1.0 - t) * f32(!is_cut) * (1.0 - taa.body_is_fading * body.b);
    let bend = softening.x * around.bend_x + softening.y * around.bend_y;
    let old = textureSampleLevel(history, linear_sampler, was * frame.pixel, 0.0) - vec4f(bend, 0.0);
    // A faint body is often missing from all nine pixels. While nothing moves, its history is good all the same.
    let trusted = taa.body_is_fading * body.b * saturate(1.0 - distance(world_was, pixel) - length(body.xy) / 8.0);
    let kept = max(mix(from_luma_chroma(clamp(to_luma_chroma(old), around.least, around.most)), old, trusted), vec4f(0.0));
    // Where the body has just left, or just arrived, the history is of something else.
    weight = max(weight, saturate(16.0 * max(around.least.a - old.a, old.a - around.most.a)) * (1.0 - trusted));
    // Weighted against brightness, so that one glint does not flicker.
    let shares = vec2f(weight, 1.0 - weight) / (1.0 + vec2f(current.g, kept.g));
    return vec4f((current.rgb * shares.x + kept.rgb * shares.y) / (shares.x + shares.y), saturate(mix(kept.a, current.a, weight)));
}

fn neighbours(pixel: vec2f, own: vec4f) -> Neighbours {
    let depths = vec3f(load(depth_target, pixel - 1.0).r, load(depth_target, pixel).r, load(depth_target, pixel + 1.0).r);
    var range = vec2f(max(max(depths.x, depths.y), depths.z), min(min(depths.x, depths.y), depths.z));
    var nearest_texel = pixel + select(select(1.0, -1.0, depths.x == range.x), 0.0, depths.y == range.x);
    if DYNAMIC {
        // One diagonal finds an edge, but dither can repeat along it.
        for (var index = 1; index < 8; index += 1 + i32(index == 3)) {
            let texel = pixel + vec2f(vec2i(index % 3, index / 3) - 1);
            let depth = load(depth_target, texel).r;
            nearest_texel = select(nearest_texel, texel, depth > range.x);
            range = vec2f(max(range.x, depth), min(range.y, depth));
        }
    }
    var around = Neighbours(to_luma_chroma(own), to_luma_chroma(own), own.rgb / 9.0, range.x, nearest_texel, range.y, pixel, -2.0 * own.rgb, -2.0 * own.rgb);
    around = with_neighbour(around, pixel, vec2f(-1.0, -1.0));
    around = with_neighbour(around, pixel, vec2f(0.0, -1.0));
    around = with_neighbour(around, pixel, vec2f(1.0, -1.0));
    around = with_neighbour(around, pixel, vec2f(-1.0, 0.0));
    around = with_neighbour(around, pixel, vec2f(1.0, 0.0));
    around = with_neighbour(around, pixel, vec2f(-1.0, 1.0));
    around = with_neighbour(around, pixel, vec2f(0.0, 1.0));
    return with_neighbour(around, pixel, vec2f(1.0, 1.0));
}

fn with_neighbour(so_far: Neighbours, pixel: vec2f, offset: vec2f) -> Neighbours {
    let at = pixel + offset;
    let color = load(light, at);
    var around = so_far;
    around.body_texel = select(around.body_texel, at, color.a < around.least.a);
    around.least = min(around.least, to_luma_chroma(color));
    around.most = max(around.most, to_luma_chroma(color));
    if offset.y == 0.0 {
        around.bend_x += color.rgb;
    } else if offset.x == 0.0 {
        around.bend_y += color.rgb;
    }
    around.mean += color.rgb * (1.0 / 9.0);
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
fn body_motion(texel: vec2f, body_texel: vec2f) -> vec3f {
    let own = load(silhouette, texel).rgb;
    let near = load(silhouette, body_texel).rgb;
    return select(select(load(silhouette, 2.0 * body_texel - texel).rgb, near, near.b > 0.0), own, own.b > 0.0);
}
