//! The user's own tape, as it lies in the frontend's save RAM. `docs/tapes.md` gives the layout,
//! which never changes.
//!
//! It is a log that only grows, so nothing that a save state does can take a save from it. The
//! frontend may replace the bytes between any two frames, so nothing is derived from them and
//! kept.

use super::standard::Header;

const SIZE: usize = 2 * 1024 * 1024;
const SIGNATURE: &[u8; 12] = b"TS2068SR\0\0\0\x01";
const BINDINGS: usize = 32;
const BINDINGS_LENGTH: usize = 160;
const LOG: usize = 256;
/// A record starts with the length of its blocks, its identity and an address.
const RECORD_HEAD: usize = 10;

pub(super) const MOST_SAVES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("your tape is full")]
    Full,
    #[error("the save RAM file is damaged, or from another core or a later release")]
    Foreign,
}

pub struct SaveRam {
    bytes: Box<[u8]>,
}

impl Default for SaveRam {
    fn default() -> Self {
        Self {
            bytes: vec![0; SIZE].into(),
        }
    }
}

/// What one SAVE made: a header and its data, or a block by itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Save<'a> {
    pub offset: usize,
    /// A checksum of the blocks that starts from the identity of the save before, so that saving
    /// the same thing again differs from replaying the frames in which it was saved.
    pub id: u32,
    /// Where in memory the last block came from.
    pub address: u16,
    /// The blocks as in a TAP file.
    pub tap: &'a [u8],
}

impl<'a> Save<'a> {
    pub fn block(&self, index: u8) -> Option<&'a [u8]> {
        tap_blocks(self.tap).nth(index.into())
    }
}

fn tap_blocks(mut tap: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = tap.split_first_chunk()?;
        let block;
        (block, tap) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
        Some(block).filter(|block| !block.is_empty())
    })
}

/// Splits a TAP file into what each SAVE made, as far as it is whole.
fn tap_saves(mut tap: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let mut blocks = tap_blocks(tap);
        let first = blocks.next()?;
        let data = blocks
            .next()
            .filter(|&next| is_header(first) && !is_header(next));
        tap.split_off(..2 + first.len() + data.map_or(0, |data| 2 + data.len()))
    })
}

pub(super) fn is_header(block: &[u8]) -> bool {
    Header::parse(block).is_some()
}

/// A block to record: its flag, and its data from the first byte.
#[derive(Clone, Copy)]
pub(super) struct Draft<'a> {
    pub flag: u8,
    pub length: u16,
    pub byte: &'a dyn Fn(u16) -> u8,
}

impl Draft<'_> {
    /// The block as in a TAP file. The ROM cannot save one too long for that.
    pub fn tap(self) -> impl Iterator<Item = u8> + Clone {
        let data = (0..self.length).map(self.byte);
        let checksum = data.clone().fold(self.flag, |sum, byte| sum ^ byte);
        let [low, high] = self.length.saturating_add(2).to_le_bytes();
        [low, high, self.flag]
            .into_iter()
            .chain(data)
            .chain([checksum])
    }
}

impl SaveRam {
    /// For the frontend. The bytes never move.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// The keys that the player has bound to buttons for this game; zeros if none.
    pub fn bindings(&self) -> &[u8; BINDINGS_LENGTH] {
        let kept = self.bytes[BINDINGS..]
            .first_chunk()
            .filter(|_| self.is_ours());
        kept.unwrap_or(&[0; BINDINGS_LENGTH])
    }

    pub fn set_bindings(&mut self, bindings: &[u8; BINDINGS_LENGTH]) -> Result<(), SaveError> {
        self.claim()?;
        self.bytes[BINDINGS..][..BINDINGS_LENGTH].copy_from_slice(bindings);
        Ok(())
    }

    fn is_ours(&self) -> bool {
        self.bytes.starts_with(SIGNATURE)
    }

    /// Formats memory that is blank, and leaves anything else as it is.
    fn claim(&mut self) -> Result<(), SaveError> {
        if !self.is_ours() {
            let is_all = |filler| self.bytes[..LOG].iter().all(|&byte| byte == filler);
            if is_all(0xFF) {
                self.bytes.fill(0);
            } else if !is_all(0) {
                return Err(SaveError::Foreign);
            }
            self.bytes[..SIGNATURE.len()].copy_from_slice(SIGNATURE);
        }
        Ok(())
    }

