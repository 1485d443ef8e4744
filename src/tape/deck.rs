//! The cassette deck: which tape is in it, where that stands, and whether it turns.

use super::cursor::{Cursor, Event};
use super::{Label, Tape};
use crate::state::persist;

/// What a user can do to the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play,
    Stop,
    Rewind,
    /// Winds to an entry of the list of contents.
    Seek(usize),
    Insert(usize),
    Eject,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeckState {
    inserted: Option<u16>,
    checksum: u32,
    cursor: Cursor,
    playing: bool,
    /// When the present pulse ends; while the tape stands, how much is left of it.
    pulse_end: u32,
    is_48k: bool,
}

persist!(DeckState {
    inserted,
    checksum,
    cursor,
    playing,
    pulse_end,
    is_48k
});

#[derive(Default)]
pub struct Deck {
    tapes: Vec<(String, Tape)>,
    state: DeckState,
}

impl Deck {
    /// Takes the content's tapes, with their labels, and inserts the first.
    pub fn load(&mut self, tapes: Vec<(String, Tape)>) {
        self.tapes = tapes;
        self.command(Command::Eject);
        self.command(Command::Insert(0));
    }

    pub fn state(&self) -> &DeckState {
        &self.state
    }

    /// Returns false if the state was made with another tape.
    pub fn restore(&mut self, state: DeckState) -> bool {
        self.state = state;
        self.state.inserted.is_none()
            || self.tape().map(|tape| tape.checksum) == Some(self.state.checksum)
    }

    fn tape(&self) -> Option<&Tape> {
        Some(&self.tapes[self.inserted()?].1)
    }

    /// Plays up to time `t`, and tells of each change of level.
    #[inline]
    pub fn advance(&mut self, t: u32, mut on_edge: impl FnMut(u32, bool)) {
        while self.state.playing && self.state.pulse_end <= t {
            let (time, was_high) = (self.state.pulse_end, self.state.cursor.high);
            self.next_pulse();
            if self.state.cursor.high != was_high {
                on_edge(time, !was_high);
            }
        }
    }

    fn next_pulse(&mut self) {
        let tape = self.inserted().map(|index| &self.tapes[index].1);
        let state = &mut self.state;
        match tape.map_or(Event::End, |tape| state.cursor.next(tape)) {
            Event::Pulse(ticks) => state.pulse_end = state.pulse_end.saturating_add(ticks),
            Event::Stop { only_48k: true } if !state.is_48k => {}
            Event::Stop { .. } | Event::End => (state.playing, state.pulse_end) = (false, 0),
        }
    }

    /// The level at the EAR socket, or `None` while the tape stands.
    #[inline]
    pub fn ear(&self) -> Option<bool> {
        self.state.playing.then_some(self.state.cursor.high)
    }

    pub fn end_frame(&mut self, frame_ticks: u32) {
        if self.state.playing {
            self.state.pulse_end = self.state.pulse_end.saturating_sub(frame_ticks);
        }
    }

    /// Acts between frames. An entry or tape that does not exist is ignored.
    pub fn command(&mut self, command: Command) {
        match command {
            Command::Play => self.state.playing = self.tape().is_some(),
            Command::Stop => self.state.playing = false,
            Command::Rewind => self.wind_to(0),
            Command::Seek(entry) => {
                if let Some(entry) = self.tape().and_then(|tape| tape.entries.get(entry)) {
                    self.wind_to(entry.step);
                }
            }
            Command::Insert(index) => {
                if let (Some((_, tape)), Ok(index)) = (self.tapes.get(index), index.try_into()) {
                    (self.state.inserted, self.state.checksum) = (Some(index), tape.checksum);
                    self.wind_to(0);
                }
            }
            Command::Eject => {
                (self.state.inserted, self.state.checksum) = (None, 0);
                self.wind_to(0);
            }
        }
    }

    fn wind_to(&mut self, step: u32) {
        (self.state.cursor, self.state.playing, self.state.pulse_end) =
            (Cursor::at(step), false, 0);
    }

    pub fn is_playing(&self) -> bool {
        self.state.playing
    }

    /// How far the tape has come, in percent, while it plays.
    pub fn progress(&self) -> Option<u8> {
        let Cursor { step, index, .. } = self.state.cursor;
        let tape = self.tape().filter(|_| self.state.playing)?;
        Some(tape.percent(step, index))
    }

    /// The length of the list of contents.
    pub fn entries(&self) -> usize {
        self.tape().map_or(0, |tape| tape.entries.len())
    }

    /// Empty for an entry that does not exist.
    pub fn entry_label(&self, entry: usize) -> Label {
        let entry = self.tape().and_then(|tape| tape.entries.get(entry));
        entry.map(|entry| entry.label).unwrap_or_default()
    }

    /// The entry that is playing, or that would play next.
    pub fn current_entry(&self) -> usize {
        let step = self.state.cursor.step;
        let begun = |tape: &Tape| tape.entries.partition_point(|entry| entry.step <= step);
        self.tape().map_or(0, begun).saturating_sub(1)
    }

    pub fn tapes(&self) -> usize {
        self.tapes.len()
    }

    /// Empty for a tape that does not exist.
    pub fn tape_label(&self, index: usize) -> &str {
        self.tapes.get(index).map_or("", |(label, _)| label)
    }

    pub fn inserted(&self) -> Option<usize> {
        let index = self.state.inserted.map(usize::from);
        index.filter(|&index| index < self.tapes.len())
    }
}
