//! Joins the pads, the host's keyboard and the mouse, and settles their disputes.

use super::host_keyboard::HostKeyboard;
use super::pads::{Pad, Port};
use super::typist::Typist;
use super::{
    Action, Bindings, Buttons, Chord, HostInput, HostKeys, Key, Lines, Mapping, Mouse, PADS, PORTS,
    PortType, Presses, Steering,
};
use crate::machine::Keys;
use crate::machine::model::Family;
use crate::state::persist;

/// Right Shift, alone and for no more frames than this, is a tap of Select.
const SELECT_TAP: u8 = 20;

/// Who is listening to the player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    pub family: Family,
    /// The ROM is waiting for a key: in its editor, an `INPUT` or a menu.
    pub editor_waits: bool,
    /// It is a 128K's menu or editor, which the joystick's own keys cannot work.
    pub menu_waits: bool,
    pub overlay_open: bool,
    /// The typist has a command of the core's, and must get no key of the player's.
    pub core_types: bool,
    /// The pad panel is up, so no key is for the machine.
    pub is_paused: bool,
    /// It is asking for a key.
    pub wants_key: bool,
    /// They would pause the game.
    pub pausing_keys: Keys,
}

/// What the player is doing in one frame.
pub struct Reading {
    /// The pads' buttons, for the overlay.
    pub presses: [Presses; PORTS],
    pub toggles_overlay: bool,
    /// The port that toggled it with the menu keys' button held.
    pub asks_for_pad_panel: Option<usize>,
    /// A button went down whose key would have paused the game.
    pub has_stray: bool,
    /// The key that went down on the host's keyboard, if one was wanted.
    pub key: Option<Key>,
    /// What the pads and the mouse give the machine.
    pub lines: Lines,
}

/// All that the controls remember from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub bindings: Bindings,
    pub found: [Steering; PADS],
    /// Whose keys they work. It is told with each frame's input.
    pub family: Family,
    pads: [Pad; PORTS],
    keyboard: HostKeyboard,
    pub typist: Typist,
    mouse: Mouse,
    /// The arrow keys have been a D-pad since a letter was last typed, so Z and X are buttons.
    steering: bool,
    /// Frames left in which releasing right Shift counts as Select.
    select_tap: u8,
}

persist!(Controls {
    bindings,
    pads,
    keyboard,
    typist,
    mouse,
    steering,
    select_tap
} apart { found, family });

impl Controls {
    /// Takes the input of one of the player's frames.
    pub fn read(&mut self, host: &HostInput, mapping: &Mapping, focus: Focus) -> Reading {
        self.family = focus.family;
        let new_keys = self.keyboard.advance(host.keys);
        let mut toggle = self.tapped_select(new_keys) || new_keys.contains(HostKeys::F10);
        self.steering |= toggle;

        let mut presses = [Presses::default(); PORTS];
        let (mut asks_for_pad_panel, mut has_stray) = (None, false);
        for (index, presses) in presses.iter_mut().enumerate() {
            let held = host.pads[index].with_stick();
            if !new_keys.is_empty() {
                self.settle_double_presses(index, held, new_keys, host.bound_keys, focus);
            }
            let port = Port {
                index,
                mapping,
                bindings: &self.bindings,
                steering: self.found[index % PADS],
                family: self.family,
            };
            let pad = &mut self.pads[index];
            let new = pad.advance(held, port, focus.menu_waits) - pad.echoes;
            if !focus.overlay_open {
                let strays = port.strays(new - pad.shortcuts, focus.pausing_keys);
                pad.echoes |= strays;
                has_stray |= !strays.is_empty();
            }
            *presses = Presses {
                held: held - pad.echoes,
                new,
            };
            toggle |= port.any_does(new, Action::Overlay);
            if port.any_does(new & pad.shortcuts, Action::Overlay) {
                asks_for_pad_panel = Some(index);
            }
        }

        if !(focus.core_types || focus.is_paused)
            && self.keyboard.route(
                new_keys,
                &host.characters,
                focus.editor_waits,
                focus.family,
                &mut self.typist,
            )
        {
            self.steering = false;
        }
        Reading {
            presses,
            toggles_overlay: toggle,
            asks_for_pad_panel,
            has_stray,
            key: (focus
                .wants_key
                .then(|| self.keyboard.own_key(new_keys, focus.family)))
            .flatten(),
            lines: self.drive_pads(host, mapping, focus.overlay_open || toggle),
        }
    }

