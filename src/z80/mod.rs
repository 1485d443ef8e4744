//! The z80 module.
