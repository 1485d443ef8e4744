//! The computers. A family of them has a folder, and is used only through [`Machine`]. The files
//! beside the folders hold what all families have in common.

mod address_space;
mod census;
pub mod display;
mod effort;
mod expansion;
mod families;
mod hardware;
mod interface;
mod keys;
mod lines;
pub mod memory;
pub mod model;
mod observation;
mod roms;
pub mod spectrum;
mod trial;
mod zx81;

pub use effort::Effort;
pub use expansion::{Fitting, RamPack};
pub use families::{Setup, power_on, restore};
pub use hardware::{CpuSpeed, Hardware, Ulaplus};
pub use interface::{
    Command, EXROM_ENTRIES, Editor, Machine, Peripherals, Report, Rewrite, RomEntries, Status,
    TextScreen, Wanted,
};
pub use keys::{Chord, Key, Keys};
pub use lines::{Joystick, Lines, Mouse};
pub use observation::{Glimpse, Reads, Tested};
pub use roms::{NO_TR_DOS, RomKind, Roms};
