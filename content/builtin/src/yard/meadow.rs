//! What the yard has for an action camera: a lift, a cart, targets, a passage with a zone and a court with a fixed shot.
//!
//! All that is solid stands in the meadow outside the west gate, so that no walk within the compound meets it.

use std::f64::consts::TAU;

use boomcam_scene::{
    Bounds, Instance, Interpolation, MovingNode, NodePose, Property, Roles, Scene, Target, Track, Zone, ZoneKeys,
};
use glam::{DAffine3, DQuat, DVec3, DVec4, Vec3, vec3};

use super::course::BANNER_COLORS;
use super::masonry::{Arch, Wall, column};
use super::{Build, Palette};
use crate::rgb;
use crate::solids::Solids;

const PASSAGE_MIN: Vec3 = vec3(-38.2, 0.0, -14.0);
const PASSAGE_MAX: Vec3 = vec3(-36.0, 3.0, 0.0);
const COURT_CENTRE: Vec3 = vec3(-45.0, 0.0, -5.0);
const COURT_HALF_WIDTH: f32 = 4.5;
const COURT_HEIGHT: f32 = 4.4;
const LIFT: Vec3 = vec3(-37.0, 0.0, 8.5);
const LIFT_HALF_WIDTH: f32 = 1.3;
/// The heights of the lift's floor at the bottom, and of the deck that it goes up to.
const LIFT_FLOOR: f32 = 0.15;
const DECK_HEIGHT: f32 = 4.5;
const TRACK_CENTRE: Vec3 = vec3(-42.0, 0.0, 17.5);
const TRACK_RADIUS: f32 = 5.0;
const OBELISK_HEIGHT: f32 = 6.0;
/// The lantern circles the fountain.
const FOUNTAIN: Vec3 = vec3(0.0, 1.1, -6.0);
const LANTERN: Vec3 = vec3(6.5, 2.6, -6.0);

pub(super) fn add(scene: &mut Scene, palette: &Palette) {
    let mut add_node = |name: &'static str, centre: Vec3, track: Option<Track>, builds: &[Build]| {
        let node = scene.nodes.len();
        let mut solids = Solids::named(name);
        for build in builds {
            build(&mut solids, palette);
        }
        let instances = solids.finish(&mut scene.shapes);
        scene.instances.extend(instances.into_iter().map(|instance| Instance { node: Some(node), ..instance }));
        scene.nodes.push(MovingNode {
            name: name.into(),
            parent: None,
            world_from_parent: DAffine3::from_translation(centre.as_dvec3()),
            rest: NodePose::IDENTITY,
            clip: name.into(),
            loop_seconds: track.as_ref().and_then(|track| track.times.last().copied()).unwrap_or_default(),
            tracks: track.into_iter().collect(),
            is_lift: false,
            is_addition: true,
        });
        node
    };
    add_node("passage", Vec3::ZERO, None, &[passage]);
    add_node("court", Vec3::ZERO, None, &[court]);
    add_node("meadow", Vec3::ZERO, None, &[path, deck, railway]);
    add_node("lift", LIFT, Some(rise_and_fall()), &[lift]);
    add_node("cart", TRACK_CENTRE, Some(circling(14.0)), &[cart]);
    let lantern_node = add_node("lantern", FOUNTAIN, Some(circling(16.0)), &[lantern]);

    let target = |name: &str, centre: Vec3, radius: f32, node: Option<usize>| Target {
        name: name.into(),
        centre: centre.as_dvec3(),
        radius: radius.into(),
        node,
    };
    scene.targets = vec![
        target("lantern", LANTERN, 0.45, Some(lantern_node)),
        target("fountain", FOUNTAIN, 1.25, None),
        target("obelisk", TRACK_CENTRE + Vec3::Y * OBELISK_HEIGHT / 2.0, OBELISK_HEIGHT / 2.0 + 0.15, None),
    ];
    scene.zones = zones();
}

