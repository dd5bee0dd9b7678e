// The probes and the far lamps, read once for each block of pixels. `ambient.rs` gives the method.
#import far_lamps::with_far_lamps
#import frame::{frame, metres_deep, ray_through}
#import local_light::{LocalLight, to_texel}
#import mesh::{Fragment, Instance, Vertex, place}
#import packing::from_words
#import probes::{Cube, facing, probe_light}
#import screen::load

@id(3) override FAR_LAMPS: bool = true;

// The fill's share on each face. It is uneven, so that a room that has only the fill still shows its corners.
const FILL_ALONG: vec3f = vec3f(0.9, 1.2, 0.6);
const FILL_AGAINST: vec3f = vec3f(1.0, 0.5, 0.68);
// From far off the view is exposed for the roofs, so under one the fill round the player is this many times as strong.
const FAR_VIEW_FILL: f32 = 4.0;
// The sky's depth, in metres. It is finite, so that the weights of its texels are too.
const SKY_METRES: f32 = 1e7;

struct Ambient {
    // The side of a block, in pixels.
    block: f32,
    fill: f32,
}

@group(1) @binding(0) var depth_target: texture_2d<f32>;
@group(1) @binding(1) var surface_target: texture_2d<u32>;
@group(2) @binding(6) var<uniform> ambient: Ambient;

@fragment
fn opaque(@builtin(position) texel: vec4f) -> @location(0) vec4u {
    let picked = pick_pixel(floor(texel.xy));
    let metres = min(metres_deep(picked.z), SKY_METRES);
    let surface = from_words(textureLoad(surface_target, vec2i(picked.xy), 0).xy);
    let normal = select(vec3f(0.0, 1.0, 0.0), surface.normal, picked.z > 0.0);
    return light_texel(ray_through(picked.xy - frame.jitter) * metres, normal, picked.xy * frame.pixel);
}

// One pixel of a block, and its depth. Blocks alternate like a chequer between their nearest and their farthest, so both
// sides of an edge, and both layers of a dither, have a texel close by.
fn pick_pixel(block: vec2f) -> vec3f {
    let wants_nearest = ((i32(block.x) + i32(block.y)) & 1) == 0;
    let middle = depth_in(block, vec2f(0.5));
    var best = middle;
    best = better(best, depth_in(block, vec2f(0.3, 0.0)), wants_nearest);
    best = better(best, depth_in(block, vec2f(0.9, 0.3)), wants_nearest);
    best = better(best, depth_in(block, vec2f(0.0, 0.9)), wants_nearest);
    // Where the block is all one surface, its middle is the best place.
    return select(middle, best, abs(best.z - middle.z) > 0.03 * middle.z && best.z > 0.0);
}

fn depth_in(block: vec2f, share: vec2f) -> vec3f {
    let pixel = min(floor((block + share) * ambient.block), frame.size - 1.0) + 0.5;
    return vec3f(pixel, load(depth_target, pixel).r);
}

fn better(best: vec3f, other: vec3f, wants_nearest: bool) -> vec3f {
    return select(best, other, best.z == 0.0 || (other.z > 0.0 && (other.z > best.z) == wants_nearest));
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Fragment {
    return place(vertex, instance);
}

@fragment
fn blended(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    let normal = normalize(fragment.normal) * select(-1.0, 1.0, front);
    return light_texel(fragment.position, normal, fragment.pixel.xy * ambient.block * frame.pixel);
}

fn light_texel(position: vec3f, normal: vec3f, across: vec2f) -> vec4u {
    let metres = dot(position, frame.forward);
    var cube = probe_light(position, normal);
    if FAR_LAMPS {
        let block_metres = ambient.block * metres * 2.0 * length(frame.up) * frame.pixel.y;
        cube = with_far_lamps(cube, position, normal, across, block_metres);
    }
    let fill = ambient.fill * mix(1.0, FAR_VIEW_FILL, round_roofed_pivot(position, cube.sky));
    cube.along = filled(cube.along, FILL_ALONG * fill);
    cube.against = filled(cube.against, FILL_AGAINST * fill);
    let color = facing(cube, normal) + 1e-6;
    let third = vec3f(1.0 / 3.0);
    return to_texel(LocalLight(third * cube.along, third * cube.against, color / dot(color, third), cube.sky), metres);
}

// How far a point is both under a roof and near a pivot that is seen from far off, from 0 to 1.
fn round_roofed_pivot(position: vec3f, sky: f32) -> f32 {
    let boom = length(frame.pivot);
    let is_near = 1.0 - smoothstep(0.3, 1.0, distance(position, frame.pivot) / (10.0 + 0.02 * boom));
    return smoothstep(10.0, 22.0, boom) * is_near * (1.0 - smoothstep(0.25, 0.55, sky));
}

// Added in quadrature, the fill lifts dark faces and leaves bright ones almost alone.
fn filled(faces: mat3x3f, fill: vec3f) -> mat3x3f {
    let squares = fill * fill;
    return mat3x3f(
        sqrt(faces[0] * faces[0] + squares.x),
        sqrt(faces[1] * faces[1] + squares.y),
        sqrt(faces[2] * faces[2] + squares.z),
    );
}
