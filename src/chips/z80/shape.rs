//! What an instruction's first bytes tell without running it. The build script reads this file too.

/// `JP` or `CALL` to an address that follows, with or without a condition.
pub const fn is_jump(opcode: u8) -> bool {
    matches!(opcode, 0xC3 | 0xCD) || matches!(opcode & 0xC7, 0xC2 | 0xC4)
}

/// `JR` or `DJNZ`.
pub const fn is_relative_jump(opcode: u8) -> bool {
    opcode & 0xC7 == 0 && opcode >= 0x10
}

/// Of the instruction that `code` begins with.
pub fn length(code: &[u8]) -> usize {
    match *code {
        [0xDD | 0xFD, 0xCB, ..] => 4,
        [0xDD | 0xFD, opcode, ..] => {
            let has_memory_operand = matches!(opcode, 0x34..=0x36 | 0x70..=0x77)
                || (opcode & 7 == 6 && (0x40..0xC0).contains(&opcode));
            1 + length(&[opcode]) + usize::from(has_memory_operand)
        }
        [0xED, opcode, ..] if opcode & 0xC7 == 0x43 => 4,
        [0xED | 0xCB | 0xD3 | 0xDB, ..] => 2,
        [opcode, ..] if is_jump(opcode) || opcode & 0xCF == 0x01 || opcode & 0xE7 == 0x22 => 3,
        [opcode, ..] if is_relative_jump(opcode) || matches!(opcode & 0xC7, 0x06 | 0xC6) => 2,
        _ => 1,
    }
}
