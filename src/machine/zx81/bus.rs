//! The CPU's machine cycles, with the ULA's WAIT.

use super::board::{Board, Stop};
use super::keyboard::BREAK_TEST;
use super::ramtop::AFTER_REPORT_4;
use super::ula::HSYNC_TICKS;
use crate::chips::z80::Bus;

const NOP: u8 = 0x00;
/// BASIC steps through a program with this pointer, so its text is walked as code is.
const CH_ADD: u16 = 0x4016;
/// How far into a cycle the CPU looks at WAIT.
pub const MEMORY_SAMPLE: i32 = 1;
const PORT_SAMPLE: i32 = 2;

pub struct TimedBus<'a, 'b> {
    pub board: &'a mut Board<'b>,
    pub ticks: i32,
}

impl TimedBus<'_, '_> {
    #[inline(always)]
    fn cycle(&mut self, sample: i32, length: i32) {
        // The CPU is stopped at each NMI, so there is only ever one WAIT for it to meet.
        let into_wait = (self.ticks + sample).wrapping_sub(self.board.next_wait);
        if (0..HSYNC_TICKS).contains(&into_wait) {
            self.ticks += HSYNC_TICKS - into_wait;
        }
        self.ticks += length;
    }
}

impl Bus for TimedBus<'_, '_> {
    #[inline(always)]
    fn has_time(&self) -> bool {
        self.ticks < self.board.deadline
    }

    /// A character's pixels depend on register R, so the frame's loop shows it.
    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        let (t, (code, is_character)) = (self.ticks, self.board.opcode(address));
        self.cycle(MEMORY_SAMPLE, 4);
        if is_character {
            self.board.stop = Some(Stop::Character { t, address });
            self.board.deadline = 0;
            return NOP;
        }
        self.board.leave_footprint(address);
        code
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(MEMORY_SAMPLE, 3);
        self.board.memory().peek(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(MEMORY_SAMPLE, 3);
        self.board.poke(address, value);
        if address == CH_ADD + 1 {
            (self.board).leave_footprint(self.board.memory().peek_word(CH_ADD));
        }
    }

    #[inline(always)]
    fn idle(&mut self, _address: u16, ticks: u32) {
        self.ticks += ticks as i32;
    }

    #[inline(always)]
    fn note_input(&mut self, pc: u16, _port: u16) {
        self.board.tests_break = pc == BREAK_TEST;
    }

    fn input(&mut self, port: u16) -> u8 {
        self.cycle(PORT_SAMPLE, 4);
        self.board.input(self.ticks - 1, port)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.cycle(PORT_SAMPLE, 4);
        self.board.output(self.ticks - 1, port, value);
    }

    #[inline(always)]
    fn note_jump(&mut self, from: Option<u16>, _to: u16) {
        if from == Some(AFTER_REPORT_4) {
            (self.board.stop, self.board.deadline) = (Some(Stop::OutOfMemory), 0);
        }
    }

    fn acknowledge(&mut self) -> u8 {
        self.board.circuits.ula.acknowledge(self.ticks);
        self.ticks += 7;
        u8::MAX
    }

    /// The CPU looks ahead only at opcodes.
    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        match self.board.opcode(address) {
            (_, true) => NOP,
            (opcode, false) => opcode,
        }
    }

    /// The interrupt depends on register R, which the frame's loop watches from here on.
    #[inline(always)]
    fn note_interrupts_enabled(&mut self) {
        self.board.deadline = 0;
    }

    /// For the same reason, that loop counts a halted CPU's fetches.
    #[inline(always)]
    fn fetch_until_deadline(&mut self, _address: u16) -> u32 {
        self.board.deadline = 0;
        0
    }
}
