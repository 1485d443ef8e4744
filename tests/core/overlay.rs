//! The on-screen keyboard and the tape panel, judged by the picture and by what the machine gets.

use std::ops::Range;

use crate::controls::{descriptor, hold, kempston, keys_down, probe, timex};
use crate::host_keyboard::{edit_line, editor};
use crate::support::host::{Picture, Pointer};
use crate::support::*;

/// The keys as they lie, named as in the controls' tests.
const KEYS: &str = "1234567890QWERTYUIOPASDFGHJKL#^ZXCVBNM$_";
const BORDERS: [&str; 4] = ["none", "small", "normal", "full"];
/// Colours that no machine can make: the cursor's yellow, and a latched shift's blue.
const CURSOR: [u8; 3] = [255, 210, 57];
const LATCHED: [u8; 3] = [65, 202, 246];

#[derive(Clone, Debug, PartialEq)]
struct Area {
    x: Range<usize>,
    y: Range<usize>,
}

/// The smallest rectangle round the pixels that pass a test.
fn bounds(picture: &Picture, test: impl Fn(usize, usize) -> bool) -> Option<Area> {
    let all = (0..picture.height).flat_map(|y| (0..picture.width).map(move |x| (x, y)));
    let areas = all.filter(|&(x, y)| test(x, y)).map(|(x, y)| Area {
        x: x..x + 1,
        y: y..y + 1,
    });
    areas.reduce(|a, b| Area {
        x: a.x.start.min(b.x.start)..a.x.end.max(b.x.end),
        y: a.y.start..b.y.end,
    })
}

fn find(picture: &Picture, colour: [u8; 3]) -> Option<Area> {
    bounds(picture, |x, y| picture.pixel(x, y) == colour)
}

pub fn is_open(machine: &mut Machine) -> bool {
    machine.run(1);
    find(&machine.picture, CURSOR).is_some()
}

/// The part of the next frame that closing the overlay would change.
fn covered(machine: &mut Machine) -> Area {
    let state = machine.save_state();
    machine.tap(Button::Select, 1);
    let bare = machine.picture.clone();
    assert!(machine.load_state(&state));
    machine.run(2);
    bounds(&bare, |x, y| {
        bare.pixel(x, y) != machine.picture.pixel(x, y)
    })
    .expect("the overlay is open")
}

/// Whether any of these text rows is under the overlay.
fn hides(machine: &mut Machine, rows: Range<usize>) -> bool {
    let (area, top) = (covered(machine), (machine.picture.height - 192) / 2);
    area.y.start < top + rows.end * 8 && area.y.end > top + rows.start * 8
}

fn touch(machine: &mut Machine, x: usize, y: usize) {
    let scale =
        |at: usize, size: usize| ((2 * at + 1) as i64 * 0x7FFF / size as i64 - 0x7FFF) as i16;
    let (x, y) = (
        scale(x, machine.picture.width),
        scale(y, machine.picture.height),
    );
    machine.input.pointer = Pointer {
        x,
        y,
        pressed: true,
    };
    machine.run(1);
    machine.input.pointer.pressed = false;
}

/// A player with only a pad, who knows where the cursor is and takes the shortest way.
struct Thumbs {
    machine: Machine,
    port: usize,
    cursor: usize,
    presses: usize,
}

impl Thumbs {
    fn open(mut machine: Machine, port: usize) -> Self {
        machine.tap_on(port, Button::Select, 2);
        Self {
            machine,
            port,
            cursor: KEYS.find('E').unwrap(),
            presses: 0,
        }
    }

    fn tap(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.machine.tap_on(self.port, button, 3);
            self.presses += 1;
        }
    }

    fn go_to(&mut self, key: char) {
        use Button::*;
        const ACROSS: [&[Button]; 10] = [
            &[],
            &[Right],
            &[Right, Right],
            &[Right, Right, Right],
            &[L2, Left],
            &[L2],
            &[L2, Right],
            &[Left, Left, Left],
            &[Left, Left],
            &[Left],
        ];
        let target = KEYS.find(key).unwrap();
        self.tap(ACROSS[(target + 40 - self.cursor) % 10]);
        let (from, to) = (self.cursor / 10, target / 10);
        self.tap(&vec![if to < from { Up } else { Down }; from.abs_diff(to)]);
        self.cursor = target;
    }

    fn type_keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.go_to(key);
            self.tap(&[Button::A]);
        }
    }

    fn bind(&mut self, key: char, holder: Button, button: Button) {
        self.go_to(key);
        self.machine.set_button(self.port, holder, true);
        self.machine.run(30);
        self.tap(&[button]);
        self.machine.set_button(self.port, holder, false);
        self.machine.run(10);
    }
}

