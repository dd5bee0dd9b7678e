// A point or spot lamp.

struct Lamp {
    position: vec3f,
    range: f32,
    intensity: vec3f,
    // With `cone_axis`, as `Lamp::cone_terms` in the scene gives them.
    cone_offset: f32,
    cone_axis: vec3f,
    // Which of the shadow maps is its own.
    map: f32,
}

// The irradiance on a face that is square to the lamp, by the fall-off and the cone of KHR_lights_punctual. `square` is
// the distance squared.
fn lamp_irradiance(lamp: Lamp, to_lamp: vec3f, square: f32) -> vec3f {
    let reach = square / (lamp.range * lamp.range);
    let cone = saturate(lamp.cone_offset - dot(lamp.cone_axis, to_lamp));
    return lamp.intensity * (saturate(1.0 - reach * reach) * cone * cone / square);
}
