//! What is where in memory.

use std::fs;

use super::facts::*;
use super::lab::{Lab, labs, labs_with, setup};
use crate::support::*;

/// Where in each bank its mark is.
const MARK: u16 = 0x3F00;

fn mark(bank: u8) -> u8 {
    0xB0 + bank
}

fn mark_banks(snapshot: &mut Snapshot) {
    for (bank, bytes) in (0..).zip(&mut snapshot.banks) {
        bytes[usize::from(MARK)] = mark(bank);
    }
}

#[test]
fn rom_ignores_writes_and_the_16k_has_no_upper_ram() {
    const DI: u8 = 0xF3;
    for mut lab in labs(ALL) {
        let upper = if lab.facts.model == "16k" { 0xFF } else { 0x22 };
        lab.check(|z80| {
            z80.write(0x0000, 0x55).expect_read(0x0000, DI);
            z80.write(0x4000, 0x11)
                .write(0xA000, 0x22)
                .write(0xFFFF, 0x22);
            z80.expect_read(0x4000, 0x11)
                .expect_read(0xA000, upper)
                .expect_read(0xFFFF, upper);
        });
    }
}

#[test]
fn port_7ffd_pages_any_bank_at_c000_until_it_is_locked() {
    for mut lab in labs_with(PAGED, mark_banks) {
        lab.check(|z80| {
            for bank in 0..8 {
                z80.out(0x7FFD, bank).expect_read(0xC000 + MARK, mark(bank));
                z80.expect_read(0x4000 + MARK, mark(5))
                    .expect_read(0x8000 + MARK, mark(2));
            }
            z80.out(0x7FFD, 5)
                .write(0xC001, 0x55)
                .expect_read(0x4001, 0x55);
            z80.out(0x7FFD, 2)
                .write(0xFFFF, 0x22)
                .expect_read(0xBFFF, 0x22);
            z80.out(0x7FFD, 0x23).out(0x7FFD, 4).out(0x1FFD, 1);
            z80.expect_read(0xC000 + MARK, mark(3));
        });
    }
}

#[test]
fn the_paging_port_is_only_partly_decoded() {
    for mut lab in labs_with(PAGED, mark_banks) {
        // All need A15 and A1 low. The gate array also needs A14 high.
        let without_a14 = if lab.facts.chip == Chip::GateArray {
            1
        } else {
            3
        };
        lab.check(|z80| {
            z80.out(0x40FD, 1).out(0xC0FD, 6).out(0x7FFF, 6);
            z80.expect_read(0xC000 + MARK, mark(1));
            z80.out(0x0FFD, 3)
                .expect_read(0xC000 + MARK, mark(without_a14));
        });
    }
    for mut lab in labs_with(&[ZX_48K, TC2048, TC2068, TS2068], mark_banks) {
        lab.check(|z80| _ = z80.out(0x7FFD, 1).expect_read(0xC000 + MARK, mark(0)));
    }
}

fn rom(name: &str) -> Option<Vec<u8>> {
    Some(fs::read(test_data(&format!("firmware/{name}.rom"))?).unwrap())
}

#[test]
fn two_bits_choose_the_rom() {
    for (facts, name, count) in [(PLUS_2, "plus2", 2), (PLUS_2A, "plus3", 4)] {
        let Some(setup) = Setup::model(facts.model).all_roms() else {
            return;
        };
        Lab::new(facts, &setup, |_| {}).check(|z80| {
            for number in 0..count {
                let image = rom(&format!("{name}-{number}")).unwrap();
                z80.out(0x1FFD, (number & 2) << 1)
                    .out(0x7FFD, (number & 1) << 4);
                for address in (1..0x4000).step_by(0x7FF) {
                    z80.expect_read(address, image[usize::from(address)]);
                }
            }
        });
    }
}

#[test]
fn the_plus_2a_has_four_layouts_of_ram_alone() {
    const LAYOUTS: [[u8; 4]; 4] = [[0, 1, 2, 3], [4, 5, 6, 7], [4, 5, 6, 3], [4, 7, 6, 3]];
    let Some(setup) = setup(PLUS_2A) else { return };
    for (number, banks) in LAYOUTS.into_iter().enumerate() {
        // The write at the start lands in the bottom bank, so it must be RAM.
        let source = format!(
            "   ld bc,0x1FFD
                ld a,{number} * 2 + 1
                out (c),a
                ld hl,{MARK}
                inc (hl)
                ld e,(hl)
                set 6,h
                ld d,(hl)
                ld a,(0x8000 + {MARK})
                ld l,a
                ld a,(0xC000 + {MARK})
                ld h,a
                xor a
                out (c),a
                ld (0x9000),de
                ld (0x9002),hl
                halt"
        );
        let mut snapshot = Snapshot::running(0x8000, &assemble(0x8000, &source));
        snapshot.banks[6] = snapshot.banks[2];
        mark_banks(&mut snapshot);
        let mut machine = setup.snapshot(&snapshot);
        machine.run(1);
        let mut expected = banks.map(mark);
        expected[0] += 1;
        assert_eq!(machine.peek_bytes(0x9000, 4), expected, "layout {number}");
    }
}

