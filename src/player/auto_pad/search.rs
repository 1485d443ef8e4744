//! The trials of one scene, round by round.

use super::doubts::Doubts;
use super::findings::{Finding, Findings};
use super::habits;
use super::motion::{self, Change};
use super::rehearsal::{Outcome, Rehearsal};
use super::scene::News;
use crate::machine::{Chord, Joystick, Key, Keys, Lines, Tested};
use crate::player::controls::SwitchKeys;
use crate::state::persist;

/// Most games have moved their player within this many frames. BASIC and some others take longer.
const TRIAL_FRAMES: usize = 12;
const SLOW_TRIAL_FRAMES: usize = 18;
/// The keys that a ZX81's BASIC names get still longer.
const SLOWEST_TRIAL_FRAMES: usize = motion::LONGEST_FILM;

/// How things stand with the player, the pad and the program.
pub struct Situation {
    /// Those that the first pad has.
    pub keys: SwitchKeys,
    pub has_steered: bool,
    /// The player is pushing a switch that is not known to work.
    pub asks: bool,
    pub wants_marks: bool,
    pub reads_joystick: bool,
    pub is_lively: bool,
    /// The program's loop seems to be a long one.
    pub is_slow: bool,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Search {
    pub tested: Tested,
    reads_joystick: bool,
    pub findings: Findings,
    pub joystick_works: bool,
    /// What is left of this round.
    tries_joystick: bool,
    to_try: Keys,
    pub rounds: u8,
}

persist!(Search {
    tested,
    reads_joystick,
    findings,
    joystick_works,
    tries_joystick,
    to_try,
    rounds
});

impl Search {
    pub fn is_in_round(&self) -> bool {
        self.tries_joystick || !self.to_try.is_empty()
    }

    /// Whether the program reads any input, or may begin to with no news.
    pub fn listens(&self) -> bool {
        self.reads_joystick || self.tested.is_basic || !self.tested.possible().is_empty()
    }

    /// Whether more trials could add nothing.
    pub fn is_sure(&self, now: &Situation) -> bool {
        self.joystick_works || self.doubts(now).are_over()
    }

    fn doubts(&self, now: &Situation) -> Doubts<'_> {
        Doubts {
            findings: &self.findings,
            tested: &self.tested,
            keys: now.keys,
            has_steered: now.has_steered,
            rounds: self.rounds,
        }
    }

    pub fn begin_round(&mut self, rehearsal: &mut Rehearsal<'_>, news: News, now: &Situation) {
        let tested = rehearsal.find_tested_keys(TRIAL_FRAMES << u8::from(now.is_slow));
        let is_same_code = (tested.keys, tested.scans, now.reads_joystick)
            == (self.tested.keys, self.tested.scans, self.reads_joystick);
        let is_same_scene = self.is_same_scene(&tested, is_same_code, news, now);
        let scanned = self.tested.scans;
        (self.tested, self.reads_joystick) = (tested, now.reads_joystick);
        if !is_same_scene {
            let pausing = self.findings.pausing.filter(|_| now.has_steered);
            (self.findings, self.joystick_works, self.rounds) = Default::default();
            self.findings.pausing = pausing;
        } else if news != News::None && is_same_code && !now.wants_marks {
            // A routine that comes and goes, such as a sound's, tells of nothing new and is no round.
            self.rounds = self.rounds.saturating_sub(1);
            return;
        } else if news != News::None {
            self.rounds = self.rounds.min(2);
            if news == News::Screen || scanned != tested.scans {
                self.findings.keep_only(self.findings.proven(now.keys));
            }
        }
        self.tries_joystick = now.reads_joystick && !self.joystick_works;
        self.to_try = match now.wants_marks {
            true => tested.possible() - self.findings.tried,
            false if self.joystick_works => Keys::default(),
            false => self.doubts(now).unknown_keys(now.asks) | self.waking_keys(rehearsal, now),
        };
    }

    /// Whether what has been found still holds, now that the program tests these keys.
    fn is_same_scene(
        &self,
        tested: &Tested,
        is_same_code: bool,
        news: News,
        now: &Situation,
    ) -> bool {
        // What a scan is for cannot be seen, and BASIC names the same keys in all of its scenes.
        let is_opaque = tested.scans || tested.is_basic;
        let is_play = self.is_play(now.keys) && !now.wants_marks;
        let still_steers = match self.joystick_works {
            true => now.reads_joystick,
            false => (self.findings.proven_directions(now.keys) & tested.keys).len() >= 2,
        };
        match news {
            News::Screen if is_opaque => self.joystick_works && is_same_code,
            News::Screen => {
                is_play && (still_steers || (tested.keys - self.findings.tried).is_empty())
            }
            // A jump, a pause or the loss of a life tests fewer keys, and a ladder more.
            _ if is_play => true,
            News::NewReads if is_opaque => false,
            // BASIC's loop may be longer than the census.
            News::None if tested.is_basic && self.tested.is_basic => true,
            _ => is_same_code,
        }
    }

