//! All that the CPU is wired to, for the length of a frame: the memory, the ports and the add-ons.

use super::keyboard::ROM_END;
use super::memory::{
    Demands, FONT_BYTES, LOW_RAM_PAGE, QUICKSILVA_FONT, RAM, ROM_FONT, TOP_QUARTER, Wiring,
    write_echoes,
};
use super::television::{BLACK_ON_WHITE, Television};
use super::ula::Ula;
use crate::chips::printer::Printer;
use crate::machine::address_space::View;
use crate::machine::expansion::{Expansion, Fitting};
use crate::machine::memory::FOOTPRINTS;
use crate::machine::memory::{Arena, PAGE_SIZE, ROM};
use crate::machine::model::{self, Model};
use crate::machine::{Joystick, Lines, Reads};
use crate::media::tape::{Deck, TICKS_A_SECOND};
use crate::output::sound::Sound;
use crate::state::persist;

/// The ULA's port is any with A0 low. Bit 5 is not driven.
const ULA_LINE: u16 = 1;
const KEY_BITS: u8 = 0x3F;
const IS_50_HZ: u8 = 0x40;
const EAR: u8 = 0x80;
/// A capacitor couples the EAR socket, so a level that stays high soon reads as low.
const EAR_DECAY_TICKS: i32 = 700;

/// These are the low bytes of ports, as the EightyOne and ZEsarUX emulators have them.
const PRINTER: u8 = 0xFB;
const ZONX_SELECT: [u8; 2] = [0xCF, 0xDF];
const ZONX_DATA: [u8; 2] = [0x0F, 0x1F];
const KEMPSTON: u8 = 0x1F;
const ZEBRA: u8 = 0x1D;
const MIKRO_GEN: u8 = 0xDF;

pub const CHROMA: u16 = 0x7FEF;
/// It reads as clear where there is a Chroma 81.
const COLOUR_ON: u8 = 0x20;

/// The state of the hardware around the CPU.
#[derive(Clone, Copy, Debug, Default)]
pub struct Circuits {
    pub ula: Ula,
    pub demands: Demands,
    chroma_mode: u8,
    /// When the level at the EAR socket last rose, or that long ago that it has decayed.
    ear_rise: i32,
}

persist!(Circuits { ula, demands, chroma_mode, ear_rise } if |it| {
    (-EAR_DECAY_TICKS..=EAR_DECAY_TICKS).contains(&it.ear_rise)
});

/// Why the CPU has stopped before its deadline.
#[derive(Clone, Copy)]
pub enum Stop {
    Character { t: i32, address: u16 },
    KeyboardPort { port: u16, value: u8 },
    OutOfMemory,
}

pub struct Board<'a> {
    pub model: Model,
    pub expansion: Expansion,
    pub arena: &'a mut Arena,
    pub wiring: Wiring,
    pub circuits: Circuits,
    pub television: &'a mut Television,
    pub sound: &'a mut Sound,
    pub deck: &'a mut Deck,
    pub printer: &'a mut Printer,
    pub lines: Lines,
    pub reads: Reads,
    /// No instruction starts at or after this.
    pub deadline: i32,
    pub next_wait: i32,
    pub stop: Option<Stop>,
    /// The read under way is the ROM's test of BREAK.
    pub tests_break: bool,
}

