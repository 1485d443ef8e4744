//! The automatic pad: finds a game's controls by trying them on a copy of the machine.
//!
//! When the program seems to have come to a new scene, a round of the [`search`] begins. It asks the machine which
//! keys the code tests, tries a few of its [`doubts`] in each frame by [`rehearsal`], sees the
//! [`motion`] that they cause, and gives the [`findings`] to the [`verdict`]. The [`handover`]
//! decides what becomes of that.

mod doubts;
mod findings;
mod habits;
mod handover;
mod marks;
mod motion;
mod rehearsal;
mod scene;
mod search;
mod verdict;

pub use rehearsal::Stage;

use super::controls::{PADS, Steering, SwitchKeys};
use crate::machine::memory::Memory;
use crate::machine::{Editor, Joystick, Key, Keys, Lines, Machine, Order};
use crate::state::persist;
use scene::{News, Scene};
use search::{Search, Situation};

/// The copy's frames are a debt, of which one is forgiven in so many of the player's.
const FRAMES_A_CREDIT: u8 = 32;
/// Each of these stops one kind of work: a look at every change of reads,
const DEBT_FOR_SMALL_NEWS: u16 = 1000;
/// the later rounds of a scene,
const DEBT_FOR_LATE_ROUNDS: u16 = 1200;
/// a round that the player has not asked for,
const DEBT_FOR_ROUNDS: u16 = 3600;
/// one that the player has asked for,
const DEBT_FOR_REQUESTS: u16 = 4400;
/// and everything, even the marks on the keyboard.
const MOST_DEBT: u16 = 5400;

/// A new scene often comes as several pieces of news, so the next look is waited for.
const SETTLING: u8 = scene::PERIOD + 1;
/// The wait after each round of a scene, which may have begun with the player helpless. After the
/// last of them, a round is made only when the player asks.
const WAITS: [u8; 7] = [25, 40, 60, 80, 100, 150, 250];
const EARLY_ROUNDS: u8 = 3;
/// In place of a count of rounds: no more could add anything.
const SETTLED: u8 = u8::MAX;

/// What the player is doing.
#[derive(Clone, Copy)]
pub struct Hands {
    /// What the machine has had from them.
    pub lines: Lines,
    pub push: [Joystick; PADS],
    pub have_keyboard_open: bool,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct AutoPad {
    pub is_on: bool,
    /// What each pad should do from its next press on.
    pub steering: [Steering; PADS],
    scene: Scene,
    news: News,
    search: Search,
    wait: u8,
    debt: u16,
    clock: u8,
    /// What the first pad has was seen to steer, in this scene or an earlier one.
    has_steered: bool,
}

persist!(AutoPad {
    is_on, steering, scene, news, search, wait, debt, clock
} apart { has_steered } if |it| it.debt <= 3 * MOST_DEBT);

/// What the finder keeps besides, in a section of the state that earlier releases lack.
#[derive(Default, PartialEq)]
pub struct Notes {
    order: Order,
    pausing: Keys,
    has_steered: bool,
}

persist!(Notes {
    order,
    pausing,
    has_steered
});

impl AutoPad {
    pub fn new(is_on: bool) -> Self {
        Self {
            is_on,
            ..Self::default()
        }
    }

    pub fn notes(&self) -> Notes {
        Notes {
            order: self.search.tested.order,
            pausing: self.search.findings.pausing,
            has_steered: self.has_steered,
        }
    }

    pub fn take_notes(&mut self, notes: Notes) {
        self.search.tested.order = notes.order;
        self.search.findings.pausing = notes.pausing;
        self.has_steered = notes.has_steered;
    }

    /// The keys that would pause the game that is being played. Once it is paused there are none,
    /// as the same key may be the way to go on.
    pub fn pausing_keys(&self) -> Keys {
        self.search
            .pausing_keys(self.keys())
            .filter(|_| self.scene.is_lively)
    }

    /// The keys that do something now, if they are few enough to be worth marking.
    pub fn marks(&self) -> Keys {
        marks::all(&self.search.findings, &self.search.tested)
    }

    pub fn first_mark(&self) -> Option<Key> {
        marks::first(&self.search.findings, &self.search.tested).filter(|_| self.news == News::None)
    }

    /// Call after each of the player's frames in which the program had the machine to itself.
    /// `idle` is the input with nothing pressed.
    pub fn follow(
        &mut self,
        machine: &dyn Machine,
        memory: &Memory,
        idle: Lines,
        hands: Hands,
        stage: &mut Stage,
    ) {
        self.clock = self.clock.wrapping_add(1);
        self.wait = self.wait.saturating_sub(1);
        self.debt = self
            .debt
            .saturating_sub(self.clock.is_multiple_of(FRAMES_A_CREDIT).into());
        let news = self
            .scene
            .follow(machine, memory, self.clock, hands.lines != idle);
        self.hear(news);
        if hands.lines != idle && self.is_answered(hands) {
            self.hear(News::Screen);
        }
        let goes_on = self.search.is_in_round() && self.news == News::None;
        let has_work = (goes_on || self.wants_round(hands)) && self.debt < MOST_DEBT;
        if !has_work && self.steering == [Steering::Unknown; PADS] {
            return;
        }
        if let Some(Editor::LowerScreen(_) | Editor::Menus) = machine.status(memory).editor {
            return self.stand_by();
        }
        if !has_work {
            return;
        }
        let (rehearsal, now) = (&mut stage.set(machine, memory, idle), self.situation(hands));
        match goes_on {
            true => self.search.try_next(rehearsal, &now),
            false => self
                .search
                .begin_round(rehearsal, std::mem::take(&mut self.news), &now),
        }
        self.debt += rehearsal.spent as u16;
        if !self.search.is_in_round() {
            self.judge();
            self.search.guess(&self.situation(hands));
        }
        if !self.search.is_in_round() {
            self.end_round(hands);
        }
    }

