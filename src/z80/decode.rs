//! The table of unprefixed opcodes. A DD or FD prefix runs the same table with `INDEXED` set.

use super::cpu::{Cpu, MEMORY, low_field, middle_field, pair_field, word};
use super::{Bus, LastInstruction};

/// A `match` with 256 arms, in each of which `$name` is a constant that equals `$opcode`.
macro_rules! specialise {
    ($opcode:expr, $name:ident => $body:expr) => {
        specialise!(@arms $opcode, $name, $body,
            0x00 0x01 0x02 0x03 0x04 0x05 0x06 0x07 0x08 0x09 0x0A 0x0B 0x0C 0x0D 0x0E 0x0F
            0x10 0x11 0x12 0x13 0x14 0x15 0x16 0x17 0x18 0x19 0x1A 0x1B 0x1C 0x1D 0x1E 0x1F
            0x20 0x21 0x22 0x23 0x24 0x25 0x26 0x27 0x28 0x29 0x2A 0x2B 0x2C 0x2D 0x2E 0x2F
            0x30 0x31 0x32 0x33 0x34 0x35 0x36 0x37 0x38 0x39 0x3A 0x3B 0x3C 0x3D 0x3E 0x3F
            0x40 0x41 0x42 0x43 0x44 0x45 0x46 0x47 0x48 0x49 0x4A 0x4B 0x4C 0x4D 0x4E 0x4F
            0x50 0x51 0x52 0x53 0x54 0x55 0x56 0x57 0x58 0x59 0x5A 0x5B 0x5C 0x5D 0x5E 0x5F
            0x60 0x61 0x62 0x63 0x64 0x65 0x66 0x67 0x68 0x69 0x6A 0x6B 0x6C 0x6D 0x6E 0x6F
            0x70 0x71 0x72 0x73 0x74 0x75 0x76 0x77 0x78 0x79 0x7A 0x7B 0x7C 0x7D 0x7E 0x7F
            0x80 0x81 0x82 0x83 0x84 0x85 0x86 0x87 0x88 0x89 0x8A 0x8B 0x8C 0x8D 0x8E 0x8F
            0x90 0x91 0x92 0x93 0x94 0x95 0x96 0x97 0x98 0x99 0x9A 0x9B 0x9C 0x9D 0x9E 0x9F
            0xA0 0xA1 0xA2 0xA3 0xA4 0xA5 0xA6 0xA7 0xA8 0xA9 0xAA 0xAB 0xAC 0xAD 0xAE 0xAF
            0xB0 0xB1 0xB2 0xB3 0xB4 0xB5 0xB6 0xB7 0xB8 0xB9 0xBA 0xBB 0xBC 0xBD 0xBE 0xBF
            0xC0 0xC1 0xC2 0xC3 0xC4 0xC5 0xC6 0xC7 0xC8 0xC9 0xCA 0xCB 0xCC 0xCD 0xCE 0xCF
            0xD0 0xD1 0xD2 0xD3 0xD4 0xD5 0xD6 0xD7 0xD8 0xD9 0xDA 0xDB 0xDC 0xDD 0xDE 0xDF
            0xE0 0xE1 0xE2 0xE3 0xE4 0xE5 0xE6 0xE7 0xE8 0xE9 0xEA 0xEB 0xEC 0xED 0xEE 0xEF
            0xF0 0xF1 0xF2 0xF3 0xF4 0xF5 0xF6 0xF7 0xF8 0xF9 0xFA 0xFB 0xFC 0xFD 0xFE 0xFF)
    };
    (@arms $opcode:expr, $name:ident, $body:expr, $($value:literal)*) => {
        match $opcode {
            $($value => {
                const $name: u8 = $value;
                $body
            })*
        }
    };
}

const HALT: u8 = 0x76;
const PREFIX_IX: u8 = 0xDD;

