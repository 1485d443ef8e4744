//! The automatic pad, against a small game that can be built with any keys.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::states::layout;
use crate::support::*;

/// The half-rows, each from its bit 0. `^` and `$` are the shifts, `#` is ENTER and `_` SPACE.
const MATRIX: &str = "^ZXCVASDFGQWERT1234509876POIUY#LKJH_$MNB";
const TWO_SECONDS: usize = 100;

/// Each player has a row, a column and a count of shots.
const PLAYERS: [u16; 2] = [0x9000, 0x9004];
const HAS_QUIT: u16 = 0x9008;
const START: [u8; 3] = [12, 8, 0];

/// Code that calls `action` if the key is down.
fn on_key(key: char, action: &str) -> String {
    let place = MATRIX.find(key).unwrap();
    let (port, bit) = (!(1_u8 << (place / 5)), place % 5);
    format!("ld a,{port}\n in a,(254)\n bit {bit},a\n call z,{action}\n")
}

fn on_keys(keys: &str) -> String {
    let actions = ["up", "down", "left", "right", "shoot", "pause", "quit"];
    String::from_iter(keys.chars().zip(actions).map(|(key, it)| on_key(key, it)))
}

/// The same for a game that takes the key from the ROM's scan, after `QUICK_REPEAT`.
fn on_last_key(keys: &str) -> String {
    let actions = ["up", "down", "left", "right", "shoot"]
        .iter()
        .zip(keys.bytes());
    let tests = actions.map(|(action, key)| format!("ld a,e\n cp {key}\n call z,{action}\n"));
    format!(
        "ld hl,5C08h\n ld e,(hl)\n ld (hl),0\n{}",
        String::from_iter(tests)
    )
}

const QUICK_REPEAT: &str = "ld hl,0101h\n ld (5C09h),hl\n";

fn on_kempston() -> String {
    let actions = ["right", "left", "down", "up", "shoot"].iter().enumerate();
    String::from_iter(actions.map(|(bit, it)| format!("in a,(31)\n bit {bit},a\n call nz,{it}\n")))
}

/// After `menu`, each player's block moves a cell every four frames, as his `controls` say.
fn game(setup: &Setup, menu: &str, controls: &[String]) -> Machine {
    let turns = controls.iter().zip(PLAYERS).map(|(controls, player)| {
        format!("ld ix,{player}\n xor a\n call draw\n {controls} ld a,255\n call draw\n")
    });
    let source = format!(
        "call 0D6Bh
        ld hl,080Ch
        ld ({0}),hl
        ld h,24
        ld ({1}),hl
        {menu}
  play: halt
        halt
        halt
        halt
        {2}
        jp play
    up: dec (ix+0)
        ret
  down: inc (ix+0)
        ret
  left: dec (ix+1)
        ret
 right: inc (ix+1)
        ret
 shoot: inc (ix+2)
        ld a,(ix+2)
        ld (4000h),a
        ret
  quit: ld a,1
        ld ({HAS_QUIT}),a
        call 0D6Bh
 pause: jr pause
  draw: ld c,a
        ld a,(ix+0)
        and 15
        add a,4
        call 0E9Eh
        ld a,(ix+1)
        and 31
        or l
        ld l,a
        ld b,8
  line: ld (hl),c
        inc h
        djnz line
        ret",
        PLAYERS[0],
        PLAYERS[1],
        String::from_iter(turns)
    );
    let mut machine = setup.content(
        "game.tap",
        &tap::machine_code(0x8000, &assemble(0x8000, &source)),
    );
    machine.run(TWO_SECONDS);
    machine
}

fn keyed(setup: &Setup, keys: &str) -> Machine {
    game(setup, "", &[on_keys(keys)])
}

/// The signs of the changes that a button makes to a player's row, column and shots.
fn effect(machine: &mut Machine, port: usize, button: Button) -> [i8; 3] {
    let place = |machine: &Machine| [0, 1, 2].map(|it| machine.peek(PLAYERS[port] + it));
    let before = place(machine);
    machine.set_button(port, button, true);
    machine.run(8);
    machine.set_button(port, button, false);
    machine.run(5);
    let after = place(machine);
    [0, 1, 2].map(|it| (after[it].wrapping_sub(before[it]) as i8).signum())
}

fn effects(machine: &mut Machine, port: usize) -> [[i8; 3]; 5] {
    let buttons = [
        Button::Up,
        Button::Down,
        Button::Left,
        Button::Right,
        Button::A,
    ];
    buttons.map(|it| effect(machine, port, it))
}

