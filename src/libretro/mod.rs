//! The libretro module.
