// A material, read at one fragment. Each pipeline is specialised to the features that its materials use.
#import dither::gradient_noise
#import frame::frame
#import mesh::{Fragment, Instance, Vertex, place}

// The bits of `ShaderKey::features` in the renderer.
@id(0) override FEATURES: u32 = 0u;
const BASE_COLOR_TEXTURE: u32 = 1u;
const METALLIC_ROUGHNESS_TEXTURE: u32 = 2u;
const NORMAL_TEXTURE: u32 = 4u;
const OCCLUSION_TEXTURE: u32 = 8u;
const EMISSIVE_TEXTURE: u32 = 16u;
const LIGHTMAP: u32 = 32u;
// A texture's bit, moved up this far, says that it reads the second UV.
const SECOND_UV_SHIFT: u32 = 6u;
const GRID: u32 = 2048u;
const UNLIT: u32 = 4096u;
const BAKED: u32 = 8192u;
const MASKED: u32 = 16384u;
const WATER: u32 = 32768u;
const ADDED: u32 = 65536u;
const SECOND_COLOR_TEXTURE: u32 = 131072u;
const LIT_BY_VERTEX: u32 = 262144u;

// `LIGHTMAP_RANGE` in the scene.
const LIGHTMAP_RANGE: f32 = 4.0;
// `BUMP_BASIS` in the scene, by columns.
const BUMP_BASIS = mat3x3f(0.816497, 0.0, 0.57735, -0.408248, 0.707107, 0.57735, -0.408248, -0.707107, 0.57735);

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_color_texture: texture_2d<f32>;
@group(1) @binding(2) var base_color_sampler: sampler;
@group(1) @binding(3) var metallic_roughness_texture: texture_2d<f32>;
@group(1) @binding(4) var metallic_roughness_sampler: sampler;
@group(1) @binding(5) var normal_texture: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var occlusion_texture: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var emissive_texture: texture_2d<f32>;
@group(1) @binding(10) var emissive_sampler: sampler;
@group(1) @binding(11) var lightmap: texture_2d<f32>;
@group(1) @binding(12) var lightmap_sampler: sampler;
@group(1) @binding(13) var second_color_texture: texture_2d<f32>;
@group(1) @binding(14) var second_color_sampler: sampler;

struct Surface {
    albedo: vec3f,
    alpha: f32,
    normal: vec3f,
    roughness: f32,
    emitted: vec3f,
    metallic: f32,
    occlusion: f32,
    // 1 if it is lit, a third if its light is baked into `emitted`, and 0 if it is unlit.
    lit: f32,
}

fn has(feature: u32) -> bool {
    return (FEATURES & feature) != 0u;
}

fn uv_of(texture: u32, fragment: Fragment) -> vec2f {
    return select(fragment.uvs.xy, fragment.uvs.zw, has(texture << SECOND_UV_SHIFT));
}

// Places a vertex, and tints it by its baked light if it has its own.
fn place_lit(vertex: Vertex, instance: Instance) -> Fragment {
    var fragment = place(vertex, instance);
    if has(LIT_BY_VERTEX) {
        let texel = u32(instance.cell_and_first_light.w) + u32(vertex.second_uv.x);
        let width = textureDimensions(lightmap).x;
        fragment.color *= vec4f(LIGHTMAP_RANGE * textureLoad(lightmap, vec2u(texel % width, texel / width), 0).rgb, 1.0);
    }
    return fragment;
}

fn base_color(fragment: Fragment) -> vec4f {
    var color = material.base_color * fragment.color;
    if has(BASE_COLOR_TEXTURE) {
        color *= base_color_texel(uv_of(BASE_COLOR_TEXTURE, fragment));
    }
    if has(SECOND_COLOR_TEXTURE) {
        let second = textureSample(second_color_texture, second_color_sampler, fragment.uvs.xy).rgb;
        color = vec4f(mix(second * material.base_color.rgb * fragment.color.rgb, color.rgb, fragment.color.a), material.base_color.a);
    }
    return color;
}

