// The light at a point, from the grids of probes. The crate `boomcam-light` traces them and describes the grids.

// The constants of `grid.rs` in that crate.
const GRIDS: u32 = 5u;
const WINDOW_BRICKS: vec3u = vec3u(10u, 6u, 10u);
const REACH: vec3f = vec3f(17.0, 9.0, 17.0);
// A point is lifted this many cells along its normal and toward the lens, clear of its own surface's plane.
const NORMAL_LIFT: f32 = 0.2;
const VIEW_LIFT: f32 = 0.06;
// A probe's weight fades over this many cells in front of one of its planes, so that the plane's far parts leave no line.
const PLANE_FADE: f32 = 0.4;
// Behind a plane that is not strict, a probe keeps the square of this as its weight.
const LENIENCE: f32 = 0.22;
// Where no probe sees a point, the grids before this one give it their darkest fully trusted probes, since it must be in a cramped
// place. The later grids are too coarse to tell, and pass it on.
const FIRST_COARSE_GRID: u32 = 2u;

struct Probes {
    // The light under an open sky, on a face that looks along +X, -X, +Y, -Y, +Z and -Z.
    open_sky: array<vec4f, 6>,
    // The focus in each grid's cells, and the cells in a metre.
    grids: array<vec4f, GRIDS>,
    focus: vec3f,
    // 1 if the probes are used, or else 0.
    are_used: f32,
}

@group(2) @binding(0) var<uniform> probes: Probes;
// A row for each brick. `probe_texels` in `stage/light.rs` gives a probe's three texels.
@group(2) @binding(1) var probe_store: texture_2d<u32>;

// What a white face reflects if it looks along each axis, or against it. A column is an axis.
struct Cube {
    along: mat3x3f,
    against: mat3x3f,
    // How open it is to the sky, as `Probe::sky` in `boomcam-light` says.
    sky: f32,
}

fn facing(cube: Cube, normal: vec3f) -> vec3f {
    let along = max(normal, vec3f(0.0));
    let against = min(normal, vec3f(0.0));
    return cube.along * (along * along) + cube.against * (against * against);
}

fn plus_scaled(sum: Cube, cube: Cube, scale: f32) -> Cube {
    return Cube(sum.along + cube.along * scale, sum.against + cube.against * scale, sum.sky + cube.sky * scale);
}

// Each grid in turn takes its share of what the finer ones have left, and the open sky takes the rest.
fn probe_light(position: vec3f, normal: vec3f) -> Cube {
    let from_focus = position - probes.focus;
    let reaches = abs(from_focus) / REACH;
    let metres_per_reach = max(max(reaches.x, reaches.y), reaches.z);
    let lift = NORMAL_LIFT * normal - VIEW_LIFT * normalize(position);
    var grid = 0u;
    for (var finer = 0u; finer < GRIDS - 1u; finer++) {
        grid += u32(metres_per_reach * probes.grids[finer].w >= 0.97);
    }
    var light = Cube();
    var left = 1.0;
    // There is always a first grid, so the test comes last. A test at the top would cost Mesa one more run of the body.
    loop {
        let place = probes.grids[grid];
        let in_window = probes.are_used * (1.0 - smoothstep(0.65, 0.97, metres_per_reach * place.w));
        let cell = cell_light(grid, place.xyz + clamp(from_focus * place.w + lift, -REACH, REACH));
        let is_seen = saturate(cell.weight * select(1e3, 1e14, grid < FIRST_COARSE_GRID));
        let share = left * in_window * cell.presence * is_seen;
        light = plus_scaled(light, cell.sum, share / max(cell.weight, 1e-20));
        left -= share;
        grid++;
        if grid >= GRIDS || left * probes.are_used < 1e-4 {
            break;
        }
    }
    let sky = probes.open_sky;
    let open = Cube(mat3x3f(sky[0].rgb, sky[2].rgb, sky[4].rgb), mat3x3f(sky[1].rgb, sky[3].rgb, sky[5].rgb), 1.0);
    return plus_scaled(light, open, left);
}

struct CellLight {
    // The eight probes' light times their weights, and the sum of those weights.
    sum: Cube,
    weight: f32,
    // How far the grid counts here.
    presence: f32,
}

fn cell_light(grid: u32, cells: vec3f) -> CellLight {
    var light = CellLight();
    var corner = 0u;
    loop {
        let cell = vec3u(vec3i(floor(cells))) + ((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
        let brick = (cell >> vec3u(2u)) % WINDOW_BRICKS;
        let within = cell & vec3u(3u);
        let row = brick.x + WINDOW_BRICKS.x * (brick.y + WINDOW_BRICKS.y * (brick.z + WINDOW_BRICKS.z * grid));
        let column = 3u * (within.x + 4u * within.y + 16u * within.z);
        let along = textureLoad(probe_store, vec2u(column, row), 0);
        let against = textureLoad(probe_store, vec2u(column + 1u, row), 0);
        let planes = textureLoad(probe_store, vec2u(column + 2u, row), 0);
        let scale = bitcast<f32>(along.w);
        // Its presence, its trust, its sky, and the share of its planes that are strict.
        let facts = unpack4x8unorm(against.w);

        let offset = cells - vec3f(vec3i(cell));
        let nearness = 1.0 - abs(offset);
        let presence = nearness.x * nearness.y * nearness.z * facts.x;
        let point = vec4f(offset, 2.0);
        let heights = point * mat4x4f(unpack4x8snorm(planes.x), unpack4x8snorm(planes.y), unpack4x8snorm(planes.z), unpack4x8snorm(planes.w));
        let in_front = saturate((heights + 0.03) / PLANE_FADE);
        let is_lenient = step(vec4f(facts.w), vec4f(0.1, 0.35, 0.6, 0.85));
        let passed = max(in_front, is_lenient * LENIENCE);
        let least = min(min(passed.x, passed.y), min(passed.z, passed.w));
        let last_resort = 1e-9 * step(1.0, facts.y) / (scale + 0.01);
        let weight = presence * facts.y * (least * least + last_resort);
        light.sum = plus_scaled(light.sum, Cube(faces(along.xyz, scale), faces(against.xyz, scale), facts.z), weight);
        light.weight += weight;
        light.presence += presence;
        corner++;
        if corner >= 8u {
            break;
        }
    }
    return light;
}

fn faces(words: vec3u, scale: f32) -> mat3x3f {
    return mat3x3f(face(words.x, scale), face(words.y, scale), face(words.z, scale));
}

fn face(word: u32, scale: f32) -> vec3f {
    let stored = unpack4x8unorm(word);
    return stored.rgb * (stored.a * stored.a * scale);
}
