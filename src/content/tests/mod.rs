//! Each format, built from its specification. `tests/core/content` runs such files in the core.

mod archives;
mod cartridges;
mod choice;
mod damage;
mod files;
mod playlists;
mod pokes;
mod snapshots;

use std::io;

use super::{Content, ContentError};

/// Opens the first of the files, with all of them in its folder.
fn open_among(files: &[(&str, &[u8])]) -> Result<Content, ContentError> {
    let (name, bytes) = files[0];
    super::open(name, bytes, &mut |path| {
        let found = files.iter().find(|(name, _)| *name == path);
        Ok(found.ok_or(io::ErrorKind::NotFound)?.1.to_vec())
    })
}

#[track_caller]
fn open(name: &str, bytes: &[u8]) -> Content {
    open_among(&[(name, bytes)]).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[track_caller]
fn refusal_among(files: &[(&str, &[u8])]) -> String {
    open_among(files).err().expect("a refusal").to_string()
}

#[track_caller]
fn refusal(name: &str, bytes: &[u8]) -> String {
    refusal_among(&[(name, bytes)])
}

fn labels(content: &Content) -> Vec<&str> {
    content.tapes.iter().map(|(label, _)| &label[..]).collect()
}