    /// Oldest first.
    pub(super) fn saves(&self) -> impl Iterator<Item = Save<'_>> {
        let first = self.save_at(LOG).filter(|_| self.is_ours());
        std::iter::successors(first, |save| self.save_at(end_of(save))).take(MOST_SAVES)
    }

    pub(super) fn save_at(&self, offset: usize) -> Option<Save<'_>> {
        let (head, rest) = self
            .bytes
            .get(offset..)?
            .split_first_chunk::<RECORD_HEAD>()?;
        let [l0, l1, l2, l3, i0, i1, i2, i3, a0, a1] = *head;
        let tap = rest.get(..u32::from_be_bytes([l0, l1, l2, l3]) as usize)?;
        (!tap.is_empty()).then_some(Save {
            offset,
            id: u32::from_be_bytes([i0, i1, i2, i3]),
            address: u16::from_be_bytes([a0, a1]),
            tap,
        })
    }

    pub(super) fn find(&self, id: u32) -> Option<Save<'_>> {
        self.saves().find(|save| save.id == id)
    }

    /// The identity that `tap` has when it is saved after `previous`.
    pub(super) fn identify(previous: Option<u32>, tap: impl Iterator<Item = u8>) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&previous.unwrap_or(0).to_be_bytes());
        tap.for_each(|byte| hasher.update(&[byte]));
        hasher.finalize()
    }

    pub(super) fn append(
        &mut self,
        id: u32,
        address: u16,
        tap: impl Iterator<Item = u8> + Clone,
    ) -> Result<(), SaveError> {
        self.claim()?;
        let (count, start) = (1..)
            .zip(self.saves())
            .last()
            .map_or((0, LOG), |(count, last)| (count, end_of(&last)));
        if self.bytes[start..]
            .iter()
            .take(RECORD_HEAD)
            .any(|&byte| byte != 0)
            && count < MOST_SAVES
        {
            return Err(SaveError::Foreign);
        }
        let length = tap.clone().count();
        let record = self.bytes[start..].get_mut(..RECORD_HEAD + length);
        let record = record
            .filter(|_| count < MOST_SAVES)
            .ok_or(SaveError::Full)?;
        let head = (length as u32)
            .to_be_bytes()
            .into_iter()
            .chain(id.to_be_bytes());
        let bytes = head.chain(address.to_be_bytes()).chain(tap);
        record
            .iter_mut()
            .zip(bytes)
            .for_each(|(place, byte)| *place = byte);
        Ok(())
    }

    /// Takes the saves of an exported TAP file, as many of the newest as fit, unless it has some.
    pub fn import(&mut self, tap: &[u8]) {
        if self.saves().next().is_some() {
            return;
        }
        let saves: Vec<&[u8]> = tap_saves(tap).collect();
        let mut room = SIZE - LOG;
        let fitting = saves.iter().rev().take(MOST_SAVES).map_while(|save| {
            room = room.checked_sub(RECORD_HEAD + save.len())?;
            Some(())
        });
        let mut previous = None;
        for save in &saves[saves.len() - fitting.count()..] {
            let id = Self::identify(previous, save.iter().copied());
            if self.append(id, 0, save.iter().copied()).is_err() {
                return;
            }
            previous = Some(id);
        }
    }

    /// An exported TAP file brought up to date: all that it held, then the saves that it lacks.
    /// `None` if it is not a whole TAP file, which must then be left alone.
    pub fn export(&self, earlier: &[u8]) -> Option<Vec<u8>> {
        let mut present: Vec<&[u8]> = tap_saves(earlier).collect();
        if present.iter().map(|save| save.len()).sum::<usize>() != earlier.len() {
            return None;
        }
        let mut tap = earlier.to_vec();
        for save in self.saves().flat_map(|save| tap_saves(save.tap)) {
            match present.iter().position(|&other| other == save) {
                Some(place) => _ = present.swap_remove(place),
                None => tap.extend(save),
            }
        }
        Some(tap)
    }
}

fn end_of(save: &Save<'_>) -> usize {
    save.offset + RECORD_HEAD + save.tap.len()
}
