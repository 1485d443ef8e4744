//! Ralph Hammer's Cube-It as it was published, with default settings and an empty system folder.
//! It needs `SOUND` and `USR 2217`.

use crate::support::*;

fn press(machine: &mut Machine, key: &str, awaited: &str, limit: usize) {
    machine.run(30);
    machine.type_text(key);
    machine.wait_for_text(awaited, limit);
}

fn is_sounding(machine: &Machine) -> bool {
    machine.audio.iter().any(|sample| sample.abs() > 1000)
}

fn grid(machine: &Machine) -> Vec<String> {
    (4..16).map(|row| machine.line(row)).collect()
}

fn at_the_menu() -> Option<Machine> {
    let mut machine = Setup::new().file(test_data("programs/cube-it.tap")?);
    machine.wait_for_text("SEARCHING PARTY", 1000);
    machine.run(60);
    assert!(is_sounding(&machine), "the title has its tones");
    machine.set_key(Key::ENTER, true);
    machine.wait_for_text("5. QUIT", 200);
    machine.set_key(Key::ENTER, false);
    Some(machine)
}

#[test]
fn instructions_scoring_and_quit() {
    let Some(mut machine) = at_the_menu() else {
        return;
    };
    press(&mut machine, "1", "Press Any Key", 200);
    press(&mut machine, "x", "FOR EXAMPLE", 200);
    machine.wait_for_text("Press Any Key", 100);
    press(&mut machine, "x", "SELECT M, P, OR Q", 200);
    press(&mut machine, "m", "5. QUIT", 200);
    press(&mut machine, "2", "SELECT M, P, OR Q", 200);
    assert!(machine.shows("POINT VALUE"));
    press(&mut machine, "m", "5. QUIT", 200);
    press(&mut machine, "5", "SO LONG", 500);
    assert!(is_sounding(&machine), "it ends with a sweep and a burst");
    machine.wait_for_text("9 STOP statement, 1180:2", 20);
}

#[test]
fn a_game_is_timed_redrawn_and_printed() {
    let Some(mut machine) = at_the_menu() else {
        return;
    };
    press(&mut machine, "3", "0:0", 1500);
    let dealt = grid(&machine);
    assert!(dealt.concat().chars().any(|it| it.is_ascii_uppercase()));
    machine.run(7000);
    machine.wait_for_text("TIME IS UP", 1500);
    machine.wait_for_text("<M> MAIN MENU", 300);
    press(&mut machine, "r", "<C>OPY", 1000);
    assert_eq!(grid(&machine), dealt);
    machine.run(30);
    machine.type_text("c");
    machine.wait_until("a printout", 3000, |it| it.has_said(".png"));
    press(&mut machine, "m", "5. QUIT", 200);
}

#[test]
fn a_back_up_is_saved_and_verified() {
    let Some(mut machine) = at_the_menu() else {
        return;
    };
    press(&mut machine, "4", "Start tape", 100);
    press(&mut machine, "x", "press a key to verify", 1000);
    press(&mut machine, "x", "SEARCHING PARTY", 1000);
}
