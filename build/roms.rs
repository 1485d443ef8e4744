//! Takes the Spectrum 48K and 128K ROMs from the crate `rustzx-core`, so that this repository
//! holds no ROM image. That crate shows them only as the memory of a running emulator.

use rustzx_core::host::{
    BufferCursor, Duration, FrameBuffer, FrameBufferSource, Host, HostContext, Snapshot, Stopwatch,
    StubDebugInterface, StubIoExtender,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};

/// The crate's 48K ROM has the well-known repair of the NMI routine (`JR Z` for `JR NZ`), which
/// Sinclair's machines lack.
const NMI_BRANCH: usize = 0x006D;
const JR_NZ: u8 = 0x20;

const SNA_128_LENGTH: usize = 131_103;
const SNA_PORT_7FFD: usize = 49_181;
const SELECT_SECOND_ROM: u8 = 0x10;

pub fn spectrum_48() -> Vec<u8> {
    let mut rom = visible_rom(&power_on(ZXMachine::Sinclair48K));
    rom[NMI_BRANCH] = JR_NZ;
    checked(rom, 0xDDEE_531F)
}

pub fn spectrum_128() -> [Vec<u8>; 2] {
    let mut machine = power_on(ZXMachine::Sinclair128K);
    let editor = checked(visible_rom(&machine), 0xE767_99D2);

    let mut snapshot = vec![0; SNA_128_LENGTH];
    snapshot[SNA_PORT_7FFD] = SELECT_SECOND_ROM;
    machine
        .load_snapshot(Snapshot::Sna(BufferCursor::new(snapshot)))
        .expect("a blank snapshot loads");
    [editor, checked(visible_rom(&machine), 0xB96A_36BE)]
}

fn power_on(machine: ZXMachine) -> Emulator<Headless> {
    let settings = RustzxSettings {
        machine,
        emulation_mode: EmulationMode::FrameCount(1),
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    Emulator::new(settings, Headless).expect("the emulator starts on its own ROMs")
}

fn visible_rom(machine: &Emulator<Headless>) -> Vec<u8> {
    (0..0x4000).map(|address| machine.peek(address)).collect()
}

fn checked(rom: Vec<u8>, crc32: u32) -> Vec<u8> {
    assert_eq!(crc32fast::hash(&rom), crc32, "this is not the usual dump");
    rom
}

/// A host with no picture and no clock, as the emulator never runs.
struct Headless;

impl Host for Headless {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Self;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

impl HostContext<Self> for Headless {
    fn frame_buffer_context(&self) {}
}

impl FrameBuffer for Headless {
    type Context = ();

    fn new(_width: usize, _height: usize, _source: FrameBufferSource, _context: ()) -> Self {
        Self
    }

    fn set_color(&mut self, _x: usize, _y: usize, _color: ZXColor, _brightness: ZXBrightness) {}
}

impl Stopwatch for Headless {
    fn new() -> Self {
        Self
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}
