//! From an attribute and eight bits to eight pixels.

use std::array;

use super::raster::CELL_WIDTH;
use super::registers::VideoRegisters;
use crate::output::Palette;

pub type Cell = [u16; CELL_WIDTH];

pub const BRIGHT: u8 = 0x40;
pub const FLASH: u8 = 0x80;

/// All ones in each pixel whose bit is set.
static MASKS: [Cell; 256] = {
    let mut masks = [[0; CELL_WIDTH]; 256];
    let mut pixel = 0;
    while pixel < 256 * CELL_WIDTH {
        let (bits, x) = (pixel / CELL_WIDTH, pixel % CELL_WIDTH);
        masks[bits][x] = if bits << x & 0x80 == 0 { 0 } else { u16::MAX };
        pixel += 1;
    }
    masks
};

/// An attribute's colours, laid out so that drawing a cell is two vector operations.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Pen {
    pub paper: Cell,
    paper_to_ink: Cell,
}

impl Pen {
    fn new(attribute: u8, registers: &VideoRegisters, palette: Palette) -> Self {
        let (ink, paper) = (attribute & 7, attribute >> 3 & 7);
        let [ink, paper] = if registers.ulaplus_is_on() {
            // FLASH and BRIGHT choose one of four tables of eight inks and eight papers.
            [ink, 8 + paper].map(|entry| {
                let value = registers.ulaplus_colours[usize::from(attribute >> 6 << 4 | entry)];
                palette.ulaplus_colour(value, registers.ulaplus_is_grey())
            })
        } else {
            let swapped = attribute & FLASH != 0 && registers.flash_swaps();
            let numbers = if swapped { [paper, ink] } else { [ink, paper] };
            numbers.map(|number| palette.colour(number, attribute & BRIGHT != 0))
        };
        Self {
            paper: [paper; CELL_WIDTH],
            paper_to_ink: [paper ^ ink; CELL_WIDTH],
        }
    }

    #[inline(always)]
    pub fn draw(&self, bits: u8) -> Cell {
        let mask = &MASKS[usize::from(bits)];
        array::from_fn(|x| self.paper[x] ^ self.paper_to_ink[x] & mask[x])
    }

    /// The same at twice the width.
    #[inline(always)]
    pub fn draw_wide(&self, bits: u8) -> [Cell; 2] {
        let cell = self.draw(bits);
        [0, CELL_WIDTH / 2].map(|start| array::from_fn(|x| cell[start + x / 2]))
    }
}

/// A pen for every attribute.
pub struct Pens(Box<[Pen; 256]>);

impl Pens {
    pub fn new() -> Self {
        Self(Box::new([Pen::default(); 256]))
    }

    #[inline(always)]
    pub fn of(&self, attribute: u8) -> &Pen {
        &self.0[usize::from(attribute)]
    }

    pub fn mix_all(&mut self, registers: &VideoRegisters, palette: Palette) {
        self.mix(0..=u8::MAX, registers, palette);
    }

    /// Swaps ink and paper in the pens that flash.
    pub fn flash(&mut self) {
        for pen in &mut self.0[FLASH.into()..] {
            pen.paper = pen.draw(u8::MAX);
        }
    }

    /// Mixes the eight pens that use one ULAplus colour.
    pub fn mix_users_of(&mut self, index: u8, registers: &VideoRegisters, palette: Palette) {
        let (table, is_paper, number) = (index >> 4 << 6, index & 8 != 0, index & 7);
        let attributes = (0..8).map(|other| match is_paper {
            true => table | number << 3 | other,
            false => table | other << 3 | number,
        });
        self.mix(attributes, registers, palette);
    }

    fn mix(
        &mut self,
        attributes: impl Iterator<Item = u8>,
        registers: &VideoRegisters,
        palette: Palette,
    ) {
        for attribute in attributes {
            self.0[usize::from(attribute)] = Pen::new(attribute, registers, palette);
        }
    }
}