    /// The overlay keeps every button that it sees from the machine, until it is released.
    fn drive_pads(&mut self, host: &HostInput, mapping: &Mapping, overlay_has_them: bool) -> Lines {
        let mut lines = Lines::default();
        self.mouse.buttons = Mouse::default().buttons;
        for (index, pad) in self.pads.iter_mut().enumerate() {
            if overlay_has_them {
                pad.captured = pad.held;
            }
            let port = Port {
                index,
                mapping,
                bindings: &self.bindings,
                steering: self.found[index % PADS],
                family: self.family,
            };
            pad.drive(port, host.pads[index], &mut lines, &mut self.mouse);
        }
        if mapping.ports.contains(&PortType::Mouse) {
            if !overlay_has_them {
                host.mouse.drive(&mut self.mouse);
            }
            lines.mouse = Some(self.mouse);
        }
        lines
    }

    fn tapped_select(&mut self, new_keys: HostKeys) -> bool {
        let held = self.keyboard.held.contains(HostKeys::RIGHT_SHIFT);
        let tapped = self.select_tap > 0 && !held;
        self.select_tap = match held && new_keys.is_empty() {
            true => self.select_tap.saturating_sub(1),
            false => 0,
        };
        tapped
    }

    /// Where a key and the button bound to it go down in the same frame, silences one of them.
    fn settle_double_presses(
        &mut self,
        port: usize,
        held: Buttons,
        new_keys: HostKeys,
        bound_keys: &[(u8, Buttons)],
        focus: Focus,
    ) {
        let new = held - self.pads[port].held;
        let editing = (focus.editor_waits || self.typist.is_busy()) && !focus.overlay_open;
        for &(code, button) in bound_keys {
            if !new_keys.contains(code) || !new.contains(button) {
                continue;
            }
            let steers = Buttons::D_PAD.contains(button);
            let fires = self.steering && (Buttons::A | Buttons::B).contains(button);
            let works_panel = focus.is_paused && !focus.wants_key && button != Buttons::SELECT;
            if !editing && (steers || fires || works_panel) {
                self.steering = true;
                self.keyboard.divert(code);
            } else {
                self.pads[port].echoes |= button;
            }
            if button == Buttons::SELECT && self.keyboard.held.codes().eq([code]) {
                self.select_tap = SELECT_TAP;
            }
        }
    }

    /// Takes what the automatic pad has found. A button keeps its meaning until it is let go.
    pub fn adopt(&mut self, found: [Steering; PADS], mapping: &Mapping) {
        for (pad, steering) in found.into_iter().enumerate() {
            if steering != self.found[pad] && !self.steers(pad, mapping) {
                self.found[pad] = steering;
            }
        }
    }

    /// Whether a pad, or the one that copies it, holds its joystick.
    fn steers(&self, pad: usize, mapping: &Mapping) -> bool {
        let mut ports = self.pads.iter().enumerate().skip(pad).step_by(PADS);
        ports.any(|(index, it)| self.port(index, mapping).any_steers(it.held - it.captured))
    }

    /// The port on which the menu keys' button is held, if any.
    pub fn offers_shortcuts<'a>(&'a self, mapping: &'a Mapping) -> Option<Port<'a>> {
        self.pads.iter().enumerate().find_map(|(index, pad)| {
            let port = self.port(index, mapping);
            port.any_does(pad.held - pad.captured - pad.echoes, Action::Shortcuts)
                .then_some(port)
        })
    }

    pub fn port<'a>(&'a self, index: usize, mapping: &'a Mapping) -> Port<'a> {
        Port {
            index,
            mapping,
            bindings: &self.bindings,
            steering: self.found[index % PADS],
            family: self.family,
        }
    }

    /// Where each pad is in the cycle of autofire.
    pub fn beats(&self) -> [u8; PORTS] {
        self.pads.each_ref().map(|pad| pad.beat)
    }

    pub fn set_beats(&mut self, beats: [u8; PORTS]) {
        for (pad, beat) in self.pads.iter_mut().zip(beats) {
            pad.beat = beat;
        }
    }

    /// Whether typed keys have lately been going to the ROM's editor.
    pub fn serves_editor(&self) -> bool {
        self.typist.serves_editor()
    }

    /// Types a chord from the on-screen keyboard.
    pub fn type_chord(&mut self, chord: Chord) {
        if chord == Chord::BREAK {
            self.typist.cancel();
        }
        self.typist.push(chord);
    }

    /// Adds the typist's and the host's keys, for one of the machine's frames. With `sustain`, the
    /// chord last typed stays down.
    pub fn add_keys(
        &mut self,
        mut lines: Lines,
        editor_waits: impl Fn() -> bool,
        sustain: bool,
    ) -> Lines {
        let editor_waits = self.typist.has_work() && editor_waits();
        let typed = self
            .typist
            .next(editor_waits, sustain || self.keyboard.sustains());
        if let Some(chord) = typed {
            lines.press(chord);
        }
        self.keyboard
            .drive(typed.is_none(), self.family, &mut lines);
        lines
    }
}
