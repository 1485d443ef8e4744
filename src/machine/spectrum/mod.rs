//! The Spectrums, and the Timex 2048 and 2068 that are built on them.
//!
//! A [`Spectrum`] is the machine at rest between frames. For each frame it is wired to its memory
//! and peripherals on a [`board`], whose [`bus`] the CPU runs on.

mod autostart;
mod basic;
#[cfg(test)]
mod bench;
mod board;
mod bus;
pub mod cartridge;
mod cassette;
mod computer;
mod contention;
mod disks;
mod edit_line;
mod frame;
mod interface;
mod late_writes;
pub mod memory;
mod paging;
mod port_fe;
mod ports;
mod printer_cables;
mod prompt;
mod repetition;
mod replay;
mod resume;
mod saved;
pub mod signs;
pub mod snapshot;
mod snow;
mod survey;
#[cfg(test)]
mod tests;
mod video;

pub(super) use computer::Spectrum;
