//! The overlay module.
