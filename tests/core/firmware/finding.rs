//! ROM files in the system folder, as users really leave them.

use super::{STAND_IN_GREETING, TIMEX_GREETING, booted, keyboard, rom};
use crate::support::*;
use std::fs;
use std::process::Command;

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn with_files(model: &str, files: Files<'_>) -> Setup {
    let add = |setup: Setup, &(name, bytes): &(&str, &[u8])| setup.system_file(name, bytes);
    files.iter().fold(Setup::model(model), add)
}

fn zip(members: Files<'_>) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in members {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let zip = Command::new("zip")
        .current_dir(&folder)
        .args(["-qr", "roms.zip", "."])
        .status();
    assert!(zip.expect("zip is installed").success());
    fs::read(folder.path().join("roms.zip")).unwrap()
}

/// Bytes that do not pack.
fn noise(length: usize) -> Vec<u8> {
    let next = |it: &u32| Some(it.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    let numbers = std::iter::successors(Some(1), next);
    numbers.map(|it| (it >> 24) as u8).take(length).collect()
}

fn timex_pair() -> Option<(Vec<u8>, Vec<u8>)> {
    rom("tc2068-0").zip(rom("tc2068-1"))
}

fn complaints(machine: &Machine) -> Vec<&str> {
    let said = machine.said().into_iter();
    said.filter(|it| it.contains("is not used")).collect()
}

#[test]
fn with_no_files_the_stand_in_says_what_it_is_under_sinclairs_message() {
    for model in ["ts2068", "tc2068"] {
        let machine = booted(&Setup::model(model));
        assert_eq!(machine.line(21), "© 1982 Sinclair Research Ltd");
        assert_eq!(machine.line(23), STAND_IN_GREETING);
    }
}

#[test]
fn the_timex_roms_are_found_in_any_form() {
    let Some((home, exrom)) = timex_pair() else {
        return;
    };
    let joined = [&home[..], &exrom].concat();
    let mame = zip(&[("ts2068_h.rom", &home), ("ts2068_x.rom", &exrom)]);
    let merged = zip(&[
        ("ts2068/ts2068_h.rom", &home),
        ("ts2068/ts2068_x.rom", &exrom),
        ("other/clone.rom", &noise(400_000)),
    ]);
    let forms: [Files<'_>; 11] = [
        &[("tc2068-0.rom", &home), ("tc2068-1.rom", &exrom)],
        &[("tc2068-1.rom", &home), ("tc2068-0.rom", &exrom)],
        &[("ts2068/HOME", &home), ("fuse/ünknown.bin", &exrom)],
        &[("TS2068/TS2068.ROM", &joined)],
        &[("backwards.rom", &[&exrom[..], &home].concat())],
        &[("padded.rom", &[&joined[..], &[0x1A; 128]].concat())],
        &[("a.rom", &home), ("doubled.rom", &exrom.repeat(2))],
        &[("ts2068.zip", &mame)],
        &[("spectrum.zip", &merged)],
        &[("fuse/Roms.ZIP", &zip(&[("ts2068.rom", &joined)]))],
        &[("tc2068-0.rom", &home[..9000]), ("spare.rom", &joined)],
    ];
    for files in forms {
        let machine = booted(&with_files("ts2068", files));
        assert!(machine.shows(TIMEX_GREETING), "from {}", files[0].0);
        assert_eq!(complaints(&machine), [""; 0], "from {}", files[0].0);
    }
}

#[test]
fn big_files_of_other_names_are_not_read() {
    let Some((home, exrom)) = timex_pair() else {
        return;
    };
    let joined = [home, exrom].concat();
    let files: Files<'_> = &[
        ("bios.bin", &[&joined[..], &[0; 0x1_0000]].concat()),
        (
            "neogeo.zip",
            &zip(&[("a", &joined), ("b", &noise(300_000))]),
        ),
        ("another core/ts2068.rom", &joined),
    ];
    assert!(booted(&with_files("ts2068", files)).shows(STAND_IN_GREETING));
}

