// The standard material with a dithered discard, for the forward pass, the deferred pass and the prepass.
// The camera library's `Cutaway::WGSL` is put after this text.

#import bevy_pbr::mesh_view_bindings::view

#ifdef PREPASS_PIPELINE
#import bevy_pbr::prepass_io::VertexOutput
#ifdef PREPASS_FRAGMENT
#import bevy_pbr::prepass_io::FragmentOutput
#endif
#ifdef DEFERRED_PREPASS
#import bevy_pbr::{pbr_deferred_functions::deferred_output, pbr_fragment::pbr_input_from_standard_material, pbr_functions}
#else
#import bevy_pbr::pbr_prepass_functions
#endif
#else
#import bevy_pbr::forward_io::{FragmentOutput, VertexOutput}
#import bevy_pbr::{pbr_fragment::pbr_input_from_standard_material, pbr_functions, pbr_types}
#endif

struct Reveal {
    cutaway: Cutaway,
    lens: vec3f,
    faded: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> reveal: Reveal;

fn is_dissolved(in: VertexOutput) -> bool {
    let from_lens = in.world_position.xyz - reveal.lens;
    let face_normal = cross(dpdx(from_lens), dpdy(from_lens));
    // Other views, such as a light's, see the surface whole. So shadows stay as they are.
    if distance(view.world_position, reveal.lens) > 0.001 {
        return false;
    }
    var dissolved = reveal.faded;
    if reveal.cutaway.strength > 0.0 {
        dissolved = cutaway_progress(reveal.cutaway, from_lens, face_normal);
    }
    // Jimenez's interleaved gradient noise.
    return dissolved > fract(52.9829189 * fract(dot(in.position.xy, vec2f(0.06711056, 0.00583715))));
}

#ifndef PREPASS_PIPELINE
@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    var surface = pbr_input_from_standard_material(in, is_front);
    if is_dissolved(in) {
        discard;
    }
    surface.material.base_color = pbr_functions::alpha_discard(surface.material, surface.material.base_color);
    var color = surface.material.base_color;
    if (surface.material.flags & pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u {
        color = pbr_functions::apply_pbr_lighting(surface);
    }
    return FragmentOutput(pbr_functions::main_pass_post_lighting_processing(surface, color));
}
#else ifdef DEFERRED_PREPASS
@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    var surface = pbr_input_from_standard_material(in, is_front);
    if is_dissolved(in) {
        discard;
    }
    surface.material.base_color = pbr_functions::alpha_discard(surface.material, surface.material.base_color);
    return deferred_output(in, surface);
}
#else ifdef PREPASS_FRAGMENT
@fragment
fn fragment(in: VertexOutput) -> FragmentOutput {
    if is_dissolved(in) {
        discard;
    }
    pbr_prepass_functions::prepass_alpha_discard(in);
    var out: FragmentOutput;
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.frag_depth = in.unclipped_depth;
#endif
#ifdef NORMAL_PREPASS
    out.normal = vec4f(0.5 * normalize(in.world_normal) + 0.5, 1.0);
#endif
#ifdef MOTION_VECTOR_PREPASS
    out.motion_vector = pbr_prepass_functions::calculate_motion_vector(in.world_position, in.previous_world_position);
#endif
    return out;
}
#else
@fragment
fn fragment(in: VertexOutput) {
    if is_dissolved(in) {
        discard;
    }
    pbr_prepass_functions::prepass_alpha_discard(in);
}
#endif

