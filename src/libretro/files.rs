//! The files that the user makes: where they go, and writing one whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use super::Frontend;

/// In bytes. File systems allow 255, and the rest of the name needs some.
const LONGEST_CONTENT_NAME: usize = 200;

/// Where the files that the user makes are kept, and what they are named after.
pub struct SavePlace {
    pub folder: PathBuf,
    pub name: String,
}

impl SavePlace {
    /// A frontend with no save folder wants them beside the content.
    pub fn new(frontend: &Frontend, content: Option<&Path>) -> Self {
        let beside = || content?.parent().map(Path::to_owned);
        let name = content.and_then(Path::file_stem);
        Self {
            folder: (frontend.save_folder().or_else(beside))
                .or_else(|| frontend.system_folder())
                .unwrap_or_default(),
            name: name.map_or("TS2068".into(), |name| name.to_string_lossy().into()),
        }
    }
}

/// The content's name as the start of another file's, whatever it holds.
pub fn safe_stem(content_name: &str) -> String {
    let is_unsafe = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let name: String = (content_name.char_indices())
        .take_while(|&(index, _)| index < LONGEST_CONTENT_NAME)
        .map(|(_, letter)| if is_unsafe(letter) { '_' } else { letter })
        .collect();
    name.trim_matches([' ', '.']).to_owned()
}

/// Writes `bytes` to a draft beside `path`, which `publish` then gives its proper name.
pub fn write_through_draft<T>(
    path: &Path,
    bytes: &[u8],
    publish: impl FnOnce(&Path) -> io::Result<T>,
) -> io::Result<T> {
    let draft = path.with_extension(format!("{}.tmp", process::id()));
    let published = File::create(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| publish(&draft));
    // The draft is gone already if it was renamed or never made.
    let _ = fs::remove_file(&draft);
    published
}
