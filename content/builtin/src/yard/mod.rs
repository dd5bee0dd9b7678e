//! `builtin:yard`: a walled compound in open country, with one of everything that troubles a camera.

mod buildings;
mod course;
mod courtyard;
mod furnishings;
mod land;
mod masonry;
mod meadow;
mod palette;
mod props;
mod textures;

use boomcam_scene::{Landmark, Place, Scene};
use glam::{DVec3, Vec2};
use palette::Palette;

use crate::solids::Solids;

/// The compound's corners, as (x, z).
const COMPOUND_MIN: Vec2 = Vec2::new(-32.0, -40.0);
const COMPOUND_MAX: Vec2 = Vec2::new(32.0, 24.0);

type Build = fn(&mut Solids, &Palette);

const PARTS: [(&str, Build); 17] = [
    ("land", land::terrain),
    ("trees", land::trees),
    ("courtyard", courtyard::ground),
    ("outer wall", courtyard::outer_wall),
    ("pool", courtyard::pool),
    ("hall", buildings::hall),
    ("tower", buildings::tower),
    ("colonnade", buildings::colonnade),
    ("terrace", course::terrace),
    ("corridor", course::corridor),
    ("crawlspace", course::crawlspace),
    ("poles", course::poles),
    ("low wall", course::low_wall),
    ("one-sided wall", course::one_sided_wall),
    ("fittings", props::fittings),
    ("garden", courtyard::garden),
    ("furnishings", furnishings::hall),
];

/// A name, the feet and the yaw. The first is the spawn.
const LANDMARKS: [(&str, [f64; 3], f64); 20] = [
    ("Courtyard", [0.0, 0.0, 8.0], 0.0),
    ("Stairs", [18.5, 0.0, 3.0], 0.0),
    ("Ramp", [26.5, 0.0, 7.0], 0.0),
    ("Tight corridor", [-26.4, 0.0, 2.0], 0.0),
    ("Crawlspace", [-26.0, 0.0, 17.0], 0.0),
    ("Colonnade", [-17.0, 0.0, 9.0], 0.0),
    ("Slim poles", [11.0, 0.0, 14.0], 0.0),
    ("Low wall", [-9.0, 0.0, 13.0], 0.0),
    ("One-sided wall", [23.0, 0.0, 19.0], 0.0),
    ("Roofed hall", [0.0, 0.0, -24.0], 0.0),
    ("Tower", [23.0, buildings::TOWER_HEIGHT as f64, -30.0], 180.0),
    ("Pool", [0.0, 0.0, 2.0], 0.0),
    ("Buttons", [4.0, 0.0, 18.6], 180.0),
    ("Trigger", [0.0, 0.0, -26.5], 0.0),
    ("Crates", [10.5, 0.0, 4.0], 0.0),
    ("Open country", [0.0, 0.0, 44.0], 0.0),
    ("Lift", [-34.5, 0.03, 5.5], 140.0),
    ("Cart", [-35.0, 0.0, 12.0], 130.0),
    ("Passage with a zone", [-37.1, 0.03, 4.0], 0.0),
    ("Court with a fixed shot", [-45.0, 0.03, 4.0], 0.0),
];

pub(crate) fn yard() -> Scene {
    let mut scene = Scene { format: "builtin", ..Scene::default() };
    let palette = Palette::new(&mut scene);
    for (name, build) in PARTS {
        let mut solids = Solids::named(name);
        build(&mut solids, &palette);
        scene.instances.extend(solids.finish(&mut scene.shapes));
    }
    props::add(&mut scene, &palette);
    meadow::add(&mut scene, &palette);
    let landmark = |(name, feet, yaw_degrees): (&str, [f64; 3], f64)| Landmark {
        name: name.into(),
        place: Place { feet: DVec3::from(feet), yaw_degrees },
    };
    scene.landmarks = LANDMARKS.map(landmark).into();
    scene.spawn = Some(scene.landmarks[0].place);
    scene
}
