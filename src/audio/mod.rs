//! The audio module.
