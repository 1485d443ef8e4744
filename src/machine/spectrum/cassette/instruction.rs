//! Enough of the Z80's instructions to follow a loader's waiting loop without running it.

use crate::chips::z80::Registers;
use crate::machine::address_space::View;

/// No loader goes further than this round its loop.
pub const MOST_INSTRUCTIONS: usize = 16;

/// An opcode's register field.
pub type Register = u8;
const MEMORY: Register = 6;
pub const A: Register = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alu {
    Add,
    Subtract,
    And,
    Xor,
    Or,
    Compare,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Register(Register),
    Byte(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flag {
    Zero,
    Carry,
    Parity,
    Sign,
}

/// The few instructions that loaders sample the tape with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instruction {
    Nop,
    /// Copies to somewhere other than A.
    Store,
    Load(Operand),
    Count(Register, i8),
    Alu(Alu, Operand),
    Complement,
    SetCarry,
    Rotate {
        left: bool,
        through_carry: bool,
        sets_zero: bool,
    },
    Bit(u8, Register),
    /// With no target it returns. The ticks are those added when it is taken.
    Branch {
        when: Option<(Flag, bool)>,
        target: Option<u16>,
        ticks: u32,
    },
    /// To A, from port C or from the one named.
    In(Option<u8>),
}

pub struct Decoded {
    pub instruction: Instruction,
    pub length: u16,
    pub ticks: u32,
    pub fetches: u8,
}

#[inline(always)]
pub fn decode(memory: View<'_>, pc: u16) -> Option<Decoded> {
    use Instruction::{Bit, Branch, Complement, Count, In, Load, Nop, Rotate, SetCarry, Store};
    let [opcode, next] = memory.peek_word(pc).to_le_bytes();
    let (middle, low) = (opcode >> 3 & 7, opcode & 7);
    let condition = |field: u8| {
        let flag = [Flag::Zero, Flag::Carry, Flag::Parity, Flag::Sign][usize::from(field / 2)];
        Some((flag, field % 2 == 1))
    };
    let near = Some(pc.wrapping_add(2).wrapping_add(next as i8 as u16));
    let far = || Some(memory.peek_word(pc.wrapping_add(1)));
    let branch = |when, target, ticks| Branch {
        when,
        target,
        ticks,
    };
    let rotate = |kind: u8, sets_zero| Rotate {
        left: kind.is_multiple_of(2),
        through_carry: kind >= 2,
        sets_zero,
    };
    let alu = |operand| {
        use Alu::{Add, And, Compare, Or, Subtract, Xor};
        let kinds = [
            Some(Add),
            None,
            Some(Subtract),
            None,
            Some(And),
            Some(Xor),
            Some(Or),
            Some(Compare),
        ];
        Some(Instruction::Alu(kinds[usize::from(middle)]?, operand))
    };
    let (instruction, length, ticks) = match opcode {
        0x00 | 0x7F => (Nop, 1, 4),
        0x07 | 0x0F | 0x17 | 0x1F => (rotate(middle, false), 1, 4),
        0x18 => (branch(None, near, 5), 2, 7),
        0x20 | 0x28 | 0x30 | 0x38 => (branch(condition(middle - 4), near, 5), 2, 7),
        0x2F => (Complement, 1, 4),
        0x37 => (SetCarry, 1, 4),
        0x3E => (Load(Operand::Byte(next)), 2, 7),
        0x00..=0x2D if low == 4 => (Count(middle, 1), 1, 4),
        0x00..=0x2D if low == 5 => (Count(middle, -1), 1, 4),
        0x40..=0x6F if low == A => (Store, 1, 4),
        0x78..=0x7D => (Load(Operand::Register(low)), 1, 4),
        0x80..=0xBF if low != MEMORY => (alu(Operand::Register(low))?, 1, 4),
        0xC3 => (branch(None, far(), 0), 3, 10),
        0xC0.. if low == 0 => (branch(condition(middle), None, 6), 1, 5),
        0xC0.. if low == 2 => (branch(condition(middle), far(), 0), 3, 10),
        0xC0.. if low == 6 => (alu(Operand::Byte(next))?, 2, 7),
        0xCB if next < 0x20 && next & 7 == A => (rotate(next >> 3, true), 2, 8),
        0xCB if next >> 6 == 1 && next & 7 != MEMORY => (Bit(next >> 3 & 7, next & 7), 2, 8),
        0xDB => (In(Some(next)), 2, 11),
        0xED if next == 0x78 => (In(None), 2, 12),
        // LD R,A and the loads of half an index register.
        0xED if next == 0x4F => (Store, 2, 9),
        0xDD | 0xFD if matches!(next, 0x67 | 0x6F) => (Store, 2, 8),
        _ => return None,
    };
    Some(Decoded {
        instruction,
        length,
        ticks,
        fetches: if matches!(opcode, 0xCB | 0xDD | 0xED | 0xFD) {
            2
        } else {
            1
        },
    })
}

pub fn register(cpu: &Registers, field: Register) -> u8 {
    match field {
        0..MEMORY => {
            [cpu.bc, cpu.de, cpu.hl][usize::from(field / 2)].to_be_bytes()[usize::from(field % 2)]
        }
        _ => cpu.a,
    }
}

/// The byte and the carry after a rotation.
pub fn rotated(byte: u8, carry: bool, left: bool, through_carry: bool) -> (u8, bool) {
    let out = byte & if left { 0x80 } else { 0x01 } != 0;
    let fed = u8::from(if through_carry { carry } else { out });
    (
        if left {
            byte << 1 | fed
        } else {
            byte >> 1 | fed << 7
        },
        out,
    )
}

/// The port that the last instruction read, and the register that has the byte.
pub fn last_input(cpu: &Registers, memory: View<'_>) -> Option<(u16, Register)> {
    match memory.peek_word(cpu.pc.wrapping_sub(2)).to_le_bytes() {
        [0xDB, _] => Some((cpu.memptr.wrapping_sub(1), A)),
        [0xED, opcode] if opcode & 0xC7 == 0x40 => {
            Some((cpu.memptr.wrapping_sub(1), opcode >> 3 & 7))
        }
        _ => None,
    }
}
