//! The keyboard, EAR, joystick and AY ports, and how far each is decoded.

use super::facts::*;
use super::lab::{Lab, labs, setup};
use super::script::Script;
use crate::support::*;

/// Port FE with no key down and nothing written.
fn idle(facts: Facts) -> u8 {
    match facts.model {
        "ts2068" => 0x1F,
        "tc2068" | "tc2048" => 0x5F,
        _ => 0xBF,
    }
}

#[test]
fn bit_6_of_port_fe_echoes_the_output_on_a_ula_only() {
    for (&facts, issue_2) in ALL.iter().flat_map(|facts| [(facts, false), (facts, true)]) {
        let Some(setup) = setup(facts) else { continue };
        let setup = setup.option(
            "ts2068_issue2",
            if issue_2 { "enabled" } else { "disabled" },
        );
        let echoed = match (facts.chip, facts.model) {
            (Chip::Ula, "16k" | "48k") if issue_2 => 0x18,
            (Chip::Ula, _) => 0x10,
            _ => 0,
        };
        Lab::new(facts, &setup, |_| {}).check(|z80| {
            for output in [0x00, 0x08, 0x10, 0x18, 0x07] {
                let echo = if output & echoed != 0 { 0x40 } else { 0 };
                z80.out(0xFE, output).expect_in(0xFFFE, idle(facts) | echo);
            }
        });
    }
}

#[test]
fn each_high_address_line_reads_a_half_row() {
    for mut lab in labs(ALL) {
        let idle = idle(lab.facts);
        for key in ['z', 'g', 'q', '3', '7', 'p', 'j', 'm'] {
            lab.machine.set_key(Key::of(key), true);
        }
        lab.check(|z80| {
            z80.out(0xFE, 0);
            for (row, bit) in [1, 4, 0, 2, 3, 0, 3, 2].into_iter().enumerate() {
                z80.expect_in(!(0x100 << row) & 0xFFFE, idle & !(1 << bit));
            }
            z80.expect_in(0xFCFE, idle & !0b10010)
                .expect_in(0xFFFE, idle);
        });
    }
}

#[test]
fn any_even_port_is_fe_except_on_a_timex() {
    for mut lab in labs(ALL) {
        let is_timex = lab.facts.chip == Chip::Scld;
        let value = if is_timex { 0xFF } else { 0xBF };
        lab.check(|z80| _ = z80.out(0xFE, 1).out(0xEE, 2).expect_in(0xFFEE, value));
        assert_eq!(lab.view().colour(-8, 100), if is_timex { 1 } else { 2 });
    }
}

#[test]
fn port_ff_reads_back_on_a_timex_and_floats_elsewhere() {
    for mut lab in labs(ALL) {
        let is_timex = lab.facts.chip == Chip::Scld;
        lab.check(|z80| {
            for value in [0x02, 0xFE, 0x00] {
                z80.out(0xFF, value)
                    .expect_in(0xFF, if is_timex { value } else { 0xFF });
            }
        });
    }
}

/// Programs read the floating bus at any odd port, so the add-ons must keep to their own.
#[test]
fn only_the_joystick_and_the_printer_answer_odd_ports_on_a_48k() {
    for mut lab in labs(&[ZX_48K]) {
        lab.check(|z80| {
            for port in (0x21..=0xFF).step_by(2) {
                z80.expect_in(port, if port == 0xFB { 0x3E } else { 0xFF });
            }
        });
    }
}

#[test]
fn the_ay_answers_on_its_own_machines_ports() {
    for mut lab in labs(ALL) {
        let model = lab.facts.model;
        // Register 1 has four bits.
        let answer = |is_there| if is_there { 0x0A } else { 0xFF };
        let sinclair = answer(matches!(model, "128k" | "plus2" | "plus2a"));
        lab.check(|z80| {
            _ = z80
                .out(0xFFFD, 1)
                .out(0xBFFD, 0x5A)
                .expect_in(0xFFFD, sinclair)
        });
        lab.check(|z80| {
            _ = z80
                .out(0xC0FD, 1)
                .out(0x80FD, 0x5A)
                .expect_in(0xC0FD, sinclair)
        });
        if lab.facts.chip == Chip::Scld {
            let timex = answer(model != "tc2048");
            lab.check(|z80| _ = z80.out(0xF5, 1).out(0xF6, 0x5A).expect_in(0xF6, timex));
        }
    }
}

const DIRECTIONS: [Button; 5] = [
    Button::Up,
    Button::Down,
    Button::Left,
    Button::Right,
    Button::A,
];

fn set_register(z80: &mut Script, register: u8, value: u8) -> &mut Script {
    z80.out(0xF5, register).out(0xF6, value)
}

#[test]
fn the_timex_joysticks_are_on_the_ays_port() {
    for mut lab in labs(&[TC2068, TS2068]) {
        let bits = [0x01, 0x02, 0x04, 0x08, 0x80];
        for (first, second) in (0..5).map(|index| (index, (index + 2) % 5)) {
            lab.machine.input.pads[..2]
                .copy_from_slice(&[first, second].map(|at| DIRECTIONS[at].bit()));
            let (left, right) = (!bits[first], !bits[second]);
            lab.check(|z80| {
                set_register(z80, 7, 0x3F);
                set_register(z80, 14, 0xEF);
                z80.expect_in(0x00F6, 0xFF)
                    .expect_in(0x01F6, left)
                    .expect_in(0x02F6, right);
                z80.expect_in(0x03F6, left & right);
                // As an output, the port's latch pulls lines down too.
                set_register(z80, 7, 0x7F)
                    .out(0xF5, 14)
                    .expect_in(0x01F6, left & 0xEF);
                set_register(z80, 0, 0xFF).expect_in(0x03F6, 0xFF);
            });
        }
    }
}

#[test]
fn kempston_and_sinclair_joysticks_follow_the_pads() {
    for mut lab in labs(&[ZX_16K, ZX_48K, ZX_128K, PLUS_2A, TC2048]) {
        let idle = idle(lab.facts);
        lab.check(|z80| _ = z80.expect_in(0x1F, 0));
        let bits = [(8, 2, 8), (4, 4, 4), (2, 16, 1), (1, 8, 2), (16, 1, 16)];
        for (button, (kempston, sinclair_1, sinclair_2)) in DIRECTIONS.into_iter().zip(bits) {
            lab.machine.input.pads[..2].fill(button.bit());
            lab.check(|z80| {
                z80.out(0xFE, 0).expect_in(0x1F, kempston);
                z80.expect_in(0xEFFE, idle & !sinclair_1)
                    .expect_in(0xF7FE, idle & !sinclair_2);
            });
        }
    }
}
