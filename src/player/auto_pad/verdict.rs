//! Chooses the keys for the D-pad and for fire, by points, as the set that scores most. What a key
//! was seen to do counts most. Where that leaves doubt, as with a wall on one side, the order of
//! the program's tests and the [`habits`] of the time decide.

use arrayvec::ArrayVec;

use super::findings::{Direction, Finding, Findings};
use super::habits::{self, ACROSS, Axis, Layout, Pair, UP_AND_DOWN, has_all, is_digit, layouts};
use crate::machine::{Key, Keys, Tested};
use crate::player::controls::SwitchKeys;

/// Only play has a pair with this many points: two keys seen to move their ways, or a habit and
/// two keys that do something.
const CONVINCING: i32 = 5;
/// The points of a usual pair that has shown nothing, which its layout just makes up for.
const UNHEARD: i32 = -7;
/// So many of the best choices for each axis are tried together.
const SHORT_LIST: usize = 6;
/// A program with one set of controls tests no more keys than this.
const ONE_LAYOUT: usize = 9;
/// So many of the usual pairs are common.
const COMMON_PAIRS: usize = 8;
/// A move of this many pixels is no flicker.
const CLEAR_MOVE: u8 = 8;
/// The least that two players' sprites are apart, in pixels.
const PLAYERS_APART: u8 = 24;
/// A shot starts within this many pixels of the player.
const BY_PLAYER: u8 = 48;

/// The keys for an axis. A jump has no opposite.
type Ends = [Option<Key>; 2];

fn points(rows: &[(i32, bool)]) -> i32 {
    rows.iter().filter(|row| row.1).map(|row| row.0).sum()
}

fn keys_of(ends: Ends) -> Keys {
    ends.into_iter().flatten().collect()
}

/// The usual layout that has these keys.
fn layout_of(across: Ends, upright: Ends) -> Option<Layout> {
    let fits =
        |pair: Pair, ends: Ends| (0..2).all(|end| ends[end].is_none_or(|it| it == pair[end]));
    layouts().find(|it| it.pairs[0].map(Some) == across && fits(it.pairs[1], upright))
}

struct Judge<'a> {
    findings: &'a Findings,
    tested: &'a Tested,
    /// Those that may be given a job.
    free: Keys,
    /// The code tests about as many keys as one set of controls has.
    picks_few: bool,
    /// Where every key changes much of the screen, that tells nothing.
    has_small_changes: bool,
}

