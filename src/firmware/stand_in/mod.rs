//! Timex BASIC without Timex's ROMs: the 48K ROM with our own Z80 code laid over it, and an EXROM.
//!
//! The source is `home.asm` and `exrom.asm` with the files that they include. The `.hex` files hold
//! the assembled bytes, so a build needs no assembler. After a change to the source, run
//! `TS2068_REASSEMBLE=1 cargo test --lib stand_in`.

#[cfg(test)]
mod tests;

use std::ops::Range;

use super::built_in::SPECTRUM_48;
use super::catalogue::CHUNK;

/// SA-BYTES and LD-BYTES, which the TS2068 has in its EXROM.
const TAPE_ROUTINES: Range<usize> = 0x04C2..0x0605;
const TAPE_ROUTINES_IN_EXROM: usize = 0x0068;

/// The addresses in the table of `usr.asm`.
const USR_EQUIVALENTS: [u16; 15] = [
    0x263E, 0x21DB, 0x1230, 0x0D1D, 0x0A23, 0x0A02, 0x097F, 0x0939, 0x08EA, 0x08A9, 0x08A6, 0x03F3,
    0x02E1, 0x02B0, 0x0000,
];

/// True if `USR` to this address in Timex's HOME ROM does the same on the stand-in.
pub fn stand_in_reaches(timex_address: u16) -> bool {
    USR_EQUIVALENTS.contains(&timex_address)
}

/// The numbers in the table of `dispatcher.asm`.
const SERVICES: [u8; 28] = [
    0x19, 0x1A, 0x1B, 0x1C, 0x1D, 0x20, 0x21, 0x22, 0x23, 0x26, 0x29, 0x2A, 0x39, 0x45, 0x4D, 0x57,
    0x59, 0x68, 0x6B, 0x6C, 0x6E, 0x6F, 0x70, 0x87, 0x88, 0x8D, 0x8E, 0x90,
];

/// True if the stand-in's function dispatcher, at 6200, has the service with this number.
pub fn stand_in_serves(service: u8) -> bool {
    SERVICES.contains(&service)
}

pub fn home() -> Vec<u8> {
    patched(SPECTRUM_48.to_vec(), include_str!("home.hex"))
}

pub fn exrom() -> Vec<u8> {
    let mut rom = vec![0xFF; CHUNK];
    rom[TAPE_ROUTINES_IN_EXROM..][..TAPE_ROUTINES.len()]
        .copy_from_slice(&SPECTRUM_48[TAPE_ROUTINES]);
    patched(rom, include_str!("exrom.hex"))
}

/// Each line of `patches` is an address and the bytes that go there, in hexadecimal.
fn patched(mut rom: Vec<u8>, patches: &str) -> Vec<u8> {
    for line in patches.lines() {
        let mut numbers = line
            .split_ascii_whitespace()
            .map(|number| u16::from_str_radix(number, 16).expect("a test wrote the file"));
        let address = numbers.next().unwrap_or_default();
        for (place, byte) in rom[address.into()..].iter_mut().zip(numbers) {
            *place = byte as u8;
        }
    }
    rom
}
