//! Notes what the beam met on its way through one frame.

use super::raster::{COLUMNS, LINES, SECOND_SCREEN, TICKS_A_CELL, attribute_offset, bitmap_offset};
use super::registers::{Change, ScreenMode, VideoRegisters};
use crate::machine::model::{Model, Spec};
use crate::machine::spectrum::memory::Bank;

/// The two bytes fetched for each cell of a line: as a rule, bitmap and attribute.
pub type FetchedLine<'a> = [&'a [u8; COLUMNS]; 2];

const CELLS: usize = LINES * COLUMNS;

/// Either screen's 8K, in runs of one line's bytes.
const RUNS: usize = SECOND_SCREEN / COLUMNS;
const NEVER: u32 = u32::MAX;
/// More than a frame can hold: an `OUT` takes 11 ticks, even of the fastest CPU setting.
const MAX_CHANGES: usize = 8 * 72_000 / 11;

pub struct Beam {
    spec: &'static Spec,
    /// False in a frame that nobody will see.
    watching: bool,
    pub(super) registers_at_start: VideoRegisters,
    pub(super) changes: Vec<(u32, Change)>,
    /// The first and the second byte of every cell, and a spare line.
    fetched: Box<[[u8; CELLS + COLUMNS]; 2]>,
    /// The cells of `fetched` that belong to this frame, in the beam's order.
    cells_fetched: usize,
    /// For each run of bytes, the tick after which a write to it must wake the beam first.
    due: [u32; RUNS],
    due_at_start: [u32; RUNS],
}

impl Beam {
    pub fn new(model: Model) -> Self {
        let mut beam = Self {
            spec: model.spec(),
            watching: false,
            registers_at_start: VideoRegisters::default(),
            changes: Vec::with_capacity(MAX_CHANGES),
            fetched: Box::new([[0; CELLS + COLUMNS]; 2]),
            cells_fetched: 0,
            due: [NEVER; RUNS],
            due_at_start: [NEVER; RUNS],
        };
        beam.set_model(model);
        beam
    }

    pub fn set_model(&mut self, model: Model) {
        self.spec = model.spec();
        for line in (0..LINES).rev() {
            let tick = self.tick_of(line * COLUMNS);
            self.due_at_start[bitmap_offset(line) / COLUMNS] = tick;
            self.due_at_start[attribute_offset(line) / COLUMNS] = tick;
        }
    }

    pub fn begin_frame(&mut self, registers: &VideoRegisters, watching: bool) {
        self.watching = watching;
        self.registers_at_start = *registers;
        self.changes.clear();
        (self.cells_fetched, self.due) = match watching {
            true => (0, self.due_at_start),
            false => (CELLS, [NEVER; RUNS]),
        };
    }

    /// Whether a write at tick `t` might change a byte that the beam has passed but not noted.
    /// Only the address within 8K counts, so this errs towards yes.
    #[inline(always)]
    pub fn is_behind(&self, address: u16, t: u32) -> bool {
        t > self.due[run_of(address)]
    }

    /// Catches up with a write that starts at tick `t`: the cell under the beam is fetched already.
    #[inline]
    pub fn before_write(&mut self, address: u16, t: u32, mode: ScreenMode, screen: &Bank) {
        self.catch_up(t + TICKS_A_CELL - 1, mode, screen);
        let (run, next_fetch) = (run_of(address), self.tick_of(self.cells_fetched));
        let is_attributes = run >= attribute_offset(0) / COLUMNS;
        let lines = if is_attributes { 8 } else { 1 };
        let is_done = next_fetch >= self.due_at_start[run] + lines * self.spec.line_ticks;
        self.due[run] = if is_done { NEVER } else { next_fetch };
    }

