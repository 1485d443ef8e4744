//! The four ways of the D-pad, in the order of its keys.

use Direction::{Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Up, Down, Left, Right];

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn is_across(self) -> bool {
        matches!(self, Left | Right)
    }
}
