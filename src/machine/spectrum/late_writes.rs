//! Writes to what the beam may have passed, which it must not see.
//!
//! Having the beam catch up at such a write would be a call, and every instruction that can write
//! would save the host's registers for it. So the write is noted, and the CPU stops soon after.

use arrayvec::ArrayVec;

use crate::chips::z80::MOST_WRITES_AT_ONCE;
use crate::machine::address_space::AddressSpace;

struct Write {
    address: u16,
    t: u32,
    /// Of the old byte and the new, the one that is not in memory.
    other: u8,
}

impl Write {
    fn swap(&mut self, memory: &mut AddressSpace<'_>) {
        let place = memory.map.writing(self.address);
        std::mem::swap(&mut memory.arena[place.index()], &mut self.other);
    }
}

#[derive(Default)]
pub struct LateWrites(ArrayVec<Write, MOST_WRITES_AT_ONCE>);

impl LateWrites {
    #[inline(always)]
    pub fn note(&mut self, address: u16, t: u32, old: u8) {
        self.0.push(Write {
            address,
            t,
            other: old,
        });
    }

    /// Takes the writes back, and makes each again after a call of `before` with its address and tick.
    pub fn repeat(
        &mut self,
        memory: &mut AddressSpace<'_>,
        mut before: impl FnMut(&AddressSpace<'_>, u16, u32),
    ) {
        self.0.iter_mut().rev().for_each(|it| it.swap(memory));
        for mut write in self.0.drain(..) {
            before(memory, write.address, write.t);
            write.swap(memory);
        }
    }
}
