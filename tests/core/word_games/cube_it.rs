use super::lettering::*;
use super::*;
use Button::{A, Down, Start, Up};
use std::fs;

const TS2068_HZ: f64 = 3_528_000.0 / 58_688.0;
const PAL_HZ: f64 = 3_500_000.0 / 69_888.0;
const MENU: &str = "and FIRE, or the letter";
const RUNNING: &str = "stops early";
const GO_ON: &str = "go on";
const CHOSEN: u8 = 0x70;

fn title(setup: &Setup) -> Machine {
    let mut machine = setup.file(project_file("tapes/cube-it.tap"));
    machine.wait_for_text("Press FIRE", LOADING);
    machine
}

fn menu(setup: &Setup) -> Machine {
    let mut machine = title(setup);
    press(&mut machine, &[A]);
    wait_for_prompt(&mut machine, MENU);
    machine
}

/// The stand-in firmware, and the Timex ROMs if they are at hand.
fn both_firmwares() -> impl Iterator<Item = Setup> {
    [Some(Setup::new()), Setup::new().all_roms()]
        .into_iter()
        .flatten()
}

fn grid(screen: &Lettering) -> String {
    let letter = |cube: usize| screen.big_at(12 + cube % 6 * 24, 27 + cube / 6 * 24);
    (0..36).map(letter).collect()
}

fn clock(screen: &Lettering) -> String {
    let [minutes, seconds, tenths] = [21..23, 24..28, 29..31].map(|at| screen.big(4, at));
    format!("{minutes}:{seconds}.{tenths}")
}

fn points(screen: &Lettering, column: usize) -> Vec<(String, String)> {
    let row = |row| {
        let letters = screen.big(row, column..column + 4);
        (letters, screen.big(row, column + 7..column + 11))
    };
    (6..=18).step_by(3).map(row).collect()
}

#[track_caller]
fn assert_points(machine: &Machine, column: usize) {
    let table = [
        ("2", "1"),
        ("3", "2"),
        ("4", "5"),
        ("5", "10"),
        ("6+", "25"),
    ];
    let table = table.map(|(letters, points)| (letters.to_owned(), points.to_owned()));
    assert_eq!(points(&Lettering::of(machine), column), table);
}

/// Starts a game from the menu and returns on the frame before its clock starts.
fn play(machine: &mut Machine) {
    press(machine, &[A]);
    wait_for_prompt(machine, RUNNING);
    machine.wait_until("the clock", PATIENCE, |machine| {
        clock(&Lettering::of(machine)) == "0:00.0"
    });
}

fn stop_early(machine: &mut Machine) {
    press(machine, &[Start, Start]);
    wait_for_prompt(machine, MENU);
}

fn start_saving(machine: &mut Machine) {
    press(machine, &[Down, A, A]);
    machine.wait_for_text("Start tape, then press any key", PATIENCE);
    machine.run(30);
    press(machine, &[A]);
}

#[track_caller]
fn wait_for_cubes(machine: &mut Machine, column: usize, word: &str) {
    wait_to_read(machine, word, |screen| {
        let letter = |cube| screen.big_at(column * 8 + 4 + cube * 24, 83);
        (0..word.len()).map(letter).eq(word.chars())
    });
}

/// The frames on which a sound began after a silence.
fn onsets(machine: &mut Machine, frames: usize) -> Vec<usize> {
    let mut was_sounding = true;
    let begins = |_: &usize| {
        machine.run(1);
        let sounding = is_sounding(machine);
        !std::mem::replace(&mut was_sounding, sounding) && sounding
    };
    (0..frames).filter(begins).collect()
}

