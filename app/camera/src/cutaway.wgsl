// The hole through whatever hides the body. It imports nothing, so another renderer can take it as it is.
// Positions are relative to the lens. `Cutaway::progress` in boomcam-camera states the same cut.

struct Cutaway {
    lower: vec3f,
    radius: f32,
    upper: vec3f,
    strength: f32,
    // Their fourth components are the vector part of the quaternion that turns Y to up.
    floor_ramps: array<vec4f, 3>,
    floor: f32,
    softness: f32,
    depth_margin: f32,
}

// How much of a surface to dissolve, from 0 to 1. `normal` is its face's, of any length and either way round.
fn cutaway_progress(cut: Cutaway, position: vec3f, normal: vec3f) -> f32 {
    let ray = normalize(position);
    let axis = cut.upper - cut.lower;
    let lower_across = cut.lower - ray * dot(cut.lower, ray);
    let axis_across = axis - ray * dot(axis, ray);
    let along = saturate(-dot(lower_across, axis_across) / max(dot(axis_across, axis_across), 1e-12));
    let nearest = cut.lower + axis * along;

    let offset = cutaway_upright(cut, position - cut.lower).xz;
    let climbs = vec3f(floor_climb(cut.floor_ramps[0], offset), floor_climb(cut.floor_ramps[1], offset), floor_climb(cut.floor_ramps[2], offset));
    let above_floor = cutaway_upright(cut, position).y > cut.floor + max(max(climbs.x, climbs.y), max(climbs.z, 0.0));
    let is_nearer = dot(nearest - position, ray) >= cut.depth_margin;
    let is_between = sign(dot(normal, position)) * dot(normal, nearest - position) > 0.0;
    let core = cut.radius * (1.0 - cut.softness);
    let outside = saturate((length(lower_across + axis_across * along) - core) / max(cut.radius - core, 1e-6));
    return select(0.0, cut.strength * (1.0 - outside * outside * (3.0 - 2.0 * outside)), above_floor && is_nearer && is_between);
}

// A vector in the axes whose Y is up.
fn cutaway_upright(cut: Cutaway, vector: vec3f) -> vec3f {
    let axis = -vec3f(cut.floor_ramps[0].w, cut.floor_ramps[1].w, cut.floor_ramps[2].w);
    let scalar = sqrt(max(1.0 - dot(axis, axis), 0.0));
    return vector + 2.0 * cross(axis, cross(axis, vector) + scalar * vector);
}

fn floor_climb(ramp: vec4f, offset: vec2f) -> f32 {
    return min(dot(ramp.xy, offset), ramp.z);
}
