//! The yard's moving parts: two buttons, for the portcullis and the flag; a trigger, for the hall's lamps; crates.

use boomcam_scene::{Behaviour, Bounds, Instance, Lamp, Prop, Roles, Scene};
use glam::{DVec3, Vec3, vec3};

use super::buildings::{HALL_CENTRE, HALL_EAVES};
use super::course::BANNER_COLORS;
use super::courtyard::GATE;
use super::{COMPOUND_MAX, Palette};
use crate::rgb;
use crate::solids::{Paint, Solids};

const GATE_CHANNEL: usize = 0;
const FLAG_CHANNEL: usize = 1;
const LAMP_CHANNEL: usize = 2;

const BUTTONS: [(&str, Vec3, usize); 2] =
    [("gate button", vec3(4.0, 1.52, 19.93), GATE_CHANNEL), ("flag button", vec3(5.2, 1.52, 19.93), FLAG_CHANNEL)];
const MAST: Vec3 = vec3(7.0, 0.0, 22.4);
const LAMP_HEIGHT: f32 = 3.4;
const LAMP_INTENSITY: Vec3 = vec3(6.0, 4.4, 2.6);
const LAMP_RANGE: f32 = 11.0;
const CRATE_SIDE: f32 = 0.8;

fn lamp_places() -> impl Iterator<Item = Vec3> {
    [-3.0, 3.0].into_iter().flat_map(|z| [-4.2, 0.0, 4.2].map(|x| HALL_CENTRE + vec3(x, LAMP_HEIGHT, z)))
}

/// The fixed things that the props sit on or hang from.
pub(super) fn fittings(solids: &mut Solids, palette: &Palette) {
    for (_, at, _) in BUTTONS {
        solids.post(palette.stone, at.with_y(0.0), 0.3, at.y - 0.13);
        solids.post(palette.trim, at - Vec3::Y * 0.13, 0.38, 0.08);
    }
    solids.lathe(palette.iron, MAST, &[(0.08, 0.0), (0.06, 7.4), (0.0, 7.6)], 8);
    for at in lamp_places() {
        solids.post(palette.iron.playing(Roles::SCENERY), at + Vec3::Y * 0.2, 0.03, HALL_EAVES - LAMP_HEIGHT - 0.5);
    }
}

pub(super) fn add(scene: &mut Scene, palette: &Palette) {
    let Scene { shapes, props, lamps, .. } = scene;
    let mut model = |build: &dyn Fn(&mut Solids)| {
        let mut solids = Solids::named("prop");
        build(&mut solids);
        solids.finish(shapes)
    };
    let mut place = |name: &str, instances: &[Instance], centre: Vec3, half_size: Vec3, behaviour: Behaviour| {
        let bounds = Bounds::around(centre.as_dvec3(), half_size.as_dvec3());
        props.push(Prop { name: name.into(), instances: instances.into(), bounds, behaviour, is_addition: false });
    };

    let button = model(&|solids| solids.ellipsoid(palette.green_lamp, Vec3::NEG_Y * 0.03, Vec3::splat(0.13), 16));
    for (name, at, channel) in BUTTONS {
        place(name, &button, at, Vec3::splat(0.13), Behaviour::Button { channel });
    }

    let half = vec3(GATE.width / 2.0, (GATE.spring + GATE.width / 2.0) / 2.0, 0.06);
    let grille = model(&|solids| portcullis(solids, palette, half));
    let travel = DVec3::NEG_Y * f64::from(2.0 * half.y + 0.05);
    place(
        "portcullis",
        &grille,
        vec3(0.0, half.y, COMPOUND_MAX.y),
        half,
        Behaviour::Door { channel: GATE_CHANNEL, travel },
    );

    let half = vec3(1.1, 0.6, 0.02);
    let flag = model(&|solids| {
        for (band, color) in BANNER_COLORS.into_iter().enumerate() {
            let bottom = -half.y + 0.4 * band as f32;
            solids.block(palette.cloth.tinted(rgb(color)), (-half).with_y(bottom), half.with_y(bottom + 0.4));
        }
    });
    let hoist = Behaviour::Door { channel: FLAG_CHANNEL, travel: DVec3::Y * 4.0 };
    place("flag", &flag, MAST + vec3(-half.x - 0.08, 2.6, 0.0), half, hoist);

    let pad = model(&|solids| {
        solids.lathe(palette.amber_lamp, Vec3::NEG_Y, &[(1.0, 0.0), (1.0, 0.03), (0.85, 0.03), (0.85, 0.0)], 28)
    });
    place("lamp trigger", &pad, HALL_CENTRE + Vec3::Y, Vec3::ONE, Behaviour::Trigger { channel: LAMP_CHANNEL });
    let lamp = model(&|solids| solids.ellipsoid(palette.amber_lamp, Vec3::ZERO, vec3(0.24, 0.28, 0.24), 12));
    lamp_places().for_each(|at| place("lamp", &lamp, at, Vec3::splat(0.28), Behaviour::Lamp { channel: LAMP_CHANNEL }));

    let wooden_crate = model(&|solids| wooden_crate(solids, palette));
    for (x, level, z) in [
        (9.6, 0, 1.4),
        (10.5, 0, 1.3),
        (11.4, 0, 1.5),
        (10.05, 1, 1.35),
        (10.95, 1, 1.4),
        (12.8, 0, 3.2),
        (8.0, 0, 4.4),
    ] {
        let centre = vec3(x, CRATE_SIDE * (level as f32 + 0.5), z);
        place("crate", &wooden_crate, centre, Vec3::splat(CRATE_SIDE / 2.0), Behaviour::Crate);
    }

    for (index, prop) in props.iter().enumerate().filter(|(_, prop)| matches!(prop.behaviour, Behaviour::Lamp { .. })) {
        let position = prop.bounds.centre();
        lamps.push(Lamp { position, intensity: LAMP_INTENSITY, range: LAMP_RANGE, cone: None, prop: Some(index) });
    }
}

fn portcullis(solids: &mut Solids, palette: &Palette, half: Vec3) {
    for x in (-5..=5).map(|bar| 0.32 * bar as f32) {
        solids.post(palette.iron, vec3(x, -half.y, 0.0), 0.06, 2.0 * half.y);
    }
    for y in (-2..=2).map(|bar| 0.8 * bar as f32) {
        solids.block(palette.iron, vec3(-half.x, y - 0.04, -0.05), vec3(half.x, y + 0.04, 0.05));
    }
}

fn wooden_crate(solids: &mut Solids, palette: &Palette) {
    let (half, batten) = (CRATE_SIDE / 2.0, 0.09);
    let boards = palette.wood.tiled(1.0);
    solids.block(Paint { tint: rgb(0xd0a468), ..boards }, Vec3::splat(0.02 - half), Vec3::splat(half - 0.02));
    for yaw in [0.0, 90.0, 180.0, 270.0] {
        solids.placed(Vec3::ZERO, yaw, |solids| {
            solids.block(boards, vec3(half - batten, -half, half - batten), Vec3::splat(half));
            for y in [-half, half - batten] {
                solids.block(boards, vec3(batten - half, y, half - batten), vec3(half - batten, y + batten, half));
            }
        });
    }
}
