//! Stretches of instructions that are compiled as one function.
//!
//! Code in ROM never changes, so it can be recognised once. Within a passage nothing is fetched or
//! dispatched, the deadline is looked at only at the start, and the compiler drops the flags that
//! nothing reads. Each instruction is still the one in the opcode tables, with all its cycles.
//!
//! The build script cuts the passages from Sinclair BASIC, and lists them in a call of the macro
//! `passages!`. They hold no address in ROM, so they serve any version of BASIC, wherever that has
//! moved a routine.

use super::cpu::Cpu;
use super::{Bus, Mark, NO_PASSAGE};

/// An instruction: the bytes that it must have, and how many follow that may be anything.
type Pattern = (&'static [u8], usize);

macro_rules! passages {
    (at most $most:literal: $([$(($bytes:expr, $free:literal))*])*) => {
        /// The most that the CPU may make once the bus is out of time: two an instruction.
        pub const MOST_WRITES_AT_ONCE: usize = 2 * $most;

        /// In the order of their first bytes.
        static PASSAGES: &[&[Pattern]] = &[$(&[$((&$bytes, $free)),*]),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/passages.rs"));

fn begins_with(code: &[u8], passage: &[Pattern]) -> bool {
    let rest = (passage.iter()).try_fold(code, |code, &(bytes, free)| {
        code.strip_prefix(bytes)?.get(free..)
    });
    rest.is_some()
}

/// Marks each place in `rom` with the longest passage that begins there.
pub fn mark_passages(rom: &[u8], marks: &mut [Mark]) {
    let first_with: [usize; 257] =
        std::array::from_fn(|byte| PASSAGES.partition_point(|it| usize::from(it[0].0[0]) < byte));
    for (at, mark) in marks.iter_mut().enumerate() {
        let byte = usize::from(rom[at]);
        let longest = (first_with[byte]..first_with[byte + 1])
            .filter(|&index| begins_with(&rom[at..], PASSAGES[index]))
            .max_by_key(|&index| PASSAGES[index].len());
        *mark = longest.map_or(NO_PASSAGE, |index| 1 + index as Mark);
    }
}

/// The opcode after a prefix, or 0 if there is none.
pub const fn after_prefix(bytes: &[u8]) -> u8 {
    match *bytes {
        [0xCB | 0xDD | 0xED | 0xFD, opcode, ..] => opcode,
        _ => 0,
    }
}

impl<B: Bus> Cpu<'_, B> {
    /// Runs the instruction whose known `bytes` begin with `FIRST`.
    #[inline(always)]
    pub fn perform<const FIRST: u8, const AFTER_PREFIX: u8>(self, bytes: &'static [u8]) -> Self {
        let mut cpu = Self::new(self.regs, self.bus, self.cursor);
        (cpu.known, cpu.prefix_is_iy) = (Some(bytes), FIRST == 0xFD);
        cpu.fetch_opcode();
        if matches!(FIRST, 0xCB | 0xDD | 0xED | 0xFD) {
            cpu.fetch_opcode();
        }
        match FIRST {
            0xCB => cpu.bit_instruction::<AFTER_PREFIX>(AFTER_PREFIX),
            0xED => cpu.extended::<AFTER_PREFIX>(),
            0xDD | 0xFD => cpu.execute::<AFTER_PREFIX, true>(),
            _ => cpu.execute::<FIRST, false>(),
        }
        cpu.regs.last = cpu.trace;
        cpu
    }
}
