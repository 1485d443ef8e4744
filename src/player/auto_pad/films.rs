//! What the program usually does, for each trial to be compared with.

use super::actor::Actor;
use super::motion::LONGEST_FILM;
use super::traces::count_footprints;
use crate::machine::memory::{self, Footprints};
use crate::machine::{Glimpse, Joystick, Key, Lines};
use crate::state::{persist, persist_enum};

/// A program has been round its loop when it has run so much of the code that it runs in a trial.
const PERCENT_IN_A_LAP: u32 = 85;

/// How long a trial lasts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// Most games have moved their player by then.
    #[default]
    Quick = 12,
    Slow = 18,
    /// For a ZX81's BASIC, and for a long loop of a Spectrum's.
    Slowest = LONGEST_FILM as isize,
}

persist_enum!(Pace {
    Quick,
    Slow,
    Slowest
});

/// How the trials of a round are made.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Script {
    pub pace: Pace,
    pub is_basic: bool,
    /// Where any key does something, as when the enemies take their turn, the usual film has this one held.
    pub foil: Option<Key>,
}

persist!(Script {
    pace,
    is_basic,
    foil
});

pub struct Films {
    pub script: Script,
    /// What else the usual film depends on: the checksum of its start, and its input.
    source: Option<(u32, Lines)>,
    /// Room for the film with a key held.
    pub keyed: Vec<Glimpse>,
    pub usual: Vec<Glimpse>,
    /// Its variables halfway through, and at the end.
    pub variables: [Vec<u8>; 2],
    /// Of the whole film, and of its second half.
    pub footprints: [Box<Footprints>; 2],
    /// The frames in which the program would take up a key, if that is soon.
    pub glance: Option<usize>,
}

impl Films {
    pub fn new() -> Self {
        Self {
            script: Script::default(),
            source: None,
            keyed: vec![Glimpse::BLANK; LONGEST_FILM],
            usual: vec![Glimpse::BLANK; LONGEST_FILM],
            variables: [(); 2].map(|()| Vec::with_capacity(memory::RAM_SIZE)),
            footprints: [(); 2].map(|()| memory::zeroed()),
            glance: None,
        }
    }

    /// The frames of a trial, and of its first half.
    pub fn lengths(&self) -> [usize; 2] {
        [1, 2].map(|part| self.script.pace as usize / part)
    }

    pub fn is_ready(&self, actor: &Actor<'_>, script: Script) -> bool {
        self.script == script && self.source == Some((actor.start.checksum(), actor.idle))
    }

    pub fn shoot(&mut self, actor: &mut Actor<'_>, script: Script) {
        (self.script, self.source) = (script, Some((actor.start.checksum(), actor.idle)));
        let lines = actor.lines(script.foil, Joystick::empty());
        let ([end, half], [whole, late]) = (self.lengths(), &mut self.footprints);
        let mut counts = [0; LONGEST_FILM / 2];
        actor.go_back();
        for (glimpse, count) in self.usual[..half].chunks_mut(1).zip(&mut counts) {
            actor.act(lines, glimpse);
            *count = count_footprints(actor.footprints());
        }
        actor.variables().clone_into(&mut self.variables[0]);
        whole.copy_from_slice(actor.footprints());

        actor.footprints().fill(0);
        actor.act(lines, &mut self.usual[half..end]);
        actor.variables().clone_into(&mut self.variables[1]);
        late.copy_from_slice(actor.footprints());
        (whole.iter_mut().zip(late.iter())).for_each(|(all, more)| *all |= more);

        let most = PERCENT_IN_A_LAP * count_footprints(whole) / 100;
        let lap = (1..)
            .zip(counts)
            .find_map(|(frames, count)| (count >= most).then_some(frames));
        // BASIC often adds a key to a variable with no branch, and draws in the next lap.
        let laps = lap.map(|it| it * (1 + usize::from(script.is_basic)));
        // The program may have been past its keys when it began, so it gets one frame more.
        self.glance = laps.filter(|&it| it <= half).map(|it| half.min(it + 1));
    }
}
