//! Chooses where a level starts. It is for a player of the default size, so that a spawn does not depend on settings.

use boomcam_physics::{PlayerSettings, SpawnSearch, StaticWorld, find_spawn, ground_spawn, room_behind};
use boomcam_scene::{Landmark, Place, Scene};

use crate::MapSource;

/// With fewer metres than this behind a spawn, the head fills the view.
const ENOUGH_ROOM: f64 = 3.0;

/// `None` if there is nowhere to stand. If the level's first spawn is passed over, it becomes a landmark.
pub(crate) fn choose(source: &MapSource, scene: &mut Scene, world: &StaticWorld) -> Option<Place> {
    let player = PlayerSettings::default();
    let grounded = |place: Place| ground_spawn(place, world, &player);
    if let Some(stated) = source.spawn {
        // A recording states a spawn that is on the floor already, and must get it back to the last digit.
        let place = grounded(stated);
        return Some(if place.feet.distance(stated.feet) < 1e-4 { stated } else { place });
    }
    let Some(first) = scene.spawn else { return search(scene, world, &player) };
    let room = |place: Place| room_behind(grounded(place), ENOUGH_ROOM, world, &player);
    // A compiled map's landmarks are its other spawns.
    if scene.format.ends_with("bsp") && room(first) < ENOUGH_ROOM {
        let roomy = scene.landmarks.iter().map(|landmark| landmark.place).find(|&place| room(place) >= ENOUGH_ROOM);
        if let Some(roomy) = roomy {
            scene.landmarks.insert(0, Landmark { name: "Spawn 1".into(), place: first });
            return Some(grounded(roomy));
        }
    }
    Some(grounded(first))
}

/// The bottom of a sky box is a broad floor, but is not where the level is.
fn search(scene: &Scene, world: &StaticWorld, player: &PlayerSettings) -> Option<Place> {
    let has_sky_box = scene.instances.iter().any(|instance| instance.roles.is_sky_box());
    let without_sky = has_sky_box.then(|| StaticWorld::of_some(scene, |instance| !instance.roles.is_sky_box()));
    without_sky.iter().chain([world]).find_map(|world| find_spawn(world, player, SpawnSearch::Latest))
}

/// Scripts of version 1 do not state their start, so this must never change.
pub(crate) fn of_version_1(source: &MapSource, scene: &Scene, world: &StaticWorld) -> Option<Place> {
    let player = PlayerSettings::default();
    match source.spawn.or(scene.spawn) {
        Some(place) => Some(ground_spawn(place, world, &player)),
        None => find_spawn(world, &player, SpawnSearch::Version1),
    }
}
