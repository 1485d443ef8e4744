//! A small libretro frontend with a safe interface, for any core.
//!
//! It is no part of the library. Tests, examples and benchmarks include it by path, and it lives
//! here because this folder holds all of the project's `unsafe` code.

#![allow(unsafe_code)]
#![allow(
    dead_code,
    unused_imports,
    reason = "each program that includes it uses a part"
)]

mod callbacks;
mod core;
mod declared;
mod disks;
mod environment;
mod frontend;
mod input;
mod library;
mod memory;
mod output;

pub use self::core::Core;
pub use declared::{AvInfo, CoreOption, Declared, Descriptor, Geometry, SystemInfo};
pub use disks::Disks;
pub use frontend::{Config, Counts, Frontend, LogLine, Message, SavestateContext, Wanted};
pub use input::{Button, Input, Key, Mouse, Pointer, device};
pub use memory::Region;
pub use output::{Picture, PixelFormat, wav};
