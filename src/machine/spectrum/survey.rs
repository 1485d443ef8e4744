//! Runs a copy of the machine for the automatic pad, and finds the keys that its program tests.
//!
//! The ROM scans the keyboard at each interrupt, whether or not the program wants that. A key makes
//! the scan take longer, which would change the course of any game that takes its dice from time.

use super::basic;
use super::frame::Frame;
use super::memory::{DOCK, EXROM};
use super::port_fe::Watch;
use super::signs::{LONGEST_INTERRUPT, ROM_END};
use crate::machine::memory::FOOTPRINTS;
use crate::machine::model::Paging;
use crate::machine::{Key, Keys, Tested, Wanted};

/// The start of BASIC's table of keywords, which a cartridge that is a Spectrum's ROM has too.
const KEYWORDS: (u16, &[u8]) = (0x0095, b"\xBFRN\xC4");

impl Frame<'_> {
    /// Below this address the code is BASIC's. A game on a cartridge takes its place.
    fn rom_end(&self) -> u16 {
        let memory = self.board.memory.view();
        let may_be_cartridge = self.board.spec.paging == Paging::Fixed
            || (DOCK..EXROM).contains(&memory.map.page_at(0));
        if may_be_cartridge && !memory.holds(KEYWORDS.0, KEYWORDS.1) {
            0
        } else {
            ROM_END
        }
    }

    /// Runs a frame in which the ROM's interrupt always takes the same time, and is left out of any
    /// census. Returns whether it came.
    pub fn run_evenly(&mut self) -> bool {
        let (could_be_interrupted, rom_end) = (self.cpu.iff1, self.rom_end());
        self.run_start(Wanted::default());
        let is_in_rom = |frame: &Self| !frame.cpu.iff1 && frame.cpu.pc < rom_end;
        let rom_scans = could_be_interrupted && is_in_rom(self);
        if rom_scans {
            let (census, r) = (self.census.take(), self.cpu.r);
            self.board.watch = Watch::new(true);
            while is_in_rom(self) && self.ticks < LONGEST_INTERRUPT {
                self.run_until(self.ticks + 1);
            }
            self.board.watch = Watch::new(census.is_none());
            (self.census, self.cpu.r) = (census, r);
            self.ticks = self.ticks.max(LONGEST_INTERRUPT);
        }
        // The video chip is never in the way, as nobody sees the picture.
        self.run_until(self.board.frame_ticks());
        self.end();
        // Every key takes the ROM through its scan and its tables, which says nothing of the game.
        self.board.memory.arena[FOOTPRINTS..][..rom_end.into()].fill(0);
        rom_scans
    }

    pub fn find_tested_keys(&mut self, frames: usize) -> Tested {
        (self.census, self.board.leaves_footprints) = (Some(Box::default()), true);
        let rom_scans = (0..frames).fold(false, |any, _| self.run_evenly() | any);
        let rom_end = self.rom_end();
        let mut tested = self.census.take().unwrap_or_default().tested(rom_end);
        let controls = tested.keys - Keys::from_iter([Key::CAPS_SHIFT, Key::SPACE]);
        let lacks_controls = controls.len() < Tested::FEWEST_CONTROLS;
        tested.scans |= rom_scans
            && match tested.is_basic {
                true => basic::may_peek_at_keys(self.board.memory.view()),
                false => lacks_controls,
            };
        if tested.scans && (tested.is_basic || lacks_controls && self.cpu.pc < rom_end) {
            tested.named = self.named_keys();
        }
        tested
    }

    /// Those of the lines that have just run, or else of the whole listing.
    fn named_keys(&self) -> Keys {
        let memory = &self.board.memory;
        let has_run = |at| memory.arena[FOOTPRINTS + usize::from(at)] != 0;
        match basic::named_keys(memory.view(), has_run) {
            keys if keys.len() >= 2 => keys,
            _ => basic::named_keys(memory.view(), |_| true),
        }
    }
}