    /// Whether the joystick or these keys have been seen to steer in this scene.
    pub fn is_play(&self, keys: SwitchKeys) -> bool {
        self.joystick_works || self.findings.steer(keys)
    }

    /// The keys that pause the game, while it is looking at the controls that were found.
    pub fn pausing_keys(&self, keys: SwitchKeys) -> Keys {
        let is_at_work = match self.joystick_works {
            true => self.reads_joystick,
            false => !(self.findings.proven_directions(keys) & self.tested.possible()).is_empty(),
        };
        self.findings.pausing.filter(|_| is_at_work)
    }

    /// Most keys that did nothing will do nothing again. A program that picks them out one by one
    /// can be given several at once, to see whether they are worth a trial each.
    fn waking_keys(&self, rehearsal: &mut Rehearsal<'_>, now: &Situation) -> Keys {
        let sleeping = self.doubts(now).sleeping_keys(now.asks);
        // Some games ignore several keys at once.
        let may_wake = if now.asks && !now.has_steered {
            true
        } else if self.tested.scans || self.tested.is_basic || now.is_slow {
            now.asks || now.is_lively
        } else {
            // A chequerboard parts the usual opposites.
            let some = sleeping
                .filter(|key| (key.row() + key.column() + usize::from(self.rounds)) % 2 == 0);
            let some = if some.is_empty() { sleeping } else { some };
            !some.is_empty() && self.hold(rehearsal, some, now).change != Change::None
        };
        sleeping.filter(|_| may_wake)
    }

    /// Call when the round has run out of keys. It may go on with others.
    pub fn guess(&mut self, now: &Situation) {
        if !self.joystick_works {
            self.to_try = self.doubts(now).guesses(now.asks);
        }
    }

    fn trial_frames(&self, now: &Situation) -> usize {
        match self.tested.is_basic {
            true if self.tested.is_for_zx81 && !self.tested.scans => SLOWEST_TRIAL_FRAMES,
            is_basic if is_basic || now.is_slow => SLOW_TRIAL_FRAMES,
            _ => TRIAL_FRAMES,
        }
    }

    fn hold(&self, rehearsal: &mut Rehearsal<'_>, keys: Keys, now: &Situation) -> Outcome {
        let mut lines = rehearsal.idle;
        keys.iter().for_each(|key| lines.press(Chord::plain(key)));
        rehearsal.trial(lines, self.trial_frames(now))
    }

    pub fn try_next(&mut self, rehearsal: &mut Rehearsal<'_>, now: &Situation) {
        if std::mem::take(&mut self.tries_joystick) {
            return self.try_joystick(rehearsal, self.trial_frames(now));
        }
        while let Some(key) = self.to_try.iter().next()
            && rehearsal.has_room(self.trial_frames(now))
        {
            let outcome = self.hold(rehearsal, key.into(), now);
            let keys = self.doubts(now).spoken_for(key, outcome.change.is_across()) & self.to_try;
            self.findings.add(keys, outcome);
            self.to_try = self.to_try - keys;
        }
        if self.tested.scans && self.findings.assume_any_key() {
            self.to_try = Keys::default();
        }
    }

    fn try_joystick(&mut self, rehearsal: &mut Rehearsal<'_>, frames: usize) {
        // A wall may be in the way of one switch, so a slant has two chances.
        let mut pushes = [
            Joystick::RIGHT | Joystick::UP,
            Joystick::LEFT | Joystick::DOWN,
        ];
        pushes.rotate_left(usize::from(self.rounds % 2));
        let has_keys = self.tested.scans || habits::may_steer(self.tested.keys - Key::SPACE.into());
        self.joystick_works = pushes.into_iter().any(|push| {
            let lines = Lines {
                kempston: rehearsal.idle.kempston.map(|_| push.kempston()),
                timex: [push.bits(), 0],
                ..rehearsal.idle
            };
            let mut finding = Finding::default();
            if rehearsal.has_room(frames) {
                finding.add(rehearsal.trial(lines, frames));
            }
            // A joystick that is only read may still change the program's timing.
            finding.goes_far() || finding.changes_screen && !has_keys
        });
        if self.joystick_works {
            // It is the one key that the pad may still send by mistake.
            self.to_try = self.tested.keys & Key::SPACE.into();
        }
    }
}
