//! The pad follows a game from scene to scene, within its budget.

use super::*;
use crate::controls::descriptor;
use crate::states::layout;

#[test]
fn a_joystick_that_is_not_read_during_a_jump_gets_no_keys_then() {
    const JUMPS: u16 = 0x9012;
    let controls = format!(
        "ld a,({JUMPS})\n or a\n jr nz,aloft\n{}aloft:\n",
        on_kempston()
    );
    let controls = controls + &on_key('H', "pause") + &on_key('7', "quit");
    let mut machine = game(&spectrum(), "", &[controls]);
    machine.poke(JUMPS, 1);
    for _ in 0..10 {
        effect(&mut machine, 0, Button::Right);
    }
    machine.poke(JUMPS, 0);
    assert_plays(&mut machine, 0);
}

#[test]
fn fire_stays_in_a_room_where_it_does_nothing() {
    const ROOM: u16 = 0x9012;
    let fire = on_key('J', "shoot");
    let unarmed = on_key_do('_', "nothing", "ld (9014h),a");
    let controls = format!(
        "{}ld a,({ROOM})\n or a\n jr nz,other\n{fire}jr done\nother: {unarmed}done:\n",
        on_keys("QAOP")
    );
    let mut machine = game(&spectrum(), "", &[controls]);
    effect(&mut machine, 0, Button::Right);
    machine.poke(ROOM, 1);
    machine.poke_bytes(0x5800, &[0x30; 768]);
    machine.run(TWO_SECONDS);
    assert_eq!(
        descriptor(&machine, 0, Button::A).unwrap(),
        "Joystick fire (J)"
    );
}

#[test]
fn a_joystick_that_only_the_title_takes_does_not_hide_the_keys() {
    let title = format!(
        "{QUICK_REPEAT} title: halt\n in a,(31)\n or a\n jr z,idle\n{}
         idle: ld a,(9012h)\n or a\n jr z,title\n",
        code_in(0xA0..0xA8)
    );
    let controls = format!("in a,(31)\n{}{}", code_in(0xB0..0xB4), on_last_key("kmzxl"));
    let mut machine = game(&spectrum(), &title, &[controls]);
    assert!(machine.has_said("the joystick"), "{:?}", machine.said());
    machine.poke(0x9012, 1);
    machine.tap(Button::Start, 2);
    machine.poke_bytes(0x5800, &[0x28; 768]);
    machine.run(TWO_SECONDS);
    assert_plays(&mut machine, 0);
}

#[test]
fn pushing_a_dead_pad_brings_trials_however_many_have_been_in_vain() {
    const IS_PLAYING: u16 = 0x9012;
    const SCREENS: u8 = 12;
    let mask = format!("ld hl,5C08h\n ld a,({IS_PLAYING})\n and (hl)\n ld (hl),a\n");
    let mut machine = game(&spectrum(), QUICK_REPEAT, &[mask + &on_last_key("kmzxl")]);
    for screen in 0..SCREENS {
        machine.poke_bytes(0x5800, &[0x28 + 8 * (screen % 2); 768]);
        machine.tap(Button::Left, 30);
    }
    machine.poke(IS_PLAYING, 0xFF);
    for _ in 0..4 {
        machine.tap(Button::Left, 20);
        machine.run(10);
    }
    assert_plays(&mut machine, 0);
}

#[test]
fn keys_that_are_redefined_between_games_are_found_again() {
    const SET: u16 = 0x9012;
    let (first, second) = (on_keys("QAOP_"), on_keys("EDUIC"));
    let controls =
        format!("ld a,({SET})\n or a\n jr nz,other\n{first}jr done\nother: {second}done:\n");
    let mut machine = game(&spectrum(), "", &[controls]);
    for set in [0, 1, 0] {
        machine.poke(SET, set);
        machine.run(TWO_SECONDS);
        assert_plays(&mut machine, 0);
    }
}

#[test]
fn a_game_that_has_been_found_costs_little_however_its_screen_changes() {
    const FRAMES: usize = 1500;
    // The search counts its own work, in frames, near the end of its section.
    let work = |machine: &mut Machine| {
        let state = machine.save_state();
        let end = layout::section(&state, "HLM3").end;
        usize::from(u16::from_be_bytes([state[end - 4], state[end - 3]]))
    };
    // With no key for fire, it is never quite sure.
    let mut machine = game(
        &spectrum(),
        "",
        &[on_keys("ESDF") + &on_key_do('T', "tune", "")],
    );
    let before = work(&mut machine);
    assert!(before > 0 && machine.has_said("left D, right F"));
    for room in 0..FRAMES / 30 {
        machine.poke_bytes(0x5800, &[0x28 + 8 * (room % 2) as u8; 768]);
        machine.tap([Button::Left, Button::Right][room % 2], 10);
        machine.run(20);
    }
    assert!(work(&mut machine) < before + FRAMES / 10);
}

#[test]
fn the_pad_follows_from_menu_to_play_but_not_under_a_held_button() {
    let mut machine = with_menu();
    assert!(!machine.has_said("Pad 1"));
    machine.set_button(0, Button::Right, true);
    machine.type_text("j");
    machine.run(TWO_SECONDS);
    assert_eq!(machine.peek(PLAYERS[0] + 1), START[1]);
    machine.set_button(0, Button::Right, false);
    machine.run(1);
    assert_plays(&mut machine, 0);
}

#[test]
fn play_may_begin_with_no_sign_but_the_end_of_a_tune() {
    let tune = format!("{QUICK_REPEAT} di\n tune: ld a,({BEGINS})\n or a\n jr z,tune\n ei\n");
    let mut machine = game(
        &spectrum(),
        &format!("halt\n{}{tune}", "halt\n".repeat(30)),
        &[on_last_key("qaopm")],
    );
    machine.poke(BEGINS, 1);
    machine.run(TWO_SECONDS);
    assert!(machine.has_said("left O, right P"), "{:?}", machine.said());
}

#[test]
fn the_keys_stay_while_a_lost_life_leaves_only_the_pause() {
    const IS_DYING: u16 = 0x9012;
    let controls = format!(
        "ld a,({IS_DYING})\n or a\n jr z,alive\n dying: halt\n{} jr dying\n alive: {}",
        on_key('X', "pause") + &on_key('C', "quit") + &on_key('V', "quit"),
        on_keys("QAOPM")
    );
    let mut machine = game(&spectrum(), "", &[controls]);
    machine.poke(IS_DYING, 1);
    machine.run(TWO_SECONDS);
    assert_eq!(
        descriptor(&machine, 0, Button::Left).unwrap(),
        "Joystick left (O)"
    );
}

#[test]
fn long_menus_leave_enough_work_for_the_game_that_follows() {
    const PAGES: u8 = 70;
    let controls = code_in(0xB0..0xB8) + &on_last_key("qaopm");
    let menu = format!("{QUICK_REPEAT} title: ld a,({BEGINS})\n or a\n jr z,title\n");
    let mut machine = game(&spectrum(), &menu, &[controls]);
    for page in 0..PAGES {
        machine.poke_bytes(0x5800, &[0x28 + 8 * (page % 2); 768]);
        machine.tap(Button::Start, 4);
        machine.run(30);
    }
    machine.poke(BEGINS, 1);
    machine.poke_bytes(0x5800, &[0x20; 768]);
    machine.run(TWO_SECONDS);
    assert!(machine.has_said("left O, right P"), "{:?}", machine.said());
}