#[track_caller]
fn assert_plays(machine: &mut Machine, port: usize) {
    let expected = [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, 1]];
    assert_eq!(effects(machine, port), expected, "{:?}", machine.said());
    assert_eq!(machine.peek(HAS_QUIT), 0);
}

fn spectrum() -> Setup {
    Setup::model("48k")
}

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
        super::descriptor(&machine, 0, Button::Left).unwrap(),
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
fn a_joystick_that_is_read_gets_no_keys_beside_it() {
    let controls = on_kempston() + &on_key('7', "up") + &on_key('0', "quit");
    assert_plays(&mut game(&spectrum(), "", &[controls]), 0);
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
fn a_basic_game_is_steered_whether_it_names_its_keys_or_their_codes() {
    let named = r#"LET k$=INKEY$: LET y=y+(k$="m")-(k$="k"): LET x=x+(k$="c")-(k$="a")"#;
    let coded = "LET k=CODE INKEY$: LET y=y+(k=97)-(k=113): LET x=x+(k=112)-(k=111)";
    for (model, reading) in [("48k", named), ("48k", coded), ("ts2068", named)] {
        let mut machine = Setup::model(model).listing(&format!(
            "10 CLS: LET y=12: LET x=8
             20 LET a=y: LET b=x: {reading}
             30 IF a<>y OR b<>x THEN PRINT AT a,b;\" \"
             40 PRINT AT y,x;\"O\": POKE 36864,y: POKE 36865,x: GO TO 20"
        ));
        machine.run(TWO_SECONDS);
        let buttons = [Button::Up, Button::Down, Button::Left, Button::Right];
        let expected = [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0]];
        assert_eq!(
            buttons.map(|it| effect(&mut machine, 0, it)),
            expected,
            "{model}: {reading}"
        );
    }
}

/// A BASIC game whose `lines` may change its row y, its column x and its shots s.
fn basic_game(lines: &str) -> Machine {
    let mut machine = spectrum().listing(&format!(
        "10 CLS: LET y=12: LET x=8: LET s=0
         20 LET a=y: LET b=x
         {lines}
         80 IF a<>y OR b<>x THEN PRINT AT a,b;\" \"
         90 PRINT AT y,x;\"O\": POKE 36864,y: POKE 36865,x: POKE 36866,s: GO TO 20"
    ));
    machine.run(TWO_SECONDS);
    machine
}

#[test]
fn a_basic_games_unseen_shot_is_told_from_its_pause_by_the_statements_that_run() {
    let mut machine = basic_game(
        r#"25 LET k$=INKEY$: IF k$="e" THEN LET y=y-1
           30 IF k$="d" THEN LET y=y+1
           35 IF k$="u" THEN LET x=x-1
           40 IF k$="i" THEN LET x=x+1
           45 IF k$="m" THEN LET s=s+1: LET u=x: LET v=y: LET t=0: LET w=1
           50 IF k$=" " THEN POKE 36872,1: PAUSE 0: PAUSE 0"#,
    );
    machine.tap(Button::Y, 8);
    assert_plays(&mut machine, 0);
}

#[test]
fn a_basic_game_that_reads_the_ports_is_steered() {
    let mut machine = basic_game(
        r#"30 LET k=IN VAL "65022": LET k=k-32*INT (k/32): IF k=27 THEN LET x=x-1
           40 IF k=23 THEN LET x=x+1"#,
    );
    let moves = [Button::Left, Button::Right].map(|it| effect(&mut machine, 0, it));
    assert_eq!(moves, [[0, -1, 0], [0, 1, 0]]);
}

#[test]
fn a_game_on_a_cartridge_is_not_taken_for_basic() {
    let source = format!(
        "di
        ld sp,0
        ld de,480Fh
  play: xor a
        ld (de),a
        {}
        ld a,255
        ld (de),a
        ld bc,6000
  wait: dec bc
        ld a,b
        or c
        jr nz,wait
        jr play
  left: dec e
        ret
 right: inc e
        ret",
        on_key('F', "left") + &on_key('G', "right")
    );
    let mut rom = assemble(0, &source);
    rom.resize(0x4000, 0xFF);
    let mut machine = Setup::new().content("game.rom", &rom);
    machine.run(TWO_SECONDS);
    assert!(machine.has_said("left F, right G"), "{:?}", machine.said());
}

