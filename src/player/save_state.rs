//! Saving and loading everything that the next frame depends on.

use super::Emulator;
use super::auto_pad::Differences;
use super::controls::Mapping;
use super::interaction::Interaction;
use super::steering::Helm;
use crate::machine;
use crate::state::{Destination, NewState, Sections, StateError, Tag};

/// Whose state it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadContext {
    /// The player keeps their own mapping and CPU speed.
    Ordinary,
    /// Peers must agree on everything, so the state wins.
    Netplay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loaded {
    Whole,
    /// The machine is as it was, but the deck holds another tape.
    WithAnotherTape,
    WithAnotherDisk,
    /// A later release wrote a section for a device that this one lacks.
    Without(Tag),
}

impl Emulator {
    /// Memory comes first, so that it keeps its place from one state to the next. Rewind stores
    /// only the bytes that differ.
    pub fn save_state(&self, destination: &mut dyn Destination) {
        NewState::write(destination, |state| {
            self.memory.save(state);
            self.machine.save(state);
            state.section(b"DECK", self.peripherals.deck.state());
            state.section(b"PRNT", &self.peripherals.printer);
            state.section(b"PLYR", &self.interaction);
            state.section(b"PADS", &self.mapping);
            state.section(b"POKE", &self.cheats.saved());
            state.optional_section(b"LINE", &self.peripherals.line_printer);
            state.optional_section(b"WORD", &self.mapping.spells_keywords);
            state.optional_section(Helm::SECTION, &self.helm);
            state.optional_section(b"KEYS", &self.loading);
            state.optional_section(b"DISK", self.peripherals.drive.state());
            state.optional_section(b"RZX ", &self.peripherals.playback.place);
            state.optional_section(b"PANL", &self.interaction.panel_state());
            self.stage.start.differences.save(state);
        });
    }

    /// Reads and checks the whole state before it changes anything.
    pub fn load_state(&mut self, state: &[u8], context: LoadContext) -> Result<Loaded, StateError> {
        let state = &Sections::of(state)?;
        let (deck, printer) = (state.get(b"DECK")?, state.get(b"PRNT")?);
        let interaction = Interaction::with(state.get(b"PLYR")?, state.optional(b"PANL")?);
        let loading = state.optional(b"KEYS")?;
        let (line_printer, drive) = (state.optional(b"LINE")?, state.optional(b"DISK")?);
        let place_in_recording = state.optional(b"RZX ")?;
        let (mut helm, differences) = (Helm::of(state)?, Differences::of(state)?);
        if context == LoadContext::Ordinary {
            helm.switch(!self.settings.has_fixed_pad);
        }
        let (mut mapping, cheats): (Mapping, _) = (state.get(b"PADS")?, state.get(b"POKE")?);
        mapping.spells_keywords = state.optional(b"WORD")?;
        let (mapping, speed) = match context {
            LoadContext::Ordinary => (
                self.settings.mapping.clone(),
                Some(self.settings.hardware.speed),
            ),
            LoadContext::Netplay => (mapping, None),
        };
        machine::restore(&mut self.machine, state, &mut self.memory, speed)?;

        (self.interaction, self.loading, self.mapping) = (interaction, loading, mapping);
        (self.peripherals.printer, self.peripherals.line_printer) = (printer, line_printer);
        (self.helm, self.stage.start.differences) = (helm, differences);
        self.cheats
            .restore(&cheats, context == LoadContext::Netplay);
        let has_its_tape = self.peripherals.deck.restore(deck);
        self.peripherals.playback.restore(place_in_recording);
        let has_its_disk = self.peripherals.drive.restore(drive);
        Ok(match state.unread().next() {
            Some((tag, _)) => Loaded::Without(tag),
            None if !has_its_disk => Loaded::WithAnotherDisk,
            None if has_its_tape => Loaded::Whole,
            None => Loaded::WithAnotherTape,
        })
    }
}
