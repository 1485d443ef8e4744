//! What the default pad's joystick is wired to, once the program's controls have been found.

use super::{Joystick, Key};
use crate::machine::model::Family;
use crate::state::{Persist, Reader, StateError, Writer};

/// A key for up, down, left, right and fire.
pub type SwitchKeys = [Option<Key>; 5];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Steering {
    /// The Sinclair keys, beside the joysticks.
    #[default]
    Unknown,
    /// The program reads a joystick, and keys could only do harm.
    Joystick,
    Keys(SwitchKeys),
}

impl Steering {
    /// The keys that the two pads have while nothing is known.
    pub fn sinclair() -> [Self; 2] {
        [b"98670", b"43125"].map(|names| Self::Keys(names.map(|name| Some(Key::of(name)))))
    }

    /// `None` if nothing is known.
    pub fn keys(self) -> Option<SwitchKeys> {
        match self {
            Self::Unknown => None,
            Self::Joystick => Some([None; 5]),
            Self::Keys(keys) => Some(keys),
        }
    }

    pub fn describe(self, family: Family) -> String {
        let keys = match self {
            Self::Unknown => return "the Sinclair keys".into(),
            Self::Joystick => return "the joystick".into(),
            Self::Keys(keys) => keys,
        };
        let named = Joystick::all().iter().zip(keys);
        let named = named.filter_map(|(switch, key)| {
            Some(format!("{} {}", switch.name(), key?.name_on(family)))
        });
        Vec::from_iter(named).join(", ")
    }
}

impl Persist for Steering {
    fn save(&self, out: &mut Writer) {
        out.put(&self.keys());
    }

    fn load(input: &mut Reader<'_>) -> Result<Self, StateError> {
        Ok(match input.get::<Option<SwitchKeys>>()? {
            None => Self::Unknown,
            Some([None, None, None, None, None]) => Self::Joystick,
            Some(keys) => Self::Keys(keys),
        })
    }
}
