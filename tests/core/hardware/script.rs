//! A straight run of machine code that knows what time it is.

use std::panic::Location;

/// A byte that the program will fetch, and what it must be.
#[derive(Clone)]
pub struct Expectation {
    pub value: u8,
    pub what: String,
    pub place: &'static Location<'static>,
}

/// It starts at the first tick of a frame. Its clock takes no account of contention.
#[derive(Clone, Default)]
pub struct Script {
    pub bytes: Vec<u8>,
    pub ticks: u32,
    pub expectations: Vec<Expectation>,
}

impl Script {
    /// The ticks that [`Self::out`] takes.
    pub const OUT_TICKS: u32 = 29;

    pub fn code(&mut self, bytes: &[u8], ticks: u32) -> &mut Self {
        self.bytes.extend(bytes);
        self.ticks += ticks;
        self
    }

    /// Idles until `t`, at least 18 ticks away, in the second set of registers.
    pub fn until(&mut self, t: u32) -> &mut Self {
        self.code(&[0xD9], 4); // exx
        let left = |script: &Self| t - 4 - script.ticks;
        while left(self) >= 25 {
            let turns = ((left(self) - 12) / 13).min(255);
            self.code(&[0x06, turns as u8, 0x10, 0xFE], 13 * turns + 2); // ld b,turns: djnz $
        }
        if left(self) % 2 != 0 {
            self.code(&[0x06, 0], 7); // ld b,0
        }
        if left(self) % 4 != 0 {
            self.code(&[0x23], 6); // inc hl
        }
        let nops = left(self) / 4;
        self.code(&vec![0; nops as usize], 4 * nops)
            .code(&[0xD9], 4)
    }

    pub fn set_a(&mut self, value: u8) -> &mut Self {
        self.code(&[0x3E, value], 7)
    }

    pub fn set_bc(&mut self, value: u16) -> &mut Self {
        self.with_word(0x01, value, 10)
    }

    pub fn set_hl(&mut self, value: u16) -> &mut Self {
        self.with_word(0x21, value, 10)
    }

    pub fn out(&mut self, port: u16, value: u8) -> &mut Self {
        self.set_bc(port).set_a(value).code(&[0xED, 0x79], 12) // out (c),a
    }

    /// An output whose instruction ends at `t`.
    pub fn out_ending(&mut self, t: u32, port: u16, value: u8) -> &mut Self {
        self.until(t - Self::OUT_TICKS).out(port, value)
    }

    /// The write is the last 3 of 13 ticks.
    pub fn store_a(&mut self, address: u16) -> &mut Self {
        self.with_word(0x32, address, 13)
    }

    pub fn write(&mut self, address: u16, value: u8) -> &mut Self {
        self.set_a(value).store_a(address)
    }

    #[track_caller]
    pub fn expect_read(&mut self, address: u16, value: u8) -> &mut Self {
        self.with_word(0x3A, address, 13); // ld a,(address)
        self.expect_a(value, format!("address {address:04X}"))
    }

    /// The instruction itself is the 12 ticks after the first 10.
    #[track_caller]
    pub fn expect_in(&mut self, port: u16, value: u8) -> &mut Self {
        let what = format!("port {port:04X} from tick {}", self.ticks + 10);
        self.set_bc(port).code(&[0xED, 0x78], 12); // in a,(c)
        self.expect_a(value, what)
    }

    #[track_caller]
    fn expect_a(&mut self, value: u8, what: String) -> &mut Self {
        let place = Location::caller();
        self.expectations.push(Expectation { value, what, place });
        self.code(&[0x12, 0x13], 13) // ld (de),a: inc de
    }

    pub fn with_word(&mut self, opcode: u8, word: u16, ticks: u32) -> &mut Self {
        let [low, high] = word.to_le_bytes();
        self.code(&[opcode, low, high], ticks)
    }
}
