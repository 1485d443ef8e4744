//! The CPU's cycles, with the time that each takes on this machine.

use super::basic::CH_ADD;
use super::board::Board;
use super::contention::port_waits;
use super::signs::{LONGEST_INTERRUPT, ROM_END};
use crate::chips::z80::{self, BlockLoad, Bus, FETCH_TICKS, MEMORY_TICKS, Mark, Registers};
use crate::machine::Effort;
use crate::machine::memory::FOOTPRINTS;

/// No instruction has more than 23 ticks. In ROM, at most 7 of them wait, for at most 7 each.
const SLOWEST_INSTRUCTION: u32 = 23 + 7 * 7;
const ACKNOWLEDGE_TICKS: u32 = 7;
/// Nothing drives the data bus during an interrupt, and its pull-ups make it all ones.
const IDLE_BUS: u8 = 0xFF;
const NOP: u8 = 0x00;

/// Returns the tick at which the CPU stopped.
pub fn run(cpu: &mut Registers, board: &mut Board<'_>, ticks: u32, deadline: u32) -> u32 {
    z80::run(cpu, TimedBus::<false>::new(board, ticks, deadline)).finish()
}

/// The same for a machine in which something looks at every fetch.
pub fn run_watched(cpu: &mut Registers, board: &mut Board<'_>, ticks: u32, deadline: u32) -> u32 {
    z80::run(cpu, TimedBus::<true>::new(board, ticks, deadline)).finish()
}

pub fn interrupt(cpu: &mut Registers, board: &mut Board<'_>, ticks: u32) -> u32 {
    z80::interrupt(cpu, TimedBus::<false>::new(board, ticks, 0)).finish()
}

/// Has the compiler lay a path out of the way.
#[cold]
fn rarely() {}

/// The clock is kept here and not on the board, so that it can live in a register of the host.
/// The CPU is compiled apart for a `WATCHED` bus, so that the others pay nothing for it.
struct TimedBus<'a, 'b, const WATCHED: bool> {
    board: &'a mut Board<'b>,
    ticks: u32,
}

impl<'a, 'b, const WATCHED: bool> TimedBus<'a, 'b, WATCHED> {
    fn new(board: &'a mut Board<'b>, ticks: u32, deadline: u32) -> Self {
        board.deadline = deadline;
        Self { board, ticks }
    }

    fn finish(self) -> u32 {
        self.board.catch_up_with_late_writes();
        self.ticks
    }

    /// Then no turn of a loop can be skipped.
    #[inline(always)]
    fn counts_fetches(&self) -> bool {
        WATCHED && !self.board.leaves_footprints
    }

    #[inline(always)]
    fn wait_for_video_chip(&mut self) {
        self.ticks += self.board.delays.at(self.ticks);
    }

    #[inline(always)]
    fn stop_if_cassette_calls(&mut self) {
        if self.board.watch.stopped_for.is_some() {
            self.board.deadline = 0;
        }
    }
}

impl<const WATCHED: bool> Bus for TimedBus<'_, '_, WATCHED> {
    const HAS_PASSAGES: bool = !WATCHED;

    #[inline(always)]
    fn mark_at(&self, address: u16) -> Option<Mark> {
        let place = self.board.memory.map.reading(address);
        if place.is_free_ram() {
            return None;
        }
        rarely();
        self.board.memory.mark_at(place)
    }

    #[inline(always)]
    fn has_time_for(&self, instructions: u32) -> bool {
        self.ticks + instructions * SLOWEST_INSTRUCTION < self.board.deadline
    }

    #[inline(always)]
    fn pass(&mut self, ticks: u32) {
        self.ticks += ticks;
    }

    #[inline(always)]
    fn has_time(&self) -> bool {
        self.ticks < self.board.deadline && (!WATCHED || self.board.fetches_left > 0)
    }

