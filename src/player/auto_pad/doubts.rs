//! Which keys are still worth a trial, given what is known of the scene.

use super::findings::{Finding, Findings};
use super::habits::{self, PROBES, USUAL_KEYS, has_all, is_digit};
use super::look::Look;
use crate::machine::Keys;

/// With more keys in doubt than this, only those that the pad has are tried again.
pub const MOST_REPEATS: usize = 7;
/// A listing that speaks of more keys than this is no guide.
const MOST_NAMED: usize = 12;

pub struct Doubts<'a> {
    pub findings: &'a Findings,
    pub look: &'a Look,
    /// The keys that the player may have chosen for the game.
    pub typed: Keys,
    /// The player is pushing the D-pad or fire.
    pub is_asked: bool,
}

impl Doubts<'_> {
    /// Those that the program picks out, unless they are a menu's.
    fn picked(&self) -> Keys {
        let tested = &self.look.tested;
        let keys = tested.keys | tested.named.filter(|_| tested.named.len() <= MOST_NAMED);
        let is_menu = self.look.is_small() && has_all(keys, "123") && keys.iter().all(is_digit);
        keys.filter(|_| self.is_asked || habits::may_steer(keys) && !is_menu)
    }

    /// The few with which a program that scans the keyboard is tried first.
    fn probes(&self) -> Keys {
        habits::keys(PROBES) | self.typed.filter(|_| !self.look.is_small())
    }

    pub fn untried(&self) -> Keys {
        self.picked() - self.findings.tried
    }

    /// Those that have shown nothing clear, perhaps because the player was helpless or is slow.
    /// The `assigned` keys are those that the pad has.
    pub fn unclear(&self, assigned: Keys) -> Keys {
        let heard = self.picked() | self.findings.keys_that(Finding::is_heard);
        let keys = heard - self.findings.keys_that(|it| it.goes_far() || it.stops);
        match keys.len() {
            _ if self.look.tested.scans && heard.is_empty() => self.probes(),
            ..=MOST_REPEATS => keys,
            _ => keys & assigned,
        }
    }

    /// Keys to try on a program that scans them all: a few, the usual ones if it answers to those, and
    /// the rest if something has moved. A menu answers to digits too, but they move nothing.
    pub fn guesses(&self) -> Keys {
        let (findings, tested) = (self.findings, &self.look.tested);
        // Any key may stir the picture a little. BASIC often acts on one with no branch.
        let acts =
            |it: &Finding| it.acts() && (tested.is_basic || it.takes_branch() || it.goes_far());
        let answers = (findings.tried - tested.keys - self.picked())
            .any(|key| acts(findings.of(key)) && (!is_digit(key) || findings.of(key).has_moved()));
        let movers = findings.keys_that(|it| it.goes_far() || it.has_moved() && it.runs_code());
        let keys = match answers || self.is_asked {
            _ if !tested.scans => Keys::default(),
            false => self.probes(),
            true if !has_all(findings.tried, USUAL_KEYS) => habits::keys(USUAL_KEYS),
            true => Keys::ALL.filter(|_| self.is_asked || !movers.is_empty()),
        };
        keys - findings.tried
    }
}
