//! Turns the beam's notes into pixels, keeping whatever the last frame had right.

use std::ops::Range;

use super::beam::{Beam, FetchedLine};
use super::pens::{BRIGHT, Cell, FLASH, Pens};
use super::raster::{CELL_WIDTH, COLUMNS, LINES, TICKS_A_CELL};
use super::registers::{Change, VideoRegisters};
use crate::machine::display::{Geometry, MAX_HEIGHT, MAX_WIDTH, Style};
use crate::machine::model::{Model, Television};
use crate::output::Canvas;

/// Cells that are compared with the last frame's in one go.
const GROUP: usize = size_of::<u64>();
const GROUPS: usize = COLUMNS / GROUP;

/// What a row of the picture holds now.
#[derive(Clone, Copy, Default)]
struct PaintedRow {
    /// The border's colour, if it is all one.
    border: Option<u16>,
    /// The edition of the pens that drew the paper, if one drew all of it, or else 0.
    edition: u64,
    bytes: [[u8; COLUMNS]; 2],
}

pub struct Painter {
    cells: Vec<Cell>,
    rows: Box<[PaintedRow; MAX_HEIGHT]>,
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
    pub fn new(model: Model) -> Self {
        let (registers, style) = (VideoRegisters::default(), Style::default());
        let mut pens = Pens::new();
        pens.mix_all(&registers, style.palette);
        Self {
            cells: vec![Cell::default(); MAX_WIDTH / CELL_WIDTH * MAX_HEIGHT],
            rows: Box::new([PaintedRow::default(); MAX_HEIGHT]),
            model,
            style,
            geometry: Geometry::new(model, style.border),
            x_scale: 1,
            registers,
            pens,
            edition: 1,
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
        let (spec, geometry) = (model.spec(), self.geometry);
        let top = spec.first_pixel
            - geometry.border_lines as u32 * spec.line_ticks
            - geometry.border_cells as u32 * TICKS_A_CELL;
        let first_row_end = top + geometry.cells() as u32 * TICKS_A_CELL;
        let row_of = |t: u32| (t + spec.line_ticks).saturating_sub(first_row_end) / spec.line_ticks;
        let mut next_row = 0;
        for changes in beam
            .changes
            .chunk_by(|one, next| row_of(one.0) == row_of(next.0))
        {
            let row = row_of(changes[0].0) as usize;
            if row >= geometry.height() {
                break;
            }
            self.paint_steady_rows(beam, next_row..row);
            let line = beam.line(row.wrapping_sub(geometry.border_lines));
            self.paint_changing_row(row, line, top + row as u32 * spec.line_ticks, changes);
            next_row = row + 1;
        }
        self.paint_steady_rows(beam, next_row..geometry.height());
    }

    /// Most rows are as they were, so these loops do little but compare.
    #[inline(never)]
    fn paint_steady_rows(&mut self, beam: &Beam, rows: Range<usize>) {
        let (border, top) = (self.border_colour(), self.geometry.border_lines);
        let rows = rows.start..rows.end.min(MAX_HEIGHT);
        for row in rows.clone() {
            if self.rows[row].border != Some(border) {
                let beside_paper = (top..top + LINES).contains(&row);
                self.paint_border(row, 0..self.geometry.cells(), border, beside_paper);
            }
        }
        for row in rows.start.max(top)..rows.end {
            let Some(line) = beam.line(row - top) else {
                break;
            };
            self.paint_whole_line(row, line);
        }
    }

    /// A change shows from the start of the cell that the beam is in.
    #[inline(never)]
    fn paint_changing_row(
        &mut self,
        row: usize,
        line: Option<FetchedLine<'_>>,
        row_start: u32,
        changes: &[(u32, Change)],
    ) {
        let (mut border_from, mut paper_from) = (0, 0);
        for &(t, change) in changes {
            let cell = (t.saturating_sub(row_start) / TICKS_A_CELL) as usize;
            self.paint_border(row, border_from..cell, self.border_colour(), line.is_some());
            border_from = cell;
            if let Some(line) = line.filter(|_| !matches!(change, Change::Border(_))) {
                self.paint_paper(row, paper_from..cell, line);
                paper_from = cell;
            }
            self.apply(change);
        }
        let end = self.geometry.cells();
        self.paint_border(row, border_from..end, self.border_colour(), line.is_some());
        if let Some(line) = line {
            self.paint_paper(row, paper_from..end, line);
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
        } else if flashed && !new.ulaplus_is_on() {
            self.pens.flash();
            let flashes = |row: &&mut PaintedRow| {
                row.bytes[1].iter().fold(0, |all, it| all | it) & FLASH != 0
            };
            self.rows
                .iter_mut()
                .filter(flashes)
                .for_each(|row| row.edition = 0);
        }
        self.edition += u64::from(recoloured || old.mode != new.mode);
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
        // ULAplus was made for machines whose hi-res is BRIGHT, which picks its second table.
        let bright = self.style.hires_bright.unwrap_or(is_pal) || self.registers.ulaplus_is_on();
        Some((7 - ink) << 3 | ink | if bright { BRIGHT } else { 0 })
    }

    /// The pixels of some of a row's cells.
    fn span(&self, row: usize, cells: Range<usize>) -> Range<usize> {
        let start = row * self.geometry.cells();
        (start + cells.start) * self.x_scale..(start + cells.end) * self.x_scale
    }

    fn border_colour(&self) -> u16 {
        let attribute = self.hi_res_attribute();
        self.pens
            .of(attribute.unwrap_or(self.registers.border << 3))
            .paper[0]
    }

    #[inline(never)]
    fn paint_border(&mut self, row: usize, cells: Range<usize>, colour: u16, beside_paper: bool) {
        let painted = &mut self.rows[row].border;
        if *painted == Some(colour) || cells.is_empty() {
            return;
        }
        *painted = (cells.len() == self.geometry.cells()).then_some(colour);
        let (span, scale) = (self.span(row, cells.clone()), self.x_scale);
        let (pixels, left) = (&mut self.cells[span], self.geometry.border_cells);
        let [paper_start, paper_end] = match beside_paper {
            true => [left, left + COLUMNS]
                .map(|it| (it.saturating_sub(cells.start) * scale).min(pixels.len())),
            false => [0; 2],
        };
        pixels[..paper_start].fill([colour; CELL_WIDTH]);
        pixels[paper_end..].fill([colour; CELL_WIDTH]);
    }

    fn paint_paper(&mut self, row: usize, cells: Range<usize>, line: FetchedLine<'_>) {
        let column = |cell: usize| cell.saturating_sub(self.geometry.border_cells).min(COLUMNS);
        let columns = column(cells.start)..column(cells.end);
        if columns.len() == COLUMNS {
            self.paint_whole_line(row, line);
        } else if !columns.is_empty() {
            self.rows[row].edition = 0;
            self.draw(row, columns, line);
        }
    }

    #[inline(always)]
    fn paint_whole_line(&mut self, row: usize, line: FetchedLine<'_>) {
        let painted = &self.rows[row];
        if painted.edition != self.edition || painted.bytes.each_ref() != line {
            self.repaint_line(row, line[0], line[1]);
        }
    }

    /// Draws from the first group of cells that differs to the last.
    #[inline(never)]
    fn repaint_line(&mut self, row: usize, first: &[u8; COLUMNS], second: &[u8; COLUMNS]) {
        let (painted, line) = (&mut self.rows[row], [first, second]);
        let mut columns = 0..COLUMNS;
        if painted.edition == self.edition {
            let changed = changed_groups(painted.bytes.each_ref(), line);
            let unchanged = |bits: &&u64| **bits == 0;
            columns.start += GROUP * changed.iter().take_while(unchanged).count();
            columns.end -= GROUP * changed.iter().rev().take_while(unchanged).count();
        }
        (painted.edition, painted.bytes) = (self.edition, [*first, *second]);
        self.draw(row, columns, line);
    }

    fn draw(&mut self, row: usize, columns: Range<usize>, [first, second]: FetchedLine<'_>) {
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

/// Zero for each group of cells whose bytes are the same in both lines.
#[inline(always)]
fn changed_groups(old: FetchedLine<'_>, new: FetchedLine<'_>) -> [u64; GROUPS] {
    let word = |bytes: &[u8; COLUMNS], group: usize| u64::from_ne_bytes(bytes.as_chunks().0[group]);
    let changed = |byte: usize, group| word(old[byte], group) ^ word(new[byte], group);
    std::array::from_fn(|group| changed(0, group) | changed(1, group))
}
