// The offset from each visible pixel of a moving prop to where it was a frame ago. `motion_vectors.rs` gives the method.
#import mesh::{Instance, Vertex, place}
#import screen::load

// Two pipelines may round one surface's depth differently, by up to this share of it.
const DEPTH_TOLERANCE: f32 = 1e-4;

@group(2) @binding(0) var depth_target: texture_2d<f32>;

// The rows of `InstanceData::motion_from_model`.
struct Motion {
    @location(8) row_x: vec4f,
    @location(9) row_y: vec4f,
    @location(10) row_z: vec4f,
}

struct Moving {
    @builtin(position) pixel: vec4f,
    @location(0) offset: vec3f,
}

@vertex
fn vertex(vertex: Vertex, instance: Instance, motion: Motion) -> Moving {
    let offset = vec4f(vertex.position, 1.0) * mat3x4f(motion.row_x, motion.row_y, motion.row_z);
    return Moving(place(vertex, instance).pixel, offset);
}

@fragment
fn fragment(moving: Moving) -> @location(0) vec4f {
    let depth = load(depth_target, moving.pixel.xy).r;
    if abs(moving.pixel.z - depth) > DEPTH_TOLERANCE * depth {
        discard;
    }
    return vec4f(moving.offset, 0.0);
}
