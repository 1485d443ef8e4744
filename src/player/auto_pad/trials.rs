//! Holds a key on the copy of the machine, and compares what follows with what usually does.

use super::actor::Actor;
use super::motion::{self, Change, LONGEST_FILM};
use super::traces::{Changes, Sketch, Traces, count_footprints, shared_footprints};
use crate::machine::memory::{self, Footprints};
use crate::machine::{Effort, Glimpse, Lines};

/// The work that the copy may do in one of the player's frames, if that is enough for a trial.
const EFFORT_AT_ONCE: u32 = 56 * Effort::BUSY_FRAME;
/// No further spell begins after this much.
const EFFORT_FOR_SPELLS: u32 = 52 * Effort::BUSY_FRAME;

/// After a key that may have stopped the program, the copy runs on for up to so many spells of so
/// many frames.
const SPELLS: usize = 3;
const SPELL: usize = 8;

/// A program has been round its loop when it has run so much of the code that it runs in a trial.
const PERCENT_IN_A_LAP: u32 = 85;
/// It has left the loop when it misses more than so much of it.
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

/// Room for the film with a key held, and for what the program does with none.
pub struct Films {
    keyed: Vec<Glimpse>,
    usual: Vec<Glimpse>,
    /// Its variables halfway through, and at the end.
    variables: [Vec<u8>; 2],
    /// Of the whole film, and of its second half.
    footprints: [Box<Footprints>; 2],
}

impl Films {
    pub fn new() -> Self {
        Self {
            keyed: vec![Glimpse::BLANK; LONGEST_FILM],
            usual: vec![Glimpse::BLANK; LONGEST_FILM],
            variables: [(); 2].map(|()| Vec::with_capacity(memory::RAM_SIZE)),
            footprints: [(); 2].map(|()| memory::zeroed()),
        }
    }
}

pub struct Trials<'a, 'b> {
    actor: &'a mut Actor<'b>,
    films: &'a mut Films,
    frames: usize,
    is_basic: bool,
    /// The frames in which the program would take up a key, if that is soon.
    glance: Option<usize>,
    /// That of the usual film.
    effort: u32,
}

fn is_still(film: &[Glimpse]) -> bool {
    film.windows(2).all(|it| it[0].pixels == it[1].pixels)
}

impl<'a, 'b> Trials<'a, 'b> {
    /// Films what the program usually does.
    pub fn new(
        actor: &'a mut Actor<'b>,
        films: &'a mut Films,
        frames: usize,
        is_basic: bool,
    ) -> Self {
        let (half, [whole, late]) = (frames / 2, &mut films.footprints);
        let mut counts = [0; LONGEST_FILM / 2];
        actor.go_back();
        for (glimpse, count) in films.usual[..half].chunks_mut(1).zip(&mut counts) {
            actor.act(actor.idle, glimpse);
            *count = count_footprints(actor.footprints());
        }
        actor.variables().clone_into(&mut films.variables[0]);
        whole.copy_from_slice(actor.footprints());

        actor.footprints().fill(0);
        actor.act(actor.idle, &mut films.usual[half..frames]);
        actor.variables().clone_into(&mut films.variables[1]);
        late.copy_from_slice(actor.footprints());
        (whole.iter_mut().zip(late.iter())).for_each(|(all, more)| *all |= more);

        let most = PERCENT_IN_A_LAP * count_footprints(whole) / 100;
        let lap = (1..)
            .zip(counts)
            .find_map(|(frames, count)| (count >= most).then_some(frames));
        // BASIC often adds a key to a variable with no branch, and draws in the next lap.
        let laps = lap.map(|it| it * (1 + usize::from(is_basic)));
        Self {
            // The program may have been past its keys when it began, so it gets one frame more.
            glance: laps.filter(|&it| it <= half).map(|it| half.min(it + 1)),
            effort: actor.effort,
            actor,
            films,
            frames,
            is_basic,
        }
    }

    /// The input with nothing pressed.
    pub fn idle(&self) -> Lines {
        self.actor.idle
    }

    /// Whether this frame has room for another trial.
    pub fn have_room(&self) -> bool {
        let most = self.actor.effort + self.effort + SPELL as u32 * Effort::BUSY_FRAME;
        self.actor.effort == self.effort || most <= EFFORT_AT_ONCE
    }

    /// A key that probably does nothing comes with the code that the `crowd` of such keys has led to.
    /// Its trial ends after a glance if it has shown no more than that.
    /// `None` if the trials before it have left too little of this frame to finish it.
    pub fn hold(&mut self, lines: Lines, crowd: Option<Sketch>) -> Option<Outcome> {
        let is_first = self.actor.effort == self.effort;
        let (actor, films, half) = (&mut *self.actor, &mut *self.films, self.frames / 2);
        let glance = crowd.and(self.glance).unwrap_or(half);
        actor.go_back();
        actor.act(lines, &mut films.keyed[..glance]);
        if let Some(crowd) = self.glance.and(crowd) {
            let mut outcome = Outcome::default();
            (outcome.traces).add_code(actor.footprints(), &films.footprints[0]);
            let looks_usual = films.keyed[glance - 1].pixels == films.usual[glance - 1].pixels;
            if looks_usual && (outcome.traces.code - crowd).is_empty() {
                return Some(outcome);
            }
        }

        let mut traces = Traces::default();
        actor.act(lines, &mut films.keyed[glance..half]);
        traces.add_code(actor.footprints(), &films.footprints[0]);
        let halfway = Changes::between(actor.variables(), &films.variables[0]);

        actor.footprints().fill(0);
        actor.act(lines, &mut films.keyed[half..self.frames]);
        traces.add_code(actor.footprints(), &films.footprints[0]);
        traces.add_variables(&halfway, actor.variables(), &films.variables[1]);
        let change = motion::compare(&films.keyed[..self.frames], &films.usual[..self.frames]);

        let stalls = self.is_away(is_still(&self.films.keyed[half..self.frames]));
        let stops = match stalls {
            true => self.stays_away().or(is_first.then_some(true))?,
            false => self.freezes(),
        };
        Some(Outcome {
            change,
            traces,
            stalls: stalls || stops,
            stops,
        })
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
        let (half, end) = (self.frames / 2, self.frames);
        let misses_much =
            |(missed, all)| 100 * missed > PERCENT_FROZEN * all || missed > INSTRUCTIONS_FROZEN;
        !self.is_basic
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
        100 * missed > PERCENT_AWAY * all && (is_still_now || !self.is_basic)
    }

    /// A step or a blow may keep the program busy after the key, but not with waiting for another.
    /// `None` if there is no time to tell.
    fn stays_away(&mut self) -> Option<bool> {
        for spell in 0..SPELLS {
            if spell > 0 && self.actor.effort > EFFORT_FOR_SPELLS {
                return None;
            }
            let is_still_now = self.wait_a_spell();
            let is_away = self.is_away(is_still_now);
            if !is_away || is_still_now && self.actor.listens() {
                return Some(is_away);
            }
        }
        Some(true)
    }
}
