//! What a short run of the copy shows of the program, with no key held.

use super::traces::Sketch;
use crate::machine::Tested;
use crate::state::persist;

/// Most menus run code in fewer pages than this, and most games in more.
const PAGES_OF_A_GAME: u32 = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Look {
    pub tested: Tested,
    /// The pages in which its code runs.
    pub code: Sketch,
    pub instructions: u32,
    pub reads_joystick: bool,
}

persist!(Look {
    tested,
    code,
    instructions,
    reads_joystick
});

impl Look {
    /// Whether it runs as little code as most menus do.
    pub fn is_small(&self) -> bool {
        !self.tested.is_basic && !self.tested.is_for_zx81 && self.code.len() < PAGES_OF_A_GAME
    }

    /// Whether its loop is likely to be a long one.
    pub fn is_slow(&self) -> bool {
        self.code.is_empty() || self.tested.is_basic
    }

    /// Whether most of its code ran `earlier` too, and a fair part of that still runs.
    pub fn has_code_of(&self, earlier: &Self) -> bool {
        let (new, old) = (self.code, earlier.code);
        3 * (new - old).len() <= new.len()
            && 3 * (new & old).len() >= old.len()
            && 5 * self.instructions >= earlier.instructions
    }
}
