//! Frames, interrupts, contention and the floating bus.

use super::facts::*;
use super::lab::{Lab, labs, labs_with, setup};
use super::script::Script;
use crate::support::*;

/// An odd port that no device answers.
const UNUSED: u16 = 0xE7;

/// Interrupts are taken after the instruction that follows EI, so this gives them one chance.
const ONE_CHANCE: [u8; 3] = [0xFB, 0x00, 0xF3]; // ei: nop: di

fn is_interrupted_at(lab: &mut Lab, mut script: Script, t: u32) -> bool {
    lab.run(script.until(t - 8).code(&ONE_CHANCE, 12));
    lab.machine.run(1);
    lab.interrupted_after().is_some()
}

#[test]
fn the_interrupt_comes_once_a_frame_and_lasts_its_time() {
    for mut lab in labs(TIMED) {
        let Facts {
            model,
            frame,
            interrupt,
            ..
        } = lab.facts;
        for start in [frame, 3 * frame] {
            let window = start..start + interrupt;
            for t in [start - 1, start, window.end - 1, window.end] {
                let script = lab.script();
                let is_taken = is_interrupted_at(&mut lab, script, t);
                assert_eq!(is_taken, window.contains(&t), "{model} at {t}");
            }
        }
    }
}

#[test]
fn bit_6_of_port_ff_holds_back_the_interrupt_on_a_timex() {
    for mut lab in labs(TIMED) {
        let Facts {
            model, frame, chip, ..
        } = lab.facts;
        let mut script = lab.script();
        script.out(0xFF, 0x40);
        let is_taken = is_interrupted_at(&mut lab, script.clone(), frame + 4);
        assert_eq!(is_taken, chip != Chip::Scld, "{model}");

        script.out_ending(frame + 10, 0xFF, 0);
        lab.run(script.code(&ONE_CHANCE, 12));
        assert!(
            lab.interrupted_after().is_some(),
            "{model}, let through late"
        );
    }
}

/// Starts `instruction` at each of `ticks`, and holds it to its pattern of bus cycles.
fn assert_timing(lab: &mut Lab, before: &Script, instruction: &str, cycles: &str, ticks: &[u32]) {
    let (facts, code) = (lab.facts, assemble(0, instruction));
    for &t in ticks {
        let mut script = before.clone();
        script.until(t).code(&code, facts.after(0, cycles));
        let (took, expected) = (lab.stopwatch(&script) - t, facts.after(t, cycles) - t);
        assert_eq!(
            took, expected,
            "{}: {instruction} as {cycles} at {t}",
            facts.model
        );
    }
}

/// One turn of the pattern, in the middle of the paper.
fn eight_ticks(facts: Facts) -> [u32; 8] {
    std::array::from_fn(|tick| facts.first_contended + 100 * facts.line + 40 + tick as u32)
}

#[test]
fn memory_contention_has_its_pattern_and_its_edges() {
    for mut lab in labs(TIMED) {
        let ticks: Vec<u32> = lab.facts.corner_ticks(4).collect();
        let mut script = lab.script();
        assert_timing(
            &mut lab,
            script.set_hl(0x4000),
            "ld a,(hl)",
            "N:4 C:3",
            &ticks,
        );
    }
}

#[test]
fn fetches_writes_and_idle_cycles_are_contended() {
    const RET: u8 = 0xC9;
    for mut lab in labs_with(TIMED, |snapshot| snapshot.banks[5][0x3FFF] = RET) {
        // The gate array delays only cycles that ask for memory.
        let increment = match lab.facts.chip {
            Chip::GateArray => "N:4 C:3 N:1 C:3",
            _ => "N:4 C:3 C:1 C:3",
        };
        let (mut script, ticks) = (lab.script(), eight_ticks(lab.facts));
        script.set_hl(0x6000);
        assert_timing(&mut lab, &script, "inc (hl)", increment, &ticks);
        assert_timing(&mut lab, &script, "call 0x7FFF", "N:17 C:4 N:6", &ticks);
    }
}