#[test]
fn a_pad_alone_prints_two_plus_two() {
    for (model, port) in [("48k", 0), ("ts2068", 1)] {
        let mut thumbs = Thumbs::open(editor(&Setup::new(), model), port);
        thumbs.type_keys("P2");
        thumbs.tap(&[Button::R]);
        thumbs.type_keys("K2");
        thumbs.tap(&[Button::Start]);
        thumbs.machine.wait_for_text("0 OK", 50);
        assert_eq!(thumbs.machine.line(0), "4");
        assert!(!hides(&mut thumbs.machine, 0..1));
    }
}

#[test]
fn word_takes_eleven_presses() {
    let mut machine = Setup::new().listing("10 INPUT \"say \"; LINE a$: PRINT a$;\"!\"");
    machine.wait_for_text("say", 500);
    let mut thumbs = Thumbs::open(machine, 0);
    thumbs.type_keys("WORD");
    assert_eq!(thumbs.presses, 11);
    thumbs.tap(&[Button::Start]);
    thumbs.machine.wait_for_text("word!", 50);
}

#[test]
fn it_stays_open_and_shows_its_latches() {
    const LOAD: u8 = 0xEF;
    let mut thumbs = Thumbs::open(editor(&Setup::new(), "48k"), 0);
    thumbs.type_keys("J");
    for _ in 0..2 {
        assert_eq!(find(&thumbs.machine.picture, LATCHED), None);
        thumbs.type_keys("$");
        assert!(find(&thumbs.machine.picture, LATCHED).is_some());
        thumbs.type_keys("P");
    }
    thumbs.tap(&[Button::L]);
    thumbs.type_keys("PP");
    thumbs.tap(&[Button::Y, Button::A, Button::X]);
    thumbs.machine.run(20);
    assert_eq!(
        edit_line(&thumbs.machine),
        [LOAD, b'"', b'"', b'P', b'p', b' ']
    );
}

#[test]
fn both_shifts_give_extended_mode_and_its_legends() {
    const SOUND: u8 = 0x7D;
    let mut thumbs = Thumbs::open(editor(&Setup::new(), "ts2068"), 0);
    thumbs.go_to('G');
    let (before, keyboard) = (thumbs.machine.picture.clone(), covered(&mut thumbs.machine));
    thumbs.tap(&[Button::L, Button::R]);
    thumbs.machine.run(10);
    let after = &thumbs.machine.picture;
    let changed = bounds(after, |x, y| {
        keyboard.y.contains(&y) && before.pixel(x, y) != after.pixel(x, y)
    });
    assert!(changed.is_some_and(|area| area.x.len() > 250));
    thumbs.tap(&[Button::R, Button::A]);
    thumbs.machine.run(10);
    assert_eq!(edit_line(&thumbs.machine), [SOUND]);
}

#[test]
fn timex_keywords_are_shown_only_with_timex_basic() {
    let picture = |firmware, key| {
        let setup = Setup::new().option("ts2068_firmware", firmware);
        let mut thumbs = Thumbs::open(editor(&setup, "ts2068"), 0);
        thumbs.go_to(key);
        let bar = covered(&mut thumbs.machine).y.start + 5;
        (0..320)
            .map(|x| thumbs.machine.picture.pixel(x, bar))
            .collect::<Vec<_>>()
    };
    assert_ne!(picture("stand-in", 'G'), picture("spectrum", 'G'));
    assert_eq!(picture("stand-in", 'H'), picture("spectrum", 'H'));
}

#[test]
fn the_cursor_wraps_and_repeats() {
    let mut thumbs = Thumbs::open(probe(&Setup::new()), 0);
    let key_after = |thumbs: &mut Thumbs, buttons: &[Button]| {
        thumbs.tap(buttons);
        thumbs.machine.run(20);
        let key = hold(&mut thumbs.machine, 0, &[Button::A]);
        hold(&mut thumbs.machine, 0, &[]);
        key
    };
    assert_eq!(key_after(&mut thumbs, &[Button::Left; 3]), "P");
    assert_eq!(key_after(&mut thumbs, &[Button::Right]), "Q");
    // The bar of tools lies between the top row and the bottom.
    assert_eq!(
        key_after(
            &mut thumbs,
            &[Button::Right, Button::Up, Button::Up, Button::Up]
        ),
        "Z"
    );
    thumbs.machine.tap(Button::Right, 26);
    assert_eq!(key_after(&mut thumbs, &[]), "B");

    thumbs.machine.run(20);
    for _ in 0..60 {
        assert_eq!(hold(&mut thumbs.machine, 0, &[Button::B]), "B");
    }
}

