//! Text as editors really save it.

/// Decodes UTF-8, UTF-16 of either byte order (with or without its mark) or Windows-1252, and
/// drops any padding at the end.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => decode_16_bit(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => decode_16_bit(bytes, u16::from_be_bytes),
        _ => decode_8_bit(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)),
    };
    // Files that were joined have a byte-order mark in the middle.
    text.trim_end_matches(['\0', '\x1A'])
        .replace('\u{FEFF}', "")
}

fn decode_16_bit(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units)
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

/// UTF-8 if it is valid, and otherwise Windows-1252, which includes Latin-1.
pub fn decode_8_bit(bytes: &[u8]) -> String {
    const FROM_80_HEX: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    let windows = |byte: u8| match byte {
        0x80..=0x9F => FROM_80_HEX.chars().nth(usize::from(byte - 0x80)),
        _ => Some(char::from(byte)),
    };
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => bytes.iter().copied().filter_map(windows).collect(),
    }
}

/// The trimmed lines that are not blank, numbered from 1. Lines may end in LF, CR or both.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text
        .split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..)
        .zip(lines.map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

/// The start of a piece of the user's text, fit to be quoted in a one-line message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut excerpt: String = characters.by_ref().take(LENGTH).collect();
    if characters.next().is_some() {
        excerpt.push_str("...");
    }
    excerpt
}
