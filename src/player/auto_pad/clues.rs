//! What the findings say of two or more keys together.

use std::cell::OnceCell;

use super::direction::Direction;
use super::findings::{Finding, Findings};
use super::habits::{Axis, Pair, has_all, is_digit, is_in_bottom_row};
use super::look::Look;
use super::traces::{Sketch, Traces};
use super::typed::Typed;
use crate::machine::{Key, Keys};
use crate::player::controls::SwitchKeys;

/// A shot starts within this many pixels of the player.
const BY_PLAYER: u8 = 48;
/// Few players move further than this in a trial, but their shots do.
const FASTEST_PLAYER: u8 = 24;
/// The bits of the Kempston joystick, for up, down, left, right and fire.
pub const KEMPSTON_BITS: [usize; 5] = [3, 2, 1, 0, 4];

/// How far one key's change of the picture lies from another's: along an axis, and aside from it.
#[derive(Clone, Copy)]
pub struct Spread {
    along: i32,
    aside: i32,
}

impl Spread {
    /// A change of pose may shift a sprite's middle by so many pixels.
    const WOBBLE: i32 = 2;

    pub fn lies_along(self) -> bool {
        self.along > self.aside.max(Self::WOBBLE)
    }

    pub fn is_straight(self) -> bool {
        self.along >= 3 * Self::WOBBLE && self.aside <= Self::WOBBLE
    }

    pub fn is_backward(self) -> bool {
        -self.along > self.aside.max(Self::WOBBLE)
    }

    pub fn is_sideways(self) -> bool {
        self.aside > (2 * self.along.abs()).max(Self::WOBBLE + 1)
    }
}

pub struct Clues<'a> {
    pub findings: &'a Findings,
    pub look: &'a Look,
    /// What the player has typed, if that seems to have chosen the controls.
    pub chosen: Typed,
    /// The keys that may be given a job.
    pub free: Keys,
    /// Those of them that stand for a row.
    pub rows: Keys,
    /// The keys of the bottom row are left and right by turns, and each row of letters above it has one job.
    pub is_by_rows: bool,
    /// Those that keep the program in its scene.
    pub quiet: Keys,
    /// Those that have moved something a fair way.
    pub movers: Keys,
    /// Those that the program tests as one, and is yet seen to tell apart.
    false_twins: Keys,
    /// Each key's, which are asked for again with every choice that is weighed.
    twins: [OnceCell<Keys>; Key::COUNT],
}

impl<'a> Clues<'a> {
    pub fn new(findings: &'a Findings, look: &'a Look, typed: &Typed) -> Self {
        let heard = findings.keys_that(Finding::is_heard) | look.tested.picked() & findings.tried;
        let chosen = match typed.are_among(heard) && !look.is_small() {
            true => *typed,
            false => Typed::default(),
        };
        // The keys that were chosen for a ladder do nothing until the player is at one.
        let free = heard | chosen.letters();
        let movers = findings.keys_that(Finding::goes_far);
        let mut clues = Self {
            findings,
            look,
            chosen,
            free,
            rows: Keys::default(),
            is_by_rows: false,
            quiet: free - findings.keys_that(Finding::leads_away),
            movers,
            false_twins: Keys::ALL
                .filter(|key| findings.part(look.tested.order.twins(key) & movers)),
            twins: [const { OnceCell::new() }; _],
        };
        clues.merge_rows();
        clues.is_by_rows = clues.has_row_for_turning();
        clues
    }

    fn has_row_for_turning(&self) -> bool {
        let has_row = |row| self.rows.any(|it| it.row() == row);
        let goes_down = |key| !is_in_bottom_row(key) && self.of(key).goes(Direction::Down);
        (1..=3).all(has_row)
            && has_all(
                self.findings.keys_that(Finding::is_heard) | self.look.tested.picked(),
                "QPAL",
            )
            && self.quiet.filter(is_in_bottom_row).len() >= 2
            && !(self.rows & self.movers).any(goes_down)
    }

    /// Some games take a whole row, or every second key of it, for one control. Its first key then
    /// stands for the rest.
    fn merge_rows(&mut self) {
        let heard = self.free - self.findings.keys_that(|it| it.stops);
        for key in (heard - Key::CAPS_SHIFT.into()).iter() {
            let row = heard.filter(|it| it.row() == key.row());
            let is_whole_row = row.len() >= Key::COLUMNS - 1 && !is_digit(key);
            let is_in_step =
                |it: Key| it.index() > key.index() && it.index() % 2 == key.index() % 2;
            let shows_alike = |it| self.of(it).changes_screen == self.of(key).changes_screen;
            let twins = (row & (self.free - key.into()))
                .filter(shows_alike)
                .filter(|it| {
                    self.are_twins(key, it)
                        || is_whole_row && is_in_step(it) && self.resemble(key, it)
                });
            if self.free.contains(key) && twins.len() >= 2 {
                self.rows |= key.into();
                self.set_aside(twins);
            }
        }
    }

    pub fn set_aside(&mut self, keys: Keys) {
        for set in [&mut self.free, &mut self.quiet, &mut self.movers] {
            *set = *set - keys;
        }
    }

    pub fn of(&self, key: Key) -> &Finding {
        self.findings.of(key)
    }

