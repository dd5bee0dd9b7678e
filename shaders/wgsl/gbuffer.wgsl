// Opaque and masked surfaces, into the G-buffer.
#import dither::{is_dissolved, scene_alpha}
#import material::{Surface, is_masked_out, place_lit, surface_at}
#import mesh::{Fragment, Instance, Vertex}
#import packing::{Stored, to_words}

struct Targets {
    // Emitted light, and the scene alpha: 0 on the body and 1 on the world.
    @location(0) light: vec4f,
    @location(1) surface: vec2u,
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Fragment {
    return place_lit(vertex, instance);
}

// Has no `discard`, which would cost the early depth test even where it never ran.
@fragment
fn solid(fragment: Fragment, @builtin(front_facing) front: bool) -> Targets {
    return pack(surface_at(fragment, front), fragment);
}

@fragment
fn masked(fragment: Fragment, @builtin(front_facing) front: bool) -> Targets {
    let surface = surface_at(fragment, front);
    if is_masked_out(surface.alpha, fragment) {
        discard;
    }
    return pack(surface, fragment);
}

@fragment
fn dissolving(fragment: Fragment, @builtin(front_facing) front: bool) -> Targets {
    let surface = surface_at(fragment, front);
    let is_hole = is_masked_out(surface.alpha, fragment);
    if is_dissolved(fragment.pixel.xy, fragment.position, fragment.dither_lane) || is_hole {
        discard;
    }
    return pack(surface, fragment);
}

fn pack(surface: Surface, fragment: Fragment) -> Targets {
    return Targets(
        vec4f(min(surface.emitted, vec3f(1000.0)), scene_alpha(fragment.dither_lane)),
        to_words(Stored(surface.albedo, surface.occlusion, surface.normal, surface.roughness, surface.metallic, surface.lit)),
    );
}
