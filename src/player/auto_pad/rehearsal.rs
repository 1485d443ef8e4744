//! A copy of the machine, that can be run a little way into the future again and again.
//!
//! The copy has no tape, no printer and no sound, so nothing that it does is kept or heard.

use super::actor::Actor;
use super::look::Look;
use super::traces::{Sketch, count_footprints};
use super::trials::{Films, Trials};
use crate::firmware::ROM_ENTRIES;
use crate::machine::memory::Memory;
use crate::machine::{self, Effort, Lines, Machine, Setup};
use crate::state::{NewState, Sections};

/// The copy and what is kept of its runs. They are made anew for each frame's work, so none is in
/// the state.
#[derive(Default)]
pub struct Stage {
    copy: Option<(Box<dyn Machine>, Memory, Films)>,
    state: Vec<u8>,
}

/// One frame's work with the copy.
pub struct Rehearsal<'a> {
    actor: Actor<'a>,
    films: &'a mut Films,
}

impl Stage {
    pub fn set(&mut self, original: &dyn Machine, memory: &Memory, idle: Lines) -> Rehearsal<'_> {
        self.copy
            .take_if(|(copy, ..)| copy.model() != original.model());
        let (machine, spare, films) = self.copy.get_or_insert_with(|| {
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
            (machine::power_on(&setup, &mut spare), spare, Films::new())
        });
        NewState::write(&mut self.state, |state| {
            memory.save(state);
            original.save(state);
        });
        let actor = Actor {
            machine: machine.as_mut(),
            memory: spare,
            start: Sections::of(&self.state).expect("the state has just been written"),
            idle,
            effort: 0,
        };
        Rehearsal { actor, films }
    }
}

impl<'a> Rehearsal<'a> {
    /// The work done so far, in frames of a busy program.
    pub fn spent(&self) -> u32 {
        self.actor.effort.div_ceil(Effort::BUSY_FRAME)
    }

    /// Whether a joystick is read is for the caller to say, who has seen more frames.
    pub fn look(&mut self, frames: usize, reads_joystick: bool) -> Look {
        let actor = &mut self.actor;
        actor.go_back();
        let tested = (actor.machine).find_tested_keys(actor.memory, actor.idle, frames);
        actor.effort += frames as u32 * Effort::BUSY_FRAME;
        Look {
            tested,
            code: Sketch::of_code(actor.footprints()),
            instructions: count_footprints(actor.footprints()),
            reads_joystick,
        }
    }

    /// Trials of so many frames each.
    pub fn trials(&mut self, frames: usize, is_basic: bool) -> Trials<'_, 'a> {
        Trials::new(&mut self.actor, self.films, frames, is_basic)
    }
}
