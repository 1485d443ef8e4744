//! Everything that the CPU is wired to, for the length of one frame.

use std::ops::Range;

use super::contention::Delays;
use super::disks::interface::DiskInterface;
use super::late_writes::LateWrites;
use super::memory::{Bank, bank};
use super::paging::Latches;
use super::port_fe::Watch;
use super::video::{Beam, Change, LINES, ScreenMode, VideoRegisters};
use crate::chips::printer::{LinePrinter, Printer};
use crate::machine::address_space::{AddressSpace, Map};
use crate::machine::model::{Model, Spec, VideoChip};
use crate::machine::{Effort, Hardware, Lines, Reads, Report, RomEntries};
use crate::media::disk::Drive;
use crate::media::recording::Playback;
use crate::media::tape::Deck;
use crate::output::sound::Sound;

/// Times `t` are CPU ticks since the frame's interrupt. What every instruction needs is held by
/// value and comes first, where the host reaches it with its shortest instructions.
#[repr(C)]
pub struct Board<'a> {
    /// No instruction starts at or after this tick.
    pub deadline: u32,
    pub contended_byte: u8,
    pub delays: Delays<'a>,
    pub beam: &'a mut Beam,
    pub memory: AddressSpace<'a>,
    pub model: Model,
    pub spec: &'static Spec,
    pub hardware: &'a mut Hardware,
    /// The map that the paging ports give. Above and below the paper, `memory` has it unshared.
    pub map: &'a mut Map,
    pub is_in_border: bool,
    pub latches: &'a mut Latches,
    pub video: &'a mut VideoRegisters,
    pub sound: &'a mut Sound,
    pub deck: &'a mut Deck,
    pub disks: &'a mut DiskInterface,
    pub drive: &'a mut Drive,
    pub playback: &'a mut Playback,
    pub printer: &'a mut Printer,
    pub line_printer: &'a mut LinePrinter,
    pub lines: Lines,
    /// On a watched bus, no instruction starts once this has been counted down.
    pub fetches_left: i32,
    /// This is a copy on trial, which is watched only for that.
    pub leaves_footprints: bool,
    /// The CPU has stopped after a fetch from the TR-DOS stand-in.
    pub calls_stand_in: bool,
    pub late_writes: LateWrites,
    pub watch: Watch,
    pub rom_entries: Option<&'static RomEntries>,
    pub report: Report,
    pub reads: &'a mut Reads,
    pub effort: &'a mut Effort,
}

impl Board<'_> {
    /// Changes a paging port.
    pub fn page(&mut self, t: u32, change: impl FnOnce(&mut Latches)) {
        let mut latches = *self.latches;
        change(&mut latches);
        if latches == *self.latches {
            return;
        }
        let mode = ScreenMode::of_port(latches.port_ff);
        if (mode, latches.screen_bank()) != (self.video.mode, self.latches.screen_bank()) {
            self.catch_up_beam(t);
            self.change_video(t, Change::Mode(mode));
        }
        *self.latches = latches;
        self.follow_paging();
        // Snow may begin, if register I points at the new bank.
        self.deadline = 0;
    }

    pub fn follow_paging(&mut self) {
        *self.map = (self.latches).map(self.spec, self.memory.kinds, self.disks.dos_is_paged);
        self.set_in_border(self.is_in_border);
    }

    /// For two fifths of a frame all memory is then as cheap as any. A gate array is left out, as
    /// its bus keeps the last byte from shared RAM at any time.
    pub fn set_in_border(&mut self, is_in_border: bool) {
        self.is_in_border = is_in_border && self.spec.video_chip != VideoChip::GateArray;
        self.memory.map = match self.is_in_border {
            true => self.map.unshared(),
            false => *self.map,
        };
    }

    /// Outside this time the video chip neither fetches nor holds the CPU back.
    pub fn paper_time(&self) -> Range<u32> {
        let (first, line) = (self.spec.first_contended, self.spec.line_ticks);
        let [start, end] = [first - line, first + (LINES as u32 + 1) * line]
            .map(|it| it << self.hardware.speed as u32);
        start..end
    }

    pub fn change_video(&mut self, t: u32, change: Change) {
        if self.video.apply(change) {
            self.beam.note(self.real_ticks(t), change);
        }
    }

    /// The RAM that is on show.
    pub fn screen(&self) -> &Bank {
        bank(self.memory.arena, self.latches.screen_bank())
    }

    pub fn catch_up_beam(&mut self, t: u32) {
        let screen = bank(self.memory.arena, self.latches.screen_bank());
        self.beam
            .catch_up(self.real_ticks(t), self.video.mode, screen);
    }

    #[inline]
    pub fn catch_up_with_late_writes(&mut self) {
        self.late_writes
            .repeat(&mut self.memory, |memory, address, t| {
                let screen = bank(memory.arena, self.latches.screen_bank());
                let real_ticks = t >> self.hardware.speed as u32;
                self.beam
                    .before_write(address, real_ticks, self.video.mode, screen);
            });
    }

    /// The level at the EAR socket at tick `t`, or `None` while the tape stands. The tape keeps
    /// the CPU's time, so loaders work at any CPU speed.
    #[inline]
    pub fn tape_level(&mut self, t: u32) -> Option<bool> {
        if !self.deck.is_playing() {
            return None;
        }
        let (speed, sound) = (self.hardware.speed as u32, &mut *self.sound);
        self.deck
            .advance(t, |edge, high| sound.set_tape(edge >> speed, high));
        self.deck.ear()
    }

    /// The length of a frame in CPU ticks.
    pub fn frame_ticks(&self) -> u32 {
        self.spec.frame_ticks() << self.hardware.speed as u32
    }

    /// From the CPU's ticks to those of the real clock, which picture and sound follow.
    pub fn real_ticks(&self, t: u32) -> u32 {
        t >> self.hardware.speed as u32
    }
}
