//! How things stand with the player and the pad, in one frame.

use super::doubts::Doubts;
use super::findings::Findings;
use super::look::Look;
use super::typed::Typed;
use crate::machine::Keys;

pub struct Situation {
    /// The keys that the first pad has.
    pub assigned: Keys,
    pub typed: Typed,
    /// The player is pushing the D-pad or fire, and that is worth more trials.
    pub is_asked: bool,
    pub wants_marks: bool,
    /// No controls have been found yet, and there is time to watch for them.
    pub awaits_play: bool,
    /// There is time for work that seldom finds anything.
    pub can_spare: bool,
    /// There is time to try a few keys on a large program.
    pub can_probe: bool,
}

impl Situation {
    pub fn doubts<'a>(&self, findings: &'a Findings, look: &'a Look) -> Doubts<'a> {
        Doubts {
            findings,
            look,
            typed: self.typed.letters(),
            is_asked: self.is_asked,
        }
    }
}
