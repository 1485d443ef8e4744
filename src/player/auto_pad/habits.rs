//! The keys that games have usually used. In these lists `^` is CAPS SHIFT, `$` SYMBOL SHIFT,
//! `_` SPACE and `#` ENTER, and the commonest come first.

use super::findings::Direction::{self, Down, Left, Right, Up};
use crate::machine::{Key, Keys};
use crate::player::controls::SwitchKeys;

/// The keys for two opposite directions.
pub type Pair = [Key; 2];

#[derive(Clone, Copy)]
pub struct Axis {
    pub ways: [Direction; 2],
    usual_pairs: &'static str,
}

pub const ACROSS: Axis = Axis {
    ways: [Left, Right],
    usual_pairs: "OP 67 58 ZX QW AD NM KL IP 12 IO JL XC ^Z AS JK 90 BN 89 CV 10 M$",
};
pub const UP_AND_DOWN: Axis = Axis {
    ways: [Up, Down],
    usual_pairs: "QA 98 76 WS AZ KM PL OK RE QZ IK 43 IM 2W 1Q OL SX IJ ER 09",
};

/// Left, right, up and down that go together, with the fire key if it is nearly always the same.
const LAYOUTS: &str =
    "OPQA 67980 58760 12435 ADWS QWRET QWERT IPQZ NMAZ KLQA KLAZ ZXKM ZXOK ZXPL QWPL 902W";
/// A game that tests both M and SPACE more often fires with M.
const FIRE: &str = "M_0N$Z#BXVT^C5";
const START: &str = "0SP#1_";

/// A program that scans all the keys is tried with these, which touch every usual layout.
pub const PROBES: &str = "QOP8ZXDM";
/// These are tried again, in case the player was helpless.
pub const SECOND_PROBES: &str = "OP8X";
/// It is tried with these too if it answers to any.
pub const USUAL_KEYS: &str = "QAOP567890ZXWSDKLMNI$_";

fn key(name: u8) -> Key {
    const KEYS: [Key; 128] = {
        let mut keys = [Key::SPACE; _];
        let mut name = 0;
        while name < keys.len() {
            keys[name] = match name as u8 {
                b'$' => Key::SYMBOL_SHIFT,
                b'#' => Key::ENTER,
                b'^' => Key::CAPS_SHIFT,
                name @ (b'0'..=b'9' | b'A'..=b'Z') => Key::of(name),
                _ => Key::SPACE,
            };
            name += 1;
        }
        keys
    };
    KEYS[usize::from(name)]
}

pub fn keys(names: &str) -> Keys {
    names.bytes().map(key).collect()
}

/// What the pad is on a ZX81 until it knows better.
pub fn cursor_keys() -> SwitchKeys {
    b"76580".map(|name| Some(key(name)))
}

pub fn has_all(among: Keys, names: &str) -> bool {
    (keys(names) - among).is_empty()
}

pub fn is_sinclair(pair: Pair) -> bool {
    [*b"67", *b"98"].iter().any(|it| it.map(key) == pair)
}

pub fn is_digit(key: Key) -> bool {
    key.row() == 0
}

impl Axis {
    /// Its place among the usual pairs.
    pub fn rank(self, pair: Pair) -> Option<usize> {
        let mut pairs = self.usual_pairs.as_bytes().chunks(3);
        pairs.position(|it| [key(it[0]), key(it[1])] == pair)
    }

    /// Whether the keys lie on the keyboard as their directions do.
    pub fn lies_naturally(self, [first, second]: Pair) -> bool {
        let step = |place: fn(Key) -> usize| place(second) as isize - place(first) as isize;
        let step = [step(Key::column), step(Key::row)];
        match self.ways[0] {
            Left => matches!(step, [1..=2, 0]),
            _ => matches!(step, [-1..=1, 1] | [0..=1, 2]) && !is_digit(first),
        }
    }

    pub fn has_usual_pair(self, among: Keys) -> bool {
        self.usual_pairs.split(' ').any(|it| has_all(among, it))
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// Across, then up and down.
    pub pairs: [Pair; 2],
    pub fire: Option<Key>,
}

pub fn layouts() -> impl Iterator<Item = Layout> {
    LAYOUTS.split(' ').map(str::as_bytes).map(|names| Layout {
        pairs: [0, 2].map(|at| [key(names[at]), key(names[at + 1])]),
        fire: names.get(4).copied().map(key),
    })
}

/// From 6 for the commonest fire key down to 0 for one that seldom is.
pub fn as_fire(candidate: Key) -> i32 {
    let place = FIRE.bytes().position(|it| key(it) == candidate);
    place.map_or(0, |place| (6 - place as i32).max(2))
}

pub fn often_pauses(candidate: Key) -> bool {
    keys("PH").contains(candidate)
}

/// The lower, the more often it starts a game.
pub fn start_rank(candidate: Key) -> usize {
    let place = START.bytes().position(|it| key(it) == candidate);
    place.unwrap_or(START.len())
}

/// Whether these could be a game's controls. A short menu has digits, and perhaps a key or two
/// besides. One that runs to 5 cannot be told from the second Sinclair joystick.
pub fn may_steer(keys: Keys) -> bool {
    match has_all(keys, "123") && !has_all(keys, "5") {
        true => keys.iter().filter(|&key| !is_digit(key)).count() >= 3,
        false => keys.len() >= 2,
    }
}
