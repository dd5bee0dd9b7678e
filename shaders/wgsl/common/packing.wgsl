// A surface in the G-buffer's 64 bits.

struct Stored {
    albedo: vec3f,
    occlusion: f32,
    normal: vec3f,
    roughness: f32,
    metallic: f32,
    // As in `Surface`.
    lit: f32,
}

// The first word is the albedo's square root in 3x8 bits, the occlusion in 6 and `lit` in 2. The second is the normal,
// folded on to an octahedron, in 2x10 bits, the roughness in 7 and the metalness in 5.
const FIRST_MOST: vec4f = vec4f(255.0, 255.0, 255.0, 63.0);
const FIRST_SHIFTS: vec4u = vec4u(0u, 8u, 16u, 24u);
// An even top level for the normal, so that the axes are exact.
const SECOND_MOST: vec4f = vec4f(1022.0, 1022.0, 127.0, 31.0);
const SECOND_SHIFTS: vec4u = vec4u(0u, 10u, 20u, 27u);

fn to_words(stored: Stored) -> vec2u {
    let flat = stored.normal / dot(abs(stored.normal), vec3f(1.0));
    let folded = select(flat.xz, (1.0 - abs(flat.zx)) * signs(flat.xz), flat.y < 0.0);
    let first = to_word(vec4f(sqrt(saturate(stored.albedo)), stored.occlusion), FIRST_MOST, FIRST_SHIFTS);
    let second = to_word(vec4f(0.5 * folded + 0.5, stored.roughness, stored.metallic), SECOND_MOST, SECOND_SHIFTS);
    return vec2u(first | (u32(3.0 * stored.lit + 0.5) << 30u), second);
}

fn from_words(words: vec2u) -> Stored {
    let first = vec4f(vec4i((vec4u(words.x) >> FIRST_SHIFTS) & vec4u(255u, 255u, 255u, 63u))) * (1.0 / FIRST_MOST);
    let second = vec4f(vec4i((vec4u(words.y) >> SECOND_SHIFTS) & vec4u(1023u, 1023u, 127u, 31u))) * (1.0 / SECOND_MOST);
    let folded = 2.0 * second.xy - 1.0;
    let height = 1.0 - abs(folded.x) - abs(folded.y);
    let across = folded + min(height, 0.0) * signs(folded);
    let normal = normalize(vec3f(across.x, height, across.y));
    return Stored(first.rgb * first.rgb, first.a, normal, second.z, second.w, f32(i32(words.x >> 30u)) * (1.0 / 3.0));
}

fn to_word(values: vec4f, most: vec4f, shifts: vec4u) -> u32 {
    let fields = vec4u(vec4i(saturate(values) * most + 0.5)) << shifts;
    return fields.x | fields.y | fields.z | fields.w;
}

fn signs(values: vec2f) -> vec2f {
    return select(vec2f(1.0), vec2f(-1.0), values < vec2f(0.0));
}
