//! The points that a choice of keys earns, clue by clue. Four points make it about three times as
//! likely. `docs/controls.md` tells how they were fitted.

use super::clues::{Clues, KEMPSTON_BITS};
use super::direction::Direction::{self, Down, Left, Right, Up};
use super::habits::{
    self, Axis, COMMON_PAIRS, Pair, has_all, is_among, is_digit, is_in_bottom_row,
};
use super::traces::{FEW_INSTRUCTIONS, MANY_INSTRUCTIONS};
use crate::machine::{Key, Keys};
use crate::player::controls::SwitchKeys;

pub type Points = i32;

fn points(rows: &[(Points, bool)]) -> Points {
    rows.iter().filter(|row| row.1).map(|row| row.0).sum()
}

fn keys_of(jobs: &[Option<Key>]) -> Keys {
    jobs.iter().flatten().copied().collect()
}

#[rustfmt::skip]
impl Clues<'_> {
    /// For one key as one direction.
    pub fn for_direction(&self, key: Key, way: Direction) -> Points {
        let it = self.of(key);
        let (goes, goes_back, is_far) = (it.goes(way), it.goes(way.opposite()), it.goes_far());
        let is_straight = Direction::ALL.iter().filter(|&&way| it.goes(way)).count() == 1;
        let scrolls = it.spot.is_none();
        let code = self.code(key);
        points(&[
            (4, goes),
            (3, goes && scrolls),
            (2, goes && is_far && is_straight && !scrolls),
            // What seems to scroll may be the player's own ground, and then it goes the other way.
            (-2, goes_back && is_far && !scrolls),
            (-3, is_far && !goes && !goes_back),
            (-5, !it.changes_screen && way.is_across() && !self.movers.is_empty()),
            (-7, code == 0),
            (-3, !it.takes_branch() && !is_far),
            (-5, it.is_sweeping()),
            (-5, it.stalls),
            (-11, it.stops),
            // Where the bottom row only turns the player, the one above it walks.
            (16, self.is_by_rows && way == Up && is_among(key, "ASDFGHJKL#") && !self.movers.any(is_in_bottom_row)),
            // There it is BREAK, so games keep it for a pause or for fire.
            (-30, key == Key::SPACE && self.look.tested.is_for_zx81),
        ])
    }

    /// For an axis that has one key only, as a jump has no opposite.
    pub fn for_lone_key(&self, way: Direction) -> Points {
        points(&[
            (-2, true),
            (-6, way == Down),
            (16, way == Up && self.is_by_rows),
        ])
    }

    /// For two keys as opposites.
    pub fn for_pair(&self, pair @ [first, second]: Pair, axis: Axis) -> Points {
        let (tested, across) = (&self.look.tested, axis.ways[0].is_across());
        let ([one, other], [right, down]) = (pair.map(|key| self.of(key)), habits::step(pair));
        let rank = axis.rank(pair);
        let are_cursor_keys = habits::cursor_keys().chunks(2).any(|it| it == pair.map(Some));
        let alternate = across && first.row() == second.row() && pair.iter().all(|&it| self.rows.contains(it));
        let is_chosen = self.is_chosen_pair(pair);
        let spread = self.spread(pair, axis);
        let [less, more] = [u32::min, u32::max].map(|pick| pick(self.code(first), self.code(second)));
        let mut alone = [None; _];
        (alone[axis.ways[0] as usize], alone[axis.ways[1] as usize]) = (Some(first), Some(second));
        points(&[
            (-7, !across),
            // Habit, and how the keys lie.
            (13, rank.is_some()),
            (6, rank.is_some_and(|it| it < COMMON_PAIRS)),
            (3, rank == Some(0)),
            (6, are_cursor_keys && tested.is_for_zx81),
            // It has no joystick that is wired as digits.
            (-12, !are_cursor_keys && tested.is_for_zx81 && pair.into_iter().all(is_digit)),
            (1, !across && (1..=2).contains(&down) && right.abs() <= 1),
            (-2, !across && down == 0),
            (-3, self.rows.contains(first) != self.rows.contains(second)),
            // Where the keys of a row alternate, either may be the left.
            (18, alternate && rank.is_none()),
            (-7, alternate && rank.is_some()),
            // Beside such a row, one row walks or thrusts and another jumps or fires.
            (-30, self.is_by_rows && !(across && pair.into_iter().all(is_in_bottom_row))),
            // The player chose them, most often in this order and to suit the hands.
            (6, is_chosen),
            (8, is_chosen && self.chosen.has_pair(pair)),
            (16, is_chosen && if across { down == 0 && right > 0 } else { down > 0 }),
            // The picture.
            (5, spread.lies_along()),
            (2, spread.is_straight()),
            (-7, spread.is_backward()),
            (-8, spread.is_sideways()),
            (6, one.goes(axis.ways[0]) && other.goes(axis.ways[1])),
            (-4, self.is_elsewhere(first, second.into())),
            (-6, self.apes(first, second)),
            // The program.
            (7, tested.order.gap(first, second) == Some(1)),
            (4, less > FEW_INSTRUCTIONS && 3 * less >= 2 * more),
            (5, tested.order.shares_routine(first, second)),
            (5, one.traces.opposes(&other.traces)),
            (7, across && one.traces.lowers_what_rises_with(&other.traces)),
            (3, self.mimic_kempston(alone)),
        ])
    }

    /// For the two axes together.
    pub fn for_directions(&self, keys @ [up, down, ..]: SwitchKeys) -> Points {
        let [upright, across, all] = [&keys[..2], &keys[2..4], &keys[..4]].map(keys_of);
        let (tested, digits) = (&self.look.tested, all.filter(is_digit));
        let is_usual = across.len() == 2 && !self.is_by_rows && habits::layouts_with(keys).next().is_some();
        let only_turns = |key| self.of(key).changes_screen && !self.of(key).goes_far();
        let walks = |key| self.of(key).goes_far() && !self.of(key).goes(Up);
        let is_tested_in_order = |[a, b]: [usize; 2]| {
            keys.chunks_exact(2).all(|it| it[a].zip(it[b]).is_some_and(|(a, b)| tested.order.leads(a, b)))
        };
        let is_left_over = |key| {
            let is_taken = |it| self.are_twins(key, it) || self.apes(key, it);
            !self.of(key).stalls && self.is_by_player(key, all) && !all.any(is_taken)
        };
        points(&[
            // Habit.
            (12, is_usual && !upright.is_empty()),
            (3, is_usual && upright.len() == 2),
            (-3, !digits.is_empty() && digits != all),
            (-4, !digits.is_empty() && has_all(tested.picked(), "123")),
            (8, all.len() > 2 && self.chosen.around(all).is_some()),
            // The picture. Where left and right only turn the player, up is the key that walks.
            (-3, upright.any(|key| self.is_elsewhere(key, across))),
            (-3, upright.any(|key| across.any(|it| self.apes(key, it)))),
            (6, across.filter(only_turns).len() == 2 && down.is_none() && up.is_some_and(walks)),
            (3, all.len() == 2 && across.len() == 2),
            // Keys that would be left with no job.
            (-6, (self.movers - all).any(is_left_over)),
            (-4, down.is_none() && self.has_taker(Down)),
            (-5, across.is_empty() && (self.has_taker(Left) || self.has_taker(Right))),
            (6, all.len() == 4 && self.quiet.len() <= keys.len()),
            // The program.
            (6, all.len() > 2 && tested.order.is_run(all)),
            (6, is_tested_in_order([0, 1]) || is_tested_in_order([1, 0])),
            (4, all.len() > 2 && self.share_byte(all)),
            (7, all.len() > 2 && self.mimic_kempston(keys)),
        ])
    }

    /// For a key as fire, beside these directions.
    pub fn for_fire(&self, key: Key, keys @ [up, down, left, right, _]: SwitchKeys) -> Points {
        let (it, order, all) = (self.of(key), &self.look.tested.order, keys_of(&keys[..4]));
        // A jump may be on both up and fire.
        let walkers = all - Keys::from_iter(up.filter(|_| down.is_none()));
        let rivals = (self.quiet - all - key.into()).filter(|key| !all.any(|it| self.are_twins(key, it)));
        let (is_row, is_by_player) = (self.rows.contains(key), self.is_by_player(key, all));
        let (code, shares_byte) = (self.code(key), self.share_byte(all | key.into()));
        let has_other_pause = || !(self.findings.keys_that(|it| it.stops) - key.into()).is_empty();
        let [chosen_before, chosen_after] = self.chosen.around(all).unwrap_or_default();
        let goes_far = |way| it.goes(way) && it.goes_far();
        points(&[
            (-9, true),
            // Habit.
            (17, habits::layouts_with(keys).next().is_some_and(|it| it[4] == Some(key))),
            (11, key == Key::SPACE),
            (6, is_among(key, "M")),
            (2, is_among(key, "0#$NZLK")),
            (8, is_among(key, "0") && all.any(is_digit)),
            (-4, is_among(key, "HPRTG^")),
            (-4, is_among(key, "123456789") && !is_row),
            (8, self.is_by_rows && is_row && !is_digit(key)),
            (17, is_row && !(all & self.rows).is_empty() && !all.any(|it| it.row() == key.row())),
            (3, is_row && !is_digit(key) && is_by_player),
            // The player chose it with the directions. A digit there is a menu's, and with nothing to
            // shoot it is the pause that comes next.
            (24, chosen_after == Some(key) && !is_digit(key) && !it.stalls),
            (15, chosen_before == Some(key) && !is_digit(key) && !it.stalls),
            // The picture.
            (3, is_by_player),
            (-4, !it.changes_screen && rivals.any(|it| self.is_by_player(it, all))),
            (4, it.changes_screen && rivals.is_empty() && self.look.tested.scans),
            (-8, walkers.any(|it| self.apes(key, it))),
            (5, up.is_none() && goes_far(Up)),
            (-4, down.is_none() && goes_far(Down)),
            (7, it.spot.is_some_and(|it| it.adds_ink)),
            // A blow or a bomb holds the game up too, but a pause must not be taken for one.
            (-9, it.stalls),
            (-12, it.stops),
            (-14, it.is_sweeping()),
            (-100, self.findings.convicted.contains(key)),
            (3, it.leads_away() && rivals.is_empty() && has_other_pause()),
            // The program.
            (11, order.is_run(all | key.into())),
            (8, all.any(|it| order.shares_routine(key, it))),
            (-4, code == 0),
            (5, it.takes_branch()),
            (6, it.takes_branch() && self.look.tested.named.contains(key)),
            (4, code >= MANY_INSTRUCTIONS),
            (6, code >= 2 * MANY_INSTRUCTIONS),
            (-3, !is_row && self.is_one_of_many(key)),
            (3, shares_byte),
            (9, shares_byte && !it.traces.flag(KEMPSTON_BITS[4]).is_empty()),
            (7, self.mimic_kempston([up, down, left, right, Some(key)])),
        ])
    }

    /// For the scene as one of play, and not a menu. With the best keys' points it must come to more than 0.
    pub fn for_play(&self) -> Points {
        // Numbered choices, and a digit to start with, are no Sinclair joystick.
        let is_numbered = has_all(self.free, "234") && self.free.any(|key| is_digit(key) && self.of(key).leads_away());
        let has_mover = |way| self.movers.any(|key| self.of(key).goes(way));
        points(&[
            (-50, true),
            (7, self.look.tested.scans),
            (9, self.look.tested.is_for_zx81),
            (-6, self.look.is_small()),
            (-40, self.look.is_small() && is_numbered && self.movers.len() < 2),
            (18, has_mover(Left) && has_mover(Right)),
        ])
    }
}
