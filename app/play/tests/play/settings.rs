use std::fs;

use boomcam_play::Settings;
use boomcam_play::settings::{self, Change, Kind, PRESETS, Value, catalog, find, show};

use crate::harness::*;

fn change(key: &str, text: &str) -> Change {
    Change::parse(key, text).unwrap()
}

struct File(tempfile::TempDir);

impl File {
    fn with(contents: impl AsRef<[u8]>) -> Self {
        let file = Self(tempfile::tempdir().unwrap());
        fs::write(file.path(), contents).unwrap();
        file
    }

    fn path(&self) -> std::path::PathBuf {
        self.0.path().join("settings.toml")
    }

    fn after_saving(&self, changes: &[Change]) -> String {
        settings::save(&self.path(), changes).unwrap();
        fs::read_to_string(self.path()).unwrap()
    }

    fn settings(&self) -> Settings {
        let loaded = settings::load(&self.path());
        assert!(loaded.errors.is_empty(), "{:?}", loaded.errors);
        let mut settings = Settings::default();
        settings.apply(&loaded.changes);
        settings
    }
}

#[test]
fn every_setting_has_help_and_a_default_within_its_range() {
    for setting in catalog() {
        assert!(setting.help.ends_with('.'), "{} has no help", setting.key);
        assert_eq!(change(&setting.key, &show(&setting.default)), Change::reset(setting));
    }
    assert!(PRESETS.iter().all(|preset| !preset.changes().is_empty()));
}