#[test]
fn a_pad_alone_plays_from_the_title_to_the_end() {
    for setup in both_firmwares() {
        let mut machine = title(&setup);
        assert!(machine.shows("by Ralph Hammer"));
        assert!((machine.av_info().fps - TS2068_HZ).abs() < 0.01);

        press(&mut machine, &[A, Up, Up, A]);
        machine.wait_for_text("uses one twice", PATIENCE);
        press(&mut machine, &[A]);
        machine.wait_for_text("500 points", PATIENCE);
        press(&mut machine, &[A, Up, A]);
        wait_for_headline(&mut machine, 0, "SCORING");
        wait_for_prompt(&mut machine, GO_ON);
        assert_points(&machine, 20);

        press(&mut machine, &[A]);
        play(&mut machine);
        let letters = grid(&Lettering::of(&machine));
        assert!(letters.chars().all(|letter| letter.is_ascii_uppercase()));
        machine.run(7000);
        wait_for_headline(&mut machine, 22, "TIME IS UP");
        wait_for_prompt(&mut machine, MENU);

        press(&mut machine, &[A]);
        wait_for_prompt(&mut machine, GO_ON);
        assert_eq!(grid(&Lettering::of(&machine)), letters, "the redrawn grid");
        assert_points(&machine, 21);

        press(&mut machine, &[A, Down, Down]);
        play(&mut machine);
        assert_ne!(grid(&Lettering::of(&machine)), letters, "another game");
        stop_early(&mut machine);

        press(&mut machine, &[Up, A, Down, Down, A]);
        wait_for_headline(&mut machine, 11, "BYE FOR NOW");
        machine.wait_for_text("9 STOP statement", PATIENCE);
        assert!(is_sounding(&machine), "the sweep and the burst");
        machine.run(10);
        machine.type_text("p6*7\n");
        machine.wait_for_text("42", 50);
    }
}

#[test]
fn the_title_plays_different_notes_until_a_key() {
    let mut machine = title(&Setup::new());
    let mut pitches = std::collections::BTreeSet::new();
    for _ in 0..30 {
        machine.run(12);
        let left: Vec<_> = machine.audio.iter().step_by(2).collect();
        let crossings = left.windows(2).filter(|pair| *pair[0] < 0 && *pair[1] >= 0);
        assert!(is_sounding(&machine));
        pitches.insert(crossings.count() / 10);
    }
    assert!(pitches.len() >= 5, "{pitches:?}");
    machine.type_text("x");
    wait_for_prompt(&mut machine, MENU);
    machine.run(50);
    machine.run(50);
    assert!(!is_sounding(&machine));
}

#[test]
fn the_clock_lasts_two_minutes_with_a_click_each_second() {
    for (setup, hz) in [(Setup::new(), TS2068_HZ), (Setup::model("tc2068"), PAL_HZ)] {
        let mut machine = menu(&setup);
        play(&mut machine);
        let start = machine.counts.runs;
        let clicks = onsets(&mut machine, (119.5 * hz) as usize);
        let clicks: Vec<_> = clicks.into_iter().filter(|&frame| frame > 20).collect();
        assert_eq!(clicks.len(), 119);
        for (second, &frame) in (1..).zip(&clicks) {
            let error = frame as f64 / hz - f64::from(second);
            assert!(error.abs() < 0.2, "click {second} is {error} s out");
        }
        machine.wait_until("the end", 100, |machine| {
            clock(&Lettering::of(machine)) == "2:00.0"
        });
        let seconds = (machine.counts.runs - start) as f64 / hz;
        assert!((seconds - 120.0).abs() < 0.25, "{seconds} s");
        machine.run(30);
        machine.run(30);
        assert!(is_sounding(&machine), "the end signal");
    }
}

#[test]
fn the_clock_shows_every_tenth() {
    let mut machine = menu(&Setup::new());
    play(&mut machine);
    machine.run(59 * 60);
    let mut shown = Vec::new();
    for _ in 0..150 {
        machine.run(1);
        shown.push(clock(&Lettering::of(&machine)));
    }
    let mut shown = shown.iter();
    for tenth in 592..=610 {
        let time = format!("{}:{:02}.{}", tenth / 600, tenth / 10 % 60, tenth % 10);
        assert!(shown.any(|seen| *seen == time), "{time}");
    }
}

