//! Undo, the user's presets, and the two sets.

use boomcam_camera::Mode;
use egui::vec2;

use super::*;

fn choose_preset(window: &mut Window, name: &str) {
    click(window, "Presets");
    click(window, name);
}

fn save_preset(window: &mut Window, name: &str) {
    click(window, "Save…");
    type_text(window, name, &[Key::Enter]);
}

#[test]
fn a_drag_is_one_step_to_undo_and_to_redo() {
    let mut window = flat();
    click(&mut window, "Cutaway");
    let slider = centre_of(&window, Role::Slider, "Field of view");
    drag(&mut window, slider, slider + vec2(20.0, 0.0));
    let first = settings(&window).camera.fov;
    drag(&mut window, slider + vec2(20.0, 0.0), slider + vec2(50.0, 0.0));
    let second = settings(&window).camera.fov;
    assert!(60.0 < first && first < second);

    undo(&mut window);
    assert_eq!(settings(&window).camera.fov, first);
    undo(&mut window);
    assert_eq!(changed(&window), ["cutaway.enabled false"]);
    click(&mut window, "Redo");
    window.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    window.run_steps(3);
    assert_eq!(settings(&window).camera.fov, second);
}

#[test]
fn a_new_change_ends_what_could_be_redone_and_an_empty_history_says_so() {
    let mut window = flat();
    click(&mut window, "Cutaway");
    undo(&mut window);
    undo(&mut window);
    window.get_by_label("There is nothing to undo");
    click(&mut window, "Outline");
    assert_eq!(window.state().editor.history.next_redo(), None);
}

#[test]
fn a_preset_and_a_reset_of_everything_are_each_undone_whole() {
    let mut window = flat();
    type_number(&mut window, "Field of view", "75");
    choose_preset(&mut window, "shooter");
    let shooter = changed(&window);
    click(&mut window, "Edit");
    click(&mut window, "Reset every setting");
    assert_eq!(changed(&window), [""; 0]);
    undo(&mut window);
    assert_eq!((changed(&window), window.state().play.camera().mode()), (shooter, Mode::Shoulder));
    undo(&mut window);
    assert_eq!((changed(&window), window.state().play.camera().mode()), (vec!["fov 75".into()], Mode::Player));
}

#[test]
fn a_saved_preset_holds_only_the_camera_joins_the_menu_and_loads_in_the_library() {
    let mut window = flat();
    run(&mut window, "set fov 75; set rig.positionHalfLife 0.4; set zoom.invert on; set client.audio.volume 0.5");
    save_preset(&mut window, "Floaty");
    let text = std::fs::read_to_string(window.state().config.path().join("presets/Floaty.toml")).unwrap();
    assert_eq!(text, "version = 1\n\n[client.camera]\nfov = 75.0\n\n[client.camera.rig]\npositionHalfLife = 0.4\n");
    assert_eq!(boomcam_camera::Settings::from_toml(&text).unwrap().rig.position_half_life, 0.4);

    run(&mut window, "preset default; set near 0.1; set client.audio.volume 0.2");
    window.state_mut().reopen_editor();
    choose_preset(&mut window, "Floaty");
    assert_eq!(changed(&window), ["fov 75", "rig.positionHalfLife 0.4", "client.audio.volume 0.2"]);
    assert_eq!(window.state().editor.feels.name_of(settings(&window)), "Floaty");
}

#[test]
fn a_preset_is_replaced_only_on_a_click_and_never_over_another_programs_file() {
    let mut window = flat();
    let folder = window.state().config.path().join("presets");
    save_preset(&mut window, "mine");
    run(&mut window, "set fov 80");
    save_preset(&mut window, "MINE");
    assert!(!std::fs::read_to_string(folder.join("mine.toml")).unwrap().contains("fov"));
    click(&mut window, "Replace mine");
    assert!(std::fs::read_to_string(folder.join("mine.toml")).unwrap().contains("fov = 80"));

    let foreign = "[package]\nname = \"game\"\n";
    std::fs::write(folder.join("Cargo.toml"), foreign).unwrap();
    save_preset(&mut window, "Cargo");
    window.get_by_label_contains("it holds none of boomcam's settings");
    assert_eq!(std::fs::read_to_string(folder.join("Cargo.toml")).unwrap(), foreign);
    save_preset(&mut window, "../out");
    window.get_by_label_contains("A name cannot");
}

#[test]
fn a_and_b_keep_their_own_changes_through_flips_undo_and_a_new_start() {
    let mut window = flat();
    type_number(&mut window, "Field of view", "75");
    click(&mut window, "B");
    assert_eq!(changed(&window), [""; 0]);
    type_number(&mut window, "Field of view", "90");
    click(&mut window, "A");
    assert_eq!(changed(&window), ["fov 75"]);
    undo(&mut window);
    assert_eq!(changed(&window), ["fov 90"]);

    window.state_mut().reopen_editor();
    window.run_steps(2);
    click(&mut window, "B");
    assert_eq!(changed(&window), ["fov 75"]);
    click(&mut window, "Copy to A");
    click(&mut window, "A");
    assert_eq!(changed(&window), ["fov 75"]);
}

#[test]
fn a_set_and_a_saved_feel_return_to_their_mode() {
    let mut window = flat();
    let mode = |window: &Window| window.state().play.camera().mode();
    run(&mut window, "mode rig");
    window.state_mut().fulfil(Request::Edit(Edit::SavePreset("floaty".into())));
    click(&mut window, "B");
    run(&mut window, "mode shoulder");
    click(&mut window, "A");
    assert_eq!(mode(&window), boomcam_camera::Mode::Rig);

    run(&mut window, "mode player");
    window.state_mut().fulfil(Request::Edit(Edit::UsePreset("floaty".into())));
    assert_eq!(mode(&window), boomcam_camera::Mode::Rig);
}

#[test]
fn a_photographs_roll_is_a_step_of_its_own() {
    let mut window = flat();
    type_number(&mut window, "Field of view", "75");
    click(&mut window, "Capture");
    type_number(&mut window, "Roll left", "20");
    assert_eq!(window.state().play.composition().roll, 20.0);
    undo(&mut window);
    assert_eq!((window.state().play.composition().roll, changed(&window)), (0.0, vec!["fov 75".into()]));
}
