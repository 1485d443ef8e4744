//! Finds what a program does with the bits that it has read from port FE. Two copies of the CPU
//! repeat the read, one with some bits changed, and run on side by side until the difference is plain.

use arrayvec::ArrayVec;

use super::address_space::View;
use super::keys::Key;
use crate::chips::z80::{self, Bus, Registers};

/// Enough to scan the whole keyboard, and to begin on it again.
const MOST_READS: u8 = 12;
const MOST_INSTRUCTIONS: usize = 160;
const MOST_BYTES_WRITTEN: usize = 32;

const IN_A: u8 = 0xDB;
const PREFIX_ED: u8 = 0xED;

/// What becomes of a change in the byte read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It is gone, at this step.
    Forgotten(usize),
    /// It stays in a register or in memory, while the program goes on reading or does other things.
    Kept { reads_on: bool },
    /// The program takes another path, at this step.
    Turn(usize),
}

/// A copy of the CPU, about to repeat its read.
#[derive(Clone)]
pub struct Trial<'a> {
    cpu: Registers,
    bus: TrialBus<'a>,
}

impl<'a> Trial<'a> {
    pub fn new(cpu: &Registers, memory: View<'a>, value: u8) -> Self {
        // Every `IN` has two bytes, but one that repeats has already gone back to its start.
        let start = cpu.pc.wrapping_sub(2);
        let has_ended = matches!(memory.peek(start), IN_A | PREFIX_ED);
        Self {
            cpu: Registers {
                pc: if has_ended { start } else { cpu.pc },
                ..*cpu
            },
            bus: TrialBus {
                memory,
                written: ArrayVec::new(),
                value,
                changed_bits: 0,
                held: None,
                reads: 0,
            },
        }
    }

    /// The addresses that a program goes through from here while a key is held, and these bytes of
    /// its memory tell of that too.
    pub fn path_with_key(
        cpu: &Registers,
        memory: View<'a>,
        key: Key,
        bytes: [(u16, u8); 2],
    ) -> impl Iterator<Item = u16> {
        let mut trial = Self::new(cpu, memory, u8::MAX);
        (trial.cpu.pc, trial.bus.held) = (cpu.pc, Some(key));
        trial.bus.written.extend(bytes);
        std::iter::from_fn(move || {
            trial.step();
            (!trial.cpu.halted && !trial.bus.written.is_full()).then_some(trial.cpu.pc)
        })
    }

    fn step(&mut self) {
        z80::step(&mut self.cpu, &mut self.bus);
    }

    /// All that later instructions depend on, but for R.
    fn state(&self) -> (Registers, &[(u16, u8)]) {
        (
            Registers {
                r: 0,
                memptr: 0,
                ..self.cpu
            },
            &self.bus.written,
        )
    }

    pub fn effect_of(&self, changed_bits: u8) -> Effect {
        let (mut plain, mut changed) = (self.clone(), self.clone());
        changed.bus.changed_bits = changed_bits;
        for step in 0..MOST_INSTRUCTIONS {
            plain.step();
            changed.step();
            if plain.cpu.pc != changed.cpu.pc {
                return Effect::Turn(step);
            } else if plain.state() == changed.state() {
                return Effect::Forgotten(step);
            } else if plain.bus.reads > MOST_READS {
                return Effect::Kept { reads_on: true };
            } else if plain.cpu.halted {
                break;
            }
        }
        Effect::Kept { reads_on: false }
    }

    /// Whether the program does just the same with either key held.
    pub fn confuses(&self, keys: [Key; 2]) -> bool {
        let [mut one, mut other] = [self.clone(), self.clone()];
        [one.bus.held, other.bus.held] = keys.map(Some);
        let keeps_step = (0..MOST_INSTRUCTIONS).all(|_| {
            one.step();
            other.step();
            one.cpu.pc == other.cpu.pc
        });
        keeps_step && one.state() == other.state()
    }

    /// Whether the program comes back to this read just as it left it.
    pub fn waits_without_counting(mut self) -> bool {
        let mut after_read = || {
            let reads = self.bus.reads;
            (0..MOST_INSTRUCTIONS).find(|_| {
                self.step();
                self.bus.reads > reads
            });
            self.clone()
        };
        // The first turn settles whatever the loop does not carry round.
        let [_, once, twice] = [(); 3].map(|()| after_read());
        once.state() == twice.state()
    }
}

/// Reads the machine's memory, but keeps its writes to itself and takes no time.
#[derive(Clone)]
struct TrialBus<'a> {
    memory: View<'a>,
    written: ArrayVec<(u16, u8), MOST_BYTES_WRITTEN>,
    /// What every port gives, and the bits that differ in the first read.
    value: u8,
    changed_bits: u8,
    held: Option<Key>,
    /// Of the ULA's port, which is any even one.
    reads: u8,
}

impl Bus for &mut TrialBus<'_> {
    fn has_time(&self) -> bool {
        false
    }

    #[inline(never)]
    fn peek(&self, address: u16) -> u8 {
        let written = self.written.iter().find(|&&(at, _)| at == address);
        written.map_or_else(|| self.memory.peek(address), |&(_, value)| value)
    }

    fn fetch(&mut self, address: u16) -> u8 {
        self.peek(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.peek(address)
    }

    /// Both copies lose the same writes when there is no more room.
    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        match self.written.iter_mut().find(|(at, _)| *at == address) {
            Some((_, byte)) => *byte = value,
            None => _ = self.written.try_push((address, value)),
        }
    }

    fn idle(&mut self, _: u16, _: u32) {}

    fn input(&mut self, port: u16) -> u8 {
        self.reads = self.reads.saturating_add((port & 1 == 0).into());
        let pressed = match self.held.map(Key::wiring) {
            Some((half_row, bit)) if port & (0x100 << half_row | 1) == 0 => bit,
            _ => 0,
        };
        self.value & !pressed ^ std::mem::take(&mut self.changed_bits)
    }

    fn output(&mut self, _: u16, _: u8) {}

    fn acknowledge(&mut self) -> u8 {
        0xFF
    }
}
