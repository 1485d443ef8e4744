//! Printed pages as PNG files.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};

use super::files;
use crate::printer::Row;

/// Saves a page in `folder` as "NAME printout 001.png", with the first number that is free.
///
/// A page that is there already is not written again, so a frame that is replayed, or run by a
/// second copy of the core, gives the same path and no new file.
pub fn write(folder: &Path, content_name: &str, rows: &[Row]) -> io::Result<PathBuf> {
    let picture = encode(rows);
    let stem = file_stem(content_name);
    fs::create_dir_all(folder)?;
    for number in 1..=u16::MAX {
        let path = folder.join(format!("{stem} {number:03}.png"));
        match fs::symlink_metadata(&path) {
            Ok(file) if file.len() == picture.len() as u64 && holds(&path, &picture) => {
                return Ok(path);
            }
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::NotFound => {
                if create(&path, &picture)? || holds(&path, &picture) {
                    return Ok(path);
                }
            }
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("the folder has too many printouts"))
}

fn holds(path: &Path, picture: &[u8]) -> bool {
    fs::read(path).is_ok_and(|bytes| bytes == picture)
}

/// Makes the file appear whole or not at all. Returns false if another took the name first.
fn create(path: &Path, picture: &[u8]) -> io::Result<bool> {
    files::write_through_draft(path, picture, |draft| match fs::hard_link(draft, path) {
        Ok(()) => Ok(true),
        Err(_) if path.exists() => Ok(false),
        // Unlike a link, renaming could replace a file, but memory cards have no links.
        Err(_) => fs::rename(draft, path).map(|()| true),
    })
}

fn file_stem(content_name: &str) -> String {
    let name = files::safe_stem(content_name);
    format!("{name} printout").trim_start().to_owned()
}

/// A PNG of one bit a dot. An encoder from a crate would add 100 KB to the library.
fn encode(rows: &[Row]) -> Vec<u8> {
    const ONE_BIT_GREY: [u8; 5] = [1, 0, 0, 0, 0];
    const NO_FILTER: u8 = 0;
    let size = [8 * size_of::<Row>(), rows.len()].map(|dots| (dots as u32).to_be_bytes());
    let mut lines = Vec::new();
    for row in rows {
        lines.push(NO_FILTER);
        lines.extend(row.map(|black| !black));
    }
    let mut picture = b"\x89PNG\r\n\x1A\n".to_vec();
    for (kind, data) in [
        (b"IHDR", [size.as_flattened(), &ONE_BIT_GREY].concat()),
        (b"IDAT", zlib_stored(&lines)),
        (b"IEND", Vec::new()),
    ] {
        let chunk = [&kind[..], &data].concat();
        picture.extend((data.len() as u32).to_be_bytes());
        picture.extend(&chunk);
        picture.extend(crc32fast::hash(&chunk).to_be_bytes());
    }
    picture
}

/// A zlib stream of one block that is not compressed. The longest page is half of what one holds.
fn zlib_stored(data: &[u8]) -> Vec<u8> {
    const HEADER_AND_LAST_BLOCK: [u8; 3] = [0x78, 0x01, 0x01];
    let lengths = [data.len() as u16, !data.len() as u16].map(u16::to_le_bytes);
    let checksum = mz_adler32_oxide(MZ_ADLER32_INIT, data).to_be_bytes();
    [
        &HEADER_AND_LAST_BLOCK,
        lengths.as_flattened(),
        data,
        &checksum,
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_different_page_gets_one_file() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join("Game printout 002.png"), "the user's own").unwrap();
        let paths = [1, 2, 1, 2].map(|dots| write(folder, "Game", &[[dots; 32]]).unwrap());
        let path = |number| folder.join(format!("Game printout 00{number}.png"));
        assert_eq!(paths, [1, 3, 1, 3].map(path));
        assert_eq!(fs::read(path(2)).unwrap(), b"the user's own");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
    }

    #[test]
    fn any_content_name_gives_a_file_in_the_folder() {
        assert_eq!(file_stem(""), "printout");
        assert_eq!(file_stem("../a\\b: c?"), "_a_b_ c_ printout");
        assert_eq!(file_stem(&"ñ".repeat(300)), "ñ".repeat(100) + " printout");
    }
}
