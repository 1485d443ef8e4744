//! The basic module.
