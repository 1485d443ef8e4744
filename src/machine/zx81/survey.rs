//! Finds the keys that a program tests.
//!
//! Few programs here read the port themselves. They take the result of the ROM's scan, which the
//! display makes whether or not anything looks at it. So wherever a program takes that result, it is
//! followed a little way with each key in turn: a key counts if it leads where few others do.

use arrayvec::ArrayVec;

use super::board::Stop;
use super::frame::Frame;
use super::keyboard::{ROM_END, Reader, SCAN};
use super::prompt::LAST_KEY;
use crate::chips::z80::Registers;
use crate::machine::address_space::View;
use crate::machine::census::Census;
use crate::machine::trial::Trial;
use crate::machine::{Key, Keys, Tested};
use crate::media::tape::zx81::{D_FILE, FIRST_LINE, QUOTE, character_of};

/// These bound the work. The ROM takes up to 120 of the steps to decode a key.
const MOST_PLACES: usize = 6;
const MOST_STEPS: usize = 400;
/// Some keys take more steps than others to the same end, so only this many of a program's own count.
const TELLING_STEPS: usize = 120;
/// A program may take a whole row of the keyboard for one control.
const MOST_KEYS_ALIKE: usize = 10;

#[derive(Default)]
pub struct Survey {
    census: Census,
    /// The instructions that have taken the result of the ROM's scan, and the keys told apart there.
    places: ArrayVec<u16, MOST_PLACES>,
    keys: Keys,
    rom_scans: bool,
}

impl Survey {
    pub fn step(&mut self, frame: &mut Frame<'_>, end: i32) {
        let before = *frame.cpu;
        if before.halted || frame.board.opcode(before.pc).1 {
            return frame.hasten(end);
        }
        let stop = frame.run_code(frame.ticks + 1);
        let (cpu, memory) = (&*frame.cpu, frame.board.memory());
        if let Some(Stop::KeyboardPort { port, value }) = stop {
            match Reader::of(cpu, memory) {
                Reader::Scan { .. } => self.rom_scans = true,
                Reader::Sync => {}
                Reader::Other => self.census.note(cpu, memory, port, value),
            }
        } else if before.pc >= ROM_END
            && takes_scan(&before, cpu)
            && !self.places.contains(&before.pc)
            && self.places.try_push(before.pc).is_ok()
        {
            self.keys |= keys_told_apart(&before, memory);
        }
    }

    pub fn tested(self, memory: View<'_>) -> Tested {
        let mut tested = self.census.tested(ROM_END);
        tested.keys |= self.keys;
        if tested.is_basic {
            tested.keys |= compared_keys(memory);
        }
        tested.scans |= self.rom_scans && tested.keys.len() < Tested::FEWEST_CONTROLS;
        tested.is_for_zx81 = true;
        tested
    }
}

/// Whether an instruction has called the scan, or has read or pointed at LAST_K. A load from a
/// fixed address leaves the next one in MEMPTR.
fn takes_scan(before: &Registers, after: &Registers) -> bool {
    let comes_near = |was, is: u16, reach| was != is && is.wrapping_sub(LAST_KEY) <= reach;
    after.pc == SCAN.start
        || comes_near(before.memptr, after.memptr, 2)
        || comes_near(before.hl, after.hl, 1)
}

/// LAST_K has a low bit for the half-row, and then one for the place in it. SHIFT has its own.
fn last_key(key: Key) -> [(u16, u8); 2] {
    let (rows, places) = match key.wiring() {
        _ if key == Key::CAPS_SHIFT => (0, 1),
        (half_row, bit) => (1 << half_row, bit << 1),
    };
    [(LAST_KEY, !rows), (LAST_KEY + 1, !places)]
}

fn keys_told_apart(cpu: &Registers, memory: View<'_>) -> Keys {
    // For each instruction near by, the keys that lead there: at all, and soon.
    let mut visitors = vec![[Keys::default(); 2]; 1 << 12];
    let length = visitors.len();
    // SHIFT alone is no key to most programs, and so takes the path of none.
    for key in Key::all().filter(|&key| key != Key::CAPS_SHIFT) {
        let path = Trial::path_with_key(cpu, memory, key, last_key(key)).take(MOST_STEPS);
        for (step, pc) in path.filter(|&pc| pc >= ROM_END).enumerate() {
            let sets = 1 + usize::from(step < TELLING_STEPS);
            for keys in &mut visitors[usize::from(pc) % length][..sets] {
                *keys |= Keys::from_iter([key]);
            }
        }
    }
    let rare = visitors
        .iter()
        .filter(|[all, _]| all.len() <= MOST_KEYS_ALIKE);
    let telling = rare.map(|&[_, soon]| soon).filter(|keys| !keys.is_empty());
    telling.flat_map(Keys::iter).collect()
}

/// The keys that a BASIC program compares something with, as in `IF INKEY$="P"`. A bound on a
/// digit stands for those up to the other bound.
fn compared_keys(memory: View<'_>) -> Keys {
    const EQUALITIES: [u8; 2] = [0x14, 0xDD];
    const BOUNDS: [u8; 4] = [0x12, 0x13, 0xDB, 0xDC];
    let length = memory.peek_word(D_FILE).saturating_sub(FIRST_LINE);
    let program = memory.peek_bytes(FIRST_LINE, length);
    let after = |signs: &'static [u8]| {
        program.windows(4).filter_map(move |it| match *it {
            [sign, QUOTE, code, QUOTE] if signs.contains(&sign) => character_of(code),
            _ => None,
        })
    };
    let bounds = || after(&BOUNDS).filter(char::is_ascii_digit);
    let digits = bounds().min().zip(bounds().max()).into_iter();
    let characters = after(&EQUALITIES).chain(digits.flat_map(|(least, most)| least..=most));
    let keys = characters.filter_map(|character| match character {
        '.' => Some(Key::SYMBOL_SHIFT),
        // SPACE is BREAK.
        ' ' => None,
        _ => Key::typing(character.try_into().ok()?),
    });
    keys.collect()
}
