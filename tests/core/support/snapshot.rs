//! Builds snapshots: the quickest way to start machine code on a given model, with no boot.

const BANK: usize = 0x4000;
/// The banks at 4000, 8000 and C000 after a reset.
const MAPPED_BANKS: [usize; 3] = [5, 2, 0];

#[derive(Clone)]
pub struct Snapshot {
    pub pc: u16,
    pub sp: u16,
    pub i: u8,
    pub interrupt_mode: u8,
    pub interrupts_enabled: bool,
    pub border: u8,
    /// Port 7FFD, or on a Timex port F4.
    pub paging: u8,
    pub port_ff: u8,
    pub banks: Vec<[u8; BANK]>,
}

impl Snapshot {
    /// Zeroed RAM with `code` at `origin`, about to run with interrupts off and the stack under
    /// 8000 hex, which every model has. IY is BASIC's, and the other registers are 0.
    pub fn running(origin: u16, code: &[u8]) -> Self {
        let blank = Self {
            pc: origin,
            sp: 0x8000,
            i: 0x3F,
            interrupt_mode: 1,
            interrupts_enabled: false,
            border: 7,
            paging: 0,
            port_ff: 0,
            banks: vec![[0; BANK]; 8],
        };
        blank.with(origin, code)
    }

    pub fn with(mut self, address: u16, bytes: &[u8]) -> Self {
        for (at, &byte) in (usize::from(address)..).zip(bytes) {
            self.banks[MAPPED_BANKS[at / BANK - 1]][at % BANK] = byte;
        }
        self
    }

    /// An uncompressed version 3 `.z80` for a value of `ts2068_model`, at the start of a frame.
    pub fn z80(&self, model: &str) -> Vec<u8> {
        const MODIFIED: u8 = 0x80;
        let (hardware, flags, frame_ticks) = match model {
            "48k" => (0, 0, 69888),
            "16k" => (0, MODIFIED, 69888),
            "128k" => (4, 0, 70908),
            "plus2" => (12, 0, 70908),
            "plus2a" => (13, 0, 70908),
            "tc2048" => (14, 0, 69888),
            "tc2068" => (15, 0, 69888),
            "ts2068" => (128, 0, 58688),
            _ => panic!("no model is called {model}"),
        };
        let mut file = vec![0; 86];
        let countdown = (frame_ticks / 4 - 1) as u16;
        for (at, word) in [
            (8, self.sp),
            (23, 0x5C3A),
            (30, 54),
            (32, self.pc),
            (55, countdown),
        ] {
            file[at..at + 2].copy_from_slice(&word.to_le_bytes());
        }
        (file[10], file[12]) = (self.i, self.border << 1);
        file[27..29].fill(self.interrupts_enabled.into());
        file[29] = self.interrupt_mode;
        file[34..38].copy_from_slice(&[hardware, self.paging, self.port_ff, flags]);
        file[57] = 3;
        file[61..63].fill(0xFF);
        let pages: Vec<(u8, usize)> = match model {
            "128k" | "plus2" | "plus2a" => (3..).zip(0..8).collect(),
            _ => [8, 4, 5].into_iter().zip(MAPPED_BANKS).collect(),
        };
        for (page, bank) in pages {
            file.extend([0xFF, 0xFF, page]);
            file.extend(self.banks[bank]);
        }
        file
    }

    /// A 48K `.sna`, which keeps PC on the stack.
    pub fn sna(&self) -> Vec<u8> {
        let sp = self.sp.wrapping_sub(2);
        let stacked = self.clone().with(sp, &self.pc.to_le_bytes());
        let mut file = vec![0; 27];
        file[0] = self.i;
        file[15..17].copy_from_slice(&0x5C3A_u16.to_le_bytes());
        file[19] = u8::from(self.interrupts_enabled) << 2;
        file[23..25].copy_from_slice(&sp.to_le_bytes());
        (file[25], file[26]) = (self.interrupt_mode, self.border);
        file.extend(MAPPED_BANKS.iter().flat_map(|&bank| stacked.banks[bank]));
        file
    }
}
