// Motion blur by a tile-max gather (McGuire et al., 2012, with Jimenez's weights, 2014), which leaves the body sharp.
#import dither::gradient_noise
#import frame::{frame, metres_deep, pixel_of, ray_through}
#import screen::load

const TAPS: i32 = 12;

// Each step binds what it needs of: the light, the velocities (depth for the step that makes them) and the tiles.
@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var velocities: texture_2d<f32>;
@group(1) @binding(2) var tiles: texture_2d<f32>;

// Half the blur in pixels, the logarithm of the depth, and the scene alpha.
@fragment
fn velocity(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let metres = metres_deep(textureLoad(velocities, vec2i(pixel.xy), 0).r);
    let position = vec4f(ray_through(pixel.xy) * metres, 1.0);
    // Far out, the pivot's surroundings hardly move under the real camera, and taking the boom out would add blur.
    let real = pixel.xy - pixel_of(frame.blur_clip_from_world[0] * position);
    let boomless = pixel.xy - pixel_of(frame.blur_clip_from_world[1] * position);
    let reach = select(boomless, real, length(real) < length(boomless)) * frame.blur_scale;
    let world = max(textureLoad(light, vec2i(pixel.xy), 0).a, frame.blur_alpha_floor);
    return vec4f(reach * min(1.0, frame.blur_tile / max(length(reach), 1e-6)) * world, log2(metres), world);
}

@fragment
fn tile_max(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let side = i32(frame.blur_tile);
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
            let reach = load(velocities, corner + vec2i(x, y)).xy;
            best = select(best, reach, dot(reach, reach) > dot(best, best));
        }
    }
    return vec4f(best, 0.0, 0.0);
}

@fragment
fn gather(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = vec2i(pixel.xy);
    let sharp = textureLoad(light, texel, 0);
    let own = textureLoad(velocities, texel, 0);
    let widest = load(tiles, texel / i32(frame.blur_tile)).xy;
    if length(widest) < 0.5 || own.a <= 0.0 {
        return sharp;
    }
    let noise = gradient_noise(pixel.xy);
    var change = vec3f(0.0);
    for (var index = 0; index < TAPS; index++) {
        let offset = widest * (2.0 * (f32(index) + noise) / f32(TAPS) - 1.0);
        let at = vec2i(floor(pixel.xy + offset));
        let tap = load(velocities, at);
        // What is in front blurs over this pixel by its own motion, and what is behind shows through by this one's.
        let in_front = saturate(0.5 + 8.0 * (own.z - tap.z));
        let covers = saturate(mix(length(own.xy), length(tap.xy), in_front) - length(offset) + 0.5);
        // A pixel with any of the body in it is not smeared outward.
        change += (load(light, at).rgb - sharp.rgb) * covers * step(0.99, tap.a);
    }
    return vec4f(sharp.rgb + change / f32(TAPS) * own.a, sharp.a);
}
