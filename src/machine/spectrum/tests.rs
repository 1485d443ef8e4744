//! The shortcuts against the plain path, which stops after every instruction and has the beam
//! follow it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::bench::Bench;
use super::paging::ROM_LOW_BIT;
use super::signs::ROM_END;
use super::video::Painter;
use crate::chips::z80::{NO_PASSAGE, Registers};
use crate::machine::display::Style;
use crate::machine::memory::RAM_SIZE;
use crate::machine::model::Model;
use crate::machine::{Hardware, Machine, Wanted};
use crate::state::Sections;

const WATCHED: Wanted = Wanted {
    picture: true,
    sound: None,
};

/// Instructions that have a shortcut or change the picture. Their operands are left to chance.
const SNIPPETS: [&[u8]; 16] = [
    &[0x06, 0x01, 0xED, 0xB0],                               // LD B,1; LDIR
    &[0x06, 0x01, 0xED, 0xB8],                               // LD B,1; LDDR
    &[0x06, 0x02, 0x16, 0x58, 0xED, 0xB0], // LD B,2; LD D,58; LDIR into the attributes
    &[0x06, 0x02, 0x16, 0x4F, 0xED, 0xB8], // LD B,2; LD D,4F; LDDR into the bitmap
    &[0x06, 0x0C, 0x26, 0xDE, 0x16, 0xBB, 0xED, 0xB0], // a long LDIR across two pages' ends
    &[0x06, 0x08, 0x26, 0x63, 0x16, 0xE2, 0xED, 0xB8], // a long LDDR out of contended RAM
    &[0x06, 0x03, 0x26, 0xA0, 0x54, 0x5D, 0x13, 0xED, 0xB0], // a fill
    &[0x10, 0xFE],                         // DJNZ $
    &[0x3D, 0x20, 0xFD],                   // DEC A; JR NZ,$-1
    &[0xB7, 0x18, 0x01, 0x2D, 0x20, 0xFD], // the same with L, entered at the jump
    &[0x35, 0x20, 0xFD],                   // the same with (HL), which is no mere count
    &[0xED, 0x56, 0xFB, 0x76],             // IM 1; EI; HALT
    &[0xD3, 0xFE],                         // OUT (FE),A
    &[0xE6, 0x3F, 0xD3, 0xFF],             // AND 3F; OUT (FF),A
    &[0x01, 0xFD, 0x7F, 0xE6, 0x1F, 0xED, 0x79], // LD BC,7FFD; AND 1F; OUT (C),A
    &[0xED, 0x5F, 0x67],                   // LD A,R; LD H,A
];

fn machine_with(model: Model, origin: u16, code: &[u8]) -> Bench {
    let mut bench = Bench::new(model, Hardware::default());
    for (index, byte) in (0u32..).zip(&mut bench.memory.parts().0[..RAM_SIZE]) {
        *byte = (index.wrapping_mul(0x9E37_79B1) >> 24) as u8;
    }
    let [low, high] = origin.to_le_bytes();
    bench.poke(origin, &[code, &[0xC3, low, high]].concat());
    let cpu = bench.cpu();
    (cpu.pc, cpu.sp, cpu.iy) = (origin, 0x7F00, 0x5C3A);
    bench
}

fn run_frame_plainly(bench: &mut Bench) {
    bench.with_frame(|frame| {
        frame.begin(WATCHED);
        frame.run_interrupt_window();
        while frame.ticks < frame.board.frame_ticks() {
            frame.run_until(frame.ticks + 1);
            frame.board.catch_up_beam(frame.ticks);
        }
        frame.end();
    });
}

fn assert_paths_agree(model: Model, origin: u16, code: &[u8]) {
    assert_frames_agree(model, 4, || machine_with(model, origin, code));
}

