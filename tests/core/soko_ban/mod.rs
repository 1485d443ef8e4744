//! Soko-Ban Line, played by pad. The tests see the board as a player does, in the screen's colours.

mod solver;

use std::fs;

use crate::support::*;
use solver::{Level, STEPS, TILES, Tiles, WIDTH};

const DIRECTIONS: [Button; 4] = [Button::Left, Button::Right, Button::Down, Button::Up];
const TAP_FRAMES: usize = 4;
const LOADING_FRAMES: usize = 600;
const TOP_ROW: usize = 3;

fn tape() -> Vec<u8> {
    fs::read(project_file("tapes/soko-ban.tap")).unwrap()
}

/// The menu and the ten levels, each as a tape of its own.
fn programs() -> Vec<Vec<u8>> {
    let tape = tape();
    let after_block =
        |at: usize| at + 2 + usize::from(u16::from_le_bytes([tape[at], tape[at + 1]]));
    let next = |&at: &usize| (at < tape.len()).then(|| after_block(after_block(at)));
    let bounds: Vec<usize> = std::iter::successors(Some(0), next).collect();
    bounds
        .windows(2)
        .map(|pair| tape[pair[0]..pair[1]].to_vec())
        .collect()
}

fn menu(setup: &Setup) -> Machine {
    let mut machine = setup.content("soko-ban.tap", &tape());
    machine.wait_for_text("< LEVEL 1 >", LOADING_FRAMES);
    machine
}

fn level_alone(setup: &Setup, number: usize) -> Machine {
    let mut machine = setup.content("level.tap", &programs()[number]);
    wait_for_level(&mut machine, number);
    machine
}

#[track_caller]
fn wait_for_level(machine: &mut Machine, number: usize) {
    machine.wait_for_text(&format!("SOKO-BAN {number} "), LOADING_FRAMES);
    machine.wait_for_text("MOVES 0", 10);
}

fn board(machine: &Machine) -> Level {
    const BLUE_PAPER: u8 = 1;
    let mut level = Level::default();
    for place in 0..TILES {
        let (row, column) = (TOP_ROW + place / WIDTH * 2 + 1, place % WIDTH * 2 + 1);
        let (colours, tile): (u8, Tiles) = (machine.attribute(row, column), 1 << place);
        if colours >> 3 & 7 != BLUE_PAPER {
            continue;
        }
        // A goal and a player on one are both cyan, but only the player reaches the tile's foot.
        let has_feet = machine.cell(row, column)[7] != 0;
        level.floor |= tile;
        match colours & 7 {
            4 => (level.boxes, level.goals) = (level.boxes | tile, level.goals | tile),
            5 if has_feet => {
                (level.player, level.goals) = (level.player | tile, level.goals | tile)
            }
            5 => level.goals |= tile,
            6 => level.boxes |= tile,
            7 => level.player |= tile,
            _ => {}
        }
    }
    level
}

fn button(step: i32) -> Button {
    DIRECTIONS[STEPS.iter().position(|&known| known == step).unwrap()]
}

/// Taps as fast as the ROM can tell taps apart, and checks the board after each.
#[track_caller]
fn play(machine: &mut Machine, steps: &[i32]) {
    let mut expected = board(machine);
    for (count, &step) in steps.iter().enumerate() {
        machine.tap(button(step), TAP_FRAMES);
        expected = expected.after(step);
        assert_eq!(board(machine), expected, "after step {count}");
    }
}

/// Gives the fewest pushes that the level needs.
#[track_caller]
fn win(machine: &mut Machine) -> usize {
    let solution = board(machine).solve().expect("the level can be solved");
    let (last, others) = solution.steps.split_last().unwrap();
    play(machine, others);
    assert!(!machine.shows("SOLVED"));
    play(machine, &[*last]);
    machine.wait_for_text("SOLVED!", 15);
    assert!(
        machine
            .line(0)
            .trim_end()
            .ends_with(&format!("MOVES {}", solution.steps.len()))
    );
    machine.run(100);
    solution.pushes
}

fn is_silent(machine: &Machine) -> bool {
    machine
        .audio
        .iter()
        .all(|sample| sample.unsigned_abs() < 500)
}

