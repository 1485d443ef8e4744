//! The machine between frames, and the family's side of [`Machine`].

use std::ops::Range;

use super::autostart::Autostart;
use super::board::{Board, Circuits};
use super::cassette::Cassette;
use super::edit_line;
use super::frame::Frame;
use super::memory::{RAM_PAGES, Wiring};
use super::painter::Painter;
use super::prompt::{self, Ram};
use super::survey::Survey;
use super::television::{CELLS, LINE_TICKS, Television};
use crate::chips::z80::Registers;
use crate::machine::address_space::AddressSpace;
use crate::machine::display::{FULL_BORDER_CELLS, Style};
use crate::machine::expansion::Expansion;
use crate::machine::memory::{Memory, ROM, SavedMemory};
use crate::machine::model::{Family, Model};
use crate::machine::{
    Chord, Command, CpuSpeed, Glimpse, Hardware, Key, Lines, Machine, Peripherals, Reads, Report,
    Rewrite, RomKind, Roms, Status, Tested, Wanted,
};
use crate::media::tape::Deck;
use crate::output::Canvas;
use crate::output::sound::{Sound, SoundState};
use crate::state::{NewState, Sections, StateError, Tag, persist};

/// A state that has this section is of this family.
pub const SECTION: &Tag = b"ZX81";

struct Chips {
    model: Model,
    hardware: Hardware,
    cpu: Registers,
    /// How far the last instruction ran into this frame.
    ticks: i32,
    circuits: Circuits,
    cassette: Cassette,
    autostart: Autostart,
}

persist!(Chips { model, hardware, cpu, ticks, circuits, cassette, autostart } if |it| {
    it.model.spec().family == Family::Zx81 && (0..LINE_TICKS).contains(&it.ticks)
});

impl Chips {
    fn at_reset(model: Model, hardware: Hardware) -> Self {
        Self {
            model,
            hardware,
            cpu: Registers::at_power_on(),
            ticks: 0,
            circuits: Circuits::default(),
            cassette: Cassette::default(),
            autostart: Autostart::at_reset(),
        }
    }

    fn wiring(&self) -> Wiring {
        Wiring::new(self.model, self.hardware.expansion, self.circuits.demands)
    }
}

pub struct Zx81 {
    chips: Chips,
    television: Television,
    sound: Sound,
    painter: Painter,
    reads: Reads,
}

impl Zx81 {
    pub fn new(model: Model, roms: &Roms, hardware: Hardware, memory: &mut Memory) -> Self {
        memory.fit(RAM_PAGES, roms.home.as_chunks().0.iter());
        Self {
            chips: Chips::at_reset(model, hardware),
            television: Television::default(),
            sound: Sound::new(model.spec().frame_ticks()),
            painter: Painter::new(model, Style::default()),
            reads: Reads::default(),
        }
    }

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
            cassette: &mut chips.cassette,
            fast_load: chips.hardware.fast_load,
            board: Board {
                model: chips.model,
                expansion: chips.hardware.expansion,
                arena: memory.parts().0,
                wiring: Wiring::default(),
                circuits: chips.circuits,
                television: &mut self.television,
                sound: &mut self.sound,
                deck: &mut peripherals.deck,
                printer: &mut peripherals.printer,
                lines,
                reads: Reads::default(),
                deadline: 0,
                next_wait: 0,
                stop: None,
                tests_break: false,
            },
        };
        frame.board.follow_demands();
        let result = work(&mut frame);
        (chips.ticks, chips.circuits) = (frame.ticks, frame.board.circuits);
        self.reads = frame.board.reads;
        result
    }
}

impl Machine for Zx81 {
    fn model(&self) -> Model {
        self.chips.model
    }

    fn hardware(&self) -> Hardware {
        self.chips.hardware
    }

    fn set_hardware(&mut self, hardware: Hardware) {
        self.chips.hardware = hardware;
    }

    fn roms(&self, memory: &Memory) -> Roms {
        Roms {
            home: memory.page(ROM).to_vec(),
            exrom: None,
            kind: RomKind::Zx81,
        }
    }

    fn reset(&mut self, _memory: &Memory) {
        self.chips = Chips::at_reset(self.chips.model, self.chips.hardware);
        (self.sound).restore(self.chips.model.spec().frame_ticks(), SoundState::default());
    }

