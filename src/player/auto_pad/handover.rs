//! Whether the keys that a round has found should replace those that the pad has.

use super::findings::Finding;
use super::habits::{self, has_all};
use super::search::Search;
use super::verdict::{Verdict, directions};
use crate::machine::Key;
use crate::player::controls::{PADS, Steering, SwitchKeys};

/// What is known at the end of a round.
pub struct Round<'a> {
    pub search: &'a Search,
    pub verdict: Verdict,
    pub reads_joystick: [bool; PADS],
    /// The keys that the pad has were sure, in this scene or an earlier one.
    pub has_steered: bool,
}

impl Round<'_> {
    pub fn steering_after(&self, earlier: [Steering; PADS]) -> [Steering; PADS] {
        let found = (self.two_sinclair_joysticks(earlier)).unwrap_or(self.verdict.keys);
        let mut steering = std::array::from_fn(|pad| {
            self.choose(found[pad], earlier[pad], self.reads_joystick[pad])
        });
        if steering[0] == Steering::Unknown {
            steering[0] = self
                .awaited_keys()
                .map_or(Steering::Unknown, Steering::Keys);
        }
        steering
    }

    /// A game may stand still until one of its controls is pressed. Then they all seem to lead away,
    /// and only habit can tell which is which.
    fn awaited_keys(&self) -> Option<SwitchKeys> {
        let (findings, tested) = (&self.search.findings, &self.search.look.tested);
        let leavers = findings.keys_that(Finding::leads_away);
        let awaits = leavers == tested.keys && !leavers.any(habits::is_digit);
        let is_awaited =
            |it: &SwitchKeys| it[2..4].iter().flatten().all(|&key| leavers.contains(key));
        let layout = habits::layouts_with([None; _])
            .find(is_awaited)
            .filter(|_| awaits)?;
        Some(layout.map(|it| it.filter(|&key| leavers.contains(key))))
    }

    /// Both Sinclair joysticks, if the program answers to two opposite directions of each. That
    /// holds for as long as it tests their keys: a menu's bar, or the second player, would only
    /// mislead.
    fn two_sinclair_joysticks(
        &self,
        earlier: [Steering; PADS],
    ) -> Option<[Option<SwitchKeys>; PADS]> {
        let (findings, tested) = (&self.search.findings, &self.search.look.tested);
        let steers = |keys: SwitchKeys| {
            let found = keys.map(|key| key.map(|key| *findings.of(key)).unwrap_or_default());
            let acts = found.map(|it| it.changes_screen && !it.stops);
            // Some games take a whole half-row for one direction.
            let differ = found
                .iter()
                .any(|it| it.traces.code != found[0].traces.code || it.moves != found[0].moves);
            (acts[0] && acts[1] || acts[2] && acts[3]) && differ
        };
        let both = Steering::sinclair();
        let keys = both.map(Steering::keys);
        let others = (self.verdict.keys[0].filter(|_| self.verdict.is_sure))
            .is_some_and(|it| !directions(it).iter().all(habits::is_digit));
        let serve = earlier == both || keys.into_iter().flatten().all(steers);
        // A game that reads whole rows has the digits among them.
        let has_digits = has_all(tested.keys, "1234567890") && tested.keys.len() < Key::COUNT / 2;
        (serve && has_digits && !others && !tested.is_for_zx81).then_some(keys)
    }

    fn choose(
        &self,
        found: Option<SwitchKeys>,
        earlier: Steering,
        reads_joystick: bool,
    ) -> Steering {
        let tested = &self.search.look.tested;
        let possible = tested.possible();
        let may_serve = |keys| (directions(keys) & possible).len() >= 2;
        let is_at_stake =
            |key| habits::is_digit(key) || earlier.keys().is_some_and(|it| it.contains(&Some(key)));
        match (found, earlier) {
            _ if self.search.joystick_works
                && (reads_joystick || earlier == Steering::Joystick) =>
            {
                Steering::Joystick
            }
            (Some(new), Steering::Keys(old)) if may_serve(old) && self.stands(old, new) => earlier,
            (Some(new), _) => {
                let usual = tested.is_for_zx81.then(habits::cursor_keys);
                Steering::Keys(self.completed(new, earlier.keys().or(usual).unwrap_or_default()))
            }
            _ if reads_joystick => Steering::Joystick,
            // A pause, or the loss of a life, changes nothing.
            _ if !possible.any(is_at_stake) => earlier,
            (_, Steering::Keys(old)) if may_serve(old) => earlier,
            _ => Steering::Unknown,
        }
    }

    /// The confusion of a death or a title does not overturn keys that have worked. Nor does a part
    /// of the game that uses only some of them.
    fn stands(&self, old: SwitchKeys, new: SwitchKeys) -> bool {
        let is_clear = self.verdict.is_sure || self.search.findings.steer(new);
        let is_part = new[2..4] == old[2..4]
            && new.contains(&None)
            && new.iter().all(|it| it.is_none() || old.contains(it));
        let does_harm = old
            .into_iter()
            .flatten()
            .any(|it| self.search.findings.of(it).stops);
        self.has_steered && (is_part && !does_harm || !is_clear)
    }

    /// While left and right stay, so does any other key whose rival does nothing here.
    fn completed(&self, new: SwitchKeys, old: SwitchKeys) -> SwitchKeys {
        let of = |key| self.search.findings.of(key);
        let is_same_game = (self.has_steered || self.search.rounds > 1) && new[2..4] == old[2..4];
        let may_stay = |&key: &Key| is_same_game && !of(key).stops && !new.contains(&Some(key));
        std::array::from_fn(|job| {
            let live = new[job].filter(|&key| of(key).is_live());
            live.or(old[job].filter(may_stay)).or(new[job])
        })
    }
}
