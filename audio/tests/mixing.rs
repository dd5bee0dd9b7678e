use std::f32::consts::TAU;
use std::sync::Arc;

use boomcam_audio::{Bank, Clip, Mixer, Note};

/// A second of 440 Hz at half scale, on the left only.
fn tone() -> Clip {
    Clip::from_frames(
        (0..22_050).map(|index| [0.5 * (TAU * 440.0 * index as f32 / 22_050.0).sin(), 0.0]).collect(),
        22_050,
    )
    .unwrap()
}

fn mix(ambience: Clip, rate: u32, channels: usize, seconds: u32, start: impl FnOnce(&mut Mixer)) -> Vec<f32> {
    let mut mixer = Mixer::new(Arc::new(Bank { clips: vec![tone()], ambience }), rate);
    start(&mut mixer);
    let mut out = vec![9.0; (rate * seconds) as usize * channels];
    mixer.fill(&mut out, channels, |sample| sample);
    out
}

fn peak<'a>(samples: impl IntoIterator<Item = &'a f32>) -> f32 {
    samples.into_iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

#[test]
fn a_note_keeps_its_pitch_and_length_at_any_rate_and_channel_count() {
    for (rate, channels, pitch) in [(8_000, 1, 1.0), (44_100, 2, 0.5), (192_000, 6, 2.0)] {
        let out = mix(tone(), rate, channels, 3, |mixer| mixer.play(Note { clip: 0, gain: 0.8, pitch }));
        let left: Vec<f32> = out.iter().copied().step_by(channels).collect();
        let cycles = left.windows(2).filter(|pair| pair[0] > 0.01 && pair[1] <= 0.01).count();
        let seconds = left.iter().rposition(|&sample| sample != 0.0).unwrap() as f64 / f64::from(rate);
        assert!(
            cycles.abs_diff(440) <= 1 && (seconds - 1.0 / pitch).abs() < 0.001,
            "{cycles} cycles in {seconds} s at {rate} Hz"
        );
        assert!((peak(&left) - if channels == 1 { 0.2 } else { 0.4 }).abs() < 0.005);
        assert!(out.chunks(channels).all(|frame| peak(&frame[1..]) == 0.0));
    }
}

#[test]
fn any_pile_of_notes_stays_under_full_scale() {
    let out =
        mix(tone(), 48_000, 2, 1, |mixer| (0..100).for_each(|_| mixer.play(Note { clip: 0, gain: 2.0, pitch: 1.0 })));
    assert!((0.9..0.98).contains(&peak(&out)));
}

#[test]
fn a_loop_with_an_encoders_padding_has_no_gap_and_no_click() {
    // A tone that starts and ends mid-swing, between two silences.
    let sound = (0..16_001).map(|index| [0.5 * (1.0 + TAU * 100.0 * index as f32 / 8_000.0).sin(); 2]);
    let padded: Vec<[f32; 2]> = [[0.0; 2]; 400].into_iter().chain(sound).chain([[0.0; 2]; 400]).collect();
    let out = mix(Clip::from_frames(padded, 8_000).unwrap().into_loop(), 8_000, 1, 6, |mixer| mixer.set_ambience(1.0));
    assert!(out[800..].chunks_exact(80).all(|cycle| peak(cycle) > 0.45));
    assert!(out.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.06));
}

#[test]
fn a_wav_decodes_and_a_damaged_one_is_an_error() {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 8_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    (0..800).for_each(|_| writer.write_sample(8_192_i16).unwrap());
    writer.finalize().unwrap();
    let wav = bytes.into_inner();
    let out = mix(Clip::decode(wav.clone()).unwrap(), 8_000, 2, 1, |mixer| mixer.set_ambience(1.0));
    assert!(out[15_998..].iter().all(|sample| (sample - 0.25).abs() < 1e-4));

    let no_rate = [&wav[..24], &[0; 4], &wav[28..]].concat();
    for damaged in [Vec::new(), b"not a sound".into(), wav[..30].into(), no_rate] {
        assert!(Clip::decode(damaged).is_err());
    }
}
