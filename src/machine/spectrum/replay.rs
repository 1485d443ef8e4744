//! A frame of a recording. It ends after a count of fetches and not of ticks, so it does not
//! depend on the timing of the emulator that made it.

use super::bus;
use super::frame::Frame;
use crate::chips::z80::LastInstruction;
use crate::machine::{Report, Wanted};

/// Short frames are not shown, up to this many in a row.
const MOST_SHORT_FRAMES: usize = 64;

impl Frame<'_> {
    #[inline(never)]
    pub(super) fn replay(&mut self, wanted: Wanted) -> Report {
        self.begin(wanted);
        for _ in 0..MOST_SHORT_FRAMES {
            let is_short = self.board.playback.is_short();
            self.interrupt_as_recorded(is_short);
            self.board.fetches_left = self.board.playback.fetches().unwrap_or(0).into();
            // No interrupt comes between a prefix and its opcode.
            let mut may_finish = true;
            while self.board.fetches_left > 0 {
                self.run_watched(u32::MAX);
                if self.cpu.last == LastInstruction::IdlePrefix && may_finish {
                    may_finish = self.board.fetches_left > 0;
                    self.board.fetches_left = self.board.fetches_left.max(1);
                }
                // The cassette has nothing to give or to keep.
                self.board.watch.stopped_for = None;
            }
            let playback = &mut self.board.playback;
            match (playback.end_frame(), playback.is_playing()) {
                (false, _) => self.board.report |= Report::RECORDING_LOST,
                (true, false) => self.board.report |= Report::RECORDING_ENDED,
                (true, true) => {}
            }
            if !is_short || !playback.is_playing() || playback.due_restart().is_some() {
                break;
            }
        }
        let end = self.board.frame_ticks();
        self.ticks = self
            .ticks
            .clamp(end, end + self.board.spec.interrupt_ticks / 2);
        self.end();
        self.board.report
    }

    /// By the specification every frame has one, even after `EI`. Emulators that put it off record
    /// a short frame for the instruction between.
    fn interrupt_as_recorded(&mut self, is_short: bool) {
        let is_put_off = is_short && self.cpu.last == LastInstruction::EnabledInterrupts;
        let playback = &self.board.playback;
        if playback.is_at_start() || is_put_off || !self.cpu.iff1 {
            return;
        }
        if !playback.is_from_fuse() {
            self.cpu.last = LastInstruction::Plain;
        }
        if !self.board.latches.blocks_interrupt() {
            self.ticks = bus::interrupt(self.cpu, &mut self.board, self.ticks);
        }
    }
}
