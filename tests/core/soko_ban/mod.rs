//! Soko-Ban Line, played by pad. The tests see the board as a player does, in the screen's colours.

mod solver;

use std::fs;

use crate::shipped_tapes::{self, is_sounding, setups};
use crate::support::*;
use Button::{A, Down, Left, Right, Start, Up};
use solver::{Level, STEPS, TILES, Tiles, WIDTH};

const DIRECTIONS: [Button; 4] = [Left, Right, Down, Up];
const TAP_FRAMES: usize = 2;
const LOADING_FRAMES: usize = 600;
const SOKO_BONUS: usize = 7;
const TABLE_ROW: usize = 10;
const CHOSEN_PAPER: u8 = 6;

fn menu(setup: &Setup) -> Machine {
    shipped_tapes::start(setup, "soko-ban")
}

/// The menu is program 0.
fn program(number: usize) -> Vec<u8> {
    shipped_tapes::programs(&shipped_tapes::tape("soko-ban"))[number].to_vec()
}

fn level_alone(setup: &Setup, number: usize) -> Machine {
    let mut machine = setup.content("level.tap", &program(number));
    wait_for_level(&mut machine, number);
    machine
}

#[track_caller]
fn wait_for_level(machine: &mut Machine, number: usize) {
    machine.wait_for_text(&format!("SOKO-BAN {number} "), LOADING_FRAMES);
    machine.wait_for_text("MOVES", 60);
}

/// Gives the level that the menu offers.
#[track_caller]
fn wait_for_menu(machine: &mut Machine) -> usize {
    machine.wait_for_text("Save my results", LOADING_FRAMES);
    machine.run(2);
    (1..=10)
        .find(|level| machine.attribute(TABLE_ROW + level - 1, 0) >> 3 & 7 == CHOSEN_PAPER)
        .unwrap()
}

fn table_row(machine: &Machine, level: usize) -> String {
    Vec::from_iter(machine.line(TABLE_ROW + level - 1).split_whitespace()).join(" ")
}

fn press(machine: &mut Machine, buttons: &[Button]) {
    for &button in buttons {
        machine.tap(button, 6);
    }
}

