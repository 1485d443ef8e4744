//! No button pauses a game, or ends it.

use super::*;

#[test]
fn a_joystick_that_is_read_gets_no_keys_beside_it() {
    let controls = on_kempston() + &on_key('7', "up") + &on_key('0', "quit");
    assert_plays(&mut game(&spectrum(), "", &[controls]), 0);
}

#[test]
fn a_blow_that_keeps_the_game_busy_is_no_pause() {
    let blow = "ld b,12\nswing: halt\n ld a,b\n ld (4889h),a\n djnz swing\n inc (ix+2)";
    let controls = on_keys("QAOP") + &on_key_do('M', "strike", blow);
    let machine = game(&spectrum(), "", &[controls]);
    assert!(machine.has_said("right P, fire M"), "{:?}", machine.said());
}

#[test]
fn a_stray_button_does_not_pause_a_game_but_can_end_a_pause() {
    const IS_PAUSED: u16 = 0x9012;
    let wait = |name, branch| format!("{name}: ld a,7Fh\n in a,(254)\n rra\n jr {branch},{name}\n");
    let waits = [("held", "nc"), ("free", "c"), ("again", "nc")].map(|(name, it)| wait(name, it));
    let pause = format!("ld hl,{IS_PAUSED}\n inc (hl)\n{} dec (hl)", waits.concat());
    let controls = on_keys("QAOPM") + &on_key_do('_', "rest", &pause) + SPECK;
    let mut machine = game(&spectrum(), "", &[controls]);
    machine.tap(Button::Y, 8);
    assert_eq!(machine.peek(IS_PAUSED), 0);

    machine.set_key(Key::SPACE, true);
    machine.run(8);
    machine.set_key(Key::SPACE, false);
    machine.run(25);
    assert_eq!(machine.peek(IS_PAUSED), 1);
    machine.tap(Button::Y, 8);
    assert_eq!(machine.peek(IS_PAUSED), 0);
}

#[test]
fn no_stray_button_pauses_a_game_whose_picture_is_still() {
    for (key, button) in [('_', Button::Y), ('$', Button::R), ('^', Button::L2)] {
        for controls in [on_keys("QAOPM"), on_kempston()] {
            let mut machine = game(&spectrum(), "", &[controls + &on_key(key, "pause")]);
            machine.tap(button, 8);
            assert_plays(&mut machine, 0);
        }
    }
}

#[test]
fn a_shift_that_pauses_in_a_way_that_no_trial_shows_is_not_sent_either() {
    for (key, button) in [('$', Button::R), ('^', Button::L2)] {
        let pause = on_key_do(key, "later", &format!("ld a,1\n ld ({HAS_QUIT}),a"));
        let mut machine = game(&spectrum(), "", &[on_keys("QAOPM") + &pause]);
        machine.tap(button, 8);
        assert_plays(&mut machine, 0);
    }
}

#[test]
fn a_pause_that_keeps_a_long_tune_going_is_still_a_pause() {
    let tune = format!(
        "jr past\n tune: {} ret\n past: call tune\n",
        "nop\n".repeat(100)
    );
    let pause = on_key_do('_', "rest", "halt\n call tune\n jr rest");
    let controls = tune + &on_keys("QAOP") + &pause + SPECK;
    for button in [Button::A, Button::Y] {
        let mut machine = game(&spectrum(), "", std::slice::from_ref(&controls));
        assert_goes_on_after(&mut machine, button);
    }
}

#[test]
fn a_pause_that_the_game_takes_from_the_roms_scan_is_kept_off_the_pad() {
    let controls = on_keys("WSAD") + "ld a,(5C08h)\n cp 32\n call z,pause\n";
    for button in [Button::A, Button::Y] {
        let mut machine = game(&spectrum(), "", std::slice::from_ref(&controls));
        assert_goes_on_after(&mut machine, button);
    }
}

#[test]
fn a_pause_that_goes_round_the_same_loop_as_play_is_not_taken_for_fire() {
    const IS_PAUSED: u16 = 0x9012;
    let pause = format!("ld a,1\n ld ({IS_PAUSED}),a\n ld (4000h),a\n ld (4001h),a\n ld (4002h),a");
    let steering = format!(
        "ld a,({IS_PAUSED})\n or a\n jr nz,rest\n {} rest:\n",
        on_keys("WSAD")
    );
    for (key, button) in [('L', Button::A), ('_', Button::A), ('_', Button::Y)] {
        let controls = steering.clone() + &on_key_do(key, "halts", &pause);
        assert_goes_on_after(&mut game(&spectrum(), "", &[controls]), button);
    }
}

/// Code that quits once the key has been down for four laps, which is longer than a trial.
fn on_long_press(key: char) -> String {
    on_key_do(
        key,
        "held",
        "ld hl,9012h\n inc (hl)\n bit 2,(hl)\n jp nz,quit",
    )
}

#[test]
fn a_key_that_quits_only_when_it_is_held_is_on_no_button() {
    let mut machine = game(&spectrum(), "", &[on_keys("QAOP") + &on_long_press('_')]);
    for button in [Button::A, Button::Y] {
        machine.tap(button, 40);
        assert_goes_on_after(&mut machine, button);
    }
}

#[test]
fn the_same_goes_for_space_beside_a_joystick() {
    let mut machine = game(&spectrum(), "", &[on_kempston() + &on_long_press('_')]);
    machine.tap(Button::Y, 40);
    assert_plays(&mut machine, 0);
}