impl Judge<'_> {
    fn of(&self, key: Key) -> &Finding {
        self.findings.of(key)
    }

    fn is_picked(&self, key: Key) -> bool {
        self.tested.picked().contains(key)
    }

    /// Whether the code picks out this key and few others.
    fn is_one_of_few(&self, key: Key) -> bool {
        self.picks_few && self.tested.keys.contains(key)
    }

    /// Whether the code tests it just before or after one of the others.
    fn is_tested_with(&self, key: Key, others: Keys) -> bool {
        (others.iter()).any(|it| self.tested.order.gap(key, it) == Some(1))
    }

    /// A joystick that is wired as digits is often tested as a row first, and key by key later.
    fn are_twins(&self, key: Key, other: Key) -> bool {
        let is_alike = self.of(key).moves_like(self.of(other)) && !is_digit(key);
        self.tested.order.gap(key, other) == Some(0) && is_alike
    }

    fn with_twins(&self, keys: Keys) -> Keys {
        keys | self
            .free
            .filter(|key| keys.iter().any(|it| self.are_twins(key, it)))
    }

    /// Whether it moves the player just as one of the `others` does. A shot flies faster.
    fn apes(&self, key: Key, others: Keys) -> bool {
        let is_alike =
            |it| self.of(it).moves_like(self.of(key)) && !self.is_elsewhere(key, it.into());
        self.of(key).goes_far() && others.iter().any(is_alike)
    }

    /// Any key may change where the enemies go. What counts is a change beside the player, whom
    /// the `others` move.
    fn is_by_player(&self, key: Key, others: Keys) -> bool {
        (others.iter()).any(|it| self.of(it).is_near(self.of(key), BY_PLAYER))
    }

    fn is_elsewhere(&self, key: Key, others: Keys) -> bool {
        let has_place = |key| self.of(key).start.is_some();
        has_place(key) && others.iter().any(has_place) && !self.is_by_player(key, others)
    }

    fn keys_that_go(&self, pair: Pair, axis: Axis) -> usize {
        let goes = |&side: &usize| {
            self.of(pair[side]).goes(axis.ways[side]) && self.of(pair[side]).goes_far()
        };
        (0..2).filter(goes).count()
    }

    /// Whether the code picks out a usual layout with this pair and little else, or just the pair.
    fn is_of_only_layout(&self, pair: Pair) -> bool {
        let is_alone = self.tested.keys == Keys::from_iter(pair);
        layouts().any(|Layout { pairs, .. }| {
            let mut keys = pairs.as_flattened().iter();
            pairs.contains(&pair) && (is_alone || keys.all(|&key| self.is_one_of_few(key)))
        })
    }

    fn is_of_cursor_keys(&self, pair: Pair) -> bool {
        self.tested.is_for_zx81
            && habits::cursor_keys()
                .chunks(2)
                .any(|it| it == pair.map(Some))
    }

    /// One move is thin proof, except for a usual pair that the code picks out. Where the time that a
    /// scan takes feeds the game's dice, every key changes something.
    fn is_wild_guess(&self, pair: Pair, axis: Axis) -> bool {
        let is_clear = axis.rank(pair).is_some_and(|rank| rank < COMMON_PAIRS)
            && (self.is_of_cursor_keys(pair) || !self.tested.is_for_zx81)
            && self.findings.live().len() <= ONE_LAYOUT
            && pair.iter().any(|&key| self.of(key).distance >= CLEAR_MOVE);
        let both_go = (0..2).all(|end| self.of(pair[end]).goes(axis.ways[end]));
        let is_usual = axis.rank(pair).is_some() && pair.iter().all(|&key| self.is_picked(key));
        !(both_go || is_clear || is_usual)
    }

    /// What its moves say of a key as the one for a direction.
    fn sighting(&self, key: Key, direction: Direction) -> i32 {
        let (finding, way) = (self.of(key), direction as usize);
        let moves = |way: usize| i32::from(finding.moves[way].min(2));
        let (back, aside) = (moves(way ^ 1), moves(way ^ 2).max(moves(way ^ 3)));
        let seen = match moves(way) {
            // What seems to scroll may be the player's own ground, and then it goes the other way.
            0 if back > 0 && finding.start.is_none() => 3,
            0 if finding.distance > 2 * CLEAR_MOVE => -4 * (back + aside).min(2),
            0 => -(4 * back + aside).min(5),
            times => 5 + 2 * times - 3 * back - aside,
        };
        if finding.goes_far() { seen } else { seen / 2 }
    }

    fn evidence(&self, key: Key, direction: Direction) -> i32 {
        let finding = self.of(key);
        self.sighting(key, direction)
            + points(&[
                (1, finding.changes_screen),
                (2, self.is_picked(key)),
                (-6, finding.is_sweeping() && self.has_small_changes),
            ])
    }

    /// Its place among the habits, unless the keys beside it tell another story.
    fn rank(&self, pair: Pair, axis: Axis) -> Option<usize> {
        let uses = |names| has_all(self.free, names);
        // The cursor keys have 6 and 7 but no 9.
        let is_cursor = || uses("58") && !uses("9") || self.tested.is_for_zx81;
        (axis.rank(pair)).filter(|_| !(habits::is_sinclair(pair) && is_cursor()))
    }

    /// A menu tests the digits from 1 up, and they may move its bar up and down.
    fn may_be_menu(&self, pair: Pair) -> bool {
        pair.iter().any(|&key| is_digit(key)) && has_all(self.tested.picked(), "123")
    }

    /// Above 0 if it is better than no keys.
    fn pair_score(&self, pair: Pair, axis: Axis) -> Option<i32> {
        let [first, second] = pair;
        let going = self.keys_that_go(pair, axis);

        let habit = match self.rank(pair, axis) {
            Some(_) if self.is_of_cursor_keys(pair) => 12,
            Some(0..5) => 8,
            Some(_) => 6,
            None if axis.lies_naturally(pair) => 2,
            None if going == 2
                && self.of(first).start.is_some() == self.of(second).start.is_some() =>
            {
                -2
            }
            None => return None,
        };
        if self.are_twins(first, second) {
            return None;
        }
        let evidence = self.evidence(first, axis.ways[0]) + self.evidence(second, axis.ways[1]);
        let rows = [
            (-9, true),
            (3, self.is_of_only_layout(pair)),
            (2, self.is_tested_with(first, second.into())),
            // A shot flies too, but faster than its opposite walks.
            (1, self.of(first).goes_as_far_as(self.of(second))),
            (-4, self.is_elsewhere(first, second.into())),
            (-3, habit < 0 && !self.is_picked(first)),
            (
                -3,
                self.picks_few && self.tested.order.gap(first, second) > Some(2),
            ),
        ];
        Some(habit + evidence + points(&rows))
    }

    /// The best choices for an axis, best first, and among them that of no keys.
    fn short_list(&self, axis: Axis) -> ArrayVec<(i32, Ends), { SHORT_LIST + 1 }> {
        let mut list = ArrayVec::new();
        let mut consider = |score: i32, ends| {
            let rank = |ends: Ends| ends[0].zip(ends[1]).and_then(|it| axis.rank(it.into()));
            let worth = |score, ends| (score, !rank(ends).unwrap_or(usize::MAX));
            let place = list.partition_point(|&(its, it)| worth(its, it) >= worth(score, ends));
            list.insert(place, (score, ends));
            list.truncate(SHORT_LIST);
        };
        for first in self.free.iter() {
            for second in (self.free - first.into()).iter() {
                if let Some(score) = self.pair_score([first, second], axis) {
                    consider(score, [Some(first), Some(second)]);
                }
            }
            for (way, ends) in axis
                .ways
                .into_iter()
                .zip([[Some(first), None], [None, Some(first)]])
            {
                if self.of(first).goes(way) {
                    // A jump on a usual fire key can be left to fire.
                    let doubt = habits::as_fire(first) + if way == Direction::Up { 6 } else { 9 };
                    let has_partner = self.free.iter().any(|it| {
                        [[first, it], [it, first]]
                            .into_iter()
                            .any(|pair| self.is_of_only_layout(pair))
                    });
                    consider(
                        self.evidence(first, way) - doubt - points(&[(4, has_partner)]),
                        ends,
                    );
                }
            }
        }
        list.push((0, [None; 2]));
        list
    }

    /// Above 0 if it is better than no key.
    fn fire_score(&self, key: Key, [across, upright]: [Ends; 2]) -> i32 {
        let (finding, steering) = (self.of(key), keys_of(across) | keys_of(upright));
        let is_by_player = self.is_by_player(key, steering);

        habits::as_fire(key)
            + points(&[
                (-6, true),
                (-3, habits::often_pauses(key)),
                (2, self.is_picked(key)),
                (3, self.is_one_of_few(key)),
                (4, self.is_tested_with(key, steering)),
                (
                    2,
                    finding.changes_screen && !self.is_elsewhere(key, steering),
                ),
                (5, is_by_player),
                (-8, self.apes(key, keys_of(across))),
                (-6, self.apes(key, keys_of(upright)) && upright[1].is_some()),
                (-4, finding.is_sweeping()),
            ])
    }

    /// With nothing to shoot, fire is the jump.
    fn best_fire(&self, axes @ [across, upright]: [Ends; 2]) -> (i32, Option<Key>) {
        let usual = layout_of(across, upright).and_then(|it| it.fire);
        let usual = Keys::from_iter(usual).filter(|key| !self.of(key).interrupts);
        let spare = (self.free | usual) - self.with_twins(keys_of(across) | keys_of(upright));
        let scored = spare.iter().map(|key| {
            (
                self.fire_score(key, axes) + points(&[(8, usual.contains(key))]),
                Some(key),
            )
        });
        let best = scored
            .max_by_key(|&(score, _)| score)
            .filter(|&(score, _)| score > 0);
        let jump = upright[0].filter(|_| upright[1].is_none());
        best.unwrap_or((jump.map_or(0, habits::as_fire), jump))
    }

    /// How well the keys for up and down go with those across.
    fn agreement(&self, across: Ends, upright: Ends) -> Option<i32> {
        let (others, keys) = (keys_of(across), keys_of(upright));
        let mut ends = upright.into_iter().zip(UP_AND_DOWN.ways);
        let is_stray = ends.any(|(key, way)| {
            key.is_some_and(|key| self.of(key).goes(way) && self.is_elsewhere(key, others))
        });
        let is_usual = layout_of(across, upright).is_some();
        let rows = [
            (4 * keys.len() as i32, is_usual),
            (
                keys.filter(|key| self.is_by_player(key, others)).len() as i32,
                true,
            ),
            (-8, keys.iter().any(|key| self.apes(key, others))),
            (2, keys.iter().any(|key| self.is_tested_with(key, others))),
            (-5, is_stray),
        ];
        (self.with_twins(others) & keys)
            .is_empty()
            .then(|| points(&rows))
    }

    fn convinces(&self, (score, ends): (i32, Ends), axis: Axis) -> bool {
        let [Some(first), Some(second)] = ends else {
            return false;
        };
        let pair = [first, second];
        let acts = pair.iter().any(|&key| self.of(key).changes_screen);
        // BASIC may be too slow to show anything.
        let is_likely = self.is_of_only_layout(pair)
            || self.tested.is_basic && axis.rank(pair).is_some_and(|rank| rank < COMMON_PAIRS);
        let is_menu = self.may_be_menu(pair)
            && (axis.ways[0] == Direction::Up || self.keys_that_go(pair, axis) == 0);
        score >= CONVINCING && (acts || is_likely) && !is_menu && !self.is_wild_guess(pair, axis)
    }

    /// The pairs that usually go with these keys of the other axis, if nothing speaks against them.
    /// Some games test up and down only on a ladder, and a snake cannot turn back.
    fn partners(&self, ends: Ends, axis: usize) -> impl Iterator<Item = (i32, Ends)> {
        let usual = layouts().filter(move |it| it.pairs[1 - axis].map(Some) == ends);
        usual.filter_map(move |Layout { pairs, .. }| {
            let (pair, axis) = (pairs[axis], [ACROSS, UP_AND_DOWN][axis]);
            let mut jobs = pair.into_iter().map(|key| self.of(key)).zip(axis.ways);
            let may_serve = jobs.all(|(it, way)| !it.interrupts && (!it.is_live() || it.goes(way)));
            let seen = pair.iter().any(|&key| self.of(key).is_live());
            let score = self
                .pair_score(pair, axis)
                .filter(|_| seen)
                .unwrap_or(UNHEARD);
            may_serve.then_some((score, pair.map(Some)))
        })
    }

    fn best_keys(&self) -> Option<SwitchKeys> {
        let [acrosses, uprights] = [ACROSS, UP_AND_DOWN].map(|axis| self.short_list(axis));
        let by_across = acrosses.iter().flat_map(|&across| {
            let others = uprights
                .iter()
                .copied()
                .chain(self.partners(across.1, 1).take(1));
            others.map(move |upright| [across, upright])
        });
        let by_upright = uprights.iter().flat_map(|&upright| {
            self.partners(upright.1, 0)
                .take(1)
                .map(move |across| [across, upright])
        });
        let is_play = |&[across, upright]: &[_; 2]| {
            self.convinces(across, ACROSS) || self.convinces(upright, UP_AND_DOWN)
        };
        let choices = by_across.chain(by_upright).filter(is_play);
        let scored = choices.filter_map(
            |[
                (score, across @ [left, right]),
                (more, upright @ [up, down]),
            ]| {
                let for_directions = score + more + self.agreement(across, upright)?;
                let (for_fire, fire) = self.best_fire([across, upright]);
                Some((2 * for_directions + for_fire, [up, down, left, right, fire]))
            },
        );
        scored
            .min_by_key(|&(total, _)| -total)
            .map(|(_, keys)| keys)
    }
}

