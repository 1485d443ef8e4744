//! Takes the printer's pages, and says once where each went.

use super::core::SavePlace;
use super::{Frontend, printouts};
use crate::printer::Row;

#[derive(Default)]
pub struct Tray {
    /// The checksums of the pages so far. A replayed frame prints its page again.
    received: Vec<u32>,
}

impl Tray {
    pub fn receive(&mut self, frontend: &Frontend, place: &SavePlace, rows: &[Row]) {
        let checksum = crc32fast::hash(rows.as_flattened());
        if self.received.contains(&checksum) {
            return;
        }
        self.received.push(checksum);
        match printouts::write(&place.folder, &place.name, rows) {
            Ok(path) => frontend.tell(format_args!("Printed to {}", path.display())),
            Err(cause) => frontend.complain(format_args!(
                "The printed page could not be saved in {}: {cause}",
                place.folder.display()
            )),
        }
    }
}
