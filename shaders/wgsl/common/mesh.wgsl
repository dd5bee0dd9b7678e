// The vertex stage of every pass that draws meshes.
#import frame::frame

// `CELL_METRES` in `instance_data.rs`, which says what a cell is for.
const CELL_METRES: f32 = 16.0;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) second_uv: vec2f,
    @location(4) color: vec4f,
    @location(14) tangent: vec4f,
}

// `InstanceData` in the renderer. Locations 8 to 10 hold its motion, which only `motion_vectors.wgsl` reads.
struct Instance {
    // The rows of cell_from_model.
    @location(5) row_x: vec4f,
    @location(6) row_y: vec4f,
    @location(7) row_z: vec4f,
    @location(11) cell_and_first_light: vec4i,
    @location(12) glow_and_dither_lane: vec2f,
    @location(15) depth_scale: f32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // The first UV, then the second.
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat) glow: f32,
    @location(5) @interpolate(flat) dither_lane: f32,
    // With its handedness last. It is zero if the mesh has none.
    @location(6) tangent: vec4f,
}

// A normal is transformed by the inverse transpose, so that it stays square to a stretched surface. That matrix is the
// cofactors divided by the determinant, of which only the sign matters here.
fn world_normal(normal: vec3f, instance: Instance) -> vec3f {
    let x = instance.row_x.xyz;
    let y = instance.row_y.xyz;
    let z = instance.row_z.xyz;
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    let turned = normal * cofactors * sign(dot(x, cofactors[0]));
    return turned * inverseSqrt(max(dot(turned, turned), 1e-36));
}

fn place(vertex: Vertex, instance: Instance) -> Fragment {
    let rows = mat3x4f(instance.row_x, instance.row_y, instance.row_z);
    let in_cell = vec3f(instance.row_x.w, instance.row_y.w, instance.row_z.w);
    let cells = instance.cell_and_first_light.xyz - frame.lens_cell.xyz;
    let origin = vec3f(cells) * CELL_METRES + (in_cell - frame.lens_in_cell.xyz);
    let position = vec4f(vertex.position, 0.0) * rows + origin;
    let normal = world_normal(vertex.normal, instance);
    let mirror = sign(dot(instance.row_x.xyz, cross(instance.row_y.xyz, instance.row_z.xyz)));
    let tangent = vec4f(vec4f(vertex.tangent.xyz, 0.0) * rows, vertex.tangent.w * mirror);
    var clip = frame.clip_from_world * vec4f(position, 1.0);
    clip.z *= instance.depth_scale;
    let jitter = vec4f(frame.jitter * frame.pixel * vec2f(2.0, -2.0) * clip.w, 0.0, 0.0);
    let uvs = vec4f(vertex.uv, vertex.second_uv);
    let look = instance.glow_and_dither_lane;
    return Fragment(clip + jitter, position, normal, uvs, vertex.color, look.x, look.y, tangent);
}