    fn run_frame(
        &mut self,
        memory: &mut Memory,
        peripherals: &mut Peripherals,
        mut lines: Lines,
        wanted: Wanted,
    ) -> Report {
        if self.chips.autostart.holds_enter() {
            lines.press(Chord::plain(Key::ENTER));
        }
        self.television.shows_bars = peripherals.deck.is_playing() && peripherals.deck.is_loading();
        self.with_frame(memory, peripherals, lines, |frame| frame.run(wanted));
        Report::default()
    }

    fn paint(&mut self, style: Style, draw_over: &mut dyn FnMut(&mut Canvas<'_>) -> Range<usize>) {
        (self.painter).paint(&self.television, self.chips.model, style);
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
        let ram: Option<&Ram> = memory.arena().as_chunks().0.first_chunk();
        let wiring = self.chips.wiring();
        let view = wiring.view(memory.arena());
        Status {
            editor: prompt::editor(&self.chips.cpu, view),
            editor_is_busy: prompt::is_editing(&self.chips.cpu, view),
            extended: prompt::is_in_function_mode(view),
            has_timex_keywords: false,
            may_test_memory: prompt::may_test_memory(&self.chips.cpu),
            screen: ram.expect("the arena holds all the RAM"),
        }
    }

    fn expect_letter(&self, memory: &mut Memory) {
        edit_line::expect_letter(&mut AddressSpace::new(memory, self.chips.wiring().map));
    }

    fn rewrite_command(&self, memory: &mut Memory, rewrite: Rewrite) {
        edit_line::rewrite(
            &mut AddressSpace::new(memory, self.chips.wiring().map),
            rewrite,
        );
    }

    fn reads(&self) -> Reads {
        self.reads
    }

    fn find_tested_keys(&mut self, memory: &mut Memory, lines: Lines, frames: usize) -> Tested {
        self.with_frame(memory, &mut Peripherals::default(), lines, |frame| {
            let mut survey = Survey::default();
            for _ in 0..frames {
                frame.run_by(Wanted::default(), |frame, end| survey.step(frame, end));
            }
            frame.board.sweep_footprints();
            survey.tested(frame.board.memory())
        })
    }

    fn run_trial_frame(
        &mut self,
        memory: &mut Memory,
        peripherals: &mut Peripherals,
        lines: Lines,
    ) {
        self.with_frame(memory, peripherals, lines, |frame| {
            frame.run(Wanted::default());
            frame.board.sweep_footprints();
        });
    }

    /// A program may draw its picture from anywhere, so this is the television's.
    fn glimpse(&self, _memory: &Memory, glimpse: &mut Glimpse) {
        for (y, pixels) in glimpse.pixels.iter_mut().enumerate() {
            let line = self.television.shown(y as isize);
            let paper = |start| &line[start + FULL_BORDER_CELLS..][..Glimpse::COLUMNS];
            pixels.copy_from_slice(paper(0));
            glimpse.colours[y / 8].copy_from_slice(paper(CELLS));
        }
    }

    fn plan_loading(&mut self, deck: &Deck) {
        self.chips.autostart = Autostart::plan(deck);
    }

    fn next_command(&mut self, memory: &Memory, deck: &Deck) -> Command {
        let mut autostart = self.chips.autostart;
        if autostart.is_done() {
            return Command::None;
        }
        let wiring = self.chips.wiring();
        let command = autostart.step(&self.chips.cpu, wiring.view(memory.arena()), deck);
        self.chips.autostart = autostart;
        command
    }

    fn page_of_poke(&self, _memory: &Memory, address: u16, _bank: Option<u8>) -> usize {
        self.chips.wiring().map.page_at(address).min(ROM)
    }

    fn save(&self, state: &mut NewState<'_>) {
        self.television.save(state);
        state.section(SECTION, &self.chips);
        state.section(b"PACK", &self.chips.hardware.expansion);
        state.section(b"SND ", self.sound.state());
    }

    fn restore(
        &mut self,
        state: &Sections<'_>,
        memory: &mut Memory,
        speed: Option<CpuSpeed>,
    ) -> Result<(), StateError> {
        let (pages, television) = (SavedMemory::read(state)?, Television::read(state)?);
        let (mut chips, sound): (Chips, _) = (state.get(SECTION)?, state.get(b"SND ")?);
        chips.hardware.expansion = state.get::<Expansion>(b"PACK")?;
        chips.hardware.speed = speed.unwrap_or(chips.hardware.speed);

        memory.restore(pages);
        self.television.restore(television);
        self.sound.restore(chips.model.spec().frame_ticks(), sound);
        self.chips = chips;
        Ok(())
    }
}