/// Whether a DD or FD prefix makes one instruction with an opcode. `EX DE,HL` and `EXX` ignore it.
const fn takes_index(opcode: u8) -> bool {
    const fn is_h_l_or_memory(field: u8) -> bool {
        matches!(field, 4..=MEMORY)
    }
    match opcode {
        HALT => false,
        0x40..=0x7F => {
            is_h_l_or_memory(middle_field(opcode)) || is_h_l_or_memory(low_field(opcode))
        }
        0x80..=0xBF => is_h_l_or_memory(low_field(opcode)),
        0x09 | 0x19 | 0x21..=0x26 | 0x29..=0x2E | 0x34..=0x36 | 0x39 => true,
        0xCB | 0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9 => true,
        // SCF and CCF do not change, but they see Q through the prefix.
        0x37 | 0x3F => true,
        _ => false,
    }
}

impl<B: Bus> Cpu<'_, B> {
    #[inline(always)]
    pub fn step(&mut self) {
        self.previous = std::mem::take(&mut self.current);
        let opcode = self.fetch_opcode();
        specialise!(opcode, OP => match OP {
            0xCB => self.bit_table(),
            0xED => self.extended_table(),
            0xDD | 0xFD => self.indexed(OP),
            _ => self.execute::<OP, false>(),
        });
    }

    #[inline(always)]
    fn bit_table(&mut self) {
        specialise!(self.fetch_opcode(), OP => self.bit_instruction::<OP>());
    }

    #[inline(always)]
    fn extended_table(&mut self) {
        specialise!(self.fetch_opcode(), OP => self.extended::<OP>());
    }

    /// A prefix that changes nothing is a step of its own, so that a run of them has an end.
    #[inline(always)]
    fn indexed(&mut self, prefix: u8) {
        let is_ix = prefix == PREFIX_IX;
        self.index = if is_ix { self.regs.ix } else { self.regs.iy };
        specialise!(self.bus.peek(self.pc), OP => if const { takes_index(OP) } {
            self.fetch_opcode();
            self.execute::<OP, true>();
        } else {
            self.current = LastInstruction::IdlePrefix;
        });
        *(if is_ix {
            &mut self.regs.ix
        } else {
            &mut self.regs.iy
        }) = self.index;
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn execute<const OP: u8, const INDEXED: bool>(&mut self) {
        let (middle, low, pair) = const { (middle_field(OP), low_field(OP), pair_field(OP)) };
        match OP {
            // NOP
            0x00 => {}
            HALT => self.halt(),
            // DI, EI
            0xF3 => self.disable_interrupts(),
            0xFB => self.enable_interrupts(),

            // LD r,(HL); LD (HL),r; LD r,r'. Beside (IX+d), H and L mean themselves.
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E | 0x7E => {
                let address = self.memory_operand::<INDEXED>();
                let value = self.bus.read(address);
                self.set_register::<false>(middle, value);
            }
            0x70..=0x75 | 0x77 => {
                let address = self.memory_operand::<INDEXED>();
                let value = self.register::<false>(low);
                self.bus.write(address, value);
            }
            0x40..=0x7F => {
                let value = self.register::<INDEXED>(low);
                self.set_register::<INDEXED>(middle, value);
            }
            // LD r,n; LD (HL),n
            0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x3E => {
                let value = self.next_byte();
                self.set_register::<INDEXED>(middle, value);
            }
            0x36 => self.store_immediate::<INDEXED>(),
            // LD A,(BC); LD A,(DE); LD A,(nn), and the three stores
            0x0A => self.load_a(self.regs.bc),
            0x1A => self.load_a(self.regs.de),
            0x3A => { let address = self.next_word(); self.load_a(address) }
            0x02 => self.store_a(self.regs.bc),
            0x12 => self.store_a(self.regs.de),
            0x32 => { let address = self.next_word(); self.store_a(address) }

            // LD rr,nn; LD HL,(nn); LD (nn),HL; LD SP,HL
            0x01 | 0x11 | 0x21 | 0x31 => *self.pair::<INDEXED>(pair) = self.next_word(),
            0x2A => self.load_pair::<INDEXED>(pair),
            0x22 => self.store_pair::<INDEXED>(pair),
            0xF9 => { self.idle_after_fetch(2); self.regs.sp = *self.hl::<INDEXED>() }
            // PUSH, POP
            0xC5 | 0xD5 | 0xE5 => {
                let value = *self.pair::<INDEXED>(pair);
                self.idle_after_fetch(1);
                self.push(value);
            }
            0xF5 => { self.idle_after_fetch(1); self.push(word(self.a, self.f)) }
            0xC1 | 0xD1 | 0xE1 => *self.pair::<INDEXED>(pair) = self.pop(),
            0xF1 => [self.a, self.f] = self.pop().to_be_bytes(),
            // EX AF,AF'; EXX; EX DE,HL; EX (SP),HL
            0x08 => self.exchange_af(),
            0xD9 => self.exchange_pairs(),
            0xEB => (self.regs.de, self.regs.hl) = (self.regs.hl, self.regs.de),
            0xE3 => self.exchange_stack_top::<INDEXED>(),

            // ADD, ADC, SUB, SBC, AND, XOR, OR, CP: with (HL), a register, a number
            0x86 | 0x8E | 0x96 | 0x9E | 0xA6 | 0xAE | 0xB6 | 0xBE => {
                let address = self.memory_operand::<INDEXED>();
                let value = self.bus.read(address);
                self.accumulate::<OP>(value);
            }
            0x80..=0xBF => { let value = self.register::<INDEXED>(low); self.accumulate::<OP>(value) }
            0xC6 | 0xCE | 0xD6 | 0xDE | 0xE6 | 0xEE | 0xF6 | 0xFE => {
                let value = self.next_byte();
                self.accumulate::<OP>(value);
            }
            // INC and DEC: of (HL), a register, a pair
            0x34 | 0x35 => {
                let address = self.memory_operand::<INDEXED>();
                let value = self.read_to_modify(address);
                let result = self.count::<OP>(value);
                self.bus.write(address, result);
            }
            0x04 | 0x0C | 0x14 | 0x1C | 0x24 | 0x2C | 0x3C
            | 0x05 | 0x0D | 0x15 | 0x1D | 0x25 | 0x2D | 0x3D => {
                let value = self.register::<INDEXED>(middle);
                let result = self.count::<OP>(value);
                self.set_register::<INDEXED>(middle, result);
            }
            0x03 | 0x13 | 0x23 | 0x33 => self.count_pair::<INDEXED>(pair, 1),
            0x0B | 0x1B | 0x2B | 0x3B => self.count_pair::<INDEXED>(pair, -1),
            // ADD HL,rr
            0x09 | 0x19 | 0x29 | 0x39 => self.add_pair::<INDEXED>(pair),
            // RLCA, RRCA, RLA, RRA; DAA, CPL, SCF, CCF
            0x07 | 0x0F | 0x17 | 0x1F => self.rotate_a(middle),
            0x27 => self.decimal_adjust(),
            0x2F => self.complement(),
            0x37 => self.set_carry(),
            0x3F => self.complement_carry(),
            // Unprefixed, CB has a table of its own.
            0xCB => self.indexed_bit_instruction(),

            // JP, JR, DJNZ
            0xC3 => self.jump(true),
            0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => self.jump(self.holds(middle)),
            0xE9 => self.pc = *self.hl::<INDEXED>(),
            0x18 => self.jump_relative(true),
            0x20 | 0x28 | 0x30 | 0x38 => self.jump_relative(self.holds(middle & 3)),
            0x10 => self.count_down_and_jump(),
            // CALL, RST, RET
            0xCD => self.call(true),
            0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => self.call(self.holds(middle)),
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => self.restart(OP),
            0xC9 => self.ret(),
            0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => self.ret_if(self.holds(middle)),

            // IN A,(n); OUT (n),A
            0xDB => self.input_a(),
            0xD3 => self.output_a(),

            // The prefixes never get here.
            0xDD | 0xED | 0xFD => {}
        }
    }
}
