//! Turns the beam's notes into pixels, keeping whatever the last frame had right.

use std::ops::Range;

use super::beam::{Beam, FetchedLine};
use super::canvas::Canvas;
use super::palette::Palette;
use super::pens::{BRIGHT, Cell, Pens};
use super::raster::{
    Border, CELL_WIDTH, COLUMNS, Geometry, LINES, MAX_HEIGHT, MAX_WIDTH, TICKS_A_CELL,
};
use super::registers::{Change, VideoRegisters};
use crate::model::{Model, Television};

/// Cells that are compared with the last frame's in one go.
const GROUP: usize = 8;

/// The player's choices. None of them can be seen from inside the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub border: Border,
    pub palette: Palette,
    /// Whether hi-res colours are BRIGHT. Sources disagree: `None` follows the model.
    pub hires_bright: Option<bool>,
}

/// What a row of the picture holds now.
#[derive(Clone, Copy, Default)]
struct PaintedRow {
    /// The border's colour, if it is all one.
    border: Option<u16>,
    /// The edition of the pens that drew the paper, if one drew all of it.
    edition: Option<u64>,
    bytes: FetchedLine,
}

pub struct Painter {
    cells: Vec<Cell>,
    rows: Vec<PaintedRow>,
    model: Model,
    style: Style,
    geometry: Geometry,
    x_scale: usize,
    /// The registers as they are where the painter has got to.
    registers: VideoRegisters,
    pens: Pens,
    /// Goes up whenever the same bytes would be drawn differently.
    edition: u64,
}

impl Painter {
    pub fn new(model: Model, style: Style) -> Self {
        let registers = VideoRegisters::default();
        let mut pens = Pens::new();
        pens.mix_all(&registers, style.palette);
        Self {
            cells: vec![Cell::default(); MAX_WIDTH / CELL_WIDTH * MAX_HEIGHT],
            rows: vec![PaintedRow::default(); MAX_HEIGHT],
            model,
            style,
            geometry: Geometry::new(model, style.border),
            x_scale: 1,
            registers,
            pens,
            edition: 0,
        }
    }

