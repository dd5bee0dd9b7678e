//! The camera with no engine at all: a player backs up to a wall, and then the rig takes over.

use boomcam_camera::{Camera, Error, Input, Mode, View, World};

const DT: f64 = 1.0 / 60.0;

/// Endless planes, each a unit normal and its distance from the origin along that.
struct Planes(Vec<([f64; 3], f64)>);

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl World for Planes {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let travel = |&(normal, offset): &([f64; 3], f64)| {
            let gap = offset - dot(normal, from);
            (gap - radius.copysign(gap)) / dot(normal, direction)
        };
        self.0.iter().map(travel).filter(|travel| (0.0..=length).contains(travel)).reduce(f64::min)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.0.iter().map(|&(normal, offset)| (offset - dot(normal, at)).abs()).fold(limit, f64::min)
    }
}

/// Four seconds of play, a view a frame.
fn play() -> Result<Vec<View>, Error> {
    let floor_and_wall = Planes(vec![([0.0, 1.0, 0.0], 0.0), ([0.0, 0.0, 1.0], 8.0)]);
    let mut camera = Camera::default();
    camera.set_distance(6.0)?;
    camera.set_aim(0.0, -10.0)?;
    let mut views = Vec::new();
    for frame in 0..240 {
        if frame == 120 {
            camera.set_mode(Mode::Rig);
            camera.shake(0.3, 0.5, 1)?;
        }
        let mut input = Input::standing([0.0, 0.0, 1.5 * DT * f64::from(frame)], 1.6);
        input.velocity = [0.0, 0.0, 1.5];
        views.push(camera.update(&input, &floor_and_wall, DT)?);
    }
    Ok(views)
}

fn main() -> Result<(), Error> {
    for view in play()?.iter().step_by(20) {
        println!("{:?}: {:.2} m back, {:?}", view.mode, view.distance, view.clearance);
    }
    Ok(())
}

#[test]
fn the_lens_comes_in_and_stays_before_the_wall() {
    let views = play().unwrap();
    assert!(views.iter().all(|view| view.lens[2] < 8.0 - view.near));
    assert!(views[0].distance == 6.0 && views[239].distance < 2.2);
    main().unwrap();
}