/// Every machine that needs no ROM file, and those that do if the files are here.
fn setups() -> Vec<Setup> {
    let with_roms = ["ts2068", "plus2a"]
        .into_iter()
        .filter_map(|model| Setup::model(model).all_roms());
    ["48k", "128k", "ts2068", "16k"]
        .into_iter()
        .map(Setup::model)
        .chain(with_roms)
        .collect()
}

#[test]
fn a_solver_wins_all_ten_levels_in_turn_and_the_generated_ones_get_harder() {
    let mut machine = menu(&Setup::new());
    let mut pushes = Vec::new();
    for number in 1..=10 {
        machine.tap(Button::A, TAP_FRAMES);
        wait_for_level(&mut machine, number);
        pushes.push(win(&mut machine));
    }
    assert!(
        pushes[1..].is_sorted_by(|easier, harder| easier < harder),
        "{pushes:?}"
    );
    machine.tap(Button::A, TAP_FRAMES);
    machine.wait_for_text("< LEVEL 1 >", LOADING_FRAMES);
}

#[test]
fn the_levels_are_those_pictured_in_the_source() {
    let source = fs::read_to_string(project_file("tapes/soko-ban.bas")).unwrap();
    let sections: Vec<&str> = source.split("#!program LEVEL ").skip(1).collect();
    assert_eq!(sections.len(), 10);
    for (number, section) in (1..).zip(sections) {
        let rows: Vec<&str> = section
            .lines()
            .skip(2)
            .map_while(|row| row.strip_prefix("# "))
            .collect();
        let shown = board(&level_alone(&Setup::new(), number));
        let top = shown.floor.trailing_zeros() as usize / WIDTH - 1;
        assert_eq!(shown, Level::from_picture(&rows, top, 0), "level {number}");
    }
}

#[test]
fn the_published_solution_of_soko_bonus_wins_level_one() {
    let solution =
        "rdrruldlllldludllurrrrrrrurdlllllllluurdldrrrrrrrdrluurdllllluldlluurdldrrrrrrlurrd";
    let steps: Vec<i32> = solution
        .chars()
        .map(|letter| STEPS["lrdu".find(letter).unwrap()])
        .collect();
    let mut machine = level_alone(&Setup::new(), 1);
    play(&mut machine, &steps);
    machine.wait_for_text("SOLVED!", 15);
}

#[test]
fn a_pad_chooses_restarts_wins_and_leaves_a_level_on_every_machine() {
    for setup in setups() {
        let mut machine = menu(&setup);
        for button in [Button::Left, Button::Right, Button::Right, Button::Left] {
            machine.tap(button, TAP_FRAMES);
        }
        machine.wait_for_text("< LEVEL 2 >", 15);
        machine.tap(Button::B, TAP_FRAMES);
        wait_for_level(&mut machine, 2);

        let start = board(&machine);
        play(&mut machine, &start.solve().unwrap().steps[..3]);
        machine.wait_for_text("MOVES 3", 10);
        machine.tap(Button::A, TAP_FRAMES);
        machine.wait_for_text("MOVES 0", 60);
        assert_eq!(board(&machine), start);

        win(&mut machine);
        machine.tap(Button::A, TAP_FRAMES);
        wait_for_level(&mut machine, 3);
        machine.tap(Button::Start, TAP_FRAMES);
        machine.wait_for_text("< LEVEL 1 >", LOADING_FRAMES);
    }
}

#[test]
fn the_menu_reaches_level_ten_and_no_further() {
    let mut machine = menu(&Setup::new());
    for _ in 0..12 {
        machine.tap(Button::Right, TAP_FRAMES);
    }
    machine.tap(Button::Start, TAP_FRAMES);
    wait_for_level(&mut machine, 10);
}

