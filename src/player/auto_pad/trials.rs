//! Holds a key on the copy of the machine, and compares what follows with what usually does.

use super::actor::Actor;
use super::films::Films;
use super::habits::Ends;
use super::motion::{self, Change, LONGEST_FILM};
use super::traces::{Changes, Sketch, Traces, count_footprints, shared_footprints};
use crate::machine::{Effort, Glimpse, Joystick, Key};

/// No trial begins once the copy has done this much in one of the player's frames.
const EFFORT_AT_ONCE: u32 = 15 * Effort::BUSY_FRAME;

/// After a key that may have stopped the program, the copy runs on for spells of so many frames, until
/// it has run for as long as the longest film.
const SPELL: usize = 8;

/// A press that is as long as a player's often is, and the pause after it.
const LONG_PRESS: [usize; 2] = [20, 4];

/// A wall may be in the way of one switch of a joystick, so it is pushed aslant.
pub const SLANTS: [Joystick; 2] = [
    Joystick::LEFT.union(Joystick::DOWN),
    Joystick::RIGHT.union(Joystick::UP),
];

/// A program has left its loop when it misses more than so much of it.
const PERCENT_AWAY: u32 = 60;
/// In a pause, the interrupt may go on with a tune or with many colours. So if the picture freezes,
/// it is enough to miss this share of the loop, or this many instructions.
const PERCENT_FROZEN: u32 = 20;
const INSTRUCTIONS_FROZEN: u32 = 256;

/// What a key or a joystick's switch did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    pub change: Change,
    pub traces: Traces,
    /// The program left its loop while the key was held,
    pub stalls: bool,
    /// and did not come back when it was released.
    pub stops: bool,
}

pub struct Trials<'a> {
    actor: Actor<'a>,
    films: &'a mut Films,
}

fn is_still(film: &[Glimpse]) -> bool {
    film.windows(2).all(|it| it[0].pixels == it[1].pixels)
}

/// Whether most of the cells have changed their colours.
fn is_repainted(before: &Glimpse, after: &Glimpse) -> bool {
    let [before, after] = [before, after].map(|it| it.colours.as_flattened());
    2 * before
        .iter()
        .zip(after)
        .filter(|(old, new)| old != new)
        .count()
        > before.len()
}

impl<'a> Trials<'a> {
    pub fn new(actor: Actor<'a>, films: &'a mut Films) -> Self {
        Self { actor, films }
    }

    /// The work done so far, in frames of a busy program.
    pub fn spent(&self) -> u32 {
        self.actor.effort.div_ceil(Effort::BUSY_FRAME)
    }

    /// Whether this frame has room for another trial.
    pub fn have_room(&self) -> bool {
        self.actor.effort < EFFORT_AT_ONCE
    }

    /// A key that probably does nothing comes with the code that the `crowd` of such keys has led to.
    /// Its trial ends after a glance if it has shown no more than that.
    pub fn hold(&mut self, key: Option<Key>, push: Joystick, crowd: Option<Sketch>) -> Outcome {
        let lines = self.actor.lines(key, push);
        let (actor, films) = (&mut self.actor, &mut *self.films);
        let [end, half] = films.lengths();
        let glance = crowd.and(films.glance).unwrap_or(half);
        actor.go_back();
        actor.act(lines, &mut films.keyed[..glance]);
        if let Some(crowd) = films.glance.and(crowd) {
            let mut outcome = Outcome::default();
            (outcome.traces).add_code(actor.footprints(), &films.footprints[0]);
            let mut frames = films.keyed[..glance].iter().zip(&films.usual);
            let looks_usual = frames.all(|(keyed, usual)| keyed.pixels == usual.pixels);
            if looks_usual && (outcome.traces.code - crowd).is_empty() {
                return outcome;
            }
        }

        let mut traces = Traces::default();
        actor.act(lines, &mut films.keyed[glance..half]);
        traces.add_code(actor.footprints(), &films.footprints[0]);
        let halfway = Changes::between(actor.variables(), &films.variables[0]);

        actor.footprints().fill(0);
        actor.act(lines, &mut films.keyed[half..end]);
        traces.add_code(actor.footprints(), &films.footprints[0]);
        traces.add_variables(&halfway, actor.variables(), &films.variables[1]);
        let change = motion::compare(
            &films.keyed[..end],
            &films.usual[..end],
            films.script.is_basic,
        );

        // A lap of BASIC may be longer than the film, so it has left its loop only for other statements.
        let may_stall = !films.script.is_basic || !traces.code.is_empty();
        let stalls = may_stall && self.is_away(is_still(&self.films.keyed[half..end]));
        let stops = match stalls {
            true => self.stays_away(),
            false => self.freezes(),
        };
        Outcome {
            change,
            traces,
            stalls: stalls || stops,
            stops,
        }
    }

    /// Whether the game goes on after a long press of the key, and can be steered one way or the other.
    pub fn steers_after(&mut self, key: Option<Key>, steering: Ends) -> bool {
        self.actor.go_back();
        for (key, frames) in [key, None].into_iter().zip(LONG_PRESS) {
            let lines = self.actor.lines(key, Joystick::empty());
            self.actor.act(lines, &mut self.films.keyed[..frames]);
        }
        if is_repainted(&self.films.usual[0], &self.films.keyed[LONG_PRESS[1] - 1]) {
            return false;
        }
        self.actor.footprints().fill(0);
        for way in 0..steering.len() {
            let lines = self.actor.lines(steering[way], SLANTS[way]);
            (self.actor).act(lines, &mut self.films.keyed[way * SPELL..][..SPELL]);
        }
        !is_still(&self.films.keyed[..steering.len() * SPELL]) && !self.is_away(false)
    }

    /// The instructions of the program's loop that have not run since the footprints were cleared,
    /// and all of them.
    fn missed(&mut self) -> (u32, u32) {
        let usual = &self.films.footprints[1];
        let all = count_footprints(usual);
        (all - shared_footprints(self.actor.footprints(), usual), all)
    }

    /// Runs on with the key released. Returns whether the picture was still.
    fn wait_a_spell(&mut self) -> bool {
        let film = &mut self.films.keyed[..SPELL];
        self.actor.footprints().fill(0);
        self.actor.act(self.actor.idle, film);
        is_still(film)
    }

    /// Whether a picture that would have gone on moving has come to rest for good.
    fn freezes(&mut self) -> bool {
        let [end, half] = self.films.lengths();
        let misses_much =
            |(missed, all)| 100 * missed > PERCENT_FROZEN * all || missed > INSTRUCTIONS_FROZEN;
        !self.films.script.is_basic
            && !is_still(&self.films.usual[half..end])
            && is_still(&self.films.keyed[end - half / 2..end])
            && misses_much(self.missed())
            && self.wait_a_spell()
            && misses_much(self.missed())
    }

    /// Whether the program has been out of its loop since the footprints were cleared.
    fn is_away(&mut self, is_still_now: bool) -> bool {
        let (missed, all) = self.missed();
        // BASIC may take seconds over a move, but it draws as it goes.
        100 * missed > PERCENT_AWAY * all && (is_still_now || !self.films.script.is_basic)
    }

    /// A step or a blow may keep the program busy after the key, but not with waiting for another.
    fn stays_away(&mut self) -> bool {
        for _ in 0..(LONGEST_FILM - self.films.script.pace as usize) / SPELL {
            let is_still_now = self.wait_a_spell();
            let is_away = self.is_away(is_still_now);
            if !is_away || is_still_now && self.actor.listens() {
                return is_away;
            }
        }
        true
    }
}
