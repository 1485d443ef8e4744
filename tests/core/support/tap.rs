//! Builds `.tap` files. A tape of several files is their bytes joined.

const HEADER: u8 = 0x00;
const DATA: u8 = 0xFF;
const NO_LINE: u16 = 0x8000;

/// Length, flag, data and checksum.
pub fn block(flag: u8, data: &[u8]) -> Vec<u8> {
    let length = u16::try_from(data.len() + 2).expect("a block holds under 64K");
    let checksum = data.iter().fold(flag, |sum, byte| sum ^ byte);
    [&length.to_le_bytes()[..], &[flag], data, &[checksum]].concat()
}

/// A header block and a data block.
pub fn file(kind: u8, name: &str, parameters: [u16; 2], data: &[u8]) -> Vec<u8> {
    let mut header = vec![kind];
    header.extend(format!("{name:10.10}").bytes());
    for word in [data.len() as u16, parameters[0], parameters[1]] {
        header.extend(word.to_le_bytes());
    }
    [block(HEADER, &header), block(DATA, data)].concat()
}

/// A program that is already tokenised, and the line at which it starts by itself.
pub fn program(name: &str, start: Option<u16>, lines: &[u8]) -> Vec<u8> {
    file(
        0,
        name,
        [start.unwrap_or(NO_LINE), lines.len() as u16],
        lines,
    )
}

pub fn code(name: &str, address: u16, bytes: &[u8]) -> Vec<u8> {
    file(3, name, [address, NO_LINE], bytes)
}

/// A BASIC loader, and machine code that it loads at `origin` and calls.
pub fn machine_code(origin: u16, bytes: &[u8]) -> Vec<u8> {
    const CLEAR: u8 = 0xFD;
    const LOAD: u8 = 0xEF;
    const CODE: u8 = 0xAF;
    const RANDOMIZE: u8 = 0xF9;
    const USR: u8 = 0xC0;
    let number = |value: u16| {
        let [low, high] = value.to_le_bytes();
        [value.to_string().as_bytes(), &[0x0E, 0, 0, low, high, 0]].concat()
    };
    let statements = [
        &[CLEAR][..],
        &number(origin - 1),
        &[b':', LOAD, b'"', b'"', CODE, b':', RANDOMIZE, USR],
        &number(origin),
        b"\r",
    ]
    .concat();
    let line = [&[0, 10, statements.len() as u8, 0][..], &statements].concat();
    [
        program("loader", Some(10), &line),
        code("code", origin, bytes),
    ]
    .concat()
}

/// A tape that starts by itself, from the text of a BASIC program.
#[track_caller]
pub fn listing(text: &str) -> Vec<u8> {
    ts2068::basic::to_tap("test.bas", text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}
