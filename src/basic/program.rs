//! A program as it lies in memory, and a walk over it.
//!
//! Each line is its number (high byte first), its length (low byte first), its body and ENTER.

use super::keywords::{self, FREE, ON_ERR, REM, STICK, THEN};
use super::number::Form;

const ENTER: u8 = 0x0D;

/// Comes between a number's digits and its five-byte form.
pub const NUMBER_MARK: u8 = 0x0E;

/// A first byte from here up begins the variables, which follow the last line.
const FIRST_VARIABLE: u8 = 0x40;

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: u16,
    /// Without the closing ENTER.
    pub body: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item<'a> {
    /// The token that begins a statement.
    Command(u8),
    /// Any other token.
    Keyword(u8),
    /// The value of the digits before it, or a parameter's slot in `DEF FN`.
    Number(Form),
    /// A string, with its quotes. A doubled quote makes two strings.
    Text(&'a [u8]),
    /// All that follows `REM`.
    Remark(&'a [u8]),
    /// A colour or position code that only changes how the line is listed, with its operands.
    Control(&'a [u8]),
    /// A letter, digit, space or sign.
    Character(u8),
}

pub(super) fn append_line(program: &mut Vec<u8>, number: u16, body: &[u8]) {
    program.extend(number.to_be_bytes());
    program.extend((body.len() as u16 + 1).to_le_bytes());
    program.extend(body);
    program.push(ENTER);
}

/// The lines of a program, up to its variables. A line that claims more than is left gets the rest.
pub fn lines(mut program: &[u8]) -> impl Iterator<Item = Line<'_>> {
    std::iter::from_fn(move || {
        let (&[high @ ..FIRST_VARIABLE, low, length @ ..], rest) =
            program.split_first_chunk::<4>()?
        else {
            return None;
        };
        let body;
        (body, program) = rest.split_at(rest.len().min(u16::from_le_bytes(length).into()));
        Some(Line {
            number: u16::from_be_bytes([high, low]),
            body: body.strip_suffix(&[ENTER]).unwrap_or(body),
        })
    })
}

impl<'a> Line<'a> {
    pub fn items(self) -> impl Iterator<Item = Item<'a>> {
        let mut rest = self.body;
        // The last item that the interpreter does not skip.
        let mut last = Item::Character(b':');
        std::iter::from_fn(move || {
            let at_command = matches!(
                last,
                Item::Character(b':') | Item::Keyword(THEN) | Item::Command(ON_ERR)
            );
            let up_to = |length: usize| &rest[..length.min(rest.len())];
            let (item, length) = match *rest {
                [] => return None,
                _ if last == Item::Command(REM) => (Item::Remark(rest), rest.len()),
                [token, ..] if at_command && keywords::is_command(token) => {
                    (Item::Command(token), 1)
                }
                [token @ (keywords::RND.. | STICK | FREE), ..] => (Item::Keyword(token), 1),
                [NUMBER_MARK, a, b, c, d, e, ..] => (Item::Number([a, b, c, d, e]), 6),
                [b'"', ref inside @ ..] => {
                    let length = inside.iter().take_while(|&&code| code != b'"').count() + 2;
                    (Item::Text(up_to(length)), length)
                }
                [0x10..=0x15, ..] => (Item::Control(up_to(2)), 2),
                [0x16 | 0x17, ..] => (Item::Control(up_to(3)), 3),
                [code, ..] => (Item::Character(code), 1),
            };
            rest = rest.get(length..).unwrap_or_default();
            if !matches!(item, Item::Character(b' ') | Item::Control(_)) {
                last = item;
            }
            Some(item)
        })
    }
}
