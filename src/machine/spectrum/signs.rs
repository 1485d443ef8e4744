//! What a program gives away as it runs: the ports and the ROM that it expects, and that it has
//! crashed. All of it goes into the frame's [`Report`], and none of it changes the machine.

use super::board::Board;
use super::memory::BUILT_IN_EXROM;
use super::paging::LOCK;
use crate::chips::z80::Registers;
use crate::machine::address_space::View;
use crate::machine::memory::{PAGE_SIZE, ROM};
use crate::machine::model::Paging;
use crate::machine::{EXROM_ENTRIES, Report, RomKind};

pub const ROM_END: u16 = 0x4000;
/// The ROM's interrupt is over by this tick.
pub const LONGEST_INTERRUPT: u32 = 2400;

const AY_REGISTERS: u8 = 16;

const ERR_NR: u16 = 0x5C3A;
/// OK, STOP, the two BREAKs and STOP in INPUT.
const HARMLESS_REPORTS: [u8; 5] = [0xFF, 0x08, 0x0C, 0x14, 0x10];

/// The second screen, hi-colour, or hi-res in any ink.
pub fn is_timex_mode(port_ff: u8) -> bool {
    matches!(port_ff, 1 | 2) || port_ff & 0xC7 == 6
}

impl Board<'_> {
    #[inline(never)]
    pub(super) fn note_rom_entry(&mut self, address: u16) {
        let (page, address) = (self.memory.map.page_at(address), usize::from(address));
        let index = match page.wrapping_sub(ROM) {
            0 | 1 if self.spec.rom_banks == 1 => address,
            _ if page == BUILT_IN_EXROM && self.spec.paging == Paging::Timex => {
                EXROM_ENTRIES + address % PAGE_SIZE
            }
            _ => return,
        };
        self.report |= self.rom_entries.map_or(Report::empty(), |it| it[index]);
    }

    /// Only a port's usual address counts, and not the others that its device answers.
    pub(super) fn note_port(&mut self, port: u16, written: Option<u8>) {
        self.report |= match (port.to_be_bytes(), written) {
            // Some 48K games write 7F there on their way to the keyboard, and others lock it.
            ([0x7F, 0xFD], Some(value)) if value & LOCK == 0 => Report::PAGES_128K,
            ([0xFF, 0xFD], Some(..AY_REGISTERS)) => Report::SELECTS_128K_AY,
            ([_, 0xF5], Some(..AY_REGISTERS)) => Report::SELECTS_TIMEX_AY,
            // Timex BASIC writes only FF, for silence.
            ([_, 0xF6], None | Some(..=0xFE)) => Report::USES_TIMEX_AY,
            ([_, 0xFF], Some(mode)) if is_timex_mode(mode) => Report::SETS_TIMEX_MODE,
            ([_, 0xFF], Some(mode)) if mode % 8 != 0 => Report::SETS_NO_TIMEX_MODE,
            _ => return,
        };
    }
}

/// Where the ROM at the CPU's address tests and clears the RAM after a restart.
pub fn restarts(cpu: &Registers, kind: RomKind, is_in_editor_rom: bool) -> bool {
    let memory_test = match kind {
        _ if is_in_editor_rom => 0x00C7..0x0200,
        RomKind::Timex => 0x0D42..0x0D55,
        _ => 0x11DC..0x11EF,
    };
    !cpu.iff1 && memory_test.contains(&cpu.pc)
}

/// The CPU has stopped for good, or runs through memory that holds nothing.
pub fn is_lost(cpu: &Registers, memory: View<'_>) -> bool {
    match cpu.halted {
        true => !cpu.iff1,
        false => memory.holds(cpu.pc, &[0; 256]),
    }
}

pub fn has_error_report(memory: View<'_>) -> bool {
    !HARMLESS_REPORTS.contains(&memory.peek(ERR_NR))
}
