//! A last check on a key that a button would send, though nothing shows it to be a control. A pause
//! may go round the same loop as play, and a game may quit only when its key has been held a while.

use super::findings::{Finding, Findings};
use super::habits::Ends;
use super::trials::Trials;
use super::verdict::{Verdict, directions};
use crate::machine::{Key, Keys};
use crate::state::persist;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Vetting {
    /// The keys that steer, for left and right if there are any.
    steering: Ends,
    suspects: Keys,
    vetted: Keys,
    /// The game has ignored the steering after each of these.
    accused: Keys,
}

persist!(Vetting {
    steering,
    suspects,
    vetted,
    accused
});

impl Vetting {
    pub fn add(&mut self, verdict: &Verdict, findings: &Findings) {
        let [up, down, left, right, _] = verdict.keys[0].unwrap_or_default();
        self.steering = left.map_or([up, down], |_| [left, right]);
        // SPACE has a button of its own.
        let doubtful = verdict.doubtful | (Keys::from(Key::SPACE) - verdict.given());
        let is_noticed = |it: &Finding| it.changes_screen || !it.traces.code.is_empty();
        let known = self.vetted | findings.keys_that(Finding::leads_away);
        // A title that any key dismisses cannot be steered either.
        let shows_steering = verdict.keys[0]
            .is_none_or(|it| directions(it).any(|key| findings.of(key).changes_screen));
        self.suspects =
            ((doubtful & findings.keys_that(is_noticed)) - known).filter(|_| shows_steering);
    }

    pub fn is_due(&self) -> bool {
        !(self.suspects | self.accused).is_empty()
    }

    /// Makes one trial. Returns the keys that it has shown to stop the game.
    pub fn go_on(&mut self, trials: &mut Trials<'_>) -> Keys {
        let suspect = self.suspects.iter().next();
        let steers = trials.steers_after(suspect, self.steering);
        let Some(key) = suspect.map(Keys::from) else {
            // With no key at all, the player may be dead or stuck by then.
            return std::mem::take(&mut self.accused).filter(|_| steers);
        };
        self.suspects = self.suspects - key;
        self.vetted |= key;
        self.accused |= key.filter(|_| !steers);
        Keys::default()
    }
}
