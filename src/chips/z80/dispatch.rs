//! From an opcode, or the mark of a [passage](super::passages), to its code.
//!
//! Each opcode has a function of its own, which ends by fetching the next opcode and calling that
//! one's function. The optimiser makes the call a jump, so PC and the clock never leave the host's
//! registers, and the host predicts each jump from the instruction that it ends.

use super::bits::without_bit_number;
use super::cpu::Cpu;
use super::cursor::Cursor;
use super::decode::takes_index;
use super::delays::may_be_delay;
use super::passages::after_prefix;
use super::{Bus, LastInstruction, Mark, Registers};

/// It takes four words, which is as many as Windows and 32-bit ARM pass in registers.
type Handler<B> = fn(&mut Registers, B, Cursor) -> B;

/// A reference to 256 handlers: `$handler`, with `$name` a constant from 0 to 255.
macro_rules! table {
    ($name:ident => $handler:expr) => {
        table!(@entries $name, $handler,
            0x00 0x01 0x02 0x03 0x04 0x05 0x06 0x07 0x08 0x09 0x0A 0x0B 0x0C 0x0D 0x0E 0x0F
            0x10 0x11 0x12 0x13 0x14 0x15 0x16 0x17 0x18 0x19 0x1A 0x1B 0x1C 0x1D 0x1E 0x1F
            0x20 0x21 0x22 0x23 0x24 0x25 0x26 0x27 0x28 0x29 0x2A 0x2B 0x2C 0x2D 0x2E 0x2F
            0x30 0x31 0x32 0x33 0x34 0x35 0x36 0x37 0x38 0x39 0x3A 0x3B 0x3C 0x3D 0x3E 0x3F
            0x40 0x41 0x42 0x43 0x44 0x45 0x46 0x47 0x48 0x49 0x4A 0x4B 0x4C 0x4D 0x4E 0x4F
            0x50 0x51 0x52 0x53 0x54 0x55 0x56 0x57 0x58 0x59 0x5A 0x5B 0x5C 0x5D 0x5E 0x5F
            0x60 0x61 0x62 0x63 0x64 0x65 0x66 0x67 0x68 0x69 0x6A 0x6B 0x6C 0x6D 0x6E 0x6F
            0x70 0x71 0x72 0x73 0x74 0x75 0x76 0x77 0x78 0x79 0x7A 0x7B 0x7C 0x7D 0x7E 0x7F
            0x80 0x81 0x82 0x83 0x84 0x85 0x86 0x87 0x88 0x89 0x8A 0x8B 0x8C 0x8D 0x8E 0x8F
            0x90 0x91 0x92 0x93 0x94 0x95 0x96 0x97 0x98 0x99 0x9A 0x9B 0x9C 0x9D 0x9E 0x9F
            0xA0 0xA1 0xA2 0xA3 0xA4 0xA5 0xA6 0xA7 0xA8 0xA9 0xAA 0xAB 0xAC 0xAD 0xAE 0xAF
            0xB0 0xB1 0xB2 0xB3 0xB4 0xB5 0xB6 0xB7 0xB8 0xB9 0xBA 0xBB 0xBC 0xBD 0xBE 0xBF
            0xC0 0xC1 0xC2 0xC3 0xC4 0xC5 0xC6 0xC7 0xC8 0xC9 0xCA 0xCB 0xCC 0xCD 0xCE 0xCF
            0xD0 0xD1 0xD2 0xD3 0xD4 0xD5 0xD6 0xD7 0xD8 0xD9 0xDA 0xDB 0xDC 0xDD 0xDE 0xDF
            0xE0 0xE1 0xE2 0xE3 0xE4 0xE5 0xE6 0xE7 0xE8 0xE9 0xEA 0xEB 0xEC 0xED 0xEE 0xEF
            0xF0 0xF1 0xF2 0xF3 0xF4 0xF5 0xF6 0xF7 0xF8 0xF9 0xFA 0xFB 0xFC 0xFD 0xFE 0xFF)
    };
    (@entries $name:ident, $handler:expr, $($opcode:literal)*) => {
        const {
            &[$({
                const $name: u8 = $opcode;
                $handler
            }),*]
        }
    };
}