fn assert_read_contended(lab: &mut Lab, script: &mut Script, address: u16, is_contended: bool) {
    let cycles = if is_contended { "N:10 C:3" } else { "N:13" };
    let ticks = [eight_ticks(lab.facts)[0]];
    assert_timing(lab, script, &format!("ld a,({address:#X})"), cycles, &ticks);
}

#[test]
fn only_the_shared_banks_are_contended() {
    for mut lab in labs(TIMED) {
        for address in [0x3FFF, 0x4000, 0x7FFF, 0x8000, 0xFFFF] {
            let mut script = lab.script();
            assert_read_contended(&mut lab, &mut script, address, address >> 14 == 1);
        }
    }
    for mut lab in labs(PAGED) {
        for bank in 0..8 {
            let is_shared = if lab.facts.chip == Chip::GateArray {
                bank >= 4
            } else {
                bank % 2 == 1
            };
            let mut script = lab.script();
            assert_read_contended(&mut lab, script.out(0x7FFD, bank), 0xC000, is_shared);
        }
    }
}

#[test]
fn dock_and_exrom_are_contended_where_they_cover_the_screen() {
    for mut lab in labs(&[TC2068, TS2068]) {
        for (bank, address) in [0x00, 0x80]
            .into_iter()
            .flat_map(|bank| [0x2000, 0x4000, 0x6000, 0xC000].map(|address| (bank, address)))
        {
            let mut script = lab.script();
            script.out(0xFF, bank).out(0xF4, 0b1110_1111);
            assert_read_contended(&mut lab, &mut script, address, address >> 14 == 1);
        }
    }
}

#[test]
fn io_contention_depends_on_the_port_and_its_high_byte() {
    const PLAIN: &str = "N:8 N:4";
    const VIDEO_CHIP: &str = "N:8 N:1 C:3";
    const HIGH_BYTE: &str = "N:8 C:1 C:1 C:1 C:1";
    const BOTH: &str = "N:8 C:1 C:3";
    for mut lab in labs(TIMED) {
        let facts = lab.facts;
        let mut ports = vec![(UNUSED, PLAIN), (0xFE, VIDEO_CHIP), (0x40FE, BOTH)];
        ports.push((0x4000 | UNUSED, HIGH_BYTE));
        ports.extend(match facts.chip {
            Chip::Scld => vec![(0xF4, VIDEO_CHIP), (0xFF, VIDEO_CHIP), (0xEE, PLAIN)],
            _ => vec![(0xEE, VIDEO_CHIP)],
        });
        for (port, cycles) in ports {
            let cycles = if facts.chip == Chip::GateArray {
                PLAIN
            } else {
                cycles
            };
            let (mut script, ticks) = (lab.script(), eight_ticks(facts));
            script.set_bc(port).set_a(0);
            assert_timing(&mut lab, &script, "in a,(c)", cycles, &ticks);
            assert_timing(&mut lab, &script, "out (c),a", cycles, &ticks[..2]);
        }
    }
    for mut lab in labs(&[ZX_128K, PLUS_2]) {
        let (mut script, ticks) = (lab.script(), eight_ticks(lab.facts));
        script.out(0x7FFD, 1).set_bc(0xC000 | UNUSED);
        assert_timing(&mut lab, &script, "in a,(c)", HIGH_BYTE, &ticks);
    }
}

/// The tests above hold the 48K to the facts; this holds the 16K to the 48K.
#[test]
fn the_16k_keeps_the_time_of_the_48k() {
    let counter = "
            ld hl,0
        again:
            inc hl
            in a,(0xFE)
            ld (0x7000),hl
            jr again";
    let snapshot = Snapshot::running(0x6000, &assemble(0x6000, counter));
    let [small, large] = [ZX_16K, ZX_48K].map(|facts| {
        let mut machine = setup(facts).unwrap().snapshot(&snapshot);
        machine.run(20);
        u32::from(machine.peek_word(0x7000))
    });
    assert_eq!(small, large);
    let uncontended = 20 * ZX_16K.frame / 45;
    assert!(
        (uncontended / 2..uncontended * 9 / 10).contains(&small),
        "{small}"
    );
}

