//! The 40 keys, which the Spectrum and the Timex machines wire to the same 8x5 matrix.

use std::{fmt, ops};

use super::model::Family;
use crate::state::persist;

/// The keys as they lie, in four rows of ten.
#[rustfmt::skip]
const NAMES: [&str; Key::COUNT] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "Q", "W", "E", "R", "T", "Y", "U", "I", "O", "P",
    "A", "S", "D", "F", "G", "H", "J", "K", "L", "ENTER",
    "CAPS SHIFT", "Z", "X", "C", "V", "B", "N", "M", "SYMBOL SHIFT", "SPACE",
];

/// A key, by its place on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    index: u8,
}

persist!(Key { index } if |it| usize::from(it.index) < Key::COUNT);

impl Key {
    pub const COLUMNS: usize = 10;
    pub const ROWS: usize = 4;
    pub const COUNT: usize = Self::COLUMNS * Self::ROWS;

    pub const ENTER: Self = Self::at(2, 9);
    pub const CAPS_SHIFT: Self = Self::at(3, 0);
    pub const SYMBOL_SHIFT: Self = Self::at(3, 8);
    pub const SPACE: Self = Self::at(3, 9);

    pub const fn at(row: usize, column: usize) -> Self {
        assert!(row < Self::ROWS && column < Self::COLUMNS);
        Self {
            index: (row * Self::COLUMNS + column) as u8,
        }
    }

    /// The key of a digit or a capital letter.
    pub const fn of(character: u8) -> Self {
        let mut index = 0;
        while !matches!(NAMES[index].as_bytes(), [name] if *name == character) {
            index += 1;
        }
        Self { index: index as u8 }
    }

    /// The key that types a letter, a digit or a space.
    pub fn typing(character: u8) -> Option<Self> {
        let is_it = |key: &Self| key.name().as_bytes().eq_ignore_ascii_case(&[character]);
        Self::all()
            .find(is_it)
            .or((character == b' ').then_some(Self::SPACE))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(|index| Self { index })
    }

    pub const fn index(self) -> usize {
        self.index as usize
    }

    pub const fn row(self) -> usize {
        self.index() / Self::COLUMNS
    }

    pub const fn column(self) -> usize {
        self.index() % Self::COLUMNS
    }

    pub fn is_letter(self) -> bool {
        matches!(self.name().as_bytes(), [b'A'..=b'Z'])
    }

    pub const fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// As the machine's own keyboard has it.
    pub fn name_on(self, family: Family) -> &'static str {
        match (self, family) {
            (Self::SYMBOL_SHIFT, Family::Zx81) => ".",
            (Self::CAPS_SHIFT, Family::Zx81) => "SHIFT",
            _ => self.name(),
        }
    }

    /// The key's half-row and its bit there. Half-rows run up the left half of the keyboard and
    /// down the right, and bit 0 is the outermost key of each.
    pub(super) const fn wiring(self) -> (usize, u8) {
        match self.column() {
            column @ 0..5 => (3 - self.row(), 1 << column),
            column => (4 + self.row(), 1 << (9 - column)),
        }
    }
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    bits: u64,
}

persist!(Keys { bits });

impl Keys {
    pub const ALL: Self = Self {
        bits: (1 << Key::COUNT) - 1,
    };

    pub fn contains(self, key: Key) -> bool {
        self.bits >> key.index & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub fn len(self) -> usize {
        self.bits.count_ones() as usize
    }

    /// How many of them come before this key.
    pub fn rank(self, key: Key) -> usize {
        (self.bits & !(u64::MAX << key.index)).count_ones() as usize
    }

    pub fn iter(mut self) -> impl Iterator<Item = Key> + Clone {
        std::iter::from_fn(move || {
            let index = self.bits.trailing_zeros() as u8;
            self.bits &= self.bits.wrapping_sub(1);
            (usize::from(index) < Key::COUNT).then_some(Key { index })
        })
    }

    pub fn any(self, holds: impl FnMut(Key) -> bool) -> bool {
        self.iter().any(holds)
    }

    pub fn filter(self, holds: impl Fn(Key) -> bool) -> Self {
        self.iter().filter(|&key| holds(key)).collect()
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self::from_iter([key])
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<T: IntoIterator<Item = Key>>(keys: T) -> Self {
        let bits = keys.into_iter().fold(0, |bits, key| bits | 1 << key.index);
        Self { bits }
    }
}

impl ops::BitOrAssign for Keys {
    fn bitor_assign(&mut self, other: Self) {
        self.bits |= other.bits;
    }
}

impl ops::BitOr for Keys {
    type Output = Self;

    fn bitor(mut self, other: Self) -> Self {
        self |= other;
        self
    }
}

impl ops::BitAnd for Keys {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self - (self - other)
    }
}

impl ops::Sub for Keys {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            bits: self.bits & !other.bits,
        }
    }
}

/// A key and the shifts that are held with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub caps: bool,
    pub symbol: bool,
}

persist!(Chord { key, caps, symbol });

impl Chord {
    pub const BREAK: Self = Self::caps(Key::SPACE);
    pub const EXTEND: Self = Self::caps(Key::SYMBOL_SHIFT);
    pub const EDIT: Self = Self::caps(Key::of(b'1'));
    pub const CAPS_LOCK: Self = Self::caps(Key::of(b'2'));
    pub const LEFT: Self = Self::caps(Key::of(b'5'));
    pub const DOWN: Self = Self::caps(Key::of(b'6'));
    pub const UP: Self = Self::caps(Key::of(b'7'));
    pub const RIGHT: Self = Self::caps(Key::of(b'8'));
    pub const DELETE: Self = Self::caps(Key::of(b'0'));

    /// The chords that the later machines gave keys of their own.
    pub const NAMED: [(Self, &str); 9] = [
        (Self::BREAK, "BREAK"),
        (Self::DELETE, "DELETE"),
        (Self::EDIT, "EDIT"),
        (Self::EXTEND, "EXTEND MODE"),
        (Self::CAPS_LOCK, "CAPS LOCK"),
        (Self::UP, "CURSOR UP"),
        (Self::DOWN, "CURSOR DOWN"),
        (Self::LEFT, "CURSOR LEFT"),
        (Self::RIGHT, "CURSOR RIGHT"),
    ];

    pub const fn plain(key: Key) -> Self {
        Self {
            key,
            caps: false,
            symbol: false,
        }
    }

    pub const fn caps(key: Key) -> Self {
        Self {
            key,
            caps: true,
            symbol: false,
        }
    }

    /// The chord for a character that SYMBOL SHIFT gives. The pound sign has the back quote's code.
    pub fn for_symbol(character: u8) -> Option<Self> {
        const SYMBOLS: &[u8] = br#"!@#$%&'()_<>;"^-+=:`?/*,."#;
        const KEYS: &[u8] = b"1234567890RTOPHJKLZXCVBNM";
        let index = SYMBOLS.iter().position(|&it| it == character)?;
        Some(Self::symbol(Key::of(KEYS[index])))
    }

    pub const fn symbol(key: Key) -> Self {
        Self {
            key,
            caps: false,
            symbol: true,
        }
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((_, name)) = Self::NAMED.iter().find(|(chord, _)| chord == self) {
            return out.write_str(name);
        }
        let caps = if self.caps { "CAPS+" } else { "" };
        let symbol = if self.symbol { "SYMBOL+" } else { "" };
        write!(out, "{caps}{symbol}{}", self.key.name())
    }
}
