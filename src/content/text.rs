//! Text in playlists, POK files and file names.

pub use crate::basic::text::{decode, utf8_or_latin1};

/// The trimmed lines that are not blank, numbered from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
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
