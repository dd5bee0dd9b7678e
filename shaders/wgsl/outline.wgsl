// The rings round the body's hidden parts and round the highlighted prop. `outline.rs` gives the method.
#import frame::{as_varying, metres_deep}
#import screen::load

// The body counts as hidden where it is this far behind the world, in metres. The margin keeps its soles from counting.
const HIDDEN_BY: f32 = 0.05;
// The edge's opacity, as a multiple of the ring's. Black needs more than white to be seen.
const EDGE_OPACITY: f32 = 1.8;
const HIGHLIGHT: vec4f = vec4f(1.0, 0.8, 0.25, 0.95);

struct Outline {
    // The sRGB colour and the opacity of the body's ring.
    color: vec4f,
    // In pixels.
    width: f32,
    // Of the dark edge outside the body's ring.
    edge_width: f32,
}

@group(1) @binding(0) var<uniform> outline: Outline;
@group(1) @binding(1) var silhouette: texture_2d<f32>;
@group(1) @binding(2) var body_depth: texture_2d<f32>;
@group(1) @binding(3) var uncut_depth: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = pixel.xy;
    let reach = i32(ceil(as_varying(outline.width + outline.edge_width, pixel.x)));
    // The distances to the nearest pixel of the body, and of the prop.
    var gaps = vec2f(1e3);
    var body_texel = texel;
    for (var y = -reach; y <= reach; y++) {
        for (var x = -reach; x <= reach; x++) {
            let gap = select(vec2f(1e3), vec2f(length(vec2f(f32(x), f32(y)))), load(silhouette, texel + vec2f(vec2i(x, y))).ba > vec2f(0.0));
            body_texel = select(body_texel, texel + vec2f(vec2i(x, y)), gap.x < gaps.x);
            gaps = min(gaps, gap);
        }
    }
    let rings = saturate(outline.width + 1.0 - gaps) * step(vec2f(0.5), gaps);
    if rings.y > 0.0 {
        return vec4f(HIGHLIGHT.rgb, HIGHLIGHT.a * rings.y);
    }
    let with_edge = saturate(outline.width + outline.edge_width + 1.0 - gaps.x) * step(0.5, gaps.x);
    let ring_opacity = outline.color.a * rings.x;
    let opacity = ring_opacity + saturate(EDGE_OPACITY * outline.color.a) * (with_edge - rings.x);
    if opacity <= 0.0 || !is_hidden(body_texel) {
        return vec4f(0.0);
    }
    return vec4f(outline.color.rgb * ring_opacity / opacity, opacity);
}

// It compares with the farthest depth round about, so that a pixel at a wall's edge does not flicker with the jitter.
fn is_hidden(texel: vec2f) -> bool {
    var farthest = 1.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            farthest = min(farthest, load(uncut_depth, texel + vec2f(vec2i(x, y))).r);
        }
    }
    return metres_deep(load(body_depth, texel).r) > metres_deep(farthest) + HIDDEN_BY;
}
