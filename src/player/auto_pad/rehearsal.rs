//! Runs a copy of the machine a little way into the future, with and without a key.
//!
//! The copy has no tape, no printer and no sound, so nothing that it does is kept or heard.

use std::ops::Range;

use super::look::Look;
use super::motion::{self, Change};
use super::traces::{Changes, Sketch, Traces, shared_footprints};
use crate::firmware::ROM_ENTRIES;
use crate::machine::memory::{self, Footprints, Memory};
use crate::machine::model::Family;
use crate::machine::{self, CpuSpeed, Effort, Glimpse, Lines, Machine, Peripherals, Reads, Setup};
use crate::state::{NewState, Sections};

/// The work that the copy may do in one of the player's frames, if that is enough for a trial.
const EFFORT_AT_ONCE: u32 = 56 * Effort::BUSY_FRAME;
/// Of filming a frame and comparing it, beside running it.
const EFFORT_OF_FILMING: u32 = 8000;

/// After a key that may have stopped the program, the copy runs on for up to so many spells of so
/// many frames.
const SPELLS: usize = 3;
const SPELL: usize = 8;

/// What a key or a joystick's switch did.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub change: Change,
    pub traces: Traces,
    /// The program left its loop while the key was held,
    pub stalls: bool,
    /// and did not come back when it was released.
    pub stops: bool,
}

/// The copy and what is kept of its runs. They are made anew for each frame's work, so none is in
/// the state.
#[derive(Default)]
pub struct Stage {
    copy: Option<(Box<dyn Machine>, Memory, Usual)>,
    state: Vec<u8>,
    film: Vec<Glimpse>,
}

/// What the program does with no key held.
struct Usual {
    film: Vec<Glimpse>,
    /// Its variables halfway through, and at the end.
    variables: [Vec<u8>; 2],
    /// Of the whole film, and of its second half.
    footprints: [Box<Footprints>; 2],
}

/// The copy, as it runs.
struct Actor<'a> {
    machine: &'a mut dyn Machine,
    memory: &'a mut Memory,
    start: Sections<'a>,
    effort: u32,
    leaves_footprints: bool,
}

pub struct Rehearsal<'a> {
    actor: Actor<'a>,
    film: &'a mut [Glimpse],
    usual: &'a mut Usual,
    /// The effort that the usual film took, once it has been made.
    effort_a_film: Option<u32>,
    /// The input with nothing pressed.
    pub idle: Lines,
}

impl Stage {
    pub fn set(&mut self, original: &dyn Machine, memory: &Memory, idle: Lines) -> Rehearsal<'_> {
        self.copy
            .take_if(|(copy, ..)| copy.model() != original.model());
        let (machine, spare, usual) = self.copy.get_or_insert_with(|| {
            let (roms, mut spare) = (&original.roms(memory), Memory::default());
            let (model, hardware) = (original.model(), original.hardware());
            let setup = Setup {
                model,
                roms,
                hardware,
                cartridge: None,
                snapshot: None,
                rom_entries: &ROM_ENTRIES,
            };
            let usual = Usual {
                film: vec![Glimpse::BLANK; motion::LONGEST_FILM],
                variables: [(); 2].map(|()| Vec::with_capacity(memory::RAM_SIZE)),
                footprints: [(); 2].map(|()| memory::zeroed()),
            };
            (machine::power_on(&setup, &mut spare), spare, usual)
        });
        self.film.resize(motion::LONGEST_FILM, Glimpse::BLANK);
        NewState::write(&mut self.state, |state| {
            memory.save(state);
            original.save(state);
        });
        Rehearsal {
            actor: Actor {
                machine: machine.as_mut(),
                memory: spare,
                start: Sections::of(&self.state).expect("the state has just been written"),
                effort: 0,
                leaves_footprints: true,
            },
            film: &mut self.film,
            usual,
            effort_a_film: None,
            idle,
        }
    }
}

impl Actor<'_> {
    /// At the ordinary speed, a frame of the copy has a bounded cost.
    fn go_back(&mut self) {
        let restored = (self.machine).restore(&self.start, self.memory, Some(CpuSpeed::X1));
        restored.expect("the state has just been written");
    }

    /// Runs on from where it is. The footprints are then those of these frames alone.
    fn act(&mut self, lines: Lines, film: &mut [Glimpse]) {
        let mut peripherals = Peripherals::default();
        self.memory.footprints().fill(0);
        for glimpse in film {
            (self.machine).run_trial_frame(
                self.memory,
                &mut peripherals,
                lines,
                self.leaves_footprints,
            );
            self.machine.glimpse(self.memory, glimpse);
            self.effort += self.machine.effort().0 + EFFORT_OF_FILMING;
        }
    }

    /// RAM, but for a Spectrum's screen. That of a ZX81 has no fixed place.
    fn variables(&self) -> &[u8] {
        let screen = match self.machine.model().spec().family {
            Family::Spectrum => size_of::<Glimpse>(),
            Family::Zx81 => 0,
        };
        self.memory.ram().get(screen..).unwrap_or_default()
    }
}

