//! Pokes that the player has switched on.

use crate::machine::Machine;

#[derive(Default)]
pub struct Cheats {}

impl Cheats {
    pub fn apply(&mut self, _machine: &mut Machine) {}
}
