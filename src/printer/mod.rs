//! The printer module.