pub fn directions(keys: SwitchKeys) -> impl Iterator<Item = Key> {
    keys.into_iter().take(4).flatten()
}

/// The first player's keys, and the second's if they move something else.
pub fn judge(findings: &Findings, tested: &Tested) -> [Option<SwitchKeys>; 2] {
    let heard = if tested.scans {
        findings.tried
    } else {
        findings.live()
    };
    let is_first_twin = |key| tested.order.twins(key).iter().next() == Some(key);
    let controls = tested.keys.filter(is_first_twin).len();
    let mut judge = Judge {
        findings,
        tested,
        has_small_changes: findings.live() != findings.keys_that(Finding::leads_away),
        picks_few: controls <= ONE_LAYOUT && (!tested.scans || controls > Tested::FEWEST_CONTROLS),
        free: (heard | tested.picked()) - findings.keys_that(|it| it.interrupts),
    };
    let Some(first) = judge.best_keys() else {
        return [None; 2];
    };
    let is_elsewhere =
        |key| !directions(first).any(|it| findings.of(it).is_near(findings.of(key), PLAYERS_APART));
    let taken = judge.with_twins(first.into_iter().flatten().collect());
    judge.free = (judge.free - taken).filter(is_elsewhere);
    let moves = |keys| {
        directions(keys)
            .filter(|&key| findings.of(key).has_moved())
            .count()
            >= 2
    };
    let second = judge.best_keys().filter(|&it| moves(it) && moves(first));
    [Some(first), second]
}
