//! Whole matches, by pad alone.

use super::rules::*;
use super::table::Table;
use crate::support::*;
use crate::word_games::lettering::*;
use Button::{A, Down, Left, Right, Start, Up};

/// Walks a new word of each length, and adds them to `taken`.
fn walk_words(table: &mut Table, lengths: &[usize], taken: &mut Vec<String>) -> Vec<Vec<usize>> {
    let board = table.board();
    let walk = |&letters: &usize| {
        let path = board.path(taken.len() * 5 % 16, letters, taken);
        taken.push(board.spell(&path));
        table.walk(&path);
        path
    };
    lengths.iter().map(walk).collect()
}

/// Waits for the table of rounds, and gives its rows and the two totals.
fn standing(table: &mut Table, rounds: usize) -> (Vec<String>, [String; 2]) {
    wait_to_read(&mut table.machine, "the table", |screen| {
        screen.plain(6, 0..3).parse::<u8>().is_ok() && !screen.tall(22, 16..32).is_empty()
    });
    let screen = table.screen();
    assert_eq!([17..23, 25..31].map(|at| screen.big(3, at)), ["BAZ", "AD"]);
    let row = |row| Vec::from_iter(screen.plain(row, 0..32).split_whitespace()).join(" ");
    let totals = [15..23, 23..31].map(|at| screen.big(7 + rounds, at));
    ((6..6 + rounds).map(row).collect(), totals)
}

/// The first player finds a word of each length; the second finds two of those, and three more.
fn play_a_round(table: &mut Table) -> [i32; 2] {
    let language = table.language;
    let board = table.board();
    assert!(board.is_a_throw_of(&language.dice()), "{board:?}");
    let mut words = Vec::new();
    let paths = walk_words(table, &[4, 5, 6, 7, 8, 9, 10], &mut words);
    let first = words.clone();
    table.assert_words(&first);
    table.end_turn();

    table.expect(language.start);
    assert_eq!(table.board().0, ["?"; 16], "the dice wait for the clock");
    let is_hidden = |table: &Table| first.iter().all(|word| !table.machine.shows(word));
    assert!(is_hidden(table));
    table.port = 1;
    table.begin_turn();
    assert_eq!(table.board(), board);
    assert!(is_hidden(table));
    table.walk(&paths[1]);
    table.walk(&paths[5]);
    walk_words(table, &[4, 8, 7], &mut words);
    let second = [&[first[1].clone(), first[5].clone()], &words[7..]].concat();
    table.assert_words(&second);
    table.end_turn();

    let own = |word: &String| !(first.contains(word) && second.contains(word));
    let gross = |words: &[String]| words.iter().filter(|it| own(it)).map(|it| points(it)).sum();
    let rows = |words: &[String]| -> Vec<String> {
        let mark = |word| {
            if own(word) {
                points(word).to_string()
            } else {
                "=".into()
            }
        };
        words
            .iter()
            .map(|word| format!("{word} {}", mark(word)))
            .collect()
    };

    // The referee cannot strike a shared word, thinks again about one, and strikes the longest.
    table.expect(language.judging);
    table.expect_sum(gross(&first), 0);
    assert_eq!(table.list(), rows(&first));
    table.press(&[Down, A, Down, A]);
    table.expect_sum(gross(&first), 3);
    table.press(&[A, Up, Up, Up, A]);
    table.expect_sum(gross(&first), 40);
    table.port = 0;
    table.press(&[Start]);

    table.expect_sum(gross(&second), 0);
    assert_eq!(table.list(), rows(&second));
    table.press(&[Left, Right, Right, Right, Left]);
    table.expect_sum(gross(&second), 2);
    table.press(&[Start]);
    [gross(&first) - 40, gross(&second) - 2]
}

fn play_a_match(setup: &Setup, language: &'static Language) {
    let mut table = Table::playing(setup, language);
    assert_eq!(table.screen().big(0, 1..7), "BAZ");
    let [first, second] = play_a_round(&mut table);
    let (rows, totals) = standing(&mut table, 1);
    assert_eq!(rows, [format!("1 {} {first} {second}", language.name)]);
    assert_eq!(totals, [first, second].map(|total| total.to_string()));

    table.press(&[Right, A]);
    wait_for_headline(&mut table.machine, 12, language.wins);
    wait_for_headline(&mut table.machine, 16, &format!("{first}:{second}"));
    table.machine.run(100);
    let screen = table.screen();
    let winner = [80, 120, 160].map(|x| screen.big_at(x, 54));
    assert_eq!(String::from_iter(winner), "BAZ");
    table.press(&[A]);
    table.machine.wait_for_text("Allan Turoff", 200);
}

#[test]
fn an_english_match_is_scored() {
    play_a_match(&Setup::new(), &ENGLISH);
}

#[test]
fn a_german_match_is_scored() {
    play_a_match(&Setup::new(), &GERMAN);
}

#[test]
fn a_spanish_match_is_scored() {
    play_a_match(&Setup::new(), &SPANISH);
}

#[test]
fn a_match_is_scored_on_the_timex_roms() {
    let Some(setup) = Setup::model("ts2068").all_roms() else {
        return;
    };
    play_a_match(&setup, &ENGLISH);
}

#[test]
fn the_players_change_places_and_may_change_language_each_round() {
    let mut table = Table::playing(&Setup::model("128k"), &SPANISH);
    walk_words(&mut table, &[8], &mut Vec::new());
    table.end_turn();
    table.begin_turn();
    table.end_turn();
    table.expect_sum(11, 0);
    table.press(&[Start]);
    table.expect_sum(0, 0);
    table.press(&[Right, Start]);
    assert_eq!(standing(&mut table, 1).0, ["1 ESPAÑOL 11 -1"]);

    table.press(&[A, Up, A]);
    table.language = &GERMAN;
    table.begin_turn();
    assert_eq!(table.screen().big(0, 1..7), "AD");
    assert!(table.board().is_a_throw_of(&GERMAN.dice()));
    walk_words(&mut table, &[8, 4], &mut Vec::new());
    table.end_turn();
    table.begin_turn();
    table.end_turn();
    table.expect_sum(12, 0);
    table.press(&[Start, Start]);
    let (rows, totals) = standing(&mut table, 2);
    assert_eq!(rows, ["1 ESPAÑOL 11 -1", "2 DEUTSCH 0 12"]);
    assert_eq!(totals, ["11", "11"]);
    table.press(&[Right, A]);
    wait_for_headline(&mut table.machine, 12, "UNENTSCHIEDEN!");
}

#[test]
fn the_referee_turns_the_pages_of_a_long_list() {
    let mut table = Table::playing(&Setup::new(), &ENGLISH);
    let mut words = Vec::new();
    let paths = walk_words(&mut table, &[5; 18], &mut words);
    assert_eq!(
        table.list()[..3],
        [17, 18, 3].map(|n| format!("{n} {}", words[n - 1]))
    );
    table.end_turn();
    table.begin_turn();
    table.walk(&paths[16]);
    table.end_turn();
    table.expect_sum(34, 0);
    table.press(&[Up, A]);
    table.expect_sum(34, 2);
    assert_eq!(
        table.list(),
        [format!("{} =", words[16]), format!("{} x", words[17])]
    );
    assert_eq!(table.lit_dice().len(), paths[17].len(), "the word's path");
}
