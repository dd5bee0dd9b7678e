//! The console, the menus and the file picker.

use boomcam_play::script::HostCommand;

use super::*;

fn console() -> Window {
    let mut window = flat();
    window.state_mut().interface.console_open = true;
    window.run_steps(3);
    window
}

fn from_file_menu(window: &mut Window, item: &str) {
    click(window, "File");
    window.get_by_label_contains(item).click();
    window.run_steps(3);
}

#[test]
fn the_console_completes_runs_and_recalls() {
    let mut window = console();
    type_text(&mut window, "set jumph", &[Key::Tab]);
    type_text(&mut window, "2", &[Key::Enter]);
    type_text(&mut window, "sat x", &[Key::Enter, Key::ArrowUp, Key::ArrowUp]);
    type_text(&mut window, "5", &[Key::Enter]);
    assert_eq!(changed(&window), ["client.player.jumpHeight 25"]);
    assert_eq!(window.state().editor.history.next_undo(), Some("Player / Jump height"));
    window.get_by_label_contains("did you mean set?");
}

#[test]
fn the_console_lists_completions_with_their_values_and_suggests_a_mistyped_word() {
    let mut window = console();
    type_text(&mut window, "mode rgi", &[Key::Enter]);
    window.get_by_label_contains("did you mean rig?");
    type_text(&mut window, "set rig.position", &[]);
    window.get_by_label_contains("rig.positionHalfLife = 0.12");
    window.get_by_label_contains("Raising it makes the camera lag more");
}

#[test]
fn escape_closes_a_menu_and_only_then_is_left_to_pause() {
    let mut window = flat();
    click(&mut window, "File");
    let context = window.ctx.clone();
    assert!(window.state_mut().interface.dismiss(&context));
    window.run_steps(3);
    assert!(window.query_by_label("Quit").is_none() && !window.state_mut().interface.dismiss(&context));
}

#[test]
fn the_picker_enters_a_folder_and_opens_a_level_in_it() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["cave.GLB", "notes.txt"] {
        std::fs::write(folder.path().join(name), "").unwrap();
    }
    let mut window = flat();
    from_file_menu(&mut window, "Open a level…");
    type_text(&mut window, folder.path().to_str().unwrap(), &[Key::Enter]);
    assert!(window.query_by_label("notes.txt").is_none());
    click(&mut window, "cave.GLB");
    click(&mut window, "Open");
    assert_eq!(
        window.state().requests,
        [Request::Host(HostCommand::Map(MapSource::new(folder.path().join("cave.GLB"))))]
    );
}

#[test]
fn open_lists_the_recent_levels_latest_first() {
    let mut window = flat();
    let file = window.state().config.path().join("recent.toml");
    for level in ["/a/cave.glb", "/a/town.obj", "/a/cave.glb"] {
        window.state_mut().recent = boomcam_play::recent::add(&file, Path::new(level)).unwrap();
    }
    assert_eq!(boomcam_play::recent::load(&file).unwrap(), ["/a/cave.glb", "/a/town.obj"].map(PathBuf::from));
    window.key_press_modifiers(Modifiers::COMMAND, Key::O);
    window.run_steps(3);
    click(&mut window, "town.obj");
    assert_eq!(window.state().requests, [Request::Host(HostCommand::Map(MapSource::new("/a/town.obj")))]);
}

#[test]
fn save_as_adds_the_extension_and_replaces_a_file_only_on_a_click() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.toml"), "").unwrap();
    let mut window = flat();
    from_file_menu(&mut window, "Save settings as…");
    type_text(&mut window, folder.path().join("mine").to_str().unwrap(), &[Key::Enter]);
    assert_eq!(window.state().requests, []);
    click(&mut window, "Replace its settings");
    assert_eq!(window.state().requests, [Request::SaveSettingsAs(folder.path().join("mine.toml"))]);
}

#[test]
fn a_menu_item_shows_its_key_and_works_even_if_the_zoom_has_taken_that() {
    let mut window = flat();
    run(&mut window, "set zoom.binding keys:V,R");
    click(&mut window, "Play");
    click(&mut window, "Noclip: fly through walls V");
    assert!(window.state().play.is_noclip());
}

#[test]
fn the_console_keeps_its_height_whatever_is_typed() {
    let mut window = console();
    let view = window.state().interface.view_rect;
    type_text(&mut window, "set fov 70", &[Key::Enter]);
    type_text(&mut window, "set rig.", &[]);
    window.run_steps(10);
    assert_eq!(window.state().interface.view_rect, view);
}

#[test]
fn a_notice_does_not_cover_the_request_for_a_click() {
    let mut window = flat();
    let desk = window.state_mut();
    desk.interface.panel_open = false;
    desk.awaits_click = true;
    desk.interface.notify("There is no GPU", Tone::Error);
    window.run_steps(3);
    let [request, notice] = ["Click to play", "There is no GPU"].map(|label| window.get_by_label(label).rect());
    assert!(!request.intersects(notice), "{request:?} {notice:?}");
}