fn zones() -> Vec<Zone> {
    let zone = |name: &str, min: Vec3, max: Vec3, keys: ZoneKeys| {
        Zone::filling(name, Bounds { min: min.as_dvec3(), max: max.as_dvec3() }, DAffine3::IDENTITY, keys)
    };
    // It starts before each mouth, so that the camera is close by the time that it reaches the roof.
    let lead_in = Vec3::Z * 1.5;
    let close_behind = ZoneKeys { distance: Some(2.2), fov: Some(70.0), pitch: Some(-16.0), ..ZoneKeys::default() };
    let half_court = vec3(COURT_HALF_WIDTH, 0.0, COURT_HALF_WIDTH);
    let DVec3 { x, y, z } = (COURT_CENTRE + vec3(3.6, 3.9, -3.6)).as_dvec3();
    let from_corner = ZoneKeys { camera: Some([x, y, z, 135.0, -25.0]), track: Some(true), ..ZoneKeys::default() };
    vec![
        zone("passage", PASSAGE_MIN - lead_in, PASSAGE_MAX.with_y(2.0) + lead_in, close_behind),
        zone("court", COURT_CENTRE - half_court, COURT_CENTRE + half_court.with_y(2.0), from_corner),
    ]
}

/// It waits at the bottom and at the top, and eases between.
fn rise_and_fall() -> Track {
    let top = f64::from(DECK_HEIGHT - LIFT_FLOOR);
    let keys = [(0.0, 0.0), (3.0, 0.0), (6.0, top), (9.0, top), (12.0, 0.0)];
    Track {
        property: Property::Translation,
        interpolation: Interpolation::CubicSpline,
        times: keys.map(|(seconds, _)| seconds).into(),
        values: keys.into_iter().flat_map(|(_, height)| [DVec4::ZERO, DVec4::Y * height, DVec4::ZERO]).collect(),
    }
}

fn circling(seconds: f64) -> Track {
    let shares = [0.0, 0.25, 0.5, 0.75, 1.0];
    Track {
        property: Property::Rotation,
        interpolation: Interpolation::Linear,
        times: shares.map(|share| share * seconds).into(),
        values: shares.map(|share| DQuat::from_rotation_y(share * TAU).into()).into(),
    }
}

fn path(solids: &mut Solids, palette: &Palette) {
    solids.block(palette.paving, vec3(-49.5, -0.1, 1.5), vec3(-32.0, 0.03, 6.5));
}

fn passage(solids: &mut Solids, palette: &Palette) {
    let plaster = palette.plaster.tinted(rgb(0xa9c2c9));
    solids.block(palette.paving, PASSAGE_MIN.with_y(-0.1), vec3(PASSAGE_MAX.x, 0.03, 1.5));
    let windows = [2.5, 7.0, 11.5].map(|centre| Arch { centre, width: 1.2, sill: 1.2, spring: 1.9 });
    let wall =
        Wall { span: 0.0..PASSAGE_MAX.z - PASSAGE_MIN.z, height: PASSAGE_MAX.y, thickness: 0.4, arches: &windows };
    for x in [PASSAGE_MIN.x - 0.2, PASSAGE_MAX.x + 0.2] {
        solids.placed(vec3(x, 0.0, PASSAGE_MAX.z), 90.0, |solids| wall.build(solids, plaster, palette));
    }
    let eaves = vec3(0.7, 0.0, 0.3);
    solids.block(palette.roof, (PASSAGE_MIN - eaves).with_y(PASSAGE_MAX.y), PASSAGE_MAX + eaves.with_y(0.2));
}

/// Open to the sky, with one door to the south.
fn court(solids: &mut Solids, palette: &Palette) {
    let plaster = palette.plaster.tinted(rgb(0xe8b9a0));
    let door = [Arch { centre: 0.0, width: 2.2, sill: 0.0, spring: 2.2 }];
    let half = COURT_HALF_WIDTH;
    solids.placed(COURT_CENTRE, 0.0, |solids| {
        solids.block(palette.paving, vec3(-half, -0.1, -half), vec3(half, 0.03, half + 2.0));
        for (yaw, arches) in [(0.0, &door[..]), (90.0, &[]), (180.0, &[]), (270.0, &[])] {
            let wall = Wall { span: -half..half + 0.4, height: COURT_HEIGHT, thickness: 0.4, arches };
            solids.placed(Vec3::ZERO, yaw, |solids| {
                solids.placed(Vec3::Z * (half + 0.2), 0.0, |solids| wall.build(solids, plaster, palette));
            });
        }
        for (x, z) in [(-2.4, -2.4), (-2.4, 2.4), (2.4, 2.4)] {
            column(solids, palette, vec3(x, 0.0, z), 3.2);
        }
        solids.post(palette.stone, Vec3::ZERO, 1.0, 0.7);
        solids.ellipsoid(palette.iron, Vec3::Y * 1.0, Vec3::splat(0.3), 14);
    });
}

