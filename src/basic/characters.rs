//! The machine's character set, and how a text file writes it.

use std::fmt::Write;

use super::error::Cause;

const POUND: u8 = 0x60;
const COPYRIGHT: u8 = 0x7F;
const FIRST_BLOCK: u8 = 0x80;
const LAST_BLOCK: u8 = 0x8F;
const FIRST_UDG: u8 = 0x90;
const LAST_UDG: u8 = 0xA4;

/// Block graphics by code. From bit 0 up: top right, top left, bottom right, bottom left.
const BLOCKS: [char; 16] = [
    ' ', '▝', '▘', '▀', '▗', '▐', '▚', '▜', '▖', '▞', '▌', '▛', '▄', '▟', '▙', '█',
];

/// An escape draws each half of a block with one of these. Bit 0 is the top, bit 2 the bottom.
const HALF_BLOCKS: [(u8, u8); 4] = [(b' ', 0), (b'\'', 1), (b'.', 4), (b':', 5)];

/// Word processors and web pages curl quotes.
pub fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„' | '″')
}

/// The first character or escape of `text`, which is not empty: its code, and its length there.
pub fn read(text: &str) -> Result<(u8, usize), Cause> {
    let character = text.chars().next().unwrap_or(' ');
    let code = match character {
        '\\' => return escape(text),
        ' '..='~' => character as u8,
        '\t' => b' ',
        '£' => POUND,
        '©' => COPYRIGHT,
        '↑' => b'^',
        '×' => b'*',
        '‘' | '’' | '′' | '´' => b'\'',
        '‐'..='―' | '−' => b'-',
        _ if is_quote(character) => b'"',
        _ => (FIRST_BLOCK..)
            .zip(BLOCKS)
            .find_map(|(code, block)| (block == character).then_some(code))
            .ok_or(Cause::UnknownCharacter(character))?,
    };
    Ok((code, character.len_utf8()))
}

/// Reads an escape. A backslash that begins none stands for itself.
fn escape(text: &str) -> Result<(u8, usize), Cause> {
    let half = |drawn| {
        HALF_BLOCKS
            .iter()
            .find(|row| row.0 == drawn)
            .map(|row| row.1)
    };
    Ok(match text.as_bytes()[1..] {
        [b'{', ..] => {
            let (number, _) = text[2..].split_once('}').ok_or(Cause::BadEscape)?;
            (
                c_number(number.trim()).ok_or(Cause::BadEscape)?,
                number.len() + 3,
            )
        }
        [letter @ (b'a'..=b'u' | b'A'..=b'U'), ..] => {
            (FIRST_UDG + (letter.to_ascii_lowercase() - b'a'), 2)
        }
        [b'*', ..] => (COPYRIGHT, 2),
        [literal @ (b'@' | b'\\'), ..] => (literal, 2),
        [left, right, ..] => match (half(left), half(right)) {
            (Some(left), Some(right)) => (FIRST_BLOCK | (left << 1) | right, 3),
            _ => (b'\\', 1),
        },
        _ => (b'\\', 1),
    })
}

fn c_number(text: &str) -> Option<u8> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => u8::from_str_radix(&text[2..], 16).ok(),
        [b'0', ..] => u8::from_str_radix(text, 8).ok(),
        _ => text.parse().ok(),
    }
}

/// Writes a character as zmakebas would read it.
pub fn write(text: &mut String, code: u8) {
    let half = |bits| {
        HALF_BLOCKS
            .iter()
            .filter(move |row| row.1 == bits & 5)
            .map(|row| char::from(row.0))
    };
    match code {
        b'\\' => text.push_str("\\\\"),
        b' '..=b'~' => text.push(char::from(code)),
        COPYRIGHT => text.push_str("\\*"),
        FIRST_BLOCK..=LAST_BLOCK => {
            text.push('\\');
            text.extend(half(code >> 1).chain(half(code)));
        }
        FIRST_UDG..=LAST_UDG => text.extend(['\\', char::from(b'a' + (code - FIRST_UDG))]),
        _ => write_code(text, code),
    }
}

pub fn write_code(text: &mut String, code: u8) {
    // Writing to a string cannot fail.
    let _ = write!(text, "\\{{{code}}}");
}

/// Writes text that ends a line, where a last space would be taken for untidiness.
pub fn write_to_end_of_line(text: &mut String, codes: &[u8]) {
    for (index, &code) in codes.iter().enumerate() {
        let ends_in_space = code == b' ' || (code & 0xF5) == FIRST_BLOCK;
        if index + 1 == codes.len() && ends_in_space {
            write_code(text, code);
        } else {
            write(text, code);
        }
    }
}
