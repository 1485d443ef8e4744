//! Cuts the busiest routines of Sinclair BASIC into the passages that `chips/z80/passages.rs`
//! compiles. A passage begins wherever the CPU may arrive by a jump, and ends where it must leave.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::shape::{self, is_jump, is_relative_jump};

/// Where running programs spend nearly all their time. The names are those in Logan and O'Hara's
/// "The Complete Spectrum ROM Disassembly".
const BUSY: [Range<usize>; 32] = [
    0x0018..0x0025, // GET-CHAR and NEXT-CHAR
    0x0028..0x002B, // FP-CALC
    0x0038..0x0053, // MASK-INT
    0x0074..0x0095, // CH-ADD+1 and SKIP-OVER
    0x028E..0x02E0, // KEY-SCAN and KEYBOARD
    0x09F4..0x0A11, // PRINT-OUT
    0x0A6D..0x0AC3, // PO-TV-2 and PO-CONT
    0x0AD9..0x0B38, // PO-ABLE to PO-ANY
    0x0B65..0x0C0A, // PO-CHAR to PO-ATTR
    0x0D4D..0x0D6B, // TEMPS
    0x0DD9..0x0DFE, // CL-SET
    0x0E9B..0x0EAC, // CL-ADDR
    0x15EF..0x1601, // OUT-CODE to CALL-SUB
    0x1652..0x16E5, // ONE-SPACE to INDEXER
    0x18B6..0x18C1, // NUMBER
    0x196E..0x19FB, // LINE-ADDR to RECLAIM-2
    0x1B28..0x1B8A, // STMT-LOOP to STMT-RET
    0x1B9E..0x1C01, // LINE-NEW to STMT-NEXT
    0x1C0D..0x1C8A, // the command classes
    0x1F05..0x1F15, // TEST-ROOM
    0x1FDF..0x2070, // PRINT-2 to PR-ST-END
    0x24FB..0x251C, // SCANNING
    0x2530..0x2535, // SYNTAX-Z
    0x2684..0x2795, // S-ALPHNUM to S-NEXT
    0x28B2..0x2951, // LOOK-VARS
    0x2AB1..0x2B0C, // STK-ST-0 to LET
    0x2C88..0x2C9B, // ALPHANUM and ALPHA
    0x2D1B..0x2D22, // NUMERIC
    0x2D7F..0x2DE3, // INT-FETCH to FP-TO-A
    0x2F8B..0x32C5, // the arithmetic
    0x335B..0x3449, // CALCULATE to EXCHANGE
    0x346A..0x353B, // ABS to OR
];

/// Such a word may be an address in ROM, which another version has elsewhere. A smaller is a count.
const ROM_ADDRESSES: Range<u16> = 0x0100..0x4000;

/// A passage with fewer instructions runs on through a label.
const SHORT: usize = 6;

const RST_ERROR: u8 = 0xCF;
const RST_CALCULATOR: u8 = 0xEF;
const END_CALC: u8 = 0x38;

#[derive(Clone, Copy)]
struct Instruction<'a> {
    address: usize,
    bytes: &'a [u8],
}

impl Instruction<'_> {
    fn end(self) -> usize {
        self.address + self.bytes.len()
    }

    fn word(self) -> Option<u16> {
        match *self.bytes {
            [0xED, _, low, high] | [0xDD | 0xFD, 0x21 | 0x22 | 0x2A, low, high] => {
                Some([low, high])
            }
            [0xDD | 0xFD, ..] => None,
            [_, low, high] => Some([low, high]),
            _ => None,
        }
        .map(u16::from_le_bytes)
    }

    fn target(self) -> Option<usize> {
        match *self.bytes {
            [opcode, ..] if is_jump(opcode) => self.word().map(usize::from),
            [opcode, by] if is_relative_jump(opcode) => {
                self.end().checked_add_signed(by.cast_signed().into())
            }
            _ => None,
        }
    }

    /// Ports, `HALT`, register I and the block instructions may change the deadline or outlast it.
    fn fits_in_passage(self) -> bool {
        match *self.bytes {
            [0xED, opcode, ..] => matches!(opcode & 0xC7, 0x42..=0x44),
            [opcode, ..] => !matches!(opcode, 0x76 | 0xD3 | 0xDB),
            [] => false,
        }
    }

    /// `JR`, `JP`, `CALL`, `RET`, `JP (HL)` or `RST`, with no condition.
    fn always_leaves(self) -> bool {
        matches!(
            *self.bytes,
            [0x18 | 0xC3 | 0xCD | 0xC9 | 0xE9, ..] | [0xDD | 0xFD, 0xE9]
        ) || self.bytes[0] & 0xC7 == 0xC7
    }

    /// Its bytes in the macro's notation: those that must match, and how many more it has.
    fn notation(self) -> String {
        let may_move = |word| is_jump(self.bytes[0]) || ROM_ADDRESSES.contains(&word);
        let free = 2 * usize::from(self.word().is_some_and(may_move));
        format!("({:?}, {free})", &self.bytes[..self.bytes.len() - free])
    }
}

/// Two of the restarts are followed by bytes that are not machine code.
fn instructions(rom: &[u8], routine: Range<usize>) -> impl Iterator<Item = Instruction<'_>> {
    let at = |address: usize| Instruction {
        address,
        bytes: &rom[address..][..shape::length(&rom[address..])],
    };
    let after = move |it: &Instruction<'_>| {
        let data = match it.bytes[0] {
            RST_ERROR => 1,
            RST_CALCULATOR => 1 + rom[it.end()..].iter().position(|&it| it == END_CALC)?,
            _ => 0,
        };
        Some(at(it.end() + data))
    };
    std::iter::successors(Some(at(routine.start)), after)
        .take_while(move |it| it.address < routine.end)
}

/// The passages of some instructions that run one after another: one from the start, and one from
/// each label. They overlap while they are short, as going from one to the next has its price.
fn cut<'a, 'b>(
    stretch: &'a [Instruction<'b>],
    labels: &BTreeSet<usize>,
) -> impl Iterator<Item = &'a [Instruction<'b>]> + Clone {
    let is_label = |at: &usize| labels.contains(&stretch[*at].address);
    let starts = (0..stretch.len()).filter(move |at| *at == 0 || is_label(at));
    starts.map(move |start| {
        let end = (start + SHORT..stretch.len()).find(is_label);
        &stretch[start..end.unwrap_or(stretch.len())]
    })
}

/// A call of the macro `passages!`, with the passages in the order of their first bytes.
pub fn source(rom: &[u8]) -> String {
    let routines = BUSY.map(|routine| Vec::from_iter(instructions(rom, routine)));
    let labels = BTreeSet::from_iter(routines.iter().flatten().filter_map(|it| it.target()));
    let passages = (routines.iter())
        .flat_map(|routine| routine.split(|it| !it.fits_in_passage()))
        .flat_map(|stretch| stretch.split_inclusive(|it| it.always_leaves()))
        .flat_map(|stretch| cut(stretch, &labels));
    let most = passages.clone().map(<[_]>::len).max().unwrap_or(0);
    let lines = BTreeSet::from_iter(passages.map(|passage| {
        let notation = Vec::from_iter(passage.iter().map(|it| it.notation()));
        (passage[0].bytes[0], format!("[{}]\n", notation.join(" ")))
    }));
    let lines = String::from_iter(lines.into_iter().map(|(_, line)| line));
    format!("passages! {{ at most {most}:\n{lines}}}\n")
}
