//! The copy of the machine, as it runs.

use crate::machine::memory::{Footprints, Memory};
use crate::machine::model::Family;
use crate::machine::{Chord, CpuSpeed, Glimpse, Joystick, Key, Lines, Machine, Peripherals, Reads};
use crate::state::Sections;

/// Of filming a frame and comparing it, beside running it.
const EFFORT_OF_FILMING: u32 = 8000;

pub struct Actor<'a> {
    pub machine: &'a mut dyn Machine,
    pub memory: &'a mut Memory,
    pub start: Sections<'a>,
    /// The input with nothing pressed.
    pub idle: Lines,
    pub effort: u32,
}

impl Actor<'_> {
    /// At the ordinary speed, a frame of the copy has a bounded cost.
    pub fn go_back(&mut self) {
        let restored = (self.machine).restore(&self.start, self.memory, Some(CpuSpeed::X1));
        restored.expect("the start is sound");
        self.footprints().fill(0);
    }

    pub fn lines(&self, key: Option<Key>, push: Joystick) -> Lines {
        let mut lines = self.idle;
        lines.kempston = lines.kempston.map(|_| push.kempston());
        lines.timex[0] = push.bits();
        key.into_iter().for_each(|it| lines.press(Chord::plain(it)));
        lines
    }

    /// Runs on from where it is, for the length of the film.
    pub fn act(&mut self, lines: Lines, film: &mut [Glimpse]) {
        let mut peripherals = Peripherals::default();
        for glimpse in film {
            (self.machine).run_trial_frame(self.memory, &mut peripherals, lines);
            self.machine.glimpse(self.memory, glimpse);
            self.effort += self.machine.effort().0 + EFFORT_OF_FILMING;
        }
    }

    pub fn footprints(&mut self) -> &mut Footprints {
        self.memory.footprints()
    }

    /// RAM, but for a Spectrum's screen. That of a ZX81 has no fixed place.
    pub fn variables(&self) -> &[u8] {
        let screen = match self.machine.model().spec().family {
            Family::Spectrum => size_of::<Glimpse>(),
            Family::Zx81 => 0,
        };
        self.memory.ram().get(screen..).unwrap_or_default()
    }

    /// Whether the program's own code read its input in the last frame.
    pub fn listens(&self) -> bool {
        Reads::own(self.machine.reads().places) != 0
    }
}