// Filtered by the sampler or, with `Caps::filters_in_shader`, by a row of taps along the pixel's footprint.
fn base_color_texel(uv: vec2f) -> vec4f {
#ifdef FILTERS_IN_SHADER
    let size = vec2f(textureDimensions(base_color_texture));
    let texels = vec2f(length(dpdx(uv) * size), length(dpdy(uv) * size));
    let along = select(dpdy(uv), dpdx(uv), texels.x > texels.y);
    let longest = max(max(texels.x, texels.y), 1e-6);
    let stretch = clamp(longest / max(min(texels.x, texels.y), 1.0), 1.0, frame.anisotropy_taps);
    let taps = i32(round(stretch));
    var sum = vec4f(0.0);
    var tap = 0;
    // There is always a first tap, so the test comes last. A test at the top would cost Mesa one more run of the body.
    loop {
        sum += textureSampleLevel(base_color_texture, base_color_sampler, uv + along * ((f32(tap) + 0.5) / f32(taps) - 0.5), log2(longest / stretch));
        tap++;
        if tap >= taps {
            break;
        }
    }
    return sum / f32(taps);
#else
    return textureSample(base_color_texture, base_color_sampler, uv);
#endif
}

// In a cut-out's smaller levels, alpha is the share that is solid. No one cutoff could keep that share of the pixels, and
// a fence would vanish with distance. So there the cutoff becomes a dither.
fn is_masked_out(alpha: f32, fragment: Fragment) -> bool {
    if !has(MASKED) {
        return false;
    }
    if !has(BASE_COLOR_TEXTURE) {
        return alpha < material.alpha_cutoff;
    }
    let texel = uv_of(BASE_COLOR_TEXTURE, fragment) * vec2f(textureDimensions(base_color_texture));
    let footprint = vec2f(length(dpdx(texel)), length(dpdy(texel)));
    let texels_in_a_pixel = max(min(footprint.x, footprint.y), 0.25 * max(footprint.x, footprint.y));
    let tint = material.base_color.a * fragment.color.a;
    let noise = 0.01 + 0.98 * fract(gradient_noise(fragment.pixel.yx) + frame.noise_shift);
    return tint < material.alpha_cutoff || alpha < mix(material.alpha_cutoff, tint * noise, saturate(texels_in_a_pixel - 1.0));
}

fn surface_at(fragment: Fragment, front: bool) -> Surface {
    let color = base_color(fragment);
    var normal = normalize(fragment.normal);
    var surface = Surface(color.rgb, color.a, normal, material.roughness, material.emissive * fragment.glow, material.metallic, 1.0, 1.0);
    if has(GRID) {
        surface.albedo *= grid(fragment.position + frame.grid_origin, normal);
    }
    if has(METALLIC_ROUGHNESS_TEXTURE) {
        let texel = textureSample(metallic_roughness_texture, metallic_roughness_sampler, uv_of(METALLIC_ROUGHNESS_TEXTURE, fragment));
        surface.roughness *= texel.g;
        surface.metallic *= texel.b;
    }
    if has(NORMAL_TEXTURE) {
        normal = mapped_normal(fragment, normal);
    }
    surface.normal = select(-normal, normal, front);
    if has(OCCLUSION_TEXTURE) {
        surface.occlusion = mix(1.0, textureSample(occlusion_texture, occlusion_sampler, uv_of(OCCLUSION_TEXTURE, fragment)).r, material.occlusion_strength);
    }
    if has(EMISSIVE_TEXTURE) {
        surface.emitted *= textureSample(emissive_texture, emissive_sampler, uv_of(EMISSIVE_TEXTURE, fragment)).rgb;
    }
    if has(WATER) {
        // At a slant it mirrors more, and shows less of its bed.
        let slant = 1.0 - abs(dot(surface.normal, normalize(fragment.position)));
        surface.alpha = mix(surface.alpha, 1.0, slant * slant * slant);
    }
    if has(UNLIT) {
        surface.emitted = surface.albedo;
        surface.lit = 0.0;
    }
    if has(BAKED) {
        surface.emitted += surface.albedo * baked_light(fragment);
        surface.lit = 1.0 / 3.0;
    }
    return surface;
}

