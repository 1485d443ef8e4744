//! What the trials of one scene have shown of each key.

use std::sync::LazyLock;

use super::direction::Direction::{self, Left, Right};
use super::habits::is_digit;
use super::motion::{Change, Spot};
use super::traces::{FEW_INSTRUCTIONS, INSTRUCTIONS_OF_A_CONTROL, Sketch, Traces};
use super::trials::Outcome;
use crate::machine::{Key, Keys};
use crate::player::controls::SwitchKeys;
use crate::state::{Persist, Reader, StateError, Writer, persist};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    pub changes_screen: bool,
    /// Whether it has moved something, by [`Direction`].
    pub moves: [bool; 4],
    /// Of the last thing that it moved: how far, and where. A scroll has no spot.
    pub distance: u8,
    pub spot: Option<Spot>,
    /// The program left its loop while the key was held,
    pub stalls: bool,
    /// and stayed away: it paused, or went to another screen.
    pub stops: bool,
    pub traces: Traces,
}

persist!(Finding {
    changes_screen,
    moves,
    distance,
    spot,
    stalls,
    stops,
    traces
});

impl Finding {
    pub fn of(outcome: Outcome) -> Self {
        let (spot, [right, down]) = match outcome.change {
            // Whatever has stopped seems to move against the rest.
            _ if outcome.stops => (None, [0; 2]),
            Change::Sprite { spot, moved } => (Some(spot), moved),
            Change::Scroll(by) => (None, by),
            Change::None | Change::Scene => (None, [0; 2]),
        };
        let distance = right.abs().max(down.abs());
        Self {
            changes_screen: outcome.change != Change::None,
            // A slanting move, as in an isometric game, counts for both of its directions.
            moves: [-down, down, -right, right].map(|by| by > 0 && 3 * by >= 2 * distance),
            distance: distance.min(u8::MAX.into()) as u8,
            spot,
            stalls: outcome.stalls,
            stops: outcome.stops,
            traces: outcome.traces,
        }
    }

    fn add(&mut self, later: &Self) {
        self.changes_screen |= later.changes_screen;
        self.moves = Direction::ALL.map(|way| self.goes(way) || later.goes(way));
        if later.has_moved() {
            self.distance = later.distance;
        }
        self.spot = later.spot.or(self.spot);
        (self.stalls, self.stops) = (later.stalls, later.stops);
        self.traces.add(&later.traces);
    }

    pub fn is_live(&self) -> bool {
        self.changes_screen || self.stalls
    }

    /// Whether the program may do something about it, seen or not.
    pub fn is_heard(&self) -> bool {
        self.changes_screen || self.takes_branch()
    }

    pub fn takes_branch(&self) -> bool {
        self.traces.code.len() > FEW_INSTRUCTIONS
    }

    pub fn runs_code(&self) -> bool {
        self.traces.code.len() >= INSTRUCTIONS_OF_A_CONTROL
    }

    /// Whether the program surely does something about it, and goes on.
    pub fn acts(&self) -> bool {
        (self.changes_screen || self.runs_code()) && !self.stops
    }

    /// It has changed much of the screen, in no one direction.
    pub fn is_sweeping(&self) -> bool {
        self.changes_screen && self.spot.is_none() && !self.has_moved()
    }

    pub fn leads_away(&self) -> bool {
        self.stops || self.is_sweeping()
    }

    pub fn goes(&self, direction: Direction) -> bool {
        self.moves[direction as usize]
    }

    pub fn goes_across(&self) -> bool {
        self.goes(Left) || self.goes(Right)
    }

    pub fn has_moved(&self) -> bool {
        self.moves.contains(&true)
    }

    /// A sprite that moves by a few pixels may only have changed its pose.
    pub fn goes_far(&self) -> bool {
        const FAIR_MOVE: u8 = 5;
        self.has_moved() && (self.distance >= FAIR_MOVE || self.spot.is_none())
    }

    /// Whether the two go far, and have no direction in common.
    pub fn parts_from(&self, other: &Self) -> bool {
        let is_shared = |way| self.goes(way) && other.goes(way);
        self.goes_far() && other.goes_far() && !Direction::ALL.into_iter().any(is_shared)
    }

    pub fn moves_like(&self, other: &Self) -> bool {
        let is_as_far =
            self.distance.abs_diff(other.distance) <= self.distance.max(other.distance) / 8;
        self.moves == other.moves && is_as_far
    }

    /// Whether the two changed things that were less than so many pixels apart.
    pub fn is_near(&self, other: &Self, pixels: u8) -> bool {
        (self.spot.zip(other.spot)).is_some_and(|(this, other)| {
            (0..2).all(|axis| this.start[axis].abs_diff(other.start[axis]) < pixels)
        })
    }
}

#[derive(Clone, Default, Debug, PartialEq, Eq)]
pub struct Findings {
    /// One for each key that has been tried, in the keys' order. All forty would slow every state.
    found: Vec<Finding>,
    pub tried: Keys,
    /// Those that seemed harmless, and after which the game could not be steered.
    pub convicted: Keys,
}