#[test]
fn every_number_can_be_played_at_both_ends_of_its_range() {
    for setting in catalog() {
        let Kind::Number { min, max, .. } = setting.kind else { continue };
        for (value, rule) in [min, max].into_iter().flat_map(|value| RULES.map(|rule| (value, rule))) {
            let script = format!(
                "{rule} set {} {value}; move 1 1; key Space tap; wheel -30; wait 0.4; wheel -9; wait 0.2; wheel 99; wait 0.1",
                setting.key
            );
            let text = format!("{:?}", floor().wall_behind(2.0).run(&script));
            assert!(!text.contains("NaN") && !text.contains("inf"), "{script}");
        }
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_with_what_is_allowed() {
    for (key, text, allowed) in [
        ("client.camera.fov", "NaN", "a number from 10 to 140 °"),
        ("client.camera.fov", "inf", "a number from 10 to 140 °"),
        ("client.camera.zoom.maxStepsPerBurst", "1.5", "a whole number from 0 to 100"),
        ("client.camera.zoom.binding", "keys:F1,Q", "cannot take F1"),
        ("client.hud.enabled", "maybe", "true or false"),
        ("client.camera.thirdPerson.facing", "north", "one of movement, camera"),
        ("client.camera.zoom.binding", "keys:PageUp", "keys:PageUp,PageDown"),
        ("client.camera.zoom.binding", "keys:PageUp,PageDwn", "did you mean PageDown?"),
    ] {
        let message = Change::parse(key, text).unwrap_err().to_string();
        assert!(message.starts_with(key) && message.contains(allowed), "{message}");
    }
    assert!(find("zoom.easerate").unwrap_err().to_string().ends_with("did you mean client.camera.zoom.easeRate?"));
}

#[test]
fn switches_read_in_three_spellings() {
    for (on, off) in [("true", "false"), ("ON", "off"), ("1", "0")] {
        assert_eq!(
            [on, off].map(|text| change("client.hud.enabled", text).value().clone()),
            [Value::Switch(true), Value::Switch(false)]
        );
    }
}

#[test]
fn the_file_holds_only_what_differs_from_the_defaults() {
    let file = File::with("");
    let mut settings = Settings::default();
    settings.apply(&[change("client.camera.fov", "75"), change("client.camera.zoom.invert", "on")]);
    assert_eq!(
        file.after_saving(&settings.as_changes()),
        "version = 1\n\n[client.camera]\nfov = 75.0\n\n[client.camera.zoom]\ninvert = true\n"
    );
    assert_eq!(file.settings(), settings);
    assert_eq!(file.after_saving(&Settings::default().as_changes()), "version = 1\n");
    assert_eq!(fs::read_dir(file.0.path()).unwrap().count(), 1);
}

#[test]
fn a_file_reads_and_saves_the_same_however_its_keys_are_spelled() {
    for text in [
        "client.camera.fov = 75",
        "\u{feff}# mine\r\n[client.camera]\r\nfov = 75.0 # wide\r\n",
        "\"client.camera.fov\" = \"75\"",
        "[client]\ncamera = { fov = 75 }",
    ] {
        let file = File::with(text);
        assert_eq!(file.settings().camera.fov, 75.0, "{text}");
        let saved = file.after_saving(&[change("client.camera.fov", "80"), change("client.camera.zoom.easeRate", "5")]);
        let camera = file.settings().camera;
        assert_eq!((camera.fov, camera.zoom.ease_rate, saved.matches("fov").count()), (80.0, 5.0, 1), "{saved}");
    }
    assert_eq!(File::with("client.camera.zoom.detents = [0, 2.5, 9]").settings().camera.zoom.detents, "0, 2.5, 9");
}

#[test]
fn saving_keeps_comments_and_other_peoples_keys() {
    let file =
        File::with("version = 1\n[game]\nlives = 3\n\n# Tuned for the sewers.\n[client.camera]\nfov = 75 # wide\n");
    assert_eq!(settings::load(&file.path()).warnings.len(), 1);
    let saved = file.after_saving(&[change("client.camera.fov", "60")]);
    assert_eq!(
        saved,
        "version = 1\n[game]\nlives = 3\n\n# Tuned for the sewers.\n[client.camera]\nfov = 60.0 # wide\n"
    );
}

#[test]
fn at_every_moment_of_a_save_the_file_is_whole() {
    let file = File::with("client.camera.near = 0.1");
    std::thread::scope(|scope| {
        let saver = scope.spawn(|| {
            (0..100).for_each(|step| drop(file.after_saving(&[change("client.camera.fov", ["70", "80"][step % 2])])))
        });
        while !saver.is_finished() {
            assert_eq!(file.settings().camera.near, 0.1);
        }
    });
}

#[test]
fn another_programs_file_is_not_taken_for_the_defaults() {
    let errors = |text: &str| settings::load_ours(&File::with(text).path()).errors.len();
    assert_eq!(["[package]\nname = \"x\"", "version = 1\nname = \"x\"", ""].map(errors), [1, 0, 0]);
}

#[test]
fn a_broken_or_newer_file_is_reported_and_never_overwritten() {
    for (text, cause) in [
        ("[client.camera]\nfov = = 7\n", "line 2"),
        ("[client.camera]\n\nfov = 900\n", "line 3: client.camera.fov must be a number from 10 to 140"),
        (
            "[client.camera]\nfvo = 70\n",
            "line 2: there is no setting client.camera.fvo; did you mean client.camera.fov?",
        ),
        ("client.camera.near = nan\n", "line 1"),
        ("client = 3\n", "line 1"),
        ("version = 2\n", "newer"),
    ] {
        let file = File::with(text);
        let message = settings::save(&file.path(), &[change("client.camera.fov", "80")]).unwrap_err().to_string();
        assert!(message.contains("settings.toml") && message.contains(cause), "{message}");
        assert_eq!(fs::read_to_string(file.path()).unwrap(), text);
    }
}

/// Every key that the camera's design names, with its default. Scripts and stored files depend on them.
const PROMISED: &str = "
    camera: fov=60 near=0.05 firstPersonBody=true
    camera.zoom: binding=wheel invert=false easeRate=10 firstPersonSnap=0.02 releaseRate=20 barrier=true barrierPause=0.28
    camera.zoom: maxStepsPerBurst=0 burstGap=0.2 barrierNudge=0.12 barrierNudgeRate=14
    camera.zoom: detents=0,1,1.5,2,2.5,3,4,5,6,8,10,13,16,25,40,65,105,170,275,450,650
    camera.bodyFade: near=0.25 far=0.7
    camera.collision: policy=anticipate startBack=0 radius=0.7 maxDistance=20 pullInSlackMeters=0.4 pullInRate=30 releaseHoldSeconds=0.12
    camera.farLook: smoothing=true seconds=0.12
    camera.thirdPerson: facing=movement facingTurnRate=12 facingMinSpeed=0.5 facingSendDegrees=3
    camera.pitch: unlockMeters=0.2 upLimitDegrees=0 lockMeters=1 farStartMeters=300 farLimitDegrees=-10
    camera.pitch.air: marginMeters=0.3 minHeightMeters=1.5 easeRate=4 closeRate=12 enabled=true
    camera.noclip: exitRate=6 free=true
    camera.zoomFov: enabled=true
    camera.occlusionOutline: fadeInSeconds=0.15 fadeOutSeconds=0.35 maxDistance=1000 color=255,255,255,64 width=2 enabled=true
    camera.cutaway: enabled=true bodyRadius=0.3 size=1.3 softness=0.5 depthMargin=0.3 minRadius=0.05 floorHeight=0.15 fadeSeconds=0.3
    camera.rig: mode=follow distance=6 targetHeight=1.5 shoulder=0 minimumPitch=-70 maximumPitch=80
    camera.rig: positionHalfLife=0.12 rotationHalfLife=0.08 clearanceRadius=0.25
    editor.outline: enabled=true
    interact: leadSeconds=0.12
    audio.zoomWind: startDistance=80 fullDistance=260 maxGain=0.3 lookDownDegrees=10 smoothing=1 enabled=true
    audio.zoomTick: burstSeconds=0.1 enabled=true softVolume=0.5 loudVolume=0.7 softPitchSpread=0.08 loudPitchSpread=0.04
    audio.zoomBarrier: tiptoePitch=0.55 tiptoeVolume=0.35 crossVolume=0.5
    hud: enabled=true scale=1
    hud.zoomLabel: fadeInSeconds=0.15 holdSeconds=0.8 fadeOutSeconds=0.45 enabled=true
    hud.zoomTrack: holdSeconds=0.23 fadeSeconds=0.34 width=4 margin=28 heightFraction=0.5 logOffset=1 enabled=true
    hud.zoomTrack: crossPulseSeconds=0.4 farTint=0.3
    player: eyeHeight=1.6 radius=0.3 walkSpeed=4 sprintSpeed=7 crouchSpeed=2
    input.mouse: degreesPerCount=0.1
    render: view=final shadows.enabled=true taa.enabled=true motionBlur.enabled=true ambientOcclusion.enabled=true";

#[test]
fn every_promised_setting_exists_with_its_default() {
    for (group, settings) in PROMISED.lines().skip(1).map(|line| line.trim().split_once(": ").unwrap()) {
        for (name, default) in settings.split(' ').map(|setting| setting.split_once('=').unwrap()) {
            let setting = find(&format!("client.{group}.{name}")).unwrap();
            assert_eq!(show(&setting.default).replace(' ', ""), default, "{}", setting.key);
        }
    }
}

#[test]
fn the_library_reads_the_viewers_file_as_the_viewer_does() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let text = "\u{feff}version = 1\r\n\"client.camera.fov\" = 75\r\n[client.hud]\r\nscale = 2\r\n[client.camera]\r\n\
        zoom.invert = \"on\"\r\nzoom.detents = [0, 2, 5]\r\nrig.mode = \"Orbit\"\r\nocclusionOutline.color = \"#ff000080\"\r\n";
    std::fs::write(&path, text).unwrap();
    let mut viewers = Settings::default();
    viewers.apply(&boomcam_play::settings::load(&path).changes);
    assert_ne!(viewers.camera, Settings::default().camera);
    assert_eq!(boomcam_camera::Settings::from_toml(text).unwrap(), viewers.camera);
    boomcam_play::settings::save(&path, &viewers.as_changes()).unwrap();
    assert_eq!(boomcam_camera::Settings::from_toml(&std::fs::read_to_string(&path).unwrap()).unwrap(), viewers.camera);
}

#[test]
fn the_library_and_the_viewer_refuse_the_same_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    for (text, refusal) in [
        ("", None),
        ("version = 1\nmine = 2", None),
        ("[client.camera]\nsomethingElse = 1", None),
        ("version = 2\n[client.camera]\nfvo = 70", None),
        ("[client.camera]\nfvo = 70", Some("did you mean client.camera.fov?")),
        ("[client.camra.rig]\nshoulder = 1", Some("did you mean client.camera.rig.shoulder?")),
        ("[package]\nname = \"game\"", Some("none of boomcam's settings")),
    ] {
        std::fs::write(&path, text).unwrap();
        let viewers = boomcam_play::settings::load_ours(&path).errors.first().map(ToString::to_string);
        for error in [viewers, boomcam_camera::Settings::from_toml(text).err().map(|error| error.to_string())] {
            assert_eq!(error.is_some(), refusal.is_some(), "{text}: {error:?}");
            assert!(error.zip(refusal).is_none_or(|(error, refusal)| error.contains(refusal)), "{text}");
        }
    }
    // No key of another section may look like a mistyped one of the camera's.
    let lines = boomcam_play::settings::catalog().iter().filter(|setting| !setting.key.starts_with("client.camera."));
    let others: String = lines.map(|setting| format!("{:?} = 1\n", setting.key)).collect();
    assert_eq!(boomcam_camera::Settings::from_toml(&others), Ok(Settings::default().camera));
}