#[test]
fn a_tap_of_four_frames_is_one_step_however_soon_it_follows_another() {
    const ALLOWED_FRAMES: usize = 15;
    for setup in setups() {
        let mut machine = level_alone(&setup, 1);
        let start = board(&machine);
        for gap in 0..20 {
            machine.set_button(0, Button::Right, true);
            machine.run(TAP_FRAMES);
            machine.set_button(0, Button::Right, false);
            assert_eq!(board(&machine), start.after(1));
            machine.run(gap);

            machine.set_button(0, Button::Left, true);
            machine.run(TAP_FRAMES);
            machine.set_button(0, Button::Left, false);
            machine.wait_until("the step back", ALLOWED_FRAMES - TAP_FRAMES, |machine| {
                board(machine) == start
            });
            machine.run(40);
            assert!(
                machine.shows(&format!("MOVES {}", 2 * gap + 2)),
                "{}",
                machine.text()
            );
        }
    }
}

#[test]
fn a_step_sounds_and_a_wall_or_a_stuck_box_stops_the_player() {
    let mut machine = level_alone(&Setup::new(), 1);
    let mut press = |button| {
        machine.set_button(0, button, true);
        machine.run(20);
        let sounded = !is_silent(&machine);
        machine.set_button(0, button, false);
        machine.run(50);
        (sounded, board(&machine), machine.line(0))
    };
    let at_wall = press(Button::Up);
    assert!(!at_wall.0 && at_wall.2.contains("MOVES 0"));
    assert!(press(Button::Right).0);
    let (sounded, pushed, counter) = press(Button::Right);
    assert!(sounded && pushed.boxes != at_wall.1.boxes);
    assert_eq!(press(Button::Right), (false, pushed, counter));
}

#[test]
fn the_cursor_keys_move_the_player_too() {
    let mut machine = level_alone(&Setup::new(), 1);
    let mut expected = board(&machine);
    for (key, step) in [
        ("right", STEPS[1]),
        ("down", STEPS[2]),
        ("left", STEPS[0]),
        ("up", STEPS[3]),
    ] {
        machine.press_keys(&[Key::named(key).unwrap()]);
        machine.run(10);
        expected = expected.after(step);
        assert_eq!(board(&machine), expected, "{key}");
    }
}

#[test]
fn each_program_is_one_line_that_the_rom_lists_within_one_screen() {
    const S_POSN_ROWS_LEFT: u16 = 23689;
    let programs = programs();
    assert_eq!(programs.len(), 11);
    let timex = Setup::model("ts2068");
    for setup in [Setup::model("48k"), timex.clone()]
        .into_iter()
        .chain(timex.all_roms())
    {
        for (number, program) in programs.iter().enumerate() {
            let listing = ts2068::basic::list(program).unwrap();
            assert_eq!(
                listing.lines().filter(|row| !row.starts_with('#')).count(),
                1
            );
            assert!(
                !listing.contains("Not listed"),
                "nothing is kept outside the line"
            );

            let mut machine = setup.content("program.tap", program);
            machine.wait_for_text(
                if number == 0 { "< LEVEL" } else { "MOVES" },
                LOADING_FRAMES,
            );
            machine.tap(Button::R2, 10);
            machine.wait_for_text("BREAK", 20);
            // The keys of CLS and LIST.
            machine.type_text("v\n");
            machine.wait_for_text("0 OK", 30);
            machine.type_text("k\n");
            machine.run(100);
            let screen = machine.text();
            assert!(
                machine.line(0).starts_with("   1 BORDER"),
                "program {number}:\n{screen}"
            );
            assert!(screen.contains("0 OK"), "program {number}:\n{screen}");
            assert!(
                machine.peek(S_POSN_ROWS_LEFT) < 6,
                "program {number} is listed to its end"
            );
        }
    }
}

#[test]
fn the_packed_code_is_what_its_source_assembles_to() {
    const PAGE: u16 = 0x7800;
    let code = assemble(
        PAGE,
        &fs::read_to_string(project_file("tapes/soko-ban.asm")).unwrap(),
    );
    let (page, unpacker) = code.split_at(256);
    let machine = level_alone(&Setup::new(), 1);
    assert_eq!(
        machine.peek_bytes(PAGE, page.len()),
        page,
        "run `cargo run --example soko-ban`"
    );
    assert!(
        programs()[1]
            .windows(unpacker.len())
            .any(|bytes| bytes == unpacker)
    );
}
