// Motion blur by a tile-max gather (McGuire et al., 2012, with Jimenez's weights, 2014), which leaves the body sharp.
#import dither::gradient_noise
#import frame::{as_varying, frame, metres_deep, pixel_of, point_sampler, ray_through}
#import display::for_display
#import screen::load

// Taps are a pixel or two apart until there are this many pairs. A pair shares a velocity.
const MOST_PAIRS: f32 = 6.0;

// Each step binds what it needs of: the light, the velocities (depth for the step that makes them) and the tiles.
@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var velocities: texture_2d<f32>;
@group(1) @binding(2) var tiles: texture_2d<f32>;

// For the farthest of each 2x2 pixels: half the blur in pixels, the logarithm of the depth, and that half's length.
@fragment
fn velocity(@builtin(position) block: vec4f) -> @location(0) vec4f {
    let pixel = 2.0 * block.xy;
    let depths = textureGather(0, velocities, point_sampler, pixel * frame.pixel);
    let metres = metres_deep(min(min(depths.x, depths.y), min(depths.z, depths.w)));
    let position = vec4f(ray_through(pixel) * metres, 1.0);
    // Far out, the pivot's surroundings hardly move under the real camera, and taking the boom out would add blur.
    let real = pixel - pixel_of(frame.blur_clip_from_world[0] * position);
    let boomless = pixel - pixel_of(frame.blur_clip_from_world[1] * position);
    let reach = select(boomless, real, dot(real, real) < dot(boomless, boomless)) * frame.blur_scale;
    let alphas = textureGather(3, light, point_sampler, pixel * frame.pixel);
    let world = max(max(max(alphas.x, alphas.y), max(alphas.z, alphas.w)), frame.blur_alpha_floor);
    let share = min(1.0, frame.blur_tile / max(length(reach), 1e-6)) * world;
    return vec4f(reach * share, log2(metres), length(reach) * share);
}

@fragment
fn tile_max(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let side = i32(as_varying(frame.blur_tile, pixel.x)) / 2;
    return longest(vec2i(pixel.xy) * side, side);
}

@fragment
fn neighbour_max(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return longest(vec2i(pixel.xy) - 1, 3);
}

fn longest(corner: vec2i, side: i32) -> vec4f {
    var best = vec2f(0.0);
    for (var y = 0; y < side; y++) {
        for (var x = 0; x < side; x++) {
            let reach = load(velocities, vec2f(corner + vec2i(x, y)) + 0.5).xy;
            best = select(best, reach, dot(reach, reach) > dot(best, best));
        }
    }
    return vec4f(best, 0.0, 0.0);
}

// It finishes the picture too, which saves a pass.
@fragment
fn gather(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let sharp = load(light, pixel.xy);
    let own = load(velocities, 0.5 * pixel.xy);
    let widest = load(tiles, pixel.xy / frame.blur_tile).xy;
    let reach = length(widest);
    let pairs = min(ceil(0.5 * reach) + 1.0, MOST_PAIRS);
    let least_alpha = frame.blur_alpha_floor;
    let world = max(sharp.a, least_alpha) * step(0.5, reach);
    let stride = 1.0 / pairs;
    var change = vec3f(0.0);
    for (var along = gradient_noise(pixel.xy) * stride - 1.0; world > 0.0 && along + 0.5 * stride < 1.0; along += 2.0 * stride) {
        let tap = load(velocities, 0.5 * (pixel.xy + widest * (along + 0.5 * stride)));
        let first = load(light, pixel.xy + widest * along);
        let second = load(light, pixel.xy + widest * (along + stride));
        // What is in front blurs over this pixel by its own motion, and what is behind shows through by this one's.
        let in_front = saturate(0.5 + 8.0 * (own.z - tap.z));
        let covers = saturate(mix(own.w, tap.w, in_front) - reach * abs(vec2f(along, along + stride)) + 0.5);
        // A pixel with any of the body in it is not smeared outward.
        let weights = covers * step(vec2f(0.99), max(vec2f(first.a, second.a), vec2f(least_alpha)));
        change += (first.rgb - sharp.rgb) * weights.x + (second.rgb - sharp.rgb) * weights.y;
    }
    return for_display(sharp.rgb + change * (0.5 * world * stride), pixel.xy);
}
