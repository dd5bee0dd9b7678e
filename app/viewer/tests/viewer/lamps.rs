//! A level's lamps.

use crate::light::{CENTRE, MEASURED, grey, light};
use crate::pixels::photograph;
use crate::program::*;
use crate::sets::*;

const WHITE: [f64; 3] = [1.0; 3];

fn dark_hall() -> Set {
    Set::new().room([-22.0, -22.0], [22.0, 22.0], 30.0, &matt([0.0, 0.0, 0.0, 1.0]))
}

#[test]
fn each_of_four_hundred_lamps_lights_its_own_patch_of_floor() {
    let places = || (0..400).map(|index| [index % 20, index / 20].map(|step| f64::from(step) * 2.0 - 19.0));
    let set = places().fold(dark_hall(), |set, [x, z]| set.lamp([x, 0.5, z], WHITE, 0.3, 1.0));
    let script = format!("{MEASURED}; size 400 400; set client.camera.fov 90; view 0 20 0 0 -89; wait 0.1; shot a");
    let image = photograph(&set, &script).shot("a");
    let near = |x: f64, z: f64| {
        let [left, top] = [x, z].map(|metres| (200.0 + 10.0 * metres) as u32);
        (0..7)
            .map(|shift| brightness(&image, [left - 2, (top + shift).saturating_sub(5).min(396), 4, 4]))
            .fold(0.0, f64::max)
    };
    for [x, z] in places() {
        assert!(near(x, z) > 100.0, "the lamp at {x}, {z} gives {}", near(x, z));
    }
    assert!(near(0.0, 0.0) < 40.0);
}

#[test]
fn a_lamp_does_not_shine_through_a_wall_whether_it_is_near_or_far() {
    let set = dark_hall().room([-1.5, -6.0], [1.5, -3.0], 2.5, &grey()).lamp([0.9, 1.0, -3.6], WHITE, 30.0, 15.0);
    for shadows in [4, 0] {
        let place = photograph(
            &set,
            &format!(
                "{MEASURED}; set client.render.lamps.shadows {shadows}; look 0 -25; step 0; shot outside; \
                 teleport 0 0 -4; step 0; shot inside"
            ),
        );
        assert_eq!(count(&place.shot("outside"), |pixel| pixel[1] > 6), 0, "with {shadows} near lamps");
        assert!(brightness(&place.shot("inside"), CENTRE) > 200.0);
    }
}

#[test]
fn a_lamp_shines_out_of_its_own_bulb_and_is_as_bright_near_as_far() {
    let set = dark_hall().lamp([0.0, 2.0, -2.0], WHITE, 2.0, 12.0).block([-0.1, 1.9, -2.1], [0.1, 2.1, -1.9], &grey());
    let floor = |setup: &str| {
        light(&photograph(&set, &format!("{MEASURED}; {setup}; look 0 -38.7; step 0; shot a")).shot("a"), CENTRE).y
    };
    // Four times the albedo, times the irradiance from 2 m, over pi.
    let expected = 4.0 * 0.5 * (2.0 / 4.0) / std::f64::consts::PI;
    for shadows in [4, 0] {
        let seen = floor(&format!("set client.render.lamps.shadows {shadows}"));
        assert!((seen / expected - 1.0).abs() < 0.1, "{seen} for {expected}, with {shadows} near lamps");
    }
    assert!(floor("set client.render.lamps.enabled off") < 0.002);
}

#[test]
fn the_body_casts_a_shadow_from_a_near_lamp_and_it_follows_the_body() {
    let set = dark_hall().lamp([-3.0, 3.0, 0.0], WHITE, 20.0, 20.0);
    let scene = "set client.render.indirect.fill 0; set client.render.contactShadow.enabled off; set client.render.autoExposure.enabled off; mode free; view 0 6 0 0 -89";
    let place =
        set.play(&format!("{scene}; wait 0.1; shot here; teleport 0 0 9; view 0 6 0 0 -89; wait 0.1; shot gone"));
    let [here, gone] = ["here", "gone"].map(|name| brightness(&place.shot(name), [290, 132, 10, 4]));
    assert!(here < 0.6 * gone, "{here} and {gone}");
}

#[test]
fn the_light_on_a_far_wall_holds_steady_while_lamps_change_places() {
    let row = (0..12).map(|index| [1.0, 2.0, -2.0 * f64::from(index)]);
    let set = row.fold(dark_hall(), |set, at| set.lamp(at, WHITE, 1.0, 30.0));
    let set = set.wall([0.0, 5.0, -21.0], [40.0, 10.0], grey());
    let place =
        photograph(&set, &format!("{MEASURED}; set client.render.exposure 0; look 0 0; move 0 1; fps 10; clip walk 3"));
    let wall: Vec<f64> =
        (0..30).map(|frame| brightness(&place.shot(&format!("clips/walk/{frame:04}")), [158, 88, 4, 4])).collect();
    assert!(wall[0] > 50.0 && wall.array_windows().all(|[before, after]| (after - before).abs() < 2.0), "{wall:?}");
}

#[test]
fn the_ring_in_the_yards_hall_switches_its_lamps_on() {
    let place = Workplace::new();
    place.render(
        "set client.render.autoExposure.enabled off; look 0 -20; teleport 0 0 -30.5; wait 1; shot off; teleport 0 0 -29.5; wait 1; shot on",
    );
    let [off, on] = ["off", "on"].map(|name| brightness(&place.shot(name), [40, 120, 60, 40]));
    assert!(on > off + 25.0, "{off} and {on}");
}
