// Depth from the sun or a lamp. It is never cut or dissolved.
#import frame::frame
#import material::{base_color, is_masked_out}
#import mesh::{Fragment, Instance, Vertex, place}

// `HOUSING_RADIUS` in `boomcam-light`.
const HOUSING_RADIUS: f32 = 0.5;

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Fragment {
    return place(vertex, instance);
}

@vertex
fn position_only(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return place(vertex, instance).pixel;
}

@fragment
fn masked(fragment: Fragment) {
    if is_masked_out(base_color(fragment).a, fragment) {
        discard;
    }
}

// For what may be the bulb round a lamp, which stands at the frame's pivot.
@fragment
fn housing(fragment: Fragment, @builtin(front_facing) front: bool) {
    if !front && distance(fragment.position, frame.pivot) < HOUSING_RADIUS {
        discard;
    }
}
