//! The family's side of [`Machine`].

use std::ops::Range;

use super::autostart::Autostart;
use super::computer::Spectrum;
use super::memory::{BANK_SIZE, BUILT_IN_EXROM, bank, bank_page, home_page};
use super::{edit_line, video};
use crate::machine::address_space::AddressSpace;
use crate::machine::display::Style;
use crate::machine::memory::{Memory, PAGE_SIZE, PageKind, ROM};
use crate::machine::model::{Model, Paging};
use crate::machine::{
    Command, CpuSpeed, Effort, Glimpse, Hardware, Lines, Machine, Peripherals, Reads, Report,
    Rewrite, Roms, Status, Tested, Wanted,
};
use crate::media::disk::catalogue::Start;
use crate::media::tape::Deck;
use crate::output::Canvas;
use crate::state::{NewState, Sections, StateError};

impl Machine for Spectrum {
    fn model(&self) -> Model {
        self.chips.model
    }

    fn hardware(&self) -> Hardware {
        self.chips.hardware
    }

    fn set_hardware(&mut self, hardware: Hardware) {
        self.chips.hardware = hardware;
        self.follow_hardware();
    }

    fn roms(&self, memory: &Memory) -> Roms {
        let spec = self.chips.model.spec();
        let has_exrom =
            spec.paging == Paging::Timex && memory.kinds()[BUILT_IN_EXROM] != PageKind::Absent;
        Roms {
            home: memory.arena()[ROM * PAGE_SIZE..][..spec.rom_banks * BANK_SIZE].to_vec(),
            exrom: has_exrom.then(|| memory.page(BUILT_IN_EXROM).to_vec()),
            kind: self.chips.rom_kind,
        }
    }

    fn reset(&mut self, memory: &Memory) {
        self.pull_reset(memory);
    }

    fn run_frame(
        &mut self,
        memory: &mut Memory,
        peripherals: &mut Peripherals,
        lines: Lines,
        wanted: Wanted,
    ) -> Report {
        if !self.disks.command.is_empty() {
            self.enter_dos_line(memory);
        }
        self.with_frame(memory, peripherals, lines, |frame| {
            match frame.board.playback.is_playing() {
                true => frame.replay(wanted),
                false => frame.run(wanted),
            }
        }) | self.trouble(memory)
    }

    fn paint(&mut self, style: Style, draw_over: &mut dyn FnMut(&mut Canvas<'_>) -> Range<usize>) {
        self.painter.paint(&self.beam, self.chips.model, style);
        let rows = draw_over(&mut self.painter.canvas());
        self.painter.forget(rows);
    }

    fn picture(&mut self) -> Canvas<'_> {
        self.painter.canvas()
    }

    fn samples(&self) -> &[i16] {
        self.sound.samples()
    }

    fn status<'m>(&self, memory: &'m Memory) -> Status<'m> {
        self.rom_status(memory)
    }

    fn expect_letter(&self, memory: &mut Memory) {
        edit_line::expect_letter(&mut AddressSpace::new(memory, self.map));
    }

    fn rewrite_command(&self, memory: &mut Memory, rewrite: Rewrite) {
        edit_line::rewrite(&mut AddressSpace::new(memory, self.map), rewrite);
    }

    fn effort(&self) -> Effort {
        self.effort
    }

    fn reads(&self) -> Reads {
        self.reads
    }

    fn find_tested_keys(&mut self, memory: &mut Memory, lines: Lines, frames: usize) -> Tested {
        self.with_frame(memory, &mut Peripherals::default(), lines, |frame| {
            frame.find_tested_keys(frames)
        })
    }

    fn run_trial_frame(
        &mut self,
        memory: &mut Memory,
        peripherals: &mut Peripherals,
        lines: Lines,
    ) {
        self.with_frame(memory, peripherals, lines, |frame| {
            frame.board.leaves_footprints = true;
            frame.run_evenly()
        });
    }

    fn glimpse(&self, memory: &Memory, glimpse: &mut Glimpse) {
        video::glimpse(
            bank(memory.arena(), self.chips.latches.screen_bank()),
            glimpse,
        );
    }

    fn plan_loading(&mut self, deck: &Deck) {
        self.autostart = Autostart::plan(deck, self.chips.rom_kind);
    }

    fn plan_disk(&mut self, start: &Start, memory: &Memory) {
        self.prepare_disk_command(start, memory);
    }

    fn next_command(&mut self, memory: &Memory, deck: &Deck) -> Command {
        if !self.disks.command.is_empty() {
            return self.next_disk_command(memory);
        } else if self.autostart.is_done() {
            return Command::None;
        }
        let (mut autostart, view) = (self.autostart, self.view(memory));
        let command = autostart.step(self.waits_for_key(view), view, deck, self.chips.rom_kind);
        self.autostart = autostart;
        command
    }

    fn page_of_poke(&self, memory: &Memory, address: u16, bank: Option<u8>) -> usize {
        let (chunk, mapped) = (usize::from(address) / PAGE_SIZE, self.map.page_at(address));
        match bank {
            // Files for 48K games name banks too, and not always by the 128K's numbers.
            Some(bank) if self.chips.model.spec().ram_banks == 8 || chunk < 2 => {
                bank_page(bank) + chunk % 2
            }
            _ if memory.kinds().get(mapped) == Some(&PageKind::Ram) => mapped,
            _ => home_page(chunk),
        }
    }

    fn save(&self, state: &mut NewState<'_>) {
        self.save_sections(state);
    }

    fn restore(
        &mut self,
        state: &Sections<'_>,
        memory: &mut Memory,
        speed: Option<CpuSpeed>,
    ) -> Result<(), StateError> {
        self.restore_sections(state, memory, speed)
    }
}
