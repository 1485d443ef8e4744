//! A copy of the machine, that can be run a little way into the future again and again.
//!
//! The copy has no tape, no printer and no sound, so nothing that it does is kept or heard.

use super::actor::Actor;
use super::films::{Films, Script};
use super::look::Look;
use super::start::Start;
use super::traces::{Sketch, count_footprints};
use super::trials::Trials;
use crate::firmware::ROM_ENTRIES;
use crate::machine::memory::Memory;
use crate::machine::{self, CpuSpeed, Lines, Machine, Setup};
use crate::state::Sections;

/// The player's machine.
#[derive(Clone, Copy)]
pub struct Original<'a> {
    pub machine: &'a dyn Machine,
    pub memory: &'a Memory,
    /// Its input with nothing pressed.
    pub idle: Lines,
}

struct Double {
    machine: Box<dyn Machine>,
    memory: Memory,
    films: Films,
}

impl Double {
    fn kept<'a>(place: &'a mut Option<Self>, original: Original<'_>) -> &'a mut Self {
        place.take_if(|it| it.machine.model() != original.machine.model());
        place.get_or_insert_with(|| Self::of(original))
    }

    fn actor<'a>(&'a mut self, start: Sections<'a>, idle: Lines) -> (Actor<'a>, &'a mut Films) {
        let actor = Actor {
            machine: self.machine.as_mut(),
            memory: &mut self.memory,
            start,
            idle,
            effort: 0,
        };
        (actor, &mut self.films)
    }

    fn of(original: Original<'_>) -> Self {
        let (roms, mut memory) = (&original.machine.roms(original.memory), Memory::default());
        let setup = Setup {
            model: original.machine.model(),
            roms,
            hardware: original.machine.hardware(),
            cartridge: None,
            snapshot: None,
            rom_entries: &ROM_ENTRIES,
        };
        Self {
            machine: machine::power_on(&setup, &mut memory),
            memory,
            films: Films::new(),
        }
    }
}

/// The copy and its films follow from the start, so they are not in the state.
#[derive(Default)]
pub struct Stage {
    double: Option<Double>,
    pub start: Start,
}

impl Stage {
    /// Makes the copy now, so that no frame of play has that to do as well.
    pub fn prepare(&mut self, machine: &dyn Machine, memory: &Memory) {
        let idle = Lines::default();
        self.look(
            Original {
                machine,
                memory,
                idle,
            },
            0,
            false,
        );
    }

    /// Whether a joystick is read is for the caller to say, who has seen more frames.
    pub fn look(&mut self, original: Original<'_>, frames: usize, reads_joystick: bool) -> Look {
        let now = self.start.present(original.machine, original.memory);
        let (mut actor, _) = Double::kept(&mut self.double, original).actor(now, original.idle);
        actor.go_back();
        Look {
            tested: (actor.machine).find_tested_keys(actor.memory, actor.idle, frames),
            code: Sketch::of_code(actor.footprints()),
            instructions: count_footprints(actor.footprints()),
            reads_joystick,
        }
    }

    pub fn trials(&mut self, original: Original<'_>, script: Script) -> Trials<'_> {
        let (double, is_new) = (
            Double::kept(&mut self.double, original),
            !self.start.is_held(),
        );
        let restores = |start| {
            (double.machine)
                .restore(&start, &mut double.memory, Some(CpuSpeed::X1))
                .is_ok()
        };
        if !self.start.sections().is_some_and(restores) {
            self.start.take(original.machine, original.memory);
        }
        let start = self.start.sections().expect("the start is sound");
        let (mut actor, films) = double.actor(start, original.idle);
        if is_new || !films.is_ready(&actor, script) {
            films.shoot(&mut actor, script);
        }
        if !is_new {
            // A peer that has not just loaded a state still had the film, and must count the same work.
            actor.effort = 0;
        }
        Trials::new(actor, films)
    }
}
