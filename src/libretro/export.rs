//! Keeps an ordinary `.tap` of the user's own tape in the save folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;

use super::Frontend;
use super::core::SavePlace;
use crate::emulator::Emulator;
use crate::tape::{Room, SaveRam};

/// In bytes. File systems allow 255, and the rest of the name needs some.
const LONGEST_CONTENT_NAME: usize = 200;

/// Call after every frame of the player's own core.
pub fn refresh(frontend: &Frontend, place: &SavePlace, emulator: &mut Emulator) {
    let Some((label, kept)) = emulator.take_saved() else {
        return;
    };
    let path = path(place);
    match (kept, write(&path, emulator.own_tape())) {
        (Err(cause), _) => frontend.complain(format_args!("{label} was NOT saved: {cause}")),
        (Ok(Room::Made), Ok(())) => frontend.tell(format_args!(
            "Saved {label}. Your tape is full, so the oldest versions are now only in {}",
            path.display()
        )),
        (Ok(Room::Spare), Ok(())) => {
            frontend.tell(format_args!("Saved {label} in {}", path.display()))
        }
        (Ok(_), Err(cause)) => frontend.complain(format_args!(
            "{label} is in the save RAM, but {} could not be written: {cause}",
            path.display()
        )),
    }
}

/// Frontends give no save RAM to run-ahead's second copy of the core, which without the saves
/// would show a LOAD failing that succeeds in the first.
pub fn read_into_second_copy(place: &SavePlace, emulator: &mut Emulator) {
    if let Ok(tap) = fs::read(path(place)) {
        emulator.own_tape().import(&tap);
    }
}

/// Never the name of the content, which may be in the same folder.
fn path(place: &SavePlace) -> PathBuf {
    let letters = place
        .name
        .char_indices()
        .take_while(|&(index, _)| index < LONGEST_CONTENT_NAME);
    let name: String = letters.map(|(_, letter)| letter).collect();
    place.folder.join(format!("{name} (saved).tap"))
}

/// Adds to the file, which may hold saves from a save RAM that has since been lost or cleared.
fn write(path: &Path, own_tape: &SaveRam) -> io::Result<()> {
    let earlier = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    let in_the_way = || io::Error::other("another file has that name");
    let tap = own_tape.export(&earlier).ok_or_else(in_the_way)?;
    if tap == earlier {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_extension(format!("{}.tmp", process::id()));
    let written = File::create(&draft)
        .and_then(|mut file| file.write_all(&tap).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&draft, path));
    if written.is_err() {
        // There may be no draft to remove.
        let _ = fs::remove_file(&draft);
    }
    written
}