    #[inline(always)]
    fn may_trap(&self, address: u16) -> bool {
        WATCHED && self.board.may_switch_dos(address)
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        let may_trap = self.may_trap(address);
        if WATCHED {
            self.board.fetches_left -= 1;
            self.board.memory.arena[FOOTPRINTS + usize::from(address)] = 1;
        }
        if may_trap && self.board.switch_dos(address) {
            (self.board.calls_stand_in, self.board.deadline) = (true, 0);
            return NOP;
        }
        let memory = &mut self.board.memory;
        let place = memory.map.reading(address);
        if let Some(&mut opcode) = place.free_byte(memory.arena) {
            self.ticks += FETCH_TICKS;
            return opcode;
        }
        rarely();
        self.wait_for_video_chip();
        self.ticks += FETCH_TICKS;
        self.board.memory.arena[place.index()]
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let memory = &mut self.board.memory;
        let place = memory.map.reading(address);
        if let Some(&mut value) = place.free_byte(memory.arena) {
            self.ticks += MEMORY_TICKS;
            return value;
        }
        self.wait_for_video_chip();
        self.ticks += MEMORY_TICKS;
        self.board.contended_byte = self.board.memory.arena[place.index()];
        self.board.contended_byte
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        let memory = &mut self.board.memory;
        // BASIC steps through a program with this pointer, so its text is walked as code is.
        if WATCHED && address == CH_ADD + 1 {
            let character = u16::from_le_bytes([memory.view().peek(CH_ADD), value]);
            memory.arena[FOOTPRINTS + usize::from(character)] = 1;
        }
        let place = memory.map.writing(address);
        if let Some(byte) = place.free_byte(memory.arena) {
            self.ticks += MEMORY_TICKS;
            return *byte = value;
        }
        self.wait_for_video_chip();
        // Every screen is in contended RAM.
        if self.board.beam.is_behind(address, self.ticks) {
            rarely();
            let old = self.board.memory.arena[place.index()];
            self.board.late_writes.note(address, self.ticks, old);
            self.board.deadline = 0;
        }
        self.ticks += MEMORY_TICKS;
        self.board.contended_byte = value;
        self.board.memory.arena[place.index()] = value;
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        let memory = &mut self.board.memory;
        let Some(word) = memory.map.reading(address).free_word(memory.arena) else {
            return u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))]);
        };
        self.ticks += 2 * MEMORY_TICKS;
        u16::from_le_bytes(*word)
    }

    #[inline(always)]
    fn push_word(&mut self, address: u16, value: u16) {
        let (memory, bytes) = (&mut self.board.memory, value.to_le_bytes());
        let Some(word) = memory.map.writing(address).free_word(memory.arena) else {
            self.write(address.wrapping_add(1), bytes[1]);
            return self.write(address, bytes[0]);
        };
        self.ticks += 2 * MEMORY_TICKS;
        *word = bytes;
    }

    #[inline(always)]
    fn repeat_load(&mut self, load: BlockLoad) -> u16 {
        if self.counts_fetches() {
            return 0;
        }
        let repeats = self.board.repeat_load(load, self.ticks);
        self.ticks += u32::from(repeats) * BlockLoad::TICKS;
        repeats
    }

    #[inline(always)]
    fn skip_turns(&mut self, addresses: [u16; 3], ticks_a_turn: u32, most: u8) -> u8 {
        let is_contended = |&it: &u16| self.board.memory.map.reading(it).is_contended();
        if self.counts_fetches() || addresses.iter().any(is_contended) {
            return 0;
        }
        let time_left = self.board.deadline.saturating_sub(self.ticks);
        let turns = (time_left / ticks_a_turn).min(most.into());
        self.ticks += turns * ticks_a_turn;
        self.board.effort.spare(turns * ticks_a_turn);
        turns as u8
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, ticks: u32) {
        if self.board.memory.map.is_contended_when_idle(address) {
            for _ in 0..ticks {
                self.wait_for_video_chip();
                self.ticks += 1;
            }
        } else {
            self.ticks += ticks;
        }
    }

    #[inline(always)]
    fn idle_after_refresh(&mut self, i: u8, _r: u8, ticks: u32) {
        if self.board.is_contended_page(i) {
            rarely();
            return self.idle(u16::from_be_bytes([i, 0]), ticks);
        }
        self.ticks += ticks;
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        if WATCHED && let Some(value) = self.board.playback.input() {
            [.., self.ticks] = self.board.port_cycle(port, self.ticks);
            return value;
        }
        let value;
        (value, self.ticks) = self.board.input_cycle(port, self.ticks);
        self.stop_if_cassette_calls();
        value
    }

    /// Only the keyboard's port has a use for the high byte. The ROM's interrupt scans it whatever
    /// the program wants, so that is all one read.
    #[inline(always)]
    fn note_input(&mut self, pc: u16, port: u16) {
        let is_routine = pc < ROM_END && self.ticks < LONGEST_INTERRUPT;
        let is_telling = port & 1 == 0 && !is_routine;
        self.board.reads.note(pc, if is_telling { port } else { 0 });
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.ticks = self.board.output_cycle(port, value, self.ticks);
        self.stop_if_cassette_calls();
    }

    /// Snow may begin.
    #[inline(always)]
    fn note_refresh_page(&mut self, i: u8) {
        if self.board.is_contended_page(i) {
            self.board.deadline = 0;
        }
    }

    /// The ROM's own calls say nothing of a program, but its jumps through a register may.
    #[inline(always)]
    fn note_jump(&mut self, from: Option<u16>, to: u16) {
        if to < ROM_END && from.is_none_or(|from| from >= ROM_END) {
            self.board.note_rom_entry(to);
        }
    }

    fn acknowledge(&mut self) -> u8 {
        self.ticks += ACKNOWLEDGE_TICKS;
        IDLE_BUS
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.board.memory.view().peek(address)
    }

    #[inline(always)]
    fn fetch_until_deadline(&mut self, address: u16) -> u32 {
        if WATCHED && self.board.playback.is_playing() {
            let fetches = std::mem::take(&mut self.board.fetches_left) as u32;
            self.ticks += fetches * FETCH_TICKS;
            return fetches;
        }
        let place = self.board.memory.map.reading(address);
        let (fetches, end) = (self.board).halted_fetches(place, self.ticks, self.board.deadline);
        self.board.effort.spare(end - self.ticks);
        self.ticks = end;
        fetches
    }
}

