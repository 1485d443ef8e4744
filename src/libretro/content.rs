//! Reads the content and the firmware, and starts a machine with them.

use std::path::Path;

use super::Frontend;
use crate::content::{self, Content};
use crate::emulator::{Emulator, Settings};
use crate::firmware::Library;

/// Also returns the messages for the player.
pub fn boot(
    frontend: &Frontend,
    path: Option<&Path>,
    _bytes: Option<&[u8]>,
    settings: Settings,
) -> Result<(Emulator, Vec<String>), String> {
    let content = match path {
        None => Content::default(),
        Some(path) => {
            let bytes = std::fs::read(path).map_err(|error| error.to_string())?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            content::open(&name, &bytes, &mut |name| {
                std::fs::read(path.with_file_name(name))
            })
            .map_err(|error| error.to_string())?
        }
    };
    let library = Library::scan(frontend.system_folder().as_deref());
    Emulator::boot(content, library, settings)
}
