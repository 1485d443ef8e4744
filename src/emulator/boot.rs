//! From content to a running machine.

use super::{Emulator, Settings};
use crate::content::Content;
use crate::content::choice::{Wishes, choose};
use crate::firmware::Library;
use crate::machine::Machine;

/// What a reset starts from.
pub struct Origin {
    content: Content,
    library: Library,
}

impl Emulator {
    /// Also returns the messages for the player.
    pub fn boot(
        mut content: Content,
        library: Library,
        settings: Settings,
    ) -> Result<(Self, Vec<String>), String> {
        let wishes = Wishes {
            model: settings.model,
            default_model: settings.default_model,
        };
        let model = choose(&content, wishes).model;
        let roms = library
            .roms(model, settings.firmware)
            .map_err(|error| error.to_string())?;
        let mut machine = Machine::new(model, &roms, settings.hardware);
        machine.board.deck.load(std::mem::take(&mut content.tapes));
        let problems = library.problems(model).into_iter().map(String::from);
        let messages = problems.chain(content.warnings.clone()).collect();
        let mut emulator = Self::around(machine, Origin { content, library }, settings);
        emulator.start_loading();
        Ok((emulator, messages))
    }

    /// Returns the messages for the player.
    pub fn reset(&mut self) -> Vec<String> {
        let model = self.settings.model.unwrap_or(self.model());
        match self.origin.library.roms(model, self.settings.firmware) {
            Ok(roms) => self.machine.become_model(model, &roms),
            Err(error) => return vec![error.to_string()],
        }
        self.start_loading();
        Vec::new()
    }
}
