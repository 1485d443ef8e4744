//! The save-state format, which `docs/save-states.md` describes.

mod codec;
mod container;

pub use codec::{Persist, Reader, Writer};
pub(crate) use codec::{persist, persist_enum};
pub use container::{STATE_SIZE, read, write};

/// Why a state was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    #[error("it is not a TS2068 save state")]
    Foreign,
    #[error("it has format version {0}, which needs a later release of this core")]
    Version(u32),
    #[error("it is cut short")]
    Cut,
    #[error("it is damaged (wrong checksum)")]
    Checksum,
    #[error("it is damaged (impossible {0})")]
    Invalid(&'static str),
}
