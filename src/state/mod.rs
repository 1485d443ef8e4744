//! The save-state format, which `docs/save-states.md` describes.

mod codec;
mod container;
mod error;

pub use codec::{Persist, Reader, Writer};
pub(crate) use codec::{persist, persist_enum};
pub use container::{Destination, NewState, Room, STATE_SIZE, Sections};
pub use error::{StateError, Tag};

/// A value as a state has it, with zeros after it, for tests to damage.
#[cfg(test)]
pub fn bytes_of(value: &impl Persist) -> Vec<u8> {
    let mut out = Writer::default();
    out.put(value);
    [out.written(), &[0; 256]].concat()
}

#[cfg(test)]
pub fn value_of<T: Persist>(bytes: &[u8]) -> Result<T, StateError> {
    Reader::new(bytes, container::VERSION).get()
}
