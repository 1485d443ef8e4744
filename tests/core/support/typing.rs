//! Typing on the host's keyboard, which has the US layout.

use super::host::Key;
use super::machine::Machine;

const FRAMES_DOWN: usize = 3;
/// The ROM takes a key as pressed again only after five scans without it.
const FRAMES_UP: usize = 6;
const SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";
const UNSHIFTED: &str = "`1234567890-=[]\\;',./";

fn keys_for(character: char) -> Vec<Key> {
    match (character, SHIFTED.find(character)) {
        ('\n', _) => vec![Key::ENTER],
        ('A'..='Z', _) => vec![Key::SHIFT, Key::of(character)],
        (_, Some(at)) => vec![Key::SHIFT, Key::of(UNSHIFTED.as_bytes()[at].into())],
        _ => vec![Key::of(character)],
    }
}

impl Machine {
    /// Presses the keys together and lets them go, slowly enough for BASIC.
    pub fn press_keys(&mut self, keys: &[Key]) {
        for (down, frames) in [(true, FRAMES_DOWN), (false, FRAMES_UP)] {
            for &key in keys {
                self.set_key(key, down);
            }
            self.run(frames);
        }
    }

    /// A keystroke for each character, so at the K cursor `"p2+2\n"` enters `PRINT 2+2`.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.press_keys(&keys_for(character));
        }
    }
}
