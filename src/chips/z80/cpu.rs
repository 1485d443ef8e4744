//! The CPU while it runs: its machine cycles, and the operands that an opcode's fields name.

use super::cursor::Cursor;
use super::registers::count_refreshes;
use super::{Bus, FETCH_TICKS, LastInstruction, MEMORY_TICKS, Registers};

/// The register field's value that means `(HL)`, or `(IX+d)` after a prefix.
pub const MEMORY: u8 = 6;

/// An opcode's bits 3 to 5: a destination, an operation, a condition or a bit number.
#[inline(always)]
pub const fn middle_field(opcode: u8) -> u8 {
    opcode >> 3 & 7
}

/// An opcode's bits 0 to 2: a source.
#[inline(always)]
pub const fn low_field(opcode: u8) -> u8 {
    opcode & 7
}

/// An opcode's bits 4 and 5: BC, DE, HL, and SP or AF.
#[inline(always)]
pub const fn pair_field(opcode: u8) -> u8 {
    opcode >> 4 & 3
}

#[inline(always)]
pub const fn high(word: u16) -> u8 {
    (word >> 8) as u8
}

#[inline(always)]
pub const fn low(word: u16) -> u8 {
    word as u8
}

#[inline(always)]
pub const fn word(high: u8, low: u8) -> u16 {
    (high as u16) << 8 | low as u16
}

#[inline(always)]
pub const fn displace(address: u16, offset: u8) -> u16 {
    address.wrapping_add(offset as i8 as u16)
}

/// The CPU in the middle of a run. What changes in every instruction is kept beside `regs`, where
/// it can stay in the host's registers.
pub struct Cpu<'a, B> {
    pub regs: &'a mut Registers,
    pub bus: B,
    /// PC, and the fetches that `regs.r` has yet to count.
    pub cursor: Cursor,
    /// In a passage, the bytes of this instruction that need not be read.
    pub known: Option<&'static [u8]>,
    /// Of the last byte that this instruction has read of itself.
    operand_address: u16,
    pub prefix_is_iy: bool,
    /// A passage ends if this instruction has.
    pub has_jumped: bool,
    /// How far this instruction has jumped, if it is a `JR` or `DJNZ`.
    pub leap: i8,
    /// What this instruction will leave in `regs.last`.
    pub trace: LastInstruction,
}

impl<'a, B: Bus> Cpu<'a, B> {
    #[inline(always)]
    pub fn new(regs: &'a mut Registers, bus: B, cursor: Cursor) -> Self {
        Self {
            regs,
            bus,
            cursor,
            known: None,
            operand_address: 0,
            prefix_is_iy: false,
            has_jumped: false,
            leap: 0,
            trace: LastInstruction::Plain,
        }
    }

    #[inline(always)]
    pub fn finish(self) -> B {
        (self.regs.r, self.regs.pc) = (self.r(), self.pc());
        self.bus
    }

    #[inline(always)]
    pub fn pc(&self) -> u16 {
        self.cursor.pc()
    }

    #[inline(always)]
    pub fn r(&self) -> u8 {
        count_refreshes(self.regs.r, self.cursor.fetches())
    }

    #[inline(always)]
    pub fn set_r(&mut self, value: u8) {
        self.regs.r = count_refreshes(value, self.cursor.fetches().wrapping_neg());
    }

    #[inline(always)]
    pub fn set_flags(&mut self, flags: u8) {
        self.regs.f = flags;
        self.trace = LastInstruction::MadeFlags;
    }

    #[inline(always)]
    fn take_known<const BYTES: usize>(&mut self, ticks: u32) -> Option<[u8; BYTES]> {
        let (bytes, rest) = self.known?.split_first_chunk()?;
        self.known = Some(rest);
        self.bus.pass(ticks);
        Some(*bytes)
    }

