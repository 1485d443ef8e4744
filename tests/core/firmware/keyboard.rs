//! Enters any line of BASIC, nonsense too, by handing the editor its codes through LAST_K.

use crate::support::*;
use std::cmp::Reverse;

const LAST_K: u16 = 0x5C08;
const FLAGS: u16 = 0x5C3B;
const NEW_KEY: u8 = 1 << 5;
const ENTER: u8 = 0x0D;

const TOKEN_TABLE: usize = 0x96;
const TIMEX_KEYWORDS: [(&str, u8); 6] = [
    ("DELETE", 0x0C),
    ("ON ERR", 0x7B),
    ("STICK", 0x7C),
    ("SOUND", 0x7D),
    ("FREE", 0x7E),
    ("RESET", 0x7F),
];

/// The longest first.
fn keywords() -> Vec<(String, u8)> {
    let rom = include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));
    let sinclair = rom[TOKEN_TABLE..]
        .split_inclusive(|letter| letter & 0x80 != 0)
        .map(|word| word.iter().map(|it| char::from(it & 0x7F)).collect())
        .zip(0xA5..=0xFF);
    let timex = TIMEX_KEYWORDS.map(|(word, code)| (word.to_owned(), code));
    let mut keywords: Vec<(String, u8)> = sinclair.chain(timex).collect();
    keywords.sort_by_key(|(word, _)| Reverse(word.len()));
    keywords
}

/// A keyword in capitals is one code, and swallows the spaces around it.
fn codes(mut line: &str) -> Vec<u8> {
    let keywords = keywords();
    let mut codes = Vec::new();
    while !line.is_empty() {
        let word = line.strip_prefix(' ').unwrap_or(line);
        let keyword = keywords
            .iter()
            .find_map(|(keyword, code)| Some((*code, word.strip_prefix(keyword.as_str())?)));
        let (code, rest) = match keyword {
            Some((code, rest)) => (code, rest.strip_prefix(' ').unwrap_or(rest)),
            None => (line.as_bytes()[0], &line[1..]),
        };
        codes.push(code);
        line = rest;
    }
    codes
}

#[track_caller]
pub fn enter(machine: &mut Machine, line: &str) {
    for code in codes(line).into_iter().chain([ENTER]) {
        let flags = machine.peek(FLAGS);
        machine.poke(LAST_K, code);
        machine.poke(FLAGS, flags | NEW_KEY);
        machine.wait_until("the editor", 100, |it| it.peek(FLAGS) & NEW_KEY == 0);
    }
}
