// The rings round the body's hidden parts and round the thing to use, over the finished picture.
#import frame::{as_varying, frame, metres_deep}
#import screen::load

// Deeper than this behind the world, in metres, the body is hidden. So its soles are not.
const HIDDEN_BY: f32 = 0.05;
const HIGHLIGHT: vec4f = vec4f(1.0, 0.8, 0.25, 0.95);

@group(1) @binding(0) var silhouette: texture_2d<f32>;
@group(1) @binding(1) var body_depth: texture_2d<f32>;
@group(1) @binding(2) var uncut_depth: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = pixel.xy;
    let reach = i32(ceil(as_varying(frame.ring_width, pixel.x)));
    // To the nearest pixel of the body, and of the thing.
    var gaps = vec2f(1e3);
    var body_texel = texel;
    for (var y = -reach; y <= reach; y++) {
        for (var x = -reach; x <= reach; x++) {
            let gap = select(vec2f(1e3), vec2f(length(vec2f(f32(x), f32(y)))), load(silhouette, texel + vec2f(vec2i(x, y))).ba > vec2f(0.0));
            body_texel = select(body_texel, texel + vec2f(vec2i(x, y)), gap.x < gaps.x);
            gaps = min(gaps, gap);
        }
    }
    let rings = saturate(frame.ring_width + 1.0 - gaps) * step(vec2f(0.5), gaps);
    if rings.y > 0.0 {
        return vec4f(HIGHLIGHT.rgb, HIGHLIGHT.a * rings.y);
    }
    if rings.x <= 0.0 || !is_hidden(body_texel) {
        return vec4f(0.0);
    }
    return vec4f(frame.ring_color.rgb, frame.ring_color.a * rings.x);
}

// Against the farthest depth round about, so that a pixel at a wall's edge does not flicker with the jitter.
fn is_hidden(texel: vec2f) -> bool {
    var farthest = 1.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            farthest = min(farthest, load(uncut_depth, texel + vec2f(vec2i(x, y))).r);
        }
    }
    return metres_deep(load(body_depth, texel).r) > metres_deep(farthest) + HIDDEN_BY;
}
