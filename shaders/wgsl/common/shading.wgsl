// The light that a surface sends to the lens: glTF's metallic-roughness model under the sun, sky and lamps.
#import frame::{as_varying, frame}
#import lamp::lamp_irradiance
#import lights::{LAMPS, PI, SUN, ambient, is_lit_by, lamplight, lights, open_light, sky, sunlight}
#import local_light::toward

struct Point {
    pixel: vec2f,
    position: vec3f,
    normal: vec3f,
    albedo: vec3f,
    roughness: f32,
    metallic: f32,
    occlusion: f32,
}

// The two are kept apart, because glass fades the first with its alpha and not the second.
struct Reflected {
    diffuse: vec3f,
    specular: vec3f,
    // What the specular part mirrors, apart from the sun and the lamps.
    surroundings: vec3f,
    // How much of the air in front of the point is sunlit, from 0 to 1.
    sunlit_air: f32,
}

fn shade(point: Point) -> Reflected {
    let to_lens = -normalize(point.position);
    let facing = clamp(dot(point.normal, to_lens), 1e-3, 1.0);
    let tint = mix(vec3f(0.04), point.albedo, point.metallic);

    if !is_lit_by(SUN) {
        let baked = open_light(point.normal);
        let light = baked * point.occlusion + headlamp(point.position, point.normal) / PI;
        return Reflected(light * point.albedo, light * tint * fifth_power(1.0 - facing), light * 0.25, 1.0);
    }
    let around = ambient(point.pixel, point.position, point.normal);
    let outdoors = smoothstep(0.2, 0.65, around.sky);
    let mirrored = reflect(-to_lens, point.normal);
    let sharpness = saturate(1.0 - 1.6 * point.roughness) * saturate(1.0 + 4.0 * mirrored.y);
    let surroundings = mix(toward(around, mirrored), sky(mirrored), sharpness * outdoors);
    let grazing = max(vec3f((1.0 - point.roughness) * (1.0 - point.roughness)), tint);
    var irradiance = toward(around, point.normal) * PI * point.occlusion;
    var specular = surroundings * mix(tint, grazing, fifth_power(1.0 - facing)) * point.occlusion;

    let sun_angle = dot(point.normal, lights.sun_direction);
    if sun_angle > 0.0 {
        // The shadow map lets specks of sun through the corners of walls that have no thickness. They would glare in a
        // sealed room once the exposure has risen, so there the probes overrule it.
        let may_be_sunlit = saturate(100.0 * around.sky + smoothstep(0.3, 0.6, lights.unlit_scale));
        let sun = lights.sun_irradiance * sun_angle * may_be_sunlit * sunlight(point.position, point.normal);
        irradiance += sun;
        specular += sun * highlight(point, tint, to_lens, lights.sun_direction);
    }
    if is_lit_by(LAMPS) {
        let lamp = headlamp(point.position, point.normal);
        irradiance += lamp;
        specular += lamp * highlight(point, tint, to_lens, normalize(frame.pivot - point.position));
    }
    let lamp_count = u32(as_varying(f32(lights.lamp_count), point.position.x));
    for (var index = 0u; is_lit_by(LAMPS) && index < lamp_count; index++) {
        let lamp = lights.lamps[index];
        let offset = lamp.position - point.position;
        let square = max(dot(offset, offset), 0.01);
        let to_lamp = offset * inverseSqrt(square);
        let reached = lamplight(lamp, point.pixel, point.position, point.normal) * saturate(dot(point.normal, to_lamp));
        let light = lamp_irradiance(lamp, to_lamp, square) * reached;
        irradiance += light;
        specular += light * highlight(point, tint, to_lens, to_lamp);
    }
    // The air in a room is not sunlit. But a shaded place that is far off, and seen from daylight, is mostly behind open air.
    let is_seen_from_outside = smoothstep(40.0, 120.0, length(point.position)) * smoothstep(0.5, 0.9, lights.unlit_scale);
    let sunlit_air = max(outdoors, is_seen_from_outside * saturate(20.0 * around.sky));
    return Reflected(irradiance * point.albedo * (1.0 - point.metallic) / PI, min(specular, vec3f(50.0)), surroundings, sunlit_air);
}

fn headlamp(position: vec3f, normal: vec3f) -> vec3f {
    if !is_lit_by(LAMPS) {
        return vec3f(0.0);
    }
    let offset = frame.pivot - position;
    let to_lamp = normalize(offset);
    let cone = smoothstep(0.6, 0.95, -dot(to_lamp, frame.forward));
    return vec3f(1.0, 0.93, 0.8) * frame.headlamp * cone * saturate(dot(normal, to_lamp)) / (dot(offset, offset) + 6.0);
}

// GGX, with Hammon's approximation of Smith's visibility and Schlick's Fresnel.
fn highlight(point: Point, tint: vec3f, to_lens: vec3f, to_light: vec3f) -> vec3f {
    let halfway = normalize(to_lens + to_light);
    let alpha = max(point.roughness * point.roughness, 0.006);
    let aligned = saturate(dot(point.normal, halfway));
    let spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    let lens_angle = max(dot(point.normal, to_lens), 1e-3);
    let light_angle = max(dot(point.normal, to_light), 1e-3);
    let visibility = 0.5 / mix(2.0 * lens_angle * light_angle, lens_angle + light_angle, alpha);
    return spread * spread / PI * visibility * mix(tint, vec3f(1.0), fifth_power(1.0 - saturate(dot(to_lens, halfway))));
}

fn fifth_power(value: f32) -> f32 {
    let square = value * value;
    return square * square * value;
}

// The haze's colour, and how much of a point it hides. It starts at the pivot, so that zooming out fogs nothing.
fn haze(position: vec3f, sunlit_air: f32) -> vec4f {
    let metres = length(position);
    let past_pivot = max(metres - length(frame.pivot), 0.0);
    let hidden = 1.0 - exp(-frame.haze_per_metre * past_pivot * sunlit_air);
    return vec4f(sky(position / metres), hidden);
}
