//! A frame that follows others like it makes nothing new on the GPU.

use boomcam_play::script::Command;
use boomcam_play::{Level, MapSource, Play, Settings};
use boomcam_renderer::{Gpu, LightPace, Offscreen, Stage, View};
use glam::DVec2;

#[test]
fn walking_and_turning_in_the_yard_makes_no_buffers_or_bind_groups() {
    let level = Level::load(MapSource::new("builtin:yard"), &|_| {}).unwrap();
    let mut play = Play::new(level.into(), Settings::default());
    for command in [Command::Distance(6.0), Command::Move(DVec2::Y), Command::Turn(DVec2::X * 360.0)] {
        play.apply(&command);
    }
    let mut settings = play.settings().render.clone();
    settings.shadows.resolution = 512;
    settings.anisotropy = 1;
    let gpu = Gpu::headless().unwrap();
    let mut stage = Stage::new(&gpu, &play.level().scene, play.avatar(), &settings);
    let mut view = View::new(&gpu, Offscreen::FORMAT);
    let target = Offscreen::new(&gpu, [160, 90]);
    let mut made_after_a_full_turn = || {
        for _ in 0..20 {
            let frame = play.frame(0.05).unwrap();
            let list = play.draw_lists(&frame).remove(0);
            stage.update_light(&gpu, &list, &settings, LightPace::Complete);
            view.render(&gpu, &stage, &list, &settings, 1.0, &target.view);
            gpu.finish().unwrap();
        }
        gpu.resources_made()
    };
    let made = made_after_a_full_turn();
    assert!(made > 0);
    assert_eq!(made_after_a_full_turn(), made);
}
