//! Joins the automatic pad to the controls.

use super::Emulator;
use super::auto_pad::{AutoPad, Hands};
use super::controls::{PADS, PortType, Steering};
use crate::machine::{Joystick, Lines};
use crate::state::persist;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Helm {
    pub finder: AutoPad,
    /// The on-screen keyboard has been opened, and not touched since.
    pub leads_cursor: bool,
}

persist!(Helm {
    finder,
    leads_cursor
});

impl Helm {
    pub fn new(is_on: bool) -> Self {
        Self {
            finder: AutoPad::new(is_on),
            ..Self::default()
        }
    }

    /// Starts afresh if it has been turned on or off.
    pub fn switch(&mut self, is_on: bool) {
        if is_on != self.finder.is_on {
            *self = Self::new(is_on);
        }
    }
}

impl Emulator {
    pub fn steering(&self) -> [Steering; PADS] {
        self.interaction.controls.found
    }

    /// Call after a frame that was shown, with the lines that it had.
    pub(super) fn find_controls(&mut self, lines: Lines) {
        let (controls, helm) = (&mut self.interaction.controls, &mut self.helm);
        let idle = Lines {
            kempston: lines.kempston.map(|_| 0),
            mouse: lines.mouse,
            ..Lines::default()
        };

        let hands = Hands {
            lines,
            // The default pads work the Timex joysticks on every model.
            push: lines.timex.map(Joystick::from_bits_truncate),
            have_keyboard_open: self.interaction.overlay.is_open(),
        };
        let is_automatic =
            |pad| controls.port(pad, &self.mapping).port_type() == PortType::Combined;
        if helm.finder.is_on && (hands.have_keyboard_open || (0..PADS).any(is_automatic)) {
            let machine = self.machine.as_ref();
            helm.finder
                .follow(machine, &self.memory, idle, hands, &mut self.stage);
        }
        controls.adopt(helm.finder.steering, &self.mapping);
        if let Some(key) = helm
            .leads_cursor
            .then(|| helm.finder.first_mark())
            .flatten()
        {
            self.interaction.overlay.put_cursor_on(key);
            helm.leads_cursor = false;
        }
    }
}
