//! Reads the games' three sizes of text from the screen.

use crate::support::screen::{BITMAP_BYTES, GRAPHIC, Glyph};
use crate::support::*;
use std::ops::Range;

const SCREEN: u16 = 0x4000;
const CHARS: u16 = 23606;
const UDG: u16 = 23675;
const ROM_FONT: usize = 0x3C00;
/// Boggle's UDGs, from A on.
const ACCENTS: &str = "äöüáúÖÜÑ¡¿↕↔";

pub struct Lettering {
    bitmap: Vec<u8>,
    /// The game's own font, for plain and tall text.
    bold: Vec<(char, Glyph)>,
    /// What big text is an enlargement of.
    thin: Vec<(char, Glyph)>,
}

impl Lettering {
    pub fn of(machine: &Machine) -> Self {
        let glyphs = |bytes: &[u8]| bytes.as_chunks::<8>().0.to_vec();
        let own = machine.peek_word(CHARS).max(SCREEN);
        let own = glyphs(&machine.peek_bytes(own.saturating_add(32 * 8).min(0xFD00), 96 * 8));
        let udgs = machine.peek_word(UDG).clamp(SCREEN, 0xFF58);
        let udgs = glyphs(&machine.peek_bytes(udgs, 12 * 8));
        let rom = include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));
        let rom = glyphs(&rom[ROM_FONT + 32 * 8..]);
        let accents = ACCENTS.chars().zip(udgs);
        let thinned = |(accent, glyph): (char, Glyph)| (accent, glyph.map(without_bolding));
        Self {
            bitmap: machine.peek_bytes(SCREEN, BITMAP_BYTES),
            bold: (' '..='~').zip(own).chain(accents.clone()).collect(),
            thin: (' '..='_').zip(rom).chain(accents.map(thinned)).collect(),
        }
    }

    /// The eight dots from `x` on.
    pub fn dots(&self, x: usize, y: usize) -> u8 {
        let line = &self.bitmap[y / 64 * 0x800 + y % 8 * 0x100 + y / 8 % 8 * 32..][..32];
        let pair = [line[x / 8], line.get(x / 8 + 1).map_or(0, |&byte| byte)];
        (u16::from_be_bytes(pair) << (x % 8) >> 8) as u8
    }

    /// The character at a dot position, whose lines are `stretch` dots tall.
    pub fn narrow_at(&self, x: usize, y: usize, stretch: usize) -> char {
        let seen: Glyph = std::array::from_fn(|line| self.dots(x, y + line * stretch));
        let found = self.bold.iter().find(|(_, glyph)| *glyph == seen);
        found.map_or(GRAPHIC, |&(character, _)| character)
    }

    /// The character that, doubled and thickened, is most like the 16 by 16 dots here.
    pub fn big_at(&self, x: usize, y: usize) -> char {
        let seen: [u16; 16] = std::array::from_fn(|line| {
            u16::from_be_bytes([self.dots(x, y + line), self.dots(x + 8, y + line)])
        });
        let differences = |(_, glyph): &&(char, Glyph)| -> u32 {
            let line =
                |(line, dots): (usize, &u16)| (enlarged(glyph[line / 2]) ^ dots).count_ones();
            seen.iter().enumerate().map(line).sum()
        };
        self.thin.iter().min_by_key(differences).unwrap().0
    }

    pub fn plain(&self, row: usize, columns: Range<usize>) -> String {
        trimmed(columns.map(|column| self.narrow_at(column * 8, row * 8, 1)))
    }

    pub fn tall(&self, row: usize, columns: Range<usize>) -> String {
        trimmed(columns.map(|column| self.narrow_at(column * 8, row * 8, 2)))
    }

    pub fn big(&self, row: usize, columns: Range<usize>) -> String {
        let columns = columns.step_by(2);
        trimmed(columns.map(|column| self.big_at(column * 8, row * 8)))
    }

    /// Big text in the middle of a row. It starts in an odd column if its length is odd.
    pub fn has_headline(&self, row: usize, text: &str) -> bool {
        let length = text.chars().count();
        self.big(row, 16 - length..16 + length) == text
    }
}

/// Drops the last dot of each stroke.
fn without_bolding(line: u8) -> u8 {
    line & (line << 1 | !(line >> 1))
}

fn enlarged(line: u8) -> u16 {
    let doubled = (0..8).fold(0, |wide, bit| {
        wide | (u16::from(line >> bit & 1) * 3) << (2 * bit)
    });
    doubled | doubled << 1
}

fn trimmed(characters: impl Iterator<Item = char>) -> String {
    characters.collect::<String>().trim().to_owned()
}

/// Runs, a few frames at a time, until the screen reads as wanted.
#[track_caller]
pub fn wait_to_read(machine: &mut Machine, what: &str, reads: impl Fn(&Lettering) -> bool) {
    for _ in 0..super::PATIENCE / super::TAP {
        machine.run(super::TAP);
        if reads(&Lettering::of(machine)) {
            return;
        }
    }
    panic!("{what} did not appear:\n{}", machine.text());
}

#[track_caller]
pub fn wait_for_headline(machine: &mut Machine, row: usize, text: &str) {
    wait_to_read(machine, text, |screen| screen.has_headline(row, text));
}

/// Waits for text in one of the two bottom rows.
#[track_caller]
pub fn wait_for_prompt(machine: &mut Machine, text: &str) {
    wait_to_read(machine, text, |screen| {
        (22..24).any(|row| screen.plain(row, 0..32).contains(text))
    });
}
