//! Settings by key, and the kinds of value that a declaration can hold.

use boomcam_camera::declare::{self, Refusal, Value, settings};
use boomcam_camera::{Error, Settings};

#[test]
fn every_key_reads_back_what_it_shows() {
    let mut settings = Settings::default();
    assert!(Settings::keys().any(|key| key == "pitch.air.easeRate"));
    for key in Settings::keys() {
        settings.set(key, &Settings::default().get(key).unwrap()).unwrap();
    }
    assert_eq!(settings, Settings::default());
}

#[test]
fn a_key_changes_its_field_alone_and_may_have_the_viewers_prefix() {
    let mut by_key = Settings::default();
    by_key.set("client.camera.zoom.maxStepsPerBurst", "3").unwrap();
    by_key.set("occlusionOutline.color", "#ff0000").unwrap();
    by_key.set("rig.aimLag.kind", "SPEEDLIMIT").unwrap();
    let mut by_field = Settings::default();
    by_field.zoom.max_steps_per_burst = 3;
    by_field.occlusion_outline.color = [255, 0, 0, 255];
    by_field.rig.aim_lag.kind = boomcam_camera::settings::LagKind::SpeedLimit;
    assert_eq!(by_key, by_field);
    assert_eq!(by_key.get("rig.aimLag.kind").unwrap(), "speedLimit");
}

#[test]
fn a_bad_key_or_value_is_refused_and_changes_nothing() {
    let mut settings = Settings::default();
    assert_eq!(settings.set("zoom", "3").unwrap_err().to_string(), "there is no setting zoom");
    assert_eq!(
        settings.set("fov", "wide").unwrap_err().to_string(),
        "fov must be a number from 10 to 140 °, not \"wide\""
    );
    assert!(matches!(settings.set("fov", "NaN"), Err(Error::OutOfRange { name: "Settings::fov", .. })));
    assert_eq!((settings.get("fvo"), settings), (None, Settings::default()));
}

settings! {
    Shapes {
        /// A vector.
        offset: [f64; 3] = [0.0, 1.0, 0.0], -5.0..=5.0 "m";
        /// A list.
        steps: Vec<f64> = vec![1.0], 0.0..=9.0 "m";
    }
}

#[test]
fn a_setting_can_be_a_vector_or_a_list() {
    let catalog = declare::catalog::<Shapes>("");
    let [offset, steps] = catalog.as_slice() else { panic!("{catalog:?}") };
    let mut shapes = Shapes::default();
    declare::set_values(
        &mut shapes,
        [(offset, offset.parse("[1, -2 3.5]").unwrap()), (steps, steps.parse("2 4").unwrap())],
    );
    assert_eq!(shapes, Shapes { offset: [1.0, -2.0, 3.5], steps: vec![2.0, 4.0] });
    assert_eq!(declare::values(&shapes)[0].to_string(), "1, -2, 3.5");

    assert_eq!(steps.parse(""), Ok(Value::Numbers(Vec::new())));
    assert_eq!([offset.parse("1 2"), steps.parse("1 x")], [Err(Refusal::WrongKind), Err(Refusal::WrongKind)]);
    assert_eq!(steps.parse("1 10"), Err(Refusal::OutOfRange { number: 10.0, min: 0.0, max: 9.0 }));
    assert_eq!(offset.complaint("1 2"), "must be 3 numbers, each from -5 to 5 m, not \"1 2\"");
}
