//! The last keys that the player has typed. A game that lets its keys be chosen asks for them one
//! after another: two opposites, the other two, and then nearly always fire.

use super::habits::Pair;
use crate::machine::{Key, Keys, Lines};
use crate::state::persist;

/// Enough for eight controls, and the way from there to play.
const REMEMBERED: usize = 14;
/// Fewer letters than this are the answers to menus.
const FEWEST_LETTERS: usize = 3;

/// The latest is last.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Typed([Option<Key>; REMEMBERED]);

persist!(Typed { 0 });

impl Typed {
    pub fn note(&mut self, lines: Lines) {
        let is_still_down = self.0[REMEMBERED - 1].is_some_and(|key| lines.is_down(key));
        if let Some(key) = Key::all().find(|&key| lines.is_down(key) && !is_still_down) {
            self.0.rotate_left(1);
            self.0[REMEMBERED - 1] = Some(key);
        }
    }

    /// None, if they are too few to be a game's controls.
    pub fn letters(&self) -> Keys {
        let letters = Keys::from_iter(self.0.into_iter().flatten()).filter(Key::is_letter);
        letters.filter(|_| letters.len() >= FEWEST_LETTERS)
    }

    /// Whether enough of them are among these keys to have been chosen as controls.
    pub fn are_among(&self, keys: Keys) -> bool {
        (self.letters() & keys).len() >= FEWEST_LETTERS
    }

    /// Whether the second key came straight after the first.
    pub fn has_pair(&self, pair: Pair) -> bool {
        self.0.windows(2).any(|it| it == pair.map(Some))
    }

    /// If these keys came one after another, in any order: the key before them, and the one after.
    pub fn around(&self, keys: Keys) -> Option<[Option<Key>; 2]> {
        let is_run = |it: &[Option<Key>]| Keys::from_iter(it.iter().flatten().copied()) == keys;
        let start = self.0.windows(keys.len().max(1)).rposition(is_run)?;
        let places = [start.wrapping_sub(1), start + keys.len()];
        Some(places.map(|at| self.0.get(at).copied().flatten()))
    }
}