fn deck(solids: &mut Solids, palette: &Palette) {
    let near = LIFT + vec3(-LIFT_HALF_WIDTH - 0.05, DECK_HEIGHT, LIFT_HALF_WIDTH);
    let far = near + vec3(-5.0, -0.25, -2.0 * LIFT_HALF_WIDTH);
    solids.block(palette.wood, far, near);
    for x in [near.x - 0.2, far.x + 0.2] {
        for z in [near.z - 0.2, far.z + 0.2] {
            solids.post(palette.wood, vec3(x, 0.0, z), 0.3, far.y);
        }
    }
    // The lift runs between two guides.
    for z in [-1.0, 1.0] {
        solids.post(palette.iron, LIFT + Vec3::Z * z * (LIFT_HALF_WIDTH + 0.1), 0.12, DECK_HEIGHT + 1.2);
    }
}

fn lift(solids: &mut Solids, palette: &Palette) {
    solids.post(palette.iron, LIFT - Vec3::Y * 0.1, 2.0 * LIFT_HALF_WIDTH, LIFT_FLOOR + 0.08);
    solids.post(palette.wood.tinted(Vec3::splat(1.4)), LIFT, 2.0 * LIFT_HALF_WIDTH - 0.2, LIFT_FLOOR);
}

fn railway(solids: &mut Solids, palette: &Palette) {
    const SLEEPERS: u32 = 36;
    for radius in [TRACK_RADIUS - 0.6, TRACK_RADIUS + 0.6] {
        let profile = [(radius + 0.04, 0.04), (radius + 0.04, 0.1), (radius - 0.04, 0.1), (radius - 0.04, 0.04)];
        solids.lathe(palette.iron.playing(Roles::SCENERY), TRACK_CENTRE, &profile, 2 * SLEEPERS);
    }
    for sleeper in 0..SLEEPERS {
        solids.placed(TRACK_CENTRE, 360.0 * sleeper as f32 / SLEEPERS as f32, |solids| {
            let paint = palette.wood.playing(Roles::SCENERY);
            solids.block(paint, vec3(TRACK_RADIUS - 0.9, -0.05, -0.12), vec3(TRACK_RADIUS + 0.9, 0.04, 0.12));
        });
    }
    solids.post(palette.stone, TRACK_CENTRE, 1.3, 0.6);
    let taper = [(0.5, 0.6), (0.3, OBELISK_HEIGHT - 0.6), (0.0, OBELISK_HEIGHT)];
    solids.lathe(palette.trim, TRACK_CENTRE, &taper, 12);
}

/// Its floor is one step up, and its sides are open.
fn cart(solids: &mut Solids, palette: &Palette) {
    let paint = palette.plaster.tinted(rgb(BANNER_COLORS[0]));
    solids.placed(TRACK_CENTRE + Vec3::X * TRACK_RADIUS, 0.0, |solids| {
        solids.block(palette.wood.tinted(Vec3::splat(1.4)), vec3(-1.0, 0.28, -1.5), vec3(1.0, 0.42, 1.5));
        for z in [-1.5, 1.38] {
            solids.block(paint, vec3(-1.0, 0.42, z), vec3(1.0, 1.1, z + 0.12));
        }
        for (x, z) in [(-0.6, -1.0), (-0.6, 1.0), (0.6, -1.0), (0.6, 1.0)] {
            solids.ellipsoid(palette.iron.playing(Roles::SCENERY), vec3(x, 0.24, z), vec3(0.05, 0.16, 0.16), 10);
        }
    });
}

/// A paper lantern that floats, and stops nothing.
fn lantern(solids: &mut Solids, palette: &Palette) {
    let paper = palette.cloth.tinted(rgb(BANNER_COLORS[0]));
    solids.ellipsoid(paper, LANTERN, vec3(0.38, 0.34, 0.38), 14);
    for y in [-0.4, 0.3] {
        let cap = [(0.0, 0.0), (0.16, 0.0), (0.16, 0.1), (0.0, 0.1)];
        solids.lathe(palette.cloth.tinted(rgb(BANNER_COLORS[1])), LANTERN + Vec3::Y * y, &cap, 10);
    }
}