fn baked_light(fragment: Fragment) -> vec3f {
    if !has(LIGHTMAP) || has(LIT_BY_VERTEX) {
        return vec3f(1.0);
    }
    // A smaller level would mix in the neighbours in the atlas.
    var light = LIGHTMAP_RANGE * textureSampleLevel(lightmap, lightmap_sampler, fragment.uvs.zw, 0.0).rgb;
    if has(NORMAL_TEXTURE) {
        // Radiosity normal mapping (Mitchell et al., "Shading in Valve's Source Engine", 2006).
        let shares = LIGHTMAP_RANGE * textureSampleLevel(lightmap, lightmap_sampler, fragment.uvs.zw + vec2f(0.0, 0.5), 0.0).rgb;
        let bump = textureSample(normal_texture, normal_sampler, fragment.uvs.xy).xyz * 2.0 - 1.0;
        let leans = saturate(bump * vec3f(1.0, -1.0, 1.0) * BUMP_BASIS) + 1e-3;
        light *= dot(leans * leans, shares) / dot(leans, leans);
    }
    return light;
}

// Where the mesh has no tangents, they come from how position and UV change across the screen.
fn mapped_normal(fragment: Fragment, normal: vec3f) -> vec3f {
    let uv = uv_of(NORMAL_TEXTURE, fragment);
    // Two sets of ripples cross on water. Each drifts a whole number of tiles before the clock wraps.
    let drift = select(vec2f(0.0), vec2f(0.03, 0.01) * frame.seconds, has(WATER));
    var bump = textureSample(normal_texture, normal_sampler, uv + drift).xyz * 2.0 - 1.0;
    if has(WATER) {
        bump += vec3f(textureSample(normal_texture, normal_sampler, 0.63 * uv - drift.yx).xy * 2.0 - 1.0, 0.0);
    }
    let uv_x = dpdx(uv);
    let uv_y = dpdy(uv);
    let position_x = dpdx(fragment.position);
    let position_y = dpdy(fragment.position);
    let handedness = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    let has_tangent = abs(fragment.tangent.w) > 0.5;
    let along_u = flattened(select(handedness * (position_x * uv_y.y - position_y * uv_x.y), fragment.tangent.xyz, has_tangent), normal);
    let along_v = select(flattened(handedness * (position_y * uv_x.x - position_x * uv_y.x), normal), cross(along_u, normal) * sign(fragment.tangent.w), has_tangent);
    // A normal map's green points up the image, and V points down it.
    return normalize((along_u * bump.x - along_v * bump.y) * material.normal_scale + normal * max(bump.z, 0.01));
}

fn flattened(direction: vec3f, normal: vec3f) -> vec3f {
    let in_plane = direction - normal * dot(direction, normal);
    return in_plane * inverseSqrt(max(dot(in_plane, in_plane), 1e-36));
}

// Lines every metre and every ten, over a faint chequer. Floors are a little cooler than walls.
fn grid(position: vec3f, normal: vec3f) -> vec3f {
    let facing = abs(normal);
    let is_floor = facing.y > 0.6;
    let at = select(select(position.xy, position.zy, facing.x > facing.z + 0.01), position.xz, is_floor);
    let footprint = max(fwidth(at), vec2f(1e-5));
    let squares = clamp((0.5 - abs(2.0 * fract(at * 0.5 + 0.25) - 1.0)) / (0.5 * footprint), vec2f(-1.0), vec2f(1.0));
    let chequer = 1.0 + 0.05 * squares.x * squares.y * saturate(1.5 - max(footprint.x, footprint.y));
    let lines = (1.0 - 0.35 * lines_at(at, footprint, 0.025)) * (1.0 - 0.35 * lines_at(at * 0.1, footprint * 0.1, 0.008));
    return chequer * lines * select(vec3f(1.12, 1.04, 0.92), vec3f(0.8, 0.85, 0.92), is_floor);
}

// The share of a pixel that lines of `width` at whole numbers cover: a box filter, taken from their integral.
fn lines_at(at: vec2f, footprint: vec2f, width: f32) -> f32 {
    let start = fract(at) + 0.5 * (width - footprint);
    let end = start + footprint;
    let covered = (floor(end) - floor(start)) * width + min(fract(end), vec2f(width)) - min(fract(start), vec2f(width));
    let clear = 1.0 - covered / footprint;
    return 1.0 - clear.x * clear.y;
}
