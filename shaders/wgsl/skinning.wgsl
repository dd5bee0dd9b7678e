// Poses one body. A vertex is packed more tightly than a WGSL struct can be, so it is read and written as words.

const VERTEX_WORDS: u32 = 13;
// Where the normal and the tangent start in a vertex. The position comes first.
const NORMAL: u32 = 3;
const TANGENT: u32 = 12;

struct Skin {
    joints: vec4u,
    weights: vec4f,
}

// Each matrix holds the rows of a transform from the bind pose.
struct Joint {
    to_model: mat3x4f,
    // To where it was a frame ago, relative to the lens.
    to_previous: mat3x4f,
}

@group(0) @binding(0) var<storage> bind_pose: array<u32>;
@group(0) @binding(1) var<storage> skins: array<Skin>;
@group(0) @binding(2) var<storage> joints: array<Joint>;
@group(0) @binding(3) var<storage, read_write> posed: array<u32>;
@group(0) @binding(4) var<storage, read_write> previous_positions: array<f32>;

@compute @workgroup_size(64)
fn pose(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&skins) {
        return;
    }
    let skin = skins[id.x];
    var to_model = mat3x4f();
    var to_previous = mat3x4f();
    for (var index = 0; index < 4; index++) {
        if skin.weights[index] > 0.0 {
            let joint = joints[skin.joints[index]];
            to_model += joint.to_model * skin.weights[index];
            to_previous += joint.to_previous * skin.weights[index];
        }
    }

    let first = id.x * VERTEX_WORDS;
    let position = vec4f(read_vector(first), 1.0);
    write_vector(first, position * to_model);
    write_vector(first + NORMAL, vec4f(read_vector(first + NORMAL), 0.0) * to_model);

    // A vertex with no tangent has zeros, and keeps them.
    let tangent = unpack4x8snorm(bind_pose[first + TANGENT]);
    let turned = vec4f(tangent.xyz, 0.0) * to_model;
    posed[first + TANGENT] = pack4x8snorm(vec4f(turned * inverseSqrt(max(dot(turned, turned), 1e-36)), tangent.w));

    let previous = position * to_previous;
    previous_positions[3 * id.x] = previous.x;
    previous_positions[3 * id.x + 1] = previous.y;
    previous_positions[3 * id.x + 2] = previous.z;
}

fn read_vector(first: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(bind_pose[first], bind_pose[first + 1], bind_pose[first + 2]));
}

fn write_vector(first: u32, vector: vec3f) {
    let words = bitcast<vec3u>(vector);
    posed[first] = words.x;
    posed[first + 1] = words.y;
    posed[first + 2] = words.z;
}
