//! One player in RetroArch: the pad, states, rewind and run-ahead.

use crate::instance::RetroArch;
use crate::launch::Launch;
use crate::soko_ban::{self, wait_for_player};
use crate::support::{Button, Setup, screen, test_data};
use std::collections::HashSet;
use std::path::PathBuf;

const RUN_AHEAD_FRAMES: usize = 3;

/// Checks that every cell of RetroArch's picture has the shape that it has in the core's memory.
fn assert_screenshot_shows_the_screen(retroarch: &mut RetroArch, name: &str) {
    let (picture, bitmap) = (retroarch.screenshot(name), retroarch.bitmap());
    assert_eq!((picture.width, picture.height), (320, 240));
    for (row, column) in
        (0..screen::ROWS).flat_map(|row| (0..screen::COLUMNS).map(move |column| (row, column)))
    {
        let glyph = screen::cell(&bitmap, row, column);
        let pixel = |at: usize| {
            let colour = picture.pixel(32 + column * 8 + at % 8, 24 + row * 8 + at / 8);
            (glyph[at / 8] << (at % 8) & 0x80, colour)
        };
        let pairs: HashSet<_> = (0..64).map(pixel).collect();
        let bits: HashSet<_> = pairs.iter().map(|pair| pair.0).collect();
        assert_eq!(
            pairs.len(),
            bits.len(),
            "the cell at {row},{column} is not the one in memory"
        );
    }
    assert!(
        picture.pixels().collect::<HashSet<_>>().len() > 1,
        "the picture is blank"
    );
}

#[test]
fn the_player_moves_saves_moves_loads_and_rewinds() {
    let mut retroarch = Launch::file(&soko_ban::tape()).shipped("play.cfg").start();
    let start = soko_ban::start_level(&mut retroarch);
    assert_screenshot_shows_the_screen(&mut retroarch, "soko-ban");
    retroarch.tap(Button::Right);
    wait_for_player(&mut retroarch, start.right());

    retroarch.command("SAVE_STATE");
    let size = Setup::new().open().state_size() as u64;
    let is_whole = |file: &PathBuf| file.metadata().is_ok_and(|file| file.len() >= size);
    retroarch.wait_until("the state's file", |retroarch| {
        retroarch.files("states").iter().any(is_whole)
    });
    retroarch.tap(Button::Down);
    wait_for_player(&mut retroarch, start.right().down());
    retroarch.command("LOAD_STATE");
    wait_for_player(&mut retroarch, start.right());

    // Back through the load, the second move and the first.
    for place in [start.right().down(), start] {
        retroarch.wait_until("the rewind", |retroarch| {
            retroarch.command("REWIND");
            soko_ban::player(retroarch) == Some(place)
        });
    }
    retroarch.quit();
}

fn with_run_ahead(launch: Launch, second_instance: bool) -> Launch {
    launch
        .setting("run_ahead_enabled", true)
        .setting("run_ahead_frames", RUN_AHEAD_FRAMES)
        .setting("run_ahead_secondary_instance", second_instance)
}

fn play_with_run_ahead(second_instance: bool) {
    let mut retroarch = with_run_ahead(Launch::file(&soko_ban::tape()), second_instance).start();
    let start = soko_ban::start_level(&mut retroarch);
    for (step, place) in [
        (Button::Right, start.right()),
        (Button::Down, start.right().down()),
        (Button::Up, start.right()),
        (Button::Left, start),
    ] {
        retroarch.tap(step);
        wait_for_player(&mut retroarch, place);
    }
    assert_eq!(
        retroarch.process.libraries_named("ts2068"),
        1 + usize::from(second_instance)
    );
}

#[test]
fn a_write_through_the_memory_map_reaches_the_first_of_two_instances() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count.bas");
    std::fs::write(&path, "10 PRINT AT 0,0;\"holds \";PEEK 40000: GO TO 10").unwrap();
    let mut retroarch = with_run_ahead(Launch::file(&path), true).start();
    retroarch.wait_for_text("holds 0");
    retroarch.poke(40000, 7);
    // A press has the second instance start afresh from the first.
    retroarch.tap(Button::Up);
    retroarch.pass_frames(10);
    assert!(retroarch.text().contains("holds 7"));
}

/// The stripes of a loading tape differ in every frame.
#[test]
fn run_ahead_shows_the_very_picture_that_is_to_come() {
    const FRAMES: usize = 300;
    let loading = || {
        Launch::file(&soko_ban::tape())
            .option("ts2068_model", "48k")
            .option("ts2068_fast_load", "disabled")
    };
    let to_come = loading().picture_after(FRAMES + RUN_AHEAD_FRAMES);
    assert_ne!(loading().picture_after(FRAMES), to_come);
    for second_instance in [false, true] {
        assert_eq!(
            with_run_ahead(loading(), second_instance).picture_after(FRAMES),
            to_come
        );
    }
}

#[test]
fn run_ahead_works_with_one_instance() {
    play_with_run_ahead(false);
}

#[test]
fn run_ahead_works_with_two_instances() {
    play_with_run_ahead(true);
}

#[test]
fn the_original_cube_it_shows_its_title() {
    let Some(tape) = test_data("programs/cube-it.tap") else {
        return;
    };
    let Some(launch) = Launch::file(&tape).timex_roms() else {
        return;
    };
    let mut retroarch = launch.start();
    retroarch.wait_for_text("SEARCHING PARTY");
    assert_screenshot_shows_the_screen(&mut retroarch, "cube-it");
}

#[test]
fn a_game_with_its_own_keys_is_started_and_steered_by_pad_alone() {
    const COLUMN: u16 = 40000;
    let mut retroarch = Launch::listing(
        r#"10 PRINT "Press J to play"
           20 IF INKEY$<>"j" THEN GO TO 20
           30 CLS: LET x=15: PRINT "Go"
           40 LET a=x: LET k$=INKEY$: LET x=x+(k$="c" AND x<31)-(k$="a" AND x>0)
           50 IF a<>x THEN PRINT AT 9,a;" "
           60 PRINT AT 9,x;"O": POKE 40000,x: GO TO 40"#,
    )
    .start();
    retroarch.wait_for_text("Press J");
    retroarch.tap(Button::Select);
    retroarch.pass_frames(100);
    retroarch.screenshot("marked-keys");
    retroarch.tap(Button::A);
    retroarch.wait_for_text("Go");
    retroarch.tap(Button::Select);
    retroarch.pass_frames(100);
    retroarch.tap(Button::Left);
    retroarch.wait_until("a step to the left", |it| it.peek(COLUMN) < 15);
    retroarch.quit();
}