fn assert_frames_agree(model: Model, frames: usize, make: impl Fn() -> Bench) {
    let (mut quick, mut plain, mut kept) = (make(), make(), Painter::new(model));
    for frame in 0..frames {
        quick.run_frame(WATCHED);
        run_frame_plainly(&mut plain);
        assert_eq!(quick.cpu_and_time(), plain.cpu_and_time(), "frame {frame}");
        assert!(quick.state() == plain.state(), "state of frame {frame}");
        let mut fresh = Painter::new(model);
        kept.paint(&quick.machine.beam, model, Style::default());
        fresh.paint(&plain.machine.beam, model, Style::default());
        assert!(
            kept.canvas().pixels == fresh.canvas().pixels,
            "picture of frame {frame}"
        );
    }
}

#[test]
fn snow_changes_nothing_but_the_picture() {
    // LD A,40; LD I,A; then every snippet.
    let code = [&[0x3E, 0x40, 0xED, 0x47], &SNIPPETS.concat()[..]].concat();
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let [mut watched, mut hidden] = [(); 2].map(|()| machine_with(model, 0x9000, &code));
        for _ in 0..4 {
            watched.run_frame(WATCHED);
            hidden.run_frame(Wanted::default());
            assert!(watched.state() == hidden.state());
        }
    }
}

#[test]
fn a_block_load_that_overwrites_itself_runs_what_it_wrote() {
    // LD DE,7FF0; LD BC,100; LDIR
    assert_paths_agree(
        Model::Spectrum48,
        0x8000,
        &[0x11, 0xF0, 0x7F, 0x01, 0x00, 0x01, 0xED, 0xB0],
    );
    // The same from C000, where the 128K can show the bank at 8000 again.
    let page_bank_2 = [0x01, 0xFD, 0x7F, 0x3E, 0x02, 0xED, 0x79];
    let code = [
        &page_bank_2[..],
        &[0x11, 0x0C, 0xC0, 0x01, 0x00, 0x01, 0xED, 0xB0],
    ]
    .concat();
    assert_paths_agree(Model::Spectrum128, 0x8000, &code);
}

#[test]
fn a_word_may_lie_across_two_pages() {
    // LD SP,C001; LD HL,1234; PUSH HL; LD DE,(BFFF); HALT
    let code = [
        0x31, 0x01, 0xC0, 0x21, 0x34, 0x12, 0xE5, 0xED, 0x5B, 0xFF, 0xBF, 0x76,
    ];
    let mut bench = machine_with(Model::Spectrum128, 0x9000, &code);
    bench.run_frame(WATCHED);
    let view = bench.machine.view(&bench.memory);
    assert_eq!([view.peek(0xBFFF), view.peek(0xC000)], [0x34, 0x12]);
    assert_eq!(bench.cpu().de, 0x1234);
}

fn marked_addresses(bench: &mut Bench) -> Vec<u16> {
    bench.with_frame(|frame| {
        let memory = &frame.board.memory;
        let is_marked = |&at: &u16| memory.mark_at(memory.map.reading(at)) != Some(NO_PASSAGE);
        (0..ROM_END).filter(is_marked).collect()
    })
}

