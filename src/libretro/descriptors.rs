//! Tells the frontend what the ports can be, and what each button does.

use super::Frontend;
use crate::emulator::Emulator;

pub fn declare(_frontend: &Frontend) {}

#[derive(Default)]
pub struct Descriptors {}

impl Descriptors {
    /// Called on loading, after every frame, and when a port's type is set.
    pub fn refresh(&mut self, _frontend: &Frontend, _emulator: &Emulator) {}
}
