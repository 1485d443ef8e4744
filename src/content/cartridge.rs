//! DCK files: what a Timex cartridge puts in each 8K chunk of the three memory banks.
//!
//! A file is one or more records. Each has a bank number, the type of each of the eight chunks,
//! and then the image of every chunk that has one.

use super::{ContentError, is_padding};

pub const CHUNK_BYTES: usize = 0x2000;
pub const CHUNKS: usize = 8;

const WHAT: &str = "cartridge";
const HEADER_BYTES: usize = 1 + CHUNKS;
/// Three are enough. Each can ask for 64K with nine bytes.
const MOST_RECORDS: usize = 64;
const TYPE_WRITABLE: u8 = 1;
const TYPE_HAS_IMAGE: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Dock,
    Exrom,
    Home,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub bytes: Box<[u8; CHUNK_BYTES]>,
    pub writable: bool,
}

/// Where there is no chunk, HOME and EXROM keep what the machine has there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cartridge {
    banks: [[Option<Chunk>; CHUNKS]; 3],
}

/// What the machine makes of a cartridge at power-on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// An LROS, or an AROS in machine code that asks to be started.
    MachineCode,
    /// An AROS in BASIC, which only Timex's interpreter can run from the cartridge.
    Basic { at_once: bool },
    /// A Spectrum's ROM in the first two chunks, which owners paged in with `OUT 244,3`.
    SpectrumRom,
    /// BASIC starts as usual.
    Nothing,
}

impl Cartridge {
    pub fn start(&self) -> Start {
        const LROS: u8 = 1;
        const AROS: u8 = 2;
        const IN_BASIC: u8 = 1;
        const AUTOSTART: u8 = 1;
        const AROS_CHUNK: usize = 4;
        let bytes = |index| self.chunk(Bank::Dock, index).map(|chunk| &chunk.bytes[..]);
        match (bytes(0), bytes(AROS_CHUNK)) {
            (Some([_, LROS, ..]), _) => Start::MachineCode,
            (_, Some(&[IN_BASIC, AROS, _, _, _, autostart, ..])) => Start::Basic {
                at_once: autostart == AUTOSTART,
            },
            (_, Some([_, AROS, _, _, _, AUTOSTART, ..])) => Start::MachineCode,
            (Some(rom), _) if is_spectrum_rom(rom) && bytes(1).is_some() => Start::SpectrumRom,
            _ => Start::Nothing,
        }
    }

    pub fn chunk(&self, bank: Bank, index: usize) -> Option<&Chunk> {
        self.banks[bank as usize][index].as_ref()
    }

    pub fn set_chunk(&mut self, bank: Bank, index: usize, chunk: Chunk) {
        self.banks[bank as usize][index] = Some(chunk);
    }

    /// Each chunk that the bank has, with its number.
    pub fn chunks(&self, bank: Bank) -> impl Iterator<Item = (usize, &Chunk)> {
        (0..CHUNKS).filter_map(move |index| Some((index, self.chunk(bank, index)?)))
    }
}

/// Tells the Spectrum's ROM and its many revisions from Timex's, by the start of LD-BYTES.
pub fn is_spectrum_rom(rom: &[u8]) -> bool {
    rom.get(0x0556..0x055A) == Some(&[0x14, 0x08, 0x15, 0xF3])
}

/// With no signature, a file is a DCK if its records account for all of it. One with no image
/// is so short that it has to be exact.
pub fn is_dck(bytes: &[u8]) -> bool {
    let is_bare_ram = bytes.len().is_multiple_of(HEADER_BYTES) && bytes.len() <= 3 * HEADER_BYTES;
    (is_bare_ram || bytes.len() > CHUNK_BYTES) && parse(bytes).is_ok()
}

pub fn parse(mut bytes: &[u8]) -> Result<Cartridge, ContentError> {
    let damaged = |cause: String| ContentError::Damaged(WHAT, cause);
    let mut cartridge = Cartridge::default();
    for record in 1.. {
        if record > MOST_RECORDS {
            return Err(damaged(format!("it has over {MOST_RECORDS} records")));
        }
        let header = bytes.split_off(..HEADER_BYTES);
        let header = header.ok_or(ContentError::Cut(WHAT))?;
        let bank = match header[0] {
            0x00 => Bank::Dock,
            0xFE => Bank::Exrom,
            0xFF => Bank::Home,
            other => return Err(damaged(format!("the machine has no bank {other}"))),
        };
        for (index, &kind) in header[1..].iter().enumerate() {
            if kind > (TYPE_HAS_IMAGE | TYPE_WRITABLE) {
                return Err(damaged(format!("chunk {index} has unknown type {kind}")));
            }
            let image = match kind {
                0 => continue,
                TYPE_WRITABLE => Some(&[0; CHUNK_BYTES][..]),
                _ => bytes.split_off(..CHUNK_BYTES),
            };
            let image = image.and_then(<[u8]>::first_chunk);
            let chunk = Chunk {
                bytes: Box::new(*image.ok_or(ContentError::Cut(WHAT))?),
                writable: kind & TYPE_WRITABLE != 0,
            };
            cartridge.set_chunk(bank, index, chunk);
        }
        if is_padding(bytes) {
            break;
        }
    }
    if cartridge == Cartridge::default() {
        return Err(damaged("it has no memory in it".into()));
    }
    Ok(cartridge)
}
