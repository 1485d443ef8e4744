//! What surrounds the data: a header, tagged sections, and zeros up to the one size.

use std::cell::Cell;
use std::mem::MaybeUninit;

use arrayvec::ArrayVec;

use super::{Persist, Reader, StateError, Tag, Writer};

/// The size of every state that is written. Frontends ask once, and netplay peers must agree.
pub const STATE_SIZE: usize = 256 * 1024;
/// The size that states had in the first release. It stays when [`STATE_SIZE`] grows.
const SHORTEST_STATE: usize = 256 * 1024;

pub(super) const VERSION: u32 = 2;

const MAGIC: &[u8; 8] = b"TS2068ST";
/// Magic, version, and the length and CRC-32 of the sections.
const HEADER_SIZE: usize = MAGIC.len() + 3 * size_of::<u32>();
const MOST_SECTIONS: usize = 32;

/// Room for a state. It is only ever written to, as a frontend's buffer may be uninitialised.
pub trait Destination {
    fn copy(&mut self, at: usize, bytes: &[u8]);
    fn zero_from(&mut self, at: usize);
}

impl Destination for [MaybeUninit<u8>; STATE_SIZE] {
    fn copy(&mut self, at: usize, bytes: &[u8]) {
        for (place, &byte) in self[at..][..bytes.len()].iter_mut().zip(bytes) {
            place.write(byte);
        }
    }

    fn zero_from(&mut self, at: usize) {
        self[at..].fill(MaybeUninit::new(0));
    }
}

impl Destination for Vec<u8> {
    fn copy(&mut self, at: usize, bytes: &[u8]) {
        self.resize(STATE_SIZE, 0);
        self[at..][..bytes.len()].copy_from_slice(bytes);
    }

    fn zero_from(&mut self, at: usize) {
        self[at..].fill(0);
    }
}

/// Keeps nothing but the number of bytes that the state leaves free.
#[derive(Default)]
pub struct Room(pub usize);

impl Destination for Room {
    fn copy(&mut self, _at: usize, _bytes: &[u8]) {}

    fn zero_from(&mut self, at: usize) {
        self.0 = STATE_SIZE - at;
    }
}

/// A state that is being written.
pub struct NewState<'a> {
    destination: &'a mut dyn Destination,
    end: usize,
    checksum: crc32fast::Hasher,
}

impl<'a> NewState<'a> {
    pub fn write(destination: &'a mut dyn Destination, sections: impl FnOnce(&mut Self)) {
        let mut state = Self {
            destination,
            end: HEADER_SIZE,
            checksum: crc32fast::Hasher::new(),
        };
        sections(&mut state);
        let length = (state.end - HEADER_SIZE) as u32;
        let numbers = [VERSION, length, state.checksum.finalize()].map(u32::to_be_bytes);
        state.destination.copy(0, MAGIC);
        state.destination.copy(MAGIC.len(), numbers.as_flattened());
        state.destination.zero_from(state.end);
    }

    pub fn section(&mut self, tag: &Tag, value: &impl Persist) {
        let mut out = Writer::default();
        out.put(value);
        self.section_of(tag, [out.written()].into_iter());
    }

    /// The section of a device that is usually absent or idle, and then takes no room.
    pub fn optional_section<T: Persist + Default + PartialEq>(&mut self, tag: &Tag, value: &T) {
        if *value != T::default() {
            self.section(tag, value);
        }
    }

    pub fn section_of<'p>(&mut self, tag: &Tag, pieces: impl Iterator<Item = &'p [u8]> + Clone) {
        let length = pieces.clone().map(<[u8]>::len).sum::<usize>() as u32;
        self.add([*tag, length.to_be_bytes()].as_flattened());
        pieces.for_each(|piece| self.add(piece));
    }

    fn add(&mut self, bytes: &[u8]) {
        self.destination.copy(self.end, bytes);
        self.checksum.update(bytes);
        self.end += bytes.len();
    }
}

/// The sections of a state of any released format, whose header has been checked.
pub struct Sections<'a> {
    version: u32,
    checksum: u32,
    /// Each with whether it has been read.
    sections: ArrayVec<(Tag, &'a [u8], Cell<bool>), MOST_SECTIONS>,
}

impl<'a> Sections<'a> {
    pub fn of(state: &'a [u8]) -> Result<Self, StateError> {
        let mut input = Reader::new(
            state.strip_prefix(MAGIC).ok_or(StateError::Foreign)?,
            VERSION,
        );
        let [version, length, checksum]: [u32; 3] = input.get()?;
        if !(1..=VERSION).contains(&version) {
            return Err(StateError::Version(version));
        }
        if state.len() < SHORTEST_STATE {
            return Err(StateError::Cut);
        }
        let body = input.bytes(length as usize).ok();
        let body = body.filter(|body| crc32fast::hash(body) == checksum);
        input.rest = body.ok_or(StateError::Checksum)?;

        let mut sections = ArrayVec::new();
        while !input.rest.is_empty() {
            let (tag, length): (Tag, u32) = (*input.array()?, input.get()?);
            let section = (tag, input.bytes(length as usize)?, Cell::new(false));
            (sections.try_push(section)).or(Err(StateError::Invalid("number of sections")))?;
        }
        Ok(Self {
            version,
            checksum,
            sections,
        })
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    pub fn get<T: Persist>(&self, tag: &Tag) -> Result<T, StateError> {
        self.read(tag, Reader::get)
    }

    pub fn optional<T: Persist + Default>(&self, tag: &Tag) -> Result<T, StateError> {
        match self.get(tag) {
            Err(StateError::Missing(_)) => Ok(T::default()),
            present => present,
        }
    }

    /// `contents` must leave nothing over.
    pub fn read<T>(
        &self,
        tag: &Tag,
        contents: impl FnOnce(&mut Reader<'a>) -> Result<T, StateError>,
    ) -> Result<T, StateError> {
        let found = self.sections.iter().find(|(other, ..)| other == tag);
        let (_, bytes, is_read) = found.ok_or(StateError::Missing(*tag))?;
        is_read.set(true);
        let mut input = Reader::new(bytes, self.version);
        let value = contents(&mut input)?;
        match input.rest {
            [] => Ok(value),
            _ => Err(StateError::Invalid("length of a section")),
        }
    }

    /// The sections that nothing has asked for: those of a later release's devices.
    pub fn unread(&self) -> impl Iterator<Item = (Tag, &'a [u8])> {
        let unread = self.sections.iter().filter(|(.., is_read)| !is_read.get());
        unread.map(|&(tag, bytes, _)| (tag, bytes))
    }
}
