//! The 48 BASIC ROM's variables and routines, and the arrangement of its memory.

use crate::machine::address_space::{AddressSpace, View};
use crate::machine::{Key, Keys};

/// The 128K's copy of port 7FFD.
pub const BANK_M: u16 = 0x5B5C;
pub const LAST_K: u16 = 0x5C08;
pub const FLAGS: u16 = 0x5C3B;
pub const ERR_SP: u16 = 0x5C3D;
pub const NEWPPC: u16 = 0x5C42;
pub const NSPPC: u16 = 0x5C44;
pub const BORDCR: u16 = 0x5C48;
pub const VARS: u16 = 0x5C4B;
pub const CHANS: u16 = 0x5C4F;
pub const PROG: u16 = 0x5C53;
pub const DATADD: u16 = 0x5C57;
pub const E_LINE: u16 = 0x5C59;
pub const K_CUR: u16 = 0x5C5B;
pub const CH_ADD: u16 = 0x5C5D;
pub const WORKSP: u16 = 0x5C61;
pub const STKBOT: u16 = 0x5C63;
pub const STKEND: u16 = 0x5C65;
pub const MEMBOT: u16 = 0x5C92;

pub const ME_NEW_LP: u16 = 0x08D2;
pub const CLS: u16 = 0x0D6B;
pub const CHAN_OPEN: u16 = 0x1601;
pub const SET_MIN: u16 = 0x16B0;
pub const STMT_RET: u16 = 0x1B76;
pub const REPORT_OK: u16 = 0x1BB0;
pub const REPORT_OUT_OF_MEMORY: u16 = 0x1F15;
pub const PR_STRING: u16 = 0x203C;
pub const VAL: u16 = 0x35DE;

pub const ENTER: u8 = 0x0D;
pub const END_MARKER: u8 = 0x80;

// In FLAGS.
/// The cursor is L, and not K.
pub const LETTER_MODE: u8 = 1 << 3;
pub const NEW_KEY: u8 = 1 << 5;

/// Moves each of the fourteen pointers from VARS to STKEND that lies above `place`.
fn move_pointers(memory: &mut AddressSpace<'_>, place: u16, by: u16) {
    for pointer in (VARS..=STKEND).step_by(2) {
        let target = memory.view().peek_word(pointer);
        if target > place {
            memory.poke_bytes(pointer, &target.wrapping_add(by).to_le_bytes());
        }
    }
}

/// Makes the `old` bytes at `place` into room for `new` ones, and moves all that is above.
pub fn resize(memory: &mut AddressSpace<'_>, place: u16, old: u16, new: u16) {
    let (above, end) = (place.wrapping_add(old), memory.view().peek_word(STKEND));
    let bytes = memory
        .view()
        .peek_bytes(above, end.saturating_add(1).saturating_sub(above));
    move_pointers(memory, place, new.wrapping_sub(old));
    memory.poke_bytes(place.wrapping_add(new), &bytes);
}

/// Gives an empty editor this line, and then ENTER.
pub fn enter_line(memory: &mut AddressSpace<'_>, line: &[u8]) {
    let start = memory.view().peek_word(E_LINE);
    resize(memory, start, 0, line.len() as u16);
    memory.poke_bytes(start, line);
    memory.poke(LAST_K, ENTER);
    memory.poke(FLAGS, memory.view().peek(FLAGS) | NEW_KEY);
}

/// Where the array is whose name has this code, and its whole length.
pub fn find_array(memory: &AddressSpace<'_>, code: u8) -> Option<(u16, u16)> {
    let view = memory.view();
    let (mut at, end) = (view.peek_word(VARS), view.peek_word(E_LINE));
    while at < end && view.peek(at) != END_MARKER {
        let length = match view.peek(at) >> 5 {
            0b011 => 6,
            0b111 => 19,
            0b101 => (1..end - at)
                .find(|it| view.peek(at + it) >= END_MARKER)?
                .checked_add(6)?,
            _ => view.peek_word(at + 1).checked_add(3)?,
        };
        // A string and an array of characters share their names.
        if view.peek(at) == code || code >> 5 == 0b110 && view.peek(at) == code & 0x7F {
            return Some((at, length));
        }
        at = at.checked_add(length)?;
    }
    None
}

/// The keys that the program has between quotes by themselves, as in `IF INKEY$="p"`, and the
/// letters whose codes it compares, at the addresses that count. What is only printed is no key.
pub fn named_keys(memory: View<'_>, counts: impl Fn(u16) -> bool) -> Keys {
    const PRINT: u8 = 0xF5;
    const NUMBER: u8 = 0x0E;
    let program = memory.peek_word(PROG)..memory.peek_word(VARS).saturating_sub(2);
    let is_printed = |at: u16| [PRINT, b';'].contains(&memory.peek(at.wrapping_sub(1)));
    let is_quoted = |at| memory.peek(at) == b'"' && memory.peek(at + 2) == b'"';
    let quoted = program
        .clone()
        .filter(|&at| is_quoted(at) && !is_printed(at) && counts(at));
    let characters = quoted.map(|at| memory.peek(at + 1));
    // A number's digits are followed by its value.
    let code_at = |at: u16| {
        let is_value = |digits| memory.holds(at.wrapping_add(1 + digits), &[NUMBER, 0, 0]);
        let digits = (2..=3).find(|&it| memory.peek(at) == b'=' && is_value(it))?;
        u8::try_from(memory.peek_word(at.wrapping_add(digits + 4))).ok()
    };
    let codes = program.filter(|&at| counts(at)).filter_map(code_at);
    characters
        .chain(codes.filter(u8::is_ascii_lowercase))
        .filter_map(Key::typing)
        .collect()
}

/// Whether the program may take the keys from the ROM's variables.
pub fn may_peek_at_keys(memory: View<'_>) -> bool {
    let mut program = memory.peek_word(PROG)..memory.peek_word(VARS).saturating_sub(5);
    program.any(|at| memory.holds(at, b"23560") || memory.holds(at, b"23556"))
}

/// A number on the calculator's stack, rounded.
pub fn integer(number: &[u8]) -> Option<u16> {
    match *number {
        [0, 0, low, high, _] => Some(u16::from_le_bytes([low, high])),
        [1..=0x7F, ..] => Some(0),
        [exponent @ 0x80..=0x90, a @ ..0x80, b, c, d] => {
            let halves = u32::from_be_bytes([a | 0x80, b, c, d]) >> (0x9F - exponent);
            halves.div_ceil(2).try_into().ok()
        }
        _ => None,
    }
}
