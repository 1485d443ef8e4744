//! Whether the keys that a round has found should replace those that the pad has.

use super::findings::Findings;
use super::habits::{self, has_all};
use super::verdict::{self, directions};
use crate::machine::{Key, Tested};
use crate::player::controls::{PADS, Steering, SwitchKeys};

const FIRE: usize = 4;

/// What is known at the end of a round.
pub struct Round<'a> {
    pub findings: &'a Findings,
    pub tested: &'a Tested,
    pub reads_joystick: [bool; PADS],
    pub joystick_works: bool,
    /// The keys that the pad has were once seen to steer.
    pub has_steered: bool,
}

impl Round<'_> {
    pub fn steering_after(&self, earlier: [Steering; PADS]) -> [Steering; PADS] {
        let found = (self.two_sinclair_joysticks(earlier))
            .unwrap_or_else(|| verdict::judge(self.findings, self.tested));
        std::array::from_fn(|pad| self.choose(found[pad], earlier[pad], self.reads_joystick[pad]))
    }

    /// Both Sinclair joysticks, if the program answers to two opposite directions of each. That
    /// holds for as long as it tests their keys: a menu's bar, or the second player, would only
    /// mislead.
    fn two_sinclair_joysticks(
        &self,
        earlier: [Steering; PADS],
    ) -> Option<[Option<SwitchKeys>; PADS]> {
        let steers = |keys: SwitchKeys| {
            let found = keys.map(|key| key.map(|key| *self.findings.of(key)).unwrap_or_default());
            let acts = found.map(|it| it.changes_screen && !it.interrupts);
            // Some games take a whole half-row for one direction.
            (acts[0] && acts[1] || acts[2] && acts[3]) && found.iter().any(|&it| it != found[0])
        };
        let both = Steering::sinclair();
        let keys = both.map(Steering::keys);
        let serve = earlier == both || keys.into_iter().flatten().all(steers);
        // A game that reads whole rows has the digits among them.
        let has_digits =
            has_all(self.tested.keys, "1234567890") && self.tested.keys.len() < Key::COUNT / 2;
        (serve && has_digits && !self.tested.is_for_zx81).then_some(keys)
    }

    fn choose(
        &self,
        found: Option<SwitchKeys>,
        earlier: Steering,
        reads_joystick: bool,
    ) -> Steering {
        let (of, possible) = (|key| self.findings.of(key), self.tested.possible());
        let acts = |keys| directions(keys).any(|key| of(key).changes_screen);
        let may_serve = |keys| {
            directions(keys)
                .filter(|&key| possible.contains(key))
                .count()
                >= 2
        };
        match (found, earlier) {
            _ if self.joystick_works && (reads_joystick || earlier == Steering::Joystick) => {
                Steering::Joystick
            }
            // The confusion of a death or a title does not overturn keys that have worked.
            (Some(new), Steering::Keys(old))
                if self.has_steered
                    && !self.findings.steer(new)
                    && (may_serve(old) || self.findings.steer(old)) =>
            {
                earlier
            }
            (Some(new), _) if acts(new) || !reads_joystick => {
                let usual = self.tested.is_for_zx81.then(habits::cursor_keys);
                Steering::Keys(self.completed(new, earlier.keys().or(usual).unwrap_or_default()))
            }
            _ if reads_joystick => Steering::Joystick,
            // A pause, or the loss of a life, changes nothing.
            _ if possible.is_empty() => earlier,
            (_, Steering::Keys(old)) if may_serve(old) || self.findings.steer(old) => earlier,
            _ => Steering::Unknown,
        }
    }

    /// Some games test a direction only where the player can take it, so what the `new` keys lack
    /// stays as it was. While left and right stay, so does all else that is only a new guess.
    fn completed(&self, mut new: SwitchKeys, old: SwitchKeys) -> SwitchKeys {
        let is_same_game = self.has_steered && new[2..4] == old[2..4];
        let (proven, of) = (self.findings.proven(new), |key| self.findings.of(key));
        for (switch, key) in old.into_iter().enumerate() {
            let may_stay = |&key: &Key| {
                let may_serve = match switch {
                    _ if is_same_game => true,
                    FIRE => self.tested.possible().contains(key),
                    _ => !of(key).is_live() && [None, old[switch ^ 1]].contains(&new[switch ^ 1]),
                };
                may_serve && !of(key).interrupts && !new.contains(&Some(key))
            };
            let sure = new[switch].filter(|&key| !is_same_game || proven.contains(key));
            new[switch] = sure.or(key.filter(may_stay)).or(new[switch]);
        }
        new
    }
}