    pub fn traces(&self, key: Key) -> &Traces {
        &self.of(key).traces
    }

    /// Whether the player chose one key straight after the other. Fire and the pause after it are no pair.
    pub fn is_chosen_pair(&self, pair @ [first, second]: Pair) -> bool {
        (self.chosen.has_pair(pair) || self.chosen.has_pair([second, first]))
            && !pair.iter().any(|&key| self.of(key).stops)
    }

    /// How much code the key leads to.
    pub fn code(&self, key: Key) -> u32 {
        self.traces(key).code.len()
    }

    /// Any key may change where the enemies go. What counts is a change beside the player, whom
    /// the `others` move.
    pub fn is_by_player(&self, key: Key, others: Keys) -> bool {
        others.any(|it| self.of(key).is_near(self.of(it), BY_PLAYER))
    }

    pub fn is_elsewhere(&self, key: Key, others: Keys) -> bool {
        let has_place = |key| self.of(key).spot.is_some();
        has_place(key) && others.any(has_place) && !self.is_by_player(key, others)
    }

    /// Whether it moves the same thing in the same way. A shot flies faster.
    pub fn apes(&self, key: Key, other: Key) -> bool {
        self.of(key).has_moved()
            && self.of(key).moves_like(self.of(other))
            && !self.is_elsewhere(key, other.into())
    }

    /// Whether some key plainly moves the player this way.
    pub fn has_taker(&self, way: Direction) -> bool {
        let is_taker = |it: &Finding| it.goes(way) && it.distance <= FASTEST_PLAYER;
        (self.movers & self.quiet).any(|key| is_taker(self.of(key)))
    }

    /// It is nothing unless both changes are by one player.
    pub fn spread(&self, pair: Pair, axis: Axis) -> Spread {
        let [one, other] = pair.map(|key| self.of(key).spot.map(|it| it.middle.map(i32::from)));
        let [x, y] = (one.zip(other).map(|(a, b)| [b[0] - a[0], b[1] - a[1]]))
            .filter(|it| it.iter().all(|by| by.abs() < BY_PLAYER.into()))
            .unwrap_or_default();
        let (along, aside) = if axis.ways[0].is_across() {
            (x, y)
        } else {
            (y, x)
        };
        Spread {
            along,
            aside: aside.abs(),
        }
    }

    /// Whether two or more other keys lead to just the same code.
    pub fn is_one_of_many(&self, key: Key) -> bool {
        let code = |key| self.traces(key).code;
        self.quiet.filter(|it| code(it) == code(key)).len() > 2
    }

    /// Whether the two keys have been seen to do different things.
    fn differ(&self, key: Key, other: Key) -> bool {
        let (this, that) = (self.of(key), self.of(other));
        this.parts_from(that) || this.traces.opposes(&that.traces)
    }

    /// Whether half of the code that they lead to is the same.
    fn resemble(&self, key: Key, other: Key) -> bool {
        let [this, that] = [key, other].map(|it| self.traces(it).code);
        2 * (this & that).len() >= this.len().max(that.len()) && !self.differ(key, other)
    }

    /// A joystick that is wired as digits is often tested as a row first, and key by key later.
    fn are_one_test(&self, key: Key, other: Key) -> bool {
        self.look.tested.order.gap(key, other) == Some(0)
            && !is_digit(key)
            && !self.false_twins.contains(key)
    }

    /// Whether the program seems to take both keys for one control.
    pub fn are_twins(&self, key: Key, other: Key) -> bool {
        let twins = || Keys::ALL.filter(|it| self.act_as_one(key, it));
        self.twins[key.index()].get_or_init(twins).contains(other)
    }

    fn act_as_one(&self, key: Key, other: Key) -> bool {
        let (this, that) = (self.traces(key), self.traces(other));
        // A scan keeps a bit for every key.
        let has_own_bit = || !self.look.tested.scans && !this.flags_beside(that).is_empty();
        (self.are_one_test(key, other) || this.code.is_like(that.code) && !has_own_bit())
            && !self.differ(key, other)
    }

    /// Whether the two cannot have different jobs. Keys that lead through one long routine may seem
    /// to be twins, so they must look alike too.
    pub fn clash(&self, key: Key, other: Key) -> bool {
        let looks = |key| (self.of(key).changes_screen, self.of(key).has_moved());
        key == other
            || self.are_twins(key, other)
                && (self.are_one_test(key, other) || looks(key) == looks(other))
    }

    /// Whether there is a byte in which each of these keys holds a bit of its own.
    pub fn share_byte(&self, keys: Keys) -> bool {
        let others = |key: Key| (keys - key.into()).iter().map(move |it| [key, it]);
        let pairs = keys
            .iter()
            .flat_map(others)
            .map(|it| it.map(|key| self.traces(key)));
        Sketch::overlap(pairs.map(|[one, other]| one.flags_beside(other)))
    }

    /// Whether the keys hold the bits of one byte that a Kempston joystick would.
    pub fn mimic_kempston(&self, keys: SwitchKeys) -> bool {
        let jobs = keys.into_iter().zip(KEMPSTON_BITS);
        Sketch::overlap(jobs.filter_map(|(key, bit)| Some(self.traces(key?).flag(bit))))
    }
}