/// The RAM chunks of a Timex, each with an origin for scripts that is in another.
fn ram_chunks() -> impl Iterator<Item = (u16, u16)> {
    (2..8).map(|chunk| (chunk, if chunk == 4 { 0xA000 } else { 0x8000 }))
}

#[test]
fn an_empty_dock_reads_ff_and_hides_home_one_chunk_at_a_time() {
    for (&facts, (chunk, origin)) in TIMEX
        .iter()
        .flat_map(|it| ram_chunks().map(move |c| (it, c)))
    {
        let (first, last) = (chunk * 0x2000, chunk * 0x2000 + 0x1FFF);
        let others = (2..8)
            .map(|other| other * 0x2000 + 0x1800)
            .filter(|at| at >> 13 != chunk);
        Lab::new(facts, &Setup::model(facts.model), |snapshot| {
            snapshot.pc = origin
        })
        .check(|z80| {
            z80.write(first, 0x12)
                .out(0xF4, 1 << chunk)
                .expect_in(0xF4, 1 << chunk);
            z80.write(first, 0x34)
                .expect_read(first, 0xFF)
                .expect_read(last, 0xFF);
            others.for_each(|address| _ = z80.expect_read(address, 0));
            z80.out(0xF4, 0).expect_read(first, 0x12);
        });
    }
}

#[test]
fn the_exrom_repeats_in_every_chunk() {
    let (Some(home), Some(exrom)) = (rom("tc2068-0"), rom("tc2068-1")) else {
        return;
    };
    for facts in [TC2068, TS2068] {
        let setup = Setup::model(facts.model).all_roms().unwrap();
        for origin in [0x8000, 0xA000] {
            Lab::new(facts, &setup, |snapshot| snapshot.pc = origin).check(|z80| {
                z80.out(0xFF, 0x80).expect_read(0x0100, home[0x100]);
                z80.out(0xF4, !(1 << (origin >> 13)));
                for chunk in (0..8).filter(|&chunk| chunk != origin >> 13) {
                    let address = chunk * 0x2000 + 0x100 + chunk;
                    z80.write(address, 0x55)
                        .expect_read(address, exrom[usize::from(address) % 0x2000]);
                }
                z80.out(0xFF, 0).expect_read(0x0100, 0xFF);
            });
        }
    }
    for mut lab in labs(&[TC2048]) {
        lab.check(|z80| _ = z80.out(0xFF, 0x80).out(0xF4, 1).expect_read(0x0100, 0xFF));
    }
}

/// The cartridge brings a HOME ROM of its own, which tries chunks 4 to 7 of both other banks.
#[test]
fn cartridge_chunks_are_absent_ram_or_rom_in_either_bank() {
    let source = "
            di
            ld de,0x5000
            ld a,0xF0
            out (0xF4),a
            xor a
        bank:
            out (0xFF),a
            ld hl,0x8000
        chunk:
            ld a,(hl)
            ld (de),a
            inc de
            ld (hl),0x77
            ld a,(hl)
            ld (de),a
            inc de
            ld bc,0x2000
            add hl,bc
            jr nc,chunk
            in a,(0xFF)
            xor 0x80
            jr nz,bank
            halt";
    let mut home = assemble(0, source);
    home.resize(0x2000, 0);
    let cartridge = [
        &[0x00, 0, 0, 0, 0, 0, 1, 2, 3][..],
        &[0xD2; 0x2000],
        &[0xD3; 0x2000],
        &[0xFE, 0, 0, 0, 0, 2, 1, 2, 3],
        &[0xE1; 0x2000],
        &[0xE2; 0x2000],
        &[0xE3; 0x2000],
        &[0xFF, 2, 0, 0, 0, 0, 0, 0, 0],
        &home,
    ];
    for facts in [TC2068, TS2068] {
        let mut machine = Setup::model(facts.model).content("banks.dck", &cartridge.concat());
        machine.run(2);
        let dock = [0xFF, 0xFF, 0x00, 0x77, 0xD2, 0xD2, 0xD3, 0x77];
        let exrom = [0xE1, 0xE1, 0x00, 0x77, 0xE2, 0xE2, 0xE3, 0x77];
        assert_eq!(machine.peek_bytes(0x5000, 16), [dock, exrom].concat());
        assert_eq!(machine.peek(0xA000), 0, "HOME is untouched");
    }
}