impl Board<'_> {
    #[inline(always)]
    pub fn memory(&self) -> View<'_> {
        self.wiring.view(self.arena)
    }

    #[inline(always)]
    pub fn opcode(&self, address: u16) -> (u8, bool) {
        self.wiring.opcode(self.arena, address)
    }

    /// Only a copy of the machine has a use for them, but they cost too little to be worth a second CPU.
    #[inline(always)]
    pub fn leave_footprint(&mut self, address: u16) {
        self.arena[FOOTPRINTS + usize::from(address)] = 1;
    }

    /// Those in the ROM, and of the `HALT` that ends each row of the picture, say nothing of the game.
    pub fn sweep_footprints(&mut self) {
        let footprints = &mut self.arena[FOOTPRINTS..];
        footprints[..ROM_END.into()].fill(0);
        footprints[TOP_QUARTER.into()..].fill(0);
    }

    #[inline(always)]
    pub fn poke(&mut self, address: u16, value: u8) {
        if self.wiring.is_watched(address) {
            self.note_write(address, value);
        }
        self.arena[self.wiring.map.writing(address).index()] = value;
    }

    #[cold]
    fn note_write(&mut self, address: u16, value: u8) {
        match self.expansion.ram.echo_interval() {
            Some(interval) if address & RAM != 0 => {
                write_echoes(self.arena, interval, address, value)
            }
            _ => self.fit_memory_at(address),
        }
    }

    /// A program has written where there is no RAM. What is fitted starts as a copy of what was
    /// there, so that a stray write does no harm.
    fn fit_memory_at(&mut self, address: u16) {
        let (rom, demands) = (ROM * PAGE_SIZE, &mut self.circuits.demands);
        let is_font = (QUICKSILVA_FONT..QUICKSILVA_FONT + 2 * FONT_BYTES).contains(&address);
        if address < RAM {
            demands.low_ram = true;
            (self.arena).copy_within(rom..rom + PAGE_SIZE, LOW_RAM_PAGE * PAGE_SIZE);
        } else if address >= TOP_QUARTER {
            demands.top_ram = true;
            (self.arena).copy_within(..2 * PAGE_SIZE, (TOP_QUARTER - RAM).into());
        } else if !is_font || self.expansion.quicksilva == Fitting::Absent {
            demands.upper_ram = true;
        } else if !std::mem::replace(&mut demands.quicksilva, true) {
            let font = rom + usize::from(ROM_FONT);
            for half in [QUICKSILVA_FONT, QUICKSILVA_FONT + FONT_BYTES] {
                (self.arena).copy_within(font..font + usize::from(FONT_BYTES), (half - RAM).into());
            }
        }
        self.follow_demands();
    }

    pub fn follow_demands(&mut self) {
        self.wiring = Wiring::new(self.model, self.expansion, self.circuits.demands);
        self.television.set_blank(match self.colour_mode() {
            Some(mode) => mode << 4,
            None => BLACK_ON_WHITE,
        });
    }

    pub fn colour_mode(&self) -> Option<u8> {
        Some(self.circuits.chroma_mode)
            .filter(|mode| self.wiring.has_chroma && mode & COLOUR_ON != 0)
    }

    pub fn input(&mut self, t: i32, port: u16) -> u8 {
        let low = port as u8;
        if port & ULA_LINE == 0 {
            return self.read_ula(t, port);
        }
        self.reads.joysticks[0] |= [KEMPSTON, ZEBRA, MIKRO_GEN].contains(&low);
        match low {
            _ if port == CHROMA && self.call_for_chroma() => !COLOUR_ON,
            PRINTER => self.printer.read(t as u32),
            KEMPSTON => self.lines.kempston.unwrap_or(u8::MAX),
            ZEBRA => self.joystick([Joystick::LEFT, Joystick::RIGHT]),
            MIKRO_GEN => self.joystick([Joystick::RIGHT, Joystick::LEFT]),
            _ => u8::MAX,
        }
    }

    fn read_ula(&mut self, t: i32, port: u16) -> u8 {
        let ula = &mut self.circuits.ula;
        ula.catch_up(t, self.television);
        ula.input(t, self.television);

        let half_rows = (8..).zip(self.lines.keyboard);
        let selected = half_rows.filter(|(line, _)| port >> line & 1 == 0);
        let counts = !self.tests_break || self.lines.breaks;
        let pressed = selected.fold(0, |pressed, (_, keys)| pressed | keys) * u8::from(counts);
        let standard = match self.model.spec().television {
            model::Television::Pal => IS_50_HZ,
            model::Television::Ntsc => 0,
        };
        self.play_tape(t);
        let hears = self.deck.ear() == Some(true) && t - self.circuits.ear_rise < EAR_DECAY_TICKS;
        let value = KEY_BITS & !pressed | standard | if hears { EAR } else { 0 };
        (self.stop, self.deadline) = (Some(Stop::KeyboardPort { port, value }), 0);
        value
    }

    /// Zebra's and Mikro-Gen's interfaces take whichever joystick the first pad is.
    fn joystick(&self, [third, fourth]: [Joystick; 2]) -> u8 {
        let kempston = self.lines.kempston.unwrap_or(0);
        let is_closed =
            |it: Joystick| self.lines.timex[0] & it.bits() != 0 || kempston & it.kempston() != 0;
        let switches = [Joystick::FIRE, fourth, third, Joystick::DOWN, Joystick::UP];
        !(switches.into_iter()).fold(0, |bits, it| bits << 1 | u8::from(is_closed(it)))
    }

    pub fn output(&mut self, t: i32, port: u16, value: u8) {
        let ula = &mut self.circuits.ula;
        ula.catch_up(t, self.television);
        ula.output(t, port, self.television);
        self.next_wait = ula.next_wait();
        // An NMI may be due at once.
        self.deadline = 0;

        let (low, has_zonx) = (port as u8, self.expansion.zonx.is_there(true));
        if port == CHROMA {
            self.circuits.chroma_mode = value;
            self.call_for_chroma();
        } else if low == PRINTER {
            self.printer.write(t as u32, value);
        } else if has_zonx && ZONX_SELECT.contains(&low) {
            self.sound.select_ay(value);
        } else if has_zonx && ZONX_DATA.contains(&low) {
            self.sound.write_ay(t as u32, value);
        }
    }

    /// Returns whether there is one.
    pub fn call_for_chroma(&mut self) -> bool {
        self.circuits.demands.chroma = true;
        self.follow_demands();
        self.wiring.has_chroma
    }

    /// Tapes count their time in a Spectrum's ticks.
    pub fn tape_time(&self, t: i32) -> u32 {
        (t as u64 * u64::from(TICKS_A_SECOND) / u64::from(self.model.spec().cpu_hz)) as u32
    }

    fn play_tape(&mut self, t: i32) {
        let (until, cpu_hz) = (self.tape_time(t), u64::from(self.model.spec().cpu_hz));
        self.deck.advance(until, |time, high| {
            let t = (u64::from(time) * cpu_hz / u64::from(TICKS_A_SECOND)) as u32;
            self.sound.set_tape(t, high);
            if high {
                self.circuits.ear_rise = t as i32;
            }
        });
    }

    pub fn end_frame(&mut self, end: i32) {
        self.play_tape(end);
        self.circuits.ear_rise = (self.circuits.ear_rise - end).max(-EAR_DECAY_TICKS);
        self.circuits.ula.next_hsync -= end;
        self.television.end_frame(end);
        // The deck takes a quiet frame with no interrupts for a Spectrum loader's unpacking.
        self.deck.end_frame(self.tape_time(end), true);
        self.sound.end_frame();
        self.printer.end_frame(end as u32);
    }
}
