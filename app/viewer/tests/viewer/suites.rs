use crate::program::*;
use crate::sets::*;

/// Small and plain, on a level with a tall wall ahead, a low one to the side and a pier behind.
fn suite(name: &str, more: &[&str]) -> Workplace {
    let chequer = image::RgbaImage::from_fn(256, 256, |x, y| {
        image::Rgba([[60, 60, 60, 255], [255; 4]][((x / 8 + y / 8) % 2) as usize])
    });
    let wall = || with(textured(matt([0.3, 0.2, 0.1, 1.0])), "doubleSided", true.into());
    let set = Set::new()
        .texture(&chequer)
        .wall([0.0, 5.0, -4.0], [24.0, 10.0], wall())
        .wall([-8.0, 0.65, 3.0], [5.0, 1.3], wall())
        .wall([4.0, 2.0, 5.0], [1.0, 4.0], wall());
    let place = Workplace::new();
    let plain = [
        "--set=client.render.shadows.enabled=off",
        "--set=client.render.taa.enabled=off",
        "--set=client.render.anisotropy=1",
    ];
    place.write("set.gltf", set.gltf()).stdout(
        &[&["render", "--suite", name, "--map", "set.gltf", "--size", "128x72", "--out", "out"], &plain[..], more]
            .concat(),
    );
    assert!(count(&place.shot("contact-sheet"), |[red, ..]| red > 100) > 1000);
    place
}

#[test]
fn the_first_person_suite_finds_walls_that_hide_all_and_half_of_the_body() {
    let place = suite("first-person", &["--set", "client.render.view=bodyMask"]);
    let shown = |name: &str| marked(&place.shot(name)).len() as f64;
    assert!(shown("cutawayFull_off") == 0.0 && shown("cutawayFull_on") > 100.0);
    assert!((0.25..0.75).contains(&(shown("cutawayHalf_off") / shown("cutawayHalf_on"))));
    let sizes = ["000m", "006m", "025m", "040m", "275m", "006m_jump"].map(|name| shown(&format!("thirdPerson_{name}")));
    assert!(sizes[0] == 0.0 && sizes[1] > sizes[2] && sizes[5] > 0.0, "{sizes:?}");
}

#[test]
fn the_third_person_suite_has_its_photographs_its_clips_and_their_metrics() {
    let place = suite("third-person", &[]);
    let frames = |clip: &str| std::fs::read_dir(place.path(&format!("out/clips/{clip}"))).unwrap().count();
    for name in ["strafe", "fall", "flight", "wallBeside"] {
        assert!(
            place.shot(&format!("{name}_blur")) != place.shot(&format!("{name}_noBlur")) && frames(name) == 30,
            "{name}"
        );
    }
    let air = ["airHighUnder", "airNearGround", "airJustOff", "airHeldOnFloor"].map(|name| place.shot(name));
    assert!((1..4).all(|index| air[index] != air[index - 1]) && frames("airLanding") == 45);

    let metrics = place.read("out/metrics.txt");
    let row = |clip: &str| -> Vec<f64> {
        assert_eq!(frames(clip), 60);
        metrics
            .lines()
            .find(|line| line.starts_with(clip))
            .unwrap()
            .split_whitespace()
            .skip(1)
            .map(|word| word.parse().unwrap())
            .collect()
    };
    for path in ["pathAlongWall", "pathPastCorners"] {
        assert_eq!((row(&format!("{path}/before")).len(), row(&format!("{path}/after"))[1]), (2, 0.0), "{metrics}");
    }
    let (held, free) = (row("pathNoclip/before"), row("pathNoclip/after"));
    assert!(held[0] > 0.05 && free[0] == 0.0 && free[1] > 1.0, "{metrics}");
}
