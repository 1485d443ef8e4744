//! The ROMs inside the core.
//!
//! Amstrad have kindly given their permission for the redistribution of their copyrighted material
//! but retain that copyright.

use super::catalogue::BANK;

macro_rules! built {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

pub static SPECTRUM_48: &[u8; BANK] = built!("48.rom");
pub static SPECTRUM_128: [&[u8; BANK]; 2] = [built!("128-0.rom"), built!("128-1.rom")];

/// The 48K ROM, made to leave any Timex screen mode when it restarts, as the TC2048's own does.
pub fn tc2048() -> Vec<u8> {
    // The start-up code calls PO-MSG for the copyright message, with A = 0.
    const CALL_OPERAND: usize = 0x129A;
    const SPARE: u16 = 0x386E;
    // OUT (FF),A; JP PO-MSG
    const CLEAR_PORT_FF: [u8; 5] = [0xD3, 0xFF, 0xC3, 0x0A, 0x0C];

    let mut rom = SPECTRUM_48.to_vec();
    rom[CALL_OPERAND..][..2].copy_from_slice(&SPARE.to_le_bytes());
    rom[SPARE.into()..][..CLEAR_PORT_FF.len()].copy_from_slice(&CLEAR_PORT_FF);
    rom
}
