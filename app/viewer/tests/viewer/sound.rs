//! The mix, from `render` and from the viewer's own output.

use crate::program::*;

const RATE: usize = 48_000;

/// The left channel of `render`'s mix.
fn rendered(place: &Workplace, script: &str) -> Vec<f32> {
    place.render(&format!("map builtin:flat; {script}"));
    let mut wav = hound::WavReader::open(place.path("out/audio.wav")).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels), (RATE as u32, 2));
    wav.samples::<i16>().step_by(2).map(|sample| f32::from(sample.unwrap()) / 32_768.0).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The start and the length, in milliseconds, of each sound that stands between silences.
fn sounds(samples: &[f32]) -> Vec<(usize, usize)> {
    let audible: Vec<bool> = samples.chunks(RATE / 100).map(|window| peak(window) > 0.002).collect();
    let runs =
        audible.chunk_by(|a, b| a == b).scan(0, |start, run| Some((std::mem::replace(start, *start + run.len()), run)));
    runs.filter(|(_, run)| run[0]).map(|(start, run)| (10 * start, 10 * run.len())).collect()
}

#[test]
fn the_mix_has_each_tick_when_it_happened_and_is_as_long_as_the_script() {
    let mix = rendered(&Workplace::new(), "wait 0.5; wheel -1; wait 0.5; wheel 1; wait 0.5; wheel 1; wait 0.5");
    assert_eq!(
        (mix.len(), sounds(&mix).iter().map(|&(start, _)| start).collect::<Vec<_>>()),
        (2 * RATE, vec![500, 1000])
    );
}

#[test]
fn the_whoosh_swells_on_the_way_in_and_is_reversed_on_the_way_out() {
    let quiet = "set client.audio.zoomTick.enabled off; set client.audio.zoomWind.enabled off";
    let halves = |script: &str| {
        let mix = rendered(&Workplace::new(), &format!("{quiet}; {script}; wait 0.55"));
        mix[mix.len() - RATE * 55 / 100..].chunks(RATE * 55 / 200).map(loudness).collect::<Vec<_>>()
    };
    let (out, back) = (halves("distance 208; wheel -1"), halves("distance 275; wheel 1; wait 2; wheel 1"));
    assert!(out[0] > 3.0 * out[1] && back[1] > 3.0 * back[0], "{out:?} and {back:?}");
}

#[test]
fn the_wind_loops_without_a_seam() {
    let mix = rendered(&Workplace::new(), "set client.audio.zoomWind.smoothing 1000; distance 650; fps 10; wait 26");
    let levels: Vec<f32> = mix[RATE..].chunks(RATE / 50).map(loudness).collect();
    assert!(levels.iter().all(|&level| level > 0.008), "a gap");
    let steps: Vec<f32> = mix.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(peak(&steps) < 8.0 * loudness(&steps), "a click");
}

#[test]
fn nothing_clips_with_everything_at_its_loudest() {
    let loud = ["volume", "zoomTick.softVolume", "zoomTick.loudVolume", "zoomWind.maxGain"]
        .map(|key| format!("set client.audio.{key} 2;"));
    let mix = rendered(
        &Workplace::new(),
        &format!("{} distance 650; wait 3; {}", loud.concat(), "wheel 9; wait 0.1;".repeat(9)),
    );
    assert!((0.9..0.98).contains(&peak(&mix)));
}

#[test]
fn a_users_sound_replaces_the_built_in_one_and_an_unreadable_one_is_named() {
    let (place, tick) = (Workplace::new(), "wheel -1; wait 1");
    let built_in = rendered(&place, tick);
    place.write("sounds/zoom-tick-soft.ogg", "not a sound");
    assert_eq!(rendered(&place, tick), built_in);
    let warnings = String::from_utf8(place.run(&["render", "script.txt", "--out", "out"]).stderr).unwrap();
    assert!(warnings.contains("zoom-tick-soft.ogg") && warnings.lines().count() == 1, "{warnings}");
    place.write("config/boomcam/sounds/zoom-tick-soft.mp3", boomcam_builtin::sounds::WIND.1);
    assert!(sounds(&built_in)[0].1 < 100 && sounds(&rendered(&place, tick))[0].1 > 900);
}

#[test]
fn a_variable_moves_the_config_folder() {
    let place = Workplace::new();
    place.write("script.txt", "wait 0.1").write("portable/sounds/zoom-tick-soft.ogg", "not a sound");
    let mut render = place.command(&["render", "script.txt", "--out", "out"]);
    let output = render.env("BOOMCAM_CONFIG", place.path("portable")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("zoom-tick-soft.ogg"), "{output:?}");
}

