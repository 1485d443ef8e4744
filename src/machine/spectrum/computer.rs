//! The machine between frames: what it is made of, switching it on, and wiring it for a frame.

use super::autostart::Autostart;
use super::board::Board;
use super::cartridge::is_spectrum_rom;
use super::contention::Contention;
use super::disks::interface::DiskInterface;
use super::frame::Frame;
use super::late_writes::LateWrites;
use super::memory::DOCK;
use super::paging::{Latches, ROM_CHUNKS, ROM_HIGH_BIT, ROM_LOW_BIT};
use super::port_fe::{BORDER, Watch};
use super::ports::AY_IO_PORT;
use super::video::{Beam, Painter, ScreenMode, VideoRegisters};
use crate::chips::z80::Registers;
use crate::machine::address_space::{AddressSpace, Map, View};
use crate::machine::memory::{Memory, PageKind};
use crate::machine::model::{AyPorts, Family, Model, VideoChip};
use crate::machine::{
    CpuSpeed, Effort, Hardware, Lines, Peripherals, Reads, Report, RomEntries, RomKind, Roms,
    Ulaplus,
};
use crate::output::sound::{Sound, SoundState};
use crate::state::persist;

/// The CPU, and the registers of the chips around it.
pub(super) struct Chips {
    pub model: Model,
    pub rom_kind: RomKind,
    pub hardware: Hardware,
    pub cpu: Registers,
    /// CPU ticks since this frame's interrupt.
    pub ticks: u32,
    pub latches: Latches,
    /// The last byte that the CPU moved to or from contended RAM. It lingers on a +2A's bus.
    pub contended_byte: u8,
    pub video: VideoRegisters,
}

// A snapshot starts anywhere in a frame, and the CPU's speed may have changed since.
persist!(Chips {
    model, rom_kind, hardware, cpu, ticks, latches, contended_byte, video
} if |it| {
    let spec = it.model.spec();
    spec.family == Family::Spectrum && it.ticks < spec.frame_ticks() << CpuSpeed::X8 as u32
});

pub struct Spectrum {
    pub(super) chips: Chips,
    pub(super) sound: Sound,
    pub(super) autostart: Autostart,
    pub rom_entries: Option<&'static RomEntries>,
    pub(super) disks: Box<DiskInterface>,
    // The rest follows from the above, and is never saved.
    pub(super) map: Map,
    contention: Contention,
    pub(super) beam: Beam,
    pub(super) painter: Painter,
    pub(super) reads: Reads,
    pub(super) effort: Effort,
}

impl Spectrum {
    pub fn new(model: Model, roms: &Roms, hardware: Hardware, memory: &mut Memory) -> Self {
        let images = std::iter::once(&roms.home).chain(&roms.exrom);
        memory.fit(
            2 * model.spec().ram_banks,
            images.flat_map(|it| it.as_chunks().0),
        );
        let mut spectrum = Self {
            chips: Chips {
                model,
                rom_kind: roms.kind,
                hardware,
                cpu: Registers::default(),
                ticks: 0,
                latches: Latches::default(),
                contended_byte: 0xFF,
                video: VideoRegisters::default(),
            },
            sound: Sound::new(model.spec().frame_ticks()),
            autostart: Autostart::default(),
            rom_entries: None,
            disks: Box::default(),
            map: Map::default(),
            contention: Contention::default(),
            beam: Beam::new(model),
            painter: Painter::new(model),
            reads: Reads::default(),
            effort: Effort::default(),
        };
        spectrum.follow_hardware();
        spectrum.pull_reset(memory);
        spectrum
    }

