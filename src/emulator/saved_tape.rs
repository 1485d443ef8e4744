//! The user's own tape, which the frontend keeps as save RAM.

use super::Emulator;

impl Emulator {
    /// It stays at this address for the emulator's life.
    pub fn save_ram(&mut self) -> &mut [u8] {
        &mut []
    }
}