    fn hear(&mut self, news: News) {
        self.wait = match news {
            News::Screen | News::NewReads => SETTLING,
            News::OtherReads if self.debt < DEBT_FOR_SMALL_NEWS && !self.has_steered => {
                self.wait.min(SETTLING)
            }
            News::OtherReads | News::None => return,
        };
        self.news = self.news.max(news);
    }

    /// Whether the player presses a marked key at a prompt that scans the keyboard. The game that
    /// follows may scan it in the same way, and change too little of the screen to be news.
    fn is_answered(&self, hands: Hands) -> bool {
        let Search {
            tested, findings, ..
        } = &self.search;
        let answers = |key: Key| hands.lines.is_down(key) && !findings.of(key).has_moved();
        tested.scans
            && !self.has_steered
            && hands.push.iter().all(Joystick::is_empty)
            && self.marks().iter().any(answers)
    }

    /// The ROM's editor takes every key. Whatever follows it is a new scene.
    fn stand_by(&mut self) {
        let scene = std::mem::take(&mut self.scene);
        *self = Self {
            scene,
            debt: self.debt,
            clock: self.clock,
            news: News::Screen,
            ..Self::new(true)
        };
    }

    fn situation(&self, hands: Hands) -> Situation {
        Situation {
            keys: self.keys(),
            has_steered: self.has_steered,
            asks: self.is_asked(hands),
            wants_marks: hands.have_keyboard_open,
            reads_joystick: self.scene.reads().joysticks[0],
            is_lively: self.scene.is_lively,
            // Until the first round is over, the reads of the last scene are still in mind.
            is_slow: self.search.rounds > 0 && self.news == News::None && self.scene.reads_seldom(),
        }
    }

    /// Whether a player is pushing a switch that is not known to work.
    fn is_asked(&self, hands: Hands) -> bool {
        let mut pads = self.steering.iter().zip(hands.push);
        pads.any(|(steering, push)| {
            let keys = steering.keys().unwrap_or_default();
            let is_proven = |key| self.search.findings.proven(keys).contains(key);
            let mut switches = Joystick::all().iter().zip(keys);
            switches.any(|(switch, key)| push.contains(switch) && !key.is_some_and(is_proven))
        })
    }

    fn keys(&self) -> SwitchKeys {
        self.steering[0].keys().unwrap_or_default()
    }

    fn wants_round(&self, hands: Hands) -> bool {
        let Search {
            tested,
            findings,
            rounds,
            ..
        } = &self.search;
        if hands.have_keyboard_open && !(tested.possible() - findings.tried).is_empty() {
            return true;
        }
        let is_done = *rounds == SETTLED || !self.search.listens();
        if self.wait > 0 || self.news == News::None && is_done {
            return false;
        }
        let (is_asked, is_early) = (self.is_asked(hands), *rounds < EARLY_ROUNDS);
        if self.news != News::None {
            let limit = if is_asked {
                DEBT_FOR_REQUESTS
            } else {
                DEBT_FOR_ROUNDS
            };
            return self.debt < limit || hands.have_keyboard_open;
        }
        // An opening scene may be long, and keys that the code picks out are cheap to watch.
        let is_awaited = || {
            let is_opening = self.scene.is_lively
                && self.scene.has_attention()
                && findings.proven_directions(self.keys()).is_empty();
            is_opening && !tested.scans && usize::from(*rounds) < WAITS.len()
        };
        let limit = match (is_early, is_asked) {
            (true, true) => DEBT_FOR_REQUESTS,
            (false, true) if !self.has_steered && usize::from(*rounds) < WAITS.len() => {
                DEBT_FOR_ROUNDS
            }
            (true, false) => DEBT_FOR_ROUNDS,
            (false, _) => DEBT_FOR_LATE_ROUNDS,
        };
        self.debt < limit && (is_asked || (is_early || is_awaited()) && !findings.is_prompt())
    }

    fn judge(&mut self) {
        let round = handover::Round {
            findings: &self.search.findings,
            tested: &self.search.tested,
            reads_joystick: self.scene.reads().joysticks,
            joystick_works: self.search.joystick_works,
            has_steered: self.has_steered,
        };
        let earlier = self.steering;
        self.steering = round.steering_after(earlier);
        self.has_steered =
            self.search.is_play(self.keys()) || self.has_steered && self.steering[0] == earlier[0];
    }

    fn end_round(&mut self, hands: Hands) {
        let is_sure = self.search.is_sure(&self.situation(hands));
        let Search { tested, rounds, .. } = &mut self.search;
        // BASIC asks for keys by the ROM's own scan, so there will be no news when it begins to.
        if tested.is_basic && tested.possible().is_empty() && self.scene.has_attention() {
            self.wait = WAITS[1];
            return;
        }
        let round = usize::from(*rounds).min(WAITS.len() - 1);
        (self.wait, *rounds) = (
            WAITS[round],
            if is_sure { SETTLED } else { round as u8 + 1 },
        );
    }
}
