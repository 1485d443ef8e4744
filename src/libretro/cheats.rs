//! The frontend's cheats.

use super::Core;

pub fn reset(_core: &mut Core) {}

pub fn set(_core: &mut Core, _index: u32, _enabled: bool, _code: &str) {}
