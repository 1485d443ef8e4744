//! The libretro module.
mod printouts;
