//! Tells a loader from a program that reads the keyboard, which is on the same port.
//! It goes by what the bits that were read do, not by the look of the code.

use crate::chips::z80::Registers;
use crate::machine::address_space::View;
use crate::machine::spectrum::port_fe::{EAR, KEYS};
use crate::machine::trial::{Effect, Trial};

/// The key that most loaders take for BREAK.
const FIRST_KEY: u8 = 0x01;
const NO_HALF_ROW: u8 = 0xFF;

/// Whether the program, which has just read `value` from `port`, did so for the tape's sake.
pub fn is_listening(cpu: &Registers, memory: View<'_>, port: u16, value: u8) -> bool {
    let trial = Trial::new(cpu, memory, value);
    let signal = trial.effect_of(EAR);
    let is_forgotten = |effect| matches!(effect, Effect::Forgotten(_));
    if is_forgotten(signal) || port.to_be_bytes()[0] == NO_HALF_ROW {
        return !is_forgotten(signal);
    }
    // Four keys leave the parity as it is, by which some loaders find an edge.
    match (signal, trial.effect_of(KEYS & !FIRST_KEY)) {
        (_, Effect::Turn(_)) => false,
        (Effect::Kept { reads_on }, keys) => reads_on || is_forgotten(keys),
        // A program that cannot tell the signal from a key is a loader only if it times the wait.
        _ => trial.effect_of(FIRST_KEY) != signal || !trial.waits_without_counting(),
    }
}
