//! A libretro core for the Timex Sinclair 2068 and the ZX Spectrum.
//!
//! The product is the shared library and its libretro interface. As a Rust library the crate
//! offers only [`basic`], which turns listings into programs and back.
//! `docs/architecture.md` maps the rest.

pub mod basic;
#[cfg(fuzzing)]
pub mod fuzzing;

mod audio;
mod content;
mod emulator;
mod firmware;
mod input;
#[allow(unsafe_code)]
mod libretro;
mod machine;
mod model;
mod overlay;
mod printer;
mod state;
mod tape;
mod video;
mod z80;
