// Blended surfaces, lit as they are drawn. The output is premultiplied.
#import dither::is_dissolved
#import material::{ADDED, has, surface_at}
#import mesh::{Fragment, Instance, Vertex, place}
#import shading::{Point, haze, shade}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Fragment {
    return place(vertex, instance);
}

@fragment
fn fragment(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let surface = surface_at(fragment, front);
    if is_dissolved(fragment.pixel.xy, fragment.position, fragment.dither_lane) {
        discard;
    }
    var light = surface.emitted * surface.alpha;
    if surface.lit > 0.5 {
        let reflected = shade(Point(fragment.position, surface.normal, surface.albedo, surface.roughness, surface.metallic, surface.occlusion));
        // Glass and water keep their reflections, but the empty part of a decal has none.
        light += reflected.diffuse * surface.alpha + reflected.specular * saturate(4.0 * surface.alpha);
    }
    let air = haze(fragment.position);
    let cover = select(surface.alpha, 0.0, has(ADDED));
    return vec4f(mix(light, air.rgb * cover, air.a), cover);
}