#[test]
fn its_presses_never_reach_the_joystick() {
    let mut machine = probe(&Setup::model("ts2068").option("ts2068_pad1_b", "m"));
    machine.tap(Button::Select, 1);
    for buttons in [&[Button::Left][..], &[Button::B], &[Button::Up, Button::A]] {
        hold(&mut machine, 0, buttons);
        assert_eq!(timex(&machine), [0, 0]);
        assert!(["", "W"].contains(&keys_down(&machine).as_str()));
    }
    hold(&mut machine, 0, &[Button::Up, Button::A, Button::Select]);
    machine.run(30);
    assert!(!is_open(&mut machine));
    assert_eq!(
        (
            hold(&mut machine, 0, &[Button::Up, Button::A]).as_str(),
            timex(&machine)
        ),
        ("", [0, 0])
    );
    hold(&mut machine, 0, &[]);
    assert_eq!(hold(&mut machine, 0, &[Button::A]), "0");
}

#[test]
fn all_keys_are_in_the_picture_and_at_most_two_fifths_is_covered() {
    let roms = Setup::new().all_roms();
    let models = &MODELS[..if roms.is_some() { 8 } else { 7 }];
    for model in models {
        let mut thumbs = Thumbs::open(
            probe(
                &roms
                    .clone()
                    .unwrap_or_default()
                    .option("ts2068_model", model),
            ),
            0,
        );
        for border in BORDERS {
            thumbs.machine.set_option("ts2068_border", border);
            thumbs.machine.run(1);
            let panel = covered(&mut thumbs.machine);
            let Picture { width, height, .. } = thumbs.machine.picture;
            assert!(
                panel.x.len() * panel.y.len() * 5 <= width * height * 2,
                "{model}, {border}"
            );

            // Every key is the same size, so one that was cut off would show.
            let mut sizes = Vec::new();
            for key in "10_^".chars() {
                thumbs.go_to(key);
                let picture = &thumbs.machine.picture;
                let below_bar = |x, y| y > panel.y.start + 11 && picture.pixel(x, y) == CURSOR;
                let cap = bounds(picture, below_bar).unwrap();
                assert!(cap.x.start > 0 && cap.x.end < width && cap.y.end < height);
                sizes.push((cap.x.len(), cap.y.len()));
            }
            assert!(
                sizes
                    .iter()
                    .all(|&size| size == sizes[0] && size >= (24, 14)),
                "{model}, {border}: {sizes:?}"
            );
        }
    }
}

#[test]
fn every_key_can_be_touched_in_every_geometry() {
    for border in BORDERS {
        let mut machine = probe(&Setup::model("48k").option("ts2068_border", border));
        machine.tap(Button::Select, 1);
        let panel = covered(&mut machine);
        for (index, key) in KEYS.chars().enumerate() {
            let x = panel.x.start + panel.x.len() * (2 * (index % 10) + 1) / 20;
            let y = panel.y.start + 12 + (panel.y.len() - 12) * (2 * (index / 10) + 1) / 8;
            // The first touch of a shift latches it.
            for _ in 0..if "^$".contains(key) { 2 } else { 1 } {
                machine.run(12);
                touch(&mut machine, x, y);
            }
            assert_eq!(keys_down(&machine), key.to_string(), "{border}");
        }
    }
}

#[test]
fn netplay_ignores_the_pointer_but_takes_either_pad() {
    let mut machine = probe(&Setup::new());
    machine.savestate_context = Some(SavestateContext::Netplay);
    let state = machine.save_state();
    assert!(machine.load_state(&state));
    machine.tap_on(1, Button::Select, 1);
    touch(&mut machine, 160, 200);
    assert_eq!(keys_down(&machine), "");
    machine.tap_on(0, Button::Right, 1);
    assert_eq!(hold(&mut machine, 1, &[Button::A]), "R");
}

#[test]
fn in_hi_res_it_is_the_same_picture_with_each_pixel_doubled() {
    let picture = |mode: u8| {
        let mut machine = Setup::model("ts2068")
            .bare_assembly(&format!(" di\n ld a,{mode}\n out (255),a\n jr $"));
        machine.run(2);
        machine.tap(Button::Select, 1);
        (covered(&mut machine), machine.picture.clone())
    };
    let ((panel, normal), (_, wide)) = (picture(0), picture(6));
    assert_eq!(wide.width, 2 * normal.width);
    for y in panel.y.start + 1..panel.y.end - 1 {
        for x in 2 * panel.x.start..2 * panel.x.end {
            assert_eq!(wide.pixel(x, y), normal.pixel(x / 2, y));
        }
    }
}

