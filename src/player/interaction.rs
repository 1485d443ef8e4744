//! The player's side of a frame: pads and keys in, the overlay out.

use super::Emulator;
use super::controls::{
    Bindings, Choices, Controls, Focus, HostInput, Mapping, PADS, PORTS, Port, Steering,
};
use super::overlay::{Overlay, PadPanel, Picture, Scene, TapeRequest};
use crate::machine::{Editor, Keys, Lines};
use crate::media::save_ram::{BINDINGS, PAD_CHOICES};
use crate::media::tape::Command;
use crate::state::{Reader, Writer, persist};

/// The bindings in the save RAM are laid out as in this format of state.
const BINDINGS_FORMAT: u32 = 1;

/// What the controls and the overlay remember. It is all in the state.
#[derive(Clone, Default)]
pub struct Interaction {
    pub controls: Controls,
    pub overlay: Overlay,
    /// The frontend fills the save RAM between loading and the first frame.
    has_read_save_ram: bool,
}

persist!(Interaction {
    controls,
    overlay,
    has_read_save_ram
});

/// What belongs to the pad panel and the automatic pad, which has an optional section of its own.
#[derive(Default, PartialEq)]
pub struct PanelState {
    panel: Option<PadPanel>,
    choices: [Choices; PADS],
    beats: [u8; PORTS],
    found: [Steering; PADS],
}

persist!(PanelState {
    panel,
    choices,
    beats,
    found
});

impl Interaction {
    pub fn panel_state(&self) -> PanelState {
        PanelState {
            panel: self.overlay.pad,
            choices: self.controls.bindings.choices.clone(),
            beats: self.controls.beats(),
            found: self.controls.found,
        }
    }

    pub fn with(mut self, state: PanelState) -> Self {
        self.overlay.pad = state.panel.filter(|_| self.overlay.is_open());
        self.controls.bindings.choices = state.choices;
        self.controls.set_beats(state.beats);
        self.controls.found = state.found;
        self
    }
}

impl Emulator {
    pub fn port(&self, index: usize) -> Port<'_> {
        self.interaction.controls.port(index, &self.mapping)
    }

    pub fn bindings(&self) -> &Bindings {
        &self.interaction.controls.bindings
    }

    /// Returns the lines that the pads and the mouse hold for this frame.
    pub(super) fn read_controls(&mut self, input: &HostInput) -> Lines {
        let picture = Picture::of(self.geometry());
        let Interaction {
            controls,
            overlay,
            has_read_save_ram,
        } = &mut self.interaction;
        if !std::mem::replace(has_read_save_ram, true) {
            let kept = |place| Reader::new(self.save_ram.setting(place), BINDINGS_FORMAT);
            controls.bindings = kept(BINDINGS).get().unwrap_or_default();
            controls.bindings.choices = kept(PAD_CHOICES).get().unwrap_or_default();
        }
        let scene = Scene {
            model: self.machine.model(),
            status: self.machine.status(&self.memory),
            deck: &self.peripherals.deck,
            drive: &self.peripherals.drive,
            marks: if overlay.is_open() {
                self.helm.finder.marks()
            } else {
                Keys::default()
            },
            mapping: &self.mapping,
        };
        let focus = Focus {
            family: scene.model.spec().family,
            editor_waits: scene.status.editor.is_some(),
            menu_waits: scene.status.editor == Some(Editor::Menus),
            overlay_open: overlay.is_open(),
            core_types: self.loading.is_typing,
            is_paused: overlay.pauses(),
            wants_key: overlay.wants_key(),
            pausing_keys: self.helm.finder.pausing_keys(),
        };
        let reading = controls.read(input, &self.mapping, focus);
        if reading.has_stray {
            self.helm.finder.look_again();
        }
        if reading.toggles_overlay {
            overlay.toggle(&scene);
            if overlay.is_open() {
                self.helm.finder.forget_prompt();
            }
            self.helm.leads_cursor = self.helm.finder.is_on && overlay.is_open();
            if let Some(port) = reading.asks_for_pad_panel.filter(|_| overlay.is_open()) {
                overlay.pad = Some(PadPanel::new(port));
            }
        } else if focus.overlay_open {
            self.helm.leads_cursor &=
                reading.presses.iter().all(|pad| pad.new.is_empty()) && input.pointer.is_none();
            let (bindings, typist) = (controls.bindings.clone(), controls.typist.clone());
            let request = overlay.update(&reading, input.pointer, picture, &scene, controls);
            if focus.core_types {
                controls.typist = typist;
            }
            self.keep_bindings(&bindings);
            if let Some(request) = request {
                self.work_deck(request);
            }
        }
        reading.lines
    }

    fn work_deck(&mut self, request: TapeRequest) {
        if let TapeRequest::Run(_) = request {
            self.peripherals.playback.place = None;
        }
        match request {
            TapeRequest::Deck(command) => self.peripherals.deck.command(command),
            TapeRequest::Disk(index) => self.peripherals.drive.insert(index),
            TapeRequest::Run(entry) if self.peripherals.drive.disks() > 0 => self.run_file(entry),
            TapeRequest::Run(entry) => {
                self.machine.reset(&self.memory);
                self.peripherals.deck.command(Command::Seek(entry));
                self.start_loading();
            }
        }
    }

    /// An option that the player has just changed takes its button back from a binding.
    pub(super) fn unbind_changed_buttons(&mut self, old: &Mapping) {
        let before = self.bindings().clone();
        let bindings = &mut self.interaction.controls.bindings;
        bindings.free_changed(old, &self.settings.mapping);
        self.keep_bindings(&before);
    }

    /// The frontend keeps save RAM for each game, and so each game keeps its own bindings.
    fn keep_bindings(&mut self, before: &Bindings) {
        if self.bindings() != before {
            let (mut chords, mut choices) = (Writer::default(), Writer::default());
            chords.put(self.bindings());
            choices.put(&self.bindings().choices);
            for (place, bytes) in [(BINDINGS, &chords), (PAD_CHOICES, &choices)] {
                // Another core's save RAM is left alone, and then they last only for this run.
                let _ = self.save_ram.set_setting(place, bytes.written());
            }
        }
    }

    pub(super) fn paint(&mut self) {
        let (overlay, deck) = (&self.interaction.overlay, &self.peripherals.deck);
        let (controls, mapping) = (&self.interaction.controls, &self.mapping);
        let shows =
            overlay.is_open() || deck.is_playing() || controls.offers_shortcuts(mapping).is_some();
        let scene = shows.then(|| Scene {
            model: self.machine.model(),
            status: self.machine.status(&self.memory),
            deck,
            drive: &self.peripherals.drive,
            marks: self.helm.finder.marks(),
            mapping,
        });
        let (glass, clear_eighths) = (&mut self.glass, self.settings.keyboard_clear_eighths);
        self.machine.paint(self.settings.style, &mut |canvas| {
            scene.as_ref().map_or(0..0, |scene| {
                overlay.draw(canvas, scene, controls, glass, clear_eighths)
            })
        });
    }
}
