//! Keeps an ordinary `.tap` of the user's own tape in the save folder.

use super::Frontend;
use super::core::SavePlace;
use crate::emulator::Emulator;

#[derive(Default)]
pub struct Exporter {}

impl Exporter {
    /// Called after every frame of the player's own core.
    pub fn refresh(&mut self, _frontend: &Frontend, _place: &SavePlace, _emulator: &mut Emulator) {}
}