    #[inline(always)]
    pub fn fetch_opcode(&mut self) -> u8 {
        let opcode = match self.take_known(FETCH_TICKS) {
            Some([opcode]) => opcode,
            None => self.bus.fetch(self.pc()),
        };
        self.cursor.advance(1, 1);
        opcode
    }

    #[inline(always)]
    pub fn next_byte(&mut self) -> u8 {
        let value = match self.take_known(MEMORY_TICKS) {
            Some([value]) => value,
            None => self.bus.read(self.pc()),
        };
        self.operand_address = self.pc();
        self.cursor.advance(1, 0);
        value
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u16 {
        let value = match self.take_known(2 * MEMORY_TICKS) {
            Some(bytes) => u16::from_le_bytes(bytes),
            None => self.bus.read_word(self.pc()),
        };
        self.operand_address = self.pc().wrapping_add(1);
        self.cursor.advance(2, 0);
        value
    }

    #[inline(always)]
    pub fn idle_after_fetch(&mut self, ticks: u32) {
        self.bus.idle_after_refresh(self.regs.i, self.r(), ticks);
    }

    /// Internal work straight after reading an operand, whose address is still on the bus.
    #[inline(always)]
    pub fn idle_after_operand(&mut self, ticks: u32) {
        match self.known {
            Some(_) => self.bus.pass(ticks),
            None => self.bus.idle(self.operand_address, ticks),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: u16) {
        let sp = self.regs.sp.wrapping_sub(2);
        self.regs.sp = sp;
        self.bus.push_word(sp, value);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u16 {
        let sp = self.regs.sp;
        self.regs.sp = sp.wrapping_add(2);
        self.bus.read_word(sp)
    }

    /// HL, or the index register that a prefix puts in its place.
    #[inline(always)]
    pub fn hl<const INDEXED: bool>(&mut self) -> &mut u16 {
        match (INDEXED, self.prefix_is_iy) {
            (false, _) => &mut self.regs.hl,
            (true, false) => &mut self.regs.ix,
            (true, true) => &mut self.regs.iy,
        }
    }

    #[inline(always)]
    pub fn pair<const INDEXED: bool>(&mut self, field: u8) -> &mut u16 {
        match field {
            0 => &mut self.regs.bc,
            1 => &mut self.regs.de,
            2 => self.hl::<INDEXED>(),
            _ => &mut self.regs.sp,
        }
    }

    /// B, C, D, E, H, L or A.
    #[inline(always)]
    pub fn register<const INDEXED: bool>(&mut self, field: u8) -> u8 {
        match field {
            0 | 2 | 4 => high(*self.pair::<INDEXED>(field >> 1)),
            1 | 3 | 5 => low(*self.pair::<INDEXED>(field >> 1)),
            _ => self.regs.a,
        }
    }

    #[inline(always)]
    pub fn set_register<const INDEXED: bool>(&mut self, field: u8, value: u8) {
        if field > MEMORY {
            self.regs.a = value;
            return;
        }
        let pair = self.pair::<INDEXED>(field >> 1);
        *pair = if field & 1 == 0 {
            word(value, low(*pair))
        } else {
            word(high(*pair), value)
        };
    }

    /// Reads the `d` of `(IX+d)` and forms the address.
    #[inline(always)]
    pub fn displaced_index(&mut self) -> u16 {
        let offset = self.next_byte();
        self.regs.memptr = displace(*self.hl::<true>(), offset);
        self.regs.memptr
    }

    /// The address of `(HL)` or `(IX+d)`.
    #[inline(always)]
    pub fn memory_operand<const INDEXED: bool>(&mut self) -> u16 {
        if INDEXED {
            let address = self.displaced_index();
            self.idle_after_operand(5);
            address
        } else {
            self.regs.hl
        }
    }

    /// Reads a byte and spends the tick in which the ALU works on it.
    #[inline(always)]
    pub fn read_to_modify(&mut self, address: u16) -> u8 {
        let value = self.bus.read(address);
        self.bus.idle(address, 1);
        value
    }
}
