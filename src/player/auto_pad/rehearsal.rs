//! Runs a copy of the machine a little way into the future, with and without a key.
//!
//! The copy has no tape, no printer and no sound, so nothing that it does is kept or heard.

use super::motion::{self, Change};
use crate::firmware::ROM_ENTRIES;
use crate::machine::memory::Memory;
use crate::machine::{self, CpuSpeed, Glimpse, Lines, Machine, Peripherals, Reads, Setup, Tested};
use crate::state::{NewState, Sections};

/// The frames that the copy may run in one of the player's, if that is enough for a trial.
const FRAMES_AT_ONCE: usize = 44;

/// The frames for which it runs on after a key that may have stopped the program.
const AFTERMATH: usize = 8;

/// Most games go round their loop within this many frames.
const LONGEST_LOOP: usize = 6;

const PLAIN: usize = 0;
const KEYED: usize = 1;

/// What a key or a joystick's switch did.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub change: Change,
    /// The program stopped, or turned to reading other things, as in a pause.
    pub interrupts: bool,
    /// It stays stopped, with much the same picture.
    pub pauses: bool,
}

/// The copy and its films. They are made anew for each frame's work, so none is in the state.
#[derive(Default)]
pub struct Stage {
    copy: Option<(Box<dyn Machine>, Memory)>,
    state: Vec<u8>,
    films: [Vec<Glimpse>; 2],
}

pub struct Rehearsal<'a> {
    machine: &'a mut dyn Machine,
    memory: &'a mut Memory,
    start: Sections<'a>,
    films: &'a mut [Vec<Glimpse>; 2],
    /// The input with nothing pressed, and what the program does with it.
    pub idle: Lines,
    usual: Option<Conduct>,
    /// The frames that the copy has run.
    pub spent: usize,
}

impl Stage {
    pub fn set(&mut self, original: &dyn Machine, memory: &Memory, idle: Lines) -> Rehearsal<'_> {
        self.copy
            .take_if(|(copy, _)| copy.model() != original.model());
        let (machine, spare) = self.copy.get_or_insert_with(|| {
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
            (machine::power_on(&setup, &mut spare), spare)
        });
        for film in &mut self.films {
            film.resize(motion::LONGEST_FILM, Glimpse::BLANK);
        }
        NewState::write(&mut self.state, |state| {
            memory.save(state);
            original.save(state);
        });
        Rehearsal {
            machine: machine.as_mut(),
            memory: spare,
            start: Sections::of(&self.state).expect("the state has just been written"),
            films: &mut self.films,
            idle,
            usual: None,
            spent: 0,
        }
    }
}

impl Rehearsal<'_> {
    /// At the ordinary speed, a frame of the copy has a bounded cost.
    fn go_back(&mut self) {
        let restored = self
            .machine
            .restore(&self.start, self.memory, Some(CpuSpeed::X1));
        restored.expect("the state has just been written");
    }

    pub fn find_tested_keys(&mut self, frames: usize) -> Tested {
        self.go_back();
        self.spent += frames;
        self.machine
            .find_tested_keys(self.memory, self.idle, frames)
    }

    /// Runs on from where the copy is.
    fn film(&mut self, reel: usize, lines: Lines, frames: usize) -> Conduct {
        let (mut peripherals, mut places) = (Peripherals::default(), 0);
        let (machine, film) = (&mut *self.machine, &mut self.films[reel][..frames]);
        for (frame, glimpse) in film.iter_mut().enumerate() {
            machine.run_trial_frame(self.memory, &mut peripherals, lines);
            machine.glimpse(self.memory, glimpse);
            if frame + (frames / 2).max(LONGEST_LOOP) >= frames {
                places |= machine.reads().places;
            }
        }
        self.spent += frames;
        let mut steps = film[frames / 4..].windows(2);
        Conduct {
            places,
            is_still: steps.all(|it| it[0].pixels == it[1].pixels),
        }
    }

    /// Whether this frame has room for another trial.
    pub fn has_room(&self, frames: usize) -> bool {
        self.spent == 0 || self.spent + frames + AFTERMATH <= FRAMES_AT_ONCE
    }

    /// Holds `lines` for so many frames, which must be the same in each trial of a rehearsal.
    pub fn trial(&mut self, lines: Lines, frames: usize) -> Outcome {
        let usual = self.usual.unwrap_or_else(|| {
            self.go_back();
            self.film(PLAIN, self.idle, frames)
        });
        self.usual = Some(usual);
        self.go_back();
        let mut conduct = self.film(KEYED, lines, frames);
        let change = motion::compare(&self.films[KEYED][..frames], &self.films[PLAIN][..frames]);
        let is_halted = conduct.has_stopped(usual) && conduct.has_turned(usual);
        // A step or a blow may keep the program busy, but not for long after the key.
        if conduct.has_stopped(usual) || conduct.has_turned(usual) {
            conduct = self.film(KEYED, self.idle, AFTERMATH);
        }
        let is_busy = match change {
            _ if conduct.is_still => false,
            Change::Sprite { moved, .. } if moved != [0; 2] => true,
            Change::Sprite { .. } | Change::None => conduct.places & !usual.places == 0,
            Change::Scroll(_) | Change::Scene => false,
        };
        Outcome {
            change,
            interrupts: is_halted
                || conduct.has_stopped(usual)
                || conduct.has_turned(usual) && !is_busy,
            pauses: conduct.is_still && conduct.has_turned(usual) && change != Change::Scene,
        }
    }
}

/// What the program did in the later part of a film.
#[derive(Clone, Copy)]
struct Conduct {
    /// Where it read its input.
    places: u64,
    is_still: bool,
}

impl Conduct {
    fn has_stopped(self, usual: Self) -> bool {
        self.is_still && !usual.is_still
    }

    /// Whether it has left many of the places where it usually reads.
    fn has_turned(self, usual: Self) -> bool {
        let [usual, places] = match Reads::own(usual.places) {
            0 => [usual.places, self.places],
            own => [own, Reads::own(self.places)],
        };
        (usual & !places).count_ones() > usual.count_ones() / 3
    }
}
