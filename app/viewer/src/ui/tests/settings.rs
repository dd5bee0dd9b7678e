use boomcam_camera::Mode;
use boomcam_play::settings::catalog;
use egui::vec2;

use super::*;

fn search(text: &str) -> Window {
    let mut window = flat();
    click(&mut window, "All");
    window.get_all_by_role(Role::TextInput).next().unwrap().focus();
    type_text(&mut window, text, &[]);
    window
}

fn found(search: &str) -> Vec<&'static str> {
    let matching = catalog().iter().filter(|setting| labels::matches(setting, search));
    matching.map(|setting| setting.key.trim_start_matches("client.camera.")).collect()
}

#[test]
fn every_setting_has_a_row_and_showing_any_page_changes_nothing() {
    let mut window = search("client");
    for setting in catalog() {
        let name = labels::name(setting);
        let has_control = window.query_all_by_label(&name).any(|node| node.accesskit_node().role() != Role::Label);
        assert!(has_control, "{}", setting.key);
    }
    for mode in ["Rig", "Shoulder", "Photo", "Fly", "Player"] {
        click(&mut window, "Feel");
        click(&mut window, mode);
    }
    for page in ["Zoom", "Level", "Zones", "Audit", "Capture", "Keys"] {
        click(&mut window, page);
    }
    assert_eq!(window.state().editor.history.next_undo(), None);
}

#[test]
fn twenty_settings_fit_on_screen() {
    let window = search("");
    let help_top = window.get_by_label_contains("Point at a setting").rect().top() - 10.0;
    let twentieth = window.get_all_by_label(&labels::name(&catalog()[19])).next().unwrap().rect();
    assert!(twentieth.bottom() < help_top, "{twentieth:?} and {help_top}");
}

#[test]
fn the_first_page_has_a_dozen_settings_for_each_mode() {
    for mode in [Mode::Player, Mode::Rig, Mode::Shoulder, Mode::Photo, Mode::Free] {
        assert_eq!(feel_tab::sections(mode).iter().map(|(_, keys)| keys.len()).sum::<usize>(), 12);
    }
    let mut window = flat();
    assert!(window.query_by_label("Position lag").is_none());
    click(&mut window, "Switch to the rig");
    window.get_by_role_and_label(Role::Slider, "Position lag").hover();
    window.run_steps(3);
    window.get_by_label_contains("Raising it makes the camera lag more");
}

#[test]
fn every_label_and_synonym_is_of_a_setting() {
    let keys = || catalog().iter().map(|setting| setting.key.trim_start_matches("client."));
    for (key, _) in labels::SETTINGS {
        assert!(keys().any(|known| known == *key), "{key}");
    }
    for (group, _) in labels::GROUPS {
        assert!(catalog().iter().any(|setting| labels::group_key(setting) == *group), "{group}");
    }
    for synonym in labels::SYNONYMS.iter().flat_map(|(synonyms, _)| *synonyms) {
        assert!(!found(synonym).is_empty(), "{synonym}");
    }
    assert!(found("Damping").contains(&"rig.positionHalfLife") && !found("damping").contains(&"fov"));
}

#[test]
fn a_setting_is_found_changed_and_reset() {
    let mut window = search("zoom swaps");
    click(&mut window, "Invert");
    assert_eq!(changed(&window), ["zoom.invert true"]);
    click(&mut window, "Reset");
    assert_eq!(changed(&window), [""; 0]);
}

#[test]
fn a_number_typed_out_of_range_is_refused_with_the_range() {
    let mut window = flat();
    type_number(&mut window, "Field of view", "500");
    window.get_by_label_contains("must be a number from 10 to 140");
    assert_eq!(changed(&window), [""; 0]);
}

#[test]
fn a_setting_that_the_policy_does_not_read_is_greyed_out() {
    let mut window = search("pullInRate");
    assert!(window.get_by_role(Role::SpinButton).accesskit_node().is_disabled());
    run(&mut window, "preset reference");
    assert!(!window.get_by_role(Role::SpinButton).accesskit_node().is_disabled());
}

#[test]
fn the_toolbar_turns_off_each_aid() {
    let mut window = flat();
    for aid in ["Cutaway", "Outline", "Motion blur", "Body fade"] {
        click(&mut window, aid);
    }
    let keys = ["bodyFade", "cutaway", "occlusionOutline", "client.render.motionBlur"];
    assert_eq!(changed(&window), keys.map(|key| format!("{key}.enabled false")));
    run(&mut window, "distance 0.4; step 0");
    assert_eq!(window.state().frame.view.body_opacity, 1.0);
}

#[test]
fn zoom_steps_are_dragged_and_removed_and_a_narrow_last_step_is_warned_of() {
    let mut window = flat();
    click(&mut window, "Zoom");
    let last = centre_of(&window, Role::Slider, "Step 20");
    drag(&mut window, last, last + vec2(15.0, 0.0));
    let far_end = |window: &Window| *window.state().play.camera().detents().last().unwrap();
    assert!((800.0..1000.0).contains(&far_end(&window)), "{}", far_end(&window));
    for step in (13..=20).rev() {
        assert!(step < 17 || window.query_by_label_contains("very narrow").is_none());
        let handle = centre_of(&window, Role::Slider, &format!("Step {step}"));
        click_at(&mut window, handle, PointerButton::Secondary);
    }
    assert_eq!(far_end(&window), 16.0);
    window.get_by_label_contains("The last step is very narrow: 2.4°");
    click(&mut window, "Flatten the curve");
    assert!(window.query_by_label_contains("very narrow").is_none());
}

#[test]
fn dragging_the_end_of_the_curves_plateau_moves_the_barrier() {
    let mut window = flat();
    click(&mut window, "Zoom");
    let point = centre_of(&window, Role::Slider, "Point 2");
    drag(&mut window, point, point + vec2(-60.0, 2.0));
    let barrier = window.state().play.camera().barrier().unwrap();
    assert!((40.0..90.0).contains(&barrier), "{barrier}");
}
