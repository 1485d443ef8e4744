//! Bounds the work of the search. It is counted in frames of a busy program.

use crate::state::persist;

/// Of the player's frames, one in so many earns the search a frame.
const FRAMES_A_CREDIT: u8 = 40;

/// How far ahead of its earnings the search may get: to begin a round, and to do anything at all.
const DEBT_FOR_ROUNDS: u16 = 3000;
const MOST_DEBT: u16 = 4000;
/// With more debt than this it has nothing to spare.
const DEBT_FOR_EXTRAS: u16 = 2000;

/// What it may spare after the player has pressed a key, as at a menu,
const SPARE_FOR_MENUS: i16 = 900;
/// and the most that it may otherwise save up.
const SPARE_FOR_PLAY: i16 = 150;

/// The marks on the keyboard count for one part in so many, or a few menus would leave nothing for the game.
const SHARE_OF_MARKS: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Budget {
    has_been_pardoned: bool,
    has_been_rescued: bool,
    /// For work that seldom finds anything: guesses, repeats, and looks at small changes.
    spare: i16,
    debt: u16,
}

persist!(Budget {
    has_been_pardoned,
    has_been_rescued,
    spare,
    debt
});

impl Default for Budget {
    fn default() -> Self {
        Self {
            has_been_pardoned: false,
            has_been_rescued: false,
            spare: SPARE_FOR_MENUS,
            debt: 0,
        }
    }
}

impl Budget {
    pub fn earn(&mut self, clock: u8) {
        if clock.is_multiple_of(FRAMES_A_CREDIT) {
            self.debt = self.debt.saturating_sub(1);
            self.spare += i16::from(self.spare < SPARE_FOR_PLAY);
        }
    }

    pub fn spend(&mut self, frames: u32, is_for_marks: bool) {
        let frames = frames.div_ceil(if is_for_marks { SHARE_OF_MARKS } else { 1 }) as u16;
        self.debt = self.debt.saturating_add(frames);
        self.spare = self
            .spare
            .saturating_sub_unsigned(frames)
            .max(-SPARE_FOR_PLAY);
    }

    pub fn expect_new_scene(&mut self) {
        self.spare = SPARE_FOR_MENUS;
    }

    /// For a player whose pad does nothing. Once, it makes room for that whatever has been spent.
    pub fn rescue(&mut self) {
        self.expect_new_scene();
        if !std::mem::replace(&mut self.has_been_rescued, true) {
            self.debt = self.debt.min(DEBT_FOR_EXTRAS / 2);
        }
    }

    /// Once, it forgets what long menus have cost.
    pub fn pardon(&mut self) {
        if self.debt >= DEBT_FOR_EXTRAS && !std::mem::replace(&mut self.has_been_pardoned, true) {
            self.debt = 0;
        }
    }

    pub fn settle_for_play(&mut self) {
        self.spare = self.spare.min(SPARE_FOR_PLAY);
    }

    pub fn can_spare(self) -> bool {
        self.spare > 0 && self.debt < DEBT_FOR_EXTRAS
    }

    /// Work that nobody has asked for leaves half for the scene that is to come.
    pub fn has_plenty(self) -> bool {
        self.can_spare() && self.spare > SPARE_FOR_MENUS / 2
    }

    pub fn can_begin(self) -> bool {
        self.debt < DEBT_FOR_ROUNDS
    }

    pub fn can_go_on(self) -> bool {
        self.debt < MOST_DEBT
    }
}