#[test]
fn an_unused_port_reads_what_the_ula_is_fetching() {
    let byte = |bank: usize, offset: usize| ((offset + 100 * bank) % 251) as u8;
    let fill = |snapshot: &mut Snapshot| {
        for (bank, offset) in [5, 7]
            .into_iter()
            .flat_map(|b| (0..6912).map(move |at| (b, at)))
        {
            snapshot.banks[bank][offset] = byte(bank, offset);
        }
    };
    for mut lab in labs_with(TIMED, fill) {
        let facts = lab.facts;
        let has_shadow = PAGED.iter().any(|paged| paged.model == facts.model);
        for (bank, paging) in [(5, 0), (7, 8)]
            .into_iter()
            .take(1 + usize::from(has_shadow))
        {
            for t in facts.corner_ticks(0) {
                // Four of each eight ticks fetch a byte, its attribute, and then the next two.
                let offset = match facts.place(facts.first_pixel + 2, t) {
                    Some((y, x)) if facts.chip == Chip::Ula && x % 8 < 4 => {
                        let column = (x / 8 * 2 + x % 8 / 2) as usize;
                        Some([bitmap_offset, attribute_offset][x as usize % 2](
                            y as usize, column,
                        ))
                    }
                    _ => None,
                };
                let value = offset.map_or(0xFF, |offset| byte(bank, offset));
                // The bus is read on the instruction's last tick.
                lab.check(|z80| {
                    _ = z80
                        .out(0x7FFD, paging)
                        .until(t - 21)
                        .expect_in(UNUSED, value)
                });
            }
        }
    }
}

/// Only ports 1 + 4n up to 0FFD float, only while paging is unlocked, and always with bit 0 set.
/// Between fetches they hold the last byte that passed to or from contended RAM.
#[test]
fn the_plus_2a_has_a_floating_bus_of_its_own() {
    for mut lab in labs_with(&[PLUS_2A], |snapshot| snapshot.banks[5][..6912].fill(0x42)) {
        let fetch = PLUS_2A.first_pixel + 4;
        lab.check(|z80| {
            z80.write(0x6000, 0x10)
                .write(0xA000, 0x20)
                .expect_in(0x0FFD, 0x11);
            z80.expect_in(0x0FFF, 0xFF).expect_in(0x4FFD, 0xFF);
            z80.until(fetch - 21).expect_in(0x0FFD, 0x43);
            z80.out(0x7FFD, 0x20).expect_in(0x0FFD, 0xFF);
        });
    }
}

#[test]
fn the_frontend_is_told_the_true_rate_and_first_geometry() {
    for (&facts, border) in ALL
        .iter()
        .flat_map(|facts| ["none", "small", "normal", "full"].map(|border| (facts, border)))
    {
        let Some(setup) = setup(facts) else { continue };
        let mut machine = setup.option("ts2068_border", border).boot();
        let (info, is_ntsc) = (machine.av_info(), facts.model == "ts2068");
        machine.run(1);
        let size = match border {
            "none" => (256, 192),
            "small" => (288, 216),
            "normal" => (320, 240),
            _ => (352, if is_ntsc { 240 } else { 288 }),
        };
        let geometry = info.geometry;
        assert_eq!((geometry.width, geometry.height), size, "{facts:?}");
        assert_eq!(
            (machine.picture.width, machine.picture.height),
            size,
            "{facts:?}"
        );
        assert_eq!(info.fps, f64::from(facts.hertz) / f64::from(facts.frame));
        assert_eq!(machine.is_pal(), !is_ntsc);
    }
}
