//! A running core, seen as a Spectrum or Timex with a player in front of it.

use super::host::{Button, Core};
use super::screen;
use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use tempfile::TempDir;

const RAM: u16 = 0x4000;
const ATTRIBUTES: u16 = 0x5800;

/// Dereferences to the [`Core`], and through it to the frontend.
pub struct Machine {
    core: Core,
    folder: TempDir,
}

impl Machine {
    pub(super) fn new(core: Core, folder: TempDir) -> Self {
        Self { core, folder }
    }

    pub fn system_folder(&self) -> PathBuf {
        self.folder.path().join("system")
    }

    pub fn save_folder(&self) -> PathBuf {
        self.folder.path().join("saves")
    }

    pub fn content_folder(&self) -> PathBuf {
        self.folder.path().join("content")
    }

    /// Writes the file to the content folder and loads it in place of what was running.
    pub fn load_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let path = self.content_folder().join(name);
        fs::write(&path, bytes).unwrap();
        self.load(Some(&path))
    }

    /// Reads through the memory map, where 4000 to FFFF are banks 5, 2 and 0 whatever is paged in.
    #[track_caller]
    pub fn peek(&self, address: u16) -> u8 {
        self.mapped(address.into())
            .expect("the address is in the memory map")[0]
    }

    #[track_caller]
    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address + 1)])
    }

    #[track_caller]
    pub fn peek_bytes(&self, address: u16, count: usize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(count);
        while bytes.len() < count {
            let rest = self.mapped(usize::from(address) + bytes.len());
            let rest = rest.expect("the address is in the memory map");
            bytes.extend_from_slice(&rest[..rest.len().min(count - bytes.len())]);
        }
        bytes
    }

    #[track_caller]
    pub fn poke(&mut self, address: u16, value: u8) {
        self.mapped_mut(address.into())
            .expect("the address is in the memory map")[0] = value;
    }

    #[track_caller]
    pub fn poke_bytes(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..=u16::MAX).zip(bytes) {
            self.poke(address, byte);
        }
    }

    pub fn attribute(&self, row: usize, column: usize) -> u8 {
        self.peek(ATTRIBUTES + (row * screen::COLUMNS + column) as u16)
    }

    pub fn cell(&self, row: usize, column: usize) -> screen::Glyph {
        screen::cell(&self.peek_bytes(RAM, screen::BITMAP_BYTES), row, column)
    }

    /// The first screen as 24 lines of text. The overlay is not in it.
    pub fn text(&self) -> String {
        let is_16k = self.mapped(0xFFFF).is_none();
        screen::text(&self.peek_bytes(RAM, if is_16k { 0x4000 } else { 0xC000 }))
    }

    pub fn line(&self, row: usize) -> String {
        self.text()
            .split('\n')
            .nth(row)
            .expect("the screen has 24 rows")
            .to_owned()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    /// The texts of the messages shown so far.
    pub fn said(&self) -> Vec<&str> {
        let shown = self.messages.iter().filter(|message| message.on_screen);
        shown.map(|message| message.text.as_str()).collect()
    }

    pub fn has_said(&self, part: &str) -> bool {
        self.said().iter().any(|message| message.contains(part))
    }

    /// Runs until the condition holds, and gives the number of frames that took.
    /// `audio` then holds the sound of all of them.
    #[track_caller]
    pub fn wait_until(
        &mut self,
        what: &str,
        limit: usize,
        mut holds: impl FnMut(&Self) -> bool,
    ) -> usize {
        let mut heard = Vec::new();
        for frames in 0..=limit {
            if holds(self) {
                self.audio = heard;
                return frames;
            }
            self.run(1);
            heard.extend_from_slice(&self.audio);
        }
        panic!(
            "waited {limit} frames for {what}; messages {:?}; screen:\n{}",
            self.said(),
            self.text()
        );
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str, limit: usize) -> usize {
        let mut seen = Vec::new();
        self.wait_until(&format!("{text:?}"), limit, |machine| {
            let bitmap = machine.peek_bytes(RAM, screen::BITMAP_BYTES);
            std::mem::replace(&mut seen, bitmap) != seen && machine.shows(text)
        })
    }

    /// Holds a button of pad 1 for that many frames, then leaves it up for as many.
    pub fn tap(&mut self, button: Button, frames: usize) {
        self.tap_on(0, button, frames);
    }

    pub fn tap_on(&mut self, port: usize, button: Button, frames: usize) {
        for down in [true, false] {
            self.set_button(port, button, down);
            self.run(frames);
        }
    }
}

impl Deref for Machine {
    type Target = Core;

    fn deref(&self) -> &Core {
        &self.core
    }
}

impl DerefMut for Machine {
    fn deref_mut(&mut self) -> &mut Core {
        &mut self.core
    }
}
