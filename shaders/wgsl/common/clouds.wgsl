// One thin layer of cloud, at no distance that flight can reach.
#import lights::lights

fn lattice(cell: vec2f) -> f32 {
    let bits = vec2u(vec2i(cell) + 4096) * vec2u(1597334673u, 3812015801u);
    return f32(((bits.x ^ bits.y) * 1597334673u) >> 8u) / 16777216.0;
}

fn value_noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let near_row = mix(lattice(cell), lattice(cell + vec2f(1.0, 0.0)), blend.x);
    return mix(near_row, mix(lattice(cell + vec2f(0.0, 1.0)), lattice(cell + 1.0), blend.x), blend.y);
}

// The cloud's light, and how much of the sky it covers.
fn clouds(direction: vec3f) -> vec4f {
    var at = direction.xz / (max(direction.y, 0.0) + 0.18) * 1.5 + vec2f(3.0, 7.0);
    var density = 0.0;
    var weight = 0.485;
    for (var octave = 0; octave < 5; octave++) {
        density += weight * value_noise(at);
        at = mat2x2f(1.7, 1.3, -1.3, 1.7) * at;
        weight *= 0.52;
    }
    let sunlit = lights.sun_irradiance * (0.2 - 0.1 * smoothstep(0.62, 0.85, density));
    return vec4f(mix(lights.open_sky[2].rgb, lights.open_sky[3].rgb, 0.5) * 1.3 + sunlit, 0.92 * smoothstep(0.53, 0.72, density) * smoothstep(0.02, 0.16, direction.y));
}
