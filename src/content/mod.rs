//! The content module.
