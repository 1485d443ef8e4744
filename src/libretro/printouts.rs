//! Printed pages as PNG files.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::files;
use crate::printer::Row;

/// Saves a page in `folder` as "NAME printout 001.png", with the first number that is free.
///
/// A page that is there already is not written again, so a frame that is replayed, or run by a
/// second copy of the core, gives the same path and no new file.
pub fn write(folder: &Path, content_name: &str, rows: &[Row]) -> io::Result<PathBuf> {
    let picture = encode(rows)?;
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

fn encode(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut picture = Vec::new();
    let width = 8 * size_of::<Row>() as u32;
    let mut encoder = png::Encoder::new(&mut picture, width, rows.len() as u32);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_depth(png::BitDepth::One);
    let white_bits: Vec<u8> = rows.as_flattened().iter().map(|dots| !dots).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&white_bits)?;
    writer.finish()?;
    Ok(picture)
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
