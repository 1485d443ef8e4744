//! The keys to mark on the on-screen keyboard while a program waits at a prompt.

use super::findings::{Finding, Findings};
use super::habits;
use crate::machine::{Key, Keys, Tested};

/// With more keys than this at work, the program takes text or any key, and marks tell nothing.
const MOST_MARKS: usize = 16;

/// Where any key stops a tune or stirs the stars, only those count that do more.
pub fn all(findings: &Findings, tested: &Tested) -> Keys {
    let kinds = [
        Finding::is_live,
        |it: &Finding| it.changes_screen,
        Finding::leads_away,
    ];
    let mut marks = (kinds.into_iter()).map(|kind| findings.keys_that(kind) & tested.possible());
    marks
        .find(|it| (1..=MOST_MARKS).contains(&it.len()))
        .unwrap_or_default()
}

/// The key that most likely starts the game, once the likely ones have been tried.
pub fn first(findings: &Findings, tested: &Tested) -> Option<Key> {
    let best = match findings.keys_that(Finding::leads_away) {
        // Many a menu takes any key to stop its tune, and then that key as the choice.
        leavers if leavers.len() > MOST_MARKS => Key::of(b'1'),
        leavers => (all(findings, tested).iter())
            .min_by_key(|&key| (!leavers.contains(key), habits::start_rank(key)))?,
    };
    let likely = match tested.keys.contains(best) && findings.of(best).leads_away() {
        true => tested.keys,
        false => tested.possible(),
    };
    (likely - findings.tried).is_empty().then_some(best)
}