#[test]
fn a_list_with_an_unusable_entry_loads_with_a_warning_that_names_it() {
    let warnings = |line: &str| -> Vec<String> {
        let loaded = settings::load(&File::with(format!("[client.camera]\n{line}")).path());
        assert!(loaded.errors.is_empty() && loaded.changes.len() == 1);
        loaded.warnings.iter().map(ToString::to_string).collect()
    };
    assert!(
        warnings("zoom.detents = \"0 2 4 8\"").is_empty() && warnings("zoomFov.keys = \"0 : 1, 1 : 0.5\"").is_empty()
    );
    for (line, warning) in [
        ("zoom.detents = \"0, 2, four, 1\"", "line 2: client.camera.zoom.detents: left out four, 1,"),
        ("zoom.detents = \"far\"", "the default is used"),
        ("zoomFov.keys = \"0:1, 2:1\"", "line 2: client.camera.zoomFov.keys: left out 2:1,"),
    ] {
        assert!(warnings(line)[0].contains(warning), "{:?}", warnings(line));
    }
}

#[test]
fn the_help_of_every_number_says_what_raising_it_does() {
    use boomcam_play::settings::{Kind, catalog};
    for setting in catalog().iter().filter(|setting| matches!(setting.kind, Kind::Number { .. })) {
        assert!(setting.help.contains("Raising it "), "{}", setting.key);
    }
}