macro_rules! passages {
    (at most $most:literal: $([$(($bytes:expr, $free:literal))*])*) => {
        #[inline(always)]
        fn passage<B: Bus>(mark: Mark) -> Option<Handler<B>> {
            let handlers: &[Handler<B>] = const { &[$(|regs, bus, cursor| {
                if cursor.has_run_long() || !bus.has_time_for([$($free),*].len() as u32) {
                    return without_passage(regs, bus, cursor);
                }
                let cpu = Cpu::new(regs, bus, cursor);
                $(
                    let cpu = cpu.perform::<{ $bytes[0] }, { after_prefix(&$bytes) }>(&$bytes);
                    if cpu.has_jumped {
                        return cpu.end_passage();
                    }
                )*
                cpu.end_passage()
            }),*] };
            handlers.get(usize::from(mark).wrapping_sub(1)).copied()
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/passages.rs"));

impl<B: Bus> Cpu<'_, B> {
    /// Starts the next instruction.
    #[inline(always)]
    pub fn go_on(self) -> B {
        if B::HAS_PASSAGES
            && let Some(handler) = self.bus.mark_at(self.pc()).and_then(passage)
        {
            return handler(self.regs, self.bus, self.cursor);
        }
        self.go_on_singly()
    }

    #[inline(always)]
    fn go_on_singly(self) -> B {
        match self.bus.may_trap(self.pc()) {
            true => trapped(self.regs, self.bus, self.cursor),
            false => self.fetch_and_go_on(),
        }
    }

    #[inline(always)]
    fn fetch_and_go_on(mut self) -> B {
        let opcode = self.fetch_opcode();
        self.hand_over(table!(OP => unprefixed::<B, OP>), opcode)
    }

    #[inline(always)]
    fn end_instruction(self) -> B {
        self.regs.last = self.trace;
        if self.cursor.has_run_long() {
            return unwind(self.regs, self.bus, self.cursor);
        }
        match self.bus.has_time() {
            true => self.go_on(),
            false => stop(self.regs, self.bus, self.cursor),
        }
    }

    /// Whatever comes next looks at the time.
    #[inline(always)]
    fn end_passage(self) -> B {
        match self.bus.mark_at(self.pc()).and_then(passage) {
            Some(handler) => handler(self.regs, self.bus, self.cursor),
            None => without_passage(self.regs, self.bus, self.cursor),
        }
    }

    #[inline(always)]
    fn hand_over(self, table: &[Handler<B>; 256], opcode: u8) -> B {
        table[usize::from(opcode)](self.regs, self.bus, self.cursor)
    }
}

fn unprefixed<B: Bus, const OP: u8>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    let mut cpu = Cpu::new(regs, bus, cursor);
    match OP {
        0xCB => {
            let opcode = cpu.fetch_opcode();
            cpu.cursor.leave_note(opcode);
            cpu.hand_over(
                table!(NEXT => after_cb::<B, { without_bit_number(NEXT) }>),
                opcode,
            )
        }
        0xED => {
            let opcode = cpu.fetch_opcode();
            cpu.hand_over(table!(NEXT => after_ed::<B, NEXT>), opcode)
        }
        // The opcode is only looked at: it is fetched later if the prefix belongs to it.
        0xDD | 0xFD => {
            let opcode = cpu.bus.peek(cpu.pc());
            cpu.cursor.leave_note(OP ^ 0xDD);
            let table: &[Handler<B>; 256] = table!(NEXT => if takes_index(NEXT) { indexed::<B, NEXT> } else { idle_prefix::<B> });
            cpu.hand_over(table, opcode)
        }
        _ => {
            cpu.execute::<OP, false>();
            match may_be_delay(OP, cpu.leap) {
                true => delay::<B, OP>(cpu.regs, cpu.bus, cpu.cursor),
                false => cpu.end_instruction(),
            }
        }
    }
}

/// It is apart so that other loops pay for only the test.
#[inline(never)]
fn delay<B: Bus, const OP: u8>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    let mut cpu = Cpu::new(regs, bus, cursor);
    cpu.skip_delay(OP);
    cpu.end_instruction()
}

/// One serves all eight bit numbers, to keep the code small.
fn after_cb<B: Bus, const OP: u8>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    let mut cpu = Cpu::new(regs, bus, cursor);
    cpu.bit_instruction::<OP>(cursor.note());
    cpu.end_instruction()
}

fn after_ed<B: Bus, const OP: u8>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    let mut cpu = Cpu::new(regs, bus, cursor);
    cpu.extended::<OP>();
    cpu.end_instruction()
}

/// One serves both IX and IY.
fn indexed<B: Bus, const OP: u8>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    let mut cpu = Cpu::new(regs, bus, cursor);
    cpu.prefix_is_iy = cursor.note() != 0;
    cpu.fetch_opcode();
    cpu.execute::<OP, true>();
    cpu.end_instruction()
}

/// A prefix that changes nothing is a step of its own, so that a run of them has an end.
fn idle_prefix<B: Bus>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    let mut cpu = Cpu::new(regs, bus, cursor);
    cpu.trace = LastInstruction::IdlePrefix;
    cpu.end_instruction()
}

/// It is apart so that no handler need save the host's registers for a call from its last fetch.
#[cold]
#[inline(never)]
fn trapped<B: Bus>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    Cpu::new(regs, bus, cursor).fetch_and_go_on()
}

/// Goes on after a passage, or in the place of one that there is no time for.
#[inline(never)]
fn without_passage<B: Bus>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    if cursor.has_run_long() || !bus.has_time() {
        return stop(regs, bus, cursor);
    }
    Cpu::new(regs, bus, cursor).go_on_singly()
}

#[cold]
#[inline(never)]
fn stop<B: Bus>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    Cpu::new(regs, bus, cursor).finish()
}

/// Rust does not promise that a last call becomes a jump. Returning now and then bounds the stack
/// where it does not.
#[cold]
#[inline(never)]
fn unwind<B: Bus>(regs: &mut Registers, bus: B, cursor: Cursor) -> B {
    stop(regs, bus, cursor)
}