#[test]
fn closing_it_leaves_no_trace() {
    let mut machine = probe(&Setup::new());
    let bare = machine.picture.clone();
    for button in [Button::Select, Button::L3, Button::R2, Button::Select] {
        machine.tap(button, 2);
    }
    assert_eq!(machine.picture, bare);
}

#[test]
fn it_moves_to_the_top_by_button_or_tool() {
    let mut thumbs = Thumbs::open(probe(&Setup::new()), 0);
    assert!(hides(&mut thumbs.machine, 23..24));
    thumbs.tap(&[Button::L3]);
    assert!(hides(&mut thumbs.machine, 0..1) && !hides(&mut thumbs.machine, 12..24));
    thumbs.tap(&[Button::Up, Button::Up, Button::Right, Button::A]);
    assert!(hides(&mut thumbs.machine, 23..24));
    thumbs.tap(&[Button::Right, Button::A]);
    assert!(!is_open(&mut thumbs.machine));
}

#[test]
fn it_never_hides_the_line_in_the_editor() {
    for border in BORDERS {
        let mut machine = editor(&Setup::new().option("ts2068_border", border), "48k");
        machine.tap(Button::Select, 1);
        machine.type_text("e");
        for rows in 1..=6 {
            for _ in 0..2 {
                machine.tap(Button::L3, 1);
                assert!(!hides(&mut machine, 24 - rows..24), "{border}, {rows} rows");
            }
            machine.type_text("in each row there are 32 letters");
            machine.run(20);
        }
    }
}

#[test]
fn it_never_hides_the_cursor_of_the_128s_editor() {
    let mut machine = editor(&Setup::new(), "128k");
    machine.tap(Button::Select, 1);
    for row in 1..=16 {
        machine.type_text(&format!("{row}cls\n"));
        machine.run(80);
        assert!(machine.line(row - 1).contains("CLS"), "{}", machine.text());
        assert!(!hides(&mut machine, row..row + 1), "row {row}");
    }
}

#[test]
fn it_steps_aside_when_a_program_echoes_a_key_under_it() {
    let mut machine =
        Setup::new().listing("5 PRINT \"ready\"\n10 PAUSE 0: PRINT AT 17,0;INKEY$: GO TO 10");
    machine.wait_for_text("ready", 500);
    let mut thumbs = Thumbs::open(machine, 0);
    assert!(hides(&mut thumbs.machine, 17..18));
    thumbs.type_keys("E");
    assert_eq!(thumbs.machine.line(17), "e");
    assert!(!hides(&mut thumbs.machine, 17..18));
    thumbs.tap(&[Button::Select, Button::Select]);
    assert!(!hides(&mut thumbs.machine, 17..18));
    thumbs.tap(&[Button::L3, Button::L3]);
    assert!(hides(&mut thumbs.machine, 17..18));
}

#[test]
fn it_opens_clear_of_a_programs_flashing_cursor() {
    let mut machine = Setup::new().listing("10 PRINT AT 20,0;\"ready\"; FLASH 1;\">\": PAUSE 0");
    machine.wait_for_text("ready>", 500);
    machine.tap(Button::Select, 1);
    assert!(!hides(&mut machine, 20..21));
}

#[test]
fn holding_a_key_and_pressing_a_button_binds_them() {
    let mut thumbs = Thumbs::open(probe(&Setup::model("48k")), 1);
    let unbound = thumbs.machine.save_state();
    thumbs.bind('H', Button::A, Button::Left);
    thumbs.bind('^', Button::B, Button::A);
    thumbs.bind('K', Button::A, Button::Y);
    thumbs.bind('K', Button::A, Button::Y);
    thumbs.tap(&[Button::Select]);
    let machine = &mut thumbs.machine;
    assert_eq!(
        hold(machine, 1, &[Button::Left, Button::A, Button::Y]),
        "^H_"
    );
    assert_eq!(descriptor(machine, 1, Button::Left), Some("Key H"));
    hold(machine, 1, &[]);
    assert_eq!(
        (
            hold(machine, 0, &[Button::Left]).as_str(),
            kempston(machine)
        ),
        ("6", 2)
    );

    let bound = machine.save_state();
    for (state, label) in [(unbound, "Joystick left (1)"), (bound, "Key H")] {
        assert!(machine.load_state(&state));
        machine.run(1);
        assert_eq!(descriptor(machine, 1, Button::Left), Some(label));
    }
}

