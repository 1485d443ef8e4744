//! Joins the automatic pad to the controls.

use super::Emulator;
use super::auto_pad::{AutoPad, Hands, Original};
use super::controls::{PADS, PortType, Steering};
use crate::machine::{Joystick, Lines};
use crate::state::{Reader, Room, Sections, StateError, Tag, persist};

/// A state may grow by less than this before the next frame, as when cheats are set.
const ROOM_FOR_CHANGES: usize = 4096;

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
    pub const SECTION: &Tag = b"HLM3";

    /// Earlier releases had other sections. The keys that they had found come first, and the rest
    /// is of trials that are simply made again.
    pub fn of(state: &Sections<'_>) -> Result<Self, StateError> {
        let found = |input: &mut Reader<'_>| {
            let finder = AutoPad::with(input.get()?, input.get()?);
            let leads_cursor = input.take_rest().ends_with(&[true.into()]);
            Ok(Self {
                finder,
                leads_cursor,
            })
        };
        _ = state.read(b"AUT2", |input| Ok(input.take_rest()));
        let mut earlier = [b"AUTO", b"HELM", b"HLM2"]
            .into_iter()
            .map(|it| state.read(it, found));
        (earlier.find(|it| !matches!(it, Err(StateError::Missing(_)))))
            .unwrap_or_else(|| state.optional(Self::SECTION))
    }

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
            let (machine, memory) = (self.machine.as_ref(), &self.memory);
            let original = Original {
                machine,
                memory,
                idle,
            };
            helm.finder.follow(original, hands, &mut self.stage);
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
        self.keep_start_of_trials();
    }

    fn keep_start_of_trials(&mut self) {
        if self.helm.finder.is_in_round() && self.stage.start.is_held() {
            let mut room = Room::default();
            self.save_state(&mut room);
            let room = room.0.saturating_sub(ROOM_FOR_CHANGES);
            (self.stage.start).keep(self.machine.as_ref(), &self.memory, room);
        }
    }
}
