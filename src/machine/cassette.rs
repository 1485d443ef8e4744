//! Between the CPU and the tape deck.

use super::{Board, Machine};

/// What the CPU did at port FE.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UlaAccess {
    Read,
    Write(u8),
}

impl Board {
    /// Sees every access to port FE. Setting `cassette_call` stops the CPU after this instruction.
    pub(super) fn call_cassette(&mut self, access: UlaAccess) {
        if access == UlaAccess::Read && self.deck.is_playing() {
            self.cassette_call = Some(access);
        }
    }

    /// The level at the EAR socket at tick `t`, or `None` while the tape stands.
    pub(super) fn tape_level(&mut self, t: u32) -> Option<bool> {
        let speed = self.hardware().speed as u32;
        let sound = &mut self.sound;
        self.deck
            .advance(t, |edge, high| sound.set_tape(edge >> speed, high));
        self.deck.ear()
    }

    pub(super) fn end_tape_frame(&mut self, frame_ticks: u32) {
        self.tape_level(frame_ticks);
        self.deck.end_frame(frame_ticks);
    }
}

impl Machine {
    /// Runs between two instructions. `self.run_cpu(self.ticks + 1)` is a single step, and no
    /// instruction may start at or after `deadline`.
    pub(super) fn serve_cassette(&mut self, _access: UlaAccess, _deadline: u32) {}
}
