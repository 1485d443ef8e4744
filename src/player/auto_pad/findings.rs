//! What the trials of one scene have shown of each key.

use super::motion::{Change, Vector};
use super::rehearsal::Outcome;
use crate::machine::{Key, Keys};
use crate::player::controls::SwitchKeys;
use crate::state::persist;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    /// How often it has moved something, by [`Direction`].
    pub moves: [u8; 4],
    pub changes_screen: bool,
    /// It paused the program, or brought another screen.
    pub interrupts: bool,
    /// Of the last thing that it moved: how far, and from where.
    pub distance: u8,
    pub start: Option<[u8; 2]>,
}

persist!(Finding {
    moves,
    changes_screen,
    interrupts,
    distance,
    start
});

impl Finding {
    pub fn add(&mut self, outcome: Outcome) {
        self.changes_screen |= outcome.change != Change::None;
        self.interrupts = outcome.interrupts;
        match outcome.change {
            _ if self.interrupts => {}
            Change::Sprite { start, moved } => {
                self.start = Some(start.map(|it| it as u8));
                self.add_move(moved);
            }
            Change::Scroll(by) => self.add_move(by),
            Change::None | Change::Scene => {}
        }
    }

    /// A slanting move, as in an isometric game, counts for both of its directions.
    fn add_move(&mut self, [right, down]: Vector) {
        let distance = right.abs().max(down.abs());
        for (count, by) in self.moves.iter_mut().zip([-down, down, -right, right]) {
            if by > 0 && 3 * by >= 2 * distance {
                *count = count.saturating_add(1);
                self.distance = distance.min(u8::MAX.into()) as u8;
            }
        }
    }

    pub fn is_live(&self) -> bool {
        self.changes_screen || self.interrupts
    }

    /// It has changed much of the screen, in no one direction.
    pub fn is_sweeping(&self) -> bool {
        self.changes_screen && self.start.is_none() && !self.has_moved()
    }

    pub fn leads_away(&self) -> bool {
        self.interrupts || self.is_sweeping()
    }

    pub fn goes(&self, direction: Direction) -> bool {
        self.moves[direction as usize] > 0
    }

    pub fn has_moved(&self) -> bool {
        self.moves != [0; 4]
    }

    /// A sprite that moves by a few pixels may only have changed its pose.
    pub fn goes_far(&self) -> bool {
        const FAIR_MOVE: u8 = 5;
        self.has_moved() && (self.distance >= FAIR_MOVE || self.start.is_none())
    }

    pub fn goes_as_far_as(&self, other: &Self) -> bool {
        let [this, other] = [self, other].map(|it| u32::from(it.distance));
        this < 2 * other && other < 2 * this
    }

    pub fn moves_like(&self, other: &Self) -> bool {
        let ways = |it: &Self| it.moves.map(|count| count > 0);
        let is_as_far =
            self.distance.abs_diff(other.distance) <= self.distance.max(other.distance) / 8;
        ways(self) == ways(other) && is_as_far
    }

    /// Whether the two changed things that were less than so many pixels apart.
    pub fn is_near(&self, other: &Self, pixels: u8) -> bool {
        (self.start.zip(other.start)).is_some_and(|(this, other)| {
            (0..2).all(|axis| this[axis].abs_diff(other[axis]) < pixels)
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    keys: [Finding; Key::COUNT],
    pub tried: Keys,
    /// Those that stopped the picture.
    pub pausing: Keys,
}

persist!(Findings { keys, tried } apart { pausing });

impl Default for Findings {
    fn default() -> Self {
        Self {
            keys: [Finding::default(); _],
            tried: Keys::default(),
            pausing: Keys::default(),
        }
    }
}

impl Findings {
    pub fn of(&self, key: Key) -> &Finding {
        &self.keys[key.index()]
    }

    pub fn add(&mut self, keys: Keys, outcome: Outcome) {
        // If the player has been helpless, the other keys have not had their chance.
        let has_woken = outcome.change != Change::None && !(keys & self.dead()).is_empty();
        if has_woken && self.keys_that(Finding::goes_far).is_empty() {
            self.tried = self.live();
        }
        keys.iter()
            .for_each(|key| self.keys[key.index()].add(outcome));
        self.tried |= keys;
        self.pausing = match outcome.pauses {
            true => self.pausing | keys,
            false => self.pausing - keys,
        };
    }

    /// If several keys have been tried and each has led away in the same way, so will the rest.
    pub fn assume_any_key(&mut self) -> bool {
        const ENOUGH: usize = 4;
        let mut findings = self.tried.iter().map(|key| *self.of(key));
        let first = findings.next().filter(|first| {
            (first.interrupts || first.is_live() && first.start.is_none())
                && findings.all(|it| it == *first)
        });
        let common = first.filter(|_| self.tried.len() >= ENOUGH);
        common
            .map(|it| (self.keys, self.tried) = ([it; _], Keys::ALL))
            .is_some()
    }

    /// Whether keys only lead away from here. A key that pauses is a sign of play.
    pub fn is_prompt(&self) -> bool {
        let live = self.live() - self.pausing;
        let is_menu = !live.is_empty()
            && self.tried != live
            && live.iter().all(|key| self.of(key).leads_away());
        is_menu || self.live() == Keys::ALL
    }

    /// Those of the keys for the directions that have been seen to go their ways.
    pub fn proven_directions(&self, keys: SwitchKeys) -> Keys {
        use Direction::*;
        let jobs = keys.into_iter().zip([Up, Down, Left, Right]);
        jobs.filter_map(|(key, way)| key.filter(|&key| self.of(key).goes(way)))
            .collect()
    }

    /// Whether these keys have been seen to steer. One move could be chance.
    pub fn steer(&self, keys: SwitchKeys) -> bool {
        self.proven_directions(keys).len() >= 2
    }

    /// Those directions, and fire if it does anything.
    pub fn proven(&self, keys: SwitchKeys) -> Keys {
        self.proven_directions(keys) | Keys::from_iter(keys[4]) & self.live()
    }

    pub fn keep_only(&mut self, keys: Keys) {
        (Keys::ALL - keys)
            .iter()
            .for_each(|key| self.keys[key.index()] = Finding::default());
        self.tried = keys;
    }

    pub fn dead(&self) -> Keys {
        self.tried - self.live()
    }

    pub fn live(&self) -> Keys {
        self.keys_that(Finding::is_live)
    }

    pub fn keys_that(&self, holds: fn(&Finding) -> bool) -> Keys {
        Keys::ALL.filter(|key| holds(self.of(key)))
    }
}
