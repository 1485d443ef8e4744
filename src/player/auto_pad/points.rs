//! The points that a choice of keys earns, clue by clue. Four points make it about three times as
//! likely. `docs/controls.md` tells how they were fitted.

use super::clues::{Clues, KEMPSTON_BITS};
use super::findings::Direction::{self, Down, Left, Right, Up};
use super::findings::Finding;
use super::habits::{self, Axis, COMMON_PAIRS, Pair, has_all, is_among, is_digit};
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
        let scrolls = it.start.is_none();
        let code = self.code(key);
        points(&[
            (3, goes),
            (4, goes && scrolls),
            (3, goes && is_far && is_straight && !scrolls),
            // What seems to scroll may be the player's own ground, and then it goes the other way.
            (-4, goes_back && is_far && !scrolls),
            (-4, is_far && !goes && !goes_back),
            (-4, !it.changes_screen && way.is_across() && !self.movers.is_empty()),
            (-6, code == 0),
            (-3, code <= FEW_INSTRUCTIONS && !is_far),
            (-6, it.is_sweeping()),
            (-5, it.stalls),
            (-11, it.stops),
            // There it is BREAK, so games keep it for a pause or for fire.
            (-30, key == Key::SPACE && self.look.tested.is_for_zx81),
        ])
    }

    /// For an axis that has one key only, as a jump has no opposite.
    pub fn for_lone_key(&self, way: Direction) -> Points {
        points(&[
            (-3, true),
            (-6, way == Down),
        ])
    }

    /// For two keys as opposites.
    pub fn for_pair(&self, pair @ [first, second]: Pair, axis: Axis) -> Points {
        let (tested, across) = (&self.look.tested, axis.ways[0].is_across());
        let ([one, other], [right, down]) = (pair.map(|key| self.of(key)), habits::step(pair));
        let rank = axis.rank(pair);
        let are_cursor_keys = habits::cursor_keys().chunks(2).any(|it| it == pair.map(Some));
        let mut alone = [None; _];
        (alone[axis.ways[0] as usize], alone[axis.ways[1] as usize]) = (Some(first), Some(second));
        points(&[
            (-8, !across),
            // Habit, and how the keys lie.
            (13, rank.is_some()),
            (6, rank.is_some_and(|it| it < COMMON_PAIRS)),
            (3, rank == Some(0)),
            (6, are_cursor_keys && tested.is_for_zx81),
            // It has no joystick that is wired as digits.
            (-12, !are_cursor_keys && tested.is_for_zx81 && pair.into_iter().all(is_digit)),
            (-1, across && right < 0),
            (1, !across && (1..=2).contains(&down) && right.abs() <= 1),
            (-1, !across && down == 0),
            (-4, self.rows.contains(first) != self.rows.contains(second)),
            // The picture.
            (7, one.goes(axis.ways[0]) && other.goes(axis.ways[1])),
            (-12, self.go_sideways(pair, axis)),
            (-5, self.is_elsewhere(first, second.into())),
            (-6, self.apes(first, second)),
            // The program.
            (8, tested.order.gap(first, second) == Some(1)),
            (5, tested.order.shares_routine(first, second)),
            (2, !(one.traces.code & other.traces.code).is_empty()),
            (7, one.traces.opposes(&other.traces)),
            (7, across && one.traces.lowers_what_rises_with(&other.traces)),
            (4, self.mimic_kempston(alone)),
        ])
    }

    /// For the two axes together.
    pub fn for_directions(&self, keys @ [up, down, ..]: SwitchKeys) -> Points {
        let [upright, across, all] = [&keys[..2], &keys[2..4], &keys[..4]].map(keys_of);
        let (tested, digits) = (&self.look.tested, all.filter(is_digit));
        let is_usual = across.len() == 2 && habits::layouts_with(keys).next().is_some();
        let is_faint = |key| self.code(key) <= FEW_INSTRUCTIONS;
        let only_turns = |key| self.of(key).changes_screen && !self.of(key).goes_far();
        let walks = |key| self.of(key).goes_far() && !self.of(key).goes(Up);
        let is_left_over = |key| {
            let is_taken = |it| self.are_twins(key, it) || self.apes(key, it);
            !self.of(key).stalls && self.is_by_player(key, all) && !all.any(is_taken)
        };
        points(&[
            // Habit.
            (12, is_usual && !upright.is_empty()),
            (4, is_usual && upright.len() == 2),
            (-2, is_usual && upright.filter(is_faint).len() == 2),
            (-3, !digits.is_empty() && digits != all),
            (-5, !digits.is_empty() && has_all(tested.picked(), "123")),
            // The picture. Where left and right only turn the player, up is the key that walks.
            (-4, upright.any(|key| self.is_elsewhere(key, across))),
            (-4, upright.any(|key| across.any(|it| self.apes(key, it)))),
            (6, across.filter(only_turns).len() == 2 && down.is_none() && up.is_some_and(walks)),
            // Keys that would be left with no job.
            (-7, (self.movers - all).any(is_left_over)),
            (-2, down.is_none() && self.has_taker(Down)),
            (-3, across.is_empty() && (self.has_taker(Left) || self.has_taker(Right))),
            (8, all.len() == 4 && self.quiet.len() <= keys.len()),
            // The program.
            (7, all.len() > 2 && tested.order.is_run(all)),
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
        let goes_far = |way| it.goes(way) && it.goes_far();
        points(&[
            (-9, true),
            // Habit.
            (19, habits::layouts_with(keys).next().is_some_and(|it| it[4] == Some(key))),
            (12, key == Key::SPACE),
            (6, is_among(key, "M")),
            (2, is_among(key, "0#$NZLK")),
            (10, is_among(key, "0") && all.any(is_digit)),
            (-6, is_among(key, "HPRTG^")),
            (-3, is_among(key, "123456789") && !is_row),
            (11, is_row && !(all & self.rows).is_empty() && !all.any(|it| it.row() == key.row())),
            (4, is_row && !is_digit(key) && is_by_player),
            // The picture.
            (3, is_by_player),
            (-4, !it.changes_screen && rivals.any(|it| self.is_by_player(it, all))),
            (5, it.changes_screen && rivals.is_empty() && self.look.tested.scans),
            (-9, walkers.any(|it| self.apes(key, it))),
            (7, up.is_none() && goes_far(Up)),
            (-3, down.is_none() && goes_far(Down)),
            // A blow or a bomb holds the game up too, but a pause must not be taken for one.
            (-9, it.stalls),
            (-12, it.stops),
            (-13, it.is_sweeping()),
            (3, it.leads_away() && rivals.is_empty() && has_other_pause()),
            // The program.
            (11, order.is_run(all | key.into())),
            (7, all.any(|it| order.shares_routine(key, it))),
            (-5, code == 0),
            (5, code > FEW_INSTRUCTIONS),
            (6, code >= MANY_INSTRUCTIONS),
            (2, !rivals.any(|it| self.code(it) >= code)),
            (4, shares_byte),
            (9, shares_byte && !it.traces.flag(KEMPSTON_BITS[4]).is_empty()),
            (7, self.mimic_kempston([up, down, left, right, Some(key)])),
        ])
    }

    /// For the scene as one of play, and not a menu. With the best keys' points it must come to more than 0.
    pub fn for_play(&self) -> Points {
        let has_mover = |way| self.movers.any(|key| self.of(key).goes(way));
        points(&[
            (-34, true),
            (9, self.look.tested.scans),
            (11, self.look.tested.is_basic),
            (-6, self.look.is_small()),
            (3, self.findings.keys_that(Finding::goes_far).len() >= 2),
            (10, has_mover(Left) && has_mover(Right)),
        ])
    }
}
