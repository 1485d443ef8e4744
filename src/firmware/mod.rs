//! The firmware module.
