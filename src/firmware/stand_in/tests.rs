use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::*;

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/firmware/stand_in")
}

fn assemble(name: &str, fill: u8) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("image.bin");
    let pasmo = Command::new("pasmo")
        .current_dir(source_folder())
        .args(["--equ", &format!("FILL={fill}"), &format!("{name}.asm")])
        .arg(&image)
        .output()
        .expect("pasmo is installed");
    let errors = String::from_utf8_lossy(&pasmo.stderr);
    assert!(pasmo.status.success() && errors.is_empty(), "{errors}");
    fs::read(image).unwrap()
}

/// The bytes that the source sets, in the form that `patched` reads.
fn patches(name: &str) -> String {
    let (on_zeros, on_ones) = (assemble(name, 0x00), assemble(name, 0xFF));
    let ours: Vec<_> = (0..on_zeros.len())
        .filter(|&address| on_zeros[address] == on_ones[address])
        .collect();
    let mut text = String::new();
    for line in ours.chunk_by(|&a, &b| b == a + 1 && b % 16 != 0) {
        text += &format!("{:04X}", line[0]);
        text.extend(line.iter().map(|&at| format!(" {:02X}", on_zeros[at])));
        text.push('\n');
    }
    text
}

#[test]
fn the_committed_bytes_are_what_the_source_assembles_to() {
    for name in ["home", "exrom"] {
        let file = source_folder().join(format!("{name}.hex"));
        let assembled = patches(name);
        if env::var_os("TS2068_REASSEMBLE").is_some() {
            fs::write(&file, &assembled).unwrap();
        }
        let committed = fs::read_to_string(file).unwrap();
        assert!(
            committed.lines().eq(assembled.lines()),
            "{name}.hex is out of date: run this test with TS2068_REASSEMBLE=1"
        );
    }
}

#[test]
fn what_others_rely_on_is_the_48k_roms() {
    let home = home();
    for (what, addresses) in [
        ("the interrupt routine", 0x0038..0x0053),
        ("the tape routines and commands", 0x04C2..0x09F4),
        ("KEY-INPUT", 0x10A8..0x111D),
        ("the copyright message", 0x1539..0x1555),
        ("WAIT-KEY", 0x15D4..0x1601),
        ("the font", 0x3D00..0x4000),
    ] {
        assert_eq!(home[addresses.clone()], SPECTRUM_48[addresses], "{what}");
    }
}

#[test]
fn interrupt_vectors_in_the_spare_area_still_read_ffff() {
    let home = home();
    for page in 0x38..=0x3B {
        assert_eq!(home[page * 256 + 0xFF..][..2], [0xFF; 2], "I = {page:X}");
    }
}

#[test]
fn the_list_of_usr_equivalents_is_the_roms_table() {
    let is_table = |bytes: &[u8]| {
        let addresses = bytes.chunks(4).map(|row| [row[0], row[1]]);
        addresses.eq(USR_EQUIVALENTS.map(u16::to_be_bytes))
    };
    assert!(home().windows(4 * USR_EQUIVALENTS.len()).any(is_table));
}

#[test]
fn the_list_of_services_is_the_dispatchers_table() {
    let numbers = [&SERVICES[..], &[0xFF]].concat();
    let is_table = |bytes: &[u8]| bytes.iter().step_by(3).eq(&numbers);
    assert!(exrom().windows(3 * numbers.len()).any(is_table));
}
