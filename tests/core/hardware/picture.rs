//! The picture, read as the machine's own colours.

use crate::support::host::Picture;

/// Added to a colour from 0 to 7.
pub const BRIGHT: u8 = 8;

const WIDTH: usize = 320;
const LEFT: isize = 32;
const TOP: isize = 24;

/// Places count from the paper's top left corner, with the default border.
pub struct View<'a>(pub &'a Picture);

impl View<'_> {
    /// `dot` is in hi-res pixels, two to an ordinary one.
    pub fn rgb(&self, dot: isize, y: isize) -> [u8; 3] {
        let x = (dot + 2 * LEFT) as usize * self.0.width / (2 * WIDTH);
        self.0.pixel(x, (y + TOP) as usize)
    }

    pub fn hires_colour(&self, dot: isize, y: isize) -> u8 {
        let [red, green, blue] = self.rgb(dot, y);
        let bright = if red.max(green).max(blue) > 240 {
            BRIGHT
        } else {
            0
        };
        bright | (green >> 7) << 2 | (red >> 7) << 1 | blue >> 7
    }

    pub fn colour(&self, x: isize, y: isize) -> u8 {
        self.hires_colour(2 * x, y)
    }

    /// The first pixel of a line, border included, that has the colour.
    pub fn first(&self, colour: u8, y: isize) -> Option<isize> {
        (-LEFT..256 + LEFT).find(|&x| self.colour(x, y) == colour)
    }
}