fn halves(frames: usize) -> [Range<usize>; 2] {
    [0..frames / 2, frames / 2..frames]
}

fn is_still(film: &[Glimpse]) -> bool {
    film.windows(2).all(|it| it[0].pixels == it[1].pixels)
}

impl Rehearsal<'_> {
    /// The work done so far, in frames of a busy program.
    pub fn spent(&self) -> u32 {
        self.actor.effort.div_ceil(Effort::BUSY_FRAME)
    }

    /// Whether a joystick is read is for the caller to say, who has seen more frames.
    pub fn look(&mut self, frames: usize, reads_joystick: bool) -> Look {
        let actor = &mut self.actor;
        actor.go_back();
        actor.memory.footprints().fill(0);
        let tested = (actor.machine).find_tested_keys(actor.memory, self.idle, frames);
        actor.effort += frames as u32 * Effort::BUSY_FRAME;
        let footprints = actor.memory.footprints();
        Look {
            tested,
            code: Sketch::of_code(footprints),
            instructions: shared_footprints(footprints, footprints),
            reads_joystick,
        }
    }

    /// BASIC runs twice as fast without them, and they are all in the ROM.
    pub fn forgo_footprints(&mut self) {
        self.actor.leaves_footprints = false;
    }

    /// Whether this frame has room for another trial.
    pub fn has_room(&self) -> bool {
        let most = |film| self.actor.effort + film + SPELL as u32 * Effort::BUSY_FRAME;
        self.actor.effort == 0
            || self
                .effort_a_film
                .is_some_and(|it| most(it) <= EFFORT_AT_ONCE)
    }

    fn film_usual(&mut self, frames: usize) {
        let (effort, actor) = (self.actor.effort, &mut self.actor);
        let Usual {
            film,
            variables,
            footprints,
        } = self.usual;
        actor.go_back();
        for (half, frames) in halves(frames).into_iter().enumerate() {
            actor.act(self.idle, &mut film[frames]);
            actor.variables().clone_into(&mut variables[half]);
            footprints[half].copy_from_slice(actor.memory.footprints());
        }
        let [whole, late] = footprints;
        (whole.iter_mut().zip(late.iter())).for_each(|(all, more)| *all |= more);
        self.effort_a_film = Some(actor.effort - effort);
    }

    /// Holds `lines` for so many frames, which must be the same in each trial of a rehearsal.
    pub fn trial(&mut self, lines: Lines, frames: usize) -> Outcome {
        if self.effort_a_film.is_none() {
            self.film_usual(frames);
        }
        let (actor, usual, [early, late]) = (&mut self.actor, &*self.usual, halves(frames));
        let mut traces = Traces::default();
        actor.go_back();
        actor.act(lines, &mut self.film[early]);
        traces.add_code(actor.memory.footprints(), &usual.footprints[0]);
        let halfway = Changes::between(actor.variables(), &usual.variables[0]);
        actor.act(lines, &mut self.film[late.clone()]);
        traces.add_code(actor.memory.footprints(), &usual.footprints[0]);
        traces.add_variables(&halfway, actor.variables(), &usual.variables[1]);
        let change = motion::compare(&self.film[..frames], &usual.film[..frames]);

        let was_still = is_still(&usual.film[late.clone()]);
        let has_left = |actor: &mut Actor<'_>, film: &[Glimpse]| {
            let kept = shared_footprints(actor.memory.footprints(), &usual.footprints[1]);
            match shared_footprints(&usual.footprints[1], &usual.footprints[1]) {
                // BASIC and the ZX81 leave no footprints.
                0 => is_still(film) && !was_still,
                all => 5 * kept < 2 * all,
            }
        };
        let stalls = has_left(actor, &self.film[late]);
        // A step or a blow may keep the program busy after the key, but not with waiting for another.
        let mut stops = stalls;
        for _ in 0..SPELLS {
            if !stops {
                break;
            }
            actor.act(self.idle, &mut self.film[..SPELL]);
            stops = has_left(actor, &self.film[..SPELL]);
            if Reads::own(actor.machine.reads().places) != 0 && is_still(&self.film[..SPELL]) {
                break;
            }
        }
        Outcome {
            change,
            traces,
            stalls,
            stops,
        }
    }
}
