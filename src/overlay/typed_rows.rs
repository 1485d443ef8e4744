//! Finds the rows of the screen that are being typed in, for the keyboard to keep clear of.

use super::layout::TEXT_ROWS;
use super::{Editor, Scene};
use crate::state::persist;
use crate::video::{COLUMNS, ScreenBank};

const ALL_ROWS: u32 = (1 << TEXT_ROWS) - 1;
const ATTRIBUTES: usize = 0x1800;
const FLASH: u8 = 0x80;

/// More rows than this do not fit beside the keyboard, so only the cursor's are kept in view.
const MOST_ROWS: u32 = 13;
/// A program that changes more rows than this after a key is not just echoing it.
const MOST_ECHO_ROWS: u32 = 4;
/// Frames within which a program is expected to show a key.
const ECHO_FRAMES: u8 = 30;

#[derive(Clone, Debug, Default)]
pub struct TypedRows {
    /// Bit 0 is the top row.
    pub rows: u32,
    /// A checksum of each row, from when a key was typed, and the frames left to compare with it.
    before: [u32; TEXT_ROWS],
    watching: u8,
}

persist!(TypedRows { rows, before, watching } if |it| it.rows <= ALL_ROWS);

impl TypedRows {
    /// An editor says where its line is. Any other program shows it by what a key changes.
    pub fn follow(&mut self, scene: &Scene<'_>, typed: bool) {
        match scene.editor {
            Some(Editor::LowerScreen(rows)) if u32::from(rows) <= MOST_ROWS => {
                (self.rows, self.watching) = (ALL_ROWS & !(ALL_ROWS >> rows), 0);
            }
            Some(_) => (self.rows, self.watching) = (around_cursor(scene.screen), 0),
            None if self.watching > 0 => {
                self.watching -= 1;
                self.note_echo(scene.screen);
            }
            None if typed => (self.before, self.watching) = (checksums(scene.screen), ECHO_FRAMES),
            None => {}
        }
    }

    fn note_echo(&mut self, screen: &ScreenBank) {
        let now = checksums(screen);
        let changed = (0..TEXT_ROWS).filter(|&row| now[row] != self.before[row]);
        let echo: u32 = changed.map(|row| 1 << row).sum();
        if echo.count_ones() <= MOST_ECHO_ROWS {
            // Earlier rows are kept for a while, lest a ticking clock draw the keyboard back.
            let both = self.rows | echo;
            self.rows = if both.count_ones() <= 2 * MOST_ECHO_ROWS {
                both
            } else {
                echo
            };
        }
    }
}

/// The row of the last flashing cell, and two either side.
fn around_cursor(screen: &ScreenBank) -> u32 {
    let attributes = &screen[ATTRIBUTES..][..TEXT_ROWS * COLUMNS];
    let cursor = attributes
        .iter()
        .rposition(|attribute| attribute & FLASH != 0);
    cursor.map_or(0, |cell| 0b11111 << (cell / COLUMNS) >> 2 & ALL_ROWS)
}

fn checksums(screen: &ScreenBank) -> [u32; TEXT_ROWS] {
    std::array::from_fn(|row| {
        let mut checksum = crc32fast::Hasher::new();
        for line in 0..8 {
            checksum
                .update(&screen[row / 8 * 0x800 + line * 0x100 + row % 8 * COLUMNS..][..COLUMNS]);
        }
        checksum.finalize()
    })
}
