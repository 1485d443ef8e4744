//! The content module.

pub mod tape;