#[test]
fn rolling_from_one_button_to_the_next_binds_nothing() {
    let mut machine = probe(&Setup::new());
    machine.tap(Button::Select, 1);
    machine.set_button(0, Button::A, true);
    machine.run(8);
    machine.tap(Button::Right, 3);
    assert_eq!(
        descriptor(&machine, 0, Button::Right),
        Some("Joystick right (7)")
    );
}

#[test]
fn a_rollback_on_every_frame_changes_nothing() {
    let [mut plain, mut rolled] = [(); 2].map(|()| editor(&Setup::new(), "48k"));
    let mut seed = 8_u32;
    for frame in 0..600 {
        if frame % 3 == 0 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let button = if frame == 0 {
                Button::Select
            } else {
                Button::ALL[seed as usize >> 28]
            };
            let key = (seed & 0x300 == 0).then(|| Key::of((b'a' + (seed >> 16) as u8 % 26).into()));
            plain.input.pads[0] = button.bit();
            plain.input.keys = key.into_iter().collect();
        }
        let state = rolled.save_state();
        rolled.input.pads[0] = !plain.input.pads[0];
        rolled.input.keys.insert(Key::ENTER);
        rolled.run(2);
        assert!(rolled.load_state(&state));
        rolled.input = plain.input.clone();
        plain.run(1);
        rolled.run(1);
        assert_eq!(plain.picture, rolled.picture, "frame {frame}");
    }
    assert!(plain.save_state() == rolled.save_state());
}

/// Twelve programs that each show their number, wait for a key, and load the next.
fn twelve_programs() -> Vec<u8> {
    let program =
        |number| tap::listing(&format!("10 PRINT \"part {number}.\": PAUSE 0: LOAD \"\""));
    (1..=12).flat_map(program).collect()
}

#[test]
fn a_pad_picks_a_block_of_the_tape() {
    use Button::*;
    let mut machine = Setup::new().content("parts.tap", &twelve_programs());
    machine.wait_for_text("part 1.", 500);
    let mut thumbs = Thumbs::open(machine, 0);
    // The tape stands at part 2. Wind on, and let the program load what it finds.
    thumbs.tap(&[R2, Down, Down, A, Select, Start]);
    thumbs.machine.wait_for_text("part 4.", 100);
    // Rewind.
    thumbs.tap(&[Select, R2, Right, Right, A, Select, Start]);
    thumbs.machine.wait_until("the first part", 100, |it| {
        it.text().matches("part 1.").count() == 2
    });
    // Round the end of the list, and run that block whatever the machine is doing.
    thumbs.tap(&[Select, R2, Up, Up, Up, Start]);
    thumbs.machine.wait_for_text("part 11.", 500);
    assert!(!thumbs.machine.shows("part 4.") && !is_open(&mut thumbs.machine));
}

#[test]
fn the_tape_panel_plays_and_stops_the_tape_and_a_gauge_shows_it() {
    use Button::*;
    let tape = [
        tap::listing("10 PRINT \"ready\": PAUSE 0"),
        tap::code("long", 0x8000, &[0; 4000]),
    ]
    .concat();
    let mut machine = Setup::model("48k").content("long.tap", &tape);
    machine.wait_for_text("ready", 500);
    machine.run(1);
    let bare = machine.picture.clone();
    let corner = |machine: &Machine| {
        let picture = &machine.picture;
        (220..240)
            .flat_map(|y| (220..320).map(move |x| picture.pixel(x, y)))
            .collect::<Vec<_>>()
    };
    let plain = corner(&machine);
    let mut thumbs = Thumbs::open(machine, 0);
    thumbs.tap(&[R2, Left, Left, Left, A, Select]);
    let early = corner(&thumbs.machine);
    thumbs.machine.run(100);
    assert!(early != plain && corner(&thumbs.machine) != early);
    thumbs.tap(&[Select, R2, Left, Left, A, Select]);
    assert_eq!(thumbs.machine.picture, bare);
}

#[test]
fn the_tape_panel_is_harmless_with_no_tape() {
    const REM: u8 = 0xEA;
    let mut thumbs = Thumbs::open(editor(&Setup::new(), "48k"), 0);
    thumbs.machine.type_text("1");
    thumbs.tap(&[Button::R2, Button::Start]);
    for _ in 0..6 {
        thumbs.tap(&[Button::A, Button::Right]);
    }
    thumbs.tap(&[Button::Down, Button::A, Button::A]);
    assert_eq!(edit_line(&thumbs.machine), [b'1', REM]);
}
