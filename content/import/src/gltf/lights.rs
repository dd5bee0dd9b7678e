//! Punctual lights. Points and spots become lamps, and a directional light says where the sun stands.

use boomcam_scene::{Cone, Lamp, Scene};
use glam::{DVec3, Vec3};

use super::document::{Document, typed};
use super::nodes::Placed;

/// Blender multiplies its watts by this to give candela.
const LUMENS_PER_WATT: f32 = 683.0;
/// Exporters disagree on the unit. A lamp no brighter than this is taken as it is, and any other as candela.
const BRIGHTEST_UNITLESS: f32 = 200.0;
/// The same for Blender, which writes 54 candela for a lamp of one watt unless it is told otherwise.
const BRIGHTEST_UNITLESS_FROM_BLENDER: f32 = 50.0;
/// A lamp with no range ends where it gives this little.
const FAINT: f32 = 0.005;

pub(super) fn add(document: &Document<'_>, layout: &[Placed<'_>], scene: &mut Scene) {
    const EXTENSION: &str = "KHR_lights_punctual";
    let is_from_blender = document.json["asset"]["generator"].as_str().is_some_and(|name| name.contains("Blender"));
    let brightest_unitless = if is_from_blender { BRIGHTEST_UNITLESS_FROM_BLENDER } else { BRIGHTEST_UNITLESS };
    for placed in layout.iter().filter(|placed| placed.is_visible && placed.world_from_node.is_finite()) {
        let Some(index) = placed.json["extensions"][EXTENSION]["light"].as_u64() else { continue };
        let light = &document.json["extensions"][EXTENSION]["lights"][index as usize];
        let number = |value: &serde_json::Value, default: f32| {
            value.as_f64().map_or(default, |number| number.clamp(0.0, 1e9) as f32)
        };
        let way = placed.world_from_node.transform_vector3(DVec3::NEG_Z).normalize_or(DVec3::NEG_Y);
        let cone = Cone {
            direction: way.as_vec3(),
            inner_cosine: number(&light["spot"]["innerConeAngle"], 0.0).cos(),
            outer_cosine: number(&light["spot"]["outerConeAngle"], std::f32::consts::FRAC_PI_4).cos(),
        };
        let color = typed(&light["color"]).map_or(Vec3::ONE, Vec3::from_array).clamp(Vec3::ZERO, Vec3::ONE);
        let stated = number(&light["intensity"], 1.0);
        let intensity = if stated > brightest_unitless { stated / LUMENS_PER_WATT } else { stated };
        match light["type"].as_str() {
            Some("directional") => scene.sun = scene.sun.or((way.y < 0.0).then_some(-way)),
            Some(kind @ ("point" | "spot")) => scene.lamps.push(Lamp {
                position: placed.world_from_node.translation,
                intensity: color * intensity,
                range: number(&light["range"], f32::INFINITY) * document.source.options.scale as f32,
                cone: (kind == "spot").then_some(cone),
                prop: None,
            }),
            _ => {}
        }
    }
    for lamp in &mut scene.lamps {
        lamp.range = lamp.range.min((lamp.intensity.max_element() / FAINT).sqrt());
    }
    scene.lamps.retain(|lamp| lamp.range > 0.0);
}
