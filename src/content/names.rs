//! File names as they appear in archives and playlists, with `/` between their parts.

use super::format::Format;

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folder with its final `/`, or nothing.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// In lower case; empty if there is none.
pub fn extension(path: &str) -> String {
    let parts = file_name(path).rsplit_once('.');
    parts.map_or_else(String::new, |(_, extension)| extension.to_lowercase())
}

/// The path without its extension, if that is one of ours: in "Game v1.2" the 2 is not.
pub fn without_extension(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, _)) if Format::named(path).is_some() => stem,
        _ => path,
    }
}

/// RetroArch names one file of a zip as `game.zip#side a.tap`.
pub fn split_member(path: &str) -> (&str, Option<&str>) {
    match path.to_ascii_lowercase().find(".zip#") {
        Some(dot) => (&path[..dot + 4], Some(&path[dot + 5..])),
        None => (path, None),
    }
}

/// Resolves `.` and `..`.
pub fn normalise(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Equal for names that Windows or macOS takes to be the same: it ignores letter case, and
/// whether an accent is stored with its letter or after it.
pub fn folded(name: &str) -> String {
    const ACCENTED: [(char, &str, &str); 8] = [
        ('\u{300}', "àèìòù", "aeiou"),
        ('\u{301}', "áćéíńóśúýź", "aceinosuyz"),
        ('\u{302}', "âêîôû", "aeiou"),
        ('\u{303}', "ãñõ", "ano"),
        ('\u{308}', "äëïöüÿ", "aeiouy"),
        ('\u{30A}', "åů", "au"),
        ('\u{30C}', "čďěňřšťž", "cdenrstz"),
        ('\u{327}', "çş", "cs"),
    ];
    let split = |letter: char| {
        ACCENTED.iter().find_map(|&(accent, whole, bare)| {
            let pair = whole.chars().zip(bare.chars()).find(|it| it.0 == letter)?;
            Some([pair.1, accent])
        })
    };
    let mut folded = String::new();
    for letter in name.chars().flat_map(char::to_lowercase) {
        match Some(letter).filter(|it| !it.is_ascii()).and_then(split) {
            Some(parts) => folded.extend(parts),
            None => folded.push(letter),
        }
    }
    folded
}

/// Sorts names as people do: "Side 2" before "side 10", and "Game" before "Game (levels)".
pub fn natural_key(path: &str) -> String {
    const DIGITS: usize = 20;
    let stem = without_extension(path).to_lowercase();
    let characters: Vec<char> = stem.chars().collect();
    let mut key = String::new();
    for run in characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend(std::iter::repeat_n('0', DIGITS.saturating_sub(run.len())));
        }
        key.extend(run);
    }
    key
}
