// Opaque and masked surfaces, into the G-buffer.
#import dither::{is_body, is_dissolved}
#import material::{Surface, is_masked_out, surface_at}
#import mesh::{Fragment, Instance, Vertex, place}

struct Targets {
    // Emitted light, and the scene alpha: 0 on the body and 1 on the world.
    @location(0) light: vec4f,
    @location(1) albedo_occlusion: vec4f,
    @location(2) normal_lit: vec4f,
    @location(3) roughness_metallic: vec2f,
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Fragment {
    return place(vertex, instance);
}

// Has no `discard`, which would cost the early depth test even where it never ran.
@fragment
fn solid(fragment: Fragment, @builtin(front_facing) front: bool) -> Targets {
    return pack(surface_at(fragment, front), fragment);
}

@fragment
fn dissolving(fragment: Fragment, @builtin(front_facing) front: bool) -> Targets {
    let surface = surface_at(fragment, front);
    if is_dissolved(fragment.pixel.xy, fragment.position, fragment.dither_lane) || is_masked_out(surface.alpha) {
        discard;
    }
    return pack(surface, fragment);
}

fn pack(surface: Surface, fragment: Fragment) -> Targets {
    return Targets(
        vec4f(min(surface.emitted, vec3f(1000.0)), f32(!is_body(fragment.dither_lane))),
        vec4f(surface.albedo, surface.occlusion),
        vec4f(surface.normal * 0.5 + 0.5, surface.lit),
        vec2f(surface.roughness, surface.metallic),
    );
}
