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
