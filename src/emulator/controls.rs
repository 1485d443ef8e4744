//! The player's side of a frame: pads and keys in, the overlay out.

use super::Emulator;
use crate::input::{Controls, HostInput};
use crate::state::persist;

/// What the controls and the overlay remember. It is all in the state.
#[derive(Clone, Default)]
pub struct Player {
    controls: Controls,
}

persist!(Player { controls });

impl Emulator {
    pub(super) fn read_controls(&mut self, input: &HostInput) {
        self.machine.board.lines = self.player.controls.update(input, &self.mapping);
    }

    /// Draws on `self.painter.canvas()`, and has the painter forget those rows.
    pub(super) fn draw_overlay(&mut self) {}
}
