//! The moment from which trials begin. While it stays the same, one film with no key serves them all.
//!
//! A save state has no room for a second machine. So between frames the start is only the pieces in
//! which it differs from the player's, and it moves up to the present if those are too many.

use crate::machine::Machine;
use crate::machine::memory::Memory;
use crate::state::{NewState, Sections, StateError, Tag};

const SECTION: &Tag = b"BACK";
const PIECE: usize = 64;
/// A piece's number, and its bytes.
const RECORD: usize = size_of::<u16>() + PIECE;

#[derive(Default)]
pub struct Start {
    /// From one frame to the next.
    pub differences: Differences,
    /// Within a frame.
    is_held: bool,
    state: Vec<u8>,
    present: Vec<u8>,
}

/// `None` if there is no start.
#[derive(Default)]
pub struct Differences(Option<Vec<u8>>);

impl Differences {
    pub fn save(&self, state: &mut NewState<'_>) {
        if let Some(records) = &self.0 {
            state.section_of(SECTION, [&records[..]].into_iter());
        }
    }

    pub fn of(state: &Sections<'_>) -> Result<Self, StateError> {
        match state.read(SECTION, |input| Ok(input.take_rest().to_vec())) {
            Err(StateError::Missing(_)) => Ok(Self(None)),
            records => records.map(Some).map(Self),
        }
    }
}

fn write(state: &mut Vec<u8>, machine: &dyn Machine, memory: &Memory) {
    NewState::write(state, |state| {
        memory.save(state);
        machine.save(state);
    });
}

impl Start {
    pub fn take(&mut self, machine: &dyn Machine, memory: &Memory) {
        write(&mut self.state, machine, memory);
        self.is_held = true;
    }

    pub fn forget(&mut self) {
        self.is_held = false;
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// `None` too if the machine was changed between two frames, as by a cheat.
    pub fn sections(&self) -> Option<Sections<'_>> {
        self.is_held.then(|| Sections::of(&self.state).ok())?
    }

    /// The machine as it is now. The start stays.
    pub fn present(&mut self, machine: &dyn Machine, memory: &Memory) -> Sections<'_> {
        write(&mut self.present, machine, memory);
        Sections::of(&self.present).expect("the state has just been written")
    }

    /// Call before the machine runs a frame.
    pub fn recall(&mut self, machine: &dyn Machine, memory: &Memory) {
        let Some(records) = self.differences.0.take() else {
            return self.forget();
        };
        self.take(machine, memory);
        let (pieces, _) = self.state.as_chunks_mut::<PIECE>();
        for [high, low, bytes @ ..] in records.as_chunks::<RECORD>().0 {
            if let Some(piece) = pieces.get_mut(usize::from(u16::from_be_bytes([*high, *low]))) {
                *piece = *bytes;
            }
        }
    }

    /// Call after the frame, with the bytes that a save state has to spare.
    pub fn keep(&mut self, machine: &dyn Machine, memory: &Memory, room: usize) {
        write(&mut self.present, machine, memory);
        let [then, now] = [&self.state, &self.present].map(|it| it.as_chunks::<PIECE>().0);
        let mut records = Vec::new();
        for ((number, then), now) in (0_u16..).zip(then).zip(now) {
            if then != now {
                records.extend(number.to_be_bytes().iter().chain(then));
            }
        }
        if records.len() > room {
            records.clear();
        }
        self.differences.0 = Some(records);
    }
}
