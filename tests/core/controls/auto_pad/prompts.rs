//! The on-screen keyboard's marks lead through menus.

use super::*;

#[test]
fn three_presses_lead_from_a_prompt_to_play() {
    let mut machine = with_menu();
    for button in [Button::Select, Button::A, Button::Select] {
        machine.tap(button, 4);
        machine.run(15);
    }
    machine.run(TWO_SECONDS);
    assert_plays(&mut machine, 0);
}

#[test]
fn the_keyboard_opens_on_the_choice_that_leads_to_most_though_it_shows_nothing_yet() {
    let steps = String::from_iter((0..40).map(|it| format!("jr step{it}\n ds 8\nstep{it}:\n")));
    let keys = [('1', "mark"), ('2', "mark"), ('4', "start")].map(|(key, it)| on_key(key, it));
    let menu = format!(
        "menu: {} jp menu\n mark: ld (5800h),a\n ret\n start: pop hl\n{steps} ld b,30\n dull: halt\n djnz dull\n",
        keys.concat() + &on_key_do('3', "help", "jr help")
    );
    let mut machine = game(&spectrum(), &menu, &[on_keys("QAOP_")]);
    for button in [Button::Select, Button::A, Button::Select] {
        machine.tap(button, 4);
        machine.run(20);
    }
    machine.run(TWO_SECONDS);
    assert_plays(&mut machine, 0);
}

#[test]
fn the_first_push_steers_a_basic_game_that_looks_much_like_its_prompt() {
    const COLUMN: u16 = 40000;
    for delay in [1, 20, 200] {
        let mut machine = Setup::model("48k").listing(
            r#"10 PRINT "Press J to play"
               20 IF INKEY$<>"j" THEN GO TO 20
               30 CLS: LET x=15
               40 LET a=x: LET k$=INKEY$: LET x=x+(k$="c")-(k$="a")
               50 IF a<>x THEN PRINT AT 9,a;" "
               60 PRINT AT 9,x;"O": POKE 40000,x: GO TO 40"#,
        );
        machine.wait_for_text("Press J", TWO_SECONDS);
        machine.run(delay);
        for (button, frames) in [
            (Button::Select, TWO_SECONDS),
            (Button::A, 15),
            (Button::Select, TWO_SECONDS),
        ] {
            machine.tap(button, 4);
            machine.run(frames);
        }
        assert_eq!(machine.peek(COLUMN), 15);
        machine.tap(Button::Left, 8);
        assert!(machine.peek(COLUMN) < 15, "after {delay} frames");
    }
}

#[test]
fn the_keyboards_cursor_goes_straight_among_the_keys_that_do_something() {
    let mut machine = with_menu();
    let colour = machine.peek(0x5800);
    for button in [Button::Select, Button::Left, Button::A] {
        machine.tap(button, 4);
        machine.run(15);
    }
    // T is bit 4 of its half-row.
    assert_eq!(machine.peek(0x5800) & 0x1F, 0x0F, "it was {colour}");
}

/// Keys 1 to 5 each mark a cell of their own, and 0 starts the game after a blank second.
fn numbered_menu() -> String {
    let choices = ('1'..='5').map(|key| {
        let code = format!("ld hl,4000h+40h*{key}\n ld (hl),255");
        on_key_do(key, &format!("choice{key}"), &code)
    });
    format!(
        "menu: {}{} jp menu\n start: pop hl\n ld b,50\n dull: halt\n djnz dull\n",
        String::from_iter(choices),
        on_key('0', "start")
    )
}

#[test]
fn fire_still_starts_a_game_whose_choices_lie_where_a_joystick_would() {
    let mut machine = game(&spectrum(), &numbered_menu(), &[on_keys("QAOP_")]);
    machine.tap(Button::Down, TWO_SECONDS);
    machine.tap(Button::A, 4);
    machine.run(2 * TWO_SECONDS);
    assert_plays(&mut machine, 0);
}

#[test]
fn the_key_that_starts_is_found_behind_a_tune_that_any_key_stops() {
    let tune = "tune: xor a\n in a,(254)\n cpl\n and 31\n jr z,tune\n";
    let mut machine = game(
        &spectrum(),
        &(tune.to_owned() + &numbered_menu()),
        &[on_keys("QAOP_")],
    );
    for (button, frames) in [
        (Button::Select, 60),
        (Button::A, 4),
        (Button::Select, 2 * TWO_SECONDS),
    ] {
        machine.tap(button, 4);
        machine.run(frames);
    }
    assert_plays(&mut machine, 0);
}
