//! Jumps, calls, returns, `HALT` and interrupts.

use super::cpu::{Cpu, high, word};
use super::flags::{CARRY, PARITY, SIGN, ZERO};
use super::{Bus, LastInstruction};

/// The bits of an `RST` opcode that are its address.
const RESTART_ADDRESS: u8 = 0x38;
const MODE_1_ADDRESS: u16 = 0x0038;

impl<B: Bus> Cpu<'_, B> {
    /// NZ, Z, NC, C, PO, PE, P, M.
    #[inline(always)]
    pub fn holds(&self, condition: u8) -> bool {
        let flag = [ZERO, CARRY, PARITY, SIGN][usize::from(condition >> 1)];
        (self.regs.f & flag != 0) == (condition & 1 != 0)
    }

    #[inline(always)]
    fn go_to(&mut self, address: u16) {
        self.cursor.jump(address);
        (self.regs.memptr, self.has_jumped) = (address, true);
    }

    #[inline(always)]
    pub fn jump(&mut self, taken: bool) {
        let address = self.next_word();
        self.regs.memptr = address;
        if taken {
            self.bus.note_jump(Some(self.pc()), address);
            self.go_to(address);
        }
    }

    #[inline(always)]
    pub fn jump_to_register<const INDEXED: bool>(&mut self) {
        let address = *self.hl::<INDEXED>();
        self.cursor.jump(address);
        self.bus.note_jump(None, address);
    }

    #[inline(always)]
    pub fn jump_relative(&mut self, taken: bool) {
        let offset = self.next_byte().cast_signed();
        if taken {
            self.idle_after_operand(5);
            self.cursor.advance(offset.into(), 0);
            (self.regs.memptr, self.leap, self.has_jumped) = (self.pc(), offset, true);
        }
    }

    #[inline(always)]
    pub fn count_down_and_jump(&mut self) {
        self.idle_after_fetch(1);
        self.regs.bc = self.regs.bc.wrapping_sub(word(1, 0));
        self.jump_relative(high(self.regs.bc) != 0);
    }

    #[inline(always)]
    pub fn call(&mut self, taken: bool) {
        let address = self.next_word();
        self.regs.memptr = address;
        if taken {
            self.idle_after_operand(1);
            self.push(self.pc());
            self.bus.note_jump(Some(self.pc()), address);
            self.go_to(address);
        }
    }

    #[inline(always)]
    pub fn restart(&mut self, opcode: u8) {
        self.idle_after_fetch(1);
        self.push(self.pc());
        self.go_to((opcode & RESTART_ADDRESS).into());
    }

    #[inline(always)]
    pub fn ret(&mut self) {
        let address = self.pop();
        self.go_to(address);
    }

    #[inline(always)]
    pub fn ret_if(&mut self, taken: bool) {
        self.idle_after_fetch(1);
        if taken {
            self.ret();
        }
    }

    #[inline(always)]
    pub fn disable_interrupts(&mut self) {
        (self.regs.iff1, self.regs.iff2) = (false, false);
    }

    #[inline(always)]
    pub fn enable_interrupts(&mut self) {
        (self.regs.iff1, self.regs.iff2) = (true, true);
        self.trace = LastInstruction::EnabledInterrupts;
        self.bus.note_interrupts_enabled();
    }

    #[inline(always)]
    pub fn halt(&mut self) {
        self.regs.halted = true;
        self.stay_halted();
    }

    /// A halted CPU keeps fetching the byte after the `HALT`, and ignores it.
    #[inline(always)]
    pub fn stay_halted(&mut self) {
        let fetches = self.bus.fetch_until_deadline(self.pc());
        self.cursor.advance(0, fetches as u8);
    }

    /// It begins with a fetch whose byte is ignored, and leaves IFF2 for `RETN` to restore.
    pub fn non_maskable_interrupt(&mut self) {
        const ADDRESS: u16 = 0x0066;
        (self.regs.halted, self.regs.iff1) = (false, false);
        self.regs.last = LastInstruction::Plain;
        self.cursor.advance(0, 1);
        self.bus.idle(self.pc(), 5);
        self.push(self.pc());
        self.go_to(ADDRESS);
    }

    pub fn interrupt(&mut self) {
        // The NMOS Z80 clears IFF2 before `LD A,I` has finished copying it.
        if std::mem::take(&mut self.regs.last) == LastInstruction::CopiedIff2 {
            self.regs.f &= !PARITY;
        }
        self.regs.halted = false;
        self.disable_interrupts();
        self.cursor.advance(0, 1);
        let data = self.bus.acknowledge();
        self.push(self.pc());
        let address = match self.regs.interrupt_mode {
            // Mode 0 executes the byte. No machine here offers any but an `RST`.
            0 => (data & RESTART_ADDRESS).into(),
            1 => MODE_1_ADDRESS,
            _ => self.bus.read_word(word(self.regs.i, data)),
        };
        self.go_to(address);
    }
}
