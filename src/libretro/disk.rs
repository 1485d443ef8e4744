//! The frontend's disk control, which swaps tapes.

use super::Frontend;

pub fn declare(_frontend: &Frontend) {}
