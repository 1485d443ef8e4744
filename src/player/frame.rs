//! One frame for the player. While a tape loads, that is many for the machine.

use super::Emulator;
use super::controls::HostInput;
use crate::chips::printer::Printout;
use crate::machine::{Effort, Report, Wanted};

/// The work that may be hidden in one frame. It keeps that frame short enough for a slow device.
const MOST_HIDDEN_EFFORT: u32 = 128 * Effort::BUSY_FRAME;

impl Emulator {
    /// `on_page` takes each page as it leaves the printer. A replayed frame gives its page again.
    pub fn run_frame(
        &mut self,
        input: &HostInput,
        wanted: Wanted,
        on_page: &mut dyn FnMut(Printout<'_>),
    ) -> Report {
        let held = self.read_controls(input);
        if self.is_paused() {
            if wanted.picture {
                self.preview_frame(held);
                self.paint();
            }
            return Report::default();
        }
        self.stage.start.recall(self.machine.as_ref(), &self.memory);
        self.peripherals.deck.begin_frame();
        self.peripherals.drive.begin_frame();
        let mut may_hide = match self.machine.hardware().fast_load {
            true => MOST_HIDDEN_EFFORT,
            false => 0,
        };
        let mut report = Report::default();
        loop {
            let (lines, is_loading) = self.work_keyboard(held);
            let is_hidden = is_loading && may_hide > 0 && !self.peripherals.playback.is_playing();
            if self.peripherals.playback.is_playing() {
                report |= self.follow_recording(lines);
            }
            self.apply_cheats();
            let wanted = if is_hidden { Wanted::default() } else { wanted };
            report |=
                self.machine
                    .run_frame(&mut self.memory, &mut self.peripherals, lines, wanted);
            if let Some(page) = self.peripherals.printer.paper.finished_page() {
                on_page(page);
            }
            if !is_hidden {
                if !(is_loading || self.peripherals.playback.is_playing()) {
                    self.find_controls(lines);
                }
                break;
            }
            may_hide = may_hide.saturating_sub(Effort::ANY_FRAME + self.machine.effort().0);
        }
        if wanted.picture {
            self.paint();
        }
        report
    }
}
