//! Fuzzes the readers of the kinds of file that `KINDS` names. An input's first byte picks among them.
#![no_main]
#![allow(dead_code, reason = "the tests use more of their fixtures than this does")]

#[path = "../../content/import/tests/import/compiled.rs"]
mod compiled;
#[path = "../../content/import/tests/import/fixture.rs"]
mod fixture;
#[path = "../../content/import/tests/import/furnished.rs"]
mod furnished;
#[path = "../../content/import/tests/import/samples.rs"]
mod samples;

use std::sync::LazyLock;

static SAMPLES: LazyLock<Vec<samples::Sample>> = LazyLock::new(|| {
    let kinds = std::env::var("KINDS").expect("tools/fuzz/run sets KINDS");
    samples::samples().into_iter().filter(|sample| kinds.split(',').any(|kind| kind == sample.kind)).collect()
});

fn write_seeds() {
    let folder = std::env::var("SEEDS").expect("tools/fuzz/run sets SEEDS");
    for (number, sample) in (0..).zip(&*SAMPLES) {
        std::fs::write(format!("{folder}/{}", sample.kind), [&[number], &sample.bytes[..]].concat()).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| {
    if let [number, bytes @ ..] = input {
        drop(SAMPLES[usize::from(*number) % SAMPLES.len()].load_with(bytes));
    }
});
