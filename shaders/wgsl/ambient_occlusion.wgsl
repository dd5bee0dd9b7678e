// Ambient occlusion at half size. `ambient_occlusion.rs` gives the method and describes the channels.
#import frame::{frame, metres_deep, ray_through}
#import occlusion::{AmbientOcclusion, surface_tolerance}
#import screen::load

const TAPS: i32 = 6;
const GOLDEN_TURN: mat2x2f = mat2x2f(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

@group(1) @binding(0) var<uniform> parameters: AmbientOcclusion;
// The uncut depth for `estimate`, and its output for `denoise`.
@group(1) @binding(1) var source: texture_2d<f32>;

@fragment
fn estimate(@builtin(position) pixel: vec4f) -> @location(0) vec2f {
    let texel = 2 * vec2i(pixel.xy);
    let centre = position_at(texel);
    let depth = dot(centre, frame.forward);
    let past_pivot = min(depth - length(frame.pivot), 6e4);
    let reach = min(parameters.radius * frame.size.y / (2.0 * length(frame.up) * depth), 0.12 * frame.size.y);
    if reach < 2.0 {
        return vec2f(1.0, past_pivot);
    }
    let normal = normalize(cross(slope(texel, vec2i(0, 1), centre), slope(texel, vec2i(1, 0), centre)));
    let place = f32((i32(pixel.x) % 3 * 3 + i32(pixel.y) % 3) * 4 % 9) / 9.0;
    var way = vec2f(cos(place * 25.13274), sin(place * 25.13274));
    var hidden = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let offset = position_at(texel + vec2i(round(way * (1.5 + reach * (f32(tap) + place) / f32(TAPS))))) - centre;
        let metres = max(length(offset), 1e-5);
        hidden += saturate(dot(offset, normal) / metres - 0.12) * saturate(2.0 - metres / parameters.radius);
        way = GOLDEN_TURN * way;
    }
    return vec2f(saturate(1.0 - 2.0 * hidden / f32(TAPS) * saturate(reach / 2.0 - 1.0)), past_pivot);
}

@fragment
fn denoise(@builtin(position) pixel: vec4f) -> @location(0) vec2f {
    let centre = load(source, pixel.xy).g;
    let per_metre = 1.0 / surface_tolerance(parameters, centre);
    var sum = vec2f(0.0);
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let tap = load(source, pixel.xy + vec2f(vec2i(x, y)));
            sum += vec2f(tap.r, 1.0) * saturate(1.0 - abs(tap.g - centre) * per_metre);
        }
    }
    return vec2f(sum.x / sum.y, centre);
}

fn position_at(texel: vec2i) -> vec3f {
    let inside = clamp(vec2f(texel), vec2f(0.0), frame.size - 1.0) + 0.5;
    return ray_through(inside - frame.jitter) * metres_deep(load(source, inside).r);
}

// The step toward whichever neighbour lies on the same surface. At the screen's edge one of them is the pixel itself.
fn slope(texel: vec2i, step: vec2i, centre: vec3f) -> vec3f {
    let ahead = position_at(texel + step) - centre;
    let behind = centre - position_at(texel - step);
    let ahead_is_nearer = abs(dot(ahead, frame.forward)) < abs(dot(behind, frame.forward));
    let use_ahead = any(texel - step < vec2i(0)) || (ahead_is_nearer && all(texel + step < vec2i(frame.size)));
    return select(behind, ahead, use_ahead) + vec3f(vec2f(step), 0.0) * 1e-9;
}
