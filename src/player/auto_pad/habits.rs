//! The keys that games have usually used. In these lists `^` is CAPS SHIFT, `$` SYMBOL SHIFT,
//! `_` SPACE and `#` ENTER, and the commonest come first.

use super::direction::Direction::{self, Down, Left, Right, Up};
use crate::machine::{Key, Keys};
use crate::player::controls::SwitchKeys;

/// The keys for two opposite directions.
pub type Pair = [Key; 2];
/// The same, where either may be lacking.
pub type Ends = [Option<Key>; 2];

#[derive(Clone, Copy)]
pub struct Axis {
    pub ways: [Direction; 2],
    usual_pairs: &'static str,
}

pub const ACROSS: Axis = Axis {
    ways: [Left, Right],
    usual_pairs: "OP ZX 58 67 AD QW NM KL 90 IP 12 AS IO XC WE 89 10 SD BN M$ $_ ^Z ER JL UI ZM BM",
};
pub const UP_AND_DOWN: Axis = Axis {
    ways: [Up, Down],
    usual_pairs: "QA 76 98 KM WS OK AZ 2W QZ SX RE PL WX 43 JN 1Q IK IM ED",
};
/// So many pairs of each axis are common.
pub const COMMON_PAIRS: usize = 6;

/// Left, right, up and down that go together, with the fire key if it is nearly always the same.
const LAYOUTS: &str = "OPQA 58760 67980 ZXKML ADWS ZXOK KLQA IPQZ NMAZ 902W QWRET QWERT 12435 ADWX \
                       ZXQA NMSXA IOQA KLAZ ZXJNK WEQAZ QWPL QWKM QWOK ZXPL";
const START: &str = "0SP#1_";

/// A program that scans all the keys is tried with these, which touch every usual layout.
pub const PROBES: &str = "OP8XDQ";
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

pub fn is_among(candidate: Key, names: &str) -> bool {
    keys(names).contains(candidate)
}

pub fn is_digit(key: Key) -> bool {
    key.row() == 0
}

pub fn is_in_bottom_row(key: Key) -> bool {
    key.row() == Key::SPACE.row()
}

/// How far the second key lies to the right of the first, and how far below it.
pub fn step([first, second]: Pair) -> [isize; 2] {
    [Key::column, Key::row].map(|place| place(second) as isize - place(first) as isize)
}

impl Axis {
    /// Its place among the usual pairs.
    pub fn rank(self, pair: Pair) -> Option<usize> {
        let mut pairs = self.usual_pairs.as_bytes().chunks(3);
        pairs.position(|it| [key(it[0]), key(it[1])] == pair)
    }
}

/// The usual layouts that have the directions among these keys, where they have any.
pub fn layouts_with(keys: SwitchKeys) -> impl Iterator<Item = SwitchKeys> {
    let layouts = LAYOUTS.split(' ').map(str::as_bytes);
    let layouts = layouts.map(|names| [2, 3, 0, 1, 4].map(|at| names.get(at).copied().map(key)));
    layouts.filter(move |it| (0..4).all(|way| keys[way].is_none() || keys[way] == it[way]))
}

/// The higher, the more often it starts a game. Most keys have 0.
pub fn fame_as_start(candidate: Key) -> u32 {
    let from_it = START.bytes().skip_while(|&it| key(it) != candidate);
    from_it.count() as u32
}

/// Whether these could be a game's controls. A short menu has digits, and perhaps a key or two
/// besides. One that runs to 5 cannot be told from the second Sinclair joystick.
pub fn may_steer(keys: Keys) -> bool {
    match has_all(keys, "123") && !has_all(keys, "5") {
        true => keys.iter().filter(|&key| !is_digit(key)).count() >= 3,
        false => keys.len() >= 2,
    }
}
