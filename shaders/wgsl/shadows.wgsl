// Depth from the sun, for a shadow cascade. It is never cut or dissolved.
#import material::{base_color, is_masked_out}
#import mesh::{Fragment, Instance, Vertex, place}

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
    if is_masked_out(base_color(fragment).a) {
        discard;
    }
}
