// Blended surfaces, lit as they are drawn. The output is premultiplied.
#import dither::is_dissolved
#import frame::frame
#import lights::lights
#import material::{ADDED, NORMAL_TEXTURE, Surface, has, place_lit, surface_at}
#import mesh::{Fragment, Instance, Vertex}
#import shading::{Point, Reflected, fifth_power, haze, shade}
#import water::{mirrored, refracted, transmittance}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Fragment {
    return place_lit(vertex, instance);
}

@fragment
fn fragment(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let surface = surface_at(fragment, front);
    if is_dissolved(fragment.pixel.xy, fragment.position, fragment.dither_lane) {
        discard;
    }
    let reflected = lit(surface, fragment);
    // Glass and water keep their reflections, but the empty part of a decal has none.
    let light = reflected.diffuse * surface.alpha + reflected.specular * saturate(4.0 * surface.alpha);
    let air = haze(fragment.position, reflected.sunlit_air);
    let cover = select(surface.alpha, 0.0, has(ADDED));
    return vec4f(mix(light, air.rgb * cover, air.a), cover);
}

// Water that draws what is behind it for itself, so it covers its pixels wholly. The body shows through it, so the cutaway
// leaves it whole.
@fragment
fn clear_water(fragment: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var surface = surface_at(fragment, front);
    let plane = normalize(fragment.normal) * select(-1.0, 1.0, front);
    if !has(NORMAL_TEXTURE) {
        surface.normal = normalize(plane + swell(fragment.position));
    }
    let reflected = lit(surface, fragment);
    let bed = refracted(fragment.pixel.xy, fragment.position, surface.normal - plane);
    // From below, what lies beyond the surface is in air.
    let metres = select(bed.a, 0.3, plane.y < -0.5);
    let murk = surface.alpha * (1.0 - exp(-0.8 * metres));
    let through = mix(bed.rgb * transmittance(surface.albedo, metres), reflected.diffuse, murk);

    let to_lens = -normalize(fragment.position);
    // The ripples are calmed here, since a march cannot blur what it finds.
    let seen = mirrored(fragment.position, reflect(-to_lens, normalize(mix(plane, surface.normal, 0.25))));
    let fresnel = mix(0.04, 0.85, fifth_power(1.0 - saturate(dot(surface.normal, to_lens))));
    let specular = max(reflected.specular + (seen.rgb - reflected.surroundings) * seen.a * fresnel, vec3f(0.0));
    let air = haze(fragment.position, reflected.sunlit_air);
    return vec4f(mix(through * (1.0 - fresnel) + specular, air.rgb, air.a * murk), 1.0);
}

// What the surface emits is counted with its diffuse light.
fn lit(surface: Surface, fragment: Fragment) -> Reflected {
    if surface.lit < 0.5 {
        let scale = select(lights.unlit_scale, 1.0, surface.lit > 0.1);
        return Reflected(surface.emitted * scale, vec3f(0.0), vec3f(0.0), 1.0);
    }
    var reflected = shade(Point(fragment.pixel.xy, fragment.position, surface.normal, surface.albedo, surface.roughness, surface.metallic, surface.occlusion));
    reflected.diffuse += min(surface.emitted, vec3f(1000.0));
    return reflected;
}

// The tilt of three crossing waves, for water that has no normal map. Each fits a whole number of times into the repeat
// of `grid_origin`, and into that of the clock. They flatten with distance, before they would alias.
fn swell(position: vec3f) -> vec3f {
    let at = (position + frame.grid_origin).xz / 10.0;
    let waves = mat3x2f(vec2f(7.0, 3.0), vec2f(-5.0, 11.0), vec2f(17.0, -13.0));
    let slopes = sin(6.2831853 * (at * waves + vec3f(0.31, 0.43, 0.57) * frame.seconds));
    let tilt = waves * (slopes * vec3f(0.005, 0.003, 0.0012)) / (1.0 + 0.05 * length(position));
    return vec3f(tilt.x, 0.0, tilt.y);
}
