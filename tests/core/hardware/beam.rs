//! Changes made while the picture is being drawn.

use super::facts::*;
use super::lab::{labs, labs_with};
use super::screen_modes::{Mode, fill_screens};

const RED: u8 = 2;
const WHITE: u8 = 7;

/// On a 48K an OUT that ends from 14339 to 14342 changes the border level with the paper's first
/// pixel, and on a 128K from 14365 to 14368. The colour is latched every 8 pixels.
#[test]
fn the_border_changes_where_the_beam_is() {
    for mut lab in labs(TIMED) {
        let facts = lab.facts;
        for (y, ticks) in [
            (-20, -16..-7),
            (-1, -2..10),
            (192, 120..129),
            (215, 138..144),
        ] {
            for tick in ticks {
                let end = facts.first_pixel as isize + 3 + y * facts.line as isize + tick;
                lab.check(|z80| _ = z80.out(0xFE, WHITE).out_ending(end as u32, 0xFE, RED));
                let (view, x) = (lab.view(), 8 * tick.div_euclid(4));
                assert_eq!(view.first(RED, y), Some(x), "{} at {end}", facts.model);
                assert_eq!((view.colour(287, y - 1), view.colour(287, y)), (WHITE, RED));
            }
        }
    }
}

/// Two cells are fetched together, and contention keeps a write out of those ticks. So a write is
/// in time if it ends before the first of the two fetches.
#[test]
fn a_write_to_the_screen_shows_only_if_it_beats_the_fetch() {
    let red_on_black = |snapshot: &mut crate::support::Snapshot| {
        snapshot.banks[5][6144..6912].fill(RED);
    };
    for mut lab in labs_with(TIMED, red_on_black) {
        let facts = lab.facts;
        for (y, column) in [(0, 0), (0, 1), (99, 16), (191, 31)] {
            let fetch = facts.first_pixel + 2 + y as u32 * facts.line + column as u32 / 2 * 8;
            let writes = [
                (attribute_offset(y, column), RED << 3),
                (bitmap_offset(y, column), 0xFF),
            ];
            for ((offset, value), start) in (writes.into_iter())
                .flat_map(|write| (fetch - 6..fetch + 1).map(move |start| (write, start)))
            {
                lab.check(|z80| {
                    _ = z80
                        .set_a(value)
                        .until(start - 10)
                        .store_a(0x4000 + offset as u16)
                });
                let is_red = lab.view().colour(8 * column as isize, y as isize) == RED;
                let is_in_time = facts.after(start, "C:3") < fetch;
                assert_eq!(
                    is_red, is_in_time,
                    "{}: {offset:04X} at {start}",
                    facts.model
                );
                // The next frame has it in any case.
                lab.machine.run(1);
                assert_eq!(lab.view().colour(8 * column as isize, y as isize), RED);
            }
        }
    }
}

/// As a multicolour engine does, this gives each line of one cell its own attribute.
#[test]
fn attributes_can_change_on_every_line() {
    for mut lab in labs(TIMED) {
        let facts = lab.facts;
        lab.check(|z80| {
            for line in 0..8 {
                z80.until(facts.first_pixel + (40 + line) * facts.line - 60);
                z80.write(
                    0x4000 + attribute_offset(40, 9) as u16,
                    (7 - line as u8) << 3,
                );
            }
        });
        let colours: Vec<u8> = (40..48).map(|y| lab.view().colour(72, y)).collect();
        assert_eq!(colours, [7, 6, 5, 4, 3, 2, 1, 0], "{}", facts.model);
    }
}

#[test]
fn a_timex_can_show_every_mode_in_one_frame() {
    const MODES: [u8; 8] = [0, 2, 0x16, 1, 0x2D, 3, 0x3E, 0];
    for mut lab in labs_with(TIMEX, fill_screens) {
        let facts = lab.facts;
        lab.check(|z80| {
            z80.out(0xFE, RED);
            for (band, port_ff) in (0..).zip(MODES) {
                z80.out_ending(
                    facts.first_pixel + 24 * band * facts.line - 40,
                    0xFF,
                    port_ff,
                );
            }
        });
        for (top, port_ff) in (0..).step_by(24).zip(MODES) {
            Mode::new(facts, port_ff).assert_lines(&lab, [top, top + 23]);
            let border = if port_ff & 4 == 0 {
                RED
            } else {
                7 - (port_ff >> 3)
            };
            assert_eq!(lab.view().colour(-32, top as isize) & 7, border);
        }
        lab.machine.run(1);
        Mode::new(facts, 0).assert_lines(&lab, 0..192);
    }
}

#[test]
fn the_screen_can_be_switched_in_the_middle_of_a_line() {
    for mut lab in labs_with(&[TIMEX, PAGED].concat(), fill_screens) {
        let facts = lab.facts;
        let before = Mode::new(facts, 0);
        let switches = match facts.chip {
            Chip::Scld => [1, 2, 6]
                .map(|value| (0xFF, value, Mode::new(facts, value)))
                .to_vec(),
            // This mirror of 7FFD is not contended.
            Chip::Ula => vec![(0x3FFD, 8, Mode { bank: 7, ..before })],
            Chip::GateArray => vec![(0x7FFD, 8, Mode { bank: 7, ..before })],
        };
        for (port, value, after) in switches {
            // The port takes the byte 3 ticks before the end, as the beam reaches column 16.
            let end = facts.first_pixel + 100 * facts.line + 64 + 3;
            lab.check(|z80| _ = z80.out_ending(end, port, value));
            before.assert_lines(&lab, [99]);
            after.assert_lines(&lab, [101]);
            for column in 0..32 {
                let mode = if column < 16 { before } else { after };
                assert!(
                    mode.draws_cell(&lab.view(), column, 100),
                    "{}: {column}",
                    facts.model
                );
            }
        }
    }
}