#[cfg(target_os = "linux")]
mod device {
    use std::process::{Command, Stdio};

    use super::*;
    use crate::desktop::*;

    fn pulse(place: &Workplace, mut command: Command) -> Command {
        command.env("PULSE_SERVER", format!("unix:{}", place.path("pulse.socket").display()));
        command
            .env("HOME", place.path(""))
            .env("XDG_RUNTIME_DIR", place.path(""))
            .env("XDG_CONFIG_HOME", place.path("config"));
        command
    }

    /// A sound server with a null sink, and a recorder of all that is played into it.
    fn plug_in(place: &Workplace) -> [Owned; 2] {
        let quietly = |program: &str, arguments: &[&str]| {
            let mut command = pulse(place, Command::new(program));
            command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
            command
        };
        let socket =
            format!("module-native-protocol-unix auth-anonymous=1 socket={}", place.path("pulse.socket").display());
        let sink = "module-null-sink sink_name=test rate=48000 format=float32le norewinds=1";
        let arguments = [
            "-n",
            "--daemonize=no",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--disable-shm",
            "-L",
            sink,
            "-L",
            &socket,
        ];
        let server = Owned(quietly("pulseaudio", &arguments).spawn().expect("tools/test installs PulseAudio"));
        wait_for("the sound server", || quietly("pactl", &["info"]).status().unwrap().success().then_some(()));
        let mut recorder =
            quietly("parec", &["-d", "test.monitor", "--latency-msec=20", "--rate=48000", "--format=float32le"]);
        let recorder = Owned(recorder.stdout(std::fs::File::create(place.path("heard.raw")).unwrap()).spawn().unwrap());
        let has = |streams: &str| {
            !pulse(place, Command::new("pactl")).args(["list", "short", streams]).output().unwrap().stdout.is_empty()
        };
        wait_for("the viewer to take up the device", || (has("sink-inputs") && has("source-outputs")).then_some(()));
        [recorder, server]
    }

    fn heard(place: &Workplace) -> Vec<f32> {
        std::fs::read(place.path("heard.raw"))
            .unwrap()
            .as_chunks()
            .0
            .iter()
            .step_by(2)
            .map(|&bytes| f32::from_le_bytes(bytes))
            .collect()
    }

    /// Waits until this many sounds have ended.
    fn await_sounds(place: &Workplace, count: usize) {
        wait_for("a tick", || {
            let heard = heard(place);
            (sounds(&heard).len() >= count && peak(&heard[heard.len().saturating_sub(RATE / 4)..]) < 0.002)
                .then_some(())
        });
    }

    #[test]
    fn the_viewer_takes_up_a_device_when_there_is_one_and_plays_ticks_and_wind_into_it() {
        let mut desktop = Desktop::new();
        desktop.place.write("alsa.conf", "pcm.!default { type pulse }");
        desktop.launch(pulse(
            &desktop.place,
            desktop.viewer(&[
                "builtin:flat",
                "--set",
                "client.render.shadows.enabled=off",
                "--set",
                "client.start.thirdPerson=off",
            ]),
        ));
        let place = &desktop.place;
        let await_warnings = |count: usize| {
            wait_for("a warning", || (place.read("log").matches("in silence").count() == count).then_some(()))
        };
        desktop.act(&format!("windowsize {} 320 180 mousemove 100 100", desktop.window));
        await_warnings(1);
        assert_eq!(place.read("log").lines().count(), 1);

        let device = plug_in(place);
        for (ticks, notch) in (1..).zip(["mousedown 5", "mouseup 5", "mousedown 5", "mouseup 5"]) {
            desktop.act(notch);
            await_sounds(place, ticks);
        }
        let ticks = heard(place);
        assert!(
            sounds(&ticks).iter().filter(|&&(_, length)| length < 100).count() >= 4 && peak(&ticks) > 0.1,
            "{:?}",
            sounds(&ticks)
        );
        desktop.act("key grave");
        desktop.type_line("distance 650");
        wait_for("a second of wind", || sounds(&heard(place)).iter().any(|&(_, length)| length > 1000).then_some(()));
        assert!(peak(&heard(place)) < 0.98);

        drop(device);
        await_warnings(2);
        let _device = plug_in(place);
        wait_for("the wind again", || (peak(&heard(place)) > 0.02).then_some(()));
    }
}