/// Code that moves a speck along the bottom row, so that the picture is never still.
const SPECK: &str = "
        ld hl,(9010h)
        ld h,54h
        ld (hl),0
        ld a,l
        inc a
        or 0E0h
        ld l,a
        ld (hl),1
        ld (9010h),hl
";

/// Code that calls `action` if the key is down, with the action's own code beside it.
fn on_key_do(key: char, action: &str, code: &str) -> String {
    on_key(key, action) + &format!("jr past_{action}\n{action}: {code}\n ret\npast_{action}:\n")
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
fn a_blow_that_keeps_the_game_busy_is_no_pause() {
    let blow = "ld b,12\nswing: halt\n ld a,b\n ld (4889h),a\n djnz swing\n inc (ix+2)";
    let controls = on_keys("QAOP") + &on_key_do('M', "strike", blow);
    let machine = game(&spectrum(), "", &[controls]);
    assert!(machine.has_said("right P, fire M"), "{:?}", machine.said());
}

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
        super::descriptor(&machine, 0, Button::A).unwrap(),
        "Joystick fire (J)"
    );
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
fn the_keys_that_an_earlier_release_found_come_with_its_state() {
    let auto: (_, &[u8]) = (b"AUTO", include_bytes!("../states/fixtures/AUTO.section"));
    let aut2: (_, &[u8]) = (b"AUT2", include_bytes!("../states/fixtures/AUT2.section"));
    let helm: (_, &[u8]) = (b"HELM", include_bytes!("../states/fixtures/HELM.section"));
    let program = "10 GO TO 10";
    let mut old = spectrum()
        .option("ts2068_auto_pad", "disabled")
        .listing(program);
    old.run(20);
    let fire = ", fire SPACE";
    for (sections, fire) in [(&[auto][..], fire), (&[auto, aut2], fire), (&[helm], "")] {
        let mut state = old.save_state();
        for (tag, contents) in sections {
            state = layout::with_section(&state, tag, contents);
        }
        let mut machine = spectrum().listing(program);
        machine.run(1);
        machine.messages.clear();
        assert!(machine.load_state(&state));
        machine.run(2);
        assert_eq!(
            machine.said(),
            [format!("Pad 1: up K, down M, left A, right C{fire}")]
        );
    }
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
fn a_joystick_that_only_the_title_takes_does_not_hide_the_keys() {
    let code_in = |pages: std::ops::Range<u16>| {
        String::from_iter(pages.map(|it| format!("ld hl,{it}*256\n ld (hl),201\n call {it}*256\n")))
    };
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
        let end = layout::section(&state, "HLM2").end;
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

/// J starts the game, and 1 and T only change the screen.
fn with_menu() -> Machine {
    let keys = [('1', "mark"), ('T', "mark"), ('J', "start")].map(|(key, it)| on_key(key, it));
    let menu = format!(
        "menu: {} jp menu\n mark: ld (5800h),a\n ret\n start: pop hl\n",
        keys.concat()
    );
    game(&spectrum(), &menu, &[on_keys("QAOP_")])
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
fn a_state_from_the_middle_of_the_search_goes_on_exactly_on_another_peer() {
    let mut host = with_menu();
    let mut guest = with_menu();
    guest.set_option("ts2068_auto_pad", "disabled");
    guest.run(1);
    guest.savestate_context = Some(SavestateContext::Netplay);
    host.set_key(Key::of('j'), true);
    host.run(2);
    host.set_key(Key::of('j'), false);
    for _ in 0..40 {
        assert!(guest.load_state(&host.save_state()));
        host.run(1);
        guest.run(1);
        assert!(host.save_state() == guest.save_state());
    }
    assert_plays(&mut guest, 0);
}

#[test]
fn trying_keys_leaves_no_trace() {
    let program = r#"10 IF INKEY$="o" THEN LPRINT "page": BEEP .1,0
        20 IF INKEY$="p" THEN POKE 30000,1: SAVE "x"
        30 IF INKEY$="q" THEN CLS
        40 GO TO 10"#;
    let [on, off] = ["enabled", "disabled"].map(|value| {
        let mut machine = spectrum().option("ts2068_auto_pad", value).listing(program);
        machine.run(300);
        let seen = (
            machine.system_ram().to_vec(),
            machine.audio.clone(),
            machine.save_ram().to_vec(),
        );
        let folder = machine.save_folder();
        machine.unload();
        assert_eq!(std::fs::read_dir(folder).map_or(0, Iterator::count), 0);
        seen
    });
    assert!(on == off);
}
