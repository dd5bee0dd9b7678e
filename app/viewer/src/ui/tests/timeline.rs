use boomcam_play::tuner::Playhead;
use egui::vec2;

use super::*;

/// Under the reactive rule, the camera meets the edge of a wall once.
fn with_a_pop() -> Window {
    let folder = tempfile::tempdir().unwrap();
    let level =
        "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\nv -1 0 2\nv 1 0 2\nv 1 5 2\nv -1 5 2\nf 5 6 7 8\n";
    std::fs::write(folder.path().join("wall.obj"), level).unwrap();
    let mut window = open(folder.path().join("wall.obj"));
    run(
        &mut window,
        "preset reference; teleport -4 0 0; look 0 0; distance 6; wait 1; move 1 0; wait 1; move 0 0; wait 2",
    );
    window
}

fn playhead(window: &Window) -> Playhead {
    window.state().play.playhead().expect("it is replaying")
}

#[test]
fn the_frame_of_a_pop_is_one_click_away_and_can_be_stepped_round() {
    let mut window = with_a_pop();
    click(&mut window, "Next pop");
    window.get_by_label_contains("Pops in by");
    let (pop, distance) = (playhead(&window).frame, window.state().frame.view.distance);
    click(&mut window, "Back a frame");
    assert_eq!((playhead(&window).frame, playhead(&window).speed), (pop - 1, 0.0));
    assert!(window.state().frame.view.distance > distance + 2.0);
    click(&mut window, "On a frame");
    assert_eq!(window.state().frame.view.distance, distance);
    click(&mut window, "Live");
    assert_eq!(window.state().play.playhead(), None);
}

#[test]
fn a_change_of_settings_shows_in_the_replay_and_can_remove_the_pop() {
    let mut window = with_a_pop();
    click(&mut window, "Next pop");
    run(&mut window, "set collision.policy anticipate");
    window.get_by_label("No pops");
}

#[test]
fn a_drag_scrubs_and_a_range_loops_at_the_chosen_speed() {
    let mut window = with_a_pop();
    let graph = window.get_by_label("Scrub").rect().shrink2(vec2(8.0, 0.0));
    drag(&mut window, graph.center(), graph.lerp_inside(vec2(0.375, 0.5)));
    assert!((playhead(&window).seconds - 1.5).abs() < 0.01);
    assert!((window.state().frame.feet.x + 2.1).abs() < 0.2, "{}", window.state().frame.feet);

    let ruler = window.get_by_label("Loop range").rect();
    drag(&mut window, ruler.center(), ruler.lerp_inside(vec2(0.25, 0.5)));
    window.get_by_value("Full speed").click();
    window.run_steps(3);
    click(&mut window, "1/4 speed");
    click(&mut window, "Replay");
    run(&mut window, "wait 1");
    assert!((playhead(&window).seconds - 1.75).abs() < 0.02);
    run(&mut window, "wait 2");
    assert!((playhead(&window).seconds - 1.25).abs() < 0.02, "{:?}", playhead(&window));
    click(&mut window, "Clear the loop");
    assert_eq!(playhead(&window).range, None);
}

#[test]
fn a_drag_in_the_outside_view_orbits_it() {
    let mut window = flat();
    click(&mut window, "Outside view");
    let view = window.get_by_label("The view").rect().center();
    drag(&mut window, view, view + vec2(100.0, 0.0));
    let turn = |request: &Request| if let Request::OrbitOutside(degrees) = request { degrees.x } else { 0.0 };
    assert!((window.state().requests.iter().map(turn).sum::<f64>() + 40.0).abs() < 0.1);
}