    /// Fetches every cell that the beam has finished by tick `t`.
    #[inline]
    pub fn catch_up(&mut self, t: u32, mode: ScreenMode, screen: &Bank) {
        let elapsed = t.saturating_sub(self.spec.first_pixel);
        let line = (elapsed / self.spec.line_ticks) as usize;
        let column = (elapsed % self.spec.line_ticks / TICKS_A_CELL) as usize;
        let target = (line * COLUMNS + column.min(COLUMNS)).min(CELLS);
        let (line, column) = (self.cells_fetched / COLUMNS, self.cells_fetched % COLUMNS);
        if self.cells_fetched < target {
            // A copy of fixed length is quickest. What it takes too many is overwritten later.
            for (bytes, source) in self.fetched.iter_mut().zip(mode.sources(line)) {
                bytes[self.cells_fetched..][..COLUMNS]
                    .copy_from_slice(&screen[source + column..][..COLUMNS]);
            }
            let (runs, _) = screen.as_chunks::<COLUMNS>();
            for line in line + 1..target.div_ceil(COLUMNS) {
                for (bytes, source) in self.fetched.iter_mut().zip(mode.sources(line)) {
                    bytes.as_chunks_mut().0[line] = runs[source / COLUMNS % runs.len()];
                }
            }
        }
        self.cells_fetched = self.cells_fetched.max(target);
    }

    pub fn is_watching(&self) -> bool {
        self.watching
    }

    /// A refresh cycle ends at tick `t`, with register R on the address bus. If the ULA is then
    /// fetching the first cell of a pair, R takes the place of the low seven bits of its addresses.
    /// If it is fetching the second, it gets nothing, and shows the first again.
    pub fn collide(&mut self, t: u32, r: u8, screen: &Bank) {
        const REFRESH_LINES: usize = 0x7F;
        let Some(Fetch {
            line,
            column,
            byte: 0,
        }) = Fetch::at(self.spec, t)
        else {
            return;
        };
        let (cell, mode) = (line * COLUMNS + column, ScreenMode::default());
        self.catch_up(self.tick_of(cell) + TICKS_A_CELL, mode, screen);
        for (bytes, source) in self.fetched.iter_mut().zip(mode.sources(line)) {
            bytes[cell] = match column % 2 {
                0 => screen[source & !REFRESH_LINES | usize::from(r) & REFRESH_LINES],
                _ => bytes[cell - 1],
            };
        }
    }

    fn tick_of(&self, cell: usize) -> u32 {
        let (line, column) = ((cell / COLUMNS) as u32, (cell % COLUMNS) as u32);
        self.spec.first_pixel + line * self.spec.line_ticks + column * TICKS_A_CELL
    }

    #[inline(always)]
    pub(super) fn line(&self, line: usize) -> Option<FetchedLine<'_>> {
        (line < LINES).then(|| std::array::from_fn(|byte| &self.fetched[byte].as_chunks().0[line]))
    }

    pub fn note(&mut self, t: u32, change: Change) {
        if self.watching && self.changes.len() < MAX_CHANGES {
            self.changes.push((t, change));
        }
    }
}

#[inline(always)]
fn run_of(address: u16) -> usize {
    usize::from(address) / COLUMNS % RUNS
}

/// One of the two bytes of a cell.
struct Fetch {
    line: usize,
    column: usize,
    byte: usize,
}

impl Fetch {
    /// What the video chip is fetching at tick `t`. In each eight ticks it takes bitmap, attribute,
    /// bitmap and attribute, from two ticks after the pair's first pixel.
    fn at(spec: &Spec, t: u32) -> Option<Self> {
        let elapsed = t.checked_sub(spec.first_pixel + 2)?;
        let (line, tick) = (elapsed / spec.line_ticks, elapsed % spec.line_ticks);
        let (line, pair, step) = (line as usize, tick as usize / 8, tick as usize % 8);
        (line < LINES && pair < COLUMNS / 2 && step < 4).then_some(Self {
            line,
            column: pair * 2 + step / 2,
            byte: step % 2,
        })
    }
}

/// The byte that the video chip is fetching at tick `t`, if any.
pub fn floating_byte(spec: &Spec, t: u32, screen: &Bank) -> Option<u8> {
    let Fetch { line, column, byte } = Fetch::at(spec, t)?;
    Some(screen[ScreenMode::default().sources(line)[byte] + column])
}
