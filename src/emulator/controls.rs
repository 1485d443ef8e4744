//! The player's side of a frame: pads and keys in, the overlay out.

use super::Emulator;
use crate::firmware::RomKind;
use crate::input::{Bindings, Controls, Focus, HostInput, Mapping};
use crate::machine::Machine;
use crate::machine::memory::{DOCK, EXROM};
use crate::overlay::{Editor, Overlay, Picture, Scene, TapeRequest};
use crate::state::{Reader, Writer, persist};
use crate::tape::Command;

/// System variables, the same in every BASIC. IY points among them while BASIC is in charge.
const BASIC_IY: u16 = 0x5C3A;
const FLAGS: u16 = 0x5C3B;
const MODE: u16 = 0x5C41;
const DF_SZ: u16 = 0x5C6B;
const NEW_KEY: u8 = 0x20;
const EXTENDED_MODE: u8 = 1;

const ROM_END: u16 = 0x4000;

/// What the controls and the overlay remember. It is all in the state.
#[derive(Clone, Default)]
pub struct Player {
    controls: Controls,
    overlay: Overlay,
    /// The frontend fills the save RAM between loading and the first frame.
    has_read_save_ram: bool,
}

persist!(Player {
    controls,
    overlay,
    has_read_save_ram
});

impl Emulator {
    pub fn bindings(&self) -> &Bindings {
        &self.player.controls.bindings
    }

    pub(super) fn read_controls(&mut self, input: &HostInput) {
        if !std::mem::replace(&mut self.player.has_read_save_ram, true) {
            let saved = self.machine.board.deck.save_ram.bindings();
            self.player.controls.bindings = Reader::new(saved).get().unwrap_or_default();
        }
        let mut focus = Focus {
            editor_waits: waiting_editor(&self.machine).is_some(),
            overlay_open: self.player.overlay.is_open(),
        };
        let (pads, toggle) = self.player.controls.read(input, &self.mapping, focus);
        if toggle {
            self.player.overlay.toggle(&scene(&self.machine));
        } else if focus.overlay_open {
            let geometry = self.geometry();
            let picture = Picture {
                width: geometry.width(),
                height: geometry.height(),
                paper_top: geometry.border_lines,
            };
            let Player {
                controls, overlay, ..
            } = &mut self.player;
            let before = controls.bindings.clone();
            let request = overlay.update(
                &pads,
                input.pointer,
                picture,
                &scene(&self.machine),
                controls,
            );
            self.keep_bindings(&before);
            if let Some(request) = request {
                self.work_deck(request);
            }
        }

        let Player {
            controls, overlay, ..
        } = &mut self.player;
        focus.overlay_open |= toggle;
        if focus.overlay_open {
            controls.capture_pads();
        }
        self.machine.board.lines = controls.lines(input, &self.mapping, focus, overlay.sustains());
    }

    fn work_deck(&mut self, request: TapeRequest) {
        match request {
            TapeRequest::Deck(command) => self.machine.board.deck.command(command),
            TapeRequest::Run(entry) => {
                self.machine.reset();
                self.start_loading();
                self.machine.board.deck.command(Command::Seek(entry));
            }
        }
    }

    /// An option that the player has just changed takes its button back from a binding.
    pub(super) fn unbind_changed_buttons(&mut self, old: &Mapping) {
        let before = self.bindings().clone();
        self.player
            .controls
            .bindings
            .free_changed(old, &self.settings.mapping);
        self.keep_bindings(&before);
    }

    /// The frontend keeps save RAM for each game, and so each game keeps its own bindings.
    fn keep_bindings(&mut self, before: &Bindings) {
        if self.bindings() != before {
            let mut bytes = *self.machine.board.deck.save_ram.bindings();
            bytes.fill(0);
            Writer::new(&mut bytes).put(self.bindings());
            // Another core's save RAM is left alone, and then they last only for this run.
            self.machine.board.deck.save_ram.set_bindings(&bytes).ok();
        }
    }

    pub(super) fn draw_overlay(&mut self) {
        if self.player.overlay.is_open() || self.machine.board.deck.is_playing() {
            let rows = self
                .player
                .overlay
                .draw(&mut self.painter.canvas(), &scene(&self.machine));
            self.painter.forget(rows);
        }
    }
}

fn scene(machine: &Machine) -> Scene<'_> {
    let board = &machine.board;
    let cartridge_rules = (DOCK..EXROM).contains(&board.memory.page_at(0));
    Scene {
        model: machine.model(),
        timex_basic: matches!(board.rom_kind, RomKind::Timex | RomKind::StandIn)
            && !cartridge_rules,
        extended: machine.cpu.iy == BASIC_IY && machine.peek(MODE) == EXTENDED_MODE,
        editor: waiting_editor(machine),
        screen: board.screen(),
        deck: &board.deck,
    }
}

/// Finds the CPU in a ROM's loop that waits for a key. The loops are known by their code, as
/// their addresses differ from ROM to ROM.
fn waiting_editor(machine: &Machine) -> Option<Editor> {
    /// After CALL to the channel's input: RET C; JR Z back to the call; report 8.
    const WAIT_KEY: &[u8] = &[0xD8, 0x28, 0xFA, 0xCF, 0x07];
    /// BIT 5,(HL); JR Z back; RES 5,(HL); LD A,(LAST_K).
    const WAIT_KEY_128: &[u8] = &[0xCB, 0x6E, 0x28, 0xFC, 0xCB, 0xAE, 0x3A, 0x08, 0x5C];

    let (pc, sp) = (machine.cpu.pc, machine.cpu.sp);
    if pc >= ROM_END || machine.peek(FLAGS) & NEW_KEY != 0 {
        return None;
    }
    let is_at = |code: &[u8], address: u16| {
        address < ROM_END
            && code
                .iter()
                .zip(address..)
                .all(|(&byte, at)| machine.peek(at) == byte)
    };
    // The CPU is on one of the loop's three instructions, or up to three words deep in its call.
    let on_loop = [pc + 3, pc, pc.wrapping_sub(1)];
    let stacked = [0, 2, 4].map(|depth| machine.peek_word(sp.wrapping_add(depth)));
    if on_loop
        .into_iter()
        .chain(stacked)
        .any(|address| is_at(WAIT_KEY, address))
    {
        return Some(Editor::LowerScreen(machine.peek(DF_SZ)));
    }
    (is_at(WAIT_KEY_128, pc) || is_at(WAIT_KEY_128, pc.wrapping_sub(2)))
        .then_some(Editor::FullScreen)
}
