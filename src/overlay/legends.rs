//! What is printed on and around each key.

use crate::input::Key;

#[derive(Clone, Copy)]
pub struct Legends {
    /// What a letter gives at the start of a statement, or a digit with CAPS SHIFT.
    pub keyword: &'static str,
    /// With SYMBOL SHIFT.
    pub symbol: &'static str,
    /// In extended mode, alone and with a shift.
    pub extended: &'static str,
    pub extended_shifted: &'static str,
}

#[rustfmt::skip]
const SINCLAIR: [[&str; 4]; Key::COUNT] = [
    ["EDIT",     "!",    "BLUE",    "DEF FN"],
    ["CAPS",     "@",    "RED",     "FN"],
    ["TRUE V",   "#",    "MAGENTA", "LINE"],
    ["INV V",    "$",    "GREEN",   "OPEN #"],
    ["←",        "%",    "CYAN",    "CLOSE #"],
    ["↓",        "&",    "YELLOW",  "MOVE"],
    ["↑",        "'",    "WHITE",   "ERASE"],
    ["→",        "(",    "",        "POINT"],
    ["GRAPH",    ")",    "BRIGHT",  "CAT"],
    ["DELETE",   "_",    "BLACK",   "FORMAT"],

    ["PLOT",     "<=",   "SIN",     "ASN"],
    ["DRAW",     "<>",   "COS",     "ACS"],
    ["REM",      ">=",   "TAN",     "ATN"],
    ["RUN",      "<",    "INT",     "VERIFY"],
    ["RAND",     ">",    "RND",     "MERGE"],
    ["RETURN",   "AND",  "STR$",    "["],
    ["IF",       "OR",   "CHR$",    "]"],
    ["INPUT",    "AT",   "CODE",    "IN"],
    ["POKE",     ";",    "PEEK",    "OUT"],
    ["PRINT",    "\"",   "TAB",     "©"],

    ["NEW",      "STOP", "READ",    "~"],
    ["SAVE",     "NOT",  "RESTORE", "|"],
    ["DIM",      "STEP", "DATA",    "\\"],
    ["FOR",      "TO",   "SGN",     "{"],
    ["GO TO",    "THEN", "ABS",     "}"],
    ["GO SUB",   "^",    "SQR",     "CIRCLE"],
    ["LOAD",     "-",    "VAL",     "VAL$"],
    ["LIST",     "+",    "LEN",     "SCREEN$"],
    ["LET",      "=",    "USR",     "ATTR"],
    ["",         "",     "",        ""],

    ["",         "",     "",        ""],
    ["COPY",     ":",    "LN",      "BEEP"],
    ["CLEAR",    "£",    "EXP",     "INK"],
    ["CONT",     "?",    "LPRINT",  "PAPER"],
    ["CLS",      "/",    "LLIST",   "FLASH"],
    ["BORDER",   "*",    "BIN",     "BRIGHT"],
    ["NEXT",     ",",    "INKEY$",  "OVER"],
    ["PAUSE",    ".",    "PI",      "INVERSE"],
    ["",         "",     "",        ""],
    ["",         "",     "",        ""],
];

/// Timex BASIC's keywords take the places, and the codes, of five characters.
const TIMEX: [(Key, &str); 5] = [
    (Key::of(b'A'), "FREE"),
    (Key::of(b'S'), "STICK"),
    (Key::of(b'F'), "ON ERR"),
    (Key::of(b'G'), "SOUND"),
    (Key::of(b'P'), "RESET"),
];

impl Legends {
    pub fn of(key: Key, timex_basic: bool) -> Self {
        let [keyword, symbol, extended, sinclair] = SINCLAIR[key.index()];
        let timex = TIMEX.iter().find(|&&(it, _)| timex_basic && it == key);
        let extended_shifted = timex.map_or(sinclair, |&(_, keyword)| keyword);
        Self {
            keyword,
            symbol,
            extended,
            extended_shifted,
        }
    }
}
