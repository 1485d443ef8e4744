//! Which keys are still worth a trial, given what is known of the scene.

use super::findings::{Finding, Findings};
use super::habits::{self, ACROSS, PROBES, SECOND_PROBES, USUAL_KEYS, has_all};
use crate::machine::{Key, Keys, Tested};
use crate::player::controls::SwitchKeys;

/// With more keys in doubt than this, it is more likely that any key stirs the picture.
const MOST_REPEATS: usize = 6;

pub struct Doubts<'a> {
    pub findings: &'a Findings,
    pub tested: &'a Tested,
    /// Those that the first pad has.
    pub keys: SwitchKeys,
    /// They have been seen to steer, in this scene or an earlier one.
    pub has_steered: bool,
    /// Of this scene, so far.
    pub rounds: u8,
}

impl Doubts<'_> {
    pub fn assigned(&self) -> Keys {
        self.keys.into_iter().flatten().collect()
    }

    pub fn proven(&self) -> Keys {
        self.findings.proven(self.keys)
    }

    /// Whether this seems to be play, as the pad's directions move something.
    pub fn has_lead(&self) -> bool {
        !self.findings.proven_directions(self.keys).is_empty()
    }

    /// A program that scans the keys is dear to search, so keys that have steered it are only checked.
    fn is_check(&self) -> bool {
        let Tested { scans, keys, .. } = self.tested;
        let is_opaque = *scans && keys.len() <= Tested::FEWEST_CONTROLS;
        self.has_steered && is_opaque && self.findings.tried.len() <= self.keys.len()
    }

    /// Whether more trials could add nothing.
    pub fn are_over(&self) -> bool {
        if self.is_check() {
            return self.has_lead();
        }
        let spare = self.tested.possible() - self.assigned() - self.findings.live();
        let proven = self.proven();
        self.has_lead()
            && proven == self.assigned()
            && (proven.len() == self.keys.len() || spare.is_empty())
    }

    /// A player who `asks` is pushing a switch that is not known to work.
    fn candidates(&self, asks: bool) -> Keys {
        if self.is_check() {
            return self.keys[2..4].iter().flatten().copied().collect();
        }
        let (tested, findings) = (self.tested, self.findings);
        let keys = tested.picked() | (self.assigned() | findings.live()) & tested.possible();
        keys.filter(|_| asks || habits::may_steer(keys))
    }

    /// Those that have had no trial, and in the second round those that had an unclear one.
    pub fn unknown_keys(&self, asks: bool) -> Keys {
        let (keys, findings) = (self.candidates(asks), self.findings);
        let is_unclear = |key| {
            let finding = findings.of(key);
            !finding.interrupts && (self.assigned().contains(key) || !finding.goes_far())
        };
        let unclear = ((keys & findings.live()) - self.proven()).filter(is_unclear);
        let repeats = match unclear.len() {
            _ if self.are_over() || self.rounds > 1 && self.has_steered && !asks => Keys::default(),
            ..=MOST_REPEATS if self.rounds == 1 || self.rounds == 2 && asks => unclear,
            _ => unclear & self.assigned(),
        };
        (keys - findings.tried) | repeats
    }

    /// Those that have done nothing, perhaps because the player was helpless or against a wall.
    pub fn sleeping_keys(&self, asks: bool) -> Keys {
        let keys = match self.tested.scans {
            _ if self.are_over() => Keys::default(),
            false => self.candidates(asks),
            true if self.has_lead() || self.has_steered => self.assigned(),
            true => self.candidates(asks) | habits::keys(SECOND_PROBES),
        };
        keys & self.findings.dead()
    }

    /// Keys to try on a program that scans them all: a few, and more if it answers to those.
    pub fn guesses(&self, asks: bool) -> Keys {
        let (picked, findings) = (self.tested.picked(), self.findings);
        let acts = |it: &Finding| it.changes_screen && !it.leads_away();
        let answers = !self.is_check() && !(findings.keys_that(acts) - picked).is_empty();
        let is_hopeful = match self.has_steered {
            true => asks && self.rounds > 1,
            false => asks || self.rounds > 0 || !ACROSS.has_usual_pair(picked),
        };
        let has_fire = self.keys[4].is_some_and(|key| findings.of(key).is_live());
        let keys = match self.has_lead() {
            _ if !self.tested.scans || self.are_over() => Keys::default(),
            false if !answers && is_hopeful => habits::keys(PROBES),
            _ if !answers => Keys::default(),
            // Any key stirs the picture.
            false if has_all(findings.live(), PROBES) && !asks => Keys::default(),
            _ if !has_all(findings.tried, USUAL_KEYS) => habits::keys(USUAL_KEYS),
            true if has_fire && self.proven().len() >= 3 => Keys::default(),
            has_lead => {
                Keys::ALL.filter(|_| has_lead || asks && findings.live().len() <= MOST_REPEATS)
            }
        };
        keys - findings.tried
    }

    /// The keys that a trial of this one speaks for. A program that finds a key down in a row may
    /// look again later to see which way to go, so keys that may steer speak only for themselves.
    pub fn spoken_for(&self, key: Key, moved_across: bool) -> Keys {
        let twins = self.tested.order.twins(key);
        let has_mover = twins.iter().any(|it| self.findings.of(it).goes_far());
        match moved_across || has_mover || habits::is_digit(key) {
            true => key.into(),
            false => twins,
        }
    }
}
