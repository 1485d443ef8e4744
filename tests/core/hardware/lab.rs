//! Runs one script after another, each on the same fresh machine.

use super::facts::Facts;
use super::picture::View;
use super::script::Script;
use crate::support::*;

/// A script and all that it needs stay in one 8K chunk. These are offsets in it.
const RESULTS: u16 = 0x1C00;
const RETURN_ADDRESS: u16 = 0x1D00;
const HANDLER: u16 = 0x1D02;
const VECTOR: u16 = 0x1EFF;
const STACK: u16 = 0x1FF0;

const NOP: u8 = 0x00;
const HALT: u8 = 0x76;
const EI: u8 = 0xFB;

/// How long before the end of the frame a stopwatch starts its run of NOPs.
const RUN_UP: u32 = 200;

pub struct Lab {
    pub machine: Machine,
    pub facts: Facts,
    origin: u16,
    fresh: Vec<u8>,
}

/// The bare machine, if its ROMs are at hand.
pub fn setup(facts: Facts) -> Option<Setup> {
    let setup = Setup::model(facts.model);
    if facts.model == "plus2a" {
        setup.all_roms()
    } else {
        Some(setup)
    }
}

pub fn labs(models: &[Facts]) -> impl Iterator<Item = Lab> {
    labs_with(models, |_| {})
}

/// `prepare` fills the RAM.
pub fn labs_with(models: &[Facts], prepare: impl Fn(&mut Snapshot)) -> impl Iterator<Item = Lab> {
    (models.iter()).filter_map(move |&facts| Some(Lab::new(facts, &setup(facts)?, &prepare)))
}

impl Lab {
    /// `prepare` may also move the scripts to another chunk, by setting the program counter.
    pub fn new(facts: Facts, setup: &Setup, prepare: impl Fn(&mut Snapshot)) -> Self {
        let mut snapshot =
            Snapshot::running(if facts.model == "16k" { 0x6000 } else { 0x8000 }, &[]);
        prepare(&mut snapshot);
        let origin = snapshot.pc;
        snapshot.sp = origin + STACK;
        snapshot.interrupt_mode = 2;
        snapshot.i = ((origin + VECTOR) >> 8) as u8;
        let handler = format!("pop hl\n ld ({}),hl\n halt", origin + RETURN_ADDRESS);
        let snapshot = snapshot
            .with(origin + HANDLER, &assemble(origin + HANDLER, &handler))
            .with(origin + VECTOR, &(origin + HANDLER).to_le_bytes());
        let mut machine = setup.snapshot(&snapshot);
        let fresh = machine.save_state();
        Self {
            machine,
            facts,
            origin,
            fresh,
        }
    }

    pub fn script(&self) -> Script {
        let mut script = Script::default();
        script.with_word(0x11, self.origin + RESULTS, 10); // ld de,results
        script
    }

    /// Runs to the end of the frame in which the script ends, and checks what it expected.
    pub fn run(&mut self, script: &Script) {
        assert!(self.machine.load_state(&self.fresh));
        let results = self.origin + RESULTS;
        let wrong: Vec<u8> = script.expectations.iter().map(|it| !it.value).collect();
        self.machine.poke_bytes(results, &wrong);
        self.machine
            .poke_bytes(self.origin, &[&script.bytes[..], &[HALT]].concat());
        self.machine
            .run((script.ticks / self.facts.frame + 1) as usize);
        for (address, expected) in (results..).zip(&script.expectations) {
            let (value, model) = (self.machine.peek(address), self.facts.model);
            assert!(
                value == expected.value,
                "{model}: {} gave {value:02X}, not {:02X}, at {}",
                expected.what,
                expected.value,
                expected.place
            );
        }
    }

    /// Builds a script and runs it.
    pub fn check(&mut self, build: impl FnOnce(&mut Script)) {
        let mut script = self.script();
        build(&mut script);
        self.run(&script);
    }

    pub fn view(&self) -> View<'_> {
        View(&self.machine.picture)
    }

    /// How many of the script's bytes ran before an interrupt, if there was one.
    pub fn interrupted_after(&self) -> Option<u32> {
        let address = self.machine.peek_word(self.origin + RETURN_ADDRESS);
        address.checked_sub(self.origin).map(u32::from)
    }

    /// The tick on which a script really ends, contention included.
    ///
    /// The NOPs that fit between it and the next interrupt give the time to within four ticks.
    /// Four tries, each a tick earlier, add up to the exact time.
    pub fn stopwatch(&mut self, script: &Script) -> u32 {
        let nops = (0..4).map(|lead| {
            let mut script = script.clone();
            script
                .code(&[EI], 4)
                .until(self.facts.frame - RUN_UP - lead);
            let first_nop = script.bytes.len() as u32;
            self.run(script.code(&[NOP; 60], 240));
            self.interrupted_after().expect("an interrupt") - first_nop
        });
        let ticks_left = nops.sum::<u32>() - 3;
        script.ticks + RUN_UP - ticks_left
    }
}
