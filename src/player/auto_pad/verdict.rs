//! Chooses the keys for the D-pad and for fire, as the set that earns most [`points`](super::points).

use arrayvec::ArrayVec;

use super::clues::Clues;
use super::completion::completed;
use super::direction::Direction::{Down, Up};
use super::findings::Findings;
use super::habits::{ACROSS, Axis, Ends, UP_AND_DOWN};
use super::look::Look;
use super::points::Points;
use super::typed::Typed;
use crate::machine::{Key, Keys};
use crate::player::controls::{PADS, SwitchKeys};

/// So many of the best choices for each axis are tried together.
const SHORT_LIST: usize = 8;
/// Directions that are further behind the best than this are not worth trying with each key for fire.
const SWAY_OF_FIRE: Points = 30;
/// With so many points for the directions and for fire, more trials would seldom change anything.
const SURE_OF_DIRECTIONS: Points = 70;
const SURE_OF_FIRE: Points = 24;
/// The least that two players' sprites are apart, in pixels.
const PLAYERS_APART: u8 = 24;

#[derive(Clone, Copy, Default)]
pub struct Verdict {
    /// The first player's keys, and the second's if they move something else.
    pub keys: [Option<SwitchKeys>; PADS],
    pub is_sure: bool,
    /// Those of the first player's that may have some other use.
    pub doubtful: Keys,
}

impl Verdict {
    pub fn given(&self) -> Keys {
        self.keys
            .into_iter()
            .flatten()
            .flatten()
            .flatten()
            .collect()
    }
}

#[derive(Clone, Copy)]
struct Choice {
    keys: SwitchKeys,
    for_directions: Points,
    for_fire: Points,
}

impl Choice {
    fn total(&self) -> Points {
        self.for_directions + self.for_fire
    }
}

pub fn directions(keys: SwitchKeys) -> Keys {
    keys.into_iter().take(4).flatten().collect()
}

/// The best choices for an axis, and that of no keys.
fn short_list(clues: &Clues<'_>, axis: Axis) -> ArrayVec<(Points, Ends), { SHORT_LIST + 1 }> {
    let mut list = ArrayVec::<(Points, Ends), _>::new();
    let mut consider = |points: Points, ends| {
        list.insert(list.partition_point(|it| it.0 >= points), (points, ends));
        list.truncate(SHORT_LIST);
    };
    let [firsts, seconds]: [ArrayVec<_, { Key::COUNT }>; 2] = axis.ways.map(|way| {
        let scored = |key| (key, clues.for_direction(key, way));
        clues.free.iter().map(scored).collect()
    });
    for &(first, points) in &firsts {
        consider(
            points + clues.for_lone_key(axis.ways[0]),
            [Some(first), None],
        );
        for &(second, more) in seconds.iter().filter(|it| !clues.clash(first, it.0)) {
            let together = clues.for_pair([first, second], axis);
            consider(points + more + together, [Some(first), Some(second)]);
        }
    }
    for &(second, points) in &seconds {
        consider(
            points + clues.for_lone_key(axis.ways[1]),
            [None, Some(second)],
        );
    }
    list.push(Default::default());
    list
}

/// Whether both keys of an axis are there, with some sign that they belong together.
fn is_pair(clues: &Clues<'_>, ends: Ends, axis: Axis) -> bool {
    ends[0].zip(ends[1]).is_some_and(|(first, second)| {
        let [one, other] = [first, second].map(|key| clues.of(key));
        axis.rank([first, second]).is_some()
            || clues.is_chosen_pair([first, second])
            || one.goes(axis.ways[0]) && other.goes(axis.ways[1])
            || clues.spread([first, second], axis).lies_along()
            || one.traces.opposes(&other.traces)
    })
}

