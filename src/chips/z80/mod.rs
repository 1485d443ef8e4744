//! The Zilog Z80 (NMOS), with its undocumented opcodes and flags, MEMPTR and Q.
//!
//! The CPU knows no machine and no clock. It says what it does on its pins through [`Bus`], one
//! call for each machine cycle, and the bus keeps the time.
//!
//! [`decode`], [`extended`] and [`bits`] are the opcode tables. [`dispatch`] has the compiler make
//! a small function of each entry, which is why nearly every method here is inlined. [`passages`]
//! has it do the same for whole stretches of BASIC's ROM.

mod arithmetic;
mod bits;
mod block;
mod cpu;
mod cursor;
mod decode;
mod delays;
mod dispatch;
mod extended;
pub mod flags;
mod jumps;
mod loads;
mod passages;
mod registers;
mod run;
pub mod shape;
#[cfg(test)]
mod tests;

pub use passages::{MOST_WRITES_AT_ONCE, mark_passages};
pub use registers::{LastInstruction, Registers};
pub use run::{interrupt, non_maskable_interrupt, run, step};

pub const FETCH_TICKS: u32 = 4;
pub const MEMORY_TICKS: u32 = 3;

/// What begins at an address in ROM: the number of a passage, counted from 1.
pub type Mark = u16;
pub const NO_PASSAGE: Mark = 0;

/// An `LDIR` or `LDDR` at `pc` that has been fetched, and has more than `repeats` bytes to go.
#[derive(Clone, Copy)]
pub struct BlockLoad {
    pub pc: u16,
    pub source: u16,
    pub target: u16,
    /// 1 or -1.
    pub direction: i16,
    pub repeats: u16,
}

impl BlockLoad {
    /// From one repeat to the next, if nothing holds the CPU back.
    pub const TICKS: u32 = 21;
}

/// What the CPU is wired to. Each cycle takes at least the ticks named.
///
/// It is passed by value from one instruction to the next, so it should be at most two words.
pub trait Bus {
    /// The passages are compiled only for a bus that gives [marks](Self::mark_at).
    const HAS_PASSAGES: bool = false;

    /// Whether another instruction may start.
    fn has_time(&self) -> bool;
    /// An opcode fetch and the refresh after it: 4 ticks.
    fn fetch(&mut self, address: u16) -> u8;
    /// 3 ticks.
    fn read(&mut self, address: u16) -> u8;
    /// 3 ticks.
    fn write(&mut self, address: u16, value: u8);
    /// Ticks of internal work, with `address` left on the bus but no request for it.
    fn idle(&mut self, address: u16, ticks: u32);
    /// 4 ticks.
    fn input(&mut self, port: u16) -> u8;
    /// 4 ticks.
    fn output(&mut self, port: u16, value: u8);
    /// The start of an interrupt, which reads a byte from the data bus: 7 ticks.
    fn acknowledge(&mut self) -> u8;
    /// The byte that a read would give. Takes no time.
    fn peek(&self, address: u16) -> u8;

    /// Ticks of internal work straight after an opcode fetch, with I and R still on the bus.
    #[inline(always)]
    fn idle_after_refresh(&mut self, i: u8, r: u8, ticks: u32) {
        self.idle(u16::from_be_bytes([i, r]), ticks);
    }

    /// Two reads, of the low byte and then the high.
    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    /// Two writes to the stack: the high byte after `address`, and then the low byte there.
    #[inline(always)]
    fn push_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.write(address.wrapping_add(1), high);
        self.write(address, low);
    }

    /// Whether a fetch from here may do more than read a byte.
    #[inline(always)]
    fn may_trap(&self, _address: u16) -> bool {
        false
    }

    /// What begins at an address, if that is in ROM where nothing holds the CPU back.
    #[inline(always)]
    fn mark_at(&self, _address: u16) -> Option<Mark> {
        None
    }

    /// Whether so many instructions would all start in time, however long each was held back.
    #[inline(always)]
    fn has_time_for(&self, _instructions: u32) -> bool {
        false
    }

    /// Cycles at a passage's own addresses, which take just their time.
    #[inline(always)]
    fn pass(&mut self, _ticks: u32) {}

    /// May make some repeats of an `LDIR` or `LDDR` at once, and returns how many. There must be
    /// time for another, and none may write to the instruction.
    #[inline(always)]
    fn repeat_load(&mut self, _load: BlockLoad) -> u16 {
        0
    }

    /// May pass over some turns of a loop that only counts, and returns how many. Each makes
    /// its cycles at `addresses`, and there must be time for all of it.
    #[inline(always)]
    fn skip_turns(&mut self, _addresses: [u16; 3], _ticks_a_turn: u32, _most: u8) -> u8 {
        0
    }

    /// The instruction that ends at `pc` is about to read a port.
    #[inline(always)]
    fn note_input(&mut self, _pc: u16, _port: u16) {}

    /// Register I has been loaded. Every refresh puts it on the high half of the address bus.
    #[inline(always)]
    fn note_refresh_page(&mut self, _i: u8) {}

    /// A `JP` or `CALL` is taken. `from` is the address after it, unless the target came from a
    /// register.
    #[inline(always)]
    fn note_jump(&mut self, _from: Option<u16>, _to: u16) {}

    /// An `EI` has been executed.
    #[inline(always)]
    fn note_interrupts_enabled(&mut self) {}

    /// Fetches from `address`, as a halted CPU does, until time is up. Returns how often.
    #[inline(always)]
    fn fetch_until_deadline(&mut self, address: u16) -> u32 {
        let mut fetches = 0;
        while self.has_time() {
            self.fetch(address);
            fetches += 1;
        }
        fetches
    }
}
