// Smooths the dither of a fading body. `ghost.rs` gives the method.
#import dither::GHOST_ALPHA
#import screen::load

@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var silhouette: texture_2d<f32>;

// Light times weight, with the sum of the weights last.
struct Layers {
    shell: vec4f,
    behind: vec4f,
    // The shell's scene alpha times its weight.
    alpha: f32,
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let own = load(light, pixel.xy);
    var layers = with_texel(Layers(), own, 8.0);
    layers = with_ring(layers, pixel.xy, vec2f(1.0, 0.0), 1.0);
    layers = with_ring(layers, pixel.xy, vec2f(1.0, 1.0), 0.4);
    layers = with_ring(layers, pixel.xy, vec2f(2.0, 0.0), 0.05);
    if load(silhouette, pixel.xy).b == 0.0 && !is_shell(own) || layers.shell.a == 0.0 || layers.behind.a == 0.0 {
        return own;
    }
    let opacity = layers.alpha / (layers.shell.a * GHOST_ALPHA);
    return vec4f(mix(layers.behind.rgb / layers.behind.a, layers.shell.rgb / layers.shell.a, opacity), own.a);
}

// Adds the texel at `offset`, and the three at quarter turns from it.
fn with_ring(so_far: Layers, pixel: vec2f, offset: vec2f, weight: f32) -> Layers {
    let turned = vec2f(-offset.y, offset.x);
    var layers = with_texel(so_far, load(light, pixel + offset), weight);
    layers = with_texel(layers, load(light, pixel - offset), weight);
    layers = with_texel(layers, load(light, pixel + turned), weight);
    return with_texel(layers, load(light, pixel - turned), weight);
}

fn with_texel(so_far: Layers, texel: vec4f, weight: f32) -> Layers {
    let of_shell = select(0.0, weight, is_shell(texel));
    let color = vec4f(texel.rgb, 1.0);
    return Layers(so_far.shell + color * of_shell, so_far.behind + color * (weight - of_shell), so_far.alpha + texel.a * of_shell);
}

fn is_shell(texel: vec4f) -> bool {
    return texel.a > 0.0 && texel.a < 0.5;
}