    /// The last picture painted. Whoever draws on it must say where, with [`Self::forget`].
    pub fn canvas(&mut self) -> Canvas<'_> {
        let (width, height) = (self.geometry.width() * self.x_scale, self.geometry.height());
        Canvas {
            pixels: &mut self.cells.as_flattened_mut()[..width * height],
            width,
            height,
            pitch: width,
            x_scale: self.x_scale,
            paper_left: self.geometry.border_cells * CELL_WIDTH * self.x_scale,
            paper_top: self.geometry.border_lines,
        }
    }

    /// Has these rows painted afresh next time.
    pub fn forget(&mut self, rows: Range<usize>) {
        self.rows[rows].fill(PaintedRow::default());
    }

    pub fn paint(&mut self, beam: &Beam, model: Model, style: Style) {
        self.lay_out(beam, model, style);
        self.take_registers(&beam.registers_at_start);
        let spec = model.spec();
        let width = self.geometry.cells();
        let mut row_start = spec.first_pixel
            - self.geometry.border_lines as u32 * spec.line_ticks
            - self.geometry.border_cells as u32 * TICKS_A_CELL;
        let mut changes = beam.changes.iter().peekable();
        for row in 0..self.geometry.height() {
            let line = beam
                .fetched
                .get(row.wrapping_sub(self.geometry.border_lines));
            let row_end = row_start + width as u32 * TICKS_A_CELL;
            let (mut border_from, mut paper_from) = (0, 0);
            while let Some(&(t, change)) = changes.next_if(|(t, _)| *t < row_end) {
                // A change shows from the start of the cell that the beam is in.
                let cell = (t.saturating_sub(row_start) / TICKS_A_CELL) as usize;
                self.paint_border(row, border_from..cell, line.is_some());
                border_from = cell;
                if let Some(line) = line.filter(|_| !matches!(change, Change::Border(_))) {
                    self.paint_paper(row, paper_from..cell, line);
                    paper_from = cell;
                }
                self.apply(change);
            }
            self.paint_border(row, border_from..width, line.is_some());
            if let Some(line) = line {
                self.paint_paper(row, paper_from..width, line);
            }
            row_start += spec.line_ticks;
        }
    }

    /// Forgets the last picture if this one has another shape or other colours.
    fn lay_out(&mut self, beam: &Beam, model: Model, style: Style) {
        let is_hi_res =
            |change| matches!(change, Change::Mode(mode) if mode.hi_res_ink().is_some());
        let is_wide = is_hi_res(Change::Mode(beam.registers_at_start.mode))
            || beam.changes.iter().any(|&(_, change)| is_hi_res(change));
        let x_scale = if is_wide { 2 } else { 1 };
        if (self.model, self.style, self.x_scale) != (model, style, x_scale) {
            (self.model, self.style, self.x_scale) = (model, style, x_scale);
            self.geometry = Geometry::new(model, style.border);
            self.forget(0..MAX_HEIGHT);
            self.pens.mix_all(&self.registers, style.palette);
        }
    }

    fn take_registers(&mut self, new: &VideoRegisters) {
        let old = std::mem::replace(&mut self.registers, *new);
        let recoloured = old.ulaplus_mode != new.ulaplus_mode
            || new.ulaplus_is_on() && old.ulaplus_colours != new.ulaplus_colours;
        let flashed = old.flash_swaps() != new.flash_swaps();
        if recoloured {
            self.pens.mix_all(new, self.style.palette);
        } else if flashed {
            self.pens.mix_flashing(new, self.style.palette);
        }
        self.edition += u64::from(recoloured || flashed || old.mode != new.mode);
    }

    fn apply(&mut self, change: Change) {
        self.registers.apply(change);
        let (registers, palette) = (&self.registers, self.style.palette);
        match change {
            Change::Border(_) => return,
            Change::Mode(_) => {}
            Change::UlaplusMode(_) => self.pens.mix_all(registers, palette),
            Change::UlaplusColour { index, .. } => {
                self.pens.mix_users_of(index, registers, palette);
            }
        }
        self.edition += 1;
    }

    /// In hi-res the paper is the ink's opposite, and the border is paper too.
    fn hi_res_attribute(&self) -> Option<u8> {
        let ink = self.registers.mode.hi_res_ink()?;
        let is_pal = self.model.spec().television == Television::Pal;
        let bright = self.style.hires_bright.unwrap_or(is_pal);
        Some((7 - ink) << 3 | ink | if bright { BRIGHT } else { 0 })
    }

    /// The pixels of some of a row's cells.
    fn span(&self, row: usize, cells: Range<usize>) -> Range<usize> {
        let start = row * self.geometry.cells();
        (start + cells.start) * self.x_scale..(start + cells.end) * self.x_scale
    }

    #[inline(always)]
    fn paint_border(&mut self, row: usize, cells: Range<usize>, beside_paper: bool) {
        let attribute = self.hi_res_attribute();
        let colour = self
            .pens
            .of(attribute.unwrap_or(self.registers.border << 3))
            .paper;
        let painted = &mut self.rows[row].border;
        if cells.is_empty() || *painted == Some(colour[0]) {
            return;
        }
        *painted = (cells.len() == self.geometry.cells()).then_some(colour[0]);
        let left = self.geometry.border_cells;
        let right = if beside_paper { left + COLUMNS } else { left };
        for part in [
            cells.start..cells.end.min(left),
            cells.start.max(right)..cells.end,
        ] {
            if !part.is_empty() {
                let span = self.span(row, part);
                self.cells[span].fill(colour);
            }
        }
    }

    #[inline(always)]
    fn paint_paper(&mut self, row: usize, cells: Range<usize>, line: &FetchedLine) {
        let column = |cell: usize| cell.saturating_sub(self.geometry.border_cells).min(COLUMNS);
        let columns = column(cells.start)..column(cells.end);
        let painted = &mut self.rows[row];
        if columns.len() < COLUMNS {
            if !columns.is_empty() {
                painted.edition = None;
                self.draw(row, columns, line);
            }
        } else if painted.edition != Some(self.edition) {
            (painted.edition, painted.bytes) = (Some(self.edition), *line);
            self.draw(row, columns, line);
        } else if painted.bytes != *line {
            self.draw_differences(row, line);
        }
    }

    fn draw_differences(&mut self, row: usize, line: &FetchedLine) {
        let old = std::mem::replace(&mut self.rows[row].bytes, *line);
        let differs = |start: &usize| {
            (0..2).any(|byte| old[byte][*start..][..GROUP] != line[byte][*start..][..GROUP])
        };
        let mut groups = (0..COLUMNS).step_by(GROUP).filter(differs);
        if let Some(first) = groups.next() {
            let last = groups.last().unwrap_or(first);
            self.draw(row, first..last + GROUP, line);
        }
    }

    fn draw(&mut self, row: usize, columns: Range<usize>, [first, second]: &FetchedLine) {
        let left = self.geometry.border_cells;
        let span = self.span(row, left + columns.start..left + columns.end);
        let hi_res_pen = self
            .hi_res_attribute()
            .map(|attribute| self.pens.of(attribute));
        let bytes = first[columns.clone()].iter().zip(&second[columns]);
        let cells = &mut self.cells[span];
        if self.x_scale == 1 {
            for (cell, (&bits, &attribute)) in cells.iter_mut().zip(bytes) {
                *cell = self.pens.of(attribute).draw(bits);
            }
        } else {
            for (pair, (&first, &second)) in cells.as_chunks_mut().0.iter_mut().zip(bytes) {
                *pair = match hi_res_pen {
                    Some(pen) => [pen.draw(first), pen.draw(second)],
                    None => self.pens.of(second).draw_wide(first),
                };
            }
        }
    }
}
