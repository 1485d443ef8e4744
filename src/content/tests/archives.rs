use super::files::*;
use super::{labels, open, refusal};

#[test]
fn tapes_become_sides_in_natural_order_and_the_rest_is_ignored() {
    let tape = plain_tap();
    let file = zip(&[
        ("Game/README.txt", b"10 PRINT \"how to play\""),
        ("Game/Side 10.TAP", &tape),
        ("__MACOSX/Game/._Side 1.tap", b"\0\x05\x16\x07"),
        ("Game/side 2.tzx", &tzx(&[])),
        ("Game/Side 1.tap", &tape),
        ("Game/Side 1.tzx", &tzx(&[])),
        ("Game/source.bas", b"10 not BASIC at all"),
        ("Game/title.scr", &[1; 6912]),
        ("Game/snapshot.sna", &sna_48k()),
    ]);
    let content = open("game", &file);
    assert_eq!(labels(&content), ["Side 1", "side 2", "Side 10"]);
    assert!(content.snapshot.is_none() && content.warnings.is_empty());
}

#[test]
fn a_member_is_found_with_no_extension_or_the_wrong_one() {
    let readme = ("readme", &b"10 PRINT \"how to play\""[..]);
    let content = open("a.zip", &zip(&[readme, ("GAME.1", &plain_tap())]));
    assert_eq!(labels(&content), ["GAME.1"]);
    let content = open("a.zip", &zip(&[("game.tap", &sna_48k())]));
    assert!(content.snapshot.is_some());
}

#[test]
fn a_playlist_inside_decides() {
    let tape = plain_tap();
    let file = zip(&[
        ("lists/game.m3u", b"..\\TAPES\\B.TAP\r\n../tapes/a.tap\r\n"),
        ("tapes/a.tap", &tape),
        ("tapes/b.tap", &tape),
        ("tapes/c.tap", &tape),
    ]);
    assert_eq!(labels(&open("a.zip", &file)), ["B", "a"]);
}

#[test]
fn a_path_can_name_one_member() {
    let file = zip(&[("x/a.tap", &plain_tap()), ("x/b.tap", &plain_tap())]);
    assert_eq!(labels(&open("Games.ZIP#x/b.tap", &file)), ["b"]);
    assert_eq!(refusal("games.zip#c.tap", &file), "the file was not found");
}

#[test]
fn cheats_come_with_the_game() {
    let file = zip(&[
        ("a.tap", &plain_tap()),
        ("A.POK", b"NLives\nZ 8 40000 0 0\nY"),
    ]);
    assert_eq!(open("a.zip", &file).trainers[0].name, "Lives");
}

#[test]
fn of_several_snapshots_the_first_is_loaded_and_named() {
    let file = zip(&[("b.sna", &sna_48k()), ("a.z80", &z80_version_1(true))]);
    let warnings = open("a.zip", &file).warnings;
    assert_eq!(warnings, ["Loaded a.z80, the first of 2 in the zip"]);
}

#[test]
fn faults_name_the_member() {
    let good = zip(&[("a.tzx", &tzx(&[]))]);
    let changed = |offset: usize, byte| {
        let mut file = good.clone();
        file[offset] = byte;
        refusal("a.zip", &file)
    };
    let directory = good.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    assert_eq!(
        changed(directory - 1, 0x55),
        "a.tzx: it is damaged (wrong checksum)"
    );
    assert!(changed(directory + 8, 1).contains("password"));
    assert!(changed(directory + 10, 14).contains("other than Deflate"));
    assert!(refusal("a.zip", &good[..40]).contains("damaged or cut short"));
    let holding = |name| refusal("a.zip", &zip(&[(name, b"some text")]));
    assert!(holding("readme.txt").contains("holds no tape"));
    assert!(holding("game.dsk").starts_with("game.dsk: it is a disk image"));
}

#[test]
fn bombs_are_refused_before_they_are_unpacked() {
    // Only the directory's figure is changed, so unpacking would have found a different fault.
    let claiming = |size: u32, count: usize| {
        let names: Vec<String> = (0..count).map(|n| format!("{n}.tap")).collect();
        let members: Vec<_> = names.iter().map(|it| (&it[..], &[0; 999][..])).collect();
        let mut file = zip(&members);
        for start in 0..file.len() {
            if file[start..].starts_with(b"PK\x01\x02") {
                file[start + 24..][..4].copy_from_slice(&size.to_le_bytes());
            }
        }
        refusal("a.zip", &file)
    };
    assert_eq!(
        claiming(65 << 20, 1),
        "0.tap: it is larger than the limit of 64 MiB"
    );
    assert_eq!(
        claiming(60 << 20, 3),
        "2.tap: it is larger than the limit of 128 MiB"
    );
    assert!(claiming(999, 101).contains("more than 100 files"));
    assert!(claiming(10, 1).contains("wrong checksum"));

    let nested = (0..4).fold(plain_tap(), |inner, _| zip(&[("a.zip", &inner)]));
    assert!(refusal("a.zip", &nested).contains("nested too deeply"));
}
