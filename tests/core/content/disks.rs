//! The frontend's disk control.

use super::assert_said;
use crate::support::*;

/// Side A has a program that loads one byte after each key, for ever.
fn two_sides(setup: Setup) -> Machine {
    let program = tap::listing("10 PRINT \"ready\"\n20 PAUSE 0: LOAD \"\" CODE : GO TO 20");
    let setup = setup.beside("a.tap", &[program, tap::code("a", 40000, &[11])].concat());
    let setup = setup.beside("b.tap", &tap::code("b", 40001, &[22]));
    let mut machine = setup.content("game.m3u", b"a.tap\nb.tap|Levels\n");
    machine.wait_for_text("ready", 50);
    machine
}

fn load_byte(machine: &mut Machine, address: u16, value: u8) {
    machine.tap(Button::A, 6);
    machine.wait_until("the byte", 50, |it| it.peek(address) == value);
}

#[test]
fn the_second_side_loads_without_a_reset_in_old_and_new_frontends() {
    for setup in [Setup::new(), Setup::new().frontend(|it| it.old())] {
        let mut machine = two_sides(setup);
        load_byte(&mut machine, 40000, 11);
        assert!(machine.disks().unwrap().swap_to(1));
        load_byte(&mut machine, 40001, 22);
        assert_eq!(machine.peek(40000), 11);
    }
}

#[test]
fn the_door_follows_the_libretro_contract() {
    let mut machine = two_sides(Setup::new());
    let mut disks = machine.disks().unwrap();
    assert_eq!(
        (disks.count(), disks.index(), disks.ejected()),
        (2, 0, false)
    );
    let labels = [0, 1, 2].map(|index| disks.label(index));
    assert_eq!(labels, [Some("a".into()), Some("Levels".into()), None]);
    assert!(!disks.set_index(1), "the door is shut");
    assert!(disks.set_ejected(true) && disks.ejected());
    assert_eq!(disks.index(), 0);
    assert!(disks.swap_to(9));
    assert_eq!((disks.index(), disks.ejected()), (2, false));
    assert!(disks.set_ejected(true) && disks.set_index(1) && disks.replace(0, None));
    assert_eq!((disks.count(), disks.index()), (1, 0));
    assert_eq!(disks.label(0).unwrap(), "Levels");
}

#[test]
fn a_state_puts_its_own_side_back() {
    let mut machine = two_sides(Setup::new());
    let state = machine.save_state();
    machine.disks().unwrap().swap_to(1);
    assert!(machine.load_state(&state));
    assert_eq!(machine.disks().unwrap().index(), 0);
    load_byte(&mut machine, 40000, 11);
}

#[test]
fn a_tape_can_be_added_and_a_reset_starts_it_on_its_own_machine() {
    let setup = Setup::new().beside("new (128K).bas", b"10 PRINT \"added\"");
    let mut machine = setup.beside("a.scr", &[1; 6912]).boot();
    let folder = machine.content_folder();
    let mut disks = machine.disks().unwrap();
    assert!(disks.set_ejected(true) && disks.add());
    assert!(!disks.replace(0, Some(&folder.join("a.scr"))));
    assert!(disks.replace(0, Some(&folder.join("new (128K).bas"))) && disks.swap_to(0));
    assert_said(&machine, "Only a tape or a listing");
    machine.reset();
    machine.wait_for_text("added", 50);
    assert_said(&machine, "ZX Spectrum 128K");
}
