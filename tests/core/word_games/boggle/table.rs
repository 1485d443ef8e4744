//! Two players and a referee at the machine.

use super::rules::{Board, Language};
use crate::support::*;
use crate::word_games::lettering::*;
use crate::word_games::{LOADING, PATIENCE, TAP, settle};
use Button::{A, Down, Left, Right, Start, Up};

pub struct Table {
    pub machine: Machine,
    pub language: &'static Language,
    /// Whose pad is in use.
    pub port: usize,
    /// Where the cursor must be if no tap was lost or doubled.
    cursor: usize,
}

impl Table {
    pub fn at_the_title(setup: &Setup, language: &'static Language) -> Self {
        let mut machine = setup.file(project_file("tapes/boggle.tap"));
        machine.wait_for_text("Allan Turoff", LOADING);
        Self {
            machine,
            language,
            port: 0,
            cursor: 0,
        }
    }

    /// Chooses the language and enters the initials BAZ and AD, all but the last press.
    pub fn before_the_shake(setup: &Setup, language: &'static Language) -> Self {
        let mut table = Self::at_the_title(setup, language);
        table.press(&[A]);
        table.press(&vec![Down; language.index]);
        table.press(&[A, Up, A, A, Down, Down, A]);
        table.press(&[Down, Right, Up, Up, Right, Down, Down]);
        settle(&mut table.machine);
        table
    }

    pub fn playing(setup: &Setup, language: &'static Language) -> Self {
        let mut table = Self::before_the_shake(setup, language);
        table.press(&[Start]);
        table.begin_turn();
        table
    }

    pub fn press(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.machine.tap_on(self.port, button, TAP);
        }
    }

    pub fn screen(&self) -> Lettering {
        Lettering::of(&self.machine)
    }

    #[track_caller]
    pub fn expect(&mut self, prompt: &str) {
        wait_for_prompt(&mut self.machine, prompt);
    }

    /// Returns on the frame when the clock starts, which is when the word's cursor appears.
    #[track_caller]
    pub fn begin_turn(&mut self) {
        self.expect(self.language.start);
        self.press(&[A]);
        self.expect(self.language.playing);
        self.machine.wait_until("the cursor", PATIENCE, |machine| {
            Lettering::of(machine).big(20, 1..31) == "_"
        });
        self.cursor = 0;
    }

    #[track_caller]
    pub fn end_turn(&mut self) {
        settle(&mut self.machine);
        self.press(&[Start; 3]);
        wait_for_headline(&mut self.machine, 20, self.language.time_up);
    }

    pub fn board(&self) -> Board {
        let screen = self.screen();
        let face = |die: usize| {
            let (x, y) = (16 + die % 4 * 32, 30 + die / 4 * 32);
            let pair = String::from_iter([x, x + 8].map(|x| screen.narrow_at(x, y, 2)));
            let is_digraph = pair.chars().all(|letter| letter.is_ascii_alphabetic());
            if is_digraph {
                pair
            } else {
                screen.big_at(x, y).to_string()
            }
        };
        Board((0..16).map(face).collect())
    }

    /// The dice whose paper has no blue: yellow, or green under the cursor.
    pub fn lit_dice(&self) -> Vec<usize> {
        let paper = |die: &usize| self.machine.attribute(4 + die / 4 * 4, 2 + die % 4 * 4) >> 3;
        (0..16).filter(|die| paper(die) & 1 == 0).collect()
    }

    /// Goes to each die the short way, round the edges too, and presses fire on it.
    pub fn pick(&mut self, path: &[usize]) {
        for &die in path {
            let moves = [(1, Right, Left), (4, Down, Up)].map(|(step, forward, back)| {
                match (die / step % 4 + 4 - self.cursor / step % 4) % 4 {
                    3 => vec![back],
                    steps => vec![forward; steps],
                }
            });
            self.press(&moves.concat());
            self.press(&[A]);
            self.cursor = die;
        }
    }

    pub fn walk(&mut self, path: &[usize]) {
        self.pick(path);
        self.press(&[Start]);
    }

    /// Types the letters, with SPACE for an accent.
    pub fn type_letters(&mut self, word: &str) {
        let keys = word
            .replace('Ö', "O ")
            .replace('Ü', "U ")
            .replace('Ñ', "N ");
        self.machine.type_text(&keys.to_lowercase());
    }

    pub fn type_word(&mut self, word: &str) {
        self.type_letters(word);
        self.machine.type_text("\n");
    }

    /// The rows of the list beside the board, once the program has caught up.
    pub fn list(&mut self) -> Vec<String> {
        settle(&mut self.machine);
        let screen = self.screen();
        let row = |row| Vec::from_iter(screen.plain(row, 19..32).split_whitespace()).join(" ");
        (4..20).map(row).filter(|row| !row.is_empty()).collect()
    }

    #[track_caller]
    pub fn assert_words(&mut self, words: &[String]) {
        let numbered = (1..)
            .zip(words)
            .map(|(number, word)| format!("{number} {word}"));
        assert_eq!(self.list(), Vec::from_iter(numbered));
    }

    #[track_caller]
    pub fn expect_sum(&mut self, gross: i32, deducted: i32) {
        let sum = format!("{gross}-{deducted}={}", gross - deducted);
        wait_for_headline(&mut self.machine, 20, &sum);
    }
}
