//! Which keys a game is found to have.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::controls::descriptor;

#[test]
fn familiar_layouts_are_found_and_announced_once() {
    for keys in [
        "QAOP_H0", "WSADMP0", "KMZX#H7", "76580HQ", "REQWT_0", "43125H0",
    ] {
        assert_plays(&mut keyed(&spectrum(), keys), 0);
    }
    let mut machine = keyed(&Setup::model("128k"), "QAOPMH0");
    machine.run(500);
    let notices = machine
        .said()
        .into_iter()
        .filter(|it| it.starts_with("Pad"));
    assert_eq!(
        Vec::from_iter(notices),
        ["Pad 1: up Q, down A, left O, right P, fire M"]
    );
    assert_eq!(
        descriptor(&machine, 0, Button::Left).unwrap(),
        "Joystick left (O)"
    );
}

#[test]
fn what_the_keys_do_outranks_what_they_usually_do() {
    for keys in ["AQPO_H0", "OPQA_H0", "67890HQ"] {
        assert_plays(&mut keyed(&spectrum(), keys), 0);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(0x9AD),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_keys_are_found_and_none_pauses_or_quits(
        keys in Just(Vec::from_iter(MATRIX.chars())).prop_shuffle(),
    ) {
        assert_plays(&mut keyed(&spectrum(), &String::from_iter(&keys[..7])), 0);
    }
}

#[test]
fn a_joystick_that_is_read_and_ignored_does_not_hide_the_keys() {
    let controls = "in a,(31)\n ld (9010h),a\n".to_owned() + &on_keys("QAOP_");
    assert_plays(&mut game(&spectrum(), "", &[controls]), 0);
}

#[test]
fn the_second_pad_gets_the_second_players_keys() {
    let mut machine = game(&spectrum(), "", &[on_keys("QAOP_"), on_keys("ESDFG")]);
    assert_plays(&mut machine, 0);
    let buttons = [Button::Up, Button::Right];
    assert_eq!(
        buttons.map(|it| effect(&mut machine, 1, it)),
        [[-1, 0, 0], [0, 1, 0]]
    );
}

#[test]
fn the_time_that_the_rom_takes_over_a_key_is_not_taken_for_the_keys_doing() {
    // A star twinkles beside the player, by the count of instructions.
    let controls = "ld a,r\n ld (4889h),a\n".to_owned() + &on_last_key("kmzxn");
    let mut machine = game(&spectrum(), QUICK_REPEAT, &[controls]);
    machine.run(TWO_SECONDS);
    assert_plays(&mut machine, 0);
}

#[test]
fn a_fire_key_that_shows_nothing_is_the_one_that_is_tested_with_the_directions() {
    let weapons = on_key_do('N', "weapon", "ld (9012h),a") + &on_key('H', "pause");
    let fire = on_key_do('J', "loose", "inc (ix+2)");
    let controls = weapons + &on_keys("ESDF") + &fire;
    assert_plays(&mut game(&spectrum(), "", &[controls]), 0);
}

#[test]
fn a_long_table_of_keys_is_read_to_its_end() {
    let entry = |(key, action): (char, &str)| {
        let place = MATRIX.find(key).unwrap();
        format!(
            "db {},{}\n dw {action}\n",
            !(1_u8 << (place / 5)),
            1 << (place % 5)
        )
    };
    let actions = ["nothing"; 12]
        .into_iter()
        .chain(["up", "down", "left", "right", "shoot"]);
    let table = String::from_iter("TYUGHJKLVBNCQAOP_".chars().zip(actions).map(entry));
    let controls = format!(
        "ld hl,table
         ld b,17
   next: ld a,(hl)
         inc hl
         in a,(254)
         and (hl)
         inc hl
         ld e,(hl)
         inc hl
         ld d,(hl)
         inc hl
         call z,go
         djnz next
         jr done
     go: push de
nothing: ret
  table: {table}
   done:\n"
    );
    assert_plays(&mut game(&spectrum(), "", &[controls]), 0);
}

#[test]
fn a_usual_layout_is_completed_when_one_direction_is_not_being_tested() {
    let controls = on_keys("QA") + &on_key('P', "right");
    let machine = game(&spectrum(), "", &[controls]);
    assert!(machine.has_said("left O, right P"), "{:?}", machine.said());
}

#[test]
fn keys_that_one_routine_tests_by_a_mask_in_memory_are_all_found() {
    let call = |(key, action): (char, &str)| {
        let place = MATRIX.find(key).unwrap();
        let (port, mask) = (!(1_u8 << (place / 5)), 1 << (place % 5));
        format!("ld a,{mask}\n ld (mask+1),a\n ld a,{port}\n call test\n call z,{action}\n")
    };
    let calls = "EDYUI"
        .chars()
        .zip(["up", "down", "left", "right", "shoot"]);
    let routine = "jr done\ntest: in a,(254)\nmask: and 0\n ret\ndone:\n";
    let controls = String::from_iter(calls.map(call)) + routine;
    assert_plays(&mut game(&spectrum(), "", &[controls]), 0);
}

#[test]
fn usual_keys_are_not_swapped_because_the_ground_goes_with_the_player() {
    let controls = on_key_do('O', "west", "ld hl,4001h\n ld de,4000h\n ld bc,7FFh\n ldir")
        + &on_key_do('P', "east", "ld hl,47FEh\n ld de,47FFh\n ld bc,7FFh\n lddr");
    let scenery = "ld hl,0\n ld de,4000h\n ld bc,800h\n ldir\n";
    let machine = game(&spectrum(), scenery, &[controls + &on_keys("QA")]);
    assert!(machine.has_said("left O, right P"), "{:?}", machine.said());
}

#[test]
fn keys_behind_a_test_of_many_rows_at_once_are_told_apart() {
    let any_letter = "ld a,18h\n in a,(254)\n cpl\n and 31\n jr z,done\n ld b,200\n djnz $\n";
    let controls = format!("{any_letter}{}done:\n", on_keys("QAOPM"));
    assert_plays(&mut game(&spectrum(), "", &[controls]), 0);
}

#[test]
fn a_usual_layout_serves_where_every_key_changes_the_whole_screen() {
    let flash = "ld hl,5800h\n ld de,5801h\n ld bc,127\n inc (hl)\n ldir";
    let keys = ["w", "s", "a", "d"].map(|name| {
        on_key_do(
            name.to_uppercase().parse().unwrap(),
            &format!("go_{name}"),
            flash,
        )
    });
    let machine = game(&spectrum(), "", &[keys.concat()]);
    assert!(
        machine.has_said("up W, down S, left A, right D"),
        "{:?}",
        machine.said()
    );
}

/// Code that gathers these keys in one byte, as a Kempston joystick would give them, and obeys that.
fn as_kempston(keys: &str) -> String {
    const BYTE: u16 = 0x9020;
    let jobs = [
        ("up", 3),
        ("down", 2),
        ("left", 1),
        ("right", 0),
        ("shoot", 4),
    ];
    let gather = keys
        .chars()
        .zip(jobs)
        .map(|(key, (job, bit))| on_key_do(key, &format!("note_{job}"), &format!("set {bit},d")));
    let obey = jobs.map(|(job, bit)| format!("ld a,({BYTE})\n bit {bit},a\n call nz,{job}\n"));
    let (gather, obey) = (String::from_iter(gather), obey.concat());
    format!("ld d,0\n{gather}ld a,d\n ld ({BYTE}),a\n{obey}")
}

#[test]
fn fire_is_the_key_that_the_game_keeps_with_its_directions() {
    let bomb = on_key_do('_', "bomb", "ld a,255\n ld (4889h),a");
    let controls = bomb + &on_key('H', "pause") + &as_kempston("QAOPJ");
    assert_plays(&mut game(&spectrum(), "", &[controls]), 0);
}

#[test]
fn keys_that_show_nothing_are_told_by_the_variables_that_they_change() {
    // The second player is never drawn. No habit speaks for these keys, and they lie the wrong way round.
    let controls = format!(
        "ld ix,{}\n{}ld ix,{}\n",
        PLAYERS[1],
        as_kempston("CRYDJ"),
        PLAYERS[0]
    );
    let machine = game(&spectrum(), "", &[controls]);
    let notice = "up C, down R, left Y, right D, fire J";
    assert!(machine.has_said(notice), "{:?}", machine.said());
}

#[test]
fn a_row_of_keys_is_one_control() {
    let rows = [("QETUO", "left"), ("WRYIP", "right"), ("ZXCVBNM", "shoot")];
    let controls = rows
        .iter()
        .flat_map(|(keys, job)| keys.chars().map(|key| on_key(key, job)));
    let mut machine = game(&spectrum(), "", &[controls.collect()]);
    assert_eq!(
        effects(&mut machine, 0),
        [[0; 3], [0; 3], [0, -1, 0], [0, 1, 0], [0, 0, 1]],
        "{:?}",
        machine.said()
    );
}

#[test]
fn a_usual_pair_is_passed_over_if_both_of_its_keys_go_one_way() {
    let controls = on_key('P', "left") + &on_keys("QAOLM");
    assert_plays(&mut game(&spectrum(), "", &[controls]), 0);
}

#[test]
fn a_key_that_the_game_reads_and_cannot_use_yet_is_still_a_control() {
    // Each key is noted, and long afterwards all but left and up are dropped.
    let gather = "AOPQ".chars().map(|key| {
        let place = MATRIX.find(key).unwrap();
        let (port, mask) = (!(1_u8 << (place / 5)), 1 << (place % 5));
        format!("ld a,{port}\n in a,(254)\n and {mask}\n sub 1\n rl d\n")
    });
    let controls = String::from_iter(gather)
        + "ld b,60\n djnz $\n ld a,d\n and 5\n ld d,a\n bit 2,d\n call nz,left\n bit 0,d\n call nz,up\n";
    let machine = game(&spectrum(), "", &[controls]);
    let notice = "up Q, down A, left O, right P";
    assert!(machine.has_said(notice), "{:?}", machine.said());
}

#[test]
fn a_key_that_only_draws_beside_the_player_shows_its_way_by_where_it_draws() {
    let ways = [
        ('C', "north", "486Ah"),
        ('2', "south", "48AAh"),
        ('T', "east", "488Bh"),
        ('N', "west", "4889h"),
    ];
    let controls = ways.map(|(key, name, cell)| {
        let code = format!("ld hl,{cell}\n{}", "ld (hl),255\n inc h\n".repeat(8));
        on_key_do(key, name, &code)
    });
    let machine = game(
        &spectrum(),
        "",
        &[controls.concat() + &on_key('_', "shoot")],
    );
    assert!(
        machine.has_said("up C, down 2, left N, right T"),
        "{:?}",
        machine.said()
    );
}

#[test]
fn the_players_own_choices_outrank_it() {
    let sinclair_quits = "QAOP_H0";
    let mut off = keyed(
        &spectrum().option("ts2068_auto_pad", "disabled"),
        sinclair_quits,
    );
    assert_eq!(effect(&mut off, 0, Button::Left), [0; 3]);
    effect(&mut off, 0, Button::A);
    assert_eq!(off.peek(HAS_QUIT), 1);

    let mut optioned = keyed(&spectrum().option("ts2068_pad1_left", "p"), sinclair_quits);
    assert_eq!(effect(&mut optioned, 0, Button::Left), [0, 1, 0]);

    let mut plugged = keyed(&spectrum(), "AQPO_");
    let types = &plugged.declared.controllers[0];
    let qaop = types
        .iter()
        .find(|(name, _)| name.contains("Q, A, O, P"))
        .unwrap()
        .1;
    plugged.plug(0, qaop);
    assert_eq!(effect(&mut plugged, 0, Button::Left), [0, 1, 0]);
}

#[test]
fn a_game_that_picks_out_its_pause_and_its_quit_may_scan_for_the_rest() {
    let controls = on_key('Y', "pause") + &on_key('U', "quit") + &on_last_key("qaopm");
    assert_plays(&mut game(&spectrum(), QUICK_REPEAT, &[controls]), 0);
}

/// Code that first asks whether any of the first keys of a half-row is down, and much later which.
fn on_any_then_which(port: u8, actions: &[&str]) -> String {
    let bits = (1 << actions.len()) - 1;
    let tests =
        (actions.iter().enumerate()).map(|(bit, it)| format!("bit {bit},e\n call z,{it}\n"));
    format!(
        "jr first
   read: ld a,{port}
         in a,(254)
         ret
  first: call read
         cpl
         and {bits}
         jr z,none
         xor a
         ld b,200
         djnz $
         call read
         ld e,a
         {}
   none:\n",
        String::from_iter(tests)
    )
}

#[test]
fn two_keys_that_are_tested_as_one_are_both_tried() {
    // The player stands with a wall to the left.
    let controls =
        on_keys("QA") + &on_any_then_which(0xDF, &["right", "bump"]) + "jr on\n bump: ret\n on:\n";
    let mut machine = game(&spectrum(), "", &[controls]);
    assert_eq!(
        effect(&mut machine, 0, Button::Right),
        [0, 1, 0],
        "{:?}",
        machine.said()
    );
}

#[test]
fn a_row_that_is_tested_as_one_is_not_one_control_if_its_keys_go_different_ways() {
    let actions = ["left", "right", "shoot", "up", "down"];
    assert_plays(
        &mut game(&spectrum(), "", &[on_any_then_which(0xFD, &actions)]),
        0,
    );
}

#[test]
fn where_the_bottom_row_turns_the_player_the_next_one_walks_and_the_third_fires() {
    let turn = |name, by| {
        format!(
            "jr past_{name}\n{name}: ld hl,488Ah\n {by} (hl)\n ld hl,9013h\n {by} (hl)\n ret\npast_{name}:\n"
        )
    };
    let rows = [
        ("ZCBM", "port"),
        ("XVN$", "starboard"),
        ("ASDFGHJKL#", "right"),
        ("QWERTYUIOP", "up"),
    ];
    let tests = rows
        .iter()
        .flat_map(|(keys, it)| keys.chars().map(move |key| on_key(key, it)));
    let controls = turn("port", "dec") + &turn("starboard", "inc") + &String::from_iter(tests);
    let machine = game(&spectrum(), "", &[controls]);
    assert!(
        machine.has_said("up A, left Z, right X, fire Q"),
        "{:?}",
        machine.said()
    );
}

#[test]
fn a_jump_with_nothing_to_climb_is_on_up_as_well_as_fire() {
    let controls = on_key('F', "left") + &on_key('G', "right") + &on_key('_', "up");
    let mut machine = game(&spectrum(), "", &[controls]);
    for button in [Button::Up, Button::A] {
        assert_eq!(
            effect(&mut machine, 0, button),
            [-1, 0, 0],
            "{:?}",
            machine.said()
        );
    }
}

#[test]
fn up_is_left_for_the_ladders_when_two_keys_jump_and_the_layout_is_known() {
    let jumps = on_key('Z', "up") + &on_key('M', "up");
    let machine = game(
        &spectrum(),
        "",
        &[on_key('9', "left") + &on_key('0', "right") + &jumps],
    );
    assert!(
        machine.has_said("up 2, down W, left 9, right 0"),
        "{:?}",
        machine.said()
    );
}

#[test]
fn a_game_that_waits_for_one_of_its_controls_is_started_by_the_pad() {
    let wait = format!(
        "wait: {}{} jr wait\n start: pop hl\n",
        on_key('I', "start"),
        on_key('P', "start")
    );
    let mut machine = game(&spectrum(), &wait, &[on_keys("QZIPM")]);
    assert_eq!(
        effect(&mut machine, 0, Button::Right),
        [0, 1, 0],
        "{:?}",
        machine.said()
    );
    machine.run(TWO_SECONDS);
    assert_plays(&mut machine, 0);
}
