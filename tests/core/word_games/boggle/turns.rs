//! One player's turn: entering words, and the clock.

use super::rules::*;
use super::table::Table;
use crate::support::*;
use crate::word_games::lettering::*;
use crate::word_games::{TAP, is_sounding, settle};
use Button::{A, Right, Start};

const RED_PAPER: u8 = 2;

fn entry(table: &mut Table) -> String {
    settle(&mut table.machine);
    table.screen().big(20, 1..31)
}

#[test]
fn words_against_the_rules_are_refused() {
    for language in [&ENGLISH, &GERMAN, &SPANISH] {
        let mut table = Table::playing(&Setup::new(), language);
        let board = table.board();
        let good = board.path(5, 5, &[]);
        let word = board.spell(&good);
        let absent = |paths: [[usize; 4]; 4]| {
            let mut words = paths.iter().map(|path| board.spell(path));
            words.find(|word| !board.has(word)).unwrap()
        };
        let jumping = absent([[0, 1, 3, 7], [4, 8, 0, 1], [15, 14, 6, 2], [12, 13, 15, 11]]);
        let wrapping = absent([[2, 3, 4, 5], [6, 7, 8, 9], [10, 11, 12, 13], [9, 8, 7, 6]]);
        let doubling = absent([[0, 1, 5, 0], [3, 2, 6, 3], [12, 8, 9, 12], [15, 14, 10, 15]]);
        table.type_word(&word);
        for (word, refusal) in [
            (board.spell(&board.path(0, 3, &[])), language.length),
            (jumping, language.absent),
            (board.spell(&board.path(0, 11, &[])), language.length),
            (wrapping, language.absent),
            (word.clone(), language.again),
            (doubling, language.absent),
        ] {
            table.type_word(&word);
            table.expect(refusal);
        }
        table.walk(&good);
        table.expect(language.again);
        table.pick(&[0, 2]);
        table.expect(language.apart);
        assert_eq!(entry(&mut table), board.spell(&[0]) + "_");
        table.assert_words(&[word]);
    }
}

#[test]
fn a_typed_word_is_traced_as_the_rules_would() {
    let mut table = Table::playing(&Setup::new(), &ENGLISH);
    let board = table.board();
    let mut outcomes = [0, 0];
    for first in 0..16 {
        for last in [(first + 6) % 16, (first * 3 + 1) % 16] {
            let word = board.spell(&board.path(first, 3, &[])) + &board.spell(&[last]);
            table.type_letters(&word);
            assert_eq!(entry(&mut table), word.clone() + "_");
            assert_eq!(
                !table.lit_dice().is_empty(),
                board.has(&word),
                "{word} on {board:?}"
            );
            outcomes[usize::from(board.has(&word))] += 1;
            table.type_word("");
        }
    }
    assert!(outcomes.iter().all(|&count| count > 3), "{outcomes:?}");
}

#[test]
fn letters_can_be_taken_back() {
    let mut table = Table::playing(&Setup::new(), &ENGLISH);
    let board = table.board();
    table.pick(&[0, 1, 6, 10, 9]);
    table.pick(&[9]);
    assert_eq!(entry(&mut table), board.spell(&[0, 1, 6, 10]) + "_");
    table.pick(&[6]);
    assert_eq!(entry(&mut table), board.spell(&[0, 1]) + "_");
    assert_eq!(table.lit_dice(), [0, 1]);
    table.type_letters("XX");
    table.machine.press_keys(&[Key::BACKSPACE]);
    assert_eq!(entry(&mut table), board.spell(&[0, 1]) + "X_");
}

#[test]
fn the_cursor_answers_at_once_and_repeats_when_held() {
    let mut table = Table::playing(&Setup::new(), &ENGLISH);
    let cursor = |machine: &Machine| (0..4).position(|x| machine.attribute(4, 2 + 4 * x) & 16 == 0);
    for tap in 1..=60 {
        table.machine.tap(Right, TAP);
        table
            .machine
            .wait_until("the move", 7, |machine| cursor(machine) == Some(tap % 4));
        table.machine.run(tap % 3);
    }
    table.machine.tap(Right, 33);
    assert_eq!(cursor(&table.machine), Some(3));
    table.machine.tap(A, 100);
    assert_eq!(table.lit_dice(), [3], "fire does not repeat");
}

#[test]
fn a_turn_lasts_150_seconds_on_every_television() {
    let doubled = Setup::model("ts2068").option("ts2068_cpu_speed", "2x");
    let models = ["ts2068", "48k", "128k"].map(Setup::model);
    for setup in models.into_iter().chain([doubled]) {
        let mut table = Table::playing(&setup, &ENGLISH);
        let (start, hz) = (table.machine.counts.runs, table.machine.av_info().fps);
        let elapsed = |table: &Table| (table.machine.counts.runs - start) as f64 / hz;
        let run_to = |table: &mut Table, seconds: f64| {
            let frames = (seconds - elapsed(table)) * hz;
            table.machine.run(frames as usize);
        };
        let is_red = |table: &Table| table.machine.attribute(0, 0) >> 3 & 7 == RED_PAPER;

        // Each of these makes a sound, which must not hold up the clock.
        table.press(&[A, Start].repeat(30));
        run_to(&mut table, 118.0);
        run_to(&mut table, 119.7);
        assert_eq!(table.screen().big(0, 25..31), "31");
        assert!(!is_red(&table) && !is_sounding(&table.machine));
        run_to(&mut table, 120.7);
        assert_eq!(table.screen().big(0, 25..31), "30");
        assert!(is_red(&table) && is_sounding(&table.machine));
        assert!(table.machine.shows("30 seconds left!"));

        run_to(&mut table, 149.0);
        table.machine.wait_until("the end", 100, |machine| {
            Lettering::of(machine).big(0, 25..31) == "0"
        });
        assert!(
            (elapsed(&table) - 150.0).abs() < 0.25,
            "{} s",
            elapsed(&table)
        );

        // A player who is late does not start the other's turn.
        table.press(&[A, Start].repeat(3));
        table.expect(ENGLISH.start);
        table.machine.run(100);
        assert!(table.machine.shows(ENGLISH.start));
    }
}

#[test]
fn the_keyboard_alone_starts_a_match() {
    let mut table = Table::at_the_title(&Setup::new(), &GERMAN);
    table.machine.type_text(" djo\nevx");
    table.machine.press_keys(&[Key::BACKSPACE]);
    table.machine.type_text("a\n");
    table.expect(GERMAN.start);
    assert_eq!(table.screen().tall(20, 0..32), "JO, du bist dran");
    table.machine.type_text("\n\n\n\n");
    wait_for_headline(&mut table.machine, 20, GERMAN.time_up);
    table.expect(GERMAN.start);
    assert_eq!(table.screen().big(0, 1..7), "EVA");
}

#[test]
fn break_gives_the_machine_back_to_basic() {
    let mut table = Table::playing(&Setup::model("48k"), &ENGLISH);
    table.machine.tap(Button::R2, 10);
    table.machine.wait_for_text("BREAK into program", 50);
    table.machine.type_text("p6*7\n");
    table.machine.wait_for_text("42", 50);
}
