//! All that the player's layer knows of a computer. Every call is made between frames.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::display::Style;
use super::effort::Effort;
use super::hardware::{CpuSpeed, Hardware};
use super::keys::Chord;
use super::lines::Lines;
use super::memory::Memory;
use super::model::Model;
use super::observation::{Glimpse, Reads, Tested};
use super::roms::Roms;
use crate::chips::printer::{LinePrinter, Printer};
use crate::media::disk::Drive;
use crate::media::disk::catalogue::Start;
use crate::media::recording::Playback;
use crate::media::tape::Deck;
use crate::output::Canvas;
use crate::output::sound::Mix;
use crate::state::{NewState, Sections, StateError};

/// Memory and peripherals outlive a machine, so they are lent to it for each call.
pub trait Machine: Send {
    fn model(&self) -> Model;

    fn hardware(&self) -> Hardware;

    fn set_hardware(&mut self, hardware: Hardware);

    /// The ROMs as they are fitted.
    fn roms(&self, memory: &Memory) -> Roms;

    /// The reset line: it reaches the CPU and the ports, but not RAM or a cartridge.
    fn reset(&mut self, memory: &Memory);

    fn run_frame(
        &mut self,
        memory: &mut Memory,
        peripherals: &mut Peripherals,
        lines: Lines,
        wanted: Wanted,
    ) -> Report;

    /// Paints the last frame, whose picture was wanted. `draw_over` may add to it, and returns the
    /// rows that it has drawn on.
    fn paint(&mut self, style: Style, draw_over: &mut dyn FnMut(&mut Canvas<'_>) -> Range<usize>);

    /// The last picture painted.
    fn picture(&mut self) -> Canvas<'_>;

    /// The last frame's sound, left and right in turn. Empty if it was not wanted.
    fn samples(&self) -> &[i16];

    fn status<'m>(&self, memory: &'m Memory) -> Status<'m>;

    /// Makes the editor, which is waiting, take the next key as a letter and not as a keyword.
    fn expect_letter(&self, memory: &mut Memory);

    /// Replaces the command that the editor is waiting with, if it is, by a shorter one.
    fn rewrite_command(&self, memory: &mut Memory, rewrite: Rewrite);

    /// What the last frame cost.
    fn effort(&self) -> Effort {
        Effort(Effort::BUSY_FRAME << self.hardware().speed as u32)
    }

    /// Where the last frame read its input.
    fn reads(&self) -> Reads;

    /// Runs some frames with no peripherals, so it is for a copy of the machine.
    fn find_tested_keys(&mut self, memory: &mut Memory, lines: Lines, frames: usize) -> Tested;

    /// Runs a frame of such a copy. A key that the program ignores should change as little as can be.
    fn run_trial_frame(&mut self, memory: &mut Memory, peripherals: &mut Peripherals, lines: Lines);

    fn glimpse(&self, memory: &Memory, glimpse: &mut Glimpse);

    /// Plans the commands that load and run what is next on the tape. Call it after a reset.
    fn plan_loading(&mut self, deck: &Deck);

    /// The same for a disk, on a machine that has a drive.
    fn plan_disk(&mut self, _start: &Start, _memory: &Memory) {}

    /// Takes that plan one frame further. Call it only when the last keys have been typed.
    fn next_command(&mut self, memory: &Memory, deck: &Deck) -> Command;

    /// The page that a cheat means by an address, in the RAM bank that it may name.
    fn page_of_poke(&self, memory: &Memory, address: u16, bank: Option<u8>) -> usize;

    fn save(&self, state: &mut NewState<'_>);

    /// Takes its own sections and the memory, or else changes nothing. `speed` overrules the
    /// state's.
    fn restore(
        &mut self,
        state: &Sections<'_>,
        memory: &mut Memory,
        speed: Option<CpuSpeed>,
    ) -> Result<(), StateError>;
}

/// Makes a new command from the one typed, and the program in memory.
pub type Rewrite = fn(&[u8], &[u8]) -> Option<Vec<u8>>;

/// What stays plugged in when the machine is reset, or changed for another.
#[derive(Default)]
pub struct Peripherals {
    pub deck: Deck,
    pub drive: Drive,
    pub playback: Playback,
    pub printer: Printer,
    pub line_printer: LinePrinter,
}

/// What is to be made of a frame. It has no effect on the machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub picture: bool,
    pub sound: Option<Mix>,
}

bitflags::bitflags! {
    /// What the program did in a frame that the player may care to know.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Report: u16 {
        /// It wrote to a ULAplus, and there is none.
        const LACKS_ULAPLUS = 1;

        // It used these ports, whether or not the machine has them.
        const PAGES_128K = 1 << 1;
        const SELECTS_128K_AY = 1 << 2;
        const SELECTS_TIMEX_AY = 1 << 3;
        const USES_TIMEX_AY = 1 << 4;
        const SETS_TIMEX_MODE = 1 << 5;
        /// Some Spectrum programs write any value to the port of the screen mode.
        const SETS_NO_TIMEX_MODE = 1 << 6;

        // It entered the ROM where one kind of ROM has a routine, and the other has none.
        const CALLS_SPECTRUM_ROM = 1 << 7;
        const CALLS_TIMEX_ROM = 1 << 8;
        /// It entered the ROM where Timex's has code that the stand-in does not answer for.
        const ENTERS_TIMEX_CODE = 1 << 9;

        /// The ROM is starting up.
        const RESTARTS = 1 << 10;
        /// BASIC has stopped with an error, or the CPU is lost.
        const FAILS = 1 << 11;

        /// It wants more of TR-DOS than the stand-in has.
        const NEEDS_TR_DOS = 1 << 12;
        /// A recording has played to its end, or the machine has not done what it recorded, or the
        /// player has pressed something.
        const RECORDING_ENDED = 1 << 13;
        const RECORDING_LOST = 1 << 14;
        const RECORDING_LEFT = 1 << 15;
    }
}

/// What to report when a program enters the ROM at each address. An EXROM's follow the first 16K.
pub type RomEntries = [Report; EXROM_ENTRIES + 0x2000];
pub const EXROM_ENTRIES: usize = 0x4000;

/// What the ROM is doing.
pub struct Status<'m> {
    /// The editor that waits for a key, if one does.
    pub editor: Option<Editor>,
    /// It is redrawing its line or its listing, which takes a ZX81 seconds.
    pub editor_is_busy: bool,
    /// The next key will be taken in extended mode.
    pub extended: bool,
    pub has_timex_keywords: bool,
    /// The ROM may be testing the RAM, and would take a changed byte for a fault.
    pub may_test_memory: bool,
    pub screen: &'m dyn TextScreen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    /// In this many rows at the bottom of the screen.
    LowerScreen(u8),
    /// A 128K's menus and editor, which are worked by the cursor keys.
    Menus,
    /// A program's own, which takes its keys from the ROM.
    Program,
}

/// The screen as rows of text, for finding where the player is typing.
pub trait TextScreen {
    /// How many cells of the row look like a cursor.
    fn cursors_in(&self, row: usize) -> usize;

    /// Changes when the row's text does.
    fn checksum_of(&self, row: usize) -> u32;
}

/// A step in loading a tape for the player.
pub enum Command {
    None,
    /// One may be coming, so the keyboard must be left alone.
    Perhaps,
    /// One is coming, and the frames until then are not worth showing.
    Soon,
    Type(ArrayVec<Chord, 32>),
}