fn board(machine: &Machine) -> Level {
    const BLUE_PAPER: u8 = 1;
    const RED_PAPER: u8 = 2;
    let is_wall =
        |&(row, column): &(usize, usize)| machine.attribute(row, column) >> 3 == RED_PAPER;
    let cells =
        (0..screen::ROWS).flat_map(|row| (0..screen::COLUMNS).map(move |column| (row, column)));
    let (rows, columns): (Vec<_>, Vec<_>) = cells.filter(is_wall).unzip();
    let (top, left) = (rows[0], columns.into_iter().min().unwrap());
    let mut level = Level::default();
    for place in 0..TILES {
        let (row, column) = (top + place / WIDTH * 2 + 1, left + place % WIDTH * 2 + 1);
        if column >= screen::COLUMNS {
            continue;
        }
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

/// Taps quickly, and checks the board after each.
#[track_caller]
fn play(machine: &mut Machine, steps: &[i32]) {
    let mut expected = board(machine);
    for (count, &step) in steps.iter().enumerate() {
        machine.tap(button(step), TAP_FRAMES);
        expected = expected.after(step);
        assert_eq!(board(machine), expected, "after step {count}");
    }
}

/// Takes the fewest moves from here, and gives their number.
#[track_caller]
fn win(machine: &mut Machine) -> usize {
    let steps = board(machine).solve().expect("the level can be solved");
    let (last, others) = steps.split_last().unwrap();
    play(machine, others);
    assert!(!machine.shows("SOLVED"));
    play(machine, &[*last]);
    machine.wait_for_text("SOLVED!", 15);
    machine.wait_for_text("FIRE: next", 80);
    steps.len()
}

#[test]
fn all_ten_levels_are_won_in_the_fewest_moves_that_they_claim_and_then_comes_the_ending() {
    let source = fs::read_to_string(project_file("tapes/soko-ban/levels.txt")).unwrap();
    let mut machine = menu(&Setup::new());
    let mut fewest = Vec::new();
    for (number, paragraph) in (1..).zip(source.split("\n\n").skip(1)) {
        press(&mut machine, &[A]);
        wait_for_level(&mut machine, number);
        let rows = Vec::from_iter(paragraph.lines().skip(1));
        assert_eq!(
            board(&machine),
            Level::from_picture(&rows, 0, 0),
            "level {number}"
        );
        let moves = win(&mut machine);
        assert!(machine.line(0).ends_with(&format!("MOVES {moves}")));
        assert!(
            machine.line(1).ends_with(&format!("FEWEST {moves}")),
            "level {number} takes {moves}"
        );
        assert!(machine.shows("Nobody can do it in fewer"));
        fewest.push(moves);
    }
    assert_eq!((fewest.len(), fewest.iter().min()), (10, Some(&fewest[0])));

    press(&mut machine, &[A]);
    machine.wait_for_text("FIRE: menu", LOADING_FRAMES);
    assert!(machine.shows("Every box is home") && is_sounding(&machine));
    assert!(machine.shows(&format!(
        "You solved 10 in {} moves",
        fewest.iter().sum::<usize>()
    )));
    press(&mut machine, &[A]);
    wait_for_menu(&mut machine);
    for (level, moves) in (1..).zip(fewest) {
        assert!(table_row(&machine, level).ends_with(&format!(" {moves}* {moves}")));
    }
}

#[test]
fn the_last_level_has_an_ending_though_others_are_unsolved() {
    let mut machine = menu(&Setup::new());
    press(&mut machine, &[Up, Up, A]);
    wait_for_level(&mut machine, 10);
    win(&mut machine);
    press(&mut machine, &[A]);
    machine.wait_for_text("FIRE: menu", LOADING_FRAMES);
    assert!(machine.shows("some boxes are still out") && machine.shows("You solved 1 in"));
    press(&mut machine, &[A]);
    assert_eq!(wait_for_menu(&mut machine), 1);
}

#[test]
fn the_published_solution_wins_soko_bonus() {
    let solution =
        "rdrruldlllldludllurrrrrrrurdlllllllluurdldrrrrrrrdrluurdllllluldlluurdldrrrrrrlurrd";
    let steps = Vec::from_iter(
        solution
            .chars()
            .map(|letter| STEPS["lrdu".find(letter).unwrap()]),
    );
    let mut machine = level_alone(&Setup::new(), SOKO_BONUS);
    play(&mut machine, &steps);
    machine.wait_for_text("SOLVED!", 15);
}

#[test]
fn the_menu_keeps_the_best_result_and_offers_the_next_level_on_every_machine() {
    for setup in setups(&["16k", "48k", "128k", "plus2a"]) {
        let mut machine = menu(&setup);
        assert_eq!(table_row(&machine, 1), "LEVEL 1 - 17");
        assert!(table_row(&machine, SOKO_BONUS).ends_with("SOKO-BONUS - 83"));
        for (wasted, best) in [(2, "21"), (4, "21"), (0, "17*")] {
            press(&mut machine, &[A]);
            wait_for_level(&mut machine, 1);
            play(&mut machine, &[STEPS[2], STEPS[3]].repeat(wasted));
            win(&mut machine);
            press(&mut machine, &[Start]);
            assert_eq!(wait_for_menu(&mut machine), 2);
            assert_eq!(table_row(&machine, 1), format!("LEVEL 1 {best} 17"));
            assert!(machine.shows("1 solved"));
            press(&mut machine, &[Left]);
        }
    }
}

#[test]
fn saved_results_outlast_a_reset() {
    for setup in setups(&["16k", "128k"]) {
        let mut machine = menu(&setup);
        press(&mut machine, &[A]);
        wait_for_level(&mut machine, 1);
        win(&mut machine);
        press(&mut machine, &[Start]);
        wait_for_menu(&mut machine);
        press(&mut machine, &[Up, Up, A]);
        machine.wait_for_text("press any key", LOADING_FRAMES);
        machine.run(50);
        press(&mut machine, &[A]);
        wait_for_menu(&mut machine);
        let keys = [
            "up 9",
            "down 8",
            "left 6",
            "right 7",
            "fire 0",
            "the joystick",
        ];
        for notice in machine
            .said()
            .iter()
            .filter_map(|it| it.strip_prefix("Pad 1: "))
        {
            assert!(notice.split(", ").all(|it| keys.contains(&it)), "{notice}");
        }

        machine.reset();
        machine.run(5);
        assert_eq!(wait_for_menu(&mut machine), 2);
        assert_eq!(table_row(&machine, 1), "LEVEL 1 17* 17");
    }
}

#[test]
fn fire_takes_back_each_move_and_push() {
    let mut machine = level_alone(&Setup::new(), SOKO_BONUS);
    assert!(machine.shows("FIRE: undo") && machine.shows("rewind"));
    let mut boards = Vec::new();
    for &step in &board(&machine).solve().unwrap()[..60] {
        boards.push(board(&machine));
        play(&mut machine, &[step]);
    }
    for (moves, earlier) in boards.iter().enumerate().rev() {
        machine.tap([A, Button::B][moves % 2], TAP_FRAMES);
        assert_eq!(board(&machine), *earlier);
        assert!(machine.line(0).ends_with(&format!("MOVES {moves}")));
    }
    press(&mut machine, &[A]);
    assert!(board(&machine) == boards[0] && machine.shows("MOVES 0"));
}

#[test]
fn the_last_255_moves_can_be_taken_back() {
    let mut machine = level_alone(&Setup::new(), 1);
    let start = board(&machine);
    for button in [[Down, Up].repeat(150), vec![A; 260]].concat() {
        machine.tap(button, TAP_FRAMES);
    }
    assert!(machine.line(0).ends_with("MOVES 45"));
    assert_eq!(board(&machine), start.after(STEPS[2]));
}

#[test]
fn only_a_choice_starts_a_level_again() {
    let mut machine = menu(&Setup::new());
    press(&mut machine, &[A]);
    wait_for_level(&mut machine, 1);
    let start = board(&machine);
    play(&mut machine, &start.solve().unwrap()[..5]);
    let played = board(&machine);
    for harmless in [&[Start, Start][..], &[Start, A]] {
        press(&mut machine, harmless);
        machine.wait_for_text("MOVES 5", 60);
        assert_eq!(board(&machine), played);
    }

    press(&mut machine, &[Start, Up, A]);
    assert_eq!(wait_for_menu(&mut machine), 1);
    press(&mut machine, &[A]);
    machine.wait_for_text("MOVES 5", LOADING_FRAMES);
    assert_eq!(board(&machine), played);

    press(&mut machine, &[Start, Down, A]);
    machine.wait_for_text("MOVES 0", 60);
    assert_eq!(board(&machine), start);
}

#[test]
fn a_step_sounds_and_a_wall_or_a_stuck_box_stops_the_player() {
    let mut machine = level_alone(&Setup::new(), SOKO_BONUS);
    machine.run(60);
    let mut press = |button| {
        machine.set_button(0, button, true);
        machine.run(15);
        let sounded = is_sounding(&machine);
        machine.set_button(0, button, false);
        machine.run(50);
        (sounded, board(&machine), machine.line(0))
    };
    let at_wall = press(Up);
    assert!(!at_wall.0 && at_wall.2.contains("MOVES 0"));
    assert!(press(Right).0);
    let (sounded, pushed, counter) = press(Right);
    assert!(sounded && pushed.boxes != at_wall.1.boxes);
    assert_eq!(press(Right), (false, pushed, counter));
}

#[test]
fn the_cursor_keys_move_the_player_too() {
    let mut machine = level_alone(&Setup::new(), SOKO_BONUS);
    let mut expected = board(&machine);
    for (key, step) in [("right", 1), ("down", 2), ("left", 0), ("up", 3)] {
        machine.press_keys(&[Key::named(key).unwrap()]);
        expected = expected.after(STEPS[step]);
        assert_eq!(board(&machine), expected, "{key}");
    }
}

#[test]
fn each_program_is_one_line_that_the_rom_lists_within_one_screen() {
    for setup in setups(&["16k"]) {
        let mut machine = menu(&setup);
        for number in 0..=10 {
            let listing = ts2068::basic::list(&program(number)).unwrap();
            assert_eq!(
                listing.lines().filter(|row| !row.starts_with('#')).count(),
                1
            );
            assert!(
                !listing.contains("Not listed"),
                "nothing is kept outside the line"
            );
            if number > 0 {
                machine = level_alone(&setup, number);
            }
            // The keys of STOP and LIST.
            machine.press_keys(&["ctrl", "a"].map(|key| Key::named(key).unwrap()));
            machine.wait_for_text("0 OK, 1:", 60);
            machine.type_text("k\n");
            machine.run(150);
            machine.wait_for_text("0 OK, 0:1", 300);
            assert!(
                machine.line(0).starts_with("   1 BORDER"),
                "{}",
                machine.text()
            );
            assert!(machine.text().replace('\n', "").contains("REM"));
        }
    }
}

#[test]
fn break_while_a_level_loads_does_not_lead_to_basic() {
    for setup in setups(&["16k", "48k"]) {
        let mut machine = menu(&setup.option("ts2068_pad1_r2", "break"));
        press(&mut machine, &[Up, Up]);
        let state = machine.save_state();
        for delay in (0..40).step_by(2) {
            assert!(machine.load_state(&state));
            machine.tap(A, 1);
            machine.run(delay);
            machine.tap(Button::R2, 5);
            machine.run(60);
            assert!(
                machine.shows("Push every box"),
                "after {delay} frames:\n{}",
                machine.text()
            );
        }
    }
}
