//! What is known of each machine. Times are T-states from the start of the interrupt.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    Ula,
    GateArray,
    Scld,
}

#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub model: &'static str,
    pub chip: Chip,
    pub hertz: u32,
    pub line: u32,
    pub frame: u32,
    pub interrupt: u32,
    pub first_pixel: u32,
    pub first_contended: u32,
}

macro_rules! facts {
    ($($name:ident $model:literal $chip:ident $($number:literal)*;)*) => {
        $(pub const $name: Facts = {
            let [hertz, line, frame, interrupt, first_pixel, first_contended] = [$($number),*];
            let (model, chip) = ($model, Chip::$chip);
            Facts { model, chip, hertz, line, frame, interrupt, first_pixel, first_contended }
        };)*
        pub const ALL: &[Facts] = &[$($name),*];
    };
}

facts! {
    //                            hertz      line frame  INT pixel  contended
    ZX_16K  "16k"    Ula          3_500_000  224  69888  32  14336  14335;
    ZX_48K  "48k"    Ula          3_500_000  224  69888  32  14336  14335;
    ZX_128K "128k"   Ula          3_546_900  228  70908  36  14362  14361;
    PLUS_2  "plus2"  Ula          3_546_900  228  70908  36  14362  14361;
    PLUS_2A "plus2a" GateArray    3_546_900  228  70908  32  14365  14361;
    TC2048  "tc2048" Scld         3_500_000  224  69888  32  14321  14320;
    TC2068  "tc2068" Scld         3_500_000  224  69888  32  14321  14320;
    TS2068  "ts2068" Scld         3_528_000  224  58688  32   9169   9168;
}

/// All but the 16K, which has no uncontended RAM in which a program could keep time.
pub const TIMED: &[Facts] = ALL.split_at(1).1;
pub const PAGED: &[Facts] = &[ZX_128K, PLUS_2, PLUS_2A];
pub const TIMEX: &[Facts] = &[TC2048, TC2068, TS2068];

impl Facts {
    /// The paper's line and the tick within its 128, if `t` falls there when counted from `first`.
    pub fn place(&self, first: u32, t: u32) -> Option<(u32, u32)> {
        let since = t.checked_sub(first)?;
        Some((since / self.line, since % self.line)).filter(|&(y, x)| y < 192 && x < 128)
    }

    /// How long a contended access that starts at `t` must wait.
    pub fn delay(&self, t: u32) -> u32 {
        let pattern = match self.chip {
            Chip::GateArray => [1, 0, 7, 6, 5, 4, 3, 2],
            _ => [6, 5, 4, 3, 2, 1, 0, 0],
        };
        (self.place(self.first_contended, t)).map_or(0, |(_, x)| pattern[x as usize % 8])
    }

    /// When bus cycles that start at `t` end. They are written as in "N:4 C:3": not contended or
    /// contended, and the length.
    pub fn after(&self, t: u32, cycles: &str) -> u32 {
        cycles.split(' ').fold(t, |t, cycle| {
            let (kind, length) = cycle.split_once(':').unwrap();
            t + if kind == "C" { self.delay(t) } else { 0 } + length.parse::<u32>().unwrap()
        })
    }

    /// Every tick around the corners of the paper, from `lead` ticks earlier.
    pub fn corner_ticks(&self, lead: u32) -> impl Iterator<Item = u32> + use<> {
        let (first, line) = (self.first_contended - lead, self.line);
        let last = first + 191 * line;
        (first - 4..first + 10)
            .chain(first + 120..first + 131)
            .chain(first + line - 2..first + line + 4)
            .chain(last + 120..last + 128)
            .chain(last + line..last + line + 4)
    }
}

/// From the start of a screen.
pub fn bitmap_offset(y: usize, column: usize) -> usize {
    (y / 64) * 2048 + (y % 8) * 256 + (y / 8 % 8) * 32 + column
}

pub fn attribute_offset(y: usize, column: usize) -> usize {
    6144 + (y / 8) * 32 + column
}
