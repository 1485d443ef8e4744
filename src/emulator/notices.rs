//! Messages that come from running a frame. Rewind, run-ahead and netplay run a frame many times,
//! and the player must read its message once.
//!
//! The state numbers the messages, so a replayed one has the same number and the same words.

use std::fmt::{self, Write};

use arrayvec::{ArrayString, ArrayVec};

type Text = ArrayString<160>;

/// Further back than this many messages, a repeat is news again.
const REMEMBERED: usize = 64;
const MOST_IN_A_FRAME: usize = 4;

#[derive(Default)]
pub struct Notices {
    /// How many this timeline has had. It is in the state, so post only what follows from state
    /// and input.
    pub(super) count: u32,
    waiting: ArrayVec<Text, MOST_IN_A_FRAME>,
    delivered: ArrayVec<(u32, u32), REMEMBERED>,
}

impl Notices {
    pub fn post(&mut self, message: fmt::Arguments<'_>) {
        let mut text = Text::new();
        // A message that is too long is cut short.
        let _ = text.write_fmt(message);
        self.count = self.count.wrapping_add(1);
        let identity = (self.count, crc32fast::hash(text.as_bytes()));
        if !self.delivered.contains(&identity) && self.waiting.try_push(text).is_ok() {
            if self.delivered.is_full() {
                self.delivered.remove(0);
            }
            self.delivered.push(identity);
        }
    }

    pub(super) fn deliver(&mut self, mut show: impl FnMut(&str)) {
        self.waiting.drain(..).for_each(|text| show(&text));
    }
}
