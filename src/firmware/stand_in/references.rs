//! Finds every place where the 48K ROM names one of its own addresses.

use std::ops::Range;

use crate::chips::z80::shape::{self, is_jump, is_relative_jump};
use crate::firmware::built_in::SPECTRUM_48;

/// How an address is written. Each holds the place of the bytes that write it.
#[derive(Clone, Copy)]
pub enum Reference {
    Word(u16),
    /// The operand of an unconditional `CALL`.
    Call(u16),
    /// A signed distance from the next byte.
    Displacement(u16),
    /// An unsigned distance from itself, in a table.
    Offset(u16),
}

impl Reference {
    pub fn place(self) -> u16 {
        let (Self::Word(at) | Self::Call(at) | Self::Displacement(at) | Self::Offset(at)) = self;
        at
    }

    pub fn target(self) -> u16 {
        match self {
            Self::Word(at) | Self::Call(at) => u16::from_le_bytes([byte(at), byte(at + 1)]),
            Self::Displacement(at) => (at + 1).wrapping_add_signed((byte(at) as i8).into()),
            Self::Offset(at) => at + u16::from(byte(at)),
        }
    }
}

const END_OF_CODE: u16 = 0x386E;

const CHANNELS: Range<u16> = 0x15AF..0x15C4;
const COMMAND_OFFSETS: Range<u16> = 0x1A48..0x1A7A;
const COMMAND_SYNTAX: Range<u16> = 0x1A7A..0x1B17;
const CLASS_OFFSETS: Range<u16> = 0x1C01..0x1C0D;
const FUNCTION_OFFSETS: Range<u16> = 0x2596..0x25AF;
const CALCULATOR_ROUTINES: Range<u16> = 0x32D7..0x335B;

/// Text and numbers, and tables of offsets that move together with their routines.
const PLAIN_DATA: [Range<u16>; 15] = [
    0x0095..0x028E,
    0x046E..0x04AA,
    0x09A1..0x09F4,
    0x0A11..0x0A23,
    0x0CF8..0x0D00,
    0x0FA0..0x0FA9,
    0x1391..0x1555,
    0x15C6..0x15D4,
    0x162D..0x1634,
    0x1716..0x171C,
    0x177A..0x1781,
    0x2795..0x27BD,
    0x32C5..0x32D7,
    // Calculator code that follows a call into the calculator, and not an `RST`.
    0x344D..0x345A,
    0x3460..0x3469,
];

/// The instructions that load an address into a register pair. The others load numbers.
const POINTER_LOADS: [u16; 51] = [
    0x032C, 0x0341, 0x0347, 0x034F, 0x0370, 0x0389, 0x03A1, 0x03C1, 0x042F, 0x04C2, 0x055E, 0x078E,
    0x0977, 0x0A04, 0x0A6D, 0x0A75, 0x0A7A, 0x0A87, 0x0C10, 0x0C5A, 0x0CA1, 0x0D9C, 0x0DA4, 0x0DCC,
    0x0F30, 0x0F48, 0x0F95, 0x1108, 0x1110, 0x1130, 0x123B, 0x127C, 0x1343, 0x134A, 0x1565, 0x1621,
    0x1692, 0x16F5, 0x170B, 0x176C, 0x1B3D, 0x1B4A, 0x1B5A, 0x1B63, 0x213A, 0x2500, 0x2726, 0x272F,
    0x338E, 0x3397, 0x341F,
];

const CALL: u8 = 0xCD;
const RST_ERROR: u8 = 0xCF;
const RST_CALCULATOR: u8 = 0xEF;

pub fn byte(address: u16) -> u8 {
    SPECTRUM_48[usize::from(address)]
}

pub fn all() -> Vec<Reference> {
    let mut found = in_tables();
    let tables = [
        CHANNELS,
        COMMAND_OFFSETS,
        COMMAND_SYNTAX,
        CLASS_OFFSETS,
        FUNCTION_OFFSETS,
        CALCULATOR_ROUTINES,
    ];
    let mut calculator_labels = Vec::new();
    let mut at = 0;
    while at < END_OF_CODE {
        at = if let Some(data) = tables.iter().chain(&PLAIN_DATA).find(|it| it.start == at) {
            data.end
        } else if calculator_labels.contains(&at) {
            skip_calculator_code(at, &mut calculator_labels)
        } else if byte(at) == RST_CALCULATOR {
            skip_calculator_code(at + 1, &mut calculator_labels)
        } else {
            let next = at + instruction_length(at);
            found.extend(in_instruction(at, next));
            next
        };
    }
    found
}

fn in_tables() -> Vec<Reference> {
    const CHANNEL_LENGTH: usize = 5;
    let channels = CHANNELS.step_by(CHANNEL_LENGTH).take(4);
    let words = (channels.flat_map(|at| [at, at + 2])).chain(CALCULATOR_ROUTINES.step_by(2));
    let offsets = (COMMAND_OFFSETS.chain(CLASS_OFFSETS)).chain(FUNCTION_OFFSETS.skip(1).step_by(2));
    let mut found: Vec<_> = (words.map(Reference::Word))
        .chain(offsets.map(Reference::Offset))
        .collect();
    let mut syntax = COMMAND_SYNTAX;
    while let Some(at) = syntax.next() {
        // These three classes end a command's syntax, and its routine follows.
        if matches!(byte(at), 0 | 3 | 5) {
            found.push(Reference::Word(at + 1));
            syntax.nth(1);
        }
    }
    found
}

fn in_instruction(at: u16, next: u16) -> Option<Reference> {
    match byte(at) {
        CALL => Some(Reference::Call(at + 1)),
        opcode if is_jump(opcode) => Some(Reference::Word(at + 1)),
        opcode if is_relative_jump(opcode) => Some(Reference::Displacement(at + 1)),
        _ if POINTER_LOADS.contains(&at) => Some(Reference::Word(next - 2)),
        _ => None,
    }
}

fn instruction_length(at: u16) -> u16 {
    match byte(at) {
        RST_ERROR => 2,
        _ => shape::length(&SPECTRUM_48[at.into()..]) as u16,
    }
}

/// Returns where machine code goes on, and notes where the calculator's jumps lead.
fn skip_calculator_code(mut at: u16, labels: &mut Vec<u16>) -> u16 {
    const JUMPS: [u8; 3] = [0x00, 0x33, 0x35];
    const STACK_DATA: u8 = 0x34;
    const END_CALC: u8 = 0x38;
    const SERIES: Range<u8> = 0x80..0xA0;
    loop {
        let operation = byte(at);
        at += 1;
        let numbers = match operation {
            END_CALC => return at,
            STACK_DATA => 1,
            _ if SERIES.contains(&operation) => operation - SERIES.start,
            _ => 0,
        };
        if JUMPS.contains(&operation) {
            labels.push(at.wrapping_add_signed((byte(at) as i8).into()));
            at += 1;
        }
        for _ in 0..numbers {
            let (mantissa, has_exponent_byte) = (byte(at) / 64 + 1, byte(at).is_multiple_of(64));
            at += 1 + u16::from(mantissa) + u16::from(has_exponent_byte);
        }
    }
}
