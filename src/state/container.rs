//! What surrounds the data: a header, tagged sections, and zeros up to the one size.

use super::{Reader, StateError, Writer};

/// The size of every state. Frontends ask once, and netplay peers must agree.
pub const STATE_SIZE: usize = 256 * 1024;

const MAGIC: &[u8; 8] = b"TS2068ST";
const VERSION: u32 = 1;
/// Magic, version, and the length and CRC-32 of the sections.
const HEADER_SIZE: usize = MAGIC.len() + 3 * size_of::<u32>();

pub type Tag = [u8; 4];

pub fn write(state: &mut [u8; STATE_SIZE], sections: impl FnOnce(&mut Writer<'_>)) {
    let (header, body) = state.split_at_mut(HEADER_SIZE);
    let mut out = Writer::new(body);
    sections(&mut out);
    let length = out.length;
    let (used, padding) = body.split_at_mut(length);
    padding.fill(0);
    let mut out = Writer::new(header);
    out.bytes(MAGIC);
    out.put(&[VERSION, length as u32, crc32fast::hash(used)]);
}

/// Checks the header, and returns the sections.
pub fn read(state: &[u8]) -> Result<Reader<'_>, StateError> {
    let mut input = Reader::new(state.strip_prefix(MAGIC).ok_or(StateError::Foreign)?);
    let [version, length, checksum]: [u32; 3] = input.get()?;
    if version != VERSION {
        return Err(StateError::Version(version));
    }
    if state.len() < STATE_SIZE {
        return Err(StateError::Cut);
    }
    let sections = input
        .bytes(length as usize)
        .map_err(|_| StateError::Checksum)?;
    if crc32fast::hash(sections) != checksum {
        return Err(StateError::Checksum);
    }
    Ok(Reader::new(sections))
}

impl Writer<'_> {
    pub fn section(&mut self, tag: &Tag, contents: impl FnOnce(&mut Self)) {
        self.bytes(tag);
        let length_at = self.length;
        self.put(&0u32);
        let start = self.length;
        contents(self);
        Writer::new(&mut self.buffer[length_at..]).put(&((self.length - start) as u32));
    }
}

impl<'a> Reader<'a> {
    /// Reads the next section, which must have this tag and nothing left over.
    pub fn section<T>(
        &mut self,
        tag: &Tag,
        contents: impl FnOnce(&mut Self) -> Result<T, StateError>,
    ) -> Result<T, StateError> {
        if self.array()? != tag {
            return Err(StateError::Invalid("order of sections"));
        }
        let length: u32 = self.get()?;
        let mut section = Self::new(self.bytes(length as usize)?);
        let value = contents(&mut section)?;
        match section.rest {
            [] => Ok(value),
            _ => Err(StateError::Invalid("length of a section")),
        }
    }
}
