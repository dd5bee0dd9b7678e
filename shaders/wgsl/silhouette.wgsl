// The whole body, unhidden, undithered and unjittered, and the highlighted prop. `silhouette.rs` describes the channels.
#import frame::{frame, pixel_of}
#import mesh::{Instance, Vertex, place}

struct Moving {
    @builtin(position) pixel: vec4f,
    @location(0) previous_clip: vec4f,
}

@vertex
fn body(vertex: Vertex, instance: Instance, @location(13) previous_position: vec3f) -> Moving {
    return Moving(unjittered(vertex, instance), frame.previous_clip_from_world * vec4f(previous_position, 1.0));
}

@fragment
fn motion(moving: Moving) -> @location(0) vec4f {
    return vec4f(clamp(pixel_of(moving.previous_clip) - moving.pixel.xy, vec2f(-3e4), vec2f(3e4)), 1.0, 0.0);
}

@vertex
fn highlighted(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return unjittered(vertex, instance);
}

@fragment
fn mark() -> @location(0) vec4f {
    return vec4f(1.0);
}

fn unjittered(vertex: Vertex, instance: Instance) -> vec4f {
    return frame.clip_from_world * vec4f(place(vertex, instance).position, 1.0);
}
