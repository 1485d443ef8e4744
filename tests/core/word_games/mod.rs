//! Cube-It and Boggle, played as people would: by reading the screen and pressing buttons.

mod boggle;
mod cube_it;
mod lettering;
mod machine_code;

use crate::support::*;

/// The shortest tap that must count, and the shortest gap between two.
const TAP: usize = 4;
/// More than any screen takes to draw.
const PATIENCE: usize = 600;
/// More than either tape takes to load in real time.
const LOADING: usize = 9000;

fn press(machine: &mut Machine, buttons: &[Button]) {
    for &button in buttons {
        machine.tap(button, TAP);
    }
}

/// Runs until the program has caught up: nothing below the heading has changed for a while.
fn settle(machine: &mut Machine) {
    const STILL_FRAMES: usize = 40;
    let body = |machine: &Machine| {
        let mut screen = machine.peek_bytes(0x4000, 0x1B00);
        for line in screen[..0x800].chunks_mut(0x100) {
            line[..2 * screen::COLUMNS].fill(0);
        }
        screen
    };
    let (mut seen, mut still) = (body(machine), 0);
    machine.wait_until("a still screen", 3 * PATIENCE, |machine| {
        let now = body(machine);
        still = if now == seen { still + 1 } else { 0 };
        seen = now;
        still > STILL_FRAMES
    });
}

/// The difference between the highest and lowest sample.
fn loudness(samples: &[i16]) -> i32 {
    let level = |sample: Option<&i16>| sample.map_or(0, |&sample| i32::from(sample));
    level(samples.iter().max()) - level(samples.iter().min())
}

/// Whether the frames that were last run made a sound.
fn is_sounding(machine: &Machine) -> bool {
    loudness(&machine.audio) > 1000
}

/// Checks pairs of counted and expected numbers by Pearson's test, to four standard deviations.
#[track_caller]
fn assert_by_chance(what: &str, counts: impl IntoIterator<Item = (usize, f64)>) {
    let (mut cells, mut chi_squared) = (0.0_f64, 0.0);
    for (counted, expected) in counts {
        cells += 1.0;
        chi_squared += (counted as f64 - expected).powi(2) / expected;
    }
    let limit = cells + 4.0 * (2.0 * cells).sqrt();
    assert!(chi_squared < limit, "{what}: {chi_squared} over {limit}");
}
