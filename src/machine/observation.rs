//! What can be seen of a program from outside, for finding its controls.

use super::keys::{Key, Keys};
use crate::state::persist;

const RAM_START: u16 = 0x4000;
/// So many bits of [`Reads::places`] are for reads in ROM.
const ROM_PLACES: u32 = 12;

/// The input that a program has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reads {
    /// A bit for each instruction and port, by a hash. It changes as a game goes from menu to play.
    pub places: u64,
    /// A joystick of the first player, and of the second.
    pub joysticks: [bool; 2],
}

persist!(Reads { places, joysticks });

impl Reads {
    #[inline(always)]
    pub(super) fn note(&mut self, pc: u16, port: u16) {
        const GOLDEN_RATIO: u32 = 0x9E37_79B9;
        let hash = (u32::from(pc) << 16 | u32::from(port)).wrapping_mul(GOLDEN_RATIO);
        let (first, count) = match pc < RAM_START {
            true => (0, ROM_PLACES),
            false => (ROM_PLACES, u64::BITS - ROM_PLACES),
        };
        self.places |= 1 << (first + (((hash >> 16) * count) >> 16));
    }

    /// Those of the places that are not in ROM, which goes on scanning whatever the program does.
    pub fn own(places: u64) -> u64 {
        places >> ROM_PLACES
    }

    /// Whether the program has had the ROM scan the keyboard, as `INKEY$` does.
    pub fn has_called_scan(self) -> bool {
        (self.places % (1 << ROM_PLACES)).count_ones() >= ROM_PLACES / 3
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            places: self.places | other.places,
            joysticks: [0, 1].map(|pad| self.joysticks[pad] || other.joysticks[pad]),
        }
    }
}

/// The keys that a program looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tested {
    /// Those that its code picks out.
    pub keys: Keys,
    /// It also scans the whole keyboard, as the ROM does, so any other key may count.
    pub scans: bool,
    pub is_basic: bool,
    /// Those that its BASIC speaks of.
    pub named: Keys,
    /// Its machine had no Sinclair joysticks, favoured the cursor keys, and ran BASIC far slower.
    pub is_for_zx81: bool,
    pub order: Order,
}

persist!(Tested {
    keys,
    scans,
    is_basic,
    named,
    is_for_zx81,
    order
});

/// Each key's turn among the program's tests, from 1, or 0 if it has none. A game tests its
/// controls one after another, and keys that it cannot tell apart share a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub(super) turns: [u8; Key::COUNT],
    /// The address of the instruction that first reads it.
    pub(super) places: [u16; Key::COUNT],
}

persist!(Order { turns, places });

impl Default for Order {
    fn default() -> Self {
        Self {
            turns: [0; _],
            places: [0; _],
        }
    }
}

impl Order {
    /// How many turns apart two keys are. The program's loop leads from the last to the first.
    pub fn gap(&self, one: Key, other: Key) -> Option<u8> {
        let [one, other] = [one, other].map(|key| self.turns[key.index()]);
        let (gap, last) = (one.abs_diff(other), self.turns.into_iter().max()?);
        (one != 0 && other != 0).then(|| gap.min(last - gap))
    }

    /// Whether the second key has the turn after the first.
    pub fn leads(&self, first: Key, second: Key) -> bool {
        let [first, second] = [first, second].map(|key| self.turns[key.index()]);
        let last = self.turns.into_iter().max().unwrap_or(0);
        first != 0 && first % last + 1 == second
    }

    /// Whether these keys are tested one after another, with no other among them.
    pub fn is_run(&self, keys: Keys) -> bool {
        let turns = (keys.iter()).fold(0_u64, |all, key| all | 1 << (self.turns[key.index()] % 64));
        let last = self.turns.into_iter().max().unwrap_or(0) % 64;
        let followers = turns << 1 | (turns >> last & 1) << 1;
        turns & 1 == 0
            && turns.count_ones() as usize == keys.len()
            && (turns & !followers).count_ones() <= 1
    }

    /// Whether one routine reads both keys.
    pub fn shares_routine(&self, one: Key, other: Key) -> bool {
        const SHORT_ROUTINE: u16 = 48;
        let distance = self.places[one.index()].abs_diff(self.places[other.index()]);
        self.gap(one, other).is_some() && distance < SHORT_ROUTINE
    }

    /// The key, with those that the program takes for it.
    pub fn twins(&self, key: Key) -> Keys {
        let turn = self.turns[key.index()];
        Keys::ALL.filter(|it| it == key || turn != 0 && self.turns[it.index()] == turn)
    }
}

impl Tested {
    /// Code that picks out fewer keys than this may take its controls from the ROM's scan.
    pub const FEWEST_CONTROLS: usize = 3;

    /// The keys that it shows an interest in.
    pub fn picked(&self) -> Keys {
        self.keys | self.named
    }

    /// The keys that it may answer to.
    pub fn possible(&self) -> Keys {
        if self.scans { Keys::ALL } else { self.keys }
    }
}

/// The screen's memory: lines of eight pixels a byte, and a colour for each cell of 8 by 8.
#[derive(Clone)]
pub struct Glimpse {
    pub pixels: [[u8; Self::COLUMNS]; 8 * Self::ROWS],
    pub colours: [[u8; Self::COLUMNS]; Self::ROWS],
}

impl Glimpse {
    pub const COLUMNS: usize = 32;
    pub const ROWS: usize = 24;
    pub const BLANK: Self = Self {
        pixels: [[0; _]; _],
        colours: [[0; _]; _],
    };
}
