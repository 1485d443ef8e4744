//! Keys that the player has just given to a game.

use super::*;

/// The player types these keys while the game waits, and then it begins.
fn after_typing(keys: &str, controls: String) -> Machine {
    let controls = code_in(0xB0..0xB8) + &controls;
    let title = format!("{QUICK_REPEAT} title: halt\n ld a,({BEGINS})\n or a\n jr z,title\n");
    let mut machine = game(&spectrum(), &title, &[controls]);
    machine.type_text(keys);
    machine.poke(BEGINS, 1);
    machine.poke_bytes(0x5800, &[0x28; 768]);
    machine.run(TWO_SECONDS);
    machine
}

#[test]
fn a_game_that_scans_the_keyboard_is_tried_with_the_keys_that_were_chosen() {
    assert_plays(&mut after_typing("2ujerb1", on_last_key("ujerb")), 0);
}

#[test]
fn the_keys_for_a_ladder_are_those_that_were_chosen_beside_left_and_right() {
    let controls = on_key('J', "left") + &on_key('K', "right") + &on_key('V', "shoot");
    // Menus ask in different orders, but a player puts up above down.
    for typed in ["tgjkv", "jktgv", "vgtkj"] {
        let machine = after_typing(typed, controls.clone());
        let notice = "up T, down G, left J, right K, fire V";
        assert!(machine.has_said(notice), "{typed}: {:?}", machine.said());
    }
}

#[test]
fn fire_is_the_key_that_was_chosen_after_the_directions() {
    for (typed, fire) in [("edjkrb", 'R'), ("edjkbr", 'B')] {
        let weapons =
            on_key_do('R', "rifle", "ld (9014h),a") + &on_key_do('B', "bomb", "ld (9016h),a");
        let machine = after_typing(typed, on_keys("EDJK") + &weapons);
        assert!(
            machine.has_said(&format!("right K, fire {fire}")),
            "{:?}",
            machine.said()
        );
    }
}

#[test]
fn what_chosen_keys_do_outranks_the_order_in_which_they_were_typed() {
    assert_plays(&mut after_typing("edjkv", on_keys("KJDEV")), 0);
}

#[test]
fn a_players_name_is_not_taken_for_a_choice_of_keys() {
    assert_plays(&mut after_typing("pamela", on_keys("QAOPM")), 0);
}

#[test]
fn with_nothing_to_shoot_the_key_that_was_chosen_next_is_no_fire() {
    let mut machine = after_typing("edjkv", on_keys("EDJK") + &on_key('V', "pause"));
    assert_goes_on_after(&mut machine, Button::A);
}
