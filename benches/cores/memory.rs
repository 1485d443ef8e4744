//! The memory that the core takes for a long recording.

use crate::support::host::{Config, Handover};
use crate::support::{Setup, tap};
use std::path::Path;
use std::{fs, iter};

pub const LABEL: &str = "an hour of WAV";

const RATE: u32 = 44_100;
const MIB: u64 = 1 << 20;

/// The ROM's pulses, in samples at that rate.
const PILOT: usize = 27;
const SYNC: usize = 9;
const BITS: [usize; 2] = [11, 22];

fn write_recording(path: &Path) -> hound::Result<()> {
    let block = tap::block(
        0xFF,
        &Vec::from_iter((0..40_000_u32).map(|it| (it % 251) as u8)),
    );
    let bits = block[2..]
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    let pulses = iter::repeat_n(PILOT, 3222)
        .chain([SYNC; 2])
        .chain(bits.flat_map(|bit| [BITS[usize::from(bit)]; 2]))
        .chain([RATE as usize; 2]);
    let levels = [12_000_i16, -12_000].into_iter().cycle();
    let samples = levels
        .zip(pulses.cycle())
        .flat_map(|(level, length)| iter::repeat_n(level, length));
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = hound::WavWriter::create(path, format)?;
    (samples.take(3600 * RATE as usize)).try_for_each(|it| file.write_sample(it))?;
    file.finalize()
}

/// The most that this process has held since the count was last cleared. Only Linux tells.
fn peak_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|it| it.strip_prefix("VmHWM:"))?;
    Some(1024 * line.trim().strip_suffix(" kB")?.parse::<u64>().ok()?)
}

fn clear_peak() -> Option<()> {
    fs::write("/proc/self/clear_refs", "5").ok()
}

pub fn report(core: &Path) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let path = folder.path().join("hour.wav");
    write_recording(&path).expect("the recording can be written");
    let size = fs::metadata(&path).map_or(0, |it| it.len()) / MIB;
    let before = clear_peak().and_then(|()| peak_bytes());
    // A frontend's own copy of the file is not the core's.
    let handover = Handover::Path;
    let setup = Setup::new().frontend(|config| Config { handover, ..config });
    setup.library(core).file(&path).run(100);
    match peak_bytes().zip(before) {
        Some((after, before)) => println!(
            "{LABEL:30}{} MiB for a file of {size}",
            (after - before) / MIB
        ),
        None => println!("{LABEL:30}left out: this system does not tell a peak"),
    }
}
