//! The block instructions. One that repeats winds PC back and is fetched again, so an interrupt
//! can come between two bytes and see the flags that the winding leaves.

use super::Bus;
use super::cpu::{Cpu, high, low, word};
use super::flags::{self, CARRY, HALF_CARRY, PARITY, SIGN, SUBTRACT, X, XY, Y, ZERO, flag_if};

#[inline(always)]
const fn step(opcode: u8) -> i16 {
    if opcode & 0x08 == 0 { 1 } else { -1 }
}

#[inline(always)]
const fn repeats(opcode: u8) -> bool {
    opcode & 0x10 != 0
}

/// After a load or a compare, X is bit 3 of an internal sum and Y is its bit 1.
#[inline(always)]
const fn xy_of_sum(sum: u8) -> u8 {
    sum & X | sum << 4 & Y
}

impl<B: Bus> Cpu<'_, B> {
    #[inline(always)]
    pub fn block_load<const OP: u8>(&mut self) {
        let (source, target) = (self.advance_hl::<OP>(), self.regs.de);
        self.regs.de = target.wrapping_add_signed(step(OP));
        let value = self.bus.read(source);
        self.bus.write(target, value);
        self.bus.idle(target, 2);
        let more = self.count_down_bc();
        self.set_flags(
            self.regs.f & (SIGN | ZERO | CARRY)
                | flag_if(more, PARITY)
                | xy_of_sum(value.wrapping_add(self.regs.a)),
        );
        if repeats(OP) && more {
            self.repeat(target);
        }
    }

    #[inline(always)]
    pub fn block_compare<const OP: u8>(&mut self) {
        let source = self.advance_hl::<OP>();
        let value = self.bus.read(source);
        self.bus.idle(source, 5);
        self.regs.memptr = self.regs.memptr.wrapping_add_signed(step(OP));
        let more = self.count_down_bc();
        let difference = self.regs.a.wrapping_sub(value);
        let half_carry = (self.regs.a ^ value ^ difference) & HALF_CARRY;
        self.set_flags(
            self.regs.f & CARRY
                | SUBTRACT
                | half_carry
                | flags::of_result(difference) & !XY
                | flag_if(more, PARITY)
                | xy_of_sum(difference.wrapping_sub(u8::from(half_carry != 0))),
        );
        if repeats(OP) && more && difference != 0 {
            self.repeat(source);
        }
    }

    #[inline(always)]
    pub fn block_input<const OP: u8>(&mut self) {
        self.idle_after_fetch(1);
        let (port, target) = (self.regs.bc, self.advance_hl::<OP>());
        let value = self.bus.input(port);
        self.bus.write(target, value);
        self.regs.bc = port.wrapping_sub(word(1, 0));
        self.regs.memptr = port.wrapping_add_signed(step(OP));
        self.finish_transfer::<OP>(value, low(self.regs.memptr), target);
    }

    /// B counts down before it goes on the bus.
    #[inline(always)]
    pub fn block_output<const OP: u8>(&mut self) {
        self.idle_after_fetch(1);
        let source = self.advance_hl::<OP>();
        let value = self.bus.read(source);
        let port = self.regs.bc.wrapping_sub(word(1, 0));
        self.bus.output(port, value);
        self.regs.bc = port;
        self.regs.memptr = port.wrapping_add_signed(step(OP));
        self.finish_transfer::<OP>(value, low(self.regs.hl), port);
    }

    /// The flags come from B and from an internal sum of the byte and `addend`.
    #[inline(always)]
    fn finish_transfer<const OP: u8>(&mut self, value: u8, addend: u8, last_address: u16) {
        let b = high(self.regs.bc);
        let (sum, carry) = value.overflowing_add(addend);
        let negative = value & SIGN != 0;
        let mut parity_of = sum & 7 ^ b;
        let mut half_carry = carry;
        let again = repeats(OP) && b != 0;
        if again {
            // While PC is wound back, the ALU adds the carry to B, or takes it away.
            let adjusted = match (carry, negative) {
                (false, _) => b,
                (true, false) => b.wrapping_add(1),
                (true, true) => b.wrapping_sub(1),
            };
            parity_of ^= adjusted & 7;
            half_carry = (adjusted ^ b) & HALF_CARRY != 0;
        }
        self.set_flags(
            flags::of_result(b)
                | flags::of_logic(parity_of) & PARITY
                | flag_if(negative, SUBTRACT)
                | flag_if(half_carry, HALF_CARRY)
                | flag_if(carry, CARRY),
        );
        if again {
            self.repeat(last_address);
        }
    }

    /// Moves HL on, and returns where it pointed.
    #[inline(always)]
    fn advance_hl<const OP: u8>(&mut self) -> u16 {
        let address = self.regs.hl;
        self.regs.hl = address.wrapping_add_signed(step(OP));
        address
    }

    #[inline(always)]
    fn count_down_bc(&mut self) -> bool {
        self.regs.bc = self.regs.bc.wrapping_sub(1);
        self.regs.bc != 0
    }

    #[inline(always)]
    fn repeat(&mut self, last_address: u16) {
        self.bus.idle(last_address, 5);
        self.pc = self.pc.wrapping_sub(2);
        self.regs.memptr = self.pc.wrapping_add(1);
        self.regs.f = self.regs.f & !XY | high(self.pc) & XY;
    }
}