#[test]
fn common_letters_come_up_four_times_as_often_as_rare_ones() {
    const GRIDS: usize = 40;
    let mut machine = menu(&Setup::new());
    let at_the_menu = machine.save_state();
    let mut letters = String::new();
    for delay in 0..GRIDS {
        assert!(machine.load_state(&at_the_menu));
        machine.run(delay);
        press(&mut machine, &[A]);
        wait_for_prompt(&mut machine, RUNNING);
        letters += &grid(&Lettering::of(&machine));
    }
    let groups = [("ETAONRISH", 4.0), ("DLFCMUGYPW", 2.0), ("BVKXJQZ", 1.0)];
    let count = |set: &str, weight: f64| {
        let counted = letters.matches(|letter| set.contains(letter)).count();
        (counted, (GRIDS * 36 * set.len()) as f64 * weight / 63.0)
    };
    assert_by_chance("groups", groups.map(|(set, weight)| count(set, weight)));
    let each = groups
        .iter()
        .flat_map(|&(set, weight)| (0..set.len()).map(move |at| count(&set[at..=at], weight)));
    assert_by_chance("letters", each);
}

#[test]
fn quick_taps_on_either_pad_and_the_keyboard_each_move_one_item() {
    let mut machine = menu(&Setup::new());
    let chosen = |machine: &mut Machine| {
        settle(machine);
        (0..5).position(|item| machine.attribute(3 + 4 * item, 4) == CHOSEN)
    };
    press(&mut machine, &[Down; 13]);
    assert_eq!(chosen(&mut machine), Some(0));
    for _ in 0..7 {
        machine.tap_on(1, Up, TAP);
    }
    assert_eq!(chosen(&mut machine), Some(3));
    machine.press_keys(&[Key::UP]);
    assert_eq!(chosen(&mut machine), Some(2));
    machine.type_text("s");
    wait_for_headline(&mut machine, 0, "SCORING");
}

#[test]
fn the_back_up_verifies_and_runs() {
    for setup in both_firmwares() {
        let mut machine = menu(&setup);
        start_saving(&mut machine);
        wait_for_cubes(&mut machine, 9, "SAVED");
        press(&mut machine, &[A]);
        wait_for_prompt(&mut machine, MENU);

        let copy = saved_file(&machine, "tap");
        let mut copy = setup.content("copy.tap", &copy);
        copy.wait_for_text("by Ralph Hammer", LOADING);
    }
}

#[test]
fn breaking_into_the_back_up_returns_to_the_menu() {
    for setup in both_firmwares() {
        let mut machine = menu(&setup.real_time_loading());
        start_saving(&mut machine);
        machine.run(700);
        machine.tap(Button::R2, 20);
        wait_for_cubes(&mut machine, 7, "FAILED");
        press(&mut machine, &[A]);
        wait_for_prompt(&mut machine, MENU);
    }
}

#[test]
fn the_printout_is_the_grid_and_the_points() {
    for setup in both_firmwares() {
        let mut machine = menu(&setup);
        play(&mut machine);
        let letters = grid(&Lettering::of(&machine));
        stop_early(&mut machine);
        press(&mut machine, &[Down, A]);
        machine.wait_for_text(GO_ON, 2000);
        machine.wait_until("the page", 2000, |machine| machine.has_said("printout"));
        let screen = Lettering::of(&machine);
        assert_eq!(grid(&screen), letters);
        assert_points(&machine, 21);

        let page = saved_file(&machine, "png");
        let mut decoder = png::Decoder::new(std::io::Cursor::new(page));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut shades = vec![0; reader.output_buffer_size().unwrap()];
        let page = reader.next_frame(&mut shades).unwrap();
        assert_eq!((page.width, page.height), (256, 176));
        for (dot, shade) in shades.chunks(page.color_type.samples()).enumerate() {
            let is_ink = screen.dots(dot % 256, dot / 256) >= 0x80;
            assert_eq!(shade[0] < 0x80, is_ink, "dot {dot}");
        }
    }
}

fn saved_file(machine: &Machine, extension: &str) -> Vec<u8> {
    let files = fs::read_dir(machine.save_folder()).unwrap();
    let mut paths = files.map(|file| file.unwrap().path());
    let path = paths.find(|path| path.extension().is_some_and(|end| end == extension));
    fs::read(path.expect("the file is in the save folder")).unwrap()
}
