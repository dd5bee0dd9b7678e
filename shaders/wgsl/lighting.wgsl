// Lights the G-buffer and draws the sky. The output's alpha is how much of the emitted light gets through.
#import clouds::clouds
#import frame::{frame, metres_deep, ray_through}
#import lights::{OCCLUSION, PI, SUN, handles, lights, sky}
#import screen::load
#import shading::{Point, haze, headlamp, shade}

@group(1) @binding(0) var depth_target: texture_2d<f32>;
@group(1) @binding(1) var albedo_occlusion: texture_2d<f32>;
@group(1) @binding(2) var normal_lit: texture_2d<f32>;
@group(1) @binding(3) var roughness_metallic: texture_2d<f32>;
@group(1) @binding(4) var uncut_depth: texture_2d<f32>;
@group(1) @binding(5) var occlusion_target: texture_2d<f32>;

@fragment
fn surfaces(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = vec2i(pixel.xy);
    let depth = textureLoad(depth_target, texel, 0).r;
    let ray = ray_through(pixel.xy - frame.jitter);
    let position = ray * metres_deep(depth);
    let normal = textureLoad(normal_lit, texel, 0);
    var light = vec3f(0.0);
    var emitted_share = 1.0;
    if normal.a > 0.5 {
        let albedo = textureLoad(albedo_occlusion, texel, 0);
        let finish = textureLoad(roughness_metallic, texel, 0);
        let open = openness(texel, position, metres_deep(depth));
        let reflected = shade(Point(position, normalize(normal.xyz * 2.0 - 1.0), albedo.rgb, finish.r, finish.g, albedo.a * open));
        // A corner also lacks some of the sunlight that would have bounced into it.
        light = (reflected.diffuse + reflected.specular) * mix(1.0, open, 0.3);
    } else if !handles(SUN) && normal.a > 0.1 {
        // Baked light has its own shade in the corners, but nothing under the body.
        emitted_share = mix(1.0, openness(texel, position, metres_deep(depth)), 0.7);
        light = textureLoad(albedo_occlusion, texel, 0).rgb * headlamp(position, normal.xyz * 2.0 - 1.0) / PI;
    }
    let air = haze(position);
    return vec4f(mix(light, air.rgb, air.a), emitted_share * (1.0 - air.a));
}

// The ambient occlusion, brought up from half size by the texels that lie on this surface.
fn openness(texel: vec2i, position: vec3f, metres: f32) -> f32 {
    if !handles(OCCLUSION) {
        return 1.0;
    }
    let past_pivot = metres - length(frame.pivot);
    var sum = vec2f(1e-3);
    for (var corner = 0; corner < 4; corner++) {
        let tap = load(occlusion_target, (texel + vec2i(corner & 1, corner >> 1u)) / 2);
        sum += vec2f(tap.r, 1.0) * saturate(1.0 - abs(tap.g - past_pivot) / (frame.occlusion_radius + 0.02 * abs(past_pivot)));
    }
    // It belongs to the uncut world, so the body and whatever shows through the hole get none.
    let same_surface = saturate(2.0 - abs(metres_deep(textureLoad(uncut_depth, texel, 0).r) - metres) / (0.005 + 1e-5 * metres));
    // The uncut depth has no body in it, so a soft patch underfoot grounds it where there is no sun.
    // In first person the body is set back from that patch.
    let underfoot = 1.0 - 0.45 * saturate(length(frame.pivot)) * (1.0 - smoothstep(0.05, 0.5, distance(position, frame.cutaway.lower)));
    return saturate(mix(1.0, underfoot * sum.x / sum.y, frame.occlusion_strength * same_surface));
}

// The sky with the sun's disc. Below the horizon it dims, so that a level with no ground still stands out.
@fragment
fn open_sky(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let direction = normalize(ray_through(pixel.xy - frame.jitter));
    let disc = smoothstep(0.99988, 0.99995, dot(direction, lights.sun_direction)) * step(0.0, direction.y);
    let below = mix(vec3f(1.0), vec3f(0.3, 0.36, 0.44), smoothstep(0.0, 0.6, -direction.y));
    let cloud = clouds(direction);
    return vec4f(mix(sky(direction) * below + 6.0 * disc * lights.sun_irradiance, cloud.rgb, cloud.a), 0.0);
}
