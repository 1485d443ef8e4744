//! Finds the keys that a program tests, by following the bits of each read of the keyboard.

use arrayvec::ArrayVec;

use super::address_space::View;
use super::keys::{Key, Keys};
use super::observation::{Order, Tested};
use super::trial::{Effect, Trial};
use crate::chips::z80::Registers;

/// These bound the work. One routine may test each of a game's keys in turn.
const MOST_PLACES: usize = Key::COUNT;
const MOST_READS_A_PLACE: usize = Key::COUNT;

const MOST_TESTS: usize = u128::BITS as usize;
/// Code that seems to pick out more controls than this is storing the whole keyboard for later.
const MOST_CONTROLS: u8 = 32;

/// A bit that is carried for longer than this was wanted, though the player cannot use it here.
const SHORT_MEMORY: usize = 50;

const EVERY_HALF_ROW: u8 = 0xFF;
const HALF_ROWS_OF_BREAK: u8 = 0x81;

/// An instruction that reads the keyboard.
struct Place {
    pc: u16,
    /// The port, the registers and the caller of each different read.
    reads: ArrayVec<[u16; 7], MOST_READS_A_PLACE>,
    half_rows: u8,
    keys: Keys,
}

/// Keys that an instruction reads and the program then cannot tell apart.
struct Test {
    pc: u16,
    keys: Keys,
}

#[derive(Default)]
pub struct Census {
    places: ArrayVec<Place, MOST_PLACES>,
    tests: ArrayVec<Test, MOST_TESTS>,
}

impl Census {
    /// The CPU has just read `value` from `port`.
    pub fn note(&mut self, cpu: &Registers, memory: View<'_>, port: u16, value: u8) {
        let Some(place) = Self::place(&mut self.places, cpu.pc) else {
            return;
        };
        let read = [
            port,
            cpu.bc,
            cpu.de,
            cpu.hl,
            cpu.ix,
            cpu.iy,
            memory.peek_word(cpu.sp),
        ];
        if place.reads.contains(&read) || place.reads.try_push(read).is_err() {
            return;
        }
        let half_rows = !port.to_be_bytes()[0];
        place.half_rows |= half_rows;
        let trial = Trial::new(cpu, memory, value);
        let mut last = None;
        for bit in (0..5).map(|bit| 1 << bit) {
            let is_read = |key: Key| matches!(key.wiring(), (row, it) if it == bit && half_rows >> row & 1 != 0);
            let keys = Keys::ALL.filter(is_read) - place.keys;
            let effect = (!keys.is_empty()).then(|| trial.effect_of(bit));
            let Some(effect) = effect.filter(|it| !matches!(it, Effect::Forgotten(..SHORT_MEMORY)))
            else {
                continue;
            };
            place.keys |= keys;
            for key in keys.iter() {
                // After "any key", a program may look at leisure for which it was.
                let may_be_twin = matches!(effect, Effect::Turn(_)) && half_rows.count_ones() <= 2;
                let is_twin = last.replace((key, effect)).is_some_and(|(other, its)| {
                    may_be_twin && its == effect && trial.confuses([other, key])
                });
                let (pc, keys) = (cpu.pc, key.into());
                match self.tests.last_mut().filter(|_| is_twin) {
                    Some(test) => test.keys |= keys,
                    None => _ = self.tests.try_push(Test { pc, keys }),
                }
            }
        }
    }

    fn place(places: &mut ArrayVec<Place, MOST_PLACES>, pc: u16) -> Option<&mut Place> {
        if !places.iter().any(|place| place.pc == pc) {
            let (reads, half_rows, keys) = Default::default();
            let place = Place {
                pc,
                reads,
                half_rows,
                keys,
            };
            places.try_push(place).ok()?;
        }
        places.iter_mut().find(|place| place.pc == pc)
    }

    /// All but the keys that BASIC names, as each BASIC keeps its text in its own way.
    pub fn tested(mut self, rom_end: u16) -> Tested {
        let mut tested = Tested::default();
        for place in &self.places {
            // BASIC looks for BREAK after every statement.
            let is_for_break = place.pc < rom_end && place.half_rows & !HALF_ROWS_OF_BREAK == 0;
            let scans = place.half_rows == EVERY_HALF_ROW && place.keys == Keys::ALL;
            tested.is_basic |= is_for_break;
            tested.scans |= scans;
            match is_for_break || scans {
                true => self.tests.retain(|test| test.pc != place.pc),
                false => tested.keys |= place.keys,
            }
        }
        match order_of(&self.tests) {
            Some(order) => tested.order = order,
            None => (tested.keys, tested.scans) = (Keys::default(), true),
        }
        tested
    }
}

/// Keys that are in just the same tests share a turn. `None` if there are too many turns.
fn order_of(tests: &[Test]) -> Option<Order> {
    let tests_of = |key| {
        let holds = |test: &Test| u128::from(test.keys.contains(key));
        tests.iter().fold(0, |all, test| all << 1 | holds(test))
    };
    let (mut order, mut turn) = (Order::default(), 0);
    for test in tests {
        for key in test.keys.iter() {
            if order.turns[key.index()] == 0 {
                turn += 1;
                let twins = test.keys.filter(|it| tests_of(it) == tests_of(key));
                // Two keys are more likely to be left and right, which are told apart later.
                let twins = if twins.len() > 2 { twins } else { key.into() };
                for twin in twins.iter().map(Key::index) {
                    (order.turns[twin], order.places[twin]) = (turn, test.pc);
                }
            }
        }
    }
    (turn <= MOST_CONTROLS).then_some(order)
}
