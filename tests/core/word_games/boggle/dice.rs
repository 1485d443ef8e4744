//! The shake, and the faces that are more than a plain letter.

use super::rules::*;
use super::table::Table;
use crate::support::*;
use crate::word_games::assert_by_chance;
use std::collections::BTreeMap;

/// Goes back to just before the shake, and lets the player dawdle for some frames.
fn shake_again(table: &mut Table, state: &[u8], delay: usize) -> Board {
    assert!(table.machine.load_state(state));
    table.machine.run(delay);
    table.press(&[Button::Start]);
    table.begin_turn();
    table.board()
}

#[test]
fn every_face_is_as_likely_in_every_place() {
    const THROWS: usize = 60;
    let mut table = Table::before_the_shake(&Setup::new(), &ENGLISH);
    let state = table.machine.save_state();
    let shake = |delay| shake_again(&mut table, &state, delay);
    let boards: Vec<_> = (0..THROWS).map(shake).collect();
    let dice = ENGLISH.dice();
    assert!(boards.iter().all(|board| board.is_a_throw_of(&dice)));

    let mut expected = BTreeMap::new();
    for face in dice.iter().flatten() {
        *expected.entry(face).or_insert(0.0) += THROWS as f64 / 96.0;
    }
    let count = |face, place: usize| boards.iter().filter(|it| it.0[place] == face).count();
    let by_face = expected.iter().map(|(face, in_a_place)| {
        let counted = (0..16).map(|place| count(face.as_str(), place)).sum();
        (counted, 16.0 * in_a_place)
    });
    assert_by_chance("faces", by_face);
    let by_place = expected.iter().flat_map(|(face, &in_a_place)| {
        (0..16).map(move |place| (count(face.as_str(), place), in_a_place))
    });
    assert_by_chance("places", by_place);
}

#[test]
fn accents_and_double_letters_can_be_walked_and_typed() {
    for (language, faces) in [
        (&GERMAN, &["Ö", "Ü", "Qu"][..]),
        (&SPANISH, &["Ñ", "Ch", "LL", "RR"]),
    ] {
        let mut table = Table::before_the_shake(&Setup::new(), language);
        let state = table.machine.save_state();
        let mut wanted = faces.to_vec();
        for delay in 0..60 {
            let board = shake_again(&mut table, &state, delay);
            assert!(board.is_a_throw_of(&language.dice()), "{board:?}");
            let mut words = Vec::new();
            wanted.retain(|wanted| {
                let Some(die) = board.0.iter().position(|face| face == wanted) else {
                    return true;
                };
                let walked = board.path(die, 4, &words);
                table.walk(&walked);
                words.push(board.spell(&walked));
                words.push(board.spell(&board.path(die, 10, &words)));
                table.type_word(words.last().unwrap());
                false
            });
            table.assert_words(&words);
            if wanted.is_empty() {
                break;
            }
        }
        assert!(wanted.is_empty(), "{wanted:?} never came up");
    }
}
