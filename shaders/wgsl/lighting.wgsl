// Lights the G-buffer and draws the sky. The output's alpha is how much of the emitted light the haze lets through.
#import frame::{frame, metres_deep, ray_through}
#import lights::{lights, sky}
#import screen::screen_corner
#import shading::{Point, haze, shade}

@group(1) @binding(0) var depth_target: texture_2d<f32>;
@group(1) @binding(1) var albedo_occlusion: texture_2d<f32>;
@group(1) @binding(2) var normal_lit: texture_2d<f32>;
@group(1) @binding(3) var roughness_metallic: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = vec2i(pixel.xy);
    let depth = textureLoad(depth_target, texel, 0).r;
    let ray = ray_through(pixel.xy);
    if depth == 0.0 {
        return vec4f(background(normalize(ray)), 0.0);
    }
    let position = ray * metres_deep(depth);
    let normal = textureLoad(normal_lit, texel, 0);
    var light = vec3f(0.0);
    if normal.a > 0.5 {
        let albedo = textureLoad(albedo_occlusion, texel, 0);
        let finish = textureLoad(roughness_metallic, texel, 0);
        let reflected = shade(Point(position, normalize(normal.xyz * 2.0 - 1.0), albedo.rgb, finish.r, finish.g, albedo.a));
        light = reflected.diffuse + reflected.specular;
    }
    let air = haze(position);
    return vec4f(mix(light, air.rgb, air.a), 1.0 - air.a);
}

// The sky with the sun's disc. Below the horizon it dims, so that a level with no ground still stands out.
fn background(direction: vec3f) -> vec3f {
    let disc = smoothstep(0.99988, 0.99995, dot(direction, lights.sun_direction)) * step(0.0, direction.y);
    let below = mix(vec3f(1.0), vec3f(0.3, 0.36, 0.44), smoothstep(0.0, 0.6, -direction.y));
    return sky(direction) * below + 6.0 * disc * lights.sun_irradiance;
}
