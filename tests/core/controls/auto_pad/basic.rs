//! Games in BASIC, and one that only lies where BASIC does.

use super::*;

#[test]
fn a_basic_game_is_steered_whether_it_names_its_keys_or_their_codes() {
    let named = r#"LET k$=INKEY$: LET y=y+(k$="m")-(k$="k"): LET x=x+(k$="c")-(k$="a")"#;
    let coded = "LET k=CODE INKEY$: LET y=y+(k=109)-(k=107): LET x=x+(k=99)-(k=97)";
    let hidden = "LET k=CODE INKEY$-90: LET y=y+(k=7)-(k=23): LET x=x+(k=22)-(k=21)";
    for (model, reading) in [
        ("48k", named),
        ("48k", coded),
        ("48k", hidden),
        ("ts2068", named),
    ] {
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

#[test]
fn the_usual_ways_of_writing_a_basic_game_are_all_steered() {
    let sums = r#"LET y=y+(k$="m")-(k$="k"): LET x=x+(k$="c")-(k$="a")"#;
    let draw = r#"PRINT AT y,x;"O""#;
    let rub = r#"PRINT AT y,x;" ""#;
    let enemy = |row| format!(r#"PRINT AT {row},e;" ": LET e=e+1-31*(e=30): PRINT AT {row},e;"X""#);
    let enemies = [3, 4, 5].map(enemy).join(": ");
    let loops = [
        // The player is on the screen for only a part of each lap.
        format!(
            "20 {rub}: {}: {draw}: {}",
            sums.replace("k$", "INKEY$"),
            enemy(3)
        ),
        // The enemies move at any key, and take longer than most trials over it.
        format!("20 {draw}: LET k$=INKEY$: IF k$=\"\" THEN GO TO 20\n30 {rub}: {sums}: {enemies}"),
        format!(
            "20 {draw}: PAUSE 0: LET k$=INKEY$: {rub}: {sums}: {}",
            enemy(3)
        ),
    ];
    for lines in loops {
        for model in ["48k", "ts2068"] {
            let fire = r#"IF INKEY$="j" THEN LET s=s+1: PRINT AT 0,0;s;AT y-1,x;"!";AT y-1,x;" ""#;
            let program = format!(
                "10 CLS: LET y=12: LET x=15: LET e=1: LET s=0\n{lines}\n50 {fire}\n90 GO TO 20"
            );
            let mut machine = Setup::model(model).listing(&program);
            machine.run(TWO_SECONDS);
            let said = machine.said();
            assert!(
                said.last()
                    .is_some_and(|it| it.contains("up K, down M, left A, right C")),
                "{model}, {lines}: {said:?}"
            );
        }
    }
}