/// Every way of joining the two short lists, with no key for fire.
fn unarmed_choices(clues: &Clues<'_>) -> impl Iterator<Item = Choice> {
    let [acrosses, uprights] = [ACROSS, UP_AND_DOWN].map(|axis| short_list(clues, axis));
    let with_uprights = move |across| uprights.clone().into_iter().map(move |it| (across, it));
    let joined = acrosses.into_iter().flat_map(with_uprights);
    joined.filter_map(|((points, across), (more, upright))| {
        let keys = [upright[0], upright[1], across[0], across[1], None];
        let clashes = |&key: &Key| across.iter().flatten().any(|&it| clues.clash(key, it));
        let steers = is_pair(clues, across, ACROSS) || is_pair(clues, upright, UP_AND_DOWN);
        (steers && !upright.iter().flatten().any(clashes)).then(|| Choice {
            keys,
            for_directions: points + more + clues.for_directions(keys),
            for_fire: Points::default(),
        })
    })
}

/// The choice with each key that could be its fire, and with none.
fn armed_choices(clues: &Clues<'_>, unarmed: Choice) -> impl Iterator<Item = Choice> {
    let [up, down, left, right, _] = unarmed.keys;
    // A jump may be on both up and fire.
    let walkers = directions([up.filter(|_| down.is_some()), down, left, right, None]);
    let is_spare = |key| Some(key) != up && !walkers.any(|it| clues.clash(key, it));
    let armed = clues.free.filter(is_spare).iter().map(move |fire| Choice {
        keys: [up, down, left, right, Some(fire)],
        for_fire: clues.for_fire(fire, unarmed.keys),
        ..unarmed
    });
    armed.chain([unarmed])
}

/// `None` if this does not seem to be play.
fn best_choice(clues: &Clues<'_>) -> Option<Choice> {
    let unarmed: ArrayVec<_, { (SHORT_LIST + 1).pow(2) }> = unarmed_choices(clues).collect();
    let least = unarmed.iter().map(Choice::total).max()? - SWAY_OF_FIRE;
    let hopefuls = unarmed.into_iter().filter(|it| it.total() >= least);
    let choices = hopefuls.flat_map(|it| armed_choices(clues, it));
    let best = choices.max_by_key(Choice::total)?;
    (best.total() + clues.for_play() > Points::default()).then_some(best)
}

fn doubtful(clues: &Clues<'_>, keys: SwitchKeys, choice: Choice) -> Keys {
    let [up, down, .., fire] = keys;
    let steers = |key, way| choice.for_directions >= SURE_OF_DIRECTIONS || clues.of(key).goes(way);
    let shoots = |key| {
        choice.for_fire >= SURE_OF_FIRE && clues.is_by_player(key, directions(keys))
            || Some(key) == up
    };
    let doubts = [
        up.filter(|&key| !steers(key, Up)),
        down.filter(|&key| !steers(key, Down)),
        fire.filter(|&key| !shoots(key)),
    ];
    doubts.into_iter().flatten().collect()
}

pub fn judge(findings: &Findings, look: &Look, typed: &Typed) -> Verdict {
    let mut clues = Clues::new(findings, look, typed);
    let Some(first) = best_choice(&clues) else {
        return Verdict::default();
    };
    let keys = completed(&clues, first.keys);
    let is_beside =
        |key| directions(keys).any(|it| findings.of(it).is_near(findings.of(key), PLAYERS_APART));
    clues.set_aside(keys.into_iter().flatten().collect());
    let is_sure = first.for_directions >= SURE_OF_DIRECTIONS
        && (first.for_fire >= SURE_OF_FIRE || clues.quiet.is_empty() && !look.tested.scans);
    clues.set_aside(clues.free.filter(is_beside));
    let has_company = findings.steer(keys) && clues.movers.len() >= 2;
    let second = has_company.then(|| best_choice(&clues)).flatten();
    Verdict {
        keys: [
            Some(keys),
            second.map(|it| it.keys).filter(|&it| findings.steer(it)),
        ],
        is_sure,
        doubtful: doubtful(&clues, keys, first),
    }
}
