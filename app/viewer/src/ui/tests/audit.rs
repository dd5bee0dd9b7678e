use boomcam_audit::Summary;
use boomcam_play::side_file;

use super::*;

const FLOOR: &str = "o floor\nv -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n";

/// The Audit page with a stored report, whose first place has a node to ignore and whose second has a zone.
fn with_report() -> (Window, PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("court.obj"), FLOOR).unwrap();
    let mut window = open(folder.path().join("court.obj"));
    let report = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/report-2");
    window.state_mut().audit = Some(Summary::load(&report).unwrap());
    click(&mut window, "Audit");
    (window, folder.path().join("court.obj.boomcam.toml"), folder)
}

#[test]
fn one_click_writes_every_fix_and_one_undo_takes_them_back() {
    let (mut window, path, _folder) = with_report();
    click(&mut window, "Apply every fix");
    let saved = side_file::load(&path, None).unwrap();
    assert_eq!((&saved.ignored[..], saved.zones.len()), (&["pole".to_owned()][..], 1));
    assert_eq!(window.state().play.zones().len(), 1);
    undo(&mut window);
    assert_eq!(side_file::load(&path, None).unwrap(), side_file::SideFile::default());
}

#[test]
fn a_dismissed_place_is_saved_and_its_fix_is_left_out() {
    let (mut window, path, _folder) = with_report();
    click(&mut window, "Dismiss");
    click(&mut window, "Apply every fix");
    let saved = side_file::load(&path, None).unwrap();
    assert_eq!((saved.dismissed[0].cause.as_deref(), saved.ignored.len()), (Some("pillar"), 0));
}

#[test]
fn a_click_on_a_pin_shows_its_place() {
    let (mut window, _, _folder) = with_report();
    run(&mut window, "teleport 4 0 12; mode rig; look 0 -10; wait 1");
    let desk = window.state();
    let eye = desk.play.draw_lists(&desk.frame)[0].viewpoint;
    let canvas = crate::hud::Canvas::new(&window.ctx.debug_painter(), desk.interface.view_rect.unwrap(), &eye);
    let (tip, _) = canvas.project(desk.audit.as_ref().unwrap().places[0].hit()).unwrap();
    click_at(&mut window, tip - egui::vec2(0.0, 34.0), PointerButton::Primary);
    assert_eq!(window.state().requests.last(), Some(&Request::ShowPlace(0)));
}
