//! The keys to mark on the on-screen keyboard while a program waits at a prompt.

use super::findings::{Finding, Findings};
use super::habits;
use super::traces::MANY_INSTRUCTIONS;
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
    let mut seen = (kinds.into_iter()).map(|kind| findings.keys_that(kind));
    let seen = seen.find(|it| (1..=MOST_MARKS).contains(&it.len()));
    (seen.unwrap_or_default() | unseen(findings)) & tested.possible()
}

/// Those that lead to far more code than most keys do. A game may be a long time in appearing.
fn unseen(findings: &Findings) -> Keys {
    let code = |key| findings.of(key).traces.code.len();
    let stands_out = |key| {
        let lesser = findings
            .tried
            .filter(|it| code(it) + MANY_INSTRUCTIONS <= code(key));
        2 * lesser.len() >= findings.tried.len()
    };
    let keys = findings.tried.filter(stands_out);
    keys.filter(|_| keys.len() <= MOST_MARKS)
}

/// The start of a game leaves the menu, and runs more code than a choice in it does. The other
/// signs are weighed as so much code.
fn promise(key: Key, finding: &Finding) -> u32 {
    finding.traces.code.len()
        + 40 * u32::from(finding.leads_away())
        + 20 * u32::from(finding.stops)
        + 8 * habits::fame_as_start(key)
}

/// The key that most likely starts the game, once the likely ones have been tried.
pub fn first(findings: &Findings, tested: &Tested) -> Option<Key> {
    let best = match findings.keys_that(Finding::leads_away) {
        // Many a menu takes any key to stop its tune, and then that key as the choice.
        leavers if leavers.len() > MOST_MARKS => Key::of(b'1'),
        _ => (all(findings, tested).iter()).max_by_key(|&key| promise(key, findings.of(key)))?,
    };
    let likely = match tested.keys.contains(best) && findings.of(best).leads_away() {
        true => tested.keys,
        false => tested.possible(),
    };
    (likely - findings.tried).is_empty().then_some(best)
}