#[test]
fn a_bad_file_that_is_meant_for_us_is_reported_and_not_used() {
    let image = noise(0x4000);
    let crc32 = format!("CRC32 {:08x}", crc32fast::hash(&image));
    let archive = zip(&[("ts2068_h.rom", &image)]);
    let cases: [(&str, &[u8], &str); 6] = [
        ("tc2068-0.rom", &image, &crc32),
        ("ts2068/mine.bin", &image, &crc32),
        ("fuse/TC2068-0.ROM", &image[..9000], "cut short"),
        ("exrom.rom", &[], "0 bytes"),
        ("ts2068.zip", &archive, "holds no ROM image"),
        ("ts2068.zip", &archive[..1000], "damaged or cut short"),
    ];
    for (name, bytes, cause) in cases {
        let machine = booted(&with_files("ts2068", &[(name, bytes)]));
        assert!(machine.shows(STAND_IN_GREETING), "{name}");
        let file_name = name.rsplit('/').next().unwrap();
        let is_report = |it: &str| it.contains(file_name) && it.contains(cause);
        assert!(
            matches!(complaints(&machine)[..], [it] if is_report(it)),
            "{name}: {:?}",
            machine.said()
        );
    }
}

#[test]
fn other_cores_files_and_other_models_faults_go_unmentioned() {
    let image = noise(0x4000);
    let files: Files<'_> = &[
        ("gba_bios.bin", &image),
        ("disksys.rom", &image[..0x2000]),
        ("broken.zip", &image),
        ("fuse/plus3e-0.rom", &image),
        ("fuse/plus3-0.rom", &image),
        ("ts2068/readme.txt", b"ROMs go here"),
        ("ts2068/._tc2068-0.rom", &image[..4096]),
    ];
    assert_eq!(complaints(&booted(&with_files("ts2068", files))), [""; 0]);
}

#[test]
fn half_of_the_pair_is_not_used() {
    let Some(home) = rom("tc2068-0") else { return };
    let machine = booted(&with_files("ts2068", &[("tc2068-0.rom", &home)]));
    assert!(machine.shows(STAND_IN_GREETING));
}

#[test]
fn the_option_chooses_the_firmware() {
    let Some(setup) = Setup::model("ts2068").all_roms() else {
        return;
    };
    for (value, last_line) in [
        ("auto", TIMEX_GREETING),
        ("stand-in", STAND_IN_GREETING),
        ("spectrum", "1982 Sinclair Research Ltd"),
    ] {
        let machine = booted(&setup.clone().option("ts2068_firmware", value));
        assert!(machine.line(23).contains(last_line), "{value}");
    }
}

#[test]
fn the_plus_2_falls_back_on_the_128ks_roms() {
    assert!(booted(&Setup::model("plus2")).shows("1986 Sinclair Research"));
    if let Some(setup) = Setup::model("plus2").all_roms() {
        assert!(booted(&setup).shows("Amstrad"));
    }
}

#[test]
fn the_tc2048_restarts_in_the_normal_screen_mode_with_or_without_its_rom() {
    let built_in = Setup::model("tc2048");
    for setup in [Some(built_in.clone()), built_in.all_roms()]
        .iter()
        .flatten()
    {
        let mut machine = booted(setup);
        keyboard::enter(&mut machine, "OUT 255,6: NEW");
        machine.run(150);
        keyboard::enter(&mut machine, "PRINT IN 255");
        machine.wait_for_text("0 OK", 20);
        assert_eq!(machine.line(0), "0");
    }
}

#[test]
fn the_plus_2a_names_the_files_that_it_lacks_and_the_folder() {
    let mut machine = Setup::model("plus2a").open();
    let message = machine.load(None).unwrap_err();
    let expected = format!(
        "plus3-0.rom, plus3-1.rom, plus3-2.rom and plus3-3.rom in {}",
        machine.system_folder().display()
    );
    assert!(message.contains(&expected), "{message}");
}

#[test]
fn the_plus_2as_roms_are_found_in_pairs() {
    let banks: Option<Vec<_>> = (0..4).map(|it| rom(&format!("plus3-{it}"))).collect();
    let Some(banks) = banks else { return };
    let mame = zip(&[
        ("a.ic7", &banks[..2].concat()),
        ("b.ic8", &banks[2..].concat()),
    ]);
    let mut machine = with_files("plus2a", &[("specpl2a.zip", &mame)]).boot();
    machine.wait_for_text("+3 BASIC", 300);
}
