//! From what the player holds to what the machine reads: [`HostInput`] in, [`Lines`] out.

mod controls;
mod host;
mod host_keyboard;
mod keys;
mod lines;
mod mapping;
mod pads;
mod typist;

pub use controls::{Controls, Focus};
pub use host::{Buttons, HostInput, HostKeys, HostMouse, HostPad, PORTS};
pub use keys::{Chord, Key};
pub use lines::{Joystick, Lines, Mouse};
pub use mapping::{Action, BUTTONS, Bindings, Mapping, PADS, PortType};
pub use pads::Presses;