impl Board<'_> {
    /// Whether the addresses with this high byte stop the CPU even with no request for memory.
    #[inline(always)]
    pub fn is_contended_page(&self, high_byte: u8) -> bool {
        (self.memory.map).is_contended_when_idle(u16::from_be_bytes([high_byte, 0]))
    }

    /// The tick at which each of a port cycle's four ticks ends.
    #[inline(always)]
    pub(super) fn port_cycle(&self, port: u16, mut t: u32) -> [u32; 4] {
        let tick = |waits| {
            t += if waits { self.delays.at(t) } else { 0 } + 1;
            t
        };
        // Spelt out, each case is compiled with its pattern known.
        match (
            self.memory.map.is_contended_when_idle(port),
            self.holds_back(port),
        ) {
            (false, false) => port_waits(false, false).map(tick),
            (false, true) => port_waits(false, true).map(tick),
            (true, false) => port_waits(true, false).map(tick),
            (true, true) => port_waits(true, true).map(tick),
        }
    }

    /// The CPU takes the byte in the last tick.
    #[inline(never)]
    fn input_cycle(&mut self, port: u16, t: u32) -> (u8, u32) {
        let [.., end] = self.port_cycle(port, t);
        self.effort.add(Effort::PORT_ACCESS);
        (self.read_port(port, end - 1), end)
    }

    /// The device has the byte after the first tick.
    #[inline(never)]
    fn output_cycle(&mut self, port: u16, value: u8, t: u32) -> u32 {
        let [written, .., end] = self.port_cycle(port, t);
        self.effort.add(Effort::PORT_ACCESS);
        self.write_port(port, value, written);
        end
    }
}