    pub(super) fn pull_reset(&mut self, memory: &Memory) {
        let chips = &mut self.chips;
        (chips.cpu, chips.ticks) = (Registers::at_power_on(), 0);
        chips.video = VideoRegisters::default();
        *self.disks = DiskInterface::default();
        let frame_ticks = chips.model.spec().frame_ticks();
        self.sound.restore(frame_ticks, SoundState::default());
        self.sound.restore_second(None);
        // A 2068 comes to the Spectrum's ROM by way of its own, which has set the joysticks' port.
        if chips.model.spec().ay == Some(AyPorts::Timex) && chips.rom_kind == RomKind::Sinclair48 {
            self.sound.select_ay(AY_IO_PORT);
            self.sound.write_ay(0, 0xFF);
        }
        self.set_latches(self.latches_at_reset(memory), memory);
    }

    /// All clear, unless the machine is to start in a 48 BASIC that is not its first ROM: that of
    /// a Spectrum cartridge, or a 128K's own, as after `USR 0`.
    pub(super) fn latches_at_reset(&self, memory: &Memory) -> Latches {
        if self.chips.rom_kind != RomKind::Sinclair48 {
            return Latches::default();
        }
        let has_cartridge =
            memory.kinds()[DOCK] != PageKind::Absent && is_spectrum_rom(memory.page(DOCK));
        Latches {
            port_7ffd: ROM_LOW_BIT,
            port_1ffd: ROM_HIGH_BIT,
            port_f4: if has_cartridge { ROM_CHUNKS } else { 0 },
            ..Latches::default()
        }
    }

    /// Sets every port at once, as a snapshot does.
    pub(super) fn set_latches(&mut self, latches: Latches, memory: &Memory) {
        let (spec, chips) = (self.chips.model.spec(), &mut self.chips);
        chips.latches = latches.fitted_to(spec.paging);
        chips.video.border = chips.latches.port_fe & BORDER;
        chips.video.mode = ScreenMode::of_port(chips.latches.port_ff);
        self.map = chips
            .latches
            .map(spec, memory.kinds(), self.disks.dos_is_paged);
    }

    /// Call when the model or its hardware has changed.
    pub(super) fn follow_hardware(&mut self) {
        let Chips {
            model, hardware, ..
        } = self.chips;
        if hardware.ulaplus != Ulaplus::Fitted {
            self.chips.video.ulaplus_mode = 0;
        }
        if self.contention.follow(model, hardware.speed) {
            self.beam.set_model(model);
        }
    }

    pub(super) fn view<'a>(&'a self, memory: &'a Memory) -> View<'a> {
        View {
            arena: memory.arena(),
            map: &self.map,
        }
    }

    /// Wires the machine up for as long as `work` takes.
    pub(super) fn with_frame<T>(
        &mut self,
        memory: &mut Memory,
        peripherals: &mut Peripherals,
        lines: Lines,
        work: impl FnOnce(&mut Frame<'_>) -> T,
    ) -> T {
        let chips = &mut self.chips;
        let mut frame = Frame {
            cpu: &mut chips.cpu,
            ticks: chips.ticks,
            census: None,
            board: Board {
                model: chips.model,
                spec: chips.model.spec(),
                hardware: &mut chips.hardware,
                memory: AddressSpace::new(memory, self.map),
                map: &mut self.map,
                is_in_border: false,
                delays: self.contention.delays(),
                latches: &mut chips.latches,
                video: &mut chips.video,
                beam: &mut self.beam,
                sound: &mut self.sound,
                deck: &mut peripherals.deck,
                disks: &mut self.disks,
                drive: &mut peripherals.drive,
                playback: &mut peripherals.playback,
                printer: &mut peripherals.printer,
                line_printer: &mut peripherals.line_printer,
                lines,
                contended_byte: chips.contended_byte,
                deadline: 0,
                fetches_left: 0,
                leaves_footprints: false,
                calls_stand_in: false,
                late_writes: LateWrites::default(),
                watch: Watch::default(),
                rom_entries: self.rom_entries,
                report: Report::default(),
                reads: &mut self.reads,
                effort: &mut self.effort,
            },
        };
        let result = work(&mut frame);
        chips.ticks = frame.ticks;
        if frame.board.spec.video_chip == VideoChip::GateArray {
            chips.contended_byte = frame.board.contended_byte;
        }
        result
    }
}
