// Lights the G-buffer and draws the sky. The output's alpha is how much of the emitted light gets through.
#import clouds::clouds
#import frame::{frame, metres_deep}
#import lights::{AMBIENT_OCCLUSION, PI, SUN, is_lit_by, lights, sky}
#import occlusion::{AmbientOcclusion, surface_tolerance}
#import packing::from_words
#import screen::{Pixel, load}
#import shading::{Point, haze, headlamp, shade}

@group(1) @binding(0) var<uniform> occlusion_parameters: AmbientOcclusion;
@group(1) @binding(1) var depth_target: texture_2d<f32>;
@group(1) @binding(2) var surface_target: texture_2d<u32>;
@group(1) @binding(3) var uncut_depth: texture_2d<f32>;
@group(1) @binding(4) var occlusion_target: texture_2d<f32>;

@fragment
fn surfaces(pixel: Pixel) -> @location(0) vec4f {
    let metres = metres_deep(load(depth_target, pixel.at.xy).r);
    let position = pixel.jittered_ray * metres;
    let surface = from_words(textureLoad(surface_target, vec2i(pixel.at.xy), 0).xy);
    let open = openness(pixel.at.xy, position, metres);
    var light = vec3f(0.0);
    let scale = select(lights.unlit_scale, 1.0, surface.lit > 0.1);
    var emitted_share = scale;
    var sunlit_air = 1.0;
    if surface.lit > 0.5 {
        let reflected = shade(Point(pixel.at.xy, position, surface.normal, surface.albedo, surface.roughness, surface.metallic, surface.occlusion * open));
        light = reflected.diffuse + reflected.specular;
        sunlit_air = reflected.sunlit_air;
    } else if !is_lit_by(SUN) && surface.lit > 0.1 {
        // Baked light has its own shade in the corners, but too coarse to show small ones.
        emitted_share = mix(1.0, open, 0.7);
        light = surface.albedo * headlamp(position, surface.normal) / PI;
    }
    let air = haze(position, sunlit_air);
    return vec4f(mix(light, air.rgb * scale, air.a), emitted_share * (1.0 - air.a));
}

// The ambient occlusion, brought up from half size by the texels that lie on this surface.
fn openness(pixel: vec2f, position: vec3f, metres: f32) -> f32 {
    if !is_lit_by(AMBIENT_OCCLUSION) {
        return 1.0;
    }
    let past_pivot = metres - length(frame.pivot);
    let taps = transpose(mat2x2f(load(occlusion_target, 0.5 * pixel).rg, load(occlusion_target, 0.5 * pixel + 0.5).rg));
    let weights = saturate(1.0 - abs(taps[1] - past_pivot) * (1.0 / surface_tolerance(occlusion_parameters, past_pivot)));
    let sum = vec2f(dot(weights, taps[0]), weights.x + weights.y) + 1e-3;
    // It belongs to the uncut world, so the body and whatever shows through the hole get none.
    let same_surface = saturate(2.0 - abs(metres_deep(load(uncut_depth, pixel).r) - metres) / (0.005 + 1e-5 * metres));
    return saturate(mix(1.0, sum.x / sum.y, occlusion_parameters.strength * same_surface));
}

// The sky with the sun's disc. Below the horizon it dims, so that a level with no ground still stands out.
@fragment
fn open_sky(pixel: Pixel) -> @location(0) vec4f {
    let direction = normalize(pixel.jittered_ray);
    let disc = smoothstep(0.99988, 0.99995, dot(direction, lights.sun_direction)) * step(0.0, direction.y);
    let below = mix(vec3f(1.0), vec3f(0.3, 0.36, 0.44), smoothstep(0.0, 0.6, -direction.y));
    let cloud = clouds(direction);
    return vec4f(mix(sky(direction) * below + 6.0 * disc * lights.sun_irradiance, cloud.rgb, cloud.a), 0.0);
}
