//! Fills the buttons for which the trials have found no key.

use super::clues::Clues;
use super::direction::Direction::{self, Up};
use super::habits;
use crate::machine::Key;
use crate::player::controls::SwitchKeys;

pub fn completed(clues: &Clues<'_>, keys: SwitchKeys) -> SwitchKeys {
    let gaps = Gaps { clues, keys };
    let keys = gaps.with_room_for_ladders().unwrap_or(keys);
    let gaps = Gaps { clues, keys };
    let mut usual = habits::layouts_with(keys)
        .find(|&it| gaps.fit(it))
        .unwrap_or_default();
    if !usual[4].is_some_and(|key| gaps.is_switch(key)) {
        usual[0] = usual[0].or(gaps.jump_for_up());
        usual[4] = gaps.fire(usual[4]);
    }
    std::array::from_fn(|job| keys[job].or(usual[job]))
}

struct Gaps<'a> {
    clues: &'a Clues<'a>,
    /// Those that have been found.
    keys: SwitchKeys,
}

impl Gaps<'_> {
    fn is_spare(&self, key: Key) -> bool {
        !self
            .keys
            .iter()
            .flatten()
            .any(|&it| self.clues.clash(key, it))
    }

    /// Some games test a key only where the player can use it, as on a ladder. A usual key that the
    /// program ignores here can do no harm.
    fn is_idle(&self, key: Key) -> bool {
        !self.clues.of(key).is_live() && self.is_spare(key)
    }

    /// A joystick that is wired as digits has all its switches, whatever a slow game shows of them.
    fn is_switch(&self, key: Key) -> bool {
        let apes = self
            .keys
            .iter()
            .flatten()
            .any(|&it| self.clues.apes(key, it));
        habits::is_digit(key) && !self.clues.of(key).stalls && !apes && self.is_spare(key)
    }

    fn fit(&self, layout: SwitchKeys) -> bool {
        Direction::ALL.into_iter().all(|way| {
            let is_seen = |key| self.clues.of(key).goes(way) && self.is_spare(key);
            let suits = |key| self.is_idle(key) || self.is_switch(key) || is_seen(key);
            self.keys[way as usize].is_some() || layout[way as usize].is_none_or(suits)
        })
    }

    /// If fire is the same jump as up, and left and right go with one pair of keys and no other, up
    /// is better spent on that.
    fn with_room_for_ladders(&self) -> Option<SwitchKeys> {
        let [Some(up), None, left, right, Some(fire)] = self.keys else {
            return None;
        };
        let gaps = Gaps {
            keys: [None, None, left, right, Some(fire)],
            ..*self
        };
        let mut layouts = habits::layouts_with(gaps.keys);
        let is_plain = layouts.next().is_some_and(|it| gaps.fit(it)) && layouts.next().is_none();
        (is_plain && self.clues.are_twins(up, fire)).then_some(gaps.keys)
    }

    /// With nothing to climb, up is the jump.
    fn jump_for_up(&self) -> Option<Key> {
        self.keys[4].filter(|&key| self.clues.of(key).goes(Up) && self.clues.of(key).goes_far())
    }

    /// With nothing to shoot, so is fire.
    fn fire(&self, usual: Option<Key>) -> Option<Key> {
        let (clues, [up, down, ..]) = (self.clues, self.keys);
        let jump = up.filter(|&up| down.is_none() || habits::is_among(up, "_0"));
        let is_unheard = |&key: &Key| self.is_idle(key) && !clues.free.contains(key);
        let is_second_jump = |key| up.is_some_and(|up| up != key && clues.are_twins(up, key));
        let second_jump = clues.free.filter(is_second_jump).iter().last();
        jump.or(usual.or(Some(Key::SPACE)).filter(is_unheard))
            .or(second_jump)
    }
}
