//! When to look at the program again.

use super::scene::{self, News};
use super::search::Search;
use crate::state::persist;

/// A new scene often comes as several pieces of news, so the next look is waited for.
const SETTLING: u8 = scene::PERIOD + 1;
/// The wait after each round of a scene, which may have begun with the player helpless.
const WAITS: [u8; Search::MOST_ROUNDS] = [25, 40, 60, 100, 150, 250];
/// After so many looks at a game have shown nothing new, its news can wait too.
const PATIENCE: u8 = 3;

fn wait_after(rounds: u8) -> u8 {
    WAITS[usize::from(rounds).min(WAITS.len() - 1)]
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Schedule {
    /// The greatest since the last look.
    pub news: News,
    wait: u8,
    /// The looks in a row that have led to no trial.
    idle_looks: u8,
}

persist!(Schedule {
    news,
    wait,
    idle_looks
});

impl Schedule {
    pub const AT_ONCE: Self = Self {
        news: News::Screen,
        wait: 0,
        idle_looks: 0,
    };

    pub fn tick(&mut self) {
        self.wait = self.wait.saturating_sub(1);
    }

    pub fn has_waited(self) -> bool {
        self.wait == 0
    }

    /// The player has done something that may change the scene.
    pub fn rouse(&mut self) {
        self.idle_looks = 0;
    }

    pub fn hear(&mut self, news: News, search: &Search, can_spare: bool, reads_joystick: bool) {
        let tested = &search.look.tested;
        // A game that stops reading its joystick may be waiting for a key.
        let is_calm = search.is_play
            && self.idle_looks >= PATIENCE
            && reads_joystick == search.look.reads_joystick;
        self.wait = match news {
            // A game that picks out its keys reads in other places when it leaves play.
            News::Screen if search.is_play && !tested.scans && !can_spare => return,
            News::Screen | News::NewReads if is_calm => {
                self.wait.clamp(SETTLING, wait_after(PATIENCE))
            }
            News::Screen | News::NewReads => SETTLING,
            News::Small if can_spare && !search.is_sure && !tested.is_basic => {
                self.wait.min(wait_after(self.idle_looks))
            }
            News::Small | News::None => return,
        };
        self.news = self.news.max(news);
    }

    pub fn note_look(&mut self, search: &Search) {
        self.wait = wait_after(self.idle_looks);
        self.idle_looks = match search.is_in_round() || search.rounds == 0 {
            true => 0,
            false => self.idle_looks.saturating_add(1),
        };
    }

    /// With the number of rounds before it.
    pub fn note_round(&mut self, earlier_rounds: u8) {
        self.wait = wait_after(earlier_rounds);
    }
}