impl Persist for Findings {
    fn save(&self, out: &mut Writer) {
        out.put(&[self.tried, self.convicted]);
        self.found.iter().for_each(|it| out.put(it));
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, StateError> {
        let [tried, convicted]: [Keys; 2] = input.get()?;
        let mut found = Vec::with_capacity(tried.len());
        for _ in tried.iter() {
            found.push(input.get()?);
        }
        Ok(Self {
            found,
            tried,
            convicted,
        })
    }
}

impl Findings {
    pub fn of(&self, key: Key) -> &Finding {
        static NOTHING: LazyLock<Finding> = LazyLock::new(Finding::default);
        match self.tried.contains(key) {
            true => &self.found[self.tried.rank(key)],
            false => &NOTHING,
        }
    }

    pub fn keys_that(&self, holds: fn(&Finding) -> bool) -> Keys {
        self.tried.filter(|key| holds(self.of(key)))
    }

    pub fn add(&mut self, keys: Keys, finding: &Finding) {
        for key in keys.iter() {
            let place = self.tried.rank(key);
            if !self.tried.contains(key) {
                self.found.insert(place, Finding::default());
                self.tried |= key.into();
            }
            self.found[place].add(finding);
        }
    }

    pub fn convict(&mut self, keys: Keys) {
        let finding = Finding {
            stalls: true,
            stops: true,
            ..Finding::default()
        };
        self.add(keys, &finding);
        self.convicted |= keys;
    }

    /// The code that several keys have led to, and shown nothing for it.
    pub fn crowd(&self) -> Sketch {
        let silent = self.found.iter().filter(|it| !it.is_live());
        Sketch::common(silent.map(|it| it.traces.code).chain([Sketch::default()]))
    }

    /// The plainest of the keys, if most of them do the very same thing and they lie all over the keyboard. It
    /// takes few to tell among those that the program has not `picked` out.
    pub fn foil(&self, picked: Keys) -> Option<Key> {
        const ENOUGH_ROWS: u32 = 3;
        const ENOUGH_PICKED: usize = 8;
        // Any key may stop a menu's tune, and the menu then takes it as the choice.
        let stirrers = self.keys_that(|it| it.is_live() && !(it.leads_away() && it.changes_screen));
        let shown = |key| Finding {
            traces: Traces::default(),
            ..*self.of(key)
        };
        let prevails = |alike: Keys, among: Keys| {
            let rows = (alike & among)
                .iter()
                .fold(0_u8, |rows, it| rows | 1 << it.row());
            rows.count_ones() >= ENOUGH_ROWS && 3 * (alike & among).len() >= 2 * among.len()
        };
        let commoners = stirrers.filter(|key| {
            let alike = stirrers.filter(|it| shown(it) == shown(key));
            !picked.contains(key) && prevails(alike, self.tried - picked)
                || alike.len() >= ENOUGH_PICKED && prevails(alike, self.tried)
        });
        commoners
            .iter()
            .min_by_key(|&key| self.of(key).traces.code.len())
    }

    /// If the first keys to be tried have all led away alike, so will the rest. A menu's digits may do that,
    /// and so may the keys that a game has `picked` out for pausing and giving up.
    pub fn assume_any_key(&mut self, picked: Keys) -> bool {
        const ENOUGH: usize = 2;
        let leavers = self.keys_that(Finding::leads_away);
        let seen = self.keys_that(|it| it.changes_screen);
        let does_so = leavers == self.tried
            && (seen.is_empty() || seen == leavers)
            && (leavers - picked).len() >= ENOUGH
            && !leavers.iter().all(is_digit);
        if let Some(key) = leavers.iter().next().filter(|_| does_so) {
            let finding = Finding {
                traces: Traces::default(),
                ..*self.of(key)
            };
            (self.found, self.tried) = (vec![finding; Key::COUNT], Keys::ALL);
        }
        does_so
    }

    /// Without what nearly every key does. Where a program scans the keyboard, any key takes it
    /// through the scan's own code, and the time that this takes may stir the picture.
    pub fn without_crowd(&self) -> Self {
        let mut own = self.clone();
        let common = Sketch::common(self.found.iter().map(|it| it.traces.code));
        let looks = |key| (self.of(key).changes_screen, self.of(key).moves);
        for (key, finding) in self.tried.iter().zip(&mut own.found) {
            finding.traces.code = finding.traces.code - common;
            let alike = self.tried.filter(|it| looks(it) == looks(key));
            if 3 * alike.len() > 2 * self.tried.len() && !finding.runs_code() {
                (finding.changes_screen, finding.moves, finding.spot) = Default::default();
            }
        }
        own
    }

    /// Whether any two of these keys go their own ways.
    pub fn part(&self, keys: Keys) -> bool {
        keys.any(|key| keys.any(|it| self.of(key).parts_from(self.of(it))))
    }

    /// Whether these keys have been seen to steer. One move could be chance.
    pub fn steer(&self, keys: SwitchKeys) -> bool {
        let goes = |&(key, way): &(Option<Key>, _)| key.is_some_and(|key| self.of(key).goes(way));
        keys.into_iter().zip(Direction::ALL).filter(goes).count() >= 2
    }
}
