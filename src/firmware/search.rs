//! Looks through the frontend's system folder, which is shared with every other core.

use std::fs;
use std::path::Path;

use super::catalogue::{self, CHUNK, Image, LONGEST_FILE};

#[derive(Default)]
pub struct Findings {
    pub images: Vec<(&'static Image, Vec<u8>)>,
    pub problems: Vec<String>,
}

pub fn search(system_folder: &Path) -> Findings {
    let mut findings = Findings::default();
    for folder in ["", "ts2068", "fuse"] {
        let entries = fs::read_dir(system_folder.join(folder));
        for entry in entries.into_iter().flatten().flatten() {
            let length = fs::metadata(entry.path()).map_or(0, |it| it.len());
            if (1..=LONGEST_FILE as u64).contains(&length) && length % CHUNK as u64 == 0 {
                let file = fs::read(entry.path()).unwrap_or_default();
                let images = catalogue::identify(&file).map(|(it, bytes)| (it, bytes.to_vec()));
                findings.images.extend(images);
            }
        }
    }
    findings
}
