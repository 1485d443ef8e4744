//! Puts the machine code and the maps into characters that `LIST` shows one to a cell.

use crate::solver::{Level, TILES, Tiles, WIDTH, moved};

/// As in `soko-ban.asm`.
pub const PAGE: u16 = 0x7800;
const PAGE_BYTES: usize = 256;

/// The usual notation, in the order of the machine code's tiles. The second space is the void.
const SIGNS: [char; 8] = [' ', '.', '$', '*', '#', ' ', '@', '+'];
const WALL: u8 = 4;
const VOID: u8 = 5;

const LONGEST_RUN: usize = 16;

/// A Timex lists this character as STICK.
const STICK: u8 = 124;

/// From the page and the unpacker that follows it to the end of a level's `REM`.
pub fn code(assembled: &[u8]) -> Vec<u8> {
    let (page, unpacker) = assembled.split_at(PAGE_BYTES);
    let character = |seven_bits: u8| {
        if seven_bits < 32 {
            seven_bits + 128
        } else {
            seven_bits
        }
    };
    let page: Vec<u8> = page
        .iter()
        .map(|byte| byte.wrapping_sub(PAGE.to_be_bytes()[0]))
        .collect();
    let groups = page.chunks(7).flat_map(|bytes| {
        let low_bits = bytes
            .iter()
            .zip((0..7).rev())
            .map(|(byte, bit)| (byte & 1) << bit)
            .sum();
        [low_bits]
            .into_iter()
            .chain(bytes.iter().map(|byte| byte >> 1))
    });
    groups
        .map(character)
        .rev()
        .chain(unpacker.iter().copied())
        .collect()
}

fn tiles(level: Level) -> [u8; TILES] {
    let widened = |tiles: Tiles, step| tiles | moved(tiles, step) | moved(tiles, -step);
    let built = widened(widened(level.floor, 1), WIDTH as i32);
    let mut tiles = std::array::from_fn(|place| {
        let has = |tiles: Tiles| u8::from(tiles >> place & 1 == 1);
        match (has(level.floor), has(built)) {
            (1, _) => has(level.goals) + 2 * has(level.boxes) + 6 * has(level.player),
            (_, 1) => WALL,
            _ => VOID,
        }
    });
    // Close the notches in the outer wall.
    for row in tiles.chunks_mut(WIDTH) {
        let first = row.iter().position(|&tile| tile != VOID).unwrap_or(0);
        let last = row.iter().rposition(|&tile| tile != VOID).unwrap_or(0);
        row[first..last]
            .iter_mut()
            .filter(|tile| **tile == VOID)
            .for_each(|tile| *tile = WALL);
    }
    tiles
}

/// One character for each run of equal tiles.
pub fn map(level: Level) -> Vec<u8> {
    let tiles = tiles(level);
    let runs = tiles
        .chunk_by(|a, b| a == b)
        .flat_map(|run| run.chunks(LONGEST_RUN));
    let characters = runs.map(|run| 24 + 8 * run.len() as u8 + run[0]);
    characters
        .flat_map(|code| {
            if code == STICK {
                vec![code - 8, 32 + WALL]
            } else {
                vec![code]
            }
        })
        .collect()
}

pub fn picture(level: Level) -> Vec<String> {
    let signs = |row: &[u8]| {
        row.iter()
            .map(|&tile| SIGNS[usize::from(tile)])
            .collect::<String>()
    };
    let rows = tiles(level)
        .chunks(WIDTH)
        .map(|row| signs(row).trim_end().to_owned())
        .collect::<Vec<_>>();
    rows.into_iter().filter(|row| !row.is_empty()).collect()
}

/// The bytes in a listing's notation.
pub fn text(bytes: &[u8]) -> String {
    let written = bytes.iter().map(|&code| match code {
        b'\\' => "\\\\".to_owned(),
        b'!'..=b'~' => char::from(code).to_string(),
        _ => format!("\\{{{code}}}"),
    });
    written.collect()
}
