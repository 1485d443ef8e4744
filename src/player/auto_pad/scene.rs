//! Notices that a program has come to a new scene, such as play after a menu.

use crate::machine::memory::Memory;
use crate::machine::{Glimpse, Machine, Reads};
use crate::state::{persist, persist_enum};

/// Frames from one look to the next.
pub const PERIOD: u8 = 8;
/// A slow game goes round its loop within this many of those.
const PERIODS: usize = 3;
/// For this many of them after a press, a new screen may be the press's doing. Later it is taken
/// for a demonstration.
const ATTENTION: u8 = 125;
/// A new screen has changed in at least this many rows of cells.
const NEW_ROWS: usize = 16;
const SOME_ROWS: usize = NEW_ROWS / 2;
/// A program that goes back to reading in this many places at once may have gone back to other keys.
const PLACES_OF_CONTROLS: u32 = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum News {
    #[default]
    None = 0,
    /// The program has gone back to reading its input in other places, as after a pause or a tune,
    /// or part of the screen has changed.
    Small = 1,
    /// It reads in a place where it has not on this screen.
    NewReads = 2,
    Screen = 3,
}

persist_enum!(News {
    None,
    Small,
    NewReads,
    Screen
});

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Scene {
    /// The last is this period's, so far.
    recent: [Reads; PERIODS + 1],
    /// As the scene began.
    first_reads: Reads,
    /// Every place where it has read since the screen was new.
    known_places: u64,
    /// A checksum of each row's colours and middle line of pixels: when it began, and at the last look.
    first_rows: [u8; Glimpse::ROWS],
    last_rows: [u8; Glimpse::ROWS],
    inattention: u8,
}

persist!(Scene {
    recent,
    first_reads,
    known_places,
    first_rows,
    last_rows,
    inattention
});

impl Scene {
    pub fn reads(&self) -> Reads {
        self.recent.into_iter().fold(Reads::default(), Reads::and)
    }

    /// Whether the program's loop seems to take longer than a period.
    pub fn reads_seldom(&self) -> bool {
        let all = Reads::own(self.reads().places);
        self.recent[..PERIODS]
            .iter()
            .any(|it| 2 * Reads::own(it.places).count_ones() < all.count_ones())
    }

    pub fn has_attention(&self) -> bool {
        self.inattention < ATTENTION
    }

    pub fn follow(
        &mut self,
        machine: &dyn Machine,
        memory: &Memory,
        clock: u8,
        is_pressed: bool,
    ) -> News {
        self.recent[PERIODS] = self.recent[PERIODS].and(machine.reads());
        if is_pressed {
            self.inattention = 0;
        }
        if !clock.is_multiple_of(PERIOD) {
            return News::None;
        }
        let (reads, first) = (self.reads(), self.first_reads);
        // After a tune, a game may leave all its reading to the ROM's interrupt.
        let was_deaf = self.recent[..PERIODS].iter().all(|it| it.places == 0);
        self.recent.rotate_left(1);
        self.recent[PERIODS] = Reads::default();
        self.inattention = self.inattention.saturating_add(1);

        let has_woken = Reads::own(first.places) == 0 && Reads::own(reads.places) != 0
            || was_deaf && reads.places != 0;
        let has_other_controls = (reads.places & !first.places).count_ones() >= PLACES_OF_CONTROLS;
        let has_new_reads = has_woken
            || has_other_controls
            || reads.places & !self.known_places != 0
            || reads.joysticks != first.joysticks;
        let screen = match self.has_attention() {
            true => self.news_of_screen(machine, memory),
            false => News::None,
        };
        if screen == News::Screen {
            (self.first_rows, self.known_places) = (self.last_rows, 0);
        }
        self.known_places |= reads.places;
        let news = match (reads.places ^ first.places).count_ones() {
            _ if screen == News::Screen => screen,
            _ if has_new_reads => News::NewReads,
            1 if Reads::own(reads.places & !first.places) != 0 => News::Small,
            2.. => News::Small,
            _ => return screen,
        };
        self.first_reads = reads;
        news
    }

    /// One that is still being drawn, or that scrolls, is only small news.
    fn news_of_screen(&mut self, machine: &dyn Machine, memory: &Memory) -> News {
        let mut glimpse = Glimpse::BLANK;
        machine.glimpse(memory, &mut glimpse);
        let rows = std::array::from_fn(|row| {
            crc32fast::hash([glimpse.colours[row], glimpse.pixels[8 * row + 4]].as_flattened())
                as u8
        });
        let changed = |earlier: [u8; Glimpse::ROWS]| {
            earlier.iter().zip(rows).filter(|&(&a, b)| a != b).count()
        };
        let news = match (changed(self.first_rows), changed(self.last_rows)) {
            (NEW_ROWS.., ..SOME_ROWS) => News::Screen,
            (SOME_ROWS.., 1..) => News::Small,
            _ => News::None,
        };
        self.last_rows = rows;
        news
    }
}
