//! Typing the command that loads a tape.

use super::{Emulator, Outside};
use crate::machine::Audience;
use crate::state::persist;
use crate::tape::Command;

const LAST_K: u16 = 0x5C08;
const FLAGS: u16 = 0x5C3B;
const NEW_KEY: u8 = 0x20;
const BOOT_FRAMES: u16 = 120;
const COMMAND: &[u8] = b"\xEF\"\"\r";

#[derive(Clone, Default)]
pub struct Loading {
    wait: u16,
    keys_left: u8,
}

persist!(Loading { wait, keys_left } if |it| usize::from(it.keys_left) <= COMMAND.len());

impl Emulator {
    /// Called at power-on and after a reset.
    pub(super) fn start_loading(&mut self) {
        let deck = &mut self.machine.board.deck;
        deck.command(Command::Rewind);
        self.loading = Loading {
            wait: BOOT_FRAMES,
            keys_left: if deck.tapes() > 0 {
                COMMAND.len() as u8
            } else {
                0
            },
        };
    }

    /// Runs the machine's frames for one of the player's. Only the last has the audience.
    pub(super) fn run_and_load(&mut self, audience: Audience, outside: Outside<'_>) {
        let (loading, machine) = (&mut self.loading, &mut self.machine);
        loading.wait = loading.wait.saturating_sub(1);
        if loading.wait == 0 && loading.keys_left > 0 && machine.peek(FLAGS) & NEW_KEY == 0 {
            machine.poke(
                LAST_K,
                COMMAND[COMMAND.len() - usize::from(loading.keys_left)],
            );
            machine.poke(FLAGS, machine.peek(FLAGS) | NEW_KEY);
            loading.keys_left -= 1;
            if loading.keys_left == 0 {
                machine.board.deck.command(Command::Play);
            }
        }
        self.run_machine_frame(audience, outside);
    }
}
