//! The roll that both printers print on, and its tearing off into pages.

use crate::state::{Persist, Reader, StateError, Writer};

/// 256 dots, the leftmost in the top bit of the first byte. A set bit is black.
pub type Row = [u8; 32];

#[derive(Clone, Copy, Debug)]
pub struct Printout<'a> {
    /// Counts pages, which tells one that is printed again from one whose frames are replayed.
    pub number: u16,
    pub rows: &'a [Row],
}

/// Five copies of the screen, or 110 lines of text.
pub(super) const PAGE_ROWS: usize = 880;

/// The page is torn off after about three seconds without a new row.
const IDLE_FRAMES: u8 = 150;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paper {
    /// On the heap, so that loading a state does not move a page of nothing about.
    rows: Vec<Row>,
    number: u16,
    idle_frames: u8,
    is_finished: bool,
}

impl Paper {
    pub fn add(&mut self, row: Row) {
        self.tear_off_if_finished();
        self.idle_frames = 0;
        // The stylus takes over a frame for a row, and the line printer asks for room first.
        if self.room() > 0 {
            self.rows.push(row);
        }
    }

    pub fn end_frame(&mut self) {
        self.tear_off_if_finished();
        if !self.rows.is_empty() {
            self.idle_frames = self.idle_frames.saturating_add(1);
            self.is_finished = self.room() == 0 || self.idle_frames >= IDLE_FRAMES;
        }
    }

    fn room(&self) -> usize {
        PAGE_ROWS - self.rows.len()
    }

    fn tear_off_if_finished(&mut self) {
        if std::mem::take(&mut self.is_finished) {
            self.rows.clear();
            self.number = self.number.wrapping_add(1);
        }
    }

    /// Whether a line of text fits. If not, the page ends with this frame.
    pub fn make_room(&mut self, rows: usize) -> bool {
        let fits = self.is_finished || self.room() >= rows;
        if !fits {
            self.idle_frames = IDLE_FRAMES;
        }
        fits
    }

    /// The page that ended with the last frame, unless it is blank.
    pub fn finished_page(&self) -> Option<Printout<'_>> {
        self.is_finished.then(|| self.printed())?
    }

    /// What has been printed since then, to be kept if the machine is switched off.
    pub fn unfinished_page(&self) -> Option<Printout<'_>> {
        (!self.is_finished).then(|| self.printed())?
    }

    fn printed(&self) -> Option<Printout<'_>> {
        let has_ink = self.rows.iter().any(|row| *row != Row::default());
        has_ink.then_some(Printout {
            number: self.number,
            rows: &self.rows,
        })
    }
}

/// By hand, to copy the rows whole instead of byte by byte.
impl Persist for Paper {
    fn save(&self, out: &mut Writer) {
        out.put(&self.number);
        out.put(&self.idle_frames);
        out.put(&self.is_finished);
        out.put(&(self.rows.len() as u16));
        out.bytes(self.rows.as_flattened());
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, StateError> {
        let (number, idle_frames, is_finished) = (input.get()?, input.get()?, input.get()?);
        let count = usize::from(input.get::<u16>()?);
        if count > PAGE_ROWS {
            return Err(StateError::Invalid("page length"));
        }
        let (rows, _) = input.bytes(count * size_of::<Row>())?.as_chunks();
        Ok(Self {
            rows: rows.to_vec(),
            number,
            idle_frames,
            is_finished,
        })
    }
}