/// With the stack in the screen for some, so that one passage makes several writes behind the beam.
#[test]
fn every_passage_does_what_its_instructions_do() {
    const TICKS: u32 = 3000;
    let mut dice = (0u32..).map(|it| crc32fast::hash(&it.to_be_bytes()) as u16);
    for model in [Model::Spectrum48, Model::Plus2a] {
        let mut benches = [(); 2].map(|()| machine_with(model, 0x9000, &[]));
        for bench in &mut benches {
            bench.with_frame(|frame| {
                frame.board.page(0, |it| {
                    it.port_7ffd |= ROM_LOW_BIT * u8::from(model == Model::Plus2a)
                })
            });
        }
        let addresses = marked_addresses(&mut benches[0]);
        assert!(addresses.len() > 400, "{} on {model:?}", addresses.len());
        for (turn, pc) in addresses.repeat(3).into_iter().enumerate() {
            let [af, bc, de, hl, alt_af, alt_bc, alt_de, alt_hl, sp, start] =
                [(); 10].map(|()| dice.next().unwrap());
            let ([a, f], start) = (af.to_be_bytes(), 12_000 + u32::from(start) * 2 / 3);
            let (sp, i) =
                [(sp, 0x3F), (0x4000 + sp % 0x1B00, 0x3F), (sp, 0x70)][turn / addresses.len()];
            let cpu = Registers {
                a,
                f,
                bc,
                de,
                hl,
                alt_af,
                alt_bc,
                alt_de,
                alt_hl,
                sp,
                pc,
                i,
                iy: 0x5C3A,
                ..Registers::default()
            };
            // Snow would have the CPU go an instruction at a time.
            let wanted = if i == 0x3F {
                WATCHED
            } else {
                Wanted::default()
            };
            let [quick, plain] = [TICKS, 1].map(|stride| {
                let bench = &mut benches[usize::from(stride == 1)];
                let cpu = bench.with_frame(|frame| {
                    let latches = *frame.board.latches;
                    (*frame.cpu, frame.ticks) = (cpu, start);
                    frame.begin(wanted);
                    while frame.ticks < start + TICKS {
                        frame.run_until((frame.ticks + stride).min(start + TICKS));
                        if stride == 1 {
                            frame.board.catch_up_beam(frame.ticks);
                        }
                    }
                    frame.board.catch_up_beam(frame.board.frame_ticks());
                    frame.board.page(frame.ticks, |it| *it = latches);
                    (*frame.cpu, frame.ticks)
                });
                let mut painter = Painter::new(model);
                painter.paint(&bench.machine.beam, model, Style::default());
                (
                    cpu,
                    bench.memory.arena()[..RAM_SIZE].to_vec(),
                    painter.canvas().pixels.to_vec(),
                )
            });
            assert_eq!(quick.0, plain.0, "from {pc:04X}");
            assert!(quick == plain, "memory or picture, from {pc:04X}");
        }
    }
}

#[test]
fn basic_prints_and_calculates_as_it_does_without_passages() {
    const CODE: [u8; 22] = [
        0x3E, 0x02, 0xCD, 0x01, 0x16, // LD A,2; CALL CHAN-OPEN
        0xFD, 0x36, 0x52, 0xFF, // LD (IY+SCR_CT),255
        0xED, 0x5F, 0xCD, 0x28, 0x2D, // LD A,R; CALL STACK-A
        0xEF, 0x1F, 0x38, // RST 28; sin; end-calc
        0xCD, 0xE3, 0x2D, // CALL PRINT-FP
        0x18, 0xEF, // JR to the second line
    ];
    assert_frames_agree(Model::Spectrum48, 40, || {
        let mut bench = Bench::new(Model::Spectrum48, Hardware::default());
        (0..100).for_each(|_| bench.run_frame(Wanted::default()));
        bench.poke(0x8000, &CODE);
        (bench.cpu().pc, bench.cpu().halted) = (0x8000, false);
        bench
    });
}

#[test]
fn the_marks_follow_the_rom_that_a_state_brings() {
    let [mut one, mut other] =
        [Model::Spectrum48, Model::Spectrum128].map(|it| Bench::new(it, Hardware::default()));
    let (expected, state) = (marked_addresses(&mut other), other.state());
    assert_ne!(marked_addresses(&mut one), expected);
    let restored = one
        .machine
        .restore(&Sections::of(&state).unwrap(), &mut one.memory, None);
    assert_eq!((restored, marked_addresses(&mut one)), (Ok(()), expected));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(2068),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn shortcuts_leave_the_same_state_and_picture(
        model in prop::sample::select(&Model::ALL[..]),
        origin in prop::sample::select(&[0x7000, 0x7FF0, 0x9000][..]),
        snippets in prop::collection::vec(prop::sample::select(&SNIPPETS[..]), 1..12),
    ) {
        assert_paths_agree(model, origin, &snippets.concat());
    }
}
